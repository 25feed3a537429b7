"""Making a set, and sitting it on screen."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlib import Deck, exercises
from cardlib.classroom import assignments, erasure, marking, merging, sets
from cardlib.classroom.screens.class_screen import handlers_of
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises import Function, Number
from cardlib.locale import speaking
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.widgets import Exam, Teacher
from tests.driving import press, show
from tests.sets.people import IDS, MARKS, answer, decide, give, mark, score, words


def start(teacher, pupil, ids=IDS):
    one = give(teacher, ids)
    press(teacher, "start_test")
    return one, show(Exam(), pupil.owner)


def test_a_half_made_set_outlasts_a_reload_and_a_cancelled_one_does_not(teacher):
    press(teacher, "tab", "sets")
    press(teacher, "compose")
    press(teacher, "draft_lesson", 7)
    press(teacher, "draft_kind", ["07-likeliest-next", "3"])
    before = press(teacher, "draft", ["new set", {"title": "Friday"}])
    again = show(Teacher(), teacher.owner, tab="sets")
    assert again.html == before
    assert 'value="Friday"' in before
    changed = press(again, "draft_kind", ["07-likeliest-next", "5"])
    assert show(Teacher(), teacher.owner, tab="sets").html == changed != before
    press(again, "create", {"name": "Another class"})
    assert 'value="Friday"' in press(show(Teacher(), teacher.owner), "tab", "sets")
    press(again, "view")
    assert show(Teacher(), teacher.owner, tab="sets").tabs["sets"].composing.draft is None


def test_the_usual_set_takes_a_tap_and_can_be_changed(teacher):
    press(teacher, "open", "04-overlap")
    press(teacher, "tab", "sets")
    assert "4 questions · 8 marks" in words(press(teacher, "compose"))
    assert "8 questions" in words(press(teacher, "draft_lesson", 7))
    press(teacher, "draft_kind", ["04-find-the-overlap", False])
    press(teacher, "draft_kind", ["04-multiple-of-either", "5"])
    press(teacher, "draft_kind", ["04-smallest-overlap", True])
    assert "data-solution" in press(teacher, "draft_preview", IDS[2])
    press(teacher, "draft_lesson", 7)
    for _tap in range(2):
        press(teacher, "draft_save", {"title": " <b>Week  3 "})
    [one] = assignments.of(teacher.group.id)
    assert one.set.title == "<b>Week 3" and "<b>Week" not in teacher.html
    assert dict(one.set.items) == {
        "04-smallest-overlap": 2,
        "04-multiple-of-either": 5,
        "04-venn-then-probability": 3,
        "04-both-from-neither": 2,
    }


def test_the_usual_set_has_every_lesson_and_no_python():
    numbers = [one.number for one in exercises.lessons() if one.kinds]
    kinds = QuestionSet("All", sets.usual(numbers)).kinds()
    assert {kind.lesson.number for kind in kinds} == set(numbers)
    assert not any(isinstance(kind.draw(0), Function) for kind in kinds)
    assert dict(sets.usual([10], python=True)).keys() - dict(sets.usual([10])).keys() == {"10-book-counter"}


def test_what_the_class_got_wrong(teacher, people):
    press(teacher, "tab", "sets")
    assert "no wrong answers" in press(teacher, "compose_wrong")
    progress.add_step(people[0].owner, 1, "01-word-or-ink", 0, "wrong", [0])
    progress.add_step(people[0].owner, 2, "02-new-ink", 0, "right", [0])
    _one, sheet = start(teacher, people[1])
    answer(sheet, 2, mistake=True)
    answer(sheet, 3)
    press(teacher, "compose_wrong")
    assert list(teacher.tabs["sets"].composing.draft.items) == ["01-word-or-ink", IDS[2]]


def test_a_link_carries_the_whole_set_or_is_refused():
    made = QuestionSet.of("Zoé’s", sets.usual([4]), Deck.standard(4))
    assert QuestionSet.read(made.code()) == made == QuestionSet.read(made.code().lower() + ".")
    for cut in range(len(made.code()) - 1):
        with pytest.raises(Refusal, match="not whole"):
            QuestionSet.read(made.code()[:cut])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_type_of_question_can_be_answered_and_marked(teacher, people, language):
    kinds = [kind for lesson in exercises.lessons() for kind in lesson.kinds]
    ids = list({type(kind.draw(0)): kind.id for kind in kinds}.values())
    with speaking(language):
        one, sheet = start(teacher, people[0], ids)
    for place in range(len(ids)):
        answer(sheet, place)
    assert score(teacher, people[0]) == (sum(one.set.marks), sum(one.set.marks), 0)
    assert show(Exam(), people[0].owner).entries == sheet.entries


def test_a_test_from_start_to_release(teacher, people):
    one, sam = start(teacher, people[0])
    zoe = show(Exam(), people[1].owner)
    assert [q.answer for q in sam.questions] != [q.answer for q in zoe.questions]
    answer(sam, 1, mistake=True)
    for place in (0, 1, 3):
        answer(sam, place)
    answer(sam, 2, mistake=True)
    sam = show(Exam(), people[0].owner)  # after a reload
    assert sam.place == 3 and "Not answered: 5" in press(sam, "open", 5)
    key = sam.key
    for _tap in range(2):
        assert "handed in" in press(sam, "hand_in", key) and "/ 8" not in sam.html
    press(sam, "draft", [f"{key}:3", {"entry": "999"}])
    assert "Close the test first" in press(teacher, "release_marks")
    answer(zoe, 3)
    press(teacher, "close_test", one.id)
    assert "did not count" in press(zoe, "choose", 0)
    assert [score(teacher, pupil) for pupil in people] == [(4, 4, 0), (1, 1, 0)]

    press(teacher, "release_marks")
    mark(teacher, one, people[0], {2: 1})
    assert "not one of the choices" in mark(teacher, one, people[0], {2: 3})
    html = show(Exam(), people[0].owner).html
    named = exercises.mistake_label(sam.questions[2].mistakes[0].id)
    assert 'data-total="5"' in html and named in words(html) and html.count("data-solution") == len(IDS)
    press(teacher, "view", one.id)
    press(teacher, "start_test")  # for somebody who was absent
    assert all("handed in" in show(Exam(), pupil.owner).html for pupil in people)


def test_nothing_that_is_sent_tells_a_right_entry_from_a_wrong_one(teacher, people):
    one, sheet = start(teacher, people[0])
    question = sheet.questions[2]
    share = float(question.answer)
    entries = [str(question.answer), str(question.mistakes[0].value), f"{share:.1f}", f"{share * 100:.1f}", "7/1000"]
    assert {marking.marked(question, entry).result for entry in entries} == {"right", "wrong", "doubt"}
    traffic = []
    for entry in entries:
        press(sheet, "open", 2)
        sent = []
        sheet.send = lambda message, sent=sent: sent.append(list(message))
        drawn = [press(sheet, "draft", [f"{sheet.key}:2", {"entry": entry}]), press(sheet, "type", {"entry": entry})]
        drawn += [press(sheet, action) for action in ("hint", "solution", "check")]
        traffic.append((re.sub(r' value="[^"]*"', "", "".join(drawn)), list(sent)))
    assert all(each == traffic[0] for each in traffic)
    everything = "".join(press(sheet, "open", place) for place in range(len(IDS)))
    hidden = [words(str(step)) for q in sheet.questions for step in (q.hint, *q.solution)]
    assert one.set.seed not in everything and not [
        text for text in hidden if len(text) > 9 and text in words(everything)
    ]


def test_an_unreadable_entry_is_said_to_be_and_is_kept(teacher, people):
    one, sheet = start(teacher, people[0])
    press(sheet, "open", 2)
    assert "cl-note" in press(sheet, "type", {"entry": "<i>dunno"}) and sheet.place == 2
    assert "cannot be read: 3" in press(sheet, "open", 5)
    press(sheet, "open", 3)
    assert ' value="1"' in press(sheet, "draft", [f"{sheet.key}:3", {"entry": "1"}])
    assert show(Exam(), people[0].owner).entries[2:4] == ["<i>dunno", "1"]
    assert score(teacher, people[0])[2] == 1
    assert "&lt;i&gt;dunno" in mark(teacher, one, people[0], {2: 0})
    assert score(teacher, people[0])[2] == 0


def test_groups_have_different_work_and_a_script_can_be_given_back(teacher, people):
    for pupil, ids in zip(people, (IDS[:2], IDS[2:]), strict=True):
        one = give(teacher, ids, seed=pupil.name)
        press(teacher, "give", False)
        assert "Choose at least one" in press(teacher, "start_test")
        press(teacher, "give_to", [str(pupil.id), True])
        press(teacher, "start_test")
    sam, zoe = (show(Exam(), pupil.owner) for pupil in people)
    assert [[item.marks for item in sheet.items] for sheet in (sam, zoe)] == [MARKS[:2], MARKS[2:]]
    answer(zoe, 1)
    press(zoe, "hand_in", zoe.key)
    decide(teacher, one, people[1], "give_back")
    again = show(Exam(), people[1].owner)
    assert again.key and again.entries == zoe.entries


def test_scripts_go_with_their_pupil_or_class_and_follow_a_merge(teacher, people, data_folder):
    _one, sheet = start(teacher, people[0])
    press(sheet, "draft", [f"{sheet.key}:2", {"entry": "my secret words"}])
    answer(show(Exam(), people[1].owner), 2)
    merging.merge(people[0], people[1])
    assert database().rows("SELECT owner FROM scripts") == [(people[1].owner,)] * 2
    erasure.erase_pupil(people[1])
    assert not any(b"my secret words" in path.read_bytes() for path in data_folder.glob("cardlib.sqlite*"))
    erasure.erase_class(teacher.group)
    assert not database().rows("SELECT 1 FROM sets UNION SELECT 1 FROM script_answers")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 6) | st.sampled_from(["", "1", "set 1", "lesson 4", "paper", IDS[0]]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["entry", "name", "title"]), inner),
    max_leaves=4,
)


def test_no_value_is_a_fault(teacher, people):
    _one, sheet = start(teacher, people[0])
    tab = teacher.tabs["sets"]
    of_sets = [tab, *tab.components, teacher.grading, teacher.tabs["progress"].collecting]
    actions = sorted({"close_test", *handlers_of(of_sets), *handlers_of([sheet])} - {"delete_set"})

    @given(st.lists(st.tuples(st.sampled_from(actions), ANYTHING), min_size=5, max_size=10))
    def presses(steps):
        for action, value in steps:
            screen = teacher if action in teacher.handlers else sheet
            assert "cl-ready" in press(screen, action, value)

    presses()


def test_a_reload_comes_back_to_the_question_that_was_open(teacher, people):
    _one, sheet = start(teacher, people[0])
    press(sheet, "open", 3)
    press(sheet, "draft", [f"{sheet.key}:3", {"entry": "3/"}])
    again = show(Exam(), people[0].owner)
    assert again.place == 3
    assert ' value="3/"' in again.html


def test_next_in_a_second_tab_does_not_erase_an_answer(teacher, people):
    _one, first = start(teacher, people[0])
    second = show(Exam(), people[0].owner)
    answer(first, 3)
    press(second, "open", 3)
    press(second, "type", {"entry": ""})
    assert show(Exam(), people[0].owner).entries[3] == first.entries[3]


@pytest.mark.parametrize("has_caught_up", [False, True])
def test_a_second_tab_does_not_put_an_old_answer_back(teacher, people, has_caught_up):
    _one, first = start(teacher, people[0])
    press(first, "open", 3)
    press(first, "draft", [f"{first.key}:3", {"entry": "11"}])
    second = show(Exam(), people[0].owner)
    press(first, "draft", [f"{first.key}:3", {"entry": "22"}])
    if has_caught_up:
        second.catch_up()
    press(second, "type", {"entry": "11"})
    assert ' value="22"' in press(second, "open", 3)
    press(second, "draft", [f"{first.key}:3", {"entry": "11"}])  # typed there, on purpose
    assert show(Exam(), people[0].owner).entries[3] == "11"


def test_a_first_answer_that_arrives_too_late_is_said_to(teacher, people):
    one, sheet = start(teacher, people[0])
    key = sheet.key
    press(teacher, "close_test", one.id)
    html = press(sheet, "draft", [f"{key}:3", {"entry": "17"}])
    assert "“17”, for question 4, arrived after" in html and "No answers of yours" in html
    assert score(teacher, people[0]) is None


def test_a_test_reads_the_questions_own_words_as_a_lesson_does():
    question = Number(prompt="What is the smallest number of cards that you need?", answer=7)
    assert marking.unreadable(question, "at least 7") == ""
    assert marking.marked(question, "at least 7").result == "right"
