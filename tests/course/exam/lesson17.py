"""Lesson 17's exam questions, worked out again from lists of equally likely values."""

from fractions import Fraction
from math import comb
from statistics import mean, pvariance


def check_mean_and_variance(question, deck):
    known, hidden = question.facts["known"], question.facts["hidden"]
    scores = [Fraction(score) for score, p in known.items() for _tenth in range(int(10 * p))]
    scores += [Fraction(hidden)] * (10 - len(scores))
    return [Fraction(scores.count(hidden), 10), mean(scores), pvariance(scores)]


def check_profit_of_a_stall(question, deck):
    facts = question.facts
    prizes = {0: facts["top"]} | dict.fromkeys(range(1, facts["winning"] + 1), facts["small"])
    paid = [Fraction(prizes.get(go % 10, 0)) for go in range(facts["goes"])]  # each sector in turn
    return [mean(paid), sum(facts["price"] - prize for prize in paid)]


def check_crate_of_apples(question, deck):
    """With apples that are one standard deviation light or heavy, as a coin decides."""
    facts = question.facts
    n, light, heavy = facts["n"], facts["mean"] - facts["deviation"], facts["mean"] + facts["deviation"]
    totals = {facts["crate"] + k * heavy + (n - k) * light: Fraction(comb(n, k), 2**n) for k in range(n + 1)}
    centre = sum(total * p for total, p in totals.items())

    def mean_square(unit):
        return sum(((total - centre) / unit) ** 2 * p for total, p in totals.items())

    return [centre, mean_square(1), mean_square(facts["gap"])]
