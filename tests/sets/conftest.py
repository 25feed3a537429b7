import pytest

from cardlib.course import rehearsal
from cardlib.widgets import Teacher
from tests.classroom.people import enrol
from tests.driving import press, show


@pytest.fixture
def teacher():
    screen = show(Teacher())
    press(screen, "create", {"name": "5B"})
    return screen


@pytest.fixture
def people(teacher):
    return enrol(teacher.group, "Sam", "Zoé")


@pytest.fixture
def unrehearsed(monkeypatch):
    """An edited lesson is run at once, without its trial in another process."""
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
