"""Lesson 17: design a flip and weigh it, then add up many."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths, table
from cardlib.exercises.measures import added
from cardlib.locale import _
from cardlib.widgets.controls import button, choices, slider
from cardlib.widgets.course.part import Interactive, among, panel

from parts.distributions import lit_bars, slid

CARDS = 45
RANGES = {"prize": range(2, 10), "big": range(16), "small": range(31)}
FLIPS = (1, 2, 3, 5, 10, 20, 50, 100)
REACHES = (Fraction(3, 2), Fraction(2), Fraction(3))  # in standard deviations


def _figures(named: Mapping[str, str]) -> Markup:
    shown = (tag("div", tag("p", name), tag("p.cl-figure", value)) for name, value in named.items())
    return tag("div.cl-row.cl-l17-figures", shown, role="status")


class Gamble(Interactive):
    """Choose the prizes of 45 cards. Flips with one mean can have very different variances."""

    kept = ("set",)

    def reset(self) -> None:
        self.set = {"prize": 4, "big": 8, "small": 14}

    def do_set(self, value: object) -> None:
        name, amount = value if isinstance(value, list) and len(value) == 2 else (None, None)
        name = among(name, list(RANGES))
        self.set[name] = slid(amount, RANGES[name])

    def draw(self) -> Markup:
        prize, big, small = (self.set[name] for name in RANGES)
        cards = {0: CARDS - big - small, 1: small, prize: big}
        law = odds.Distribution.of(cards)
        mean, spread, wildest = law.mean(), law.variance(), RANGES["prize"][-1] - 1
        if mean != 1:
            remark = _("Make the mean exactly 1, so that the flip is worth one sure book.")
        elif spread < wildest:
            remark = _("Worth exactly one book. Now keep that mean, and raise the variance to {n}.", n=wildest)
        else:
            remark = _("The wildest fair flip that these sliders allow: usually nothing, and now and then a fortune.")
        labels = {
            "prize": _("The big prize: {n} books", n=prize),
            "big": _("Cards that win it: {n}", n=big),
            "small": _("Cards that win one book: {n}", n=small),
        }
        sliders = (
            slider(labels[name], "set", self.set[name], span[0], span[-1], name=name) for name, span in RANGES.items()
        )
        rows = table(
            [_("Books stolen"), *cards],
            [_("chance").capitalize(), *(maths(f"{n}/{CARDS}") for n in cards.values())],
            [_("Squared distance from the mean"), *(chance.decimal((value - mean) ** 2) for value in cards)],
        )
        chart = lit_bars(
            law, cards.__contains__, _("Books stolen"), span=(0, RANGES["prize"][-1]), line=(mean, _("Mean"))
        )
        return panel(
            _("Design a flip"),
            tag(
                "div.cl-columns",
                tag(
                    "div.cl-stack",
                    chart,
                    _figures({_("Mean"): chance.decimal(mean), _("Variance"): chance.decimal(spread)}),
                ),
                tag("div.cl-stack", sliders, rows),
            ),
            tag("p", remark, class_="cl-good" if mean == 1 else "cl-note"),
            tag("div", button(_("Start again"), "reset")),
        )


class Totals(Interactive):
    """The total of many flips, with its far tails lit, beside what the inequality promises of them."""

    kept = ("size", "reach")

    def __init__(self, lesson: Lesson | None = None, one_flip: Mapping[int, Any] | None = None, **options: Any) -> None:
        self._one = odds.Distribution.of(one_flip or {0: 23, 1: 14, 4: 8})
        self._totals: dict[int, odds.Distribution] = {}
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.size, self.reach = 0, 1

    def do_size(self, place: object) -> None:
        self.size = slid(place, range(len(FLIPS)))

    def do_reach(self, place: object) -> None:
        self.reach = among(place, range(len(REACHES)))

    def draw(self) -> Markup:
        n, reach = FLIPS[self.size], REACHES[self.reach]
        if n not in self._totals:
            self._totals[n] = added(self._one, n)
        total, mean, spread = self._totals[n], n * self._one.mean(), n * self._one.variance()
        far = {value for value in range(max(total) + 1) if (value - mean) ** 2 >= reach**2 * spread}
        remark = _(
            "The solid bars have chance {exact}. The inequality promises at most {bound}.",
            exact=chance.percent(sum(total[value] for value in far)),
            bound=chance.percent(1 / reach**2),
        )
        figures = {_("Mean"): chance.decimal(mean), _("Standard deviation"): chance.decimal(float(spread) ** 0.5)}
        return panel(
            _("Add up the flips"),
            tag(
                "div.cl-columns",
                lit_bars(total, far.__contains__, _("Books in all"), line=(n, _("Sure books"))),
                tag(
                    "div.cl-stack",
                    slider(_("Flips: {n}", n=n), "size", self.size, 0, len(FLIPS) - 1),
                    _figures(figures),
                    choices(
                        _("Standard deviations from the mean, or more"),
                        "reach",
                        dict(enumerate(map(chance.decimal, REACHES))),
                        self.reach,
                    ),
                ),
            ),
            tag("p.cl-note", remark),
        )
