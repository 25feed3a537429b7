"""One kernel, as the server sees it: a process, and one connection to it that lasts as long as it does."""

import asyncio
import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from typing import Any

import psutil
from jupyter_client.session import Session

from cardlib.paths import PACKAGE
from cardlib.server import wire

# Thirty kernels share a laptop: one thread for NumPy's linear algebra, which we do not use, and a little less memory.
ENVIRONMENT = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MALLOC_ARENA_MAX", "PYTHONNODEBUGRANGES"), "1")
ENVIRONMENT |= {"PYTHONIOENCODING": "utf-8", "MPLBACKEND": "module://matplotlib_inline.backend_inline"}
# It calls at once, so that the port is soon shut. It then loads the server's own cardlib, even where Python does not
# read the .pth file of an editable install.
START = """import os, socket, sys
line = socket.create_connection(("127.0.0.1", int(sys.argv[2])))
line.sendall(os.environ.pop("CARDLIB_PASSWORD").encode())
if sys.argv[1] not in sys.path: sys.path.insert(0, sys.argv[1])
from cardlib.server.kernel import run
run(line)"""
LONGEST_START = 120  # seconds
SESSION = Session()  # which only writes headers


class KernelFailure(Exception):
    """With the cause, for the teacher."""


class Kernel:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._writer: asyncio.StreamWriter | None = None
        self._size = 0  # of the frame being read, which a cancelled reader leaves to the next
        self.teacher: bool | None = None  # whose pages it runs; None until its first
        self.must_end = False
        self.state, self.since = "starting", time.monotonic()

    def become(self, state: str) -> None:
        """One of "starting", "free", "lent" and "wiping"."""
        self.state, self.since = state, time.monotonic()

    async def start(self, languages: list[str]) -> None:
        try:
            async with asyncio.timeout(LONGEST_START):
                await self._launch()
        except OSError as error:
            raise KernelFailure(str(error) or type(error).__name__) from error
        await self.call("prepare", LONGEST_START, languages=languages)

    async def _launch(self) -> None:
        """A loopback port is open until the new process calls it. The computer's other users lack the password."""
        password, called = secrets.token_hex(16), asyncio.get_running_loop().create_future()

        async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with suppress(EOFError, OSError):
                said = await asyncio.wait_for(reader.readexactly(len(password)), LONGEST_START)
                if secrets.compare_digest(said, password.encode()):
                    return called.set_result((reader, writer))
            writer.close()

        with closing(await asyncio.start_server(answer, "127.0.0.1", 0)) as door:
            self._log = tempfile.TemporaryFile()  # noqa: SIM115  # or its warnings would scroll the teacher's link away
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", START, str(PACKAGE.parent), str(door.sockets[0].getsockname()[1])],
                env={**os.environ, **ENVIRONMENT, "CARDLIB_PASSWORD": password},
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
            )
            while not (await asyncio.wait([called], timeout=0.2))[0]:
                if not self.alive():
                    raise KernelFailure(await self.last_words())
        self._reader, self._writer = called.result()

    def send(self, parts: list[bytes]) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(wire.frame(parts))

    async def room(self) -> None:
        """Wait while the kernel is far behind with what it has been sent."""
        if self._writer:
            with suppress(OSError):
                await self._writer.drain()

    def ask(self, kind: str, **content: object) -> str:
        """Send a request, and give its id."""
        self.send(wire.encode(request := SESSION.msg(f"{kind}_request", content)))
        return str(request["msg_id"])

    async def receive(self) -> list[bytes]:
        """The next message. Raises `EOFError` once the kernel has gone."""
        try:
            self._size = self._size or wire.SIZE.unpack(await self._reader.readexactly(wire.SIZE.size))[0]
            body, self._size = await self._reader.readexactly(self._size), 0
        except OSError as error:
            raise EOFError from error
        return wire.split(body)

    async def call(self, kind: str, seconds: float, **content: object) -> None:
        """Make one of our own requests. Whatever the kernel has said before its reply is dropped."""
        self.ask(kind, **content)
        reply: dict[str, Any] = {"msg_type": None}
        try:
            async with asyncio.timeout(seconds):
                while reply["msg_type"] != f"{kind}_reply":
                    reply = wire.decode(await self.receive())
        except (EOFError, TimeoutError) as error:
            raise KernelFailure(await self.last_words() or type(error).__name__) from error
        if reply["content"]["status"] != "ok":
            raise KernelFailure("{ename}: {evalue}".format_map(reply["content"]))

    def alive(self) -> bool:
        return bool(self._process and self._process.poll() is None)

    async def last_words(self) -> str:
        """Why it died, if it has. Its socket closes a moment before it does."""
        assert self._process
        try:
            code = await asyncio.to_thread(self._process.wait, 2)
        except subprocess.TimeoutExpired:
            return ""
        lines = []
        if code and not self._log.closed:
            self._log.seek(0)
            lines = self._log.read().decode(errors="replace").strip().splitlines()
        return " ".join([*lines[-1:], f"(exit code {code})"])

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self._processes())

    def give_way(self) -> None:
        """Let the other pages have the processor first. Only an administrator could undo that."""
        self.must_end = True
        for process in self._processes():
            process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))

    def _processes(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe starts the real one."""
        if not (self._process and self.alive()):
            return []
        process = psutil.Process(self._process.pid)
        return [*process.children(recursive=True), process]

    async def end(self) -> None:
        with suppress(psutil.Error):
            for process in self._processes():
                with suppress(psutil.Error):
                    process.kill()
        if self._writer:
            self._writer.transport.abort()
        if self._process:
            self._log.close()
            await asyncio.to_thread(self._process.wait)
