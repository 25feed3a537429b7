"""A teacher at the form for their own questions."""

import pytest

from cardlib.classroom.screens.own_questions import fields
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.lab.own_questions import notebooks
from cardlib.widgets import OwnQuestions
from tests.driving import press, show

DICE = {"words": "A fair dice is rolled. Find P(5 or 6).", "answer": "1/3", "wrong-0": "1/6", "said-0": "Two faces."}


@pytest.fixture(autouse=True)
def rehearsed_here(monkeypatch):
    """The browser's test has the rehearsal in a process of its own."""
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)


def fill(screen, boxes):
    return press(screen, "draft", [fields.key(screen.form), boxes])


def previewed(boxes, sort="probability", screen=None, picture=None):
    screen = screen or show(OwnQuestions())
    press(screen, "sort", sort)
    if picture:
        press(screen, "picture", {"name": "p"}, picture)
    fill(screen, {"title": "Mine", **boxes})
    press(screen, "preview", {})
    return screen


def save(screen):
    press(screen, "preview", {})
    press(screen, "save", screen.form.id)
    return screen


def written(boxes=DICE, **more):
    screen = save(previewed(boxes, **more))
    assert not screen.notice and screen.form.is_blank
    return screen


def book():
    [only] = notebooks.made(current())
    return only
