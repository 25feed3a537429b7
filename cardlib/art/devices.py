"""Coins, dice, counters, spinners and bags. An outcome is any label; a colour's name is drawn with its symbol."""

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import Any

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art.axes import WIDTH, Picture
from cardlib.art.cards import FONT
from cardlib.art.inks import INKS, OUTLINE, colour_name, symbol
from cardlib.art.markup import join, tag
from cardlib.locale import _, numeral

CENTRE, RADIUS = (WIDTH / 2, 112), 104  # of a spinner
MOST_COUNTERS = 30  # drawn one by one in a bag
_KIND = "cl-device cl-chart"  # which is set smaller than a chart
_TINTS = ("#cfe3fa", "#ffe2c2", "#cdeedd", "#f0d6ec", "#f6efb4", "#e1e3e8", "#ffd3d6")
_CORNERS = [(30, 50), (70, 90), (70, 50), (30, 90), (30, 70), (70, 70)]  # in the order in which a die gains its pips


def name(label: object) -> str:
    """A label in the reader's language, if it is a colour, a side of a coin or a number."""
    label = str(label)
    if label.removeprefix("-").replace(".", "", 1).isdecimal():
        return numeral(label).replace("-", "−")
    return colour_name(label) if label in INKS else {"heads": _("heads"), "tails": _("tails")}.get(label, label)


def _written(words: str, x: float, y: float, width: float, largest: float) -> Markup:
    size = min(largest, width / (0.68 * max(len(words), 1)))
    return axes.text(words, x, y + 0.36 * size, font_size=round(size, 1), font_weight="bold", fill=OUTLINE)


def _marked(label: object, x: float, y: float, width: float, largest: float = 40) -> Markup:
    """A colour has its name under its symbol, if there is room to read it."""
    if label not in INKS:
        return _written(name(label), x, y, width, min(width / 2, largest))
    if width < 40:
        return symbol(str(label), x, y, 0.6 * width)
    return symbol(str(label), x, y - width / 8, width / 2) + _written(name(label), x, y + 0.3 * width, 0.8 * width, 14)


def _piece(label: object, *drawing: Any) -> Markup:
    """In a card's box, so that it goes wherever a card does."""
    box = {"viewBox": "0 0 100 140", "width": 100, "height": 140, "font_family": FONT, "data_piece": True}
    return tag("svg.cl-card", drawing, xmlns="http://www.w3.org/2000/svg", **box, role="img", aria_label=name(label))


def die(label: object) -> Markup:
    """With pips for 1 to 6."""
    cube = tag("rect", x=6, y=26, width=88, height=88, rx=16, fill="#fff", stroke=OUTLINE, stroke_width=2)
    if str(label) not in list("123456"):
        return _piece(label, cube, _marked(label, 50, 70, 76))
    pairs, odd = divmod(int(str(label)), 2)
    pips = _CORNERS[: 2 * pairs] + [(50, 70)] * odd
    return _piece(label, cube, [tag("circle", cx=x, cy=y, r=8, fill=OUTLINE) for x, y in pips])


def coin(label: object) -> Markup:
    disc = tag("circle", cx=50, cy=70, r=46, fill="#f3cf62", stroke=OUTLINE, stroke_width=2)
    rim = tag("circle", cx=50, cy=70, r=40, fill="none", stroke=OUTLINE, stroke_dasharray="2 3")
    return _piece(label, disc, rim, _marked(label, 50, 70, 70))


def _counter(label: object, x: float, y: float, radius: float) -> Markup:
    edge = {"stroke": INKS.get(str(label), OUTLINE), "stroke_width": round(radius / 9, 1)}
    return join(tag("circle", cx=x, cy=y, r=radius, fill="#fff", **edge), _marked(label, x, y, 1.7 * radius))


def counter(label: object) -> Markup:
    return _piece(label, _counter(label, 50, 70, 44))


