"""Served pages in docs/figures.md, in about 15 minutes on a quiet machine: python -m tests.benchmarks.server"""

import os
import subprocess
import sys
import time

RUNS = [
    "page",
    "classroom --pupils 30 --json",
    "classroom --pupils 30 --classes 1 --json",
    "classroom --pupils 30 --language fr --classes 1 --json",
    "classroom --pupils 30 --lesson 12 --classes 1 --json",
    "classroom --pupils 30 --lesson 51 --classes 1 --json",
    "kills",
]

if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a teacher's Python does not compile cardlib again for each kernel
    for run in RUNS:
        print(f"\n{run}", flush=True)
        began = time.monotonic()
        subprocess.run([sys.executable, "-m", *f"tests.benchmarks.{run}".split()], check=True)
        print(f"({time.monotonic() - began:.0f} s)", flush=True)
