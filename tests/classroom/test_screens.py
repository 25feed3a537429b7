import asyncio
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction

import pytest
from markupsafe import Markup

from cardlib import exercises
from cardlib.art import chance
from cardlib.classroom import classes, network, pool, pupils, seating
from cardlib.classroom.screens import tables
from cardlib.classroom.screens.projector import Projector
from cardlib.classroom.screens.tables import ClassBooks, ClassColorAddict
from cardlib.classroom.screens.teacher import Teacher
from cardlib.course.course import lesson_numbers
from cardlib.locale import speaking
from cardlib.play.screens.color_addict import ColorAddictTable
from cardlib.play.stored import StoredTable
from cardlib.storage import database as storage
from cardlib.storage import progress
from cardlib.widgets import Experiment, Prediction, Reveal
from tests.classroom.clients import presses
from tests.classroom.people import deal, enrol
from tests.driving import press, show

SLY = "<img src=x>{0}"


def words(html):
    return Markup(html.replace("<", " <")).striptags()


def seen(screen):
    screen.redraw()
    return screen.html


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("number", lesson_numbers())
def test_every_lesson_feeds_the_projector_which_keeps_the_answer_until_told(teacher, number, language):
    with speaking(language):
        projector, lesson, people = show(Projector()), exercises.lesson(number), enrol(teacher.group, "Sam", "Kim")
        guess, trial = lesson.prediction(), lesson.experiment()
        press(teacher, "open", lesson.name)
        for pupil in people:
            press(show(Prediction(number), pupil.owner), "predict", 0)
            if trial.run:
                press(show(Experiment(number), pupil.owner), "run", trial.batches[0])
            else:
                progress.add_trials(pupil.owner, exercises.lesson(number), [True, False, True])
        goes = [go for pupil in people for go in progress.trials(pupil.owner, exercises.lesson(number))]
        assert "cl-votes" not in seen(projector) and re.search(r"2 (guesses|prédictions)", projector.html)
        votes = re.findall(r'cl-votes">(\d+)', press(projector, "stage", 1))
        assert votes == ["2", *["0"] * (len(guess.values) - 1)]

        hidden = press(projector, "stage", 2)
        measured = isinstance(trial, exercises.Measure)  # each go is a number, and the class has their mean
        assert f'data-pooled="{sum(goes)}/{len(goes)}"' in hidden
        assert (chance.decimal if measured else chance.percent)(Fraction(sum(goes), len(goes))) in hidden
        assert "cl-right" not in hidden and "cl-level cl-exact" not in hidden and "cl-revealed" not in hidden
        reveal = show(Reveal(number), people[0].owner)
        assert "cl-gate" in press(reveal, "reveal")

        shown = press(projector, "stage", 3)
        assert shown.count("cl-right") == 1 and "cl-gate" not in press(reveal, "reveal")
        if measured:
            assert f">{chance.decimal(trial.exact)}</p></div>" in shown and ">?</p></div>" in hidden
        elif trial.exact is not None:
            formula = f'data-formula="{trial.exact} {chance.equals(trial.exact)}"'
            assert formula in shown and formula not in hidden
        press(projector, "go")
        assert pool.together(pool.samples(teacher.group.id, number)).goes == len(goes) + bool(trial.run)
        assert "Sam" in press(teacher, "tab", "progress")
        press(teacher, "export", "summary")


def test_bars_and_levels_stand_at_their_shares_of_the_scale(teacher):
    press(teacher, "open", "01-does-it-fit")
    for successes, goes in ((1, 10), (27, 90), (0, 5)):
        press(teacher, "tally", {"successes": str(successes), "goes": str(goes)})
    html = press(show(Projector()), "stage", 3)

    def heights(pattern):
        return [float(at) for at in re.findall(pattern + r' style="--at:([\d.]+)%"', html)]

    top = float(re.search(r'--at:100.00%"><span>(\d+)%', html)[1]) / 100
    expected = [1 / 10, 27 / 90, 0, 28 / 105, 28 / 105, 11 / 15]
    drawn = heights('cl-stem"><div') + heights('"cl-level"') + heights('cl-level cl-exact"')
    assert drawn == pytest.approx([100 * share / top for share in expected], abs=0.01)
    press(teacher, "untally", next(value for action, value in presses(html) if action == "untally"))
    assert pool.together(pool.samples(teacher.group.id, 1)).goes == 95


