"""Pupils: joining with a nickname, being known by a browser, and being seen."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace

from cardlib.classroom import erasure, owners
from cardlib.classroom.classes import TABLES, Class, find, in_use
from cardlib.classroom.names import alphabetical, bare, folded
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import StorageError, database
from cardlib.storage.names import read_name

MOST_PUPILS = 100  # in one class
AWAY = 30.0  # seconds without a word from a pupil's page
LAPSE = 3600.0  # seconds of that, or without a touch, after which the browser is asked who is using it
LAPSE_SOONER = 120.0  # the same, once the teacher has turned to another class
PICKED_UP = 900.0  # seconds for which a tablet that had lain idle may be in the hands of the next class
PATIENCE = 30.0  # seconds without a word from a browser that asks for a name, after which the teacher is not asked
_ADMITTED = "admitted AND turned_away IS NULL"
_WAITING = "NOT admitted AND turned_away IS NULL"
_HEARTBEAT = 8.0  # seconds between writes that say nothing new


def recent(at: float) -> bool:
    """A time far in the future is not: the clock has been put back since."""
    return abs(time.time() - at) < AWAY


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    owner: str
    name: str
    call: int
    page: str
    seen: float = field(compare=False)
    at_table: float = field(compare=False)

    @property
    def present(self) -> bool:
        return recent(self.seen)

    @property
    def lapsed(self) -> bool:
        """Their browser has lain idle for so long that somebody else may have picked it up."""
        idle = time.time() - self.seen
        return idle > LAPSE or (idle > LAPSE_SOONER and self._next_class() is not None)

    def _next_class(self) -> Class | None:
        """Another class, if the teacher has turned to it since this pupil last said who they were.

        A teacher may look at another class while theirs sits a test, so that class must then have arrived too.
        """
        sql = "SELECT max(asked) FROM devices WHERE pupil_id = ? AND admitted"
        group, said_at = in_use(), database().rows(sql, self.id)[0][0] or 0
        if not group or group.id == self.class_id or group.used <= said_at:
            return None
        in_a_test = database().rows("SELECT 1 FROM sets WHERE class_id = ? AND state = 'running'", self.class_id)
        return None if in_a_test and not any(one.present for one in of(group.id)) else group

    def lapses(self, untouched: float, picked_up: float) -> bool:
        """Whether a page that is still open has lapsed, which then holds for all of its browser's pages.

        It gives the seconds since it was last touched, and since it was picked up after lying idle.
        """
        if picked_up < PICKED_UP and (group := self._next_class()) and any(one.present for one in of(group.id)):
            untouched = max(untouched, 2 * LAPSE_SOONER)
        touched = replace(self, seen=min(self.seen, time.time() - untouched))
        if not touched.lapsed:
            return False
        with suppress(StorageError), database().impatient():
            database().rows("UPDATE pupils SET seen = ? WHERE id = ?", touched.seen, self.id)
        return True

    def group(self) -> Class | None:
        return find(self.class_id)

    def see(self, page: str, group: Class) -> None:
        """Note where this pupil is. On the activity's page, they have followed the teacher's call."""
        now, call = time.time(), group.call if page == group.activity else self.call
        if (page, call) != (self.page, self.call) or not 0 <= now - self.seen < _HEARTBEAT:
            at_table = now if page.startswith(TABLES) else self.at_table
            sql = "UPDATE pupils SET page = ?, call = ?, seen = ?, at_table = ? WHERE id = ?"
            database().rows(sql, page, call, now, at_table, self.id)

    def rename(self, typed: object) -> None:
        name = read_name(typed)
        with database().transaction():
            if (other := named(self.class_id, name)) and other.id != self.id:
                raise Refusal(_("Somebody in this class is already called {name}.", name=other.name))
            database().rows("UPDATE pupils SET name = ?, folded = ? WHERE id = ?", name, folded(name), self.id)

    def remove(self) -> None:
        """The pupil and all their work. A bot takes their seat."""
        erasure.erase_pupil(self.owner)

    def merge_into(self, other: "Pupil") -> None:
        """These two are one pupil, who keeps the other's name, and the work and the browsers of both."""
        rows = database().rows
        with database().transaction():
            if len(_select("id IN (?, ?) AND class_id = ?", self.id, other.id, self.class_id)) != 2:
                raise Refusal(_("That is not one of the choices."))
            owners.merge(self.owner, other.owner)
            min(self, other, key=lambda one: one.seen)._move_on()
            if self.seen > other.seen:  # their seat is the one at which somebody is sitting
                rows("DELETE FROM seats WHERE pupil_id = ? AND ? IN (SELECT pupil_id FROM seats)", other.id, self.id)
                rows("UPDATE pupils SET seen = ?, at_table = ? WHERE id = ?", self.seen, self.at_table, other.id)
            rows("UPDATE OR IGNORE seats SET pupil_id = ? WHERE pupil_id = ?", other.id, self.id)
            rows(
                f"UPDATE OR REPLACE devices SET pupil_id = ? WHERE pupil_id = ? AND active AND {_ADMITTED}",
                other.id,
                self.id,
            )
            rows("UPDATE OR IGNORE devices SET pupil_id = ? WHERE pupil_id = ? AND admitted", other.id, self.id)
            rows("DELETE FROM pupils WHERE id = ?", self.id)

    def admit(self, allowed: bool) -> None:
        """Answer the browser that asks for this pupil's name. If it is let in, their other browsers forget them."""
        with database().transaction():
            if not allowed:
                self._turn_away(_WAITING, "refused")
            elif database().rows(f"SELECT 1 FROM devices WHERE pupil_id = ? AND {_WAITING}", self.id):
                self._turn_away("admitted", "moved")
                database().rows(f"UPDATE devices SET admitted = 1 WHERE pupil_id = ? AND {_WAITING}", self.id)
                self._come_back()

    def _turn_away(self, which: str, why: str) -> None:
        database().rows(
            f"UPDATE devices SET admitted = 0, turned_away = ? WHERE pupil_id = ? AND {which}", why, self.id
        )

    def _move_on(self) -> None:
        """Their browser is told that they have gone on with another. They can come back to it without asking."""
        database().rows("UPDATE devices SET turned_away = 'moved' WHERE pupil_id = ? AND admitted AND active", self.id)

    def _come_back(self) -> None:
        database().rows("UPDATE pupils SET call = 0, seen = ? WHERE id = ?", time.time(), self.id)


