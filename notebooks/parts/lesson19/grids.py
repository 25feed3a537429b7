"""Lesson 19's sample spaces, as its questions and its screens share them."""

from collections.abc import Callable, Sequence
from itertools import product

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.games.cards import PlayingCard
from cardlib.locale import _

HIGHEST = 6
HER_TOTALS = (5, 6, 7, 8, 9)

Pair = tuple[int, int]
Test = Callable[[int, int], bool]

SCORES: dict[str, Callable[[int, int], int]] = {
    "+": lambda one, other: one + other,
    "×": lambda one, other: one * other,
}


def pairs_up_to(highest: int) -> list[Pair]:
    numbers = range(1, highest + 1)
    return list(product(numbers, numbers))


def scores(rows: Sequence[int], columns: Sequence[int], sign: str = "+") -> list[int]:
    """One for each square of the grid."""
    return [SCORES[sign](*pair) for pair in product(rows, columns)]


def grid(rows: Sequence[int], columns: Sequence[int], sign: str, wanted: Callable[[int], bool]) -> Markup:
    """The scores, with those that are wanted in bold and in brackets. It is set close, to fit on a phone."""

    def cell(name: str, content: object) -> Markup:
        return tag(name, content, style="padding:.2em;text-align:center")

    def square(score: int) -> Markup:
        return cell("td", tag("b", f"[{score}]") if wanted(score) else str(score))

    head = tag("tr", (cell("th", str(name)) for name in [sign, *columns]))
    body = (tag("tr", cell("th", str(row)), map(square, scores([row], columns, sign))) for row in rows)
    return tag("table.cl-table", head, body, style="width:100%;max-width:20em;font-size:.85em")


def counted(ways: int, outcomes: int) -> str:
    return _("Squares that work: {ways}, out of {all} equally likely outcomes.", ways=ways, all=outcomes)


def boxes(pairs: Sequence[Pair], in_row: Test, in_column: Test) -> list[list[int]]:
    """The two rows of a two-way table, without totals. "Yes" comes first each way."""
    answers = [(in_row(*pair), in_column(*pair)) for pair in pairs]
    return [[answers.count((row, column)) for column in (True, False)] for row in (True, False)]


def faces(numbers: Sequence[int], suit: str) -> list[Markup]:
    return [PlayingCard(f"{'A' if n == 1 else n}{suit}").picture() for n in numbers]


def two_piles(hers: Sequence[int], yours: Sequence[int]) -> dict[str, list[Markup]]:
    return {_("Her pile"): faces(hers, "S"), _("Your pile"): faces(yours, "H")}
