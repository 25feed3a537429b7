"""Lesson 10's exam questions, by listing."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations


def check_committee(question, deck):
    facts = question.facts
    committees = list(combinations("t" * facts["teachers"] + "s" * facts["students"], facts["size"]))
    wanted = sum(members.count("t") == facts["some"] for members in committees)
    return [len(committees), wanted, Fraction(wanted, len(committees))]


def check_three_counters_at_once(question, deck):
    draws = list(permutations(Counter(question.facts["bag"]).elements(), 3))
    return Fraction(sum(len(set(draw)) == 1 for draw in draws), len(draws))


def check_raffle_tickets(question, deck):
    facts = question.facts
    divisors = [(n % facts["one"] == 0) + (n % facts["other"] == 0) for n in range(1, facts["tickets"] + 1)]
    return [divisors.count(2), sum(map(bool, divisors)), Fraction(divisors.count(0), len(divisors))]
