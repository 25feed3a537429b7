"""Those who stay when somebody is erased. An older file may have them merged with that pupil, or in that class."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, count

from cardlib.classroom import merging, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.merging import Merge
from cardlib.classroom.names import folded
from cardlib.errors import Refusal
from cardlib.storage.database import database


def _free_name(class_id: int, name: str) -> str:
    """With a number after it, if somebody else has it in this file."""
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(one for one in names if not pupils.named(class_id, one))


def _in_the_way(going: Collection[str], staying: Collection[str]) -> Merge | None:
    """The next to undo, on the way to a merge between one who is going and one who is staying."""
    every = [Merge(*row) for row in database().rows("SELECT id, owner, source, name FROM merges ORDER BY id DESC")]
    holders = {one.owner for one in every if one.source in going and one.owner not in going}
    holders |= {one.owner for one in every if one.source in staying and one.owner in going}
    return next((one for one in every if one.owner in holders), None)


def _undo(merge: Merge) -> None:
    [(class_id,)] = database().rows("SELECT class_id FROM pupils WHERE owner = ?", merge.owner)
    name = _free_name(class_id, merge.name)
    sql = "UPDATE merges SET name = ?, record = json_set(record, '$.pupil.name', ?, '$.pupil.folded', ?) WHERE id = ?"
    database().rows(sql, name, name, folded(name), merge.id)
    merging.undo(merge._replace(name=name))


@contextmanager
def merges_undone(going: Collection[str], staying: Collection[str]) -> Iterator[None]:
    """Inside the block, no token that is going is merged with one that is staying.

    Later merges have to be undone first, and are made again afterwards. If that is refused, the two names stay apart.
    """
    undone = []
    while latest := _in_the_way(going, staying):
        _undo(latest)
        undone.append(latest)
    yield
    for one in reversed(undone):
        if (source := pupils.with_token(one.source)) and (target := pupils.with_token(one.owner)):
            with suppress(Refusal):
                merging.merge(source, target)


def _id_in_this_file(group: Class) -> int:
    """A class that is newer than the file is added to it."""
    found = database().rows("SELECT id FROM classes WHERE code = ?", group.code)
    if not found:
        sql = "INSERT INTO classes (name, code, archived, used) VALUES (?, ?, ?, ?) RETURNING id"
        found = database().rows(sql, group.name, group.code, group.archived, time.time())
    return int(found[0][0])


def move_out(code: str, homes: Mapping[str, Class]) -> None:
    """Pupils who have since left the class with this code go to the class that `homes` gives for their token."""
    rows = database().rows
    sql = "SELECT owner, pupils.name FROM pupils JOIN classes ON classes.id = class_id WHERE code = ?"
    for owner, name in rows(sql, code):
        if owner in homes:
            class_id = _id_in_this_file(homes[owner])
            name = _free_name(class_id, name)
            move = "UPDATE pupils SET class_id = ?, name = ?, folded = ?, call = 0, at_table = 0 WHERE owner = ?"
            rows(move, class_id, name, folded(name), owner)
