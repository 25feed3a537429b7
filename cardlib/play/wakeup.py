"""Waking the other kernels at a table when its log grows, so that they need not keep looking.

`cardlib serve` passes on a datagram over loopback. It holds only the table's number, and nothing depends on its
arrival: without it a move is seen a little later.
"""

import asyncio
import os
import socket
import time
from contextlib import suppress
from functools import cache
from typing import Any

PORT = "CARDLIB_WAKEUP"
POLL, PATIENCE = 0.025, 0.5  # seconds between looks at the log, with no server to wake it, and with one


@cache
def _line(port: str) -> socket.socket:
    line = socket.socket(type=socket.SOCK_DGRAM)
    line.setblocking(False)
    line.connect(("127.0.0.1", int(port)))
    return line


def wake_others(table_id: int) -> None:
    with suppress(KeyError, OSError):
        _line(os.environ[PORT]).send(b"!%d" % table_id)


async def wait(table_id: int, longest: float) -> None:
    """Until it is time to look at the log again."""
    try:
        line = _line(os.environ[PORT])
        line.send(b"?%d" % table_id)
        with suppress(TimeoutError):
            async with asyncio.timeout(min(longest, PATIENCE)):
                await asyncio.get_running_loop().sock_recv(line, 32)
    except (KeyError, OSError):
        await asyncio.sleep(min(longest, POLL))


class Exchange(asyncio.DatagramProtocol):
    """The server's part. A kernel says "?7" while it waits at table 7, and "!7" when it has written there."""

    def __init__(self) -> None:
        self._waiting: dict[Any, tuple[bytes, float]] = {}

    async def open(self) -> None:
        loop = asyncio.get_running_loop()
        self.transport, _self = await loop.create_datagram_endpoint(lambda: self, local_addr=("127.0.0.1", 0))
        os.environ[PORT] = str(self.transport.get_extra_info("sockname")[1])

    def datagram_received(self, data: bytes, addr: Any) -> None:
        now = time.monotonic()
        if data.startswith(b"?"):
            self._waiting[addr] = data[1:], now
            return
        self._waiting = {other: said for other, said in self._waiting.items() if now < said[1] + 10 * PATIENCE}
        for other, (table, _when) in self._waiting.items():
            if table == data[1:] and other != addr:
                self.transport.sendto(b"!", other)
