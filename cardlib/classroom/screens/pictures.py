"""What the projector draws: the way in, the class's guesses, and each small sample beside the pooled one."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

import segno
from markupsafe import Markup

from cardlib.art import axes, chance, charts
from cardlib.art.markup import tag
from cardlib.classroom import pool
from cardlib.classroom.pool import Sample
from cardlib.exercises import Choice
from cardlib.locale import _, number, pgettext


@lru_cache(maxsize=8)
def _qr_drawing(address: str) -> Markup:
    return Markup(segno.make_qr(address, error="m").svg_inline(omitsize=True, light="#fff", dark="#000"))


def qr_code(address: str) -> Markup:
    return tag("div.cl-qr", _qr_drawing(address), role="img", aria_label=_("QR code for {address}", address=address))


def guess_bars(guess: Choice, counts: Counter[str] | None, revealed: bool) -> Markup:
    """The options, with how many chose each if `counts` is given. The right one is marked only once revealed."""
    rows = []
    for value, label in zip(guess.values, guess.labels(), strict=True):
        right = revealed and guess.mark(value).right
        bar = counts is not None and [
            tag("div.cl-tally-bar", tag("div", style=f"width:{counts[value] / (counts.total() or 1):.1%}")),
            tag("b.cl-votes", number(counts[value])),
        ]
        tick = right and tag("b.cl-tick", "✓", role="img", aria_label=pgettext("answer", "right"))
        rows.append(tag("li", tag("div.cl-option", tick, tag("div", label)), bar, class_=right and "cl-right"))
    return tag("ul.cl-guesses", rows, class_=counts is None and "cl-unasked")


def out_of(sample: Sample) -> str:
    return _("{hits} out of {goes}", hits=number(sample.successes), goes=number(sample.goes))


def side_by_side(samples: list[Sample], exact: Fraction | None, names: bool) -> Markup:
    """A thin bar for each sample and a broad one for them all. Without `exact`, even the scale says nothing of it."""
    whole = pool.together(samples)
    ticks = axes.round_ticks(0, float(max([exact or 0, *(sample.share for sample in samples)])))

    def height(share: Fraction | float) -> str:
        return f"--at:{float(share) / ticks[-1]:.2%}"

    def column(sample: Sample) -> Markup:
        name = (names or sample.key.startswith("t")) and tag("bdi", sample.name)
        return tag(
            "li",
            tag("div.cl-stem", tag("div", style=height(sample.share))),
            tag("div.cl-whose", name, " ", tag("span", f"{number(sample.successes)}/{number(sample.goes)}")),
            class_=sample.key.startswith("t") and "cl-typed",
            data_key=sample.key,
        )

    rules = [tag("div.cl-rule", tag("span", axes.written(at, True, tick=True)), style=height(at)) for at in ticks]
    pooled = bool(samples) and tag(
        "li.cl-everyone",
        tag("div.cl-stem", tag("div", style=height(whole.share))),
        tag("div.cl-whose", tag("b", whole.name), tag("span", chance.percent(whole.share))),
        data_key="everyone",
    )
    levels = [
        exact is not None and tag("div.cl-level.cl-exact", style=height(exact), data_key="exact"),
        bool(samples) and tag("div.cl-level", style=height(whole.share), data_key="level"),
    ]
    plot = tag(
        "div.cl-pool",
        tag("div.cl-rules", rules, aria_hidden=True),
        tag("ul", map(column, samples), pooled),
        tag("div.cl-rules", levels),
        style=f"--count:{max(len(samples), 12)}",
    )
    return tag(
        "div.cl-scroll.cl-plot", plot, tabindex=0, role="group", aria_label=_("Each pupil beside the whole class")
    )


def settling(points: list[tuple[int, Fraction]], exact: Fraction | None, mean: bool = False) -> Markup:
    return charts.lines(
        points,
        x_label=_("Goes"),
        y_label=_("The class’s mean") if mean else _("The class’s share so far"),
        percent=not mean,
        x_limits=(0, max(points[-1][0] if points else 0, 10)),
        reference=exact,
    )
