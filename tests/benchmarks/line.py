"""Poor Wi-Fi: a relay between two ports of loopback that is slow and late."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

PACKET = 1460


class Line:
    """All connections share the rate in each direction, and each new one costs a round trip.

    While it is `down`, nothing gets through and nobody is told so.
    """

    def __init__(self, target, bits, round_trip):
        self.target, self.rate, self.delay = target, bits / 8, round_trip / 2
        self.downloaded, self._free = 0, {"up": 0, "down": 0}
        self.down = False

    async def _carry(self, reader, writer, way):
        queue = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while packet := await reader.read(PACKET):
                    self._free[way] = max(self._free[way], time.monotonic()) + len(packet) / self.rate
                    queue.put_nowait((self._free[way] + self.delay, packet))
            queue.put_nowait(None)

        async def give():
            while item := await queue.get():
                await asyncio.sleep(item[0] - time.monotonic())
                await self._wait_while_down()
                self.downloaded += len(item[1]) * (way == "down")
                writer.write(item[1])
            await self._wait_while_down()
            writer.close()

        await asyncio.gather(take(), give())

    async def _wait_while_down(self):
        while self.down:
            await asyncio.sleep(0.1)

    async def _connect(self, reader, writer):
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(2 * self.delay)
            await self._wait_while_down()
            try:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
            except OSError:  # the server is not running
                return writer.close()
            await asyncio.gather(self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down"))

    async def serve(self, started, over):
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        started.set()
        await asyncio.to_thread(over.wait)
        server.close()


@contextmanager
def slow_line(target, bits=2_000_000, round_trip=0.040):
    line, started, over = Line(target, bits, round_trip), threading.Event(), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[line.serve(started, over)])
    thread.start()
    started.wait()
    try:
        yield line
    finally:
        over.set()
        thread.join()
