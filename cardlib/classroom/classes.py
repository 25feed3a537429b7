"""A class, and what its teacher has chosen for it."""

import hashlib
import secrets
import time
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any

from cardlib.classroom import owners, public
from cardlib.classroom.names import LONGEST_NICKNAME, folded
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import _
from cardlib.storage import saves
from cardlib.storage.database import database
from cardlib.storage.names import read_name

MOST_CLASSES = 100  # not counting those that are archived
CODE_DIGITS = 6
PERIOD = 3600.0  # seconds for which joining stays open at a public address, and a call, a pause or a hold lasts there
WAIT, HOME = "wait", "home"  # the two activities that are not notebooks
TABLES = "class-"  # before a game's key, the notebook in which the class plays it
SWITCHES = ("paused", "joining", "coach", "names", "holding")
_SWITCHED_ON_AT = {"paused": "led", "joining": "invited"}  # columns
_CLASS_IN_USE = "class in use"  # saved for everyone: a list that starts with its id
_LATER_STAGE = "stage after the answer"  # saved for everyone, with a class's id and a lesson's number


class Stage(IntEnum):
    """How much of a lesson the projector shows."""

    GAMES = -1
    QUESTION = 0
    GUESSES = 1
    RESULTS = 2
    ANSWER = 3


def spaced(code: str) -> str:
    return "\u00a0".join(code[start : start + 3] for start in range(0, len(code), 3))


