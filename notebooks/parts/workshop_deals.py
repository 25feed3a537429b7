"""What `check` tries in workshop-3-numpy.ipynb. Pupils get this file, so it holds no solution."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

SMALL = [
    (np.array(hands),)
    for hands in ([[1, 5, 1], [9, 2, 7]], [[1], [3], [1]], [[4, 1, 1, 1], [13, 1, 2, 2]], [[1, 1, 6, 1, 8, 1]])
]
HANDS = [[1, 7, 1], [13, 2], [4, 1, 11, 1, 1], *map(list, product((1, 2, 11), repeat=4))]
SMALL += [(np.array(HANDS[3:]),), (np.array([[2, 2, 5], [9, 2, 7]]),)]
HANDS.append([*range(2, 14), 1])
BOOKS = [
    (np.array(hands),)
    for hands in (
        [[7, 7, 7, 7], [7, 7, 7, 9]],
        [[1, 1, 1, 1], [2, 2, 2, 2], [13, 13, 13, 13]],
        [[5, 9, 5, 9, 5, 9, 5, 9], [3, 3, 8, 3, 3, 1, 2, 4]],
        [[4, 6, 8] * 4, [10, 11, 12] * 4],
        [[1, 13] * 4, [1, 2] * 4, [2, 13] * 4, [1, 1, 1, 2, 2, 2, 13, 13]],
    )
]


def _aces(size: int) -> odds.Distribution:
    return odds.distribution(lambda hand: hand[0], odds.counts([4, 48], size))


def _fours(ranks: range) -> Callable[[Any], list[int]]:
    return lambda hands: [sum(n == 4 and rank in ranks for rank, n in Counter(hand).items()) for hand in hands.tolist()]


def _shares(results: Any) -> list[Fraction]:
    chances = odds.distribution(int, results.tolist())
    return [chances[value] for value in range(max(chances) + 1)]


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "count_aces(hand)",
            [(np.array(hand),) for hand in HANDS],
            [hand.count(1) for hand in HANDS],
            [Mistake(np.sum, _("That adds up the ranks. Compare first, then add."))],
            read_only=True,
        ),
        Exercise(
            "aces_in(hands)",
            SMALL,
            lambda hands: [hand.count(1) for hand in hands.tolist()],
            [
                Mistake(lambda hands: (hands == 1).sum(axis=0), _("That counts down the columns. A hand is a row.")),
                Mistake(lambda hands: (hands == 1).sum(), _("That counts the whole table. Give sum an axis.")),
            ],
            read_only=True,
        ),
        Simulation(
            "deal_aces(size, goes, rng)",
            [(26,), (10,)],
            _aces,
            [
                Mistake(
                    lambda size: odds.binomial(size, Fraction(1, 13)),
                    _("Your cards are put back, so one card can be dealt twice. Shuffle each row."),
                ),
                Mistake(lambda size: {4: 1}, _("You count the whole pile. Keep only the columns of the hand.")),
            ],
        ),
        Exercise(
            "books_in_rows(hands)",
            BOOKS,
            _fours(range(2, 14)),
            [
                Mistake(_fours(range(1, 14)), _("Four aces are not a book.")),
                Mistake(_fours(range(2, 13)), _("You miss the kings. A range stops before its second number.")),
            ],
            read_only=True,
        ),
        Simulation(
            "deal_books(size, goes, rng)",
            [(10,), (26,)],
            odds.books_dealt,
            [Mistake(lambda size: {12: 1}, _("You count the whole pile. Keep only the columns of the hand."))],
        ),
        Exercise(
            "shares(results)",
            [(np.array(results),) for results in ([0, 1, 0, 0], [2, 0, 2, 2, 0], [1, 1, 3, 0, 1, 2, 0, 1], [3, 1, 1])],
            _shares,
            [
                Mistake(np.bincount, _("Those are counts. Turn them into shares.")),
                Mistake(
                    lambda results: np.bincount(results) / results.sum(),
                    _("Divide by the number of results, not by their total."),
                ),
            ],
            read_only=True,
        ),
    ]
