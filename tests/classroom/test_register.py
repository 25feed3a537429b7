"""The class list, picking a name from it, moving pupils, and the archive."""

import time

import pytest

from cardlib.classroom import class_list, classes, names, pool, pupils, seating
from cardlib.classroom.screens.projector import Projector
from cardlib.classroom.screens.teacher import Teacher
from cardlib.errors import Refusal
from cardlib.simulation.tally import Tally
from cardlib.storage import hand_in, progress
from cardlib.storage.school import school
from tests.classroom.clients import presses
from tests.classroom.people import LONG, deal, enrol, start_test
from tests.driving import press, show


@pytest.fixture
def teacher(group):
    screen = show(Teacher())
    press(screen, "tab", "class")
    return screen


def roll(group):
    return [pupil.name for pupil in pupils.of(group.id)]


def paste(teacher, *lines):
    return press(teacher, "paste_list", {"names": "\n".join(lines)})


def offered(teacher, action):
    teacher.redraw()
    return [value for name, value in presses(teacher.html) if name == action]


def answer(pupil):
    progress.add_step(pupil.owner, 1, "kind", 0, "right", "3")


def test_a_list_adds_only_its_new_names_even_after_a_rename(teacher, group):
    assert "2 pupils were added" in paste(teacher, "Ada Okafor", LONG)
    pupils.named(group.id, LONG).rename("Max")
    assert "2 were here already" in paste(teacher, "ADA OKAFOR", LONG)
    content = f"Name,Role\nBo Lind,Student\nAda Okafor,Student\n{LONG},Student\nMs Ray,Teacher".encode()
    html = press(teacher, "load_list", {"name": "5B.csv"}, content)
    assert "1 pupil was added: Bo Lind." in html and "Row 5 was left out" in html
    assert roll(group) == ["Ada Okafor", "Max", "Bo Lind"] and not offered(teacher, "skip_name")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Zoe", "Zoé", True),
        ("Sam", "Sam Smith", True),
        ("sam s.", "SMITH Samuel", True),
        ("Sam2", "Sam Smith", True),
        ("Smith, Sam", "Sam Smith", True),
        ("Sam Jones", "Sam Smith", False),
        ("Pupil 1", "Pupil 12", False),
        ("S", "Sam Smith", False),
        ("🦊", "🐼", False),
    ],
)
def test_names_that_may_be_one_pupils(one, other, alike):
    assert names.may_be_one(one, other) == names.may_be_one(other, one) == alike


def test_the_teacher_says_who_a_similar_name_is(teacher, group):
    sam, _zoe = enrol(group, "Sam", "Zoe")
    listing = "Sam Smith", "Sam Jones", "Zoé", "Kim"
    assert "3 names are not added yet" in paste(teacher, *listing) and roll(group) == ["Sam", "Zoe", "Kim"]
    other_tab = show(Teacher())
    press(other_tab, "tab", "class")
    paste(other_tab, *listing)
    smith, jones, _zoe = offered(teacher, "same_pupil")
    for screen in (teacher, teacher, other_tab):
        press(screen, "same_pupil", smith)
    assert pupils.with_token(sam.owner).name == "Sam Smith" and jones not in offered(other_tab, "same_pupil")
    assert "not one of the choices" in press(other_tab, "same_pupil", jones)
    for screen in (teacher, other_tab):
        press(screen, "another_pupil", {"doubt": jones[0], "name": "Sam Jones"})
    press(teacher, "skip_name", *offered(teacher, "skip_name"))
    assert roll(group) == ["Sam Smith", "Zoe", "Kim", "Sam Jones"] and "not added yet" not in teacher.html


def test_two_pupils_with_one_name_are_told_apart_once(teacher, group):
    assert "Two pupils are called Emma" in paste(teacher, "Emma", "Kim", "Emma")
    [key] = offered(teacher, "skip_name")
    press(teacher, "add_pupil", {"name": "Bo"})  # the question waits meanwhile
    assert "already called Emma" in press(teacher, "another_pupil", {"doubt": key, "name": "Emma"})
    press(teacher, "another_pupil", {"doubt": key, "name": "Emma B."})
    assert "3 were here already" in paste(teacher, "Emma", "Kim", "Emma")
    assert roll(group) == ["Emma", "Kim", "Bo", "Emma B."] and not offered(teacher, "skip_name")


