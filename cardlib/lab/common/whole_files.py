"""Writing a teacher's files whole or not at all, and saying plainly why not."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage import journal
from cardlib.storage.database import NO_ROOM, DiskFull


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault of the machine inside the block into a refusal that names this path."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise DiskFull(path) from None
        raise Refusal(_("cardlib cannot write to {path}: {reason}", path=path, reason=error.strerror)) from None


def rename(file: Path, path: Path) -> None:
    """Give a file its name in one step, which outlasts a power cut."""
    file.replace(path)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def staged(contents: Mapping[Path, bytes]) -> Iterator[None]:
    """Write the files under hidden names before the block. If it ends well, they take their own names, in order."""
    spares = {path: path.with_name(f".{secrets.token_hex(8)}.new") for path in contents}
    try:
        for path, spare in spares.items():
            with explained(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                spare.write_bytes(contents[path])
                journal.flush(spare)
        yield
        for path, spare in spares.items():
            with explained(path):
                rename(spare, path)
    finally:
        for spare in spares.values():
            with suppress(OSError):
                spare.unlink()


def write(contents: Mapping[Path, bytes]) -> None:
    """If there is no room for them all, no file is changed."""
    with staged(contents):
        pass
