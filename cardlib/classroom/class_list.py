"""Bringing a class up to date with the teacher's list. What is in doubt is left for the teacher to say."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cardlib.classroom import erasure, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded, may_be_one
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.lists.sheets import quoted
from cardlib.storage.database import database
from cardlib.storage.names import read_name


@dataclass(frozen=True)
class Doubt:
    """A name on a list that may be a pupil's who is already there, or that two pupils share."""

    name: str
    nth: int  # 1, or 2 for the second of that name on the list
    alike: list[list[str | None]]  # each one's token and listed name, as they were when the list was loaded

    @property
    def key(self) -> str:
        return f"{self.nth}:{folded(self.name)}"

    def is_settled(self, everyone: list[Pupil]) -> bool:
        """Whether the class has that many pupils of this name by now, whichever tab added them."""
        return sum(pupil.listed == folded(self.name) for pupil in everyone) >= self.nth

    def candidates(self, everyone: list[Pupil]) -> list[Pupil]:
        """Those who are alike, and have not been matched with another name since."""
        return [pupil for pupil in everyone if [pupil.owner, pupil.listed] in self.alike]

    def keep(self, group: Class) -> None:
        values = group.id, folded(self.name), self.nth, self.name, json.dumps(self.alike)
        database().rows("INSERT OR REPLACE INTO doubts VALUES (?, ?, ?, ?, ?)", *values)

    def drop(self, group: Class) -> None:
        sql = "DELETE FROM doubts WHERE (class_id, folded, nth) = (?, ?, ?)"
        database().rows(sql, group.id, folded(self.name), self.nth)

    def settle_as(self, pupil: Pupil) -> None:
        """It is this pupil, who takes the list's name unless a classmate has it."""
        with database().transaction():
            pupil.list_as(self.name)
            if not pupils.named(pupil.class_id, self.name):
                pupil.rename(self.name)

    def settle_as_new(self, group: Class, typed: object) -> None:
        """It is another pupil, whose name may have been changed to tell them apart."""
        with database().transaction():
            pupils.add(group, typed).list_as(self.name)


def doubts(group: Class) -> dict[str, Doubt]:
    """By key. Settled ones are forgotten."""
    rows = database().rows("SELECT name, nth, alike FROM doubts WHERE class_id = ? ORDER BY rowid", group.id)
    everyone, left = pupils.of(group.id), {}
    for doubt in (Doubt(name, nth, json.loads(alike)) for name, nth, alike in rows):
        if doubt.is_settled(everyone):
            doubt.drop(group)
        else:
            left[doubt.key] = doubt
    return left


@dataclass(frozen=True)
class Loaded:
    added: list[Pupil]
    known: list[Pupil]  # were there already


def load(group: Class, names: Iterable[str]) -> Loaded:
    """Add the names that are plainly new: all, or none. Others wait as `doubts`. Nobody is removed or renamed."""
    tidy = [_read(name) for name in names]
    with database().transaction():
        everyone = pupils.of(group.id)
        known = _recognised(tidy, everyone)
        others = [pupil for pupil in everyone if pupil not in known.values()]
        taken = {folded(pupil.name) for pupil in everyone}
        counts = Counter(folded(tidy[place]) for place in known)
        added = []
        for place, name in enumerate(tidy):
            if place in known:
                known[place].list_as(name)
                continue
            counts[folded(name)] += 1
            alike = [[pupil.owner, pupil.listed] for pupil in others if _resembles(pupil, name)]
            if alike or counts[folded(name)] > 1 or folded(name) in taken:
                Doubt(name, counts[folded(name)], alike).keep(group)
            else:
                added.append(pupils.add(group, name))
    return Loaded(added, list(known.values()))


def _read(name: str) -> str:
    try:
        return read_name(name)
    except Refusal as refusal:
        raise Refusal(f"{quoted(name)} · {refusal}") from None


def _resembles(pupil: Pupil, name: str) -> bool:
    return any(may_be_one(own, name) for own in (pupil.name, pupil.listed) if own)


def _recognised(names: list[str], everyone: list[Pupil]) -> dict[int, Pupil]:
    """The pupil at each place on the list: by the name that they were listed under, or else by their present one."""
    known: dict[int, Pupil] = {}
    places = list(enumerate(map(folded, names)))
    for pupil, own in [*((one, one.listed) for one in everyone), *((one, folded(one.name)) for one in everyone)]:
        vacant = [place for place, name in places if name == own and place not in known]
        if vacant and pupil not in known.values():
            known[vacant[0]] = pupil
    return known


def take_back(added: Iterable[Pupil]) -> list[Pupil]:
    """Remove pupils who were added by mistake. Those who have joined, have work or have moved stay, and are given."""
    staying = []
    for was in added:
        if pupil := pupils.with_token(was.owner):
            if pupil.class_id == was.class_id and pupil.free and not pupil.has_work:
                erasure.erase_pupil(pupil)
            else:
                staying.append(pupil)
    return staying
