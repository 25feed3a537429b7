"""The one way to write a probability: as a fraction, as a percentage, and as "about 1 in n"."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from cardlib.floats import meant_chance
from cardlib.locale import _, numeral, writing

Number = Fraction | float
TINY = Fraction(1, 10**30)  # what is nearer to 0 or to 1 is written with a power of ten


def exact(value: Number | str) -> Fraction:
    """A fraction of Python's own integers, also from NumPy's numbers. A float is read as it was meant."""
    return meant_chance(value)


def _zeros(small: Fraction) -> int:
    """How many zeros stand between the point and the first figure of a number above 0."""
    zeros = 0
    while small * 10 ** (zeros + 1) < 1:
        zeros += 1
    return zeros


def decimal(value: Number, places: int = 2) -> str:
    """A number with at most so many decimals, halves rounded up as at school: 0.125 gives 0.13, and 3.0 gives 3."""
    share = exact(value)
    with localcontext(prec=len(str(share.numerator)) + len(str(share.denominator)) + places + 2):
        rounded = (Decimal(share.numerator) / share.denominator).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
        text = f"{rounded.normalize() + 0:,f}"
    return numeral(text)


def is_unwieldy(p: Fraction) -> bool:
    """Whether the fraction is too long to be worth reading, as after a thousand tosses."""
    return p.denominator > 10**120


def _with_a_power(value: Fraction) -> str:
    figures, _e, power = f"{Decimal(value.numerator) / value.denominator:.1e}".partition("e")
    return f"{numeral(figures)} × 10^{int(power)}".replace("-", "−")


def fraction(p: Fraction) -> str:
    """45/109, in lowest terms; 0 and 1 stand alone."""
    return str(exact(p))


def percent(p: Number, places: int | None = None) -> str:
    """41.3%, 2.96% or 0.00015%. Whatever `places` is, only 0 gives 0% and only 1 gives 100%."""
    share, sign = exact(p) * 100, writing().percent
    if 0 < min(share, 100 - share) < 100 * TINY:
        return _with_a_power(share) + sign if share < 1 else f"100{sign} − {_with_a_power(100 - share)}{sign}"
    if places is None:
        places = 1 if abs(share) >= 10 else 2
        if 0 < abs(share) < 1:
            places = _zeros(abs(share)) + 2
    while 0 < min(abs(share), abs(100 - share)) * 10**places <= Fraction(1, 2):
        places += 1
    return decimal(share, places) + sign


def one_in(p: Number, roughly: bool = False) -> str:
    """Such as "1 in 4", "about 1 in 107", or for what is very likely, "all but about 1 in 20"."""
    share = exact(p)
    if share <= 0 or share >= 1:
        return _("impossible") if share <= 0 else _("certain")
    likely = share > Fraction(3, 4)
    times = 1 / (1 - share if likely else share)
    n = _with_a_power(times) if times > 1 / TINY else decimal(times, 1 if times < 10 else 0)
    if times.denominator == 1 and times <= 1 / TINY and not roughly:
        return _("all but 1 in {n}", n=n) if likely else _("1 in {n}", n=n)
    return _("all but about 1 in {n}", n=n) if likely else _("about 1 in {n}", n=n)


def equals(p: Fraction) -> str:
    """The sign between a fraction and its `percent`: = when nothing was rounded away, else ≈."""
    shown = percent(p).removesuffix(writing().percent).replace(writing().thousands, "").replace(writing().point, ".")
    return "=" if "×" not in shown and Fraction(shown) == exact(p) * 100 else "≈"


def with_percent(p: Fraction) -> str:
    """Such as "45/109 ≈ 41.3%", or only "≈ 41.3%" if the fraction is unwieldy."""
    return f"{'' if is_unwieldy(exact(p)) else fraction(p)} {equals(p)} {percent(p)}".lstrip()


def describe(p: Fraction) -> str:
    """All three: "45/109 ≈ 41.3% (about 1 in 2.4)"."""
    return f"{with_percent(p)} ({one_in(p)})"
