"""No stock question can be answered by the place of an option, and mending one changes nothing that was kept."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import cardlib
from cardlib import Refusal, exercises
from cardlib.classroom.marking import marked
from cardlib.classroom.sets import QuestionSet
from cardlib.exercises import Choice, Pick
from cardlib.exercises.options import WithOptions
from cardlib.widgets import Questions
from cardlib.widgets.course.records import as_asked
from tests.course.lessons import each_part, every_lesson, places
from tests.driving import press, show

DRAWS = 40
# A homework link on a deck with repeats, with what that commit asked four pupils and how it marked their entries.
KEPT = json.loads(Path(__file__).with_name("set_of_dba2cd4.json").read_text(encoding="utf-8"))


def seen_at(question):
    """Where a pupil sees the options that make up the answer."""
    found = [question.places.index(place) for place in places(question, question.answer)]
    return tuple(sorted(found) if isinstance(question, Pick) else found)


@every_lesson
def test_no_answer_keeps_to_one_place(number):
    for kind in exercises.lesson(number).kinds:
        for place, part in enumerate(each_part(kind.draw(0))):
            if isinstance(part, WithOptions):
                answers = Counter(seen_at(each_part(kind.draw(seed))[place]) for seed in range(DRAWS))
                assert max(answers.values()) <= DRAWS * 3 / 4, kind.id


def test_the_right_button_after_a_streak_moves_from_pupil_to_pupil():
    found = set()
    for pupil in range(12):
        html = press(show(Questions(5), f"{pupil:032}"), "open", 2)
        found.add(tuple(re.findall(r"<span>(Under|Over|\d+%)", html)).index("Under"))
    assert found == {0, 1, 2}


@pytest.mark.parametrize("kept", KEPT["questions"], ids=lambda kept: f"{kept['name']}-{kept['place']}")
def test_an_old_link_asks_the_same_and_marks_the_same(kept):
    """Sets, hand-ins and half-done questions all go by this text and these entries."""
    cardlib.set_language(kept["language"])
    question = QuestionSet.read(KEPT["link"]).questions(kept["name"])[kept["place"]]
    asked = as_asked(question, "")
    assert (asked.text, asked.answer) == (kept["text"], kept["answer"])
    for entry, result, mistake in kept["marked"]:
        answer = marked(question, entry)
        assert (answer.result, answer.mistake) == (result, mistake)


@pytest.mark.parametrize("mixed", [[0, 1], [1, 2, 3], [0, 0, 1]])
def test_mixing_cannot_hide_an_option(mixed):
    with pytest.raises(Refusal):
        Choice(prompt="", options=["a", "b", "c"], answer="a", mixed=mixed)
