"""Coins, dice, spinners, bags and tables in the Lab."""

import ast
import re
from fractions import Fraction as F
from html import unescape
from math import comb
from random import Random

import icepool
import pytest

import cardlib
from cardlib import Deck, Refusal, odds
from cardlib.course.course import Course
from cardlib.exercises import Asked
from cardlib.lab import lessons
from cardlib.lab.named import from_link
from cardlib.lab.trials import Trials
from cardlib.widgets import Lab
from tests.classroom.clients import presses
from tests.driving import press, show
from tests.lab.any_device import any_question

DIE = {"pile": "own", "own": "1,2,3,4,5,6", "back": 1}
BUS = {"pile": "own", "own": "rain*0.3,dry*0.7", "then": "rain:late*0.4,on time*0.6;dry:late*0.1,on time*?"}


def solved(**settings):
    return from_link({name: str(value) for name, value in settings.items()}, Deck.standard())


def run(code):
    """The value of its last line."""
    *lines, last = ast.parse(code).body
    names = {}
    exec(compile(ast.Module(lines, []), "lab", "exec"), names)
    return eval(compile(ast.Expression(last.value), "lab", "eval"), names)


def check_python(question):
    found, answer = run(question.python), question.answer
    assert found == ((answer.mean(), answer.standard_deviation()) if question.distribution else answer), question.python


def check_sums(question):
    """Each side of an equation in the working has one value."""
    for step in question.working_without_spread():
        sides = [side for side in re.split(" = ", step.sum.partition(" ≈")[0]) if not re.search("[k…≠]", side)]
        assert len({cardlib.read_number(side) for side in sides if side}) <= 1, (question.link, step)


@pytest.mark.parametrize("seed", range(6))
def test_any_question_agrees_with_a_list_of_every_order(seed):
    rng = Random(seed)
    for _question in range(60):
        settings, expected = any_question(rng, longest=4)
        question = solved(**settings)
        assert question.answer == expected(), settings
        assert solved(**question.link).sentence == question.sentence
        if question.answer is not None:
            check_python(question)
            check_sums(question)
        if isinstance(question.answer, F):
            assert question.working()[-1].sum.endswith(question.answer.percent), settings


@pytest.mark.parametrize("language", ["en", "fr"])
def test_any_question_is_drawn_edited_and_tried_without_a_fault(language):
    """The `data_folder` fixture fails the test if the screen logs one."""
    cardlib.set_language(language)
    rng = Random(language)
    for _question in range(12):
        lab = show(Lab(**any_question(rng)[0]))
        for _press in range(25):
            offered = [each for each in presses(lab.html) if each[0] in ("open", "edit", "add", "view")]
            assert "<b>{x}" not in press(lab, *rng.choice([*offered, ("deal", 1)]))


def test_trying_it_settles_on_the_answer():
    rng = Random(1)
    for _question in range(40):
        question = solved(**any_question(rng)[0])
        if isinstance(question.answer, F):
            trials = Trials(question, 1)
            trials.deal(1500)
            goes, p = trials.tallies[0].goes, question.answer
            assert abs(trials.tallies[0].sum - goes * p) <= 4.5 * (goes * p * (1 - p)) ** 0.5 + 1, question.link


@pytest.mark.parametrize(
    ("settings", "answer"),
    [
        (DIE | {"deal": 2, "event": "total atleast 10"}, F(1, 6)),
        ({"pile": "own", "own": "win*0.35,lose*0.65", "deal": 2, "event": "atleast 1 cards:win"}, F(231, 400)),
        ({"pile": "own", "own": "1,2,3,4,5", "deal": 2, "event": "total exactly 5"}, F(1, 5)),
        ({"pile": "own", "own": "0.1,0.2", "deal": 2, "back": 1, "event": "total atmost 0.3"}, F(3, 4)),
        (BUS | {"event": "second cards:on_time"}, F(81, 100)),
        (BUS | {"event": "first cards:rain", "given": "second cards:late"}, F(12, 19)),
        (DIE | {"until": "atleast 1 cards:6", "takes": "atmost 2"}, F(11, 36)),
        (DIE | {"until": "pair", "takes": "exactly 3"}, F(5, 6) * F(2, 6)),
        (DIE | {"deal": 9, "event": "three and none cards:1"}, F(5**9 - 5 * 22680, 6**9)),
        ({"pile": "pack", "deal": 2, "event": "first rank:K and second suit:H"}, F(3 * 13 + 12, 52 * 51)),
        ({"pile": "pack", "deal": 100, "back": 1, "event": "exactly 25 suit:H"}, F(comb(100, 25) * 3**75, 4**100)),
    ],
)
def test_worked_by_hand(settings, answer):
    assert Lab(**settings).answer == answer
    check_python(solved(**settings))


