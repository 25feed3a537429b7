"""A class at its tables: who sits where, and when a bot stands in."""

import json
import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardlib.classroom.classes import TABLES, Class, find, is_shut_by_test
from cardlib.classroom.names import shortened
from cardlib.classroom.pupils import AWAY, Pupil, recent
from cardlib.errors import Refusal
from cardlib.games.game import read_seed
from cardlib.locale import _
from cardlib.play.stored import StoredTable
from cardlib.play.table import Entry, Setup, Table
from cardlib.storage.database import database


@dataclass(frozen=True)
class Seat:
    pupil_id: int
    name: str  # short enough for a table
    at_table: float  # when they were last seen there
    table_id: int
    number: int  # of the table, as the class knows it
    player: int
    arrived: bool
    benched: bool
    results_read: int = 0  # the last round whose result they have gone on from; the column `again`

    def ready_after(self, table: Table) -> bool:
        """Whether this pupil has asked to go on from the table's present round."""
        return table.game.over and self.results_read >= len(table.match.games)

    def behind(self, table: Table) -> bool:
        """Whether the table has gone on while this pupil is still at an earlier round's result."""
        return self.results_read < len(table.match.games) - 1


def _seats(condition: str, value: int) -> list[Seat]:
    sql = (
        "SELECT pupil_id, name, at_table, table_id, number, player, arrived, benched, again FROM seats "
        f"JOIN class_tables USING (table_id) JOIN pupils ON id = pupil_id WHERE {condition} = ? ORDER BY player"
    )
    seats = [Seat(*row) for row in database().rows(sql, value)]
    return [
        replace(seat, name=shortened(seat.name), arrived=bool(seat.arrived), benched=bool(seat.benched))
        for seat in seats
    ]


def seats_at(table_id: int) -> dict[int, Seat]:
    """By player. The other players are bots."""
    return {seat.player: seat for seat in _seats("table_id", table_id)}


def seat_of(pupil: Pupil) -> Seat | None:
    return next(iter(_seats("pupil_id", pupil.id)), None)


def tables(group: Class) -> dict[int, int]:
    """Each table's id, by its number."""
    return dict(database().rows("SELECT number, table_id FROM class_tables WHERE class_id = ? ORDER BY 1", group.id))


def pattern(group: Class) -> Setup | None:
    """The setup that the class's tables follow."""
    return Setup(**json.loads(group.setup)) if group.setup else None


def opening_lesson(group: Class) -> int | None:
    """The lesson whose opening game the class is playing at its tables."""
    setup = pattern(group) if group.playing else None
    return setup.lesson if setup else None


def spread(pupil_ids: Sequence[int], size: int) -> list[list[int]]:
    """As few tables as will do, as evenly filled as they can be."""
    count = math.ceil(len(pupil_ids) / size)
    return [list(pupil_ids[start::count]) for start in range(count)]


def _lay(class_id: int, setup: Setup, number: int, pupil_ids: Sequence[int]) -> None:
    size = len(setup.bots)
    if len(pupil_ids) > size:
        raise Refusal(_("Table {number} has more pupils than its {size} seats.", number=number, size=size))
    bots = [None if player < len(pupil_ids) else setup.bots[-1] for player in range(size)]
    table = StoredTable.create(replace(setup, bots=bots, seed=read_seed(None)))
    database().rows("INSERT INTO class_tables VALUES (?, ?, ?)", table.id, class_id, number)
    for player, pupil_id in enumerate(pupil_ids):
        _sit(pupil_id, table.id, player)


def _sit(pupil_id: int, table_id: int, player: int) -> None:
    sql = "INSERT INTO seats (pupil_id, table_id, player) SELECT id, ?, ? FROM pupils WHERE id = ?"
    database().rows(sql, table_id, player, pupil_id)


def deal(group: Class, setup: Setup, plan: Sequence[Sequence[int]]) -> None:
    """New tables in place of the old, with the pupils of `plan`. The last player of `setup` is the bot for gaps."""
    with database().transaction():
        group.clear_tables()
        database().rows("UPDATE classes SET setup = ? WHERE id = ?", json.dumps(setup.as_data()), group.id)
        for number, pupil_ids in enumerate(plan, 1):
            if pupil_ids:
                _lay(group.id, setup, number, pupil_ids)
        group.open(TABLES + setup.game)


def note_result_read(pupil: Pupil, table: StoredTable, round_number: int) -> None:
    """This pupil has gone on from the result of that round, counted from 1."""
    sql = "UPDATE seats SET again = max(again, ?) WHERE pupil_id = ? AND table_id = ?"
    database().rows(sql, round_number, pupil.id, table.id)


