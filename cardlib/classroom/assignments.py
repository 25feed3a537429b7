"""A set as it is given to a class, and each pupil's script: their answers to it, marked when they were given."""

import json
import time
import zlib
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from cardlib.classroom import pupils
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.sets import QuestionSet
from cardlib.exercises.definition import number_of
from cardlib.storage.database import database
from cardlib.storage.questions import KeptQuestion

PAGE = "test"  # the notebook in which pupils sit a test and read their marks
_FOR_PUPIL = "(everyone OR id IN (SELECT set_id FROM set_pupils WHERE owner = ?))"
_read = lru_cache(maxsize=256)(QuestionSet.read)


class Answer(NamedTuple):
    asked: KeptQuestion
    result: str = "blank"  # or right, wrong, or doubt: it could not be judged, and has no marks until it is given some
    marks: int = 0
    changed: int | None = None  # by the teacher
    entry: Any = None
    given: str | None = None
    mistake: str | None = None
    feedback: str = ""  # HTML

    @property
    def earned(self) -> int:
        return self.marks if self.changed is None else self.changed


class Script(NamedTuple):
    id: int
    owner: str
    source: str  # screen, paper or file
    version: str
    handed_in: bool
    at: float

    def answers(self) -> list[Answer]:
        columns = "page, result, marks, changed, entry, given, mistake, feedback"
        rows = database().rows(f"SELECT {columns} FROM script_answers WHERE script_id = ? ORDER BY place", self.id)
        return [
            Answer(KeptQuestion(**json.loads(zlib.decompress(page))), result, marks, changed, json.loads(entry), *rest)
            for page, result, marks, changed, entry, *rest in rows
        ]

    def keep(self, place: int, answer: Answer) -> None:
        judged = answer._replace(entry=json.dumps(answer.entry))[1:]
        page = zlib.compress(json.dumps(asdict(answer.asked)).encode())
        sql = f"INSERT OR REPLACE INTO script_answers VALUES ({', '.join('?' * 12)})"
        database().rows(sql, self.id, place, *judged, answer.asked.text, answer.asked.answer, page)

    def change(self, place: int, marks: int) -> None:
        sql = "UPDATE script_answers SET changed = CASE WHEN marks != ? OR result = 'doubt' THEN ? END"
        database().rows(f"{sql} WHERE script_id = ? AND place = ?", marks, marks, self.id, place)

    def hand_in(self, done: bool = True) -> None:
        database().rows("UPDATE scripts SET handed_in = ? WHERE id = ?", done, self.id)


@dataclass(frozen=True)
class Assignment:
    """As it was when it was read. Its methods change the data file, not this copy."""

    id: int
    class_id: int
    code: str
    state: str  # ready, running, closed or released
    everyone: bool
    since: float  # in that state

    @property
    def set(self) -> QuestionSet:
        return _read(self.code)

    def chosen(self) -> list[Pupil]:
        owners = {owner for (owner,) in database().rows("SELECT owner FROM set_pupils WHERE set_id = ?", self.id)}
        return [pupil for pupil in pupils.by_name(self.class_id) if self.everyone or pupil.owner in owners]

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
            database().rows("UPDATE sets SET state = ?, since = ? WHERE id = ?", state, time.time(), self.id)
            if state == "released":
                database().rows("UPDATE scripts SET handed_in = 1 WHERE set_id = ?", self.id)

    def delete(self) -> None:
        database().rows("DELETE FROM sets WHERE id = ?", self.id)
        database().scrub()

    def scripts(self, owner: str | None = None) -> list[Script]:
        """The earliest first."""
        sql = f"SELECT {', '.join(Script._fields)} FROM scripts WHERE set_id = ? AND owner = coalesce(?, owner)"
        return [Script(*row) for row in database().rows(f"{sql} ORDER BY at, id", self.id, owner)]

    def add(self, owner: str, source: str, version: str, answers: list[Answer], at: float | None = None) -> Script:
        with database().transaction():
            values = owner, source, version, source != "screen", at or time.time()
            database().rows("INSERT INTO scripts VALUES (NULL, ?, ?, ?, ?, ?, ?)", self.id, *values)
            script = Script(database().rows("SELECT last_insert_rowid()")[0][0], *values)
            for place, answer in enumerate(answers):
                script.keep(place, answer)
        return script


def _select(condition: str, *values: object) -> list[Assignment]:
    sql = f"SELECT id, class_id, code, state, everyone, since FROM sets WHERE {condition} ORDER BY id"
    return [Assignment(*row) for row in database().rows(sql, *values)]


def of(class_id: int | None = None) -> list[Assignment]:
    """The oldest first. With no class, those of all."""
    return _select("class_id = coalesce(?, class_id)", class_id)


def create(class_id: int, questions: QuestionSet) -> Assignment:
    database().rows("INSERT INTO sets (class_id, code) VALUES (?, ?)", class_id, questions.code())
    return _select("code = ?", questions.code())[-1]


def running() -> list[Assignment]:
    return _select("state = 'running'")


def due(pupil: Pupil) -> Assignment | None:
    """The running test that a pupil has yet to hand in."""
    done = "SELECT 1 FROM scripts WHERE set_id = sets.id AND owner = ? AND source = 'screen' AND handed_in"
    which = f"class_id = ? AND state = 'running' AND {_FOR_PUPIL} AND NOT EXISTS ({done})"
    return next(iter(_select(which, pupil.class_id, pupil.owner, pupil.owner)), None)


def done_by(pupil: Pupil) -> list[Assignment]:
    return _select("class_id = ? AND id IN (SELECT set_id FROM scripts WHERE owner = ?)", pupil.class_id, pupil.owner)


def news(owner: str) -> object:
    """Something that changes whenever a pupil's page of tests should."""
    marks = "SELECT sum(changed), count(changed) FROM script_answers JOIN scripts ON script_id = id WHERE owner = ?"
    own = ("SELECT id, handed_in FROM scripts WHERE owner = ?", "SELECT set_id FROM set_pupils WHERE owner = ?", marks)
    return database().rows("SELECT id, state, everyone FROM sets"), [database().rows(sql, owner) for sql in own]


def closes(page: str) -> bool:
    """Whether a page is closed just now, because it could help with a test. `page` is a notebook's bare name."""
    return bool(
        (number_of(page) or page.partition("-")[0] in ("lab", "practice", "dashboard", "workshop")) and running()
    )
