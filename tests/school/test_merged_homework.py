"""Two names that are one pupil have both done the homework."""

import random

import pytest

from cardlib.classroom import (
    assignments,
    attempts,
    entering,
    exports,
    merging,
    results,
)
from cardlib.errors import Refusal
from cardlib.widgets import Exam, OwnHomework
from cardlib.widgets.course.records import as_asked
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.school.homework import do, score, two_days_pass
from tests.sets.people import MARKS, answer, decide, release, reopen, sit, start, table, words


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


@pytest.mark.parametrize("way", [1, -1])
def test_a_child_who_went_back_to_their_first_name_has_their_newest_answers(sam, twin, one, way):
    do(sam, right=[1])
    do(twin, right=[3], wrong=[0])
    do(sam, right=[0])
    source, target = (twin, sam)[::way]
    merging.merge(source, target)
    assert score(target) == (4, 4, False)


def test_an_answer_that_is_given_again_after_a_merge_outlasts_its_undoing(sam, twin, one):
    do(twin, right=[2])
    merging.merge(twin, sam)
    do(sam, wrong=[2])
    do(sam, right=[2])
    merging.undo(*merging.undoable(sam.class_id))
    assert score(sam) == score(twin) == (2, 2, False)


def test_the_teachers_mark_for_a_blank_is_put_together_with_the_other_names_answers(sam, twin, one):
    do(sam, right=[1])
    entering.mark(one, sam, attempts.of(one.id)[0], {0: 2})
    do(twin, right=[2])
    merging.merge(twin, sam)
    assert score(sam) == (5, 5, False)


@pytest.mark.parametrize("chosen_name", [0, 1])
def test_the_teachers_choice_follows_the_work_into_a_merge_and_back(teacher, sam, twin, one, chosen_name):
    do(sam, right=[1])
    do(twin, right=[0, 3])
    decide(teacher, one, (sam, twin)[chosen_name], "count_attempt")
    merging.merge(twin, sam)
    do(sam, right=[2])
    assert score(sam) == (6, 6, False) and "before a merge" in press(teacher, "cell", [sam.id, f"set {one.id}"])
    merging.undo(*merging.undoable(sam.class_id))
    assert (score(sam), score(twin)) == ((3, 3, False), (3, 3, False))
    chosen = [any(each.standing for each in attempts.of(one.id, pupil.owner)) for pupil in (sam, twin)]
    assert chosen == [chosen_name == 0, chosen_name == 1]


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


def newest(history, late_too=True):
    """Whether the last answer at each place was right. A history has each one's turn, place, rightness and lateness."""
    return {place: is_right for _turn, place, is_right, is_late in sorted(history) if late_too or not is_late}


def rightness(attempt):
    return {place: answer.result == "right" for place, answer in attempt.answers().items()} if attempt else {}


@pytest.mark.parametrize("seed", range(20))
def test_through_any_merges_and_undoings_a_pupil_has_their_newest_answers(teacher, sam, twin, one, seed):
    rng, is_late = random.Random(seed), False
    own = {pupil: [] for pupil in (sam, twin, *enrol(teacher.group, "Sammy"))}
    merged_into = {}

    def history(pupil):
        return own[pupil] + [each for source in merged_into if merged_into[source] == pupil for each in history(source)]

    for turn in range(24):
        listed = [pupil for pupil in own if pupil not in merged_into]
        pupil, *others = rng.sample(listed, len(listed))
        [step] = rng.choices(["answer", "hand in", "merge", "undo", "wait"], [12, 1, 3, 2, 1])
        if step == "answer":
            place, is_right = rng.choice([1, 2, 3]), rng.random() < 0.5
            if newest(history(pupil)).get(place) != is_right:
                press(sheet := do(pupil), "change_answers", one.id)
                answer(sheet, place, mistake=not is_right)
                own[pupil].append((turn, place, is_right, is_late))
        elif step == "hand in":
            do(pupil, hand_in=True)
        elif step == "merge" and others:
            merging.merge(others[0], pupil)
            merged_into[others[0]] = pupil
        elif step == "undo" and merged_into:
            merging.undo(merge := rng.choice(merging.undoable(sam.class_id)))
            del merged_into[next(source for source in own if source.owner == merge.source)]
        elif step == "wait" and not is_late:
            two_days_pass()
            is_late = True
        for pupil in own.keys() - merged_into.keys():
            result = results.of_pupil(assignments.find(one.id), pupil.owner)
            on_time = attempts.last_answered(each.attempt for each in result.attempts if not each.is_late)
            assert rightness(attempts.latest_from_home(one.id, pupil.owner)) == newest(history(pupil))
            assert rightness(on_time) == newest(history(pupil), late_too=False)
