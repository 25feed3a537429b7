"""Pupils: being listed or joining with a nickname, being known by a browser, and being seen."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace

from cardlib.classroom import public
from cardlib.classroom.classes import TABLES, Class, find, in_use, sitting_tests
from cardlib.classroom.names import LONGEST_NICKNAME, alphabetical, bare, folded, may_be_one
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
SECOND_THOUGHTS = 900.0  # seconds for which a browser can give back a name that it has picked from the list
_FREE = "listed IS NOT NULL AND id NOT IN (SELECT pupil_id FROM devices WHERE admitted)"
_ADMITTED = "admitted AND turned_away IS NULL"
_WAITING = "NOT admitted AND turned_away IS NULL"
_ASKING = f"{_WAITING} AND abs(asked - ?) < {PATIENCE}"  # takes the present time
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
    listed: str | None = field(compare=False)  # their name on the teacher's list, folded, whatever they are called now
    picked_at: float = field(compare=False)  # when a browser picked their name while it was free

    @property
    def free(self) -> bool:
        """They are on the list, and no browser has their name."""
        return bool(_select(f"id = ? AND {_FREE}", self.id))

    @property
    def just_picked(self) -> bool:
        return abs(time.time() - self.picked_at) < SECOND_THOUGHTS

    @property
    def has_work(self) -> bool:
        """Marks, answers or sentences, which whoever has their name can read."""
        tables = ("scripts", "steps", "pieces")
        return any(database().rows(f"SELECT 1 FROM {table} WHERE owner = ? LIMIT 1", self.owner) for table in tables)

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
        In the evening, when neither class is with the teacher, they are only looking at its work.
        """
        sql = "SELECT max(asked) FROM devices WHERE pupil_id = ? AND admitted"
        group, said_at = in_use(), database().rows(sql, self.id)[0][0] or 0
        if not group or group.id == self.class_id or group.used <= said_at:
            return None
        sql = "SELECT since FROM sets WHERE class_id = ? AND state = 'running'"
        if tests := database().rows(sql, self.class_id):
            return group if _has_arrived(group, since=tests[0][0]) else None
        own = self.group()
        return group if group.is_with_teacher or group.joining or (own and own.is_with_teacher) else None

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

    def list_as(self, name: str) -> None:
        """This is the pupil whom the teacher's list calls `name`."""
        database().rows("UPDATE pupils SET listed = ? WHERE id = ?", folded(name), self.id)

    def free_name(self) -> None:
        """Every browser forgets this pupil, and their name is on the list to be picked. Their work stays.

        A browser that is asking for the name just now is taken to have picked it.
        """
        with database().transaction():
            database().rows(f"DELETE FROM devices WHERE pupil_id = ? AND NOT ({_ASKING})", self.id, time.time())
            database().rows("DELETE FROM seats WHERE pupil_id = ?", self.id)
            sql = "UPDATE pupils SET listed = coalesce(listed, folded), picked_at = 0, seen = 0, at_table = 0"
            database().rows(f"{sql} WHERE id = ?", self.id)
            if not self.has_work:
                self.admit(True)

    def move_to(self, group: Class) -> None:
        """To another class, with their work and their browser. A bot takes their seat.

        From an archived class they bring no browser, and pick their name again.
        """
        with database().transaction():
            pupil = with_token(self.owner)  # as they are now: another tab may have moved or renamed them
            old, new = pupil.group() if pupil else None, find(group.id)
            if not (pupil and old and new):
                raise Refusal(_("That is not one of the choices."))
            if old.id == new.id:
                return
            for each in (old, new):
                if each.in_test:
                    raise Refusal(_("{group} is sitting a test. Close the test first.", group=each.name))
            if other := named(new.id, pupil.name):
                clash = _("{group} already has a pupil called {name}. Rename one of them first.")
                raise Refusal(clash.format(group=new.name, name=other.name))
            _check_room(new)
            database().rows("DELETE FROM seats WHERE pupil_id = ?", self.id)
            database().rows("UPDATE pupils SET class_id = ?, call = 0, at_table = 0 WHERE id = ?", new.id, self.id)
            if old.archived:
                self.free_name()

    def hand_over_to(self, other: "Pupil", at_work: "Pupil") -> None:
        """The last step of a merge: the other gets this pupil's seat and browsers, and this name goes.

        `at_work` is whichever of the two is in use. Its browser stays signed in.
        """
        rows = database().rows
        with database().transaction():
            (other if at_work.id == self.id else self)._move_on()
            if at_work.id == self.id:  # their seat is the one at which somebody is sitting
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


def _has_arrived(group: Class, since: float) -> bool:
    """At a public address its pupils may only be doing homework, so it must also have been called or invited."""
    is_expected = not public.address() or max(group.led, group.invited) > since
    return is_expected and any(one.present for one in of(group.id))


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


def has_list(class_id: int) -> bool:
    return bool(database().rows("SELECT 1 FROM pupils WHERE class_id = ? AND listed IS NOT NULL LIMIT 1", class_id))


def with_free_names(class_id: int) -> list[Pupil]:
    return _select(f"class_id = ? AND {_FREE}", class_id)


