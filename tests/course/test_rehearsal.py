"""A busy laptop closes no good lesson, and one that never ends does not keep the teacher waiting."""

import time
from types import SimpleNamespace

import pytest

from cardlib.course import rehearsal
from cardlib.exercises import BrokenLesson, Course
from tests.course.writing import edit, new_lesson

pytestmark = pytest.mark.slow


@pytest.fixture
def trials(monkeypatch):
    """How each trial ended. Each has two seconds."""
    endings, rehearse = [], rehearsal.rehearse

    def counted(*arguments):
        found, ending = rehearse(*arguments)
        endings.append(ending)
        return found, ending

    monkeypatch.setattr(rehearsal, "SECONDS", 2)
    monkeypatch.setattr(rehearsal, "rehearse", counted)
    return endings


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on, past the wait for a second trial."""
    now = [time.time()]
    monkeypatch.setattr(rehearsal, "time", SimpleNamespace(time=lambda: now[0]))
    return lambda: now.append(now.pop() + rehearsal.AGAIN + 1)


def starting_with(folder, code):
    edit(new_lesson(folder), "pile = [", f"import os, time\n{code}\npile = [")
    return Course(folder)


def test_a_lesson_that_gets_little_of_the_processor_is_given_longer(tmp_path, trials, monkeypatch):
    monkeypatch.setattr(rehearsal, "SECONDS", 3)
    work = "    end = time.process_time() + 0.1\n    while time.process_time() < end: pass"
    course = starting_with(tmp_path, f"for turn in range(8):\n    time.sleep(0.4)\n{work}")
    assert course.problems() == [] and trials == ["ended"]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_lesson_that_stalled_once_opens_later_without_being_saved(tmp_path, trials, later, monkeypatch, restarted):
    (busy := tmp_path / "busy").touch()
    course = starting_with(tmp_path, f"while os.path.exists({str(busy)!r}): time.sleep(1)")
    with pytest.raises(BrokenLesson, match="had not finished"):
        course.lesson(51)
    busy.unlink()
    assert course.problems() and trials == ["stalled"]
    later()
    monkeypatch.setattr(rehearsal, "SECONDS", 10)
    if restarted:
        rehearsal._known.clear()
    assert course.lesson(51).kinds and course.problems() == [] and trials == ["stalled", "ended"]


@pytest.mark.parametrize("code", ["while True: pass", "time.sleep(999)", "sum(range(10**15))"])
def test_a_lesson_that_never_ends_is_tried_twice_at_most(tmp_path, trials, later, code):
    course = starting_with(tmp_path, code)
    for _day in range(4):
        assert "had not finished" in str(*course.problems()) and course.lessons() == []
        later()
        rehearsal._known.clear()  # as in another process
    assert len(trials) == {"stopped": 1, "stalled": 2}[trials[0]]


def test_a_lesson_that_fails_only_here_is_among_the_problems(tmp_path, monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
    course = starting_with(tmp_path, "1 / 0")
    assert course.problems() == [] and course.lessons() == []
    assert "ZeroDivisionError" in str(*course.problems())
    edit(course.entries()[51].path, "1 / 0", "1 / 10")
    assert course.problems() == [] and course.lesson(51) is course.lessons()[0]
