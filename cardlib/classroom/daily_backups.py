"""The backups that a school's server makes by itself: one a day, of which the latest few are kept."""

from datetime import date, datetime

from cardlib.classroom import backups, scratch
from cardlib.lab.common import whole_files
from cardlib.paths import data_folder
from cardlib.storage.database import FILE, database

KEPT = 7


def _who_is_here() -> set[str]:
    return {one for (one,) in database().rows("SELECT owner FROM pupils UNION SELECT code FROM classes")}


def make() -> None:
    """Unless today has one, or there is no class. It has its own connection, and so can run in a thread."""
    with scratch.as_the_data_file(data_folder().resolve() / FILE):
        today = scratch.daily(date.today())
        if today.exists() or not _who_is_here():
            return
        with backups.made() as path:
            with scratch.as_the_data_file(path):
                held = _who_is_here()
            with database().transaction():  # in which nobody can be deleted
                if held <= _who_is_here():  # or it would keep somebody who has just been, so it waits for next time
                    whole_files.rename(path, today)
        replaced = [
            one for one in scratch.before_restores() if (datetime.now() - scratch.restored_at(one)).days >= KEPT
        ]
        for old in [*list(scratch.dailies().values())[KEPT:], *replaced]:
            old.unlink()
