"""Children who share a browser. The first one's lessons are kept under its token, and each other's under a new one."""

import secrets

from cardlib.storage import saves
from cardlib.storage.database import database


def names(browser: str) -> dict[str, str]:
    """By their tokens. The first child has no name until they hand something in."""
    return {owner: saves.recall(owner, "name", "") for owner in (browser, *saves.recall(browser, "siblings", []))}


def named(browser: str, name: str) -> str | None:
    return next((owner for owner, known in names(browser).items() if known.casefold() == name.casefold()), None)


def find_or_add(browser: str, name: str) -> str:
    with database().transaction():
        if not (owner := named(browser, name)):
            saves.keep(owner := secrets.token_hex(16), "name", name)
            saves.keep(browser, "siblings", [*saves.recall(browser, "siblings", []), owner])
    return owner


def at_work(browser: str) -> str:
    """The child whose work a new page opens."""
    return str(saves.recall(browser, "at work", browser))


def move_lesson(lesson: int, source: str, target: str) -> None:
    """For a lesson that one child did under another's name."""
    rows, its_saves = database().rows, f"%lesson{lesson:02}:%"
    with database().transaction():
        for table in ("visits", "predictions", "trials", "questions", "steps", "pieces", "games"):
            rows(f"UPDATE OR REPLACE {table} SET owner = ? WHERE owner = ? AND lesson = ?", target, source, lesson)
        rows("UPDATE OR REPLACE saves SET owner = ? WHERE owner = ? AND name LIKE ?", target, source, its_saves)
