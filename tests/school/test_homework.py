"""Homework that is done on the server, through the pupil's and the teacher's screens."""

from datetime import date, timedelta

import pytest

from cardlib.classroom import (
    assignments,
    attempts,
    classes,
    entering,
    exports,
    gradebook,
    marked_answers,
    merging,
    public,
)
from cardlib.errors import Refusal
from cardlib.locale import speaking
from cardlib.storage.database import database
from cardlib.widgets import Exam, OwnHomework, Teacher
from cardlib.widgets.course.records import as_asked
from tests.classroom.people import enrol, start_test
from tests.driving import press, show
from tests.sets import own_lesson
from tests.sets.people import MARKS, answer, asked_of, give, release, reopen, sit, start, table, words

TODAY = date.today()


@pytest.fixture
def sam(teacher):
    return enrol(teacher.group, "Sam")[0]


@pytest.fixture
def one(teacher, sam):
    given = give(teacher)
    press(teacher, "set_due", {"day": str(TODAY)})
    return assignments.find(given.id)


def do(pupil, right=(), wrong=(), hand_in=False, **query):
    sheet = show(OwnHomework(), pupil.owner, **query)
    for place in [*right, *wrong]:
        answer(sheet, place, mistake=place in wrong)
    if hand_in:
        press(sheet, "hand_in", sheet.key)
    return sheet


def score(pupil):
    found = gradebook.columns(pupil.class_id)[-1].scores.get(pupil.owner)
    return found and (found.first, found.eventual, found.is_late)


def two_days_pass():
    database().rows("UPDATE scripts SET at = at - 172800, answered = answered - 172800")
    database().rows("UPDATE sets SET due = date(due, '-2 days')")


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


def test_only_its_own_pupils_can_open_it(teacher, sam, one, monkeypatch):
    [zoe], [other] = enrol(teacher.group, "Zoé"), enrol(classes.create("7A"), "Ben")
    one.give_to([sam])
    assert [bool(do(pupil, set=str(one.id)).key) for pupil in (sam, zoe, other)] == [True, False, False]
    monkeypatch.delenv(public.URL)
    assert not do(sam).key


@pytest.fixture
def twin(teacher):
    return enrol(teacher.group, "Samuel")[0]


def prompts(pupil):
    return [question.prompt for question in do(pupil).questions]


@pytest.mark.parametrize("is_late", [False, True])
def test_a_merge_puts_homework_together_and_its_undoing_gives_each_their_own(sam, twin, one, is_late):
    do(sam, right=[1])
    do(twin, right=[0])
    own, others = prompts(sam), prompts(twin)
    merging.merge(twin, sam)
    assert score(sam) == (3, 3, False) and prompts(sam) == [others[0], own[1], *others[2:]]
    if is_late:
        two_days_pass()
    do(sam, right=[2])
    assert score(sam)[1:] == (5, is_late)
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin)) == ((1 if is_late else 3, 3, is_late), (2, 2, False))
    assert prompts(sam) == [*own[:2], others[2], *own[3:]] and prompts(twin) == others


@pytest.mark.parametrize("hand_in", [False, True])
def test_what_is_answered_after_a_merge_never_goes_to_the_other_name(sam, twin, one, hand_in):
    do(twin, right=[0], hand_in=hand_in)
    merging.merge(twin, sam)
    press(do(sam), "change_answers", one.id)
    do(sam, right=[1])
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin)) == ((1, 1, False), (2, 2, False))


def test_a_pupil_does_not_go_on_in_the_other_names_attempt_because_it_was_answered_last(sam, twin, one):
    do(twin, wrong=[2])
    do(sam, right=[2])
    do(twin, right=[2])
    merging.merge(twin, sam)
    do(sam, right=[1])
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin)) == ((3, 3, False), (2, 2, False))


def test_a_merge_does_not_pass_late_answers_off_as_on_time(sam, twin, one):
    do(sam, right=[1])
    two_days_pass()
    do(twin, right=[0])
    merging.merge(twin, sam)
    assert score(sam) == (1, 3, True)
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin)) == ((1, 1, False), (2, 2, True)) and len(attempts.of(one.id)) == 2


@pytest.mark.parametrize("late_name", [0, 1])
def test_what_two_names_did_on_time_is_put_together_though_one_went_on_late(sam, twin, one, late_name):
    do(sam, right=[0])
    do(twin, right=[2])
    two_days_pass()
    do((sam, twin)[late_name], wrong=[1])
    before = score(sam), score(twin), len(attempts.of(one.id))
    merging.merge(twin, sam)
    assert score(sam) == (4, 4, False) and None not in do(sam).entries[:3]
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin), len(attempts.of(one.id))) == before


@pytest.fixture
def muddled(sam, twin, one):
    """The second name corrected a question on time, and the first then went on late."""
    do(sam, wrong=[2])
    do(twin, right=[2, 0], hand_in=True)
    two_days_pass()
    do(sam, right=[1])
    merging.merge(twin, sam)


def test_a_late_copy_of_an_old_answer_does_not_replace_a_newer_one(sam, muddled):
    assert score(sam) == (4, 5, True)


