"""Lesson 14's exam questions, worked out again by listing the people, and a hundred equally likely trials."""

from fractions import Fraction
from itertools import product


def share(cases):
    return Fraction(sum(cases), len(cases))


def check_frequency_tree_in_parts(question, deck):
    facts = question.facts
    groups = {"first": facts["new"], "second": facts["total"] - facts["new"]}
    people = [(name, Fraction(place, size) < facts[name]) for name, size in groups.items() for place in range(size)]
    return [
        [*groups.values(), *map(people.count, product(groups, [True, False]))],
        share([passed for _name, passed in people]),
        share([name == "first" for name, passed in people if passed]),
    ]


def check_independence_test(question, deck):
    rows = question.facts["rows"]
    students = [
        (row == 0, column == 0) for row, column in product(range(2), repeat=2) for _ in range(rows[row][column])
    ]
    cycling, glasses = (share(answers) for answers in zip(*students, strict=True))
    multiplies = share([a and b for a, b in students]) == cycling * glasses
    return [cycling, share([a for a, b in students if b]), "yes" if multiplies else "no"]


def check_two_alarms(question, deck):
    trials = list(product(*([tenth < 10 * question.facts[name] for tenth in range(10)] for name in "ab")))
    return [share([all(alarms) for alarms in trials]), share([any(alarms) for alarms in trials]), None]
