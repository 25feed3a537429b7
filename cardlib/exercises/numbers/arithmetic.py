"""The value of a sum in plain digits and signs. Nothing typed is ever run as code."""

import math
import re
from decimal import Context, Decimal
from fractions import Fraction

from cardlib import locale
from cardlib.errors import Unreadable
from cardlib.locale import _

MOST_BITS = 4000  # above and below the fraction bar: about 1,200 digits
MOST_DEPTH = 20
ROOT_DIGITS = 30  # that are kept of a sum with a root in it. The working has twice as many.

# Digits with any marks between them. A space belongs to the number only before a group of exactly three.
_NUMERAL = r"(?:[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+|\d+|(?=[.,]\d))(?:[.,]\d+(?:(?<=[.,]\d{3})(?: \d{3})*(?!\d))?)*"

_FACTOR = r"[cp]? ?\(|√|\d+!"  # what multiplies with no sign before it
_BEFORE_MIXED_FRACTION = r"(\d+) (?:and |et )?(?!\d{3}\b)"  # the "1 " of 1 1/2, but not that of 1 000/3
_FACTORIAL = r"\d+!|\([^()]*\)!|\([^()]*!\)"


def worked_out(text: str) -> tuple[Fraction, Fraction]:
    """The value, and what one unit in its last place is worth: 0 unless it has decimals, a percentage or a root."""
    reader = _Reader(text)
    try:
        value = reader.sum()
    except ZeroDivisionError:
        raise Unreadable(_("Nothing can be divided by zero.")) from None
    if reader.rest.startswith(":"):
        raise Unreadable(_("A colon can mean odds or a division. Write a fraction, such as 3/8."))
    if reader.rest:
        raise not_a_number()
    if reader.has_root:
        if (simple := _simple(value)) is None:
            kept = _in_digits(value, ROOT_DIGITS)
            return Fraction(kept), Fraction(10) ** (kept.adjusted() - ROOT_DIGITS + 1)
        value = simple
    return value, _last_place(text, value) if reader.rounded else Fraction(0)


def _last_place(text: str, value: Fraction) -> Fraction:
    """What 1 is worth in the last place of a lone number as typed, or else in the last digit of a sum's value."""
    if lone := re.fullmatch(r"[-+]? ?[\d ]*(?:[.,](?P<decimals>\d+))? ?(?P<percent>%?)", text.strip()):
        unit = Fraction(1, 10 ** len(lone["decimals"] or ""))
        return unit / 100 if lone["percent"] else unit
    units = (Fraction(10) ** power for power in range(30, -60, -1))
    return next((unit for unit in units if value and value % unit == 0), Fraction(1, 10**60))


def not_a_number() -> Unreadable:
    return Unreadable(_("I cannot read that as a number. Try something like 12, 3/8, 0.25 or 25%."))


def _check_size(size: int | Fraction, most: int) -> None:
    if size > most:
        raise Unreadable(_("That number has too many digits for me."))


def _checked(value: Fraction) -> Fraction:
    _check_size(max(value.numerator.bit_length(), value.denominator.bit_length()), MOST_BITS)
    return value


def _natural(value: Fraction) -> int:
    if value.denominator != 1 or value < 0:
        raise Unreadable(_("Use whole numbers, zero or more, with ! and C(n, k)."))
    return int(value)


def _choose(n: Fraction, k: Fraction) -> Fraction:
    among, taken = _natural(n), _natural(k)
    _check_size(min(taken, among - taken) * among.bit_length(), 10 * MOST_BITS)
    return _checked(Fraction(math.comb(among, taken)))


def _arrange(n: Fraction, k: Fraction) -> Fraction:
    among, taken = _natural(n), _natural(k)
    if taken > among:  # "1p50" is no arrangement
        raise not_a_number()
    _check_size(taken * among.bit_length(), 10 * MOST_BITS)
    return _checked(Fraction(math.perm(among, taken)))


def _in_digits(value: Fraction, digits: int) -> Decimal:
    return Context(digits).divide(value.numerator, value.denominator)


def _simple(near: Fraction) -> Fraction | None:
    """The simple fraction, if any, that differs from this only by rounding in roots: √2 × √8 is exactly 4."""
    simple = near.limit_denominator(10**15)
    return simple if abs(simple - near) <= abs(near) / 10 ** (2 * ROOT_DIGITS - 5) else None


def _root(base: Fraction, exponent: Fraction) -> Fraction:
    """A power that is not whole."""
    if base < 0:
        raise Unreadable(_("A negative number has no square root."))
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    digits = 2 * ROOT_DIGITS
    near = Fraction(Context(digits).power(_in_digits(base, digits), _in_digits(exponent, digits)))
    return _simple(near) or near


