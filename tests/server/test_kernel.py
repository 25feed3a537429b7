"""A page's kernel shows what ipykernel would, and ends with its server."""

import asyncio
import json

import nbformat
import pytest
from nbclient import NotebookClient

from cardlib.server import process, wire
from cardlib.server.kernel import MOST_WAITING
from cardlib.server.kernels import Visit
from tests.browser.harness import Server, alive, wait_until
from tests.classroom.clients import Device
from tests.server.pool import outputs_of, pool
from tests.server.writing import write

pytestmark = pytest.mark.slow

CELLS = [
    "print('é', 1, '\\U0001f0a1'); print('two')\n1 + 1",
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


def test_cells_show_what_they_do_in_ipykernel(tmp_path):
    async def page():
        async with pool() as kernels:
            return (await outputs_of(kernels, path))[1][1:]

    path = write(tmp_path, "page", *CELLS)
    theirs = [seen(cell.outputs) for cell in NotebookClient(nbformat.read(path, 4), timeout=60).execute().cells[1:]]
    assert dict(zip(CELLS, map(seen, asyncio.run(page())), strict=True)) == dict(zip(CELLS, theirs, strict=True))
    assert sum("image/png" in output for cell in theirs for output in cell) == 2


def test_a_message_survives_the_wire_and_any_browser_can_read_it():
    content = {"lone": "\ud800", "picture": b"\x89PNG", "numbers": [float("nan"), 0.5], "set": {7}}
    message = {"header": {"msg_type": "x"}, "parent_header": {}, "metadata": {}, "content": content}
    frame = wire.frame(wire.encode({**message, "buffers": [b"", memoryview(b"\0\n")]}))
    assert wire.SIZE.unpack_from(frame) == (len(frame) - wire.SIZE.size,)
    parts = wire.split(frame[wire.SIZE.size :])
    read = json.loads(parts[3], parse_constant=lambda _name: None)
    assert read == {"lone": "\ud800", "picture": "iVBORw==", "numbers": ["NaN", 0.5], "set": [7]}
    assert wire.decode(parts)["buffers"] == [b"", b"\0\n"]


def test_only_the_kernel_gets_in_at_its_port_which_is_then_shut(monkeypatch, tmp_path):
    strangers = f"""import socket, sys
address = "127.0.0.1", int(sys.argv[2])
silent, wrong = socket.create_connection(address), socket.create_connection(address)
wrong.sendall(b"0" * 32)
assert wrong.recv(1) == b""
open({str(tmp_path / "port")!r}, "w").write(sys.argv[2])
"""
    monkeypatch.setattr(process, "START", strangers + process.START)

    async def page():
        async with pool() as kernels:
            code = "import os; print('CARDLIB_PASSWORD' in os.environ)"
            _kernel, cells = await outputs_of(kernels, write(tmp_path, "page", code))
            with pytest.raises(ConnectionRefusedError):
                await asyncio.open_connection("127.0.0.1", int((tmp_path / "port").read_text(encoding="utf-8")))
            return seen(cells[1])

    assert asyncio.run(page()) == ["False\n"]


def test_a_busy_kernel_takes_in_only_so_many_messages():
    async def flood():
        async with pool() as kernels:
            kernels.admit(visit := Visit("device", False, False, ""))
            kernel = await visit.kernel
            kernel.ask("execute", code="import time; time.sleep(600)")
            with pytest.raises(TimeoutError):
                for _message in range(4 * MOST_WAITING):
                    kernel.ask("kernel_info", padding="x" * 20_000)
                    await asyncio.wait_for(kernel.room(), 2)
            await kernel.end()
            await asyncio.wait_for(kernel.room(), 30)

    asyncio.run(flood())


def test_kernels_listen_nowhere_and_even_a_stuck_one_ends_with_its_server(tmp_path):
    spins = "import asyncio\ndef spin():\n    open('spinning', 'w').close()\n    while True: pass"
    path = write(tmp_path / "own", "spins", spins, "asyncio.get_running_loop().call_soon(spin);")
    with Server(tmp_path, "--notebooks", tmp_path / "own") as server:
        Device(server).fetch("voila/render/en/spins.ipynb")
        wait_until(path.with_name("spinning").exists)
        kernels = server.kernels()
        assert not [link for kernel in kernels for link in kernel.net_connections() if link.status == "LISTEN"]
        server.process.kill()
        try:
            wait_until(lambda: not any(map(alive, kernels)), 10)
        finally:
            for kernel in filter(alive, kernels):
                kernel.kill()
