"""A teacher's number, read as a pupil's is, and kept in a form that means the same in every language."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.numbers.reader import read_answer, readable, tidied
from cardlib.locale import _, numeral

MOST_DIGITS = 15
MOST_PLACES = 12


@dataclass(frozen=True)
class Numeral:
    """Such as "7", "1/3", "0.30" or "12.5%"."""

    text: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"-?\d+(/[1-9]\d*|(\.\d+)?%?)", self.text, re.ASCII):
            raise _no_number(self.text)

    @staticmethod
    def read(typed: str, words: str = "") -> "Numeral":
        """In the current language. `words` are the question's, which an answer may repeat."""
        try:
            bare = readable(typed, words, counted=False)
            given = read_answer(bare)
        except Unreadable:
            raise _no_number(typed) from None
        if max(abs(given.value.numerator), given.value.denominator) >= 10**MOST_DIGITS:
            raise Refusal(_("“{typed}” has too many digits. Type it as a rounded decimal.", typed=typed))
        places = next((n for n in range(1, MOST_PLACES + 1) if given.unit == Fraction(1, 10**n)), 0)
        units = given.value * 10**places
        if not places or units.denominator != 1:
            return Numeral(str(given.value))
        digits = Decimal(units.numerator).scaleb(-places)
        return Numeral(f"{digits.scaleb(2):f}%" if "%" in tidied(bare) and places >= 2 else f"{digits:f}")

    @property
    def is_percentage(self) -> bool:
        return self.text.endswith("%")

    @property
    def value(self) -> Fraction:
        return Fraction(self.text.rstrip("%")) / (100 if self.is_percentage else 1)

    @property
    def places(self) -> int:
        """The decimal places of its value that were written. A whole number or a fraction has none."""
        return len(self.text.rstrip("%").partition(".")[2]) + (2 if self.is_percentage else 0)

    @property
    def figures(self) -> int:
        return len(re.sub(r"\D", "", self.text).lstrip("0"))

    @property
    def may_be_rounded(self) -> bool:
        return bool(self.places and self.value)

    def local(self) -> str:
        """As it is typed in the current language."""
        return numeral(self.text)

    def simpler_fraction(self) -> Fraction | None:
        """The simplest of which this may be the rounded or shortened form, as 1/3 is for 0.33, unless it is exact."""
        unit = Fraction(1, 10**self.places)
        for denominator in range(1, 101):
            near = Fraction(round(self.value * denominator), denominator)
            if abs(near - self.value) < unit:
                return None if near == self.value else near
        return None


def _no_number(typed: str) -> Refusal:
    return Refusal(_("“{typed}” cannot be read as a number. Type one such as 3/8, 0.25 or 25%.", typed=typed[:60]))
