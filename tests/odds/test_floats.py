"""A float stands for the fraction that its writer meant. The second method is the same sum in fractions."""

import math
import pickle
import statistics
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Refusal, odds
from cardlib.exercises import Measure, Mistake, Number, Probability, Simulation, Trial, rounded
from tests.odds.listing import shares

DIE = range(1, 7)
TWO_DICE = odds.space(DIE, DIE)


def itself(outcome):
    return outcome


def tenths():
    return odds.distribution(lambda h: h[0] * 0.1 + h[1] * 0.1, TWO_DICE)


# Each is worked out twice: with n=float, and with n=Fraction.
MEASURES = {
    "tenths": lambda h, n: h[0] * n("0.1") + h[1] * n("0.1"),
    "thirds": lambda h, n: h[0] / n("3") + h[1] / n("3"),
    "gain": lambda h, n: h[0] * n("0.1") + h[1] * n("0.1") - n("0.7"),
    "squared gap": lambda h, n: (h[0] * n("0.1") + h[1] * n("0.1") - n("0.7")) ** 2,
    "change": lambda h, n: n("20") - h[0] * n("2.85") - h[1] * n("2.85") - n("0.05"),
    "large stake": lambda h, n: (n("1000") + h[0] * n("0.01")) - (n("1000") + h[1] * n("0.01")),
    "interest": lambda h, n: n("1.1") ** (h[0] - 1) * n("1.1") ** (h[1] - 1),
    "ratio": lambda h, n: h[0] * n("0.1") / (h[1] * n("0.7")),
    "tiny": lambda h, n: h[0] * n("1e-30") + h[1] * n("1e-30"),
    "huge": lambda h, n: h[0] * n("1.1e30") + h[1] * n("1.1e30"),
}


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
def test_outcomes_in_floats_are_those_in_fractions(measure):
    found = odds.distribution(lambda h: measure(h, float), TWO_DICE)
    exact = [measure(h, Fraction) for h in product(DIE, DIE)]
    assert found == shares(map(float, exact))
    assert found.mean() == statistics.mean(exact)
    assert found.variance() == statistics.pvariance(exact)


def test_floats_inside_tuples_are_merged_too():
    assert len(odds.distribution(lambda h: ("total", h[0] * 0.1 + h[1] * 0.1), TWO_DICE)) == 11


def test_dealt_outcomes_are_merged_too():
    found = odds.distribution(lambda h: h[0] * 0.1 + h[1] * 0.1, odds.deal(DIE, 2, 2000, seed=1, replace=True))
    assert len(found) == 11
    assert found[0.1 + 0.2] == found.at_most(0.3) - found.at_most(0.2)


@pytest.mark.parametrize("outcome", [0.3, 0.1 + 0.2, 0.7 - 0.4, Fraction(3, 10), np.float64(0.3), np.float32(0.3)])
def test_an_outcome_is_found_however_it_was_worked_out(outcome):
    found = pickle.loads(pickle.dumps(tenths()))
    assert outcome in found
    assert found[outcome] == Fraction(2, 36)
    assert found.get(outcome) == Fraction(2, 36)
    assert found.at_most(outcome) == Fraction(3, 36)
    assert found.at_least(outcome) == Fraction(35, 36)
    assert odds.probability([outcome], [a * 0.1 + b * 0.1 for a, b in TWO_DICE]) == Fraction(2, 36)


def test_a_float_finds_outcomes_that_are_exact():
    assert odds.distribution(lambda h: Fraction(sum(h), 10), TWO_DICE).at_least(0.2) == 1
    assert odds.binomial(3, 0.5)[0.1 * 3 * 10] == Fraction(1, 8)
    assert odds.wait(DIE, [6], replace=True).at_least(0.1 * 3 * 10) == Fraction(25, 36)


def test_what_is_only_near_an_outcome_is_not_that_outcome():
    assert tenths()[0.3000000001] == 0
    assert tenths().at_most(math.inf) == 1


