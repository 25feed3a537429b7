"""Choosing the folder of notebooks for one command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlib.paths import NOTEBOOKS, notebooks_folder


@contextmanager
def using_notebooks(folder: Path | None) -> Iterator[None]:
    """Inside the block, and in the processes that it starts, this is the chosen folder. None is cardlib's own."""
    before = os.environ.get(NOTEBOOKS, "")
    os.environ[NOTEBOOKS] = str((folder or Path(before or notebooks_folder())).resolve())
    try:
        yield
    finally:
        os.environ[NOTEBOOKS] = before
