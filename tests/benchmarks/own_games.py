"""The class's own games: python -m tests.benchmarks.own_games"""

import json
import os
import re
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import median

import cardlib
from cardlib.classroom import classes
from cardlib.widgets import BooksTable, ColorAddictTable
from tests.browser.harness import Server
from tests.classroom.clients import Device, presses, teacher_link
from tests.driving import press, show
from tests.play import recount
from tests.play.acting import bots_move

PUPILS, TURNS, THINKING = 30, 5, (2, 8)  # the last in seconds


def cpu(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def calls():
    """The call itself, and each move of the player's, since that may settle one call and pose the next."""
    called, moved = [], []
    for seed in range(10):
        for screen in (show(ColorAddictTable(seed=seed, calling=True)), show(BooksTable(seed=seed, calling=True))):
            while bots_move(screen) or not screen.table.game.over:
                if screen.asked:
                    called.append(cpu(press, screen, "call", {"call": json.dumps(screen.asked), "belief": 50}))
                moved.append(cpu(press, screen, "move", [screen.table.automatic(0, 0).action, screen.table.step]))
    return {"calls": len(called), "call_most_ms": 1000 * max(called), "move_most_ms": 1000 * max(moved)}


def reading():
    """Whole games, with the usual rules."""
    found = {}
    for game in (cardlib.ColorAddict, cardlib.Books):
        records = [one.record() for one in cardlib.bot_games(game, 1000, seed=1, players=3)]
        found[f"turns_{game.key}_s"] = cpu(cardlib.turns, records)
    return found


def take_turns(page, rng):
    """Gives the time at which each move was pressed."""
    screen, pressed = "_ColorAddictOpening", []
    page.press("play", screen=screen)
    for _turn in range(TURNS):
        page.wait(lambda: "cl-my-move" in page.screens[screen])
        time.sleep(rng.uniform(*THINKING))
        html = page.screens[screen]
        top, step = re.search(r'data-top="(.*?)"', html)[1], presses(html)[-1][1][1]
        card = next((card for card in re.findall(r'data-card="(.*?)"', html) if recount.fits(card, top)), None)
        move = {None: presses(html)[-1][1][0], "joker": "joker red"}.get(card, f"play {card}")
        pressed.append(time.monotonic())
        page.press("move", [move, step], screen=screen)
    return pressed


def projector(folder):
    """From the nth move in the class to the first time that the projector's count of turns reaches n."""
    with Server(folder, "--share") as server:
        group, counted = classes.create("Benchmark"), []
        group.open("05-getting-stuck")
        teacher, devices = Device(server), [Device(server) for _pupil in range(PUPILS)]
        teacher.fetch(teacher_link(server) + "?home")
        board = teacher.open("projector")

        def note(html):
            if turns := re.search(r'cl-figure">\d+ of (\d+)', html):
                counted.append((int(turns[1]), time.monotonic()))

        board.on_draw = note
        for number, device in enumerate(devices):
            device.join(group.code, f"Pupil {number}")
        with ThreadPoolExecutor(PUPILS) as pool:
            pages = list(pool.map(lambda device: device.open("05-getting-stuck"), devices))
            moves = sorted(at for own in pool.map(take_turns, pages, map(Random, range(PUPILS))) for at in own)
        board.wait(lambda: counted[-1][0] == len(moves))
        waits = [next(shown for total, shown in counted if total >= n) - at for n, at in enumerate(moves, 1)]
        assert not server.take_faults()
    return {"moves": len(moves), "projector_median_s": median(waits), "projector_most_s": max(waits)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CARDLIB_DATA"] = f"{folder}/data"
        figures = projector(folder) | calls() | reading()
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}, indent=1))
