"""A teacher's copy of the notebooks, which can be brought up to date without losing their changes."""

import hashlib
from collections.abc import Callable
from pathlib import Path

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


def copy(source: Path, folder: Path, content_of: Callable[[Path], bytes | None], overwrite: bool = False) -> list[Path]:
    """Copy what is new, and update what the teacher has not changed. Gives the files that were left alone.

    A file whose content is None is not copied. If there is no room for them all, none is.
    """
    copied, now, kept = _copied(folder), set(), []
    changes: dict[Path, bytes] = {}
    for original in files(source):
        name = original.relative_to(source)
        file, content = folder / name, content_of(original)
        if content is None:
            continue
        present = file.read_bytes() if file.exists() else None
        if present not in (None, content) and not overwrite and _hash(name, present or b"") not in copied:
            kept.append(name)
            continue
        if present != content:
            changes[file] = content
        now.add(_hash(name, content))
    whole_files.write({**changes, folder / RECORD: "\n".join(sorted(now)).encode()})
    return kept
