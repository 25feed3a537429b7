"""What each release's stored data rests on: what seeds draw, the ids of kinds and mistakes, and the names of saves."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from cardlib import exercises
from cardlib.exercises import mistake_label
from cardlib.storage import saves
from tests.driving import TOKEN, show
from tests.released.freeze import fingerprint, goes


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_bytes())


def test_each_kind_draws_the_same_numbers(release):
    kinds = {kind.id: kind for lesson in exercises.lessons() for kind in lesson.kinds}
    assert {id: fingerprint(kinds[id]) for id in release["kinds"]} == release["kinds"]


def test_each_experiment_deals_the_same_goes(release):
    now = {number: goes(exercises.lesson(int(number)).experiment()) for number in release["experiments"]}
    assert now == release["experiments"]


def test_every_stored_mistake_has_its_label(release):
    assert [id for id in release["mistakes"] if mistake_label(id) == mistake_label("other")] == []


def test_the_screens_of_the_lessons_read_the_same_saves(release, monkeypatch):
    asked = []
    monkeypatch.setattr(saves, "recall", lambda owner, name, default=None: asked.append((owner, name)) or default)
    for save, kept in release["saves"].items():
        folder, name = save.split(":")
        screen = show(getattr(import_module(f"parts.{folder}.screens"), name)())
        assert (TOKEN, save) in asked
        assert set(kept.split()) <= set(screen.kept), save
