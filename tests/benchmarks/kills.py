"""Nothing is lost when processes die: python -m tests.benchmarks.kills

Two pupils play at a shared table and a third has goes in a lesson, as fast as they can. At random moments the server
or one of the kernels at work is killed outright. The pupils open their pages again, as a browser does. Whatever was
acknowledged must then be in the file, once, and on the page.
"""

import argparse
import json
import os
import random
import re
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path

from websockets.exceptions import WebSocketException

from cardlib import exercises
from cardlib.classroom import classes, pupils
from cardlib.play.stored import StoredTable
from cardlib.storage import progress
from cardlib.storage.database import FILE, Database, database
from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device
from tests.classroom.people import deal

BREAKS = (OSError, HTTPException, WebSocketException, AssertionError)
LESSON = "01-does-it-fit"


class Pupil:
    def __init__(self, server, group, name, page):
        self.device, self.name, self.address, self.page = Device(server), name, page, None
        self.device.join(group.code, name)

    def press(self, *press):
        """True if it was acknowledged. Otherwise it may or may not have happened."""
        try:
            return "cl-notice" not in self.page.press(*press)
        except BREAKS:
            return False

    def come_back(self):
        """Open the page if it is not open. True if it had to be."""
        if self.page and not self.page.closed:
            return False
        deadline = time.monotonic() + 120
        while True:
            try:
                self.page = self.device.open(self.address)
                return True
            except BREAKS:
                assert time.monotonic() < deadline, f"{self.name}'s page never came back"
                time.sleep(0.1)


def play(group, players, over, count, data):
    rng = random.Random(1)
    while not over.is_set():
        name, acknowledged = data.ask(lambda: deal(group, pupils.of(group.id)[:2], 2, game="books")), []
        for player in players:
            player.page and player.page.close()
            player.page = None
        while True:
            back = [player for player in players if player.come_back()]
            table = data.ask(lambda name=name: StoredTable.open(name))
            stored = data.rows("SELECT saw, action FROM entries WHERE table_id = ?", name)
            count["lost"] += sum(move not in stored for move in acknowledged)
            acknowledged = [move for move in acknowledged if move in stored]
            for player in back:
                shown = int(re.search(r'data-step="(\d+)"', player.page.html)[1])
                count["lost"] += bool(acknowledged) and shown <= acknowledged[-1][0]
            if table.game.over or over.is_set():
                break
            player, move = players[table.match.player_at(table.game.turn)], str(rng.choice(table.game.moves()))
            with suppress(AssertionError):
                player.page.wait(lambda p=player, t=table: f'data-step="{t.step}"' in p.page.html, 5)
                if player.press("move", [move, table.step]):
                    acknowledged.append((table.step, move))
                    count["moves"] += 1


def learn(pupil, owner, over, count, data):
    while not over.is_set():
        pupil.come_back()
        before = data.ask(lambda: progress.trials(owner, exercises.lesson(1)))
        if len(before) > 1000:  # a lesson allows only so many
            data.ask(lambda: progress.start_again(owner, 1))
        elif not data.ask(lambda: progress.prediction(owner, 1)):
            done = pupil.press("predict", 0, "Prediction")
            count["lost"] += done and not data.ask(lambda: progress.prediction(owner, 1))
        else:
            done = pupil.press("run", 1, "Experiment")
            pupil.come_back()
            after = data.ask(lambda: progress.trials(owner, exercises.lesson(1)))
            count["lost"] += after[: len(before)] != before or len(after) < len(before) + done
            count["doubled"] += len(after) > len(before) + 1
            count["goes"] += done
        time.sleep(0.02)


class Data(ThreadPoolExecutor):
    """The one thread that uses this process's connection to the file."""

    def ask(self, question):
        return self.submit(question).result()

    def rows(self, *query):
        return self.ask(lambda: database().rows(*query))


def run(kills, server_kills, folder):
    os.environ["CARDLIB_DATA"] = str(folder / "data")
    rng, over, count = random.Random(0), threading.Event(), Counter(lost=0, doubled=0)
    server = Server(folder, "--share")
    try:
        with Data(1) as data, ThreadPoolExecutor(2) as threads:
            group = data.ask(lambda: classes.create("Today"))
            pages = {"Ada": "class-books", "Bo": "class-books", "Cy": LESSON}
            *players, learner = [Pupil(server, group, *page) for page in pages.items()]
            owner = data.ask(lambda: pupils.named(group.id, "Cy").owner)
            working = [
                threads.submit(play, group, players, over, count, data),
                threads.submit(learn, learner, owner, over, count, data),
            ]
            try:
                for whole in rng.sample([True, False], kills, counts=[server_kills, kills - server_kills]):
                    done = count["moves"] + count["goes"]  # so that each kill has something new to lose
                    wait_until(lambda done=done: count["moves"] + count["goes"] > done or ended(working), 130)
                    if ended(working):
                        break
                    time.sleep(rng.uniform(0, 1))
                    server = kill(server, whole, rng, folder)
                    count["server_kills" if whole else "kernel_kills"] += 1
            finally:
                over.set()
            for work in working:
                work.result()
    finally:
        server.stop()
    with closing(Database(folder / "data" / FILE)) as file:
        file.check()
    return dict(count)


def ended(working):
    return any(work.done() for work in working)


def kill(server, whole, rng, folder):
    victim = server.process if whole else rng.choice(wait_until(server.at_work))  # its page may still be loading
    victim.kill()
    if not whole:
        return server
    victim.wait()
    server = Server(folder, "--share", port=server.port)
    return server


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        print(json.dumps(run(options.kills, options.kills // 10, Path(folder))))


if __name__ == "__main__":
    main()
