import time

import pytest

from cardlib.classroom import classes, erasure, pupils, seating
from cardlib.errors import Refusal
from cardlib.play.stored import StoredTable
from cardlib.play.table import Setup
from cardlib.storage.database import database
from tests.classroom.people import deal, enrol


def test_everyone_is_seated_once_at_evenly_filled_tables():
    for count in range(1, 61):
        for size in range(2, 7):
            plan = seating.spread(range(count), size)
            assert sorted(n for table in plan for n in table) == list(range(count))
            assert max(map(len, plan)) <= min(size, min(map(len, plan)) + 1) and len(plan) * size - count < size


def test_latecomers_take_a_bots_place_and_then_a_new_table(group):
    first, second, third = enrol(group, "A", "B", "C")
    table = StoredTable.open(deal(group, [first], 2))
    assert table.bots == [None, "any_card"]
    seats = [seating.seat_latecomer(pupil) for pupil in (second, third, second)]
    assert [(seat.number, seat.player) for seat in seats] == [(1, 1), (2, 0), (1, 1)]
    assert StoredTable.open(seats[1].table_id).setup.seed != table.setup.seed
    seating.arrive(second)
    seating.mind(table, classes.find(group.id), time.time())
    assert table.bots == [None, None]


def test_a_latecomer_passes_over_a_finished_table(group):
    first, second, late, later = enrol(group, "A", "B", "Late", "Later")
    setup = Setup("color-addict", {"level": "beginner"}, [None, "any_card"])
    seating.deal(group, setup, [[first.id], [second.id]])
    finished = StoredTable.open(seating.tables(group)[1])
    while not finished.match.over:
        finished.submit(finished.automatic(finished.match.player_at(finished.game.turn), time.time()))
    assert [seating.seat_latecomer(pupil).number for pupil in (late, later)] == [2, 3]
    assert [seat.name for seat in seating.seats_at(finished.id).values()] == ["A"]


def test_a_deal_that_is_refused_leaves_the_old_tables(group):
    people = enrol(group, "A", "B", "C")
    old = deal(group, people, 3)
    with pytest.raises(Refusal, match="more pupils"):
        deal(group, people, 2)
    assert seating.tables(group) == {1: old}


def test_a_bot_stands_in_for_those_who_are_away_benched_or_removed(group):
    people = here, away, benched, removed = enrol(group, "Here", "Away", "Benched", "Removed")
    one, other = (StoredTable.open(table_id) for table_id in [deal(group, people, 4)] * 2)
    for pupil in (here, benched, removed):
        seating.arrive(pupil)
    seating.bench(benched, True)
    erasure.erase_pupil(removed)

    def mind(watched):
        for table in (one, other):
            seating.mind(table, classes.find(group.id), time.time() - watched)
        assert one.bots == other.bots
        return one.people

    assert mind(watched=1) == [0, 1]  # as when the server has just come back
    assert mind(watched=pupils.AWAY + 1) == [0]
    away.see("class-color-addict", classes.find(group.id))
    seating.bench(benched, False)
    assert mind(watched=pupils.AWAY + 1) == [0, 1, 2]
    assert database().rows("SELECT count(*) FROM entries") == [(5,)]


def test_the_bots_wait_while_the_class_is_paused_or_elsewhere(group):
    table = StoredTable.open(deal(group, enrol(group, "A"), 2))
    table.submit(table.automatic(0, time.time()))
    steps = [
        (lambda: group.switch("paused", True), False),
        (lambda: group.switch("paused", False), True),
        (lambda: group.open("lab"), False),
        (lambda: group.open("class-color-addict"), True),
    ]
    for change, running in steps:
        change()
        seating.mind(table, classes.find(group.id), time.time())
        assert bool(table.due()) == running
