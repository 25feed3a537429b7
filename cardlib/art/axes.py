"""What the charts share: scales, axes, colours and the key. A chart is 340 units wide, so it reads on a phone."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from cardlib.art import chance
from cardlib.art.markup import as_output, tag

WIDTH = 340
RIGHT = WIDTH - 8
LETTER = 6.9  # the width of an average letter
LINE = 15
_COLOURS = ("#1667b8", "#c25400", "#0b7d62", "#9c3f8f", "#6d6a00", "#595e6a")


class Picture(Markup):
    """Markup that also shows itself as the last value of a notebook's cell."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return as_output(self)


@dataclass(frozen=True)
class Scale:
    """Turns values into positions from `start` to `end`. Values past either end stop there."""

    ticks: Sequence[float]
    low: float
    high: float
    start: float
    end: float
    log: bool = False

    def __call__(self, value: Any) -> float:
        warp: Callable[[float], float] = math.log10 if self.log else float
        inside = min(max(float(value), self.low), self.high)
        part = (warp(inside) - warp(self.low)) / (warp(self.high) - warp(self.low))
        return round(self.start + part * (self.end - self.start), 1)


def round_ticks(low: float, high: float, whole: bool = False) -> list[float]:
    """At most six round numbers that span a range."""
    if high <= low:
        low, high = min(low, 0), max(high, 0) or 1
    unit = 10.0 ** math.floor(math.log10((high - low) / 5))
    for step in (unit * times for times in (1, 2, 5, 10, 20)):
        step = max(step, 1) if whole else step
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        if last - first <= 5:
            break
    return [float(f"{index * step:.12g}") for index in range(first, last + 1)]


def written(value: Any, percent: bool, tick: bool = False) -> str:
    """A value as a chart writes it. A tick keeps all its decimals."""
    if percent:
        return chance.percent(value, 9 if tick else None)
    return chance.decimal(value, 9 if tick else 2)


def colour(index: int) -> str:
    """The style that makes `currentColor` a series' colour."""
    return f"color:var(--series-{index % 6 + 1},{_COLOURS[index % 6]})"


def text(words: str, x: float, y: float, anchor: str = "middle", **more: Any) -> Markup:
    return tag("text", words, x=round(x, 1), y=round(y, 1), text_anchor=anchor, **more)


def stroke(path: str, width: float = 1, **more: Any) -> Markup:
    return tag("path", d=path, fill="none", stroke="currentColor", stroke_width=width, **more)


def wrapped(words: str, width: float) -> list[str]:
    return textwrap.wrap(words, max(1, int(width / LETTER))) or [""]


def title(words: str, y: float, centred: bool = True) -> tuple[list[Markup], float]:
    """An axis's name under the height `y`, and the height at which it ends."""
    x, anchor = (WIDTH / 2, "middle") if centred else (0, "start")
    rows = wrapped(words, WIDTH * 0.92)
    drawn = [text(row, x, y + LINE * n - 3, anchor, font_weight="bold") for n, row in enumerate(rows, 1)]
    return drawn, y + LINE * len(rows)


def upright_axis(name: str, ticks: Sequence[float], percent: bool) -> tuple[list[Any], Scale, float]:
    """The vertical axis with its name above it: the drawing, its scale, and the plot's left edge."""
    heading, top = title(name, 0, centred=False)
    scale = Scale(ticks, ticks[0], ticks[-1], top + 170, top + 14)
    labels = [written(tick, percent, tick=True) for tick in ticks]
    left = round(max(map(len, labels)) * 8 + 9)
    rules = stroke("".join(f"M{left} {scale(tick)}H{RIGHT}" for tick in ticks), opacity=0.18)
    numbers = [text(label, left - 5, scale(tick) + 4, "end") for label, tick in zip(labels, ticks, strict=True)]
    return [heading, rules, numbers, stroke(f"M{left} {scale.start}H{RIGHT}")], scale, left


def level_axis(scale: Scale, y: float, percent: bool) -> list[Markup]:
    """The marks and numbers of a horizontal axis. Where numbers would touch, some are left out."""
    drawn, taken = [], -math.inf
    for tick in scale.ticks:
        label = written(tick, percent, tick=True)
        half = len(label) * 3.3
        x = min(scale(tick), WIDTH - half)
        drawn.append(stroke(f"M{scale(tick)} {y}v4"))
        if x - half > taken:
            drawn.append(text(label, x, y + 17))
            taken = x + half + 2
    return drawn


def key(entries: Iterable[tuple[Any, str]], y: float) -> tuple[list[Markup], float]:
    """Samples, each drawn in a box 22 by 12, with their names; and the height at which they end."""
    drawn, x, bottom = [], 0.0, y
    for sample, name in entries:
        rows = wrapped(name, WIDTH - 30)
        width = 38 + max(map(len, rows)) * LETTER
        if x and x + width > WIDTH:
            x, y = 0, bottom
        drawn.append(tag("g", sample, transform=f"translate({x + 1:.0f} {y + 7:.0f})"))
        drawn += [text(row, x + 28, y + 17 + LINE * n, "start") for n, row in enumerate(rows)]
        x, bottom = x + width, max(bottom, y + 5 + LINE * len(rows))
    return drawn, bottom


def svg(description: str, height: float, *drawing: Any, kind: str = "cl-chart", **more: Any) -> Picture:
    attributes = {"role": "img", "aria_label": description, **more}
    return Picture(
        tag(
            "svg",
            tag("g", drawing, font_size=12.5),
            class_=kind,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {WIDTH} {height + 4:.0f}",
            fill="currentColor",
            style="display:block;width:100%;max-width:var(--chart,30em);height:auto;overflow:visible",
            **attributes,
        )
    )
