"""Lesson 11's exam questions, by counting a population or listing."""

from collections import Counter
from fractions import Fraction
from itertools import product


def check_medical_test(question, deck):
    """Ten thousand people: each hundred is ill or not, and has the test's results in just the stated shares."""
    ill, found, cleared = question.facts["percents"]
    people = [
        (True, place < found) if hundred < ill else (False, place >= cleared)
        for hundred, place in product(range(100), repeat=2)
    ]
    count, by_health = Counter(people), Counter(is_ill for is_ill, _positive in people)
    first = [Fraction(by_health[is_ill], len(people)) for is_ill in (True, False)]
    second = [Fraction(count[path], by_health[path[0]]) for path in product((True, False), repeat=2)]
    positives = [is_ill for is_ill, positive in people if positive]
    return [first + second, Fraction(len(positives), len(people)), Fraction(sum(positives), len(positives))]


def check_recurrence_from_a_tree(question, deck):
    """Each day is settled by a ten-sided die. The steady value is found by letting many days go by."""
    again, switch, monday = question.facts["tenths"]

    def tomorrow(p):
        days = [(p, again), (1 - p, switch)]
        return sum(weight * Fraction(1, 10) for weight, limit in days for roll in range(10) if roll < limit)

    cycling = sum(second < (again if first < monday else switch) for first, second in product(range(10), repeat=2))
    settled = Fraction(0)
    for _day in range(100):
        settled = tomorrow(settled)
    return [tomorrow, Fraction(cycling, 100), settled.limit_denominator(100)]


def check_dice_given_the_total(question, deck):
    """One die at a time: given the first, how many faces of the second will do?"""
    least, face = question.facts["least"], question.facts["face"]
    enough = wanted = 0
    for first in range(1, 7):
        seconds = range(max(1, least - first), 7)
        enough += len(seconds)
        wanted += len(seconds) if first == face else seconds.count(face)
    return Fraction(wanted, enough)
