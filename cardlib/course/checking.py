"""Finding a lesson's mistakes before a class does. `rehearsal` runs this module as a program."""

import faulthandler
import json
import math
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from random import Random
from threading import Thread

from cardlib.art.chance import percent
from cardlib.course.course import FIRST_OWN, current
from cardlib.course.notebook import BrokenLesson, Notebook, read
from cardlib.course.plans import SAMPLES, filled_plan
from cardlib.course.rehearsal import REPORT, SPENT
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.code.simulated import surprise
from cardlib.exercises.definition import Kind, Lesson
from cardlib.exercises.questions import Question
from cardlib.exercises.tally import Tally
from cardlib.exercises.trials import Bar, Trial
from cardlib.exercises.writing import pictured, plain
from cardlib.locale import LANGUAGES, _, set_language, speaking

MOST_GOES, GOING_SECONDS = 20_000, 2
PATIENCE = 6  # a busy computer may take so many times longer
WORKING = 0.05  # seconds of the processor which show that a lesson is not just waiting
SURPRISE = 14.5  # a right experiment goes past this less than once in a million checks (Chernoff's bound)


def _typed_back(question: Question) -> None:
    """Give the question its own answer, in each form in which it is shown."""
    for entry in question.own_answers():
        try:
            right = question.mark(entry).right
        except Unreadable:
            right = False
        if not right:
            raise Refusal(_("Its own answer, {answer}, is not marked right.", answer=plain(question.shown_answer())))


def _asks(kind: Kind, draws: int) -> None:
    for seed in range(draws):
        _typed_back(question := kind.draw(seed))
        if seed < SAMPLES and _said(kind.draw(seed)) != _said(question):
            raise Refusal(_("Take its numbers from rng alone, or a worksheet and its key will differ."))


def _said(question: Question) -> tuple[str, str]:
    return plain(question.prompt), plain(question.shown_answer())


def _settles(trial: Trial | None, thorough: bool) -> None:
    if trial is None or trial.run is None:
        return
    rng, end = Random(1), time.process_time() + GOING_SECONDS
    first = trial.run(rng)
    _shown = first.remark(), [pictured(item) for items in first.pictures().values() for item in items]
    if not thorough or trial.exact is None:
        return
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


def _tasks(book: Notebook, lesson: Lesson, draws: int) -> Iterator[tuple[str, str, Callable[[], object]]]:
    """Each thing to try, with the words that start its complaint, and the code by which its cell is known."""
    yield "", "prediction", lambda: list(map(_typed_back, filter(None, [lesson.prediction()])))
    yield "", "experiment", lambda: _settles(lesson.experiment(), bool(draws))
    yield "", "figures", lesson.figures
    for kind in lesson.kinds:
        name = kind.make.__name__
        yield f"{name}: ", name, lambda kind=kind: _asks(kind, draws or SAMPLES)  # type: ignore[misc]
    if draws:
        yield "", "", lambda: _alike_in_all_languages(book, lesson)


def _cell(book: Notebook, word: str) -> int | None:
    """The last of the lesson's cells that has this word."""
    cells = [place for place in book.defining if word and re.search(rf"\b{word}\b", book.code[place])]
    return cells[-1] if cells else None


def findings(book: Notebook, draws: int) -> Iterator[BrokenLesson]:
    """With no `draws`, only what would stop the lesson from being taught."""
    try:
        lesson = book.run(everything=bool(draws))
    except BrokenLesson as broken:
        yield broken
        return
    if lesson is None:
        if book.declared is not None:
            yield book.broken(_("Its cells make no Lesson(“{name}”).", name=book.name))
        return
    for label, word, task in _tasks(book, lesson, draws):
        try:
            task()
        except Refusal as refusal:
            yield book.broken(f"{label}{refusal}", _cell(book, word))
        except (Exception, SystemExit) as error:
            yield book.blame(error, _cell(book, word))
    if draws:
        for name in sorted(vars(lesson).keys() - vars(Lesson(lesson.name)).keys()):
            yield book.broken(_("A lesson has no part called “{name}”.", name=name), _cell(book, name))
        if book.number < FIRST_OWN and not any(current().stock.glob(f"*/{book.path.name}")):
            yield book.broken(_("Numbers below {n} are kept for cardlib’s own lessons.", n=FIRST_OWN))
        if not current().problem(book.path):
            yield from map(BrokenLesson, filled_plan(current(), book.number)[1])


def _watch(seconds: float) -> None:
    """Put off the end of this process while the lesson is at work, until it has had its seconds of the processor."""
    start, first = time.monotonic(), time.process_time()
    last = first
    while (waited := time.monotonic() - start) < PATIENCE * seconds:
        if (now := time.process_time()) - first > seconds and waited > seconds:  # several threads may be adding to it
            os.write(1, SPENT.encode())
            break
        if now - last > WORKING:
            faulthandler.dump_traceback_later(seconds, exit=True)
            last = now
        time.sleep(0.2)
    faulthandler.dump_traceback_later(0.001, exit=True)


def _main(path: str, code: str, draws: str, seconds: str) -> None:
    faulthandler.enable()
    faulthandler.dump_traceback_later(float(seconds), exit=True)  # it ends this process whatever the lesson is doing
    Thread(target=_watch, args=[float(seconds)], daemon=True).start()
    set_language(code)
    found = [str(broken) for broken in findings(read(Path(path)), int(draws))]
    print(REPORT + json.dumps(list(dict.fromkeys(found))), flush=True)
    os._exit(0)  # whatever threads the lesson has started


if __name__ == "__main__":
    _main(*sys.argv[1:])
