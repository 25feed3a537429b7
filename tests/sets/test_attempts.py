"""Which attempt counts, and what the teacher can do about it."""

import io
import shutil
from pathlib import Path

import openpyxl
import pytest

from cardlib.classroom import assignments, attempts, classes, erasure, gradebook, pupils, versions
from cardlib.printing.papers import ClassPapers
from cardlib.widgets import Exam, Teacher
from cardlib.widgets.course.records import as_asked
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.sets.people import (
    asked_of,
    decide,
    drop,
    give,
    homework,
    mark,
    release,
    reopen,
    saved,
    score,
    sit,
    start,
    table,
    words,
)
from tests.storage.files import change

FULL_PAPER = {0: 2, 1: 1, 2: 2, 3: 0, 4: 2}


def test_opening_a_test_makes_no_attempt(teacher, people):
    one, (sam, zoe) = give(teacher), people
    mark(teacher, one, sam, FULL_PAPER, "paper")
    drop(teacher, homework(one, "Zoé", right=[0, 2]))
    start(teacher, one)
    assert sit(sam).key and sit(zoe).key and len(attempts.of(one.id)) == 2
    sit(sam, hand_in=True)
    sit(zoe, right=[1])
    assert [score(teacher, pupil) for pupil in people] == [(7, 7, 0), (4, 4, 0)]
    sit(zoe, right=[0, 2, 3])
    assert score(teacher, zoe) == (4, 6, 0)


def test_a_released_test_opens_again_only_for_the_absent(teacher, people):
    one, (sam, zoe), [kim] = give(teacher), people, enrol(teacher.group, "Kim")
    start(teacher, one)
    sit(sam, right=[0, 2])
    release(teacher, one)
    mark(teacher, one, zoe, FULL_PAPER, "paper")
    start(teacher, one)
    assert [bool(sit(pupil).key) for pupil in (sam, zoe, kim)] == [False, False, True]
    sit(kim, right=[1], hand_in=True)
    press(teacher, "close_test", one.id)
    assert [score(teacher, pupil)[1] for pupil in (sam, zoe, kim)] == [4, 7, 1]
    assert ["data-total" in sit(pupil).html for pupil in (sam, zoe, kim)] == [True, True, False]


def test_paper_marks_are_another_attempt_and_the_teacher_chooses(teacher, people):
    one, sam = give(teacher), people[0]
    start(teacher, one)
    sit(sam, right=[0, 1, 2, 4], hand_in=True)
    mark(teacher, one, sam, {0: 0, 1: 1, 2: 0, 3: 1, 4: 0}, "paper")
    assert score(teacher, sam) == (7, 7, 0)
    assert "You chose" in decide(teacher, one, sam, "count_attempt")
    drop(teacher, homework(one, "Sam", right=range(5)))
    assert score(teacher, sam) == (7, 2, 0)
    release(teacher, one)
    assert 'data-total="2"' in sit(sam).html and "2 / 8" in words(teacher.html)
    assert table(saved(teacher, "export_grid")[1])[1][2:] == ["On paper", "0", "1", "0", "1", "0", "2"]
    decide(teacher, one, sam, "count_best")
    assert score(teacher, sam) == (7, 8, 0)


def test_a_test_can_be_chosen_before_any_homework_comes(teacher, people):
    one, sam = give(teacher), people[0]
    assert "whatever comes later" in mark(teacher, one, sam, FULL_PAPER, "paper")
    assert "You chose" in decide(teacher, one, sam, "count_attempt")
    drop(teacher, homework(one, "Sam", right=range(5)))
    assert score(teacher, sam) == (7, 7, 0)


def test_a_mark_on_the_wrong_pupil_is_removed_and_put_back(teacher, people):
    one, sam = give(teacher), people[0]
    mark(teacher, one, sam, FULL_PAPER, "paper")
    for _tap in range(2):
        assert "Put this attempt back" in decide(teacher, one, sam, "remove_attempt")
    assert score(teacher, sam) is None and "no test for you" in sit(sam).html
    decide(teacher, one, sam, "put_back")
    assert score(teacher, sam) == (7, 7, 0)
    mark(teacher, one, sam, dict.fromkeys(range(5), ""))
    assert score(teacher, sam) is None


