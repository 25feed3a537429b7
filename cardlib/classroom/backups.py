"""Backups: a backup is a whole data file, without what belongs to this computer."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.paths import write_private
from cardlib.storage.database import FILE, FORMAT, FOUND_EMPTY, Database, StorageError, database

MIME = "application/vnd.sqlite3"
MOST_BYTES = 400_000_000
_LOCAL = f"owner = '*' AND name IN ('teacher key', 'address', 'assets', '{FOUND_EMPTY}')"
_LAYOUT = "SELECT type, name FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"


@contextmanager
def _scratch() -> Iterator[Path]:
    """Beside the data file, so that pupils' work is written nowhere else."""
    with database().explained(), tempfile.TemporaryDirectory(dir=database().path.parent) as folder:
        yield Path(folder, FILE)


def make() -> bytes:
    """Everything as it is at one moment, even while a class is at work."""
    with _scratch() as path:
        with closing(Database(path)) as copy:
            database().copy_to(copy)
            copy.rows(f"DELETE FROM saves WHERE {_LOCAL}")
        return path.read_bytes()


@contextmanager
def _opened(content: bytes) -> Iterator[Database]:
    """A checked copy, in the present format."""
    unfit = Refusal(_("That file is not a cardlib backup, or it is damaged. Nothing was changed."))
    if len(content) > MOST_BYTES:
        raise Refusal(_("A backup can be restored here up to {n} MB. Nothing was changed.", n=MOST_BYTES // 10**6))
    format = int.from_bytes(content[60:64])  # where the header keeps `user_version`
    page = int.from_bytes(content[16:18]) or 1  # SQLite would fill a last page that is cut short with zeros
    if not content.startswith(b"SQLite format 3\0") or not format or len(content) % page:
        raise unfit
    if format > FORMAT:
        raise Refusal(_("That backup comes from a newer cardlib. Update cardlib to restore it."))
    with _scratch() as path:
        path.write_bytes(content)
        try:
            copy = Database(path)
        except (StorageError, sqlite3.Error):
            raise unfit from None
        with closing(copy):
            try:
                copy.check()
            except StorageError:
                raise unfit from None
            if copy.rows(_LAYOUT) != database().rows(_LAYOUT):
                raise unfit
            yield copy


def contents(content: bytes) -> list[tuple[str, int]]:
    """Each class in a backup, and how many pupils it has."""
    with _opened(content) as copy:
        return copy.rows("SELECT name, (SELECT count(*) FROM pupils WHERE class_id = classes.id) FROM classes")


def restore(content: bytes) -> Path:
    """Put a backup in place of everything, all at once. What was there becomes a backup, whose path is given."""
    live = database()
    with _opened(content) as copy:
        copy.rows(f"DELETE FROM saves WHERE {_LOCAL}")
        for row in live.rows(f"SELECT * FROM saves WHERE {_LOCAL} AND name != ?", FOUND_EMPTY):
            copy.rows("INSERT INTO saves VALUES (?, ?, ?)", *row)
        for name, used in live.rows("SELECT name, seq FROM sqlite_sequence"):  # open pages still know these ids
            if not copy.rows("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ? RETURNING 1", used, name):
                copy.rows("INSERT INTO sqlite_sequence VALUES (?, ?)", name, used)
        copy.rows("UPDATE pupils SET seen = 0")  # so that each open page asks who is there, and starts afresh
        before = live.path.with_name(f"before-restore-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite")
        write_private(before, make())
        copy.copy_to(live)
    live.scrub()
    return before
