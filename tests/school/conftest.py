import pytest

from cardlib.classroom import public

ADDRESS = "https://maths.example.org/lee/"


@pytest.fixture(autouse=True)
def at_a_public_address(monkeypatch):
    monkeypatch.setenv(public.URL, ADDRESS)
