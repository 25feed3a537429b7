"""One notebook file: what can be read from it without running it, and running the cells that define its lesson."""

import ast
import hashlib
import html
import json
import linecache
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardlib.errors import Refusal
from cardlib.exercises.definition import ANY_AGE, Lesson, number_of
from cardlib.games.card_text import as_card
from cardlib.games.cards import JOKER, PACK
from cardlib.locale import LANGUAGES, _, language, speaking
from cardlib.paths import notebooks_folder

# A cell that plainly adds to the lesson counts, should its tag have been forgotten.
_DEFINES = re.compile(r"^(?:@lesson\.|lesson\.\w+ *(?:=|\()|\w+ *= *(?:\w+\.)*Lesson\()", re.MULTILINE)


def digest(cells: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(cells).encode(errors="replace")).hexdigest()[:16]


def holds_solutions(file: Path) -> bool:
    return file.name.lower().startswith("solutions")


class BrokenLesson(Refusal):
    """Names the file, the cell and the cause. That is for a teacher; a pupil is told `plain()`."""

    @staticmethod
    def plain() -> str:
        return _("This lesson is not working just now. Please tell your teacher.")


@dataclass(frozen=True)
class Notebook:
    path: Path
    title: str
    summary: str = ""
    settings: dict[str, Any] = field(default_factory=dict)  # "cardlib" in its metadata
    code: dict[int, str] = field(default_factory=dict)  # by place among all the cells, from 1
    defining: tuple[int, ...] = ()  # the places of the lesson's own cells
    declared: dict[str, Any] | None = None  # the plain arguments of its `Lesson(...)`, if it has one
    has_plan: bool = False  # in cells tagged "plan"
    unreadable: str = ""  # why, if it is no notebook

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> int:
        """0 if its name starts with none."""
        return number_of(self.name) or 0

    @property
    def language(self) -> str:
        return self.path.parent.name if self.path.parent.name in LANGUAGES else language()

    @property
    def ages(self) -> tuple[int, int] | None:
        ages = (self.declared or {}).get("ages") or re.findall(r"\d+", str(self.settings.get("ages")))
        with suppress(TypeError, ValueError):
            youngest, oldest = map(int, ages)
            return youngest, oldest
        return None if self.declared is None else ANY_AGE

    @property
    def for_teachers(self) -> bool:
        return bool(self.settings.get("teacher"))

    @property
    def seal(self) -> str:
        """Stands for the lesson's code. A notebook whose settings hold it was tested as it is."""
        return digest(self.code[place] for place in self.defining)

    def broken(self, cause: str, cell: int | None = None) -> BrokenLesson:
        where = f"{self.path.parent.name}/{self.path.name}"
        if cell is None:
            return BrokenLesson(_("{file}: {cause}", file=where, cause=cause))
        return BrokenLesson(_("{file}, cell {n}: {cause}", file=where, n=cell, cause=cause))

    def cell_file(self, place: int) -> str:
        return f"<cell {place} of {self.path}>"

    def blame(self, error: BaseException, cell: int | None = None) -> BrokenLesson:
        """An exception in a teacher's words: the last of this notebook's lines, or its parts', that it came through."""
        if isinstance(error, BrokenLesson):
            return error
        lines = [(frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)]
        cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError):
            lines.append((error.filename or "", error.lineno or 0))
            cause = f"{type(error).__name__}: {error.msg}"
        if isinstance(error, NameError) and error.name:
            untagged = (source for place, source in self.code.items() if place not in self.defining)
            if any(re.search(rf"\b{error.name}\b", source) for source in untagged):
                cause += ". " + _("If another cell defines it, give that cell the tag “lesson”.")
        if isinstance(error, AttributeError) and type(text := error.obj) is str:
            if hasattr(card := as_card(text), error.name or ""):
                call = f'{type(card).__name__}("{text}")'
                cause = _("“{text}” is plain text, where a card is needed. Write {call}.", text=text, call=call)
                lines += self._setting(text)
            elif any(hasattr(card, error.name or "") for card in (JOKER, *PACK)):
                cause = _("“{text}” is plain text, and names no card.", text=text[:40])
                lines += self._setting(text)
        return self.at(lines, cause[:400], cell)

    def _setting(self, text: str) -> list[tuple[str, int]]:
        """The lines that set a variable to this text."""
        sets = re.compile(rf"""\w+ *= *["']{re.escape(text)}["']""").match
        every = ((place, n, line) for place, code in self.code.items() for n, line in enumerate(code.splitlines(), 1))
        return [(self.cell_file(place), n) for place, n, line in every if sets(line)]

    def at(self, lines: list[tuple[str, int]], cause: str, cell: int | None = None) -> BrokenLesson:
        """`lines` are the files and line numbers of a stack, outermost first. If none is a cell's, `cell` is named."""
        cells, where = {self.cell_file(place): place for place in self.code}, ""
        for name, line in lines:
            if name in cells:
                cell = cells[name]
                source = "".join(self.code[cell].splitlines()[line - 1 : line]).strip()
                where = _("Line {n} is: {source}", n=line, source=source[:120])
            elif "parts" in Path(name).parts[-3:-1]:
                where = _("It is in {file}, line {n}.", file="/".join(Path(name).parts[-2:]), n=line)
        return self.broken(f"{cause.rstrip('.')}. {where}".strip(), cell)

    def run_cells(self, places: Iterable[int], showing: bool = False) -> dict[str, Any]:
        """Gives the names that they set. Unless `showing`, a screen that ends a cell is not made."""
        names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_shown, **_how: None}
        try:
            with speaking(self.language, firmly=True), _beside(self.path):
                for place in places:
                    self._run_cell(place, names, showing)
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error
        return names

    def run(self, everything: bool = False) -> Lesson | None:
        """Run the lesson's cells, or all, and give the lesson that they make."""
        names = self.run_cells(self.code if everything else self.defining, everything)
        made = [value for value in names.values() if isinstance(value, Lesson) and value.number == self.number]
        return made[-1] if made else None

    def _run_cell(self, place: int, names: dict[str, Any], showing: bool) -> None:
        source, file = self.code[place], self.cell_file(place)
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # for `inspect`
        tree = _parsed(source, file)
        last = tree.body[-1] if tree.body else None
        shown = isinstance(last, ast.Expr) and isinstance(last.value, ast.Call) and ast.unparse(last.value.func)
        if shown and not showing and re.fullmatch(r"(\w+\.)*[A-Z]\w*", shown):
            tree.body.pop()  # it only makes a screen to show
        exec(compile(tree, file, "exec", dont_inherit=True), names)


