"""Lesson 18, worked out again by playing the games one at a time, and by listing short series."""

from fractions import Fraction
from itertools import product

import pytest

from cardlib.exercises.writing import plain
from tests.course.second_ways import wins
from tests.driving import press, show

from parts.lesson18.screens import Errors, Tail

QUARTER, TRUE, LEVEL = Fraction(1, 4), Fraction(36, 100), Fraction(5, 100)


def least(games, p, level):
    return next(k for k in range(games + 2) if sum(wins(games, p)[k:]) <= level)


def check_state_the_hypotheses(question, deck):
    fair, sign = Fraction(1, question.facts["players"]), ">" if "helps" in question.prompt else "≠"
    [right] = [name for name, label in question.options.items() if f"= {fair}. Alternative: p {sign}" in plain(label)]
    return right


def check_p_value(question, deck):
    return sum(wins(question.facts["n"], question.facts["p"])[question.facts["k"] :])


def check_what_it_means(question, deck):
    return next(name for name, label in question.options.items() if "A fair game" in label and "or more" in label)


def check_critical_region(question, deck):
    return least(**question.facts)


def check_conclude(question, deck):
    return "keep" if question.facts["p"] > question.facts["level"] else "reject"


def check_name_the_error(question, deck):
    facts = question.facts
    return {(True, True): "first", (False, False): "second"}.get(
        (facts["fair"], facts["wins"] >= facts["least"]), "none"
    )


def check_false_alarms(question, deck):
    return float(sum(wins(question.facts["groups"], question.facts["size"])[1:]))


def check_either_way(question, deck):
    n, k = question.facts["n"], question.facts["k"]
    return Fraction(sum(max(sum(games), n - sum(games)) >= k for games in product([0, 1], repeat=n)), 2**n)


def check_missed_advantage(question, deck):
    return sum(wins(question.facts["n"], question.facts["p"])[: question.facts["least"]])


def check_prediction():
    return "rarely" if 180 < 1 / check_figures()["p_value"] < 220 else "another"


def check_experiment():
    return dict(enumerate(wins(40, QUARTER)))


def check_figures():
    fair, start = wins(40, QUARTER), least(40, QUARTER, LEVEL)
    return {
        "p_value": sum(fair[18:]),
        "least": start,
        "size": sum(fair[start:]),
        "some_alarm": sum(wins(30, sum(fair[start:]))[1:]),
        "supposed": TRUE,
        "missed": sum(wins(40, TRUE)[:start]),
    }


def prose_figures():
    known, start = check_figures(), check_figures()["least"]
    tails = [f"{float(sum(wins(40, QUARTER)[k:])):.2%}" for k in (start - 1, start, 18)]
    risks = [f"{float(100 * known[name]):.3g}" for name in ("some_alarm", "missed")]
    return [0, 12, 18, 30, 40, 40 * QUARTER, QUARTER, 100 * LEVEL, 100 * TRUE, start - 1, start, *tails, *risks]


@pytest.mark.parametrize(("won", "words"), [(15, "quite often"), (16, "seldom")])
def test_the_tail_includes_its_first_bar(won, words):
    html = press(show(Tail()), "wins", str(won))
    assert f">{float(sum(wins(40, QUARTER)[won:])):.2%}<" in html and words in html


def test_only_more_games_bring_both_risks_down():
    screen = show(Errors())
    assert f">{float(check_figures()['missed']):.1%}<" in screen.html
    assert not any("Both risks" in press(screen, "least", str(k)) for k in range(8, 22))
    press(screen, "times", 10)
    assert "Both risks" in press(screen, "least", "120")
    assert f">{sum(wins(400, 0.25)[120:]):.1%}"[:-1] in screen.html and sum(wins(400, 0.36)[:120]) < LEVEL


@pytest.mark.parametrize("won", [27, 28, 32, 40])
def test_a_tail_too_thin_to_read_is_given_as_a_bound(won):
    html = press(show(Tail()), "wins", str(won))
    assert sum(wins(40, QUARTER)[won:]) < Fraction(1, 10**6)
    assert ">&lt;\u00a00.0001%<" in html


def test_a_tiny_risk_is_not_called_zero():
    screen = show(Errors())
    press(screen, "times", 10)
    html = press(screen, "least", "70")
    assert 0 < sum(wins(400, 0.36)[:70]) < 1e-6
    assert ">&lt;\u00a00.0001%<" in html
