import pytest

from cardlib.widgets import Teacher
from tests.classroom.people import enrol
from tests.driving import press, show


@pytest.fixture
def teacher():
    screen = show(Teacher())
    press(screen, "create", {"name": "9B"})
    return screen


@pytest.fixture
def people(teacher):
    return enrol(teacher.group, "Ada", "Ben", "Chloé", "Dev", "Emma")