def test_names_stay_text_and_can_be_hidden_from_the_projector(teacher, monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda: ["http://192.168.1.20:8866/"])
    [pupil], projector = enrol(teacher.group, SLY), show(Projector())
    assert f"QR code for http://192.168.1.20:8866/join/{teacher.group.code}" in projector.html
    progress.add_trials(pupil.owner, exercises.lesson(1), [True])
    for _wrong in range(3):
        progress.add_step(pupil.owner, 1, "kind", 0, "wrong", "1", "overlap-twice")
    for steps in ([("open", "wait")], [("deal", None)], [("open", "01-does-it-fit"), ("stage", 2)]):
        for step in steps:
            press(teacher, *step)
        for names in (True, False):
            html = press(projector, "switch", ["names", names])
            assert (SLY in words(html)) == ("src=x" in html) == names and "<img" not in html
    for tab in ("games", "class", "progress"):
        assert SLY in words(press(teacher, "tab", tab)) and "<img" not in teacher.html
    assert "1 pupil : counted the overlap twice" in words(teacher.html) and "cl-stuck" in teacher.html


def test_the_teacher_seats_pupils_and_bots_fill_the_gaps(teacher):
    people = enrol(teacher.group, *"ABCDEFG")
    press(teacher, "game", "books")
    press(teacher, "setting", ["players", 3])
    for pupil in people[:3]:
        press(teacher, "place", [pupil.id, "0"])
    press(teacher, "deal")
    dealt = list(seating.tables(teacher.group).values())
    names = [sorted(seat.name for seat in seating.seats_at(table).values()) for table in dealt]
    assert names[0] == ["A", "B", "C"] and sorted(name for table in names for name in table) == list("ABCDEFG")
    assert sum(StoredTable.open(table).bots.count("collector") for table in dealt) == 3 * len(dealt) - 7
    assert teacher.group.activity == "class-books"


def test_renaming_removing_and_deleting(teacher):
    sam, kim = enrol(teacher.group, "Sam", "Kim")
    press(teacher, "edit", sam.id)
    assert "already called Kim" in press(teacher, "rename", {"name": "kim"})
    press(teacher, "rename", {"name": "Samir"})
    press(teacher, "remove", kim.id)
    assert [pupil.name for pupil in pupils.of(teacher.group.id)] == ["Samir"]
    other, doomed = classes.create("6A"), teacher.group.id
    for _double_click in range(2):
        press(teacher, "delete", doomed)
    assert classes.every() == [other]


def test_the_teacher_merges_two_names(teacher):
    zoe, other = enrol(teacher.group, "Zoe", "Zoé")
    progress.add_trials(zoe.owner, exercises.lesson(1), [True])
    press(teacher, "tab", "class")
    assert "Zoe is the same pupil as" in press(teacher, "edit", zoe.id)
    for _double_click in range(2):
        press(teacher, "merge", {"into": str(other.id)})
    assert [(sample.name, sample.tally.goes) for sample in pool.samples(teacher.group.id, 1)] == [("Zoé", 1)]


def test_the_projector_follows_the_teacher_and_shows_no_class_unasked(teacher):
    first = teacher.group
    projector = show(Projector(), **{"class": str(first.id)})
    assert "5B" in projector.html
    press(teacher, "create", {"name": "6A"})
    assert "6A" in seen(projector) and "5B" not in projector.html
    press(teacher, "class", str(first.id))
    assert "5B" in seen(projector)
    assert "Choose a class" in press(teacher, "delete", first.id)
    show(Teacher())
    for screen in (projector, show(Projector()), show(Projector(), **{"class": str(first.id)})):
        assert "Choose a class" in seen(screen) and "6A" not in screen.html
    press(teacher, *next(one for one in presses(teacher.html) if one[0] == "class"))
    assert "6A" in seen(projector)


def test_an_answer_left_held_is_shown_to_the_teacher_who_can_reveal_it(teacher):
    press(teacher, "open", "01-does-it-fit")
    press(show(Prediction(1)), "predict", 0)
    assert "lesson 1 is still held" in press(teacher, "open", "wait")
    assert "cl-gate" in press(show(Reveal(1)), "reveal")
    assert "still held" not in press(teacher, "release", 1) and "cl-gate" not in press(show(Reveal(1)), "reveal")


