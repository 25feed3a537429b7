"""A page's kernel shows what a notebook's would, talks only to its server, and ends with it."""

import asyncio
import re
from contextlib import closing, suppress

import nbformat
import psutil
import pytest
import zmq.asyncio
from nbclient import NotebookClient

from cardlib.paths import FAULTS
from cardlib.server.kernels import Visit
from cardlib.server.process import MOST_WAITING
from tests.browser.harness import AS_ON_WINDOWS, Server, alive, wait_until
from tests.classroom.clients import Device
from tests.server.pool import outputs_of, pool
from tests.server.writing import write

pytestmark = pytest.mark.slow
either_start = pytest.mark.parametrize("first", [None, AS_ON_WINDOWS], ids=["as usual", "with no fork"])

CELLS = [
    "print('é', 1, '\\U0001f0a1'); print('two')\n1 + 1",
    "_ * 3, Out[1]",
    "3;",
    "'a;b'  # ;",
    "import sys, warnings\nwarnings.warn('unseen'); print('unseen', file=sys.stderr)",
    "from IPython.display import HTML, Markdown, clear_output\nprint('a'); display(HTML('<b>b</b>')); Markdown('*c*')",
    "print('gone'); clear_output(); print('kept')",
    "shown = display('old', display_id=True); shown.update('new')",
    "import asyncio\nawait asyncio.sleep(0.01, 'awaited')",
    "%%capture caught\nprint('caught'); display(5)",
    "caught.stdout, len(caught.outputs)",
    "%time x = 4\nclear_output()\nx",
    "!echo shell",
    "import threading\n(thread := threading.Thread(target=print, args=['thread'])).start(); thread.join()",
    "import inspect\ndef twice(n):\n    return 2 * n\ninspect.getsource(twice)",
    "from cardlib import ColourCard, Hand\nHand([ColourCard('red/blue')])",
    "import ipywidgets\nbox = ipywidgets.Output()\nwith box:\n    print('boxed')\nprint('not boxed')",
    "await asyncio.sleep(0.1)",
    "box.outputs",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
    "%matplotlib inline\nplt.bar([1], [2]); plt.show(); print('after')",
    "print(*range(5000))",
    "__name__, sys.stdout.isatty(), sys.stdout.encoding.lower()",
]


def seen(outputs):
    """Text may come in any number of pieces."""
    shown = [""]
    for output in outputs:
        if output.get("name") == "stdout":
            shown[-1] += output.text
        elif "data" in output:
            shown += [{kind: value.strip() for kind, value in output.data.items()}, ""]
    return shown


def test_cells_show_what_they_do_in_a_notebook(tmp_path):
    async def page():
        async with pool() as kernels:
            return (await outputs_of(kernels, path))[1][1:]

    path = write(tmp_path, "page", *CELLS)
    theirs = [seen(cell.outputs) for cell in NotebookClient(nbformat.read(path, 4), timeout=60).execute().cells[1:]]
    assert dict(zip(CELLS, map(seen, asyncio.run(page())), strict=True)) == dict(zip(CELLS, theirs, strict=True))
    assert sum("image/png" in output for cell in theirs for output in cell) == 2


def test_a_kernels_ports_are_on_loopback_and_tell_a_stranger_nothing():
    async def overhear():
        async with pool() as kernels:
            kernels.admit(visit := Visit("device", False, False, ""))
            kernel = await visit.kernel
            links = psutil.Process(kernel._process.pid).net_connections()
            assert {link.laddr.ip for link in links if link.status == "LISTEN"} == {"127.0.0.1"}
            with zmq.asyncio.Context.instance().socket(zmq.SUB) as stranger:
                stranger.subscribe(b"")
                stranger.connect(kernel._iopub.last_endpoint.decode())
                for _cell in range(10):
                    kernel.execute("'secret'")
                    assert not await stranger.poll(100)
            assert b"secret" in b"".join([b"".join(await kernel.receive()) for _message in range(3)])

    asyncio.run(overhear())


def test_an_error_in_a_widget_replaces_its_last_result_and_shows_no_code(tmp_path, data_folder):
    cell = "import ipywidgets\nbox = ipywidgets.Output()\nwith box:\n    {}['planted']"

    async def page():
        async with pool() as kernels:
            return (
                await outputs_of(kernels, write(tmp_path, "page", cell, "import time; time.sleep(0.1)", "box.outputs"))
            )[1]

    shown = str(seen(asyncio.run(page())[-1]))
    assert "could not be worked out" in shown
    assert "planted" not in shown
    log = data_folder / FAULTS
    assert "planted" in log.read_text(encoding="utf-8")
    log.unlink()


def test_a_busy_kernel_takes_in_only_so_many_messages():
    async def flood():
        async with pool() as kernels:
            kernels.admit(visit := Visit("device", False, False, ""))
            kernel = await visit.kernel
            kernel.execute("import time; time.sleep(600)")
            with pytest.raises(TimeoutError):
                for _message in range(4 * MOST_WAITING):
                    kernel.execute("0")
                    await asyncio.wait_for(kernel.room(), 2)
            await kernel.end()
            await asyncio.wait_for(kernel.room(), 30)

    asyncio.run(flood())


@either_start
def test_even_a_stuck_kernel_ends_with_its_server(tmp_path, first):
    spins = "import asyncio\ndef spin():\n    open('spinning', 'w').close()\n    while True: pass"
    path = write(tmp_path / "own", "spins", spins, "asyncio.get_running_loop().call_soon(spin);")
    with Server(tmp_path, "--notebooks", tmp_path / "own", first=first) as server:
        Device(server).fetch("voila/render/en/spins.ipynb")
        wait_until(path.with_name("spinning").exists)
        kernels = server.kernels()
        server.process.kill()
        try:
            wait_until(lambda: not any(map(alive, kernels)), 10)
        finally:
            for kernel in filter(alive, kernels):
                kernel.kill()


def test_the_server_stops_quietly_with_pages_open(tmp_path):
    with Server(tmp_path) as server, closing(Device(server).open("books")):
        server.process.terminate()
        server.process.wait(30)
    assert "Traceback" not in server.output()


@either_start
def test_each_kernel_shuffles_in_its_own_way_and_says_how_it_died(tmp_path, first):
    shuffles = "import random, numpy\nprint('drew', random.random(), numpy.random.random())"
    write(tmp_path / "own", "shuffles", shuffles)
    write(tmp_path / "own", "dies", "import os\nos.write(2, b'my last line')\nos._exit(7)")
    with Server(tmp_path, "--notebooks", tmp_path / "own", first=first) as server:
        pages = [Device(server).fetch("voila/render/en/shuffles.ipynb")[1] for _page in range(2)]
        assert len({number for page in pages for number in re.search(r"drew (\S+) ([\d.e-]+)", page).groups()}) == 4
        Device(server).fetch("voila/render/en/dies.ipynb")
        assert "my last line (exit code 7)" in server.take_faults()


def test_pages_open_again_after_every_process_but_the_server_is_killed(tmp_path):
    with Server(tmp_path) as server:
        Device(server).open("books").close()
        for process in (killed := server.kernels()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: not any(map(alive, killed)))
        wait_until(lambda: "data-kernel=" in Device(server).fetch("voila/render/en/books.ipynb")[1])
        server.take_faults()  # of the kernels that were starting
