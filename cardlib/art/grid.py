"""A whole deck in one picture, with some cards lit. A lit card is also bolder, so no colour vision is needed.

In each picture `lit` are the cards to light (None dims nothing) and `gone` those taken out, a copy for each mention.
The place of a card that has lost copies has a dashed edge, and shows a cross or how many are left.
`press` makes the cards buttons: it gives each one's attributes, as `lambda card: sends("pick", card)` does.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art import cards as faces
from cardlib.art.axes import WIDTH, Picture, text
from cardlib.art.inks import INKS, OUTLINE, colour_name, ink_name, symbol
from cardlib.art.markup import tag
from cardlib.locale import _, ngettext

Press = Callable[[str], Mapping[str, Any]]
_LEFT = 60  # room for the rows' names
_GOLD = "#ffe9a3"
_MOST_APART = 20  # more copies than this are drawn as one card with a number


class _Sheet:
    """The cards of one picture, as they are laid."""

    def __init__(self, counts: Counter[str], lit: Iterable[str] | None, gone: Iterable[str], press: Press | None):
        self.counts, self.left, self.press = counts, counts - Counter(gone), press
        self.lit = None if lit is None else set(lit)
        self.drawing: list[Any] = []
        self.reached = False  # whether a card takes the Tab key yet; arrows reach the others

    def lay(
        self, card: str, name: str, face: Any, box: Sequence[float], left: int, note: str = "", apart: bool = False
    ) -> None:
        """One place, which stands for all the copies of a card unless they are laid `apart`."""
        x, y, width, height = box
        on = self.lit is not None and card in self.lit and (left > 0 or not self.counts[card])
        edge = {"x": round(1.5 - width / 2, 1), "y": round(1.5 - height / 2, 1), "rx": 4}
        edge |= {"width": round(width - 3, 1), "height": round(height - 3, 1)}
        some_gone = not apart and 0 < left < self.counts[card]
        note = note or (f"×{left}" if left > 1 or some_gone else "")
        if left or on:
            line: dict[str, Any] = {"stroke": OUTLINE, "stroke_width": 2 if on else 0.5}
            if some_gone:
                line |= {"stroke_width": 2 if on else 1.4, "stroke_dasharray": "3 2"}
            paper = tag("rect", **edge, fill=_GOLD if on else "#fff", **line)
            body = [paper, tag("g", face, transform="translate(0 -5) scale(.75)") if note else face]
            body.append(text(note, 0, height / 2 - 4.5, font_size=10, font_weight="bold", fill=OUTLINE) if note else "")
        else:
            body = [tag("rect", **edge, fill="transparent", stroke="currentColor", stroke_dasharray="2 3")]
            body.append(axes.stroke("M-5-5L5 5M5-5L-5 5", 1.6) if self.counts[card] else "")
        more: dict[str, Any] = {}
        if self.press:
            more = {"role": "button", "tabindex": -1 if self.reached else 0, "cursor": "pointer"}
            more |= {"aria_label": f"{name} {note}".strip(), "aria_pressed": None if self.lit is None else on}
            more |= self.press(card)
            self.reached = True
        faded = (self.lit is not None and left and not on) or not (self.counts[card] or on)
        inside = tag("g", body, opacity=0.45) if faded else body
        place = f"translate({x + width / 2:.1f} {y + height / 2:.1f})"
        self.drawing.append(tag("g", inside, transform=place, data_cell=card, data_lit=on, **more))

    def lay_apart(self, card: str, name: str, face: Any, y: float, width: float, height: float) -> float:
        """Each copy of a card by itself, ten to a row. Gives the height at which they end."""
        if not 0 < self.counts[card] <= _MOST_APART:
            self.lay(card, name, face, (_LEFT, y, width, height), self.left[card])
            return y + height
        across = round((WIDTH - _LEFT) / width - 0.49)
        for n in range(self.counts[card]):
            box = (_LEFT + width * (n % across), y + height * (n // across), width, height)
            self.lay(card, name, face, box, int(n < self.left[card]), apart=True)
        return box[1] + height

    def name_row(self, name: str, middle: float) -> None:
        self.drawing.append(text(name.upper(), _LEFT - 4, middle + 4, "end", font_size=11, font_weight="bold"))

    def picture(self, height: float, across: int, name: Callable[[str], str], description: str | None) -> Picture:
        if description is None:
            description = ngettext("{n} card.", "{n} cards.", self.left.total())
            if self.lit is not None:
                lit = [card for card in self.left if card in self.lit]
                description += " " + _("Lit: {n}.", n=sum(self.left[card] for card in lit))
                description += " " + ", ".join(map(name, lit))
        buttons = {"role": "group", "data_arrows": across} if self.press else {}
        return axes.svg(description.strip(), height, self.drawing, kind="cl-grid", **buttons)


def _word_card_name(card: str) -> str:
    return _("joker") if card == "joker" else faces.word_card_name(*card.split("/"))


def deck_grid(
    deck: Iterable[str],
    lit: Iterable[str] | None = None,
    *,
    gone: Iterable[str] = (),
    notes: Mapping[str, str] | None = None,
    press: Press | None = None,
    colours: Sequence[str] | None = None,
    description: str | None = None,
) -> Picture:
    """A Color Addict deck: a row for each word, a column for each ink, and the jokers beneath.

    `notes` writes a few characters on some cards. `colours` forces the rows and columns, so that missing cards show.
    """
    sheet = _Sheet(Counter(deck), lit, gone, press)
    pairs = [card.split("/") for card in sheet.counts if card != "joker"]
    words, inks = (colours or [colour for colour in INKS if any(pair[n] == colour for pair in pairs)] for n in (0, 1))
    width = min((WIDTH - _LEFT) / max(len(inks), 1), 52)
    height, y = max(width, 30), 36.0
    sheet.drawing += [text(_("word ↓"), _LEFT - 4, 30, "end"), text(_("ink →"), _LEFT + 2, 10, "start")]
    for column, ink in enumerate(inks):
        x = round(_LEFT + width * (column + 0.5), 1)
        spot = [tag("circle", cx=x, cy=24, r=10.5, fill="#fff"), symbol(ink, x, 24, 15)]
        sheet.drawing.append(tag("g", tag("title", ink_name(ink)), spot))
    for word in words:
        sheet.name_row(colour_name(word), y + height / 2)
        for column, ink in enumerate(inks):
            card, box = f"{word}/{ink}", (_LEFT + width * column, y, width, height)
            face = symbol(ink, size=round(width * 0.56))
            sheet.lay(card, _word_card_name(card), face, box, sheet.left[card], (notes or {}).get(card, ""))
        y += height
    if sheet.counts["joker"] or colours:
        sheet.name_row(_("joker"), y + 4 + height / 2)
        face = text("?", 0, 6, font_size=17, font_weight="bold", fill=OUTLINE)
        y = sheet.lay_apart("joker", _("joker"), face, y + 4, width, height)
    return sheet.picture(y, len(inks), _word_card_name, description)


def _playing_face(card: str) -> Markup:
    pip = tag("path", d=faces.SUIT_SHAPES[card[-1]], transform="translate(0 8) scale(.62)")
    index = text(faces.rank_index(card[:-1]), 0, -2, font_size=13, font_weight="bold")
    return tag("g", index, pip, fill="#b3121f" if card[-1] in "DH" else INKS["black"])


def pack_grid(
    cards: Iterable[str],
    lit: Iterable[str] | None = None,
    *,
    gone: Iterable[str] = (),
    press: Press | None = None,
    ranks: Sequence[str] | None = None,
    description: str | None = None,
) -> Picture:
    """Playing cards: a column for each rank and a row for each suit. `ranks` forces the columns."""
    sheet = _Sheet(Counter(cards), lit, gone, press)
    ranks = ranks or list(dict.fromkeys(card[:-1] for card in sheet.counts))
    width, height = WIDTH / max(len(ranks), 13), 38 if max(sheet.counts.values(), default=1) == 1 else 44

    def name(card: str) -> str:
        return faces.playing_card_name(card[:-1], card[-1])

    for row, suit in enumerate(faces.SUIT_SHAPES):
        for column, card in enumerate(rank + suit for rank in ranks):
            box = (width * column, height * row, width, height)
            sheet.lay(card, name(card), _playing_face(card), box, sheet.left[card])
    return sheet.picture(height * 4, len(ranks), name, description)


def colour_grid(
    counts: Mapping[str, int],
    lit: Iterable[str] | None = None,
    *,
    gone: Iterable[str] = (),
    press: Press | None = None,
    description: str | None = None,
) -> Picture:
    """The colour cards of Books: a row for each colour."""
    sheet, y = _Sheet(Counter(counts), lit, gone, press), 0.0
    for colour in counts:
        sheet.name_row(colour_name(colour), y + 18)
        y = sheet.lay_apart(colour, colour_name(colour), symbol(colour, size=16), y, 28, 36)
    return sheet.picture(y, 1, colour_name, description)
