"""One kernel, as the server sees it: a process, and Jupyter's two channels to it."""

import asyncio
import json
import secrets
import subprocess
import tempfile
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

import psutil
import zmq
import zmq.asyncio
from jupyter_client.session import DELIM, Session

from cardlib.server import messages, starting
from cardlib.server.starting import KernelFailure

LONGEST_START = 120  # seconds
MOST_WAITING = 1000  # messages to a kernel, after which a browser that sends more is kept waiting
MOST_UNREAD = 100_000  # messages from a kernel, after which it drops any more


def _without_envelope(frames: list[bytes]) -> list[bytes]:
    _identities, (_signature, *parts) = messages.SESSION.feed_identities(frames)
    return cast(list[bytes], parts)


class Kernel:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | starting.Forked | None = None
        self._session = Session(key=secrets.token_hex(32).encode())
        self._sockets: list[zmq.asyncio.Socket] = []
        self._listening: asyncio.Task[None] | None = None
        self._waiting, self._room = 0, asyncio.Event()
        self.executed = asyncio.Queue[dict[str, Any]]()  # the replies to `execute`
        self.on_reply: Callable[[list[bytes]], object] = lambda _parts: None  # is given those to a browser's requests
        self.teacher: bool | None = None  # whose pages it runs; None until its first
        self.must_end = False
        self.state, self.since = "starting", time.monotonic()

    def become(self, state: str) -> None:
        """One of "starting", "free", "lent" and "wiping"."""
        self.state, self.since = state, time.monotonic()

    async def start(self, languages: list[str]) -> None:
        try:
            with tempfile.TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as folder:
                await self._within(LONGEST_START, self._connect(await self._launch(Path(folder))))
                await self.call("prepare", LONGEST_START, languages=languages)
        except (OSError, zmq.ZMQError) as error:
            raise KernelFailure(str(error) or type(error).__name__) from error

    async def _launch(self, folder: Path) -> Path:
        """Its ports are on loopback and encrypted, so the computer's other users can neither listen nor speak."""
        public, secret = (key.decode() for key in zmq.curve_keypair())
        keys = {"key": self._session.key.decode(), "curve_publickey": public, "curve_secretkey": secret}
        file = folder / "kernel.json"
        file.write_text(json.dumps({"transport": "tcp", "ip": "127.0.0.1", **keys}), encoding="utf-8")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115  # or its warnings would scroll the teacher's link away
        self._process = await asyncio.to_thread(starting.start, file, self._log)
        return file

    async def _connect(self, file: Path) -> None:
        """The kernel chooses its own ports, and adds them to the file."""
        info: dict[str, Any] = {}
        while "iopub_port" not in info:
            await asyncio.sleep(0.02)
            with suppress(OSError, ValueError):  # it is being written
                info = json.loads(file.read_bytes())
        self._shell, self._iopub = self._socket(zmq.DEALER, info, "shell"), self._socket(zmq.SUB, info, "iopub")
        self._listening = asyncio.create_task(self._sort_replies())
        self._iopub.subscribe(b"")
        await self.receive()  # its welcome, after which nothing that it sends is missed

    def _socket(self, kind: int, info: dict[str, Any], channel: str) -> zmq.asyncio.Socket:
        self._sockets.append(socket := zmq.asyncio.Context.instance().socket(kind))
        socket.curve_serverkey = socket.curve_publickey = info["curve_publickey"].encode()
        socket.curve_secretkey = info["curve_secretkey"].encode()
        socket.linger, socket.rcvhwm, socket.reconnect_ivl = 0, MOST_UNREAD, -1  # its port may pass to another program
        socket.connect(f"tcp://127.0.0.1:{info[f'{channel}_port']}")
        return socket

    async def _sort_replies(self) -> None:
        while True:
            reply = messages.decode(parts := _without_envelope(await self._shell.recv_multipart()))
            if reply["msg_type"] == "execute_reply":
                self.executed.put_nowait(reply)
            else:
                self.on_reply(parts)

    def send(self, parts: list[bytes]) -> None:
        if not self._shell.closed:
            self._waiting += 1
            self._shell.send_multipart([DELIM, self._session.sign(parts[: len(messages.PARTS)]), *parts])

    async def room(self) -> None:
        """Wait while the kernel is far behind with what it has been sent."""
        while self._waiting > MOST_WAITING and not self._shell.closed:
            self._room.clear()
            await self._room.wait()

    def execute(self, code: str, silent: bool = False) -> str:
        """Send a cell, and give the id of the request."""
        content = {"code": code, "silent": silent, "allow_stdin": False, "stop_on_error": False}
        self.send(messages.encode(request := messages.SESSION.msg("execute_request", content)))
        return str(request["msg_id"])

    async def receive(self) -> list[bytes]:
        """The next message of all but the replies."""
        frames = await self._iopub.recv_multipart()
        parts = _without_envelope(frames)
        if frames[0].endswith(b".status") and json.loads(parts[3])["execution_state"] == "idle":
            self._waiting -= 1
            self._room.set()
        return parts

    async def call(self, name: str, seconds: float, **arguments: object) -> None:
        """Run a function of `kernel.py`. Whatever the kernel has said before that ends is dropped."""
        self.on_reply = lambda _parts: None
        request = self.execute(
            f"await __import__('sys').modules['cardlib.server.kernel'].{name}(**{arguments!r})", silent=True
        )
        await self._within(seconds, self._done(request))

    async def _done(self, request: str) -> None:
        while True:
            message = messages.decode(await self.receive())
            if message["parent_header"].get("msg_id") == request and message["content"] == {"execution_state": "idle"}:
                break
        while (reply := await self.executed.get())["parent_header"]["msg_id"] != request:
            pass
        if reply["content"]["status"] != "ok":
            raise KernelFailure("{ename}: {evalue}".format_map(reply["content"]))

    async def _within(self, seconds: float, work: Coroutine[Any, Any, None]) -> None:
        """A kernel that has died says nothing, so it is looked at meanwhile."""
        task, end = asyncio.create_task(work), time.monotonic() + seconds
        try:
            while not (await asyncio.wait([task], timeout=0.2))[0]:
                if not self.alive() or time.monotonic() > end:
                    raise KernelFailure(await self.last_words() or "TimeoutError")
            task.result()
        finally:
            task.cancel()

    def alive(self) -> bool:
        return bool(self._process and self._process.poll() is None)

    async def last_words(self) -> str:
        """Why it died, if it has."""
        assert self._process
        try:
            code = await asyncio.to_thread(self._process.wait, 2)
        except subprocess.TimeoutExpired:
            return ""
        return starting.last_words(self._log, code)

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
        self.must_end = True
        with suppress(psutil.Error):
            for process in self._processes():
                with suppress(psutil.Error):
                    process.kill()
        if self._listening:
            self._listening.cancel()
        for socket in self._sockets:
            socket.close()
        self._room.set()
        if self._process:
            self._log.close()
            await asyncio.to_thread(self._process.wait)
