"""What `check` tries in lesson 5’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from itertools import accumulate

from cardlib import ColourCard
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

from parts.workshop_bot import HANDS


def _fitting(hand: list[ColourCard], top: ColourCard) -> int:
    return len([card for card in hand if card.fits(top)])


def _running(results: list[int]) -> list[Fraction]:
    return [Fraction(total, deals) for deals, total in enumerate(accumulate(results), 1)]


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "cards_to_play(hand, top)",
            HANDS,
            _fitting,
            [
                Mistake(lambda hand, top: len(hand), _("You count every card. Count one only if it fits.")),
                Mistake(lambda hand, top: len(hand) - _fitting(hand, top), _("You count the cards that do not fit.")),
                Mistake(lambda hand, top: min(1, _fitting(hand, top)), _("Several cards can fit. Add one for each.")),
            ],
            read_only=True,
        ),
        Exercise(
            "shares_so_far(results)",
            [([1, 0, 0, 0],), ([0, 1],), ([1, 1, 0, 1, 0],), ([0, 0, 1, 0, 1, 1, 0],), ([],)],
            _running,
            [
                Mistake(lambda results: list(accumulate(results)), _("Those are counts. Divide by the deals so far.")),
                Mistake(
                    lambda results: [total / len(results) for total in accumulate(results)],
                    _("Divide by the deals so far, not by all of them."),
                ),
                Mistake(
                    lambda results: [1 - share for share in _running(results)],
                    _("Those are the shares of deals that were not stuck."),
                ),
            ],
            read_only=True,
        ),
    ]
