"""Trying an edited lesson in a process of its own, so that one which never ends, or crashes, takes nothing with it."""

import hashlib
import json
import math
import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Literal

from cardlib.course import parts
from cardlib.course.notebook import BrokenLesson, Notebook
from cardlib.locale import _, language
from cardlib.paths import NOTEBOOKS, PACKAGE, data_folder, notebooks_folder

SECONDS = 10  # of the processor, for a lesson's cells and a few draws of each question
AGAIN = 60  # seconds before a lesson that stalled has its second trial
REPORT = "\nfound: "  # in the other process's output, before its findings
SPENT = "\nspent\n"  # in its output too, if it used all its processor time
QUICK_CHECK = ("cardlib.course.checking",)

Ending = Literal["ended", "stopped", "stalled"]  # the last may be the fault of a busy computer

_known: dict[str, tuple[list[str], float]] = {}  # what is wrong, and until what time that stands
_trying: dict[str, Lock] = {}


def rehearse(
    book: Notebook, folder: Path | None, seconds: float = 0, program: Sequence[str] = QUICK_CHECK
) -> tuple[list[str], Ending]:
    """What is wrong, and how the trial ended. `program` is a module that calls `checking.report`, and its arguments."""
    import subprocess

    seconds = seconds or SECONDS
    search = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-m", *program, str(book.path), language(), str(seconds)],
        env={**os.environ, NOTEBOOKS: str(folder or notebooks_folder()), "PYTHONPATH": search, "PYTHONUTF8": "1"},
        cwd=book.path.parent,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if REPORT in done.stdout:
        return json.loads(done.stdout.rpartition(REPORT)[2].splitlines()[0]), "ended"
    lines = []
    for name, line in re.findall(r'File "(.*)", line (\d+)', done.stderr)[::-1]:
        cell = re.match(r"<cell (\d+) of", name)  # the rest of the name may have been escaped or cut
        lines.append((book.cell_file(int(cell[1])) if cell else name, int(line)))
    if "Timeout (" not in done.stderr:
        return [str(book.at(lines, _("It stopped Python.")))], "stopped"
    slow = book.at(lines, _("It had not finished after {n} seconds.", n=round(seconds)))
    return [str(slow)], "stopped" if SPENT in done.stdout else "stalled"


@lru_cache(maxsize=2)
def edited(folder: Path, _edition: int) -> list[bytes]:
    """The files of a teacher's `parts` folder that are not cardlib's own."""
    ours = notebooks_folder() / parts.NAME
    contents = ((ours / Path(name).relative_to(folder), Path(name).read_bytes()) for name in parts.files(folder))
    return sorted(content for twin, content in contents if not twin.is_file() or twin.read_bytes() != content)


def vet(book: Notebook, folder: Path | None, edited_parts: list[bytes]) -> None:
    """Raise `BrokenLesson` unless the lesson runs.

    Each saved state of it is tried once, by whoever asks first; and once more, later, if it stalled.
    """
    if sys.platform == "emscripten" or (not edited_parts and book.settings.get("tested") == book.seal):
        return  # in a browser there are no processes, and the site's build has tried it
    state = f"{book.path} {book.path.stat().st_mtime_ns} {book.seal} {language()}"
    key = hashlib.sha256(b"\0".join([state.encode(errors="replace"), *edited_parts])).hexdigest()[:24]
    with _trying.setdefault(key, Lock()):
        found, until = _known.get(key, ([], 0))
        if until <= time.time():
            found, until = _known[key] = _verdict(book, folder, data_folder() / "rehearsals" / f"{key}.json", found)
    if found:
        raise BrokenLesson(found[0])


def _verdict(book: Notebook, folder: Path | None, note: Path, before: list[str]) -> tuple[list[str], float]:
    """That of the note which all processes share, while it stands. `before` is what an earlier trial found."""
    with suppress(OSError, ValueError):
        before, until = json.loads(note.read_bytes())
        if time.time() < until:
            return before, until
        _write(note, before, time.time() + AGAIN)  # so that no other page waits for the second trial
    found, ending = rehearse(book, folder)
    until = time.time() + AGAIN if ending == "stalled" and not before else math.inf
    if not (ending == "ended" and found):  # an error is quick to find again, and may pass, as a missing file does
        _write(note, found, until)
    return found, until


def _write(note: Path, found: list[str], until: float) -> None:
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(json.dumps([found, until]), encoding="utf-8")
