"""Venn diagrams, trees and a hundred square. What is wanted is gold, bold and ticked, so no colour vision is needed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art.axes import WIDTH, Picture, stroke, text
from cardlib.art.inks import INKS, OUTLINE, symbol
from cardlib.art.markup import join, tag

GOLD = "#ffd45e"
_BLUE, _ORANGE = "#1667b8", "#c25400"
_HALO = "stroke:var(--panel,#fff);stroke-width:4;stroke-linejoin:round;paint-order:stroke"  # round text on a line
Path = tuple[Any, ...]  # the branch that is taken at each fork
Point = tuple[float, float]
Region = tuple[bool, bool]  # in A, and in B
_TOP, _BOTTOM = "170 42.7", "170 177.3"  # where circles of radius 82 about (123, 110) and (217, 110) cross
_REGIONS = {
    (False, False): ("M11 1H329Q339 1 339 11V209Q339 219 329 219H11Q1 219 1 209V11Q1 1 11 1Z", 296, 207),
    (True, False): (f"M{_TOP}A82 82 0 1 0 {_BOTTOM}A82 82 0 0 1 {_TOP}Z", 88, 116),
    (False, True): (f"M{_TOP}A82 82 0 1 1 {_BOTTOM}A82 82 0 0 0 {_TOP}Z", 252, 116),
    (True, True): (f"M{_TOP}A82 82 0 0 0 {_BOTTOM}A82 82 0 0 0 {_TOP}Z", 170, 116),
}


def venn(
    values: Mapping[Region, str],
    wanted: Collection[Region],
    ruled_out: Collection[Region],
    description: str,
    names: tuple[str, str] = ("A", "B"),
) -> Picture:
    """Two named circles, with some text in each region. That of a region which is `ruled_out` is struck through."""
    drawing = []
    for region, (outline, x, y) in _REGIONS.items():
        on, out = region in wanted, region in ruled_out
        fill = GOLD if on else "#d9dbe0" if out else "#fff"
        drawing.append(tag("path", d=outline, fill=fill, stroke=None if any(region) else OUTLINE))
        size = 19 if len(values[region]) < 5 else 15 if len(values[region]) < 8 else 11
        look: dict[str, Any] = {
            "font_size": size,
            "font_weight": (on or not wanted) and "bold",
            "text_decoration": out and "line-through",
        }
        drawing.append(text(values[region], x, y, fill=OUTLINE, **look))
        drawing += [text("✓", x + 14 * (region == (False, False)), y - 21, fill=OUTLINE, font_size=17)] * on
    for name, x, name_x, ink, dashes in ((names[0], 123, 92, _BLUE, None), (names[1], 217, 248, _ORANGE, "8 4")):
        hoop = tag("circle", cx=x, cy=110, r=82, fill="none", stroke=ink, stroke_width=2.5, stroke_dasharray=dashes)
        drawing += [hoop, text(name, name_x, 22, fill=OUTLINE, font_size=14, font_weight="bold")]
    return axes.svg(description, 218, drawing)


def layout(ends: Iterable[Path], columns: Sequence[float], row: float) -> dict[Path, Point]:
    """Where each path of a tree stops, from the root `()` to the `ends`, which get a row each, from the top."""
    heights: dict[Path, list[float]] = {}  # of the ends to which a path leads
    for n, end in enumerate(ends):
        for length in range(len(end) + 1):
            heights.setdefault(end[:length], []).append(row * (n + 0.5))
    return {path: (round(columns[len(path)], 1), (ys[0] + ys[-1]) / 2) for path, ys in heights.items()}


def branch(start: Point, end: Point, width: float, chance: str = "", size: float = 11.5, **look: Any) -> Markup:
    """A line, with its chance over it, or under it if it falls. `size` is that of the writing."""
    (x0, y0), (x, y) = start, end
    clear = 4 + width / 2 + abs((y - y0) / (x - x0)) * len(chance) * size / 4  # more for a long text on a steep line
    baseline = (y0 + y) / 2 + (-clear if y <= y0 else clear + 0.7 * size)
    written = chance and text(chance, (x0 + x) / 2, baseline, font_size=size, font_weight="bold", style=_HALO)
    return join(stroke(f"M{x0} {y0}L{x} {y}", width, **look), written)


def card(face: str, x: float, y: float, height: float = 36, fill: str = "#fff") -> Markup:
    """What a branch leads to: a little card with a colour's symbol, or with a letter."""
    paper = tag("rect", x=x - 13, y=y - height / 2, width=26, height=height, rx=4, fill=fill, stroke=OUTLINE)
    if face in INKS:
        return paper + symbol(face, x, y, 18)
    return paper + text(face, x, y + 5, fill=OUTLINE, font_weight="bold", font_size=14)


class Branch(NamedTuple):
    label: str  # a letter
    chance: str  # written along the branch
    after: Sequence["Branch"] = ()
    result: str = ""  # at the end of a path
    wanted: bool = False


def _by_path(branches: Sequence[Branch], before: Path = ()) -> Iterator[tuple[Path, Branch]]:
    for n, one in enumerate(branches):
        yield (*before, n), one
        yield from _by_path(one.after, (*before, n))


def tree(branches: Sequence[Branch], depth: int, description: str) -> Picture:
    """Each path runs from left to right, and has its result at the end."""
    paths, row = dict(_by_path(branches)), 36
    ends = [path for path in paths if not paths[path].after]
    spots = layout(ends, [4 + (WIDTH - 108) * n / depth for n in range(depth + 1)], row)
    lines, cards = [], []
    for path, one in paths.items():
        on, (x, y) = any(paths[end].wanted for end in ends if end[: len(path)] == path), spots[path]
        lines.append(branch(spots[path[:-1]], (x, y), 3 if on else 1, one.chance, opacity=None if on else 0.6))
        cards.append(card(one.label, x, y, 28, GOLD if one.wanted else "#fff"))
        if not one.after:
            cards.append(text(one.result + " ✓" * one.wanted, x + 18, y + 4, "start", font_weight=on and "bold"))
    return axes.svg(description, row * len(ends), lines, tag("circle", cx=4, cy=spots[()][1], r=4), cards)


def hundred(share: Fraction, description: str) -> Picture:
    """A hundred little cards, of which a share is filled in. The last may be filled in part."""
    cards = []
    for place in range(100):
        box = {"x": 1 + 17 * (place % 20), "y": 1 + 24 * (place // 20), "rx": 2.5, "height": 21}
        cards.append(tag("rect", **box, width=14.5, fill="none", stroke="currentColor", stroke_opacity=0.45))
        if (part := min(float(share) * 100 - place, 1.0)) > 0:
            cards.append(tag("rect", **box, width=round(max(14.5 * part, 1), 1), style=axes.colour(2)))
    return axes.svg(description, 120, cards)
