"""What Practice asks next, and what it says."""

from html import unescape

import pytest

import cardlib
from cardlib.classroom import classes, gradebook, report, routes
from cardlib.course import rehearsal
from cardlib.course.course import current
from cardlib.storage import progress, saves
from cardlib.storage.database import database
from cardlib.unit.choosing import CHECK_LENGTH, shows
from cardlib.unit.declared import Route, unit_of
from cardlib.unit.evidence import own_id
from cardlib.unit.screens.topics import CHECK, ROUTE
from cardlib.unit.small_steps import small_steps
from cardlib.widgets import Footer, Header, Practice
from tests.benchmarks import pupils as simulated
from tests.classroom.people import enrol
from tests.course.lessons import answer
from tests.driving import TOKEN, press, show
from tests.server.writing import write
from tests.unit.answers import did, solve

THIRTEEN = {"age": 13, "lessons": [4, 5, 19, 7, 8, 14]}


def practising(topic=ROUTE, token=TOKEN):
    screen = show(Practice(), token, THIRTEEN)
    press(screen, "topic", topic)
    return screen


def skill_of(screen):
    return screen.syllabus.skill_of.get(own_id(screen.kind.id))


def fail(screen, tries=1):
    for n in range(tries):
        press(screen, "type", {"entry": f"1/{977 + n}"})


def in_a_class(route="six-weeks"):
    group = classes.create("9B")
    routes.choose(group, unit_of(current()).routes[route])
    return group, enrol(group, "Sam")[0]


def test_it_asks_the_age_and_assumes_none():
    screen, sent = show(Practice()), []
    screen.send = sent.append
    assert "How old are you?" in screen.html
    assert "Your skills" not in screen.html
    assert press(screen, "age", 13).index("Venn diagrams") < screen.html.index("Other topics")
    assert {"store": ["route", THIRTEEN]} in sent


@pytest.mark.parametrize("kept", [{"age": "x", "lessons": 3}, {"age": [], "lessons": [[7], {}, None]}, "13"])
def test_a_route_that_a_browser_has_garbled_is_no_route(kept):
    assert "How old are you?" in show(Practice(), own_route=kept).html
    assert "Where next?" in show(Footer(7), own_route=kept).html


def test_a_pupil_who_is_always_right_secures_the_route_in_order_and_gets_challenges():
    screen, met, reasons = practising(), [], []
    while not all(screen.chooser.estimates[skill.id].secure for skill in screen.chooser.skills):
        met += [] if screen.why[0] == "challenge" else [skill_of(screen)]
        reasons.append(screen.why[0])
        solve(screen)
        press(screen, "next")
    assert met == [skill.id for skill in screen.syllabus.on(THIRTEEN["lessons"]) for _twice in range(2)]
    assert reasons[:7] == ["new", "more"] * 3 + ["challenge"]
    assert "25 right answers" in screen.html


def test_a_named_mistake_brings_a_question_that_would_show_it_again():
    screen = practising("trees")
    assert "You asked for this skill." in screen.html
    mistake = screen.question.mistakes[0]
    answer(screen, mistake.value)
    solve(screen)
    press(screen, "next")
    assert shows(screen.question, mistake.id)
    assert not screen.work.actions
    assert f"looked like this slip: “{cardlib.exercises.mistake_label(mistake.id)}”" in unescape(screen.html)
    cardlib.set_language("fr")
    assert "ressemblait à cette erreur" in show(Practice(), own_route=THIRTEEN).html


def test_two_failures_bring_the_same_problem_in_steps_and_then_the_skill_beneath():
    screen = practising("trees")
    asked = screen.question
    fail(screen)
    assert "small_steps" not in screen.html
    press(screen, "type", {"entry": "1/999"})
    press(screen, "small_steps")
    place, step = next((n, step) for n, step in enumerate(small_steps(asked)) if step.check)
    assert step.with_blank in screen.html
    assert "data-solution" not in screen.html
    assert "Not yet" in press(screen, "step", {"step": str(place), "entry": "7"})
    press(screen, "draft", [f"{screen.attempt.key}:step {place}", {"entry": "3/"}])
    screen = show(Practice(), own_route=THIRTEEN)
    assert 'value="3/"' in screen.html
    for _tap in range(2):
        press(screen, "step", {"step": str(place), "entry": str(step.check.answer)})
    assert "data-solution" in screen.html
    assert "That step is right." in screen.html
    assert database().rows("SELECT action FROM steps ORDER BY id") == [("wrong",), ("wrong",), ("solution",)]
    assert "“Multiplying along a tree” rests on this" in press(screen, "next")
    assert skill_of(screen) == "not-put-back"
    press(screen, "topic", "trees")
    assert skill_of(screen) == "trees"


def test_an_old_skill_comes_back_when_it_is_due():
    did(TOKEN, "frequency", "RR", days_ago=1)
    assert practising().why[0] == "new"
    did("cd" * 16, "frequency", "RR", days_ago=3)
    screen = practising(token="cd" * 16)
    assert (screen.why[0], skill_of(screen)) == ("review", "frequency")


