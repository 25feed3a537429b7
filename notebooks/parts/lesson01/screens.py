"""Lesson 1: wire up the four ways, sort a small deck, and lay a chain."""

from itertools import pairwise
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art.inks import chip, colour_name, swatch
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, shuffled, text
from cardlib.games.cards import ColourCard, Deck
from cardlib.locale import _, listed, ngettext
from cardlib.widgets.controls import button, card_button, choices
from cardlib.widgets.course.frame import mark
from cardlib.widgets.course.part import Interactive, among, panel

from parts.lesson01.questions import SMALL, TOP, links, why
from parts.word_cards import no_joker

PARTS = ("word", "ink")
CHAIN = 6  # cards to lay


class FourWays(Interactive):
    """Change a card's word and ink, and watch which wires to the top card light up."""

    kept = ("word", "ink", "found")

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, deck: Deck = SMALL, **options: Any) -> None:
        self.top, self.colours = no_joker(ColourCard(top)), deck.colours
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.word, self.ink = self.colours[-2:]
        self.found: list[str] = []

    @property
    def card(self) -> ColourCard:
        return ColourCard(f"{self.word}/{self.ink}")

    def do_set(self, value: object) -> None:
        part, colour = among(value, [[part, colour] for part in PARTS for colour in self.colours])
        setattr(self, part, colour)
        self.found = sorted({*self.found, *(f"{mine} {theirs}" for mine, theirs, _colour in self.card.ways(self.top))})
        self.say(why(self.card, self.top).striptags())

    def _side(self, caption: str, card: ColourCard) -> Markup:
        ends = (
            tag("div.cl-end", tag("small", name), chip(getattr(card, part)))
            for part, name in zip(PARTS, (_("word"), _("ink")), strict=True)
        )
        return tag(
            "div.cl-wired", tag("div.cl-wired-card", tag("b", caption), card.picture()), tag("div.cl-ends", ends)
        )

    def _wires(self) -> Markup:
        live = {way[:2] for way in self.card.ways(self.top)}
        wires = (
            tag("path", d=f"M0 {y}C50 {y} 50 {end} 100 {end}", class_=(mine, theirs) in live and "cl-live-wire")
            for mine, y in zip(PARTS, (24, 76), strict=True)
            for theirs, end in zip(PARTS, (24, 76), strict=True)
        )
        return tag("svg.cl-wires", wires, viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden=True)

    def draw(self) -> Markup:
        ways = {
            "word word": _("word to word"),
            "ink ink": _("ink to ink"),
            "word ink": _("word to ink"),
            "ink word": _("ink to word"),
        }
        colours = {colour: chip(colour) for colour in self.colours}
        return panel(
            _("Light up all four wires"),
            tag("p", _("Change your card. A wire lights up when its two ends are the same colour.")),
            tag(
                "div.cl-felt.cl-wiring",
                self._side(_("Your card"), self.card),
                self._wires(),
                self._side(_("Top card"), self.top),
            ),
            tag("p", why(self.card, self.top), class_="cl-good" if self.card.fits(self.top) else "cl-note"),
            choices(_("The word on your card"), "set", colours, self.word, "word"),
            choices(_("The ink on your card"), "set", colours, self.ink, "ink"),
            tag("ul.cl-marks", (tag("li", mark(way in self.found), name) for way, name in ways.items())),
            len(self.found) == len(ways)
            and tag("p.cl-good", _("You found all four ways! Can you light two wires at once?")),
        )


