"""Experiments that give a number, against plain listing."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

from cardlib import odds
from cardlib.cli._checking import settles
from cardlib.errors import Refusal
from cardlib.exercises import Measure, Outcome, Trial
from cardlib.exercises.measures import binned
from cardlib.games.cards import PACK
from cardlib.simulation.tally import Tally

PILE = ["red"] * 3 + ["blue"] * 2


def reds(hand):
    return hand.count("red")


def listed(measure, outcomes):
    ways = Counter(map(measure, outcomes))
    return {value: Fraction(n, ways.total()) for value, n in ways.items()}


def test_a_hand_is_measured_with_and_without_putting_back():
    assert Measure.of(PILE, 3, reds).chances == listed(reds, permutations(PILE, 3))
    assert Measure.of(PILE, 3, reds, replace=True).chances == listed(reds, product(PILE, repeat=3))
    first_red = Measure.of(PILE, 3, reds, given=lambda hand: hand[0] == "red")
    assert first_red.chances == listed(reds, (hand for hand in permutations(PILE, 3) if hand[0] == "red"))
    assert Measure.of(PACK, 10, sum, by=lambda card: card.rank == "A").exact == Fraction(10, 13)


def test_a_total_counts_events_or_adds_numbers():
    assert Measure.total(Trial.of(PILE, 1, reds), 4).chances == listed(reds, product(PILE, repeat=4))
    pairs = list(map(reds, permutations(PILE, 2)))
    assert Measure.total(Measure.of(PILE, 2, reds), 3).chances == listed(sum, product(pairs, repeat=3))


def test_a_wait_counts_the_draw_that_ends_it():
    wait = Measure.until(PILE, lambda card: card == "blue")
    assert wait.chances == listed(lambda order: order.index("blue") + 1, permutations(PILE))
    go = wait.run(Random(3))
    assert go.cards.index("blue") + 1 == go.number == len(go.cards) and wait.listed == [1, 2, 3, 4]


@pytest.mark.parametrize(
    "trial",
    [
        Measure.until(PACK, lambda card: card.rank == "A", replace=True),
        Measure.until(PACK, lambda card: card.rank == "A"),
        Measure.until(["red"] * 9 + ["blue"], lambda card: card == "red", replace=True),
        Measure.total(Trial.of(PILE, 1, reds), 100),
        Measure.of(PILE, 2, lambda hand: 50 * reds(hand) - 50),
    ],
)
def test_the_bars_hold_every_go_and_all_the_chance(trial):
    rng = Random(1)
    seen = Counter(trial.run(rng).number for _go in range(300))
    _labels, goes, chances = zip(*trial.bars(seen), strict=True)
    assert sum(goes) == 300 and sum(chances) == 1 and len(goes) <= 26
    assert "exact" in trial.chart(seen, True) and "exact" not in trial.chart(seen, False)


def test_an_uncounted_measure_is_drawn_from_what_was_seen():
    trial = Measure.of(PILE, 2, reds, chances=None)
    assert trial.exact is None and trial.bars({0: 1, 2: 4}) == [("0", 1, None), ("1", 0, None), ("2", 4, None)]
    assert trial.chart({}, True)


@pytest.mark.parametrize("value", [0.5, "red", None, 10**9, float("nan")])
def test_only_whole_numbers_are_pooled(value):
    with pytest.raises(Refusal, match="whole number"):
        Measure.of(PILE, 1, lambda _hand: value)


def test_the_check_finds_a_wrong_distribution_with_the_right_mean():
    right = Measure.of(PILE, 2, reds)
    settles(right)
    wrong = replace(right, chances=odds.binomial(2, Fraction(3, 5)))
    assert wrong.exact == right.exact and wrong.stamp != right.stamp
    with pytest.raises(Refusal, match="is said to be"):
        settles(wrong)


def test_a_go_that_succeeds_counts_once_whatever_true_value_it_gave():
    def run(rng):
        return Outcome(reds(rng.sample(PILE, 2)))  # 0, 1 or 2

    series = Measure.total(replace(Trial.of(PILE, 2, reds), run=run), 3)
    goes = [series.run(Random(seed)) for seed in range(50)]
    assert all(series.can_give(go.number) and go.remark().count("✓") == go.number for go in goes)


@pytest.mark.parametrize("others", [1999, 99_999])
def test_a_wait_that_is_mostly_longer_than_its_list_has_bars(others):
    chances = odds.wait({"ace": 1, "other": others}, "ace".__eq__, times=3, replace=True)
    bars = binned(chances, Tally([10**7]))
    assert sum(bar.chance for bar in bars) == 1
    assert bars[-1].label.endswith("+")
    assert bars[-1].goes == 1
    assert max(bar.chance for bar in bars) < 0.2
