"""The short game with which a lesson opens, and what happened in a pupil's games."""

from dataclasses import replace
from typing import Any, Self, cast

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Lesson
from cardlib.games.records import GAMES
from cardlib.locale import _, ngettext
from cardlib.play import counts, kept, openings
from cardlib.play.openings import Opening
from cardlib.play.screens import tallies
from cardlib.play.screens.books import BooksTable
from cardlib.play.screens.color_addict import ColorAddictTable
from cardlib.play.screens.table import TableScreen
from cardlib.play.stacking import NEAR_BOOKS
from cardlib.play.stored import StoredTable
from cardlib.play.table import Setup
from cardlib.storage import progress
from cardlib.widgets.controls import button
from cardlib.widgets.course.part import YOUNG, Part, panel

MOST_SHOWN = 6  # cases of one count


def _games(part: Part) -> list[kept.Kept]:
    return kept.select("owner = ? AND lesson = ?", part.owner, part.number) if part.owner else []


def _what_happened(part: Part, games: list[kept.Kept], only_with_a_chance: bool = False) -> Markup:
    """In games of one opening. An exact chance waits for the lesson's reveal, and the youngest are spared it."""
    opening, (played, damaged) = Opening.read(str(games[0].opening)), kept.readable(games)
    exact = progress.revealed(part.pupil, part.number) and part.lesson.ages[1] > YOUNG
    every = counts.counts_of(opening)
    if only_with_a_chance:
        every = [count for count in every if count.exact is not None] or every
    sections = [
        tag(
            "div.cl-counted-games",
            tag("p.cl-asked", count.sentence(tallies.hits(found), len(found))),
            tallies.cases(count, found, MOST_SHOWN),
            exact and tallies.beside_the_exact(count),
            data_count=count.key,
        )
        for count in every
        if (found := counts.find(count, played))
    ]
    stopped = sum(not game.finished for game in played)
    notes = [
        ngettext("From {n} game.", "From {n} games.", len(played)),
        ngettext("{n} is not finished.", "{n} are not finished.", stopped) if stopped else "",
        _("Turns that a bot took in your seat are left out.") if any(game.had_a_bot for game in played) else "",
        tallies.how_it_is_dealt(opening),
    ]
    return join(
        sections or tag("p", _("There is nothing to count yet.")),
        tag("p.cl-soft", " ".join(filter(None, notes))),
        (tag("p.cl-bad", words) for words in damaged),
    )


def _look_out_for(about: str) -> str:
    return {
        "stuck": _("Look out for turns when none of your cards fits."),
        "fits": _("Look out for the cards that fit."),
        "agree": _("Look out for cards whose word and ink agree."),
        "books": _("Look at the ten cards that you are dealt."),
        "aces": _("Look out for what happens when somebody draws an ace."),
    }.get(about, _("Look out for the colour cards, and what they steal."))


class OpeningGame(Part, TableScreen):
    """About three minutes of play, and then the counts from it: `OpeningGame(lesson, about="stuck")`.

    With nothing but the lesson, it is the game that the lesson's notebook names.
    """

    styles = ("tallies.css",)
    opening: Opening

    def __new__(cls, lesson: Lesson | int, *about: str, layout: Any = None, **chosen: Any) -> Self:
        """Each game has its own table, so the opening decides the class."""
        written = None if about or chosen else openings.of_lesson(lesson if isinstance(lesson, int) else lesson.number)
        opening = written or Opening.of(*about, **chosen)
        kind = _BooksOpening if opening.game == "books" else _ColorAddictOpening
        screen: Self = super().__new__(cast(type[Self], kind))
        screen.opening = opening
        return screen

    def __init__(self, lesson: Lesson | int, *_about: str, layout: Any = None, **_chosen: Any) -> None:
        self.skipped = False
        super().__init__(lesson, layout=layout or {})

    def new_setup(self) -> Setup:
        """With stacked hands the pupil plays last, so that their first colour card has others to match."""
        setup = self.opening.setup(self.number)
        return replace(setup, bots=setup.bots[::-1]) if setup.stacked == NEAR_BOOKS else setup

    @property
    def save_name(self) -> str:
        return f"table:lesson{self.number:02}:opening"

    def _last_table(self) -> StoredTable | None:
        """Unless the lesson's opening has been changed since."""
        table = StoredTable.open(self.recall(self.save_name, {}).get("table", 0))
        return table if table and table.setup.opening == self.opening.stamp else None

    def load(self) -> None:
        self.stand_up()
        saved = self.recall(self.save_name, {})
        self.skipped = bool(saved)
        if saved.get("open") and (table := self._last_table()):
            self.sit(table)

    def do_play(self, _value: Any) -> None:
        """Take up the game that is under way, or deal one."""
        if self.seated or not self.owner:
            return
        table = self._last_table()
        if table is None or table.game.over:
            if earlier := StoredTable.open(self.recall(self.save_name, {}).get("table", 0)):
                earlier.delete()
            table = StoredTable.create(self.new_setup())
        self.keep(self.save_name, {"table": table.id, "open": True})
        self.sit(table)

    def do_skip(self, _value: Any) -> None:
        self.stand_up()
        self.skipped = True
        self.keep(self.save_name, self.recall(self.save_name, {}) | {"open": False})
        self.tell_others()

    def find_handler(self, action: str) -> Any:
        """The lesson has chosen the settings."""
        return None if action in ("settings", "deal", "level", "review") else super().find_handler(action)

    def subtitle(self) -> str:
        return ""

    def way_out(self) -> Markup:
        return Markup() if self.table.game.over else button(_("Stop here"), "skip", data_key="stop")

    def onward(self) -> Markup:
        return button(_("On to the lesson"), "skip", main=True)

    def draw(self) -> Markup:
        if self.seated:
            return tag(
                f"div.cl-play.cl-opening.cl-{self.game_key}",
                self._bar(),
                self.showing_rules and self._rules(),
                self._felt(self.in_sight),
                data_key="table",
                data_scroll="start",
                data_part="opening",
            )
        games = kept.of_opening(_games(self), self.opening.stamp)
        if not games:
            return self._invitation()
        table = self._last_table()
        label = _("Go on with the game") if table and not table.game.over else _("Play again")
        return panel(
            tag("span", _("Your games"), tabindex=-1, data_focus=True),
            _what_happened(self, games),
            tag("div", button(label, "play")),
            data_key="games",
            data_scroll="start",
            data_part="opening",
        )

    def _invitation(self) -> Markup:
        play = button(_("Play {game}", game=GAMES[self.game_key].title), "play", main=not self.skipped, data_focus=True)
        if self.skipped:
            return tag("div.cl-row", tag("p.cl-soft", _("You can play later.")), play, data_part="opening")
        return tag(
            "section.cl-felt.cl-stack.cl-centred",
            tag("h3", _("First, a short game")),
            tag("p", _look_out_for(self.opening.about), " ", tallies.how_it_is_dealt(self.opening)),
            tag("div.cl-row.cl-centred", play, button(_("Skip"), "skip")),
            data_part="opening",
        )


class _ColorAddictOpening(OpeningGame, ColorAddictTable):
    pass


class _BooksOpening(OpeningGame, BooksTable):
    pass


class YourGames(Part):
    """For after the reveal: the counts from the pupil's opening games, beside any exact chance that they estimate."""

    styles = ("tallies.css",)

    def draw(self) -> Markup:
        if games := kept.of_opening(_games(self)):
            return panel(_("Back to your games"), _what_happened(self, games, True), data_part="games")
        return tag("p.cl-soft", _("You have not played this lesson’s game. It is at the top."), data_part="games")