def resembling(class_id: int, typed: object) -> list[Pupil]:
    """Those whom a new name may be meant for, as Zoe may be for Zoé, or Sam for a listed Sam Smith.

    None, if it is somebody's very name.
    """
    name = read_name(typed)
    if named(class_id, name):
        return []
    return [one for one in of(class_id) if (may_be_one(one.name, name) if one.listed else bare(one.name) == bare(name))]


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
    return _select(f"class_id = ? AND id IN (SELECT pupil_id FROM devices WHERE {_ASKING})", class_id, time.time())


def count_present() -> int:
    """In every class."""
    return int(database().rows("SELECT count(*) FROM pupils WHERE abs(seen - ?) < ?", time.time(), AWAY)[0][0])


def leave(device: str) -> None:
    """The browser stops following the class. Its pupil's work stays.

    At a public address it also forgets them, so that its next user cannot go on under their name.
    """
    with database().transaction():
        if pupil := using(device):  # so that their table does not wait for them, or deal them in
            database().rows("UPDATE pupils SET at_table = 0 WHERE id = ?", pupil.id)
        database().rows("DELETE FROM devices WHERE device = ? AND (NOT admitted OR ?)", device, bool(public.address()))
        database().rows("UPDATE devices SET active = 0 WHERE device = ?", device)


def join(group: Class, typed: object, device: str) -> Pupil:
    """Join, or come back, by typing a name. See `pick`."""
    name = read_name(typed)
    with database().transaction():
        if pupil := named(group.id, name):
            pick(pupil, device)
        else:
            _hand_over(pupil := enrol(group, name), device, admitted=True)
    return named(group.id, name) or pupil


def pick(pupil: Pupil, device: str) -> None:
    """A browser asks to be this pupil. If another has the name, or it has work under it, see `using` and `admit`."""
    with database().transaction():
        if free := pupil.free:
            database().rows("UPDATE pupils SET picked_at = ? WHERE id = ?", time.time(), pupil.id)
        known = any(one.id == pupil.id for one in known_to(device, pupil.class_id))
        _hand_over(pupil, device, admitted=known or (free and not pupil.has_work))


def sign_in(pupil: Pupil, device: str) -> None:
    """A browser has shown this pupil's pass, so nobody need let it in.

    If their name had been picked from the list, that may have been by somebody else, so those browsers forget them.
    """
    with database().transaction():
        if pupil.picked_at:
            database().rows("DELETE FROM devices WHERE pupil_id = ?", pupil.id)
            database().rows("UPDATE pupils SET picked_at = 0 WHERE id = ?", pupil.id)
        _hand_over(pupil, device, admitted=True)


def _hand_over(pupil: Pupil, device: str, admitted: bool) -> None:
    last = using(device)
    if last and last.id != pupil.id and last.just_picked and not last.has_work:  # a wrong tap, and the browser's Back
        last.free_name()
    leave(device)
    if admitted:
        pupil._move_on()
        pupil._come_back()
    else:  # one request at a time, so that the teacher's yes lets in only one
        pupil._turn_away(_WAITING, "overtaken")
    sql = "INSERT OR REPLACE INTO devices VALUES (?, ?, ?, 1, ?, NULL)"
    database().rows(sql, device, pupil.id, admitted, time.time())


def give_back(pupil: Pupil, device: str) -> None:
    """A browser says that it is not this pupil. If it has just picked their name, the name is free again."""
    with database().transaction():
        user, awaited = using(device), using(device, admitted=False)
        if user and user.id == pupil.id and user.just_picked:
            pupil.free_name()
        elif pupil.id in (one.id for one in (user, awaited) if one):
            leave(device)


def enrol(group: Class, name: str) -> Pupil:
    """A new nickname, as a pupil asks for it."""
    if sitting_tests():
        raise Refusal(_("A test is running, so no new nickname can join just now. Ask your teacher."))
    if not group.joining:
        raise Refusal(_("This class is not taking new names now. Ask your teacher."))
    if len(of(group.id)) >= MOST_PUPILS:
        raise Refusal(_("This class is full: it has room for {n} pupils. Ask your teacher.", n=MOST_PUPILS))
    return _insert(group, read_name(name, LONGEST_NICKNAME), listed=None, seen=time.time())


def add(group: Class, name: object, on_list: bool = True) -> Pupil:
    """The teacher adds a pupil, whether or not joining is open. They are away until they pick or type their name."""
    name = read_name(name)
    with database().transaction():
        if other := named(group.id, name):
            raise Refusal(_("Somebody in this class is already called {name}.", name=other.name))
        _check_room(group)
        return _insert(group, name, listed=folded(name) if on_list else None, seen=0)


def _check_room(group: Class) -> None:
    if group.archived:
        raise Refusal(_("{group} is archived. Bring it back first.", group=group.name))
    if len(of(group.id)) >= MOST_PUPILS:
        raise Refusal(
            _("{group} would have more than {n} pupils. Nothing was changed.", group=group.name, n=MOST_PUPILS)
        )


def _insert(group: Class, name: str, listed: str | None, seen: float) -> Pupil:
    owner = secrets.token_hex(16)
    sql = "INSERT INTO pupils (class_id, owner, name, folded, listed, seen) VALUES (?, ?, ?, ?, ?, ?)"
    database().rows(sql, group.id, owner, name, folded(name), listed, seen)
    return _select("owner = ?", owner)[0]