def test_the_table_shows_what_was_meant():
    assert [row[0] for row in odds.Distribution.of({0.1 + 0.2: 1, 1 / 3: 1}).rows()[1:]] == ["0.3", "1/3"]


@pytest.mark.parametrize(
    "make", [odds.Distribution.of, odds.Distribution, lambda ways: odds.distribution(itself, ways)]
)
def test_the_variance_of_outcomes_with_decimals(make):
    assert make({-0.5: 3, 1.5: 1}).variance() == statistics.pvariance(map(Fraction, [-0.5, -0.5, -0.5, 1.5]))


@pytest.mark.parametrize(
    ("p", "meant"),
    [
        (1 / 6, Fraction(1, 6)),
        (1 - 5 / 6, Fraction(1, 6)),
        (4 / 52 * 3 / 51, Fraction(1, 221)),
        (1 / 51 * (1 / 33), Fraction(1, 1683)),
        (1 - 0.9999, Fraction(1, 10_000)),
        (1 / 2598960, Fraction(1, 2598960)),
        (sum(0.1 for _tenth in range(10)), 1),
        (0.333, Fraction(333, 1000)),
        (0.3333333333, Fraction(3333333333, 10**10)),
        (1e-300, Fraction(1, 10**300)),
        (0.5**60, Fraction(1, 2**60)),
        (1 - 0.5**48, 1 - Fraction(1, 2**48)),
        (0.99999999999999, 1 - Fraction(1, 10**14)),
    ],
)
def test_a_chance_is_the_fraction_that_was_meant(p, meant):
    assert odds.binomial(2, p)[2] == meant**2
    assert odds.Chance(p) == meant


@given(st.fractions(0, 1, max_denominator=5000))
def test_every_simple_fraction_survives_being_a_float(p):
    assert odds.Chance(float(p)) == p


@given(st.integers(1, 10**14 - 2), st.integers(-300, 290))
def test_neighbouring_decimals_of_fourteen_digits_are_never_merged(digits, size):
    assert len(odds.Distribution.of({float(f"{digits}e{size}"): 1, float(f"{digits + 1}e{size}"): 1})) == 2


@pytest.mark.parametrize(
    "outcomes",
    [
        [0.0, 1e-20, 2e-20, 0.1],
        [0.0, 5e-324, 0.1],
        [0.0, 2.0**-60, 1.0],
        [0.1, 0.0, *(0.5**k for k in range(120))],
        [1.0, 1 + 2**-40, 1 + 1e-13],
        [1e15, 1e15 + 0.5, 1e15 + 1],
        [1 / 3, 1 / 3 + 1e-12, 0.333333333333],
    ],
    ids=range(7),
)
def test_outcomes_that_truly_differ_stay_apart(outcomes):
    assert len(odds.distribution(itself, outcomes)) == len(outcomes)


TAKING_CHANCES = [
    odds.Distribution.of,
    lambda chances: odds.probability(["a"], chances),
    lambda chances: odds.space(chances, DIE),
    lambda chances: odds.draws(chances, 2, replace=True),
    lambda chances: odds.deal(chances, 2, 5, replace=True),
    lambda chances: odds.wait(chances, ["a"], replace=True),
    lambda chances: Trial.of(chances, 1, bool),
]


@pytest.mark.parametrize("take", TAKING_CHANCES)
@pytest.mark.parametrize(
    ("chances", "total"), [([0.3] * 3, "0.9"), ([0.333] * 3, "0.999"), ([1, 0.5], "1.5"), ([Fraction(1, 3)] * 2, "2/3")]
)
def test_chances_that_do_not_add_up_to_one_are_refused(take, chances, total):
    with pytest.raises(Refusal, match=f"add up to {total}, not 1"):
        take(dict(zip("abc", chances, strict=False)))


