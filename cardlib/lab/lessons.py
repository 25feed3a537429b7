"""Lessons made from the Lab's questions: writing one's notebooks, and changing its title and its few words.

Code is made only from a sentence that has been read, so from numbers, known names and labels in quotation marks.
A title and a few words go into the first Markdown cell, escaped, and nowhere else.
"""

import html
import json
import unicodedata
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from cardlib.course.course import FIRST_OWN, Course
from cardlib.course.notebook import Notebook, read
from cardlib.errors import Refusal
from cardlib.exercises.writing import literal
from cardlib.lab.asked import Asked, fixed
from cardlib.lab.common import whole_files
from cardlib.lab.new_notebook import CLOSED, LONGEST_TITLE, Cell, as_file, write_lesson
from cardlib.lab.sentences import words
from cardlib.lab.sentences.examples import examples
from cardlib.lab.sentences.model import Sentence
from cardlib.locale import LANGUAGES, _, language

LONGEST_WORDS = 600
_SCREENS = "Experiment, Explain, Footer, Header, Prediction, Questions, Reveal"
_START = "question = Asked(\n"

_PRACTICE = "question.by_hand("
_QUESTIONS = """@lesson.question
def small_pile(rng):
    return question.by_hand(rng, level=1)


@lesson.question
def larger_pile(rng):
    return question.by_hand(rng, level=2)


@lesson.question
def largest_pile(rng):
    return question.by_hand(rng, level=3)"""


def _definition(sentence: Sentence) -> str:
    settings = {
        name: int(text) if text.isdecimal() and name != "own" else text for name, text in fixed(sentence).items()
    }
    return (
        _START
        + "".join(f"    {name}={json.dumps(value, ensure_ascii=False)},\n" for name, value in settings.items())
        + ")"
    )


def made(course: Course) -> list[Notebook]:
    """The lessons of the teacher's folder that ask a question of the Lab, the newest first."""
    own = [book for number, book in course.entries().items() if number >= FIRST_OWN]
    return [b for b in reversed(own) if b.path.is_relative_to(course.folder) and _START in "".join(b.code.values())]


def existing(course: Course, sentence: Sentence) -> Notebook | None:
    """The lesson that asks this, with practice by hand. One with other questions is another lesson."""
    wanted = _definition(sentence), _PRACTICE
    return next((book for book in made(course) if all(part in "".join(book.code.values()) for part in wanted)), None)


def _heading(title: str, text: str) -> str:
    return f"# {literal(title)}" + (f"\n\n{literal(text)}" if text else "")


def _title(course: Course, sentence: Sentence) -> str:
    """That of the Lab's example, or else what is dealt and asked, with a number if another lesson has that title.

    Part of a question would ask something else, so none is cut.
    """
    asking, dealt = words.plain(words.asking(sentence)), words.briefly(sentence)
    title = _("{dealt}. {question}", dealt=dealt, question=asking)
    if len(title) > LONGEST_TITLE - len(" (99)"):
        title = _("{dealt}. {question}", dealt=dealt, question=_("A question from the Lab"))
    for example, link in examples(sentence.house_deck).values():
        if {"deal": "1", **link} == {"deal": "1", **sentence.settings}:
            title = example
    taken = {book.title for book in course.entries().values()}
    return next(each for each in chain([title], (f"{title} ({n})" for n in count(2))) if each not in taken)


