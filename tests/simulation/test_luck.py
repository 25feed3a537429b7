"""Replaying shows that the fast path follows its luck. These show that the luck is fair."""

import math
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from cardlib.lab.common import race
from cardlib.lab.whole_games.batch import Luck, pick

N = 60_000
GAMES = np.arange(N)


def assert_even(seen, outcomes):
    tally, p = Counter(seen), 1 / len(outcomes)
    assert set(tally) == set(outcomes)
    assert max(abs(times - N * p) for times in tally.values()) <= 4.5 * math.sqrt(N * p * (1 - p))


@pytest.mark.parametrize("cards", [np.array([0, 1, 7, 12], np.int8), np.array([1, 3, 512, 0xFFFF], np.uint16)])
def test_every_order_is_as_likely(cards):
    assert_even(map(tuple, Luck("a").shuffle(N, cards).tolist()), list(permutations(cards.tolist())))


def test_a_reshuffle_mixes_only_the_cards_that_are_there():
    cards = np.tile(np.array([5, 6, 7, 1, 2], np.int8), (N, 1))
    orders = Luck("b").reshuffle(GAMES, cards, np.full(N, 3))
    assert_even(map(tuple, orders[:, :3].tolist()), list(permutations([5, 6, 7])))


@pytest.mark.parametrize("options", [1, 2, 3, 10, 255])
def test_every_option_is_as_likely(options):
    assert_even(Luck("c").choose(GAMES, np.full(N, options, np.uint8)).tolist(), range(options))


def test_neighbouring_games_choose_independently():
    chosen = Luck("d").choose(np.arange(2 * N), np.full(2 * N, 2, np.uint8))
    assert_even((chosen[::2] * 2 + chosen[1::2]).tolist(), range(4))


@pytest.mark.parametrize("allowed", [[0, 1, 1, 0, 1], [1] * 300])
def test_every_allowed_place_is_as_likely(allowed):
    chosen = np.diff(pick(np.tile(np.array(allowed, bool)[:, None], N), GAMES, Luck("e")), axis=0, prepend=False)
    assert (chosen.sum(axis=0) == 1).all()
    assert_even(chosen.argmax(axis=0).tolist(), np.flatnonzero(allowed).tolist())


def test_reaction_times_have_the_spread_of_the_tables_bots():
    logs = np.log(Luck("f").hesitate(GAMES))
    assert (logs.mean(), logs.std()) == pytest.approx((0, race.SPREAD), abs=0.01)
