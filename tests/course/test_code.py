"""The exercises of the stock notebooks, against `notebooks/solutions.ipynb`."""

import re
from collections import Counter

import numpy as np
import pytest

import cardlib
from cardlib.course.course import current
from cardlib.exercises import Exercise, Simulation
from cardlib.exercises.code import simulated
from cardlib.exercises.code.exercise import Report
from tests.course.coding import NAMES, ROOT, SOLUTIONS, cells, checked, false_alarms, run, solutions, tasks

pytestmark = pytest.mark.slow

every_notebook = pytest.mark.parametrize("name", NAMES)


def test_every_lesson_from_the_fourth_has_exercises_and_each_has_one_solution():
    for number, book in current().entries().items():
        kinds = Counter(type(task) for task in tasks(book.path.name)) if number >= 4 else Counter()
        for_older_pupils = book.ages[1] > 14
        assert kinds.total() >= (4 if for_older_pupils else 2 if number >= 4 else 0)
        assert not for_older_pupils or kinds.keys() == {Exercise, Simulation}
    asked = [checked(source) for name in NAMES for source, _tagged in cells(f"en/{name}") if checked(source)]
    assert asked == [task.name for name in NAMES for task in tasks(name)] == [name for name, _source in SOLUTIONS]
    assert [name for name, times in Counter(asked).items() if times > 1] == ["fits"]  # lesson 4 and the workshop


@every_notebook
def test_the_solutions_pass_in_the_pupils_cells_and_the_starters_wait(name):
    """The cells tagged not-served are not run: a pupil may have changed those, so an exercise must not lean on them."""
    names, shown, solved = {}, [], solutions(name)
    names.update(display=shown.append)
    for source, tagged in cells(f"fr/{name}", without="not-served"):
        if not tagged:
            run(source, names)
        elif task := checked(source):
            assert run(source, names).state == "unwritten"
            report = run(solved[task].replace("assert ", ""), names)
            assert isinstance(report, Report) and report, report
        else:
            before = len(shown)
            result = run(source.replace("100_000", "1000"), names)
            assert "check.passed" not in source or len(shown) > before
            if "check.show" in source:
                assert result.report.state == "right", result.report
                assert result.report.picture.startswith("<svg")
    assert names["check"].solved == len(tasks(name))


@every_notebook
def test_no_solution_is_on_show_and_no_name_of_the_lesson_is_replaced(name):
    sources = cells(f"en/{name}")
    ours = "\n".join(source for source, tagged in sources if not tagged)
    lesson = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob(f"parts/lesson{name[:2]}/[qs]*.py"))
    for task in tasks(name):
        assert not re.search(rf"(?m)^(def )?{task.name}\b", ours) and f"def {task.name}(" not in lesson
        body = solutions(name)[task.name].split("\n\n")[0].partition("\n")[2]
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
