"""What `check` tries in workshop-2-counting.ipynb. Pupils get this file, so it holds no solution."""

from collections import Counter
from collections.abc import Callable
from math import comb
from typing import Any

from cardlib import PlayingCard, odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.games.cards import PACK, PRIMARIES
from cardlib.locale import _


def _cards(text: str) -> list[PlayingCard]:
    return list(map(PlayingCard, text.split()))


def _pack(ranks: str) -> list[PlayingCard]:
    return [card for card in PACK if card.rank in ranks]


SEVENS = "7C 7D 7H 7S"
HANDS = [
    SEVENS,
    "7C 7D 7H 9S",
    "AC AD AH AS",
    f"2C {SEVENS} KD",
    f"KC KD {SEVENS} KH KS",
    "2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H 2S 3S 4S 5S",
    "6C 6D 6H 6S AC 8C 8D 8H 8S 9C 9D 9H 9S",
    "10C 10D 10H 10S JC JD JH JS QC QD QH QS",
]
PACKS = [(_pack("QK"), 4), (_pack("QK"), 5), (_pack("KA"), 5), (_pack("JQK"), 8), (_pack("JQK"), 12)]
TABLES = [
    ("red", "red", "green"),
    ("red", "green", "yellow"),
    ("green", "red", "red"),
    ("red", "red", "red"),
    ("red", "green", "red"),
    ("red", "blue", "yellow"),
    ("blue", "yellow", "red"),
    ("red", "blue", "blue"),
    ("yellow", "red", "blue"),
    ("purple", "purple", "yellow"),
    ("green", "green", "green"),
    ("yellow", "blue", "red"),
    ("red", "orange", "blue"),
    ("red", "blue", "red"),
    ("yellow", "yellow", "blue"),
    ("blue", "red", "yellow"),
    ("red", "yellow", "blue"),
    ("green", "orange", "purple"),
]


def _hands(pack: list[PlayingCard], size: int, measure: Callable[[int], int] = bool, aces: bool = False) -> int:
    ranks = sorted({card.rank for card in pack})
    chances = odds.counts([4] * len(ranks), size)
    books = odds.distribution(
        lambda hand: measure(sum(n == 4 and (aces or rank != "A") for rank, n in zip(ranks, hand, strict=True))),
        chances,
    )
    return int(books.mean() * comb(len(pack), size))


def _steals(left: str, right: str, copies: int) -> dict[Any, int]:
    chances = odds.steal([left, None, right], seat=1, copies=copies)
    return {prize: int(chances[prize] * (6 * copies - 2)) for prize in (0, 1, 2, "all")}


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "how_many(hand, rank)",
            [
                (_cards("7C KD 7H"), "7"),
                (_cards("2C"), "K"),
                (_cards("10C 10D AS 10H"), "10"),
                (_cards("9S 9S"), "9"),
                ([], "A"),
            ],
            [2, 0, 3, 2, 0],
            [
                Mistake(
                    lambda hand, rank: 0,
                    _("Nothing is ever counted. Compare card.rank with the rank, and store the new count."),
                ),
                Mistake(
                    lambda hand, rank: len(hand), _("Every card is counted. Count a card only if it has that rank.")
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "books_in(hand)",
            [(_cards(hand),) for hand in HANDS],
            [1, 0, 0, 1, 2, 4, 3, 3],
            [
                Mistake(
                    lambda hand: list(Counter(card.rank for card in hand).values()).count(4),
                    _("Four aces are not a book."),
                )
            ],
            read_only=True,
        ),
        Exercise(
            "hands_with_a_book(pack, size)",
            PACKS,
            _hands,
            [
                Mistake(lambda pack, size: _hands(pack, size, int), _("A hand with two books is counted twice.")),
                Mistake(
                    lambda pack, size: _hands(pack, size, lambda books: books == 1),
                    _("A hand with two books counts too."),
                ),
                Mistake(lambda pack, size: _hands(pack, size, aces=True), _("Four aces are not a book.")),
            ],
            read_only=True,
        ),
        Exercise(
            "prize(left, new, right)",
            TABLES,
            [1, 0, 1, 2, 0, "all", "all", 1, "all", 1, 2, "all", 0, 0, 1, "all", "all", 0],
            [
                Mistake(
                    lambda *cards: "all" if {*cards} == PRIMARIES else 3 - len({*cards}),
                    _("Two neighbours who match each other win you nothing. The new card must match."),
                ),
                Mistake(
                    lambda *cards: "all" if {*cards} == PRIMARIES else int(cards.count(cards[1]) > 1),
                    _("Test for three alike before you test for two."),
                ),
                Mistake(
                    lambda *cards: "all" if len({*cards}) == 3 else cards.count(cards[1]) - 1,
                    _("Three different colours are not enough. They must be the primaries."),
                ),
            ],
        ),
        Exercise(
            "count_steals(left, right, copies)",
            [("red", "yellow", 2), ("red", "red", 3), ("orange", "purple", 3), ("green", "blue", 8)],
            _steals,
            [
                Mistake(
                    lambda left, right, n: {
                        prize: cards + 2 * (prize == 1 + (left == right))
                        for prize, cards in _steals(left, right, n).items()
                    },
                    _("Your neighbours’ cards are on the table, so you cannot turn them."),
                )
            ],
        ),
    ]
