import asyncio
import socket

from cardlib.play import wakeup
from cardlib.play.stored import StoredTable
from cardlib.play.table import Entry, Setup


def test_a_move_wakes_those_at_its_table_and_no_others(monkeypatch):
    monkeypatch.setenv(wakeup.PORT, "")
    monkeypatch.setattr(wakeup, "PATIENCE", 600)
    table = StoredTable.create(Setup("books", {}, [None, None]))

    async def evening():
        await (exchange := wakeup.Exchange()).open()
        loop, address = asyncio.get_running_loop(), exchange.transport.get_extra_info("sockname")
        with socket.socket(type=socket.SOCK_DGRAM) as here, socket.socket(type=socket.SOCK_DGRAM) as elsewhere:
            for line, number in ((elsewhere, table.id + 1), (here, table.id)):
                line.setblocking(False)
                line.sendto(b"?%d" % number, address)
            waiting = asyncio.create_task(wakeup.wait(table.id, 600))
            unrung = asyncio.create_task(loop.sock_recv(elsewhere, 8))
            table.submit(Entry("key", 0, "draw", 0, 0))
            assert await asyncio.wait_for(loop.sock_recv(here, 8), 30)
            assert not waiting.done() and not unrung.done()  # its own move does not wake a kernel
            here.sendto(b"!%d" % table.id, address)
            await asyncio.wait_for(waiting, 30)
            unrung.cancel()
        exchange.transport.close()
        await asyncio.wait_for(wakeup.wait(table.id, 0.01), 30)

    asyncio.run(evening())
