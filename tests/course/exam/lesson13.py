"""Lesson 13's exam questions, by the standard library's statistics."""

from itertools import product
from statistics import mean, median


def check_two_bus_routes(question, deck):
    facts = question.facts
    medians = {"A": median(facts["times"]), "B": facts["median_b"]}
    ranges = {"A": max(one - other for one, other in product(facts["times"], repeat=2)), "B": facts["range_b"]}
    assert medians["A"] != medians["B"] and ranges["A"] != ranges["B"]
    return [medians["A"], ranges["A"], min(medians, key=medians.get), min(ranges, key=ranges.get)]


def check_two_trays_of_seedlings(question, deck):
    means = {"A": mean(question.facts["first"]), "B": mean(question.facts["second"])}
    assert means["A"] != means["B"]
    return [means["A"], means["B"], max(means, key=means.get)]


def check_pocket_money(question, deck):
    """What the stem and the model answer say must hold too."""
    first, second = question.facts["first"], question.facts["second"]
    assert mean(second) == median(second) == question.facts["usual"]
    assert median(first) < median(second) and mean(first) > mean(second)
    return [mean(first), median(first), None]
