"""Lesson 13, worked out again by listing, and played by pupils whose times are known."""

from fractions import Fraction
from itertools import combinations, product
from math import comb

import pytest

from cardlib import exercises
from cardlib.storage import progress
from cardlib.widgets import Experiment
from tests.driving import TOKEN, press, show

from parts.lesson13.screens import EXAMPLE, WARM_UP, Daydream, Relabel, Stopwatch, gap

CARDS = WARM_UP + 2 * 12


def middle(times):
    return next(t for t in times if max(sum(u < t for u in times), sum(u > t for u in times)) <= len(times) // 2)


def clashing(colours):
    return Fraction(sum(word != ink for word, ink in product(range(colours), repeat=2)), colours**2)


def check_how_many_clash(question, deck):
    return clashing(question.facts["colours"])


def check_median_time(question, deck):
    return middle(question.facts["times"])


def check_read_the_gap(question, deck):
    return middle(question.facts["clash"]) - middle(question.facts["agree"])


def check_one_sneeze(question, deck):
    before = [600 + 7 * card for card in range(question.facts["cards"])]
    after = [*before[:-1], before[-1] + question.facts["extra"]]
    return Fraction(sum(after), len(after)) - Fraction(sum(before), len(before))


def check_most_spread(question, deck):
    rounds = question.facts["rounds"]
    return sorted(rounds, key=lambda name: max(abs(a - b) for a, b in combinations(rounds[name], 2)))


def check_fair_test(question, deck):
    """The word has no effect here, but people differ and speed up. A fair plan expects no gap."""
    n = question.facts["n"]
    one, other = ([start - 5 * card for card in range(2 * n)] for start in (900, 800))
    plans = {"mixed": (one, one), "agree first": (one[:n], one[n:]), "clash first": (one[n:], one[:n])}
    plans["two people"] = one[:n], other[:n]
    [fair] = [name for name in question.options if sum(plans[name][0]) == sum(plans[name][1])]
    return fair


def check_all_one_way(question, deck):
    tosses = list(product((True, False), repeat=question.facts["pairs"]))
    return Fraction(sum(map(all, tosses)), len(tosses))


def check_prediction():
    return "much" if check_figures()["longer"] >= 0.5 else "another"


def check_experiment():
    return None


def check_figures():
    published = {"seconds": 47, "longer": Fraction("0.743")}  # as in the abstract of Stroop's paper
    luck = Fraction(sum(comb(12, k) for k in (10, 11, 12)), 2**12)
    return {**published, "pairs": (CARDS - WARM_UP) // 2, "ten_or_more": luck, "clashing": clashing(10)}


def prose_figures():
    return [1000, 100, int(100 * clashing(10))]


def play(screen, time, until=CARDS, wrong=()):
    press(screen, "start")
    for at, (word, answer) in list(enumerate(screen.cards()))[len(screen.times) : until]:
        given = next(option for option in screen.options if (option != answer) == (at in wrong))
        press(screen, "answer", [at, given], elapsed=time(at, word != answer))


def slower_on_clashes(at, clash):
    return 600 + at + 200 * clash


@pytest.mark.parametrize("task", ["inks", "places"])
def test_either_task_records_only_which_card_was_slower(task):
    screen, tally, labels = show(Stopwatch()), show(Experiment(13)), show(Relabel())
    press(screen, "task", task)
    assert "made up" in labels.html
    play(screen, slower_on_clashes)
    assert progress.trials(TOKEN, exercises.lesson(13)) == [True] * 12 and "12 out of 12" in tally.html
    assert gap(screen.pairs) == pytest.approx(200, abs=1) and "milliseconds longer" in screen.html
    assert labels.pairs() == screen.pairs and "made up" not in labels.html
    assert show(Relabel(), "cd" * 16).pairs() is EXAMPLE


def test_slips_breaks_and_bad_clocks_leave_their_pairs_out():
    screen = show(Stopwatch())
    odd = {6: 60_000, 8: 20, 10: float("nan"), 12: float("inf"), 14: "soon"}
    play(screen, lambda at, clash: odd.get(at, 700 - 50 * clash), wrong=[4])
    assert screen.pairs == [[700, 650]] * 6 and progress.trials(TOKEN, exercises.lesson(13)) == [False] * 6
    play(screen, lambda at, clash: 1)
    assert "Too few pairs" in screen.html and len(progress.trials(TOKEN, exercises.lesson(13))) == 6


def test_a_double_tap_counts_once_and_a_reload_waits_for_the_pupil():
    screen = show(Stopwatch())
    play(screen, slower_on_clashes, until=9)
    before = screen.html
    assert press(screen, "answer", [8, screen.cards()[9][1]], elapsed=500) == before
    again = show(Stopwatch())
    assert "Carry on" in again.html and again.times == screen.times
    play(again, slower_on_clashes)
    assert len(again.pairs) == 12


def test_practice_alone_favours_neither_card_and_the_class_is_split_between_the_tasks():
    screen, clash_first, places = Stopwatch(), [], 0
    for pupil in range(100):
        screen.owner = f"{pupil:032x}"
        places += screen.task == "places"
        clashes = [word != answer for word, answer in screen.cards()]
        assert all(one != other for one, other in zip(clashes[::2], clashes[1::2], strict=True))
        clash_first += clashes[::2]
    assert sum(clash_first) / len(clash_first) == pytest.approx(0.5, abs=0.05) and 35 <= places <= 65


def test_shuffled_labels_reach_the_real_gap_about_as_often_as_listing_says():
    screen = show(Relabel())
    for _ in range(5):
        press(screen, "shuffle", 20)
    every = [list(zip(*pairs, strict=True)) for pairs in product(*[(pair, pair[::-1]) for pair in EXAMPLE])]
    gaps = [middle(clash) - middle(agree) for agree, clash in every]
    reached = sum(gap(pairs) >= gaps[0] for pairs in screen.relabelled())
    assert gap(EXAMPLE) == gaps[0] and f"{reached} of 100" in screen.html
    assert reached / 100 == pytest.approx(sum(each >= gaps[0] for each in gaps) / len(gaps), abs=0.06)


def test_a_daydream_moves_the_mean_and_not_the_median():
    screen = show(Daydream())
    assert "median 670" in screen.html and "mean 675.6" in screen.html
    assert "median 670" in press(screen, "slowest", "5000") and "mean 1,142.2" in screen.html
