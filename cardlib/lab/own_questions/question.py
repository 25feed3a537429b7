"""A teacher's question as plain values. Saved notebooks name the fields of `OwnQuestion`: rename none."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.errors import Refusal
from cardlib.exercises import Choice, Mistake, Number, Probability, Question, Written, shuffled
from cardlib.lab.own_questions import pictures
from cardlib.lab.own_questions.numerals import Numeral
from cardlib.locale import _

SORTS = ("probability", "number", "choice", "words")
NUMERIC = ("probability", "number")
ID = "own_[0-9a-f]{12}"
LONGEST_LABEL = 60


def is_own(kind_id: str) -> bool:
    return bool(re.fullmatch(rf"\d+_{ID}", kind_id.replace("-", "_")))


def as_typed(text: str) -> Markup:
    """Escaped, with its line breaks. The space keeps two lines apart where the tags are dropped."""
    return Markup(" <br>").join(text.splitlines())


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= LONGEST_LABEL else line[: LONGEST_LABEL - 1].rstrip() + "…"


@dataclass(frozen=True, kw_only=True)
class OwnQuestion:
    id: str
    words: str
    sort: str
    answer: str  # the text of a `Numeral`, the right option, or a model answer
    rounded: bool = False  # so whatever rounds to the answer is right
    wrong: Sequence[tuple[str, str]] = ()  # each wrong answer, and what to say to it
    hint: str = ""
    solution: str = ""  # a line for each step
    description: str = ""  # of the picture
    picture: pictures.Picture | None = None

    def __post_init__(self) -> None:
        if self.sort not in SORTS:
            raise Refusal(_("That is not one of the choices."))

    def maker(self) -> Callable[[Random], Question]:
        """What `lesson.question` takes."""

        def make(rng: Random) -> Question:
            return self.asked(rng)

        make.__name__ = self.id
        return make

    def asked(self, rng: Random) -> Question:
        """The same for every pupil, but for the order of a choice's options."""
        shared: dict[str, Any] = {
            "prompt": as_typed(self.words),
            "pictures": {"": [pictures.drawn(self.picture, self.description)]} if self.picture else {},
            "hint": as_typed(self.hint),
            "solution": [as_typed(line) for line in self.solution.splitlines() if line.strip()],
        }
        if self.sort == "words":
            return Written(answer=as_typed(self.answer), **shared)
        return self._choice(rng, shared) if self.sort == "choice" else self._number(shared)

    def _choice(self, rng: Random, shared: dict[str, Any]) -> Choice:
        labels = [self.answer, *(option for option, _said in self.wrong)]
        mistakes = [
            Mistake(place, as_typed(said), name=f"“{shortened(option)}”")
            for place, (option, said) in enumerate(self.wrong, 1)
        ]
        options = dict(shuffled(rng, enumerate(map(as_typed, labels))))
        return Choice(options=options, answer=0, mistakes=mistakes, **shared)

    def _number(self, shared: dict[str, Any]) -> Number:
        given, sort = Numeral(self.answer), Probability if self.sort == "probability" else Number
        shared["mistakes"] = [
            Mistake(_exact(Numeral(wrong).value), as_typed(said), name=f"“{shortened(said)}”")
            for wrong, said in self.wrong
        ]
        if not given.places:
            return sort(answer=_exact(given.value), **shared).for_the_young()
        shared["as_decimal"] = not given.is_percentage
        if self.rounded and given.may_be_rounded:
            return sort(answer=float(given.value), figures=given.figures, places=given.places, **shared)
        return sort(answer=given.value, figures=max(3, given.figures), places=max(2, given.places), **shared)


def _exact(value: Fraction) -> int | Fraction:
    return value.numerator if value.denominator == 1 else value
