"""The usual estimates of a simulation, named and written out."""

import math
from dataclasses import dataclass

from cardlib.art import chance
from cardlib.locale import _, number
from cardlib.simulation.intervals import Estimate


@dataclass(frozen=True)
class Figure:
    label: str
    estimate: Estimate
    is_share: bool  # a share of the games, and otherwise a mean

    @property
    def value(self) -> str:
        return self._written(self.estimate.value)

    @property
    def interval(self) -> str:
        # None of our means can be negative, though Student's interval can reach there after a few games.
        return self.estimate.interval(lambda end: self._written(max(end, 0))) or _("too few games to say")

    def _written(self, value: float) -> str:
        """With enough decimals to show the margin, and no more."""
        margin = self.estimate.margin * (100 if self.is_share else 1)
        places = max(0, -math.floor(math.log10(margin / 3))) if 0 < margin < math.inf else 0
        return chance.percent(value, places) if self.is_share else number(value, places)


def label(key: str, players: int) -> str:
    kind, _bar, seat = key.partition("_")
    if kind == "points":
        return _("Points of seat {n}, on average", n=seat)
    if kind == "wins":
        first, last = _("Seat {n} (starts) wins", n=seat), _("Seat {n} (dealer) wins", n=seat)
        return {0: first, players - 1: last}.get(int(seat), _("Seat {n} wins", n=seat))
    return {
        "tied": _("The win is shared"),
        "moves": _("Moves, on average"),
        "seconds": _("Seconds, on average"),
        "deadlocked": _("Jams: the centre pile is turned"),
        "blocked": _("Jams for good: fewest cards win"),
        "jammed": _("Jams: nobody goes out"),
        "dry": _("Ends dry: only aces to draw"),
        "stalled": _("Stalls: no book for 25 turns each"),
        "steal_1": _("Two in a row comes up"),
        "steal_2": _("Three in a row comes up"),
        "steal_3": _("Four in a row comes up"),
        "steal_all": _("The three primaries come up"),
        "books": _("Books made, on average"),
        "stolen": _("Books stolen, on average"),
    }[key]
