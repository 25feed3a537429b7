"""A class on one machine: the real server and its kernels, driven over loopback.

    python tests/benchmarks/classroom.py --pupils 30 --json

The data file starts with a year's work from ten classes. A new class joins, plays at tables of four, and is then
called to a lesson, and then to another. At the end the server is killed, and all that was acknowledged is looked for in
the file.
"""

import argparse
import json
import os
import random
import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Error

sys.path.insert(0, str(Path(__file__).parents[2]))

from cardlib import exercises
from cardlib.classroom import classes, pupils, seating
from cardlib.course.course import FIRST_OWN, lesson_numbers
from cardlib.play.stored import StoredTable
from cardlib.storage import progress
from cardlib.storage.database import database
from tests.browser.harness import AS_ON_WINDOWS, Server, chromium, new_page, settle
from tests.classroom.clients import Device, presses, teacher_link
from tests.classroom.year import fill_class
from tests.course.writing import edit, new_lesson

# A real page plays as the protocol clients do, and notes when it first shows each step of its table.
AUTOPLAY = """seconds => {
  const table = () => document.querySelector('.cl-live [data-step]');
  const log = (window.log = { shown: [], moves: [] });
  let pressed = null;
  new MutationObserver(() => {
    const step = Number(table().dataset.step);
    log.shown.push([step, Date.now() / 1000]);
    if (pressed && step > pressed[0]) log.moves.push([pressed[0] + 1, pressed[1]]), (pressed = null);
  }).observe(table(), { attributeFilter: ['data-step'] });
  const timer = setInterval(() => {
    const buttons = document.querySelectorAll('.cl-my-move :is([data-do=move], [data-do=try])');
    if (!buttons.length || document.querySelector('[data-busy]')) return;
    pressed = [Number(table().dataset.step), Date.now() / 1000];
    buttons[Math.floor(Math.random() * buttons.length)].click();
  }, 200);
  setTimeout(() => clearInterval(timer), seconds * 1000);
}"""
READY_AT = """new MutationObserver(() => {
  const up = [...document.querySelectorAll('.cl')];
  if (up.length && up.every((screen) => screen.matches('.cl-ready'))) window.readyAt ??= Date.now() / 1000;
}).observe(document, { subtree: true, childList: true, attributeFilter: ['class'] })"""


def step_of(html):
    found = re.search(r'data-step="(\d+)"', html)
    return int(found[1]) if found else -1


class Pupil:
    """A protocol client. It asks after its class as often as a page does."""

    def __init__(self, device, name, language, over):
        self.name, self.device, self.where, self.page = name, device, "wait", None
        self.shown, self.moves, self.answers = [], [], 0
        self.language = language
        threading.Thread(target=self._follow, args=(over,), daemon=True).start()

    def _follow(self, over):
        while not over.wait(1.5):
            with suppress(OSError, ValueError):  # a proxy answers for a server that is down
                self.device.now(self.where)

    def open(self, name):
        """When the page could be used, or None if it never came up."""
        if self.page:
            self.page.close()
        self.where, self.page = name, None
        try:
            self.page = self.device.open(name, self.language)
        except Exception as error:
            print(f"{self.name}: {error!r}", file=sys.stderr)
            return None
        return time.time()

    def play(self, until):
        page, rng = self.page, random.Random(self.name)
        page.on_draw = lambda html: self.shown.append((step_of(html), time.time()))
        while time.time() < until:
            time.sleep(rng.uniform(0.1, 0.3))
            html = page.html
            if "cl-my-move" in html:
                action, value = rng.choice([press for press in presses(html) if press[0] in ("move", "try")])
                sent = time.time()
                if step_of(page.press(action, value)) > value[1]:
                    self.moves.append((value[1] + 1, sent))

    def learn(self):
        self.page.press("predict", 0, "Prediction")
        batches = [value for action, value in presses(self.page.screens["Experiment"]) if action == "run"]
        self.page.press("run", min(batch for batch in batches if batch > 1), "Experiment")
        self.answers = 2
        self.page.press("reveal", None, "Reveal")

    def answer(self, kinds):
        """Gives the time at which the questions were up."""
        self.page.wait(lambda: "Questions" in self.page.screens)
        ready = time.time()
        for place in range(min(6, kinds)):
            if "data-submit" in (html := self.page.press("open", place, "Questions")):
                action, name = re.search(r'data-submit="(\w+)".*?<input[^>]* name="(\w+)"', html, re.DOTALL).groups()
                self.answers += "data-verdict" in self.page.press(action, {name: "1"}, "Questions")
        return ready


