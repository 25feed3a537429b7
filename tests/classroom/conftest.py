import pytest

from cardlib.classroom import classes


@pytest.fixture
def group():
    return classes.create("5B")


@pytest.fixture
def server(shared, monkeypatch):
    """The module's own `shared` server, which each test finds with no classes."""
    monkeypatch.setenv("CARDLIB_DATA", str(shared.data))
    yield shared
    for group in classes.every():
        group.delete()
    assert not shared.take_faults()
