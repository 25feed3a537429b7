"""`notebooks/parts/`, which holds what is too long for a lesson's cells. A notebook imports it as `parts`."""

import importlib.util
import linecache
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path

from cardlib import locale
from cardlib.paths import chosen_notebooks, notebooks_folder, teachers_notebooks

NAME = "parts"

_folders: list[Path] = []
_stamps: dict[str, tuple[int, int]] = {}
_translations: tuple[tuple[Path, object], ...] = ()
_edition = 0


def _begin() -> None:
    """A notebook may import `parts` before any `Course` has said which folders to use."""
    if not _folders:
        use([teachers_notebooks(chosen_notebooks()), notebooks_folder()])


def _catalogues() -> tuple[tuple[Path, object], ...]:
    _begin()
    return _translations


class _Finder:
    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name != NAME:
            return None
        _begin()
        spec = ModuleSpec(NAME, None, is_package=True)
        spec.submodule_search_locations = list(map(str, _folders))
        return spec


sys.meta_path.append(_Finder)  # last, so that a program's own module of that name comes first
locale.more_files = _catalogues


def within(folder: str | Path) -> list[os.DirEntry[str]]:
    """What a folder holds, less what is hidden, or is deleted as we look (as an editor's copy is)."""
    found = []
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                found += [entry] if not entry.name.startswith((".", "__pycache__")) and entry.stat() else []
    return found


def files(folder: str | Path) -> dict[str, tuple[int, int]]:
    """When each file was changed, and its size."""
    found: dict[str, tuple[int, int]] = {}
    for entry in within(folder):
        if entry.is_dir():
            found |= files(entry.path)
        else:
            found[entry.path] = entry.stat().st_mtime_ns, entry.stat().st_size
    return found


def use(notebook_folders: Sequence[Path]) -> int:
    """Import each part from the first of these folders that has it. Gives a number that changes when a file does."""
    global _edition, _stamps, _translations
    folders = [folder / NAME for folder in notebook_folders]
    stamps = {path: stamp for folder in folders for path, stamp in files(folder).items()}
    if stamps != _stamps or not _folders:
        for name in [name for name in sys.modules if name.partition(".")[0] == NAME] if _folders else ():
            del sys.modules[name]
        for path, stamp in stamps.items():
            if path.endswith(".py") and _stamps.get(path, stamp) != stamp:  # its .pyc goes by whole seconds
                Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)
        importlib.invalidate_caches()
        linecache.checkcache()
        _translations = tuple((Path(path), stamp) for path, stamp in stamps.items() if path.endswith(".po"))
        _folders[:], _stamps, _edition = folders, stamps, _edition + 1
    return _edition
