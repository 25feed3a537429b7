"""What the projector draws: the way in, the class's guesses, and each small sample beside the pooled one."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import segno
from markupsafe import Markup

from cardlib.art import axes, chance, charts
from cardlib.art.markup import join, tag
from cardlib.classroom import pool
from cardlib.classroom.pool import Sample
from cardlib.exercises import Choice, Measure, Trial, maths
from cardlib.locale import _, ngettext, number, pgettext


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


@dataclass(frozen=True)
class Pooled:
    """The class's results in words and a chart. A figure is empty until there is one that may be seen."""

    class_label: str
    class_figure: str
    goes: str
    exact_label: str
    exact_figure: str
    chart: Markup


def pooled(trial: Trial, samples: list[Sample], revealed: bool, names: bool) -> Pooled:
    """Each pupil's share beside the class's; or, where a go gives any number, the class's mean and distribution."""
    exact, whole = trial.exact if revealed else None, pool.together(samples)
    if isinstance(trial, Measure):
        return Pooled(
            class_label=_("The class’s mean"),
            class_figure=chance.decimal(whole.mean) if samples else "",
            goes=ngettext("{n} go", "{n} goes", whole.goes),
            exact_label=_("Exact mean"),
            exact_figure="" if exact is None else chance.decimal(exact),
            chart=tag("div.cl-numbers", trial.chart(whole, revealed, _("Whole class"))),
        )
    counted = "" if exact is None else join(maths(f"{exact} {chance.equals(exact)}"), " ", chance.percent(exact))
    return Pooled(
        class_label=join(tag("i.cl-sample"), _("Whole class")),
        class_figure=chance.percent(whole.mean) if samples else "",
        goes=_("{hits} out of {goes}", hits=number(whole.sum), goes=number(whole.goes)),
        exact_label=join(tag("i.cl-sample.cl-exact"), _("Exact answer")),
        exact_figure=counted,
        chart=join(tag("h3", _("How often: {event}", event=trial.event)), side_by_side(samples, exact, names)),
    )


def side_by_side(samples: list[Sample], exact: Fraction | None, names: bool) -> Markup:
    """A thin bar for each sample and a broad one for them all. Without `exact`, even the scale says nothing of it."""
    whole = pool.together(samples)
    ticks = axes.round_ticks(0, float(max([exact or 0, *(sample.tally.mean for sample in samples)])))

    def height(share: Fraction | float) -> str:
        return f"--at:{float(share) / ticks[-1]:.2%}"

    def column(sample: Sample) -> Markup:
        name = (names or sample.is_typed) and tag("bdi", sample.name)
        return tag(
            "li",
            tag("div.cl-stem", tag("div", style=height(sample.tally.mean))),
            tag("div.cl-whose", name, " ", tag("span", f"{number(sample.tally.sum)}/{number(sample.tally.goes)}")),
            class_=sample.is_typed and "cl-typed",
            data_key=sample.key,
        )

    rules = [tag("div.cl-rule", tag("span", axes.written(at, True, tick=True)), style=height(at)) for at in ticks]
    pooled = bool(samples) and tag(
        "li.cl-everyone",
        tag("div.cl-stem", tag("div", style=height(whole.mean))),
        tag("div.cl-whose", tag("b", _("Whole class")), tag("span", chance.percent(whole.mean))),
        data_key="everyone",
    )
    levels = [
        exact is not None and tag("div.cl-level.cl-exact", style=height(exact), data_key="exact"),
        bool(samples) and tag("div.cl-level", style=height(whole.mean), data_key="level"),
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


def settling(points: list[tuple[int, Fraction]], exact: Fraction | None, is_share: bool) -> Markup:
    """The class's share or mean as its goes add up, with the exact value as a level if one is given."""
    return charts.lines(
        points,
        x_label=_("Goes"),
        y_label=_("The class’s share so far") if is_share else _("The class’s mean"),
        percent=is_share,
        x_limits=(0, max(points[-1][0] if points else 0, 10)),
        reference=exact,
    )
