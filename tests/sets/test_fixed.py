"""A set keeps its questions and keys, whatever becomes of its lessons. The teacher can mend a key."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from cardlib import exercises
from cardlib.classroom import assignments, attempts, classes, entering, gradebook, marking, pupils, results, versions
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.exercises import Function, Number
from cardlib.exercises.questions import Verdict
from cardlib.locale import LANGUAGES, speaking
from cardlib.printing.worksheets import asked
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.widgets import Exam, Homework, Teacher
from cardlib.widgets.course.records import as_asked
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.sets import own_lesson
from tests.sets.own_lesson import ALWAYS, COLOUR, SUM, true_sum
from tests.sets.people import drop, entry_for, give, homework, mark, release, reopen, score, sit, start, words

pytestmark = pytest.mark.usefixtures("unrehearsed")
FATES = {"deleted": own_lesson.delete, "broken": own_lesson.spoil, "reworded": lambda: own_lesson.save("Total", 7, 9)}


@pytest.mark.parametrize("number", [lesson.number for lesson in exercises.lessons()])
def test_a_fixed_question_is_shown_printed_and_marked_as_its_lesson_would(number):
    for place, kind in enumerate(exercises.lesson(number).kinds):
        for seed in map(str, range(3)):
            fixed = FixedQuestion.unpacked(FixedQuestion.draw(Lessons(), kind.id, seed, ()).packed())
            for code in LANGUAGES:
                with speaking(code):
                    live, kept = exercises.lesson(number).kinds[place].draw(seed), fixed.question()
                    assert "type" in fixed.written[code], kind.id
                    assert as_asked(kept, "") == as_asked(live, "") and asked(kept) == asked(live), kind.id
                    values = [None, *(one.value for one in live.mistakes)]
                    entries = [entry_for(live, value) for value in values] + ["0.3", "2/7", "many", [0]]
                    for entry in filter(live.accepts, entries):
                        judged = [marking.marked(question, entry, 2) for question in (kept, live)]
                        if isinstance(live, Function):
                            judged = [one._replace(feedback=words(one.feedback)) for one in judged]
                        assert judged[0] == judged[1], (kind.id, entry)


def test_the_questions_in_a_format_3_file_can_be_asked_and_marked(data_folder):
    data_folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "storage" / "format-3.sqlite", data_folder / "cardlib.sqlite")
    [one] = assignments.of()
    questions = [fixed.question() for spare in versions.spares(one) for fixed in spare]
    assert len({type(question) for question in questions}) == 7
    assert {marking.marked(question, entry_for(question)).result for question in questions} == {"right"}


def type_in(sheet, place, entry):
    press(sheet, "open", place)
    return press(sheet, "type", {"entry": str(entry)})


@pytest.mark.parametrize("fate", FATES)
def test_a_set_outlasts_its_lesson(teacher, people, fate):
    own_lesson.save()
    one, (sam, zoe) = give(teacher, [SUM, ALWAYS, "04-find-the-overlap"]), people
    press(teacher, "homework", {"where": "site", "address": "school.example"})
    file = homework(one, "Zoé", right=[0, 1])
    start(teacher, one)
    before = sit(sam, right=[0])
    FATES[fate]()
    kim = pupils.add(teacher.group, "Kim")
    assert sit(sam).entries == before.entries and sit(sam).questions == before.questions
    for pupil in (sam, kim):
        with speaking("fr"):
            sheet = sit(pupil)
        assert "Add" in press(sheet, "open", 0)
        type_in(sheet, 0, true_sum(sheet.questions[0]))
        type_in(sheet, 1, 4)
    drop(teacher, file)
    assert [score(teacher, pupil) for pupil in (sam, zoe, kim)] == [(2, 2, 0)] * 3
    release(teacher, one)
    assert 'data-total="2"' in sit(sam).html


def test_a_broken_lesson_shows_a_pupil_none_of_its_code(teacher, people):
    own_lesson.save()
    one = give(teacher, [SUM])
    start(teacher, one)
    database().rows("DELETE FROM version_questions")  # as in a set from format 2
    own_lesson.spoil()
    at_home, in_class = show(Homework(), set=one.code).html, sit(people[0]).html
    assert "Tell your teacher" in at_home and "cannot be opened" in in_class
    assert "SECRET" not in at_home + in_class and "handed in" not in in_class
    assert "SECRET" in start(teacher, one)


@pytest.mark.parametrize("fate", ["deleted", "broken"])
def test_a_lessons_mark_stays_out_of_all_its_questions(teacher, people, fate):
    own_lesson.save()
    press(teacher, "tab", "games")
    progress.add_step(people[0].owner, 51, SUM, 0, "right", "1")
    FATES[fate]()
    press(teacher, "tab", "progress")
    assert gradebook.columns(teacher.group.id)[0][1:3] == ("51. Own", 3)


def test_a_question_that_went_before_a_class_began_does_not_count_against_it(teacher, people):
    own_lesson.save(more="@lesson.question\ndef fourth(rng):\n    return Number(prompt='?', answer=1)")
    press(teacher, "tab", "games")
    own_lesson.save()
    press(teacher, "tab", "games")
    progress.add_step(people[0].owner, 51, SUM, 0, "right", "1")
    assert gradebook.columns(teacher.group.id)[0].most == 3


def test_a_question_of_the_teachers_own_type_is_marked_by_its_lesson_or_by_them(monkeypatch):
    @dataclass(frozen=True, kw_only=True)
    class AnyEven(Number):
        def mark(self, entry):
            return Verdict(int(entry) % 2 == 0)

    own_lesson.save()
    for code in LANGUAGES:
        with speaking(code):
            lesson = exercises.lesson(51)
            even = exercises.Kind(SUM, lambda _rng, _deck: AnyEven(prompt="An even number?", answer=2))
            monkeypatch.setattr(lesson, "kinds", [even])
    fixed = FixedQuestion.draw(Lessons(), SUM, "seed", ())
    assert marking.marked(fixed.question(), "8").result == "right"
    own_lesson.delete()
    assert marking.marked(fixed.question(), "8").result == "doubt" and "An even number?" in fixed.text("en")


@pytest.fixture
def wrongly_keyed(teacher, people):
    """Sam is right each time, Zoé agrees with the wrong keys, and Kim is wrong but was given a mark."""
    own_lesson.save(slip=1, aces=5)
    one, everyone = give(teacher, [SUM, ALWAYS, COLOUR]), [*people, *enrol(teacher.group, "Kim")]
    start(teacher, one)
    for pupil, off, colour in zip(everyone, (0, 1, 2), ("ruddy", "dark", "leafy"), strict=True):
        sheet = sit(pupil)
        type_in(sheet, 0, true_sum(sheet.questions[0]) + off)
        type_in(sheet, 1, 4 + off)
        press(sheet, "choose", sheet.questions[2].values.index(colour))
    mark(teacher, one, everyone[2], {0: 1})
    release(teacher, one)
    return one, lambda: [score(teacher, pupil)[1] for pupil in everyone]


def test_a_key_is_mended_from_its_lesson_after_a_preview_and_can_be_undone(teacher, people, wrongly_keyed):
    _one, marks = wrongly_keyed
    own_lesson.save(aces=5)
    assert marks() == [0, 3, 1]
    press(teacher, "question", 0)
    preview = words(press(teacher, "key_from_lesson"))
    assert "1 mark would rise. 1 would fall." in preview and "Sam ▲ 0 / 3 → 1 / 3" in preview
    assert "Your own mark stays" in preview and marks() == [0, 3, 1]
    for _tap in range(2):
        press(teacher, "confirm_change", True)
    assert marks() == [1, 2, 1] and "✓ Right" in words(sit(people[0]).html)
    press(teacher, "earlier_key")
    press(teacher, "confirm_change", True)
    assert marks() == [0, 3, 1] and "earlier key" not in teacher.html


def test_a_key_that_is_one_for_all_is_typed_and_holds_for_those_who_come_later(teacher, wrongly_keyed):
    one, marks = wrongly_keyed
    for place, key in ((1, "four"), (2, "ruddy")):
        assert "The right answer is" in press(teacher, "question", place)
        press(teacher, "key_by_hand", {"key": key})
        press(teacher, "confirm_change", True)
    assert marks() == [2, 1, 1] and "The right answer is" not in press(teacher, "question", 0)
    lou, max_ = enrol(teacher.group, "Lou", "Max")
    at_home = show(Homework(), set=one.code)
    press(at_home, "name", {"name": "Max"})
    type_in(at_home, 1, 4)
    drop(teacher, homework(one, "Max", token=at_home.owner))
    start(teacher, one)
    type_in(sit(lou), 1, 4)
    assert [score(teacher, pupil)[1] for pupil in (lou, max_)] == [1, 1]


def test_a_lesson_that_is_edited_during_a_preview_is_shown_again(teacher, people):
    own_lesson.save(aces=5)
    give(teacher, [ALWAYS])
    own_lesson.save(aces=4)
    press(teacher, "question", 0)
    press(teacher, "key_from_lesson")
    own_lesson.save(aces=40)
    assert "would be 40" in press(teacher, "confirm_change", True) and "changed meanwhile" in teacher.notice


def test_a_lesson_that_asks_something_else_mends_nothing(teacher, wrongly_keyed, data_folder):
    _one, marks = wrongly_keyed
    press(teacher, "question", 0)
    own_lesson.save("Total")
    assert "now asks something else" in press(teacher, "key_from_lesson")
    own_lesson.save(slip=1)
    french = (data_folder / "notebooks/fr/51-own.ipynb").read_bytes()
    own_lesson.save()
    (data_folder / "notebooks/fr/51-own.ipynb").write_bytes(french)
    assert "another answer in each language" in press(teacher, "key_from_lesson")
    assert marks() == [0, 3, 1]


def test_a_void_question_leaves_every_mark_and_the_total_and_comes_back(teacher, people, wrongly_keyed):
    one, marks = wrongly_keyed
    press(teacher, "question", 0)
    assert "Zoé ▼ 3 / 3 → 2 / 2" in words(press(teacher, "void", True))
    mark(teacher, one, people[0], {1: 1})
    assert "changed meanwhile" in press(teacher, "confirm_change", True) and marks() == [1, 3, 1]
    press(teacher, "confirm_change", True)
    assert marks() == [1, 2, 0] and gradebook.columns(teacher.group.id)[-1].most == 2
    assert "Does not count" in sit(people[1]).html
    reopen(teacher, one)
    for action, value in (("question", 0), ("void", False), ("confirm_change", True)):
        press(teacher, action, value)
    assert marks() == [1, 3, 1]


def test_a_mended_key_is_offered_to_each_other_class_that_has_the_set(teacher, people, unrehearsed):
    own_lesson.save(aces=5)
    first, other = give(teacher, [own_lesson.ALWAYS]), classes.create("6A")
    [kim], copy = enrol(other, "Kim"), versions.give_again(first, other.id)
    copy.become("running")
    type_in(show(Exam(), kim.owner), 0, "4")
    for action, value in (("question", 0), ("key_by_hand", {"key": "4"}), ("confirm_change", True)):
        press(teacher, action, value)
    assert "Do the same for 6A" in teacher.html and results.of_pupil(copy, kim.owner).counted.earned == 0
    again = show(Teacher())
    for action, value in (("class", str(first.class_id)), ("tab", "sets"), ("view", first.id), ("question", 0)):
        press(again, action, value)
    assert "Look at 6A" in again.html
    assert "1 mark would rise" in press(teacher, "same_for", copy.id)
    assert "Do the same" not in press(teacher, "confirm_change", True)
    assert results.of_pupil(copy, kim.owner).counted.earned == sum(copy.marks)


def test_a_blank_that_the_teacher_marks_is_kept_in_the_pupils_language(teacher, people):
    one = give(teacher)
    start(teacher, one)
    sit(people[0], right=[2])
    with speaking("fr"):
        entering.mark(one, people[0], attempt := attempts.of(one.id)[0], {0: 1})
    assert attempt.answers()[0].asked.language == "en"
