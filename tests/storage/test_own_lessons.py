"""A backup holds the teacher's own lessons, a restore loses none, and a full disk leaves none half written."""

import errno
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

import cardlib
from cardlib import Refusal
from cardlib.classroom import assignments, backups, cautions, classes, own_lessons, scratch
from cardlib.classroom.chosen_notebooks import using_notebooks
from cardlib.classroom.lesson_numbers import highest_lesson
from cardlib.classroom.sets import QuestionSet
from cardlib.cli import main
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.lab import lessons
from cardlib.storage.database import FILE, Database, DiskFull, database
from cardlib.widgets import Teacher, TeachingLab
from tests.browser.harness import Server
from tests.driving import press, show
from tests.storage.files import FIXTURE, change, run_until_killed

SEVENS = {"pile": "pack", "deal": "10", "event": "exactly 2 rank:7"}
ACES = {"pile": "pack", "deal": "5", "event": "none rank:A"}


@pytest.fixture(autouse=True)
def not_rehearsed(monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    """Go on with another data folder, as on a new laptop."""

    def move(name):
        monkeypatch.setenv("CARDLIB_DATA", str(tmp_path / name))
        return tmp_path / name

    return move


def teach(question):
    press(show(TeachingLab(), **question), "teach", None)
    return lessons.made(current())[0]


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def held(folder):
    """Hidden files too."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def changed(backup, tmp_path, sql):
    (path := tmp_path / "changed.sqlite").write_bytes(backup)
    change(path, sql)
    return path.read_bytes()


def set_on(number):
    return assignments.add(classes.create(f"Class {number}").id, QuestionSet("Test", [(f"{number}-small-pile", 2)]))


def cardlib_lessons(*arguments):
    return CliRunner().invoke(main, ["lessons", *map(str, arguments)])


def test_a_saved_set_asks_the_same_questions_in_a_new_folder(data_folder, move_to):
    book = teach(SEVENS)
    put(data_folder / "notebooks", {f"en/teacher/{book.name}.md": "Plan", "parts/lesson51/fr.po": "", "parts/a.py": ""})
    asked, backup = set_on(51).set.questions("sam")[0].prompt, backups.make()
    assert backups.contents(backup) == ([(1, "Class 51", 0)], 1, 1, [], False)
    new = move_to("new")
    backups.restore(backup)
    assert held(new / "notebooks") == held(data_folder / "notebooks") and len(held(new / "notebooks")) == 5
    [(code,)] = database().rows("SELECT code FROM sets")
    assert QuestionSet.read(code).questions("sam")[0].prompt == asked
    assert teach(ACES).number == 52 and not cautions.cautions() and not (new / own_lessons.SET_ASIDE).exists()


@pytest.mark.slow
def test_of_a_copy_only_what_the_teacher_wrote_is_held(tmp_path, data_folder, move_to):
    put(data_folder / "notebooks", {"en/60-earlier.ipynb": "made without --notebooks"})
    mine = {"en/rules/books.md": "Our rules", "fr/51-à-moi.ipynb": "{}", "parts/mine.py": "x = 1"}
    for folder in ("first", "second"):
        assert cardlib_lessons(tmp_path / folder).exit_code == 0
    put(tmp_path / "first", {**mine, "photos/class.jpg": "", "en/backup.sqlite": "", "en/.ipynb_checkpoints/a": ""})
    with using_notebooks(tmp_path / "first"):
        backup = backups.make()
    assert backups.contents(backup)[1:3] == (2, 2)
    new, fresh = move_to("new"), held(tmp_path / "second")
    with using_notebooks(tmp_path / "second"):
        backups.restore(backup)
    assert held(tmp_path / "second") == fresh | {name: text.encode() for name, text in mine.items()}
    assert [*held(new / "notebooks")] == ["en/60-earlier.ipynb"]
    plain = move_to("plain")
    backups.restore(backup)
    assert held(plain / "notebooks").keys() == {*mine, "en/60-earlier.ipynb"}


def test_another_lesson_51_is_set_aside_and_the_restore_can_be_undone(data_folder, move_to):
    teach(SEVENS)
    backup, here = backups.make(), move_to("here")
    put(here / "notebooks", {f"en/teacher/{teach(ACES).name}.md": "Plan", "parts/lesson51/questions.py": ""})
    other_51 = held(here / "notebooks")
    put(here / "notebooks", {"en/52-later.ipynb": "{}"})
    were_here = held(here / "notebooks")
    before = backups.restore(backup)
    assert held(here / "notebooks") == held(data_folder / "notebooks") | {"en/52-later.ipynb": b"{}"}
    assert [held(folder) for folder in (here / own_lessons.SET_ASIDE).iterdir()] == [other_51]
    backups.restore(before.read_bytes())
    assert held(here / "notebooks") == were_here


@pytest.mark.parametrize("format", [1, 2])
def test_an_old_backup_leaves_the_lessons_alone(data_folder, format):
    teach(SEVENS)
    were_here = held(data_folder / "notebooks")
    backups.restore(FIXTURE.with_name(f"format-{format}.sqlite").read_bytes())
    assert held(data_folder / "notebooks") == were_here and len(classes.every()) == 1


def test_a_new_lesson_takes_no_number_that_an_old_backup_uses(tmp_path):
    code = QuestionSet("Test", [("04-in-neither", 1), ("53-small-pile", 2)]).code()
    sql = f"INSERT INTO sets (class_id, code) SELECT id, '{code}' FROM classes UNION SELECT id, '?' FROM classes"
    backup = changed(FIXTURE.with_name("format-2.sqlite").read_bytes(), tmp_path, sql)
    assert "It uses lesson 53 without holding it" in press(show(Teacher()), "offer", {}, backup)
    backups.restore(backup)
    assert teach(SEVENS).number == 54
    assert "54-mine.ipynb" in cardlib_lessons(tmp_path / "mine", "--new", "Mine").output


def test_any_table_with_a_lesson_column_keeps_its_numbers(data_folder):
    assert highest_lesson() == 0 and not data_folder.exists()
    database().rows("CREATE TABLE later (lesson INTEGER)")
    database().rows("INSERT INTO later VALUES (70), (NULL)")
    assert highest_lesson() == 70


def test_the_confirmation_counts_the_lessons():
    assert "It holds no lesson" in press(show(Teacher()), "offer", {}, backups.make())
    teach(SEVENS), teach(ACES)
    assert "It holds 2 lessons. Lessons are programs" in press(show(Teacher()), "offer", {}, backups.make())


@pytest.mark.parametrize(
    "row",
    [f"'{path}', 1, x''" for path in ("../out.ipynb", "en/../../out", "{tmp}/out.ipynb", "", "en", "other/a.py")]
    + ["'en/a' || char(0), 1, x''", "'en/51-a.ipynb', 1, 5", "x'00', 1, x''"],
)
def test_a_backup_writes_nothing_outside_the_lessons_folder(row, tmp_path, data_folder):
    backup = changed(backups.make(), tmp_path, f"INSERT INTO lesson_files VALUES ({row.format(tmp=tmp_path)})")
    with pytest.raises(Refusal, match="not a cardlib backup"):
        backups.restore(backup)
    database().rows(f"INSERT INTO lesson_files VALUES ({row.format(tmp=tmp_path)})")
    own_lessons.unpack_waiting()
    assert all(name.endswith((".sqlite", "-wal", "-shm")) for name in map(str, tmp_path.rglob("*.*")))
    assert not (data_folder / "notebooks").exists() and not (data_folder / "out").exists()


@pytest.mark.slow
def test_a_backup_put_in_place_by_hand_brings_its_lessons(data_folder, tmp_path):
    teach(SEVENS)
    (new := tmp_path / "new" / "data").mkdir(parents=True)
    (new / FILE).write_bytes(backups.make())
    with Server(new.parent):
        assert held(new / "notebooks") == held(data_folder / "notebooks")


def test_lessons_that_cannot_be_written_out_are_mentioned_and_kept(data_folder, move_to):
    teach(SEVENS)
    backup, new = backups.make(), move_to("new")
    put(new, {"notebooks": "a file in the way"})
    (new / FILE).write_bytes(backup)
    assert "lessons are not all in" in show(Teacher()).html
    assert highest_lesson() == 51 and backups.contents(backups.make()).lessons == 1
    (new / "notebooks").unlink()
    assert "lessons are not all in" not in show(Teacher()).html
    assert held(new / "notebooks") == held(data_folder / "notebooks")


KILLED_RESTORE = """
from pathlib import Path
from cardlib.classroom import backups
renames, rename = iter(range({step})), Path.replace
Path.replace = lambda *paths: die() if next(renames, None) is None else rename(*paths)
backups.restore(Path({backup!r}).read_bytes())
"""


@pytest.mark.slow
@pytest.mark.parametrize("step", range(5))  # the backup of what was here, two files set aside, and two put in place
def test_a_killed_restore_leaves_work_and_lessons_that_go_together(step, data_folder, tmp_path, move_to):
    teach(SEVENS), classes.create("Theirs")
    (backup := tmp_path / "backup.sqlite").write_bytes(backups.make())
    here = move_to("here")
    teach(ACES), classes.create("Mine")
    were_here = held(here / "notebooks")
    run_until_killed(KILLED_RESTORE.format(step=step, backup=str(backup)))
    own_lessons.unpack_waiting()
    now = {name: content for name, content in held(here / "notebooks").items() if not name.endswith(".new")}
    expected = ("Theirs", held(data_folder / "notebooks")) if step else ("Mine", were_here)
    assert (classes.every()[0].name, now) == expected
    assert {*were_here.values()} <= {*now.values(), *held(here / own_lessons.SET_ASIDE).values()}


@pytest.fixture
def fill_the_disk(monkeypatch):
    """So many more files can be written. Half of the next one is."""
    write = Path.write_bytes

    def fill(room):
        files = iter(range(room))

        def write_bytes(path, content):
            if next(files, None) is None:
                write(path, content[: len(content) // 2])
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return write(path, content)

        monkeypatch.setattr(Path, "write_bytes", write_bytes)

    return fill


@pytest.mark.parametrize("room", [0, 1])
def test_teach_this_on_a_full_disk_says_so_and_writes_nothing(room, fill_the_disk, data_folder):
    cardlib.set_language("fr")
    fill_the_disk(room)
    assert "le disque est peut-être plein" in press(show(TeachingLab(), **SEVENS), "teach", None)
    assert not held(data_folder / "notebooks")


@pytest.mark.parametrize(("room", "options"), [(0, ["--new", "Mine"]), (1, ["--overwrite"])])
def test_the_command_on_a_full_disk_says_so_and_changes_nothing(room, options, fill_the_disk, tmp_path):
    put(tmp_path / "mine", {"en/01-does-it-fit.ipynb": "edited", "en/02-missing-card.ipynb": "edited"})
    were_here = held(tmp_path / "mine")
    fill_the_disk(room)
    result = cardlib_lessons(tmp_path / "mine", "--language", "fr", *options)
    assert "le disque est peut-être plein" in result.output and held(tmp_path / "mine") == were_here


@pytest.mark.parametrize("failing", [*range(5), "_prepare", "scrub", "the last copy"])
def test_a_restore_on_a_full_disk_says_so_and_changes_nothing(failing, fill_the_disk, move_to, monkeypatch):
    teach(SEVENS)
    backup, here = backups.make(), move_to("here")
    teach(ACES), classes.create("Mine")
    were_here, copy_to = held(here / "notebooks"), Database.copy_to

    def no_room(file, *_arguments, **_options):
        raise DiskFull(file.path)

    if failing == "the last copy":
        monkeypatch.setattr(Database, "copy_to", lambda a, b: no_room(b) if b is database() else copy_to(a, b))
    elif isinstance(failing, str):
        monkeypatch.setattr(Database, failing, no_room)
    else:
        fill_the_disk(failing)
    with pytest.raises(DiskFull, match="the disk may be full") as refused:
        backups.restore(backup)
    assert "scratch" not in str(refused.value) and held(here / "notebooks") == were_here
    assert [group.name for group in classes.every()] == ["Mine"] and not scratch.before_restores()
    assert not held(here / own_lessons.SET_ASIDE)
