"""Lesson 7: put the chances on a tree's branches."""

from fractions import Fraction
from itertools import product

from markupsafe import Markup

from cardlib.art import axes, diagrams
from cardlib.art.cards import colour_card
from cardlib.art.inks import colour_name
from cardlib.art.markup import tag
from cardlib.exercises import maths
from cardlib.locale import _
from cardlib.widgets.controls import button, sends
from cardlib.widgets.course.part import Interactive, among, panel

from parts.colour_piles import Path, left_after
from parts.lesson07.questions import named

PILES = [{"red": 4, "blue": 3}, {"red": 2, "blue": 6}, {"red": 5, "blue": 4}]
ENDS: list[Path] = list(product(PILES[0], repeat=2))
BRANCHES: list[Path] = [*((colour,) for colour in PILES[0]), *ENDS]
ROW = 62
SPOTS = diagrams.layout(ENDS, (6, 132, 262), ROW)


class LabelTree(Interactive):
    """Drag each fraction to its branch, or tap the one and then the other. A wrong one does not stick."""

    kept = ("round", "placed")

    def reset(self) -> None:
        self.round = 0
        self._clear()

    def _clear(self) -> None:
        self.placed: list[int] = []  # places in BRANCHES
        self.held = ""
        self.slip: int | None = None  # the branch that has just refused a fraction

    @property
    def _pile(self) -> dict[str, int]:
        return PILES[self.round]

    def _counts(self, branch: Path) -> tuple[int, int]:
        """Of the cards that lead along a branch, and of all that could be drawn there."""
        left = left_after(self._pile, branch[:-1], False)
        return left[branch[-1]], sum(left.values())

    def _label(self, branch: Path) -> str:
        return "{}/{}".format(*self._counts(branch))

    def _tiles(self) -> list[str]:
        total = sum(self._pile.values())
        tops = sorted({count - gone for count in self._pile.values() for gone in (0, 1)})
        return [f"{top}/{bottom}" for bottom in (total, total - 1) for top in tops]

    def do_hold(self, tile: object) -> None:
        self.held, self.slip = among(tile, self._tiles()), None

    def do_place(self, branch: object) -> None:
        place = among(branch, range(len(BRANCHES)))
        if self.held and place not in self.placed:
            fits = Fraction(self.held) == Fraction(self._label(BRANCHES[place]))
            self.placed += [place] if fits else []
            self.held, self.slip = "", None if fits else place
        self.say(self._remark())

    def do_another(self, _value: object) -> None:
        self.round = (self.round + 1) % len(PILES)
        self._clear()

    def _remark(self) -> str:
        if self.slip is not None and len(branch := BRANCHES[self.slip]) > 1:
            message = _("Not there. One {first} card has gone. Count the cards that are left, then the {second} ones.")
            return message.format(first=colour_name(branch[0]), second=colour_name(branch[1]))
        if self.slip is not None:
            return _("Not there. No card has gone yet, so count them all.")
        if len(self.placed) == len(BRANCHES):
            return _("The tree is complete. Each path multiplies its two branches, and the four paths add up to 1.")
        if self.held:
            return _("Now tap the branch where {fraction} belongs.", fraction=self.held)
        return _("Two cards are drawn, and kept. Drag each fraction to its branch, or tap one and then the other.")

    def _slot(self, place: int) -> Markup:
        branch, is_placed = BRANCHES[place], place in self.placed
        (x0, y0), (x1, y1) = SPOTS[branch[:-1]], SPOTS[branch]
        x, y = (x0 + 2 * x1) / 3 - 12, (y0 + 2 * y1) / 3
        label = self._label(branch) if is_placed else "✗" if place == self.slip else "?"
        box = tag("rect", x=x - 26, y=y - 19, width=52, height=38, rx=8)
        reach = tag("circle", cx=x, cy=y, r=26, fill="transparent")
        return tag(
            "g.cl-l7-slot",
            [reach, box, axes.text(label, x, y + 6, font_size=17, font_weight="bold")],
            class_=is_placed and "cl-l7-placed",
            role="button",
            tabindex=0,
            aria_label=f"{named(branch) if branch in ENDS else colour_name(branch[0])}, {label}",
            data_drop=True,
            **sends("place", place),
        )

    def _product(self, end: Path) -> Markup | None:
        if not {BRANCHES.index(end), BRANCHES.index(end[:1])} <= set(self.placed):
            return None
        (first, total), (second, left) = self._counts(end[:1]), self._counts(end)
        x, y = SPOTS[end]
        return axes.text(f"{first * second}/{total * left}", x + 20, y + 5, "start", font_size=15, font_weight="bold")

    def draw(self) -> Markup:
        lines = (diagrams.branch(SPOTS[branch[:-1]], SPOTS[branch], 2) for branch in BRANCHES)
        cards = (diagrams.card(branch[-1], *SPOTS[branch]) for branch in BRANCHES)
        slots = map(self._slot, range(len(BRANCHES)))
        picture = axes.svg(
            _("A tree: her card, then yours."), 4 * ROW, lines, cards, slots, map(self._product, ENDS), role="group"
        )
        pile = (colour_card(colour) for colour, count in self._pile.items() for _copy in range(count))
        tiles = (
            button(maths(tile), "hold", tile, aria_pressed=tile == self.held, aria_label=tile, data_drag=True)
            for tile in self._tiles()
        )
        is_done = len(self.placed) == len(BRANCHES)
        return panel(
            _("Label a tree"),
            tag("p.cl-l7-remark", self._remark(), class_="cl-note" if self.slip is None else "cl-bad"),
            tag(
                "div.cl-columns",
                tag(
                    "div.cl-stack",
                    tag("div.cl-felt.cl-row.cl-centred.cl-l7-pile", pile),
                    tag("div.cl-l7-tiles", tiles, data_arrows=True),
                ),
                picture,
            ),
            tag("div", button(_("Another pile"), "another", main=is_done)),
        )
