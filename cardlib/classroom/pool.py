"""A class's predictions and experiments in one lesson, put together."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardlib import exercises
from cardlib.art.charts import thinned
from cardlib.classroom.names import LONGEST_NICKNAME
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.simulation.tally import Tally
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.storage.names import read_name

MOST_TALLIES = 60  # for one class in one lesson
MOST_POINTS = 150  # on the chart of the class's mean as it settles
_OF_CLASS = "JOIN pupils USING (owner) WHERE class_id = ? AND lesson = ?"
_BATCHES = f"""
    SELECT 'p' || pupils.id AS key, 0 AS typed, trials.id, name, successes, goes, numbers, at, experiment
    FROM trials {_OF_CLASS} AND goes UNION ALL
    SELECT 't' || id, 1, id, name, successes, goes, numbers, at, experiment
    FROM tallies WHERE class_id = ? AND lesson = ?"""


@dataclass(frozen=True)
class Sample:
    """The goes of one pupil, or of one tally that the teacher typed."""

    name: str
    tally: Tally
    key: str  # "p" and the pupil's id, or "t" and the typed tally's

    @property
    def is_typed(self) -> bool:
        return self.key.startswith("t")


def together(samples: Iterable[Sample]) -> Tally:
    """Every go counts alike, so its mean is not the mean of the samples' means."""
    whole = Tally()
    for sample in samples:
        whole.update(sample.tally)
    return whole


def _stamps(lesson: int) -> tuple[str, str]:
    try:
        return progress.stamps(exercises.lesson(lesson))
    except Refusal:  # the lesson is broken or gone
        return "", ""


def _batches(class_id: int, lesson: int, columns: str, rest: str = "", counted: bool = True) -> list[Any]:
    """Select from the pupils' goes and the typed tallies: those that count, or else those of an earlier experiment."""
    sql = f"SELECT {columns} FROM ({_BATCHES}) WHERE ({progress.SAME_EXPERIMENT}) = ? {rest}"
    return database().rows(sql, class_id, lesson, class_id, lesson, *_stamps(lesson), counted)


def _read_tally(successes: int, goes: int, numbers: str) -> Tally:
    """A row lists its `numbers` unless they are all 1 or 0."""
    return Tally(map(int, numbers.split())) if numbers else Tally.of_yeses(successes, goes)


def _write_tally(tally: Tally) -> tuple[int, int, str]:
    numbers = "" if tally.is_yes_or_no else "".join(f"{each} " for each in tally.elements())
    return tally.sum, tally.goes, numbers


def samples(class_id: int, lesson: int) -> list[Sample]:
    """One for each pupil who has had a go, in the order of their first, and then the typed tallies."""
    found: dict[str, Sample] = {}
    for key, name, *row in _batches(class_id, lesson, "key, name, successes, goes, numbers", "ORDER BY typed, id"):
        sample = found.setdefault(key, Sample(name or _("Projector"), Tally(), key))
        sample.tally.update(_read_tally(*row))
    return list(found.values())


def tallies(class_id: int, lesson: int) -> list[Sample]:
    return [sample for sample in samples(class_id, lesson) if sample.is_typed]


def left_out(class_id: int, lesson: int) -> int:
    """How many goes are not counted, because the experiment has been edited since."""
    return sum(goes for (goes,) in _batches(class_id, lesson, "goes", counted=False))


def growth(class_id: int, lesson: int) -> list[tuple[int, Fraction]]:
    """The class's goes so far and their mean, after each batch as it arrived."""
    totals, total, goes = [], 0, 0
    for its_sum, its_goes in _batches(class_id, lesson, "successes, goes", "ORDER BY at"):
        total, goes = total + its_sum, goes + its_goes
        totals.append((goes, total))
    return [(goes, Fraction(total, goes)) for goes, total in thinned(totals, MOST_POINTS)]


def hands(class_id: int, lesson: int) -> Counter[str]:
    sql = "SELECT choice, raised FROM hands WHERE class_id = ? AND lesson = ?"
    return Counter(dict(database().rows(sql, class_id, lesson)))


def guesses(class_id: int, lesson: int) -> Counter[str]:
    """How many chose each option, on their devices or by a show of hands."""
    made = database().rows(f"SELECT choice FROM predictions {_OF_CLASS}", class_id, lesson)
    return Counter(choice for (choice,) in made) + hands(class_id, lesson)


def add_tally(class_id: int, lesson: int, name: object, tally: Tally) -> None:
    with database().transaction():
        count = len(tallies(class_id, lesson))
        if count >= MOST_TALLIES:
            raise Refusal(_("There is room for {n} tallies. Add some together first.", n=MOST_TALLIES))
        typed = str(name or "").strip() or _("Group {n}", n=count + 1)
        _insert(class_id, lesson, read_name(typed, LONGEST_NICKNAME), tally)


def _insert(class_id: int, lesson: int, name: str, tally: Tally) -> None:
    columns = "class_id, lesson, name, successes, goes, numbers, at, experiment"
    values = class_id, lesson, name, *_write_tally(tally), time.time(), _stamps(lesson)[0]
    database().rows(f"INSERT INTO tallies ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)


def add_go(class_id: int, lesson: int, result: int) -> None:
    """A go in front of the class. They all add up in one tally, which has no name."""
    with database().transaction():
        latest = "AND typed AND name = '' ORDER BY id DESC LIMIT 1"
        rows = _batches(class_id, lesson, "id, successes, goes, numbers", latest)
        if not rows:
            _insert(class_id, lesson, "", Tally([result]))
            return
        row_id, *row = rows[0]
        tally = _read_tally(*row)
        tally[result] += 1
        sql = "UPDATE tallies SET (successes, goes, numbers) = (?, ?, ?) WHERE id = ?"
        database().rows(sql, *_write_tally(tally), row_id)


def remove_tally(class_id: int, key: object) -> None:
    database().rows("DELETE FROM tallies WHERE class_id = ? AND 't' || id = ?", class_id, str(key))


def set_hands(class_id: int, lesson: int, raised: Mapping[str, int]) -> None:
    with database().transaction():
        for choice, count in raised.items():
            sql = "INSERT OR REPLACE INTO hands VALUES (?, ?, ?, ?)"
            database().rows(sql, class_id, lesson, choice, count)
