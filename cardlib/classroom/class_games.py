"""A class's games: for a notebook, for a spreadsheet, and for the projector."""

from datetime import datetime
from typing import Any

from cardlib.classroom import classes, pupils
from cardlib.classroom.names import folded
from cardlib.coach import turns
from cardlib.errors import Refusal, Unreadable
from cardlib.games.cards import one_of
from cardlib.games.game import Game
from cardlib.games.records import GAMES
from cardlib.lab.common.spreadsheet import to_csv
from cardlib.locale import _
from cardlib.play import called, kept
from cardlib.play.kept import Kept

_OF_CLASS = "owner IN (SELECT owner FROM pupils WHERE class_id = ?)"


def in_lesson(class_id: int, lesson: int) -> list[Kept]:
    """The opening games."""
    return kept.of_opening(kept.select(f"{_OF_CLASS} AND lesson = ?", class_id, lesson))


def calls(class_id: int) -> list[tuple[int, bool]]:
    return called.settled(_OF_CLASS, class_id)


def _class_named(name: str) -> classes.Class:
    """One that is in use, before one in the archive."""
    for group in sorted(classes.every(), key=lambda group: group.archived):
        if folded(group.name) == folded(str(name)):
            return group
    raise Refusal(_("There is no class called {name}.", name=str(name)[:40]))


def _whose(group: str | None, pupil: str | None) -> tuple[str, list[object]]:
    if group is None and pupil is None:
        return "owner NOT IN (SELECT owner FROM pupils UNION SELECT source FROM merges)", []
    if group is None:
        raise Refusal(_("Name the pupil’s class too, with group=."))
    if pupil is None:
        return _OF_CLASS, [_class_named(group).id]
    if not (found := pupils.named(_class_named(group).id, str(pupil))):
        raise Refusal(_("Nobody in this class is called {name}.", name=str(pupil)[:40]))
    return "owner = ?", [found.owner]


def saved_games(game: type[Game] | str, group: str | None = None, pupil: str | None = None) -> list[dict[str, Any]]:
    """The records of the games played on this computer outside any class, or by a class, or by one of its pupils.

    A game that several played comes once. Its `own` and `dealt_to` are those of them all.
    """
    condition, values = _whose(group, pupil)
    key = one_of(getattr(game, "key", game), "game", list(GAMES))
    records: dict[tuple[int, int], dict[str, Any]] = {}
    for one in kept.select(f"game = ? AND {condition}", key, *values):
        record = one.as_record()
        other = records.get(one.deal, record)
        longer = max(record, other, key=lambda each: len(each["moves"]))
        records[one.deal] = longer | {name: sorted({*record[name], *other[name]}) for name in ("own", "dealt_to")}
    return [record for record in records.values() if record["own"] or record["lesson"]]


def turns_csv(class_id: int, game: str) -> tuple[bytes, list[str]]:
    """A row for each turn that a pupil took, under the headings of `turns`; and a sentence on each damaged game."""
    rows: list[list[Any]] = [["pupil", "time", "lesson", *turns.COLUMNS[game]]]
    games, damaged = kept.select(f"game = ? AND {_OF_CLASS}", game, class_id), []
    numbers = {deal: number for number, deal in enumerate(dict.fromkeys(one.deal for one in games))}
    for pupil in pupils.by_name(class_id):
        for one in (one for one in games if one.owner == pupil.owner):
            try:
                own = [row for row in turns.rows(one.played(), numbers[one.deal]) if row["own"]]
            except Unreadable as error:
                damaged.append(_("{name}: {items}", name=pupil.name, items=error))
                continue
            start = [pupil.name, datetime.fromtimestamp(one.at), one.lesson]
            rows += [[*start, *(row[name] for name in turns.COLUMNS[game])] for row in own]
    return to_csv(rows), damaged
