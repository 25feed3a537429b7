"""Lesson 12's exam questions, by search and listing."""

from fractions import Fraction
from itertools import count, product


def smallest_sample(margin):
    return next(n for n in count(1) if n * margin**2 >= 1)


def check_opinion_poll(question, deck):
    """The interval holds each proportion whose distance d from the sample's has n × d² at most 1."""
    asked, in_favour = question.facts["asked"], question.facts["in_favour"]
    share = Fraction(in_favour, asked)
    held = [p for p in (Fraction(n, 1000) for n in range(1001)) if asked * (p - share) ** 2 <= 1]
    assert share > 0.5 and min(held) != 0.5
    return [share, min(held), "yes" if all(p > 0.5 for p in held) else "no"]


def check_size_of_a_survey(question, deck):
    low, high, times = (question.facts[name] for name in ("low", "high", "times"))
    margin = next(m for m in (Fraction(n, 1000) for n in range(1000)) if low + m == high - m)
    return [margin, smallest_sample(margin), smallest_sample(margin / times)]


def check_taste_test(question, deck):
    cups, rounds, score = (question.facts[name] for name in ("cups", "rounds", "score"))
    scores = [picks.count(0) for picks in product(range(cups), repeat=rounds)]
    as_good = sum(each >= score for each in scores)
    accepted = 20 * as_good < len(scores)
    return [Fraction(scores.count(rounds), len(scores)), Fraction(as_good, len(scores)), "yes" if accepted else "no"]
