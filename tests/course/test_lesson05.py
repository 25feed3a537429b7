"""Lesson 5, worked out again from the cards' text and the binomial formula."""

import re
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from statistics import mean, pstdev

import pytest

from tests.course.word_cards import DECK, share, shared
from tests.driving import press, show

from parts.lesson05.screens import BATCH, Crowd, Streaks


def binomial(n, k, p):
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def check_relative_frequency(question, deck):
    return mean([Fraction(1)] * question.facts["stuck"] + [Fraction(0)] * question.facts["free"])


def check_how_many_to_expect(question, deck):
    top, pile, draws = question.facts.values()
    return sum(bool(shared(pile[n % len(pile)], top)) for n in range(draws))


def check_after_a_streak(question, deck):
    top, pile, streak, misses = question.facts.values()
    fits = [bool(shared(card, top)) for card in pile]
    nexts = [run[-1] for run in product(fits, repeat=streak + 1) if misses not in run[:-1]]
    p = Fraction(sum(nexts), len(nexts))
    assert question.options["same"] == f"{float(p):.0%}"
    return "same" if p == share(top, pile) else "another"


def check_most_trustworthy(question, deck):
    def typical_error(n):
        return sum(binomial(n, k, 0.2) * abs(k / n - 0.2) for k in range(n + 1))

    return sorted(question.options, key=typical_error)


def check_pool_the_results(question, deck):
    return mean(Fraction(n < stuck) for stuck, deals in question.facts["runs"] for n in range(deals))


def check_hidden_pile(question, deck):
    size, draws, hits = question.facts.values()
    return max(range(size + 1), key=lambda fit: binomial(draws, hits, Fraction(fit, size)))


def check_drowned_out(question, deck):
    p, stuck, start, later = question.facts.values()
    return sum(binomial(later, k, p) * Fraction(stuck + k, start + later) for k in range(later + 1))


@cache
def check_experiment():
    misses = [sum(not shared(card, top) for card in DECK) for top in DECK]
    return Fraction(sum(comb(miss, 3) for miss in misses), 110 * comb(109, 3))


@cache
def unlucky(deals):
    return sum(binomial(deals, k, check_experiment()) for k in range(deals * 4 // 10, deals + 1))


def check_prediction():
    return "few" if unlucky(10) > unlucky(100) else "many"


def check_figures():
    return {"few": 10, "many": 100, "unlucky": Fraction(4, 10), "short": unlucky(10), "long": unlucky(100)}


def prose_figures():
    assert round(1 / unlucky(10)) == 8
    percent, later = round(100 * check_experiment()), 990
    more = later * percent // 100
    return [4, 10, 100 * 4 // 10, percent, later, more, 100 * (4 + more) / (10 + later)]


def test_the_robots_draw_together_round_the_exact_chance():
    screen = show(Crowd())
    assert pstdev(screen.shares(10)) > 2 * pstdev(screen.shares(100)) > 4 * pstdev(screen.shares(1000))
    assert mean(screen.shares(1000)) == pytest.approx(check_experiment(), abs=0.01)
    for deals in (10, 1000):
        count = sum(100 * part >= 40 for part in screen.shares(deals))
        assert f'"cl-figure">{count}<' in press(screen, "deals", deals)


def test_no_run_changes_the_next_hand():
    screen, p = show(Streaks()), float(check_experiment())
    for _ in range(5):
        press(screen, "deal")
    for pattern, (stuck, hands) in screen.after.items():
        often = p ** pattern.count("x") * (1 - p) ** pattern.count("o")
        assert hands == pytest.approx(5 * BATCH * often, rel=0.25)
        assert abs(stuck / hands - p) < 4 * (p * (1 - p) / hands) ** 0.5
    strip = re.findall(r'data-hand="(.)"( data-next)?', screen.html)
    assert [bool(ring) for _hand, ring in strip[1:]] == [hand == "x" for hand, _ring in strip[:-1]]
