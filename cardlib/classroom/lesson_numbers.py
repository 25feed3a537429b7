"""The lessons that a data file refers to. A new lesson takes none of their numbers, and so inherits nothing."""

import hashlib
import json
from contextlib import suppress

from cardlib.classroom import own_lessons
from cardlib.classroom.sets import QuestionSet
from cardlib.course.course import FIRST_OWN, current
from cardlib.errors import Unreadable
from cardlib.exercises.definition import number_of
from cardlib.locale import speaking
from cardlib.paths import data_folder
from cardlib.storage.database import FILE, Database, database


def used_in(file: Database) -> set[int]:
    """By any table that has a `lesson` column, by a class, or by a set."""
    found = file.rows("SELECT taught FROM classes")
    for (table,) in file.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
        if any(column[1] == "lesson" for column in file.rows(f"PRAGMA table_info({table})")):
            found += file.rows(f"SELECT DISTINCT lesson FROM {table}")
    numbers = [number for (number,) in found]
    for (code,) in file.rows("SELECT code FROM sets"):
        with suppress(Unreadable):
            numbers += [number_of(kind) for kind, _marks in QuestionSet.read(code).items]
    return {number for number in numbers if isinstance(number, int)}


def highest_lesson() -> int:
    """Of those that the data file refers to or holds. It makes no data file where there is none."""
    if not (data_folder() / FILE).exists():
        return 0
    waiting, _other_files = own_lessons.held_in(database())
    return max(used_in(database()) | waiting, default=0)


def noted_fingerprints(file: Database) -> dict[int, str]:
    rows = file.rows("SELECT value FROM saves WHERE owner = '*' AND name = 'lesson fingerprints'")
    return {number: fingerprint for (value,) in rows for number, fingerprint in json.loads(value)}


def note_fingerprints(file: Database, fingerprints: dict[int, str]) -> None:
    file.rows(
        "INSERT OR REPLACE INTO saves VALUES ('*', 'lesson fingerprints', ?)", json.dumps([*fingerprints.items()])
    )


def fingerprints() -> dict[int, str]:
    """Digests of the code of the teacher's own lessons, and of colleagues' lessons on which a class has brought work.

    They say whether two teachers' lessons are one, whatever their numbers.
    """
    with speaking("en"):
        own = {number: book for number, book in current().entries().items() if number >= FIRST_OWN}
    digests = {n: hashlib.sha256("\n".join(book.code.values()).encode()).hexdigest() for n, book in own.items()}
    return noted_fingerprints(database()) | digests