def test_merging_again_gives_the_same_first_attempt(sam, twin, muddled):
    do(sam, right=[3])
    before = score(sam)
    merging.undo(*merging.undoable(sam.class_id))
    merging.merge(twin, sam)
    assert score(sam) == before


def test_a_mark_in_the_on_time_attempt_does_not_send_the_pupil_back_to_it(teacher, sam, one, muddled):
    on_time = attempts.of(one.id, sam.owner)[-2]
    entering.mark(assignments.find(one.id), sam, on_time, {1: 1})
    merging.undo(*merging.undoable(sam.class_id))
    assert do(sam).entries[1] is not None and "not handed in" in reopen(teacher, one)


def test_late_changes_during_a_merge_leave_the_first_attempt_as_it_was_on_time(sam, twin, one):
    do(sam, right=[2])
    two_days_pass()
    do(twin, right=[0])
    merging.merge(twin, sam)
    do(sam, wrong=[2], hand_in=True)
    merging.undo(*merging.undoable(sam.class_id))
    assert score(sam) == (2, 2, False) and "not handed in" not in str(table(exports.answers_csv(sam.class_id))[1:11])


@pytest.mark.parametrize("screen", [OwnHomework, Exam])
@pytest.mark.parametrize("before, during", [([1], [3]), ([1], []), ([], [3]), ([], [])])
def test_a_page_that_is_open_when_a_merge_is_undone_is_never_marked_by_other_questions(
    teacher, sam, twin, one, screen, before, during
):
    if screen is Exam:
        start(teacher, one)
    for place in before:
        answer(show(screen(), sam.owner), place)
    answer(show(screen(), twin.owner), 0)
    merging.merge(twin, sam)
    page = show(screen(), sam.owner)
    for place in during:
        answer(page, place)
    merging.undo(*merging.undoable(sam.class_id))
    answer(page, 2)
    shown, kept = as_asked(page.questions[2], "").text, page.answers(one.id).get(2)
    if kept:
        assert (kept.result, kept.asked.text) == ("right", shown)
    else:
        assert "changed your questions" in page.notice
    answer(page, 2)
    assert score(sam)[1] == sum(MARKS[place] for place in [*before, *during, 2])


def test_undoing_two_merges_leaves_neither_names_answers_behind(teacher, sam, twin, one):
    [third] = enrol(teacher.group, "Sammy")
    for pupil, place in ((sam, 1), (twin, 0), (third, 3)):
        do(pupil, right=[place])
    merging.merge(twin, sam)
    merging.merge(third, sam)
    do(sam, right=[2])
    for _merge in range(2):
        merging.undo(*merging.undoable(sam.class_id))
    assert [score(pupil) for pupil in (sam, twin, third)] == [(3, 3, False), (2, 2, False), (MARKS[3], MARKS[3], False)]


@pytest.mark.parametrize("hands_in", ["before the release", "after it"])
def test_a_merge_waits_while_one_name_has_its_marks_and_the_other_can_still_answer(teacher, sam, twin, one, hands_in):
    do(sam, right=[1])
    do(twin, right=[0], hand_in=hands_in == "before the release")
    release(teacher, one)
    if hands_in == "after it":
        do(twin, hand_in=True)
    for names in ((twin, sam), (sam, twin)):
        with pytest.raises(Refusal, match="Sam is still doing “Unit 1”"):
            merging.merge(*names)
    do(sam, hand_in=True)
    merging.merge(twin, sam)
    marks = words(show(Exam(), sam.owner).html)
    assert f"3 / {sum(MARKS)}" in marks and "more than one attempt" not in marks and not do(sam).key


def test_undoing_a_merge_reopens_no_homework_whose_solutions_have_been_shown(teacher, sam, twin, one):
    do(sam, right=[1])
    do(twin, right=[0])
    merging.merge(twin, sam)
    do(sam, right=[2], hand_in=True)
    release(teacher, one)
    merging.undo(*merging.undoable(sam.class_id))
    assert not do(sam).key and not do(twin).key


def test_undoing_a_merge_leaves_a_test_handed_in_as_it_was(teacher, sam, twin, one):
    start(teacher, one)
    sit(sam, right=[0], hand_in=True)
    sit(twin, right=[1])
    merging.merge(twin, sam)
    sit(sam, right=[2])
    merging.undo(*merging.undoable(sam.class_id))
    assert not assignments.due(sam) and assignments.due(twin)


@pytest.mark.parametrize("screen", [OwnHomework, Exam])
def test_typing_goes_on_through_a_merge_that_leaves_the_open_question_as_it_is(teacher, sam, twin, one, screen):
    if screen is Exam:
        start(teacher, one)
    page = show(screen(), sam.owner)
    press(page, "open", 2)
    box = page.draft_key(2)
    press(page, "draft", [box, {"entry": "1/"}])
    answer(show(screen(), twin.owner), 0)
    merging.merge(twin, sam)
    for typed in ("1/9", "1/97"):
        press(page, "draft", [box, {"entry": typed}])
        assert not page.notice and page.place == 2 and box in page.html and page.answers(one.id)[2].entry == typed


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
