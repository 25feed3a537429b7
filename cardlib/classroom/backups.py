"""Backups: a backup is a whole data file, with the teacher's own lessons and without what belongs to this computer."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cardlib.classroom import handing_over, lesson_numbers, own_lessons, passes, public, scratch
from cardlib.course.course import FIRST_OWN
from cardlib.errors import Refusal
from cardlib.lab.common import whole_files
from cardlib.locale import _
from cardlib.storage import journal
from cardlib.storage.database import FILE, FORMAT, FOUND_EMPTY, Database, DiskFull, StorageError, database

MIME = "application/vnd.sqlite3"
MOST_BYTES = 400_000_000
_LOCAL = f"owner = '*' AND name IN ('teacher key', 'address', 'assets', '{FOUND_EMPTY}')"
_IS_ONE_CLASS = "SELECT 1 FROM saves WHERE owner = '*' AND name = 'one class'"
_LAYOUT = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"


class Contents(NamedTuple):
    classes: list[tuple[int, str, int]]  # each one's id and name, and how many pupils it has
    lessons: int
    other_files: int  # those that belong to none of its lessons, such as an edited page or part
    lacking: list[int]  # a teacher's lessons that its work or its sets refer to, and that it does not hold
    is_one_class: bool  # that a colleague has handed over, and no backup of everything


@contextmanager
def made() -> Iterator[Path]:
    """A backup that lasts for the block."""
    with scratch.folder() as folder:
        with closing(Database(folder / FILE)) as copy:
            database().copy_to(copy)
            copy.rows(f"DELETE FROM saves WHERE {_LOCAL}")
            own_lessons.pack(copy)
            lesson_numbers.note_fingerprints(copy, lesson_numbers.fingerprints())
            copy.scrub()  # closing would also empty the log, but would not say if there was no room to
        yield folder / FILE


def make() -> bytes:
    """Everything as it is at one moment, even while a class is at work."""
    with made() as path:
        return path.read_bytes()


def of_one_class(class_id: int) -> bytes:
    with scratch.folder() as folder:
        with closing(Database(folder / FILE)) as copy, database().transaction():
            handing_over.copy_class(database(), class_id, copy)
            lesson_numbers.note_fingerprints(copy, lesson_numbers.fingerprints())
            copy.rows("INSERT INTO saves VALUES ('*', 'one class', 'true')")
            copy.scrub()
        return (folder / FILE).read_bytes()


def add_class(content: bytes, class_id: int) -> int:
    """Add one of a backup's classes to those that are here, and give its new id."""
    with _opened(content) as copy:
        try:
            return handing_over.receive(copy, class_id)
        except sqlite3.Error:
            raise _unfit() from None


def _unfit() -> Refusal:
    return Refusal(_("That file is not a cardlib backup, or it is damaged. Nothing was changed."))


@contextmanager
def _opened(content: bytes) -> Iterator[Database]:
    """A checked copy, in the present format."""
    if len(content) > MOST_BYTES:
        raise Refusal(_("A backup can be restored here up to {n} MB. Nothing was changed.", n=MOST_BYTES // 10**6))
    format = int.from_bytes(content[60:64])  # where the header keeps `user_version`
    page = int.from_bytes(content[16:18]) or 1  # SQLite would fill a last page that is cut short with zeros
    if not content.startswith(b"SQLite format 3\0") or not format or len(content) % page:
        raise _unfit()
    if format > FORMAT:
        raise Refusal(_("That backup comes from a newer cardlib. Update cardlib to restore it."))
    with scratch.folder() as folder, ExitStack() as stack:
        (folder / FILE).write_bytes(content)
        try:
            copy = stack.enter_context(closing(Database(folder / FILE)))
            copy.check()
        except DiskFull:
            raise
        except (StorageError, sqlite3.Error):
            raise _unfit() from None
        if copy.rows(_LAYOUT) != database().rows(_LAYOUT) or not own_lessons.are_sound(copy):
            raise _unfit()
        yield copy


def contents(content: bytes) -> Contents:
    with _opened(content) as copy:
        classes = copy.rows("SELECT id, name, (SELECT count(*) FROM pupils WHERE class_id = classes.id) FROM classes")
        lessons, other_files = own_lessons.held_in(copy)
        lacking = [number for number in lesson_numbers.used_in(copy) - lessons if number >= FIRST_OWN]
        return Contents(classes, len(lessons), other_files, sorted(lacking), bool(copy.rows(_IS_ONE_CLASS)))


def restore(content: bytes) -> Path:
    """Put a backup in place of everything, all at once. What was there becomes a backup, whose path is given.

    The lessons arrive inside the data file, so a restore that is killed is finished by `own_lessons.unpack_waiting`.
    """
    live = database()
    with _opened(content) as copy:
        copy.rows(f"DELETE FROM saves WHERE {_LOCAL}")
        for row in live.rows(f"SELECT * FROM saves WHERE {_LOCAL} AND name != ?", FOUND_EMPTY):
            copy.rows("INSERT INTO saves VALUES (?, ?, ?)", *row)
        for name, used in live.rows("SELECT name, seq FROM sqlite_sequence"):  # open pages still know these ids
            if not copy.rows("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ? RETURNING 1", used, name):
                copy.rows("INSERT INTO sqlite_sequence VALUES (?, ?)", name, used)
        copy.rows("UPDATE pupils SET seen = 0")  # so that each open page asks who is there, and starts afresh
        if public.address():
            _keep_ways_in(live, copy)
        before = scratch.new_before_restore()
        with own_lessons.unpacking(copy):
            with made() as path:
                whole_files.rename(path, before)
            try:
                copy.copy_to(live)
            except StorageError:  # nothing was replaced, and the room may be needed
                before.unlink()
                _empty_the_log()
                raise
            journal.settle(live.path)
    _empty_the_log()
    return before


def _keep_ways_in(live: Database, copy: Database) -> None:
    """A restore opens no code, and lets in no browser or replaced pass that is shut out now."""
    with copy.transaction():
        copy.rows("UPDATE classes SET joining = 0")
        copy.rows("DELETE FROM devices")
        sql = "SELECT device, admitted, active, asked, turned_away, owner FROM devices JOIN pupils ON id = pupil_id"
        for row in live.rows(sql):
            copy.rows("INSERT INTO devices SELECT ?, id, ?, ?, ?, ? FROM pupils WHERE owner = ?", *row)
        passes.bring_up_to_date(copy)


def _empty_the_log() -> None:
    with suppress(DiskFull):  # the log then keeps everything, until there is room
        database().scrub()
