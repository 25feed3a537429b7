"""The coach's speed and calibration: python -m tests.benchmarks.coach [GAMES], where 0 measures only the speed"""

import os
import subprocess
import sys
import tempfile
import time

from cardlib import Books, ColorAddict
from cardlib.coach.hints import hint
from cardlib.coach.screens.odds_panel import odds_panel
from cardlib.coach.screens.review import Review
from tests.coach.calibration import compare, drawing, following, winning
from tests.coach.playing import turns
from tests.driving import press, show

RANGES = ((0.05, 0.15), (0.25, 0.35), (0.55, 0.65), (0.75, 0.85))


def speed(game):
    slowest = 0
    for seat, _move in turns(game):
        start = time.process_time()
        odds_panel(game.view(seat))
        hint(game.view(seat), game.moves(seat))
        slowest = max(slowest, time.process_time() - start)
    screen, times = show(Review(game)), {}
    for step in (position.step for position in screen.analysis.positions):
        before = time.process_time()
        press(screen, "step", step)
        times["any decision, with the expert's advice"] = max(time.process_time() - before, *times.values(), 0)
    start = time.process_time()
    screen = show(Review(game))
    for _step in (analysis := screen.analysis).steps():
        if analysis.candidates and "first chance and decisions" not in times:
            screen.redraw()
            times["first chance and decisions"] = time.process_time() - start
        if all(position.wins.size for position in analysis.positions):
            times.setdefault("whole chart", time.process_time() - start)
    times["everything"] = time.process_time() - start
    review = "; ".join(f"{name} {seconds:.2f} s" for name, seconds in times.items())
    print(f"{game!r}: odds and hint at most {1000 * slowest:.0f} ms. Review: {review}", flush=True)


def importing():
    """What a new kernel spends before its first playout, mostly on NumPy."""
    code = "import time, cardlib.widgets.review; t = time.process_time(); import cardlib.widgets.review.findings"
    seconds = subprocess.check_output([sys.executable, "-c", f"{code}; print(time.process_time() - t)"])
    print(f"Loading the analysis: {float(seconds):.2f} s")


def report(title, figures):
    for name, cases in figures.items():
        cells = (compare(cases, *limits) for limits in RANGES)
        text = (f"{said:.0%} -> {real:.0%} ± {196 * error:.0f}" if n >= 30 else "-" for said, real, error, n in cells)
        print(f"{title:34}{name:8}", *(f"{cell:19}" for cell in text), flush=True)


def main(games=300):
    importing()
    for kind in (ColorAddict, Books):
        for players in (2, 4, 6):
            speed(kind(players, seed=1))
    if not games:
        return
    for bot in ("any_card", "expert"):
        report(f"Color Addict, 2 {bot}", following(bot, 2, games))
    for bot in ("collector", "expert"):
        report(f"Books, 3 {bot}", drawing(bot, 3, games))
    report("Color Addict, 2 any_card", winning(ColorAddict, "any_card", 2, 2 * games))
    report("Books, 3 collector", winning(Books, "collector", 3, 2 * games))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARDLIB_DATA"]:
        main(*map(int, sys.argv[1:]))
