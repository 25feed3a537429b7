"""Lesson 8: cover the eight kinds of hand with events, and slice away the hands that can play."""

from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import axes, chance, charts
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths, shuffled, text
from cardlib.games.cards import ColourCard, Deck
from cardlib.games.color_addict import HAND
from cardlib.locale import _, listed, ngettext
from cardlib.widgets.controls import button, card_button
from cardlib.widgets.course.part import Interactive, among, panel

from parts.lesson08.questions import OTHERS, TOP, falling
from parts.word_cards import no_joker

PATTERNS = list(product((True, False), repeat=HAND))  # whether each card fits
MOST_CARDS = 8
SIDE = 250  # of the square of all hands


def _example(pattern: tuple[bool, ...], top: ColourCard = TOP) -> list[ColourCard]:
    cards = shuffled(Random(8), (card for card in Deck.standard(jokers=0) if card != top))
    fitting, missing = ([card for card in cards if card.fits(top) == fits] for fits in (True, False))
    return [ColourCard((fitting if fits else missing)[place]) for place, fits in enumerate(pattern)]


class Tokens(Interactive):
    """Each card's event puts a token on the hands that it counts. Piles of tokens show why adding fails."""

    kept = ("added", "chosen")

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, **options: Any) -> None:
        self.top = no_joker(ColourCard(top))
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.added: list[int] = []  # places in the hand
        self.chosen: int | None = None  # a place in PATTERNS

    def do_add(self, place: object) -> None:
        self.added, self.chosen = sorted(set(self.added) ^ {among(place, range(HAND))}), None
        self.say(self._remark())

    def do_hand(self, place: object) -> None:
        self.chosen = among(place, range(len(PATTERNS)))
        self.say(self._remark())

    def _tokens(self, pattern: tuple[bool, ...]) -> list[int]:
        return [place + 1 for place in self.added if pattern[place]]

    def _remark(self) -> str:
        if self.chosen is not None:
            times = len(self._tokens(PATTERNS[self.chosen]))
            if not any(PATTERNS[self.chosen]):
                return _(
                    "This is the only blocked kind. Seven kinds can play, and one cannot. Which would you rather work"
                    " out?"
                )
            return ngettext(
                "This hand can play. The sum counts it {n} time.",
                "This hand can play. The sum counts it {n} times.",
                times,
            )
        if len(self.added) == HAND:
            return _("Some hands are counted twice, and some three times! Now tap the kind that has no token at all.")
        return _("Add the three chances, as your friend did. Each puts a token on every kind of hand that it counts.")

    def _hand(self, place: int) -> Markup:
        pattern = PATTERNS[place]
        cards = (
            tag("span", card.picture(), "✓" if fits else "✗")
            for card, fits in zip(_example(pattern, self.top), pattern, strict=True)
        )
        tokens = self._tokens(pattern)
        said = listed(_("Fits") if fits else _("Does not fit") for fits in pattern)
        return button(
            [
                tag("span.cl-l8-three", cards),
                tag("span.cl-l8-tokens", (tag("b", n, data_key=f"token {place} {n}") for n in tokens)),
            ],
            "hand",
            place,
            class_="cl-l8-hand",
            aria_pressed=place == self.chosen,
            aria_label=_("{cards}. Tokens: {n}", cards=said, n=len(tokens)),
        )

    def draw(self) -> Markup:
        one = odds.fits(self.top, 1)
        events = (
            button(_("+ card {n} fits", n=place + 1), "add", place, aria_pressed=place in self.added)
            for place in range(HAND)
        )
        added = maths(" + ".join([str(one)] * len(self.added)) + " ≈") if self.added else None
        return panel(
            _("Find the flaw"),
            tag("div.cl-choices", events, data_arrows=True),
            tag("p.cl-asked", _("The sum so far:"), " ", added, " ", tag("b", chance.percent(one * len(self.added)))),
            tag("p.cl-note", self._remark()),
            tag("div.cl-l8-hands", map(self._hand, range(len(PATTERNS))), data_arrows=True),
        )


