import json
import socket
import time
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from cardlib import exercises
from cardlib.classroom import (
    attempts,
    class_list,
    class_questions,
    classes,
    erasure,
    files,
    handins,
    merging,
    network,
    outlines,
    pool,
    pupils,
    reasons,
    seating,
    versions,
)
from cardlib.classroom.classes import Stage
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises.questions import Verdict
from cardlib.play.screens.books import BooksTable
from cardlib.simulation.tally import Tally
from cardlib.storage import pieces, progress, questions, saves
from cardlib.storage.database import database
from cardlib.storage.names import read_name
from tests.classroom.people import deal, enrol, start_test
from tests.driving import press, show
from tests.sets.people import homework


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308 \n M ", "Zoë M"),
        ("李明", "李明"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("🦊", "🦊"),
        ("\u202eSam\0\ud800", "Sam"),
        ("x" * 80, "x" * 80),
    ],
)
def test_names_are_tidied(typed, name):
    assert read_name(typed) == name


@pytest.mark.parametrize("typed", ["", " \t", "\u200b\u200d", "...", "x" * 81, "x" * 10**6, None, 7], ids=range(8))
def test_names_that_show_nothing_or_too_much_are_refused(typed):
    with pytest.raises(Refusal, match="A name"):
        read_name(typed)


def test_a_code_is_read_as_it_is_shown(group):
    assert classes.with_code(f" {group.spaced_code} ") == group
    assert classes.with_code(group.code[:-1]) is classes.with_code("' OR 1 --") is None


def test_limits_on_classes_and_pupils(group):
    enrol(group, *(f"Pupil {n}" for n in range(pupils.MOST_PUPILS)))
    with pytest.raises(Refusal, match="class is full"):
        enrol(group, "One more")
    assert enrol(group, "Pupil 7")[0].name == "Pupil 7"
    with pytest.raises(Refusal, match="already a class"):
        classes.create("5b")
    for n in range(classes.MOST_CLASSES - 1):
        classes.create(f"Class {n}")
    with pytest.raises(Refusal, match="room for 100 classes"):
        classes.create("One more")


def test_a_closed_class_still_lets_its_own_pupils_back(group):
    [sam] = enrol(group, "Sam")
    group.switch("joining", False)
    pupils.leave("device of Sam")
    assert pupils.using("device of Sam") is None
    with pytest.raises(Refusal, match="not taking new names"):
        enrol(group, "Kim")
    enrol(group, "Sam")
    assert pupils.using("device of Sam").owner == sam.owner


@pytest.mark.parametrize("allowed", [True, False])
def test_a_taken_name_waits_for_the_teacher(group, allowed):
    [sam] = enrol(group, "Sam")
    pupils.join(group, "ＳＡＭ", "new tablet")
    assert pupils.using("new tablet") is None and pupils.knocking(group.id) == [sam]
    sam.admit(allowed)
    sam.admit(True)  # a second press changes nothing
    assert [pupils.using("new tablet"), pupils.using("device of Sam")] == ([sam, None] if allowed else [None, sam])
    assert not pupils.knocking(group.id)
    loser, why = ("device of Sam", "moved") if allowed else ("new tablet", "refused")
    assert pupils.turned_away(loser) == (sam, why) and not pupils.known_to(loser, group.id)


def test_an_abandoned_request_blocks_nobody_and_is_not_let_in(group, monkeypatch):
    [sam] = enrol(group, "Sam")
    pupils.join(group, "Sam", "abandoned")
    pupils.join(group, "Sam", "Sam's new tablet")
    sam.admit(True)
    assert [pupils.using("abandoned"), pupils.using("Sam's new tablet")] == [None, sam]
    assert pupils.turned_away("abandoned") == (sam, "overtaken")

    pupils.join(group, "Sam", "abandoned")
    later = time.time() + pupils.PATIENCE + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not pupils.knocking(group.id)
    pupils.keep_asking("abandoned")
    assert pupils.knocking(group.id) == [sam]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoé", "zoe"),
        ("Zoe", "Zoë"),
        ("Jean-Luc", "jean luc"),
        ("Søren", "Soren"),
        ("Sam B.", "SamB"),
        ("Işık", "Isik"),
    ],
)
def test_a_name_without_its_accents_or_hyphens_is_recognised(group, name, typed):
    pupil, *_others = enrol(group, name, "Sam", "🦊")
    assert pupils.resembling(group.id, typed) == [pupil]
    assert pupils.resembling(group.id, name) == pupils.resembling(group.id, "🐼") == []


