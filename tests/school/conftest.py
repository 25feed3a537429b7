import pytest

from cardlib.classroom import assignments, public
from tests.classroom.people import enrol
from tests.driving import press
from tests.school.homework import TODAY
from tests.sets.people import give

ADDRESS = "https://maths.example.org/lee/"


@pytest.fixture(autouse=True)
def at_a_public_address(monkeypatch):
    monkeypatch.setenv(public.URL, ADDRESS)


@pytest.fixture
def sam(teacher):
    return enrol(teacher.group, "Sam")[0]


@pytest.fixture
def one(teacher, sam):
    given = give(teacher)
    press(teacher, "set_due", {"day": str(TODAY)})
    return assignments.find(given.id)