@pytest.mark.parametrize(("faces", "n"), [([1, 2, 3, 4, 5, 6], 26), ([-1, -1, 4, 9], 12), ([1, 500, 90000], 8)])
def test_totals_agree_with_icepool(faces, n):
    question = solved(pile="own", own=",".join(map(str, faces)), deal=n, back=1, count="total")
    theirs = n @ icepool.Die(faces)
    assert question.answer == dict(zip(theirs.outcomes(), theirs.probabilities(), strict=True))
    check_python(question)


@pytest.mark.parametrize("event", ["atleast 380 cards:win", "exactly 1000 cards:win", "atleast 1 cards:win"])
def test_a_thousand_repeats_are_exact_and_briefly_written(event):
    lab = show(Lab(pile="own", own="win*0.35,lose*0.65", deal=1000, back=1, event=event))
    how, k, _kind = event.split()
    wins = odds.binomial(1000, 0.35)
    assert lab.answer == (wins[1000] if how == "exactly" else wins.at_least(int(k)))
    assert not re.search(r"\d{40}", press(lab, "deal", 1)) and len(lab.question.summary) < 80


def test_the_working_is_a_grid_or_a_tree_where_a_pupil_would_draw_one():
    dice = show(Lab(**DIE, deal=2, event="total atleast 10"))
    assert "6 × 6 = 36" in dice.html and dice.html.count("cl-lab-wanted") == 6
    for pile in ({"pile": "colours", "event": "exactly 1 colour:red"}, {"pile": "own", "event": "exactly 1 cards:red"}):
        working = repr(solved(own="red*5,blue*3", deal=2, **pile).working())
        assert "5/8 × 3/7 = 15/56" in working and "C(" not in working
    assert "0.3 × 0.4 = 0.12" in repr(solved(**BUS, event="second cards:late").working())


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"own": "a*0.3,b*0.6"}, "add up to 0.9, not 1"),
        ({"own": ""}, "It is empty"),
        ({"own": "a*0"}, "It is empty"),
        ({"own": "a*2,b*0.5"}, "counts for all"),
        ({"own": "a*-1,b"}, "needs a count"),
        ({"own": "a*1.0,b*?"}, "One outcome may have"),
        ({"own": "a*10001"}, "10,000 at most"),
        ({"own": "a*1/9973,b*1/9967,c*?"}, "four decimal places"),
        ({"own": "a," + ",".join(map(str, range(30)))}, "30 different"),
        ({"own": "b,c"}, "“a” is not one"),
        ({"own": "a*0.5,b*0.5", "deal": 2, "back": 0}, "bag or a table"),
        ({"own": "a,b", "deal": 1001, "back": 1}, "1 to 1"),
        ({"own": "a,b,c", "deal": 27, "back": 1, "given": "none cards:b"}, "just one kind"),
        ({"own": "a,b", "event": "total even"}, "all numbers"),
        ({"own": "1,2", "deal": 3, "back": 1, "event": "difference exactly 1"}, "just two"),
        ({"own": "a,b", "event": "second cards:a"}, "only one try"),
        ({"own": "a,b", "then": "a:c,d"}, "once for each"),
    ],
)
def test_what_cannot_be_asked_gets_its_reason(settings, reason):
    with pytest.raises(Refusal, match=reason):
        Lab(**{"pile": "own", "event": "atleast 1 cards:a"} | settings)


def test_a_form_renames_adds_and_removes_outcomes_and_the_question_follows():
    cardlib.set_language("fr")
    lab = show(Lab(pile="own", own="win*0.5,lose*0.3,draw*0.2", event="atleast 1 cards:lose"))
    form = {"stage": "0", "name0": "Rouge", "weight0": "0,25", "name1": "perdu d’avance", "weight1": "?", "name2": ""}
    press(lab, "outcomes", form | {"weight2": "0,2", "name3": "2,5", "weight3": "10 %"})
    assert lab.link["own"] == "red*0.25,perdu d’avance*?,2.5*0.1" and lab.answer == F(65, 100)
    before = lab.link
    assert "fait 0,5, et non 1" in press(lab, "outcomes", form | {"weight1": "0,25"}) and lab.link == before


