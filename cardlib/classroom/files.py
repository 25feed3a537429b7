"""The hand-ins that were dropped. Each is filed under a pupil, or waits for the teacher to say whose it is."""

import hashlib
import json
import time
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardlib import exercises
from cardlib.classroom import assignments, attempts, classes, file_marking, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.file_marking import MarkedLesson, MarkedSet
from cardlib.classroom.names import folded, may_be_one
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.storage.hand_in import HandIn

NOBODY = ""  # the owner of an attempt whose file has been taken back


@dataclass(frozen=True)
class File:
    id: int
    owner: str | None  # None while it waits
    name: str
    signed: str  # the name that the pupil typed
    origin: str | None  # stands for the browser in which the work was done; an older cardlib's files have none
    set_id: int | None
    lesson: int | None
    at: float

    def work(self) -> HandIn:
        [(content,)] = database().rows("SELECT work FROM files WHERE id = ?", self.id)
        work: HandIn = json.loads(zlib.decompress(content))
        return work

    def has_the_same_sender(self, other: "File") -> bool:
        return self.origin is not None and (self.origin, folded(self.signed)) == (other.origin, folded(other.signed))

    def is_the_same_task(self, other: "File") -> bool:
        return (self.set_id, self.lesson) == (other.set_id, other.lesson)


class Outcome(NamedTuple):
    what: str  # marked, known or waiting
    file_id: int = 0
    other_questions: int = 0  # questions that are not those asked here, and so were not marked


def _select(condition: str, *values: object) -> list[File]:
    columns = "id, owner, name, signed, origin, set_id, lesson, at"
    sql = f"SELECT {columns} FROM files WHERE work IS NOT NULL AND {condition} ORDER BY id"
    return [File(*row) for row in database().rows(sql, *values)]


def find(file_id: object) -> File | None:
    return next(iter(_select("id = ?", file_id)), None) if type(file_id) is int and abs(file_id) < 2**63 else None


def waiting(class_id: int) -> list[File]:
    return _select("class_id = ?", class_id)


def filed(class_id: int) -> list[File]:
    return _select("owner IN (SELECT owner FROM pupils WHERE pupils.class_id = ?)", class_id)


def of(owner: str) -> list[File]:
    return _select("owner = ?", owner)


def digest(work: HandIn) -> str:
    return hashlib.sha256(json.dumps(work | {"name": folded(work["name"])}, sort_keys=True).encode()).hexdigest()


def _class_name(class_id: int) -> str:
    group = classes.find(class_id)
    return group.name if group else ""


def _is_known(work: HandIn, class_id: int) -> bool:
    """Whether this class has it already. It is refused if another class has."""
    sql = "SELECT coalesce(pupils.class_id, files.class_id) FROM files LEFT JOIN pupils USING (owner) WHERE digest = ?"
    holders = {holder for (holder,) in database().rows(sql, digest(work))}
    if holders and class_id not in holders:
        raise Refusal(_("It has been dropped on {group} already.", group=_class_name(min(holders))))
    return bool(holders)


def _set_of(work: HandIn, class_id: int) -> Assignment:
    """A pupil who has changed class may still hand in the homework of the class that they left."""
    found = [one for one in assignments.of() if one.set.seed == work["set"]]
    for one in found:
        if one.class_id == class_id:
            return one
    signer = pupils.named(class_id, work["name"])
    for one in found:
        if signer and database().rows("SELECT 1 FROM versions WHERE set_id = ? AND owner = ?", one.id, signer.owner):
            return one
    if found:
        raise Refusal(_("It answers a set of {group}. Drop it on that class.", group=_class_name(found[0].class_id)))
    raise Refusal(_("It answers a set that this class was not given."))


def _marked(work: HandIn, assignment: Assignment | None) -> MarkedSet | MarkedLesson:
    if assignment:
        return file_marking.mark_set(work, assignment)
    return file_marking.mark_lesson(work, exercises.lesson(work["lesson"]))


def _given_this_senders_files(file: File) -> list[Pupil]:
    owners = {other.owner for other in _select("origin = ?", file.origin) if other.has_the_same_sender(file)}
    return [pupil for owner in owners - {None} if (pupil := pupils.with_token(owner))]


def namesakes(file: File, class_id: int) -> list[Pupil]:
    """Pupils of other classes whose it could be. For a set, those are only the ones who have left its class."""
    if file.set_id:
        everyone = _left_the_set(file)
    else:
        everyone = [pupil for group in classes.current() for pupil in pupils.of(group.id)]
    known = _given_this_senders_files(file)
    alike = [pupil for pupil in everyone if pupil not in known and may_be_one(pupil.name, file.signed)]
    return [pupil for pupil in (*known, *alike) if pupil.class_id != class_id]


def _left_the_set(file: File) -> list[Pupil]:
    assignment = assignments.find(file.set_id or 0)
    return [one for one in assignment.concerned() if one.class_id != assignment.class_id] if assignment else []


def _may_have_a_file_from_format_2(pupil: Pupil, file: File) -> bool:
    """Which lesson such a file was for is not known, so any work in this one may have come from it."""
    if file.set_id:
        from_files = (one for one in attempts.of(file.set_id, pupil.owner) if one.source == "file" and not one.answered)
        return any(one.file_id is None for one in from_files)
    has_one = database().rows("SELECT 1 FROM files WHERE owner = ? AND work IS NULL", pupil.owner)
    work = (f"SELECT 1 FROM {table} WHERE owner = ? AND lesson = ?" for table in ("predictions", "steps", "pieces"))
    return bool(has_one) and any(database().rows(sql, pupil.owner, file.lesson) for sql in work)


