"""The kit is enough for a lesson, and it stays small. `lint-imports` checks the imports themselves."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardlib.cli import main
from cardlib.paths import PACKAGE, notebooks_folder

APPS = ["play", "coach", "unit", "lab"]
SCHOOL = ["classroom", "printing", "lists", "server", "site", "cli"]
MOST_KIT_LINES = 14_000


def do_the_lesson(notebook, blocked):
    """In a process that cannot import those packages."""
    command = [sys.executable, "-m", "tests.lone_pupil", notebook, *blocked]
    return subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True, timeout=120)


def check_all_was_done(done):
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"guessed": True, "goes": 1, "revealed": True, "answered": 1, "handed in": True}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_new_lesson_runs_without_the_apps_and_the_school(tmp_path, language):
    CliRunner().invoke(main, ["lessons", str(tmp_path / "own"), "--new", "Two reds", "--language", language])
    check_all_was_done(do_the_lesson(tmp_path / "own" / language / "51-two-reds.ipynb", APPS + SCHOOL))


def test_a_stock_lesson_runs_without_the_school():
    check_all_was_done(do_the_lesson(notebooks_folder() / "en" / "04-overlap.ipynb", SCHOOL))


def test_a_notebook_that_needs_a_blocked_package_fails():
    assert "cardlib.play" in do_the_lesson(notebooks_folder() / "en" / "books.ipynb", APPS).stderr


def test_the_kit_stays_small():
    files = [path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in APPS + SCHOOL]
    assert sum(len(path.read_bytes().splitlines()) for path in files) <= MOST_KIT_LINES
