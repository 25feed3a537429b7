"""What `check` tries in lesson 9’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from itertools import product
from math import perm
from typing import Any

import numpy as np

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

EVERY_DEAL = ["".join(deal) for deal in product("012345", repeat=3)]


def _worth(prizes: list[int], cards: list[int]) -> Fraction:
    return odds.distribution(int, np.repeat(prizes, cards).tolist()).mean()


def _rows(*deals: str) -> tuple[Any]:
    return (np.array([list(map(int, deal)) for deal in deals]),)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "primary_deals(copies)",
            [(1,), (2,), (3,), (8,)],
            lambda copies: int(odds.primaries(copies=copies) * perm(6 * copies, 3)),
            [
                Mistake(lambda n: n**3, _("That counts one arrangement, such as red, yellow, blue. There are others.")),
                Mistake(lambda n: 6 * perm(n, 3), _("Turning a red card does not use up any yellow ones.")),
                Mistake(lambda n: 3 * n**3, _("List the orders of red, yellow and blue. There are more than three.")),
            ],
        ),
        Simulation(
            "colours_shown(copies, rng)",
            [(2,), (3,), (8,)],
            lambda copies: odds.distribution(len, odds.patterns([copies] * 6, 3)),
            [
                Mistake(
                    lambda copies: odds.distribution(
                        lambda trio: len(set(trio)), odds.draws(range(6), 3, replace=True)
                    ),
                    _("Your cards are put back, so one card can be dealt twice. Use rng.sample."),
                ),
                Mistake(lambda copies: {3: 1}, _("You count the cards. Count each colour only once.")),
            ],
        ),
        Exercise(
            "all_alike(deals)",
            [
                _rows("444", "125"),
                _rows("112", "333"),
                _rows("122", "505", "000", "213"),
                _rows("443", "100", "123", "132"),
                *(_rows(deal) for deal in EVERY_DEAL),
            ],
            [[True, False], [False, True], [False, False, True, False], [False] * 4]
            + [[deal == 3 * deal[0]] for deal in EVERY_DEAL],
            [
                Mistake(lambda d: d[:, 0] == d[:, 1], _("The third card must match too.")),
                Mistake(
                    lambda d: (d[:, 0] == d[:, 1]) | (d[:, 1] == d[:, 2]),
                    _("That finds two in a row. Both comparisons must be true."),
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "flip_worth(prizes, cards)",
            [([2, 0], [1, 3]), ([1, 3], [3, 2]), ([1, 2, 1, 1], [7, 7, 7, 3]), ([2, 1, 0], [8, 14, 23])],
            _worth,
            [
                Mistake(
                    lambda prizes, cards: sum(prizes) / len(prizes),
                    _("The prizes are not equally likely. Weigh each by its number of cards."),
                ),
                Mistake(
                    lambda prizes, cards: _worth(prizes, cards) * sum(cards),
                    _("That is the total over all the cards. What is it for one flip?"),
                ),
                Mistake(
                    lambda prizes, cards: _worth(prizes, cards) * sum(cards) / len(cards),
                    _("Divide by the number of cards, not the number of prizes."),
                ),
                Mistake(
                    lambda prizes, cards: prizes[-1] * cards[-1] / sum(cards),
                    _("Only the last prize is counted. Add each one to the total so far."),
                ),
            ],
            read_only=True,
        ),
    ]
