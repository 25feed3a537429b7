"""Simulated games as the rows of a spreadsheet."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cardlib.lab.whole_games.figures import label
from cardlib.lab.whole_games.runs import Runs
from cardlib.locale import _, pgettext


def each_game(runs: Runs) -> Iterator[list[Any]]:
    """A row of headings, and then a row for each game."""
    endings = {
        "out": pgettext("ending", "out"),
        "blocked": pgettext("ending", "blocked"),
        "dry": pgettext("ending", "dry"),
        "stalled": pgettext("ending", "stalled"),
    }
    named = {_("Moves"): runs.moves, _("Ending"): np.array([endings[ending] for ending in runs.ending])}
    for seat in range(runs.players):
        named[_("Seat {n} wins", n=seat)] = runs.wins[:, seat].view(np.uint8)
    if hasattr(runs, "seconds"):
        named[_("Seconds")] = runs.seconds.round(2)
    if hasattr(runs, "deadlocked"):
        named[label("deadlocked", runs.players)] = runs.deadlocked.view(np.uint8)
    else:
        named |= {_("Points of seat {n}", n=seat): runs.scores[:, seat] for seat in range(runs.players)}
        steals = [_("Times two in a row came up"), _("Times three in a row came up")]
        steals += [_("Times four in a row came up"), _("Times the three primaries came up")]
        named |= dict(zip(steals, runs.steals.T, strict=True))
        named[_("Books stolen")] = runs.stolen
    yield list(named)
    for row in zip(*named.values(), strict=True):
        yield [value.item() for value in row]
