"""What the tests of every lesson share. A lesson's own module, test_lessonNN.py, is in docs/house-style.md."""

import os
from importlib import import_module

import nbformat
import pytest

from cardlib import exercises
from cardlib.course.course import lesson_numbers
from cardlib.exercises import Choice, Expression, Fill, Number, Parts
from cardlib.exercises.writing import plain
from cardlib.paths import notebooks_folder
from tests.driving import press

SEEDS = int(os.environ.get("CARDLIB_SEEDS", "12"))

every_lesson = pytest.mark.parametrize("number", lesson_numbers(), ids="lesson{:02}".format)
both_languages = pytest.mark.parametrize("language", ["en", "fr"])


def checks(number):
    return import_module(f"tests.course.test_lesson{number:02}")


def check_of(kind):
    """The function that finds a kind's answer a second way."""
    number = kind.lesson.number
    module = import_module(f"tests.course.exam.lesson{number:02}") if kind.exam else checks(number)
    return getattr(module, f"check_{kind.make.__name__}")


def each_part(question):
    return question.parts if isinstance(question, Parts) else [question]


def notebook(number, language="en"):
    return nbformat.read(notebooks_folder() / language / f"{exercises.lesson(number).name}.ipynb", as_version=4)


def typed(question):
    """The last form in which the answer is shown, as a pupil would copy it."""
    return plain(question.shown_answer()).replace("≈", "=").split("=")[-1].strip()


def places(question, value):
    """Where the options that make up an answer are."""
    found = []
    for item in [value] if isinstance(question, Choice) else value:
        found.append(next(n for n, option in enumerate(question.values) if option == item and n not in found))
    return found


def entry_in_parts(question, values):
    """From a value for each part."""
    entry = []
    for part, value in zip(question.parts, values, strict=True):
        if isinstance(part, Fill):
            entry += part.typed(value)
        elif isinstance(part, Choice):
            entry += map(str, places(part, value))
        else:
            entry.append(f"{value:.12f}" if isinstance(value, float) else str(value))
    return entry


def answer(screen, value):
    """Give an answer on a screen of questions."""
    question = screen.question
    if isinstance(question, Fill):
        return press(screen, "type", dict(zip(question.blanks, question.typed(value), strict=True)))
    if isinstance(question, Parts):
        return press(screen, "type", dict(zip(question.fields, entry_in_parts(question, value), strict=True)))
    if isinstance(question, Number | Expression):
        return press(screen, "type", {"entry": str(value)})
    for place in ([] if isinstance(question, Choice) else list(screen.chosen)) + places(question, value):
        press(screen, "choose", place)
    return screen.html if isinstance(question, Choice) else press(screen, "check")
