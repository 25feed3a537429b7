"""Lessons that "Teach this" saved at commit dba2cd4 still open, and ask the same for each seed.

The JSON file holds one notebook as it was saved, and for each of several questions its settings and what it asked.
"""

import hashlib
import json
import re
from pathlib import Path

import pytest

from cardlib import exercises
from cardlib.exercises import rehearsal
from cardlib.exercises.course import current
from cardlib.locale import LANGUAGES, speaking
from cardlib.widgets.course.records import as_asked

RELEASE = json.loads(Path(__file__).with_name("stored_lab_lessons.json").read_text(encoding="utf-8"))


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
def test_a_stored_lesson_asks_what_it_asked(then, monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
    lesson = stored_lesson(then["settings"])
    assert {kind.id: asked_by(kind) for kind in lesson.kinds} == then["kinds"]
    assert lesson.prediction().answer == then["guess"]
    assert lesson.experiment().stamp == then["stamp"]
