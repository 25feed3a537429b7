"""Copying one class from one data file into another, beside the classes that are there.

Its records go. Browsers, passes, card tables, what screens were showing and the undoing of merges stay behind.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from cardlib.classroom import classes, lesson_numbers
from cardlib.classroom.sets import QuestionSet
from cardlib.course.course import FIRST_OWN, LAST_OWN, current
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import _
from cardlib.storage.database import Database, database

Row = dict[str, Any]

_PUPILS = "owner IN (SELECT owner FROM pupils WHERE class_id = :class)"
_OWN = "class_id = :class"
_FILES = f"{_OWN} OR {_PUPILS}"
_SETS = f"""SELECT id FROM sets WHERE {_OWN}
    UNION SELECT set_id FROM scripts WHERE {_PUPILS} UNION SELECT set_id FROM files WHERE {_FILES}"""
_SCRIPTS = f"{_PUPILS} OR file_id IN (SELECT id FROM files WHERE {_FILES})"
_VERSIONS = f"set_id IN ({_SETS}) AND (owner IS NULL OR {_PUPILS})"
_WORK = ("visits", "predictions", "trials", "steps", "questions", "pieces", "other_pieces", "picks", "games", "calls")
COPIED = {  # which rows of each table, with each table after those that it refers to
    "classes": "id = :class",
    **dict.fromkeys(("pupils", "stages", "tallies", "hands", "doubts"), _OWN),
    **dict.fromkeys(_WORK, _PUPILS),
    "sets": f"id IN ({_SETS})",
    "set_pupils": f"set_id IN ({_SETS}) AND {_PUPILS}",
    "files": _FILES,
    "versions": _VERSIONS,
    "version_questions": f"version_id IN (SELECT id FROM versions WHERE {_VERSIONS})",
    "scripts": _SCRIPTS,
    **dict.fromkeys(("script_answers", "marks_set_aside"), f"script_id IN (SELECT id FROM scripts WHERE {_SCRIPTS})"),
    "class_questions": f"{_OWN} OR id IN (SELECT question_id FROM class_answers WHERE {_PUPILS})",
    "class_answers": _PUPILS,
    "lesson_kinds": f"lesson >= {FIRST_OWN} AND lesson IN (SELECT lesson FROM steps WHERE {_PUPILS})",
}
_HOLDS_AN_ID_OF = {
    "set_id": "sets",
    "script_id": "scripts",
    "part_of": "scripts",
    "version_id": "versions",
    "file_id": "files",
    "question_id": "class_questions",
    "table_id": "tables",
    "gone": "steps",
}
_AFRESH = {
    "classes": {"activity": classes.WAIT, "setup": None, "paused": 0, "section": None, "led": 0, "invited": 0},
    "pupils": {"pass": None, "call": 0, "page": classes.WAIT, "seen": 0, "at_table": 0, "picked_at": 0},
}


def _rows(source: Database, table: str, class_id: int) -> list[Row]:
    names = [column[1] for column in source.rows(f"PRAGMA table_info({table})")]
    which = COPIED[table].replace(":class", str(int(class_id)))
    return [dict(zip(names, row, strict=True)) for row in source.rows(f"SELECT * FROM {table} WHERE {which}")]


def copy_class(
    source: Database, class_id: int, target: Database, change: Callable[[str, Row], Row] = lambda _table, row: row
) -> int:
    """Each id is raised past the target's own, which keeps their order. Gives the class's new one."""
    used = dict(target.rows("SELECT name, seq FROM sqlite_sequence"))
    new_id: int = class_id + used.get("classes", 0)
    if source.rows("SELECT 1 FROM sets WHERE class_id = ? AND state = 'running'", class_id):
        raise Refusal(_("That class is sitting a test. Close the test first."))
    with target.transaction():
        for table in COPIED:
            holders = _HOLDS_AN_ID_OF | {"id": table}
            for row in _rows(source, table, class_id):
                if table == "sets" and row["class_id"] != class_id:  # a pupil has brought a mark from another class
                    row |= {"everyone": 0, "taking": 0, "state": row["state"].replace("running", "closed")}
                if row.get("class_id"):
                    row["class_id"] = new_id
                for name in row.keys() & holders.keys():
                    row[name] = row[name] and row[name] + used.get(holders[name], 0)
                row = change(table, row | _AFRESH.get(table, {}))
                how = "INSERT OR IGNORE" if table == "lesson_kinds" else "INSERT"
                target.rows(f"{how} INTO {table} VALUES ({', '.join('?' * len(row))})", *row.values())
        _skip_tables(target, used.get("tables", 0))
    return new_id


def _skip_tables(target: Database, used: int) -> None:
    """The games that have come were played at card tables that have not. No new table may take one's id."""
    [(highest,)] = target.rows(
        "SELECT max(table_id) FROM (SELECT table_id FROM games UNION SELECT table_id FROM calls)"
    )
    if highest and highest > used:
        target.rows("INSERT INTO tables VALUES (?, '')", highest)
        target.rows("DELETE FROM tables WHERE id = ?", highest)


