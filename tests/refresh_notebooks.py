"""Run notebooks and store the outputs that nbval will compare: python tests/refresh_notebooks.py FILE..."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from cardlib.course.notebook import read

WIDGET = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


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
        for name in sys.argv[1:]:
            refresh(Path(name))