def _units_and_decimals(numeral: str) -> tuple[str, str]:
    """The digits before and after the decimal mark: "1.234,5" → "1234", "5"."""
    spaced = re.match(r"\d+[ ']", numeral)
    numeral = re.sub("[ ']", "", numeral)
    thousands = locale.writing().thousands
    if not spaced and re.fullmatch(rf"[1-9]\d{{0,2}}{re.escape(thousands)}\d{{3}}", numeral):
        return numeral.replace(thousands, ""), ""
    if plain := re.fullmatch(r"(\d*)(?:[.,](\d+))?", numeral):
        return plain[1], plain[2] or ""
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", numeral):
        return grouped[1].replace(grouped[2], ""), grouped[3] or ""
    raise not_a_number()


class _Reader:
    """Each method reads one level of precedence from the start of `rest`."""

    def __init__(self, text: str) -> None:
        self.rest, self.rounded, self.depth = text.strip(), False, 0
        self.has_root = False

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest):
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("[-+]"):
            value = _checked(value - self.product() if sign[0] == "-" else value + self.product())
        return value

    def product(self) -> Fraction:
        value = self.fraction()
        while sign := self.take(rf"[×÷]|(?={_FACTOR})"):
            value = _checked(value / self.fraction() if sign[0] == "÷" else value * self.fraction())
        return value

    def fraction(self) -> Fraction:
        """A bar binds tighter than ÷, so that 1/2 ÷ 1/4 is 2."""
        value = self.signed()
        while self.take("/"):
            value = _checked(value / self.divisor())
        return value

    def divisor(self) -> Fraction:
        """Factorials side by side are all under the bar, as in 5!/2!3!. Any other product there is refused."""
        before = self.rest
        value = self.signed()
        factorial = "!" in before.removesuffix(self.rest)
        while factorial and re.match(_FACTORIAL, self.rest):
            value = _checked(value * self.signed())
        beside = re.match(_FACTOR, self.rest) or re.match(rf"{_BEFORE_MIXED_FRACTION}\d+ ?/", before)
        if beside or (factorial and re.match(f"× ?(?:{_FACTORIAL})(?! ?/)", self.rest)):
            raise Unreadable(_("What is under the bar? Show it with brackets, as in 5!/(2! × 3!) or (1/2) × 3."))
        return value

    def signed(self) -> Fraction:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise Unreadable(_("That has too many brackets or powers for me."))
        sign = self.take("[-+]")
        value = self.power(self.signed(), Fraction(1, 2)) if self.take("√") else self.suffixed()
        if self.take(r"\^"):
            value = self.power(value, self.exponent())
        self.depth -= 1
        return -value if sign and sign[0] == "-" else value

    def exponent(self) -> Fraction:
        """The decimals of ^0.5 are no sign that the answer was rounded."""
        was_rounded = self.rounded
        value = self.signed()
        self.rounded = was_rounded
        return value

    def power(self, base: Fraction, exponent: Fraction) -> Fraction:
        _check_size(abs(exponent) * max(base.numerator.bit_length(), base.denominator.bit_length()), 2 * MOST_BITS)
        if exponent.denominator == 1:
            return _checked(base ** int(exponent))
        self.has_root = True
        return _checked(_root(base, exponent))

    def suffixed(self) -> Fraction:
        value = self.atom()
        if self.take("!"):
            _check_size(_natural(value), MOST_BITS)
            value = _checked(Fraction(math.factorial(int(value))))
        elif word := self.take(r"(choose|parmi|c) ?(\d+)"):
            other = Fraction(word[2])
            value = _choose(other, value) if word[1] == "parmi" else _choose(value, other)
        elif taken := self.take(r"p ?(\d+)"):
            value = _arrange(value, Fraction(taken[1]))
        if sign := self.take("[%‰]"):
            value /= 100 if sign[0] == "%" else 1000
            self.rounded = True
        return value

    def atom(self) -> Fraction:
        if pair := self.take(r"([cp]) ?\(([^,;()]+)[,;]([^,;()]+)\)"):
            count = _choose if pair[1] == "c" else _arrange
            return count(worked_out(pair[2])[0], worked_out(pair[3])[0])
        if self.take(r"\("):
            value = self.sum()
            if not self.take(r"\)"):
                raise not_a_number()
            return value
        if mixed := self.take(rf"{_BEFORE_MIXED_FRACTION}(\d+) ?/ ?(\d+)(?![\d.,^!])"):
            return int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3]))
        if share := self.take(r"(\d+) ?/ ?(\d+)(?= ?[%‰])"):  # the sign belongs to the whole of "1/2 %"
            return Fraction(int(share[1]), int(share[2]))
        if not (numeral := self.take(_NUMERAL)):
            raise not_a_number()
        units, decimals = _units_and_decimals(numeral[0])
        value = Fraction(int(units + decimals), 10 ** len(decimals))
        if exponent := self.take(r"e([-+]?\d+)"):
            value = _checked(value * self.power(Fraction(10), Fraction(exponent[1])))
        if decimals or exponent:
            self.rounded = True
        return value
