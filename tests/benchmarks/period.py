"""A whole period in real time: python -m tests.benchmarks.period [--minutes 45] [--seed 1]

`python start.py` teaches lesson 7 to four browsers, each on a slow line of its own. They read, dither, switch tabs,
sleep, reload and lose their connection. The teacher pauses them, reveals the answer, steps back, and has to start
cardlib again. Each pupil's own account is then compared with the screens and the downloads.
"""

import argparse
import csv
import heapq
import io
import json
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from cardlib import exercises
from cardlib.exercises.writing import plain
from tests.benchmarks.line import slow_line
from tests.benchmarks.slow_pupil import LESSON, SlowPupil
from tests.browser.harness import Running, chromium, free_port, new_page, settle
from tests.browser.sitting import tap
from tests.classroom.clients import teacher_link

ROOT = Path(__file__).parents[2]
CLASS = [("Sam", "en", "tablet"), ("Zoé", "fr", "phone"), ("Kim", "en", "phone"), ("Inès", "fr", "tablet")]


class Teacher:
    def __init__(self, browser, folder):
        self.folder, self.port, self.loads = folder, free_port(), 0
        self.server = self.start()
        self.page = new_page(browser)
        self.page.goto(teacher_link(self.server))
        self.page.get_by_label("Its name").fill("5B")
        self.page.keyboard.press("Enter")
        self.code = self.page.locator("[data-code]").get_attribute("data-code")
        with self.page.expect_popup() as popup:
            self.page.get_by_role("link", name="Open the projector").click()
        self.projector = popup.value
        settle(self.projector)
        for page in (self.page, self.projector):
            page.on("domcontentloaded", self._loaded)

    def _loaded(self, _page):
        self.loads += 1

    def start(self):
        options = ["--share", "--no-browser", "--port", str(self.port), "--data", str(self.folder / "data")]
        return Running([sys.executable, str(ROOT / "start.py"), *options], self.port, self.folder / "server.log")

    def stop(self):
        """As when the battery dies."""
        for process in [*self.server.kernels(), self.server.process]:
            process.kill()
        self.server.stop()

    def teach(self, period, pupils):
        def hold_up(held):
            for pupil in pupils:
                pupil.held_up = held

        yield 30
        self.page.get_by_role("button", name=exercises.lesson(LESSON).title()).click()
        yield 0.25 * period
        tap(self.page, "Guesses")
        hold_up(True)
        tap(self.page, "Pause all screens")
        yield 0.04 * period
        tap(self.page, "Let everyone go on")
        yield 5
        hold_up(False)
        tap(self.page, "Results")
        while not all("guess" in pupil.reasons for pupil in pupils):
            yield 5
        yield 0.1 * period
        tap(self.page, "Reveal the answer")
        yield 0.1 * period
        tap(self.projector, "Guesses")
        yield 0.15 * period
        hold_up(True)
        self.stop()
        yield 20
        self.server = self.start()
        yield 30
        hold_up(False)
        tap(self.page, "Results")

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))


def act_out(scripts, page):
    """Each script yields how long it then waits. Waiting on a page lets the browsers' events through."""
    due = [(time.monotonic(), place, script) for place, script in enumerate(scripts)]
    while due:
        at, place, script = heapq.heappop(due)
        page.wait_for_timeout(max(0, 1000 * (at - time.monotonic())))
        if (seconds := next(script, None)) is not None:
            heapq.heappush(due, (time.monotonic() + seconds, place, script))


def differences(teacher, pupils):
    """Between the pupils' own accounts and what the teacher is given."""
    lesson = exercises.lesson(LESSON)
    teacher.page.wait_for_timeout(3000)  # the teacher's screens look for news about once a second
    reasons = teacher.page.locator(".cl-reasons").text_content()
    pooled = teacher.projector.locator("[data-pooled]").get_attribute("data-pooled")
    teacher.page.get_by_role("button", name="Progress").click()
    summary = {row["Name"]: row for row in teacher.download("Summary (CSV)")}
    answers = teacher.download("Every answer (CSV)")
    all_hits = 0
    for pupil in pupils:
        hits, misses = (int(re.sub(r"\D", "", count)) for count in pupil.page.locator(".cl-tally b").all_inner_texts())
        all_hits += hits
        row, own = summary[pupil.name], [answer for answer in answers if answer["Name"] == pupil.name]
        claims = {
            "goes on their screen": (pupil.goes, hits + misses),
            "goes": (pupil.goes, int(row["Goes"])),
            "matches": (hits, int(row["Times it happened"])),
            "guess": (plain(lesson.prediction().labels()[pupil.guess]), row["Guess"]),
            "questions solved": (len(pupil.finished), int(row["Questions solved"])),
            "answers": (pupil.answers, [(answer["Question"], answer["Result"] == "right") for answer in own]),
            "reasons": (list(pupil.reasons.values()), [text for text in pupil.reasons.values() if text in reasons]),
            "script errors": ([], pupil.page.problems),
        }
        yield from (
            f"{pupil.name}'s {name}: {did} became {kept}" for name, (did, kept) in claims.items() if did != kept
        )
    if pooled != f"{all_hits}/{sum(pupil.goes for pupil in pupils)}":
        yield f"the projector shows {pooled}"
    if (faults := teacher.folder / "data" / "faults.log").exists():
        yield faults.read_text(encoding="utf-8")


def run(minutes, seed, folder, stack):
    browser, began = stack.enter_context(chromium()), time.monotonic()
    teacher = Teacher(browser, folder)
    stack.callback(lambda: teacher.server.stop())
    period, pupils, scripts = 60 * minutes, [], []
    for place, (name, language, size) in enumerate(CLASS):
        line = stack.enter_context(slow_line(teacher.port))
        pupils.append(pupil := SlowPupil(browser, line, name, language, size, seed=f"{seed}:{name}"))
        arrival = 0.12 * period if place == len(CLASS) - 1 else 3 * place
        scripts.append(pupil.sit_through(teacher.code, arrival, lambda: time.monotonic() > began + period))
    act_out([teacher.teach(period, pupils), *scripts], teacher.page)
    return {
        "minutes": round((time.monotonic() - began) / 60),
        "did": sum((pupil.did for pupil in pupils), Counter()),
        "goes": sum(pupil.goes for pupil in pupils),
        "answers": sum(len(pupil.answers) for pupil in pupils),
        "reloads_nobody_asked_for": teacher.loads + sum(pupil.loads - pupil.loads_asked_for for pupil in pupils),
        "lost_or_wrong": [*(fault for pupil in pupils for fault in pupil.faults), *differences(teacher, pupils)],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=45)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        figures = run(options.minutes, options.seed, Path(folder), stack)
    print(json.dumps(figures, ensure_ascii=False, indent=1))
    sys.exit(bool(figures["reloads_nobody_asked_for"] or figures["lost_or_wrong"]))


if __name__ == "__main__":
    main()
