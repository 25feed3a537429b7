"""The slips that any tree or two-way table invites, worked out from its answer alone.

Each is a `Mistake` that lists every cell. One that leaves a cell as it is in the answer says nothing about that cell.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from cardlib.exercises import mistakes
from cardlib.exercises.mistakes import Mistake
from cardlib.locale import _

Numbers = Sequence[Fraction]
Rows = Sequence[Numbers]  # a table's rows, or a tree's forks with the first stage as the first


def _cells(rows: Iterable[Numbers]) -> list[Fraction]:
    return [cell for row in rows for cell in row]


def _times(row: Numbers, factor: Fraction) -> list[Fraction]:
    return [cell * factor for cell in row]


def _scaled(row: Numbers, total: Fraction | int) -> Numbers:
    """In the same proportions, but adding up to `total`. A row of zeros stays as it is."""
    return _times(row, Fraction(total, sum(row))) if any(row) else row


def _evened(row: Numbers) -> list[Fraction]:
    return [Fraction(sum(row), len(row))] * len(row)


def _turned(rows: Rows) -> list[Numbers]:
    return list(zip(*rows, strict=True))


def _as_counts(chances: Numbers, typed: Numbers) -> Numbers:
    """The counts behind some chances, out of the total that the typed numbers suggest. With none, the chances."""
    for chance, entry in zip(chances, typed, strict=True):
        if chance and entry != chance and entry > 0:
            counts = _times(chances, entry / chance)
            return counts if all(count.denominator == 1 for count in counts) else chances
    return chances


def _in_either_stage(forks: Rows, changed: Rows) -> list[list[Fraction]]:
    """The cells if a change is made in the whole tree, in its first stage only, and in its second only."""
    return [_cells(changed), _cells([changed[0], *forks[1:]]), _cells([forks[0], *changed[1:]])]


def _of_any_tree(forks: Rows) -> Iterator[Mistake]:
    first, *seconds = forks
    for place, fork in enumerate(forks):
        yield mistakes.misplaced(_cells([*forks[:place], fork[::-1], *forks[place + 1 :]]))
    yield mistakes.misplaced(_cells([first, *seconds[::-1]]))
    for model in seconds:
        yield mistakes.taken_as_independent(_cells([first, *(_scaled(model, sum(fork)) for fork in seconds)]))


def _split_evenly(cells: Numbers, *forks: Numbers) -> Mistake:
    if all(len(fork) == 2 for fork in forks):
        return mistakes.fifty_fifty(cells, _("You split it in halves, but the two sides need not be equal."))
    return mistakes.taken_as_equal(cells, _("You split it evenly, but the parts need not be equal."))


def of_a_tree(forks: Rows, typed: Rows, repeats: bool) -> Iterator[Mistake]:
    """With a chance on each branch. It `repeats` if its two stages have the same outcomes."""
    first, *seconds = forks
    yield from _of_any_tree(forks)
    yield mistakes.path_on_branch(_cells([first, *map(_times, seconds, first)]))
    if repeats:
        yield mistakes.taken_as_independent(_cells([first] * len(forks)))
        yield mistakes.path_on_branch(_cells([first, *(_times(first, chance) for chance in first)]))
    even_paths = [_times(_evened(fork), Fraction(1, len(first))) for fork in seconds]
    for cells in [*_in_either_stage(forks, list(map(_evened, forks))), _cells([_evened(first), *even_paths])]:
        yield _split_evenly(cells, *forks)
    counted = _("Those are counts. Each branch needs a chance: its count, over the total at that fork.")
    yield mistakes.count_for_proportion(_cells(map(_as_counts, forks, typed)), counted)
    if all(0 < chance < 1 for chance in _cells(forks)):
        for cells in _in_either_stage(forks, [[chance / (1 - chance) for chance in fork] for fork in forks]):
            yield mistakes.odds_for_probability(cells)
        for cells in _in_either_stage(forks, [[1 / chance for chance in fork] for fork in forks]):
            yield mistakes.upside_down(cells)


def of_a_frequency_tree(forks: Rows, total: int) -> Iterator[Mistake]:
    first, *seconds = forks
    yield from _of_any_tree(forks)
    halves = _evened(first)
    yield _split_evenly(_cells([halves, *(_evened(_scaled(fork, halves[0])) for fork in seconds)]), *forks)
    yield _split_evenly(_cells([first, *map(_evened, seconds)]), *forks)
    for shares in ([_scaled(fork, 1) for fork in forks], [_times(fork, Fraction(1, total or 1)) for fork in forks]):
        for cells in _in_either_stage(forks, shares):
            yield mistakes.chance_for_count(cells, _("Those are shares. Each box asks how many."))
    of_all = _("You took a share of the whole total. Take it of the number just before that fork.")
    for place in range(len(seconds[0])):
        changed = [[*fork[:place], _scaled(fork, total)[place], *fork[place + 1 :]] for fork in seconds]
        yield mistakes.wrong_total(_cells([first, *changed]), of_all)
        for at, fork in enumerate(changed):  # at only one of the forks
            yield mistakes.wrong_total(_cells([first, *seconds[:at], fork, *seconds[at + 1 :]]), of_all)


def of_a_table(rows: Rows, typed: Rows, counted: bool) -> Iterator[Mistake]:
    """`rows` has the totals too, at the end of each row and as the last row."""
    body, total, answer = [row[:-1] for row in rows[:-1]], rows[-1][-1], _cells(rows)

    def with_body(other: Rows) -> list[Fraction]:
        return _cells([*([*new, old[-1]] for new, old in zip(other, rows, strict=False)), rows[-1]])

    yield mistakes.misplaced(with_body(body[::-1]))
    yield mistakes.misplaced(with_body([row[::-1] for row in body]))
    if len(body) == len(body[0]):
        yield mistakes.misplaced(with_body(_turned(body)))
    yield _split_evenly(with_body(list(map(_evened, body))), *body)
    yield _split_evenly(with_body(_turned(list(map(_evened, _turned(body))))), *_turned(body))
    yield _split_evenly(with_body([_evened(_cells(body))[: len(row)] for row in body]), _cells(body))
    yield mistakes.taken_as_independent(with_body([_scaled(rows[-1][:-1], sum(row)) for row in body]))
    twice = _("The rows and the columns hold the same things. Add up the totals of only one of them.")
    yield mistakes.wrong_operation([*answer[:-1], 2 * total], twice)
    yield from _totals_in_cells(rows)
    of_a_line = [[_scaled(row, 1) for row in body], _turned([_scaled(column, 1) for column in _turned(body)])]
    if counted:
        for shares in [_times(answer, 1 / total) if total else answer, *map(with_body, of_a_line)]:
            yield mistakes.chance_for_count(shares, _("Those are shares. Each box asks how many."))
    else:
        of_all = _("Those are shares of one row or column. Each box is a share of the whole table.")
        yield from (mistakes.wrong_total(with_body(shares), of_all) for shares in of_a_line)
        counts = _("Those are counts. Each box needs a chance: its count, over the total of the whole table.")
        yield mistakes.count_for_proportion(_as_counts(answer, _cells(typed)), counts)


def _totals_in_cells(rows: Rows) -> Iterator[Mistake]:
    words = _("One of your cells holds the total of its whole row or column. Take off the other cells.")
    for y, row in enumerate(rows[:-1]):
        for x in range(len(row) - 1):
            for total in (row[-1], rows[-1][x]):
                changed = [*row[:x], total, *row[x + 1 :]]
                yield mistakes.stopped_short(_cells([*rows[:y], changed, *rows[y + 1 :]]), words)
