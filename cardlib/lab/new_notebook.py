"""Saving a new notebook in a teacher's own folder, for “Teach this” and for `cardlib lessons --new`."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cardlib.course.course import Course
from cardlib.errors import Refusal
from cardlib.locale import _, language

LONGEST_TITLE = 100

Cell = tuple[str, str, Sequence[str]]  # "markdown" or "code", its text, and its tags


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