def test_a_list_that_cannot_be_taken_changes_nothing(teacher, group):
    enrol(group, "Sam", "Kim")
    assert "no names" in paste(teacher, " ") and "too long" in paste(teacher, "Ada", LONG + "s")
    assert "already called Sam" in press(teacher, "add_pupil", {"name": "sam"})
    with pytest.raises(Refusal, match="more than 100 pupils"):
        class_list.load(group, [f"Pupil {n}" for n in range(99)])
    with pytest.raises(Refusal, match=r"!!.*one letter"):
        class_list.load(group, ["Ada", "!!"])
    assert roll(group) == ["Sam", "Kim"]


def test_the_wrong_list_is_undone_except_for_those_who_have_begun(teacher, group):
    assert "<img" not in paste(teacher, "Ada", "Bo", "Cy", "<img src=x>")
    ada, bo, *_others = pupils.of(group.id)
    pupils.pick(ada, "tablet")
    answer(bo)
    press(teacher, "undo_list")
    assert "were kept: Ada and Bo" in press(teacher, "undo_list") and roll(group) == ["Ada", "Bo"]


def test_the_teacher_adds_a_pupil_to_a_closed_class_in_a_test_and_they_can_join(group):
    group.switch("joining", False)
    start_test(group)
    late = pupils.add(classes.find(group.id), LONG)
    assert pupils.join(classes.find(group.id), LONG, "tablet") == late == pupils.using("tablet")


def test_only_the_teacher_gives_a_long_name_and_it_can_sign_a_hand_in(group):
    for refused in (
        lambda: enrol(group, "x" * 25),
        lambda: classes.create("x" * 25),
        lambda: pool.add_tally(group.id, 1, "x" * 25, Tally([1])),
    ):
        with pytest.raises(Refusal, match="24 characters"):
            refused()
    assert LONG.encode() in hand_in.write(LONG, "work", lesson=4)[1]
    deal(group, [pupil := pupils.add(group, LONG)], 2)
    assert seating.seat_of(pupil).name == "Maximilienne…ugh Okonkwo"


def test_listed_pupils_are_away_until_they_join(teacher, group):
    paste(teacher, "Ada", "Bo", "Cy")
    pupils.pick(ada := pupils.named(group.id, "Ada"), "tablet")
    assert "Here: 1 of 3" in press(teacher, "deal") and pupils.count_present() == 1
    assert [seat.pupil_id for seat in seating.seats_at(seating.tables(group)[1]).values()] == [ada.id]
    group.open(classes.WAIT)
    assert "1 pupil is here" in show(Projector()).html


def test_a_name_needs_the_teacher_if_it_has_work_or_is_taken(teacher, group):
    ada, bo = pupils.add(group, "Ada"), pupils.add(group, "Bo")
    answer(bo)
    for pupil, device in ((ada, "first"), (ada, "first"), (ada, "second"), (bo, "third")):
        pupils.pick(pupil, device)
    assert [pupils.using(device) for device in ("first", "second", "third")] == [ada, None, None]
    teacher.redraw()
    assert "Ada asks to go on with another device" in teacher.html and "Bo asks to join. There is" in teacher.html
    press(teacher, "admit", bo.id)
    assert pupils.using("third") == bo and not pupils.with_free_names(group.id)


def test_a_wrong_tap_is_given_back_but_not_much_later_nor_by_another(group, monkeypatch):
    ada, bo = pupils.add(group, "Ada"), pupils.add(group, "Bo")
    pupils.pick(ada, "tablet")
    pupils.give_back(ada, "another")
    assert not ada.free
    pupils.give_back(ada, "tablet")
    assert ada.free and not pupils.using("tablet") and pupils.count_present() == 0
    pupils.pick(ada, "tablet")
    pupils.pick(bo, "tablet")
    assert ada.free
    later = time.time() + pupils.SECOND_THOUGHTS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    pupils.give_back(bo, "tablet")
    assert not bo.free and not pupils.using("tablet")


def test_a_freed_name_goes_to_the_pupil_who_is_waiting_for_it(teacher, group):
    ada = pupils.add(group, "Ada")
    pupils.pick(ada, "wrong")
    pupils.pick(ada, "hers")
    press(teacher, "free_name", ada.id)
    assert [pupils.using("wrong"), pupils.using("hers")] == [None, ada]


