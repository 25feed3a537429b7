"""The games that people have played. Each is kept under its player, without names, and outlasts its table."""

import json
import time
import zlib
from dataclasses import dataclass, fields
from datetime import datetime
from functools import lru_cache
from typing import Any

from cardlib.coach.turns import Played
from cardlib.errors import Unreadable
from cardlib.locale import _
from cardlib.play.stored import StoredTable
from cardlib.storage.database import database


@dataclass(frozen=True)
class Kept:
    owner: str
    table_id: int
    round: int
    seat: int
    game: str
    shared: bool
    lesson: int | None
    opening: str | None
    since: int  # moves that had been made when this person sat down
    moves: int
    finished: bool
    at: float
    record: bytes

    @property
    def deal(self) -> tuple[int, int]:
        """The same for all who played in one game."""
        return self.table_id, self.round

    def as_record(self) -> dict[str, Any]:
        """With `own`, the places of this person's moves, and `dealt_to`, their seat if its first hand was theirs."""
        try:
            record: dict[str, Any] = json.loads(zlib.decompress(self.record))
            by_a_bot = record.pop("stood_in", ())
            at_seat = [step for step, (seat, _move) in enumerate(record["moves"]) if seat == self.seat]
        except (zlib.error, LookupError, TypeError, ValueError):
            raise self._damaged() from None
        own = [step for step in at_seat if step >= self.since and step not in by_a_bot]
        came_late = bool(at_seat) and at_seat[0] < self.since
        return record | {"own": own, "dealt_to": [] if came_late else [self.seat], "lesson": self.lesson}

    @property
    def had_a_bot(self) -> bool:
        """Whether any move in this seat was not the person's."""
        record = self.as_record()
        return sum(seat == self.seat for seat, _move in record["moves"]) > len(record["own"])

    def played(self) -> Played:
        try:
            return _opening(self) if self.opening else Played.of(self.as_record())
        except Unreadable:
            raise self._damaged() from None

    def _damaged(self) -> Unreadable:
        when = f"{datetime.fromtimestamp(self.at):%Y-%m-%d %H:%M}"
        return Unreadable(_("The game saved at {when} is damaged, and is left out.", when=when))


@lru_cache(maxsize=512)  # a projector asks for these more than once a second. Whole games are too large to keep.
def _opening(kept: Kept) -> Played:
    return Played.of(kept.as_record())


def keep(owner: str, table: StoredTable, record: dict[str, Any], shared: bool) -> None:
    """Save a table's present game, unless another tab has saved more of it."""
    setup, moves = table.setup, len(record["moves"])
    packed = zlib.compress(json.dumps({name: record[name] for name in record if name != "names"}).encode())
    database().rows(
        """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET (moves, finished, at, record) = (excluded.moves, excluded.finished, excluded.at, excluded.record)
        WHERE excluded.moves > moves""",
        *(owner, table.id, len(table.match.games), record["seat"], setup.game, shared, setup.lesson, setup.opening),
        *(moves if shared else 0, moves, table.game.over, time.time(), packed),
    )


def select(condition: str, *values: object) -> list[Kept]:
    """In the order in which they were dealt."""
    columns = ", ".join(field.name for field in fields(Kept))
    sql = f"SELECT {columns} FROM games WHERE {condition} ORDER BY table_id, round, seat"
    return [Kept(*row) for row in database().rows(sql, *values)]


def of_opening(games: list[Kept], stamp: str | None = None) -> list[Kept]:
    """Those of one opening: by default the one last dealt, since its lesson may have been edited."""
    return [game for game in games if game.opening == (stamp or games[-1].opening)]


def readable(games: list[Kept]) -> tuple[dict[Kept, Played], list[str]]:
    """The games that can be read, and a sentence on each other."""
    found, damaged = {}, []
    for game in games:
        try:
            found[game] = game.played()
        except Unreadable as error:
            damaged.append(str(error))
    return found, damaged