def test_the_teachers_mark_outlasts_a_stray_key_in_a_reopened_test(teacher, people):
    one, sam = give(teacher), people[0]
    start(teacher, one)
    sheet = sit(sam)
    press(sheet, "draft", [f"{sheet.key}:2", {"entry": "1/99"}])
    mark(teacher, one, sam, {2: 2})
    for typed, earned in (("1/99 ", 2), ("1/9", 0), ("1/99", 2)):
        press(sheet, "draft", [f"{sheet.key}:2", {"entry": typed}])
        assert score(teacher, sam)[1] == earned


def test_a_paper_can_be_marked_after_its_pupil_has_moved(teacher, people):
    one, sam, new = give(teacher), people[0], classes.create("6A")
    press(teacher, "give_again", {"to": str(new.id)})
    sam.move_to(new)
    assert "Sam, in 6A" in reopen(teacher, one)
    mark(teacher, one, sam, FULL_PAPER, "paper")
    titles = {column.title: column.scores.get(sam.owner) for column in gradebook.columns(new.id)}
    assert titles == {"Unit 1 (5B)": gradebook.Score(7, 7), "Unit 1": None}


def test_the_migration_leaves_a_merged_pupil_their_own_paper_and_answers(data_folder):
    data_folder.mkdir()
    shutil.copy(Path(__file__).with_name("marks-2.sqlite"), path := data_folder / "cardlib.sqlite")
    own = "(SELECT owner FROM pupils WHERE name = '{}')"
    change(path, f"UPDATE scripts SET owner = {own.format('Maxime')} WHERE version = 'zoé' AND source = 'screen'")
    [one], maxime = assignments.of(), pupils.named(classes.every()[0].id, "Maxime")
    assert versions.for_test(one, [maxime])[0].name == "maxime"
    assert [attempt.version for attempt in attempts.of(one.id, maxime.owner)] == ["max"]


def test_a_mark_that_arrives_after_next_pupil_stays_with_its_own(teacher, people):
    one, (sam, zoe) = give(teacher), people
    press(teacher, "cell", [zoe.id, f"set {one.id}", "paper"])
    press(teacher, "mark", [[[sam.id, "paper"], 0], "2"])
    assert [score(teacher, pupil) for pupil in people] == [(2, 2, 4), None]


def test_a_half_entered_paper_is_never_taken_for_a_whole_one(teacher, people):
    one, sam = give(teacher), people[0]
    assert "3 to be marked" in mark(teacher, one, sam, {0: 2, 1: 0}, "paper")
    assert "2 / 8 ?" in words(reopen(teacher, one))
    assert table(saved(teacher, "export", "marks")[1])[1][1:] == ["2 so far, 3 to be marked"] * 2
    assert table(saved(teacher, "export_grid")[1])[1][3:] == [
        "2",
        "0",
        *["to be marked"] * 3,
        "2 so far, 3 to be marked",
    ]
    assert "still to be marked, for Sam" in press(teacher, "release_marks")
    press(teacher, "release_marks", False)
    assert assignments.find(one.id).state == "ready"
    press(teacher, "release_marks", True)
    assert "3 to be marked" in sit(sam).html
    decide(teacher, one, sam, "rest_zero")
    assert table(saved(teacher, "export", "marks")[1])[1][1:] == ["2", "2"]


def test_the_teachers_mark_decides_what_an_answer_is_called(teacher, people):
    one, sam = give(teacher), people[0]
    start(teacher, one)
    sheet = sit(sam, right=[3], wrong=[0])
    press(sheet, "draft", [f"{sheet.key}:2", {"entry": "dunno"}])

    def rows():
        return [(row[4], row[6] != "", row[10]) for row in table(saved(teacher, "export", "answers")[1])[1:]]

    assert rows()[:4:2] == [("wrong", True, "0"), ("to be marked", False, "")]
    mark(teacher, one, sam, {0: 2, 2: 1, 3: 0})
    assert [rows()[place] for place in (0, 2, 3)] == [
        ("right", False, "2"),
        ("partly right", False, "1"),
        ("wrong", False, "0"),
    ]
    release(teacher, one)
    first_question = words(sit(sam).html).split("Question 2")[0]
    assert "2 / 2" in first_question and "✓ Right" in first_question and "Wrong" not in first_question


def test_a_pupil_who_moves_keeps_their_marks_when_the_old_class_goes(teacher, people):
    one, (sam, zoe), old = give(teacher), people, teacher.group
    mark(teacher, one, sam, FULL_PAPER, "paper")
    late = homework(one, "Sam", right=range(5))
    sam.move_to(new := classes.create("6A"))
    assert "Sam, in 6A" in reopen(teacher, one)
    press(teacher, "class", str(new.id))
    assert score(teacher, sam) == (7, 7, 0)
    drop(teacher, late)
    old.archive()
    erasure.erase_class(old)
    assert classes.find(old.id) is None and pupils.with_token(zoe.owner) is None
    assert score(teacher, sam) == (7, 8, 0) and assignments.find(one.id).chosen() == []


