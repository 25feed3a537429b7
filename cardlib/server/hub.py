"""cardlib behind JupyterHub or Binder: jupyter-server-proxy starts one of these servers for each user.

The hub decides who gets in. The server listens on a socket file that only its user can open, and on no port.
"""

import hashlib
import logging
import os
import sys
from pathlib import Path
from typing import Any

from tornado import httpserver, netutil

from cardlib.locale import speaking
from cardlib.paths import notebooks_folder
from cardlib.server import app, handlers, live
from cardlib.server.home import home_page
from cardlib.server.kernels import Visit
from cardlib.storage import progress, siblings


def tile() -> dict[str, Any]:
    """The entry point that jupyter-server-proxy reads."""
    return {
        "command": [sys.executable, "-P", "-m", __spec__.name, "{unix_socket}", "{base_url}cardlib/"],
        "unix_socket": True,
        "absolute_url": True,
        "timeout": 120,  # a whole class may start on one machine at once
        "launcher_entry": {"title": "cardlib", "icon_path": str(Path(__file__).with_name("tile.svg"))},
    }


def _token(base: str) -> str:
    """Work is kept under the user, not the browser, so it follows a pupil from one device to the next."""
    return hashlib.sha256(os.environ.get("JUPYTERHUB_USER", base).encode()).hexdigest()[:32]


class Home(handlers.Home):
    """Without the box for a class's code: no other user's class is on this server."""

    async def get(self) -> None:
        with speaking(self.language):
            teacher, begun = handlers.is_teacher(self), progress.begun(siblings.at_work(_token(self.site.base)))
            self.finish(home_page(self.site, teacher=teacher, begun=begun, bottom=self.closing_script()))


class NotebookPage(live.NotebookPage):
    def _top(self, html: str, page: str, visit: Visit) -> str:
        token = _token(self.site.base)
        return (
            f'{html}<script>window.cardlibStored = {{ token: "{token}" }};'
            f'try {{ localStorage.setItem("cardlib:token", "{token}") }} catch {{}}</script>'
        )


class HubServer(app.Server):
    def __init__(self, socket: str, base_url: str) -> None:
        super().__init__(Path(os.environ.get("CARDLIB_NOTEBOOKS") or notebooks_folder()), 0, lambda _address: None)
        self.socket, self.base_url = socket, base_url

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "allow_remote_access": True,  # requests carry the hub's host name
            # On a pupil's server, a key that nobody holds keeps the teacher's pages shut.
            "teacher_key": None if os.environ.get("CARDLIB_TEACHER") == "1" else self.teacher_key,
        }

    def init_handlers(self) -> list[Any]:
        return [(self.base_url, Home), (self.base_url + app.NOTEBOOK, NotebookPage), *super().init_handlers()]

    def _bind(self) -> None:
        server = httpserver.HTTPServer(self.app, max_body_size=app.LARGEST_FORM)
        server.add_socket(netutil.bind_unix_socket(self.socket, mode=0o600))


if __name__ == "__main__":
    logging.getLogger("tornado.general").setLevel(logging.ERROR)
    server = HubServer(*sys.argv[1:])
    server.initialize([])
    server.start()
