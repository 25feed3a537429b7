"""Lesson 5's exam questions, by letting each equally likely result come up in turn."""

from fractions import Fraction
from itertools import cycle, islice


def in_turn(results, goes):
    return list(islice(cycle(results), goes))


def check_expected_frequency(question, _deck):
    facts = question.facts
    is_red = [sector < facts["red"] for sector in range(facts["sectors"])]
    reds = sum(in_turn(is_red, facts["spins"]))
    return [Fraction(reds, facts["spins"]), reds]


def check_relative_frequency_estimate(question, _deck):
    face, more = question.facts["face"], question.facts["more"]
    rolls = [score for score, count in enumerate(question.facts["counts"], 1) for _roll in range(count)]
    assert f" {len(rolls)} " in question.prompt
    twice_as_many = in_turn(rolls, 2 * more)  # which is a whole number of repeats of the table
    return [Fraction(rolls.count(face), len(rolls)), Fraction(twice_as_many.count(face), 2)]


def check_explain_the_claim(question, _deck):
    return [in_turn(range(1, 7), question.facts["more"]).count(question.facts["face"]), None]
