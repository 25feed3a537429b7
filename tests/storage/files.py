"""A data file of the first format, changing one, and killing a process that is at work on one."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

FIXTURE = Path(__file__).with_name("format-1.sqlite")


def change(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(sql)


def run_until_killed(code):
    """In another process, where `die` ends it with no tidying."""
    start = "import os\ndef die(*_arguments, **_options): os._exit(9)\n"
    ran = subprocess.run([sys.executable, "-c", start + code], capture_output=True, text=True, timeout=60)
    assert ran.returncode == 9, ran.stderr
