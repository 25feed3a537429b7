"""Exact chances, by counting. Every answer is a `fractions.Fraction`, and the games' answers have a `.working()`."""

from typing import TYPE_CHECKING

from cardlib.lazy import offering
from cardlib.odds.bell import normal
from cardlib.odds.books import ace_turn, ace_turns, books_dealt, complete_book, hand_patterns, outs
from cardlib.odds.color_addict import (
    blocked,
    can_follow,
    fits,
    fitting,
    fitting_in_hand,
    joker_colours,
    joker_worth,
    ways,
)
from cardlib.odds.counting import TooLarge, counts, patterns
from cardlib.odds.repeats import binomial, wait
from cardlib.odds.results import Chance, Distribution
from cardlib.odds.spaces import deal, distribution, draws, event, hands, probability, space, stages
from cardlib.odds.steals import expected_steal, primaries, same_colour, steal, steal_in_time

if TYPE_CHECKING:
    from cardlib.lab.cases import Alike, Count, Same, Sets, cases

__getattr__ = offering(__name__, {"cardlib.lab.cases": ["Alike", "Count", "Same", "Sets", "cases"]})

__all__ = [
    "Alike",
    "Chance",
    "Count",
    "Distribution",
    "Same",
    "Sets",
    "TooLarge",
    "ace_turn",
    "ace_turns",
    "binomial",
    "blocked",
    "books_dealt",
    "can_follow",
    "cases",
    "complete_book",
    "counts",
    "deal",
    "distribution",
    "draws",
    "event",
    "expected_steal",
    "fits",
    "fitting",
    "fitting_in_hand",
    "hand_patterns",
    "hands",
    "joker_colours",
    "joker_worth",
    "normal",
    "outs",
    "patterns",
    "primaries",
    "probability",
    "same_colour",
    "space",
    "stages",
    "steal",
    "steal_in_time",
    "wait",
    "ways",
]


def __dir__() -> list[str]:
    return __all__
