"""Adding, replacing and deleting one question's cell in a lesson. All else in its notebook stays as it is."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from cardlib.course.course import Course
from cardlib.course.notebook import Notebook, digest, read
from cardlib.errors import Refusal
from cardlib.exercises.writing import literal
from cardlib.lab.common import whole_files
from cardlib.lab.new_notebook import WRITTEN, Cell, as_file, write_lesson
from cardlib.lab.own_questions.cells import id_in, question_in, source_of
from cardlib.lab.own_questions.question import OwnQuestion
from cardlib.locale import LANGUAGES, _, language
from cardlib.storage.database import database

DELETED = "deleted_questions"  # in a notebook's settings: ids that may not come back
_IMPORT = re.compile(r"^from cardlib\.exercises import (\([^)]*|.*)\bOwnQuestion\b", re.MULTILINE)


class Overtaken(Refusal):
    """The saved question is no longer the one from which the teacher started."""

    def __init__(self) -> None:
        super().__init__(_("That question has been changed or deleted in another window, so nothing was done."))


class Saved(NamedTuple):
    book: Notebook
    place: int  # among all the notebook's cells, from 1
    id: str

    @property
    def source(self) -> str:
        return self.book.code[self.place]

    @property
    def stamp(self) -> str:
        return digest([self.source.strip()])


def made(course: Course) -> list[Notebook]:
    """The lessons that take such questions, the newest first."""
    own = (book for book in reversed(course.entries().values()) if book.path.is_relative_to(course.folder))
    return [book for book in own if any(map(_IMPORT.search, book.code.values()))]


def saved_in(book: Notebook) -> list[Saved]:
    return [Saved(book, place, id) for place, source in book.code.items() if (id := id_in(source))]


def editable(course: Course, saved: Saved) -> OwnQuestion | None:
    """None if it has been changed in JupyterLab, or copied there, since the copy would not follow a change."""
    copies = sum(other.id == saved.id for other in saved_in(saved.book))
    return question_in(saved.source) if copies == 1 and not _is_translated(course, saved.book) else None


def _is_translated(course: Course, book: Notebook) -> bool:
    return sum((course.folder / code / book.path.name).is_file() for code in LANGUAGES) > 1


def lesson_named(course: Course, name: object) -> Notebook:
    for book in made(course):
        if book.name == name:
            return book
    raise Refusal(_("That lesson is no longer there."))


def find(course: Course, lesson: object, id: object, stamp: object) -> Saved:
    """A saved question, if it is still as it was when it had this stamp."""
    for saved in (saved for book in made(course) if book.name == lesson for saved in saved_in(book)):
        if (saved.id, saved.stamp) == (id, stamp) and editable(course, saved):
            return saved
    raise Overtaken


def save(course: Course, question: OwnQuestion, lesson: str, stamp: str, title: str, taken: int) -> Notebook:
    """In place of the question with this stamp; or else in the lesson with this name, or a closed one with this title.

    A lesson is made if need be, closed to pupils and numbered above `taken`.
    Saving the same question again changes nothing.
    """
    source = source_of(question)
    with database().transaction():  # whose lock keeps two windows from writing at once
        books = made(course)
        twins = [saved for book in books for saved in saved_in(book) if saved.id == question.id]
        if same := [saved.book for saved in twins if saved.source.strip() == source]:
            return same[0]
        if stamp:
            book, place, _id = find(course, lesson, question.id, stamp)
            with _changing(book) as content:
                content["cells"][place - 1]["source"] = source.splitlines(keepends=True)
            return book
        if twins or any(question.id in book.settings.get(DELETED, ()) for book in books):
            raise Overtaken
        if lesson := lesson or next((book.name for book in books if book.title == title and book.for_teachers), ""):
            return _add(course, lesson_named(course, lesson), question)
        name = write_lesson(course, title, lambda name: _cells(name, title, source), [language()], taken, closed=True)
        return read(course.folder / language() / f"{name}.ipynb")


def _add(course: Course, book: Notebook, question: OwnQuestion) -> Notebook:
    """After the last of the cells that define the lesson."""
    if _is_translated(course, book):
        raise Refusal(_("That lesson now has a notebook in each language. Change it in JupyterLab, or choose another."))
    cell = {
        "cell_type": "code",
        "id": question.id,
        "metadata": {"tags": ["lesson"]},
        "execution_count": None,
        "outputs": [],
        "source": source_of(question).splitlines(keepends=True),
    }
    with _changing(book) as content:
        content["cells"].insert(book.defining[-1], cell)
    return book


def delete(course: Course, lesson: object, id: object, stamp: object) -> None:
    with database().transaction():
        book, place, _id = find(course, lesson, id, stamp)
        with _changing(book) as content:
            del content["cells"][place - 1]
            content["metadata"].setdefault("cardlib", {}).setdefault(DELETED, []).append(id)


def is_spent(book: Notebook) -> bool:
    """Whether it has no question left, and neither a cell nor any code of the teacher's own."""
    if saved_in(book) or book.settings.get(WRITTEN) != digest(book.code.values()):
        return False
    with whole_files.explained(book.path):
        cells = json.loads(book.path.read_bytes())["cells"]
    return len(cells) == len(list(_cells(book.name, book.title, ""))) - 1


def _code(content: dict[str, Any]) -> list[str]:
    return ["".join(cell["source"]) for cell in content["cells"] if cell["cell_type"] == "code"]


@contextmanager
def _changing(book: Notebook) -> Iterator[dict[str, Any]]:
    """The notebook as JSON, which is written back after the block. Code that was all ours is still known to be."""
    with whole_files.explained(book.path):
        content = json.loads(book.path.read_bytes())
    places = [place for place, cell in enumerate(content["cells"], 1) if cell["cell_type"] == "code"]
    if dict(zip(places, _code(content), strict=True)) != book.code:
        raise Overtaken
    yield content
    if book.settings.get(WRITTEN) == digest(book.code.values()):
        content["metadata"]["cardlib"][WRITTEN] = digest(_code(content))
    whole_files.write({book.path: as_file(content)})


def _cells(name: str, title: str, source: str) -> Iterator[Cell]:
    """One notebook serves every language, so it sets none, and a key cannot differ between two."""
    advice = _(
        "**For the teacher.** Each question has a cell, written by the page “Your own questions”. You may add cells of "
        "your own. Keep each question’s id, and the lesson’s name: it must be the file’s."
    )
    plan = _("These questions are the same for every pupil. The worksheet’s key has their answers.")
    imports = "from cardlib.exercises import Lesson, OwnQuestion"
    yield "markdown", f"# {literal(title)}", []
    yield "markdown", advice, ["notebook-only"]
    yield "code", f'{imports}\n\nlesson = Lesson("{name}", ages=(11, 16))', ["lesson"]
    yield "code", source, ["lesson"]
    yield "code", "from cardlib.widgets import Footer, Header, Questions\n\nHeader(lesson)", []
    yield "code", "Questions(lesson)", []
    yield "code", "Footer(lesson)", []
    yield "markdown", f"## {_('Plan')}\n\n{plan}", ["plan", "notebook-only"]
