"""Where cardlib finds its notebooks and keeps its data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from cardlib.locale import LANGUAGES

PACKAGE = Path(__file__).resolve().parent
FAULTS = "faults.log"
FULL_LOG, LONGEST_FAULT = 500_000, 50_000  # bytes; characters
PRIVATE, OTHERS = 0o600, 0o077  # a file's rights
NOTEBOOKS = "CARDLIB_NOTEBOOKS"  # what `--notebooks` sets, for this process and its kernels


def chosen_notebooks() -> Path | None:
    """The folder of `--notebooks`, or else the one around the `en` or `fr` folder in which a notebook is running."""
    if chosen := os.environ.get(NOTEBOOKS):
        return Path(chosen)
    here = Path(os.path.abspath(""))
    return here.parent if here.name in LANGUAGES and any(here.glob("*.ipynb")) else None


@contextmanager
def using_notebooks(folder: Path | None) -> Iterator[None]:
    """Inside the block, and in the processes that it starts, this is the chosen folder. None is cardlib's own."""
    before = os.environ.get(NOTEBOOKS, "")
    os.environ[NOTEBOOKS] = str((folder or Path(before or notebooks_folder())).resolve())
    try:
        yield
    finally:
        os.environ[NOTEBOOKS] = before


def notebooks_folder() -> Path:
    """cardlib's own notebooks: inside the package when installed from a wheel, beside it in a checkout."""
    installed = PACKAGE / "notebooks"
    return installed if installed.is_dir() else PACKAGE.parent / "notebooks"


def teachers_notebooks(chosen: Path | None) -> Path:
    """Where a teacher's own notebooks are: the chosen folder, unless that is cardlib's, or else in the data folder."""
    if chosen is None or chosen.resolve() == notebooks_folder():
        return data_folder() / "notebooks"
    return chosen.resolve()


def data_folder() -> Path:
    """`CARDLIB_DATA`, which `cardlib serve --data` sets for its kernels, or the user's data folder."""
    return Path(os.environ.get("CARDLIB_DATA") or platformdirs.user_data_dir("cardlib", appauthor=False))


def make_private(*paths: Path) -> None:
    """Take every right to these files from the computer's other accounts. One that is missing is passed over."""
    for path in paths:
        with suppress(OSError):  # some file systems keep no rights
            if (mode := path.stat().st_mode) & OTHERS:
                path.chmod(mode & ~OTHERS)


def write_private(path: Path, content: bytes) -> None:
    path.touch(PRIVATE)
    path.write_bytes(content)


def log_fault(text: str) -> None:
    """Keep in the data folder what no pupil may see, such as a traceback. A full log replaces the one before it."""
    path = data_folder() / FAULTS
    with suppress(OSError):
        if path.stat().st_size > FULL_LOG:
            path.replace(path.with_name(f"{FAULTS}.1"))
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        path.touch(PRIVATE)
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {text[:LONGEST_FAULT]}\n")
