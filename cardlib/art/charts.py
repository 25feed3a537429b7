"""Small SVG charts from plain numbers. Each has named axes and a text alternative, and needs no colour vision.

With `percent=True`, values are shares (0.25) and are written as percentages (25%). `description` replaces the text
alternative, which otherwise reads the numbers out. The CSS variable `--chart` sets the greatest width.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art.axes import LETTER, LINE, RIGHT, Picture, Scale, stroke, text, written
from cardlib.art.chance import Number
from cardlib.art.markup import tag
from cardlib.locale import _

T = TypeVar("T")
Interval = tuple[Number, Number]
_DASHES = (None, "7 4", "1.5 4", "10 4 2 4", "14 4", "3 3")
_NUMBER_OR_RANGE = re.compile(r"-?[\d.,\s]+(?:[–-][\d.,\s]+)?[+%]?")
_MOST_READ = 40  # values in a text alternative


def _bar(index: int, x: float, y: float, width: float, height: float, solid: bool = True) -> Markup:
    """Series are solid, striped, hollow, split down the middle, broadly striped, and half filled."""
    opacity, stripes = ((0.8, None), (0.1, "1.5 3"), (0, None), (0.1, None), (0.1, "5 5"), (0.4, None))[index % 6]
    box = {"x": round(x, 1), "y": round(y, 1), "width": round(width, 1), "height": round(height, 1)}
    middle = f"M{x + width / 2:.1f} {y + height:.1f}V{y:.1f}"
    outline = 1.3 if solid else round(min(1.3, width / 8), 2)  # or a thin hollow bar would look solid
    return tag(
        "g",
        tag("rect", **box, fill_opacity=opacity if solid else 0, stroke="currentColor", stroke_width=outline),
        stripes and stroke(middle, round(width, 1), stroke_dasharray=stripes),
        index % 6 == 3 and stroke(middle, round(width / 3, 1)),
        style=axes.colour(index),
    )


def _diamond(x: float, y: float) -> Markup:
    return tag("path", d=f"M{x:.1f} {y - 6:.1f}l6 6l-6 6l-6-6Z", style="stroke:var(--panel,#fff)", stroke_width=1.2)


def _dashed(path: str) -> Markup:
    return stroke(path, 1.6, stroke_dasharray="5 3")


def _said(label: object, value: Number, interval: Interval | None, percent: bool) -> str:
    said = f"{label}: {written(value, percent)}"
    if interval is None:
        return said
    low, high = (written(end, percent) for end in interval)
    return said + " (" + _("from {low} to {high}", low=low, high=high) + ")"


def _read_out(heading: str, parts: Iterable[tuple[str, list[str]]]) -> str:
    sentences = [heading]
    for name, values in parts:
        sentences += filter(None, [name, "; ".join(values[:_MOST_READ]) + "…" * (len(values) > _MOST_READ)])
    return ". ".join(sentences) + "."


def _ticks(values: Sequence[Any], limits: Interval | None, percent: bool) -> list[float]:
    low, high = limits or (min([0, *values]), max([0, *values]))
    return axes.round_ticks(float(low), float(high), whole=not percent and all(value % 1 == 0 for value in values))


def _categories(labels: Sequence[str], left: float, slot: float, y: float) -> tuple[list[Markup], float]:
    """Names under the bars: wrapped if they fit, thinned out if they are numbers, and otherwise slanted."""
    centres = [left + slot * (n + 0.5) for n in range(len(labels))]
    widest = max((len(word) for label in labels for word in label.split()), default=1) * LETTER
    are_numbers = all(map(_NUMBER_OR_RANGE.fullmatch, labels))
    if widest + (4 if are_numbers else 0) <= slot:  # or 10 and 11 would read as 1011
        rows = [axes.wrapped(label, slot + 0.1) for label in labels]
        drawn = [
            text(row, x, y + LINE * n) for x, own in zip(centres, rows, strict=True) for n, row in enumerate(own, 1)
        ]
        return drawn, y + LINE * max(map(len, rows), default=1) + 6
    if are_numbers:
        every = math.ceil((max(map(len, labels)) * LETTER + 6) / slot)
        kept = list(zip(centres, labels, strict=True))[::every]
        if labels[-1].endswith("+"):  # this bar holds all that is beyond, so it needs its name
            last = min(centres[-1], axes.WIDTH - len(labels[-1]) * LETTER / 2)
            kept = [*((x, label) for x, label in kept if last - x >= every * slot - 0.1), (last, labels[-1])]
        return [text(label, x, y + LINE) for x, label in kept], y + LINE + 6
    longest = max(map(len, labels)) * LETTER
    angle = 60 if longest / 2 < centres[0] else 90  # a slanted name must not leave the picture
    drawn = [
        text(label, x + 4, y + 10, "end", transform=f"rotate(-{angle} {x + 4:.1f} {y + 10})")
        for x, label in zip(centres, labels, strict=True)
    ]
    return drawn, y + 16 + longest * math.sin(math.radians(angle))


def bars(
    labels: Iterable[object],
    series: Mapping[str, Sequence[Number]] | Sequence[Number],
    *,
    x_label: str,
    y_label: str,
    percent: bool = False,
    intervals: Mapping[str, Sequence[Interval | None]] | Sequence[Interval | None] | None = None,
    exact: Sequence[Number | None] | None = None,
    exact_label: str | None = None,
    strong: Iterable[int] | None = None,
    limits: Interval | None = None,
    description: str | None = None,
) -> Picture:
    """A bar for each label, or a group of bars if `series` maps names to values. `intervals` has the same shape.

    `exact` puts a diamond over each label. `limits` fixes the vertical range, so that two charts can be compared.
    With `strong`, only the bars numbered in it are solid.
    """
    names = [str(label) for label in labels]
    groups = dict(series) if isinstance(series, Mapping) else {"": series}
    spans = dict(intervals) if isinstance(intervals, Mapping) else {next(iter(groups), ""): intervals or []}
    solid = set(range(len(names)) if strong is None else strong)
    marks = [(n, value) for n, value in enumerate(exact or ()) if value is not None]
    values = [value for own in groups.values() for value in own] + [value for _n, value in marks]
    values += [end for own in spans.values() for span in own if span for end in span]
    drawing, up, left = axes.upright_axis(y_label, _ticks(values, limits, percent), percent)
    slot = (RIGHT - left) / max(len(names), 1)
    width = min(slot * 0.8 / max(len(groups), 1), 46)
    said: list[tuple[str, list[str]]] = []
    for index, (name, own) in enumerate(groups.items()):
        said.append((name, []))
        for n, (label, value) in enumerate(zip(names, own, strict=True)):
            x = left + slot * (n + 0.5) + width * (index - len(groups) / 2 + 0.5)
            span = spans[name][n] if spans.get(name) else None
            top, bottom = sorted((up(value), up(0)))
            drawing.append(value != 0 and _bar(index, x - width * 0.43, top, width * 0.86, bottom - top, n in solid))
            if span:
                drawing.append(stroke(f"M{x - 3:.1f} {up(span[0])}h6m-3 0V{up(span[1])}m-3 0h6", 1.4))
            elif not marks and len(written(value, percent)) * 7 + 4 <= (slot if len(groups) == 1 else width):
                drawing.append(text(written(value, percent), x, top - 4, font_size=11.5))
            said[-1][1].append(_said(label, value, span, percent))
    entries = [(_bar(index, 0, 0, 22, 12), name) for index, name in enumerate(groups) if name]
    if marks:
        drawing += [_diamond(left + slot * (n + 0.5), up(value)) for n, value in marks]
        entries.append((_diamond(11, 6), exact_label or _("exact")))
        said.append((entries[-1][1], [_said(names[n], value, None, percent) for n, value in marks]))
    under, y = _categories(names, left, slot, up.start)
    heading, y = axes.title(x_label, y)
    legend, y = axes.key(entries, y)
    spoken = description or _read_out(_("Bar chart: {y}, by {x}", y=y_label, x=x_label), said)
    return axes.svg(spoken, y, drawing, under, heading, legend)


def thinned(points: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, evenly spaced, and always with the last."""
    step = len(points) // most + 1
    return points[(len(points) - 1) % step :: step]


