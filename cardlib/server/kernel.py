"""A kernel that runs one page after another, with the pupils' screens already imported.

It answers the few Jupyter requests that a page makes. ipykernel answers them all, but its threads and sockets take
more processor time than a lesson does, and a fifth of a kernel's memory.
"""

import asyncio
import gc
import os
import signal
import socket
import sys
import threading
from contextlib import nullcontext, suppress
from contextvars import Context
from typing import Any

from comm import get_comm_manager

from cardlib.locale import _, set_language, speaking
from cardlib.server import wire
from cardlib.server.kernel_state import KernelState
from cardlib.server.shell import Outbox, Shell

MOST_WAITING = 1000  # messages, after which a browser that sends more is kept waiting
# Those that a class opens.
SCREENS = ("ColorAddictTable", "BooksTable", "ClassBooks", "Header", "Experiment", "Questions", "Explain")


class Requests:
    """A method for each kind, which takes its content and gives that of its reply."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    async def answer(self, request: dict[str, Any]) -> None:
        if (kind := request["msg_type"].removesuffix("_request")) == request["msg_type"]:
            with suppress(Exception):  # it is for a widget, and a browser may have written anything in it
                getattr(get_comm_manager(), kind)(None, None, request)
            return
        try:
            reply = {"status": "ok", **(await getattr(self, kind)(request["content"]) or {})}
        except BaseException as error:  # `sys.exit()` included
            reply = {"status": "error", "ename": type(error).__name__, "evalue": str(error), "traceback": []}
        self._shell.kernel.send(f"{kind}_reply", reply)

    async def prepare(self, expected: Any) -> None:
        """Load what most pages need, and note how everything stands."""
        from cardlib import odds, widgets  # noqa: F401
        from cardlib.course.course import current

        for name in SCREENS:
            getattr(widgets, name)
        await self._shell.execute("0")  # IPython finishes setting itself up in its first cell
        self._state = KernelState()
        for code in expected["languages"]:  # the wipe keeps what is read from notebooks and translations
            with speaking(code):
                current().entries()
                _("")  # which no file has, so that all are read
        await self.finish(None)
        gc.freeze()  # collecting what a page leaves is then quick

    async def begin(self, page: Any) -> None:
        """As in Jupyter, a notebook runs in its own folder and can import what lies there."""
        os.chdir(page["folder"])
        sys.path.append(page["folder"])
        os.environ.update(page["environment"])
        set_language(page["language"])

    async def finish(self, _content: Any) -> None:
        """Undo the page, or raise."""
        await self._state.wipe()
        gc.collect()

    async def execute(self, cell: Any) -> None:
        await self._shell.execute(cell["code"])

    async def kernel_info(self, _content: Any) -> dict[str, Any]:
        return {"protocol_version": "5.3", "implementation": "cardlib", "language_info": {"name": "python"}}

    async def comm_info(self, wanted: Any) -> dict[str, Any]:
        names = {name: comm.target_name for name, comm in get_comm_manager().comms.items()}
        chosen = (name for name in names if wanted.get("target_name") in (None, names[name]))
        return {"comms": {name: {"target_name": names[name]} for name in chosen}}


class Inbox:
    """It is filled by a thread, so that even a kernel that is stuck in a loop ends with its server."""

    def __init__(self, line: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
        self._waiting, self._room = asyncio.Queue[bytes](), threading.Semaphore(MOST_WAITING)
        threading.Thread(target=self._listen, args=(line, loop), daemon=True).start()

    def _listen(self, line: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(OSError), line.makefile("rb") as stream:
            while self._room.acquire() and (size := stream.read(wire.SIZE.size)):
                loop.call_soon_threadsafe(self._waiting.put_nowait, stream.read(*wire.SIZE.unpack(size)))
        os._exit(0)

    async def get(self) -> dict[str, Any]:
        body = await self._waiting.get()
        self._room.release()
        return wire.decode(wire.split(body))


async def _serve(outbox: Outbox, inbox: Inbox, requests: Requests) -> None:
    """Until a page has been undone."""
    kind = None
    while kind != "finish_request":
        outbox.request = request = await inbox.get()
        with outbox.together() if (kind := request["msg_type"]).endswith("_request") else nullcontext():
            outbox.send("status", {"execution_state": "busy"})
            await requests.answer(request)
            outbox.send("status", {"execution_state": "idle"})


def run(line: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends its kernels
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or a small message could be held back
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    inbox, outbox = Inbox(line, runner.get_loop()), Outbox(line, runner.get_loop())
    requests = Requests(Shell.start(outbox))
    while True:  # a context holds settings, such as `decimal`'s precision, so each page has its own
        runner.run(_serve(outbox, inbox, requests), context=Context())
