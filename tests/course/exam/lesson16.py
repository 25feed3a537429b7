"""Lesson 16's exam questions, worked out again by following those who still wait, and by listing the orders."""

from fractions import Fraction
from itertools import combinations, product


def endings(one_in, tries):
    """The share of all waits that end on each try."""
    waiting, ended = Fraction(1), []
    for _try in range(tries):
        ended.append(waiting / one_in)
        waiting -= ended[-1]
    return ended


def check_first_six(question, deck):
    faces, k, most = (question.facts[name] for name in ("faces", "k", "most"))
    series = list(product(range(1, faces + 1), repeat=k))
    return [
        Fraction(sum(rolls[-1] == 6 and 6 not in rolls[:-1] for rolls in series), len(series)),
        lambda n: 1 - sum(endings(faces, n)),
        float(sum(endings(faces, most))),
    ]


def check_first_faulty(question, deck):
    one_in, more, seen = (question.facts[name] for name in ("one_in", "more", "seen"))
    ended = endings(one_in, 20 * one_in)
    mean = sum(bulbs * float(share) for bulbs, share in enumerate(ended, 1))
    given = sum(ended[seen : seen + more]) / (1 - sum(ended[:seen]))
    return [round(mean, 4), float(1 - sum(ended[:more])), float(given)]


def check_until_a_red(question, deck):
    red, blue, most = (question.facts[name] for name in ("red", "blue", "most"))
    orders = list(combinations(range(1, red + blue + 1), red))
    return Fraction(sum(min(places) <= most for places in orders), len(orders))
