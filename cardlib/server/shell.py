"""Inside a kernel: IPython, with all that a notebook prints, displays and tells its widgets sent to the server."""

import asyncio
import io
import socket
import sys
import threading
import traceback
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import groupby
from typing import Any

import comm
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from traitlets.config import Config

from cardlib.paths import log_fault
from cardlib.server import wire

MOST_HELD = 200_000  # characters of printed text, or bytes of messages, before they are sent


class Outbox:
    """The shell's `kernel`. Messages leave in order, each as an answer to the latest request."""

    def __init__(self, line: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
        self.request: dict[str, Any] = {"header": {}}
        self._line, self._lock, self._loop = line, threading.RLock(), loop
        self._printed: list[tuple[str, str]] = []
        self._characters = 0
        self._held: bytearray | None = None

    def get_parent(self) -> dict[str, Any]:
        """By which an `Output` widget knows what to catch."""
        return self.request

    def send(self, kind: str, content: object, metadata: object = None, buffers: object = None) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "date": datetime.now(UTC).isoformat()}
        header |= {"session": "kernel", "username": "", "version": "5.3"}
        message = dict(zip(wire.PARTS, (header, self.request["header"], metadata or {}, content), strict=True))
        with self._lock:
            self.flush()
            frame = wire.frame(wire.encode({**message, "buffers": buffers}))
            if self._held is None:
                self._line.sendall(frame)
            else:
                self._held += frame
                if len(self._held) > MOST_HELD:
                    self._line.sendall(self._held)
                    self._held.clear()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Nobody sees a cell's messages until it has run, and waking the server for each is slow."""
        self._held = bytearray()
        try:
            yield
        finally:
            with self._lock:
                held, self._held = self._held, None
                self._line.sendall(held)

    def write(self, stream: str, text: str) -> None:
        with self._lock:
            self._printed.append((stream, text))
            self._characters += len(text)
            if self._characters > MOST_HELD or (self._held is None and "\n" in text):
                self.flush()
            elif len(self._printed) == 1:
                self._loop.call_soon_threadsafe(self.flush)

    def flush(self) -> None:
        with self._lock:
            printed, self._printed, self._characters = self._printed, [], 0
            for name, writes in groupby(printed, lambda write: write[0]):
                self.send("stream", {"name": name, "text": "".join(text for _name, text in writes)})


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, outbox: Outbox, name: str) -> None:
        self._outbox, self.name = outbox, name

    def write(self, text: str) -> int:
        self._outbox.write(self.name, "" + text)  # which refuses bytes, as any text stream does
        return len(text)

    def flush(self) -> None:
        self._outbox.flush()


class Publisher(DisplayPublisher):
    def publish(self, data: Any, metadata: Any = None, source: Any = None, **more: Any) -> None:
        content = {"data": data, "metadata": metadata or {}, "transient": more.get("transient") or {}}
        Shell.instance().kernel.send("update_display_data" if more.get("update") else "display_data", content)

    def clear_output(self, wait: bool = False) -> None:
        Shell.instance().kernel.send("clear_output", {"wait": wait})


class LastValue(DisplayHook):
    def __call__(self, result: object = None) -> None:
        code = Shell.instance().cell
        if result is not None and not (";" in code and self.semicolon_at_end_of_expression(code)):
            display(result)


class Comm(comm.base_comm.BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
    ) -> None:
        Shell.instance().kernel.send(msg_type, {"data": data or {}, "comm_id": self.comm_id, **keys}, metadata, buffers)


class Shell(InteractiveShell):
    kernel: Outbox
    cell = ""  # the latest to be run, as plain Python

    @classmethod
    def start(cls, outbox: Outbox) -> "Shell":
        config = Config(HistoryManager=Config(enabled=False))
        shell = cls.instance(config=config, cache_size=0, displayhook_class=LastValue, display_pub_class=Publisher)
        shell.kernel = outbox
        sys.stdout, sys.stderr = Stream(outbox, "stdout"), Stream(outbox, "stderr")
        comm.create_comm = Comm
        return shell

    async def execute(self, code: str) -> None:
        """Run a cell, and raise what it raises."""
        self.cell = self.transform_cell(code)
        result = await self.run_cell_async(code, transformed_cell=self.cell)
        self.events.trigger("post_execute")  # on which matplotlib shows its figures
        self.events.trigger("post_run_cell", result)
        result.raise_error()

    def enable_gui(self, gui: object = None) -> None:
        """A page has no windows, but `%matplotlib inline` calls this."""

    def showtraceback(self, exc_tuple: Any = None, *_args: Any, **_options: Any) -> None:
        """No traceback goes to a page."""
        log_fault("".join(traceback.format_exception(*(exc_tuple or sys.exc_info()))))

    def showsyntaxerror(self, *_args: Any, **_options: Any) -> None:
        self.showtraceback()
