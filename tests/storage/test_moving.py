"""On Windows the data leaves AppData. Its folders are imitated here, without the Store's merged view of them."""

import errno
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest

from cardlib import Refusal, paths
from cardlib.classroom import cautions, moving
from cardlib.storage import journal, saves
from cardlib.storage.database import FILE, Database
from tests.storage.files import run_until_killed

PLAIN = "AppData/Local/cardlib"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/cardlib"
KILLED_AT_WORK = """
from pathlib import Path
from cardlib.storage.database import Database
file = Database(Path({path!r}))
file.rows("INSERT INTO saves VALUES ('me', 'work', '7')")
die()
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.delenv(paths.DATA)
    monkeypatch.setattr(paths, "WINDOWS", True)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda *_names, **_options: str(tmp_path / PLAIN))
    return tmp_path


def used(folder):
    """With a lesson, and with the latest work only in the log."""
    run_until_killed(KILLED_AT_WORK.format(path=str(folder / FILE)))
    assert journal.log_of(folder / FILE).stat().st_size
    (folder / "notebooks/en").mkdir(parents=True)
    (folder / "notebooks/en/51-mine.ipynb").write_text("{}")
    return folder


def test_a_new_teachers_data_is_outside_appdata(home):
    assert paths.data_folder() == home / "cardlib-data"
    (home / PLAIN / "Cache").mkdir(parents=True)
    assert not moving.move_to_safety() and paths.data_folder() == home / "cardlib-data" and not cautions.cautions()


@pytest.mark.parametrize("place", [PLAIN, STORE])
def test_everything_moves(home, place):
    old = used(home / place)
    (home / "cardlib-data").mkdir()
    assert "have moved" in moving.move_to_safety() and not old.exists()
    assert paths.data_folder() == home / "cardlib-data" and (home / "cardlib-data/notebooks/en/51-mine.ipynb").exists()
    assert saves.recall("me", "work") == 7 and not cautions.cautions() and not moving.move_to_safety()


def test_nothing_moves_under_a_running_cardlib(home):
    with closing(Database(used(home / PLAIN) / FILE)), pytest.raises(Refusal, match="Another cardlib is using"):
        moving.move_to_safety()
    assert paths.data_folder() == home / PLAIN and moving.move_to_safety()


def test_data_in_two_places_is_neither_overwritten_nor_hidden(home):
    saves.keep("me", "work", 1)
    old = used(home / STORE)
    assert not moving.move_to_safety() and saves.recall("me", "work") == 1 and journal.log_of(old / FILE).exists()
    [caution] = cautions.cautions()
    assert caution.startswith(f"{old} also holds classes or lessons")


def test_of_two_earlier_folders_the_one_in_use_moves(home):
    in_use, other = used(home / PLAIN), used(home / STORE)
    assert str(in_use) in moving.move_to_safety() and str(other) in cautions.cautions()[0]


def test_a_folder_that_cannot_move_stays_in_use(home, monkeypatch):
    def rename(*_paths):
        raise OSError(errno.EXDEV, "On another drive")

    old = used(home / PLAIN)
    monkeypatch.setattr(Path, "rename", rename)
    assert not moving.move_to_safety() and saves.recall("me", "work") == 7
    assert cautions.cautions()[0].startswith(f"Your data is in {old}, where removing Python may delete it")


def test_a_chosen_folder_and_other_systems_are_left_alone(home, monkeypatch):
    old = used(home / PLAIN)
    with monkeypatch.context() as patched:
        patched.setenv(paths.DATA, str(old))
        assert not moving.move_to_safety() and not cautions.cautions()
    monkeypatch.setattr(paths, "WINDOWS", False)
    assert not moving.move_to_safety() and paths.data_folder() == old and not cautions.cautions()