@dataclass(frozen=True)
class Class:
    """A class as it was when it was read. Its methods change the data file, not this copy."""

    id: int
    name: str
    code: str
    activity: str
    call: int
    setup: str | None
    paused: bool
    joining: bool  # new pupils may join
    coach: bool  # pupils may see the odds and ask for hints
    names: bool  # the projector shows names
    holding: bool  # the lesson's answer waits for the teacher
    taught: int | None = None  # the lesson last opened, whatever the class has done since
    used: float = 0  # when the teacher last turned to it, or opened something for it
    archived: bool = False  # it is kept to be read, and takes no part in lessons
    route: str | None = None  # JSON, which `routes` reads
    section: int | None = None  # of the lesson last opened, past which pupils' pages do not go
    led: float = 0  # when the teacher last called, paused or held it
    invited: float = 0  # when joining was last opened

    @property
    def lesson(self) -> int | None:
        return number_of(self.activity)

    @property
    def playing(self) -> bool:
        return self.activity.startswith(TABLES)

    @property
    def in_test(self) -> bool:
        return self.id in sitting_tests()

    @property
    def is_with_teacher(self) -> bool:
        """At a public address, a pupil who comes long after the teacher's last call is at home, and is not called."""
        return not public.address() or abs(time.time() - self.led) < PERIOD

    @property
    def takes_code(self) -> bool:
        return self.joining or not public.address()

    @property
    def long_code(self) -> str:
        """For links. At a public address it has more digits, so it still works while short ones are being guessed."""
        if not public.address():
            return self.code
        digest = hashlib.sha256(f"{self.code}:{self.invited!r}".encode()).digest()
        return f"{self.code}{int.from_bytes(digest) % 10**CODE_DIGITS:0{CODE_DIGITS}}"

    @property
    def board_owner(self) -> str:
        """The token under which the screens on its board keep their state."""
        return hashlib.sha256(f"board:{self.code}".encode()).hexdigest()[:32]

    @property
    def spaced_code(self) -> str:
        return spaced(self.code)

    @property
    def stage(self) -> Stage:
        """On the projector, which can step back from an answer that stays revealed."""
        if self.revealed:
            return Stage(saves.recall(saves.EVERYONE, self._stage_name, Stage.ANSWER))
        return self._stage_of(self.lesson)

    @property
    def revealed(self) -> bool:
        """Whether the class has ever been shown the answer to the lesson that is open."""
        return self.was_shown_answer(self.lesson)

    def was_shown_answer(self, lesson: int | None) -> bool:
        return self._stage_of(lesson) == Stage.ANSWER

    @property
    def _stage_name(self) -> str:
        return f"{_LATER_STAGE}:{self.id}:{self.lesson}"

    def _stage_of(self, lesson: int | None) -> Stage:
        """Until the teacher chooses one, it is the question, or the opening games once there are any."""
        if rows := database().rows("SELECT stage FROM stages WHERE class_id = ? AND lesson = ?", self.id, lesson):
            return Stage(rows[0][0])
        played = "SELECT 1 FROM pupils JOIN games USING (owner) WHERE class_id = ? AND lesson = ? LIMIT 1"
        return Stage.GAMES if database().rows(played, self.id, lesson) else Stage.QUESTION

    @property
    def held(self) -> int | None:
        """The lesson whose answer is waiting for the teacher."""
        return self.taught if self.holding and self._stage_of(self.taught) < Stage.ANSWER else None

    def open(self, activity: str) -> None:
        """Call everyone to an activity, wherever they are. A class holds the answer of the last lesson opened."""
        sql = """UPDATE classes SET activity = ?, call = call + 1, paused = 0, taught = coalesce(?, taught),
            section = iif(taught = coalesce(?, taught), section, NULL), led = ? WHERE id = ? AND NOT archived"""
        database().rows(sql, activity, number_of(activity), number_of(activity), time.time(), self.id)

    def hold_at(self, section: int | None) -> None:
        database().rows("UPDATE classes SET section = ?, led = ? WHERE id = ?", section, time.time(), self.id)

    def switch(self, name: object, on: object) -> None:
        if name not in SWITCHES:
            raise Refusal(_("That is not one of the choices."))
        with database().transaction():
            if on and (since := _SWITCHED_ON_AT.get(name)):
                database().rows(f"UPDATE classes SET {since} = ? WHERE id = ? AND NOT {name}", time.time(), self.id)
            database().rows(f"UPDATE classes SET {name} = ? WHERE id = ?", bool(on), self.id)

    def show(self, stage: Stage) -> None:
        if self.lesson is None:
            raise Refusal(_("Open a lesson first."))
        with database().transaction():
            if self.revealed:
                saves.keep(saves.EVERYONE, self._stage_name, int(stage))
            else:
                database().rows("INSERT OR REPLACE INTO stages VALUES (?, ?, ?)", self.id, self.lesson, int(stage))

    def release(self) -> None:
        """Reveal the held answer, even if the class has gone on to something else."""
        if lesson := self.held:
            database().rows("INSERT OR REPLACE INTO stages VALUES (?, ?, ?)", self.id, lesson, int(Stage.ANSWER))

    def rename(self, typed: object) -> None:
        name = read_name(typed, LONGEST_NICKNAME) if self.archived else _free_name(typed, self.id)
        database().rows("UPDATE classes SET name = ? WHERE id = ?", name, self.id)

    def use(self) -> None:
        """Make this the class that the teacher's screens open with, and that the projector turns to."""
        with database().transaction():
            if _select("WHERE id = ? AND archived", self.id):  # reading an old gradebook must not turn the projector
                return
            database().rows("UPDATE classes SET used = ? WHERE id = ?", time.time(), self.id)
            saves.keep(saves.EVERYONE, _CLASS_IN_USE, [self.id])

    def archive(self) -> None:
        """Put the class away with all its work. It lets go of its lesson, and its pupils' browsers are signed out."""
        rows, its_pupils = database().rows, "pupil_id IN (SELECT id FROM pupils WHERE class_id = ?)"
        with database().transaction():
            if self.in_test:
                raise Refusal(_("{group} is sitting a test. Close the test first.", group=self.name))
            rows("UPDATE classes SET archived = 1, activity = ?, paused = 0, taught = NULL WHERE id = ?", WAIT, self.id)
            rows(f"DELETE FROM devices WHERE NOT admitted AND {its_pupils}", self.id)
            rows(f"UPDATE devices SET active = 0 WHERE {its_pupils}", self.id)
            rows("UPDATE pupils SET seen = 0, at_table = 0 WHERE class_id = ?", self.id)

    def bring_back(self) -> None:
        """Out of the archive, with the code that it had."""
        with database().transaction():
            for group in _select("WHERE id = ? AND archived", self.id):
                check_place_for(group.name)
                database().rows("UPDATE classes SET archived = 0 WHERE id = ?", self.id)

    def clear_tables(self) -> None:
        sql = "DELETE FROM tables WHERE id IN (SELECT table_id FROM class_tables WHERE class_id = ?)"
        database().rows(sql, self.id)


def erase_remains(code: str) -> None:
    """What is left of a class once its pupils have gone, if the file has that class."""
    for group in _select("WHERE code = ?", code):
        group.clear_tables()
        owners.erase(group.board_owner)
        _leave_sets_with_movers(group)
        stages = f"{_LATER_STAGE}:{group.id}:%"
        database().rows("DELETE FROM saves WHERE owner = ? AND name LIKE ?", saves.EVERYONE, stages)
        database().rows("DELETE FROM classes WHERE id = ?", group.id)


