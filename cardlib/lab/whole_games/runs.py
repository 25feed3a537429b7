"""The results of many games: one row for each game."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardlib.art.markup import table, tag
from cardlib.errors import Refusal
from cardlib.games.books import Books, Reward
from cardlib.games.game import Game
from cardlib.lab.whole_games.figures import Figure, label
from cardlib.locale import _, ngettext
from cardlib.simulation import intervals
from cardlib.simulation.intervals import Estimate

Array = NDArray[Any]
Columns = dict[str, Array]

ENDINGS = ("out", "blocked", "dry", "stalled")
REWARDS: tuple[Reward, ...] = (1, 2, 3, "all")


def blank(rules: Game, games: int) -> Columns:
    """Room for the results of some games."""
    columns: Columns = {
        "scores": np.zeros((games, rules.players), np.int32),
        "moves": np.zeros(games, np.int64),
        "ending": np.zeros(games, np.uint8),  # its place in ENDINGS
    }
    if isinstance(rules, Books):
        columns["books"] = np.zeros((games, rules.players), np.int32)
        columns["steals"] = np.zeros((games, len(REWARDS)), np.int32)
        columns["stolen"] = np.zeros(games, np.int32)
    else:
        columns["deadlocked"] = np.zeros(games, bool)
        if rules.turn is None:
            columns["seconds"] = np.zeros(games)
    return columns


class Runs:
    """Simulated games. Every array has one row for each game, and `figures` has the usual estimates."""

    scores: Array  # games x players
    moves: Array  # draws and passes count
    deadlocked: Array  # Color Addict: the centre pile had to be turned
    seconds: Array  # the race: how long it lasted
    books: Array  # Books, games x players: the books in front of each seat at the end
    steals: Array  # Books, games x 4: how often each of REWARDS was earned, whether or not there was a book to take
    stolen: Array  # Books: how many times a book changed hands

    def __init__(self, rules: Game, columns: Columns, seed: int | str, cancelled: bool = False) -> None:
        self.title, self.players, self.options = rules.title, rules.players, rules.options
        self.games, self.seed, self.cancelled = len(columns["moves"]), seed, cancelled
        self._columns = columns
        vars(self).update({name: column for name, column in columns.items() if name != "ending"})

    @cached_property
    def wins(self) -> Array:
        """Games x players. A tie is a win for each who shares it."""
        wins: Array = self.scores == self.scores.max(axis=1, keepdims=True)
        return wins

    @cached_property
    def ending(self) -> Array:
        return np.array(ENDINGS).take(self._columns["ending"])

    @staticmethod
    def estimate(values: Any) -> Estimate:
        """From one value for each game: how often it is true, or the mean of numbers, with its 95% interval."""
        values = np.asarray(values)
        if values.ndim != 1 or values.dtype.kind not in "biuf":
            raise Refusal(_("Give one number, or one True or False, for each game, as in runs.wins[:, 0]."))
        if values.dtype == bool:
            return intervals.proportion(int(np.count_nonzero(values)), len(values))
        if len(values) < 2:
            return intervals.mean(values.tolist())
        return intervals.around(float(values.mean()), float(values.var(ddof=1)), len(values))

    @cached_property
    def _estimates(self) -> dict[str, tuple[Estimate, bool]]:
        seats = range(self.players)
        ended = {ending: self._columns["ending"] == place for place, ending in enumerate(ENDINGS)}
        values = {f"wins_{seat}": self.wins[:, seat] for seat in seats}
        values |= {"tied": self.wins.sum(axis=1, dtype=np.uint8) > 1, "moves": self.moves}
        if "seconds" in self._columns:
            values["seconds"] = self.seconds
        if "deadlocked" in self._columns:
            values |= {"deadlocked": self.deadlocked, "blocked": ended["blocked"]}
        else:
            values |= {"jammed": ~ended["out"], "dry": ended["dry"], "stalled": ended["stalled"]}
            values |= {f"steal_{reward}": self.steals[:, place] > 0 for place, reward in enumerate(REWARDS)}
            values |= {"books": self.books.sum(axis=1), "stolen": self.stolen}
            values |= {f"points_{seat}": self.scores[:, seat] for seat in seats}
        return {key: (self.estimate(each), each.dtype == bool) for key, each in values.items()}

    @property
    def figures(self) -> dict[str, Figure]:
        """Who wins, how long it lasts, how often it jams and each steal comes: by key, in the current language."""
        return {key: Figure(label(key, self.players), *found) for key, found in self._estimates.items()}

    @property
    def heading(self) -> str:
        games = ngettext("{n} simulated game", "{n} simulated games", self.games)
        return _("{title} for {players} players, {games}", title=self.title, players=self.players, games=games)

    def _rows(self) -> list[tuple[str, str, str]]:
        rows = [(figure.label, figure.value, figure.interval) for figure in self.figures.values()]
        return [(_("What was measured"), _("Estimate"), _("95% interval")), *rows]

    def __len__(self) -> int:
        return self.games

    def __repr__(self) -> str:
        rows = self._rows()
        left, middle = (max(len(row[column]) for row in rows) for column in (0, 1))
        return "\n".join([self.heading, "", *(f"{a:<{left}}  {b:>{middle}}  {c}" for a, b, c in rows)])

    def _repr_html_(self) -> str:
        headings, *rows = self._rows()
        return str(table(headings, rows, tag("caption", self.heading)))
