"""A pupil's seat at a table of classmates. The teacher deals; the pupil's token alone says which seat is theirs."""

import asyncio
import time
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import pupils, seating
from cardlib.classroom.classes import TABLES, Class
from cardlib.errors import Refusal
from cardlib.locale import _, listed
from cardlib.play.screens.books import BooksTable
from cardlib.play.screens.color_addict import ColorAddictTable
from cardlib.play.screens.table import TableScreen
from cardlib.play.stored import StoredTable
from cardlib.storage.database import StorageError
from cardlib.widgets.controls import button

WATCH = 0.5  # seconds between looks at the class
LONGEST_WAIT = 60.0  # seconds for which a pupil who is ready waits for those who are still at the result
TABLE_NUMBER = "class-table"  # the save that lets a pupil who has lost their seat come back to the same table


class Classmates(TableScreen):
    def __init__(self, **options: Any) -> None:
        self.group: Class | None = None
        self.seats: dict[int, seating.Seat] = {}
        self.waiting_for: list[str] = []  # once this pupil has asked to go on from a result, those who have not
        self.others_ready = False  # somebody has asked to go on from the result that this pupil is reading
        self._watching_since = self._waiting_since = time.time()
        super().__init__(**options)
        self.shared = True

    def opened(self) -> None:
        self.recall_choices()
        self.start("watch", self._watch())
        self.look()

    async def _watch(self) -> None:
        """Lasts as long as the page. A data file that is locked for a while must not end the game."""
        trouble = ""
        while True:
            await asyncio.sleep(WATCH)
            before = self._shown()
            try:
                self.look()
                self.notice = "" if self.notice == trouble else self.notice
            except StorageError as error:
                self.notice = trouble = str(error)
            if self._shown() != before:
                self.redraw()

    def _shown(self) -> object:
        seats = [(seat.player, seat.name, seat.arrived, seat.benched) for seat in self.seats.values()]
        table = self.seated and (self.table.id, self.table.entries)
        return self.group, seats, self.waiting_for, self.others_ready, self.notice, table

    def look(self) -> None:
        """Follow the class. A result stays on screen until this pupil goes on, or the teacher deals them in."""
        pupil = pupils.with_token(self.owner)
        self.group = group = pupil.group() if pupil else None
        if not self.waiting_for:
            self._waiting_since = time.time()
        self.waiting_for, self.others_ready = [], False
        if not (pupil and group and group.activity == TABLES + self.game_key):
            if self.seated and group:
                seating.mind(self.table, group, time.time())  # leaves it paused, to be taken up again
            self.stand_up()
            return
        if group.paused or max(self._watching_since, self._waiting_since) > time.time():
            # Tablets sleep in a pause, and clocks are put back.
            self._watching_since = self._waiting_since = time.time()
        seat = seating.seat_of(pupil)
        if self.seated and seat and seat.table_id == self.table.id and seat.ready_after(self.table):
            self._go_on_when_agreed(group)
            seat = seating.seat_of(pupil)
        if self._reading(seat):
            self.others_ready = not seat or self._somebody_has_gone_on()
            return
        if not seat and pupil.present:  # a kernel outlives its page for a while
            seat = self._seat_late(pupil)
        if seat:
            self._keep_up(pupil, group, seat)
        else:
            self.stand_up()

    def _seat_late(self, pupil: pupils.Pupil) -> seating.Seat | None:
        return seating.seat_latecomer(pupil, self.recall(TABLE_NUMBER))

    def _reading(self, seat: seating.Seat | None) -> bool:
        """Whether there is a result on screen that this pupil has not gone on from. Its log is then read no further."""
        if not (self.seated and self.table.game.over):
            return False
        return seat is None or (seat.table_id == self.table.id and not seat.ready_after(self.table))

    def _somebody_has_gone_on(self) -> bool:
        return any(seat.ready_after(self.table) for seat in seating.seats_at(self.table.id).values())

    def _go_on_when_agreed(self, group: Class) -> None:
        """This pupil is ready. Deal once the others are too, or have kept them waiting too long."""
        table, step = self.table, self.table.step
        table.catch_up()
        seats = seating.seats_at(table.id).values()
        if seating.ready(seats, table):
            awaited = seating.awaited(seats, table)
            if awaited and time.time() - self._waiting_since < LONGEST_WAIT:
                self.waiting_for = [seat.name for seat in awaited]
            elif not group.paused:
                seating.go_on(group, table)
        if table.step != step:
            self.moved()

    def _keep_up(self, pupil: pupils.Pupil, group: Class, seat: seating.Seat) -> None:
        """Take this seat if it is a new one, and bring its table up to date."""
        if not (self.seated and self.table.id == seat.table_id):
            if not (table := StoredTable.open(seat.table_id)):
                return
            seating.arrive(pupil)
            self.keep(TABLE_NUMBER, seat.number)
            self.seats, self._watching_since, self.notice = seating.seats_at(table.id), time.time(), ""
            self.sit(table, seat.player)
            self.calling |= table.setup.calling
        if seat.behind(self.table):
            seating.note_result_read(pupil, self.table, len(self.table.match.games) - 1)
        self.seats, step = seating.seats_at(self.table.id) or self.seats, self.table.step
        seating.mind(self.table, group, self._watching_since)
        if self.table.step != step:
            self.moved()
        if not (self.running("play") or self.table.game.over):
            self.start("play", self._play_on())

    def is_person(self, player: int) -> bool:
        return player in self.seats or player == self.me

    def name(self, player: int) -> str:
        return self.seats[player].name if player in self.seats else super().name(player)

    @property
    def _standing_by(self) -> str:
        """Why this pupil cannot play just now, if they cannot."""
        if self.group and self.group.paused:
            return _("Your teacher has paused the screens. Nothing is lost.")
        if self.me in self.seats and self.seats[self.me].benched:
            return _("A bot is playing for you. Ask your teacher when you want your cards back.")
        return ""

    def prompt(self) -> str:
        return self._standing_by or super().prompt()

    def submit(self, action: str, saw: int | None = None) -> str:
        pupil = pupils.with_token(self.owner)
        self.group = pupil.group() if pupil else None
        seat = pupil and seating.seat_of(pupil)
        if not (self.group and seat and self.seated and (seat.table_id, seat.player) == (self.table.id, self.me)):
            raise Refusal(_("You have no seat at this table."))
        self.seats = seating.seats_at(seat.table_id)
        if self._standing_by:
            raise Refusal(self._standing_by)
        late = [other.name for other in self.seats.values() if not (other.arrived or self.table.bots[other.player])]
        if action == "resume" and late:
            raise Refusal(_("Wait a moment for {names}.", names=listed(late)))
        return super().submit(action, saw)

    def do_again(self, _value: Any) -> None:
        """This pupil goes on from the result, to the next round or a new match."""
        pupil = pupils.with_token(self.owner)
        if not (pupil and self.seated and self.table.game.over):
            return
        if seating.seat_of(pupil):
            seating.note_result_read(pupil, self.table, len(self.table.match.games))
        else:
            self._seat_late(pupil)
        seating.arrive(pupil)
        self.look()
        self.say(self.news_of_the_others().striptags())

    do_next = do_again

    def subtitle(self) -> str:
        table = _("Table {number}", number=self.seats[self.me].number) if self.me in self.seats else ""
        return " · ".join(filter(None, [table, super().subtitle()]))

    def onward(self) -> Markup:
        if self.waiting_for:
            return Markup()
        return button(_("Play again"), "again", main=True) if self.table.match.over else super().onward()

    def news_of_the_others(self) -> Markup:
        if self.waiting_for:
            words = _("You are ready. Waiting for {names}, for a minute at most.", names=listed(self.waiting_for))
        elif self.others_ready:
            words = _("Others are ready. Join them when you have finished reading.")
        else:
            return Markup()
        return tag("p.cl-note", words, data_key="others")

    def draw(self) -> Markup:
        if self.seated:
            return super().draw()
        words = (
            _("Your teacher has not dealt this game yet.") if self.group else _("Join a class to play at its tables.")
        )
        return tag("div.cl-wide", self.owner is not None and tag("p.cl-note", words, role="status"))


class ClassColorAddict(Classmates, ColorAddictTable):
    """Color Addict with classmates."""


class ClassBooks(Classmates, BooksTable):
    """Books with classmates."""
