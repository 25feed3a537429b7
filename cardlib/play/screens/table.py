"""How a table looks: the parts that both games share.

A press that was meant for a card must never show the next player's hand or leave a result. So the two buttons that do
those things lie above every control that makes a move, and neither is ever given the focus.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.markup import join, tag
from cardlib.games.cards import C
from cardlib.lab.common.markdown_files import page_text
from cardlib.locale import _, ngettext
from cardlib.play.screens import settings
from cardlib.play.screens.calling import Calling
from cardlib.play.screens.ending import Ending
from cardlib.widgets.controls import button, checkbox, fold, sends

TOLD = 6  # the latest moves, beside the table
ROUNDS_IN_SIGHT = 6  # on the score sheet, as table.css sizes it


def keyed(cards: Iterable[C]) -> Iterator[tuple[C, str]]:
    """Each card in hand with a key of its own, though two may be alike."""
    seen: Counter[str] = Counter()
    for card in cards:
        seen[card] += 1
        yield card, f"hand-{card}-{seen[card]}"


def pile(size: int) -> Markup:
    """A face-down pile with its size, or the place where it was."""
    return tag(
        "span.cl-pile", faces.back() if size else tag("span.cl-gap"), tag("span.cl-count", size), aria_hidden=True
    )


class TableScreen(Calling, Ending):
    styles = ("../../coach/screens/odds_panel.css",)

    def subtitle(self) -> str:
        return ""

    def belongings(self, view: Any, seat: int) -> Markup:
        """What lies in front of an opponent, beside their hand."""
        raise NotImplementedError

    def centre(self, view: Any) -> Markup:
        raise NotImplementedError

    def mine(self, view: Any) -> Markup:
        """This player's hand, and what lies in front of them."""
        raise NotImplementedError

    def my_prompt(self) -> str:
        raise NotImplementedError

    def shortcuts(self) -> dict[str, str]:
        """This game's keys, and what each does."""
        raise NotImplementedError

    def other_levels(self) -> Markup | None:
        return None

    def legend(self, view: Any) -> Markup:
        return Markup()

    def plays(self, move: str, action: str = "move") -> dict[str, Any]:
        """The attributes of anything that makes a move when pressed."""
        hinted = self.hint is not None and self.hint[0] == move
        return {"type": "button", "data_hinted": hinted, **sends(action, [move, self.table.step])}

    def focus(self, wanted: bool | str = True) -> bool | str:
        """A control's `data-focus`. After a change that this player did not make, the prompt has it instead."""
        return self.answering and wanted

    def key_until_the_end(self, name: str) -> str:
        """A `data-key` that changes when the game ends. The focus then moves to the result, and nothing scrolls."""
        return f"{name}-over" if self.table.game.over else name

    def prompt(self) -> str:
        table, story = self.table, self.story
        if table.game.over:
            return story.winners(table.game.winners)
        if self.lingering:
            return _("{name}, look at your new card, then hide your hand.", name=self.name(self.me))
        if table.game.turn not in (None, self.seat):
            return _("{name} is playing…", name=story.names[table.game.turn or 0])
        if self.covered:
            return _("Pass the device to {name}. Then press the big button at the top.", name=self.name(self.me))
        return self.my_prompt()

    def draw(self) -> Markup:
        if self.draft is not None:
            return self._settings(self.draft)
        if not self.seated:  # before the browser's greeting, or because the saved settings were refused
            way_out = self.owner is not None and button(_("Settings"), "settings", True, main=True)
            return tag("div.cl-whole-page.cl-wide", way_out)
        view, table = self.in_sight, self.table
        return tag(
            f"div.cl-whole-page.cl-wide.cl-play.cl-{self.game_key}",
            self._bar(),
            self.showing_rules and self._rules(),
            tag("div.cl-below-bar", self._felt(view), self._side(view)),
            class_=(self.passing and "cl-passing") or (table.racing and "cl-racing"),
            data_key="table",
            data_scroll=True,
        )

    def _felt(self, view: Any) -> Markup:
        table = self.table
        others = [(self.seat + step) % view.players for step in range(1, view.players)]
        seats = tag("ul.cl-seats", (self._opponent(view, seat) for seat in others), data_seats=len(others))
        return tag(
            "section.cl-felt.cl-baize",
            [self._result(view), seats] if table.game.over else [seats, self.centre(view)],
            self._prompt(),
            self.mine(view),
            class_=self.my_move and "cl-my-move",
            aria_label=_("The table"),
            data_step=table.step,
        )

    def _bar(self) -> Markup:
        table = self.table
        details = [self.subtitle(), "" if table.match.rounds == 1 else _("Round {n}", n=len(table.match.games))]
        running = table.racing and not (table.paused or table.game.over)
        title = [table.game.title, " ", tag("span.cl-soft", " · ".join(filter(None, details)))]
        handing_over = self.covered and table.game.turn == self.seat
        return tag(
            "div.cl-bar",
            tag("h2", title, tabindex=-1, data_focus=self.covered and not table.game.over),
            handing_over and button(_("Show my hand"), "uncover", main=True, aria_keyshortcuts="l", data_key="uncover"),
            running and button(_("Pause"), "pause", True, aria_keyshortcuts="p"),
            not running and self._way_to_the_rules(),
            self.way_out(),
            class_=handing_over and "cl-handing-over",
        )

    def way_out(self) -> Markup:
        """The last button of the bar."""
        return join(not self.shared and button(_("Settings"), "settings", True, data_key="settings"))

    def _way_to_the_rules(self) -> Markup:
        if "VOILA_REQUEST_URL" in os.environ:  # a bare `voila`, which serves no Markdown page
            return button(_("Rules"), "rules", not self.showing_rules, aria_expanded=self.showing_rules)
        return tag("a.cl-button", _("Rules"), href=f"rules/{self.game_key}.md")

    def do_rules(self, wanted: Any) -> None:
        self.showing_rules = bool(wanted)

    def _rules(self) -> Markup:
        from cardlib.lab.common.prose import prose  # slow to load

        rules = prose(page_text(f"rules/{self.game_key}.md") or "")
        return tag("section.cl-panel.cl-stack.cl-rules", rules, tabindex=0, aria_label=_("Rules"), data_key="rules")

    def _opponent(self, view: Any, seat: int) -> Markup:
        held, player = view.hand_sizes[seat], self.table.match.player_at(seat)
        backs = tag("span.cl-backs", (tag("i") for _card in range(min(held, 4))), aria_hidden=True)
        return tag(
            "li.cl-seat",
            tag(
                "div.cl-who",
                tag("b", self.name(player)),
                self.table.bots[player] and tag("small", _("bot")),
                seat == view.players - 1 and tag("small", _("dealer")),
            ),
            tag(
                "div.cl-held",
                tag("span.cl-holding", backs, tag("span.cl-count", held, aria_hidden=True), data_spot=f"seat-{seat}"),
                tag("span.cl-unseen", ngettext("{n} card in hand.", "{n} cards in hand.", held)),
                self.belongings(view, seat),
            ),
            aria_current=view.turn == seat or None,
        )

    def _prompt(self) -> Markup:
        words = self.hint[1] if self.hint else self.prompt()
        return tag(
            "div.cl-prompt",
            tag(
                "p",
                _("The game is over.") if self.table.game.over else words,
                tabindex=-1,
                data_focus=not self.answering,
            ),
            self.lingering and button(_("Hide my hand"), "cover", main=True, data_focus="now", data_key="cover"),
            data_key=self.key_until_the_end("prompt"),
        )

    def _result(self, view: Any) -> Markup:
        match, story = self.table.match, self.story
        headline = story.winners([match.seat_of(player) for player in match.winners] or match.game.winners)
        if match.rounds != 1:
            headline = (
                _("Match: {result}", result=headline) if match.over else _("This round: {result}", result=headline)
            )
        return tag(
            "div.cl-panel.cl-stack.cl-result",
            tag("div.cl-headline", tag("h3", headline, tabindex=-1, data_focus=True), self.onward()),
            self.news_of_the_others(),
            tag("p", self.tell(view.events[-1])),
            self.score_sheet(view),
            self.settled and self.call_panel(),
            self.looking_back(),
            not self.table.setup.opening and tag("div.cl-row.cl-centred", button(_("Review the game"), "review")),
            self.way_to_a_lesson(),
            data_key=f"result-{len(match.games)}",
        )

    def onward(self) -> Markup:
        """The button that leaves the result."""
        if self.table.match.over:
            return button(_("Play again"), "deal", main=True)
        return button(_("Next round"), "next", main=True)

    def news_of_the_others(self) -> Markup:
        """With the result, who is waiting for whom at a shared table."""
        return Markup()

    def score_sheet(self, view: Any) -> Markup:
        """The scores, as they are shown with the result."""
        return self._all_rounds()

    def _all_rounds(self) -> Markup:
        match = self.table.match
        if match.rounds == 1:
            return Markup()
        rows: list[tuple[str, list[int]]] = [(str(n), row) for n, row in enumerate(match.sheet, 1)]
        if match.target:
            goal = ngettext("First to {n} point.", "First to {n} points.", match.target)
        else:
            goal = _("{n} rounds.", n=match.rounds)
        if len(rows) > ROUNDS_IN_SIGHT:
            goal += " " + _("Scroll the sheet up for the earlier rounds.")
        return self.scores(rows, goal, match.totals)

    def scores(self, rows: list[tuple[str, list[int]]], caption: str, totals: list[int] | None = None) -> Markup:
        """A table with a column for each player. A long one scrolls, and opens at its last rows."""

        def line(label: str, row: list[int]) -> Markup:
            return tag("tr", tag("th", label, scope="row"), (tag("td", n) for n in row))

        names = [tag("th", self.name(player), scope="col") for player in range(len(self.table.bots))]
        sheet = tag(
            "table.cl-table",
            tag("thead", tag("tr", tag("th", _("Round"), scope="col") if totals else tag("td"), names)),
            tag("tbody", (line(*row) for row in rows)),
            totals and tag("tfoot", line(_("Total"), totals)),
        )
        box = tag("div.cl-sheet", sheet, tabindex=0, role="group", aria_label=_("Score sheet"))
        return join(box, tag("p.cl-soft", caption))

    def _side(self, view: Any) -> Markup:
        game = self.table.game
        lines = [line for event in view.events[:-12:-1] if (line := self.tell(event))][:TOLD]
        in_match = self.table.match.rounds != 1 and not game.over
        return tag(
            "div.cl-side.cl-stack",
            self.other_levels(),
            self.calling_controls(),
            self.coach_allowed and not game.over and self._coach(view),
            in_match and fold(_("Score sheet"), self._all_rounds(), data_key="sheet"),
            tag(
                "div.cl-panel.cl-log",
                tag("h3", _("Latest moves")),
                tag("ol", (tag("li", line) for line in lines or [join(_("The cards are dealt."))])),
                data_key="log",
            ),
            self.last_game and not game.over and tag("div", button(_("Review the last game"), "review")),
            self.legend(view),
            self._keys(),
        )

    def _keys(self) -> Markup:
        keys = {**self.shortcuts(), "← →": _("Move along your hand"), _("Enter"): _("Play the chosen card")}
        if self.coach_allowed:
            keys["H"] = _("Hint")
        if self.passing:
            keys["L"] = _("Look at your hand")
        rows = (tag("tr", tag("th", tag("kbd", key), scope="row"), tag("td", does)) for key, does in keys.items())
        return fold(_("Keyboard shortcuts"), tag("table.cl-table.cl-keys", rows), data_key="keys")

    def _coach(self, view: Any) -> Markup:
        panel = None
        if self.coaching and not (self.covered or self.table.paused or self.asked):
            from cardlib.coach.screens.odds_panel import odds_panel

            panel = odds_panel(view)
        hint = button(_("Hint"), "hint", aria_keyshortcuts="h", disabled=not self.my_move)
        return tag(
            "div.cl-stack", tag("div.cl-row", checkbox(_("Show the odds"), "coaching", self.coaching), hint), panel
        )

    def _settings(self, draft: settings.Settings) -> Markup:
        unfinished = self.seated and self.table.step and not self.table.match.over
        return tag(
            "div.cl-whole-page.cl-panel.cl-stack",
            tag("h2", _("Settings"), tabindex=-1, data_focus="now"),
            settings.form(self.game_key, draft, "choose"),
            bool(unfinished) and tag("p.cl-soft", _("A new deal ends the game that you are playing.")),
            tag(
                "div.cl-row",
                join(button(_("Deal"), "deal", main=True), button(_("Back to the game"), "settings", False)),
            ),
            data_key="choosing",
            data_scroll=True,
        )
