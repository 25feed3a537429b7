"""Lesson 18's exam questions, worked out again by adding one trial at a time."""

from fractions import Fraction

from cardlib.exercises.writing import plain
from tests.course.second_ways import wins


def check_whole_test(question, deck):
    n, k, p, level = (question.facts[name] for name in ("n", "k", "p", "level"))
    sign = ">" if "risen" in question.prompt else "<"
    tail = sum(wins(n, p)[k:] if sign == ">" else wins(n, p)[: k + 1])
    wanted = f"H₀: p = {float(p)} and H₁: p {sign} {float(p)}"
    [hypotheses] = [name for name, label in question.parts[0].options.items() if plain(label) == wanted]
    opening = "There is enough" if tail <= level else "There is not enough"
    [conclusion] = [name for name, label in question.parts[3].options.items() if label.startswith(opening)]
    return [hypotheses, float(tail), "reject" if tail <= level else "keep", conclusion]


def check_two_tailed_region(question, deck):
    n, level, heads = (question.facts[name] for name in ("n", "level", "heads"))
    fair = wins(n, Fraction(1, 2))
    lower = [k for k in range(n + 1) if 2 * sum(fair[: k + 1]) <= level]
    upper = [k for k in range(n + 1) if 2 * sum(fair[k:]) <= level]
    return [max(lower), min(upper), "reject" if heads in lower + upper else "keep"]


def check_two_errors(question, deck):
    n, least, claimed, true = (question.facts[name] for name in ("n", "least", "claimed", "true"))
    return [float(sum(wins(n, claimed)[least:])), float(sum(wins(n, true)[:least])), None]
