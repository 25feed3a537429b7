"""After a deletion no file in the data folder holds that pupil or class."""

import shutil
import subprocess
import sys
from random import Random

import pytest

from cardlib import Refusal
from cardlib.classroom import backups, classes, erasure, pupils, scratch
from cardlib.paths import FAULTS, log_fault
from cardlib.storage import progress
from cardlib.storage.database import FILE, database
from tests.browser.harness import Server
from tests.storage.files import FIXTURE, run_until_killed

SEARCH = """
import pathlib, sys
files = [file for file in pathlib.Path(sys.argv[1]).rglob("*") if file.is_file()]
print(*{file.name for file in files for word in sys.argv[2:] if word.encode().lower() in file.read_bytes().lower()})
"""
KILLED_BACKUP = "from cardlib.classroom import backups, own_lessons\nown_lessons.pack = die\nbackups.make()"


def files_with(*words):
    """Read by another process, since closing a file drops all of this one's locks on it."""
    command = [sys.executable, "-c", SEARCH, database().path.parent, *words]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def at_work(group, name):
    pupil = pupils.join(group, name, f"the tablet of {name}")
    progress.add_step(pupil.owner, 1, "kind", 0, "wrong", f"what {name} typed")
    return pupil


def test_a_pupil_goes_from_every_file_and_the_others_stay():
    group = classes.create("5B")
    gone, stays = at_work(group, "Zebedee"), at_work(group, "Philippa")
    before = backups.restore(backups.make())
    run_until_killed(KILLED_BACKUP)
    log_fault(f"KeyError: {gone}")
    erasure.erase_pupil(gone)
    log = before.with_name(FAULTS)
    assert not files_with("Zebedee", gone.owner) and "KeyError" in log.read_text(encoding="utf-8")
    log.unlink()
    backups.restore(before.read_bytes())
    assert pupils.of(group.id) == [stays] and progress.work(stays.owner, 1)["kind"].entry == "what Philippa typed"


def test_a_class_goes_with_the_pupils_that_only_an_older_file_has():
    group, other = classes.create("Rowan class"), classes.create("Birch class")
    at_work(other, "Philippa")
    backup, later = backups.make(), at_work(group, "Zebedee")
    before = backups.restore(backup)
    erasure.erase_class(group)
    assert not files_with("Rowan", "Zebedee", later.owner)
    assert backups.contents(before.read_bytes()).classes == [(2, "Birch class", 1)]


def test_a_pupil_who_joined_again_after_a_restore_goes_but_a_namesake_stays():
    group, other = classes.create("5B"), classes.create("6A")
    at_work(other, "Sam")
    renamed = at_work(group, "Sam")
    backup, first = backups.make(), at_work(group, "Zebedee")
    before = backups.restore(backup)
    renamed.rename("Samuel")
    for name in ("Zebedee", "Sam"):
        erasure.erase_pupil(at_work(group, name))
    assert not files_with("Zebedee", first.owner)
    assert backups.contents(before.read_bytes()).classes == [(1, "5B", 1), (2, "6A", 1)]


@pytest.mark.parametrize("format", [1, 2])
def test_the_files_of_earlier_releases_lose_the_pupil_too(format, data_folder):
    (data_folder / "tmpab_12cd3").mkdir(parents=True)
    for name in (FILE, "before-restore-1.sqlite", f"tmpab_12cd3/{FILE}"):
        shutil.copy(FIXTURE.with_name(f"format-{format}.sqlite"), data_folder / name)
    pupil = pupils.of(classes.every()[0].id)[0]
    erasure.erase_pupil(pupil)
    assert not files_with(pupil.name, pupil.owner)


def test_a_file_that_cannot_be_changed_is_named_and_does_not_save_the_pupil(data_folder):
    pupil = at_work(classes.create("5B"), "Zebedee")
    (data_folder / "before-restore-1.sqlite").write_bytes(b"damaged, with Zebedee in it" * 99)
    with pytest.raises(Refusal, match=r"may still be in .*before-restore-1\.sqlite"):
        erasure.erase_pupil(pupil)
    assert files_with("Zebedee") == ["before-restore-1.sqlite"]


@pytest.mark.slow
def test_no_copy_of_a_row_stays_in_the_unused_part_of_a_page():
    rng, group = Random(1), classes.create("5B")
    with database().transaction():
        everyone = [pupils.enrol(group, f"Pupil {n}") for n in range(100)]
        for step in range(20_000):
            progress.add_step(rng.choice(everyone).owner, rng.randrange(9), "kind", step, "wrong", "x" * (step % 60))
    for pupil in everyone:
        erasure.erase_pupil(pupil)
        assert pupil.owner.encode() not in database()._connection.serialize()


@pytest.mark.slow
def test_starting_sweeps_only_what_killed_processes_left(data_folder, tmp_path):
    run_until_killed(KILLED_BACKUP)
    [left] = data_folder.glob("scratch-*")
    (teachers := data_folder / "tmp_teacher").mkdir()
    (teachers / "notes.txt").touch()
    with scratch.folder() as in_use, Server(tmp_path):
        assert in_use.exists() and teachers.exists() and not left.exists()
