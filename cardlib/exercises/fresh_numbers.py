"""Drawing fresh numbers for a question, again and again until they suit it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from typing import TypeVar

from cardlib.errors import Refusal
from cardlib.exercises.questions import Question
from cardlib.games.cards import Deck
from cardlib.locale import _

TRIES = 200

T = TypeVar("T")
Make = Callable[[Random, Deck], Question]


class _Unsuitable(Exception):
    pass


def need(condition: object) -> None:
    """In a kind: draw other numbers unless this holds."""
    if not condition:
        raise _Unsuitable


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    """For a dict of options, write `dict(shuffled(rng, options.items()))`."""
    mixed = list(items)
    rng.shuffle(mixed)
    return mixed


def draw_question(make: Make, seed: str, deck: Deck | None) -> Question:
    """On numbers that tell the answer from every mistake. If a class's deck has none, the standard one is used."""
    standard = Deck.standard()
    own = deck is not None and deck != standard
    # A teacher's deck may lack what a kind picks from or divides by.
    unsuitable = (_Unsuitable, LookupError, ValueError, ArithmeticError, StopIteration) if own else (_Unsuitable,)
    rng = Random(seed)
    for _try in range(TRIES):
        try:
            question = make(rng, standard if deck is None else deck)
            if not isinstance(question, Question):
                raise Refusal(_("It must return a question, such as Probability(…)."))
            if question.is_clear():
                return question
        except unsuitable:
            continue
    if own:
        note = _("This question uses the standard deck, not your class’s own.")
        return replace(draw_question(make, seed, None), note=note)
    raise Refusal(_("No numbers were found on which this question’s answer and its mistakes all differ."))