def on_the_rim(turn: Fraction | float, radius: float = RADIUS) -> tuple[float, float]:
    """The point of a spinner that is so much of a turn clockwise from the top."""
    angle = 2 * math.pi * turn
    return round(CENTRE[0] + radius * math.sin(angle), 1), round(CENTRE[1] - radius * math.cos(angle), 1)


def _tint(label: object, place: int) -> str:
    if label not in INKS:
        return _TINTS[place % len(_TINTS)]
    return "#" + bytes(204 + part // 5 for part in bytes.fromhex(INKS[str(label)][1:])).hex()


def spinner(sectors: Any, pointing: float = 0.04, over: Any = None) -> Picture:
    """From a list of labels in equal sectors, or a dict of their weights. The arrow is `pointing` so much of a turn."""
    weighted = list(sectors.items()) if isinstance(sectors, Mapping) else [(label, 1) for label in sectors]
    total, (x, y) = sum(weight for _label, weight in weighted), CENTRE
    ends = [float(end / total) for end in accumulate(weight for _label, weight in weighted)]
    labels = list(dict.fromkeys(label for label, _weight in weighted))
    slices, names = [], []
    for (label, _weight), start, end in zip(weighted, [0.0, *ends], ends, strict=False):
        look = {"fill": _tint(label, labels.index(label)), "stroke": OUTLINE}
        arc = "L{} {}A{r} {r} 0 {large} 1 {} {}Z".format(
            *on_the_rim(start), *on_the_rim(end), r=RADIUS, large=int(end - start > 0.5)
        )
        whole = end - start > 0.999
        slices.append(tag("circle", cx=x, cy=y, r=RADIUS, **look) if whole else tag("path", d=f"M{x} {y}{arc}", **look))
        at, room = on_the_rim((start + end) / 2, 70), min(60, max(12, 380 * (end - start)))
        names.append(_marked(label, *at, room, 20))
    arrow = tag("path", d=f"M{x} {y - 48}l9 20h-6v40h-6v-40h-6Z", fill=OUTLINE, stroke="#fff")
    turned = tag("g", tag("g.cl-arrow", arrow), transform=f"rotate({360 * pointing:.0f} {x} {y})")
    equal = len({weight for _label, weight in weighted}) == 1
    said = _("A spinner with equal sectors: {labels}") if equal else _("A spinner with unequal sectors: {labels}")
    description = said.format(labels=", ".join(name(label) for label, _weight in weighted))
    return axes.svg(
        description, 220, slices, names, turned, tag("circle", cx=x, cy=y, r=3, fill="#fff"), over, kind=_KIND
    )


def bag(counts: Mapping[Any, int]) -> Picture:
    """Each counter, or where they are too many, one of each label with how many there are."""
    many = sum(counts.values()) > MOST_COUNTERS
    things = list(counts) if many else [label for label, count in counts.items() for _copy in range(count)]
    across = min(6, max(3, math.ceil(math.sqrt(1.5 * len(things)))))
    step, drawn = 48, []
    row = step + 14 * many
    for place, label in enumerate(things):
        x, y = WIDTH / 2 + step * (place % across - (across - 1) / 2), 76 + row * (place // across)
        drawn += [_counter(label, x, y, 21), many and _written(f"×{counts[label]}", x, y + 31, 44, 12)]
    half, bottom = step * across / 2 + 14, 62 + row * math.ceil(len(things) / across)
    middle = WIDTH / 2
    outline = (
        f"M{middle - 26} 26L{middle - 40} 4H{middle + 40}L{middle + 26} 26Q{middle + half} 30 {middle + half} 62"
        f"V{bottom - 20}q0 20 -20 20H{middle - half + 20}q-20 0 -20 -20V62Q{middle - half} 30 {middle - 26} 26h52"
    )
    cloth = tag("path", d=outline, fill="#ead9bb", stroke=OUTLINE, stroke_width=1.5, stroke_linejoin="round")
    inside = ", ".join(f"{name(label)} ×{count}" for label, count in counts.items())
    return axes.svg(_("A bag of counters: {labels}", labels=inside), bottom, cloth, drawn, kind=_KIND)
