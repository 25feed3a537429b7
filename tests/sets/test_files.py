"""Whose a dropped file is, and taking it back."""

import json
import sqlite3
import time
from contextlib import closing

from cardlib.classroom import backups, classes, erasure, files, gradebook, marking, own_words, owners, pupils
from cardlib.storage import pieces, progress
from cardlib.storage.database import database
from cardlib.widgets import Footer, Prediction, Questions, Teacher
from tests.classroom.people import enrol
from tests.driving import press, show
from tests.sets.people import drop, entry_for, give, homework, mark, release, saved, say_whose, score

HOME, ELSEWHERE = "ef" * 16, "12" * 16


def lesson_file(name, token, sentence, right=()):
    press(show(Prediction(4), token), "predict", 1 if token == HOME else 0)
    pieces.keep(token, 4, "sentence", "guess", sentence)
    screen = show(Questions(4), token)
    for place in right:
        press(screen, "open", place)
        press(screen, "type", {"entry": entry_for(screen.question)})
    return saved(show(Footer(4), token), "hand_in", {"name": name})


def record(pupil):
    done = {kind: work.actions for kind, work in progress.work(pupil.owner, 4).items()}
    return progress.prediction(pupil.owner, 4), [piece.text for piece in own_words.of(pupil.owner, 4)], done


def test_a_blank_file_and_a_slow_clock_lower_no_mark(teacher, people, monkeypatch):
    one, sam = give(teacher), people[0]
    blank = homework(one, "Sam")
    assert "no answers in it" in drop(teacher, blank) and score(teacher, sam) is None
    drop(teacher, homework(one, "Sam", right=[2]))
    with monkeypatch.context() as slow:
        slow.setattr(time, "time", lambda: 10**9)
        later = homework(one, "Sam", right=[0, 1, 3, 4])
    drop(teacher, later, blank)
    assert score(teacher, sam) == (2, 8, 0)


def test_the_teachers_marks_hold_for_the_same_answers_in_a_second_file(teacher, people):
    one, sam = give(teacher), people[0]
    drop(teacher, homework(one, "Sam", right=[1], wrong=[2, 3]))
    mark(teacher, one, sam, {1: 0, 2: 2, 3: 1, 4: 1})
    drop(teacher, homework(one, "Sam", right=[0, 3]))
    assert score(teacher, sam) == (4, 6, 0)
    mark(teacher, one, sam, {2: 0})
    assert score(teacher, sam) == (2, 4, 0)


def test_two_pupils_sign_emma(teacher):
    one, [emma] = give(teacher), enrol(teacher.group, "Emma")
    first, second = homework(one, "Emma", right=[2], token=HOME), homework(one, "emma", right=[2, 4], token=ELSEWHERE)
    assert "Is this a second pupil?" in drop(teacher, first, second) and score(teacher, emma) == (2, 2, 0)
    assert "still to be marked, for emma" in release(teacher, one)
    again = show(Teacher(), tab="progress")  # after a reload
    for _tap in range(2):
        press(again, "whose", {"files": "2", "who": "new"})
    _emma, other = pupils.of(teacher.group.id)
    assert other.name == "emma 2" and score(teacher, other) == (4, 4, 0)
    drop(teacher, homework(one, "emma", right=[3], token=ELSEWHERE))
    assert [score(teacher, pupil) for pupil in (emma, other)] == [(2, 2, 0), (4, 5, 0)]


def test_a_second_file_from_an_older_site_is_asked_about(teacher, people):
    one = give(teacher)
    for right in ([2], [3]):
        name, content = homework(one, "Sam", right=right)
        work = {key: value for key, value in json.loads(content).items() if key != "origin"}
        drop(teacher, (name, json.dumps(work).encode()))
    assert score(teacher, people[0]) == (2, 2, 0)
    say_whose(teacher, "Sam", people[0])
    assert score(teacher, people[0]) == (2, 3, 0)


def test_a_first_name_that_two_pupils_have_is_asked_about(teacher):
    one = give(teacher)
    enrol(teacher.group, "Emma", "Emma B")
    assert "More than one pupil" in drop(teacher, homework(one, "Emma", right=[2]))
    assert not gradebook.columns(teacher.group.id)[-1].scores


def test_another_classs_amy_is_not_taken_for_this_one(teacher):
    [ours], [theirs] = enrol(teacher.group, "Amy"), enrol(classes.create("6A"), "Amy Lee")
    file = lesson_file("Amy", HOME, "theirs", right=[2])
    assert "Amy Lee, in 6A" in drop(teacher, file) and record(ours) == (None, [], {})
    say_whose(teacher, "Amy", theirs)
    assert record(theirs)[1] == ["theirs"] and record(ours) == (None, [], {})
    assert "dropped on 6A already" in drop(teacher, file)


