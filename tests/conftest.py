import os

import pytest
from hypothesis import settings

import cardlib
from cardlib.classroom import classes, erasure
from cardlib.course import rehearsal
from cardlib.widgets import Teacher
from tests.driving import press, show

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Each test has a data folder of its own, starts in English, and fails if a screen logs a fault there."""
    folder = tmp_path / "data"
    monkeypatch.setitem(os.environ, "CARDLIB_DATA", str(folder))
    cardlib.set_language("en")
    yield folder
    faults = folder / "faults.log"
    assert not faults.exists(), faults.read_text(encoding="utf-8")


@pytest.fixture
def teacher():
    """The teacher's screen, with a new class."""
    screen = show(Teacher())
    press(screen, "create", {"name": "5B"})
    return screen


@pytest.fixture
def server(shared, monkeypatch):
    """The module's own `shared` server, which each test finds with no classes."""
    monkeypatch.setenv("CARDLIB_DATA", str(shared.data))
    yield shared
    for group in classes.every():
        erasure.erase_class(group)
    assert not shared.take_faults()


@pytest.fixture
def unrehearsed(monkeypatch):
    """An edited lesson is run at once, without its trial in another process."""
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
