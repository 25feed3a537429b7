"""Deleting a pupil or a class for good: from the data file, and from all else in the data folder that may hold them."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardlib.classroom import classes, owners, pupils, scratch, sparing
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded, may_be_one
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _, listed
from cardlib.paths import FAULTS
from cardlib.storage.database import DiskFull, database


class _Pupil(NamedTuple):
    """A pupil as any file knows them. Ids differ from one file to the next."""

    owner: str
    name: str
    folded: str
    code: str  # of their class


def _pupils() -> list[_Pupil]:
    sql = "SELECT owner, pupils.name, folded, code FROM pupils JOIN classes ON classes.id = class_id"
    return [_Pupil(*row) for row in database().rows(sql)]


def _merged_into(tokens: set[str]) -> dict[str, str]:
    """The other names of these pupils, by their tokens. An older file may have each as a pupil of its own."""
    rows = database().rows("SELECT owner, source, name FROM merges")
    return {source: name for owner, source, name in rows if owner in tokens}


def _homes(tokens: set[str]) -> dict[str, Class]:
    """The class of each of these pupils, by their token and by that of each name merged into them."""
    homes = {one.owner: group for group in classes.every() for one in pupils.of(group.id) if one.owner in tokens}
    merged = database().rows("SELECT owner, source FROM merges")
    return homes | {source: homes[owner] for owner, source in merged if owner in homes}


def _erase_waiting_files(pupil: _Pupil, digests: set[str], others: list[str]) -> None:
    """Those that bear the pupil's name, unless one of the `others` could sign it or it came from another browser.

    `digests` are of the files that are theirs now, which may still be waiting in an older data file.
    """
    rows = database().rows
    own = {origin for (origin,) in rows("SELECT origin FROM files WHERE owner = ? AND origin IS NOT NULL", pupil.owner)}
    sql = "SELECT files.id, digest, signed, origin FROM files JOIN classes ON classes.id = class_id WHERE code = ?"
    for file_id, digest, signed, origin in rows(sql, pupil.code):
        has_no_rival = not own and not any(may_be_one(name, signed) for name in others)
        if digest in digests or (folded(signed) == pupil.folded and (origin in own or has_no_rival)):
            rows("DELETE FROM files WHERE id = ?", file_id)


def erase_pupil(going: Pupil) -> None:
    """The pupil and all their work. A bot takes their seat."""
    _erase_everywhere(lambda pupil: pupil.owner == going.owner)


def erase_class(group: Class) -> None:
    """The class, its pupils, and all that they did."""
    _erase_everywhere(lambda pupil: pupil.code == group.code, group)


def _erase_everywhere(is_meant: Callable[[_Pupil], bool], group: Class | None = None) -> None:
    """The data file comes last, so that a deletion which is killed can be seen to be unfinished, and done again."""
    everyone = _pupils()
    going = list(filter(is_meant, everyone))
    tokens, places = {pupil.owner for pupil in going}, {(pupil.code, pupil.folded) for pupil in going}
    merged = _merged_into(tokens)
    tokens |= merged.keys()
    digests = {digest for owner, digest in database().rows("SELECT owner, digest FROM files") if owner in tokens}
    staying = {pupil.owner: pupil.name for pupil in everyone if pupil.owner not in tokens}
    homes = _homes(set(staying))

    def is_going(pupil: _Pupil) -> bool:
        """One who joined again after a restore has the same name in an older file, and another token."""
        return is_meant(pupil) or ((pupil.code, pupil.folded) in places and pupil.owner not in staying)

    def erase() -> None:
        with database().transaction(), sparing.merges_undone(tokens, homes):
            if group:
                sparing.move_out(group.code, homes)
            in_this_file = list(filter(is_going, _pupils()))
            for pupil in {*going, *in_this_file}:
                _erase_waiting_files(pupil, digests, list(staying.values()))
                of_class = "class_id IN (SELECT id FROM classes WHERE code = ?)"
                database().rows(f"DELETE FROM doubts WHERE folded = ? AND {of_class}", pupil.folded, pupil.code)
            for owner in tokens | {pupil.owner for pupil in in_this_file}:
                owners.erase(owner)
                database().rows("DELETE FROM pupils WHERE owner = ?", owner)
            if group:
                classes.erase_remains(group.code)

    scratch.sweep()
    _strike_from_logs([word for pupil in going for word in (pupil.name, pupil.owner)] + [*merged, *merged.values()])
    copies = scratch.kept_copies()
    unchanged = _erase_in(copies, erase)
    erase()
    unchanged += _erase_in([path for path in scratch.kept_copies() if path not in copies], erase)  # made meanwhile
    with suppress(DiskFull):  # deleting must work on a full disk, where the file cannot be rebuilt
        _leave_no_trace()
    if unchanged:
        message = _("It is deleted here, but may still be in {files}, which cardlib could not change. Delete that too.")
        raise Refusal(message.format(files=listed(unchanged)))


def _erase_in(copies: list[Path], erase: Callable[[], None]) -> list[str]:
    """Gives those that could not be changed."""
    unchanged = []
    for path in filter(Path.exists, copies):  # the oldest daily one may just have gone
        try:
            with scratch.as_the_data_file(path):
                erase()
                _leave_no_trace()
        except (Refusal, sqlite3.Error):
            unchanged.append(str(path))
    return unchanged


def _leave_no_trace() -> None:
    """`secure_delete` misses the copies of a row that SQLite left behind when it moved that row between pages."""
    database().scrub()
    database().rows("PRAGMA temp_store = MEMORY")  # so that pupils' work is written nowhere else
    try:
        database().rows("VACUUM")
    finally:
        database().scrub()


def _strike_from_logs(words: list[str]) -> None:
    """A traceback may quote a name or a token."""
    for log in database().path.parent.glob(f"{FAULTS}*") if words else ():
        with suppress(OSError):
            text = log.read_text(encoding="utf-8", errors="replace")
            log.write_text(re.sub(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)", "…", text), encoding="utf-8")
