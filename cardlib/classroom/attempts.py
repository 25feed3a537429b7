"""One go at a set, on screen, on paper or in a file. An attempt is added at its first answer or mark, and stays."""

import json
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from cardlib.storage.database import database
from cardlib.storage.questions import KeptQuestion

CHOSEN, PASSED_OVER = "chosen", "passed over"


class Answer(NamedTuple):
    asked: KeptQuestion
    result: str = "blank"  # or right, wrong, or doubt: it could not be judged, and has no marks until it is given some
    marks: int = 0  # a wrong answer has some if a part of it is right
    changed: int | None = None  # the teacher's mark, which stands in for `marks`
    entry: Any = None
    given: str | None = None
    mistake: str | None = None
    feedback: str = ""  # HTML
    given_at: float = 0  # when the pupil entered it, if that was on the server. A copy keeps it.


class Attempt(NamedTuple):
    id: int  # in the order of arrival
    set_id: int
    owner: str
    source: str  # screen, paper or file, which is any homework
    version: str  # the name of the pupil's version of the questions
    handed_in: bool
    at: float
    standing: str | None  # CHOSEN by the teacher, or PASSED_OVER in format 2 for a later one
    removed: bool
    released: bool  # its pupil has been shown its solutions
    part_of: int | None  # the attempt into which a merge has put its answers
    file_id: int | None
    answered: float | None  # when it last changed, if it is homework that was done on the server

    def answers(self) -> dict[int, Answer]:
        """By place. A question that has had neither an answer nor a mark may be missing."""
        columns = "place, page, result, marks, changed, entry, given, mistake, feedback, given_at"
        rows = database().rows(f"SELECT {columns} FROM script_answers WHERE script_id = ? ORDER BY place", self.id)
        return {
            place: Answer(_asked(page), result, marks, changed, json.loads(entry), *rest)
            for place, page, result, marks, changed, entry, *rest in rows
        }

    def keep(self, place: int, answer: Answer) -> None:
        row = answer._asdict() | {
            "script_id": self.id,
            "place": place,
            "entry": json.dumps(answer.entry),
            "text": answer.asked.text,
            "answer": answer.asked.answer,
            "page": zlib.compress(json.dumps(asdict(answer.asked)).encode()),
        }
        del row["asked"]
        sql = f"INSERT OR REPLACE INTO script_answers ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        database().rows(sql, *row.values())

    def answer(self, place: int, answer: Answer) -> None:
        """Keep a pupil's new answer. One that the teacher has marked has that mark again, if they come back to it."""
        rows, which = database().rows, "(script_id, place, given) = (?, ?, ?)"
        with database().transaction():
            sql = "SELECT given, changed FROM script_answers WHERE script_id = ? AND place = ?"
            for given, changed in rows(sql, self.id, place):
                rows(f"DELETE FROM marks_set_aside WHERE {which}", self.id, place, _tidy(given))
                if changed is not None:
                    rows("INSERT INTO marks_set_aside VALUES (?, ?, ?, ?)", self.id, place, _tidy(given), changed)
            earlier = rows(f"SELECT marks FROM marks_set_aside WHERE {which}", self.id, place, _tidy(answer.given))
            self.keep(place, answer._replace(changed=earlier[0][0] if earlier else None, given_at=time.time()))

    def _alike(self, place: int, answer: Answer) -> tuple[str, list[object]]:
        """A condition for the same answer to the same question, in any of this pupil's attempts of this sort."""
        same_sort = "SELECT id FROM scripts WHERE (set_id, owner, source) = (?, ?, ?) AND (id = ? OR source != 'paper')"
        condition = f"(place, text, entry) = (?, ?, ?) AND script_id IN ({same_sort})"
        which = [place, answer.asked.text, json.dumps(answer.entry)]
        return condition, [*which, self.set_id, self.owner, self.source, self.id]

    def mark(self, place: int, answer: Answer, marks: int | None) -> None:
        """Give the teacher's mark, or with None take it away. It holds for that answer in a second file too.

        `answer` is the one at this place, or a blank one if there is none.
        """
        is_judged = self.source != "paper" and answer.result != "doubt"
        with database().transaction():
            if place not in (kept := self.answers()):
                self.keep(place, answer)
            answer = kept.get(place, answer)
            condition, values = self._alike(place, answer)
            changed = None if is_judged and marks == answer.marks else marks
            database().rows(f"UPDATE script_answers SET changed = ? WHERE {condition}", changed, *values)

    def take_teachers_marks(self) -> None:
        """Those that the teacher gave to the same answers in an earlier file."""
        for place, answer in self.answers().items():
            condition, values = self._alike(place, answer)
            sql = (
                f"SELECT changed FROM script_answers WHERE {condition} AND changed IS NOT NULL ORDER BY script_id DESC"
            )
            if answer.changed is None and (given := database().rows(sql, *values)):
                self.keep(place, answer._replace(changed=given[0][0]))

    def hand_in(self, done: bool = True) -> None:
        database().rows("UPDATE scripts SET handed_in = ? WHERE id = ?", done, self.id)

    def remove(self, removed: bool = True) -> None:
        """It stops counting, and can be put back."""
        database().rows("UPDATE scripts SET removed = ? WHERE id = ?", removed, self.id)

    def choose(self) -> None:
        with database().transaction():
            sql = "UPDATE scripts SET standing = NULL WHERE set_id = ? AND owner = ? AND standing = ?"
            database().rows(sql, self.set_id, self.owner, CHOSEN)
            database().rows("UPDATE scripts SET standing = ? WHERE id = ?", CHOSEN, self.id)


