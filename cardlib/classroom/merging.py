"""Two names that are one pupil. Nothing is deleted: what cannot move stays under the old token, so it can be undone."""

import json
from typing import Any, NamedTuple

from cardlib.classroom import assignments, merged_attempts, own_words, owners, passes, pupils, results, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import CHOSEN
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import database
from cardlib.storage.pieces import Piece

_SIGNED_IN = "pupil_id IN (?, ?) AND active AND admitted AND turned_away IS NULL"


class Merge(NamedTuple):
    id: int
    owner: str  # of the pupil who now has the work
    source: str  # the token of the name that has gone
    name: str


def _column(sql: str, *values: object) -> list[Any]:
    return [value for (value,) in database().rows(sql, *values)]


def _row_of(pupil: Pupil) -> dict[str, Any]:
    names = [column[1] for column in database().rows("PRAGMA table_info(pupils)")]
    return dict(zip(names, database().rows("SELECT * FROM pupils WHERE id = ?", pupil.id)[0], strict=True))


def _swap_guesses(one: str, other: str, lessons: list[int]) -> None:
    for lesson in lessons:
        sql = "SELECT choice, at, iif(owner = ?, ?, ?) FROM predictions WHERE lesson = ? AND owner IN (?, ?)"
        for choice, at, to in database().rows(sql, one, other, one, lesson, one, other):
            database().rows("INSERT OR REPLACE INTO predictions VALUES (?, ?, ?, ?)", to, lesson, choice, at)


def _make_room_in_lessons(source: str, target: str) -> list[int]:
    """So that both names' questions and sentences can stand. Gives the lessons in which the source guessed first."""
    rows = database().rows
    rounds = " UNION ALL ".join(f"SELECT lesson, kind, round FROM {t} WHERE owner = ?" for t in ("steps", "questions"))
    for lesson, kind, taken in rows(
        f"SELECT lesson, kind, max(round) + 1 FROM ({rounds}) GROUP BY 1, 2", target, target
    ):
        mine, which = "WHERE owner = ? AND lesson = ? AND kind = ?", (source, lesson, kind)
        rows(f"UPDATE steps SET round = round + ? {mine}", taken, *which)
        for round in _column(f"SELECT round FROM questions {mine} ORDER BY round DESC", *which):
            rows(f"UPDATE questions SET round = round + ? {mine} AND round = ?", taken, *which, round)
    seen = "SELECT lesson FROM visits WHERE owner = ? AND revealed"
    rows(f"UPDATE visits SET revealed = 1 WHERE owner = ? AND lesson IN ({seen})", target, source)
    clashing = """SELECT lesson, sort, name, own.text, own.at
        FROM pieces own JOIN pieces other USING (lesson, sort, name)
        WHERE own.owner = ? AND other.owner = ? AND own.text != other.text"""
    for lesson, *piece in rows(clashing, source, target):
        own_words.keep_aside(source, lesson, Piece(*piece))
    earlier = """SELECT lesson FROM predictions own JOIN predictions other USING (lesson)
        WHERE own.owner = ? AND other.owner = ? AND own.at < other.at"""
    return _column(earlier, source, target)


def _keep_the_better_mark(assignment: Assignment, source: str, target: str) -> None:
    """A choice that the teacher made for one name must not lower the other's mark, so that is chosen as well."""
    both = [results.of_pupil(assignment, owner) for owner in (source, target)]
    counted = [result.counted.attempt for result in both if result.counted]
    sql = "UPDATE scripts SET standing = ? WHERE id = ?"
    for one in (one for result in both for one in result.attempts):
        if one.attempt.standing == CHOSEN and not one.could_count:
            database().rows(sql, None, one.attempt.id)
    if any(attempt.standing == CHOSEN for attempt in counted):
        for attempt in counted:
            database().rows(sql, CHOSEN, attempt.id)


def _make_room_in_sets(source: Pupil, target: Pupil) -> list[dict[str, Any]]:
    """Gives a record of each attempt that was put together from two."""
    made = []
    done_by_target = assignments.done_by(target)
    for assignment in assignments.done_by(source):
        if assignment in done_by_target:
            _keep_the_better_mark(assignment, source.owner, target.owner)
        made += merged_attempts.put_together(assignment, source, target)
    has_a_paper = "SELECT set_id FROM versions WHERE owner = ? AND use = 'test'"
    sql = f"UPDATE versions SET use = 'merged' WHERE owner = ? AND use = 'test' AND set_id IN ({has_a_paper})"
    database().rows(sql, source.owner, target.owner)
    return made


def _at_work(source: Pupil, target: Pupil) -> Pupil:
    """Whose browser stays signed in: the one that has a test to finish, and else the target's unless it lies idle."""
    either = [pupil for pupil in (target, source) if assignments.due(pupil)] or [target, source]
    return either[0] if either[0].present else max(either, key=lambda pupil: pupil.seen)


