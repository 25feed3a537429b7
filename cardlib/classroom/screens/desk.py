"""What the teacher's screen and the projector share. The server opens neither without the teacher's link."""

import asyncio
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import classes, network, pool, seating, typed_tallies
from cardlib.classroom.classes import Class, Stage
from cardlib.course.course import lesson_numbers
from cardlib.errors import Refusal
from cardlib.exercises import BrokenLesson, Lesson
from cardlib.locale import _, ngettext
from cardlib.play.stored import StoredTable
from cardlib.storage import saves
from cardlib.storage.database import StorageError
from cardlib.widgets.controls import button, choices, fold
from cardlib.widgets.course.part import among
from cardlib.widgets.screen import Screen

REFRESH = 0.7  # seconds
COUNT: dict[str, Any] = {"inputmode": "numeric", "size": 5, "maxlength": 6}  # the attributes of a field for one


def field(label: Any, name: str, value: object = "", **more: Any) -> Markup:
    box = tag("input", name=name, value=value, autocomplete="off", **more)
    return tag("label.cl-field", tag("span", label), box)


def submit(label: str, main: bool = False) -> Markup:
    return tag("button.cl-button", label, class_=main and "cl-main")


def fields(form: object) -> dict[str, Any]:
    return form if isinstance(form, dict) else {}


def _tally_field(box: typed_tallies.Box) -> Markup:
    return field(box.label, box.name, required=box.required, **(COUNT if box.is_count else {"size": 40}))


def pupils_address() -> str | None:
    """The one that the teacher chose, if this computer has several."""
    found, chosen = network.addresses(), saves.recall(saves.EVERYONE, "address")
    return chosen if chosen in found else next(iter(found), None)


def short(address: str) -> str:
    return address.removeprefix("http://").rstrip("/")


def no_address() -> str:
    if network.shared():
        return _("This computer is on no network, so pupils cannot join. You can still type in tallies.")
    if network.report():
        return _("Pupils cannot reach this computer yet. On your own screen, press “Let tablets in”.")
    return _("Pupils cannot reach this computer. To let them in, start it with: cardlib serve --share")


