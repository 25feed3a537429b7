"""A teacher's own folder: a copy of the notebooks, and new lessons."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cardlib.course.course import Course
from cardlib.errors import Refusal
from cardlib.locale import _, language

RECORD = ".cardlib-copied"  # a hash of each file as it was copied, to tell an old lesson from an edited one
LONGEST_TITLE = 100

Cell = tuple[str, str, Sequence[str]]  # "markdown" or "code", its text, and its tags


def _hash(name: Path, content: bytes) -> str:
    return hashlib.sha256(name.as_posix().encode() + content).hexdigest()


def _copied(folder: Path) -> set[str]:
    record = folder / RECORD
    return set(record.read_text(encoding="utf-8", errors="replace").split()) if record.is_file() else set()


def unedited(folder: Path, file: Path) -> bool:
    """Whether a file is still as `copy` wrote it."""
    return file.is_relative_to(folder) and _hash(file.relative_to(folder), file.read_bytes()) in _copied(folder)


def files(folder: Path) -> list[Path]:
    """All but checkpoints, caches and other hidden files."""
    found = ((file, file.relative_to(folder).parts) for file in sorted(folder.rglob("*")) if file.is_file())
    return [file for file, parts in found if not any(part.startswith((".", "__")) for part in parts)]


def copy(source: Path, folder: Path, content_of: Callable[[Path], bytes | None], overwrite: bool = False) -> list[Path]:
    """Copy what is new, and update what the teacher has not changed. Gives the files that were left alone.

    A file whose content is None is not copied.
    """
    copied, now, kept = _copied(folder), set(), []
    for original in files(source):
        name = original.relative_to(source)
        file, content = folder / name, content_of(original)
        if content is None:
            continue
        present = file.read_bytes() if file.exists() else None
        if present not in (None, content) and not overwrite and _hash(name, present or b"") not in copied:
            kept.append(name)
            continue
        if present != content:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        now.add(_hash(name, content))
    (folder / RECORD).write_text("\n".join(sorted(now)), encoding="utf-8")
    return kept


def write_lesson(course: Course, title: str, cells: Callable[[str], Iterable[Cell]], taken: int = 0) -> Path:
    """Save a new lesson in the current language, numbered above `taken`. `cells` is given the lesson's name."""
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise Refusal(_("Give the lesson a title of at most {n} characters.", n=LONGEST_TITLE))
    letters = "".join(c for c in unicodedata.normalize("NFKD", title) if not unicodedata.combining(c))
    words = "-".join(re.findall("[a-z0-9]+", letters.lower()))[:40].strip("-")
    name = f"{course.free_number(taken)}-{words or 'lesson'}"
    return write_notebook(course, name, cells(name))


def write_notebook(course: Course, name: str, cells: Iterable[Cell]) -> Path:
    """Save a new notebook in the current language's folder."""
    book = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{place}", "metadata": {"tags": list(tags)} if tags else {}}
            | ({"execution_count": None, "outputs": []} if kind == "code" else {})
            | {"source": source.strip().splitlines(keepends=True)}
            for place, (kind, source, tags) in enumerate(cells, 1)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    path = course.folder / language() / f"{name}.ipynb"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(json.dumps(book, indent=1, ensure_ascii=False) + "\n")
    except OSError as error:
        raise Refusal(_("cardlib cannot write to {path}: {reason}", path=path, reason=error.strerror)) from None
    return path


def new_lesson(course: Course, title: str, taken: int = 0) -> Path:
    """A working lesson to change, made from `LANGUAGE/teacher/new-lesson.ipynb`."""
    title = " ".join(title.split())
    model = json.loads((course.stock / language() / "teacher" / "new-lesson.ipynb").read_bytes())

    def cells(name: str) -> Iterable[Cell]:
        for place, cell in enumerate(model["cells"]):
            source = re.sub(r'(?<=Lesson\(")[^"]*', name, "".join(cell["source"]))
            source = source if place else f"# {title}\n" + source.partition("\n")[2]
            yield cell["cell_type"], source, cell["metadata"].get("tags", [])

    return write_lesson(course, title, cells, taken)
