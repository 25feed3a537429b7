"""A pupil's pass: a few easy words, with which they are the same pupil in any browser."""

import json
import re
import secrets
from functools import cache
from pathlib import Path

from cardlib.classroom import pupils
from cardlib.classroom.names import bare
from cardlib.classroom.pupils import Pupil
from cardlib.locale import LANGUAGES, language
from cardlib.storage import saves
from cardlib.storage.database import Database, database

LENGTH = 5  # words. A guesser can drop its cookies, and many pupils share an address, so this is the real guard.
_WORDS = Path(__file__).with_name("pass_words")
_REPLACED = "replaced passes"  # saved: each one, with the pass that took its place. It names nobody, and outlasts them.


@cache
def words(code: str) -> list[str]:
    return (_WORDS / f"{code}.txt").read_text(encoding="utf-8").split()


def _new() -> str:
    return " ".join(secrets.SystemRandom().sample(words(language()), LENGTH))


def of(pupil: Pupil) -> str:
    """It is made when it is first asked for, in the language of that page."""
    sql = "SELECT pass FROM pupils WHERE id = ?"
    if database().rows(f"{sql} AND pass IS NULL", pupil.id):
        database().rows("UPDATE pupils SET pass = ? WHERE id = ? AND pass IS NULL", _new(), pupil.id)
    return next((kept for (kept,) in database().rows(sql, pupil.id)), "")


def replace(pupil: Pupil, old: object) -> None:
    """Every browser forgets the pupil. Nothing happens unless `old` is their pass, so a second tap does no more."""
    with database().transaction():
        if old and old == of(pupil):
            new = _new()
            _change(database(), str(old), new)
            saves.keep(saves.EVERYONE, _REPLACED, _replaced_in(database()) | {old: new})


def _change(file: Database, old: str, new: str) -> None:
    file.rows("DELETE FROM devices WHERE pupil_id IN (SELECT id FROM pupils WHERE pass = ?)", old)
    file.rows("UPDATE pupils SET pass = ?, seen = 0, picked_at = 0 WHERE pass = ?", new, old)


def _replaced_in(file: Database) -> dict[str, str]:
    rows = file.rows("SELECT value FROM saves WHERE owner = '*' AND name = ?", _REPLACED)
    return dict(json.loads(rows[0][0])) if rows else {}


def bring_up_to_date(backup: Database) -> None:
    """Give a backup's pupils the passes that they have now, whether or not they are in the data file."""
    for owner, kept in database().rows("SELECT owner, pass FROM pupils WHERE pass IS NOT NULL"):
        backup.rows("UPDATE pupils SET pass = ? WHERE owner = ?", kept, owner)
    replaced = _replaced_in(backup) | _replaced_in(database())
    backup.rows("INSERT OR REPLACE INTO saves VALUES ('*', ?, ?)", _REPLACED, json.dumps(replaced))
    replace_again(backup)


def replace_again(file: Database) -> None:
    """For after pupils have been put back as they once were, perhaps with a pass that has been replaced since."""
    replaced = _replaced_in(file)
    for (kept,) in file.rows("SELECT pass FROM pupils"):
        while kept in replaced:
            new = replaced.pop(kept)
            _change(file, kept, new)
            kept = new


def holder(typed: str) -> Pupil | None:
    """Capitals, accents, spaces and punctuation make no difference. An archived class's passes do not work."""
    sql = """SELECT owner FROM pupils JOIN classes ON classes.id = class_id
        WHERE replace(pass, ' ', '') = ? AND NOT archived"""
    return next((pupils.with_token(owner) for (owner,) in database().rows(sql, bare(typed[:200]))), None)


def misspelt(typed: str) -> str | None:
    """The first word that is in no list. Saying so tells a guesser nothing, as the lists are no secret."""
    known = {word for code in LANGUAGES for word in words(code)}
    return next((word for word in re.findall(r"\w+", typed[:200]) if bare(word) not in known), None)
