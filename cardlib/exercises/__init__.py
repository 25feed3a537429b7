"""Lessons, and questions that mark themselves. Nothing here knows Jupyter."""

from typing import TYPE_CHECKING

from cardlib.exercises import mistakes
from cardlib.exercises.algebra import Expression
from cardlib.exercises.code.exercise import Exercise, OneOf
from cardlib.exercises.code.simulated import Simulation
from cardlib.exercises.definition import Kind, Lesson
from cardlib.exercises.filling import Fill
from cardlib.exercises.fresh_numbers import need, shuffled
from cardlib.exercises.in_parts import Parts
from cardlib.exercises.in_words import Written
from cardlib.exercises.measures import Measure
from cardlib.exercises.mistakes import Mistake, NamedMistake
from cardlib.exercises.number_questions import Number, Probability
from cardlib.exercises.options import Choice, Function, Order, Pick
from cardlib.exercises.questions import Question
from cardlib.exercises.tables_and_trees import Tree, TwoWayTable, with_totals
from cardlib.exercises.trials import Outcome, Trial
from cardlib.exercises.venn import Venn
from cardlib.exercises.writing import decimal, maths, rounded, table, text
from cardlib.lazy import offering

if TYPE_CHECKING:
    from cardlib.classroom.plans import teacher_page
    from cardlib.course.course import Course, lesson, lessons, mistake_label
    from cardlib.course.notebook import BrokenLesson
    from cardlib.lab.asked import Asked
    from cardlib.lab.own_questions.question import OwnQuestion

# Offered here, and loaded on first use from the packages that build on this one.
__getattr__ = offering(
    __name__,
    {
        "cardlib.course.course": ["Course", "lesson", "lessons", "mistake_label"],
        "cardlib.course.notebook": ["BrokenLesson"],
        "cardlib.lab.asked": ["Asked"],
        "cardlib.lab.own_questions.question": ["OwnQuestion"],
        "cardlib.classroom.plans": ["teacher_page"],
    },
)

__all__ = [
    "Asked",
    "BrokenLesson",
    "Choice",
    "Course",
    "Exercise",
    "Expression",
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
    "OwnQuestion",
    "Parts",
    "Pick",
    "Probability",
    "Question",
    "Simulation",
    "Tree",
    "Trial",
    "TwoWayTable",
    "Venn",
    "Written",
    "decimal",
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


def __dir__() -> list[str]:
    return __all__
