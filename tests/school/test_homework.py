"""Homework that is done on the server, through the pupil's and the teacher's screens."""

from datetime import date, timedelta

import pytest

from cardlib.classroom import (
    assignments,
    attempts,
    classes,
    erasure,
    exports,
    gradebook,
    marked_answers,
    public,
    pupils,
    versions,
)
from cardlib.locale import speaking
from cardlib.widgets import Exam, Teacher
from tests.classroom.people import enrol, start_test
from tests.driving import press, show
from tests.school.homework import TODAY, do, score, two_days_pass
from tests.sets import own_lesson
from tests.sets.people import MARKS, answer, asked_of, give, mark, release, reopen, sit, start, table, words


def test_each_answer_is_in_the_gradebook_at_once_and_the_pupil_is_told_no_verdict(teacher, sam, one):
    sheet = do(sam)
    assert score(sam) is None and f"Due by the end of {TODAY:%A} {TODAY.day} {TODAY:%B}." in sheet.html
    answer(sheet, 0)
    assert score(sam) == (2, 2, False) and "Homework · not handed in" in reopen(teacher, one)
    assert "not handed this homework in" in show(Exam(), sam.owner).html and not marked_answers.shown_to(sam.owner)
    again = do(sam, right=[1], wrong=[2], hand_in=True)
    assert score(sam) == (3, 3, False) and "Handed in." in again.html and len(attempts.of(one.id)) == 1
    answer(sheet, 3)  # a second tab
    assert "did not count" in sheet.notice and score(sam) == (3, 3, False)
    press(again, "change_answers", one.id)
    answer(again, 2)
    assert score(sam) == (5, 5, False)


def test_its_numbers_are_not_the_tests_and_outlast_a_rename_and_a_deleted_lesson(teacher, sam):
    own_lesson.save()
    given = give(teacher, [own_lesson.SUM])
    press(teacher, "set_due", {"day": str(TODAY)})
    asked = do(sam).questions[0].prompt
    sam.rename("Samuel")
    own_lesson.delete()
    assert do(sam).questions[0].prompt == asked != asked_of(given, sam)[0].prompt
    [late] = enrol(teacher.group, "Zoé")
    assert do(late, right=[0]).questions[0].prompt != asked_of(given, late)[0].prompt and score(late)[1] > 0


def test_late_work_is_marked_late_and_never_spoils_what_was_on_time(teacher, sam, one):
    do(sam, right=[2])
    two_days_pass()
    assert "marked as late" in do(sam, wrong=[2]).html and score(sam) == (2, 2, False)
    do(sam, right=[2])
    assert score(sam) == (2, 2, False) and "Homework · not handed in" in reopen(teacher, one)
    assert "and your late changes" in do(sam, right=[1], hand_in=True).html and score(sam) == (2, 3, True)
    assert "Homework, late" in reopen(teacher, one) and len(attempts.of(one.id)) == 2
    head, row = table(exports.marks_csv(sam.class_id))
    assert (head[-1], row[1:]) == ("Unit 1: late or not handed in", ["2", "3", "late"])
    assert {row[14] for row in table(exports.answers_csv(sam.class_id))[1:]} == {"Homework", "Homework, late"}
    press(teacher, "set_due", {"day": str(TODAY + timedelta(days=1))})
    assert score(sam) == (2, 3, False)


def test_every_table_of_marks_says_that_homework_is_not_handed_in(teacher, sam, one):
    def places():
        files = exports.marks_csv(sam.class_id), exports.answers_csv(sam.class_id)
        rows = [table(content)[-1] for content in files] + [list(exports.grid(assignments.find(one.id)))[-1]]
        return [*map(str, rows), reopen(teacher, one), press(teacher, "tab", "progress")]

    do(sam, right=[0])
    assert all("not handed in" in place for place in places())
    two_days_pass()
    do(sam, wrong=[1])  # so the attempt that counts is the one that was on time
    assert all("not handed in" in place for place in places())
    do(sam, hand_in=True)
    assert not any("not handed in" in place for place in places())


def test_the_open_set_outlasts_a_reload_but_not_a_change_of_class(teacher, one):
    query = {"class": str(one.class_id), "tab": "sets", "set": str(one.id)}
    assert "Change the due date" in show(Teacher(), **query).html
    query["class"] = str(classes.create("7A").id)
    assert "A new set" in show(Teacher(), **query).html


def test_answers_that_were_on_time_are_not_made_late_by_handing_in(sam, one):
    do(sam, right=[0])
    two_days_pass()
    assert "Handed in." in do(sam, hand_in=True).html and score(sam) == (2, 2, False)


def test_released_marks_reach_a_pupil_only_once_their_answers_are_final(teacher, sam, one):
    [zoe] = enrol(teacher.group, "Zoé")
    finished = do(zoe, right=[0], hand_in=True)
    do(sam, right=[1])
    two_days_pass()
    do(sam, right=[0])
    release(teacher, one)
    assert f"2 / {sum(MARKS)}" in words(show(Exam(), zoe.owner).html)
    press(finished, "change_answers", one.id)
    assert not finished.key
    assert "not handed" in show(Exam(), sam.owner).html and not marked_answers.shown_to(sam.owner)
    do(sam, right=[2], hand_in=True)
    assert f"5 / {sum(MARKS)}" in words(show(Exam(), sam.owner).html)


def test_a_released_test_tells_nothing_of_homework_on_the_same_set(teacher, sam, one):
    start(teacher, one)
    sit(sam, right=[1], hand_in=True)
    release(teacher, one)
    do(sam, right=[0, 2])
    assert score(sam) == (1, 4, False) and f"1 / {sum(MARKS)}" in words(show(Exam(), sam.owner).html)


