"""A lesson's page as sections, which a pupil sees one at a time, and the interactives that stand in them."""

import ast
import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardlib import widgets
from cardlib.locale import _, language

UNRUN = {"exercise", "not-served", "skip-execution"}  # the tags of a cell that a page neither shows nor runs
UNSEEN = {*UNRUN, "notebook-only", "plan"}  # tags that keep a cell off the page


class Cell(NamedTuple):
    place: int  # among all the cells, from 1
    section: int  # from 1
    call: str  # the source of the call that ends it, if that may make a screen


class Outline(NamedTuple):
    cells: list[Cell]  # those that are seen
    titles: list[str]  # of the sections
    run: list[int]  # the places of the cells of code that a page runs

    def own_screens(self) -> list[Cell]:
        """The cells that show something of the lesson's own, and not one of cardlib's usual parts."""
        return [cell for cell in self.cells if cell.call and not _usual_part(cell.call)]


def _last_call(source: str) -> str:
    try:
        body = ast.parse(source).body
    except (SyntaxError, ValueError):
        return ""
    match body:
        case [*_before, ast.Expr(ast.Call() as call)] if re.fullmatch(r"(\w+\.)*[A-Z]\w*", ast.unparse(call.func)):
            return ast.unparse(call)
    return ""


def _usual_part(call: str) -> str:
    name = call.partition("(")[0].rpartition(".")[2]
    return name if name in widgets.__all__ else ""


def _outline_of(cells: Iterable[Mapping[str, Any]]) -> Outline:
    """The first section runs as far as the guess. After it, each `##` heading starts one, and so do a few parts."""
    starters = {
        "Experiment": _("The experiment"),
        "Reveal": _("The answer"),
        "Stretch": _("A harder one"),
        "ExamQuestions": _("As in an exam"),
    }
    tagged = [(place, cell, set(cell.get("metadata", {}).get("tags", []))) for place, cell in enumerate(cells, 1)]
    run = [place for place, cell, tags in tagged if cell["cell_type"] == "code" and not UNRUN & tags]
    seen = [(place, cell["cell_type"], "".join(cell["source"])) for place, cell, tags in tagged if not UNSEEN & tags]
    calls = {place: _last_call(source) if sort == "code" else "" for place, sort, source in seen}
    guess_at = next((place for place, call in calls.items() if _usual_part(call) == "Prediction"), 0)
    found, titles, has_screen = list[Cell](), [_("The story and your guess") if guess_at else _("Start")], False
    for place, sort, source in seen:
        heading = re.match(r"\s*## +(.+)", source) if sort == "markdown" else None
        part = _usual_part(calls[place])
        if place > guess_at and found and (heading or (part in starters and has_screen)):
            titles.append(re.sub(r"[*_`$]", "", heading[1]) if heading else starters[part])
            has_screen = False
        has_screen |= bool(calls[place])
        found.append(Cell(place, len(titles), calls[place]))
    return Outline(found, titles, run)


@lru_cache(maxsize=64)
def _read(path: Path, _changed: int, _size: int, _language: str) -> Outline:
    return _outline_of(json.loads(path.read_bytes())["cells"])


def outline(path: Path) -> Outline:
    """Of a notebook that is known to be readable."""
    status = path.stat()
    return _read(path, status.st_mtime_ns, status.st_size, language())
