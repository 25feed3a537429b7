import math
import subprocess
import sys
from math import comb

import numpy as np
import pytest

from cardlib import Refusal
from cardlib.simulation.intervals import mean, proportion


@pytest.mark.parametrize(("k", "n"), [(1, 2), (3, 10), (81, 263), (1, 100_000), (99, 100)])
def test_each_end_of_wilsons_interval_is_1_96_standard_errors_away(k, n):
    found = proportion(k, n)
    assert found.low < found.value == k / n < found.high
    for p in (found.low, found.high):
        assert abs(k / n - p) / math.sqrt(p * (1 - p) / n) == pytest.approx(1.959964)


def test_never_and_always_still_leave_room_for_doubt():
    assert (proportion(0, 20).low, proportion(20, 20).high) == (0, 1)
    assert proportion(0, 20).high == pytest.approx(1 - proportion(20, 20).low) == pytest.approx(3.8415 / 23.8415, 1e-4)


@pytest.mark.parametrize(("p", "n"), [(0.5, 30), (0.05, 100), (45 / 109, 300)])
def test_about_95_in_100_intervals_hold_the_truth(p, n):
    held = sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1) if p in proportion(k, n))
    assert held == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize("n", [2, 3, 4, 5, 6, 7, 8, 12, 30, 1000])
def test_the_interval_of_a_mean_covers_95_percent_of_students_curve(n):
    values = np.arange(n) ** 1.5
    found = mean(values.tolist())
    assert found.value == pytest.approx(values.mean())
    t, f = found.margin / (values.std(ddof=1) / math.sqrt(n)), n - 1
    x = np.linspace(-t, t, 20_001)
    height = math.exp(math.lgamma((f + 1) / 2) - math.lgamma(f / 2)) / math.sqrt(f * math.pi)
    assert np.trapezoid(height * (1 + x**2 / f) ** (-(f + 1) / 2), x) == pytest.approx(0.95, abs=2e-5)


def test_a_tally_is_the_same_as_its_values():
    assert mean({1: 2, 4: 1, 9: 0}) == mean([1, 4, 1])


def test_one_value_says_nothing_about_the_spread():
    assert mean([3]).margin == math.inf


@pytest.mark.parametrize("ask", [lambda: proportion(0, 0), lambda: proportion(3, 2), lambda: mean([])])
def test_nonsense_is_refused(ask):
    with pytest.raises(Refusal):
        ask()


def test_numpy_is_not_loaded_until_games_are_played():
    code = """
import sys, cardlib.simulation.intervals, cardlib.lab.house_rules.variants, cardlib.cli.simulate
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
