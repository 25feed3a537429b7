"""Lesson 16, worked out again by following the players who are still waiting, draw by draw."""

import re
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from tests.course.lessons import both_languages, notebook
from tests.driving import press, show

from parts.lesson16.screens import Crowd, Due


def ends(wanted, total, put_back, draws=150):
    """The chance of finishing on each draw."""
    waiting, found = Fraction(1), {}
    for draw in range(1, draws + 1):
        if waiting:
            found[draw] = waiting * Fraction(wanted, total if put_back else total - draw + 1)
            waiting -= found[draw]
    return found


def geometric(p):
    return ends(p.numerator, p.denominator, True, 20)


def mean(chances):
    return sum(draw * p for draw, p in chances.items())


def check_first_on_that_draw(question, deck):
    return geometric(question.facts["p"])[question.facts["k"]]


def check_longer_than(question, deck):
    return 1 - sum(p for draw, p in geometric(question.facts["p"]).items() if draw <= question.facts["k"])


def check_mean_wait(question, deck):
    return mean(ends(question.facts["wanted"], question.facts["total"], True)).limit_denominator(100)


def check_after_a_bad_run(question, deck):
    chances, missed = list(geometric(question.facts["p"]).values()), question.facts["missed"]
    return sum(chances[missed : missed + question.facts["more"]]) / (1 - sum(chances[:missed]))


def check_is_it_due(question, deck):
    chances, missed = list(ends(4, 52, question.facts["put_back"]).values()), question.facts["missed"]
    now = chances[missed] / (1 - sum(chances[:missed]))
    return "same" if now == chances[0] else "more" if now > chances[0] else "less"


def check_cards_stay_out(question, deck):
    firsts = [min(places) + 1 for places in combinations(range(question.facts["total"]), question.facts["wanted"])]
    return Fraction(firsts.count(question.facts["k"]), len(firsts))


def check_even_gaps(question, deck):
    return mean(ends(question.facts["wanted"], question.facts["total"], False))


def check_name_the_model(question, deck):
    return "neither" if "stays out" in question.prompt else "geometric" if "until" in question.prompt else "binomial"


def check_collect_them_all(question, deck):
    """The mean is the sum, over the draws, of the chance of not having finished."""
    n, seen, total = question.facts["n"], {0: 1.0}, 0.0
    for _draw in range(300):
        total += sum(seen.values())
        seen = {k: seen.get(k, 0) * k / n + seen.get(k - 1, 0) * (n - k + 1) / n for k in range(n)}
    return Fraction(total).limit_denominator(100)


def check_prediction():
    chances = ends(4, 52, True)
    return "first" if chances[1] > max(list(chances.values())[1:]) else "another"


def check_experiment():
    return ends(4, 52, True)


def check_figures():
    back, out = list(ends(4, 52, True).values()), ends(4, 52, False)
    return {
        "first": back[0],
        "mean_back": round(mean(ends(4, 52, True))),
        "mean_out": mean(out),
        "median": next(k for k in range(99) if sum(back[:k]) > 0.5),
        "over_twice": 1 - sum(back[:26]),
        "longest": len(out),
    }


def prose_figures():
    known, back = check_figures(), ends(4, 52, True)
    shares = [f"{float(p):.1%}" for p in (back[1], back[13], known["over_twice"])]
    waits = [known["median"], known["longest"], float(known["mean_out"]), float(known["mean_out"] - 1)]
    return [1, 4, 5, 52, 52 - 4, 52 - 12, 200, 100, 100 * known["mean_back"], 26, back[2] / back[1], *shares, *waits]


@pytest.mark.parametrize("draw", [1, 13])
def test_the_crowd_loses_its_share(draw):
    html, p = press(show(Crowd()), "k", str(draw)), ends(4, 52, True)[draw]
    assert f"{float(p):.2%}" in html and f"and {float(200 * p):.1f} of them" in html


def test_only_one_pack_remembers():
    html = press(show(Due()), "missed", "12")
    assert '"4/52"' in html and '"4/40"' in html and "on average: 13<" in html
    assert f"on average: {float(mean(ends(4, 40, False)))}<" in html


@both_languages
def test_the_bars_under_the_formula_shrink_as_it_says(language):
    cells = notebook(16, language).cells
    [place] = [n for n, cell in enumerate(cells) if r"\frac{12}{13}" in cell.source]
    chart = "".join(output.data["text/html"] for output in cells[place + 1].get("outputs", []))
    heights = [float(height) for height in re.findall(r'<rect [^>]*height="([\d.]+)"', chart)]
    assert [after / before for before, after in pairwise(heights)] == pytest.approx([12 / 13] * 12, abs=0.003)