def ready(seats: Iterable[Seat], table: Table) -> list[Seat]:
    """Those who have asked to go on from the result, and are still at the table."""
    return [seat for seat in seats if seat.ready_after(table) and recent(seat.at_table)]


def awaited(seats: Iterable[Seat], table: Table) -> list[Seat]:
    """Those whom the next deal waits for: they are at the table, played this round, and have not asked to go on."""
    playing = [seat for seat in seats if recent(seat.at_table) and not (seat.benched or seat.behind(table))]
    return [seat for seat in playing if not seat.ready_after(table)]


def go_on(group: Class, table: StoredTable) -> None:
    """Deal the next round, or a new match after the last. Two screens that do this together deal once."""
    if table.match.over:
        deal_again(group, table)
    else:
        table.submit(Entry(f"class:next:{table.step}", 0, "next", table.step, max(time.time(), table.latest)))


def deal_again(group: Class, table: StoredTable) -> None:
    """A new match for those who are ready. The others lose their seats, and can come back as latecomers."""
    with database().transaction():
        seats, setup = ready(seats_at(table.id).values(), table), pattern(group)
        if seats and setup and table.match.over:
            table.delete()
            moved_on = seats[1:] + seats[:1]  # somebody else starts
            _lay(group.id, setup, seats[0].number, [seat.pupil_id for seat in moved_on])


def _under_way(table_id: int) -> bool:
    table = StoredTable.open(table_id)
    return bool(table and not table.match.over)


def seat_latecomer(pupil: Pupil, preferred: int | None = None) -> Seat | None:
    """In a bot's place in a match that is not over, else at a new table. `preferred` numbers the first to try."""
    with database().transaction():
        group = pupil.group()
        if group and group.playing and (setup := pattern(group)) and not seat_of(pupil):
            numbered, players = tables(group), range(len(setup.bots))
            in_order = [numbered[number] for number in sorted(numbered, key=lambda number: number != preferred)]
            gaps = ((table, n) for table in in_order for n in players if n not in seats_at(table))
            if gap := next((gap for gap in gaps if _under_way(gap[0])), None):
                _sit(pupil.id, *gap)
            else:
                _lay(group.id, setup, max(numbered, default=0) + 1, [pupil.id])
        return seat_of(pupil)


def arrive(pupil: Pupil) -> None:
    with database().transaction():
        database().rows("UPDATE seats SET arrived = 1 WHERE pupil_id = ?", pupil.id)
        database().rows("UPDATE pupils SET at_table = ? WHERE id = ?", time.time(), pupil.id)


def bench(pupil: Pupil, benched: bool) -> None:
    database().rows("UPDATE seats SET benched = ? WHERE pupil_id = ?", benched, pupil.id)


def halted(group: Class, game: str) -> bool:
    """A test in any class closes the tables' pages."""
    return group.paused or group.activity != TABLES + game or is_shut_by_test(group.id)


def mind_tables_in_use() -> None:
    """For when their screens have been ended, and so cannot write that a table is halted."""
    sql = """SELECT DISTINCT table_id, class_tables.class_id FROM seats
        JOIN class_tables USING (table_id) JOIN pupils ON id = pupil_id WHERE abs(at_table - ?) < ?"""
    for table_id, class_id in database().rows(sql, time.time(), AWAY):
        if (table := StoredTable.open(table_id)) and (group := find(class_id)):
            mind(table, group, time.time())


def mind(table: StoredTable, group: Class, watching_since: float) -> None:
    """Write into the log what has happened around a table: a pause, a pupil who has gone, one who is back.

    Every screen at the table does this, and the keys make each entry count once. A screen calls nobody absent until it
    has itself watched for that long, so that the first pupil back after a break does not hand the others to the bots.
    """
    table.catch_up()
    if table.match.over:  # who played it is settled
        return
    now, stopped, seats = time.time(), halted(group, table.setup.game), seats_at(table.id)

    def write(action: str, player: int = 0) -> None:
        table.submit(
            Entry(f"class:{action}:{player}:{table.entries}", player, action, table.step, max(now, table.latest))
        )

    if stopped and not table.paused:
        write("pause")
    elif table.paused and not stopped and not table.racing:  # racers start again when they are ready
        write("resume")
    for player, bot in enumerate(list(table.bots)):
        seat = seats.get(player)
        if not seat or seat.benched or seat.behind(table):
            if not bot:
                write("leave", player)
        elif recent(seat.at_table):
            if bot:
                write("return", player)
        elif not bot and now - watching_since > AWAY:
            write("leave", player)
