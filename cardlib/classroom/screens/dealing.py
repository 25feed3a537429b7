"""The teacher's choice of a game for the class, and of who sits with whom."""

import json
import random
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import pupils, seating
from cardlib.classroom.classes import TABLES, Class
from cardlib.classroom.screens.desk import Desk
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.play.screens import settings
from cardlib.widgets.controls import button, choices, fold, menu
from cardlib.widgets.course.part import among

GAMES = {"color-addict": "Color Addict", "books": "Books"}


class Dealing(Desk):
    def __init__(self, **options: Any) -> None:
        self.game = "color-addict"
        self.chosen = {game: {**settings.usual(game), "players": 4} for game in GAMES}
        self._mixing = random.random()
        self._moved: list[list[int]] | None = None  # the plan, once the teacher has moved somebody
        super().__init__(**options)

    def plan(self, group: Class) -> list[list[int]]:
        """The pupils who are here, table by table."""
        here, size = [pupil.id for pupil in pupils.of(group.id) if pupil.present], self.chosen[self.game]["players"]
        if self._moved is None:
            return seating.spread(sorted(here, key=lambda n: random.Random(f"{self._mixing}:{n}").random()), size)
        plan = [[n for n in table if n in here] for table in self._moved]
        for newcomer in [n for n in here if not any(n in table for table in plan)]:
            if all(len(table) >= size for table in plan):
                plan.append([])
            next(table for table in plan if len(table) < size).append(newcomer)
        return [table for table in plan if table]

    def do_game(self, game: Any) -> None:
        self.game, self._moved = among(game, list(GAMES)), None

    def do_setting(self, change: Any) -> None:
        self.chosen[self.game] = settings.changed(self.game, self.chosen[self.game], change) | {"people": 1}
        self._moved = None if change[0] == "players" else self._moved

    def do_mix(self, _value: Any) -> None:
        self._mixing, self._moved = random.random(), None

    def do_place(self, change: Any) -> None:
        """Move a pupil to a table. At a full one, they change places with its last pupil."""
        plan = [*self.plan(self.group), []]
        match change:
            case [int(pupil_id), str(place)] if old := next((table for table in plan if pupil_id in table), None):
                new = plan[int(among(place, [str(n) for n in range(len(plan))]))]
            case _:
                raise Refusal(_("That is not one of the choices."))
        old.remove(pupil_id)
        if len(new) >= self.chosen[self.game]["players"]:
            old.append(new.pop())
        new.insert(0, pupil_id)
        self._moved = plan

    def do_deal(self, _value: Any) -> None:
        self._moved = self.plan(self.group)
        seating.deal(self.group, settings.setup(self.game, self.chosen[self.game]), self._moved)
        self.group.use()

    def do_take_up(self, _value: Any) -> None:
        if setup := seating.pattern(self.group):
            self.group.open(TABLES + setup.game)
            self.group.use()

    def games_tab(self, group: Class) -> Markup:
        dealt = seating.pattern(group) if seating.tables(group) else None
        under_way = dealt and tag(
            "section.cl-stack",
            tag(
                "div.cl-row.cl-spread",
                tag("h3", GAMES[dealt.game]),
                button(_("Call everyone to these tables"), "take_up"),
            ),
            self.tables(group, controls=True),
            tag("p.cl-soft", _("A bot stands in for a pupil who has been away for {n} seconds.", n=int(pupils.AWAY))),
            data_key="under-way",
        )
        chosen = self.chosen[self.game]
        fields, sizes = settings.fields(self.game, chosen, "setting"), settings.menu(self.game, chosen)["players"][1]
        fields["players"] = choices(_("Seats at each table"), "setting", sizes, chosen["players"], "players")
        fields.pop("people", None)
        first = [fields.pop(name) for name in ("level", "players") if name in fields]
        new_game = tag(
            "section.cl-panel.cl-stack",
            tag("h3", _("A new game")),
            tag("div.cl-form", choices(_("Game"), "game", GAMES, self.game), first),
            fold(_("More settings"), tag("div.cl-columns", fields.values()), data_key="more"),
            tag(
                "div.cl-row",
                button(_("Deal to everyone"), "deal", main=True),
                button(_("Mix the seats"), "mix"),
                dealt and tag("span.cl-soft", _("This ends the games above.")),
            ),
            self._seating_plan(group),
            data_key="new-game",
        )
        return tag("div.cl-stack", under_way, new_game)

    def _seating_plan(self, group: Class) -> Markup:
        plan, names = self.plan(group), {pupil.id: pupil.name for pupil in pupils.of(group.id)}

        def seat(pupil_id: int, place: int) -> Markup:
            options = {n: n + 1 for n in range(len(plan) + 1)}
            label = _("Table for {name}", name=names.get(pupil_id))
            move = menu(options, place, data_change="place", data_value=json.dumps(pupil_id), aria_label=label)
            return tag("li", tag("bdi", names.get(pupil_id)), move, data_key=f"seat-{pupil_id}")

        tables = [
            tag(
                "li.cl-table-card.cl-planned",
                tag("h4", _("Table {number}", number=place + 1)),
                tag(
                    "ul",
                    (seat(pupil_id, place) for pupil_id in table),
                    (gaps := self.chosen[self.game]["players"] - len(table)) > 0
                    and tag("li", tag("i", ngettext("{n} bot", "{n} bots", gaps))),
                ),
            )
            for place, table in enumerate(plan)
        ]
        later = tag("p.cl-soft", _("Pupils who come later take a bot’s place, or get a new table."))
        return tag("div.cl-stack", tag("ul.cl-tables", tables), later)
