"""Notebooks and kernels that fail, and a server that is short of sockets."""

import html
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import nbformat
import pytest
from websockets.exceptions import InvalidStatus

from tests.browser.harness import Server, wait_until
from tests.classroom.clients import Device, teacher_link
from tests.server.writing import COUNTER, write

pytestmark = pytest.mark.slow

# As on Windows, but smaller: the server stops if it watches too many sockets.
SMALL = """
import selectors
from cardlib.server import running, sockets
running.SLOW, running.STALLED, running.MOST_OUTPUT = 3, 4, 100_000
sockets.MOST_KERNELS, sockets.MOST_CONNECTIONS, sockets.REFUSING = 10, 40, 10

class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 2 * 10 + 40 + 12:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = Selector
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write(made := tmp_path_factory.mktemp("notebooks"), "sound", COUNTER, "Counter()")
    return made


@pytest.fixture(scope="module")
def server(tmp_path_factory, folder):
    with Server(tmp_path_factory.mktemp("server"), "--share", "--notebooks", folder, first=SMALL) as running:
        yield running
        assert "Traceback" not in running.output()


@pytest.fixture
def teacher(server):
    device = Device(server)
    leave(device, device.fetch(teacher_link(server))[1])
    return device


def leave(device, pages):
    for kernel in re.findall(r'data-kernel="([\w-]+)"', pages):
        device.fetch(f"cardlib/kernel/{kernel}", bye="")


def fetch(device, name, language="en"):
    return html.unescape(device.fetch(f"voila/render/{language}/{name}.ipynb")[1])


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("raises", "{}['<planted>']", "cell 3: KeyError: '<planted>'"),
        ("spins", "while True: pass", "cell 3: It was still running after"),
        ("floods", "while True: print('x' * 1000, flush=True)", "cell 3: It printed more than a page can hold"),
        ("dies", "import os; os._exit(7)", "cell 3: Python stopped. (exit code 7)"),
        ("exits", "import sys; sys.exit(3)", "cell 3: SystemExit: 3"),
        ("asks", "input('Name?')", "cell 3: StdinNotImplementedError"),
        ("misspelt", "if True:\n        1\n    2", "cell 3: IndentationError"),
        ("unreadable", None, "cannot be read as a notebook: Expecting value: line 1 column 12"),
    ],
)
def test_a_broken_notebook_is_explained_and_takes_no_other_page_down(server, folder, teacher, name, code, cause):
    for path in folder.glob(f"*/{write(folder, name, f'{COUNTER}Counter()', code or '').name}"):
        code or path.write_text('{"cells": [', encoding="utf-8")
    with closing(Device(server).open("sound")) as other, ThreadPoolExecutor() as threads:
        theirs, ours = threads.submit(fetch, Device(server), name, "fr"), threads.submit(fetch, teacher, name)
        assert "Pressed 1" in other.press("add")
        assert f"{name}.ipynb" in ours.result() and cause in ours.result()
        works_above = name in ("raises", "exits", "asks", "misspelt")
        assert ("cardlibConnect(render" in ours.result()) == works_above
        assert "Cette page ne marche pas" in theirs.result()
        assert not any(word in theirs.result() for word in ("planted", "cellule", str(folder), "Traceback"))
        assert "Pressed 2" in other.press("add")
    leave(teacher, ours.result() + theirs.result())
    assert cause in server.output() and cause in server.take_faults()
    with closing(teacher.open("sound")) as after:
        assert "Pressed 0" in after.html


def test_a_page_that_is_over_cannot_reach_its_kernel(server):
    device = Device(server)
    with closing(device.open("sound")) as first:
        first.press("add")
    with closing(Device(server).open("sound")) as second:
        assert second.kernel_id != first.kernel_id and "Pressed 0" in second.html
        with pytest.raises(InvalidStatus, match="404"):
            device.socket(first.kernel_id)


def test_past_the_last_sockets_the_server_refuses_politely_and_lives(server):
    with closing(Device(server).open("sound")) as page:
        with ExitStack() as idle:
            for _browser in range(30):
                idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            status, text = (late := Device(server)).fetch("?lang=fr")
            assert status == 503 and "beaucoup de monde" in text and late.headers["Refresh"]
            for _browser in range(60):
                idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert "Pressed 1" in page.press("add")
        wait_until(lambda: len(server.process.net_connections()) < 35)
        assert late.fetch("")[0] == 200


def test_a_kernel_that_cannot_start_is_explained(tmp_path):
    with Server(
        tmp_path, "--share", first="from cardlib.server import starting\nstarting.START = 'import gone'"
    ) as server:
        pupil, teacher = Device(server), Device(server)
        text = html.unescape(teacher.fetch(teacher_link(server))[1])
        assert "Python could not start" in text and "No module named 'gone' (exit code 1)" in text
        assert "not working just now" in (text := fetch(pupil, "books")) and "module named" not in text
        assert "No module named 'gone'" in server.output() and "gone" in server.take_faults()


@pytest.mark.parametrize("tag", ["exercise", "not-served", "skip-execution"])
def test_a_cell_with_such_a_tag_is_neither_run_nor_shown(folder, teacher, tag):
    book = nbformat.read(path := write(folder, "exercise", "print('first')", "1 / 0", "print('last')"), 4)
    book.cells[2].metadata.tags = [tag]
    nbformat.write(book, path)
    page = fetch(teacher, "exercise")
    assert "<pre>last" in page and "ZeroDivisionError" not in page
