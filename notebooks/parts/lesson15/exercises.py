"""What `check` tries in lesson 15’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from math import comb

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _


def _between(low: int, high: int, n: int, p: float) -> Fraction:
    chances = odds.binomial(n, p)
    return chances.at_most(high) - chances.at_most(low - 1)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "just_one(n, p)",
            [(2, 0.1), (3, 0.5), (10, 0.2), (1, 1.0)],
            lambda n, p: odds.binomial(n, p)[1],
            [
                Mistake(
                    lambda n, p: p * (1 - p) ** (n - 1), _("That is one path. The blocked hand could be any of them.")
                ),
                Mistake(
                    lambda n, p: n * p, _("That is the expected number. The other hands must all be able to play.")
                ),
                Mistake(lambda n, p: 1 - (1 - p) ** n, _("That is “at least one”.")),
            ],
        ),
        Exercise(
            "p_between(low, high, n, p)",
            [(1, 2, 2, 0.5), (0, 1, 3, 0.1), (2, 2, 4, 0.3), (15, 25, 100, 0.2)],
            _between,
            [
                Mistake(
                    lambda low, high, n, p: _between(low, high - 1, n, p),
                    _("Your loop stops one short: high is included."),
                ),
                Mistake(
                    lambda low, high, n, p: sum(_between(k, k, n, p) / comb(n, k) for k in range(low, high + 1)),
                    _("Each term is only one path. Multiply by the number of paths."),
                ),
            ],
        ),
        Simulation(
            "blocked_tonight(n, p, rng)",
            [(2, 0.3), (10, 0.2), (4, 0.65), (5, 0.0), (5, 1.0)],
            odds.binomial,
            [
                Mistake(
                    lambda n, p: odds.binomial(n, 1 - Fraction(str(p))),
                    _("You count the hands that can play. Turn the comparison round."),
                ),
                Mistake(lambda n, p: {n: p, 0: 1 - p}, _("One draw decides them all. Draw again inside the loop.")),
            ],
        ),
        Simulation(
            "many_evenings(n, p, goes, rng)",
            [(2, 0.3), (10, 0.2), (4, 0.65), (30, 0.2)],
            odds.binomial,
            [
                Mistake(
                    lambda n, p: odds.binomial(n, 1 - Fraction(str(p))),
                    _("You count the hands that can play. Turn the comparison round."),
                )
            ],
        ),
    ]
