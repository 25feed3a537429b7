"""How actions reach the tabs of the teacher's screen."""

import pytest

from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.tabs.games import GamesTab
from cardlib.storage import saves
from cardlib.widgets import Teacher
from tests.driving import press, show


@pytest.fixture
def teacher(group):
    return show(Teacher(), **{"class": str(group.id)})


def test_two_handlers_of_one_action_are_an_error(teacher):
    class Kitchen:
        def do_mix(self, _value):
            pass

    with pytest.raises(TypeError, match=r"'mix' has two handlers: GamesTab\.do_mix and .*Kitchen\.do_mix"):
        ClassScreen([GamesTab(teacher), Kitchen()])


def test_an_action_reaches_a_tab_that_is_not_on_show(teacher):
    press(teacher, "tab", "sets")
    press(teacher, "compose")
    press(teacher, "tab", "games")
    press(teacher, "draft", ["new set", {"title": "Friday"}])
    assert 'value="Friday"' in press(teacher, "tab", "sets")


@pytest.mark.parametrize("action", ["unknown", None, ["tab"]])
def test_an_unknown_action_changes_nothing(teacher, action):
    before = teacher.html
    assert press(teacher, action, "games") == before


def test_a_half_made_set_keeps_its_saved_form(teacher):
    saved = {"items": {"07-likeliest-next": 3}, "title": "", "edited": True, "typed_title": "Friday", "lessons": [7]}
    saves.keep(teacher.owner, "new set", saved)
    again = show(Teacher(), tab="sets")
    assert "1 question · 3 marks" in again.html
    press(again, "draft", ["new set", {"title": "Monday"}])
    assert saves.recall(teacher.owner, "new set") == saved | {"typed_title": "Monday"}


def test_a_window_with_no_half_made_set_leaves_that_of_another(teacher):
    other = show(Teacher())
    press(other, "compose")
    press(teacher, "view")
    assert saves.recall(teacher.owner, "new set") is not None


def test_files_dropped_together_are_drawn_after_the_last(teacher):
    press(teacher, "tab", "progress")
    assert "first.json" not in press(teacher, "hand_ins", {"name": "first.json", "more": True}, b"?")
    assert "first.json" in press(teacher, "hand_ins", {"name": "last.json", "more": False}, b"?")
