"""A teacher's copy of the notebooks, which can be brought up to date without losing their changes."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cardlib.classroom.needed_parts import held_back, lesson_of
from cardlib.lab.common import whole_files

RECORD = ".cardlib-copied"  # a hash of each file as it was copied, to tell an old lesson from an edited one


def _hash(name: Path, content: bytes) -> str:
    return hashlib.sha256(name.as_posix().encode() + content).hexdigest()


def _copied(folder: Path) -> set[str]:
    record = folder / RECORD
    return set(record.read_text(encoding="utf-8", errors="replace").split()) if record.is_file() else set()


def unedited(folder: Path, file: Path) -> bool:
    """Whether a file is still as `copy` wrote it."""
    return file.is_relative_to(folder) and _hash(file.relative_to(folder), file.read_bytes()) in _copied(folder)


def files(folder: Path) -> list[Path]:
    """All but checkpoints, caches and other hidden files."""
    found = ((file, file.relative_to(folder).parts) for file in sorted(folder.rglob("*")) if file.is_file())
    return [file for file, parts in found if not any(part.startswith((".", "__")) for part in parts)]


class Left(NamedTuple):
    """What an update has left as it was."""

    edited: list[Path]
    held_back: dict[int, Path]  # whole lessons, each with the teacher's file that needs it so


def copy(source: Path, folder: Path, content_of: Callable[[Path], bytes | None], overwrite: bool = False) -> Left:
    """Copy what is new, and update what the teacher has not changed.

    A file whose content is None is not copied. If there is no room for them all, none is.
    """
    copied = _copied(folder)
    every = ((file.relative_to(source), content_of(file)) for file in files(source))
    new = {name: content for name, content in every if content is not None}
    present = {name: (folder / name).read_bytes() for name in new if (folder / name).exists()}
    differing = [name for name in present if present[name] != new[name]]
    edited = [] if overwrite else [name for name in differing if _hash(name, present[name]) not in copied]
    own = [name for file in files(folder) if (name := file.relative_to(folder)) not in new]
    held = held_back(source, folder, [*edited, *own])
    hashes, changes = set(), {}
    for name, content in new.items():
        if name not in edited and lesson_of(name) not in held:
            hashes.add(_hash(name, content))
            if present.get(name) != content:
                changes[folder / name] = content
        elif name in present:  # what is only held back can be updated another day
            hashes |= {_hash(name, present[name])} & copied
    whole_files.write({**changes, folder / RECORD: "\n".join(sorted(hashes)).encode()})
    return Left(edited, held)
