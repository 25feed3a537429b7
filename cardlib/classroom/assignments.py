"""A set as it is given to a class."""

import json
import time
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any

from cardlib.classroom import pupils
from cardlib.classroom.names import alphabetical
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.sets import QuestionSet
from cardlib.storage.database import database

PAGE = "test"  # the notebook in which pupils sit a test and read their marks
_FOR_PUPIL = "(everyone OR id IN (SELECT set_id FROM set_pupils WHERE owner = ?))"
_read = lru_cache(maxsize=256)(QuestionSet.read)


@dataclass(frozen=True)
class Assignment:
    """As it was when it was read. Its methods change the data file, not this copy."""

    id: int
    class_id: int
    code: str
    state: str  # ready, running, closed or released
    everyone: bool
    since: float  # in that state
    homework: bool  # its link has been made
    first_seed: str | None  # of the set from which it was given to this class
    inherited: bool  # from a class that was deleted
    taking: bool  # answers to it, as homework on this server
    due: date | None  # the last day for those
    day: date | None  # None for a set from format 2 that was never sat
    voided: frozenset[int]  # the places of the questions that do not count

    @property
    def set(self) -> QuestionSet:
        return _read(self.code)

    @property
    def marks(self) -> list[int]:
        """What each question is worth."""
        return [0 if place in self.voided else marks for place, marks in enumerate(self.set.marks)]

    @property
    def family(self) -> str:
        """The same for a set and for all that were given from it to other classes."""
        return self.first_seed or self.set.seed

    def chosen(self) -> list[Pupil]:
        owners = {owner for (owner,) in database().rows("SELECT owner FROM set_pupils WHERE set_id = ?", self.id)}
        return [pupil for pupil in pupils.by_name(self.class_id) if self.everyone or pupil.owner in owners]

    def concerned(self) -> list[Pupil]:
        """Those whom it is for, or was before they changed class, and any others who have attempted it."""
        found = {pupil.owner: pupil for pupil in self.chosen()}
        was_for = "versions WHERE use = 'test' AND" if self.everyone else "set_pupils WHERE"
        sql = f"SELECT owner FROM scripts WHERE set_id = ? UNION SELECT owner FROM {was_for} set_id = ?"
        for (owner,) in database().rows(sql, self.id, self.id):
            if owner not in found and (pupil := pupils.with_token(owner)):
                found[owner] = pupil
        return sorted(found.values(), key=lambda pupil: alphabetical(pupil.name))

    def give_to(self, chosen: list[Pupil] | None) -> None:
        """None is the whole class, with those who join it later."""
        with database().transaction():
            database().rows("UPDATE sets SET everyone = ? WHERE id = ?", chosen is None, self.id)
            database().rows("DELETE FROM set_pupils WHERE set_id = ?", self.id)
            for pupil in chosen or ():
                database().rows("INSERT INTO set_pupils VALUES (?, ?)", self.id, pupil.owner)

    def become(self, state: str) -> None:
        """A closed test can be opened again as it was left, but not for those who have been shown the answers."""
        with database().transaction():
            if state == "released" or _select("id = ? AND state = 'released'", self.id):
                sql = "UPDATE scripts SET handed_in = 1, released = 1 WHERE set_id = ?"
                database().rows(f"{sql} AND (handed_in OR answered IS NULL)", self.id)  # homework under way goes on
            database().rows("UPDATE sets SET state = ?, since = ? WHERE id = ?", state, time.time(), self.id)

    def set_day(self, day: date) -> None:
        database().rows("UPDATE sets SET day = ? WHERE id = ?", day.isoformat(), self.id)

    def set_due(self, day: date) -> None:
        database().rows("UPDATE sets SET due = ?, taking = 1 WHERE id = ?", day.isoformat(), self.id)

    def stop_taking(self) -> None:
        """Homework that is under way is handed in as it stands."""
        with database().transaction():
            database().rows("UPDATE sets SET taking = 0 WHERE id = ?", self.id)
            database().rows("UPDATE scripts SET handed_in = 1 WHERE set_id = ? AND answered IS NOT NULL", self.id)

    def is_late(self, at: float | None) -> bool:
        return bool(self.due and at and date.fromtimestamp(at) > self.due)

    def void(self, place: int, voided: bool = True) -> None:
        """Leave a question out of everyone's marks and of the total, or count it again."""
        with database().transaction():
            for now in _select("id = ?", self.id):
                places = now.voided | {place} if voided else now.voided - {place}
                database().rows("UPDATE sets SET voided = ? WHERE id = ?", json.dumps(sorted(places)), self.id)

    def delete(self) -> None:
        database().rows("DELETE FROM sets WHERE id = ?", self.id)
        database().scrub()


