"""The file that a pupil hands in. It holds what they entered, and no verdict. `schema/hand-in.json` is its format."""

import hashlib
import json
import re
from typing import Any

from cardlib.errors import Unreadable
from cardlib.locale import _
from cardlib.storage import pieces, progress, questions
from cardlib.storage.database import database
from cardlib.storage.formats import follows_schema
from cardlib.storage.names import read_name

FORMAT = 1
MIME = "application/json"
MOST_BYTES = 1_000_000
MOST_STEPS = 50  # for one question

HandIn = dict[str, Any]


class Damaged(Unreadable):
    def __init__(self) -> None:
        super().__init__(_("It is damaged, or holds more than a hand-in can."))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Unreadable(_("It is too big. A hand-in has at most {n} kB.", n=MOST_BYTES // 1000))


def check_format(data: HandIn) -> None:
    if not follows_schema(data, "hand-in"):
        raise Damaged


def write(name: object, title: str, *, browser: str = "", **work: Any) -> tuple[str, bytes, str]:
    """The file's name, its content and its type. The same work gives the same bytes. Too much work is refused."""
    blank = {"set": "", "lesson": 0, "guess": "", "questions": [], "pieces": []}
    data = {"cardlib": "hand-in", "format": FORMAT, "name": read_name(name), **blank, **work}
    if browser:  # the token that the work is kept under, which would open that work if the file held it
        data["origin"] = hashlib.sha256(f"origin:{browser}".encode()).hexdigest()[:16]
    content = json.dumps(data, ensure_ascii=False).encode(errors="replace")
    check_size(len(content))
    check_format(json.loads(content))
    return re.sub(r"\W+", "-", f"{data['name']} {title}").strip("-") + ".json", content, MIME


def work_in(owner: str, lesson: int) -> HandIn:
    """All that a pupil has entered in a lesson, for `write`."""
    found: dict[tuple[str, int], list[Any]] = {}
    functions: dict[str, pieces.Piece] = {}
    sql = "SELECT kind, round, action, entry, given, coalesce(language, 'en'), at FROM steps"
    sql += " WHERE owner = ? AND lesson = ? ORDER BY id"
    for kind, round, action, entry, given, code, at in database().rows(sql, owner, lesson):
        if entry == "null" and given:  # a function, which cannot be marked again without running it
            functions[kind] = pieces.Piece("code", kind, given, at)
        elif action in ("hint", "solution") or entry != "null":
            step = [action if entry == "null" else "answer", json.loads(entry), code, int(at)]
            steps = found.setdefault((kind, round), [])
            del steps[MOST_STEPS - 1 :]  # of too many, the first ones and the very last are kept
            steps.append(step)
    asked = [
        {"kind": kind, "seed": was.seed, "deck": was.deck or [], "language": was.language or "en", "text": was.text}
        | {"steps": steps}
        for (kind, round), steps in found.items()
        if (was := questions.recall(owner, lesson, kind, round))
    ]
    written = [[*piece[:3], int(piece.at)] for piece in (*functions.values(), *pieces.of(owner, lesson))]
    return {"lesson": lesson, "guess": progress.prediction(owner, lesson) or "", "questions": asked, "pieces": written}
