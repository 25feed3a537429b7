"""A teacher's own lessons on their way into a backup and out of it, in the table `lesson_files`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from cardlib.classroom import copies
from cardlib.course import parts
from cardlib.course.course import FIRST_OWN, current
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.lab.common import whole_files
from cardlib.locale import LANGUAGES, _
from cardlib.paths import data_folder, notebooks_folder, teachers_notebooks
from cardlib.storage.database import Database, DiskFull, database
from cardlib.unit import declared

SET_ASIDE = "lessons-set-aside"  # in the data folder
_FOLDERS = (*LANGUAGES, parts.NAME, declared.FOLDER)

Files = dict[Path, bytes]  # by their names inside a teacher's folder


def _is_for_lessons(name: Path) -> bool:
    """Nothing else goes into a backup, and nothing else may come out of one."""
    if name.anchor or any(part.startswith(".") for part in name.parts) or re.search("[\0\ud800-\udfff]", str(name)):
        return False
    if len(name.parts) < 2:
        return name.suffix == ".ipynb"
    return name.parts[0] in _FOLDERS and name.suffix != ".sqlite"


def _number(name: Path) -> int | None:
    """That of the lesson whose notebook, plan, part or translation this is."""
    if name.parts[0] == parts.NAME:
        return number_of(name.parts[1].removeprefix("lesson"))
    return number_of(name.name)


def _lessons(names: list[Path]) -> set[int]:
    return {number for name in names if name.suffix == ".ipynb" and (number := _number(name))}


def _read(folder: Path) -> Files:
    found = [file for inner in _FOLDERS for file in copies.files(folder / inner)]
    found += filter(Path.is_file, folder.glob("*.ipynb"))
    names = filter(_is_for_lessons, (file.relative_to(folder) for file in found))
    try:
        return {name: (folder / name).read_bytes() for name in names}
    except OSError as error:
        raise Refusal(_("cardlib cannot read {path}: {reason}", path=error.filename, reason=error.strerror)) from None


def _own(folder: Path) -> Files:
    """Without the files that `cardlib lessons` would give again."""

    def is_ours(name: Path, content: bytes) -> bool:
        ours = notebooks_folder() / name
        return (ours.is_file() and ours.read_bytes() == content) or copies.unedited(folder, folder / name)

    return {name: content for name, content in _read(folder).items() if not is_ours(name, content)}


def _folder(served: bool) -> Path:
    return (current().folder if served else teachers_notebooks(None)).resolve()


def pack(backup: Database) -> None:
    """A file that is still waiting to be written out stands, since it is the one that goes with the work."""
    with backup.transaction():
        for served in (True,) if _folder(True) == _folder(False) else (True, False):
            for name, content in _own(_folder(served)).items():
                backup.rows("INSERT OR IGNORE INTO lesson_files VALUES (?, ?, ?)", name.as_posix(), served, content)


def are_sound(backup: Database) -> bool:
    """Whether each of its files has content, and a name that stays inside the teacher's folder."""
    rows = backup.rows("SELECT path, typeof(content) FROM lesson_files")
    return all(isinstance(path, str) and _is_for_lessons(Path(path)) and kind == "blob" for path, kind in rows)


def held_in(backup: Database) -> tuple[set[int], int]:
    """The numbers of its lessons, and how many of its files belong to none of them."""
    paths = (Path(str(path)) for (path,) in backup.rows("SELECT path FROM lesson_files"))
    names = list(filter(_is_for_lessons, paths))
    lessons = _lessons(names)
    return lessons, sum(_number(name) not in lessons for name in names)


def _in_the_way(present: Files, coming: Files) -> Files:
    """Each file that would be overwritten, and whatever else belongs to another lesson with a number that is coming."""
    numbers = {number for number in _lessons(list(coming)) if number >= FIRST_OWN}
    rivals = (name for name in present if name in coming or _number(name) in numbers)
    return {name: present[name] for name in rivals if present[name] != coming.get(name)}


def _by_path(folders: dict[Path, Files]) -> dict[Path, bytes]:
    return {folder / name: content for folder, files in folders.items() for name, content in files.items()}


@contextmanager
def unpacking(backup: Database) -> Iterator[None]:
    """Write out a backup's lessons, around a block that makes it the data file. If the block fails, no lesson changes.

    A file that is in their way is set aside in the data folder, and all others stay.
    """
    present = {folder: _read(folder) for folder in (_folder(False), _folder(True))}
    wanted = {folder: dict(files) for folder, files in present.items()}
    now, set_aside = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}", {}
    for served in (False, True):  # where the two folders are one, the served files have the last word
        rows = backup.rows("SELECT path, content FROM lesson_files WHERE served = ?", served)
        coming, files = {Path(path): content for path, content in rows}, wanted[_folder(served)]
        for name, content in _in_the_way(files, coming).items():
            set_aside[data_folder() / SET_ASIDE / (now if served else f"{now}-not-served") / name] = content
            del files[name]
        files.update(coming)
    before, after = _by_path(present), _by_path(wanted)
    with whole_files.staged({path: content for path, content in after.items() if content != before.get(path)}):
        with whole_files.staged(set_aside):
            yield
        for path in before.keys() - after.keys():
            with whole_files.explained(path):
                path.unlink(missing_ok=True)
    with suppress(DiskFull):  # they are then found to be in place the next time
        database().rows("DELETE FROM lesson_files")


def _are_waiting() -> bool:
    return bool(database().rows("SELECT 1 FROM lesson_files LIMIT 1"))


def unpack_waiting() -> None:
    """For a backup that was put in place by hand, or a restore that was killed. If it fails, `caution` says so."""
    with suppress(Refusal):
        if _are_waiting() and are_sound(database()):
            with unpacking(database()):
                pass


def caution() -> str:
    message = _(
        "The backup’s lessons are not all in {path} yet. See that it can be written to and that the disk has room, "
        "then open the teacher’s screen again."
    )
    return message.format(path=current().folder) if _are_waiting() else ""
