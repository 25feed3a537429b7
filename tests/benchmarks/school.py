"""Three teachers at once, through Caddy with TLS and JupyterHub, on loopback.

    python -m tests.benchmarks.school [--pupils 30] [--json]

Each class comes in by its passes, plays at tables, and is called to a lesson. In mid-lesson Caddy, the hub's own proxy
and one teacher's server are each killed, while every pupil is having goes. Then each teacher's secrets are tried on the
others' servers.
"""

import argparse
import json
import os
import re
import secrets
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
from websockets.exceptions import InvalidStatus, WebSocketException

from cardlib import exercises
from cardlib.classroom import classes, passes, pupils
from cardlib.paths import notebooks_folder
from cardlib.storage import progress
from tests.benchmarks.classroom import Memory, Pupil, call, cpu_seconds
from tests.browser.harness import chromium, new_page, settle
from tests.classroom.clients import Device
from tests.deployment.schools import TEACHERS, School

LESSON = 1
PAGES = ("color-addict", "01-does-it-fit")
LOADS = 15  # of each page, each way


def family(process):
    """As `Memory` and `cpu_seconds` take it."""
    return SimpleNamespace(process=process, kernels=lambda: process.children(recursive=True))


def megabytes(*processes):
    return round(sum(process.memory_full_info().pss for process in processes) / 1e6)


def make_class(school, name, size):
    os.environ["CARDLIB_DATA"] = str(school.data(name))
    group = classes.create(f"Class of {name}")
    return [passes.of(pupils.add(group, f"{name} {n}")) for n in range(size)]


def come_in(server, words, over):
    device = Device(server)
    assert "You’re in" in device.show_pass(words)[1]
    return Pupil(device, words, "en", over)


def keep_having_goes(client, lesson, stop):
    """It joins a new kernel after a break. Gives the goes acknowledged and tried, and the longest gap."""
    acknowledged, tried, last, longest = 0, 0, time.time(), 0
    while not stop.is_set() or time.time() - last > 3:
        try:
            if client.page is None or client.page.closed:
                client.page = client.device.open(lesson.name)
            tried += 1
            client.page.press("run", 1, "Experiment")
            acknowledged, longest, last = acknowledged + 1, max(longest, time.time() - last), time.time()
        except (AssertionError, OSError, TypeError, WebSocketException):
            assert time.time() - last < 240, "a page never came back"
            client.page = None
        time.sleep(2)
    return acknowledged, tried, longest


def restarts(school, clients, lesson, workers):
    """Goes that were acknowledged and are not in the file, or are in it twice; and the longest wait for each class."""
    proxy = psutil.Process(int((school.hub.log.parent / "jupyterhub-proxy.pid").read_text(encoding="utf-8")))
    stop = threading.Event()
    going = {name: [workers.submit(keep_having_goes, one, lesson, stop) for one in clients[name]] for name in TEACHERS}
    try:
        for kill, rest in ((school.caddy.restart, 25), (proxy.kill, 50), (lambda: school.kill("lee"), 30)):
            time.sleep(5)
            kill()
            time.sleep(rest)
    finally:
        stop.set()
    figures = {"goes": 0, "lost": 0, "counted_twice": 0, "longest_wait_s": 0}
    for name in TEACHERS:
        counts = [one.result() for one in going[name]]
        os.environ["CARDLIB_DATA"] = str(school.data(name))
        for client, (acknowledged, tried, longest) in zip(clients[name], counts, strict=True):
            kept = len(progress.trials(passes.holder(client.name).owner, lesson))
            figures["goes"] += acknowledged
            figures["lost"] += max(0, acknowledged - kept)
            figures["counted_twice"] += max(0, kept - tried)
            figures["longest_wait_s"] = max(figures["longest_wait_s"], round(longest))
    return figures


def add_a_file(school, name):
    """The path, on that teacher's server, of a file to which a page of their own links."""
    folder = school.data(name) / "notebooks" / "en"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "notes.txt").write_text(secrets.token_hex(8), encoding="utf-8")
    page = json.loads((notebooks_folder() / "en" / "test.ipynb").read_bytes())
    page["cells"][0]["source"] = f"# Notes of {name}\n\n[notes](notes.txt)"
    (folder / f"notes-of-{name}.ipynb").write_text(json.dumps(page | {"cells": page["cells"][:1]}), encoding="utf-8")
    desk = school.sign_in(name)[0]
    return re.search(r"cardlib-files/[\w/.]+", desk.fetch(f"voila/render/en/notes-of-{name}.ipynb")[1])[0]


def opens(device, kernel_id):
    with suppress(InvalidStatus):
        device.socket(kernel_id).close()
        return True
    return False