def test_a_set_has_a_date_and_goes_to_a_second_class(teacher, people):
    later, one, other = give(teacher, seed="later"), give(teacher), classes.create("6A")
    [amy] = enrol(other, "Sam")
    assert "Give a date" in press(teacher, "set_day", {"day": "0026-09-30"})
    assert "2001-09-30" in press(teacher, "set_day", {"day": "2001-09-30"})
    assert [column.key for column in gradebook.columns(teacher.group.id)] == [f"set {one.id}", f"set {later.id}"]
    assert table(saved(teacher, "export", "marks")[1])[0][1] == "Unit 1 (2001-09-30): first attempt, out of 8"
    for _tap in range(2):
        assert "given to 6A" in press(teacher, "give_again", {"to": str(other.id)})
    [again] = assignments.of(other.id)
    assert again.set.items == one.set.items and asked_of(again, amy) != asked_of(one, people[0])
    assert "It answers a set of 6A" in drop(teacher, homework(again, "Sam", right=[0]))
    book = openpyxl.load_workbook(io.BytesIO(saved(teacher, "export", "workbook")[1]))
    assert (
        book.sheetnames[3:] == ["1. Unit 1", "2. Unit 1"] and str(book["1. Unit 1"]["B2"].value.date()) == "2001-09-30"
    )


def test_homework_does_not_give_the_tests_numbers_away(teacher, people):
    one = give(teacher)
    [version] = versions.for_test(one, people[:1])
    on_screen = [as_asked(question, "").text for question in asked_of(one, people[0])]
    assert on_screen != [as_asked(question, "").text for question in one.set.questions("sam")]
    start(teacher, one)
    assert version.name[1:] not in sit(people[0]).html + str(one.set)


@pytest.fixture
def upgraded(data_folder):
    """A file that dba2cd4 wrote, and in which it gave Zoé 0, Sam 0, Kim 2, Lou 1 and Maxime 3.

    Zoé had 5 on paper and Sam 8 for homework, before each opened the test. Kim's second file, worth 4, came from a slow
    clock. Lou's second file was worse than the first. Max was renamed in mid-test.
    """
    data_folder.mkdir()
    shutil.copy(Path(__file__).with_name("marks-2.sqlite"), data_folder / "cardlib.sqlite")
    teacher = show(Teacher())
    return teacher, assignments.of()[0], {pupil.name: pupil for pupil in pupils.of(teacher.group.id)}


def test_the_migration_gives_hidden_marks_back_and_changes_no_other(upgraded):
    teacher, one, people = upgraded
    marks = {name: score(teacher, pupil) for name, pupil in people.items()}
    unchanged = {"Lou": (4, 1, 0), "Maxime": (3, 3, 0), "Émile": None, "Noa": None}
    assert marks == {"Zoé": (5, 5, 0), "Sam": (8, 8, 0), "Kim": (2, 4, 0), **unchanged}
    reopen(teacher, one)
    assert "An earlier cardlib" in press(teacher, "cell", [people["Lou"].id, f"set {one.id}"])
    decide(teacher, one, people["Lou"], "count_best")
    assert score(teacher, people["Lou"]) == (4, 4, 0)


def test_the_migration_keeps_each_paper_and_a_test_in_progress(upgraded):
    teacher, one, people = upgraded
    people["Noa"].rename("Aaron")
    list(versions.fix_old_sets())
    names = ["Émile", "Kim", "Lou", "Maxime", "Noa", "Sam", "Zoé"]
    papers = ClassPapers(one, [people[name] for name in names])
    assert [papers.code(place) for place in range(7)] == [f"T-3815-0{n}" for n in range(1, 8)]
    drawn = [one.set.questions(name.casefold()) for name in names]
    assert [[as_asked(q, "") for q in paper] for paper in papers.versions] == [
        [as_asked(q, "") for q in d] for d in drawn
    ]
    sheet = show(Exam(), people["Maxime"].owner)
    assert [entry is not None for entry in sheet.entries] == [False, False, True, True, False]
    sit(people["Maxime"], right=[4])
    assert score(teacher, people["Maxime"]) == (5, 5, 0)