@contextmanager
def _beside(path: Path) -> Iterator[None]:
    """As in Jupyter, a teacher's cells can open and import what lies in the notebook's folder."""
    if path.is_relative_to(notebooks_folder()):
        yield
        return
    sys.path.append(str(path.parent))
    try:
        with chdir(path.parent):
            yield
    finally:
        sys.path.remove(str(path.parent))


def _parsed(source: str, file: str = "") -> ast.Module:
    try:
        return ast.parse(source, file)
    except SyntaxError:  # perhaps only because of IPython's own lines, such as %matplotlib
        return ast.parse(re.sub(r"(?m)^[%!]+\w.*", "", source), file)


def _declared(sources: list[str]) -> dict[str, Any] | None:
    for source in sources:
        with suppress(SyntaxError, ValueError):
            for call in ast.walk(_parsed(source)):
                if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "Lesson":
                    found = {}
                    given = [
                        *zip(("name", "ages"), call.args, strict=False),
                        *((k.arg, k.value) for k in call.keywords),
                    ]
                    for name, value in given:
                        with suppress(ValueError, TypeError):
                            found[str(name)] = ast.literal_eval(value)
                    return found
    return {} if sources else None


def read(path: Path) -> Notebook:
    """Never fails: a file that is no notebook says why in `unreadable`."""
    try:
        status = path.stat()
        return _read(path, status.st_mtime_ns, status.st_size)
    except OSError as error:
        return Notebook(path, path.stem, unreadable=str(error.strerror))


@lru_cache(maxsize=512)
def _read(path: Path, _changed: int, _size: int) -> Notebook:
    found = Notebook(path, path.stem)
    try:
        book = json.loads(path.read_bytes())
        cells = [
            (place, cell["cell_type"], "".join(cell["source"]), cell.get("metadata", {}).get("tags", []))
            for place, cell in enumerate(book["cells"], 1)
        ]
        settings = dict(book["metadata"].get("cardlib", {}))
        code = {place: source for place, kind, source, _tags in cells if kind == "code"}
        defining = [place for place, _kind, text, tags in cells if "lesson" in tags or _DEFINES.search(text)]
        has_plan = any(kind == "markdown" and "plan" in tags and source for _place, kind, source, tags in cells)
    except ValueError as error:
        return replace(found, unreadable=str(error))
    except (LookupError, TypeError, AttributeError) as error:
        return replace(found, unreadable=f"{type(error).__name__}: {error}")
    prose = "\n".join(source for _place, kind, source, tags in cells if kind == "markdown" and "plan" not in tags)
    heading = re.search(r"^#+ +(.+)", prose, re.MULTILINE)
    opening = next((source for _place, kind, source, _tags in cells if kind == "markdown"), "")
    summary = html.unescape(re.sub(r"[*_`]", "", [*opening.split("\n\n"), ""][1]))
    places = tuple(place for place in defining if place in code)
    declared = _declared([code[place] for place in places])
    title = html.unescape(heading[1].strip()) if heading else path.stem
    return Notebook(path, title, summary, settings, code, places, declared, has_plan)
