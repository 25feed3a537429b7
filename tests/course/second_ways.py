"""Slow and plain methods, which the checks of a lesson and of its exam questions share."""

from fractions import Fraction
from functools import cache
from math import exp, pi, sqrt


@cache
def wins(games, p):
    row = [1]
    for _game in range(games):
        row = [lost * (1 - p) + won * p for lost, won in zip([*row, 0], [0, *row], strict=True)]
    return row


def share(results):
    results = list(results)
    return Fraction(sum(results), len(results))


def table_of(answers):
    """Every cell of the two-way table, from each thing's two answers."""
    sides = ({True}, {False}, {True, False})
    return [sum(one in row and other in column for one, other in answers) for row in sides for column in sides]


def below(z, strips=400):
    """By Simpson's rule, from the middle of the curve."""
    width = float(z) / strips
    weights = [1, *[4, 2] * (strips // 2 - 1), 4, 1]
    return 0.5 + width / 3 * sum(w * exp(-((n * width) ** 2) / 2) for n, w in enumerate(weights)) / sqrt(2 * pi)


@cache
def z_below(area):
    low, high = -5, 5
    for _step in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if below(middle) < area else (low, middle)
    return low


def z_of(value, n, p):
    return float(value - n * p) / sqrt(n * p * (1 - p))
