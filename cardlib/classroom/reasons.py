"""The sentences that a class has written in a lesson, and the few that the teacher picks for the projector."""

import hashlib
from typing import NamedTuple

from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import database

MOST_PICKED = 6
_OF_CLASS = "lesson = ? AND owner IN (SELECT owner FROM pupils WHERE class_id = ?)"


class Reason(NamedTuple):
    owner: str
    name: str  # of the prompt that it answers
    text: str
    pupil: str
    guess: str | None
    picked: bool

    @property
    def key(self) -> str:
        """Stands for these very words, so that a press never picks what was written after the teacher read them."""
        return hashlib.sha256("\0".join(self[:3]).encode()).hexdigest()[:16]


def written(class_id: int, lesson: int) -> list[Reason]:
    """In the order in which they came. One that was picked stays, even if it has since been rewritten."""
    sql = """
        SELECT owner, said.name, text, pupils.name, choice, max(picked) FROM (
            SELECT owner, lesson, name, text, rowid AS place, 0 AS picked FROM pieces WHERE sort = 'sentence'
            UNION ALL SELECT owner, lesson, name, text, NULL, 0 FROM other_pieces WHERE sort = 'sentence'
            UNION ALL SELECT owner, lesson, name, text, NULL, 1 FROM picks
        ) AS said JOIN pupils USING (owner) LEFT JOIN predictions USING (owner, lesson)
        WHERE lesson = ? AND class_id = ? GROUP BY 1, 2, 3 ORDER BY min(place)"""
    return [Reason._make((*row[:5], bool(row[5]))) for row in database().rows(sql, lesson, class_id)]


def pick(class_id: int, lesson: int, key: object, wanted: bool) -> None:
    with database().transaction():
        every = written(class_id, lesson)
        reason = next((one for one in every if one.key == key), None)
        if reason is None:
            raise Refusal(_("That sentence has just been changed. Read it again."))
        which = reason.owner, lesson, reason.name, reason.text
        if not wanted:
            database().rows("DELETE FROM picks WHERE (owner, lesson, name, text) = (?, ?, ?, ?)", *which)
        elif sum(one.picked and one != reason for one in every) >= MOST_PICKED:
            raise Refusal(_("The projector has room for {n} sentences. Take one off first.", n=MOST_PICKED))
        else:
            database().rows(
                "INSERT OR REPLACE INTO picks VALUES (?, ?, ?, ?, ?)", *which, bool(shown(class_id, lesson))
            )


def show(class_id: int, lesson: int, on: bool) -> None:
    database().rows(f"UPDATE picks SET shown = ? WHERE {_OF_CLASS}", on, lesson, class_id)


def shown(class_id: int, lesson: int) -> list[str]:
    """What is on the projector: only the words."""
    sql = f"SELECT text FROM picks WHERE shown AND {_OF_CLASS} ORDER BY rowid"
    return [text for (text,) in database().rows(sql, lesson, class_id)]
