"""The stock exercises with their solutions, and a comparison of two functions that uses none of `check`'s cases."""

import ast
import math
import textwrap
import warnings
from collections import Counter
from copy import deepcopy
from functools import cache
from random import Random

import numpy as np

from cardlib import exercises
from cardlib.exercises import Simulation
from tests.course.coding import NAMES, SOLUTIONS, cells, run, tasks
from tests.course.inputs import INPUTS

MOST_ROUNDS = 1000  # of one `while`, in one call
INPUTS_TRIED, INPUTS_SIMULATED, GOES = 300, 12, 4000
MOST_DEVIATIONS = 5
# This slip in `books_in_a_deal` shows only when the hand has fewer cards than the pack has ranks. Books are then so
# rare that no case of a bearable size could tell it from luck.
TOO_RARE = "== 4 for rank in range(size)"

exercises.lesson(1)  # makes `parts` importable
TASKS = {task.name: task for name in NAMES for task in tasks(name)}
SOURCES = {name: source.partition("\n\n\nassert ")[0] for name, source in SOLUTIONS}


@cache
def _helpers():
    """All that solutions.ipynb imports and defines."""
    names = {}
    for source, _tagged in cells("solutions.ipynb"):
        if "Checker(" not in source:
            run(source.partition("\n\n\nassert ")[0], names)
    return names


class _Bounded(ast.NodeTransformer):
    """Makes a `while` that goes on too long raise, so that no verdict here waits for a clock."""

    def visit_While(self, node):
        self.generic_visit(node)
        guard = ast.parse(f"_rounds += 1\nassert _rounds < {MOST_ROUNDS}").body
        node.body = [*guard, *node.body]
        return [*ast.parse("_rounds = 0").body, node]


def defined(name, source):
    """The function of that name, as a pupil's cell defines it after the earlier exercises have been solved."""
    names = dict(_helpers())
    run(ast.unparse(_Bounded().visit(ast.parse(source))), names)
    return names[name]


def written(name, body):
    """The text of an exercise's function with this body."""
    return f"def {TASKS[name].head}:\n{textwrap.indent(body, '    ')}"


def report(name, source):
    with warnings.catch_warnings(action="ignore"):  # NumPy's, when a slip divides by zero
        return TASKS[name].mark(defined(name, source))


def _result(function, arguments):
    try:
        with warnings.catch_warnings(action="ignore"):
            value = function(*deepcopy(arguments))
    except Exception as error:
        return error
    return value.tolist() if hasattr(value, "tolist") else value


def _alike(one, other):
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_alike, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_alike(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other


def _as_good(name, got, wanted, arguments):
    """Three exercises leave a choice: of an order, of a card, and of a move."""
    if isinstance(got, Exception):
        return False
    if name == "playable":
        return isinstance(got, list) and Counter(got) == Counter(wanted)
    if name == "choose" and wanted is not None:
        hand, top = arguments
        return got in [card for card in hand if card.fits(top) and card.is_joker == wanted.is_joker]
    if name == "my_bot":
        _view, moves, _rng = arguments
        return got in moves and got.split()[0] == wanted.split()[0]
    return _alike(got, wanted)


def _goes(task, function, arguments, seed):
    if task.at_once:
        return _result(function, (*arguments, GOES, np.random.default_rng(seed)))
    return _result(lambda *given: [function(*given) for _go in range(GOES)], (*arguments, Random(seed)))


def _as_often(goes, others):
    """Whether each "at most" is as likely in both, by McNemar's test.

    Both had one seed, so a function that is nearly the solution shows even a rare difference.
    """
    if not isinstance(goes, list) or len(goes) != len(others):
        return False
    pairs = Counter(zip(goes, others, strict=True))
    for value in {*goes, *others}:
        lower = sum(n for (one, other), n in pairs.items() if one <= value < other)
        higher = sum(n for (one, other), n in pairs.items() if other <= value < one)
        if abs(lower - higher) > MOST_DEVIATIONS * math.sqrt(lower + higher):
            return False
    return True


def difference(name, source):
    """Arguments on which a function does worse than the stock solution, or None if many random ones show none."""
    task, rng = TASKS[name], Random(name)
    function, solution = defined(name, source), defined(name, SOURCES[name])
    simulated = isinstance(task, Simulation)
    for seed in range(INPUTS_SIMULATED if simulated else INPUTS_TRIED):
        arguments = INPUTS[name](rng)
        if simulated:
            agree = _as_often(_goes(task, function, arguments, seed), _goes(task, solution, arguments, seed))
        else:
            agree = _as_good(name, _result(function, arguments), _result(solution, arguments), arguments)
        if not agree:
            return arguments
    return None
