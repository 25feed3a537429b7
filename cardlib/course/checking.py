"""Finding what would stop a lesson from being taught. `rehearsal` runs this module as a program."""

import faulthandler
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from threading import Thread
from typing import NamedTuple

from cardlib.course.notebook import BrokenLesson, Notebook, read
from cardlib.course.rehearsal import REPORT, SPENT
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.definition import Kind, Lesson
from cardlib.exercises.questions import Question
from cardlib.exercises.trials import Trial
from cardlib.exercises.writing import pictured, plain
from cardlib.locale import _, set_language

DRAWS = 8  # of each kind of question
PATIENCE = 6  # a busy computer may take so many times longer
WORKING = 0.05  # seconds of the processor which show that a lesson is not just waiting


class Check(NamedTuple):
    word: str  # by which the cell at fault is found
    run: Callable[[], object]
    label: str = ""  # starts its complaint


def _typed_back(question: Question | None) -> None:
    """Give the question its own answer, in each form in which it is shown."""
    if question is None:
        return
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
        if seed < DRAWS and _said(kind.draw(seed)) != _said(question):
            raise Refusal(_("Take its numbers from rng alone, or a worksheet and its key will differ."))


def _said(question: Question) -> tuple[str, str]:
    return plain(question.prompt), plain(question.shown_answer())


def _shows_a_go(trial: Trial | None) -> None:
    if trial and trial.run:
        go = trial.run(Random(1))
        _shown = go.remark(), [pictured(item) for items in go.pictures().values() for item in items]


def usual_checks(lesson: Lesson, draws: int = DRAWS) -> Iterator[Check]:
    yield Check("prediction", lambda: _typed_back(lesson.prediction()))
    yield Check("experiment", lambda: _shows_a_go(lesson.experiment()))
    yield Check("figures", lesson.figures)
    for kind in lesson.kinds:
        yield Check(kind.make.__name__, partial(_asks, kind, draws), f"{kind.make.__name__}: ")


def _cell(book: Notebook, word: str) -> int | None:
    """The last of the lesson's cells that has this word."""
    cells = [place for place in book.defining if word and re.search(rf"\b{word}\b", book.code[place])]
    return cells[-1] if cells else None


def findings(
    book: Notebook, checks: Callable[[Lesson], Iterable[Check]] = usual_checks, every_cell: bool = False
) -> Iterator[BrokenLesson]:
    try:
        lesson = book.run(everything=every_cell)
    except BrokenLesson as broken:
        yield broken
        return
    if lesson is None:
        if book.declared is not None:
            yield book.broken(_("Its cells make no Lesson(“{name}”).", name=book.name))
        return
    for word, run, label in checks(lesson):
        try:
            run()
        except Refusal as refusal:
            yield book.broken(f"{label}{refusal}", _cell(book, word))
        except (Exception, SystemExit) as error:
            yield book.blame(error, _cell(book, word))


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


def report(find: Callable[[Notebook], Iterable[BrokenLesson]], path: str, code: str, seconds: str) -> None:
    """Print the findings for `rehearse`, and end this process."""
    faulthandler.enable()
    faulthandler.dump_traceback_later(float(seconds), exit=True)  # it ends this process whatever the lesson is doing
    Thread(target=_watch, args=[float(seconds)], daemon=True).start()
    set_language(code)
    found = [str(broken) for broken in find(read(Path(path)))]
    print(REPORT + json.dumps(list(dict.fromkeys(found))), flush=True)
    os._exit(0)  # whatever threads the lesson has started


if __name__ == "__main__":
    report(findings, *sys.argv[1:])
