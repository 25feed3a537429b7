"""All that is kept under one token. Any table with an `owner` column is erased and merged with the rest."""

from cardlib.storage.database import database

_OWN_TABLES = "SELECT json_extract(value, '$.table') FROM saves WHERE owner = ? AND name LIKE 'table:%'"


def tables() -> dict[str, list[str]]:
    """Each such table, and the columns besides `owner` that tell one of its rows from the others."""
    rows, found = database().rows, {}
    for (table,) in rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'pupils'"):
        in_key = {name: bool(key) for _place, name, *_rest, key in rows(f"PRAGMA table_info({table})")}
        if "owner" in in_key:
            found[table] = [name for name in in_key if in_key[name] and name != "owner"]
    return found


def erase(owner: str) -> None:
    """A pupil's lessons, their games against bots, all else that their screens kept, and the names merged into them."""
    with database().transaction():
        for (merged,) in database().rows("SELECT source FROM merges WHERE owner = ?", owner):
            erase(merged)
        database().rows(f"DELETE FROM tables WHERE id IN ({_OWN_TABLES})", owner)
        for table in tables():
            database().rows(f"DELETE FROM {table} WHERE owner = ?", owner)