class Memory(threading.Thread):
    """The peak of the summed PSS of the server and all its descendants, in MB."""

    def __init__(self, server, over):
        super().__init__(daemon=True)
        self.server, self.over, self.peak = server, over, 0
        self.start()

    def run(self):
        while not self.over.wait(2):
            total = 0
            for process in [self.server.process, *self.server.kernels()]:
                with suppress(psutil.Error):
                    used = process.memory_full_info()
                    total += getattr(used, "pss", used.uss)
            self.peak = max(self.peak, total / 1e6)


def cpu_seconds(server):
    total = 0
    for process in [server.process, *server.kernels()]:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def time_views(teacher, projector, lesson):
    """Milliseconds from a press to its answer, in a class with a year's work."""
    views = {
        "lesson": (teacher, "open", lesson.name),
        "projector": (projector, "stage", 3),
        "progress": (teacher, "tab", "progress"),
        "course": (teacher, "watch", "0"),
        "summary_csv": (teacher, "export", "summary"),
        "answers_csv": (teacher, "export", "answers"),
        "tables": (teacher, "tab", "games"),
    }
    times = {}
    for name, (page, action, value) in views.items():
        began = time.perf_counter()
        assert "cl-notice" not in page.press(action, value)
        times[name] = round(1000 * (time.perf_counter() - began))
    return times


def call(name, clients, pages, workers):
    """Everyone asks for a page at once. Gives the seconds until the last can act, and how many never could."""
    began = time.time()
    asked = [workers.submit(client.open, name) for client in clients]
    for page in pages.values():
        with suppress(Error):  # it has heard the call by itself, and is on its way
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # on which it asks where to be
    ready = []
    for page in pages.values():
        try:
            page.wait_for_function(
                "name => location.pathname.includes(name) && window.readyAt", arg=name, polling=250, timeout=90_000
            )
            ready.append(page.evaluate("readyAt"))
        except Exception as error:
            print(error, file=sys.stderr)
            ready.append(None)
    ready += [one.result() for one in asked]
    return max(filter(None, ready), default=began) - began, ready.count(None)


def delays_and_losses(group, logs):
    """Each move's delay until it was on the last of the other screens; and how many a screen or the file lacks."""
    delays, lost = [], 0
    for table in map(StoredTable.open, seating.tables(group).values()):
        players = {seat.player: logs[seat.name] for seat in seating.seats_at(table.id).values() if seat.name in logs}
        stored = set(database().rows("SELECT player, saw + 1 FROM entries WHERE table_id = ?", table.id))
        for player, log in players.items():
            for step, sent in log["moves"]:
                others = [other["shown"] for other in players.values() if other is not log]
                seen = [next((at for shown, at in one if shown >= step), None) for one in others]
                lost += (player, step) not in stored or step > table.step or None in seen
                delays += [max(seen) - sent] if seen and None not in seen else []
    return sorted(delays), lost


def answers_lost(group, clients, lesson):
    lost = 0
    for client in clients:
        owner = pupils.named(group.id, client.name).owner
        marked = sum(bool(work.actions) for work in progress.work(owner, lesson.number).values())
        kept = bool(progress.prediction(owner, lesson.number)) + bool(progress.trials(owner, lesson)) + marked
        lost += max(client.answers - kept, 0)
    return lost


