"""The file that a pupil hands in. It holds what they entered, and no verdict. docs/formats.md describes it."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from cardlib.classroom.names import read_name
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.sets import fits
from cardlib.games.cards import MOST_CARDS
from cardlib.locale import LANGUAGES, _
from cardlib.storage import pieces, progress, questions
from cardlib.storage.database import database

FORMAT = 1
MIME = "application/json"
MOST_BYTES, MOST_ZIPPED, MOST_FILES = 1_000_000, 8_000_000, 300
MOST_QUESTIONS, MOST_STEPS = 1000, 50  # in one file; for one question

HandIn = dict[str, Any]

_TIME, _LANGUAGE = range(10**5, 2**32), list(LANGUAGES).__contains__
_STEP = (["answer", "hint", "solution"].__contains__, lambda entry: fits(json.dumps(entry), 8000), _LANGUAGE, _TIME)
_QUESTION = {"kind": 200, "seed": 200, "deck": [20, MOST_CARDS], "language": _LANGUAGE, "text": 20_000}
_SORT, _LONGEST = list(pieces.LONGEST).__contains__, max(pieces.LONGEST.values())
_SHAPE = {
    "name": 240,
    "set": 40,
    "lesson": range(1000),
    "guess": 500,
    "questions": [{**_QUESTION, "steps": [_STEP, MOST_STEPS]}, MOST_QUESTIONS],
    "pieces": [(_SORT, pieces.LONGEST_NAME, _LONGEST, _TIME), 200],
}


def write(name: object, title: str, **work: Any) -> tuple[str, bytes, str]:
    """The file's name, its content and its type. The same work gives the same bytes."""
    blank = {"set": "", "lesson": 0, "guess": "", "questions": [], "pieces": []}
    data = {"cardlib": "hand-in", "format": FORMAT, "name": read_name(name), **blank, **work}
    read(content := json.dumps(data, ensure_ascii=False).encode(errors="replace"))  # the pupil hears of a limit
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
            found.setdefault((kind, round), []).append(step)
    asked = [
        {"kind": kind, "seed": was.seed, "deck": was.deck or [], "language": was.language or "en", "text": was.text}
        | {"steps": steps[: MOST_STEPS - 1] + steps[MOST_STEPS - 1 :][-1:]}
        for (kind, round), steps in found.items()
        if (was := questions.recall(owner, lesson, kind, round))
    ]
    written = [[*piece[:3], int(piece.at)] for piece in (*functions.values(), *pieces.of(owner, lesson))]
    return {"lesson": lesson, "guess": progress.prediction(owner, lesson) or "", "questions": asked, "pieces": written}


def read(content: bytes) -> HandIn:
    if len(content) > MOST_BYTES:
        raise Unreadable(_("It is too big. A hand-in has at most {n} kB.", n=MOST_BYTES // 1000))
    damaged = Unreadable(_("It is damaged, or holds more than a hand-in can."))
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        if b'"hand-in"' in content[:80] or not content:
            raise damaged from None
        data = None
    if not isinstance(data, dict) or data.get("cardlib") != "hand-in":
        raise Unreadable(_("It is not a file saved by “Hand in”."))
    if fits(data.get("format"), range(FORMAT + 1, 10**6)):
        raise Unreadable(_("It comes from a newer cardlib. Update cardlib to open it."))
    if data.get("format") != FORMAT or not fits(data, _SHAPE) or bool(data["set"]) == bool(data["lesson"]):
        raise damaged
    return {name: data[name] for name in _SHAPE} | {"name": read_name(data["name"])}


def unpack(name: str, content: bytes) -> Iterator[tuple[str, HandIn | Refusal]]:
    """A file, or each file of a zip, with what it holds or what is wrong with it."""
    if not content.startswith(b"PK"):
        yield name, _tried(content)
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content)) if len(content) <= MOST_ZIPPED else None
    except Exception:  # zipfile has no one error for bad input
        yield name, Unreadable(_("It is damaged, or locked by a password."))
        return
    litter = r"/$|(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)"
    members = [one for one in archive.infolist() if not re.search(litter, one.filename)] if archive else []
    if not archive or len(members) > MOST_FILES:
        yield name, Unreadable(_("A zip may have {mb} MB and {n} files.", mb=MOST_ZIPPED // 10**6, n=MOST_FILES))
    elif not members or "[Content_Types].xml" in archive.namelist():  # an Office document is a zip too
        yield name, _tried(b"PK")
    else:
        for member in members:
            try:
                with archive.open(member) as file:
                    inside = file.read(MOST_BYTES + 1)
            except Exception:
                yield member.filename, Unreadable(_("It is damaged, or locked by a password."))
            else:
                yield member.filename, _tried(inside)


def _tried(content: bytes) -> HandIn | Refusal:
    try:
        return read(content)
    except Refusal as refusal:
        return refusal
