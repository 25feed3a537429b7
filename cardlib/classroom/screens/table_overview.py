"""A class's tables at a glance, on the Games tab and on the projector."""

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import seating
from cardlib.classroom.classes import Class
from cardlib.locale import _, ngettext
from cardlib.play.stored import StoredTable
from cardlib.widgets.controls import button


class TableOverview:
    """Who is at each table and how far it has got. No hand is shown.

    The teacher always sees names, and has a button beside each that sends the action "bench".
    """

    def __init__(self, for_teacher: bool) -> None:
        self.for_teacher = for_teacher
        self._tables: dict[int, StoredTable] = {}  # by id; kept so that each redraw replays only the new moves

    def forget(self) -> None:
        """Read every table afresh at the next draw."""
        self._tables = {}

    def draw(self, group: Class) -> Markup:
        cards, still_there = [], {}
        for number, table_id in seating.tables(group).items():
            if table := self._tables.get(table_id) or StoredTable.open(table_id):
                still_there[table_id] = table
                cards.append(self._table(number, table, group))
        self._tables = still_there
        return tag("ul.cl-tables", cards)

    def _table(self, number: int, table: StoredTable, group: Class) -> Markup:
        table.catch_up()
        seats, match, players = seating.seats_at(table.id), table.match, []
        awaited = seating.awaited(seats.values(), table) if seating.ready(seats.values(), table) else []
        for player, bot in enumerate(table.bots):
            seat = seats.get(player)
            has_turn = not table.game.over and table.game.turn == match.seat_of(player)
            players.append(
                tag(
                    "li",
                    self._name(seat, player, group),
                    seat and bot and tag("small", _("bot")),
                    player in match.winners and tag("b.cl-won", "★ ", _("wins")),
                    seat and self.for_teacher and (seat in awaited or not match.over) and _bench_button(seat),
                    aria_current=has_turn or None,
                )
            )
        state = _("Finished") if match.over else ngettext("{n} move", "{n} moves", table.step)
        heading = join(tag("h3", _("Table {number}", number=number)), tag("small", state))
        return tag("li.cl-felt.cl-table-card", tag("div.cl-row.cl-spread", heading), tag("ul", players))

    def _name(self, seat: seating.Seat | None, player: int, group: Class) -> Markup:
        if seat is None:
            return tag("i", _("bot"))
        if self.for_teacher or group.names:
            return tag("bdi", seat.name)
        return tag("bdi", _("Player {n}", n=player + 1))


def _bench_button(seat: seating.Seat) -> Markup:
    label = _("Give back") if seat.benched else _("Stand-in")
    return button(label, "bench", [seat.pupil_id, not seat.benched], aria_label=f"{label}: {seat.name}")
