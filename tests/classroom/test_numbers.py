"""A class pools a number: on pupils' screens, by hand and on the projector."""

import csv
import io
from collections import Counter

import pytest

from cardlib import exercises
from cardlib.classroom import pool, report, typed_tallies
from cardlib.classroom.classes import Stage
from cardlib.classroom.screens.projector import Projector
from cardlib.errors import Refusal
from cardlib.exercises import Measure
from cardlib.games.cards import PACK
from cardlib.storage import progress
from cardlib.widgets import Experiment, Prediction, Reveal
from tests.classroom.people import enrol
from tests.driving import press, show

REDS = Measure.of(["red"] * 3 + ["blue"] * 2, 3, lambda hand: 5 * hand.count("red") - 10, event="Score")
WAIT = Measure.until(PACK, lambda card: card.rank == "A", replace=True)


@pytest.fixture
def lesson(monkeypatch):
    lesson = exercises.lesson(7)
    monkeypatch.setitem(vars(lesson), "experiment", REDS)
    return lesson


def test_every_number_reaches_the_projector_and_the_spreadsheet(group, lesson):
    [sam] = enrol(group, "Sam")
    group.open(lesson.name)
    mine, projector = show(Experiment(lesson), sam.owner), show(Projector())
    assert "Score: a mean of" in press(mine, "run", 100) and "exact" not in mine.html
    own = Counter(progress.trials(sam.owner, lesson))
    assert own.total() == 100 and set(own) == {-5, 0, 5}
    press(projector, "tally", {"name": "Table", "n-5": "2", "n0": " ", "n5": "7"})
    press(projector, "go")
    press(projector, "go")
    seen = pool.together(pool.samples(group.id, 7))
    assert seen.total() == 111 and seen >= own + Counter({-5: 2, 5: 7})
    assert pool.growth(group.id, 7)[-1][1] * 111 == sum(seen.elements())
    assert f'data-pooled="{seen.sum}/111"' in projector.html and "exact" not in projector.html
    assert "exact. -5: 30%; -4: 0%;" in press(projector, "stage", Stage.ANSWER)
    press(show(Prediction(lesson), sam.owner), "predict", 0)
    assert "the mean is -1" in press(show(Reveal(lesson), sam.owner), "reveal")
    rows = [row[2:7] for row in csv.reader(io.StringIO(report.summary_csv(group.id).decode("utf-8-sig")))]
    assert ["Sam", "", "Score = 5", str(own[5]), "100"] in rows and ["Table", "", "Score = -5", "2", "9"] in rows


def test_goes_of_another_sort_are_left_out(group, lesson, monkeypatch):
    [sam] = enrol(group, "Sam")
    press(show(Experiment(lesson), sam.owner), "run", 10)
    monkeypatch.setitem(vars(lesson), "experiment", WAIT)
    assert not pool.together(pool.samples(group.id, 7)) and pool.left_out(group.id, 7) == 10


def test_the_projectors_goes_add_up_when_the_first_are_only_ones_and_noughts(group, lesson):
    for result in (1, 0, 1, -5, 1):
        pool.add_go(group.id, 7, result)
    assert [sample.tally for sample in pool.samples(group.id, 7)] == [Counter({1: 3, 0: 1, -5: 1})]


def test_a_pupils_batches_keep_their_order_whichever_numbers_they_hold(lesson):
    for batch in ([1, 0], [10, 1], [True], [-1]):
        progress.add_trials("a pupil", lesson, batch)
    assert progress.trials("a pupil", lesson) == [1, 0, 10, 1, 1, -1]


@pytest.mark.parametrize("typed", ["", "3 0", "2.5", "4 x", "-1", "9999999", "1 " * 1001], ids=lambda typed: typed[:9])
def test_a_list_of_numbers_that_cannot_be_right_is_refused(typed):
    with pytest.raises(Refusal):
        typed_tallies.way_for(WAIT).read({"numbers": typed})


def test_many_values_are_typed_as_a_list(group, lesson, monkeypatch):
    monkeypatch.setitem(vars(lesson), "experiment", WAIT)
    pool.add_tally(group.id, 7, "", typed_tallies.way_for(WAIT).read({"numbers": " 3, 14;3\n200 "}))
    assert pool.together(pool.samples(group.id, 7)) == {3: 2, 14: 1, 200: 1}


def test_thousands_set_apart_by_a_space_are_not_two_goes():
    uncounted = Measure.of([0, 1000], 1, lambda hand: hand[0], chances=None)
    with pytest.raises(Refusal, match="000"):
        typed_tallies.way_for(uncounted).read({"numbers": "0 1 000"})
