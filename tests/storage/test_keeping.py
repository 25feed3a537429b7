"""Backups, and faults of the machine that the data file must outlast."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

from cardlib.classroom import backups, cautions, classes, erasure, pupils
from cardlib.errors import Refusal
from cardlib.site.browser.keeping import Keeper
from cardlib.storage import database as module
from cardlib.storage import journal, progress, questions, saves
from cardlib.storage.database import FILE, Database, StorageError, database
from tests.classroom.year import fill_class

FORMAT_1 = Path(__file__).with_name("format-1.sqlite").read_bytes()


def work():
    tables = ("classes", "steps", "trials", "predictions", "entries", "seats", "tallies")
    return [database().rows(f"SELECT * FROM {table}") for table in tables]


def test_a_backup_brings_everything_back_and_leaves_the_teachers_link_alone():
    group = fill_class("5B", 3, [1], batches=1, answers=2, moves=4)
    saves.keep(saves.EVERYONE, "teacher key", "the old secret")
    before, backup = work(), backups.make()
    assert b"the old secret" not in backup
    erasure.erase_class(group)
    later = classes.create("6A")
    saves.keep(saves.EVERYONE, "teacher key", "the new secret")
    with closing(Database(database().path)) as other_kernel:
        replaced = backups.restore(backup)
        assert other_kernel.rows("SELECT name FROM classes") == [("5B",)]
    assert work() == before and saves.recall(saves.EVERYONE, "teacher key") == "the new secret"
    assert backups.contents(replaced.read_bytes()).classes == [(2, "6A", 0)]
    assert classes.create("7C").id > later.id and database().rows("PRAGMA journal_mode") == [("wal",)]
    database().check()


def test_a_file_of_format_1_is_a_backup_too():
    backups.restore(FORMAT_1)
    [group] = classes.every()
    assert all(progress.prediction(pupil.owner, 1) for pupil in pupils.of(group.id)) and group.held == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a cardlib backup"),
        (b"Name,Class\n" * 99, "not a cardlib backup"),
        (FORMAT_1[:-9000], "damaged"),
        (FORMAT_1[:-1], "damaged"),
        (FORMAT_1[:-8192] + b"\xff" * 8192, "damaged"),
        (FORMAT_1[:63] + b"\2" + FORMAT_1[64:], "not a cardlib backup"),
        (FORMAT_1[:63] + b"\x09" + FORMAT_1[64:], "newer cardlib"),
        (FORMAT_1 * 9, "up to 1 MB"),
    ],
    ids=range(8),
)
def test_a_bad_backup_changes_nothing(content, message, data_folder, monkeypatch):
    monkeypatch.setattr(backups, "MOST_BYTES", 10**6)
    group = classes.create("Mine")
    with pytest.raises(Refusal, match=message):
        backups.restore(content)
    assert classes.every() == [group] and all(path.name.startswith(FILE) for path in data_folder.iterdir())


def test_the_static_site_migrates_what_a_browser_kept_and_replays_a_question():
    keeper, asked = Keeper(on_write=lambda: None), questions.KeptQuestion("seed", "fr", "L’as ?", html="<b>L’as ?</b>")
    questions.keep("me", 1, "kind", 0, asked)
    keeper.adopt(FORMAT_1[:18] + b"\1\1" + FORMAT_1[20:])
    assert questions.recall("me", 1, "kind", 0) == asked and classes.every()[0].held == 1


def test_restoring_into_a_locked_file_gives_up_and_says_why(monkeypatch):
    monkeypatch.setattr(module, "WAIT", 0.02)
    group = classes.create("Mine")
    with closing(sqlite3.connect(database().path)) as other, pytest.raises(StorageError, match="has locked"):
        other.execute("BEGIN IMMEDIATE")
        backups.restore(FORMAT_1)
    assert classes.every() == [group]


@pytest.mark.parametrize("header", [False, True])
def test_an_empty_file_is_mentioned_and_a_new_one_is_not(data_folder, tmp_path, header):
    assert not Database(tmp_path / "new.sqlite").rows("SELECT * FROM saves")
    data_folder.mkdir()
    with closing(sqlite3.connect(data_folder / FILE)) as made:
        made.execute("PRAGMA journal_mode = WAL" if header else "SELECT 1")
    assert "was empty" in cautions.cautions()[0]


def test_the_log_of_an_emptied_file_is_not_thrown_away(tmp_path):
    (path := tmp_path / FILE).touch()
    journal.log_of(path).write_bytes(b"the last lesson")
    with pytest.raises(StorageError, match="is damaged"):
        Database(path)
    assert journal.log_of(path).read_bytes() == b"the last lesson"


ONCE_READ_ONLY = """
import os, sqlite3, sys
from pathlib import Path
from cardlib.storage.database import Database, StorageError
path = Path(sys.argv[1], "cardlib.sqlite")
Database(path).close()
if os.getuid() == 0:  # to whom nothing is read-only
    for owned in (path, path.parent):
        os.chown(owned, 65534, 65534)
    os.setuid(65534)
