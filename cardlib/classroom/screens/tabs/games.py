"""The tab "Games": choosing a game for the class and who sits with whom, and watching the tables."""

import json
import random
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import class_games, exports, pupils, seating
from cardlib.classroom.classes import TABLES, Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair, pupil_with_id
from cardlib.classroom.screens.table_overview import TableOverview
from cardlib.classroom.screens.tabs.lessons import at_the_opening_game
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.errors import Refusal
from cardlib.lab.common import spreadsheet
from cardlib.locale import _, ngettext
from cardlib.play.screens import settings
from cardlib.widgets.controls import button, checkbox, choices, fold, menu
from cardlib.widgets.course.part import among

GAMES = {"color-addict": "Color Addict", "books": "Books"}


class GamesTab(Tab):
    def __init__(self, screen: ClassScreen) -> None:
        super().__init__(screen)
        self.game = "color-addict"
        self.settings = {game: {**settings.usual(game), "players": 4} for game in GAMES}
        self.calling = False
        self.tables = TableOverview(for_teacher=True)
        self._shuffle_seed = random.random()
        self._fixed_plan: list[list[int]] | None = None  # set once the teacher has moved somebody, or has dealt

    def label(self, group: Class) -> str:
        return _("Games")

    def class_changed(self) -> None:
        self._fixed_plan = None
        self.tables.forget()

    @property
    def table_size(self) -> int:
        return int(self.settings[self.game]["players"])

    def plan(self, group: Class) -> list[list[int]]:
        """The ids of the pupils who are here, table by table. In a fixed plan, newcomers take the first free seats."""
        here = [pupil.id for pupil in pupils.of(group.id) if pupil.present]
        if self._fixed_plan is None:
            return seating.spread(sorted(here, key=self._shuffled_position), self.table_size)
        plan = [[pupil_id for pupil_id in table if pupil_id in here] for table in self._fixed_plan]
        newcomers = [pupil_id for pupil_id in here if not any(pupil_id in table for table in plan)]
        for newcomer in newcomers:
            if with_room := [table for table in plan if len(table) < self.table_size]:
                with_room[0].append(newcomer)
            else:
                plan.append([newcomer])
        return [table for table in plan if table]

    def _shuffled_position(self, pupil_id: int) -> float:
        """A random key to sort by, which stays the same at each redraw and whoever else comes or goes."""
        return random.Random(f"{self._shuffle_seed}:{pupil_id}").random()

    def do_game(self, game: Any) -> None:
        self.game = among(game, list(GAMES))
        self._fixed_plan = None

    def do_setting(self, change: Any) -> None:
        self.settings[self.game] = settings.changed(self.game, self.settings[self.game], change) | {"people": 1}
        if change[0] == "players":
            self._fixed_plan = None

    def do_mix(self, _value: Any) -> None:
        self._shuffle_seed = random.random()
        self._fixed_plan = None

    def do_place(self, change: Any) -> None:
        """Move a pupil to a table. At a full one, they change places with its last pupil."""
        plan = [*self.plan(self.screen.group), []]  # the empty table is the choice of a new one
        pupil_id, place = pair(change)
        old = next((table for table in plan if pupil_id in table), None)
        if old is None or not isinstance(pupil_id, int):
            raise Refusal(_("That is not one of the choices."))
        new = plan[int(among(place, [str(n) for n in range(len(plan))]))]
        old.remove(pupil_id)
        if len(new) >= self.table_size:
            old.append(new.pop())
        new.insert(0, pupil_id)
        self._fixed_plan = plan

    def do_deal(self, _value: Any) -> None:
        group = self.screen.group
        self._fixed_plan = self.plan(group)
        setup = replace(settings.setup(self.game, self.settings[self.game]), calling=self.calling)
        seating.deal(group, setup, self._fixed_plan)
        group.use()

    def do_calling(self, wanted: Any) -> None:
        self.calling = bool(wanted)

    def do_turns(self, game: Any) -> None:
        group = self.screen.group
        content, damaged = class_games.turns_csv(group.id, among(game, list(GAMES)))
        self.screen.download(exports.file_name(group.name, game, "csv"), content, spreadsheet.MIME)
        self.screen.notice = " ".join(damaged)

    def do_take_up(self, _value: Any) -> None:
        """Call everyone back to the tables that were last dealt."""
        group = self.screen.group
        if setup := seating.pattern(group):
            group.open(TABLES + setup.game)
            group.use()

    def do_bench(self, change: Any) -> None:
        """Have a bot stand in for a pupil with `[pupil's id, True]`, or give the seat back with False."""
        pupil_id, benched = pair(change)
        seating.bench(pupil_with_id(self.screen.group, pupil_id), bool(benched))

    def draw(self, group: Class) -> Markup:
        coach = checkbox(_("Pupils may see the odds and ask for hints"), "switch", group.coach, "coach")
        under_way = self._under_way(group)
        downloads = (button(_("{game}: every turn (CSV)", game=title), "turns", key) for key, title in GAMES.items())
        new_game = self._new_game(group, ends_games=under_way is not None)
        return join(
            coach, tag("div.cl-stack", at_the_opening_game(group), under_way, new_game, tag("div.cl-row", downloads))
        )

    def _under_way(self, group: Class) -> Markup | None:
        dealt = seating.pattern(group) if seating.tables(group) else None
        if dealt is None:
            return None
        return tag(
            "section.cl-stack",
            tag(
                "div.cl-row.cl-spread",
                tag("h3", GAMES[dealt.game]),
                button(_("Call everyone to these tables"), "take_up"),
            ),
            self.tables.draw(group),
            tag("p.cl-soft", _("A bot stands in for a pupil who has been away for {n} seconds.", n=int(pupils.AWAY))),
            data_key="under-way",
        )

    def _new_game(self, group: Class, ends_games: bool) -> Markup:
        chosen = self.settings[self.game]
        _label, sizes = settings.menu(self.game, chosen)["players"]
        controls = settings.fields(self.game, chosen, "setting")
        controls["players"] = choices(_("Seats at each table"), "setting", sizes, chosen["players"], "players")
        controls.pop("people", None)
        main_controls = [controls.pop(name) for name in ("level", "players") if name in controls]
        return tag(
            "section.cl-panel.cl-stack",
            tag("h3", _("A new game")),
            tag("div.cl-form", choices(_("Game"), "game", GAMES, self.game), main_controls),
            chosen.get("level") != "experienced" and checkbox(_("Call the odds"), "calling", self.calling),
            fold(_("More settings"), tag("div.cl-columns", controls.values()), data_key="more"),
            tag(
                "div.cl-row",
                button(_("Deal to everyone"), "deal", main=True),
                button(_("Mix the seats"), "mix"),
                ends_games and tag("span.cl-soft", _("This ends the games above.")),
            ),
            self._seating_plan(group),
            data_key="new-game",
        )

    def _seating_plan(self, group: Class) -> Markup:
        plan, names = self.plan(group), {pupil.id: pupil.name for pupil in pupils.of(group.id)}

        def seat(pupil_id: int, place: int) -> Markup:
            options = {n: n + 1 for n in range(len(plan) + 1)}
            label = _("Table for {name}", name=names.get(pupil_id))
            move = menu(options, place, data_change="place", data_value=json.dumps(pupil_id), aria_label=label)
            return tag("li", tag("bdi", names.get(pupil_id)), move, data_key=f"seat-{pupil_id}")

        tables = []
        for place, table in enumerate(plan):
            seats = [seat(pupil_id, place) for pupil_id in table]
            if len(table) < self.table_size:
                seats.append(tag("li", tag("i", ngettext("{n} bot", "{n} bots", self.table_size - len(table)))))
            heading = tag("h4", _("Table {number}", number=place + 1))
            tables.append(tag("li.cl-table-card.cl-planned", heading, tag("ul", seats)))
        later = tag("p.cl-soft", _("Pupils who come later take a bot’s place, or get a new table."))
        return tag("div.cl-stack", tag("ul.cl-tables", tables), later)
