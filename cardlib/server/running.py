"""Running a notebook's cells with Voilà's executor, and saying which one failed and why."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal

import nbformat
import psutil
from nbclient.exceptions import CellExecutionError, DeadKernelError
from voila.execute import VoilaExecutor, strip_code_cell_warnings

from cardlib.classroom import public
from cardlib.classroom.links import with_attachments
from cardlib.course.notebook import read as read_notebook
from cardlib.locale import _, language
from cardlib.server import messages, trust
from cardlib.server.kernels import LEAST_MEMORY, Visit
from cardlib.server.process import Kernel
from cardlib.server.starting import KernelFailure

SLOW, STALLED = 15, 90  # seconds after which a notebook gives way to other pages, and is stopped
MOST_OUTPUT = 20_000_000  # characters
GREEDY = 500_000_000  # bytes, with which a kernel is stopped when the computer runs short
_UNHEARD = logging.Logger("executor", logging.CRITICAL)  # we say what went wrong ourselves, and once


class Failure(Exception):
    """A notebook could not be run. The message is for the teacher."""

    def __init__(self, message: str, kernel: Literal["usable", "stuck", "dead"] = "usable") -> None:
        super().__init__(message)
        self.kernel = kernel


def read(path: Path) -> Any:
    """A notebook with only what a page uses, so that nothing odd in the rest can get in the way."""
    try:
        stored = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8-sig")), 4)
        cells: list[dict[str, Any]] = [
            {"cell_type": cell.cell_type, "source": with_attachments(cell), "outputs": [], "execution_count": None}
            | {"metadata": {"tags": list(cell.get("metadata", {}).get("tags", []))}}
            for cell in stored.cells
        ]
        return nbformat.from_dict({"cells": cells, "metadata": {"cardlib": {**stored.metadata.get("cardlib", {})}}})
    except Exception as error:  # whatever is wrong with it, the teacher is told
        cause = error.__cause__ or error
        raise Failure(_("{file} cannot be read as a notebook: {cause}", file=path, cause=cause)) from None


class Client:
    """As much of a Jupyter client as the executor uses."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        self.overhear: Callable[[list[bytes]], object] = lambda _parts: None  # is given every output of the kernel
        self.session, self.is_alive = messages.SESSION, kernel.alive
        self.iopub_channel = SimpleNamespace(get_msg=self._output)
        self.shell_channel = SimpleNamespace(
            get_msg=lambda timeout: kernel.executed.get(), send=lambda message: kernel.send(messages.encode(message))
        )

    def execute(self, code: str, **_options: object) -> str:
        return self._kernel.execute(code)

    async def _output(self, timeout: None) -> dict[str, Any]:
        self.overhear(parts := await self._kernel.receive())
        return messages.decode(parts)


class Run(VoilaExecutor):
    """One notebook, in the kernel that its visit was lent. `widget_state` holds the widgets that it has made."""

    def __init__(self, notebook: Any, path: Path, visit: Visit) -> None:
        self.kernel, self.path, self.visit = visit.kernel.result(), path, visit
        super().__init__(notebook, show_tracebacks=True, record_timing=False, iopub_timeout=STALLED)
        self.kc, self.log = Client(self.kernel), _UNHEARD
        self._began, self._written = time.monotonic(), 0

    async def begin(self, query: str) -> None:
        self.kernel.must_end = not await asyncio.to_thread(trust.is_ours, read_notebook(self.path))
        settings = {name: value for name, value in os.environ.items() if name.startswith("CARDLIB_")}
        settings["QUERY_STRING"] = query
        settings[public.ACCOUNT] = self.visit.account.role if self.visit.account else ""
        await self.kernel.call("begin", SLOW, folder=str(self.path.parent), language=language(), environment=settings)

    def restart_clock(self) -> None:
        """The time that a page has spent at a gate does not count against its cells."""
        self._began = time.monotonic()

    def process_message(self, msg: Any, cell: Any, cell_index: int) -> Any:
        self._written += 0 if msg["msg_type"].startswith("comm") else len(str(msg["content"]))
        return super().process_message(msg, cell, cell_index) if self._written < MOST_OUTPUT else None

    async def cell(self, index: int, waiting: Callable[[], object]) -> list[Any]:
        """Run one cell and give its outputs. `waiting` is called now and then while it takes long."""
        cell = self.nb.cells[index]
        task = asyncio.ensure_future(self.execute_cell(cell, None, index, store_history=False))

        def at_cell(cause: str) -> str:
            return _("{file}, cell {n}: {cause}", file=self.path, n=index + 1, cause=cause)

        try:
            while not (await asyncio.wait([task], timeout=0.5))[0]:
                waiting()
                self._watch()
            return list(strip_code_cell_warnings(task.result()).outputs)
        except CellExecutionError as error:
            raise Failure(at_cell(f"{error.ename}: {error.evalue}")) from None
        except DeadKernelError:
            why = await self.kernel.last_words()
            raise Failure(at_cell(_("Python stopped. {why}", why=why)), kernel="dead") from None
        except KernelFailure as failure:
            self.kernel.must_end = True
            task.add_done_callback(lambda _task: task.cancelled() or task.exception())  # it ends with its kernel
            raise Failure(at_cell(str(failure)), kernel="stuck") from None

    def _watch(self) -> None:
        taken = time.monotonic() - self._began
        if taken > (SLOW if self.visit.over.is_set() else STALLED):
            raise KernelFailure(_("It was still running after {n} seconds, and was stopped.", n=int(taken)))
        if self._written >= MOST_OUTPUT:
            raise KernelFailure(_("It printed more than a page can hold, and was stopped."))
        with suppress(psutil.Error):
            if psutil.virtual_memory().available < LEAST_MEMORY and self.kernel.memory() > GREEDY:
                raise KernelFailure(_("It was using up the computer’s memory, and was stopped."))
            if taken > SLOW:
                self.kernel.give_way()
