"""Questions that are answered with a formula in one letter, such as n/(n+3)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.numbers import notation
from cardlib.exercises.numbers.arithmetic import worked_out
from cardlib.exercises.numbers.rules import rewrite
from cardlib.exercises.questions import Question, Verdict
from cardlib.exercises.writing import maths, plain
from cardlib.locale import _

TRIED_AT = tuple(map(Fraction, (23, 37, 41, 58, 67)))  # two formulas that agree at all of these are taken to be one
LONGEST = 200  # characters


def value_of(formula: str, values: Mapping[str, Fraction]) -> Fraction:
    """With a number for each name, as in "2n(n - 1)". Nothing is run as code."""
    formula = notation.with_plain_characters(rewrite(formula, notation.RAISED_CHARACTERS))
    return worked_out(re.sub("[a-z]+", lambda name: f"({values[name[0]]})", formula))[0]


@dataclass(frozen=True, kw_only=True)
class Expression(Question):
    """The answer and each mistake are formulas in `letter`, as text. Any form of the same formula is right."""

    answer: str
    letter: str = "n"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not re.fullmatch("[a-z]", self.letter):
            raise Refusal(_("letter must be one small letter, such as n."))

    @property
    def instruction(self) -> str:
        return _("Give a formula in {letter}. Use brackets, as in 2/({letter} + 1).", letter=self.letter)

    def shown_answer(self) -> Markup:
        return maths(self.answer)

    def mistake_in_words(self, mistake: Mistake) -> str:
        return plain(maths(mistake.value))

    def _formula(self, entry: str) -> str:
        """The last side of "P(red) = …". An x is "times", unless it is the letter."""
        formula = notation.with_plain_characters(rewrite(entry.rpartition("=")[2], notation.RAISED_CHARACTERS))
        return formula if self.letter == "x" else formula.replace("x", "×")

    def at(self, entry: str, value: Fraction) -> Fraction:
        """What a formula comes to when the letter has a value."""
        formula = self._formula(entry)
        if len(formula) > LONGEST or set(re.findall(r"[^\W\d]+", formula)) - {self.letter}:
            raise Unreadable(_("I cannot read that.") + " " + self.instruction)
        try:
            return value_of(formula, {self.letter: value})
        except Unreadable:
            raise Unreadable(_("I cannot read that.") + " " + self.instruction) from None

    def read(self, entry: Any) -> list[Fraction]:
        return [self.at(entry, value) for value in TRIED_AT]

    def alike(self, one: Any, other: Any) -> bool:
        return self.read(one) == self.read(other)

    def mark(self, entry: Any) -> Verdict:
        verdict = super().mark(entry)
        top, bar, bottom = self._formula(entry).partition("/")
        if bar and not verdict.right and top.count("(") == top.count(")") and self._is(f"({top})/({bottom})"):
            raise Unreadable(_("What is above the bar, and what is under it? Show it with brackets."))
        return verdict

    def _is(self, entry: str) -> bool:
        try:
            return self.alike(entry, self.answer)
        except Unreadable:
            return False