def run(options, folder, stack):
    os.environ["CARDLIB_DATA"] = str(folder / "data")
    if options.lesson == FIRST_OWN:
        edit(new_lesson(folder / "data" / "notebooks"), '["blue"] * 2', '["blue"] * 3')
    numbers, lesson = lesson_numbers(), exercises.lesson(options.lesson)
    for n in range(options.classes):
        fill_class(f"Last year {n}", 30, numbers, batches=20, answers=60, moves=200)
    rows = sum(database().rows(f"SELECT count(*) FROM {table}")[0][0] for table in ("steps", "trials", "entries"))
    first = AS_ON_WINDOWS if options.no_fork else None
    server, over = stack.enter_context(Server(folder, "--share", first=first)), threading.Event()
    stack.callback(over.set)
    workers, memory = stack.enter_context(ThreadPoolExecutor(options.pupils)), Memory(server, over)
    laptop = Device(server)
    teacher, projector = laptop.as_teacher(teacher_link(server)), laptop.open("projector")
    views = time_views(teacher, projector, lesson)

    teacher.press("create", {"name": "Today"})
    group, pages = classes.every()[0], {}
    browser = options.browsers and stack.enter_context(chromium())
    for n in range(options.browsers):
        pages[f"Browser {n}"] = page = new_page(browser)
        page.add_init_script(READY_AT)
        page.goto(f"{server.url}join/{group.code}?lang={options.language}")
        page.fill("#cl-name", f"Browser {n}")
        page.keyboard.press("Enter")
        page.wait_for_selector("#cl-me")
    clients = []
    for n in range(options.pupils - len(pages)):
        (device := Device(server)).join(f"{group.code}?lang={options.language}", f"Pupil {n}")
        clients.append(Pupil(device, f"Pupil {n}", options.language, over))
    time.sleep(options.waiting)

    teacher.press("game", options.game)
    teacher.press("deal")
    cpu = cpu_seconds(server)
    game_ready, never = call(f"class-{options.game}", clients, pages, workers)
    cpu = cpu_seconds(server) - cpu
    seated, until = [client for client in clients if client.page], time.time() + options.seconds
    for page in pages.values():
        page.evaluate(AUTOPLAY, options.seconds)
    play_cpu = cpu_seconds(server)
    list(workers.map(lambda client: client.play(until), seated))
    play_cpu = cpu_seconds(server) - play_cpu
    time.sleep(2)
    logs = {client.name: {"shown": client.shown, "moves": client.moves} for client in seated}
    logs |= {name: page.evaluate("log") for name, page in pages.items()}

    teacher.press("tab", "progress")
    teacher.press("open", lesson.name)
    projector.press("stage", 2)
    lesson_cpu = cpu_seconds(server)
    lesson_ready, never_again = call(lesson.name, clients, pages, workers)
    lesson_cpu = cpu_seconds(server) - lesson_cpu
    learners = [client for client in clients if client.page]
    list(workers.map(Pupil.learn, learners))
    revealed = time.time()
    projector.press("stage", 3)
    answered = workers.map(lambda client: client.answer(len(lesson.kinds)), learners)
    reveal_ready = max(answered, default=revealed) - revealed
    for page in pages.values():
        settle(page)
    time.sleep(1.5)
    following = exercises.lesson(2).name
    teacher.press("open", following)
    next_ready, never_after = call(following, clients, pages, workers)

    over.set()
    memory.join()
    kernels = len(server.kernels())
    for process in [server.process, *server.kernels()]:
        with suppress(psutil.Error):
            process.kill()
    delays, moves_lost = delays_and_losses(group, logs)
    assert not (faults := server.take_faults()), faults
    return {
        "pupils": options.pupils,
        "ready_s": round(max(game_ready, lesson_ready), 1),
        "move_p95_ms": round(1000 * delays[int(0.95 * len(delays))]),
        "memory_mb": round(memory.peak),
        "lost": never + never_again + never_after + moves_lost + answers_lost(group, clients, lesson),
        "game_ready_s": round(game_ready, 1),
        "lesson_ready_s": round(lesson_ready, 1),
        "reveal_ready_s": round(reveal_ready, 1),
        "next_page_ready_s": round(next_ready, 1),
        "game_ready_cpu_s": round(cpu, 1),
        "lesson_ready_cpu_s": round(lesson_cpu, 1),
        "cpu_per_move_ms": round(1000 * play_cpu / len(delays)),
        "kernels": kernels,
        "move_median_ms": round(1000 * delays[len(delays) // 2]),
        "moves": len(delays),
        "answers": sum(client.answers for client in clients),
        "year_rows": rows,
        "teacher_views_ms": views,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--browsers", type=int, default=2, help="how many of the pupils are real browser pages")
    parser.add_argument("--classes", type=int, default=10, choices=range(1, 100), metavar="N", help="of last year")
    parser.add_argument("--game", choices=["color-addict", "books"], default="color-addict")
    parser.add_argument("--language", choices=["en", "fr"], default="en")
    parser.add_argument("--lesson", type=int, default=1, help="51 is one that a teacher has edited")
    parser.add_argument("--waiting", type=float, default=20, help="seconds between the last join and the deal")
    parser.add_argument("--seconds", type=float, default=20, help="of play")
    parser.add_argument("--no-fork", action="store_true", help="start each kernel afresh, as Windows and macOS do")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        figures = run(options, Path(folder), stack)
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