def merge(source: Pupil, target: Pupil) -> None:
    """The target keeps their name, and has the work and the browsers of both. The earlier guess stands.

    Any refusal comes before the first change.
    """
    rows = database().rows
    with database().transaction():
        if source.id == target.id or not {source.id, target.id} <= {one.id for one in pupils.of(source.class_id)}:
            raise Refusal(_("That is not one of the choices."))
        for assignment in assignments.done_by(source):
            merged_attempts.check_homework(assignment, (source, target))
        devices = "SELECT device FROM devices WHERE pupil_id = ? AND admitted"
        record: dict[str, Any] = {
            "pupil": _row_of(source),
            "devices": _column(f"{devices} EXCEPT {devices}", source.id, target.id),
            "signed in": rows(f"SELECT device FROM devices WHERE {_SIGNED_IN}", source.id, target.id),
            "papers": _column("SELECT id FROM versions WHERE owner = ? AND use = 'test'", source.owner),
            "standings": rows("SELECT id, standing FROM scripts WHERE owner IN (?, ?)", source.owner, target.owner),
        }
        at_work = _at_work(source, target)
        record["guesses"] = _make_room_in_lessons(source.owner, target.owner)
        _swap_guesses(source.owner, target.owner, record["guesses"])
        record["together"] = _make_room_in_sets(source, target)
        record["chosen"] = _column(
            "SELECT id FROM scripts WHERE owner IN (?, ?) AND standing = ?", source.owner, target.owner, CHOSEN
        )
        move = "UPDATE OR IGNORE {} SET owner = ? WHERE owner = ? RETURNING {}"
        record["moved"] = {
            table: rows(move.format(table, ", ".join(key)), target.owner, source.owner)
            for table, key in owners.tables().items()
        }
        record["listed"] = _row_of(target)["listed"]
        rows("UPDATE pupils SET listed = coalesce(listed, ?) WHERE id = ?", record["pupil"]["listed"], target.id)
        source.hand_over_to(target, at_work)
        rows(
            "INSERT INTO merges VALUES (NULL, ?, ?, ?, ?)", target.owner, source.owner, source.name, json.dumps(record)
        )


def undoable(class_id: int) -> list[Merge]:
    """The latest merge into each pupil. One before it can be undone next."""
    sql = "SELECT max(merges.id), owner, source, merges.name FROM merges JOIN pupils USING (owner) WHERE class_id = ?"
    return [Merge(*row) for row in database().rows(f"{sql} GROUP BY owner ORDER BY 1 DESC", class_id)]


def _move_back(record: dict[str, Any], merge: Merge) -> None:
    """A question that has been worked on under both names is kept for both."""
    rows, keys = database().rows, owners.tables()
    for table, moved in record["moved"].items():
        which = " AND ".join(f"{column} = ?" for column in ["owner", *keys[table]])
        for key in moved:
            rows(f"UPDATE OR REPLACE {table} SET owner = ? WHERE {which}", merge.source, merge.owner, *key)
    still_used = """INSERT OR IGNORE INTO questions SELECT ?, lesson, kind, round, seed, language, text, answer, page
        FROM questions WHERE owner = ?
        AND (lesson, kind, round) IN (SELECT lesson, kind, round FROM steps WHERE owner = ?)"""
    rows(still_used, merge.owner, merge.source, merge.owner)


def _give_versions_back(record: dict[str, Any], merge: Merge) -> None:
    """An attempt that was made since the merge may rest on a version that goes back."""
    for version_id in record["papers"]:
        database().rows("UPDATE versions SET use = 'test' WHERE id = ?", version_id)
    for set_id, name in database().rows("SELECT DISTINCT set_id, version FROM scripts WHERE owner = ?", merge.owner):
        assignment = assignments.find(set_id)
        gone = assignment and versions.named(assignment, merge.source, name)
        if assignment and gone and not versions.named(assignment, merge.owner, name):
            versions.add(assignment, merge.owner, "merged", name, gone.kept())


def _give_choices_back(record: dict[str, Any], merge: Merge) -> None:
    """Unless the teacher has chosen again for that set since."""
    rows, owned = database().rows, (merge.source, merge.owner)
    now = rows("SELECT id, set_id, standing FROM scripts WHERE owner IN (?, ?)", *owned)
    chosen_since = {set_id for id, set_id, standing in now if (standing == CHOSEN) != (id in record["chosen"])}
    before = dict(record["standings"])
    before |= {whole["id"]: before.get(whole["target"]) for whole in record["together"]}
    for id, set_id, _standing in now:
        if set_id not in chosen_since and id in before:
            rows("UPDATE scripts SET standing = ? WHERE id = ?", before[id], id)


def undo(merge: Merge) -> None:
    """Each name has what it had. What has been done since stays with the name under which it was done."""
    rows = database().rows
    with database().transaction():
        target = pupils.with_token(merge.owner)
        if not target or merge not in undoable(target.class_id):
            raise Refusal(_("That has been done already, perhaps in another window."))
        if other := pupils.named(target.class_id, merge.name):
            raise Refusal(_("Somebody in this class is already called {name}.", name=other.name))
        record = json.loads(rows("DELETE FROM merges WHERE id = ? RETURNING record", merge.id)[0][0])
        pupil = record["pupil"] | {"class_id": target.class_id}
        rows(f"INSERT INTO pupils ({', '.join(pupil)}) VALUES ({', '.join('?' * len(pupil))})", *pupil.values())
        if not record["listed"]:
            rows("UPDATE pupils SET listed = NULL WHERE id = ? AND listed = ?", target.id, pupil["listed"])
        for together in reversed(record["together"]):
            merged_attempts.take_apart(together, merge.owner)
        _move_back(record, merge)
        _swap_guesses(merge.source, merge.owner, record["guesses"])
        _give_versions_back(record, merge)
        _give_choices_back(record, merge)
        for device in record["devices"]:
            rows("UPDATE devices SET pupil_id = ? WHERE device = ? AND pupil_id = ?", pupil["id"], device, target.id)
        for (device,) in record["signed in"]:
            sql = "UPDATE devices SET turned_away = NULL WHERE device = ? AND pupil_id IN (?, ?) AND admitted"
            rows(sql, device, pupil["id"], target.id)
        passes.replace_again(database())