def _square(top: ColourCard, cards: int) -> Markup:
    """All hands as a square. Each card cuts off those that it is the first to save, so areas are chances."""
    x, y, width, height = (axes.WIDTH - SIDE) / 2, 2.0, float(SIDE), float(SIDE)
    drawing: list[Markup] = []

    def piece(name: str, label: str, across: float, down: float) -> None:
        box = tag("rect", x=round(x, 2), y=round(y, 2), width=round(across, 2), height=round(down, 2))
        lines = label.split("|") if across > 50 and down > 36 else label.split("|")[:1] * (across > 19 and down > 14)
        words = (
            axes.text(line, x + across / 2, y + down / 2 + 5 + 17 * (n - (len(lines) - 1) / 2))
            for n, line in enumerate(lines)
        )
        drawing.append(tag(name, box, words, data_key=f"{top} {name} {len(drawing)}"))

    for n in range(1, cards + 1):
        before, after = odds.blocked(top, n - 1), odds.blocked(top, n)
        cut, label = float(1 - after / before), f"✓{n}|{chance.percent(before - after)}"
        if n % 2:
            piece("g.cl-l8-saved", label, width * cut, height)
            x, width = x + width * cut, width * (1 - cut)
        else:
            piece("g.cl-l8-saved", label, width, height * cut)
            y, height = y + height * cut, height * (1 - cut)
    blocked = chance.percent(odds.blocked(top, cards))
    piece("g.cl-l8-stuck", f"✗|{blocked}", width, height)
    return axes.svg(_("A square for all hands. The part that is still blocked is {p}.", p=blocked), SIDE, drawing)


class Slices(Interactive):
    """Deal card after card, and watch the blocked corner shrink while the added chances run past certainty."""

    kept = ("top", "cards")

    def __init__(self, lesson: Lesson | None = None, top: ColourCard = TOP, **options: Any) -> None:
        word = no_joker(ColourCard(top)).word
        self.tops = list(dict.fromkeys([ColourCard(top), ColourCard(f"{word}/{word}")]))
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.top, self.cards = str(self.tops[0]), 1

    def do_top(self, card: object) -> None:
        self.top = among(card, self.tops)
        self._announce()

    def do_deal(self, more: object) -> None:
        self.cards = min(max(self.cards + among(more, (1, -1)), 1), MOST_CARDS)
        self._announce()

    def _announce(self) -> None:
        cards = ngettext("{n} card", "{n} cards", self.cards)
        self.say(_("Blocked with {cards}: {sum}", cards=cards, sum=odds.blocked(self.top, self.cards).percent))

    def draw(self) -> Markup:
        top, total, sizes = ColourCard(self.top), len(OTHERS), range(self.cards + 1)
        blocked, fit = odds.blocked(top, self.cards), len(odds.fitting(top))
        chart = charts.lines(
            {
                _("the truth"): [(n, odds.fits(top, n)) for n in sizes],
                _("by adding"): [(n, Fraction(n * fit, total)) for n in sizes if (n - 1) * fit < total],
            },
            x_label=_("Cards in hand"),
            y_label=_("Chance that at least one fits"),
            percent=True,
            limits=(0, 1.25),
            x_limits=(0, MOST_CARDS),
            reference=1,
            reference_label=_("certain"),
        )
        tops = (card_button(card.picture(), "top", card, aria_pressed=card == top) for card in self.tops)
        return panel(
            _("Slice the square"),
            tag(
                "div.cl-row.cl-spread",
                tag("div.cl-row.cl-l8-tops", tag("b", _("Top card")), tops, role="group", aria_label=_("Top card")),
                tag(
                    "div.cl-row",
                    button(
                        _("One more card"), "deal", 1, data_repeats=True, main=True, disabled=self.cards == MOST_CARDS
                    ),
                    button(_("One fewer"), "deal", -1, data_repeats=True, disabled=self.cards == 1),
                ),
            ),
            tag(
                "p.cl-note",
                text(
                    _("Blocked with {cards}: {sum}"),
                    cards=ngettext("{n} card", "{n} cards", self.cards),
                    sum=maths(f"{falling(total - fit, total, self.cards)} ≈"),
                ),
                " ",
                tag("b", blocked.percent),
            ),
            tag(
                "div.cl-columns",
                tag(
                    "div.cl-stack",
                    _square(top, self.cards),
                    tag("p.cl-soft", _("✓2 means that card 2 is the first to fit.")),
                ),
                chart,
            ),
        )