def _tidy(given: str | None) -> str:
    return " ".join((given or "").split())


def _asked(page: bytes) -> KeptQuestion:
    return KeptQuestion(**json.loads(zlib.decompress(page)))


def _select(condition: str, *values: object) -> list[Attempt]:
    sql = f"SELECT {', '.join(Attempt._fields)} FROM scripts WHERE {condition} ORDER BY id"
    return [Attempt(*row) for row in database().rows(sql, *values)]


def of(set_id: int, owner: str | None = None) -> list[Attempt]:
    """The earliest first, with those that have been removed."""
    return _select("set_id = ? AND owner = coalesce(?, owner)", set_id, owner)


def latest(set_id: int, owner: str, source: str) -> Attempt | None:
    """The one in which a pupil goes on answering, or the teacher goes on entering marks."""
    found = _select("set_id = ? AND owner = ? AND source = ? AND NOT removed", set_id, owner, source)
    return found[-1] if found else None


def latest_from_home(set_id: int, owner: str) -> Attempt | None:
    """The one in which a pupil goes on with homework on the server."""
    return last_answered(of(set_id, owner))


def last_answered(every: Iterable[Attempt]) -> Attempt | None:
    """Not always the last to arrive, since a merge makes attempts out of old answers."""
    from_home = (one for one in every if one.answered and not one.removed)
    return max(from_home, key=lambda one: (one.answered, one.id), default=None)


def from_file(file_id: int) -> Attempt | None:
    return next(iter(_select("file_id = ?", file_id)), None)


def add(
    set_id: int, owner: str, source: str, version: str, answers: Mapping[int, Answer], file_id: int | None = None
) -> Attempt:
    sql = "INSERT INTO scripts (set_id, owner, source, version, handed_in, at, file_id) VALUES (?, ?, ?, ?, ?, ?, ?)"
    with database().transaction():
        values = set_id, owner, source, version, source != "screen", time.time(), file_id
        [(attempt_id,)] = database().rows(f"{sql} RETURNING id", *values)
        [attempt] = _select("id = ?", attempt_id)
        for place, answer in answers.items():
            attempt.keep(place, answer)
    return attempt


def count_the_best(set_id: int, owner: str) -> None:
    database().rows("UPDATE scripts SET standing = NULL WHERE set_id = ? AND owner = ?", set_id, owner)
