"""`check` fails wrong code and passes right code, in every stock exercise. tests/benchmarks/mutants.py tries more."""

from random import Random

import numpy as np
import pytest

from cardlib.exercises import Exercise
from tests.course.mutating import mutants
from tests.course.programs import RIGHT, WRONG
from tests.course.solutions import SOURCES, TASKS, TOO_RARE, defined, difference, report, written

pytestmark = pytest.mark.slow

SAMPLE = 2  # mutants of each solution

every_exercise = pytest.mark.parametrize("name", TASKS)


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        (
            "playable",
            "for card in hand:\n    if not fits(card, top):\n        hand.remove(card)\nreturn hand",
            "You remove from a list while you loop over it",
        ),
        (
            "playable",
            "return [card for card in hand\n"
            "        if card.is_joker or top.is_joker or card.word in top.colours or card.ink == top.word]",
            "gives [], but should give ['green/blue']",
        ),
        (
            "choose",
            "options = playable(hand, top)\nfor card in options:\n    if not card.is_joker:\n        return card\n"
            "if len(options) == 1:\n    return options[0]",
            "choose(['joker', 'joker'], 'red/blue') gives None, but should give 'joker'.",
        ),
        ("my_bot", "return moves[0]", "That takes the first move, even a joker."),
    ],
    ids=["removes while looping", "forgets ink on ink", "fails on two jokers", "takes the first move"],
)
def test_the_first_workshop_says_what_is_wrong(name, body, words):
    assert words in repr(report(name, written(name, body)))


@every_exercise
def test_a_pupils_wrong_program_fails_and_is_shown_a_call(name):
    for body in WRONG[name]:
        assert f"{name}(" in repr(report(name, written(name, body))), body


@every_exercise
def test_another_right_program_passes(name):
    for body in RIGHT[name]:
        assert report(name, written(name, body)), body


@every_exercise
def test_a_sample_of_the_mutants_fails_or_is_as_good_as_the_solution(name):
    for mutant in Random(name).sample(mutants(SOURCES[name]), SAMPLE):
        if report(name, mutant) and TOO_RARE not in mutant:
            assert difference(name, mutant) is None, mutant


def holds_things(task):
    return isinstance(task, Exercise) and isinstance(task.cases[0][0], list | dict | np.ndarray)


@pytest.mark.parametrize("name", [name for name, task in TASKS.items() if holds_things(task)])
def test_right_results_do_not_excuse_wiping_an_argument(name):
    solution = defined(name, SOURCES[name])

    def wiping(things, *others):
        result = solution(things, *others)
        if isinstance(things, np.ndarray):
            things.fill(0)
        else:
            things.clear()
        return result

    assert "Work on a copy" in repr(TASKS[name].mark(wiping))


@pytest.mark.parametrize(
    "mutant",
    [
        "if x <= limit and x:",
        "if x < limit or x:",
        "if x < limit:",
        "total = 1",
        "total = total - x",
        "for x in range(1, n):",
        "for x in range(n - 1):",
        "return min(total, n)",
        "return max(n, total)",
        "total = total + x\n        return max(total, n)",
    ],
)
def test_the_mutator_makes_each_sort_of_slip(mutant):
    source = (
        "def f(n, limit):\n    total = 0\n    for x in range(n):\n        if x < limit and x:\n"
        "            total = total + x\n    return max(total, n)"
    )
    assert any(mutant in one for one in mutants(source))


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("cards_needed", "p >= risk", "p > risk"), ("books_in_a_deal", "== 4 for rank in range(ranks)", TOO_RARE)],
)
def test_the_comparison_sees_a_slip_that_seldom_shows(name, right, wrong):
    assert difference(name, SOURCES[name].replace(right, wrong)) is not None
