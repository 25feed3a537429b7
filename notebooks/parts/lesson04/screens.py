"""Lesson 4: stamp the deck once for each way to fit, and sort cards into a Venn diagram."""

from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art.grid import deck_grid
from cardlib.art.inks import colour_name, ink_name
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths, shuffled, text
from cardlib.games.cards import ColourCard, Deck
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button, sends
from cardlib.widgets.course.part import Interactive, among, panel

from parts.lesson04.questions import PLAIN, TOP, stamps, way_name, ways_to_fit
from parts.word_cards import printed

REGIONS = {"left": (True, False), "both": (True, True), "right": (False, True), "neither": (False, False)}


class Stamps(Interactive):
    """Each way to fit stamps its ten cards. The stamps and the stamped cards are counted side by side."""

    kept = ("on",)

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, deck: Deck = PLAIN, **options: Any) -> None:
        self.ways, self.deck = ways_to_fit(ColourCard(top)), deck
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.on: list[int] = []

    def _stamped(self) -> dict[ColourCard, int]:
        ways = [self.ways[n] for n in self.on]
        return {card: count for card in self.deck if (count := stamps(card, ways))}

    def do_stamp(self, value: object) -> None:
        self.on = sorted(set(self.on) ^ {among(value, range(len(self.ways)))})
        self.say(" ".join(f"{name}: {count}." for name, count in self._counts().items()))

    def _counts(self) -> dict[str, int]:
        stamped = self._stamped()
        return {_("Stamps"): sum(stamped.values()), _("Cards stamped"): len(stamped)}

    def draw(self) -> Markup:
        stamped = self._stamped()
        twice = [card for card, count in stamped.items() if count > 1]
        if max(stamped.values(), default=0) > 2:
            remark = _("The word and the ink agree, so you have counted the same groups again.")
        elif twice:
            remark = ngettext("{n} card has two stamps.", "{n} cards have two stamps.", len(twice))
        else:
            remark = _("No card has two stamps, so the two numbers agree.")
        switches = (button(way_name(*way), "stamp", n, aria_pressed=n in self.on) for n, way in enumerate(self.ways))
        counts = (tag("p", tag("span.cl-figure", count), tag("br"), name) for name, count in self._counts().items())
        return panel(
            _("Stamp every card that you count"),
            tag("div.cl-stamp-pad", switches, data_arrows=True),
            tag(
                "div.cl-columns",
                deck_grid(
                    self.deck,
                    stamped,
                    notes={card: "✓✓" if stamped[card] == 2 else f"✓{stamped[card]}" for card in twice},
                ),
                tag(
                    "div.cl-stack",
                    tag("div.cl-stamp-counts", counts),
                    tag("p.cl-note", remark if self.on else _("Switch on the four ways, one at a time.")),
                    tag("div.cl-felt.cl-row.cl-centred.cl-stamped-twice", (card.picture() for card in twice))
                    if twice
                    else None,
                ),
            ),
        )


class Venn(Interactive):
    """Sort a three-colour deck into two hoops, under three pairs of rules."""

    kept = ("diagram", "done")

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, **options: Any) -> None:
        three = list(dict.fromkeys([*top.split("/"), "green", "red", "blue"]))[:3]
        self.colours, self.cards = three[:2], shuffled(Random(4), printed(three, three))
        ways = ways_to_fit(ColourCard("/".join(self.colours)))
        # The ways that put a card in the left hoop and in the right one, for each diagram.
        self.hoops = ((ways[::2], ways[1::2]), (ways[:1], ways[2:3]), (ways[:2], ways[2:]))
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.diagram, self.done, self.slipped = 0, 0, False

    def _inside(self, card: ColourCard) -> tuple[bool, ...]:
        return tuple(stamps(card, ways) > 0 for ways in self.hoops[self.diagram])

    def _names(self) -> tuple[str, str]:
        one, other = (colour_name(colour).upper() for colour in self.colours)
        inks = _("{one} or {other}", one=ink_name(self.colours[0]), other=ink_name(self.colours[1])).capitalize()
        has = [_("Has {colour}, as word or ink", colour=colour_name(colour)) for colour in self.colours]
        return (
            (_("Says {word}", word=_("{one} or {other}", one=one, other=other)), inks),
            (_("Says {word}", word=one), _("Says {word}", word=other)),
            (has[0], has[1]),
        )[self.diagram]

    def do_place(self, value: object) -> None:
        region = among(value, list(REGIONS))
        if self.done < len(self.cards):
            self.slipped = REGIONS[region] != self._inside(self.cards[self.done])
            self.done += not self.slipped
            self.say(self._remark().striptags())

    def do_another(self, _value: object) -> None:
        self.diagram, self.done, self.slipped = (self.diagram + 1) % len(self.hoops), 0, False

    def _remark(self) -> Markup:
        if self.done < len(self.cards):
            card = self.cards[self.done]
            if not self.slipped:
                return tag(
                    "p.cl-note", text(_("Where does {card} belong? Drag it there, or tap its place."), card=card)
                )
            answers = zip(self._names(), self._inside(card), strict=True)
            checks = (
                " " + (_("{rule}: yes.", rule=name) if inside else _("{rule}: no.", rule=name))
                for name, inside in answers
            )
            return tag("p.cl-bad", tag("b", _("Look again.")), checks)
        places = [self._inside(card) for card in self.cards]
        (a, b), both, either = map(sum, zip(*places, strict=True)), sum(map(all, places)), sum(map(any, places))
        if both:
            message = _(
                "{a} in one hoop and {b} in the other, in a deck of only {n}! Take off the overlap: {sum} cards."
            )
            formula = f"{a} + {b} - {both} = {either}"
        else:
            message = _("The overlap is empty, so this time adding works: {sum} cards.")
            formula = f"{a} + {b} = {either}"
        return tag("div.cl-good", text(message, a=a, b=b, n=len(self.cards), sum=maths(formula)))

    def _region(self, region: str, name: str) -> Markup:
        cards = [card for card in self.cards[: self.done] if self._inside(card) == REGIONS[region]]
        laid = (tag("span", card.picture(), data_key=card, data_from="next") for card in cards)
        return tag(
            f"button.cl-region.cl-region-{region}",
            tag("span.cl-unseen", name),
            laid,
            region == "neither" and tag("span", name, aria_hidden=True),
            type="button",
            data_drop=True,
            **sends("place", region),
        )

    def draw(self) -> Markup:
        left, right = self._names()
        names = [_("Only: {rule}", rule=left), _("In both hoops"), _("Only: {rule}", rule=right), _("In neither hoop")]
        following = [
            tag("div", card.picture(), data_spot="next", data_drag=True)
            for card in self.cards[self.done : self.done + 1]
        ]
        return panel(
            _("Sort the cards into hoops"),
            tag("div.cl-venn-next", following, self._remark()),
            tag(
                "div.cl-felt.cl-venn",
                tag("b.cl-hoop-name", left),
                tag("b.cl-hoop-name.cl-second", right),
                tag("div.cl-hoop"),
                tag("div.cl-hoop.cl-second"),
                map(self._region, REGIONS, names),
                data_arrows=True,
            ),
            tag(
                "div.cl-row.cl-spread",
                tag("span.cl-soft", _("Diagram {n} of {all}", n=self.diagram + 1, all=len(self.hoops))),
                button(_("Change the hoops"), "another", main=not following),
            ),
        )
