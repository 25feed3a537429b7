"""Lessons, and questions that mark themselves. Nothing here knows Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardlib.exercises import mistakes
from cardlib.exercises.coding import Exercise, OneOf
from cardlib.exercises.course import Course, lesson, lessons, mistake_label
from cardlib.exercises.definition import Lesson
from cardlib.exercises.drawing import Kind, need, shuffled
from cardlib.exercises.filling import Fill, Tree, TwoWayTable, with_totals
from cardlib.exercises.measures import Measure
from cardlib.exercises.mistakes import Mistake, NamedMistake
from cardlib.exercises.notebook import BrokenLesson
from cardlib.exercises.options import Choice, Function, Order, Pick
from cardlib.exercises.questions import Number, Probability, Question
from cardlib.exercises.simulated import Simulation
from cardlib.exercises.teacher import teacher_page
from cardlib.exercises.trials import Outcome, Trial
from cardlib.exercises.writing import maths, rounded, table, text

if TYPE_CHECKING:
    from cardlib.lab.asked import Asked

__all__ = [
    "Asked",
    "BrokenLesson",
    "Choice",
    "Course",
    "Exercise",
    "Fill",
    "Function",
    "Kind",
    "Lesson",
    "Measure",
    "Mistake",
    "NamedMistake",
    "Number",
    "OneOf",
    "Order",
    "Outcome",
    "Pick",
    "Probability",
    "Question",
    "Simulation",
    "Tree",
    "Trial",
    "TwoWayTable",
    "lesson",
    "lessons",
    "maths",
    "mistake_label",
    "mistakes",
    "need",
    "rounded",
    "shuffled",
    "table",
    "teacher_page",
    "text",
    "with_totals",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that other lessons do not pay for the Lab's sentences.
    if name == "Asked":
        return import_module("cardlib.lab.asked").Asked
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
