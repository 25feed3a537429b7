"""Lessons that "Teach this" saved at commit dba2cd4 still open, and ask the same for each seed.

The JSON file holds one notebook as it was saved, and for each of several questions its settings and what it asked.
"""

import hashlib
import json
import re
from pathlib import Path

import pytest

from cardlib import exercises
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.locale import LANGUAGES, speaking
from cardlib.storage import progress
from cardlib.widgets import Prediction, Reveal, TeachingLab
from cardlib.widgets.course.records import as_asked
from tests.driving import TOKEN, press, show

RELEASE = json.loads(Path(__file__).with_name("stored_lab_lessons.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def rehearsed_here(monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)


def stored_lesson(settings):
    book = json.loads(json.dumps(RELEASE["notebook"]))
    for cell in book["cells"]:
        cell["source"] = re.sub(r"(?s)Asked\(\n.*?\n\)", f"Asked(**{settings})", "".join(cell["source"]))
    folder = current().folder / "fr"
    folder.mkdir(parents=True)
    (folder / RELEASE["name"]).write_text(json.dumps(book), encoding="utf-8")
    return exercises.lesson(51)


def asked_by(kind):
    """The words, pictures and answers by which a pupil's kept work is matched to its question."""
    drawn = []
    for seed, language in enumerate(LANGUAGES):
        with speaking(language):
            question = kind.draw(seed)
            asked = as_asked(question, "")
        drawn.append([asked.text, asked.answer, question.facts])
    return hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:12]


@pytest.mark.parametrize("then", RELEASE["lessons"], ids=lambda then: " ".join(then["settings"].values()))
def test_a_stored_lesson_asks_what_it_asked(then):
    lesson = stored_lesson(then["settings"])
    assert {kind.id: asked_by(kind) for kind in lesson.kinds} == then["kinds"]
    assert lesson.prediction().answer == then["guess"]
    assert lesson.experiment().stamp == then["stamp"]


def test_a_stored_guess_that_is_no_longer_offered_still_leads_to_the_answer():
    lesson = stored_lesson({"pile": "pack", "deal": "2", "count": "colour:red"})
    progress.predict(TOKEN, 51, "from 6")
    assert "cl-gate" not in show(Prediction(lesson)).html
    assert "By counting, the mean is 1" in press(show(Reveal(lesson)), "reveal")


def test_teaching_its_question_again_leaves_a_stored_lesson_as_it_is():
    stored = current().folder / "fr" / RELEASE["name"]
    stored.parent.mkdir(parents=True)
    stored.write_text(json.dumps(RELEASE["notebook"]), encoding="utf-8")
    assert "Lesson 52 is saved" in press(show(TeachingLab(), q="flush"), "teach", None)
    assert json.loads(stored.read_bytes()) == RELEASE["notebook"]
