"""What `check` tries in lesson 13’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from itertools import permutations, product

import numpy as np

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

PAIRS = [
    ([600, 700, 650], [750, 690, 900]),
    ([500, 800, 620, 710], [640, 800, 600, 990]),
    ([540, 900, 610, 730, 660], [700, 950, 820, 760, 1900]),
    ([600, 600, 600, 800], [590, 601, 601, 900]),
]
MIXED = list(permutations([550, 640, 700, 910]))
GAPS = list(product((-40, 0, 40), repeat=3))


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "range_of(times)",
            [
                ([600, 900, 700],),
                ([650],),
                ([810, 560, 740, 620],),
                ([700, 700, 800, 550],),
                ([1200, 1100, 1300, 2500],),
                *((list(times),) for times in MIXED),
            ],
            [300, 0, 250, 250, 1400] + [360] * len(MIXED),
            [
                Mistake(
                    lambda times: times[-1] - times[0],
                    _("The times are not in order, so the last need not be the longest."),
                ),
                Mistake(lambda times: min(times) - max(times), _("Take the shorter time from the longer one.")),
            ],
            read_only=True,
        ),
        Exercise(
            "typical_gap(agree, clash)",
            [(np.array(agree), np.array(clash)) for agree, clash in [*PAIRS, ([700, 650], [690, 645])]],
            [150, 70, 160, 1, -7.5],
            [
                Mistake(
                    lambda a, b: np.median(b) - np.median(a),
                    _("That is the gap between two medians. Here, subtract first."),
                ),
                Mistake(lambda a, b: np.mean(b - a), _("That is the mean, which one daydream can drag away.")),
                Mistake(lambda a, b: np.median(a - b), _("Subtract the other way round.")),
            ],
            read_only=True,
        ),
        Exercise(
            "slower_clashes(agree, clash)",
            PAIRS
            + [([640 - gap for gap in gaps], [640] * 3) for gaps in GAPS]
            + [([600] * 3, [600 + gap for gap in gaps]) for gaps in GAPS],
            [2, 2, 5, 3] + 2 * [gaps.count(40) for gaps in GAPS],
            [
                Mistake(lambda a, b: np.greater_equal(b, a).sum(), _("A tie does not count.")),
                Mistake(lambda a, b: np.less(b, a).sum(), _("Slower means a longer time.")),
            ],
            read_only=True,
        ),
        Simulation(
            "slower_by_luck(pairs, rng)",
            [(2,), (12,)],
            lambda pairs: odds.binomial(pairs, Fraction(1, 2)),
            [
                Mistake(
                    lambda pairs: {0: Fraction(1, 2), pairs: Fraction(1, 2)},
                    _("One draw decides them all. Draw again inside the loop."),
                ),
                Mistake(
                    lambda pairs: dict.fromkeys(range(pairs + 1), Fraction(1, pairs + 1)),
                    _("The totals are not equally likely. Toss a coin for each pair."),
                ),
            ],
        ),
    ]
