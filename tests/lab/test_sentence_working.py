"""The Lab's working derives the question that was asked, and ends on its answer."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from cardlib.odds.results import Distribution
from tests.lab.any_question import AMOUNTS, any_question
from tests.lab.judging import check_the_working, solve

UNTILS = ["atleast 1 rank:A", "atleast 2 suit:H", "atleast 3 face", "pair", "three", "book"]


def last_fraction(step):
    """The value that a step comes to, before any rounding of it."""
    values = re.split(" [=≈→] ", step.sum)
    return Fraction([value for value in values if re.fullmatch(r"\d+(/\d+)?", value)][-1])


def test_exactly_five_draws_derives_draw_five():
    *_before, misses, last = solve(pile="pack", until="atleast 1 rank:A", takes="exactly 5").working()
    assert misses.sum.startswith("48/52 × 47/51 × 46/50 × 45/49 = ")
    assert last.text.startswith("Then draw 5 must succeed.")
    assert last_fraction(last) == Fraction(48 * 47 * 46 * 45 * 4, 52 * 51 * 50 * 49 * 48)


@pytest.mark.parametrize(("until", "back"), list(product(UNTILS, (0, 1))))
def test_a_wait_is_worked_out_for_its_own_draw_and_the_one_before(until, back):
    for how, draws in product(AMOUNTS, (5, 8, 30)):
        solved = solve(pile="pack", until=until, back=back, takes=f"{how} {draws}")
        text = " ".join(step.text for step in solved.working())
        named = {int(n) for n in re.findall(r"(?<=draw )\d+|\d+(?= draws)", text)}
        assert named <= {draws - 1, draws}, text
        assert named, text
        check_the_working(solved)


@pytest.mark.parametrize("seed", range(4))
def test_any_working_ends_on_the_answer(seed):
    rng = Random(seed)
    for _ in range(100):
        solved = solve(**any_question(rng))
        if solved.answer is None:
            continue
        last = solved.working()[-1]
        if isinstance(solved.answer, bool):
            assert ("not independent" not in last.text) == solved.answer, solved.text
            assert "independent" in last.text, solved.text
        elif isinstance(solved.answer, Distribution):
            assert last_fraction(last) == solved.answer.mean(), solved.text
        else:
            assert last_fraction(last) == solved.answer, solved.text
        check_the_working(solved)