def test_a_tablet_lapses_after_an_hour_or_sooner_once_another_class_is_in_use(group):
    [sam], other = enrol(group, "Sam"), classes.create("6A")

    def lapsed():
        return [replace(sam, seen=time.time() - idle).lapsed for idle in (10, 600, 7 * 86400)]

    group.use()
    assert lapsed() == [False, False, True]
    other.use()
    assert lapsed() == [False, True, True]


def test_a_pupil_in_a_test_is_not_asked_who_they_are_until_the_other_class_has_arrived(group):
    [sam], other = enrol(group, "Sam"), classes.create("6A")
    start_test(group)
    other.use()
    thinking = replace(sam, seen=time.time() - 600)
    assert not thinking.lapsed
    pupils.add(other, "Kim").see("class", other)
    assert thinking.lapsed


def test_merging_keeps_the_first_guess_and_all_the_work_of_both(group):
    first, second, kim = enrol(group, "Zoe", "Zoé", "Kim")
    table = deal(group, [first, kim], 2)
    for pupil, guess, action in ((first, "few", "right"), (second, "half", "wrong")):
        progress.predict(pupil.owner, 1, guess)
        progress.add_trials(pupil.owner, exercises.lesson(1), [True, False])
        questions.keep(pupil.owner, 1, "kind", 0, questions.KeptQuestion("seed", "en", f"KeptQuestion of {pupil.name}"))
        progress.add_step(pupil.owner, 1, "kind", 0, action, pupil.name)
    progress.reveal(first.owner, 1)
    merging.merge(first, second)

    assert pupils.of(group.id) == [second, kim] and pupils.known_to("device of Zoe", group.id) == [second]
    assert progress.prediction(second.owner, 1) == "few" and pool.guesses(group.id, 1) == {"few": 1}
    assert len(progress.trials(second.owner, exercises.lesson(1))) == 4 and progress.revealed(second.owner, 1)
    pairs = "SELECT owner, text, action FROM steps JOIN questions USING (owner, lesson, kind, round) ORDER BY id"
    assert database().rows(pairs) == [
        (second.owner, "KeptQuestion of Zoe", "right"),
        (second.owner, "KeptQuestion of Zoé", "wrong"),
    ]
    assert progress.work(second.owner, 1)["kind"].solved and seating.seat_of(second).table_id == table
    for gone_or_same in (first, second):
        with pytest.raises(Refusal):
            merging.merge(gone_or_same, second)


def test_two_classes_share_a_tablet(group):
    other = classes.create("6A")
    sam, kim = pupils.join(group, "Sam", "tablet"), pupils.join(other, "Kim", "tablet")
    assert pupils.using("tablet") == kim and pupils.known_to("tablet", group.id) == [sam]
    assert pupils.join(group, "Sam", "tablet") == pupils.using("tablet") == sam


def test_renaming_cannot_make_two_alike(group):
    sam, _kim = enrol(group, "Sam", "Kim")
    with pytest.raises(Refusal, match="already called Kim"):
        sam.rename("kim")
    sam.rename("SAM")
    assert [pupil.name for pupil in pupils.of(group.id)] == ["SAM", "Kim"]