def test_a_dragged_edge_stops_at_a_notch_and_keeps_every_sector():
    lab = show(Lab(pile="own", own="a,b,c,d", device="spinner", event="atleast 1 cards:b"))
    press(lab, "drag", [1, 0.61])
    assert lab.link["own"] == "a*0.25,b*0.35,c*0.15,d*0.25" and lab.answer == F(35, 100)
    press(lab, "drag", [1, 0.9])
    assert lab.link["own"] == "a*0.25,b*0.45,c*0.05,d*0.25"
    for nonsense in ([3, 0.5], [0, "x"], [0, float("nan")], None):
        assert "cl-notice" in press(lab, "drag", nonsense)


def test_practice_on_a_device_has_the_answer_that_its_settings_give():
    rng = Random(5)
    for _question in range(25):
        settings, expected = any_question(rng)
        try:
            asked = Asked(**settings)
        except Refusal:
            assert expected() is None or "given" in settings
            continue
        assert asked.guess().answer in asked.guess().values and asked.trial().run(rng).pictures()
        for level in (1, 2, 3):
            question = asked.by_hand(rng, level)
            again = solved(**question.facts)
            assert again.text in question.prompt and question.is_clear()
            value = again.answer.mean() if again.distribution else again.answer
            assert (
                question.answer == {True: "yes", False: "no"}[value]
                if type(value) is bool
                else question.answer == value
            )


def test_taught_devices_have_titles_of_their_own_and_labels_stay_text(tmp_path):
    course, sly = Course(tmp_path), '"+exit()+"\\🎲'
    links = [DIE | {"deal": n, "event": "total atleast 9"} for n in (2, 3)]
    links += [{"pile": "own", "own": f"{sly}*{n},b", "event": f"atleast 1 cards:{sly}"} for n in (2, 3)]
    books = [lessons.write(course, solved(**link).sentence) for link in links]
    assert [book.title for book in books[:2]] == [
        f"{n} dice. What is the chance of a total of at least 9?" for n in (2, 3)
    ]
    assert books[3].title == books[2].title + " (2)"
    lesson = books[3].run(everything=True)
    assert lesson.experiment().exact == F(3, 4) and sly in unescape(lesson.kinds[0].draw(0).prompt)


@pytest.mark.parametrize(("language", "thousand", "loss"), [("en", "1,000", "-£1.50"), ("fr", "1 000", "-1,50 €")])
def test_thousands_and_money_are_typed_as_people_write_them(language, thousand, loss):
    cardlib.set_language(language)
    lab = show(Lab(**DIE, deal=1, count="total"))
    press(lab, "outcomes", {"stage": "0", "name0": loss, "weight0": thousand, "name1": thousand, "weight1": "1"})
    assert lab.answer == {F(-3, 2): F(1000, 1001), 1000: F(1, 1001)}
    lab = show(Lab(**DIE, deal=2, count="cards:6"))
    press(lab, "open", "deal")
    press(lab, "edit", {"change": "size", "card": thousand})
    assert lab.answer.mean() == F(1000, 6)


@pytest.mark.parametrize("fewer", [1, 2, 10, 50])
def test_fewer_tries_leave_the_number_that_was_asked_for(fewer):
    lab = show(Lab(pile="own", own="heads,tails", back=1, deal=100, event="atleast 60 cards:heads"))
    before = lab.answer
    press(lab, "open", "deal")
    assert "at least 60 times" in press(lab, "edit", ["size", fewer]) and lab.answer == 0
    check_python(lab.question)
    press(lab, "edit", ["size", 100])
    assert lab.answer == before


TWO_STAGES = {"pile": "own", "own": "a,b,c", "then": "a:h*1,t*1;b:h*1,t*2;c:h*1,t*3", "event": "second cards:h"}


def retype(lab, names):
    return press(lab, "outcomes", {"stage": "0", **{f"name{n}": name for n, name in enumerate(names.split(","))}})


@pytest.mark.parametrize("names", ["b,x,c", "b,x,", "b,a,c", "x,a,b,c", "b,c,", "x,b,c,a"])
def test_a_name_that_changes_row_is_refused_since_either_second_stage_may_be_meant(names):
    lab = show(Lab(**TWO_STAGES))
    before = lab.sentence
    retype(lab, names)
    assert "had another row" in lab.html and lab.sentence == before


def test_each_row_keeps_its_second_stage_through_renames_and_a_removal():
    lab = show(Lab(**TWO_STAGES))
    retype(lab, "a,x,")
    retype(lab, "b,x")
    assert lab.answer == (F(1, 2) + F(1, 3)) / 2
