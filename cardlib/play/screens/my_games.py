"""All the games that one person has played, and how good their calls of the odds have been."""

import json
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.coach.moments import in_counts
from cardlib.coach.screens.calibration import calibration
from cardlib.games.records import GAMES
from cardlib.locale import _, ngettext
from cardlib.play import called, kept
from cardlib.widgets.controls import address, button
from cardlib.widgets.course.part import among
from cardlib.widgets.screen import Screen


class MyGames(Screen):
    """This browser's games in counts, their records to download, and the chart of its calls."""

    def do_download(self, game: Any) -> None:
        """A record shows every card, so a game that can still be played on is left out."""
        over = "owner = ? AND game = ? AND (finished OR table_id NOT IN (SELECT id FROM tables))"
        played, _damaged = kept.readable(kept.select(over, self.owner, among(game, list(GAMES))))
        records = [one.as_record() for one in played if played[one].own_turns]
        self.download(f"{game}-games.json", json.dumps(records).encode(), "application/json")

    def _game(self, key: str) -> Markup:
        read, damaged = kept.readable(kept.select("owner = ? AND game = ?", self.owner, key))
        games = {game: played for game, played in read.items() if played.own_turns}
        stacked = sum(played.stacked for played in games.values())
        finished = sum(game.finished for game in games)
        found = bool(games) and join(
            tag("p", ngettext("{n} game.", "{n} games.", len(games)), " ", _("Finished: {n}.", n=finished)),
            tag("p", in_counts(list(games.values()))),
            bool(stacked) and tag("p.cl-soft", _("Games with a stacked deal: {n}.", n=stacked)),
        )
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", GAMES[key].title),
            found or tag("p", _("You have no games yet.")),
            (tag("p.cl-bad", words) for words in damaged),
            tag(
                "div.cl-row",
                tag("a.cl-button", _("Play {game}", game=GAMES[key].title), href=address(key, deal=1)),
                bool(games) and button(_("Download the games that are over"), "download", key),
            ),
            data_game=key,
        )

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        calls = calibration(called.settled("owner = ?", self.owner))
        return tag(
            "div.cl-stack",
            tag("div.cl-columns", map(self._game, GAMES)),
            tag("section.cl-panel.cl-stack", tag("h2", _("Your calls so far")), calls),
        )