def test_a_file_goes_from_the_wrong_pupil_to_the_right_one_with_its_marks(teacher, people, data_folder):
    one, (sam, zoe) = give(teacher), people
    drop(teacher, homework(one, "Quentin", right=[2], wrong=[3], token=HOME))
    owners.erase(HOME)  # which is on another computer
    say_whose(teacher, "Quentin", sam)
    mark(teacher, one, sam, {3: 1})
    [file] = files.of(sam.owner)
    for _tap in range(2):
        press(teacher, "take_back", [file.id])
    assert score(teacher, sam) is None
    say_whose(teacher, "Quentin", zoe)
    assert [score(teacher, pupil) for pupil in people] == [None, (3, 3, 0)]
    erasure.erase_pupil(zoe)
    assert not any(b"quentin" in path.read_bytes().lower() for path in data_folder.glob("cardlib.sqlite*"))


def test_a_lessons_file_is_taken_back_whole(teacher, people):
    sam = people[0]
    pieces.keep(sam.owner, 4, "sentence", "guess", "in class", at=10**9)
    progress.add_step(sam.owner, 4, "04-read-the-diagram", 0, "wrong", "1")
    before = record(sam)
    drop(teacher, lesson_file("Sam", HOME, "another Sam", right=[2]), lesson_file("Sam", HOME, "again", right=[3]))
    assert record(sam)[1] == ["again", "in class", "another Sam"]
    press(teacher, "take_back", [files.of(sam.owner)[0].id])
    assert record(sam) == before and len(files.waiting(teacher.group.id)) == 2


def test_the_right_guess_stands_once_a_namesakes_file_is_taken_back(teacher, people):
    sam = people[0]
    drop(teacher, lesson_file("Sam", HOME, "not his"), lesson_file("Sam", ELSEWHERE, "his", right=[3]))
    say_whose(teacher, "Sam", sam)
    press(teacher, "take_back", [files.of(sam.owner)[0].id])
    assert record(sam)[:2] == (progress.prediction(ELSEWHERE, 4), ["his"])


def test_pupils_can_save_while_a_file_is_marked(teacher, people, monkeypatch):
    of_a_set, judge, free = homework(give(teacher), "Sam", right=[2]), marking.marked, []
    of_a_lesson = lesson_file("Zoé", HOME, "so", right=[2, 3])

    def judge_and_try_to_save(*arguments, **more):
        with closing(sqlite3.connect(database().path, timeout=0)) as pupil:
            pupil.execute("BEGIN IMMEDIATE")  # which raises if the lock is held
        free.append(True)
        return judge(*arguments, **more)

    monkeypatch.setattr(marking, "marked", judge_and_try_to_save)
    assert "2 files were marked" in drop(teacher, of_a_set, of_a_lesson) and len(free) == 7


def test_the_report_takes_back_only_the_last_drop(teacher, people):
    one = give(teacher)
    drop(teacher, homework(one, "Sam", right=[2]))
    assert "Take back the last file " in drop(teacher, homework(one, "Zoé", right=[2]))
    press(teacher, "take_back", teacher.tabs["progress"].collecting.report.latest)
    assert [score(teacher, pupil) for pupil in people] == [(2, 2, 0), None]


def test_the_homework_of_a_pupil_who_has_moved_can_be_dropped_on_their_old_class(teacher, people):
    one, sam = give(teacher), people[0]
    sam.move_to(classes.create("6A"))
    assert "Sam, in 6A" in drop(teacher, homework(one, "Sam", right=[2]))
    say_whose(teacher, "Sam", sam)
    drop(teacher, homework(one, "Sam", right=[3]))
    assert score(teacher, sam) == (2, 3, 0)


def test_a_lessons_file_is_asked_about_if_one_may_have_come_before_the_upgrade(teacher, people):
    database().rows("INSERT INTO files (owner, digest) VALUES (?, 'from format 2')", people[0].owner)
    pieces.keep(people[0].owner, 4, "sentence", "guess", "the first Sam")
    assert "Is this a second pupil?" in drop(teacher, lesson_file("Sam", HOME, "another Sam"))


def test_removing_a_pupil_erases_their_waiting_file_but_not_a_namesakes(teacher, people, data_folder):
    one, [tomasz] = give(teacher), enrol(teacher.group, "Tomasz")
    dropped = [homework(one, name, right=[2], token=token) for name in ("Tomasz", "Sam") for token in (HOME, ELSEWHERE)]
    for token in (HOME, ELSEWHERE):  # which are on other computers
        owners.erase(token)
    drop(teacher, dropped[0], *dropped[2:])
    press(teacher, "take_back", [files.of(tomasz.owner)[0].id])
    backups.restore(backups.make())
    for pupil in (tomasz, people[0]):
        erasure.erase_pupil(pupil)
    assert not any(b"tomasz" in path.read_bytes().lower() for path in data_folder.glob("*.sqlite*"))
    assert [file.signed for file in files.waiting(teacher.group.id)] == ["Sam"]


def test_removing_emma_leaves_a_file_that_may_be_the_other_emmas(teacher):
    one, (emma, _other) = give(teacher), enrol(teacher.group, "Emma", "Emma B")
    drop(teacher, homework(one, "Emma", right=[2]))
    erasure.erase_pupil(emma)
    assert [file.signed for file in files.waiting(teacher.group.id)] == ["Emma"]
