"""A pupil's pass: a few easy words, with which they are the same pupil in any browser."""

import re
import secrets
from functools import cache
from pathlib import Path

from cardlib.classroom import pupils
from cardlib.classroom.names import bare
from cardlib.classroom.pupils import Pupil
from cardlib.locale import LANGUAGES, language
from cardlib.storage.database import database

LENGTH = 5  # words. A guesser can drop its cookies, and many pupils share an address, so this is the real guard.
_WORDS = Path(__file__).with_name("pass_words")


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
        if old == of(pupil):
            database().rows("UPDATE pupils SET pass = ?, seen = 0, picked_at = 0 WHERE id = ?", _new(), pupil.id)
            database().rows("DELETE FROM devices WHERE pupil_id = ?", pupil.id)


def holder(typed: str) -> Pupil | None:
    """Capitals, accents, spaces and punctuation make no difference. An archived class's passes do not work."""
    sql = """SELECT owner FROM pupils JOIN classes ON classes.id = class_id
        WHERE replace(pass, ' ', '') = ? AND NOT archived"""
    return next((pupils.with_token(owner) for (owner,) in database().rows(sql, bare(typed[:200]))), None)


def misspelt(typed: str) -> str | None:
    """The first word that is in no list. Saying so tells a guesser nothing, as the lists are no secret."""
    known = {word for code in LANGUAGES for word in words(code)}
    return next((word for word in re.findall(r"\w+", typed[:200]) if bare(word) not in known), None)