def _has_another_senders_file(pupil: Pupil, file: File) -> bool:
    earlier = [other for other in of(pupil.owner) if other.is_the_same_task(file)]
    if any(map(file.has_the_same_sender, earlier)):
        return False
    return bool(earlier) or _may_have_a_file_from_format_2(pupil, file)


def whose(file: File, class_id: int) -> tuple[Pupil | None, str]:
    """The likeliest pupil, and why the teacher must be asked all the same, or "" if it is surely theirs.

    The reasons are: "unknown", "alike" names in the class, a "second" device, and a namesake "elsewhere".
    """
    known = _given_this_senders_files(file)
    if len(known) == 1 and (known[0].class_id == class_id or known[0] in _left_the_set(file)):
        return known[0], "second" if _has_another_senders_file(known[0], file) else ""
    if known:
        return None, "elsewhere" if any(pupil.class_id != class_id for pupil in known) else "alike"
    pupil = pupils.named(class_id, file.signed)
    could = [one for one in pupils.of(class_id) if may_be_one(one.name, file.signed)]
    if pupil is None:
        return could[0] if len(could) == 1 else None, "alike" if len(could) > 1 else "unknown"
    if _has_another_senders_file(pupil, file):
        return pupil, "second"
    if len(could) > 1:
        return None, "alike"
    return pupil, "elsewhere" if namesakes(file, class_id) else ""


def _file_under(file: File, pupil: Pupil, marked: MarkedSet | MarkedLesson) -> Outcome:
    with database().transaction():
        if not (pupils.with_token(pupil.owner) and _select("id = ? AND owner IS NULL", file.id)):
            raise Refusal(_("That has been done already, perhaps in another window."))
        added = json.dumps(marked.keep(pupil.owner, file.id))
        sql = "UPDATE files SET owner = ?, class_id = NULL, added = ? WHERE id = ?"
        database().rows(sql, pupil.owner, added, file.id)
        _forget_unused_versions(file)
    return Outcome("marked", file.id, marked.other_questions)


def receive(class_id: int, name: str, work: HandIn) -> Outcome:
    """Keep all of a file or none of it. One that cannot be marked, or has nothing in it, is refused."""
    assignment = None if work["lesson"] else _set_of(work, class_id)
    if _is_known(work, class_id):
        return Outcome("known")
    marked = _marked(work, assignment)
    if file_marking.is_empty(work):
        raise Refusal(_("It has no answers in it, so no mark has changed."))
    about = assignment and assignment.id, work["lesson"] or None
    values = class_id, digest(work), name, work["name"], work.get("origin"), *about, time.time()
    sql = "INSERT INTO files (class_id, digest, name, signed, origin, set_id, lesson, at, work)"
    content = zlib.compress(json.dumps(work).encode())
    with database().transaction():
        if _is_known(work, class_id):
            return Outcome("known")
        [(file_id,)] = database().rows(f"{sql} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id", *values, content)
        [file] = _select("id = ?", file_id)
        pupil, doubt = whose(file, class_id)
        return _file_under(file, pupil, marked) if pupil and not doubt else Outcome("waiting")


def file_under(file: File, pupil: Pupil) -> Outcome:
    """The teacher says whose a waiting file is."""
    assignment = assignments.find(file.set_id) if file.set_id else None
    return _file_under(file, pupil, _marked(file.work(), assignment))


def _forget_unused_versions(file: File) -> None:
    """A file that was on the wrong pupil leaves nothing with them, not even the name that it bore."""
    sql = """DELETE FROM versions WHERE set_id = ? AND name = ? AND use = 'homework'
        AND owner NOT IN (SELECT owner FROM pupils WHERE folded = versions.name)
        AND NOT EXISTS (
            SELECT 1 FROM scripts WHERE set_id = versions.set_id AND version = name AND owner IN (versions.owner, ?)
        )"""
    database().rows(sql, file.set_id, folded(file.signed), NOBODY)


def leave_out(unwanted: list[File]) -> None:
    """Forget files that are waiting. They can be dropped again."""
    with database().transaction():
        for file in unwanted:
            database().rows("DELETE FROM files WHERE id = ? AND owner IS NULL", file.id)
            _forget_unused_versions(file)
    database().scrub()


def take_back(file: File) -> None:
    """The pupil's record is as if it had not been dropped, and it waits again.

    A later file for the same lesson from the same browser builds on it, so that is taken back too.
    """
    with database().transaction():
        pupil = pupils.with_token(file.owner)
        if not (pupil and file in of(pupil.owner)):
            return
        same_task = [other for other in of(pupil.owner) if other.is_the_same_task(file)]
        built_on = [other for other in same_task if file.lesson and other.id > file.id and other.origin == file.origin]
        for one in reversed([file, *built_on]):
            if one.lesson:
                file_marking.take_back_lesson(pupil.owner, one.lesson, one.id, _added(one))
            database().rows("UPDATE scripts SET owner = ?, standing = NULL WHERE file_id = ?", NOBODY, one.id)
            database().rows("UPDATE files SET owner = NULL, class_id = ? WHERE id = ?", pupil.class_id, one.id)
        if file.lesson:
            _guess_from_the_rest(pupil, file.lesson)


def _added(file: File) -> dict[str, Any]:
    added: dict[str, Any] = json.loads(database().rows("SELECT added FROM files WHERE id = ?", file.id)[0][0])
    return added


def _guess_from_the_rest(pupil: Pupil, lesson: int) -> None:
    """The pupil's own file may have come second, when its guess was not the first."""
    for file in _select("owner = ? AND lesson = ?", pupil.owner, lesson):
        if (added := _added(file))["guess"] and progress.prediction(pupil.owner, lesson) is None:
            progress.predict(pupil.owner, lesson, added["guess"])
            sql = "UPDATE files SET added = ? WHERE id = ?"
            database().rows(sql, json.dumps(added | {"guessed first": True}), file.id)
