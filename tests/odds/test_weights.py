"""Counts and distributions keep their weights; `by=`, waits and the binomial agree with listing every case."""

import pickle
import re
import statistics
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardlib
from cardlib import Deck, Refusal, odds
from cardlib.games.cards import PACK
from cardlib.simulation import intervals
from tests.odds.listing import shares

BAG, REDS = {"red": 3, "blue": 2}, [("red", "red")]
PILES = st.lists(st.integers(0, 5), min_size=1, max_size=6)


def chances(space):
    return odds.distribution(lambda outcome: outcome, space)


def is_ace(card):
    return card.rank == "A"


@pytest.mark.parametrize("bag", [BAG, Counter(BAG), {"red": np.int64(3), "blue": 2.0, "green": 0}])
def test_counts_keep_their_weights(bag):
    assert odds.probability(REDS, odds.draws(bag, 2)) == odds.probability(REDS, odds.hands(bag, 2)) == Fraction(3, 10)
    for space in (odds.space(bag, bag), odds.draws(bag, 2, replace=True)):
        assert odds.probability(REDS, space) == Fraction(9, 25) and len(space) == 25
    assert odds.probability(["red"], odds.event(["red", "blue"], bag)) == Fraction(3, 5)
    assert odds.probability(["red"], odds.space(bag)) == Fraction(3, 5)
    assert 0.3 in odds.probability(REDS, odds.deal(bag, 2, 4000, seed=1)).estimate
    assert odds.wait(bag, ["blue"]).mean() == 2


def test_counts_too_large_to_list_keep_them_too():
    bag = {"red": 30_000, "blue": 20_000}
    for space in (odds.hands(bag, 2), odds.draws(bag, 2)):
        assert odds.probability(REDS, space) == Fraction(30_000 * 29_999, 50_000 * 49_999)
    assert odds.probability(REDS, odds.space(bag, bag)) == Fraction(9, 25)


@pytest.mark.parametrize("spinner", [chances(BAG), {"red": 0.6, "blue": 0.4}])
def test_chances_keep_their_weights(spinner):
    for space in (odds.space(spinner, spinner), odds.space(spinner, BAG), odds.draws(spinner, 2, replace=True)):
        assert odds.probability(REDS, space) == Fraction(9, 25)
    assert odds.probability([("red",)], odds.hands(spinner, 1)) == Fraction(3, 5)
    assert 0.36 in odds.probability(REDS, odds.deal(spinner, 2, 4000, seed=1, replace=True)).estimate
    assert odds.wait(spinner, ["blue"], replace=True).mean() == Fraction(5, 2)
    for take in (odds.hands, odds.draws, odds.deal):
        with pytest.raises(Refusal, match="replace=True"):
            take(spinner, 2)


def test_the_games_questions_and_simulations_take_counts():
    deck = {"red/blue": 30, "pink/pink": 10}
    assert odds.fits("red/blue", 1, deck=deck) == Fraction(29, 39)
    assert odds.fits("red/red", 1, unseen=deck) == Fraction(3, 4)
    assert odds.fits("red/red", 1, seen={"joker": 10}) == Fraction(18, 99)
    assert odds.steal(["red", None], 1, covered={"red": 7})[1] == 0
    assert odds.counts(BAG, 2) == odds.counts([3, 2], 2) and odds.patterns(BAG, 2)[(2,)] == Fraction(2, 5)
    listed = list(Counter(deck).elements())
    assert list(Deck(deck)) == listed
    one, other = (cardlib.simulate(cardlib.ColorAddict, 20, seed=1, deck=cards) for cards in (deck, listed))
    assert np.array_equal(one.moves, other.moves)
    with pytest.raises(Refusal):
        intervals.mean({1: 2.5, 2: 1.5})


def test_numpy_integers_can_be_shown():
    assert repr(odds.Chance(np.int64(3), 8)) == repr(odds.Chance(Fraction(np.int64(3), np.int32(8))))
    assert repr(odds.Chance(np.int64(3), 8)) == "3/8 = 37.5% (about 1 in 2.7)"
    found = odds.Distribution.of(dict(zip(np.arange(2), np.array([1, 3]), strict=True)))
    assert repr(found.mean()) == "3/4 = 0.75" and "75%" in found._repr_html_()


@given(PILES, st.data())
def test_by_agrees_with_listing(pile, data):
    n, by = data.draw(st.integers(0, min(len(pile), 4))), lambda card: card % 3
    assert chances(odds.hands(pile, n, by=by)) == shares(tuple(sorted(map(by, h))) for h in combinations(pile, n))
    assert chances(odds.draws(pile, n, by=by)) == shares(tuple(map(by, h)) for h in permutations(pile, n))
    assert chances(odds.draws(pile, n, True, by)) == shares(tuple(map(by, h)) for h in product(pile, repeat=n))
    assert sum(odds.hands(Counter(pile), n, by=by).values()) == len(list(combinations(pile, n)))


def test_by_on_real_decks():
    space = odds.hands(PACK, 10, by=lambda card: card.rank if card.rank in ("7", "A") else "-")
    assert odds.probability(lambda hand: hand.count("7") == 2 and "A" not in hand, space) == Fraction(86469, 1286390)
    inks = odds.hands(Deck.standard(), 2, by=lambda card: card.ink)  # a joker's is None, which has no order
    assert odds.probability([(None, None)], inks) == Fraction(10 * 9, 110 * 109)


