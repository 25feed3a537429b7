import pytest

from cardlib.course import rehearsal
from tests.classroom.people import enrol


@pytest.fixture
def people(teacher):
    return enrol(teacher.group, "Sam", "Zoé")


@pytest.fixture
def unrehearsed(monkeypatch):
    """An edited lesson is run at once, without its trial in another process."""
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
