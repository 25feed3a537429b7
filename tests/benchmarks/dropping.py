"""A class's zip of zips, dropped in a real browser: python -m tests.benchmarks.dropping"""

import os
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import click
import psutil

from cardlib.classroom import classes
from tests.browser.harness import Server, chromium, new_page, settle
from tests.classroom.clients import teacher_link
from tests.classroom.people import enrol
from tests.sets.files import photograph, work_of, zip_of

NAMES = [f"Pupil {n}" for n in range(30)]


def write_zip(path, megabytes):
    photographs = {f"{n}.jpg": photograph(megabytes * 10**6 // len(NAMES) // 3) for n in range(3)}
    with zipfile.ZipFile(path, "w") as archive:
        for name in NAMES:
            archive.writestr(f"{name}/work.zip", zip_of(photographs | {"a.json": work_of(name)}, zipfile.ZIP_STORED))


def resident(processes):
    """In MB."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 10**6


@click.command()
@click.option("--megabytes", default=300)
def main(megabytes):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CARDLIB_DATA"] = str(Path(scratch) / "data")
        enrol(classes.create("5B"), *NAMES)
        write_zip(path := Path(scratch) / "all.zip", megabytes)
        with Server(scratch) as server, chromium() as browser:
            page = new_page(browser)
            page.goto(teacher_link(server))
            page.goto(server.notebook("teacher?tab=progress"))
            settle(page)
            browsers = [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]
            groups = {"kernel": server.at_work(), "server": [server.process], "browser": browsers}
            before = {name: resident(processes) for name, processes in groups.items()}
            peak, waits, began = dict(before), [], time.monotonic()
            page.get_by_label("Drop homework").set_input_files(path)
            while not page.get_by_text("90 photographs").count():
                assert time.monotonic() - began < 300, page.inner_text("body")
                peak = {name: max(peak[name], resident(processes)) for name, processes in groups.items()}
                asked = time.monotonic()
                server.get("class/now")
                waits.append(time.monotonic() - asked)
                time.sleep(0.02)
            print(f"{path.stat().st_size / 10**6:.0f} MB in {time.monotonic() - began:.1f} s")
    for name in groups:
        print(f"{name}: {before[name]:.0f} MB before, {peak[name]:.0f} MB at most")
    waits.sort()
    print(f"a pupil's poll, of {len(waits)}: median {waits[len(waits) // 2]:.3f} s, slowest {waits[-1]:.3f} s")


if __name__ == "__main__":
    main()
