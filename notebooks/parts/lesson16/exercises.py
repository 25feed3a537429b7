"""What `check` tries in lesson 16’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from math import perm

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

LONGEST = 150  # draws; a longer wait is right too, but is too rare to count


def _wait(aces: int, others: int, replace: bool = False, less: int = 0) -> dict[int, Fraction]:
    chances = odds.wait({True: aces, False: others}, bool, replace=replace)
    return {n - less: chances[n] for n in range(1, (LONGEST if replace else others + 1) + 1)}


def _no_ace(aces: int, cards: int, draws: int) -> Fraction:
    return odds.counts([aces, cards - aces], draws)[0, draws]


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "ace_within(draws, p)",
            [(2, 0.5), (1, 0.1), (3, 0.25), (13, 0.08)],
            lambda draws, p: odds.binomial(draws, p).at_least(1),
            [
                Mistake(
                    lambda n, p: (1 - p) ** (n - 1) * p,
                    _("That is the chance that it comes on the very last of those draws. Sooner will do."),
                ),
                Mistake(
                    lambda n, p: n * p,
                    _("With enough draws, that would pass certainty. Start from the chance of no ace."),
                ),
            ],
        ),
        Simulation(
            "one_wait(aces, others, rng)",
            [(1, 2), (4, 48)],
            lambda aces, others: _wait(aces, others, replace=True),
            [
                Mistake(
                    lambda aces, others: _wait(aces, others, replace=True, less=1),
                    _("You are one short. The draw that brings the ace counts too."),
                ),
                Mistake(_wait, _("Your cards are not put back. Here the pile never changes.")),
            ],
        ),
        Exercise(
            "still_waiting(aces, cards, draws)",
            [(1, 4, 2), (2, 5, 1), (2, 5, 4), (2, 5, 0), (4, 52, 10)],
            _no_ace,
            [
                Mistake(
                    lambda aces, cards, n: (1 - aces / cards) ** n,
                    _("That puts each card back. Here the pile shrinks."),
                ),
                Mistake(
                    lambda aces, cards, n: perm(cards - aces, n) / cards**n,
                    _("The whole pile shrinks too, not only the cards that are not aces."),
                ),
            ],
        ),
        Simulation(
            "many_waits(aces, others, goes, rng)",
            [(2, 3), (4, 48)],
            _wait,
            [
                Mistake(
                    lambda aces, others: _wait(aces, others, less=1),
                    _("You are one short. The draw that brings the ace counts too."),
                ),
                Mistake(
                    lambda aces, others: _wait(aces, others, replace=True),
                    _("That puts each card back. Here the pile shrinks."),
                ),
            ],
        ),
    ]
