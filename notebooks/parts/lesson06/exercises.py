"""What `check` tries in lesson 6’s notebook. Pupils get this file, so it holds no solution."""

from collections.abc import Callable
from itertools import count

from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

from parts.lesson06.questions import BOOK

STORIES = [
    (10, "ace"),
    (10, "book"),
    (10, "turn"),
    (10, "steal"),
    (7, "ace turn book steal"),
    (10, "book ace ace turn book book"),
    (5, ""),
]


def _follower(ace: int = 1, book: int = -BOOK, turn: int = 0, steal: int = 0) -> Callable[[int, list[str]], int]:
    """Follows a hand that each event changes by so many cards."""
    change = {"ace": ace, "book": book, "turn": turn, "steal": steal}
    return lambda cards, events: cards + sum(change[event] for event in events)


def _aces_to_draw(cards: int) -> int:
    return next(aces for aces in count() if (cards + aces) % BOOK == 0)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "cards_after(cards, events)",
            [(cards, story.split()) for cards, story in STORIES],
            _follower(),
            [
                Mistake(_follower(turn=1), _("In an ordinary turn you discard too, so your hand stays the same.")),
                Mistake(_follower(book=-1), _("A book is four cards.")),
                *(
                    Mistake(_follower(steal=cards), _("A stolen book goes on the table. It never touches your hand."))
                    for cards in (BOOK, -BOOK)
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "aces_missing(cards)",
            [(3,), (5,), (10,), (8,), (1,), (12,), (19,)],
            _aces_to_draw,
            [
                Mistake(lambda cards: cards % BOOK, _("Those are the cards left over. How many are missing?")),
                Mistake(lambda cards: BOOK - cards % BOOK, _("A hand that already splits into books needs no ace.")),
            ],
        ),
    ]
