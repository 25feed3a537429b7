"""A data file of the first format, and changing one."""

import sqlite3
from contextlib import closing
from pathlib import Path

FIXTURE = Path(__file__).with_name("format-1.sqlite")


def change(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(sql)
