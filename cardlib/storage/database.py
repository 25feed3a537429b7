"""Opening the data file safely, and saying plainly what is wrong with it."""

import atexit
import errno
import os
import sqlite3
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.paths import PRIVATE, data_folder, make_private
from cardlib.storage import formats, journal

FORMAT = formats.FORMAT
FILE = "cardlib.sqlite"
WAIT = 5.0  # seconds to wait for another writer
FOUND_EMPTY = "found empty"  # saved for everyone, until the teacher has read it
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class StorageError(Refusal):
    """The data file cannot be used. It was left as it was."""


class DiskFull(StorageError):
    def __init__(self, path: Path) -> None:
        message = _("{path} could not be saved: the disk may be full. Free some space and try again.", path=path)
        super().__init__(message)
        self.path = path


def _damaged() -> str:
    return _("{path} is damaged and was left as it is. Restore a copy, or move it away.")


def _locked() -> str:
    return _("Another program has locked {path}. Close it and try again.")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.after_commit: Callable[[Path], object] = journal.settle
        with self.explained():
            created = self._make_ready()
            self._connection = journal.connect(path, WAIT)
            try:
                self._prepare(existed=not created)
                if created:  # another kernel may have come upon it while it was still empty
                    self.rows("DELETE FROM saves WHERE owner = '*' AND name = ?", FOUND_EMPTY)
            except BaseException:
                self._connection.close()
                raise

    def _make_ready(self) -> bool:
        """See that SQLite can open the file without harm, and say whether it had to be created."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            self.path.touch(PRIVATE, exist_ok=False)
            return True
        if not os.access(self.path, os.W_OK):  # a connection made now would stay read-only
            raise StorageError(_("{path} is read-only. Make it writable and try again.", path=self.path))
        with suppress(FileNotFoundError):
            if journal.log_of(self.path).stat().st_size and not self.path.stat().st_size:  # SQLite would drop the log
                raise StorageError(_damaged().format(path=self.path))
        journal.make_writable(self.path)
        make_private(self.path, *journal.helpers_of(self.path))
        return False

    def _format(self) -> int:
        tables = {name for (name,) in self.rows("SELECT name FROM sqlite_master")}
        found = self.rows("PRAGMA user_version")[0][0]  # read second, as another kernel may be making the tables
        if found > FORMAT:
            raise StorageError(_("{path} comes from a newer cardlib. Update cardlib to open it.", path=self.path))
        if tables and not ("entries" in tables and found > 0):
            raise StorageError(_("{path} is not a cardlib file and was left as it is. Move it away.", path=self.path))
        return int(found) if tables else 0

    def _prepare(self, existed: bool = False) -> None:
        found = self._format()
        self._connection.execute("PRAGMA foreign_keys = ON")
        self._connection.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten
        self._connection.execute("PRAGMA synchronous = NORMAL")  # `journal.settle` flushes each commit
        if found == FORMAT:
            return
        self._check_pages()
        self._use_wal()
        with self.transaction():
            found = self._format()  # another kernel may have got here first
            for statement in formats.statements(after=found):
                self.rows(statement)
            self.rows(f"PRAGMA user_version = {FORMAT}")
            if existed and not found:
                self.rows("INSERT INTO saves VALUES ('*', ?, 'true')", FOUND_EMPTY)
        journal.checkpoint(self.path, WAIT)

    def _use_wal(self) -> None:
        """SQLite does not wait for this one lock by itself, and two kernels may create the file together."""
        deadline = time.monotonic() + WAIT
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one statement. Outside `transaction()` it is committed, and on the disk, when this returns."""
        with self.explained():
            changes = self._connection.total_changes
            found = self._connection.execute(sql, values).fetchall()
            if not self._connection.in_transaction and (sql == "COMMIT" or self._connection.total_changes != changes):
                self.after_commit(self.path)
        return found

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block's statements, or none. Blocks may be nested."""
        if self._connection.in_transaction:
            yield
            return
        self.rows("BEGIN IMMEDIATE")
        try:
            yield
            self.rows("COMMIT")
        finally:
            self._connection.rollback()

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """For work that can be left undone: inside the block, another writer is hardly waited for."""
        self.rows("PRAGMA busy_timeout = 20")
        try:
            yield
        finally:
            self.rows(f"PRAGMA busy_timeout = {int(WAIT * 1000)}")

    def check(self) -> None:
        """Refuse a file that is damaged anywhere or cannot be written, before anything is added to it."""
        self._check_pages()
        self.rows(f"PRAGMA user_version = {FORMAT}")

    def _check_pages(self) -> None:
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise StorageError(_damaged().format(path=self.path))

    def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of what was deleted."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")  # this kind takes the write lock by itself

    def copy_to(self, other: "Database") -> None:
        """Replace all of another file's content with this one's, in one transaction."""

        def give_up(status: int, _left: int, _pages: int) -> None:
            if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):  # or Python would try again for ever
                raise StorageError(_locked().format(path=other.path))

        with other.explained():
            self._connection.backup(other._connection, progress=give_up)

    def close(self) -> None:
        self._connection.close()

    def _unwritable(self) -> StorageError:
        message = _("cardlib cannot write to {path}. Choose another folder with --data.", path=self.path.parent)
        return StorageError(message)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a fault of the machine inside the block into a `StorageError`."""
        try:
            yield
        except OSError as error:
            raise DiskFull(self.path) if error.errno in NO_ROOM else self._unwritable() from None
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                    message = _locked()
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    raise DiskFull(self.path) from None
                case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                    message = _damaged()
                case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                    raise self._unwritable() from None
                case _:
                    raise
            raise StorageError(message.format(path=self.path)) from None


stand_in: ContextVar[Database | None] = ContextVar("stand_in", default=None)  # a backup, while it is worked on


def database() -> Database:
    """This process's connection to the data folder's file."""
    return stand_in.get() or _open(data_folder())


@cache
def _open(folder: Path) -> Database:
    opened = Database(folder.resolve() / FILE)
    # Neither hook holds on to it, because a kernel forgets its connection between pages.
    weakref.finalize(opened, _close, opened._connection)
    atexit.register(_settle, weakref.ref(opened))
    return opened


def _close(connection: sqlite3.Connection) -> None:
    """The last connection to close also removes the log."""
    with suppress(sqlite3.Error):  # it may belong to another thread
        connection.close()


def _settle(reference: "weakref.ref[Database]") -> None:
    """Leave everything in the named file."""
    if opened := reference():
        journal.checkpoint(opened.path, wait=1)
