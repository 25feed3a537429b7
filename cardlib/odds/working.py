"""The steps that lead to an answer, and the pieces of arithmetic that they share."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from math import comb
from typing import NamedTuple

from markupsafe import Markup

from cardlib.art import chance
from cardlib.art.markup import tag
from cardlib.locale import _, number

_MOST_FACTORS = 6  # a longer product is written with combinations


class Step(NamedTuple):
    """A sentence, and the arithmetic that goes with it."""

    text: str
    sum: str = ""


Explain = Callable[[], Iterable[Step]]


class Working(list[Step]):
    """Numbered steps, which show themselves in a notebook or a terminal."""

    def __repr__(self) -> str:
        return "\n".join(f"{n}. {step.text}" + (step.sum and f"\n   {step.sum}") for n, step in enumerate(self, 1))

    def html(self) -> Markup:
        style = "display:block;font-weight:600;overflow-wrap:anywhere"
        items = (tag("li", step.text, " ", step.sum and tag("span.cl-sum", step.sum, style=style)) for step in self)
        return tag("ol.cl-working", items)

    def _repr_html_(self) -> str:
        return str(self.html())


def result(value: Fraction) -> str:
    return chance.percent(value) + "…" if chance.is_unwieldy(value) else chance.with_percent(value)


def ratio(favourable: int, total: int) -> str:
    """Such as 15/39 = 5/13 ≈ 38.5%."""
    value = Fraction(favourable, total)
    return result(value) if value.denominator == total else f"{favourable}/{total} = {result(value)}"


def choose(n: int, k: int) -> str:
    """French pages stack n over k, which one line cannot do, so there it is written as it is read: (k parmi n)."""
    return _("C({n}, {k})", n=n, k=k)


def all_hands(total: int, size: int) -> Step:
    text = _(
        "Every choice of {size} from these {total} is equally likely. C(n, k) counts the ways to choose k from n.",
        size=size,
        total=total,
    )
    return Step(text, f"{choose(total, size)} = {number(comb(total, size))}")


def all_from(some: int, total: int, size: int) -> Fraction:
    """The chance that `size` cards dealt from `total` all come from a part of `some` cards."""
    return Fraction(comb(some, size), comb(total, size))


def product(some: int, total: int, size: int) -> str:
    """`all_from` written out, card by card: 64/109 × 63/108 × 62/107 = ..."""
    value = all_from(some, total, size)
    if not 1 <= size <= _MOST_FACTORS:
        return f"{choose(some, size)} / {choose(total, size)} = {result(value)}"
    factors = [(some - n, total - n) for n in range(min(size, some + 1))]
    if len(factors) == 1:
        return ratio(some, total)
    return " × ".join(f"{top}/{bottom}" for top, bottom in factors) + f" = {result(value)}"


def opposite(text: str, value: Fraction) -> Step:
    return Step(text, f"1 − {chance.fraction(value)} = {result(1 - value)}")


def by_choosing(some: int, total: int, size: int, label: Callable[[int], str]) -> Iterator[Step]:
    """For each k, the chance that exactly k of `size` cards come from a part of `some` cards."""
    for k in range(max(0, size - total + some), min(size, some) + 1):
        value = Fraction(comb(some, k) * comb(total - some, size - k), comb(total, size))
        ways = f"{choose(some, k)} × {choose(total - some, size - k)} / {choose(total, size)}"
        yield Step(label(k), f"{ways} = {result(value)}")
