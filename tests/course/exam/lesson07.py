"""Lesson 7's exam questions, by listing every pair and every day."""

from fractions import Fraction
from itertools import permutations, product


def share(cases, *beginnings):
    """Of the cases, written as letters, those that begin in one of these ways."""
    return Fraction(sum(case.startswith(beginnings) for case in cases), len(cases))


def branches(cases, first, second):
    after = [share([case for case in cases if case[0] == one], one + two) for one in first for two in second]
    return [share(cases, one) for one in first] + after


def check_two_from_a_bag(question, _deck):
    pairs = list(map("".join, permutations("R" * question.facts["red"] + "B" * question.facts["blue"], 2)))
    return [branches(pairs, "RB", "RB"), share(pairs, "RR"), share(pairs, "RB", "BR")]


def check_tree_with_decimals(question, _deck):
    """A hundred equally likely days: rainy or dry, then late or on time."""
    facts, days = question.facts, []
    for sky, road in product(range(10), repeat=2):
        rains = sky < 10 * facts["rain"]
        late = road < 10 * facts["if_rain" if rains else "if_dry"]
        days.append(("R" if rains else "D") + ("L" if late else "T"))
    return [branches(days, "RD", "LT"), share(days, "RL"), share(days, "RL", "DL")]


def check_same_flavour(question, _deck):
    jar = "".join(flavour * count for flavour, count in zip("LMC", question.facts["counts"], strict=True))
    return share(list(map("".join, permutations(jar, 2))), "LL", "MM", "CC")
