"""`cardlib serve --url`: one teacher's server at a school's own address, behind a proxy or JupyterHub.

Every request comes from the proxy, so nothing here depends on a request's network address.
"""

import asyncio
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tornado.ioloop import PeriodicCallback

from cardlib.classroom import classes, daily_backups, public
from cardlib.classroom.network import LAPTOP
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.server import account_pages, app, door, flushing, launch, sharing, sockets, teacher_pages
from cardlib.server.accounts import Accounts
from cardlib.server.pass_sheet import PassSheet
from cardlib.server.teacher_key import keep_key, new_key, teacher_key

BACKUP_CHECK = 600_000  # milliseconds between looks at whether today has a backup


class SchoolServer(app.Server):
    """The teacher comes in by their link."""

    host = LAPTOP
    teachers_routes: Mapping[str, object] = teacher_pages.ROUTES

    def __init__(self, folder: Path, port: int, key: str, most_pages: int) -> None:
        super().__init__(folder, port, self._ready, key, most_pages, shared=True)
        self.base_url = public.path()

    def init_handlers(self) -> list[Any]:
        routes = {r"pass(?:/([\w-]+))?": door.Pass, "passes/([0-9]{1,9})": PassSheet, **self.teachers_routes}
        own = [(re.escape(self.base_url) + pattern, page) for pattern, page in routes.items()]
        return [*own, (re.escape(self.base_url.rstrip("/")), door.WithoutSlash), *super().init_handlers()]

    def _bind(self) -> None:
        server = sockets.CountingServer(self.app, max_body_size=app.LARGEST_FORM)
        server.add_socket(sharing.bind(self.port, self.host))

    def _ready(self, _address: str) -> None:
        flushing.in_background()
        self._let_teacher_in()
        print(_("cardlib is ready at {address} (press Ctrl+C to stop)", address=public.address()), flush=True)
        self.ioloop.add_callback(self._back_up)
        PeriodicCallback(self._back_up, BACKUP_CHECK).start()

    def _let_teacher_in(self) -> None:
        keep_key(self.teacher_key)
        self.app.settings["on_new_link"] = lambda: launch.print_link(self.port)
        launch.print_link(self.port)

    async def _back_up(self) -> None:
        try:
            await asyncio.to_thread(daily_backups.make)
        except Refusal as refusal:  # it is tried again
            print(refusal, flush=True)

    def _tend(self) -> None:
        with suppress(Refusal):
            classes.end_old_periods()
        super()._tend()


class HubSchoolServer(SchoolServer):
    """JupyterHub starts it in place of JupyterLab. The teacher comes in by their account."""

    teachers_routes = account_pages.ROUTES

    def init_settings(self) -> dict[str, Any]:
        self.accounts = Accounts()
        return {**super().init_settings(), "accounts": self.accounts}

    def _let_teacher_in(self) -> None:
        PeriodicCallback(lambda: account_pages.end_lost_access(self.accounts, self.kernels), 5000).start()


def serve(folder: Path, address: str, port: int, data: Path | None, new_link: bool, most_pages: int) -> None:
    launch.prepare(folder, data, public.read_address(address))
    server = SchoolServer(folder, port, new_key() if new_link else teacher_key(), most_pages)
    server.initialize([])
    server.start()


def serve_for_hub(folder: Path, data: Path | None, most_pages: int) -> None:
    if not (address := os.environ.get("JUPYTERHUB_PUBLIC_URL")):
        raise Refusal(_("--hub is for a server that JupyterHub starts, with c.JupyterHub.public_url set."))
    launch.prepare(folder, data, public.read_address(address))
    own = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
    server = HubSchoolServer(folder, own.port or 80, new_key(), most_pages)
    server.host = own.hostname or LAPTOP
    server.initialize([])
    server.start()
