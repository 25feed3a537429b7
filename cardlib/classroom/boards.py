"""What a teacher has put on a class's board. It fills the projector until it is cleared, or the class is called on."""

import json
from typing import Any

from cardlib.classroom.classes import Class
from cardlib.storage.database import database


def on(group: Class) -> dict[str, Any]:
    """Empty if nothing is. A "screen" is drawn by `screens.mirror`, and "questions" by `screens.question_board`."""
    sql = "SELECT what FROM boards JOIN classes ON id = class_id WHERE id = ? AND boards.call = classes.call"
    rows = database().rows(sql, group.id)
    return json.loads(rows[0][0]) if rows else {}


def put(group: Class, what: dict[str, Any]) -> None:
    sql = "INSERT OR REPLACE INTO boards SELECT id, call, ? FROM classes WHERE id = ?"
    database().rows(sql, json.dumps(what), group.id)


def clear(group: Class) -> None:
    database().rows("DELETE FROM boards WHERE class_id = ?", group.id)
