"""Memory and time up to a million games, and the wait for a first estimate on the house rules screen.

`python -m tests.benchmarks.simulation_memory` fails if one misses its limit.
"""

import os
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import psutil

from cardlib import Books, ColorAddict, simulate

MOST_MB = 300
CASES = [(ColorAddict, {"players": 4}), (Books, {"players": 3}), (Books, {"players": 6, "packs": 6})]
LINKS = {
    "the usual Color Addict": ("color-addict", "2-10-10-initiate-steady"),
    "a race of six": ("color-addict", "6-10-30-experienced-slow"),
    "Books for six, with six packs": ("books", "6-6-10-20-table-out"),
}


def measure(game, options, games):
    """CPU seconds, and the peak size of the whole process in MB, with the table of estimates made."""
    sizes, done = [], threading.Event()

    def watch():
        while not done.wait(0.01):
            sizes.append(psutil.Process().memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    started = time.thread_time()
    runs = simulate(game, games, seed=1, progress=False, **options)
    assert repr(runs) and len(runs.ending) == games
    seconds = time.thread_time() - started
    time.sleep(0.05)
    done.set()
    return seconds, max(sizes) / 1e6


def first_estimate(game, rules):
    from cardlib.lab.house_rules.screen import HouseRules
    from tests.driving import press, show

    screen, started = show(HouseRules(waits=True), hgame=game, ha=rules, hb=rules), time.process_time()
    assert not screen.notice and "Who wins?" in press(screen, "compare")
    return time.process_time() - started


def main():
    missed = False
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh, tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLIB_DATA"] = folder
        for game, options in CASES:
            (few, _), (many, peak) = (fresh.submit(measure, game, options, n).result() for n in (100_000, 1_000_000))
            missed |= peak > MOST_MB or many > 15 * few
            print(
                f"{game.title} {options}: {few:.1f} s for 100,000 games, {many:.1f} s and {peak:.0f} MB for a million"
            )
        for name, link in LINKS.items():
            seconds = fresh.submit(first_estimate, *link).result()
            missed |= seconds > 1
            print(f"First estimate for both sides, {name}: {seconds:.2f} s")
    return missed


if __name__ == "__main__":
    sys.exit(main())