def test_an_answer_is_held_until_it_is_revealed_or_another_lesson_is_opened(group):
    [sam] = enrol(group, "Sam")
    group.open("01-does-it-fit")
    [late] = enrol(group, "Late")
    [stranger] = enrol(classes.create("6A"), "Kim")

    def held():
        return [progress.held(owner, 1) for owner in (sam.owner, late.owner, "a visitor", stranger.owner)]

    assert held() == [True, True, True, False]
    for elsewhere in ("wait", "home", "lab"):
        group.open(elsewhere)
        assert held() == [True, True, True, False]
    group.use()
    assert all(held()), "nor is last week's name on a tablet a way round"
    stranger.group().open("01-does-it-fit")
    stranger.group().show(Stage.ANSWER)
    assert held() == [True, True, True, False]
    group.open(exercises.lesson(2).name)
    assert not any(held())
    group.open("01-does-it-fit")
    group.switch("holding", False)
    assert not any(held())
    group.switch("holding", True)
    classes.find(group.id).show(Stage.RESULTS)
    assert held() == [True, True, True, False]
    classes.find(group.id).show(Stage.ANSWER)
    assert not any(held())


def test_a_deleted_class_leaves_nothing_and_takes_nothing_else(data_folder):
    def work(name):
        group = classes.create(f"Class of {name}")
        [pupil] = enrol(group, name)
        group.open("01-does-it-fit")
        classes.find(group.id).show(Stage.GUESSES)
        progress.visit(pupil.owner, 1)
        progress.predict(pupil.owner, 1, "half")
        progress.add_trials(pupil.owner, exercises.lesson(1), [True])
        progress.add_step(pupil.owner, 1, "kind", 0, "wrong", name)
        questions.keep(pupil.owner, 1, "kind", 0, questions.KeptQuestion("seed", "en", name))
        progress.hold(pupil.owner, 2)
        pieces.keep(pupil.owner, 1, "sentence", "guess", name)
        reasons.pick(group.id, 1, reasons.written(group.id, 1)[0].key, True)
        given = versions.give(group.id, QuestionSet(name, [("01-word-or-ink", 1)]))
        given.give_to([pupil])
        files.receive(group.id, name, handins.read(homework(given, name, right=[0], token=pupil.owner)[1]))
        files.receive(group.id, name, handins.read(homework(given, f"Not {name}?!", right=[0], token=pupil.owner)[1]))
        twin = pupils.add(group, f"Twin of {name}")
        pieces.keep(twin.owner, 1, "sentence", "guess", twin.name)
        merging.merge(twin, pupil)
        class_list.load(group, [f"{name} Smith"])  # which waits as a doubt
        outlines.remember()
        [attempt] = attempts.of(given.id)
        attempt.mark(0, attempt.answers()[0], 0)
        attempt.answer(0, attempt.answers()[0])
        pool.add_tally(group.id, 1, name, Tally.of_yeses(1, 2))
        pool.set_hands(group.id, 1, {"half": 1})
        saves.keep(pupil.owner, "anything", name)
        table = show(BooksTable(seed=1, calling=True), pupil.owner)
        press(table, "call", {"call": json.dumps(table.asked), "belief": 50})
        table.submit("draw")
        class_questions.put(group, versions.spares(given)[0], asked=True)
        class_questions.on_the_board(group).answer(pupil.owner, name, Verdict(False))
        deal(group, [pupil], 2)
        group.open("01-does-it-fit")
        return group

    def contents():
        names = database().rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {name: database().rows(f"SELECT * FROM {name}") for (name,) in names}

    work("Keeper")
    before = contents()
    assert [name for name in before if not before[name]] == ["lesson_files"], "every other table must be exercised here"
    erasure.erase_class(work("Zebedee"))
    assert contents() == before
    on_disk = b"".join(path.read_bytes() for path in data_folder.iterdir())
    assert b"Keeper" in on_disk and b"Zebedee" not in on_disk


def test_the_classroom_address_is_read_from_the_interfaces(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "Wi-Fi": "192.168.1.20"}
    interfaces["unplugged"] = "10.0.0.1"
    found = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in interfaces.items()}
    found["Wi-Fi"].append(SimpleNamespace(family=socket.AF_INET6, address="fe80::1%3"))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in found})
    assert network.addresses() == []
    monkeypatch.setenv(network.SHARED, "8866/")
    assert network.addresses() == ["http://192.168.1.20:8866/", "http://172.17.0.1:8866/", "http://169.254.3.4:8866/"]
