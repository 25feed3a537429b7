"""A class's predictions and experiments in one lesson, put together."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardlib.errors import Refusal
from cardlib.locale import _, number
from cardlib.storage.database import database
from cardlib.storage.names import read_name
from cardlib.storage.progress import SAME_EXPERIMENT, spelled, stamps

MOST_TALLIES = 60  # for one class in one lesson
MOST_COUNTED = 100_000
_OF_CLASS = "JOIN pupils USING (owner) WHERE class_id = ? AND lesson = ?"
_BATCHES = f"""
    SELECT 'p' || pupils.id AS key, 0 AS typed, trials.id, name, successes, goes, numbers, at, experiment
    FROM trials {_OF_CLASS} AND goes UNION ALL
    SELECT 't' || id, 1, id, name, successes, goes, numbers, at, experiment
    FROM tallies WHERE class_id = ? AND lesson = ?"""


@dataclass(frozen=True)
class Sample:
    name: str
    successes: int
    goes: int
    key: str = ""

    @property
    def share(self) -> Fraction:
        return Fraction(self.successes, self.goes)


def together(samples: Iterable[Sample]) -> Sample:
    """Every go counts alike: this is not the mean of the shares."""
    counts = [(sample.successes, sample.goes) for sample in samples]
    return Sample(_("Whole class"), sum(hits for hits, _goes in counts), sum(goes for _hits, goes in counts))


def batches(class_id: int, lesson: int, columns: str, rest: str = "", counted: bool = True) -> list[Any]:
    """Select from the pupils' goes and the typed tallies: those that count, or else those of an earlier experiment."""
    sql = f"SELECT {columns} FROM ({_BATCHES}) WHERE ({SAME_EXPERIMENT}) = ? {rest}"
    return database().rows(sql, class_id, lesson, class_id, lesson, *stamps(lesson), counted)


def samples(class_id: int, lesson: int) -> list[Sample]:
    """One for each pupil who has had a go, in the order of their first, and then the typed tallies."""
    order = "AND NOT typed GROUP BY key ORDER BY min(id)"
    rows = batches(class_id, lesson, "name, sum(successes), sum(goes), key", order)
    return [Sample(*row) for row in rows] + tallies(class_id, lesson)


def tallies(class_id: int, lesson: int) -> list[Sample]:
    rows = batches(class_id, lesson, "name, successes, goes, key", "AND typed ORDER BY id")
    return [Sample(name or _("Projector"), *rest) for name, *rest in rows]


def left_out(class_id: int, lesson: int) -> int:
    """How many goes are not counted, because the experiment has been edited since."""
    return sum(goes for (goes,) in batches(class_id, lesson, "goes", counted=False))


def growth(class_id: int, lesson: int, most: int = 150) -> list[tuple[int, Fraction]]:
    """The class's goes so far and its share, after each batch as it arrived, thinned to at most `most` points."""
    totals, hits, goes = [], 0, 0
    for successes, more in batches(class_id, lesson, "successes, goes", "ORDER BY at"):
        hits, goes = hits + successes, goes + more
        totals.append((goes, hits))
    return [(goes, Fraction(hits, goes)) for goes, hits in totals[:: -(len(totals) // most + 1)][::-1]]


def hands(class_id: int, lesson: int) -> Counter[str]:
    sql = "SELECT choice, raised FROM hands WHERE class_id = ? AND lesson = ?"
    return Counter(dict(database().rows(sql, class_id, lesson)))


def guesses(class_id: int, lesson: int) -> Counter[str]:
    """How many chose each option, on their devices or by a show of hands."""
    made = database().rows(f"SELECT choice FROM predictions {_OF_CLASS}", class_id, lesson)
    return Counter(choice for (choice,) in made) + hands(class_id, lesson)


def read_count(typed: object) -> int:
    text = str(typed).strip()
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) > MOST_COUNTED:
        raise Refusal(_("A count is a whole number from 0 to {n}.", n=number(MOST_COUNTED)))
    return int(text)


def add_tally(class_id: int, lesson: int, name: object, successes: object, goes: object) -> None:
    hits, total = read_count(successes), read_count(goes)
    if not total or hits > total:
        raise Refusal(_("A tally needs at least one go, and the event cannot happen more often than that."))
    keep_tally(class_id, lesson, name, hits, total)


def keep_tally(class_id: int, lesson: int, name: object, hits: int, total: int, numbers: Sequence[int] = ()) -> None:
    with database().transaction():
        count = len(tallies(class_id, lesson))
        if count >= MOST_TALLIES:
            raise Refusal(_("There is room for {n} tallies. Add some together first.", n=MOST_TALLIES))
        label = read_name(str(name or "").strip() or _("Group {n}", n=count + 1))
        _insert(class_id, lesson, label, hits, total, spelled(numbers))


def _insert(class_id: int, lesson: int, name: str, successes: int, goes: int, numbers: str) -> None:
    columns = "class_id, lesson, name, successes, goes, at, experiment, numbers"
    values = class_id, lesson, name, successes, goes, time.time(), stamps(lesson)[0], numbers
    database().rows(f"INSERT INTO tallies ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)


def add_go(class_id: int, lesson: int, success: bool, found: int | None = None) -> None:
    """A go in front of the class, and its number if it gave one. They all add up in one tally, which has no name."""
    result, numbers = (int(success), "") if found is None else (found, spelled([found]))
    with database().transaction():
        latest = f"SELECT max(id) FROM tallies WHERE class_id = ? AND lesson = ? AND {SAME_EXPERIMENT} AND name = ''"
        added = "successes = successes + ?, goes = goes + 1, numbers = numbers || ?"
        sql = f"UPDATE tallies SET {added} WHERE id = ({latest}) RETURNING id"
        if not database().rows(sql, result, numbers, class_id, lesson, *stamps(lesson)):
            _insert(class_id, lesson, "", result, 1, numbers)


def remove_tally(class_id: int, key: object) -> None:
    database().rows("DELETE FROM tallies WHERE class_id = ? AND 't' || id = ?", class_id, str(key))


def set_hands(class_id: int, lesson: int, raised: Mapping[str, object]) -> None:
    with database().transaction():
        for choice, typed in raised.items():
            sql = "INSERT OR REPLACE INTO hands VALUES (?, ?, ?, ?)"
            database().rows(sql, class_id, lesson, choice, read_count(typed or 0))
