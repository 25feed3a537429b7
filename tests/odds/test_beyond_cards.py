"""Trees whose stages depend on each other, and the normal distribution."""

import math
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from cardlib import Refusal, odds

WEATHER = {"rain": 0.3, "dry": 0.7}
LATE = {"rain": {"late": 0.4, "on time": 0.6}, "dry": {"late": 0.1, "on time": 0.9}}


def test_a_stage_may_depend_on_the_one_before():
    space = odds.stages(WEATHER, lambda sky: LATE[sky])
    assert odds.probability(lambda way: way[1] == "late", space) == Fraction(19, 100)
    assert odds.probability(lambda way: way[0] == "rain", space, lambda way: way[1] == "late") == Fraction(12, 19)


def test_stages_agree_with_a_list_of_every_order():
    bag = ["red"] * 3 + ["blue"] * 2

    def left(*taken):
        return {colour: bag.count(colour) - taken.count(colour) for colour in bag}

    orders = list(permutations(bag, 3))
    assert odds.stages(bag, left, left) == {order: Fraction(orders.count(order), len(orders)) for order in orders}


def test_piles_of_unlike_sizes_do_not_weigh_on_the_stage_before():
    space = odds.stages(["heads", "tails"], lambda side: range(6 if side == "heads" else 2))
    assert odds.probability(lambda way: way[0] == "heads", space) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("stages", "reason"),
    [([{"a": 0.3, "b": 0.6}], "0.9, not 1"), ([WEATHER, []], "no outcomes"), ([range(2000)] * 3, "too many")],
)
def test_a_bad_stage_gets_its_reason(stages, reason):
    with pytest.raises(Refusal, match=reason):
        odds.stages(*stages)


@pytest.mark.parametrize(("low", "high"), [(70, 130), (100, 115), (40, 55), (220, 300)])
def test_a_normal_chance_is_the_area_under_the_curve(low, high):
    x = np.linspace(low, high, 200_001)
    area = np.trapezoid(np.exp(-(((x - 100) / 15) ** 2) / 2), x) / (15 * math.sqrt(2 * math.pi))
    bell = odds.normal(100, 15)
    assert bell.between(low, high) == pytest.approx(area, rel=1e-6, abs=0)
    assert bell.at_most(low) + area + bell.at_least(high) == pytest.approx(1)


def test_a_quantile_undoes_at_most():
    assert odds.normal(100, 15).quantile(odds.normal(100, 15).at_most(130)) == pytest.approx(130)


@pytest.mark.parametrize("numbers", [(0, 0), (0, -1), ("1", 1), (math.nan, 1), (0, math.inf)])
def test_a_bell_needs_a_mean_and_a_spread(numbers):
    with pytest.raises(Refusal):
        odds.normal(*numbers)
