"""The data folder is its user's alone, and nothing in it grows for ever."""

import sys
import time

import pytest

from cardlib.classroom import backups, classes
from cardlib.paths import log_fault
from cardlib.storage import progress, saves
from cardlib.storage.database import Database, database
from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device, teacher_link

needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's own folders private")


def open_to_others(folder):
    return [path.name for path in folder.iterdir() if path.stat().st_mode & 0o077]


@needs_modes
def test_no_file_is_open_to_other_accounts(data_folder):
    classes.create("5B")
    backups.restore(backups.make())
    log_fault("planted")
    assert open_to_others(data_folder) == []
    (data_folder / "faults.log").unlink()


@needs_modes
def test_a_file_from_an_earlier_release_is_made_private(data_folder):
    classes.create("5B")
    for path in data_folder.iterdir():
        path.chmod(0o644)
    Database(database().path).close()
    assert open_to_others(data_folder) == []


def test_the_log_of_faults_keeps_the_latest_and_stays_small(data_folder):
    for n in range(400):
        log_fault(f"fault {n}: " + "x" * 10_000)
    logs = list(data_folder.glob("faults.log*"))
    latest, size = (data_folder / "faults.log").read_text(encoding="utf-8"), sum(log.stat().st_size for log in logs)
    (data_folder / "faults.log").unlink()
    assert "fault 399" in latest
    assert size < 1_200_000


@pytest.mark.slow
def test_only_a_visitors_work_is_erased_and_only_after_400_days(tmp_path):
    group = classes.create("5B")
    with Server(tmp_path, "--share") as server:
        devices = {name: Device(server) for name in ("visitor", "recent visitor", "pupil", "teacher")}
        devices["pupil"].join(group.code, "Sam")
        devices["teacher"].fetch(teacher_link(server) + "?home")
        tokens = {"someone from an earlier release": "cd" * 16}
        progress.predict("cd" * 16, 1, "few")
        for name, device in devices.items():
            page = device.open("01-does-it-fit")
            page.press("predict", 0, "Prediction")
            tokens[name] = page.token
            page.close()
    saves.keep(tokens["recent visitor"], "last visit", time.time() + 5 * 86_400)
    later = "import time\nnow = time.time\ntime.time = lambda: now() + 401 * 86_400"
    with Server(tmp_path, first=later):
        wait_until(lambda: not progress.prediction(tokens["visitor"], 1), 10)
    assert [name for name, token in tokens.items() if not progress.prediction(token, 1)] == ["visitor"]
    assert not database().rows("SELECT 1 FROM saves WHERE owner = ?", tokens["visitor"])