def _cells(title: str, sentence: Sentence, asked: Asked, name: str) -> Iterator[Cell]:
    """The lesson's notebook in the current language."""
    imports = f'import cardlib\nfrom cardlib.exercises import Asked, Lesson\n\ncardlib.set_language("{language()}")'
    advice = _(
        "**For the teacher.** This lesson was made in the Lab. Change the question’s settings below, which are those "
        "of the Lab’s link, and the guess, the experiment, the working and the questions all follow. Make the same "
        "change in the other language’s notebook. Keep the lesson’s name: it must be the file’s."
    )
    parts = "\n\nlesson.prediction = question.guess\nlesson.experiment = question.trial"
    plan = [
        "## " + _("Plan"),
        _("Let everyone guess. Pool the goes on the projector, then reveal the answer and go through its working."),
        _("The prediction: **{prediction}**."),
        _("The experiment’s mean settles near {mean:.}. Its standard deviation is {deviation}.")
        if asked.solved.distribution
        else _("The experiment settles near {exact}, or {exact:%}."),
    ]
    yield "markdown", _heading(title, _("Guess, try it with the whole class, then count.")), []
    yield "markdown", advice, ["notebook-only"]
    yield "code", f'{imports}\nlesson = Lesson("{name}", ages=(11, 16))', ["lesson"]
    yield "code", f"from cardlib.widgets import {_SCREENS}\n\nHeader(lesson)", []
    yield "code", _definition(sentence) + parts, ["lesson"]
    for screen in ("Prediction(lesson)", 'Explain(lesson, "guess")', "Experiment(lesson)", "Reveal(lesson)"):
        yield "code", screen, []
    if lines := asked.solved.python:
        yield "markdown", _("The question as it was first asked, in plain Python:"), ["notebook-only"]
        yield "code", lines, ["notebook-only"]
    yield "code", _QUESTIONS, ["lesson"]
    yield "code", "Questions(lesson)", []
    yield "code", "Footer(lesson)", []
    yield "markdown", "\n\n".join(plan), ["plan", "notebook-only"]


def write(course: Course, sentence: Sentence, taken: int = 0) -> Notebook:
    """Save a lesson in every language, or else in none. Gives its notebook in the current one."""
    asked = Asked(**fixed(sentence))
    if asked.solved.distribution and len(asked.solved.distribution) == 1:
        raise Refusal(_("Every go gives the same number, so a class would have nothing to guess."))

    def cells(name: str) -> Iterator[Cell]:
        return _cells(_title(course, sentence), sentence, asked, name)

    name = write_lesson(course, _title(course, sentence), cells, LANGUAGES, taken)
    return read(course.folder / language() / f"{name}.ipynb")


def _one_line(typed: object) -> str:
    text = typed if isinstance(typed, str) else ""
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text).split())


def reword(book: Notebook, title: object, text: object) -> None:
    """Change the heading and the paragraph under it. The rest of the notebook stays as it is."""
    title, text = _one_line(title), _one_line(text)
    if not 0 < len(title) <= LONGEST_TITLE:
        raise Refusal(_("Give the lesson a title of at most {n} characters.", n=LONGEST_TITLE))
    if len(text) > LONGEST_WORDS:
        raise Refusal(_("Keep your words to {n} characters.", n=LONGEST_WORDS))
    with whole_files.explained(book.path):
        content = json.loads(book.path.read_bytes())
    first = content["cells"][0]
    heading, *paragraphs = "".join(first["source"]).split("\n\n")
    if first["cell_type"] != "markdown" or html.unescape(heading.lstrip("# ")).strip() != book.title:
        raise Refusal(_("This lesson no longer starts with its title. Change it in JupyterLab."))
    first["source"] = "\n\n".join([_heading(title, text), *paragraphs[1:]]).splitlines(keepends=True)
    whole_files.write({book.path: as_file(content)})


def files(course: Course, book: Notebook) -> list[Path]:
    """The lesson's notebook in each language that has one."""
    return [path for code in LANGUAGES if (path := course.folder / code / book.path.name).is_file()]


def set_closed(course: Course, book: Notebook, closed: bool) -> None:
    """Keep a lesson from pupils, or let them have it, in every language."""
    changed = {}
    for path in files(course, book):
        if reason := read(path).unreadable:
            raise read(path).broken(_("It cannot be read as a notebook: {reason}", reason=reason))
        with whole_files.explained(path):
            content = json.loads(path.read_bytes())
        content["metadata"].setdefault("cardlib", {})[CLOSED] = closed
        changed[path] = as_file(content)
    whole_files.write(changed)


def delete(course: Course, book: Notebook) -> None:
    for path in files(course, book):
        with whole_files.explained(path):
            path.unlink(missing_ok=True)
