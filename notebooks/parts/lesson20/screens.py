"""Lesson 20: grow the bars into the bell, and read an area under it."""

from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths
from cardlib.games.cards import whole
from cardlib.locale import _, number
from cardlib.widgets.controls import button, choices, slider
from cardlib.widgets.course.part import Interactive, among, panel

from parts.distributions import rough_binomial, slid
from parts.lesson20 import curves
from parts.lesson20.areas import ENOUGH, HALF, area, event, is_fit

SIZES = (4, 10, 20, 50, 100, 200, 500, 1000)  # numbers of hands
PERCENTS = (50, 20, 2)
TAIL = 1.5  # the standard deviations above the mean at which the solid bars start
HUNDREDTHS = range(-350, 351)  # of z
SIDES = ("below", "above", "inside", "outside")


class Growth(Interactive):
    """Deal more and more hands, and compare a tail of the bars with the same tail of the curve."""

    kept = ("size", "percent")

    def reset(self) -> None:
        self.size, self.percent = 0, PERCENTS[0]  # a place in SIZES

    def do_size(self, place: object) -> None:
        self.size = slid(place, range(len(SIZES)))

    def do_percent(self, percent: object) -> None:
        self.percent = among(percent, PERCENTS)

    @staticmethod
    def _verdict(hands: int, p: Fraction) -> Markup:
        expected = _(
            "Expected successes: {yes}. Expected failures: {no}.",
            yes=chance.decimal(hands * p),
            no=chance.decimal(hands * (1 - p)),
        )
        if is_fit(hands, p):
            verdict = _("Both are at least {n}, so the curve is fit to use.", n=ENOUGH)
            return tag("p.cl-good", f"{expected} {verdict}", role="status")
        verdict = _("Both must reach {n} before you rely on the curve.", n=ENOUGH)
        return tag("p.cl-note", f"{expected} {verdict}", role="status")

    def draw(self) -> Markup:
        hands, p = SIZES[self.size], Fraction(self.percent, 100)
        chances, curve = rough_binomial(hands, p), odds.normal(hands * p, sqrt(hands * p * (1 - p)))
        least = ceil(round(curve.mu + TAIL * curve.sigma, 9))
        tails = {
            _("Solid bars, from {n} up", n=least): sum(chances[count] for count in range(least, hands + 1)),
            _("Curve, from {x}", x=chance.decimal(least - HALF)): curve.at_least(least - HALF),
            _("Curve, from {x}", x=least): curve.at_least(least),
        }
        rows = (
            tag("tr", tag("th", name, scope="row"), tag("td", chance.percent(tail))) for name, tail in tails.items()
        )
        shares = {percent: chance.percent(Fraction(percent, 100), 0) for percent in PERCENTS}
        return panel(
            _("From bars to a curve"),
            tag(
                "div.cl-columns",
                curves.over_bars(chances, curve, least, _("Number of successes")),
                tag(
                    "div.cl-stack",
                    slider(_("Hands dealt: {n}", n=number(hands)), "size", self.size, 0, len(SIZES) - 1),
                    choices(_("Chance that a hand is a success"), "percent", shares, self.percent),
                    tag("table.cl-table.cl-l20-tails", rows),
                ),
            ),
            self._verdict(hands, p),
        )


class Area(Interactive):
    """Move a boundary along the curve for so many hands, and read the shaded area."""

    kept = ("hundredths", "side")

    def __init__(self, lesson: Lesson | None = None, hands: int = 1000, p: Fraction = HALF, **options: Any) -> None:
        mean = whole(hands, "hands", 1, 10**6) * p
        self.counts = odds.normal(mean, sqrt(mean * (1 - p)))
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.hundredths, self.side = 100, "below"

    def do_slide(self, hundredths: object) -> None:
        self.hundredths = slid(hundredths, HUNDREDTHS)

    def do_nudge(self, step: object) -> None:
        self.hundredths = min(max(self.hundredths + among(step, (-1, 1)), HUNDREDTHS[0]), HUNDREDTHS[-1])

    def do_side(self, side: object) -> None:
        self.side = among(side, SIDES)

    def draw(self) -> Markup:
        z = Fraction(self.hundredths, 100)
        names = dict(zip(SIDES, [_("Below z"), _("Above z"), _("The middle"), _("Both tails")], strict=True))
        nudges = (button(f"{sign} {chance.decimal(0.01)}", "nudge", step) for sign, step in (("−", -1), ("+", 1)))
        value = self.counts.mu + float(z) * self.counts.sigma
        meaning = _(
            "On the scale of red hands, this z is at about {x}. The mean is {mean}, and the standard deviation "
            "about {deviation}.",
            x=curves.signed(value, 1),
            mean=chance.decimal(self.counts.mu),
            deviation=chance.decimal(self.counts.sigma, 1),
        )
        found = maths(f"{event(z, self.side)} ≈ {area(z, self.side):.4f}")
        return panel(
            _("Shade an area"),
            tag(
                "div.cl-columns",
                curves.shaded(z, self.side, self.counts, _("Red hands")),
                tag(
                    "div.cl-stack",
                    slider(f"z = {curves.signed(z)}", "slide", self.hundredths, HUNDREDTHS[0], HUNDREDTHS[-1]),
                    tag("div.cl-row", nudges),
                    choices(_("What to shade"), "side", names, self.side),
                ),
            ),
            tag("p.cl-l20-area", found, role="status"),
            tag("p.cl-note", meaning),
        )
