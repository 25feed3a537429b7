"""What `check` tries in lesson 19’s notebook. Pupils get this file, so it holds no solution."""

from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

from parts.lesson19.grids import scores

DIE = range(1, 7)
PILES = [
    ([1, 2], [1, 2], 3),
    ([1, 2, 3], [1, 2, 3], 4),
    ([1, 2], [3, 4, 5], 6),
    ([2, 2, 5], [1, 4, 4], 6),
    ([4], [3], 7),
    *((list(DIE), list(DIE), total) for total in (7, 12, 1)),
]
TABLES = [(10, 4, 5, 1), (20, 7, 9, 3), (12, 5, 4, 0), (9, 6, 5, 2), (36, 6, 24, 2), (8, 3, 6, 3)]


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "ways_to_make(hers, yours, total)",
            PILES,
            lambda hers, yours, total: scores(hers, yours).count(total),
            [
                Mistake(
                    lambda hers, yours, total: int(total in scores(hers, yours)),
                    _("A total can fill several squares. Add 1 for each of them."),
                ),
                Mistake(
                    lambda hers, yours, total: len(hers) * len(yours),
                    _("That is every square. Count only those with the right total."),
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "last_box(total, row, column, both)",
            TABLES,
            lambda total, row, column, both: total - sum([both, row - both, column - both]),
            [
                Mistake(
                    lambda total, row, column, both: total - row - column,
                    _("The first box is in the row and in the column. You have taken it away twice."),
                ),
                Mistake(
                    lambda total, row, column, both: total - row - column - both,
                    _("The totals of the row and of the column already include the first box."),
                ),
            ],
        ),
    ]
