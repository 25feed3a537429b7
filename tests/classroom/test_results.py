import csv
import io
import re
from fractions import Fraction
from random import Random

import pytest

from cardlib import exercises
from cardlib.classroom import classes, exports, pool, report, typed_tallies
from cardlib.errors import Refusal
from cardlib.locale import speaking
from cardlib.simulation.tally import Tally
from cardlib.storage import progress
from cardlib.widgets import Projector
from tests.classroom.people import enrol
from tests.driving import press, show


def test_the_pool_is_every_go_of_this_class_in_this_lesson(group):
    people, rng, goes = enrol(group, "A", "B", "C", "Idle"), Random(1), []
    [stranger] = enrol(classes.create("6A"), "Kim")
    first, second = exercises.lesson(1), exercises.lesson(2)
    for _batch in range(400):
        pupil, results = rng.choice(people[:3]), [rng.random() < 0.3 for _go in range(rng.choice([1, 10]))]
        goes += [(pupil.name, result) for result in results]
        progress.add_trials(pupil.owner, first, results)
        progress.add_trials(pupil.owner, second, [True])
        progress.add_trials(stranger.owner, first, [True])
    pool.add_tally(group.id, 1, "", typed_tallies.way_for(first.experiment()).read({"successes": "3", "goes": " 8 "}))
    goes += [("Group 1", n < 3) for n in range(8)]
    pool.add_go(group.id, 1, 1)
    pool.add_go(group.id, 1, 0)
    goes += [("Projector", True), ("Projector", False)]

    samples, flat = pool.samples(group.id, 1), [result for _name, result in goes]
    assert [sample.name for sample in samples] == list(dict(goes))
    for sample in samples:
        own = [result for name, result in goes if name == sample.name]
        assert (sample.tally.sum, sample.tally.goes) == (sum(own), len(own))
    assert pool.together(samples).mean == Fraction(sum(flat), len(flat))
    points = pool.growth(group.id, 1)
    assert 50 < len(points) <= 150 and points[-1][0] == len(flat)
    assert all(share == Fraction(sum(flat[:count]), count) for count, share in points)


@pytest.mark.parametrize("counts", [(5, 4), (0, 0), (-1, 4), ("1.5", 4), ("", 4), (1, 100_001), ("²", 4), (None, [])])
def test_impossible_tallies_are_refused(counts):
    successes, goes = counts
    with pytest.raises(Refusal):
        typed_tallies.way_for(exercises.lesson(1).experiment()).read({"successes": successes, "goes": goes})


def test_a_show_of_hands_is_added_to_the_devices_and_can_be_corrected(group):
    progress.predict(enrol(group, "Sam")[0].owner, 1, "half")
    pool.set_hands(group.id, 1, {"half": 9, "most": 4})
    pool.set_hands(group.id, 1, {"half": 8, "most": 0})
    assert +pool.guesses(group.id, 1) == {"half": 9}


def test_a_show_of_hands_with_a_word_in_it_changes_nothing(group):
    group.open(exercises.lesson(1).name)
    projector = show(Projector())
    press(projector, "hands", {"0": "2", "1": ""})
    assert "A count is a whole number" in press(projector, "hands", {"0": "1", "1": "many"})
    assert pool.guesses(group.id, 1).total() == 2


def test_mistakes_count_pupils_and_stuck_means_three_wrong_since_a_right_one(group):
    people = enrol(group, *(f"P{n}" for n in range(10)))
    for pupil in [*people[:9], people[0], people[0], people[1], people[1], people[2]]:
        progress.add_step(pupil.owner, 1, "kind", 0, "wrong", "40", "overlap-twice")
    progress.add_step(people[1].owner, 1, "kind", 0, "right", "36")
    progress.add_step(people[9].owner, 1, "kind", 0, "wrong", "1", "complement")
    everyone = report.standings(group.id, 1)
    common = [(label, len(names)) for label, names in report.common_mistakes(everyone)]
    assert common == [("counted the overlap twice", 9), ("answered the opposite question", 1)]
    assert [one.pupil.name for one in everyone if one.stuck] == ["P0"]


@pytest.mark.parametrize(("language", "delimiter", "share"), [("en", ",", "0.25"), ("fr", ";", "0,25")])
def test_the_spreadsheets_keep_numbers_as_numbers_and_names_as_text(group, language, delimiter, share):
    def read(data):
        assert data.startswith(b"\xef\xbb\xbf")
        rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))
        assert len(set(map(len, rows))) == 1
        return rows[1:]

    formula, _zoe = enrol(group, "=1+1", 'Zoë; "Z", B')
    lesson = exercises.lesson(1)
    progress.predict(formula.owner, 1, lesson.prediction().answer)
    progress.add_trials(formula.owner, exercises.lesson(1), [True, False, False, False])
    progress.add_step(formula.owner, 1, lesson.kinds[0].id, 0, "wrong", "1/4", "overlap-twice")
    progress.add_step(formula.owner, 1, lesson.kinds[0].id, 0, "right", [2])
    pool.add_tally(group.id, 1, "@table", Tally.of_yeses(1, 4))
    with speaking(language):
        summary, answers = read(report.summary_csv(group.id)), read(exports.answers_csv(group.id))
        guess, mistake = lesson.prediction().shown_answer().striptags(), exercises.mistake_label("overlap-twice")
    assert [row[2] for row in summary] == ["'=1+1", 'Zoë; "Z", B', "'@table"]
    assert summary[0][3] == guess
    assert summary[0][5:] == ["1", "4", share, "1", str(len(lesson.kinds)), "1", "0", mistake]
    assert all(re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row[3]) for row in answers)
    assert [(row[0], row[5], row[6]) for row in answers] == [("'=1+1", "'1/4", mistake), ("'=1+1", "", "")]


@pytest.mark.parametrize(
    ("language", "typed"), [("en", "1,000"), ("en", "1 000"), ("fr", "1 000"), ("fr", "1\u202f000")]
)
def test_a_count_may_have_its_thousands_marked(language, typed):
    with speaking(language):
        assert typed_tallies.read_count(typed) == 1000


def test_the_summary_names_a_lesson_that_it_must_leave_out(group):
    [sam] = enrol(group, "Sam")
    progress.add_step(sam.owner, 51, "51-gone", 0, "right", "3")
    [_head, row] = report.summary_csv(group.id).decode().splitlines()
    assert row.startswith('51,"This lesson is broken, deleted')
