"""Saving a new notebook in a teacher's own folder, for “Teach this” and for `cardlib lessons --new`."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from cardlib.course.course import Course
from cardlib.course.notebook import digest
from cardlib.errors import Refusal
from cardlib.lab.common import whole_files
from cardlib.locale import _, speaking

LONGEST_TITLE = 100
WRITTEN = "written"  # in a notebook's settings: the digest of its code as cardlib wrote it
CLOSED = "teacher"  # there too: the setting behind `Notebook.for_teachers`

Cell = tuple[str, str, Sequence[str]]  # "markdown" or "code", its text, and its tags


def write_lesson(
    course: Course,
    title: str,
    cells: Callable[[str], Iterable[Cell]],
    languages: Iterable[str],
    taken: int,
    closed: bool = False,
) -> str:
    """Save a new lesson in all of these languages or in none, numbered above `taken`, and give its name.

    `cells` is given that name, in each language. A `closed` lesson is kept from pupils.
    """
    if not title.strip() or len(title) > LONGEST_TITLE:
        raise Refusal(_("Give the lesson a title of at most {n} characters.", n=LONGEST_TITLE))
    spelt = title.casefold().replace("œ", "oe").replace("æ", "ae")
    letters = "".join(c for c in unicodedata.normalize("NFKD", spelt) if not unicodedata.combining(c))
    words = "-".join(re.findall("[a-z0-9]+", letters))[:40].strip("-")
    name = f"{course.free_number(taken)}-{words or 'lesson'}"
    notebooks = {}
    for code in languages:
        with speaking(code):
            notebooks[course.folder / code / f"{name}.ipynb"] = _notebook(list(cells(name)), closed)
    whole_files.write(notebooks)
    return name


def _notebook(cells: Sequence[Cell], closed: bool) -> bytes:
    written = digest(source.strip() for kind, source, _tags in cells if kind == "code")
    book = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{place}", "metadata": {"tags": list(tags)} if tags else {}}
            | ({"execution_count": None, "outputs": []} if kind == "code" else {})
            | {"source": source.strip().splitlines(keepends=True)}
            for place, (kind, source, tags) in enumerate(cells, 1)
        ],
        "metadata": {
            "cardlib": {WRITTEN: written} | ({CLOSED: True} if closed else {}),
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return as_file(book)


def as_file(notebook: object) -> bytes:
    """Laid out as Jupyter saves it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
