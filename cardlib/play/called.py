"""The calls of the odds that people have made."""

import json
from typing import NamedTuple

from cardlib.coach.calls import Call
from cardlib.storage.database import database

_AT_SEAT = "owner = ? AND table_id = ? AND round = ? AND seat = ?"


class Place(NamedTuple):
    """One person in one game."""

    owner: str
    table_id: int
    round: int
    seat: int


class Made(NamedTuple):
    call: Call
    step: int  # moves made so far
    seen: int  # events that the seat had seen
    belief: int
    happened: bool | None = None


def add(place: Place, made: Made) -> None:
    """If another tab has called at this moment already, that call stands."""
    values = made.step, made.seen, made.call.kind, json.dumps(made.call.about), made.belief
    database().rows("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)", *place, *values)


def in_game(place: Place) -> list[Made]:
    sql = f"SELECT kind, about, step, seen, belief, happened FROM calls WHERE {_AT_SEAT} ORDER BY step"
    return [Made(Call(kind, tuple(json.loads(about))), *rest) for kind, about, *rest in database().rows(sql, *place)]


def settle(place: Place, made: Made, happened: bool | None) -> None:
    """With None, no card was turned, and the call is withdrawn."""
    if happened is None:
        database().rows(f"DELETE FROM calls WHERE {_AT_SEAT} AND step = ?", *place, made.step)
    else:
        database().rows(f"UPDATE calls SET happened = ? WHERE {_AT_SEAT} AND step = ?", happened, *place, made.step)


def settled(condition: str, *values: object) -> list[tuple[int, bool]]:
    """Each belief, and whether the thing happened."""
    sql = f"SELECT belief, happened FROM calls WHERE happened IS NOT NULL AND {condition}"
    return [(belief, bool(happened)) for belief, happened in database().rows(sql, *values)]