def test_the_pupil_can_choose_something_else_and_a_second_tap_skips_no_more():
    screen = practising()
    seen = [screen.kind.id]
    for _skip in range(5):
        key = screen.attempt.key
        press(screen, "skip", key)
        seen.append(screen.kind.id)
        press(screen, "skip", key)
        assert screen.kind.id == seen[-1]
    assert "You asked for a different question." in screen.html
    assert not screen.kind.exam
    assert len(set(seen)) == len(seen)
    assert database().rows("SELECT * FROM steps") == []


def test_a_question_that_an_earlier_release_left_open_is_still_open():
    saves.keep(TOKEN, "practice", [1, 7])
    saves.keep(TOKEN, "practice question", "07-put-back")
    assert show(Practice()).kind.id == "07-put-back"


def test_the_check_names_a_gap_and_gives_no_mark():
    group, sam = in_a_class()
    screen, count = show(Practice(check=True), sam.owner), 0
    while screen.topic == CHECK:
        count += 1
        assert f"Question {count} of 15" in screen.html
        assert f"Question {count} of 15" in show(Practice(check=True), sam.owner).html
        if skill_of(screen) == "expected":
            press(screen, "not_learnt", screen.attempt.key)
        else:
            solve(screen)
            press(screen, "next")
    assert count == CHECK_LENGTH
    assert [id for id, found in screen.chooser.estimates.items() if found.standing == "gap"] == ["expected"]
    assert "first thing to work on is: How many to expect." in show(Practice(check=True), sam.owner).html
    assert gradebook.columns(group.id) == []
    assert progress.begun(sam.owner).keys() == {progress.OWN}


def test_a_check_that_goes_badly_calls_nobody_stuck_and_does_not_follow_the_class_into_practice():
    group, sam = in_a_class()
    kind = show(Practice(check=True), sam.owner).kind.id
    for entry in "123":
        progress.add_step(sam.owner, progress.OWN, kind, 0, "wrong", entry)
    assert report.stuck(group.id) == []
    assert "Choose for me" in show(Practice(), sam.owner).html


def test_the_check_lets_a_beginner_off_early():
    screen, count = practising(CHECK), 0
    while screen.topic == CHECK:
        count += 1
        press(screen, "not_learnt", screen.attempt.key)
    assert count == 6


def test_a_class_practises_only_what_it_has_been_taught_and_groundwork_gives_no_mark():
    group, sam = in_a_class()
    group.open("05-getting-stuck")
    progress.predict(sam.owner, 4, "x")
    screen = practising(token=sam.owner)
    assert [skill.id for skill in screen.chooser.skills] == ["venn", "either", "frequency", "expected"]
    assert "How old" not in press(screen, "menu")
    did(sam.owner, "venn", "WW")
    press(screen, "topic", "venn")
    assert skill_of(screen) == "venn"
    press(screen, "topic", 4)
    assert skill_of(screen) == "fraction"
    solve(screen)
    assert [column.key for column in gradebook.columns(group.id)] == ["lesson 4"]


@pytest.mark.parametrize(
    ("number", "route", "onward"),
    [
        (9, None, "14-"),
        (14, None, None),
        (1, None, "02-"),
        (5, THIRTEEN, "19-"),
        (14, THIRTEEN, None),
        (9, THIRTEEN, "14-"),
    ],
)
def test_next_follows_the_route_or_else_the_age(number, route, onward):
    page = show(Footer(number), own_route=route).html
    assert f'href="{onward}' in page if onward else 'rel="next"' not in page


def test_the_route_of_a_class_comes_before_the_browsers_and_no_age_is_shown():
    _group, sam = in_a_class("13-16-three")
    assert 'href="14-' in show(Footer(7), sam.owner, THIRTEEN).html
    assert "ages" not in show(Header(3), sam.owner).html


def test_simulated_pupils_are_understood_and_asked_less():
    figures = simulated.measure(44)
    assert figures["gap_found"] > 0.7
    assert figures["false_gaps"] < 0.15
    assert figures["questions_ratio"] < 0.8


def test_a_skill_that_only_a_teacher_could_judge_holds_nobody_up(monkeypatch):
    monkeypatch.setattr(rehearsal, "vet", lambda *_arguments: None)
    code = """
from cardlib.exercises import Lesson, Written

lesson = Lesson("51-why")


@lesson.question
def why(rng):
    return Written(prompt="Why?", answer="Because.")
"""
    write(current().folder, "51-why", code, prose="# Why")
    group, sam = in_a_class()
    routes.choose(group, Route(routes.OWN, "", (51, 4)))
    assert [skill_of(practising(topic, sam.owner)) for topic in (ROUTE, CHECK, 51)] == ["venn", "venn", "lesson 51"]