@pytest.mark.parametrize("activity", ["practice", "01-does-it-fit"])
def test_a_pupil_stuck_across_topics_is_shown_wherever_the_class_is(teacher, activity):
    sam, kim = enrol(teacher.group, "Sam", "Kim")
    press(teacher, "open", activity)
    for number in (2, 3, 4):
        assert "cl-stuck" not in seen(teacher)
        progress.add_step(sam.owner, number, exercises.lesson(number).kinds[1].id, 0, "wrong", "1")
        progress.add_step(kim.owner, number, "kind", 0, "right" if number == 3 else "wrong", "1")
    assert "1 stuck" in seen(teacher)
    assert "Who is stuck Sam · The chance of “this or that” Stuck means" in words(press(teacher, "tab", "progress"))
    progress.add_step(sam.owner, 5, "kind", 0, "right", "1")
    assert "Nobody is stuck" in seen(teacher)


def test_a_backup_is_restored_only_when_confirmed(teacher, monkeypatch):
    files = []
    monkeypatch.setattr(teacher, "download", lambda _name, content, _mime: files.append(content))
    enrol(teacher.group, "Sam")
    press(teacher, "backup")
    press(teacher, "delete", teacher.group.id)
    assert "not a cardlib backup" in press(teacher, "offer", {}, b"Name,Class")
    assert "holds 5B (1 pupil)" in press(teacher, "offer", {}, files[0])
    press(teacher, "restore", False)
    press(teacher, "restore", True)
    assert not classes.every()
    press(teacher, "offer", {}, files[0])
    assert "is restored" in press(teacher, "restore", True) and pupils.of(teacher.group.id)[0].name == "Sam"


def test_the_teacher_is_told_of_an_empty_file_until_they_have_read_it(data_folder):
    data_folder.mkdir()
    (data_folder / storage.FILE).touch()
    assert "was empty" in show(Teacher()).html and "was empty" not in press(show(Teacher()), "noted")


@pytest.mark.parametrize("kind", [Teacher, Projector, ClassBooks, ClassColorAddict])
def test_the_screens_take_a_layout(kind):
    assert kind(layout={"width": "30em"}).layout.width == "30em"


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Teacher, Projector, ClassBooks, ClassColorAddict])
@pytest.mark.parametrize("ready", [False, True])
def test_no_value_sent_to_any_action_is_a_fault(kind, ready, data_folder):
    token = "ab" * 16
    if ready:
        group = classes.create("5B")
        people = enrol(group, "Sam")
        token = people[0].owner
        deal(group, people, 2, game=getattr(kind, "game_key", "books"))
        if kind in (Teacher, Projector):
            group.open("01-does-it-fit")
    screen = show(kind(), token)
    if kind in (Teacher, Projector):
        actions = sorted(set(screen.handlers) - {"delete"})
    else:
        actions = [name[3:] for name in dir(kind) if name.startswith("do_")]
    for action in actions:
        for value in (None, "x", -1, 10**30, [], [[], {}], ["x", 0], {"name": []}):
            press(screen, action, value)
    assert not (data_folder / "faults.log").exists()


@pytest.mark.parametrize("kind", [ClassBooks, ClassColorAddict])
def test_classmates_play_a_whole_game_and_then_another(teacher, kind):
    people = enrol(teacher.group, "Sam", "Kim")
    options = {"level": "beginner"} if kind is ClassColorAddict else {}
    table = StoredTable.open(deal(teacher.group, people, 2, game=kind.game_key, **options))
    screens = [show(kind(), pupil.owner) for pupil in people]
    while not table.game.over:
        screen, step = screens[table.game.turn], table.step
        screen.look()
        press(screen, "move", [table.automatic(table.game.turn, 0).action, step])
        assert list(table.catch_up().values()) == ["stands"]
    for screen in screens:
        screen.look()
        assert ("again", None) in presses(seen(screen))
    assert "Finished" in press(teacher, "tab", "games")
    for _double_tap in range(2):
        assert "Waiting for Kim" in press(screens[0], "again")
    screens[1].look()
    assert screens[1].table.id == table.id and ("again", None) in presses(seen(screens[1]))
    assert [value for action, value in presses(seen(teacher)) if action == "bench"] == [[people[1].id, True]]
    press(screens[1], "again")
    screens[0].look()
    assert screens[0].table.id == screens[1].table.id != table.id and [screen.me for screen in screens] == [1, 0]


