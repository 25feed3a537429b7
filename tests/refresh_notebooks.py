"""After editing notebooks: python tests/refresh_notebooks.py FILE...

The code of one in `notebooks/en/` is copied to its translations. Then each is run, to store the outputs that nbval
will compare.
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlib.course.notebook import read
from cardlib.locale import LANGUAGES

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def copy_code(english, translation):
    """A translation keeps its own prose, which is matched by the cells' ids. New prose arrives in English."""
    notebook = nbformat.read(english, as_version=4)
    prose = {}
    if translation.exists():
        before = nbformat.read(translation, as_version=4)
        notebook.metadata = before.metadata
        prose = {cell.id: cell.source for cell in before.cells if cell.cell_type == "markdown"}
    for place, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code":
            cell.source = cell.source.replace('set_language("en")', f'set_language("{translation.parent.name}")')
        elif cell.id in prose:
            cell.source = prose.pop(cell.id)
        else:
            print(f"Translate cell {place} of {translation}")
    for source in prose.values():
        print(f"{translation} has lost a cell that the English no longer has:\n{source}")
    translation.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, translation)


def translations(path):
    return [path.parents[1] / code / path.name for code in LANGUAGES if path.parent.name == "en" and code != "en"]


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    options = {"store_widget_state": False, "record_timing": False, "skip_cells_with_tag": ""}
    NotebookClient(notebook, resources=resources, **options).execute()
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        # A stored reference to a widget shows as an error until its cell is run.
        if output.get("data", {}).pop(WIDGET, None):
            output.metadata[WIDGET] = {}
    nbformat.write(notebook, path)
    if (book := read(path)).defining:  # so that the course need not rehearse it
        notebook.metadata.setdefault("cardlib", {})["tested"] = book.seal
        nbformat.write(notebook, path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLIB_DATA"] = folder
        for path in (Path(name).resolve() for name in sys.argv[1:]):
            refresh(path)
            for translation in translations(path):
                copy_code(path, translation)
                refresh(translation)
