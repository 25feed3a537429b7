import pytest

from tests.classroom.people import enrol


@pytest.fixture
def people(teacher):
    return enrol(teacher.group, "Sam", "Zoé")
