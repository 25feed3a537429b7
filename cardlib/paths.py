"""Where cardlib finds its notebooks and keeps its data."""

import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from cardlib.locale import LANGUAGES

PACKAGE = Path(__file__).resolve().parent
FAULTS = "faults.log"
FULL_LOG, LONGEST_FAULT = 500_000, 50_000  # bytes; characters
PRIVATE, OTHERS = 0o600, 0o077  # a file's rights
NOTEBOOKS = "CARDLIB_NOTEBOOKS"  # what `--notebooks` sets, for this process and its kernels
DATA = "CARDLIB_DATA"  # what `--data` sets, likewise
WINDOWS = sys.platform == "win32"


def chosen_notebooks() -> Path | None:
    """The folder of `--notebooks`, or else the one around the `en` or `fr` folder in which a notebook is running."""
    if chosen := os.environ.get(NOTEBOOKS):
        return Path(chosen)
    here = Path(os.path.abspath(""))
    return here.parent if here.name in LANGUAGES and any(here.glob("*.ipynb")) else None


def notebooks_folder() -> Path:
    """cardlib's own notebooks: inside the package when installed from a wheel, beside it in a checkout."""
    installed = PACKAGE / "notebooks"
    return installed if installed.is_dir() else PACKAGE.parent / "notebooks"


def teachers_notebooks(chosen: Path | None) -> Path:
    """Where a teacher's own notebooks are: the chosen folder, unless that is cardlib's, or else in the data folder."""
    if chosen is None or chosen.resolve() == notebooks_folder():
        return data_folder() / "notebooks"
    return chosen.resolve()


def usual_folders() -> tuple[Path, Path]:
    """Where the data belongs, and where it used to be. Removing the Store's Python deletes its share of AppData."""
    earlier = Path(platformdirs.user_data_dir("cardlib", appauthor=False))
    return Path.home() / "cardlib-data" if WINDOWS else earlier, earlier


def data_folder() -> Path:
    """That of `--data`, or the usual one. The earlier one serves until `cardlib serve` has moved it."""
    if chosen := os.environ.get(DATA):
        return Path(chosen)
    usual, earlier = usual_folders()
    return earlier if not usual.exists() and earlier.exists() else usual


def make_private(*paths: Path) -> None:
    """Take every right to these files from the computer's other accounts. One that is missing is passed over."""
    for path in paths:
        with suppress(OSError):  # some file systems keep no rights
            if (mode := path.stat().st_mode) & OTHERS:
                path.chmod(mode & ~OTHERS)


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
