"""What `check` tries in lesson 17’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from typing import Any

import numpy as np

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _


def _prize(chances: dict[int, float]) -> odds.Distribution:
    return odds.Distribution.of({prize: Fraction(str(p)) for prize, p in chances.items()})


def _haul(prizes: list[int], flips: int, replace: bool = True) -> odds.Distribution:
    return odds.distribution(sum, odds.draws(prizes, flips, replace=replace))


def _far(totals: Any, centre: float, distance: int) -> Fraction:
    return odds.probability(lambda total: not centre - distance < total < centre + distance, totals.tolist())


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "two_flips(chances)",
            [
                ({0: 0.5, 1: 0.5},),
                ({1: 1.0},),
                ({0: 0.75, 4: 0.25},),
                ({0: 0.5, 1: 0.3, 2: 0.2},),
                ({3: 0.125, 0: 0.875},),
            ],
            lambda c: odds.distribution(sum, odds.space(_prize(c), _prize(c))),
            [
                Mistake(
                    lambda c: {2 * x: p for x, p in c.items()},
                    _("That doubles one flip. The second flip can differ from the first."),
                ),
                Mistake(
                    lambda c: {x + y: c[x] * c[y] for x in c for y in c},
                    _("A later pair wipes out an earlier one with the same total. Add to what is stored."),
                ),
            ],
            read_only=True,
        ),
        Simulation(
            "total_haul(prizes, flips, rng)",
            [([0, 0, 1], 2), ([0, 0, 0, 1, 1, 3], 4)],
            _haul,
            [
                Mistake(
                    lambda prizes, flips: odds.distribution(lambda prize: prize * flips, prizes),
                    _("One draw decides them all. Draw again inside the loop."),
                ),
                Mistake(
                    lambda prizes, flips: _haul(prizes, flips, replace=False),
                    _("Your cards are not put back. Here the pile never changes."),
                ),
                Mistake(
                    lambda prizes, flips: _haul(prizes, 1),
                    _("Only one flip is counted. Add each one to the total so far."),
                ),
            ],
        ),
        Exercise(
            "spread_of_total(variance, flips)",
            [(1, 4), (4, 9), (0.25, 100), (2.11, 10)],
            [2.0, 6.0, 5.0, 4.593474],
            [
                Mistake(lambda v, n: n * v, _("That is the total’s variance. One step is left.")),
                Mistake(lambda v, n: n * v**0.5, _("Variances add up. Standard deviations do not.")),
            ],
        ),
        Exercise(
            "share_far(totals, centre, distance)",
            [
                (np.array([1, 5, 6, 9, 5]), 5, 3),
                (np.array([2, 4, 4, 7]), 4, 2),
                (np.array([0, 9, 10, 11, 12, 13, 14, 20]), 10, 4),
                (np.array([0, 0, 3, 8, 8, 8]), 2.5, 2),
                (np.array([-5, -1, 0, 4, 6]), 4, 3),
            ],
            _far,
            [
                Mistake(lambda t, centre, d: (t - centre >= d).mean(), _("A total can be far below the centre too.")),
                Mistake(
                    lambda t, centre, d: (abs(t - centre) > d).mean(), _("“At least” includes the boundary itself.")
                ),
                Mistake(lambda t, centre, d: (abs(t - centre) >= d).sum(), _("That is a count. Return a share.")),
            ],
            read_only=True,
        ),
    ]
