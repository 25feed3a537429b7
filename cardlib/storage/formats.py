"""The formats in `schema/`: a JSON Schema for a hand-in and for a homework link, and the data file's SQL.

The files in `schema/N/`, in the order of their names, take the data file from format N - 1 to format N. A released
format's files never change. A new data file goes through them all, so it is laid out like a migrated one.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

FORMAT = 7  # of the data file, kept in PRAGMA user_version
SCHEMAS = Path(__file__).with_name("schema")


def statements(after: int) -> Iterator[str]:
    """Those that bring a file up to date, one at a time: `executescript` would end the caller's transaction."""
    for number in range(after + 1, FORMAT + 1):
        for part in sorted((SCHEMAS / str(number)).glob("[!.]*.sql")):
            statement = ""
            for line in part.read_text(encoding="utf-8").splitlines(keepends=True):
                statement += line
                if sqlite3.complete_statement(statement):
                    yield statement
                    statement = ""
            yield statement  # the last one may lack its semicolon


@cache
def _validator(name: str) -> Callable[[object], object]:
    import fastjsonschema  # few pages need it

    validate: Callable[[object], object] = fastjsonschema.compile(json.loads((SCHEMAS / f"{name}.json").read_bytes()))
    return validate


def follows_schema(data: object, name: str) -> bool:
    try:
        _validator(name)(data)
        json.dumps(data, ensure_ascii=False).encode()  # JSON may hold half a UTF-16 pair, which cannot be stored
    except (ValueError, RecursionError):
        return False
    return True
