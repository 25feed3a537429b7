"""What `check` tries in workshop-2-counting.ipynb. Pupils get this file, so it holds no solution."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from math import comb
from typing import Any

from cardlib import PlayingCard, odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.games.books import reward_round_table
from cardlib.games.cards import PACK, PRIMARIES, RANKS
from cardlib.locale import _


def _cards(text: str) -> list[PlayingCard]:
    return list(map(PlayingCard, text.split()))


def _pack(ranks: str) -> list[PlayingCard]:
    return [card for card in PACK if card.rank in ranks]


def _holding(**counts: int) -> list[PlayingCard]:
    """So many cards of each rank, suit by suit."""
    return [PlayingCard(rank + suit) for at, suit in enumerate("CDHS") for rank, n in counts.items() if at < n]


# A hand, a rank, and how many it has of that rank.
COUNTS = [
    (_cards("7C KD 7H"), "7", 2),
    (_cards("2C"), "K", 0),
    (_cards("10C 10D AS 10H"), "10", 3),
    (_cards("9S 9S"), "9", 2),
    ([], "A", 0),
    *((_holding(A=aces, K=4 - aces), "A", aces) for aces in range(5)),
    *((list(PACK), rank, 4) for rank in RANKS),
]
SEVENS = "7C 7D 7H 7S"
# A hand and its books.
BOOKS = [
    (_cards(SEVENS), 1),
    (_cards("7C 7D 7H 9S"), 0),
    (_cards("AC AD AH AS"), 0),
    (_cards(f"2C {SEVENS} KD"), 1),
    (_cards(f"KC KD {SEVENS} KH KS"), 2),
    *((_holding(J=j, A=a, K=k), [j, k].count(4)) for j, a, k in product((0, 1, 3, 4), repeat=3)),
    *(([card for card in PACK if card.rank == rank], 1) for rank in RANKS if rank != "A"),
    (list(PACK), 12),
]
PACKS = [(_pack("QK"), 4), (_pack("QK"), 5), (_pack("KA"), 5), (_pack("JQK"), 8), (_pack("JQK"), 12)]
TABLES: list[tuple[str, ...]] = [
    ("red", "red", "green"),
    ("red", "green", "yellow"),
    ("green", "red", "red"),
    ("red", "red", "red"),
    ("red", "green", "red"),
]
TABLES += product(("red", "yellow", "blue", "green", "orange", "purple"), repeat=3)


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
            [(hand, rank) for hand, rank, _n in COUNTS],
            [n for _hand, _rank, n in COUNTS],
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
            [(hand,) for hand, _books in BOOKS],
            [books for _hand, books in BOOKS],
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
            lambda left, new, right: reward_round_table([left, None, right], 1, new),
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
