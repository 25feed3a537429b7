"""Going on from a result at a table of classmates."""

import re
import time
from dataclasses import replace

import pytest

from cardlib.classroom import classes, pupils, seating
from cardlib.classroom.screens.tables import ClassColorAddict
from cardlib.coach.saved import Saved
from cardlib.play.stored import StoredTable
from cardlib.play.table import Setup
from cardlib.widgets import Review
from tests.classroom.people import enrol
from tests.driving import press, show

GAME = "class-color-addict"


class Room:
    """Sam, Kim and Ada at table 2, each with a screen. Table 1 has Lee and two bots."""

    def __init__(self, monkeypatch, rounds, level="beginner"):
        self.now = time.time()
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.group = classes.create("5B")
        lee, *people = enrol(self.group, "Lee", "Sam", "Kim", "Ada")
        setup = Setup("color-addict", {"level": level}, [None, "any_card", "any_card"], rounds=rounds)
        seating.deal(self.group, setup, [[lee.id], [pupil.id for pupil in people]])
        self.pupils = {pupil.name: pupil for pupil in people}
        self.screens = {pupil.name: show(ClassColorAddict(), pupil.owner) for pupil in people}

    def table(self):
        return StoredTable.open(seating.tables(self.group)[2])

    def seated(self):
        return {seat.name for seat in seating.seats_at(self.table().id).values()}

    def finish_round(self):
        table = self.table()
        while not table.game.over:
            table.submit(table.automatic(table.match.player_at(table.game.turn), self.now))
        self.wait(0)

    def wait(self, seconds, away=()):
        """Time passes. Every kernel keeps looking, but the pages of those who are away say nothing."""
        self.now += seconds
        for name in self.pupils.keys() - set(away):
            pupils.with_token(self.pupils[name].owner).see(GAME, classes.find(self.group.id))
        for screen in [*self.screens.values()] * 2:
            screen.look()
            screen.redraw()

    def go_on(self, *names, away=()):
        for name in names:
            press(self.screens[name], "again" if "Play again" in self.screens[name].html else "next")
        self.wait(0, away)

    def reading(self):
        return {name for name, screen in self.screens.items() if "cl-result" in screen.html}

    def playing(self):
        """Those for whom no bot plays."""
        table = self.table()
        return {seat.name for player, seat in seating.seats_at(table.id).items() if player in table.people}


@pytest.fixture(params=[1, 3], ids=["play again", "next round"])
def room(request, monkeypatch):
    room = Room(monkeypatch, rounds=request.param)
    room.finish_round()
    return room


def test_the_result_stays_until_everyone_has_gone_on(room):
    room.go_on("Sam", "Sam")
    room.wait(45)
    assert room.reading() == {"Sam", "Kim", "Ada"}
    assert "Waiting for Kim and Ada" in room.screens["Sam"].html
    room.go_on("Kim", "Ada")
    assert room.reading() == set()
    assert room.playing() == {"Sam", "Kim", "Ada"}


def test_a_slow_reader_keeps_the_result_without_keeping_the_table_waiting(room):
    room.wait(300)
    room.go_on("Sam", "Kim")
    room.wait(59)
    assert room.table().game.over
    room.wait(2)
    assert room.reading() == {"Ada"}
    assert room.playing() == {"Sam", "Kim"}
    room.go_on("Ada")
    assert room.reading() == set()
    assert room.playing() == {"Sam", "Kim", "Ada"}


@pytest.mark.parametrize("how", ["left", "benched"])
def test_a_pupil_who_is_not_playing_is_neither_awaited_nor_dealt_in(room, how):
    away = ["Ada"] if how == "left" else []
    seating.bench(room.pupils["Ada"], how == "benched")
    room.wait(pupils.AWAY + 1, away)
    room.go_on("Sam", "Kim", away=away)
    assert room.playing() == {"Sam", "Kim"}
    assert room.reading() == {"Ada"}


def test_a_pupil_who_asked_to_play_again_and_then_left_loses_the_seat(monkeypatch):
    room = Room(monkeypatch, rounds=1)
    room.finish_round()
    room.go_on("Ada")
    room.wait(pupils.AWAY + 1, away=["Ada"])
    room.go_on("Sam", "Kim", away=["Ada"])
    assert room.seated() == {"Sam", "Kim"}


