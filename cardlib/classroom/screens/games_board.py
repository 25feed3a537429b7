"""The class's own games on the projector: what happened in a lesson's opening games, and the calls of the odds."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import class_games, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import shortened
from cardlib.coach.screens.calibration import calibration
from cardlib.exercises import Trial
from cardlib.locale import _, ngettext
from cardlib.play import counts, kept
from cardlib.play.counts import Count, Found
from cardlib.play.openings import Opening
from cardlib.play.screens import tallies
from cardlib.widgets.controls import button, checkbox

MOST_HANDS, MOST_PAIRS = 4, 9  # on show for one count


class GamesBoard:
    """Names, and the chart of the calls, last only until the class is called to something else."""

    def __init__(self) -> None:
        self._activity: object = None
        self.naming = self.calls_shown = False

    def follow(self, group: Class) -> None:
        if self._activity != (group.id, group.call):
            self._activity, self.naming, self.calls_shown = (group.id, group.call), False, False

    def do_whose(self, wanted: Any) -> None:
        self.naming = bool(wanted)

    def do_calls(self, wanted: Any) -> None:
        self.calls_shown = bool(wanted)

    def names_switch(self) -> Markup:
        return checkbox(_("Show names"), "whose", self.naming, data_key="whose")

    def calls_switch(self, group: Class) -> Markup | None:
        if not (self.calls_shown or class_games.calls(group.id)):
            return None
        return button(_("Our calls"), "calls", not self.calls_shown, aria_pressed=self.calls_shown)

    def calls(self, group: Class) -> Markup:
        chart = tag("section.cl-panel.cl-stack.cl-our-calls", calibration(class_games.calls(group.id)))
        return join(tag("h2", _("Our calls")), chart)

    def _found(self, group: Class, games: list[kept.Kept]) -> tuple[list[tuple[Count, list[Found]]], list[str]]:
        """Classmates can see the projector, so their tables keep their secrets while they play."""
        played, damaged = kept.readable(games)
        ended = {game.deal for game in games if game.finished}
        under_way = {game for game in games if game.shared and group.playing and game.deal not in ended}
        every = counts.counts_of(Opening.read(str(games[0].opening)))
        return [(count, counts.find(count, played, under_way)) for count in every], damaged

    def draw(self, group: Class, lesson: int) -> Markup:
        if not (games := class_games.in_lesson(group.id, lesson)):
            return tag("section.cl-panel", tag("p.cl-made", _("Waiting for the first game"), role="status"))
        every, damaged = self._found(group, games)
        names = {pupil.owner: shortened(pupil.name) for pupil in pupils.of(group.id)}

        def column(count: Count, found: list[Found]) -> Markup:
            most = MOST_HANDS if any(len(one.case.cards) > 2 for one in found) else MOST_PAIRS
            named = self.naming and not count.of_the_table
            whose = (lambda one: names.get(one.game.owner, "")) if named else None
            return tag(
                "section.cl-panel.cl-counted-games",
                tag("h3", count.label),
                tag("p.cl-figure", tallies.share(found)),
                group.was_shown_answer(lesson) and tallies.beside_the_exact(count),
                tallies.cases(count, found, most, whose) or (not tallies.hits(found) and tag("p", _("None so far."))),
                data_count=count.key,
            )

        waiting = group.playing and any(count.secret for count, _cases in every)
        notes = [
            ngettext("From {n} game.", "From {n} games.", len({game.deal for game in games})),
            tallies.how_it_is_dealt(Opening.read(str(games[0].opening))),
            _("A table’s hands are shown when its game is over.") if waiting else "",
            *damaged,
        ]
        columns = tag("div.cl-games-board", (column(*pair) for pair in every), data_key="games")
        return join(columns, tag("p", " ".join(filter(None, notes))))

    def beside(self, group: Class, lesson: int, trial: Trial) -> Markup | None:
        """For the simulation's page: the count from the games, if one estimates the very chance that it does."""
        games = class_games.in_lesson(group.id, lesson)
        for count, found in self._found(group, games)[0] if games and trial.is_share else ():
            if found and count.exact is not None and count.exact == trial.exact:
                words = _("{name}: {items}", name=count.label, items=tallies.share(found))
                return tag("section.cl-panel", tag("h3", _("In our games")), tag("p", words), data_count=count.key)
        return None
