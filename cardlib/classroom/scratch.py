"""The copies of the data file that lie beside it: being worked on, replaced by a restore, or made each day."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime
from pathlib import Path

from cardlib.storage.database import FILE, Database, DiskFull, database, stand_in

_BEFORE_RESTORE = "before-restore-%Y-%m-%d-%H%M%S-%f.sqlite"


def new_before_restore() -> Path:
    return database().path.with_name(datetime.now().strftime(_BEFORE_RESTORE))


def restored_at(before_restore: Path) -> datetime:
    """For a file that somebody has renamed, when it last changed."""
    try:
        return datetime.strptime(before_restore.name, _BEFORE_RESTORE)
    except ValueError:
        return datetime.fromtimestamp(before_restore.stat().st_mtime)


def before_restores() -> list[Path]:
    return sorted(database().path.parent.glob("before-restore-*.sqlite"))


def daily(day: date) -> Path:
    return database().path.with_name(f"daily-{day}.sqlite")


def dailies() -> dict[date, Path]:
    """The latest first."""
    found = sorted(database().path.parent.glob("daily-????-??-??.sqlite"), reverse=True)
    return {date.fromisoformat(path.stem.removeprefix("daily-")): path for path in found}


def kept_copies() -> list[Path]:
    return [*before_restores(), *dailies().values()]


@contextmanager
def as_the_data_file(path: Path) -> Iterator[None]:
    """Inside the block, `database()` is a new connection to this file."""
    with closing(Database(path)) as opened:
        before = stand_in.set(opened)
        try:
            yield
        finally:
            stand_in.reset(before)


@contextmanager
def folder() -> Iterator[Path]:
    """Beside the data file, so that pupils' work is written nowhere else. Its name says which process is using it."""
    live = database()
    with live.explained(), tempfile.TemporaryDirectory(prefix=f"scratch-{os.getpid()}-", dir=live.path.parent) as made:
        try:
            yield Path(made)
        except DiskFull as full:  # a file in the folder would mean nothing to the teacher
            raise DiskFull(live.path if full.path.is_relative_to(made) else full.path) from None


def _is_abandoned(path: Path) -> bool:
    import psutil  # which a browser's Python lacks

    try:
        if made_by := re.fullmatch(r"scratch-(\d+)-\w{8}", path.name):
            started: float = psutil.Process(int(made_by[1])).create_time()
            return started > path.stat().st_mtime + 2  # another process has that id now
        earlier_release = re.fullmatch(r"tmp\w{8}", path.name)
        return bool(earlier_release) and {file.name.partition("-")[0] for file in path.iterdir()} == {FILE}
    except psutil.NoSuchProcess:
        return True
    except (OSError, psutil.AccessDenied):
        return False


def sweep() -> None:
    """Delete the folders that killed processes have left."""
    for path in database().path.parent.iterdir():
        if path.name.startswith(("scratch-", "tmp")) and _is_abandoned(path):
            shutil.rmtree(path, ignore_errors=True)
