import socket
import subprocess
import sys
import urllib.error
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.harness import free_port, settle, wait_until
from tests.browser.playing import deal, hand, next_press


def serve(*options):
    command = [sys.executable, "-m", "cardlib", "serve", "--no-browser", *map(str, options)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_it_listens_on_loopback_alone(server):
    listening = {link.laddr.ip for link in server.process.net_connections() if link.status == "LISTEN"}
    assert listening == {"127.0.0.1"}


def test_a_taken_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = serve("--port", taken.getsockname()[1], "--data", tmp_path)
    assert result.returncode == 1 and "is taken" in result.stderr and "Traceback" not in result.stderr


def test_an_unwritable_data_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = serve("--port", free_port(), "--data", tmp_path / "file" / "data")
    assert result.returncode == 1 and "cannot write" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    "path", ["voila/tree", "voila/render/en/none.ipynb", "voila/files/en/books.ipynb", "voila/api/contents/en", "x"]
)
def test_only_our_pages_are_served(server, path):
    with pytest.raises(urllib.error.HTTPError, match="404") as error:
        server.get(path)
    assert "no such page" in error.value.read().decode()


def test_a_reload_and_a_dead_kernel_bring_back_the_same_game(visit, server):
    wait_until(lambda: not server.at_work())
    page = visit("books")
    page.keyboard.press("Tab")
    page.get_by_role("button", name="Take").click()
    expect(page.locator("button[data-card]")).to_have_count(11)
    held = hand(page)
    page.reload()
    expect(page.get_by_text("Welcome back")).to_be_visible()
    assert hand(page) == held
    wait_until(lambda: len(server.at_work()) == 1)

    kernel = page.locator("[data-kernel]").get_attribute("data-kernel")
    server.at_work()[0].kill()
    expect(page.locator("[data-kernel]")).not_to_have_attribute("data-kernel", kernel)
    settle(page)
    assert hand(page) == held
    page.locator("[data-card]").first.click()
    expect(page.locator("button[data-card]")).to_have_count(10)


def test_a_tab_that_vanishes_in_mid_race_gives_its_kernel_back(visit, server):
    page = visit("color-addict")
    deal(page, level="experienced", pace="quick")
    page.get_by_role("button", name="Start the race").click()
    next_press(page)
    assert server.at_work()
    page.evaluate("navigator.sendBeacon = () => true")  # as when a tablet's battery dies
    page.close()
    wait_until(lambda: not server.at_work())


PLANTED = """
from cardlib.widgets import BooksTable
from cardlib.games.bots import BOTS
def fail(*arguments):
    raise RuntimeError("planted")
{}
BooksTable()
"""
INNER_TEST = """
from playwright.sync_api import expect
from tests.browser.conftest import *
from tests.browser.playing import make_move

@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--notebooks", {folder!r}) as running:
        yield running

@pytest.mark.parametrize("name", ["callback", "task"])
def test_it(visit, name):
    page = visit(name)
    page.get_by_role("button", name="Take").click()
    if name == "task":
        page.locator("[data-new]").click()
    expect(page.get_by_text("something went wrong").first).to_be_visible()
    assert "planted" not in page.content()
"""


def test_an_exception_in_a_callback_or_a_bots_task_fails_the_suite(tmp_path):
    (tmp_path / "en").mkdir()
    for name, line in {"callback": "BooksTable.do_move = fail", "task": "BOTS['books']['collector'] = fail"}.items():
        cells = [nbformat.v4.new_code_cell(PLANTED.format(line))]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "en" / f"{name}.ipynb")
    (tmp_path / "test_inner.py").write_text(INNER_TEST.format(folder=str(tmp_path)), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(tmp_path / "test_inner.py")]
    result = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], timeout=240)
    assert result.returncode == 1 and "2 passed, 2 errors" in result.stdout, result.stdout
    assert "RuntimeError: planted" in result.stdout