def test_a_paused_or_benched_pupil_cannot_move(teacher):
    people = enrol(teacher.group, "Sam", "Kim")
    deal(teacher.group, people, 2, game="books")
    screen = show(ClassBooks(), people[0].owner)
    for action, name, reason in (("switch", "paused", "has paused"), ("bench", people[0].id, "A bot is playing")):
        press(teacher, action, [name, True])
        assert reason in press(screen, "move", ["take", 0]) and screen.table.step == 0
        press(teacher, action, [name, False])
    press(screen, "move", ["take", 0])
    assert screen.table.step == 1


def test_a_bot_still_stands_in_after_the_clock_is_put_back(teacher, monkeypatch):
    sam, kim = enrol(teacher.group, "Sam", "Kim")
    deal(teacher.group, [sam, kim], 2, game="books")
    screen, now = show(ClassBooks(), sam.owner), time.time()
    seating.arrive(kim)
    for later, people in ((0, [0, 1]), (pupils.AWAY + 1, [0])):
        monkeypatch.setattr(time, "time", lambda later=later: now - 3600 + later)
        sam.see("class-books", teacher.group)
        screen.look()
        assert screen.table.people == people and pupils.count_present() == 1


def test_the_lock_on_the_odds_holds_in_games_against_bots_too(teacher):
    [sam] = enrol(teacher.group, "Sam")
    theirs, anyones = show(ColorAddictTable(seed=1), sam.owner), show(ColorAddictTable(seed=1))
    assert "Show the odds" in press(theirs, "coaching", True)
    press(teacher, "switch", ["coach", False])
    assert "Show the odds" not in press(theirs, "hint") and theirs.hint is None
    assert "Show the odds" in press(anyones, "hint") and anyones.hint


def test_a_table_outlasts_a_locked_file_and_follows_a_new_deal(monkeypatch):
    monkeypatch.setattr(storage, "WAIT", 0.01)
    monkeypatch.setattr(tables, "WATCH", 0.01)

    async def until(condition):
        async with asyncio.timeout(20):
            while not condition():
                await asyncio.sleep(0.01)

    async def story():
        group = classes.create("5B")
        people = enrol(group, "Sam")
        deal(group, people, 2, game="books")
        screen = show(ClassBooks(), people[0].owner)
        seating.bench(people[0], True)
        with closing(sqlite3.connect(storage.database().path)) as other:
            other.execute("BEGIN IMMEDIATE")
            await until(lambda: "has locked" in screen.html)
        await until(lambda: screen.table.step and "has locked" not in screen.html)
        again = deal(group, people, 3, game="books")
        await until(lambda: screen.table.id == again and 'data-seats="2"' in screen.html)
        screen.close()

    with ThreadPoolExecutor(1) as thread:  # the browser tests may hold this thread's event loop
        thread.submit(asyncio.run, story()).result()


def test_stepping_the_projector_back_takes_nothing_from_pupils(teacher):
    early, late = enrol(teacher.group, "Early", "Late")
    projector = show(Projector())
    press(teacher, "open", "01-does-it-fit")
    for pupil in (early, late):
        press(show(Prediction(1), pupil.owner), "predict", 0)
    press(teacher, "stage", 3)
    press(show(Reveal(1), early.owner), "reveal")
    assert "stays open on pupils’ screens" in press(teacher, "stage", 1)
    assert "cl-right" not in seen(projector)
    assert "cl-gate" not in show(Reveal(1), early.owner).html
    assert "cl-gate" not in press(show(Reveal(1), late.owner), "reveal")
    assert "cl-right" in press(projector, "stage", 3)


def test_holding_again_takes_nothing_from_a_pupil_who_has_the_answer(teacher):
    [sam] = enrol(teacher.group, "Sam")
    press(teacher, "open", "01-does-it-fit")
    press(teacher, "switch", ["holding", False])
    press(show(Prediction(1), sam.owner), "predict", 0)
    press(show(Reveal(1), sam.owner), "reveal")
    press(teacher, "switch", ["holding", True])
    assert "cl-gate" not in show(Reveal(1), sam.owner).html


def test_an_old_tab_that_opens_again_does_not_turn_the_projector(teacher):
    old, projector = teacher.group, show(Projector())
    press(teacher, "create", {"name": "6A"})
    again = show(Teacher(), **{"class": str(old.id), "tab": "progress"})
    assert "5B" not in seen(projector)
    assert "5B" not in show(Projector()).html
    assert "The projector is showing 6A" in again.html
    assert again.tab == "progress"
    press(again, "use", old.id)
    assert "5B" in seen(projector)
