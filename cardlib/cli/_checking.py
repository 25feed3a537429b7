"""What `cardlib lessons --check` tries, beyond what would stop a lesson. It runs as a program, through `rehearse`."""

import math
import re
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from random import Random

from cardlib.art.chance import percent
from cardlib.classroom.plans import filled_plan
from cardlib.course import checking
from cardlib.course.checking import Check
from cardlib.course.course import FIRST_OWN, current
from cardlib.course.notebook import BrokenLesson, Notebook, read
from cardlib.errors import Refusal
from cardlib.exercises.code.simulated import surprise
from cardlib.exercises.definition import Lesson
from cardlib.exercises.questions import Question
from cardlib.exercises.trials import Bar, Trial
from cardlib.exercises.writing import plain
from cardlib.lab.common.formulas import INLINE
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.simulation.tally import Tally

MOST_GOES, GOING_SECONDS = 20_000, 2
SURPRISE = 14.5  # a right experiment goes past this less than once in a million checks (Chernoff's bound)


def settles(trial: Trial | None) -> None:
    """Refuse an experiment whose goes do not agree with its exact value."""
    if trial is None or trial.run is None or trial.exact is None:
        return
    rng, end = Random(1), time.process_time() + GOING_SECONDS
    tally, goes = Tally(), 0
    while goes < MOST_GOES and (goes < 20 or time.process_time() < end):
        tally[trial.result(trial.run(rng))] += 1
        goes += 1
    impossible = [Bar(str(value), hits, Fraction(0)) for value, hits in tally.items() if not trial.can_give(value)]
    bars = trial.bars(tally)
    for bar in [*impossible, *bars]:
        about = "" if trial.is_share else f"{trial.event} = {bar.label}. "
        _as_often(bar.goes, goes, bar.chance or Fraction(0), SURPRISE + math.log(len(bars)), about)


def _as_often(hits: int, goes: int, exact: Fraction, limit: float, about: str) -> None:
    if surprise(hits, goes, exact) > limit:
        message = _("The experiment gave {share} in {goes} goes, but its exact value is said to be {exact}.")
        raise Refusal(about + message.format(share=percent(hits / goes), goes=goes, exact=percent(exact)))


def _pooled(lesson: Lesson) -> object:
    guess, trial = lesson.prediction(), lesson.experiment()
    return guess and (guess.values, guess.answer), trial and trial.stamp, [kind.id for kind in lesson.kinds]


def _alike_in_all_languages(book: Notebook, lesson: Lesson) -> None:
    for code in LANGUAGES:
        other = current().find(f"{code}/{book.path.name}")
        if other and other != book.path and (twin := read(other).run()):
            with speaking(code):
                theirs = _pooled(twin)
            if theirs != _pooled(lesson):
                message = _("Its guess, experiment or questions differ from those of {other}, with which it is pooled.")
                raise Refusal(message.format(other=f"{code}/{other.name}"))


def _has_no_tex(draw: Callable[[], Question | None]) -> None:
    if question := draw():
        feedback = [mistake.feedback for mistake in question.mistakes]
        for words in (question.prompt, question.hint, *question.labels(), *question.solution, *feedback):
            if found := re.search(rf"{INLINE}|\\(?:frac|binom|times|\()", plain(words or "")):
                raise Refusal(_("A question shows TeX as it was typed: {tex}. Use maths(…).", tex=found[0][:60]))


def _checks(book: Notebook, draws: int, lesson: Lesson) -> Iterator[Check]:
    yield from checking.usual_checks(lesson, draws)
    yield Check("prediction", partial(_has_no_tex, lesson.prediction))
    for kind in lesson.kinds:
        yield Check(kind.make.__name__, partial(_has_no_tex, partial(kind.draw, 0)), f"{kind.make.__name__}: ")
    yield Check("experiment", lambda: settles(lesson.experiment()))
    yield Check("", partial(_alike_in_all_languages, book, lesson))
    for name in sorted(vars(lesson).keys() - vars(Lesson(lesson.name)).keys()):
        yield Check(name, partial(_refuse, _("A lesson has no part called “{name}”.", name=name)))
    if book.number < FIRST_OWN and not any(current().stock.glob(f"*/{book.path.name}")):
        yield Check("", partial(_refuse, _("Numbers below {n} are kept for cardlib’s own lessons.", n=FIRST_OWN)))


def _refuse(reason: str) -> None:
    raise Refusal(reason)


def findings(book: Notebook, draws: int) -> Iterator[BrokenLesson]:
    """Runs every cell, and draws each kind of question so many times."""
    yield from checking.findings(book, partial(_checks, book, draws), every_cell=True)
    if book.declared is not None and not current().problem(book.path):
        yield from map(BrokenLesson, filled_plan(current(), book.number)[1])


if __name__ == "__main__":
    checking.report(partial(findings, draws=int(sys.argv[1])), *sys.argv[2:])
