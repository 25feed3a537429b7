"""Lesson 20, worked out again by integrating the density, by bisection, and by adding the binomial bars."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, exp, sqrt

import pytest
from pytest import approx

from cardlib import exercises
from cardlib.exercises.writing import plain
from tests.course.lessons import SEEDS
from tests.course.second_ways import below, z_below, z_of
from tests.driving import press, show

from parts.lesson20.screens import PERCENTS, SIZES, Area, Growth

HALF = Fraction(1, 2)


def from_a_table(z):
    """What a pupil reads, having rounded z to two places."""
    return round(below(round(float(z), 2)), 4)


def bars(n, p, counts):
    yes, no = p.numerator, p.denominator - p.numerator
    return Fraction(sum(comb(n, k) * yes**k * no ** (n - k) for k in counts), p.denominator**n)


def drawn(name):
    [kind] = [kind for kind in exercises.lesson(20).kinds if kind.id == f"20-{name}"]
    return [kind.draw(seed) for seed in range(SEEDS)]


def accepts(question, value):
    """Both as it stands, and rounded as the question asks."""
    digits = Decimal(f"{value:.8f}")
    return all(question.mark(f"{Context(n, ROUND_HALF_UP).normalize(digits):f}").right for n in (3, 8))


def check_read_the_bell(question, deck):
    """The curve whose slope is steepest at both points."""
    low, high = question.facts["low"], question.facts["high"]
    mean = (low + high) // 2

    def steepest(deviation):
        return mean + max(range(40), key=lambda gap: gap * exp(-((gap / deviation) ** 2) / 2))

    return [mean, next(deviation for deviation in range(1, 40) if steepest(deviation) == high)]


def check_find_z(question, deck):
    return approx(z_of(question.facts["seen"], question.facts["n"], question.facts["p"]))


def shaded_area(question, phi):
    z, asked = question.facts["z"], plain(question.prompt)
    return phi(z) - phi(-z) if "< Z <" in asked else phi(z) if "Z <" in asked else 1 - phi(z)


def check_area_from_z(question, deck):
    return approx(shaded_area(question, below))


def check_fit_to_use(question, deck):
    fewest = {name: min(n * p, n - n * p) for name, (n, p) in question.facts["deals"].items()}
    [fit] = [name for name, expected in fewest.items() if expected >= 5]
    assert fewest[fit] >= 10
    return fit


def check_edge_of_the_bar(question, deck):
    """The area that covers both edges of every bar that counts, and nothing of any other."""
    count, sign = question.facts["count"], question.facts["sign"]

    def holds(value, sign, limit):
        return {"<": value < limit, "≤": value <= limit, ">": value > limit, "≥": value >= limit}[sign]

    def covers(label):
        way, limit = re.search(r"Y (.) ([\d.]+)", plain(label)).groups()
        near = ((k, k + edge) for k in range(count - 2, count + 3) for edge in (-0.49, 0.49))
        return all(holds(k, sign, count) == holds(point, way, float(limit)) for k, point in near)

    [right] = [name for name, label in question.options.items() if covers(label)]
    return right


def corrected_area(question, phi):
    n, p, seen = (question.facts[name] for name in ("n", "p", "seen"))
    return phi(z_of(seen + HALF, n, p)) if "≤" in plain(question.prompt) else 1 - phi(z_of(seen - HALF, n, p))


def check_count_by_the_curve(question, deck):
    n, p, seen = (question.facts[name] for name in ("n", "p", "seen"))
    counts = range(seen + 1) if "≤" in plain(question.prompt) else range(seen, n + 1)
    assert abs(question.answer - bars(n, p, counts)) < 0.01
    return approx(corrected_area(question, below))


def check_standard_error(question, deck):
    n, p = question.facts["n"], question.facts["p"]
    one_hand = p * (1 - p) ** 2 + (1 - p) * p**2  # the variance, by its definition
    return approx(sqrt(n * one_hand) / n)


def tail_area(question, phi):
    z, asked = question.facts["z"], plain(question.prompt)
    return 2 * phi(-abs(z)) if "either" in asked else 1 - phi(z) if "too many" in asked else phi(z)


def check_p_value_from_z(question, deck):
    return approx(tail_area(question, below))


def check_critical_count(question, deck):
    n, p, level = (question.facts[name] for name in ("n", "p", "level"))
    return next(k for k in range(int(n * p), n) if 2 * (1 - below(z_of(k, n, p))) <= level)


@cache
def red_hand():
    hands = list(combinations([0, 1] * 26, 3))
    return Fraction(sum(sum(hand) >= 2 for hand in hands), len(hands))


def check_prediction():
    return "rarely" if 1100 < 1 / bars(1000, red_hand(), range(550, 1001)) < 1300 else "another"


def check_experiment():
    return {k: bars(1000, red_hand(), [k]) for k in range(1001)}


def story():
    z = z_of(550, 1000, HALF)
    return {
        "tail": float(bars(1000, HALF, range(550, 1001))),
        "corrected": 1 - below(z_of(549.5, 1000, HALF)),
        "error": 0.05 / z,
        "z": z,
        "p_value": 1 - below(z),
        "enough": 10,
        "middle": Fraction(95, 100),
        "critical": z_below(0.975),
    }


def check_figures():
    return approx(story())


def prose_figures():
    known = story()
    given = [0, 1, 5, 10, 11, 18, 20, 55, 0.5, 0.55, 500, 549.5, 550, 550.5, 1000]
    within = [f"{2 * below(z) - 1:.{places}%}" for z, places in ((1, 0), (2, 0), (3, 1))]
    three_figures = [f"{known[name]:.3g}" for name in ("tail", "corrected", "p_value", "error", "z")]
    few = f"{float(bars(20, HALF, range(11, 21))):.0%}"
    return [*given, *within, *three_figures, few, f"{1000 * known['error']:.1f}", f"{known['p_value']:.4f}"]


@pytest.mark.parametrize(
    ("name", "found"),
    [("area-from-z", shaded_area), ("count-by-the-curve", corrected_area), ("p-value-from-z", tail_area)],
)
def test_a_pupil_with_a_table_is_right(name, found):
    for question in drawn(name):
        assert accepts(question, found(question, from_a_table)), question.facts


def test_a_pupil_with_a_table_is_right_in_the_exam():
    for question in drawn("normal-probabilities"):
        facts = question.facts
        ends = (facts[name] - facts["mean"] for name in ("under", "over", "low", "high"))
        under, over, low, high = (from_a_table(gap / facts["deviation"]) for gap in ends)
        assert all(map(accepts, question.parts, [under, 1 - over, high - low])), facts
    for question in drawn("inverse-normal"):
        facts, (limit, spread) = question.facts, question.parts
        z = round(z_below(1 - facts["tail"] if "exceeded" in limit.prompt else facts["tail"]), 2)
        assert accepts(limit, facts["mean"] + z * facts["deviation"]), facts
        assert accepts(spread, (facts["light"] - facts["mean"]) / round(z_below(facts["second_tail"]), 2)), facts
    for question in drawn("z-test-for-a-proportion"):
        z = z_of(*(question.facts[name] for name in ("seen", "n", "p")))
        assert accepts(question.parts[3], from_a_table(-abs(z)) * (2 if "changed" in question.prompt else 1))


def test_the_samples_proportion_in_the_standard_error_costs_one_mark():
    for question in drawn("z-test-for-a-proportion"):
        n, p, seen, level = (question.facts[name] for name in ("n", "p", "seen", "level"))
        error = float(f"{sqrt(seen / n * (1 - seen / n) / n):.3g}")
        z = round((seen / n - p) / error, 2)
        p_value = below(-abs(z)) * (2 if "changed" in question.prompt else 1)
        if abs(p_value - level) > 0.002:
            entry = [question.solved_entry()[0], str(error), f"{z:.2f}", f"{p_value:#.3g}", str(int(p_value > level))]
            verdict, share = question.grade(entry)
            assert (verdict.mistake, share) == ("20-error-from-sample", Fraction(4, 5)), entry


@pytest.mark.parametrize("percent", PERCENTS)
def test_the_growing_bars_and_their_curve_have_the_tails_shown(percent):
    screen, p = show(Growth()), Fraction(percent, 100)
    press(screen, "percent", percent)
    for place, n in enumerate(SIZES):
        html = press(screen, "size", str(place))
        least = int(re.search(r"Solid bars, from (\d+)", html)[1])
        tails = [bars(n, p, range(least, n + 1)), *(1 - below(z_of(x, n, p), 1000) for x in (least - HALF, least))]
        for shown, tail in zip(re.findall(r"<td>([\d.]+)%", html), tails, strict=True):
            assert float(shown) == approx(100 * float(tail), abs=0.501 / 10 ** len(shown.partition(".")[2]))
        assert ("is fit to use" in html) == (n * p >= 10)


@pytest.mark.parametrize("hundredths", [-350, -128, 0, 196])
def test_the_shaded_area_is_the_one_read(hundredths):
    screen, z = show(Area()), hundredths / 100
    press(screen, "slide", str(hundredths))
    middle = below(abs(z)) - below(-abs(z))
    for side, area in {"below": below(z), "above": 1 - below(z), "inside": middle, "outside": 1 - middle}.items():
        assert f'≈ {area:.4f}"' in press(screen, "side", side)
    assert f"at about {round(500 + z * sqrt(250), 1):g}." in screen.html


def test_a_nudge_stops_at_the_end_of_the_slider():
    screen = show(Area())
    press(screen, "slide", "349")
    assert [press(screen, "nudge", step) and screen.hundredths for step in (1, 1, -1)] == [350, 350, 349]
