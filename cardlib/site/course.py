"""What the site takes from the course: fresh outputs for its pages, and the lessons' code for Practice."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from cardlib.course import parts
from cardlib.course.notebook import Notebook, read
from cardlib.exercises import Course
from cardlib.locale import LANGUAGES, language, speaking
from cardlib.paths import notebooks_folder
from cardlib.unit import declared

SECONDS = 60  # for a cell


def rules_pages(course: Course) -> list[str]:
    found = (path for folder in (course.folder, course.stock) for path in folder.glob("*/rules/*.md"))
    return sorted({f"rules/{path.name}" for path in found})


def with_outputs(path: Path) -> dict[str, Any]:
    """A notebook as JSON. Only those of cardlib's own, which are tested, are trusted to have today's outputs."""
    book, ours = read(path), notebooks_folder() / path.parent.name / path.name
    notebook: dict[str, Any] = json.loads(path.read_bytes())
    tested = not book.defining or book.settings.get("tested") == book.seal
    if tested and ours.is_file() and read(ours).code == book.code and _has_run(notebook):
        return notebook
    import nbformat
    from nbclient import NotebookClient

    fresh = nbformat.reads(json.dumps(notebook), as_version=4)
    fresh["cells"].insert(0, nbformat.v4.new_code_cell(f"import cardlib\ncardlib.set_language({language()!r})"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        NotebookClient(
            fresh,
            kernel_name="python3",
            timeout=SECONDS,
            allow_errors=True,
            resources={"metadata": {"path": str(path.parent)}},
        ).execute(env={**os.environ, "CARDLIB_DATA": data}, stderr=subprocess.DEVNULL)
    for place, cell in enumerate(fresh["cells"]):
        for error in (output for output in cell.get("outputs", []) if output["output_type"] == "error"):
            if "notebook-only" not in cell["metadata"].get("tags", []):
                raise book.broken(f"{error['ename']}: {error['evalue']}", place)
    del fresh["cells"][0]  # so that each cell has its own place again
    return dict(fresh)


def _has_run(notebook: dict[str, Any]) -> bool:
    return any(cell.get("outputs") for cell in notebook["cells"])


def _bare(book: Notebook) -> bytes:
    """Just what lists and runs a lesson: its heading, and its own cells."""
    cells = [{"cell_type": "markdown", "source": f"# {book.title}"}]
    own = [{"cell_type": "code", "source": book.code[n], "metadata": {"tags": ["lesson"]}} for n in book.defining]
    return json.dumps({"cells": [*cells, *own], "metadata": {}}).encode()


def for_the_browser(course: Course) -> dict[str, bytes]:
    """The files of a notebooks' folder with the lessons that are open to pupils, and no plan or stored output."""
    files = {}
    for folder in (course.stock, course.folder):
        for path in (*map(Path, sorted(parts.files(folder / parts.NAME))), *(folder / declared.FOLDER).glob("*.toml")):
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    for code in LANGUAGES:
        with speaking(code):
            for book in course.open_entries().values():
                files[f"{book.language}/{book.path.name}"] = _bare(book)
    return files