def _leave_sets_with_movers(group: Class) -> None:
    """A set in which a pupil who has changed class has a mark goes to that pupil's class. It is then for nobody."""
    database().rows("DELETE FROM set_pupils WHERE set_id IN (SELECT id FROM sets WHERE class_id = ?)", group.id)
    new_class = "SELECT pupils.class_id FROM scripts JOIN pupils USING (owner) WHERE set_id = sets.id"
    closed = "inherited = 1, everyone = 0, taking = 0, state = iif(state = 'running', 'closed', state)"
    sql = f"UPDATE sets SET class_id = ({new_class}), {closed} WHERE class_id = ? AND EXISTS ({new_class})"
    database().rows(sql, group.id)


def _select(clause: str, *values: object) -> list[Class]:
    names = [field.name for field in fields(Class)]
    rows = database().rows(f"SELECT {', '.join(names)} FROM classes {clause}", *values)
    return [_read(dict(zip(names, row, strict=True))) for row in rows]


def _read(values: dict[str, Any]) -> Class:
    values.update((name, bool(values[name])) for name in (*SWITCHES, "archived"))
    return Class(**values)


def every() -> list[Class]:
    """Archived ones too. The one last used comes first."""
    return _select("ORDER BY used DESC, id DESC")


def current() -> list[Class]:
    """Those that are not archived."""
    return [group for group in every() if not group.archived]


def sitting_tests() -> set[int]:
    """The ids of the classes in which a test is running."""
    return {class_id for (class_id,) in database().rows("SELECT class_id FROM sets WHERE state = 'running'")}


def is_shut_by_test(class_id: int | None) -> bool:
    """On a laptop any class's test shuts everyone out, as a pupil could pass for a visitor, who has no class."""
    return class_id in sitting_tests() if public.address() else bool(sitting_tests())


def end_old_periods() -> None:
    """For a public address. What a teacher has left switched on must not stay so while pupils are at home."""
    for group in current():
        if group.joining and abs(time.time() - group.invited) > PERIOD:
            database().rows("UPDATE classes SET joining = 0 WHERE id = ? AND invited = ?", group.id, group.invited)
        if (group.paused or group.section) and not group.is_with_teacher:
            sql = "UPDATE classes SET paused = 0, section = NULL WHERE id = ? AND led = ?"
            database().rows(sql, group.id, group.led)


def find(class_id: int) -> Class | None:
    return next(iter(_select("WHERE id = ?", class_id)), None)


def teaching(lesson: int) -> list[Class]:
    """Those for which this is the lesson last opened."""
    return _select("WHERE taught = ?", lesson)


def last_turned_to() -> int | None:
    """The id of the class that the teacher last turned to, which may have been deleted since."""
    saved = saves.recall(saves.EVERYONE, _CLASS_IN_USE)
    return int(saved[0]) if saved else None


def in_use() -> Class | None:
    """The one that the teacher last turned to. If that has been deleted or archived, no other takes its place."""
    class_id = last_turned_to()
    return next((group for group in current() if class_id in (None, group.id)), None)


def digits_of(typed: str) -> str:
    return "".join(str(int(c)) for c in typed[:40] if c.isdecimal())


def with_code(typed: str) -> Class | None:
    return next(iter(_select("WHERE code = ? AND NOT archived", digits_of(typed))), None)


def _name_is_taken(name: str, class_id: int | None = None) -> bool:
    return any(folded(other.name) == folded(name) and other.id != class_id for other in current())


def _free_name(typed: object, class_id: int | None = None) -> str:
    name = read_name(typed, LONGEST_NICKNAME)
    if _name_is_taken(name, class_id):
        raise Refusal(_("There is already a class called {name}.", name=name))
    return name


def _check_room() -> None:
    if len(current()) >= MOST_CLASSES:
        raise Refusal(_("There is room for {n} classes. Archive or delete an old one first.", n=MOST_CLASSES))


def check_place_for(name: str) -> None:
    """For a class that comes from the archive, or from a colleague."""
    if _name_is_taken(name):
        raise Refusal(_("Another class is already called {name}. Rename one of them first.", name=name))
    _check_room()


def new_code() -> str:
    least, taken = 10 ** (CODE_DIGITS - 1), {other.code for other in every()}
    while (code := str(least + secrets.randbelow(9 * least))) in taken:
        pass
    return code


def create(typed: object) -> Class:
    with database().transaction():
        name, code, now = _free_name(typed), new_code(), time.time()
        _check_room()
        database().rows("INSERT INTO classes (name, code, used, invited) VALUES (?, ?, ?, ?)", name, code, now, now)
        return _select("WHERE code = ?", code)[0]


def close_lesson(number: int) -> None:
    """For a lesson that has been deleted, or closed to pupils. A class that has it open goes to the waiting room."""
    for group in every():
        if group.held == number:
            group.release()
        if group.lesson == number:
            group.open(WAIT)
