"""The numbers stored in the lessons' notebooks are compared with those that their cells give."""

import subprocess
import sys

import nbformat
import pytest

from tests.course.lessons import notebook


@pytest.mark.slow
def test_nbval_fails_on_a_changed_number(tmp_path):
    book = notebook(4)
    cells = [cell for cell in book.cells if cell.cell_type == "code"]
    place = next(place for place, cell in enumerate(cells) if "(40, 36)" in str(cell.outputs))
    cells[place].outputs[0].data["text/plain"] = "(40, 37)"
    book.cells = cells[: place + 1]
    nbformat.write(book, tmp_path / "changed.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "--color=no", "--nbval", "--nbval-current-env", "changed.ipynb"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace", timeout=120)
    assert run.returncode == 1 and f"1 failed, {place} passed" in run.stdout, run.stdout + run.stderr
    assert "(40, 37)" in run.stdout and "(40, 36)" in run.stdout
