"""Lesson 3's exam questions, by listing sectors and counters."""

from fractions import Fraction
from itertools import cycle, islice


def share(things, wanted):
    return Fraction(sum(thing in wanted for thing in things), len(things))


def check_numbered_spinner(question, _deck):
    return share(question.facts["numbers"], range(question.facts["limit"] + 1, 100))


def check_counters_in_a_ratio(question, _deck):
    facts = question.facts
    bag = list(islice(cycle(["red"] * facts["red"] + ["blue"] * facts["blue"]), facts["total"]))
    assert bag.count("red") * facts["blue"] == bag.count("blue") * facts["red"]
    return [share(bag, ["red"]), bag.count("red")]


def check_missing_probability(question, _deck):
    """On a spinner with a hundred equal sectors."""
    missing, other = question.facts["missing"], question.facts["other"]
    sectors = [colour for colour, p in question.facts["known"].items() for _sector in range(int(100 * p))]
    while len(sectors) < 100:
        sectors.append(missing)
    return [share(sectors, [missing]), share(sectors, [missing, other])]
