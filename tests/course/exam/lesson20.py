"""Lesson 20's exam questions, worked out again by integrating the density."""

from math import sqrt

from pytest import approx

from cardlib.exercises.writing import plain
from tests.course.second_ways import below, z_below, z_of


def check_normal_probabilities(question, deck):
    facts = question.facts
    gaps = (facts[name] - facts["mean"] for name in ("under", "over", "low", "high"))
    under, over, low, high = (below(gap / facts["deviation"]) for gap in gaps)
    assert "normally distributed" in question.prompt
    return [approx(under), approx(1 - over), approx(high - low)]


def check_inverse_normal(question, deck):
    facts = question.facts
    lighter = 1 - facts["tail"] if "exceeded" in question.parts[0].prompt else facts["tail"]
    limit = facts["mean"] + z_below(lighter) * facts["deviation"]
    return [approx(limit), approx((facts["light"] - facts["mean"]) / z_below(facts["second_tail"]))]


def check_z_test_for_a_proportion(question, deck):
    n, p, seen, level = (question.facts[name] for name in ("n", "p", "seen", "level"))
    sign = ">" if "risen" in question.prompt else "<" if "fallen" in question.prompt else "≠"
    z = z_of(seen, n, p)
    p_value = {">": 1 - below(z), "<": below(z), "≠": 2 * below(-abs(z))}[sign]
    wanted = f"H₀: p = {float(p)} and H₁: p {sign} {float(p)}"
    [hypotheses] = [name for name, label in question.parts[0].options.items() if plain(label) == wanted]
    opening = "There is enough" if p_value <= level else "There is not enough"
    [conclusion] = [name for name, label in question.parts[4].options.items() if label.startswith(opening)]
    assert "standard error" in question.parts[1].prompt and min(n * p, n - n * p) >= 10
    return [hypotheses, approx(sqrt(p * (1 - p) / n)), approx(z), approx(p_value), conclusion]
