"""Questions in which a whole two-way table or tree is filled in. One drawing serves the screen and the paper."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from string import ascii_lowercase
from typing import Any, TypeVar

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art.axes import LINE, WIDTH, Picture
from cardlib.art.inks import INKS, OUTLINE, colour_name, symbol
from cardlib.art.markup import tag
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import filling_slips
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.numbers.reader import Entry, read_answer
from cardlib.exercises.questions import Number, Probability, Question, Verdict
from cardlib.exercises.writing import written
from cardlib.locale import _, listed, ngettext, number

BOX_WIDTH, BOX_HEIGHT = 66, 46
ROW = 56

T = TypeVar("T")
Value = int | Fraction
Cell = tuple[str, float, float]  # what it stands for, and its centre


def _lines(words: str, x: float, y: float, width: float, anchor: str = "middle") -> list[Markup]:
    rows = axes.wrapped(words, width / 1.08)
    top = y + 4 - LINE * (len(rows) - 1) / 2
    return [axes.text(row, x, top + LINE * n, anchor, font_weight="bold") for n, row in enumerate(rows)]


@contextmanager
def _in_box(letter: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as unreadable:
        raise Unreadable(_("Box {letter}: {problem}", letter=letter, problem=unreadable)) from None


def _said(value: Value) -> str:
    return number(int(value)) if value.denominator == 1 else str(value)


def _add_up(parts: Sequence[Entry], total: Entry) -> bool:
    """Whether they do, allowing for the rounding of each."""
    slack = sum(entry.unit for entry in (*parts, total)) / 2
    return abs(sum(part.value for part in parts) - total.value) <= slack


@dataclass(frozen=True, kw_only=True)
class Fill(Question):
    """The answer, and each mistake, lists every cell. Those at the places in `given` are shown, and the rest asked."""

    answer: Sequence[Value]
    given: Collection[int] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        cells = len(self.cells())
        if any(len(values) != cells for values in (self.answer, *(one.value for one in (*self.mistakes, *self.slips)))):
            raise Refusal(_("The answer and each mistake must list all {n} cells.", n=cells))
        if not 0 < cells - len(set(self.given)) <= len(ascii_lowercase):
            raise Refusal(_("Leave from 1 to {n} cells to fill in.", n=len(ascii_lowercase)))

    def cells(self) -> list[Cell]:
        raise NotImplementedError

    def frame(self) -> list[Any]:
        """All that is drawn but the cells."""
        raise NotImplementedError

    def _usual_slips(self, typed: Sequence[Fraction]) -> Iterable[Mistake]:
        """Those that any question of this class invites. `typed` has every cell, as the pupil left it."""
        return []

    def _broken_sum(self, cells: Sequence[Entry]) -> str:
        """The rule of adding up that these cells break, if they break one."""
        return ""

    @property
    def height(self) -> float:
        return max(y for _name, _x, y in self.cells()) + ROW / 2

    @property
    def counted(self) -> bool:
        return all(isinstance(value, int) for value in self.answer)

    @property
    def blanks(self) -> dict[str, int]:
        """Each box's letter, and its place."""
        return dict(zip(ascii_lowercase, (n for n in range(len(self.answer)) if n not in self.given), strict=False))

    @property
    def instruction(self) -> str:
        return _("Write a whole number in each box.") if self.counted else _("Write a fraction in each box.")

    def typed(self, values: Sequence[Value]) -> list[str]:
        """The entry that gives these cells."""
        return [str(values[place]) for place in self.blanks.values()]

    def picture(self) -> Picture:
        """With its boxes empty."""
        letters, drawn, said = {place: letter for letter, place in self.blanks.items()}, [], []
        for place, (name, x, y) in enumerate(self.cells()):
            left, top = round(x - BOX_WIDTH / 2, 1), round(y - BOX_HEIGHT / 2, 1)
            box = {"x": left, "y": top, "width": BOX_WIDTH, "height": BOX_HEIGHT, "rx": 8}
            if place in letters:
                drawn.append(
                    tag("rect", **box, style="fill:var(--panel,#fff)", stroke="currentColor", stroke_width=1.4)
                )
                drawn.append(axes.text(letters[place], left + 5, top + 12, "start", font_size=11))
            else:
                drawn.append(tag("rect", **box, style="fill:var(--tint,#f1ece0)"))
                drawn.append(axes.text(_said(self.answer[place]), x, y + 6, font_size=17, font_weight="bold"))
            said.append(f"{name} = {letters.get(place) or _said(self.answer[place])}")
        return axes.svg("; ".join(said), self.height, self.frame(), drawn)

    def shown_answer(self) -> Markup:
        return Markup(", ").join(
            f"{letter}\u00a0=\u00a0" + written(self.answer[n]) for letter, n in self.blanks.items()
        )

    def spoilt(self, values: Sequence[Value]) -> str:
        """The boxes in which a mistake differs from the answer."""
        wrong = (f"{letter} = {values[n]}" for letter, n in self.blanks.items() if values[n] != self.answer[n])
        return ", ".join(wrong)

    def alike(self, one: Any, other: Any) -> bool:
        return all(self._box(place).alike(one[place], other[place]) for place in self.blanks.values())

    def _box(self, place: int) -> Number:
        value = self.answer[place]
        if self.counted:
            return Number(prompt="", answer=value)
        return Probability(prompt="", answer=Fraction(value))

    def _judged(self, letter: str, typed: str) -> Verdict:
        """One box. If the entry is what some mistake puts there, the verdict's `mistake` is that value."""
        place = self.blanks[letter]
        box = self._box(place)
        others = dict.fromkeys(one.value[place] for one in (*self.mistakes, *self.slips))
        known = [Mistake(value, "", str(value)) for value in others if not box.alike(value, box.answer)]
        if self.counted and re.fullmatch(r"\s*\d+/\d+\s*", typed) and read_answer(typed).value != box.answer:
            return Verdict(False)  # a share, which the usual slips know
        with _in_box(letter):
            return replace(box, mistakes=known).for_the_young().mark(typed)

    def read(self, entry: Any) -> None:
        """Raise `Unreadable` unless each box holds a number. This says nothing of the answer."""
        if len(entry) != len(self.blanks) or not all(typed.strip() for typed in entry):
            raise Unreadable(_("Fill in every box first."))
        for letter, typed in zip(self.blanks, entry, strict=True):
            with _in_box(letter):
                read_answer(typed)

    def mark(self, entry: Any) -> Verdict:
        """A mistake is named if every box that it spoils is as it would be.

        The one that spoils most boxes wins. In a tie, the question's own come before the usual slips.
        """
        self.read(entry)
        verdicts = {letter: self._judged(letter, typed) for letter, typed in zip(self.blanks, entry, strict=True)}
        if not (wrong := [letter for letter, verdict in verdicts.items() if not verdict.right]):
            return Verdict(True)

        def explained(mistake: Mistake) -> int:
            values = {letter: mistake.value[place] for letter, place in self.blanks.items()}
            spoilt = [letter for letter, place in self.blanks.items() if values[letter] != self.answer[place]]
            return len(spoilt) * all(verdicts[letter].mistake == str(values[letter]) for letter in spoilt)

        exact = [Entry(Fraction(value)) for value in self.answer]
        cells = list(exact)
        for (letter, place), typed in zip(self.blanks.items(), entry, strict=True):
            if letter in wrong:
                cells[place] = read_answer(typed)

        def fitted(slip: Mistake) -> int:
            spoilt = [place for place in self.blanks.values() if slip.value[place] != self.answer[place]]
            return len(spoilt) if all(cells[place].stands_for(slip.value[place]) for place in spoilt) else 0

        own = [(explained(one), one) for one in (*self.mistakes, *self.slips)]
        usual = [(fitted(one), one) for one in self._usual_slips([cell.value for cell in cells])]
        best = max((boxes for boxes, _one in (*own, *usual)), default=0)
        again = ngettext("Look again at box {list}.", "Look again at boxes {list}.", len(wrong), list=listed(wrong))
        if not best:
            return Verdict(False, "" if self._broken_sum(exact) else self._broken_sum(cells), read=again)
        found = [one for boxes, one in own if boxes == best] or [one for boxes, one in usual if boxes == best]
        return self._named(found, again)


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
            [_lines(name, 138 + 81 * n, 24, 81) for n, name in enumerate([*self.columns, _("Total")])],
            [_lines(name, 0, 76 + ROW * n, 98, "start") for n, name in enumerate([*self.rows, _("Total")])],
            axes.stroke(f"M0 48H{WIDTH}M0 {totals}H{WIDTH}M97 0V{totals + ROW}M259.5 0V{totals + ROW}", opacity=0.45),
        ]

    def _rows(self, cells: Sequence[T]) -> list[Sequence[T]]:
        return _in_rows(cells, len(self.columns) + 1)

    def _usual_slips(self, typed: Sequence[Fraction]) -> Iterable[Mistake]:
        return filling_slips.of_a_table(self._rows(list(map(Fraction, self.answer))), self._rows(typed), self.counted)

    def _broken_sum(self, cells: Sequence[Entry]) -> str:
        rows = self._rows(cells)
        holds = all(_add_up(line[:-1], line[-1]) for line in (*rows, *zip(*rows, strict=True)))
        return "" if holds else _("Each row and each column must add up to its total.")