def test_a_moved_pupil_keeps_their_work_and_browser_and_leaves_their_seat(teacher, group):
    (sam, kim), other = enrol(group, "Sam", "Kim"), classes.create("6A")
    table = deal(group, [sam, kim], 2)
    answer(sam)
    press(teacher, "edit", sam.id)
    assert "1 pupil has moved to 6A" in press(teacher, "move_pupil", {"to": str(other.id)})
    sam.move_to(other)  # as from a second tab
    moved = pupils.using("device of Sam")
    assert (moved.class_id, moved.owner, moved.has_work) == (other.id, sam.owner, True)
    assert [seat.name for seat in seating.seats_at(table).values()] == roll(group) == ["Kim"]


def test_a_move_is_refused_for_a_clash_a_test_a_full_class_or_the_archive(teacher, group):
    (_sam, kim), other = enrol(group, "Sam", "Kim"), classes.create("6A")
    twin = pupils.add(other, "KIM")
    assert "6A already has a pupil called KIM" in press(teacher, "move_everyone", {"to": str(other.id)})
    twin.rename("Kim L.")
    for sitting in (group, other):
        test = start_test(sitting)
        with pytest.raises(Refusal, match=f"{sitting.name} is sitting a test"):
            kim.move_to(other)
        test.become("closed")
    class_list.load(other, [f"Pupil {n}" for n in range(99)])
    with pytest.raises(Refusal, match="more than 100"):
        kim.move_to(other)
    other.archive()
    with pytest.raises(Refusal, match="archived"):
        kim.move_to(other)
    assert roll(group) == ["Sam", "Kim"]


def test_an_archived_class_takes_no_part_and_can_be_read(teacher, group):
    [sam] = enrol(group, "Sam")
    pupils.join(group, "Sam", "knocking")
    group.open("01-does-it-fit")
    test = start_test(group)
    assert "Close the test first" in press(teacher, "archive", group.id) and school().holds_answer("visitor", 1)
    test.become("closed")
    html = press(teacher, "archive", group.id)
    assert "5B (archived)" in html and offered(teacher, "tab") == ["progress", "class"]
    group.open("01-does-it-fit")  # from a page that has yet to hear
    group.use()
    assert not school().holds_answer("visitor", 1) and classes.with_code(group.code) is classes.in_use() is None
    assert not (pupils.using("device of Sam") or pupils.knocking(group.id) or pupils.count_present())
    assert "5B" not in show(Projector(), **{"class": str(group.id)}).html

    press(teacher, "create", {"name": "5B"})
    new = teacher.group
    assert f'<option value="{group.id}"' not in teacher.html and classes.every()[1].archived
    assert ("class", str(group.id)) in presses(press(teacher, "class", "archive"))
    assert "Sam" in press(teacher, "class", str(group.id)) and classes.in_use().id == new.id
    files = []
    teacher.download = lambda _name, content, _mime: files.append(content)
    press(teacher, "export", "marks")
    assert b"Sam" in files[0]

    assert "Another class is already called 5B" in press(teacher, "bring_back", group.id)
    press(teacher, "rename_class", {"name": "5B old"})
    for _twice in range(2):
        assert "archived" not in press(teacher, "bring_back", group.id)
    assert classes.with_code(group.code) and pupils.known_to("device of Sam", group.id) == [sam]


def test_pupils_move_up_from_the_archive_and_pick_their_names_again(teacher, group):
    enrol(group, "Sam", "Kim")
    group.archive()
    new = classes.create("6B")
    press(teacher, "move_everyone", {"to": str(new.id)})
    assert {pupil.name for pupil in pupils.with_free_names(new.id)} == {"Kim", "Sam"}


def test_archived_classes_leave_room(group, monkeypatch):
    monkeypatch.setattr(classes, "MOST_CLASSES", 1)
    group.archive()
    classes.create("6A")
    with pytest.raises(Refusal, match="room for 1 classes"):
        group.bring_back()


def test_a_name_in_doubt_still_waits_after_a_reload(teacher, group):
    enrol(group, "Zoe")
    press(teacher, "paste_list", {"names": "Zoé\nBen"})
    again = show(Teacher(), tab="class")
    assert "1 name is not added yet" in again.html
    assert "not added yet" not in press(again, "skip_name", "1:zoé") + show(Teacher(), tab="class").html
