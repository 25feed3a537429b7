"""Questions in which a table, a tree or a Venn diagram is filled in. One drawing serves the screen and the paper."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from markupsafe import Markup

from cardlib.art import axes
from cardlib.art.axes import LINE, Picture
from cardlib.art.markup import tag
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.number_questions import Number, Probability
from cardlib.exercises.numbers.reader import TypedNumber, read_answer
from cardlib.exercises.questions import Question, Verdict
from cardlib.exercises.writing import decimal, written
from cardlib.locale import _, listed, ngettext, number, numeral, writing

BOX_WIDTH, BOX_HEIGHT = 66, 46
ROW = 56
MOST_IN_A_BOX = 60  # characters

Value = int | Fraction
Cell = tuple[str, float, float]  # what it stands for, and its centre


@contextmanager
def _in_box(letter: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as unreadable:
        raise Unreadable(_("Box {letter}: {problem}", letter=letter, problem=unreadable)) from None


def bold_lines(words: str, x: float, y: float, width: float, anchor: str = "middle") -> list[Markup]:
    rows = axes.wrapped(words, width / 1.08)
    top = y + 4 - LINE * (len(rows) - 1) / 2
    return [axes.text(row, x, top + LINE * n, anchor, font_weight="bold") for n, row in enumerate(rows)]


def add_up(parts: Sequence[TypedNumber], total: TypedNumber) -> bool:
    """Whether they do, allowing for the rounding of each."""
    slack = sum(entry.unit for entry in (*parts, total)) / 2
    return abs(sum(part.value for part in parts) - total.value) <= slack


@dataclass(frozen=True, kw_only=True)
class Fill(Question):
    """The answer, and each mistake, lists every cell. Those at the places in `given` are shown, and the rest asked."""

    answer: Sequence[Value]
    given: Collection[int] = ()
    as_decimal: bool = False  # its chances are shown and asked for as decimals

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

    def _broken_sum(self, cells: Sequence[TypedNumber]) -> str:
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
        if self.counted:
            return _("Write a whole number in each box.")
        return _("Write a decimal in each box.") if self.as_decimal else _("Write a fraction in each box.")

    def said(self, value: Value) -> str:
        if value.denominator == 1:
            return number(int(value))
        return numeral(decimal(value)) if self.as_decimal and 10**6 % value.denominator == 0 else str(value)

    def _as_typed(self, value: Value) -> str:
        return self.said(value) if self.as_decimal else str(value)

    def typed(self, values: Sequence[Value]) -> list[str]:
        """The entry that gives these cells."""
        return [self._as_typed(values[place]) for place in self.blanks.values()]

    def typed_entry(self, fields: Mapping[str, Any], before: Callable[[], Any] | None = None) -> list[str]:
        earlier: Any = before and before()
        kept = dict(zip(self.blanks, earlier, strict=True)) if self.accepts(earlier) else {}
        texts = (fields.get(letter, kept.get(letter)) for letter in self.blanks)
        return [
            text[:MOST_IN_A_BOX].encode(errors="replace").decode() if isinstance(text, str) else "" for text in texts
        ]

    def accepts(self, entry: Any) -> bool:
        return isinstance(entry, list) and len(entry) == len(self.blanks) and all(map(super().accepts, entry))

    def in_words(self, entry: Any) -> str:
        return self._between.join(f"{letter} = {typed}" for letter, typed in zip(self.blanks, entry, strict=True))

    def solved_entry(self) -> list[str]:
        return self.typed(self.answer)

    def own_answers(self) -> list[Any]:
        return [self.solved_entry()]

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
                drawn.append(axes.text(self.said(self.answer[place]), x, y + 6, font_size=17, font_weight="bold"))
            said.append(f"{name} = {letters.get(place) or self.said(self.answer[place])}")
        return axes.svg("; ".join(said), self.height, self.frame(), drawn)

    def shown_answer(self) -> Markup:
        shown = self.said if self.as_decimal else written
        return Markup(self._between).join(
            f"{letter}\u00a0=\u00a0" + shown(self.answer[n]) for letter, n in self.blanks.items()
        )

    @property
    def _between(self) -> str:
        return f"{writing().separator} " if self.as_decimal else ", "

    def _boxes_changed_by(self, mistake: Mistake) -> dict[str, int]:
        return {letter: place for letter, place in self.blanks.items() if mistake.value[place] != self.answer[place]}

    def mistake_in_words(self, mistake: Mistake) -> str:
        changed = self._boxes_changed_by(mistake)
        return self._between.join(
            f"{letter} = {self._as_typed(mistake.value[place])}" for letter, place in changed.items()
        )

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
        box = replace(box, mistakes=known).for_the_young()
        if self.counted and re.fullmatch(r"\s*\d+/\d+\s*", typed):  # a share, and not "15 out of 35" for 15
            return box.mark_value(read_answer(typed))
        with _in_box(letter):
            return box.mark(typed)

    def read(self, entry: Any) -> None:
        if len(entry) != len(self.blanks) or not all(typed.strip() for typed in entry):
            raise Unreadable(_("Fill in every box first."))
        for letter, typed in zip(self.blanks, entry, strict=True):
            with _in_box(letter):
                read_answer(typed)

    def mark(self, entry: Any) -> Verdict:
        """A mistake is named if every box that it changes is as it would be.

        The one that changes most boxes wins. In a tie, the question's own come before the usual slips.
        """
        self.read(entry)
        verdicts = {letter: self._judged(letter, typed) for letter, typed in zip(self.blanks, entry, strict=True)}
        if not (wrong := [letter for letter, verdict in verdicts.items() if not verdict.right]):
            return Verdict(True)

        def explained(mistake: Mistake) -> int:
            changed = self._boxes_changed_by(mistake)
            fits = all(verdicts[letter].mistake == str(mistake.value[place]) for letter, place in changed.items())
            return len(changed) if fits else 0

        exact = [TypedNumber(Fraction(value)) for value in self.answer]
        cells = list(exact)
        for (letter, place), typed in zip(self.blanks.items(), entry, strict=True):
            if letter in wrong:
                cells[place] = read_answer(typed)

        meant = [TypedNumber(cell.value) for cell in cells] if self.as_decimal else cells  # 0.4 is no rounded 3/7

        def fitted(slip: Mistake) -> int:
            changed = self._boxes_changed_by(slip).values()
            return len(changed) if all(meant[place].stands_for(slip.value[place]) for place in changed) else 0

        own = [(explained(one), one) for one in (*self.mistakes, *self.slips)]
        usual = [(fitted(one), one) for one in self._usual_slips([cell.value for cell in cells])]
        best = max((boxes for boxes, _one in (*own, *usual)), default=0)
        again = ngettext("Look again at box {list}.", "Look again at boxes {list}.", len(wrong), list=listed(wrong))
        if not best:
            return Verdict(False, "" if self._broken_sum(exact) else self._broken_sum(cells), read=again)
        found = [one for boxes, one in own if boxes == best] or [one for boxes, one in usual if boxes == best]
        return self._named(found, again)
