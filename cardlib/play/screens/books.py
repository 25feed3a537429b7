"""The Books table."""

from itertools import groupby

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.inks import chip, colour_name, swatch
from cardlib.art.markup import join, tag
from cardlib.games.books import BooksView
from cardlib.games.cards import PlayingCard
from cardlib.games.game import Event
from cardlib.locale import _, ngettext
from cardlib.play.screens.table import TableScreen, keyed, pile
from cardlib.widgets.controls import fold

PLAIN = ("draw", "take", "discard")


def news(events: tuple[Event, ...], players: int) -> list[Event]:
    """The latest turn that needs explaining, for a whole round of the table; else just the last move."""
    told: list[Event] = []
    turns = 0
    for event in reversed(events):
        if told and event.kind in PLAIN and not (event.kind == "draw" and told[0].kind == "book"):
            break
        turns += event.kind in ("draw", "take")
        if turns > players:
            break
        if event.kind not in PLAIN:
            told.insert(0, event)
    return told[-4:] or list(events[-1:])


class BooksTable(TableScreen):
    """Play Books: `BooksTable(players=4, scoring="all")`. Observe `view` and `record`; link `coaching`, `calling`."""

    game_key = "books"

    def my_prompt(self) -> str:
        view = self.in_sight
        if view.phase == "draw":
            return _("Your turn. Draw from the pile, or take the discard.")
        if view.phase == "discard":
            return _("Now discard one card.")
        if view.owed == "all":
            return _("Choose the player whose books you steal.")
        return ngettext(
            "Choose whom to steal from: {n} book to go.", "Choose whom to steal from: {n} books to go.", view.owed
        )

    def belongings(self, view: BooksView, seat: int) -> Markup:
        colour, stack = view.showing[seat], view.stack_sizes[seat]
        face = faces.colour_card(colour) if colour else tag("span.cl-gap", "?" if stack else "", aria_hidden=True)
        shown = tag(
            "span.cl-showing",
            face,
            role="img",
            aria_label=_("Colour card: {colour}.", colour=colour_name(colour)) if colour else _("No colour card yet."),
            data_key=f"colour-{seat}-{stack}",
        )
        steal = next((event for event in reversed(view.events[-6:]) if event.kind == "steal"), None)
        books = [
            tag(
                "span.cl-book",
                faces.rank_index(book[0].rank),
                role="img",
                aria_label=_("A book: {rank}.", rank=faces.rank_name(book[0].rank)),
                data_key=f"book-{seat}-{index}-{book[0].rank}",
                data_from=f"seat-{steal.victim if steal and book[0] in steal.cards else seat}",
            )
            for index, book in enumerate(view.books[seat])
        ]
        move = f"steal {seat}"
        victim = self.my_move and move in self.table.game.moves(self.seat)
        label = _("Steal from {name}", name=self.story.names[seat])
        focus = self.focus("now")
        rob = tag("button.cl-button.cl-main", _("Steal"), **self.plays(move), aria_label=label, data_focus=focus)
        return join(shown, tag("span.cl-laid", books), victim and tag("div.cl-steal", rob))

    def shortcuts(self) -> dict[str, str]:
        return {"D": _("Draw"), "T": _("Take")}

    def legend(self, view: BooksView) -> Markup:
        meaning = (
            _("“In a row” means neighbours round the table who show the same colour.")
            if view.sequence == "table"
            else _("“In a row” means turned one after another, by anyone.")
        )
        rewards = [(swatch("green") * (n + 1), ngettext("{n} book", "{n} books", n)) for n in (1, 2, 3)]
        rewards.append((join(map(swatch, ("red", "yellow", "blue"))), _("all the books of one player")))
        labels = [*(_("{n} in a row", n=n) for n in (2, 3, 4)), _("the primaries")]
        rows = [
            tag("tr", tag("th", label, tag("br"), picture, scope="row"), tag("td", prize))
            for label, (picture, prize) in zip(labels, rewards, strict=True)
        ]
        turned = bool(view.turned) and tag("p.cl-row", _("Turned so far:"), map(chip, view.turned))
        guide = fold(_("What colour cards steal"), tag("table.cl-table", rows), tag("p.cl-soft", meaning))
        return tag("div.cl-stack", turned, guide, data_key="legend")

    def centre(self, view: BooksView) -> Markup:
        drawing = self.my_move and view.phase == "draw"
        draw = tag(
            "button.cl-card-button.cl-stock",
            pile(view.pile_size),
            tag("span.cl-label", _("Draw")),
            tag("span.cl-unseen", ngettext("{n} card in the pile.", "{n} cards in the pile.", view.pile_size)),
            **self.plays("draw"),
            aria_keyshortcuts="d",
            data_spot="pile",
            data_focus=self.focus(drawing or not self.my_move),
            class_=drawing and "cl-open",
        )
        last = next((event for event in reversed(view.events) if event.kind in ("discard", "aces")), None)
        origin = "pile" if last is None or last.kind == "aces" else f"seat-{last.seat}"
        if last and last.kind == "discard" and last.seat == self.seat:
            origin = f"hand-{view.top}-1"
        top = tag(
            "span.cl-pile",
            view.top.picture() if view.top else tag("span.cl-gap"),
            data_key=f"discard-{len(view.discards)}-{view.top}",
            data_from=origin if view.phase != "discard" else None,
        )
        take = tag(
            "button.cl-card-button.cl-stock",
            top,
            tag("span.cl-label", _("Take")),
            **self.plays("take"),
            aria_keyshortcuts="t",
            data_spot="discards",
            class_=drawing and "cl-open",
        )
        events = news(view.events, view.players)
        lines = [self.tell(event) for event in events] or [join(_("Collect four cards of one rank. Aces never count."))]
        key = f"news-{events[-1].kind}-{events[-1].cards}" if events else "news"
        callout = tag("div.cl-callout", (tag("p", line) for line in lines), data_key=key)
        return tag("div.cl-centre", tag("div.cl-stocks", draw, take), self.call_panel() or callout)

    def mine(self, view: BooksView) -> Markup:
        got = next((event for event in reversed(view.events) if event.kind in PLAIN and event.seat == self.seat), None)
        new = got if got and got.kind != "discard" else None
        groups = [
            tag("span.cl-rank", (self._card(view, card, key, new) for card, key in cards), data_key=f"rank-{rank}")
            for rank, cards in groupby(keyed(view.hand), lambda pair: pair[0].rank)
        ]
        backs = tag("span.cl-rank", [faces.back()] * min(view.hand_sizes[self.seat], 3))
        hand = tag(
            "div.cl-hand",
            backs if self.covered else groups,
            role="group",
            aria_label=_("Your hand"),
            data_arrows=True,
            data_main_arrows=True,
            data_spot=f"seat-{self.seat}",
        )
        front = tag("div.cl-held.cl-front", tag("b", self.name(self.me)), self.belongings(view, self.seat))
        return tag("div.cl-mine", hand, front, data_key=self.key_until_the_end("mine"))

    def _card(self, view: BooksView, card: PlayingCard, key: str, new: Event | None) -> Markup:
        fresh = new is not None and card in new.cards
        return tag(
            "button.cl-card-button",
            card.picture(),
            **self.plays(f"discard {card}"),
            data_card=card,
            data_key=key,
            data_from="discards" if new and new.kind == "take" else "pile",
            data_new=fresh,
            data_focus=fresh and view.phase == "discard" and self.focus("now"),
        )

    def score_sheet(self, view: BooksView) -> Markup:
        match = self.table.match
        books = [len(view.books[match.seat_of(player)]) for player in range(view.players)]
        only_one = view.scoring == "out" and match.game.ending == "out"
        rule = _("Only the player who goes out scores: a point a book.") if only_one else _("A point a book.")
        if match.rounds == 1:
            return self.scores([(_("Books held"), books), (_("Points"), match.sheet[-1])], rule)
        held = ", ".join(f"{self.name(player)}\u00a0({n})" for player, n in enumerate(books))
        return join(tag("p.cl-soft", _("Books held: {counts}.", counts=held), " ", rule), super().score_sheet(view))