class Desk(Screen):
    """A live view of one class."""

    styles = ("../../widgets/course/part.css",)

    def __init__(self, **options: Any) -> None:
        self.class_id: int | None = None
        self.forms = 0  # how many were accepted: a form's key, so that it is emptied
        self._tables: dict[int, StoredTable] = {}
        super().__init__(**options)

    def opened(self) -> None:
        asked = self.query.get("class", "")
        self.class_id = int(asked) if asked.isdecimal() and len(asked) < 10 else None
        self.start("refresh", self._refresh())

    async def _refresh(self) -> None:
        """Lasts as long as the page. Nothing is sent unless something has changed."""
        while True:
            await asyncio.sleep(REFRESH)
            try:
                self.redraw()
            except StorageError as error:
                self.send({"notice": str(error)})

    def current(self) -> Class | None:
        """The class in the page's address, or else the one in use. It is never another, should that be deleted."""
        group = classes.in_use() if self.class_id is None else classes.find(self.class_id)
        self.class_id = group.id if group else self.class_id
        return group

    def turn_to(self, group: Class | None) -> None:
        self.class_id, self._tables = group.id if group else None, {}

    @property
    def group(self) -> Class:
        """The class that an action is for."""
        if group := self.current():
            return group
        raise Refusal(_("That class is no longer here."))

    @staticmethod
    def lesson_of(group: Class) -> Lesson | None:
        with suppress(BrokenLesson):  # the teacher's list says what is wrong with it
            return exercises.lesson(group.lesson) if group.lesson in lesson_numbers() else None
        return None

    @property
    def lesson(self) -> Lesson:
        if found := self.lesson_of(self.group):
            return found
        raise Refusal(_("Open a lesson first."))

    def do_switch(self, change: Any) -> None:
        name, on = change if isinstance(change, list) and len(change) == 2 else (None, None)
        self.group.switch(name, on)

    def do_stage(self, stage: Any) -> None:
        self.group.show(among(stage, list(Stage)))

    def do_tally(self, form: Any) -> None:
        typed = fields(form)
        if not (trial := self.lesson.experiment()):
            raise Refusal(_("Lesson {n} has no experiment.", n=self.lesson.number))
        pool.add_tally(self.group.id, self.lesson.number, typed.get("name"), typed_tallies.way_for(trial).read(typed))
        self.forms += 1
        if self.group.stage < Stage.RESULTS:
            self.group.show(Stage.RESULTS)

    def do_untally(self, key: Any) -> None:
        pool.remove_tally(self.group.id, key)

    def do_hands(self, form: Any) -> None:
        values = guess.values if (guess := self.lesson.prediction()) else []
        typed = {value: fields(form).get(str(place)) for place, value in enumerate(values)}
        raised = {value: typed_tallies.read_count(count or 0) for value, count in typed.items()}
        pool.set_hands(self.group.id, self.lesson.number, raised)

    def pause_button(self, group: Class) -> Markup:
        label = _("Let everyone go on") if group.paused else _("Pause all screens")
        return button(label, "switch", ["paused", not group.paused], main=group.paused, data_key="pause")

    def stages(self, group: Class) -> Markup:
        names = [_("Question"), _("Guesses"), _("Results"), _("Reveal the answer")]
        return choices(_("On the projector"), "stage", dict(enumerate(names)), group.stage)

    def by_hand(self, group: Class, lesson: Lesson) -> Markup:
        """Forms for what was done with real cards and raised hands."""
        guess, trial, raised = lesson.prediction(), lesson.experiment(), pool.hands(group.id, lesson.number)
        if not (guess or trial):
            return Markup()
        options = [
            field(label, str(place), raised[value] or "", **COUNT)
            for place, (value, label) in enumerate(zip(guess.values, guess.labels(), strict=True) if guess else ())
        ]
        tally = trial and tag(
            "form.cl-form",
            field(_("Group"), "name", size=10, maxlength=24, data_focus=bool(self.forms) and "now"),
            map(_tally_field, typed_tallies.way_for(trial).boxes()),
            submit(_("Add the tally"), main=True),
            data_submit="tally",
            data_key=f"tally-{self.forms}",
        )
        remove = tag("span", "✕", role="img", aria_label=_("Remove"))
        typed = [
            button(
                [tag("bdi", sample.name), f" {typed_tallies.in_brief(trial, sample.tally)} ", remove],
                "untally",
                sample.key,
            )
            for sample in pool.tallies(group.id, lesson.number)
        ]
        return fold(
            _("Type in results from real cards"),
            tag(
                "div.cl-stack",
                tally,
                tag("div.cl-row", typed),
                guess and tag("h3", _("Guesses by a show of hands")),
                guess
                and tag(
                    "form.cl-form", options, submit(_("Save")), data_submit="hands", data_key=f"hands-{lesson.number}"
                ),
            ),
            data_key="by-hand",
        )

    def tables(self, group: Class, controls: bool) -> Markup:
        """Who is at each table and how far it has got. No hand is shown."""
        numbered = seating.tables(group)
        opened = {key: self._tables.get(key) or StoredTable.open(key) for key in numbered.values()}
        self._tables = {key: table for key, table in opened.items() if table}
        shown = [self._table(n, self._tables[key], group, controls) for n, key in numbered.items() if opened[key]]
        return tag("ul.cl-tables", shown)

    def _table(self, place: int, table: StoredTable, group: Class, controls: bool) -> Markup:
        table.catch_up()
        seats, match, players = seating.seats_at(table.id), table.match, []
        awaited = seating.awaited(seats.values(), table) if seating.ready(seats.values(), table) else []
        for player, bot in enumerate(table.bots):
            seat = seats.get(player)
            name = seat and (seat.name if controls or group.names else _("Player {n}", n=player + 1))
            players.append(
                tag(
                    "li",
                    tag("bdi", name) if name else tag("i", _("bot")),
                    seat and bot and tag("small", _("bot")),
                    player in match.winners and tag("b.cl-won", "★ ", _("wins")),
                    seat and controls and (seat in awaited or not match.over) and self._bench_button(seat),
                    aria_current=(not table.game.over and table.game.turn == match.seat_of(player)) or None,
                )
            )
        state = _("Finished") if match.over else ngettext("{n} move", "{n} moves", table.step)
        heading = join(tag("h3", _("Table {number}", number=place)), tag("small", state))
        return tag("li.cl-felt.cl-table-card", tag("div.cl-row.cl-spread", heading), tag("ul", players))

    def _bench_button(self, seat: seating.Seat) -> Markup:
        label = _("Give back") if seat.benched else _("Stand-in")
        return button(label, "bench", [seat.pupil_id, not seat.benched], aria_label=f"{label}: {seat.name}")
