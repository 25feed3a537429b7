"""The two-way table and the tree that a pupil fills in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, TypeVar

from markupsafe import Markup

from cardlib.art import axes, diagrams
from cardlib.art.axes import WIDTH
from cardlib.art.diagrams import Path, Point
from cardlib.art.inks import INKS, colour_name
from cardlib.art.markup import tag
from cardlib.exercises import filling_slips
from cardlib.exercises.filling import BOX_WIDTH, ROW, Cell, Fill, Value, add_up, bold_lines
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.numbers.reader import TypedNumber
from cardlib.locale import _, number

T = TypeVar("T")


def _in_rows(cells: Sequence[T], length: int) -> list[Sequence[T]]:
    return [cells[start : start + length] for start in range(0, len(cells), length)]


def with_totals(*rows: Sequence[Value]) -> list[Value]:
    """The cells of a `TwoWayTable`, from its rows: each row and its total, then the totals of the columns."""
    full = [[*row, sum(row)] for row in rows]
    return [*(value for row in full for value in row), *map(sum, zip(*full, strict=True))]


@dataclass(frozen=True, kw_only=True)
class TwoWayTable(Fill):
    """Two columns, any rows, and their totals. Its cells go row by row, as `with_totals` gives them."""

    rows: Sequence[str]
    columns: tuple[str, str]

    def cells(self) -> list[Cell]:
        rows, columns = (enumerate([*names, _("Total")]) for names in (self.rows, self.columns))
        return [(f"{row}, {column}", 138 + 81 * x, 76 + ROW * y) for (y, row), (x, column) in product(rows, columns)]

    def frame(self) -> list[Any]:
        totals = 48 + ROW * len(self.rows)
        return [
            [bold_lines(name, 138 + 81 * n, 24, 81) for n, name in enumerate([*self.columns, _("Total")])],
            [bold_lines(name, 0, 76 + ROW * n, 98, "start") for n, name in enumerate([*self.rows, _("Total")])],
            axes.stroke(f"M0 48H{WIDTH}M0 {totals}H{WIDTH}M97 0V{totals + ROW}M259.5 0V{totals + ROW}", opacity=0.45),
        ]

    def _rows(self, cells: Sequence[T]) -> list[Sequence[T]]:
        return _in_rows(cells, len(self.columns) + 1)

    def _usual_slips(self, typed: Sequence[Fraction]) -> Iterable[Mistake]:
        return filling_slips.of_a_table(self._rows(list(map(Fraction, self.answer))), self._rows(typed), self.counted)

    def _broken_sum(self, cells: Sequence[TypedNumber]) -> str:
        rows = self._rows(cells)
        holds = all(add_up(line[:-1], line[-1]) for line in (*rows, *zip(*rows, strict=True)))
        return "" if holds else _("Each row and each column must add up to its total.")


@dataclass(frozen=True, kw_only=True)
class Tree(Fill):
    """Two stages. Its cells are the branches of the first, then those of the second, from the top.

    With a `total` it is a frequency tree, whose counts stand at the ends of the branches. A colour is drawn as a card.
    """

    first: Sequence[str]
    second: Sequence[str]
    total: int | None = None

    def _spots(self) -> dict[Path, Point]:
        ends = product(range(len(self.first)), range(len(self.second)))
        return diagrams.layout(ends, (3, 122, 226) if self.total is None else (44, 116, 226), ROW + 7)

    def _steps(self, path: Path) -> list[str]:
        return [stage[n] for stage, n in zip((self.first, self.second), path, strict=False)]

    def cells(self) -> list[Cell]:
        spots, cells = self._spots(), []
        for path in sorted(filter(None, spots), key=len):
            x, y = spots[path]
            if len(path) == 1 and self.total is None:  # on the branch, since its name stands at the end
                x, y = 46, y + (spots[()][1] - y) * 3 / 8
            cells.append((" → ".join(colour_name(step) if step in INKS else step for step in self._steps(path)), x, y))
        return cells

    def _label(self, name: str, x: float, y: float, anchor: str) -> list[Markup]:
        if name not in INKS:
            return bold_lines(name, x, y, 72 if self.total is None or anchor == "start" else 110, anchor)
        x += 14 * (anchor == "start")
        beside = (x + 17, y + 4, "start") if anchor == "start" else (x, y + 32, "middle")
        return [diagrams.card(name, x, y), axes.text(colour_name(name), *beside, font_size=11)]

    def frame(self) -> list[Any]:
        spots, half = self._spots(), BOX_WIDTH / 2
        drawn: list[Any] = []
        for path in filter(None, spots):
            (x0, y0), (x, y), name = spots[path[:-1]], spots[path], self._steps(path)[-1]
            drawn.append(diagrams.branch((x0 + half if len(path) == 2 else x0, y0), (x - half, y), 1.6, opacity=0.6))
            if len(path) == 2:
                drawn += [axes.stroke(f"M{x + half} {y}h9", 1.6, opacity=0.6), self._label(name, 271, y, "start")]
            elif self.total is None:
                drawn.append(self._label(name, x, y, "middle"))
            else:
                drawn.append(self._label(name, x, y + (-41 if y < y0 else 41), "middle"))
        root = spots[()][1]
        if self.total is None:
            return [drawn, tag("circle", cx=4, cy=root, r=4)]
        return [drawn, axes.text(number(self.total), 40, root + 6, "end", font_size=17, font_weight="bold")]

    def _forks(self, cells: Sequence[T]) -> list[Sequence[T]]:
        """The cells of the first stage, and then those that follow each of its branches."""
        return [cells[: len(self.first)], *_in_rows(cells[len(self.first) :], len(self.second))]

    def _usual_slips(self, typed: Sequence[Fraction]) -> Iterable[Mistake]:
        forks = self._forks(list(map(Fraction, self.answer)))
        if self.total is None:
            return filling_slips.of_a_tree(forks, self._forks(typed), repeats=list(self.first) == list(self.second))
        return filling_slips.of_a_frequency_tree(forks, self.total)

    def _broken_sum(self, cells: Sequence[TypedNumber]) -> str:
        forks = self._forks(cells)
        if self.total is None:
            holds = all(add_up(fork, TypedNumber(Fraction(1))) for fork in forks)
            return "" if holds else _("The branches of each fork must add up to 1.")
        holds = all(map(add_up, forks, [TypedNumber(Fraction(self.total)), *forks[0]]))
        return "" if holds else _("The branches of each fork must add up to the number before it.")
