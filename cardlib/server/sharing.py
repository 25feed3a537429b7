"""Who can reach the server: this computer alone, or its network too. The teacher can switch while it runs."""

import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any
from weakref import WeakSet

import psutil
from tornado import netutil, web
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.iostream import IOStream

from cardlib.classroom import network, pupils
from cardlib.classroom.network import LAPTOP
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.paths import data_folder
from cardlib.server import teacher_pages
from cardlib.server.awake import Awake
from cardlib.server.sharing_page import SharingPage


class PortTaken(Refusal):
    pass


def _report_file(port: int) -> Path:
    return data_folder() / f"server-{port}.json"


def running_on(port: int) -> network.Report | None:
    """The report of a live server with our data folder. One that was killed leaves its report behind."""
    with suppress(OSError, ValueError, psutil.Error):
        report = network.Report.read(path := _report_file(port))
        if psutil.Process(report.process).create_time() <= path.stat().st_mtime + 2:
            return report
    return None


def bind(port: int, host: str) -> socket.socket:
    try:
        # Windows and macOS let one server take 127.0.0.1 and another 0.0.0.0, so binding is no test of a free port.
        with socket.socket() as probe:
            probe.settimeout(0.3)
            if probe.connect_ex((LAPTOP, port)) == 0:
                raise OSError(errno.EADDRINUSE, "")
        return netutil.bind_sockets(port, host)[0]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _("Port {port} is taken. Is cardlib already running? If not, choose another with --port.")
            raise PortTaken(message.format(port=port)) from None
        raise Refusal(
            _("Port {port} cannot be used on this computer. Choose another with --port.", port=port)
        ) from None


class Sharing:
    """The listening socket, and the report from which kernels learn about it."""

    def __init__(self, app: web.Application, port: int, server: HTTPServer) -> None:
        self._settings, self._port, self._server = app.settings, port, server
        self._visitors: WeakSet[IOStream] = WeakSet()  # connections from other devices
        self._came_by: dict[str, str] = {}  # our address, by that of a device which has connected
        self._devices: set[str] = set()
        self._awake = Awake()
        self._written: network.Report | None = None
        self._listen(self._settings["shared"])
        self.report = network.Report(f"{port}{self._settings['site'].base}", self._settings["shared"])
        self.report.process = os.getpid()
        self.on_switch: Callable[[bool], object] = lambda _shared: None
        self._file = _report_file(port)
        os.environ[network.REPORT] = str(self._file)
        self._log, self._settings["log_function"] = self._settings["log_function"], self._answered
        self._tend()
        PeriodicCallback(self._tend, 1000).start()

    def _listen(self, shared: bool) -> None:
        self._socket = bind(self._port, "0.0.0.0" if shared else LAPTOP)
        self._stop_accepting = netutil.add_accept_handler(self._socket, self._accept)

    def _accept(self, connection: socket.socket, address: Any) -> None:
        stream, ours = IOStream(connection), connection.getsockname()[0]
        if address[0] not in (LAPTOP, ours):
            self._visitors.add(stream)
            self._came_by[address[0]] = ours
        self._server.handle_stream(stream, address)

    def _answered(self, handler: web.RequestHandler) -> None:
        self._log(handler)
        if (device := handler.request.remote_ip) in self._came_by and handler.get_status() < 400:
            self._devices.add(device)

    def switch(self, shared: bool) -> None:
        """Pages that are open on the laptop stay connected."""
        if shared == self.report.shared:
            return
        self._stop_accepting()
        self._socket.close()
        try:
            self._listen(shared)
        except Refusal:
            self._listen(not shared)
            raise
        for stream in list(self._visitors):
            stream.close()
        self._came_by.clear()
        self._devices.clear()
        self._settings.update(shared=shared, allow_remote_access=shared)
        self.report.shared = shared
        self._tend()
        self.on_switch(shared)

    def _tend(self) -> None:
        with suppress(Refusal):
            self._awake.tend(pupils.count_present() > 0)
        self.report.devices, self.report.sleepy = len(self._devices), self._awake.failed
        self.report.reached = sorted({self._came_by[device] for device in self._devices})
        if self.report != self._written:
            with suppress(OSError):  # it is tried again in a second
                self.report.write(self._file)
                self._written = deepcopy(self.report)

    def close(self) -> None:
        self._awake.close()
        with suppress(OSError):
            self._file.unlink()


def listen(
    app: web.Application, port: int, largest_form: int, kind: type[HTTPServer] = HTTPServer, **options: Any
) -> None:
    app.settings["sharing"] = Sharing(app, port, kind(app, max_body_size=largest_form, **options))
    routes = {"sharing": SharingPage, **teacher_pages.ROUTES}
    app.add_handlers(".*$", [(app.settings["site"].base + pattern, page) for pattern, page in routes.items()])
