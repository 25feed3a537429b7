"""The teacher's own Color Addict deck: edit its grid, or load a list."""

from collections import Counter
from typing import Any

from markupsafe import Markup

from cardlib import lists
from cardlib.art.grid import deck_grid
from cardlib.art.inks import chip
from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.games.cards import COLOURS, ColourCard, Deck
from cardlib.games.color_addict import HAND
from cardlib.lab.common import spreadsheet
from cardlib.lab.common.uploads import uploaded
from cardlib.lists.controls import report, upload_list
from cardlib.lists.decks import in_order
from cardlib.locale import _, ngettext, pgettext
from cardlib.storage.decks import house_deck, set_house_deck
from cardlib.widgets.controls import address, button, choices, fold, sends
from cardlib.widgets.screen import Screen

MOST_UNDONE = 50
LEAST_PLAYERS = 3  # a game opens already dealt for so many


def most_players(deck: Deck) -> int:
    """How many can play with these cards; 0 if there are too few for two."""
    players = min(len(deck) // (HAND + 1), 6) if deck.colours else 0
    return players if players > 1 else 0


class DeckEditor(Screen):
    """Changes to the grid are a draft until they are put to use. A loaded list is put to use at once."""

    styles = ("../lab/common/uploads.css",)

    def __init__(self, **options: Any) -> None:
        self.draft = self.saved = Deck.standard()
        self.step = -1  # what a press on a card does to its count
        self.history: list[tuple[Deck, Deck | None]] = []  # earlier drafts, with any deck that was put out of use
        self.shown = set(COLOURS)  # the grid's rows and columns, which stay while their cards are taken away
        self.problem = ""  # with the last file
        self.report: list[str] = []
        super().__init__(**options)

    def opened(self) -> None:
        self.saved, kept = house_deck(), self.recall("deck draft")
        self.draft = self.saved if kept is None else Deck(kept)
        self.shown = set(self.draft.colours or COLOURS)

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        return tag("div.cl-deck", self._grid(), tag("div.cl-stack", self._status(), self._file()))

    def _grid(self) -> Markup:
        steps = {-1: _("Takes one away"), 1: _("Adds one")}
        colours = (button(chip(colour), "colour", colour, aria_pressed=colour in self.shown) for colour in COLOURS)
        shown = [colour for colour in COLOURS if colour in self.shown]
        grid = deck_grid(self.draft, press=lambda card: sends("card", card) | {"data_repeats": True}, colours=shown)
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", _("Match the grid to your box")),
            tag("fieldset.cl-field", tag("legend", _("Colours")), tag("div.cl-choices", colours, data_arrows=True)),
            choices(_("Pressing a card"), "step", steps, self.step),
            tag("p.cl-soft.cl-slide", _("Slide the grid sideways to see the rest.")),
            tag("div.cl-scroll", grid),
            tag(
                "div.cl-row",
                button(_("Undo"), "undo", disabled=not self.history, data_repeats=True),
                button(_("Empty the grid"), "empty"),
                button(_("Standard deck"), "standard"),
            ),
        )

    def _status(self) -> Markup:
        def level(name: str, deck: Deck) -> Markup:
            players = most_players(deck)
            who = _("up to {n}", n=players) if players else _("too few cards")
            return tag("tr", tag("th", name, scope="row"), tag("td", len(deck)), tag("td", who))

        if self.draft != self.saved:
            state = [
                tag("p.cl-note", _("These changes are not in use yet.")),
                tag("div.cl-row", button(_("Use this deck"), "use", main=True), button(_("Drop the changes"), "drop")),
            ]
        else:
            own = _("Your deck is in use. New games, the Lab, the questions and the print-outs all take it.")
            state = [
                tag("p.cl-good", "✓ ", _("The standard deck is in use.") if self.saved == Deck.standard() else own),
                tag(
                    "div",
                    tag("a.cl-button", _("Print these cards"), href=address("print", what="cards"), data_focus=True),
                ),
            ]
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", ngettext("{n} card", "{n} cards", len(self.draft))),
            tag(
                "table.cl-table",
                tag("tr", (tag("th", name, scope="col") for name in (_("Level"), _("Cards"), _("Players")))),
                level(_("Beginner"), self.draft.at("beginner")),
                level(_("The others"), self.draft),
            ),
            state,
        )

    def _file(self) -> Markup:
        example = [
            [_("word"), _("ink"), pgettext("column", "count")],
            [_("red"), _("blue"), "2"],
            [_("joker"), "", "6"],
        ]
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", _("Or load a list")),
            tag("p", _("A CSV or xlsx file, with the columns word, ink and, if you like, count.")),
            tag("div.cl-row", upload_list(_("Choose a file"), "load"), button(_("Download this deck"), "download")),
            self.problem
            and tag("p.cl-bad.cl-problem", self.problem, "\n", _("The deck has not changed."), role="alert"),
            report(self.report),
            fold(
                _("An example"),
                tag(
                    "table.cl-table",
                    (tag("tr", (tag("td" if n else "th", cell) for cell in row)) for n, row in enumerate(example)),
                ),
            ),
        )

    def _change(self, draft: Deck, use: bool = False) -> None:
        before = (self.draft, house_deck())
        if use:
            if most_players(draft) < LEAST_PLAYERS:
                message = _("A deck for the class needs at least {n} cards, and some that are not jokers.")
                raise Refusal(message.format(n=LEAST_PLAYERS * (HAND + 1)))
            set_house_deck(draft)
        self._show(draft)
        if before != (self.draft, self.saved):
            self.history = [*self.history[1 - MOST_UNDONE :], (before[0], before[1] if use else None)]

    def _show(self, draft: Deck) -> None:
        self.draft, self.saved, self.problem, self.report = draft, house_deck(), "", []
        self.shown |= set(draft.colours)
        self.keep("deck draft", None if draft == self.saved else draft)
        self.say(ngettext("{n} card", "{n} cards", len(draft)))

    def do_step(self, step: Any) -> None:
        self.step = 1 if step == 1 else -1

    def do_card(self, card: Any) -> None:
        """A press on an empty place always adds the card, so a slip is mended by pressing again."""
        counts: Counter[str] = Counter(self.draft)
        counts[ColourCard(card)] += self.step if counts[ColourCard(card)] else 1
        self._change(in_order(counts))

    def do_colour(self, colour: Any) -> None:
        """Take out every card with this colour, or bring it in as a word and as an ink."""
        if colour not in COLOURS:
            raise Refusal(_("That is not one of the choices."))
        if colour in self.shown:
            cards = [card for card in self.draft if colour not in card.colours]
        else:
            more = Deck.standard([*self.shown, colour], jokers=0)
            cards = [*self.draft, *(card for card in more if colour in card.colours)]
        shown = self.shown ^ {colour}
        self._change(in_order(Counter(cards)))
        self.shown = shown

    def do_empty(self, _value: object) -> None:
        self.step = 1
        self._change(Deck([]))

    def do_standard(self, _value: object) -> None:
        self._change(Deck.standard())

    def do_drop(self, _value: object) -> None:
        self._change(house_deck())

    def do_use(self, _value: object) -> None:
        self._change(self.draft, use=True)

    def do_undo(self, _value: object) -> None:
        if self.history:
            draft, in_use = self.history.pop()
            if in_use is not None:
                set_house_deck(in_use)
            self._show(draft)

    def do_load(self, file: object) -> None:
        try:
            deck, lines = lists.read_deck(uploaded(file))
            self._change(deck, use=True)
            self.shown, self.report = set(deck.colours), lines
            self.say(" ".join(lines))
        except Refusal as refusal:
            self.problem, self.report = str(refusal), []

    def do_download(self, _value: object) -> None:
        self.download(pgettext("file", "deck") + ".csv", lists.deck_file(self.draft), spreadsheet.MIME)
