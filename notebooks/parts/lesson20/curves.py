"""Lesson 20's pictures of the normal curve. What is picked out is filled in, so no colour is needed."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor

from markupsafe import Markup

from cardlib.art import axes, chance
from cardlib.art.markup import tag
from cardlib.locale import _
from cardlib.odds.bell import Normal

from parts.lesson20.areas import STANDARD

REACH = 3.6  # the standard deviations that are drawn on each side of the mean
BASE = 130  # the height at which a plain bell stands
ALONG = axes.Scale(range(-3, 4), -REACH, REACH, 8, axes.RIGHT)
UP = axes.Scale([], 0, STANDARD.density(0), BASE, 22)


def _steps(low: float, high: float, steps: int = 90) -> list[float]:
    return [low + (high - low) * step / steps for step in range(steps + 1)]


def _outline(curve: Normal, values: Iterable[float], along: axes.Scale, up: axes.Scale) -> str:
    return "L".join(f"{along(value)} {up(curve.density(value))}" for value in values)


def signed(value: Fraction | float, places: int = 2) -> str:
    return chance.decimal(value, places).replace("-", "−")


def _bell() -> list[Markup]:
    outline = _outline(STANDARD, _steps(-REACH, REACH), ALONG, UP)
    return [axes.stroke(f"M{outline}", 2), axes.stroke(f"M{ALONG.start} {BASE}H{ALONG.end}")]


def _marks(labels: Mapping[float, str], y: float) -> list[Markup]:
    """An axis's marks, from each z to what is written under it."""
    ticks = axes.stroke("".join(f"M{ALONG(z)} {y}v4" for z in labels))
    return [ticks, *(axes.text(label, ALONG(z), y + 17) for z, label in labels.items())]


def _shade(low: float, high: float) -> list[Markup]:
    outline = f"M{ALONG(low)} {BASE}L{_outline(STANDARD, _steps(low, high, 40), ALONG, UP)}V{BASE}"
    return [
        tag("path", d=f"{outline}Z", fill_opacity=0.6, style=axes.colour(1)),
        axes.stroke(f"M{ALONG(low)} {BASE}H{ALONG(high)}", 4, style=axes.colour(1)),  # a thin tail must show too
    ]


def shaded(z: Fraction, side: str, counts: Normal | None = None, name: str = "") -> Markup:
    """The area that `areas.area` gives. A second axis, called `name`, has the values of `counts`."""
    edge, size = float(z), float(abs(z))
    stretches = {
        "below": [(-REACH, edge)],
        "above": [(edge, REACH)],
        "inside": [(-size, size)],
        "outside": [(-REACH, -size), (size, REACH)],
    }[side]
    said = {
        "below": _("A normal curve, shaded below {z}.", z=signed(z)),
        "above": _("A normal curve, shaded above {z}.", z=signed(z)),
        "inside": _("A normal curve, shaded from {low} to {high}.", low=signed(-size), high=signed(size)),
        "outside": _("A normal curve, shaded below {low} and above {high}.", low=signed(-size), high=signed(size)),
    }[side]
    drawn = [
        *(part for stretch in stretches for part in _shade(*stretch)),
        *_bell(),
        axes.stroke(f"M{ALONG(z)} {BASE}V17", 1.4, stroke_dasharray="5 3"),
        axes.text(f"z = {signed(z)}", min(max(ALONG(z), 36), axes.RIGHT - 30), 12, font_weight="bold"),
        *_marks({tick: signed(tick) for tick in ALONG.ticks}, BASE),
        axes.text("z", ALONG.end, BASE + 17, "end", font_weight="bold"),
    ]
    if counts is None:
        return axes.svg(said, BASE + 20, drawn)
    y = BASE + 28
    values = {tick: signed(counts.mu + tick * counts.sigma, 1) for tick in ALONG.ticks}
    heading, bottom = axes.title(name, y + 22)
    return axes.svg(said, bottom, drawn, axes.stroke(f"M{ALONG.start} {y}H{ALONG.end}"), _marks(values, y), heading)


def with_inflections(low: int, high: int) -> Markup:
    """A bell whose two points of inflection are marked, over these values."""
    y = UP(STANDARD.density(1))
    dots = [tag("circle", cx=ALONG(z), cy=y, r=4) for z in (-1, 1)]
    drops = axes.stroke("".join(f"M{ALONG(z)} {y}V{BASE}" for z in (-1, 1)), 1.4, stroke_dasharray="5 3")
    said = _("A normal curve, with points of inflection at {low} and {high}.", low=low, high=high)
    return axes.svg(said, BASE + 20, _bell(), dots, drops, _marks({-1: str(low), 1: str(high)}, BASE))


def over_bars(chances: Mapping[int, float], curve: Normal, least: int, name: str) -> Markup:
    """Bars of width 1 under their curve. Those from `least` up are solid, and the rest hollow."""
    low = floor(curve.mu - REACH * curve.sigma)
    high = max(ceil(curve.mu + REACH * curve.sigma), least + 1)
    tallest = max(*chances.values(), curve.density(curve.mu))
    drawn, up, left = axes.upright_axis(_("chance").capitalize(), axes.round_ticks(0, tallest), True)
    ticks = [tick for tick in axes.round_ticks(low, high, whole=True) if max(low, 0) <= tick <= high]
    along = axes.Scale(ticks, low - 0.5, high + 0.5, left, axes.RIGHT)
    edge = round(min(1.0, (axes.RIGHT - left) / (high - low + 1) / 8), 2)
    for solid in (False, True):
        bars = "".join(
            f"M{along(count - 0.5)} {up.start}V{up(p)}H{along(count + 0.5)}V{up.start}"
            for count, p in chances.items()
            if low <= count <= high and (count >= least) == solid
        )
        look = {"fill_opacity": 0.75 if solid else 0.08, "stroke_width": edge, "style": axes.colour(solid)}
        drawn.append(tag("path", d=bars or None, stroke="currentColor", **look))
    drawn.append(axes.stroke(f"M{_outline(curve, _steps(along.low, along.high, 160), along, up)}", 2))
    heading, bottom = axes.title(name, up.start + 22)
    said = _("Binomial bars under a normal curve. The bars from {n} up are solid.", n=least)
    return axes.svg(said, bottom, drawn, axes.level_axis(along, up.start, False), heading)
