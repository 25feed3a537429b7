"""A kind of question: a function that draws fresh numbers each time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, TypeVar

from cardlib.errors import Refusal
from cardlib.exercises.questions import Question
from cardlib.games.cards import Deck
from cardlib.locale import _

if TYPE_CHECKING:
    from cardlib.exercises.definition import Lesson

TRIES = 200

T = TypeVar("T")
Make = Callable[[Random, Deck], Question]


class _Redraw(Exception):
    pass


def need(condition: object) -> None:
    """In a kind: draw other numbers unless this holds."""
    if not condition:
        raise _Redraw


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    """For a dict of options, write `dict(shuffled(rng, options.items()))`."""
    mixed = list(items)
    rng.shuffle(mixed)
    return mixed


@dataclass(frozen=True)
class Kind:
    """An endless supply of one kind of question."""

    id: str
    make: Make
    lesson: "Lesson | None" = None  # which has its topic and ages; None for a question that stands alone
    stretch: bool = False

    def draw(self, seed: object, deck: Deck | None = None) -> Question:
        """The question for a seed, on numbers that tell the answer from every mistake, in the current language."""
        standard = Deck.standard()
        own = deck is not None and deck != standard
        # A teacher's deck may lack what a kind picks from or divides by.
        unsuitable = (_Redraw, LookupError, ValueError, ArithmeticError, StopIteration) if own else (_Redraw,)
        rng = Random(f"{self.id}:{seed}")
        for _try in range(TRIES):
            try:
                question = self.make(rng, standard if deck is None else deck)
                if not isinstance(question, Question):
                    raise Refusal(_("It must return a question, such as Probability(…)."))
                if question.is_clear():
                    return question.for_the_young() if self.lesson and self.lesson.ages[0] < 14 else question
            except unsuitable:
                continue
        if own:
            return replace(self.draw(seed), note=_("This question uses the standard deck, not your class’s own."))
        raise Refusal(_("No numbers were found on which this question’s answer and its mistakes all differ."))
