"""The notebooks of a folder, and the lessons among them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from threading import RLock

from cardlib.course import parts, rehearsal
from cardlib.course.notebook import BrokenLesson, Notebook, read
from cardlib.errors import Refusal
from cardlib.exercises.definition import Lesson, number_of
from cardlib.exercises.mistakes import NAMED, SELF_NAMED
from cardlib.games.records import GAMES
from cardlib.locale import LANGUAGES, _, language
from cardlib.paths import chosen_notebooks, data_folder, notebooks_folder, teachers_notebooks

FIRST_OWN, LAST_OWN = 51, 999  # a teacher's numbers; the lower ones are kept for cardlib's own lessons

loaded: dict[tuple[Path, str], tuple[Notebook, int, Lesson | BrokenLesson]] = {}
_loading = RLock()


class Course:
    """Lessons are listed from their files. One is run only when it is asked for, and again when its files change.

    With a folder, the lessons are that folder's, and any other page that it lacks is cardlib's own; but a pupils'
    page that was deleted from a whole copy stays out. With none, the lessons are cardlib's and those made on the
    teacher's screen, which are kept in the data folder.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.stock = notebooks_folder()
        self.chosen = None if folder is None or Path(folder).resolve() == self.stock else Path(folder).resolve()
        self.folder = teachers_notebooks(self.chosen)  # where a new lesson goes
        self._listed: dict[str, tuple[object, tuple[dict[str, Notebook], dict[int, Notebook]]]] = {}

    def _folders(self, notebook: str = "") -> list[Path]:
        """Where to look for a file: the teacher's folder, then cardlib's own. Give its name if it is a notebook."""
        if notebook and not self._may_come_from_stock(notebook):
            return [self.folder]
        return [self.folder, self.stock]

    def _may_come_from_stock(self, notebook: str) -> bool:
        """A chosen folder gets none of our lessons, and a whole copy gets back only the pages that cannot be spared."""
        if not self.chosen:
            return True
        if number_of(notebook):
            return False
        is_copy = any((self.folder / code / f"{game}.ipynb").is_file() for code in LANGUAGES for game in GAMES)
        needed = read(self.stock / "en" / notebook).settings.keys() & {"server", "teacher", "always"}
        return bool(needed) or not is_copy

    def find(self, name: str) -> Path | None:
        """The file for a page such as "fr/rules/books.md". One that is in a single language serves for all."""
        code, *rest = PurePosixPath(name).parts or [""]
        if code not in LANGUAGES or not rest or any(part[0] == "." or {*part} & {*"\\:\0"} for part in rest):
            return None
        folders = self._folders(rest[0] if rest[0].endswith(".ipynb") else "")
        paths = (folder.joinpath(each, *rest) for each in (code, *LANGUAGES) for folder in folders)
        return next((path for path in paths if os.path.isfile(path)), None)

    def notebooks(self) -> dict[str, Notebook]:
        """Every page, by its file's name without the ending, in the current language if it has that."""
        return dict(self._listing()[0])

    def entries(self) -> dict[int, Notebook]:
        """The lessons' notebooks, by number. Of two with one number it is cardlib's own, or else the shorter name."""
        return dict(self._listing()[1])

    def open_entries(self) -> dict[int, Notebook]:
        """Those that pupils may be offered."""
        return {number: book for number, book in self.entries().items() if not book.for_teachers}

    def _listing(self) -> tuple[dict[str, Notebook], dict[int, Notebook]]:
        """Screens ask at every draw, so it is made again only when a file has changed."""
        files = [
            (entry.name, entry.path, entry.stat().st_mtime_ns, entry.stat().st_size, folder)
            for code in dict.fromkeys((language(), *LANGUAGES))
            for folder in self._folders()
            for entry in parts.within(os.path.join(folder, code))
            if entry.name.endswith(".ipynb")
        ]
        if (kept := self._listed.get(language())) and kept[0] == files:
            return kept[1]
        paths: dict[str, str] = {}
        for name, path, _changed, _size, folder in files:
            if folder in self._folders(name):
                paths.setdefault(name.removesuffix(".ipynb"), path)
        books = {name: read(Path(paths[name])) for name in sorted(paths, key=lambda name: (number_of(name) or 0, name))}
        lessons: dict[int, Notebook] = {}
        for book in sorted(books.values(), key=lambda book: (book.number, not self.is_stock(book), len(book.name))):
            if book.number and (book.declared is not None or book.unreadable):
                lessons.setdefault(book.number, book)
        self._listed[language()] = files, (books, lessons)
        return books, lessons

    def is_stock(self, book: Notebook) -> bool:
        """Whether it has the name of one of cardlib's own notebooks."""
        return (self.stock / language() / book.path.name).is_file()

    def teaching(self, idea: str) -> Notebook | None:
        """The first lesson that says `teaches=[idea]`."""
        for book in self.open_entries().values():
            if idea in (book.declared or {}).get("teaches", ()):
                return book
        return None

    def refresh(self) -> int:
        """Make `parts` this course's, as its files now are."""
        with _loading:
            return parts.use(self._folders())

    def lesson(self, number: int) -> Lesson:
        """Raises `BrokenLesson` if it cannot be run. A number that the folder lacks may still be cardlib's."""
        if type(number) is int:
            entries, ours = self.entries(), self.stock / language()
            if book := entries.get(number) or next(map(read, ours.glob(f"{number:02}-*.ipynb")), None):
                return self._load(book, self.refresh(), entries)
            for book in (*self.notebooks().values(), *map(read, ours.glob("*.ipynb"))):
                match book.settings.get("filed_under"):  # a notebook that is no lesson, but whose work is handed in
                    case {"number": filed, "title": str(title)} if filed == number:
                        return Lesson(f"{number:02}-{book.name}", title=title)
        raise Refusal(_("There is no lesson {number}.", number=repr(number)[:40]))

    def lessons(self) -> list[Lesson]:
        """Those that work. `problems` tells of the others."""
        found, edition, entries = [], self.refresh(), self.entries()
        for book in entries.values():
            with suppress(BrokenLesson):
                found.append(self._load(book, edition, entries))
        return found

    def _vetted(self, book: Notebook, edition: int, entries: dict[int, Notebook]) -> Lesson | None:
        """Raise whatever is known against a notebook. Gives its lesson, if that has been run here as it now is."""
        if flaw := self.flaw(book, entries):
            raise flaw
        if book.declared is not None:
            rehearsal.vet(book, self.chosen, rehearsal.edited(self.folder / parts.NAME, edition))
        ran, then, made = loaded.get((book.path, language()), (None, None, None))
        if ran is not book or then != edition:
            return None
        if isinstance(made, BrokenLesson):  # here, though its rehearsal went well
            raise BrokenLesson(str(made))
        return made

    def _load(self, book: Notebook, edition: int, entries: dict[int, Notebook]) -> Lesson:
        if (made := self._vetted(book, edition, entries)) is None:
            try:
                with _loading:
                    made = self._run(book)
            except BrokenLesson as broken:
                loaded[book.path, language()] = book, edition, broken
                raise
            loaded[book.path, language()] = book, edition, made
        return made

    def _run(self, book: Notebook) -> Lesson:
        made = book.run()
        if made is None:
            raise book.broken(_("Its cells make no Lesson(“{name}”).", name=book.name))
        made.name = book.name
        if vars(made)["title"] is None:
            made.title = book.title
        made.in_language = {code: partial(self.lesson, book.number) for code in LANGUAGES if code != language()}
        return made

    def flaw(self, book: Notebook, entries: dict[int, Notebook] | None = None) -> BrokenLesson | None:
        """What can be seen to be wrong without running anything. Give `entries()` if asking about many."""
        if book.unreadable:
            return book.broken(_("It cannot be read as a notebook: {reason}", reason=book.unreadable))
        if book.declared is None:
            if book.number and self.is_stock(book):
                message = _("Its cells make no Lesson(“{name}”). To get ours back, delete it and run: {command}")
                return book.broken(message.format(name=book.name, command=f'cardlib lessons "{self.folder}"'))
            return None
        if not book.number:
            return book.broken(_("A lesson’s name starts with its number, as its file’s does: “51-two-reds”."))
        if (first := (entries or self.entries()).get(book.number, book)).name != book.name:
            message = _("{other} has the number {n} too. Give this file, and its Lesson(…), a free one such as {free}.")
            return book.broken(message.format(other=first.path.name, n=book.number, free=self.free_number()))
        if not re.fullmatch(r"[\w-]+", book.name, re.ASCII):  # it becomes part of an address
            return book.broken(_("Rename the file, with only digits, hyphens and letters that have no accent."))
        if number_of(str(book.declared.get("name", book.name))) != book.number:
            message = _("Lesson(“{said}”) must have the file’s name, “{name}”.")
            cell = next(place for place in book.defining if "Lesson" in book.code[place])
            return book.broken(message.format(said=book.declared["name"], name=book.name), cell)
        return None

    def problem(self, path: Path) -> BrokenLesson | None:
        """Why a page cannot be opened, if it cannot. An edited lesson is tried in a process of its own first."""
        return next(iter(self.problems([read(path)])), None)

    def problems(self, books: Iterable[Notebook] = ()) -> list[BrokenLesson]:
        """Of these notebooks, or of all."""
        found, edition, (every, entries) = [], self.refresh(), self._listing()
        for book in books or every.values():
            try:
                self._vetted(book, edition, entries)
            except BrokenLesson as broken:
                found.append(broken)
        return found

    def free_number(self, taken: int = 0) -> int:
        """For a new lesson: above every number in the folder, and above `taken`."""
        number = max([FIRST_OWN - 1, taken, *(book.number for book in self.notebooks().values())]) + 1
        if number > LAST_OWN:
            raise Refusal(_("There is no free number left for a lesson."))
        return number


@lru_cache(maxsize=4)
def _course(folder: Path | None, _data: Path) -> Course:
    return Course(folder)


def current() -> Course:
    """The course of `--notebooks`, or of the folder in which this notebook runs, or cardlib's own."""
    return _course(chosen_notebooks(), data_folder())


def lesson_numbers() -> tuple[int, ...]:
    return tuple(current().entries())


def lesson(number: int) -> Lesson:
    return current().lesson(number)


def lessons() -> list[Lesson]:
    return current().lessons()


def mistake_label(id: str) -> str:
    """What a teacher reads for a stored mistake, such as "counted the overlap twice"."""
    if id.startswith(SELF_NAMED):
        return id.removeprefix(SELF_NAMED)
    if id not in NAMED and id != "other":  # a lesson's mistakes are named when it is run
        with suppress(Refusal):
            lesson(number) if (number := number_of(id)) else lessons()
    return NAMED[id].label if id in NAMED else _("made another mistake")
