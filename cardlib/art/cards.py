"""Card faces and backs. Each is a whole SVG, 100 by 140 like a poker card, that needs no style sheet."""

import math
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from cardlib.art.inks import INKS, OUTLINE, PALE, colour_name, ink_name, symbol
from cardlib.art.markup import tag
from cardlib.locale import _, once_a_language, pgettext

FONT = "Verdana, 'DejaVu Sans', sans-serif"
SUIT_SHAPES = {
    "C": "M-2.4-1.6A4.5 4.5 0 1 1 2.4-1.6A4.5 4.5 0 1 1 1 3.4Q1.3 8 4 10H-4Q-1.3 8-1 3.4A4.5 4.5 0 1 1-2.4-1.6Z",
    "D": "M0-10Q3-4 8 0Q3 4 0 10Q-3 4-8 0Q-3-4 0-10Z",
    "H": "M0 10C-3 5-9 1-9-4A4.6 4.6 0 0 1 0-5A4.6 4.6 0 0 1 9-4C9 1 3 5 0 10Z",
    "S": "M0-10C3-5 9-2 9 2.5A4.2 4.2 0 0 1 1 4Q1.3 8 4 10H-4Q-1.3 8-1 4A4.2 4.2 0 0 1-9 2.5C-9-2-3-5 0-10Z",
}
# The rows of pips down each side column, and down the middle one.
_PIPS: dict[str, tuple[list[int], list[int]]] = {
    "2": ([], [38, 102]),
    "3": ([], [38, 70, 102]),
    "4": ([38, 102], []),
    "5": ([38, 102], [70]),
    "6": ([38, 70, 102], []),
    "7": ([38, 70, 102], [54]),
    "8": ([38, 70, 102], [54, 86]),
    "9": ([36, 59, 81, 104], [70]),
    "10": ([36, 59, 81, 104], [47, 93]),
}
_HATS = {
    "J": "M35 56Q34 42 52 42Q66 42 66 56ZM56 44Q60 31 69 33Q67 42 56 44Z",
    "Q": "M36 56L33 44Q41 51 43 40Q48 48 50 35Q52 48 57 40Q59 51 67 44L64 56Z",
    "K": "M35 56V38L43 47L50 35L57 47L65 38V56Z",
}


def _text(words: str, x: float, y: float, size: float, fill: str, **more: Any) -> Markup:
    return tag("text", words, x=x, y=y, font_size=f"{size:.3g}", fill=fill, text_anchor="middle", **more)


def _fitted(words: str, width: float, largest: float) -> float:
    """A font size at which bold capitals stay within the width."""
    ems = sum(0.42 if c in "IJ" else 1.06 if c in "MW" else 0.66 if c in "EFLTY" else 0.81 for c in words)
    return min(largest, width / ems)


def _card(label: str, *drawing: Any) -> Markup:
    return tag(
        "svg.cl-card",
        tag("rect", x=0.5, y=0.5, width=99, height=139, rx=8, fill="#fff", stroke="#8b909a"),
        drawing,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="0 0 100 140",
        width=100,
        height=140,
        font_family=FONT,
        font_weight="bold",
        role="img",
        aria_label=label,
    )


def _frame(colour: str, width: float) -> Markup:
    return tag("rect", x=5, y=5, width=90, height=130, rx=5, fill="none", stroke=colour, stroke_width=width)


def word_card_name(word: str, ink: str) -> str:
    return _("{word} in {ink}", word=colour_name(word).upper(), ink=ink_name(ink))


@once_a_language
def word_card(word: str, ink: str, named: bool = False) -> Markup:
    """A Color Addict card. `named` writes the ink's name; on screen the reader's choice does that."""
    text = colour_name(word).upper()
    size = _fitted(text, 82, 27)
    y = round(70 + size * 0.36, 1)
    return _card(
        word_card_name(word, ink),
        _frame(INKS[ink], 3),
        tag("g.cl-symbol", symbol(ink, 24, 26, 24), symbol(ink, 76, 26, 24), symbol(ink, 50, 103, 22)),
        ink in PALE and _text(text, 50, y, size, OUTLINE, stroke=OUTLINE, stroke_width=1.5, stroke_linejoin="round"),
        _text(text, 50, y, size, INKS[ink]),
        _text(ink_name(ink), 50, 128, 11, OUTLINE, class_="cl-ink-name", display=None if named else "none"),
    )


