"""Visitors: browsers that use a teacher's server with no name and no teacher's link. Their work is kept for a time."""

import time

from cardlib.classroom import owners
from cardlib.storage import saves, siblings
from cardlib.storage.database import database

DAY = 86_400
KEPT_DAYS = 400  # after the last visit, which is a school year and more
_LAST_VISIT = "last visit"  # a time, or None for a teacher's browser


def note_visit(token: str, as_teacher: bool) -> None:
    """A browser that has ever been the teacher's is no visitor, and what it keeps is kept for good."""
    last = saves.recall(token, _LAST_VISIT, 0)
    if last is None:
        return
    if as_teacher:
        saves.keep(token, _LAST_VISIT, None)
    elif abs(time.time() - last) > DAY:
        saves.keep(token, _LAST_VISIT, time.time())


def erase_long_gone() -> None:
    sql = """SELECT owner FROM saves
        WHERE name = ? AND json_extract(value, '$') < ? AND owner NOT IN (SELECT owner FROM pupils)"""
    for (browser,) in database().rows(sql, _LAST_VISIT, time.time() - KEPT_DAYS * DAY):
        with database().transaction():
            for owner in siblings.names(browser):
                owners.erase(owner)
