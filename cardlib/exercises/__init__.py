"""Lessons, and questions that mark themselves. Nothing here knows Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardlib.exercises import mistakes
from cardlib.exercises.code.exercise import Exercise, OneOf
from cardlib.exercises.code.simulated import Simulation
from cardlib.exercises.definition import Kind, Lesson
from cardlib.exercises.filling import Fill
from cardlib.exercises.fresh_numbers import need, shuffled
from cardlib.exercises.measures import Measure
from cardlib.exercises.mistakes import Mistake, NamedMistake
from cardlib.exercises.number_questions import Number, Probability
from cardlib.exercises.options import Choice, Function, Order, Pick
from cardlib.exercises.questions import Question
from cardlib.exercises.tables_and_trees import Tree, TwoWayTable, with_totals
from cardlib.exercises.trials import Outcome, Trial
from cardlib.exercises.writing import maths, rounded, table, text

if TYPE_CHECKING:
    from cardlib.classroom.plans import teacher_page
    from cardlib.course.course import Course, lesson, lessons, mistake_label
    from cardlib.course.notebook import BrokenLesson
    from cardlib.lab.asked import Asked

# Offered here, and loaded on first use from the packages that build on this one.
_MODULE_OF = {
    "Asked": "cardlib.lab.asked",
    "BrokenLesson": "cardlib.course.notebook",
    "Course": "cardlib.course.course",
    "lesson": "cardlib.course.course",
    "lessons": "cardlib.course.course",
    "mistake_label": "cardlib.course.course",
    "teacher_page": "cardlib.classroom.plans",
}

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
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
