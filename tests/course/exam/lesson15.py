"""Lesson 15's exam questions, worked out again by adding one trial at a time."""

from fractions import Fraction
from math import sqrt

from cardlib.exercises.writing import plain


def ways(trials, hits, misses):
    """The weight of 0, 1, 2, ... hits, from the weights of a hit and a miss in one trial."""
    row = [1]
    for _trial in range(trials):
        row = [same * misses + fewer * hits for same, fewer in zip([*row, 0], [0, *row], strict=True)]
    return row


def check_binomial_model(question, deck):
    n, k, p = (question.facts[name] for name in "nkp")
    late = ways(n, p, 1 - p)
    return [float(late[k]), float(sum(late[: k + 1])), float(sum(late[k:]))]


def check_spinner_count(question, deck):
    n, sectors, red = (question.facts[name] for name in ("n", "sectors", "red"))
    reds = ways(n, red, sectors - red)
    mean = Fraction(sum(count * series for count, series in enumerate(reds)), sum(reds))
    variance = sum((count - mean) ** 2 * series for count, series in enumerate(reds)) / sum(reds)
    [model] = [name for name, label in question.parts[0].options.items() if plain(label) == f"B({n}, {mean / n})"]
    return [model, mean, sqrt(variance)]


def check_boxes_of_eggs(question, deck):
    facts = question.facts
    sound, *cracked = ways(facts["eggs"], facts["p"], 1 - facts["p"])
    return [float(sum(cracked)), float(ways(facts["boxes"], sum(cracked), sound)[2]), None]
