"""The write-ahead log beside the data file, and moving what it holds into the file itself.

Up to 3.51.2, SQLite can lose a commit that restarts the log just as another connection begins a checkpoint (its
"WAL-reset bug"). So SQLite's own checkpoints are switched off, and ours run while the write lock is held.

A writer flushes the log itself, after its commit. `synchronous = FULL` would do so with the write lock held, and on a
slow disk a class that is typing would then lock each other out.
"""

import os
import sqlite3
import stat
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

LARGEST = 4_000_000  # bytes in the log, past which a writer checkpoints
OLDEST = 30.0  # seconds since the file itself changed, past which a writer does so too


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def helpers_of(path: Path) -> tuple[Path, Path]:
    """The log and its index."""
    return log_of(path), path.with_name(f"{path.name}-shm")


def connect(path: Path, wait: float) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None)
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_size_limit = {LARGEST // 2}")
    connection.execute("PRAGMA checkpoint_fullfsync = ON")  # a plain fsync on macOS leaves data in the drive's cache
    return connection


def flush(path: Path) -> None:
    """Wait until a file is on the disk itself. Never give it the data file: closing that would drop SQLite's locks."""
    with path.open("r+b") as file:
        if sys.platform == "darwin":
            import fcntl

            with suppress(OSError):  # some file systems lack it
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        os.fsync(file.fileno())


def settle(path: Path) -> None:
    """Make every commit so far outlast a power cut, and keep the log short."""
    with suppress(FileNotFoundError):  # a file that is held in memory has no log
        flush(log_of(path))
        if log_of(path).stat().st_size > LARGEST or not 0 <= time.time() - path.stat().st_mtime < OLDEST:
            checkpoint(path, wait=0.02)


def checkpoint(path: Path, wait: float) -> None:
    """Copy the log into the file. If that cannot be done now, the log keeps everything for the next time."""
    if path.exists() and log_of(path).exists():
        with suppress(sqlite3.Error), closing(connect(path, wait)) as lock, closing(connect(path, wait)) as copier:
            lock.execute("BEGIN IMMEDIATE")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def make_writable(path: Path) -> None:
    """SQLite gives the log and its index the file's permissions, and they stay read-only when the file no longer is."""
    for helper in helpers_of(path):
        with suppress(OSError):
            if not (mode := helper.stat().st_mode) & stat.S_IWUSR:
                helper.chmod(mode | stat.S_IWUSR)
