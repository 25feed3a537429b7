"""Restoring onto a school's server, handing a class over, and the server's own backups."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from cardlib.classroom import (
    assignments,
    backups,
    classes,
    daily_backups,
    erasure,
    exports,
    handing_over,
    merging,
    outlines,
    passes,
    pool,
    public,
    pupils,
    scratch,
)
from cardlib.storage import progress
from cardlib.storage.database import database
from cardlib.widgets import OwnHomework, Teacher
from tests.classroom.people import enrol
from tests.classroom.year import fill_class
from tests.driving import press, show
from tests.school.homework import do, score
from tests.sets import own_lesson
from tests.sets.people import answer, drop, give, homework, mark, release, saved, sit, start, table

LEFT_BEHIND = {"devices", "saves", "holds", "merges", "boards", "lesson_files"}
CARD_TABLES = {"tables", "entries", "class_tables", "seats"}


@pytest.fixture
def move_to(tmp_path, monkeypatch):
    return lambda name: monkeypatch.setenv("CARDLIB_DATA", str(tmp_path / name))


def busy_class(name):
    """With lessons, a test, a paper, a file that counts, one that waits, and homework under way."""
    group = fill_class(name, 3, [1, 4], batches=1, answers=3, moves=4)
    group.use()
    teacher, (first, second, third) = show(Teacher()), pupils.of(group.id)
    one = give(teacher, seed=name)
    start(teacher, one)
    sit(first, right=[0], wrong=[1], hand_in=True)
    release(teacher, one)
    mark(teacher, one, second, {0: 1}, "paper")
    drop(teacher, homework(one, third.name, right=[2]), homework(one, f"Nobody of {name}", right=[1], token="ef" * 16))
    one.set_due(date.today())
    answer(show(OwnHomework(), second.owner), 4)
    return teacher


def record(group):
    pooled = pool.together(pool.samples(group.id, 1)), pool.guesses(group.id, 1)
    return table(exports.marks_csv(group.id)), table(exports.answers_csv(group.id)), pooled


def hand_over(teacher):
    return saved(teacher, "hand_over", teacher.group.id)[1]


def add(teacher, content):
    press(teacher, "offer", {"name": "class.sqlite"}, content)
    press(teacher, "add_class", backups.contents(content).classes[0][0])
    return teacher.notice


def test_every_table_is_either_handed_over_or_knowingly_left_behind():
    names = database().rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    assert {name for (name,) in names} == {*handing_over.COPIED, *LEFT_BEHIND, *CARD_TABLES}


def test_a_class_arrives_whole_beside_a_colleagues_and_brings_no_other(move_to):
    secret = busy_class("Other").group
    teacher = busy_class("9B")
    mover = pupils.of(secret.id)[0]
    mover.rename("Mover")
    mover.move_to(teacher.group)
    words, content, before = passes.of(mover), hand_over(teacher), record(teacher.group)
    for hidden in ("Nobody of Other", words, *(pupil.owner for pupil in pupils.of(secret.id))):
        assert hidden.encode() not in content

    move_to("colleague")
    colleague = busy_class("7A")
    own = colleague.group
    own_before = record(own)
    press(colleague, "offer", {"name": "class.sqlite"}, content)
    assert "Replace everything" not in press(colleague, "tab", "class") and "Add 9B to my classes" in colleague.html
    assert not add(colleague, content) and colleague.group.name == "9B"
    arrived = record(colleague.group)
    assert arrived[0][1:] == before[0][1:] and arrived[2] == before[2]
    assert str(arrived[1]) == str(before[1]).replace("Unit 1 (Other)", "Unit 1")
    assert record(own) == own_before and not database().rows("PRAGMA foreign_key_check")
    assert passes.holder(words) is None and "Nobody of 9B" in press(colleague, "tab", "progress")
    assert show(OwnHomework(), pupils.of(colleague.group.id)[2].owner).entries[4] is not None
    assert "is here already" in add(colleague, content) and len(classes.every()) == 2


def test_a_name_that_is_taken_adds_nothing(teacher, move_to):
    enrol(teacher.group, "Sam")
    content = hand_over(teacher)
    move_to("colleague")
    classes.create("5B")
    assert "Rename one of them" in add(show(Teacher()), content) and not database().rows("SELECT 1 FROM pupils")


def test_work_on_an_own_lesson_is_not_taken_for_a_colleagues_and_rejoins_its_own(teacher, move_to, unrehearsed):
    own_lesson.save()
    outlines.remember()
    [sam] = enrol(teacher.group, "Sam")
    progress.add_step(sam.owner, 51, own_lesson.SUM, 0, "right", "1")
    give(teacher, [own_lesson.SUM])
    content, [head_before, marks] = hand_over(teacher), table(exports.marks_csv(teacher.group.id))
    move_to("colleague")
    own_lesson.save(more="@lesson.question\ndef extra(rng): return Number(prompt='1?', answer=1)")
    colleague = show(Teacher())
    assert not add(colleague, content)
    head, row = table(exports.marks_csv(colleague.group.id))
    assert head[1] == "52. Own: first attempt, out of 3" and row == marks
    assert assignments.of(colleague.group.id)[0].set.items[0][0] == "52-a-sum"
    back = hand_over(colleague)
    move_to("data")
    erasure.erase_class(teacher.group)
    assert not add(teacher, back) and table(exports.marks_csv(teacher.group.id)) == [head_before, marks]


@pytest.mark.parametrize("format", [1, 2])
def test_a_released_laptops_backup_restores_with_its_code_closed_and_no_browser(format):
    backups.restore((Path(__file__).parents[1] / "storage" / f"format-{format}.sqlite").read_bytes())
    [group] = classes.every()
    assert not group.takes_code and not database().rows("SELECT 1 FROM devices")
    assert [passes.holder(passes.of(pupil)) for pupil in pupils.of(group.id)] == pupils.of(group.id) != []


def test_a_restore_brings_back_no_replaced_pass(teacher):
    sam, zoe = enrol(teacher.group, "Sam", "Zoé")
    old, content = passes.of(sam), backups.make()
    passes.replace(sam, old)
    new = passes.of(sam)
    backups.restore(content)
    assert passes.holder(old) is None and passes.holder(new) == sam
    assert (pupils.using("device of Sam"), pupils.using("device of Zoé")) == (None, zoe)


@pytest.mark.parametrize("meanwhile", ["an earlier backup", "deletion", "a colleague"])
def test_a_pass_stays_replaced_while_its_pupil_is_not_in_the_data_file(teacher, meanwhile):
    without_sam = backups.make()
    [sam] = enrol(teacher.group, "Sam")
    first, with_sam = passes.of(sam), backups.make()
    passes.replace(sam, first)
    passes.replace(sam, second := passes.of(sam))
    latest = passes.of(sam)
    if meanwhile == "an earlier backup":
        backups.restore(without_sam)
    elif meanwhile == "deletion":
        erasure.erase_pupil(sam)
    else:
        content = hand_over(teacher)
        erasure.erase_class(teacher.group)
        add(teacher, content)
    backups.restore(with_sam)
    assert [passes.holder(words) for words in (first, second, latest)] == [None, None, sam]


def test_undoing_a_merge_from_a_backup_brings_back_no_replaced_pass(teacher):
    sam, zoe = enrol(teacher.group, "Sam", "Zoé")
    old = passes.of(sam)
    merging.merge(sam, zoe)
    content = backups.make()
    merging.undo(*merging.undoable(sam.class_id))
    passes.replace(sam, old)
    new = passes.of(sam)
    backups.restore(content)
    merging.undo(*merging.undoable(sam.class_id))
    assert (passes.holder(old), passes.holder(new)) == (None, sam)


def test_a_pass_that_was_replaced_on_another_server_is_replaced_when_its_backup_comes_back(teacher, move_to):
    [sam] = enrol(teacher.group, "Sam")
    old, content = passes.of(sam), backups.make()
    move_to("new server")
    backups.restore(content)
    passes.replace(sam, old)
    new, content = passes.of(sam), backups.make()
    move_to("data")
    backups.restore(content)
    assert (passes.holder(old), passes.holder(new), pupils.using("device of Sam")) == (None, sam, None)


def restore_todays(teacher):
    press(teacher, "offer_kept", scratch.daily(date.today()).name)
    press(teacher, "restore", True)
    assert scratch.before_restores()


def test_a_few_dated_backups_are_kept_and_a_deletion_reaches_them(teacher, data_folder):
    gone, _stays = enrol(teacher.group, "Xanthippe", "Zoé")
    daily_backups.make()
    today = scratch.daily(date.today())
    for days in range(1, 10):
        shutil.copy(today, scratch.daily(date.today() - timedelta(days)))
    today.unlink()
    daily_backups.make()
    assert list(scratch.dailies()) == [date.today() - timedelta(days) for days in range(daily_backups.KEPT)]
    press(teacher, "offer_kept", today.name)
    erasure.erase_pupil(gone)  # while that offer is open
    assert not [path for path in data_folder.glob("*.sqlite*") if b"Xanthippe" in path.read_bytes()]
    enrol(teacher.group, "Later")
    press(teacher, "restore", True)
    assert [pupil.name for pupil in pupils.of(teacher.group.id)] == ["Zoé"]
    press(teacher, "offer_kept", scratch.before_restores()[0].name)
    press(teacher, "restore", True)
    assert [pupil.name for pupil in pupils.of(teacher.group.id)] == ["Zoé", "Later"]


@pytest.mark.parametrize("merges", ["XZ", "ZX", "XZ KZ", "XZ ZK", "KZ XZ", "KZ ZX", "ZX XK"])
def test_a_deletion_takes_that_pupil_alone_out_of_a_backup_that_has_them_merged(teacher, one, data_folder, merges):
    """Each pair of initials is a name, and the one into which it is merged."""
    named = {pupil.name[0]: pupil for pupil in enrol(teacher.group, "Xanthippe", "Zoé", "Kim")}
    for initial, place in (("X", 0), ("Z", 1), ("K", 2)):
        do(named[initial], right=[place])
    for source, target in merges.split():
        merging.merge(named[source], named[target])
    daily_backups.make()
    for _merge in merges.split():
        merging.undo(merging.undoable(teacher.group.id)[0])
    erasure.erase_pupil(named["X"])
    for path in data_folder.glob("*.sqlite*"):
        assert b"Xanthippe" not in path.read_bytes() and named["X"].owner.encode() not in path.read_bytes()
    restore_todays(teacher)
    others = [pair for pair in merges.split() if "X" not in pair]
    for _merge in others:
        assert score(named[others[0][1]]) == (3, 3, False)
        merging.undo(*merging.undoable(teacher.group.id))
    assert not merging.undoable(teacher.group.id)
    assert [score(named[initial]) for initial in "ZK"] == [(1, 1, False), (2, 2, False)]


def test_a_deletion_reaches_a_merged_name_that_somebody_else_then_took(teacher):
    gone, zoe = enrol(teacher.group, "Xanthippe", "Zoé")
    merging.merge(gone, zoe)
    namesake = pupils.add(teacher.group, "Xanthippe")
    daily_backups.make()
    namesake.rename("Xena")
    merging.undo(*merging.undoable(teacher.group.id))
    erasure.erase_pupil(gone)
    kept = scratch.daily(date.today()).read_bytes()
    assert [pupil.owner.encode() in kept for pupil in (gone, zoe, namesake)] == [False, True, True]


def test_a_deletion_reaches_a_backup_in_which_a_later_merge_cannot_be_made_again(teacher, one):
    gone, ben, ann = enrol(teacher.group, "Xanthippe", "Ben", "Ann")
    do(gone, right=[0])
    do(ben, right=[1])
    do(ann, right=[2], hand_in=True)
    merging.merge(gone, ben)
    merging.merge(ann, ben)
    release(teacher, one)
    daily_backups.make()
    for _merge in range(2):
        merging.undo(*merging.undoable(ben.class_id))
    erasure.erase_pupil(gone)
    assert b"Xanthippe" not in scratch.daily(date.today()).read_bytes()
    restore_todays(teacher)
    assert (score(ben), score(ann)) == ((1, 1, False), (2, 2, False))


@pytest.mark.parametrize("then", ["no new class", "an empty one", "a namesake in it", "merged"])
def test_deleting_a_class_leaves_in_each_backup_those_who_have_left_it(teacher, one, then):
    gone, cara = enrol(teacher.group, "Xanthippe", "Cara")
    do(cara, right=[0])
    new = None if then == "no new class" else classes.create("9C")
    namesake = then == "a namesake in it" and pupils.add(new, "Cara")
    if then == "merged":
        merging.merge(cara, gone)
    daily_backups.make()
    if then == "merged":
        merging.undo(*merging.undoable(cara.class_id))
    if namesake:
        namesake.rename("Cara B")
    cara.move_to(new or classes.create("9C"))
    erasure.erase_class(teacher.group)
    assert b"Xanthippe" not in scratch.daily(date.today()).read_bytes()
    restore_todays(show(Teacher()))
    [group], cara = classes.every(), pupils.with_token(cara.owner)
    assert (group.name, cara.name, score(cara)) == ("9C", "Cara 2" if namesake else "Cara", (2, 2, False))


def test_a_pupil_who_is_deleted_while_a_backup_is_being_made_is_not_kept_in_it(teacher, monkeypatch):
    [gone] = enrol(teacher.group, "Xanthippe")
    monkeypatch.setattr(backups.own_lessons, "pack", lambda _copy: erasure.erase_pupil(gone))
    daily_backups.make()
    assert not scratch.dailies()


def test_cover_can_neither_delete_nor_use_backups(teacher, monkeypatch):
    [sam], content = enrol(teacher.group, "Sam"), backups.make()
    monkeypatch.setenv(public.ACCOUNT, public.COVER)
    for action, value in (("remove", sam.id), ("delete", sam.class_id), ("hand_over", sam.class_id), ("backup", None)):
        press(teacher, action, value)
        assert "own teacher" in teacher.notice
    press(teacher, "offer", {"name": "x.sqlite"}, content)
    assert "own teacher" in teacher.notice and pupils.of(sam.class_id) == [sam]