class Sorter(Interactive):
    """Sort every other card of the small deck into two piles, one at a time."""

    kept = ("done",)

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, deck: Deck = SMALL, **options: Any) -> None:
        self.top = no_joker(ColourCard(top))
        self.cards = shuffled(Random(1), (card for card in deck if card != top))
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.done, self.slipped = 0, False

    def do_sort(self, fits: object) -> None:
        if self.done < len(self.cards):
            card = self.cards[self.done]
            self.slipped = among(fits, (True, False)) != card.fits(self.top)
            self.done += not self.slipped
            following = "".join(each.name for each in self.cards[self.done : self.done + 1])
            self.say(f"{why(card, self.top).striptags()} {following}")

    def _pile(self, name: str, fits: bool) -> Markup:
        cards = [card for card in self.cards[: self.done] if card.fits(self.top) == fits]
        laid = (tag("div", card.picture(), data_key=card, data_from="next") for card in cards)
        send = button(name, "sort", fits, main=True, disabled=self.done == len(self.cards))
        count = tag("b", ngettext("{n} card", "{n} cards", len(cards)))
        return tag("div.cl-sorted.cl-stack", send, count, tag("div.cl-row.cl-centred", laid))

    def draw(self) -> Markup:
        card = self.cards[self.done] if self.done < len(self.cards) else None
        following = card and tag(
            "figure.cl-group",
            tag("figcaption", _("Card {n} of {all}", n=self.done + 1, all=len(self.cards))),
            tag("div.cl-row.cl-centred", card.picture(), data_spot="next"),
        )
        top = tag("figure.cl-group", tag("figcaption", _("Top card")), tag("div.cl-row.cl-centred", self.top.picture()))
        if card is None:
            remark = tag("p.cl-good", _("All sorted! Look at the smaller pile. Which colours are missing from it?"))
        elif self.slipped:
            remark = tag("p.cl-bad", tag("b", _("Look again.")), " ", why(card, self.top))
        else:
            remark = tag("p.cl-note", _("Does this card fit? Send it to its pile."))
        return panel(
            _("Sort the whole deck"),
            remark,
            tag(
                "div.cl-felt.cl-stack",
                tag("div.cl-groups", top, following),
                tag("div.cl-two-piles", self._pile(_("Fits"), True), self._pile(_("Does not fit"), False)),
            ),
            card is None and tag("div", button(_("Sort them again"), "reset", data_focus=True)),
        )


class Chain(Interactive):
    """Lay every card so that each fits the one before. There is always a way, and there are dead ends."""

    kept = ("puzzle", "laid")

    def reset(self) -> None:
        self.puzzle = 0
        self.laid: list[str] = []
        self.refused: ColourCard | None = None

    def deal(self) -> tuple[ColourCard, list[ColourCard]]:
        """The first card and the hand: a walk through the deck, shuffled."""
        rng = Random(f"{self.owner}:{self.puzzle}")
        deck = [card for card in Deck.standard(6, jokers=0) if card.word != card.ink]
        walk = [rng.choice(deck)]
        while len(walk) <= CHAIN:
            walk.append(rng.choice([card for card in deck if card not in walk and len(links(card, walk[-1])) == 1]))
        return walk[0], shuffled(rng, walk[1:])

    def _now(self) -> tuple[list[ColourCard], list[ColourCard]]:
        first, hand = self.deal()
        return [first, *map(ColourCard, self.laid)], [card for card in hand if card not in self.laid]

    def do_lay(self, value: object) -> None:
        chain, hand = self._now()
        card = among(value, hand)
        self.refused = None if card.fits(chain[-1]) else card
        if not self.refused:
            self.laid.append(card)
        self.say(why(card, chain[-1]).striptags())

    def do_undo(self, _value: object) -> None:
        self.laid, self.refused = self.laid[:-1], None

    def do_another(self, _value: object) -> None:
        self.puzzle, self.laid, self.refused = self.puzzle + 1, [], None

    def draw(self) -> Markup:
        chain, hand = self._now()
        laid = [tag("div", chain[0].picture())]
        for before, card in pairwise(chain):
            colours = links(card, before)
            link = tag("span.cl-link", map(swatch, colours), role="img", aria_label=listed(map(colour_name, colours)))
            laid.append(tag("div.cl-linked", link, card.picture(), data_key=f"laid {card}", data_from=card))
        laid += [tag("div.cl-card-gap")] * len(hand)
        if not hand:
            remark = tag("p.cl-good", _("You used every card! Say the linking colours out loud, from left to right."))
        elif self.refused:
            remark = tag("p.cl-bad", why(self.refused, chain[-1]))
        elif not any(card.fits(chain[-1]) for card in hand):
            remark = tag("p.cl-bad", _("You are stuck! Take a card back and try another way."))
        else:
            remark = tag("p.cl-note", text(_("Which card fits {card}?"), card=chain[-1]))
        cards = (card_button(card.picture(), "lay", card, data_key=card, data_spot=card) for card in hand)
        return panel(
            _("Make a chain"),
            tag("div.cl-felt.cl-row.cl-centred.cl-chain", laid),
            remark,
            tag("div.cl-row.cl-centred", cards, data_arrows=True),
            tag(
                "div.cl-row",
                button(_("Take one back"), "undo", data_repeats=True, disabled=not self.laid),
                button(_("New cards"), "another", main=not hand),
            ),
        )
