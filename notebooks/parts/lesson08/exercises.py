"""What `check` tries in lesson 8’s notebook. Pupils get this file, so it holds no solution."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import nextafter

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _


def _held(fit: int, miss: int, size: int) -> odds.Distribution:
    return odds.distribution(lambda hand: hand[0], odds.counts([fit, miss], size))


def _put_back(fit: int, miss: int, size: int) -> odds.Distribution:
    return odds.binomial(size, Fraction(fit, fit + miss))


def _enough(misses: int, cards: int, risk: float, chances: Callable[..., odds.Distribution] = _held) -> int:
    return next(size for size in count(1) if chances(cards - misses, misses, size)[0] < risk)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "at_least_one(p_miss, tries)",
            [(0.5, 2), (0.9, 1), (0.6, 3), (0.8, 10)],
            lambda p, n: odds.binomial(n, p).at_most(n - 1),
            [
                Mistake(
                    lambda p, n: n * (1 - p),
                    _("That is your friend’s sum. Start from the chance that every card misses."),
                ),
                Mistake(lambda p, n: (1 - p) ** n, _("That is the chance that every card fits. One is enough.")),
                Mistake(lambda p, n: 1 - (1 - p) ** n, _("That is the chance that at least one card misses.")),
                Mistake(lambda p, n: 1 - p * n, _("Missing again and again is a power, not a multiple.")),
            ],
        ),
        Simulation(
            "deal_is_blocked(fit, miss, size, rng)",
            [(1, 3, 3), (2, 3, 2), (45, 64, 3)],
            lambda *case: _held(*case)[0],
            [
                Mistake(
                    lambda *case: _put_back(*case)[0],
                    _("Your cards are put back, so one card can be dealt twice. Use rng.sample."),
                ),
                Mistake(
                    lambda fit, miss, size: _held(fit, miss, size).at_most(size - 1),
                    _("One miss does not block you. Every card must miss."),
                ),
            ],
        ),
        Exercise(
            "cards_needed(misses, cards, risk)",
            [(2, 4, 0.2), (3, 5, 0.15), (2, 4, 0.5), (2, 4, 0.1), (6, 8, 0.05), (64, 109, 0.01), (81, 109, 0.00001)],
            _enough,
            [
                Mistake(
                    lambda *case: _enough(case[0], case[1], case[2], _put_back),
                    _("Each card that you hold leaves one miss fewer, in a pile that is one card smaller."),
                ),
                Mistake(
                    lambda misses, cards, risk: _enough(misses, cards, nextafter(risk, 1)),
                    _("A chance that equals the risk is not less than it. Deal one more card."),
                ),
            ],
        ),
        Simulation(
            "fits_per_hand(fit, miss, size, goes, rng)",
            [(2, 3, 2), (3, 4, 5), (45, 64, 3)],
            _held,
            [
                Mistake(_put_back, _("Your cards are put back, so one card can be dealt twice. Shuffle each row.")),
                Mistake(
                    lambda fit, miss, size: {fit: 1}, _("You count the whole pile. Keep only the columns of the hand.")
                ),
            ],
        ),
    ]
