"""On Windows: moving the data out of AppData, where removing the Microsoft Store's Python would delete it.

That Python's writes to AppData go to a private folder of its package, which it sees merged with the real one.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from cardlib import paths
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import FILE

_PRIVATE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/cardlib"  # one for each version


def _applies() -> bool:
    return paths.WINDOWS and not os.environ.get(paths.DATA)


def _earlier_folders() -> list[Path]:
    """Those that hold a data file or lessons, by their real paths. First comes the one that this Python has used."""
    _usual, earlier = paths.usual_folders()
    found = []
    for pattern in (FILE, "notebooks/*/*.ipynb"):
        private = earlier.parent.glob(f"{_PRIVATE}/{pattern}")
        latest_first = sorted(private, key=lambda file: file.stat().st_mtime, reverse=True)
        found += [file.resolve().parents[pattern.count("/")] for file in (*earlier.glob(pattern), *latest_first)]
    return list(dict.fromkeys(found))


def _is_in_use(file: Path) -> bool:
    """If it is not, this also copies its log into it."""
    try:
        with closing(sqlite3.connect(file, timeout=0)) as probe:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY  # a damaged file is explained once it has moved
    return False


def move_to_safety() -> str:
    """Call it before the data file is opened. Gives what to tell the teacher, if anything was moved.

    The folder is renamed in one step, so a process that is killed leaves all of it in one place or the other.
    """
    if not _applies():
        return ""
    usual, earlier = paths.usual_folders()
    source = next((folder for folder in _earlier_folders() if (folder / FILE).exists()), None)
    with suppress(OSError):  # `cautions` tells of whatever stays behind
        if source is None:
            usual.mkdir(exist_ok=True)
            return ""
        if usual.exists():
            usual.rmdir()  # only if it is empty
        file = earlier / FILE if (earlier / FILE).exists() else source / FILE  # its log may be in the merged folder
        if file.stat().st_size and _is_in_use(file):  # SQLite would drop the log of a file that was emptied
            message = _("Another cardlib is using {path}, which has to be moved. Stop it, then start this one again.")
            raise Refusal(message.format(path=source))
        source.rename(usual)
        return _("Your classes and lessons have moved from {old} to {new}.", old=source, new=usual)
    return ""


def cautions() -> list[str]:
    """One for each folder of an earlier release that still holds something."""
    if not _applies():
        return []
    usual, earlier = paths.usual_folders()
    in_use = _(
        "Your data is in {old}, where removing Python may delete it. Stop cardlib, move that folder, and name it {new}."
    )
    unused = _(
        "{old} also holds classes or lessons, which are not shown here. To see them, start cardlib with --data and "
        "that folder. Once you need nothing in it, delete it."
    )
    used = (earlier / FILE).resolve().parent if paths.data_folder() == earlier else None
    return [(in_use if folder == used else unused).format(old=folder, new=usual) for folder in _earlier_folders()]
