"""The Venn diagram that a pupil fills in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cardlib.art import axes
from cardlib.art.markup import tag
from cardlib.exercises import mistakes
from cardlib.exercises.filling import Cell, Fill, add_up, bold_lines
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.numbers.reader import TypedNumber
from cardlib.locale import _, number


@dataclass(frozen=True, kw_only=True)
class Venn(Fill):
    """Two circles, named by `sets`. Its cells are: only the first, both, only the second, and neither."""

    sets: tuple[str, str]

    def cells(self) -> list[Cell]:
        first, second = self.sets
        return [
            (_("only {name}", name=first), 75, 128),
            (_("both"), 170, 128),
            (_("only {name}", name=second), 265, 128),
            (_("neither"), 298, 232),
        ]

    def frame(self) -> list[Any]:
        line: dict[str, Any] = {"fill": "none", "stroke": "currentColor", "stroke_width": 1.8}
        return [
            tag("rect", x=1, y=1, width=338, height=261, rx=10, opacity=0.5, **line),
            tag("ellipse", cx=120, cy=128, rx=96, ry=84, **line),
            tag("ellipse", cx=220, cy=128, rx=96, ry=84, stroke_dasharray="8 4", **line),
            [bold_lines(name, x, 23, 150) for name, x in zip(self.sets, (90, 250), strict=True)],
            self.counted and axes.text(_("{n} in all", n=number(int(sum(self.answer)))), 12, 250, "start"),
        ]

    def _usual_slips(self, typed: Sequence[Fraction]) -> Iterator[Mistake]:
        first, both, second, neither = self.answer
        whole_circle = _("A circle’s total includes the middle. Take the middle away to find the rest of the circle.")
        for outside in (neither, neither - 2 * both, neither - both):
            yield mistakes.overlap_twice([first + both, both, second + both, outside], whole_circle)
        yield mistakes.overlap_twice([first, both, second, neither - both])
        yield mistakes.misplaced([second, both, first, neither])

    def _broken_sum(self, cells: Sequence[TypedNumber]) -> str:
        holds = add_up(cells, TypedNumber(Fraction(sum(self.answer))))
        return "" if holds else _("The four regions must add up to {total}.", total=self.said(sum(self.answer)))