def lines(
    series: Mapping[str, Sequence[tuple[Number, Number]]] | Sequence[tuple[Number, Number]],
    *,
    x_label: str,
    y_label: str,
    percent: bool = False,
    log_x: bool = False,
    band: Sequence[tuple[Number, Number, Number]] = (),
    band_label: str = "",
    reference: Number | None = None,
    reference_label: str | None = None,
    limits: Interval | None = None,
    x_limits: Interval | None = None,
    description: str | None = None,
) -> Picture:
    """A line through (x, y) points, or several by name. `band` is (x, low, high) points; `reference` is a level."""
    groups = dict(series) if isinstance(series, Mapping) else {"": series}
    points = [point for own in groups.values() for point in own] + [(x, y) for x, *ends in band for y in ends]
    values = [y for _x, y in points] + ([] if reference is None else [reference])
    drawing, up, left = axes.upright_axis(y_label, _ticks(values, limits, percent), percent)
    xs = [float(x) for x in x_limits or [x for x, _y in points] or [1]]
    if log_x:
        first = math.floor(math.log10(min(xs)))
        ticks = [10.0**power for power in range(first, max(math.ceil(math.log10(max(xs))), first + 1) + 1)]
    else:
        ticks = axes.round_ticks(min(xs), max(xs), whole=all(x % 1 == 0 for x in xs))
    along = Scale(ticks, ticks[0], ticks[-1], left, RIGHT - 16, log_x)

    def through(some: Iterable[tuple[Number, Number]]) -> str:
        return "M" + "L".join(f"{along(x):g} {up(y):g}" for x, y in some)

    entries: list[tuple[Markup, str]] = []
    said: list[tuple[str, list[str]]] = []
    if band:
        outline = through([(x, low) for x, low, _high in band] + [(x, high) for x, _low, high in reversed(band)])
        drawing.append(tag("path", d=outline + "Z", opacity=0.16, style=axes.colour(0)))
    for index, (name, own) in enumerate(groups.items()):
        look = {"stroke_dasharray": _DASHES[index % 6], "stroke_linejoin": "round", "style": axes.colour(index)}
        entries.append((stroke("M0 6h22", 2.4, **look), name))
        if own:
            end = tag("circle", cx=along(own[-1][0]), cy=up(own[-1][1]), r=3.5, style=axes.colour(index))
            drawing += [stroke(through(own), 2.2, **look), end]
            some = [own[n] for n in sorted({round(step * (len(own) - 1) / 7) for step in range(8)})]
            said.append((name, [_said(written(x, False), y, None, percent) for x, y in some]))
    if reference is not None:
        drawing.append(_dashed(f"M{left} {up(reference)}H{RIGHT}"))
        entries.append((_dashed("M0 6h22"), _("exact") if reference_label is None else reference_label))
        said.append(("", [_said(entries[-1][1], reference, None, percent)]))
    if band:
        entries.append((tag("rect", width=22, height=12, opacity=0.25, style=axes.colour(0)), band_label))
    heading, y = axes.title(x_label, up.start + 22)
    legend, y = axes.key((entry for entry in entries if entry[1]), y)
    spoken = description or _read_out(_("Line chart: {y}, by {x}", y=y_label, x=x_label), said)
    return axes.svg(spoken, y, drawing, axes.level_axis(along, up.start, False), heading, legend)


