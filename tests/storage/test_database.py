import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cardlib.classroom import classes, pool, pupils, seating
from cardlib.play.stored import StoredTable
from cardlib.play.table import Entry, Setup
from cardlib.storage import database as module
from cardlib.storage import formats, progress, questions, saves
from cardlib.storage.database import FILE, FORMAT, Database, StorageError, database
from tests.storage.files import FIXTURE, change


@pytest.fixture
def path(data_folder):
    """A copy of a class's file, as format 1 wrote it."""
    data_folder.mkdir()
    return Path(shutil.copy(FIXTURE, data_folder / FILE))


def test_a_new_file_is_in_wal_mode_with_its_format():
    assert database().rows("PRAGMA journal_mode") == [("wal",)]
    assert database().rows("PRAGMA user_version") == [(FORMAT,)]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_file_of_each_format_opens_with_its_class_and_its_game(path, tmp_path, version):
    shutil.copy(FIXTURE.with_name(f"format-{version}.sqlite"), path)
    database().check()
    [group] = classes.every()
    assert [pupil.name for pupil in pupils.of(group.id)] == ["Élève 1", "Élève 2", "Élève 3"]
    assert pool.together(pool.samples(group.id, 1)).goes == 3 * 20 + 20 and pool.guesses(group.id, 1).total() == 5
    table = StoredTable.open(seating.tables(group)[1])
    assert table.step == table.entries == 12
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert database().rows(layout) == Database(tmp_path / "new.sqlite").rows(layout), "a new layout needs a migration"


def test_migration_changes_no_stored_value_and_no_verdict(path):
    changing = ("holds", "sqlite_sequence")
    with closing(sqlite3.connect(path)) as old:
        names = [name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        before = {name: old.execute(f"SELECT * FROM {name}").fetchall() for name in names if name not in changing}
    for name, rows in before.items():
        assert [row[: len(rows[0])] for row in database().rows(f"SELECT * FROM {name}")] == rows
    for _id, owner, lesson, kind, round, action, *_rest in before["steps"]:
        assert progress.work(owner, lesson)[kind].solved or action != "right"
        assert questions.recall(owner, lesson, kind, round) == questions.KeptQuestion(f"{owner}:{round}")
        assert progress.held(owner, lesson)
    assert database().rows("PRAGMA user_version") == [(FORMAT,)]


def test_migration_does_not_guess_at_questions_that_may_have_had_another_deck(path):
    change(path, "INSERT INTO saves VALUES ('*', 'deck', 'null')")
    assert not database().rows("SELECT * FROM questions") and len(database().rows("SELECT * FROM steps")) == 9


def test_a_migration_that_fails_leaves_format_1(path, monkeypatch):
    whole = list(formats.statements(after=1))
    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr(formats, "statements", lambda after: [*whole, "SELECT nonsense"])
        Database(path)
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert len(classes.every()) == 1


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: change(path, f"PRAGMA user_version = {FORMAT + 1}"), "newer cardlib"),
        (lambda path: path.write_bytes(b"Dear diary" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192), "is damaged"),
        (lambda path: (path.unlink(), change(path, "CREATE TABLE recipes (name)")), "not a cardlib file"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(path, harm, message):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message), closing(Database(path)) as opened:
        opened.check()
    assert path.read_bytes() == before


def test_a_locked_file_is_explained_and_works_again_afterwards(path, monkeypatch):
    monkeypatch.setattr(module, "WAIT", 0.02)
    database()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageError, match="Another program has locked"):
            classes.create("6A")
        assert len(classes.every()) == 1
    assert classes.create("6A").name == "6A"


def test_a_full_disk_is_explained_and_half_a_change_is_not_kept(path):
    database().rows("PRAGMA max_page_count = 1")  # no larger than it is
    with pytest.raises(StorageError, match="disk may be full"), database().transaction():
        saves.keep("me", "small", 1)
        saves.keep("me", "large", "x" * 100_000)
    assert saves.recall("me", "small") is None
    database().check()


def test_an_entry_sent_through_two_kernels_counts_once():
    one = StoredTable.create(Setup("books", {}, [None, None], seed=1))
    other, entry = StoredTable.open(one.id), Entry("key", 0, "take", 0, 0.0)
    assert one.submit(entry) == "stands"
    other.submit(entry)
    assert one.catch_up() == {} and one.step == other.step == other.entries == 1


WRITER = """
import itertools, sys
from cardlib.storage import saves
for n in itertools.count() if sys.argv[1] == "endless" else range(50):
    saves.keep(sys.argv[1], str(n), n)
    print(n, flush=True)
"""


@pytest.mark.parametrize("old", [False, True])
def test_processes_create_or_migrate_the_file_together_and_a_killed_one_loses_no_commit(old, request):
    if old:
        request.getfixturevalue("path")
    names = ["endless", "a", "b", "c"]
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name], stdout=subprocess.PIPE) for name in names]
    try:
        last = [int(writers[0].stdout.readline()) for _line in range(200)][-1]
    finally:
        writers[0].kill()
    for writer in writers:
        writer.communicate(timeout=60)
    assert saves.recall("endless", str(last)) == last
    assert [saves.recall(name, "49") for name in names] == [49] * 4
    assert not saves.recall(saves.EVERYONE, module.FOUND_EMPTY)
    database().check()
