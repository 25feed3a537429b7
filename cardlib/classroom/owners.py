"""All that is kept under one token. Any table with an `owner` column is erased and merged with the rest."""

from cardlib.storage.database import database

_OWN_TABLES = "SELECT json_extract(value, '$.table') FROM saves WHERE owner = ? AND name LIKE 'table:%'"


def _tables() -> list[str]:
    rows = database().rows
    names = [name for (name,) in rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'pupils'")]
    return [name for name in names if any(column[1] == "owner" for column in rows(f"PRAGMA table_info({name})"))]


def erase(owner: str) -> None:
    """A pupil's lessons, their games against bots, and all else that their screens kept."""
    with database().transaction():
        database().rows(f"DELETE FROM tables WHERE id IN ({_OWN_TABLES})", owner)
        for table in _tables():
            database().rows(f"DELETE FROM {table} WHERE owner = ?", owner)


def merge(source: str, target: str) -> None:
    """Give one token's work to another. The earlier guess stands; where else only one row can, it is the target's."""
    rows = database().rows
    with database().transaction():
        rounds = "SELECT lesson, kind, max(round) + 1 FROM steps WHERE owner = ? GROUP BY 1, 2"
        for lesson, kind, taken in rows(rounds, target):
            for table in ("steps", "questions"):
                sql = f"UPDATE {table} SET owner = ?, round = round + ? WHERE owner = ? AND lesson = ? AND kind = ?"
                rows(sql, target, taken, source, lesson, kind)
        earlier = "SELECT at FROM predictions other WHERE owner = ? AND lesson = predictions.lesson"
        rows(f"DELETE FROM predictions WHERE owner = ? AND at > ({earlier})", target, source)
        seen = "SELECT lesson FROM visits WHERE owner = ? AND revealed"
        rows(f"UPDATE visits SET revealed = 1 WHERE owner = ? AND lesson IN ({seen})", target, source)
        for table in _tables():
            rows(f"UPDATE OR IGNORE {table} SET owner = ? WHERE owner = ?", target, source)
        erase(source)
