from itertools import pairwise, product

import pytest

from cardlib.unit.tracing import DAY, FORGET, GUESS, LEARN, PRIOR, SLIP, Answer, Standing, traced


def after(outcomes, days=None):
    answers = [Answer(DAY * (days[n] if days else 0), "kind", one == "R") for n, one in enumerate(outcomes)]
    return traced(answers, {"kind": "skill"})["skill"]


def by_listing(outcomes):
    """Every history of having the skill and not having it, weighed by how likely it makes these answers."""
    weights = {True: 0, False: 0}
    for history in product((True, False), repeat=len(outcomes) + 1):
        weight = PRIOR if history[0] else 1 - PRIOR
        for outcome, (had, has) in zip(outcomes, pairwise(history), strict=True):
            right, keeps = (1 - SLIP, 1 - FORGET) if had else (GUESS, LEARN)
            weight *= (right if outcome == "R" else 1 - right) * (keeps if has else 1 - keeps)
        weights[history[-1]] += weight
    return weights[True] / sum(weights.values())


def test_the_estimate_is_that_of_listing_every_history():
    for length in range(6):
        for outcomes in product("RW", repeat=length):
            assert after(outcomes).known == pytest.approx(by_listing(outcomes))


@pytest.mark.parametrize(
    ("outcomes", "standing"),
    [
        ("", Standing.UNKNOWN),
        ("R", Standing.UNKNOWN),
        ("W", Standing.UNKNOWN),
        ("RR", Standing.SECURE),
        ("WW", Standing.GAP),
        ("RW", Standing.LEARNING),
        ("WWRRR", Standing.SECURE),
        ("R" * 50 + "W", Standing.LEARNING),
        ("R" * 50 + "WWW", Standing.GAP),
    ],
)
def test_what_is_said(outcomes, standing):
    assert after(outcomes).standing is standing


def test_a_secure_skill_comes_back_at_widening_gaps_until_it_is_missed():
    days, gaps = [0, 0], []
    for _review in range(6):
        estimate = after("R" * len(days), days)
        gaps.append(next(gap for gap in range(999) if estimate.is_due(DAY * (days[-1] + gap))))
        days.append(days[-1] + gaps[-1])
    assert gaps == [2, 5, 12, 30, 75, 75]
    assert after("R" * len(days) + "WRR", [*days, 200, 200, 200]).is_due(DAY * 202)