path.chmod(0o444)
reader = sqlite3.connect(path)
reader.execute("SELECT * FROM saves").fetchall()
reader.close()
try:
    Database(path).check()
except StorageError as error:
    print(error)
path.chmod(0o644)
Database(path).check()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_a_file_that_was_read_only_works_once_it_is_writable():
    with tempfile.TemporaryDirectory() as folder:
        ran = subprocess.run([sys.executable, "-c", ONCE_READ_ONLY, folder], capture_output=True, text=True, timeout=60)
    assert ran.returncode == 0 and "is read-only" in ran.stdout, ran.stderr


def in_the_file_itself(tmp_path):
    """Copied by another process, since closing a file drops all of this one's locks on it."""
    copy = Path(tempfile.mkdtemp(dir=tmp_path), FILE)
    code = "import shutil, sys; shutil.copy(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", code, database().path, copy], check=True)
    with closing(sqlite3.connect(copy)) as opened:
        return {name for (name,) in opened.execute("SELECT name FROM saves")}


def test_no_checkpoint_runs_beside_a_writer(tmp_path):
    saves.keep("me", "work", 1)
    assert database().rows("PRAGMA wal_autocheckpoint") == [(0,)]
    assert database().rows("PRAGMA checkpoint_fullfsync") == [(1,)]
    with database().transaction():
        journal.checkpoint(database().path, wait=0.01)
        assert not in_the_file_itself(tmp_path)
    journal.checkpoint(database().path, wait=0.01)
    assert in_the_file_itself(tmp_path) == {"work"}


def test_a_connection_that_is_forgotten_is_closed():
    connection = database()._connection
    module._open.cache_clear()
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")


def test_writers_keep_the_log_short_and_the_file_recent(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "LARGEST", 400_000)
    for n in range(100):
        saves.keep("me", str(n), "x" * 50_000)
        assert journal.log_of(database().path).stat().st_size < 600_000
    os.utime(database().path, (0, time.time() - journal.OLDEST))
    saves.keep("me", "last", 1)
    assert len(in_the_file_itself(tmp_path)) == 101


@pytest.mark.parametrize(
    ("folder", "synced"),
    [
        (PureWindowsPath(r"C:\Users\a\OneDrive - Lycée\Documents\cardlib"), True),
        (PureWindowsPath(r"G:\Mon Drive\cardlib"), True),
        (PurePosixPath("/Users/a/Library/Mobile Documents/com~apple~CloudDocs/cardlib"), True),
        (PurePosixPath("/Users/a/Dropbox (School)/cardlib"), True),
        (PureWindowsPath(r"C:\Users\a\AppData\Local\cardlib"), False),
        (PurePosixPath("/Users/a/Library/Application Support/cardlib"), False),
    ],
)
def test_synced_folders_are_known_by_name(folder, synced):
    assert cautions.is_synced(folder) == synced


def test_documents_count_as_synced_only_if_icloud_keeps_them(tmp_path, monkeypatch):
    folder = tmp_path / "Documents" / "cardlib"
    assert not cautions.is_synced(folder)
    (tmp_path / "Library/Mobile Documents/com~apple~CloudDocs/Documents").mkdir(parents=True)
    monkeypatch.setenv("CARDLIB_DATA", str(folder))
    assert "network or synced folder" in cautions.cautions()[0]


def test_network_folders_are_known_by_their_share_or_their_mount(monkeypatch):
    kinds = {"/": "ext4", "/home": "nfs4", "/home/local": "ext4", "/Volumes/Staff": "smbfs"}
    mounts = [SimpleNamespace(mountpoint=point, fstype=kind, opts="rw") for point, kind in kinds.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    folders = map(PurePosixPath, ["/home/a", "/Volumes/Staff/a", "/home/local/a", "/homely"])
    assert list(map(cautions.is_remote, folders)) == [True, True, False, False]
    folders = map(PureWindowsPath, [r"\\school\staff\a", r"\\?\UNC\school\staff\a", r"\\?\C:\a", r"C:\a"])
    assert list(map(cautions.is_remote, folders)) == [True, True, False, False]
