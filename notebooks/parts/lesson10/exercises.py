"""What `check` tries in lesson 10’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from math import comb, factorial, perm

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _


def _books(ranks: int, size: int, each: int = 1) -> odds.Distribution:
    return odds.distribution(lambda pattern: each * pattern.count(4), odds.patterns([4] * ranks, size))


def _nines(size: int) -> odds.Distribution:
    return odds.distribution(lambda hand: hand[0], odds.counts([4, 48], size))


def _holding(cards: int, size: int, named: int) -> int:
    return int(odds.counts([named, cards - named], size)[named, size - named] * comb(cards, size))


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "n_choose_k(n, k)",
            [(4, 2), (5, 3), (6, 0), (7, 7), (11, 5), (32, 6), (52, 10)],
            comb,
            [
                Mistake(perm, _("That counts deals. In a hand, the order does not matter.")),
                Mistake(lambda n, k: n**k // factorial(k), _("Each card dealt leaves one fewer to choose from.")),
                Mistake(
                    lambda n, k: perm(n, k) // max(k, 1),
                    _("Three cards have more than three orders. Multiply as you go."),
                ),
            ],
            without=["comb", "perm", "factorial"],
        ),
        Exercise(
            "hands_holding(cards, size, named)",
            [(5, 3, 1), (6, 4, 2), (8, 4, 4), (52, 10, 4)],
            _holding,
            [
                Mistake(
                    lambda n, k, named: comb(n, k - named),
                    _("The named cards are in the hand already, so they cannot be chosen again."),
                ),
                Mistake(
                    lambda n, k, named: comb(n - named, k), _("The named cards take up some of the places in the hand.")
                ),
                Mistake(
                    lambda n, k, named: perm(n - named, k - named),
                    _("That counts deals. In a hand, the order does not matter."),
                ),
            ],
        ),
        Simulation(
            "books_in_a_deal(ranks, size, rng)",
            [(2, 6), (3, 9), (2, 8), (5, 15)],
            _books,
            [
                Mistake(
                    lambda ranks, size: _books(ranks, size, 4),
                    _("Each book is counted once for each of its cards. Loop over the ranks."),
                ),
                Mistake(
                    lambda ranks, size: 1 - _books(ranks, size)[0],
                    _("You stop at the first book. A hand can hold more."),
                ),
            ],
        ),
        Simulation(
            "nines_dealt(size, goes, rng)",
            [(10,), (26,)],
            _nines,
            [
                Mistake(
                    lambda size: odds.binomial(size, Fraction(1, 13)),
                    _("Your cards are put back, so one card can be dealt twice. Shuffle each row."),
                ),
                Mistake(lambda size: {4: 1}, _("You count the whole pile. Keep only the columns of the hand.")),
            ],
        ),
    ]