def _select(condition: str, *values: object) -> list[Assignment]:
    """By date, and then in the order in which they were made."""
    columns = "id, class_id, code, state, everyone, since, homework, first_seed, inherited, taking, due, day, voided"
    rows = database().rows(f"SELECT {columns} FROM sets WHERE {condition} ORDER BY day, id", *values)
    return list(map(_from_row, rows))


def _from_row(row: tuple[Any, ...]) -> Assignment:
    *values, due, day, voided = row
    values += [due and date.fromisoformat(due), day and date.fromisoformat(day), frozenset(json.loads(voided))]
    return Assignment(*values)


def find(set_id: int) -> Assignment | None:
    return next(iter(_select("id = ?", set_id)), None)


def of(class_id: int | None = None) -> list[Assignment]:
    """With no class, those of all."""
    return _select("class_id = coalesce(?, class_id)", class_id)


def in_gradebook(class_id: int) -> list[Assignment]:
    """A class's own, and those that its pupils attempted in a class that they have left."""
    attempted = "SELECT set_id FROM pupils JOIN scripts USING (owner) WHERE pupils.class_id = ?"
    return _select(f"class_id = ? OR id IN ({attempted})", class_id, class_id)


def add(class_id: int, questions: QuestionSet, like: Assignment | None = None) -> Assignment:
    """Only the set's own row. `versions.give` also fixes its questions."""
    values = class_id, questions.code(), date.today().isoformat(), like and like.family
    voided = json.dumps(sorted(like.voided) if like else [])
    sql = "INSERT INTO sets (class_id, code, day, first_seed, voided) VALUES (?, ?, ?, ?, ?) RETURNING id"
    [(set_id,)] = database().rows(sql, *values, voided)
    return _select("id = ?", set_id)[0]


def running() -> list[Assignment]:
    return _select("state = 'running'")


def due(pupil: Pupil) -> Assignment | None:
    """The running test that a pupil has yet to hand in, and to whose paper they have not been shown the solutions."""
    mine = "FROM scripts WHERE set_id = sets.id AND owner = ? AND NOT removed"
    handed_in = f"coalesce((SELECT handed_in {mine} AND source = 'screen' ORDER BY id DESC), 0)"
    knows = f"EXISTS (SELECT 1 {mine} AND source = 'paper' AND released)"
    which = f"class_id = ? AND state = 'running' AND {_FOR_PUPIL} AND NOT {handed_in} AND NOT {knows}"
    return next(iter(_select(which, pupil.class_id, pupil.owner, pupil.owner, pupil.owner)), None)


def homework_for(pupil: Pupil) -> list[Assignment]:
    return _select(f"class_id = ? AND taking AND {_FOR_PUPIL}", pupil.class_id, pupil.owner)


def done_by(pupil: Pupil) -> list[Assignment]:
    return _select("id IN (SELECT set_id FROM scripts WHERE owner = ? AND NOT removed)", pupil.owner)


def news(owner: str) -> object:
    """Something that changes whenever a pupil's page of tests should."""
    own = (
        "SELECT id, version, handed_in, standing, removed FROM scripts WHERE owner = ?",
        "SELECT set_id FROM set_pupils WHERE owner = ?",
        "SELECT id, place, entry, marks, changed, answer FROM scripts JOIN script_answers ON script_id = id "
        "WHERE owner = ?",
    )
    sets = database().rows("SELECT id, state, everyone, voided, taking, due FROM sets")
    return sets, [database().rows(sql, owner) for sql in own]