def dots(
    labels: Iterable[object],
    values: Sequence[Number],
    *,
    x_label: str,
    y_label: str,
    percent: bool = False,
    intervals: Sequence[Interval | None] | None = None,
    reference: Number | None = None,
    reference_label: str | None = None,
    strong: Iterable[int] = (),
    limits: Interval | None = None,
    description: str | None = None,
) -> Picture:
    """A row for each label, with a dot and its interval. The rows numbered in `strong` get a bold square."""
    names, bold = [str(label) for label in labels], set(strong)
    spans = intervals or [None] * len(names)
    seen = [*values, *(end for span in spans if span for end in span), *([] if reference is None else [reference])]
    ticks = _ticks(seen, limits, percent)
    rows = [axes.wrapped(name, 104)[:3] for name in names]
    left = max((len(row) for own in rows for row in own), default=0) * LETTER * 1.1 + 12
    along = Scale(ticks, ticks[0], ticks[-1], left, RIGHT - 6)
    drawing, top = axes.title(y_label, 0, centred=False)
    y = top = top + 4
    for n, (own, value, span) in enumerate(zip(rows, values, spans, strict=True)):
        middle, x = y + (LINE * len(own) + 5) / 2, along(value)
        weight = "bold" if n in bold else None
        drawing += [text(row, left - 9, y + LINE * k, "end", font_weight=weight) for k, row in enumerate(own, 1)]
        square = tag("rect", x=round(x - 5, 1), y=middle - 5, width=10, height=10)
        reach = span and stroke(f"M{along(span[0])} {middle - 4}v8m0-4H{along(span[1])}m0-4v8", 1.8)
        mark = square if n in bold else tag("circle", cx=x, cy=middle, r=4.2)
        drawing.append(tag("g", reach, mark, style=axes.colour(n in bold)))
        y += LINE * len(own) + 5
    rules = stroke("".join(f"M{along(tick)} {top}V{y}" for tick in ticks), opacity=0.18)
    drawing += [stroke(f"M{along.start:.1f} {y}H{along.end}"), *axes.level_axis(along, y, percent)]
    said = [("", [_said(*row, percent) for row in zip(names, values, spans, strict=True)])]
    entries = []
    if reference is not None:
        drawing.append(_dashed(f"M{along(reference)} {top}V{y}"))
        entries.append((_dashed("M11-1v14"), reference_label or _("exact")))
        said.append(("", [_said(entries[0][1], reference, None, percent)]))
    heading, y = axes.title(x_label, y + 22)
    legend, y = axes.key(entries, y)
    spoken = description or _read_out(_("Dot chart: {y}, by {x}", y=x_label, x=y_label), said)
    return axes.svg(spoken, y, rules, drawing, heading, legend)
