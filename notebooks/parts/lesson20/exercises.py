"""What `check` tries in lesson 20’s notebook. Pupils get this file, so it holds no solution."""

from collections import Counter
from fractions import Fraction
from math import sqrt

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

from parts.lesson20.areas import HALF, STANDARD


def _z(count: int, hands: int, p: float) -> float:
    return odds.normal(hands * p, sqrt(hands * p * (1 - p))).z(count)


def _heights(low: float, high: float, strips: int, at: float = 0.5) -> float:
    """The total of the strips' heights, each taken so far across its strip."""
    return sum(STANDARD.density(low + (high - low) * (strip + at) / strips) for strip in range(strips))


def _gaps(hands: int) -> odds.Distribution:
    chances: Counter[int] = Counter()
    for count, p in odds.binomial(hands, HALF).items():
        chances[abs(count - hands // 2)] += int(p * 2**hands)
    return odds.Distribution.of(chances)


def _close(hands: int, reach: int) -> Fraction:
    return _gaps(hands).at_most(reach)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "z_score(count, hands, p)",
            [(60, 100, 0.5), (72, 400, 0.2), (30, 300, 0.1), (550, 1000, 0.5)],
            _z,
            [
                Mistake(
                    lambda count, hands, p: (count - hands * p) / (hands * p * (1 - p)),
                    _("You have used the variance. Use its square root, the standard deviation."),
                ),
                Mistake(
                    lambda count, hands, p: -_z(count, hands, p),
                    _("Take the mean from the value. Below the mean, z is negative."),
                ),
            ],
        ),
        Exercise(
            "area_in_strips(low, high, strips)",
            [(0, 2, 1), (0, 1, 2), (-1, 2, 4), (-2, -0.5, 3), (-1, 1, 100)],
            lambda low, high, strips: _heights(low, high, strips) * (high - low) / strips,
            [
                Mistake(_heights, _("That adds up the heights. An area is a height times a width.")),
                Mistake(
                    lambda low, high, strips: _heights(low, high, strips, 0) * (high - low) / strips,
                    _("Take each height in the middle of its strip, not at its left edge."),
                ),
            ],
        ),
        Simulation(
            "gap_from_half(hands, rng)",
            [(2,), (6,), (20,)],
            _gaps,
            [Mistake(lambda hands: odds.binomial(hands, HALF), _("That is the count. How far is it from half?"))],
        ),
        Simulation(
            "stays_close(hands, reach, goes, rng)",
            [(4, 1), (20, 2), (100, 5)],
            _close,
            [Mistake(lambda hands, reach: _close(hands, reach - 1), _("A gap of exactly reach counts too."))],
        ),
    ]