@pytest.mark.parametrize(
    ("weights", "first"),
    [
        ([1 / 3] * 3, Fraction(1, 3)),
        ([0.1, 0.2, 0.7], Fraction(1, 10)),
        ([1 - 0.9 - 0.05, 0.05, 0.9], Fraction(1, 20)),
        ([0.5**48, 1 - 0.5**48], Fraction(1, 2**48)),
        ([12.5, 87.5], Fraction(1, 8)),
    ],
)
def test_chances_that_add_up_are_exact(weights, first):
    assert odds.probability([0], dict(enumerate(weights))) == first


@pytest.mark.parametrize("p", [1e-20, 1 / math.pi])
def test_chances_may_miss_one_by_a_rounding_error(p):
    assert float(odds.probability(["a"], {"a": p, "b": 1 - p})) == pytest.approx(p, rel=1e-12, abs=0)


def test_a_part_of_a_distribution_is_still_a_space():
    spinner = {1: 0.1, 2: 0.2, 3: 0.7}
    assert odds.probability([1], odds.event([1, 2], spinner)) == Fraction(1, 3)
    assert odds.distribution(itself, spinner, given=[1, 2])[1] == Fraction(1, 3)


def test_an_experiment_takes_chances_in_floats():
    assert Trial.of({"six": 1 / 6, "other": 5 / 6}, 2, lambda h: h == ("six", "six"), replace=True).exact * 36 == 1


def test_a_total_of_goes_takes_a_chance_in_a_float():
    assert Measure.total(Trial.of(DIE, 1, lambda h: h == (6,), exact=1 / 6), 2).chances[2] == Fraction(1, 36)


def test_a_measure_may_miss_a_whole_number_by_a_rounding_error():
    measure = Measure.of(DIE, 2, lambda h: (h[0] * 0.1 + h[1] * 0.1 - 0.7) * 10, replace=True)
    assert measure.chances == shares(a + b - 7 for a, b in TWO_DICE)
    assert type(measure.run(Random(1)).number) is int


def test_a_measure_takes_whole_outcomes_that_are_floats():
    measure = Measure.of(DIE, 1, sum, chances=odds.distribution(float, DIE))
    assert [label for label, _goes, _chance in measure.bars({})] == list("123456")


def test_a_half_in_a_float_answer_rounds_up():
    assert rounded(0.1235) == "0.124"
    assert Number(prompt="", answer=2.675, places=2).mark("2.68").right


def test_a_float_answer_may_be_certain():
    assert Probability(prompt="", answer=0.7 + 0.2 + 0.1).mark("1").right


def test_a_mistake_in_a_float_is_named():
    question = Number(prompt="", answer=3, mistakes=[Mistake(0.1 * 3, "That is in tenths.")])
    assert question.mark("3/10").feedback == "That is in tenths."


def test_a_pupils_simulation_may_round_differently():
    task = Simulation("tenths(rng)", [()], lambda: {k / 10: (6 - abs(k - 7)) / 36 for k in range(2, 13)})
    assert task.mark(lambda rng: rng.randint(1, 6) * 0.1 + rng.randint(1, 6) * 0.1).state == "right"


@pytest.mark.parametrize(("first", "second"), [(0.7, 0.3), (0.9, 0.1)])
def test_a_chance_that_is_the_rest_of_nothing_is_zero(first, second):
    chances = {"a": first, "b": second, "c": 1 - first - second}
    assert odds.probability(["a"], chances) == Fraction(str(first))


def test_two_ways_to_a_number_that_is_no_fraction_give_one_outcome():
    three_dice = odds.space(DIE, DIE, DIE)
    spreads = odds.distribution(np.std, three_dice)
    variances = odds.distribution(lambda dice: statistics.pvariance(map(Fraction, dice)), three_dice)
    assert len(spreads) == len(variances)
    for variance, chance in variances.items():
        assert spreads[math.sqrt(variance)] == chance
        assert spreads.at_most(math.sqrt(variance)) == variances.at_most(variance)
    assert len(odds.distribution(lambda dice: 1.035 ** dice[0] * 1.035 ** dice[1], TWO_DICE)) == 11