@pytest.mark.parametrize("right", [[], [0]])
@pytest.mark.parametrize("on_paper", [False, True])
def test_a_tests_solutions_wait_until_the_same_sets_homework_is_handed_in(teacher, sam, one, on_paper, right):
    if on_paper:
        mark(teacher, one, sam, dict(enumerate(MARKS)), "paper")
    else:
        start(teacher, one)
        sit(sam, right=range(len(MARKS)), hand_in=True)
    release(teacher, one)
    do(sam, right=right)
    page = words(show(Exam(), sam.owner).html)
    assert ("· online homework not handed in" in reopen(teacher, one)) == bool(right)
    assert "8 / 8" in page and "Hand that in" in page and "Question 1" not in page
    do(sam, hand_in=True)
    assert "Question 1" in words(show(Exam(), sam.owner).html) and not do(sam).key


@pytest.fixture
def wrongly_keyed(teacher, unrehearsed):
    """The teacher has the right key in front of them, and has yet to confirm it."""
    own_lesson.save(aces=5)
    give(teacher, [own_lesson.ALWAYS])
    for action, value in (("set_due", {"day": str(TODAY)}), ("question", 0), ("key_by_hand", {"key": "4"})):
        press(teacher, action, value)


@pytest.mark.parametrize("answers_first", [False, True])
def test_a_mended_key_reaches_homework_that_is_first_opened_during_its_preview(
    teacher, sam, wrongly_keyed, answers_first
):
    sheet = do(sam)
    if answers_first:
        press(sheet, "type", {"entry": "4"})
        assert "1 mark would rise" in press(teacher, "confirm_change", True)
    assert "That is done" in press(teacher, "confirm_change", True)
    press(sheet, "type", {"entry": "4"})
    assert score(sam) == (1, 1, False)


def test_a_mended_key_reaches_homework_that_is_being_dealt(teacher, sam, wrongly_keyed, monkeypatch):
    secret_name = versions.secret_name

    def mend_meanwhile():
        press(teacher, "confirm_change", True)
        return secret_name()

    monkeypatch.setattr(versions, "secret_name", mend_meanwhile)
    press(do(sam), "type", {"entry": "4"})
    assert score(sam) == (1, 1, False)


def test_another_classs_test_hides_no_marks(teacher, sam, one):
    do(sam, right=[0], hand_in=True)
    release(teacher, one)
    start_test(classes.create("7A"))
    assert f"2 / {sum(MARKS)}" in words(show(Exam(), sam.owner).html)


def test_closing_it_keeps_the_answers_and_their_lateness(teacher, sam, one):
    two_days_pass()
    sheet = do(sam, right=[0], hand_in=True)
    assert "Handed in late." in sheet.html
    press(sheet, "change_answers", one.id)
    press(teacher, "stop_homework")
    answer(sheet, 1)
    assert score(sam) == (2, 2, True) and "did not count" in sheet.notice and "is not open for you" in sheet.html


@pytest.mark.parametrize("is_for_all", [True, False])
def test_a_deleted_classs_homework_is_not_passed_off_as_another_classs(teacher, sam, one, is_for_all):
    old, people = teacher.group, [sam, *enrol(teacher.group, "Zoé")]
    one.give_to(None if is_for_all else people)
    new = [classes.create(name) for name in ("7A", "7B")]
    for pupil, group in zip(people, new, strict=True):
        do(pupil, right=[0])
        pupil.move_to(group)

    def titles():
        return {gradebook.title_in(group.id, assignments.find(one.id)) for group in new}

    assert titles() == {f"Unit 1 ({old.name})"}
    erasure.erase_class(old)
    assert titles() == {"Unit 1"} and not assignments.find(one.id).taking
    assert [score(pupils.with_token(pupil.owner)) for pupil in people] == [(2, 2, False)] * 2
    assert "answers that you gave are kept" in show(Exam(), sam.owner).html
    for chosen in (people, None):
        one.give_to(chosen)
        assert titles() == {"Unit 1"}


def test_only_its_own_pupils_can_open_it(teacher, sam, one, monkeypatch):
    [zoe], [other] = enrol(teacher.group, "Zoé"), enrol(classes.create("7A"), "Ben")
    one.give_to([sam])
    assert [bool(do(pupil, set=str(one.id)).key) for pupil in (sam, zoe, other)] == [True, False, False]
    monkeypatch.delenv(public.URL)
    assert not do(sam).key


def test_the_first_of_a_month_is_written_as_the_french_write_it(sam, one):
    one.set_due(date(2100, 1, 1))
    assert "Friday 1 January" in do(sam).html
    with speaking("fr"):
        assert "vendredi 1er janvier" in do(sam).html


@pytest.mark.parametrize("day", ["", "soon", str(TODAY - timedelta(days=1))])
def test_a_bad_due_date_is_refused(teacher, day):
    given = give(teacher)
    press(teacher, "set_due", {"day": day})
    assert teacher.notice and not assignments.find(given.id).taking


def test_a_second_press_of_next_leaves_an_unfinished_answer_as_the_page_says(sam, one):
    sheet = do(sam)
    press(sheet, "open", 2)
    for typed in ("lots", "heaps"):
        assert "press again" in press(sheet, "type", {"entry": typed}) and sheet.place == 2
    press(sheet, "type", {"entry": "heaps"})
    assert sheet.place == 3 and sheet.entries[2] == "heaps"
