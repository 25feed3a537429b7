import pytest

from cardlib.classroom import classes


@pytest.fixture
def group():
    return classes.create("5B")