@pytest.mark.parametrize(
    ("cards", "take"), [(PACK, odds.hands), (Deck.standard(), odds.draws), (range(99), odds.hands)]
)
def test_a_refusal_for_size_shows_a_line_that_works(cards, take):
    with pytest.raises(odds.TooLarge) as refusal:
        take(cards, 10)
    line = re.search(r"odds\.\w+\(cards, 10, by=.*?\)", str(refusal.value))[0]
    assert odds.probability(lambda hand: len(hand) == 10, eval(line, {"odds": odds, "cards": cards})) == 1


@given(st.integers(1, 3), st.integers(0, 3), st.data())
def test_a_wait_agrees_with_every_shuffle(wanted, others, data):
    pile, times = [1] * wanted + [0] * others, data.draw(st.integers(1, wanted))
    waits = [[n for n, card in enumerate(order, 1) if card][times - 1] for order in permutations(pile)]
    found = odds.wait(pile, bool, times)
    assert found == shares(waits) and found.variance() == statistics.pvariance(map(Fraction, waits))
    assert found.standard_deviation() == pytest.approx(statistics.pstdev(waits))
    assert found.at_most(2) == Fraction(sum(n <= 2 for n in waits), len(waits))
    again = odds.wait(pile, bool, times, replace=True)
    assert again.at_most(4) == Fraction(sum(sum(h) >= times for h in product(pile, repeat=4)), len(pile) ** 4)
    assert again.at_least(5) == 1 - sum(again[n] for n in range(5))
    assert float(again.mean()) == pytest.approx(sum(n * float(again[n]) for n in range(150)))
    assert float(again.variance() + again.mean() ** 2) == pytest.approx(sum(n * n * again[n] for n in range(150)))


@pytest.mark.parametrize(("times", "cards"), [(1, 110), (2, 110), (2, 200), (2, 202), (3, 110), (10, 52)])
def test_the_likeliest_wait_may_lie_past_those_listed(times, cards):
    waits = odds.wait({"yes": 1, "no": cards - 1}, ["yes"], times, replace=True)
    assert waits.likeliest() == max(1, (times - 1) * cards)  # the first of two that tie
    assert waits.likeliest() in waits or "likeliest" not in waits.chart_heading


def test_the_working_of_a_wait_does_not_count_cards_that_fail_the_test_as_alike():
    step = odds.wait(PACK, lambda card: not is_ace(card), 4, by=lambda card: card.rank).working()[0]
    assert "still waiting after draw 4" in step.text and step.sum.startswith("270713/270725 ")  # four aces go on


def test_the_wait_for_an_ace():
    assert odds.wait(PACK, is_ace).mean() == Fraction(53, 5) and odds.wait(PACK, is_ace, replace=True).mean() == 13
    assert odds.wait(PACK, is_ace).variance().working() and odds.wait(PACK, is_ace, 2, True).mean().working()


def test_the_binomial_agrees_with_throwing_dice():
    sixes = odds.binomial(4, Fraction(1, 6))
    assert sixes == shares(throw.count(6) for throw in product(range(1, 7), repeat=4)) and sixes.working()
    assert odds.binomial(2, 0.1)[2] == Fraction(1, 100) and odds.binomial(3, 1) == {3: 1}


@pytest.mark.parametrize(
    "question",
    [
        lambda: odds.wait(PACK, is_ace, 5),
        lambda: odds.wait(PACK, [], replace=True),
        lambda: odds.probability(bool, odds.wait(PACK, is_ace, replace=True)),
        lambda: odds.binomial(3, 1.5),
        lambda: odds.binomial(3, "often"),
        lambda: odds.binomial(2000, 0.123456789),
        lambda: odds.hands(PACK, 2, by="rank"),
        lambda: odds.hands(PACK, 2, by=list),
        lambda: odds.hands(PACK, 26, by=str),
        lambda: odds.draws({"red": "three"}, 2),
        lambda: odds.deal({"red": -1}, 1),
    ],
)
def test_questions_with_no_answer(question):
    with pytest.raises(Refusal):
        question()


def test_a_simulated_value_never_looks_exact():
    sample = odds.deal(PACK, 52, times=300, seed=1)
    waits = odds.distribution(lambda deck: 1 + [*map(is_ace, deck)].index(True), sample)
    first = odds.probability(lambda deck: is_ace(deck[0]), sample[:200])
    with_interval = [waits.mean(), waits[1], waits[99], waits.at_least(3), waits.at_most(3), first]
    with_interval += [odds.probability([1], waits), pickle.loads(pickle.dumps(waits)).mean()]
    derived = [1 - first, odds.Chance(1 - first), waits.variance(), waits.standard_deviation()]
    derived += [odds.binomial(3, first).mean(), odds.probability([(1, 1)], odds.space(waits, waits))]
    derived += [odds.probability([1], odds.event(lambda n: n < 9, waits))]
    for value in with_interval + derived:
        assert isinstance(value, Fraction)
        for text in (str(value), repr(value), f"{value}", value._repr_html_()):
            assert "about" in text and not re.search(r"\d/\d", text)
    assert all("95% interval" in repr(value) for value in with_interval)
    assert 10.6 in waits.mean().estimate and waits.mean().estimate.trials == 300
    assert not re.search(r"\d/\d", waits.text() + repr(waits.mean().working()) + repr(first.working()))
