"""The exercises of the stock notebooks, against `notebooks/solutions.ipynb`."""

import ast
import json
import linecache
import re
from functools import cache
from importlib import import_module
from math import exp, lgamma, log

import numpy as np
import pytest

import cardlib
from cardlib.course.course import current
from cardlib.exercises import Exercise, Simulation
from cardlib.exercises.code import simulated
from cardlib.exercises.code.exercise import Report
from cardlib.paths import notebooks_folder

ROOT = notebooks_folder()
NAMES = sorted(path.name for path in (ROOT / "en").glob("*.ipynb") if b"Checker(" in path.read_bytes())
every_notebook = pytest.mark.parametrize("name", NAMES)


@cache
def cells(path):
    found = json.loads((ROOT / path).read_bytes())["cells"]
    return [
        ("".join(cell["source"]), "exercise" in cell["metadata"].get("tags", []))
        for cell in found
        if cell["cell_type"] == "code"
    ]


def checked(source):
    found = re.search(r"(?m)^(?:assert )?check\((\w+)\)", source)
    return found and found[1]


SOLUTIONS = [(checked(source), source) for source, _tagged in cells("solutions.ipynb") if checked(source)]


def tasks(name):
    [module] = re.findall(r"from (parts\S+) import exercises", "".join(source for source, _ in cells(f"en/{name}")))
    return import_module(module).exercises()


def run(source, names):
    """As a kernel would. Gives the value of the last line."""
    file = f"<cell {len(linecache.cache)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return last and eval(compile(ast.Expression(last.value), file, "eval"), names)


def test_every_lesson_for_thirteen_and_up_has_exercises_and_each_has_one_solution():
    for book in current().entries().values():
        if book.ages[0] >= 13:
            assert [type(task) for task in tasks(book.path.name)][:3] == [Exercise, Exercise, Simulation]
    asked = [checked(source) for name in NAMES for source, _tagged in cells(f"en/{name}") if checked(source)]
    assert asked == [task.name for name in NAMES for task in tasks(name)] == [name for name, _source in SOLUTIONS]
    assert len(set(asked)) == len(asked) >= 40


@every_notebook
def test_the_solutions_pass_in_the_pupils_cells_and_the_starters_wait(name):
    """Only the imports of the other cells are run, so an exercise can lean on nothing else."""
    names, shown = {}, []
    names.update(display=shown.append, lesson=None)
    for source, tagged in cells(f"fr/{name}"):
        if not tagged:
            imports = [step for step in ast.parse(source).body if isinstance(step, ast.Import | ast.ImportFrom)]
            exec(ast.unparse(imports), names)
        elif task := checked(source):
            assert run(source, names).state == "unwritten"
            report = run(dict(SOLUTIONS)[task].replace("assert ", ""), names)
            assert isinstance(report, Report) and report, report
        else:
            before = len(shown)
            run(source.replace("100_000", "1000"), names)
            assert "check.passed" not in source or len(shown) > before
    assert names["check"].solved == len(tasks(name))


@every_notebook
def test_no_solution_is_on_show_and_no_name_of_the_lesson_is_replaced(name):
    sources = cells(f"en/{name}")
    ours = "\n".join(source for source, tagged in sources if not tagged)
    lesson = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob(f"parts/lesson{name[:2]}/[qs]*.py"))
    for task in tasks(name):
        assert not re.search(rf"(?m)^(def )?{task.name}\b", ours) and f"def {task.name}(" not in lesson
        body = dict(SOLUTIONS)[task.name].split("\n\n")[0].partition("\n")[2]
        assert body not in "\n".join(source for source, _tagged in sources)


def drawing_from(task, chances):
    """A function that really has these chances."""
    known = {}

    def function(*arguments):
        *case, rng = arguments
        goes = case.pop() if task.at_once else None
        if repr(case) not in known:
            found = simulated._as_chances(chances(*case))
            known[repr(case)] = list(found), np.array(list(map(float, found.values())))
        values, weights = known[repr(case)]
        return rng.choice(values, goes, p=weights / weights.sum()) if goes else rng.choices(values, weights)[0]

    return function


@every_notebook
def test_each_usual_mistake_fails_and_is_named(name):
    for task in tasks(name):
        for mistake in task.mistakes:
            wrong = drawing_from(task, mistake.value) if isinstance(task, Simulation) else mistake.value
            report = task.mark(wrong)
            assert report.state == "wrong" and mistake.feedback in report.lines, (task.name, mistake.feedback, report)


def false_alarms(task):
    """The exact binomial probability of each count that would fail, added over all the events of all the cases."""
    n, limit, total = task.goes, task.limit(), 0.0
    for p in (float(p) for chances in task.expected() for *_event, p in simulated.events(chances) if 0 < float(p) < 1):
        for start, step in ((int(n * p), -1), (int(n * p) + 1, 1)):
            for k in range(start, n + 1 if step > 0 else -1, step):
                chance = exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(p) + (n - k) * log(1 - p))
                total += chance * (simulated.surprise(k, n, p) > limit)
                if chance < 1e-18:
                    break
    return total


@every_notebook
def test_a_right_simulation_fails_less_than_once_in_a_hundred_thousand(name):
    for task in tasks(name):
        if isinstance(task, Simulation):
            assert 0 < false_alarms(task) < 1e-5


def test_the_workshops_bot_plays_whole_games():
    names = {}
    for name in ("linked", "fits", "playable", "choose", "my_bot"):
        run(dict(SOLUTIONS)[name].partition("assert ")[0], names)
    runs = cardlib.simulate(cardlib.ColorAddict, games=10, seed=1, bots=names["my_bot"], players=2)
    assert runs.wins.any(axis=1).all()