def secrets_that_work(school, owner, other, pupil, file):
    """Which of one teacher's work on the other's server. A browser would not even send it the cookies."""
    desk, there = school.desk(owner), school.server(other)

    def carrying(device):
        copy = Device(there)
        copy.take_cookies(device)
        return copy

    def shows(device, path, words):
        return words in device.fetch(path)[1]

    os.environ["CARDLIB_DATA"] = str(school.data(owner))
    found = {
        "teacher's cookie": shows(carrying(desk.device), "passes/1", "cl-pass-words"),
        "teacher's account": "data-kernel=" in school.sign_in(owner, at=other)[1],
        "teacher's kernel": opens(carrying(desk.device), desk.kernel_id),
        "own page": shows(carrying(pupil.device), f"voila/render/en/notes-of-{owner}.ipynb", "Notes of"),
        "pupil's cookie": shows(carrying(pupil.device), "class", "You’re in"),
        "code": shows(Device(there), f"join/{classes.every()[0].long_code}", "Welcome to"),
        "file": Device(there).fetch(file)[0] == 200,
        "pass": "You’re in" in Device(there).show_pass(pupil.name)[1],
    }
    desk.close()
    return [what for what, works in found.items() if works]


def page_times(school, words):
    """The median time until a page can take a press, in Chromium with its connection open: direct, and by proxy."""
    url = school.server("kim").url
    direct = school.process("kim").environ()["JUPYTERHUB_SERVICE_URL"]
    times = {(name, way): [] for name in PAGES for way in (direct, url)}
    with chromium() as browser:
        page = new_page(browser, ignore_https_errors=True)
        page.goto(f"{url}pass/{words.replace(' ', '-')}")
        page.get_by_role("button", name="Go in").click()
        page.wait_for_selector("#cl-me")
        page.route("**/class/now*", lambda request: request.abort())  # or the class's call would take it away
        page.context.add_cookies([cookie | {"secure": False} for cookie in page.context.cookies()])
        for _load in range(LOADS):
            for name, way in times:
                page.goto("about:blank")
                page.wait_for_timeout(500)
                began = time.perf_counter()
                page.goto(f"{way}voila/render/en/{name}.ipynb")
                settle(page)
                times[name, way].append(1000 * (time.perf_counter() - began))
    medians = {name: [round(statistics.median(times[name, way])) for way in (direct, url)] for name in PAGES}
    return {"page_ms_direct_and_by_proxy": medians, "proxy_ratio": round(max(b / a for a, b in medians.values()), 2)}


def run(size, folder, stack):
    school, over, lesson = stack.enter_context(School(folder)), threading.Event(), exercises.lesson(LESSON)
    stack.callback(over.set)
    servers = [school.process(name) for name in TEACHERS]
    shared = [school.caddy.process, school.hub.process, *set(school.hub.process.children()) - set(servers)]
    figures = {"pupils": 3 * size, "idle_server_mb": megabytes(*servers) // 3, "hub_and_proxies_mb": megabytes(*shared)}
    words = {name: make_class(school, name, size) for name in TEACHERS}
    figures |= page_times(school, words["kim"][0])

    workers, everything = stack.enter_context(ThreadPoolExecutor(3 * size)), family(school.hub.process)
    memory, desks = Memory(everything, over), [school.desk(name) for name in TEACHERS]
    projectors = [desk.device.open("projector") for desk in desks]
    clients = {name: [come_in(school.server(name), one, over) for one in words[name]] for name in TEACHERS}
    everyone = [client for name in TEACHERS for client in clients[name]]
    time.sleep(20)

    def used():
        return cpu_seconds(everything) + cpu_seconds(family(school.caddy.process))

    for desk in desks:
        desk.press("deal")
    seconds, never = call("class-color-addict", everyone, {}, workers)
    cpu, until = used(), time.time() + 20
    list(workers.map(lambda client: client.play(until), everyone))
    figures |= {"game_ready_s": round(seconds, 1), "cores_playing": round((used() - cpu) / 20, 2)}
    for desk in desks:
        desk.press("open", lesson.name)
    cpu = used()
    seconds, never_again = call(lesson.name, everyone, {}, workers)
    figures |= {"lesson_ready_s": round(seconds, 1), "lesson_ready_cpu_s": round(used() - cpu, 1)}
    list(workers.map(lambda client: client.page.press("predict", 0, "Prediction"), everyone))
    time.sleep(5)
    figures |= {"memory_mb": round(memory.peak) + megabytes(school.caddy.process), "never": never + never_again}
    for page in (*desks, *projectors):
        page.close()
    figures |= restarts(school, clients, lesson, workers)

    files = {name: add_a_file(school, name) for name in TEACHERS}
    pairs = [(owner, other) for owner in TEACHERS for other in TEACHERS if owner != other]
    leaks = [secrets_that_work(school, one, other, clients[one][0], files[one]) for one, other in pairs]
    figures["secrets_that_work_elsewhere"] = sum(map(len, leaks))
    figures["secrets_that_work_at_home"] = len(secrets_that_work(school, "lee", "lee", clients["lee"][0], files["lee"]))
    assert not list(school.hub.homes.rglob("faults.log"))
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=30, help="in each class")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as stack:
        figures = run(options.pupils, Path(folder), stack)
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