def test_a_pupil_back_from_the_review_joins_their_own_table_and_can_review_again(room):
    del room.screens["Ada"]
    room.wait(pupils.AWAY + 1, away=["Ada"])
    room.go_on("Sam", "Kim", away=["Ada"])
    room.screens["Ada"] = show(ClassColorAddict(), room.pupils["Ada"].owner)
    room.wait(1)
    assert room.playing() == {"Sam", "Kim", "Ada"}
    assert "Review the last game" in room.screens["Ada"].html


def test_a_reload_keeps_a_pupil_ready(room):
    room.go_on("Sam")
    room.screens["Sam"] = show(ClassColorAddict(), room.pupils["Sam"].owner)
    room.go_on("Kim", "Ada")
    assert room.reading() == set()


def test_the_wait_for_a_reader_starts_again_after_a_pause(room):
    room.go_on("Sam", "Kim")
    room.group.switch("paused", True)
    room.wait(300)
    room.group.switch("paused", False)
    room.wait(30)
    assert room.table().game.over


def test_asking_after_one_round_does_not_count_for_the_next(monkeypatch):
    room = Room(monkeypatch, rounds=3)
    room.finish_round()
    room.go_on("Sam", "Kim", "Ada")
    room.finish_round()
    room.go_on("Sam")
    assert room.reading() == {"Sam", "Kim", "Ada"}


def test_the_teachers_new_deal_takes_the_place_of_a_result_but_seats_nobody_who_is_away(monkeypatch):
    room = Room(monkeypatch, rounds=3)
    room.wait(pupils.AWAY + 1, away=["Ada"])
    setup = seating.pattern(classes.find(room.group.id))
    seating.deal(room.group, setup, [[], [room.pupils["Sam"].id, room.pupils["Kim"].id]])
    room.wait(1, away=["Ada"])
    assert room.seated() == {"Sam", "Kim"}
    room.finish_round()
    seating.deal(room.group, setup, [[], [pupil.id for pupil in room.pupils.values()]])
    room.wait(1)
    assert room.reading() == set()


def controls_that_take_the_focus(screen):
    return re.findall(r"<(?:button|a)\b[^>]* data-focus[^>]*>", screen.html)


def test_no_control_takes_the_focus_when_classmates_end_a_game_or_deal(room):
    assert controls_that_take_the_focus(room.screens["Sam"]) == []
    room.go_on("Sam", "Kim", "Ada")
    assert controls_that_take_the_focus(room.screens["Sam"]) == []


def test_only_the_racer_who_paused_has_the_focus_on_going_on(monkeypatch):
    room = Room(monkeypatch, rounds=1, level="experienced")
    for paused in (False, True):
        press(room.screens["Sam"], "pause", paused)
    room.wait(0)
    assert len(controls_that_take_the_focus(room.screens["Sam"])) == 1
    assert controls_that_take_the_focus(room.screens["Kim"]) == []


def test_a_pupil_who_leaves_the_class_is_not_dealt_in_a_moment_later(monkeypatch):
    room = Room(monkeypatch, rounds=1)
    room.finish_round()
    room.go_on("Ada")
    pupils.leave("device of Ada")
    del room.screens["Ada"]
    room.go_on("Sam", "Kim", away=["Ada"])
    assert room.seated() == {"Sam", "Kim"}


def test_a_stand_ins_moves_are_not_reviewed_as_the_pupils_own(monkeypatch):
    room = Room(monkeypatch, rounds=1)
    table = room.table()
    own = table.automatic(0, room.now)
    table.submit(replace(own, key="Sam's own"))
    room.finish_round()
    press(room.screens["Sam"], "review")
    review = show(Review(), room.pupils["Sam"].owner)
    moves = sum(seat == review.saved.seat for seat, _move in review.saved.game.history)
    assert f"A bot made {moves - 1} moves for this seat" in review.html
    assert [position.step for position in review.analysis.positions] == [0]
    assert Saved.read(review.saved.write()).stood_in == review.saved.stood_in
