"""What is acknowledged is on the disk, and nobody else waits for it to get there."""

import errno
import os
import sqlite3
import sys
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest

from cardlib.classroom import classes
from cardlib.storage import journal, saves
from cardlib.storage.database import FILE, Database, DiskFull, database
from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device


@pytest.fixture
def after_a_power_cut(tmp_path, monkeypatch):
    """Opens the data file as a disk would have it that keeps nothing of the log but what was flushed."""
    path, kept = database().path, tmp_path / "disk" / FILE
    kept.parent.mkdir()
    database().scrub()
    kept.write_bytes(database()._connection.serialize())
    monkeypatch.setattr(journal, "OLDEST", float("inf"))

    def fsync(descriptor):
        if os.path.samestat(os.fstat(descriptor), journal.log_of(path).stat()):
            journal.log_of(kept).write_bytes(journal.log_of(path).read_bytes())

    monkeypatch.setattr(os, "fsync", fsync)
    return lambda: closing(Database(kept))


@pytest.mark.parametrize("in_a_transaction", [False, True])
def test_a_commit_is_on_the_disk_when_it_returns(after_a_power_cut, in_a_transaction):
    with database().transaction() if in_a_transaction else nullcontext():
        saves.keep("me", "answer", "3/8")
    with after_a_power_cut() as found:
        assert found.rows("SELECT value FROM saves") == [('"3/8"',)]


def test_others_can_write_during_a_flush_and_reading_makes_none(monkeypatch):
    path, flushes = database().path, []

    def fsync(descriptor):
        with closing(sqlite3.connect(path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        flushes.append(descriptor)

    monkeypatch.setattr(os, "fsync", fsync)
    saves.keep("me", "answer", 1)
    assert saves.recall("me", "answer") == 1 and len(flushes) == 1


def test_a_flush_that_fails_is_no_acknowledgement(monkeypatch):
    def fsync(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    database()
    with monkeypatch.context() as patched, pytest.raises(DiskFull):
        patched.setattr(os, "fsync", fsync)
        saves.keep("me", "answer", 1)


def test_a_mac_is_asked_to_empty_the_drives_cache_too(tmp_path, monkeypatch):
    asked = []
    (file := tmp_path / "log").touch()
    monkeypatch.setattr(journal, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _file, n: asked.append(n)))
    journal.flush(file)
    assert asked == [51]


NOTING_FLUSHES = """
import os, threading
def fsync(_descriptor):
    with open({path!r}, "a") as notes:
        print(threading.current_thread().name, file=notes)
os.fsync = fsync
"""


@pytest.mark.slow
def test_the_servers_loop_leaves_flushing_to_a_thread(tmp_path):
    group, notes = classes.create("5B"), tmp_path / "flushes"
    with Server(tmp_path, "--share", first=NOTING_FLUSHES.format(path=str(notes))) as server:
        notes.write_text("")
        Device(server).join(group.code, "Sam")
        wait_until(notes.read_text)
        assert set(notes.read_text().split()) == {"flushing"}
