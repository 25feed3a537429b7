"""Lesson 19: share out the totals on a grid, and sort the same grid into a two-way table."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from markupsafe import Markup

from cardlib.art import axes, chance, diagrams
from cardlib.art.markup import tag
from cardlib.exercises import Lesson, maths, with_totals
from cardlib.games.cards import whole
from cardlib.locale import _
from cardlib.widgets.controls import button, choices
from cardlib.widgets.course.part import Interactive, among, panel

from parts.lesson19.grids import HER_TOTALS, HIGHEST, Pair, Test, boxes, pairs_up_to

MOST_CARDS = 10  # in a pile
EDGE = 52  # the room for the headings, beside the grid and above it
SIDES = (True, False, None)  # a table's rows, and its columns: yes, no, and the total
PLACES = list(product(SIDES, repeat=2))
ROWS: dict[str, Test] = {
    "double": lambda hers, yours: hers == yours,
    "ace": lambda hers, yours: 1 in (hers, yours),
    "even": lambda hers, yours: (hers + yours) % 2 == 0,
}


def _grid(highest: int, lit: Collection[Pair]) -> Markup:
    """Every total, with a row for each of her cards. The lit squares are solid."""
    side = (axes.WIDTH - EDGE - 2) / highest
    height = 0.8 * side

    def centre(hers: float, yours: float) -> tuple[float, float]:
        return round(EDGE + side * (yours - 0.5), 1), round(EDGE + height * (hers - 0.5), 1)

    middle_x, middle_y = centre((highest + 1) / 2, (highest + 1) / 2)
    drawn = [
        axes.text(_("Your card"), middle_x, 16),
        axes.text(_("Her card"), 14, middle_y, transform=f"rotate(-90 14 {middle_y})"),
    ]
    for n in range(1, highest + 1):
        x, y = centre(n, n)
        drawn.append(axes.text(str(n), x, EDGE - 10, font_size=16, font_weight="bold"))
        drawn.append(axes.text(str(n), EDGE - 14, y + 6, font_size=16, font_weight="bold"))
    for pair in pairs_up_to(highest):
        x, y = centre(*pair)
        corner = {"x": round(x - side / 2 + 2, 1), "y": round(y - height / 2 + 2, 1)}
        box = tag("rect", **corner, width=round(side - 4, 1), height=round(height - 4, 1), rx=6)
        total = axes.text(str(sum(pair)), x, y + 6, font_size=16)
        drawn.append(tag("g.cl-l19-square", box, total, class_=pair in lit and "cl-l19-lit"))
    said = _("A grid of totals. Lit squares: {lit} out of {all}.", lit=len(lit), all=highest**2)
    return axes.svg(said, EDGE + height * highest + 2, drawn)


def _share(label: str, count: int, outcomes: int) -> Markup:
    p = Fraction(count, outcomes)
    share = [maths(f"{count}/{outcomes}"), f" {chance.equals(p)} ", tag("b", chance.percent(p))]
    return tag("p.cl-asked", _("{label}: {working}", label=label, working=""), share)


def _frequency_tree(counts: Sequence[Sequence[int]], rows: Sequence[str], columns: Sequence[str]) -> Markup:
    spots = diagrams.layout(product(range(2), repeat=2), (18, 105, 205), 40)
    numbers: dict[tuple[Any, ...], int] = {(): sum(map(sum, counts))}
    drawn, said = [], []
    for row, name in enumerate(rows):
        numbers[row,] = sum(counts[row])
        x, y = spots[row,]
        drawn.append(axes.text(name, x, y + (32 if row else -23)))
        for column, count in enumerate(counts[row]):
            numbers[row, column] = count
            x, y = spots[row, column]
            drawn.append(axes.text(columns[column], x + 22, y + 4, "start"))
            said.append(f"{name}, {columns[column]}, {count}")
    branches = [diagrams.branch(spots[path[:-1]], spots[path], 1.6, opacity=0.6) for path in numbers if path]
    for path, count in numbers.items():
        x, y = spots[path]
        number = axes.text(str(count), x, y + 5, font_size=15, font_weight="bold")
        drawn.append(tag("g.cl-l19-square", tag("circle", cx=x, cy=y, r=16), number))
    return axes.svg(f"{_('The same counts on a frequency tree')}. {'; '.join(said)}", 164, branches, drawn)


class Totals(Interactive):
    """Give her some of the totals, and see how many squares they fill."""

    kept = ("given",)

    def __init__(self, lesson: Lesson | None = None, highest: int = HIGHEST, **options: Any) -> None:
        self.highest = whole(highest, "highest", 2, MOST_CARDS)
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.given: list[int] = []

    def _totals(self) -> range:
        return range(2, 2 * self.highest + 1)

    def _hers(self) -> list[Pair]:
        return [pair for pair in pairs_up_to(self.highest) if sum(pair) in self.given]

    def do_total(self, total: object) -> None:
        self.given = sorted(set(self.given) ^ {among(total, self._totals())})
        self.say(self._remark())

    def _is_fair(self) -> bool:
        return 2 * len(self._hers()) == self.highest**2

    def _remark(self) -> str:
        if not self.given:
            return _("Tap a total to give it to her. Tap it again to take it back.")
        if self._is_fair():
            return _("Fair! You each have half of the squares. Can you find another way?")
        hers = len(self._hers())
        return _("Her squares: {hers}. Yours: {yours}.", hers=hers, yours=self.highest**2 - hers)

    def draw(self) -> Markup:
        buttons = (button(total, "total", total, aria_pressed=total in self.given) for total in self._totals())
        return panel(
            _("Share out the totals"),
            tag(
                "div.cl-columns",
                tag(
                    "div.cl-stack",
                    tag("fieldset.cl-field", tag("legend", _("Her totals")), tag("div.cl-choices", buttons)),
                    tag("p", self._remark(), class_="cl-good" if self._is_fair() else "cl-note"),
                ),
                _grid(self.highest, self._hers()),
            ),
            _share(_("She goes first"), len(self._hers()), self.highest**2),
            tag("div", button(_("Start again"), "reset")),
        )


class Sorter(Interactive):
    """Tap a number of the two-way table, and see the squares that it counts."""

    kept = ("asked", "place")

    def __init__(
        self,
        lesson: Lesson | None = None,
        highest: int = HIGHEST,
        her_totals: Collection[int] = HER_TOTALS,
        **options: Any,
    ) -> None:
        self.highest, self.her_totals = whole(highest, "highest", 2, MOST_CARDS), list(her_totals)
        super().__init__(lesson, **options)

    def reset(self) -> None:
        self.asked, self.place = "double", 0  # a key of ROWS, and a place in PLACES

    def do_ask(self, name: object) -> None:
        self.asked = among(name, list(ROWS))

    def do_box(self, place: object) -> None:
        self.place = among(place, range(len(PLACES)))
        self.say(self._meaning(self.place))

    def _she_starts(self, hers: int, yours: int) -> bool:
        return hers + yours in self.her_totals

    @staticmethod
    def _row_names() -> dict[str, list[str]]:
        return {
            "double": [_("A double"), _("No double")],
            "ace": [_("At least one ace"), _("Neither is an ace")],
            "even": [_("Even total"), _("Odd total")],
        }

    @staticmethod
    def _column_names() -> list[str]:
        return [_("She goes first"), _("You go first")]

    def _meaning(self, place: int) -> str:
        headings = zip((self._row_names()[self.asked], self._column_names()), PLACES[place], strict=True)
        names = [both[SIDES.index(side)] for both, side in headings if side is not None]
        if len(names) == 2:
            return _("{row}, and {column}", row=names[0], column=names[1].lower())
        return names[0] if names else _("All the outcomes")

    def _table(self, counts: Sequence[Sequence[int]]) -> Markup:
        cells = []
        for place, count in enumerate(with_totals(*counts)):
            label = f"{self._meaning(place)}, {count}"
            cells.append(
                tag("td", button(str(count), "box", place, aria_pressed=place == self.place, aria_label=label))
            )
        head = tag("tr", tag("td"), (tag("th", name, scope="col") for name in [*self._column_names(), _("Total")]))
        names = [*self._row_names()[self.asked], _("Total")]
        rows = (tag("tr", tag("th", name, scope="row"), cells[3 * n : 3 * n + 3]) for n, name in enumerate(names))
        return tag("table.cl-table.cl-l19-table", head, rows)

    def draw(self) -> Markup:
        pairs, in_row, names = pairs_up_to(self.highest), ROWS[self.asked], self._row_names()
        counts, (row, column) = boxes(pairs, in_row, self._she_starts), PLACES[self.place]
        lit = [pair for pair in pairs if row in (None, in_row(*pair)) and column in (None, self._she_starts(*pair))]
        return panel(
            _("Sort the squares"),
            choices(_("Sort the rows by"), "ask", {key: yes for key, (yes, _no) in names.items()}, self.asked),
            tag("div.cl-columns", self._table(counts), _grid(self.highest, lit)),
            _share(self._meaning(self.place), len(lit), len(pairs)),
            tag(
                "figure.cl-group",
                tag("figcaption", _("The same counts on a frequency tree")),
                _frequency_tree(counts, names[self.asked], self._column_names()),
            ),
        )