@dataclass(frozen=True, kw_only=True)
class Tree(Fill):
    """Two stages. Its cells are the branches of the first, then those of the second, from the top.

    With a `total` it is a frequency tree, whose counts stand at the ends of the branches. A colour is drawn as a card.
    """

    first: Sequence[str]
    second: Sequence[str]
    total: int | None = None

    def _branches(self) -> list[tuple[tuple[str, ...], float, float]]:
        """Each path, with the heights at which its last branch starts and ends."""
        fork = ROW * len(self.second) + 14
        forks = {name: fork * (n + 0.5) for n, name in enumerate(self.first)}
        ends = [
            ((one, other), y, y + ROW * (n + 0.5 - len(self.second) / 2))
            for one, y in forks.items()
            for n, other in enumerate(self.second)
        ]
        return [*(((name,), fork * len(self.first) / 2, y) for name, y in forks.items()), *ends]

    def cells(self) -> list[Cell]:
        cells: list[Cell] = []
        for path, start, end in self._branches():
            name = " → ".join(colour_name(step) if step in INKS else step for step in path)
            if self.total is None:
                cells.append((name, 46, (start + end) / 2 + (end - start) / 8) if len(path) == 1 else (name, 226, end))
            else:
                cells.append((name, 116 if len(path) == 1 else 226, end))
        return cells

    def _label(self, name: str, x: float, y: float, anchor: str) -> list[Markup]:
        if name not in INKS:
            return _lines(name, x, y, 72 if self.total is None or anchor == "start" else 110, anchor)
        x += 14 * (anchor == "start")
        card = tag("rect", x=x - 13, y=y - 18, width=26, height=36, rx=4, fill="#fff", stroke=OUTLINE)
        beside = (x + 17, y + 4, "start") if anchor == "start" else (x, y + 32, "middle")
        return [card, symbol(name, x, y, 18), axes.text(colour_name(name), *beside, font_size=11)]

    def frame(self) -> list[Any]:
        drawn: list[Any] = []
        for path, start, end in self._branches():
            if len(path) == 2:
                line, label = f"M{149 if self.total else 158} {start}L193 {end}H268", (271.0, end, "start")
            elif self.total is None:
                line, label = f"M3 {start}L86 {end}", (122, end, "middle")
            else:
                line, label = f"M44 {start}L83 {end}", (116, end + (-41 if end < start else 41), "middle")
            drawn += [axes.stroke(line, 1.6, opacity=0.6), self._label(path[-1], *label)]
        root = self._branches()[0][1]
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

    def _broken_sum(self, cells: Sequence[Entry]) -> str:
        forks = self._forks(cells)
        if self.total is None:
            holds = all(_add_up(fork, Entry(Fraction(1))) for fork in forks)
            return "" if holds else _("The branches of each fork must add up to 1.")
        holds = all(map(_add_up, forks, [Entry(Fraction(self.total)), *forks[0]]))
        return "" if holds else _("The branches of each fork must add up to the number before it.")