def _select(condition: str, *values: object) -> list[Pupil]:
    columns = ", ".join(column.name for column in fields(Pupil))
    return [Pupil(*row) for row in database().rows(f"SELECT {columns} FROM pupils WHERE {condition}", *values)]


def _one(condition: str, *values: object) -> Pupil | None:
    return next(iter(_select(condition, *values)), None)


def of(class_id: int) -> list[Pupil]:
    """In the order in which they joined."""
    return _select("class_id = ? ORDER BY id", class_id)


def by_name(class_id: int) -> list[Pupil]:
    return sorted(of(class_id), key=lambda pupil: alphabetical(pupil.name))


def named(class_id: int, name: str) -> Pupil | None:
    return _one("class_id = ? AND folded = ?", class_id, folded(name))


def resembling(class_id: int, typed: object) -> list[Pupil]:
    """Those whom a new name may be meant for, as Zoe may be for Zoé. None, if it is somebody's very name."""
    name = read_name(typed)
    return [] if named(class_id, name) else [pupil for pupil in of(class_id) if bare(pupil.name) == bare(name)]


def with_token(owner: str | None) -> Pupil | None:
    return _one("owner = ?", owner)


def using(device: str, admitted: bool = True) -> Pupil | None:
    """Who is using a browser now; or with `admitted=False`, whose name it is waiting for."""
    which = _ADMITTED if admitted else _WAITING
    return _one(f"id = (SELECT pupil_id FROM devices WHERE device = ? AND active AND {which})", device)


def keep_asking(device: str) -> None:
    """A browser is still waiting for the name that it asked for."""
    database().rows(f"UPDATE devices SET asked = ? WHERE device = ? AND {_WAITING}", time.time(), device)


def turned_away(device: str) -> tuple[Pupil, str] | None:
    """Whose name a browser has lost, and why: "refused", "overtaken" by a later request, or the pupil "moved"."""
    sql = "SELECT pupil_id, turned_away FROM devices WHERE device = ? AND active AND turned_away IS NOT NULL"
    found = ((pupil, why) for pupil_id, why in database().rows(sql, device) for pupil in _select("id = ?", pupil_id))
    return next(found, None)


def known_to(device: str, class_id: int) -> list[Pupil]:
    """Those of a class who have used a browser, and can go on there without asking."""
    mine = "SELECT pupil_id FROM devices WHERE device = ? AND admitted"
    return _select(f"class_id = ? AND id IN ({mine}) ORDER BY folded", class_id, device)


def knocking(class_id: int) -> list[Pupil]:
    """Those whose name another browser is asking for."""
    asking = f"SELECT pupil_id FROM devices WHERE {_WAITING} AND abs(asked - ?) < ?"
    return _select(f"class_id = ? AND id IN ({asking})", class_id, time.time(), PATIENCE)


def count_present() -> int:
    """In every class."""
    return int(database().rows("SELECT count(*) FROM pupils WHERE abs(seen - ?) < ?", time.time(), AWAY)[0][0])


def leave(device: str) -> None:
    """The browser stops following the class. Its pupil's work stays."""
    with database().transaction():
        if pupil := using(device):  # so that their table does not wait for them, or deal them in
            database().rows("UPDATE pupils SET at_table = 0 WHERE id = ?", pupil.id)
        database().rows("DELETE FROM devices WHERE device = ? AND NOT admitted", device)
        database().rows("UPDATE devices SET active = 0 WHERE device = ?", device)


def join(group: Class, typed: object, device: str) -> Pupil:
    """Join, or come back. A name that another browser holds must wait for the teacher: see `using`."""
    name = read_name(typed)
    with database().transaction():
        pupil = named(group.id, name)
        admitted = pupil is None or pupil in known_to(device, group.id)
        pupil = pupil or enrol(group, name)
        leave(device)
        if admitted:
            pupil._move_on()
            pupil._come_back()
        else:  # one request at a time, so that the teacher's yes lets in only one
            pupil._turn_away(_WAITING, "overtaken")
        sql = "INSERT OR REPLACE INTO devices VALUES (?, ?, ?, 1, ?, NULL)"
        database().rows(sql, device, pupil.id, admitted, time.time())
    return named(group.id, name) or pupil


def enrol(group: Class, name: str) -> Pupil:
    if not group.joining:
        raise Refusal(_("This class is not taking new names now. Ask your teacher."))
    if len(of(group.id)) >= MOST_PUPILS:
        raise Refusal(_("This class is full: it has room for {n} pupils. Ask your teacher.", n=MOST_PUPILS))
    owner = secrets.token_hex(16)
    sql = "INSERT INTO pupils (class_id, owner, name, folded, seen) VALUES (?, ?, ?, ?, ?)"
    database().rows(sql, group.id, owner, name, folded(name), time.time())
    return _select("owner = ?", owner)[0]
