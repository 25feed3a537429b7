"""Stored work, and answers on a screen, for the tests of skills."""

import time

from cardlib.exercises import Number
from cardlib.exercises.definition import number_of
from cardlib.storage import progress
from cardlib.unit.syllabus import syllabus
from cardlib.unit.tracing import DAY
from tests.course.lessons import answer, typed


def did(owner, skill, outcomes, mistake=None, days_ago=0):
    """`outcomes` has an R or a W for each question, all of the skill's first kind."""
    kind = syllabus().skills[skill].questions[0]
    lesson = number_of(kind)
    first = progress.work(owner, lesson)[kind].round + 1
    for round, outcome in enumerate(outcomes, first):
        step = ("right", "1") if outcome == "R" else ("wrong", "2", mistake)
        progress.add_step(owner, lesson, kind, round, *step, at=time.time() - days_ago * DAY)
        if outcome == "W":
            progress.add_step(owner, lesson, kind, round, "solution")


def solve(screen):
    question = screen.question
    return answer(screen, typed(question) if isinstance(question, Number) else question.answer)
