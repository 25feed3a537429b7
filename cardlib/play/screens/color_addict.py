"""The Color Addict table."""

from typing import Any

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.inks import chip
from cardlib.art.markup import join, tag
from cardlib.coach.story import why_it_fits
from cardlib.games.cards import JOKER, ColourCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.locale import _, ngettext
from cardlib.play.screens.settings import level_names, sheet_levels
from cardlib.play.screens.table import TableScreen, keyed, pile
from cardlib.widgets.controls import button, choices, colour_help, sends


def _colours_of(label: str, card: ColourCard) -> Markup:
    return tag("span.cl-row.cl-centred", label, map(chip, dict.fromkeys(filter(None, (card.word, card.ink)))))


class ColorAddictTable(TableScreen):
    """Play Color Addict: `ColorAddictTable(players=4, level="beginner")`. It has the traits of `BooksTable`."""

    game_key = "color-addict"
    tried: tuple[ColourCard, str] | None = None  # a card that went back to the hand, and the verdict on it
    naming = False  # a joker is waiting for its colour

    def moved(self) -> None:
        self.tried = None
        self.naming = self.naming and self.my_move and JOKER in self.in_sight.hand
        super().moved()

    def do_try(self, value: Any) -> None:
        """Any card in hand may be tried at any time, to see whether it fits and why."""
        move, saw = self.read_move(value)
        view, card = self.in_sight, ColourCard(move.partition(" ")[2])
        if card not in view.hand or self.table.paused or self.table.game.over:
            return
        self.naming, self.tried = card.is_joker and self.my_move, None
        if self.naming:
            return
        fits = card.fits(view.to_match)
        verdict = "early" if fits else "no"
        if self.table.racing or (fits and self.my_move):
            verdict = self.submit(move, saw)
        if verdict not in ("stands", "void"):
            self.tried = (card, verdict)
            self.say(self._verdict(self.in_sight, card, verdict).striptags())

    def do_move(self, value: Any) -> None:
        self.naming = False
        super().do_move(value)

    def do_keep_joker(self, _value: Any) -> None:
        self.naming = False

    def subtitle(self) -> str:
        return level_names()["quick" if self._is_quick else self.in_sight.level]

    @property
    def _is_quick(self) -> bool:
        return "cards" in self.table.setup.options and not self.table.racing

    def other_levels(self) -> Markup | None:
        if self.shared or self.settings["level"] != "quick":
            return None
        return choices(_("Start a full game"), "level", sheet_levels(), None)

    @property
    def _teaching(self) -> bool:
        """Until a newcomer has played their first card."""
        if not (self._is_quick and self.my_move) or self.last_game or self.passing:
            return False
        return not any(event.kind == "play" and event.seat == self.seat for event in self.in_sight.events)

    def _first_turn(self, view: ColorAddictView) -> Markup:
        if view.to_match.is_joker:
            return join(tag("p", _("A joker that was turned up takes any card.")), tag("b", _("Tap one of yours.")))
        fitting = {card for card in view.hand if card.fits(view.to_match)}
        if fitting == {JOKER}:
            advice = _("None of your cards shares a colour with it, but a joker fits any card. Tap your joker.")
        elif fitting:
            advice = _("Tap a card of yours that shares a colour, as word or as ink. It has dots round it.")
        else:
            advice = _("None of your cards shares a colour with it, so tap your pile.")
        return join(_colours_of(_("Top card:"), view.to_match), tag("b", advice))

    def my_prompt(self) -> str:
        if self.table.paused:
            return _("No turns: play as soon as you can. A wrong card costs you a second.")
        if self.prompted and self.table.can_act(self.me):
            return _("The table is waiting, and you can move!")
        has_pile = self.in_sight.pile_sizes[self.seat]
        if self.table.racing and has_pile:
            return _("Play any card that fits. If none does, draw.")
        if self.table.racing:
            return _("Play any card that fits. If none does, wait for the next top card.")
        if has_pile:
            return _("Your turn. Play a card that fits. If none does, draw.")
        return _("Your turn. Play a card that fits. If none does, pass.")

    def belongings(self, view: ColorAddictView, seat: int) -> Markup:
        size = view.pile_sizes[seat]
        return join(
            pile(size), tag("span.cl-unseen", ngettext("{n} card in the pile.", "{n} cards in the pile.", size))
        )

    def shortcuts(self) -> dict[str, str]:
        keys = {"1–9": _("Play that card of your hand"), "D": _("Draw or pass"), _("Esc"): _("Keep the joker")}
        return keys | ({"P": _("Pause")} if self.table.racing else {})

    def legend(self, view: ColorAddictView) -> Markup:
        return colour_help(view.colours)

    def centre(self, view: ColorAddictView) -> Markup:
        if self.table.paused:
            label = _("Go on") if self.table.game.history else _("Start the race")
            start = button(label, "pause", False, main=True, data_focus=self.focus("now"), aria_keyshortcuts="p")
            return tag("div.cl-centre.cl-waiting", start, data_key="paused")
        last = next((event for event in reversed(view.events) if event.kind in ("play", "deadlock")), None)
        origin, under = "", None
        if last and last.kind == "play":
            origin = f"hand-{view.top}-1" if last.seat == self.seat else f"seat-{last.seat}"
            under = faces.joker(last.covered.word) if view.centre[-2].is_joker else view.centre[-2].picture()
        top = tag(
            "div.cl-top",
            view.top_picture(),
            role="group",
            aria_label=_("Top card"),
            data_top=view.to_match,
            data_key=f"top-{len(view.centre)}-{view.top}",
            data_from=origin,
        )
        heap = tag("div.cl-heap", under and tag("div.cl-under", under, aria_hidden=True), top)
        beside = self._naming(view) if self.naming else self._callout(view, last)
        return tag("div.cl-centre", heap, beside, class_=self.naming and "cl-choosing")

    def _callout(self, view: ColorAddictView, last: Any) -> Markup:
        if self.tried:
            words = self._verdict(view, *self.tried)
            return tag("div.cl-callout", words, class_=self.tried[1] != "early" and "cl-no", data_key=self.message_id)
        if panel := self.call_panel():
            return panel
        if self._teaching:
            return tag("div.cl-callout", self._first_turn(view), data_key=f"teaching-{len(view.centre)}")
        if last is None:
            words = join(tag("p", _("A card fits if it shares a colour with this one, as word or as ink.")))
            if view.top.is_joker:
                words = join(tag("p", _("A joker that was turned up takes any card.")))
        elif last.kind == "deadlock":
            words = tag("p", self.tell(last))
        else:
            words = join(
                tag("small", self.story_of(last).names[last.seat]),
                tag("p.cl-call", map(chip, last.colours)),
                tag("p", why_it_fits(view.top, last.covered)),
            )
        return tag("div.cl-callout", words, data_key=f"call-{len(view.centre)}-{view.top}")

    def _verdict(self, view: ColorAddictView, card: ColourCard, verdict: str) -> Markup:
        top = view.to_match
        if verdict == "early":
            return join(tag("b", _("It fits, but wait for your turn.")), " ", tag("p", why_it_fits(card, top)))
        if verdict == "late":
            return join(tag("b", _("Just too late!")), " ", tag("p", _("The top card changed. Yours comes back.")))
        if verdict == "locked":
            return tag("b", _("Wait a second before you try again."))
        return Markup(" ").join(
            [
                tag("b", _("No colour in common.")),
                _colours_of(_("Top card:"), top),
                _colours_of(_("Yours:"), card),
                join(verdict == "miss" and tag("p", _("That costs a second."))),
            ]
        )

    def _naming(self, view: ColorAddictView) -> Markup:
        colours = [
            tag("button.cl-button", chip(colour), **self.plays(f"joker {colour}"), data_focus=not index and "now")
            for index, colour in enumerate(view.colours)
        ]
        keep = button(_("Keep the joker"), "keep_joker", aria_keyshortcuts="escape")
        return tag(
            "div.cl-panel.cl-stack.cl-naming",
            tag("h3", _("Which colour is your joker?")),
            tag("div.cl-choices", colours, keep, data_arrows=True),
            data_key="naming",
        )

    def mine(self, view: ColorAddictView) -> Markup:
        size, hidden = view.pile_sizes[self.seat], self.covered or self.table.paused
        taught = [card for card in view.hand if card.fits(view.to_match)] if self._teaching else []
        cards = [self._card(index, card, key, card in taught) for index, (card, key) in enumerate(keyed(view.hand))]
        hand = tag(
            "div.cl-hand",
            [faces.back()] * min(view.hand_sizes[self.seat], 3) if hidden else cards,
            role="group",
            aria_label=_("Your hand"),
            data_arrows=True,
            data_main_arrows=True,
            data_size=len(cards),
            class_=bool(self.tried and self.tried[1] == "miss") and "cl-locked",
        )
        draw = tag(
            "button.cl-card-button.cl-stock",
            pile(size),
            tag("span.cl-label", _("Draw") if size else _("Pass")),
            tag("span.cl-unseen", ngettext("{n} card in the pile.", "{n} cards in the pile.", size)),
            **self.plays("draw" if size else "pass"),
            aria_keyshortcuts="d",
            data_spot="my-pile",
            data_focus=self.focus(),
            data_repeats=self.table.racing,
        )
        if self.table.racing and not size:  # nobody passes in a race
            draw = tag("div.cl-stock", pile(0), tag("span.cl-label", _("No pile")))
        return tag(
            "div.cl-mine", hand, not (hidden or self.table.game.over) and draw, data_key=self.key_until_the_end("mine")
        )

    def _card(self, index: int, card: ColourCard, key: str, taught: bool) -> Markup:
        hinted = self.hint is not None and (self.hint[0] == f"play {card}" or self.hint[0].startswith(card))
        return tag(
            "button.cl-card-button",
            card.picture(),
            type="button",
            **sends("try", [f"play {card}", self.table.step]),
            data_hinted=hinted if self.hint else taught,
            data_card=card,
            data_key=key,
            data_from="my-pile",
            data_focus=self.focus(not index),
            data_refused=bool(self.tried and self.tried[0] == card),
            aria_keyshortcuts=index + 1 if index < 9 else None,
        )
