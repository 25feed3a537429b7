"""Staying within the number of sockets that the system lets the server watch."""

import sys
from contextlib import suppress
from typing import Any, ClassVar

from tornado import httpserver, iostream, web

from cardlib.locale import speaking
from cardlib.server.handlers import Page
from cardlib.server.kernels import crowded

# On Windows the server stops if it has more than 512. A kernel takes two, and a page about three connections.
FEW = sys.platform == "win32"
MOST_KERNELS, MOST_CONNECTIONS = (90, 300) if FEW else (2000, 4000)
REFUSING = 20  # of those connections are kept for saying that there is no room
IDLE = 15  # seconds that a connection is kept for another request


def allow_many_files() -> None:
    """Some systems allow a program 256 unless it asks."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 10_000 if hard == resource.RLIM_INFINITY else min(hard, 10_000)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class _Full(Page):
    async def prepare(self) -> None:  # type: ignore[override]
        with speaking(self.language):
            raise crowded()


class CountingServer(httpserver.HTTPServer):
    _streams: ClassVar[set[iostream.IOStream]] = set()  # of every server in the process, websockets included

    def initialize(self, app: web.Application, **options: Any) -> None:  # type: ignore[override]
        super().initialize(app, idle_connection_timeout=IDLE, **options)
        full = web.Application(**{**app.settings, "default_handler_class": _Full})
        self._refuser = httpserver.HTTPServer(full, no_keep_alive=True, idle_connection_timeout=3, **options)

    def handle_stream(self, stream: iostream.IOStream, address: tuple[Any, ...]) -> None:
        self._streams -= {old for old in self._streams if old.closed()}  # type: ignore[misc]
        self._streams.add(stream)
        if len(self._streams) > MOST_CONNECTIONS:
            stream.close()
        elif len(self._streams) > MOST_CONNECTIONS - REFUSING:
            self._refuser.handle_stream(stream, address)
        else:
            super().handle_stream(stream, address)
