"""Lesson 8's exam questions, by listing every case. None takes an opposite from 1."""

from fractions import Fraction
from itertools import combinations, product


def share(cases, holds):
    results = list(map(holds, cases))
    return Fraction(sum(results), len(results))


def check_at_least_one(question, _deck):
    is_red = [tenth < 10 * question.facts["red"] for tenth in range(10)]
    rides = list(product(is_red, repeat=question.facts["lights"]))
    return [share(rides, lambda ride: not any(ride)), share(rides, any)]


def check_faulty_in_a_sample(question, _deck):
    facts = question.facts
    is_faulty = [bulb < facts["faulty"] for bulb in range(facts["bulbs"])]
    return share(combinations(is_faulty, facts["taken"]), any)


def check_algebraic_tree(question, _deck):
    def pairs(n):
        return combinations(["blue" if place < question.facts["blue"] else "red" for place in range(n)], 2)

    def both_blue(n):
        return share(pairs(n), lambda pair: pair == ("blue", "blue"))

    return [both_blue, share(pairs(question.facts["size"]), lambda pair: "red" in pair)]