def _numbers_here(source: Database, their_prints: dict[int, str], our_prints: dict[int, str]) -> dict[int, int]:
    """For each of the other teacher's own lessons: the same lesson's number here, or else one that is free."""
    theirs = {number for number in lesson_numbers.used_in(source) if number >= FIRST_OWN}
    ours = lesson_numbers.used_in(database()) | current().entries().keys() | our_prints.keys()
    by_print, free = {one: number for number, one in our_prints.items()}, count(max(theirs | ours, default=0) + 1)
    numbers = {}
    for number in sorted(theirs):
        numbers[number] = by_print.pop(their_prints.get(number, ""), 0) or (next(free) if number in ours else number)
    if max(numbers.values(), default=0) > LAST_OWN:
        raise Refusal(_("There is no free number for that class’s own lessons. Nothing was changed."))
    return numbers


def _kind(id: str, numbers: Mapping[int, int]) -> str:
    """It may have "check:" or "aside:" before it."""
    place, colon, own = id.rpartition(":")
    number = number_of(own) or 0
    return f"{place}{colon}{numbers[number]}{own.removeprefix(str(number))}" if number in numbers else id


def _renumbered(table: str, row: Row, numbers: Mapping[int, int]) -> Row:
    for name in row.keys() & {"lesson", "taught"}:
        row[name] = numbers.get(row[name], row[name])
    if "kind" in row:
        row["kind"] = _kind(row["kind"], numbers)
    if table == "sets" and numbers:
        given = QuestionSet.read(row["code"])
        row["code"] = replace(given, items=[(_kind(id, numbers), marks) for id, marks in given.items]).code()
    if table == "classes" and row["route"]:
        route = json.loads(row["route"])
        lists = {name: [numbers.get(n, n) for n in route[name]] for name in ("lessons", "own") if route.get(name)}
        row["route"] = json.dumps(route | lists)
    return row


def receive(source: Database, class_id: int) -> int:
    """Into the data file, whole or not at all. Gives the class's new id."""
    their_prints, our_prints = lesson_numbers.noted_fingerprints(source), lesson_numbers.fingerprints()
    numbers = _numbers_here(source, their_prints, our_prints)

    def fitted(table: str, row: Row) -> Row:
        if table == "classes":
            if not row["archived"]:
                classes.check_place_for(row["name"])
            row["code"] = classes.new_code()
        return _renumbered(table, row, numbers)

    with database().transaction():
        for pupil in _rows(source, "pupils", class_id):
            sql = "SELECT classes.name FROM pupils JOIN classes ON classes.id = class_id WHERE owner = ?"
            for (group,) in database().rows(sql, pupil["owner"]):
                message = _("{name} is here already, in {group}. If that class is your old copy, delete it first.")
                raise Refusal(message.format(name=pupil["name"], group=group))
        brought = {numbers[n]: one for n, one in their_prints.items() if n in numbers}
        lesson_numbers.note_fingerprints(database(), brought | our_prints)
        return copy_class(source, class_id, database(), fitted)