@once_a_language
def joker(colour: str | None = None) -> Markup:
    """The multicolour card, with the colour that was announced for it, if any."""
    ring = [
        symbol(ink, round(50 + 33 * math.sin(turn), 1), round(60 - 38 * math.cos(turn), 1), 16)
        for index, ink in enumerate(INKS)
        for turn in [index * math.tau / len(INKS)]
    ]
    text = colour_name(colour).upper() if colour else _("joker").upper()
    return _card(
        _("joker, as {colour}", colour=colour_name(colour)) if colour else _("joker"),
        _frame(INKS[colour] if colour else OUTLINE, 3 if colour else 1),
        ring,
        symbol(colour, 50, 60, 38) if colour else _text("?", 50, 73, 36, OUTLINE),
        _text(text, 50, 126, _fitted(text, 78, 18), OUTLINE),
    )


@once_a_language
def colour_card(colour: str) -> Markup:
    """One of the colour cards of Books."""
    text = colour_name(colour).upper()
    return _card(
        colour_name(colour),
        tag("rect", x=5, y=5, width=90, height=130, rx=5, fill=INKS[colour]),
        tag("circle", cx=50, cy=56, r=33, fill="#fff"),
        symbol(colour, 50, 56, 44),
        tag("rect", x=9, y=102, width=82, height=26, rx=5, fill="#fff"),
        _text(text, 50, 121, _fitted(text, 76, 17), OUTLINE),
    )


def rank_index(rank: str) -> str:
    """The letter in the corner: French packs have V, D and R."""
    letters = {"J": pgettext("index", "J"), "Q": pgettext("index", "Q"), "K": pgettext("index", "K")}
    return letters.get(rank, rank)


def rank_name(rank: str) -> str:
    return {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king")}.get(rank, rank)


def playing_card_name(rank: str, suit: str) -> str:
    suits = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}
    return _("{rank} of {suit}", rank=rank_name(rank), suit=suits[suit])


@once_a_language
def playing_card(rank: str, suit: str) -> Markup:
    ink = INKS["red" if suit in "DH" else "black"]

    def pip(x: float, y: float, scale: float) -> Markup:
        turned = " rotate(180)" if y > 70 and rank in _PIPS else ""
        return tag("path", d=SUIT_SHAPES[suit], transform=f"translate({x} {y}) scale({scale}){turned}")

    corner = [_text(rank_index(rank), 15, 23, 17 if rank == "10" else 21, ink), pip(14, 36, 0.8)]
    if rank in _PIPS:
        sides, middle = _PIPS[rank]
        face = [pip(x, y, 0.85) for x in (36, 64) for y in sides] + [pip(50, y, 0.85) for y in middle]
    elif rank in _HATS:
        face = [
            tag("rect", x=28, y=26, width=44, height=88, rx=4, fill="#fdf1cf", stroke=ink),
            tag("path", d="M28 114V100Q30 84 50 82Q70 84 72 100V114Z"),
            tag("circle", cx=50, cy=67, r=14, fill="#fff", stroke=OUTLINE),
            tag(
                "path",
                d="M45 65V67M55 65V67M45 73Q50 77 55 73",
                fill="none",
                stroke=OUTLINE,
                stroke_width=1.6,
            ),
            tag("path", d=_HATS[rank], fill="#f2b92c", stroke=OUTLINE),
            tag("g", pip(50, 100, 0.85), fill="#fff"),
        ]
    else:
        face = [pip(50, 70, 2.3)]
    turned = tag("g", corner, transform="rotate(180 50 70)")
    return _card(playing_card_name(rank, suit), tag("g", corner, turned, face, fill=ink))


@once_a_language
def back() -> Markup:
    rings = [tag("circle", cx=50, cy=y, r=21) for y in (45, 70, 95)]
    return _card(
        _("a card, face down"),
        tag("rect", x=5, y=5, width=90, height=130, rx=5, fill="#27407e"),
        tag(
            "g",
            tag("rect", x=11, y=11, width=78, height=118, rx=3),
            rings,
            fill="none",
            stroke="#f2c14e",
            stroke_width=1.6,
        ),
    )


def row(pictures: Iterable[Any], caption: str = "") -> Markup:
    """Cards side by side, as a notebook shows them."""
    return tag(
        "div.cl-cards",
        caption and tag("b", caption, style="flex-basis:100%"),
        pictures,
        style="display:flex;flex-wrap:wrap;gap:6px;margin:6px 0",
    )
