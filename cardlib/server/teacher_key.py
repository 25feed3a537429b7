"""The secret in the teacher's link."""

import secrets

from cardlib.classroom import public
from cardlib.classroom.network import LAPTOP
from cardlib.storage import saves


def new_key() -> str:
    return secrets.token_hex(16)


def teacher_key() -> str:
    """Kept in the data file, so that the teacher's pages come back by themselves after a restart."""
    if not saves.recall(saves.EVERYONE, "teacher key"):
        keep_key(new_key())
    return str(saves.recall(saves.EVERYONE, "teacher key"))


def keep_key(key: str) -> None:
    saves.keep(saves.EVERYONE, "teacher key", key)


def link(port: int, key: str) -> str:
    home = public.address() or f"http://{LAPTOP}:{port}/"
    return f"{home}teacher/{key}"
