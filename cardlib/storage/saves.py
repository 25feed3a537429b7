"""Small JSON values, kept under an owner and a name."""

import json
from typing import Any

from cardlib.storage.database import database

EVERYONE = "*"  # the owner of what holds for the whole installation; no browser can have this token
TEACHES = "teaches"  # this browser has had a teacher's page, so it may be shown links to others; it opens none


def recall(owner: str, name: str, default: Any = None) -> Any:
    rows = database().rows("SELECT value FROM saves WHERE owner = ? AND name = ?", owner, name)
    return json.loads(rows[0][0]) if rows else default


def keep(owner: str, name: str, value: Any) -> None:
    database().rows("INSERT OR REPLACE INTO saves VALUES (?, ?, ?)", owner, name, json.dumps(value))


def drop(owner: str, name: str) -> None:
    database().rows("DELETE FROM saves WHERE owner = ? AND name = ?", owner, name)
