"""A pupil's sentences and code when they come from two places, as a file or a merge brings them. None is lost."""

from cardlib.storage import pieces
from cardlib.storage.database import database
from cardlib.storage.pieces import Piece

_SAME = "(owner, lesson, sort, name, text, at) = (?, ?, ?, ?, ?, ?)"


def _others(owner: str, lesson: int) -> list[Piece]:
    sql = "SELECT sort, name, text, at FROM other_pieces WHERE owner = ? AND lesson = ? ORDER BY at, id"
    return [Piece(*row) for row in database().rows(sql, owner, lesson)]


def of(owner: str, lesson: int) -> list[Piece]:
    """Those on the pupil's own page, and then any others."""
    found: dict[tuple[str, ...], Piece] = {}
    for piece in (*pieces.of(owner, lesson), *_others(owner, lesson)):
        found.setdefault(piece[:3], piece)
    return list(found.values())


def keep_aside(owner: str, lesson: int, piece: Piece) -> None:
    database().rows("INSERT INTO other_pieces VALUES (NULL, ?, ?, ?, ?, ?, ?)", owner, lesson, *piece)


def add(owner: str, lesson: int, piece: Piece) -> bool:
    """The one written later goes on the pupil's page, and the other is kept aside. False if it was there already."""
    if piece[:3] in [known[:3] for known in of(owner, lesson)]:
        return False
    present = next((known for known in pieces.of(owner, lesson) if known[:2] == piece[:2]), None)
    pieces.keep(owner, lesson, *piece)
    if present:
        keep_aside(owner, lesson, piece if piece.at < present.at else present)
    return True


def take_back(owner: str, lesson: int, piece: Piece) -> None:
    """Undo `add`."""
    for table in ("pieces", "other_pieces"):
        database().rows(f"DELETE FROM {table} WHERE {_SAME}", owner, lesson, *piece)
    aside = [other for other in _others(owner, lesson) if other[:2] == piece[:2]]
    if aside and piece[:2] not in [known[:2] for known in pieces.of(owner, lesson)]:
        database().rows(f"DELETE FROM other_pieces WHERE {_SAME}", owner, lesson, *aside[-1])
        pieces.keep(owner, lesson, *aside[-1])
