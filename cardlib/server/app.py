"""The standalone Voilà app, in which a browser cannot run code, with only the routes we use."""

import hashlib
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop, PeriodicCallback
from voila.app import Voila
from voila.utils import get_page_config

from cardlib.classroom import public, pupils
from cardlib.errors import Refusal
from cardlib.locale import LANGUAGES, _
from cardlib.play import wakeup
from cardlib.server import channel, closing, handlers, joining, live, pages, script, sharing, sockets
from cardlib.server.assets import Assets
from cardlib.server.kernels import MOST_PAGES, Kernels
from cardlib.server.linked_files import LinkedFile
from cardlib.server.teacher_key import new_key

LANGUAGE = "|".join(LANGUAGES)
NOTEBOOK = rf"voila/render/((?:{LANGUAGE})/[^/]+\.ipynb)"
KERNEL = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
LARGEST_FORM = 64_000  # bytes


class Server(Voila):
    """Only the `teacher_key` opens the teacher's pages. If `shared`, the server starts open to the network."""

    def __init__(
        self,
        folder: Path,
        port: int,
        on_ready: Callable[[str], object],
        teacher_key: str | None = None,
        most_pages: int = MOST_PAGES,
        shared: bool = False,
    ) -> None:
        super().__init__(root_dir=str(folder.resolve()), port=port)
        if sockets.FEW and most_pages > MOST_PAGES:
            print(_("On Windows, cardlib can hold {n} live pages and no more.", n=MOST_PAGES))
            most_pages = MOST_PAGES
        self.teacher_key, self.most_pages, self.shared = teacher_key or new_key(), most_pages, shared
        self.log_level = logging.ERROR
        self.on_ready = on_ready
        versions = " ".join(version(name) for name in ("voila", "anywidget", "jupyterlab_widgets"))
        versions += (script.EXTENSIONS / "cardlib" / "entry.js").read_text(encoding="utf-8")
        self.assets = f"assets/{hashlib.sha256(versions.encode()).hexdigest()[:8]}"

    def load_config_file(self, filename: str, path: object = None) -> None:
        """Another Voilà's settings on this computer must not change what pupils can reach."""

    def _front_end(self) -> dict[str, Any]:
        """The settings of Voilà's own scripts."""
        config = get_page_config(self.base_url, self.app.settings, self.log, self.voila_configuration)
        ours = {"name": "cardlib", "load": "entry.js", "extension": "./extension"}
        return {
            **config,
            "federated_extensions": [*config["federated_extensions"], ours],
            "fullStaticUrl": f"{self.base_url}{self.assets}/voila",
            "fullLabextensionsUrl": f"{self.base_url}{self.assets}/extensions",
        }

    def _cookie_options(self) -> dict[str, Any]:
        """For every cookie: ours, Tornado's and Jupyter's."""
        secure = public.address().startswith("https:")
        return {"path": self.base_url, "httponly": True, "samesite": "Lax", "secure": secure}

    def init_settings(self) -> dict[str, Any]:
        site = pages.Site(Path(self.root_dir), f"{self.base_url}", f"{self.base_url}voila/render/")
        self.kernels = Kernels(self.most_pages, sockets.MOST_KERNELS)
        voilas = super().init_settings()
        self.identity_provider.cookie_options = self._cookie_options()
        return {
            **voilas,
            "kernels": self.kernels,
            "front_end": cache(self._front_end),
            "site": site,
            "cookie_options": self._cookie_options(),
            "xsrf_cookie_kwargs": self._cookie_options(),
            "compress_response": True,
            "teacher_key": self.teacher_key,
            "shared": self.shared,
            "port": self.port,
            "allow_remote_access": self.shared,
            "default_handler_class": handlers.Missing,
            "ws_ping_interval": 10_000,
            "ws_ping_timeout": 30_000,
            "log_function": lambda _handler: None,
        }

    def init_handlers(self) -> list[Any]:
        routes: list[tuple[Any, ...]] = [
            ("", handlers.Home),
            (NOTEBOOK, live.NotebookPage),
            (rf"voila/render/({LANGUAGE})/(rules/[\w-]+\.md)", handlers.Rules),
            (rf"voila/render/({LANGUAGE})/teacher/([^/]+)\.md", handlers.LessonPlan),
            (f"{pages.FILES}/(.+)", LinkedFile, {"path": ""}),
            ("join(?:/([0-9]+))?", joining.Join),
            ("class", joining.WaitingRoom),
            ("class/now", joining.Now),
            (f"api/kernels/{KERNEL}", channel.KernelModel),
            (f"api/kernels/{KERNEL}/channels", channel.KernelSocket),
            (f"cardlib/kernel/{KERNEL}", channel.KernelLife),
            # Voilà's own goodbye comes on `beforeunload`, which a download also fires. live.js uses `pagehide`.
            (r"voila/api/shutdown/[\w-]+", channel.KernelLife),
            (f"{self.assets}/voila/(.+)", Assets, {"folders": self.static_paths}),
            (f"{self.assets}/extensions/(.+)", Assets, {"folders": [script.EXTENSIONS, *self.labextensions_path]}),
        ]
        return [(re.escape(self.base_url) + pattern, *rest) for pattern, *rest in routes]

    def listen(self) -> None:
        self.ioloop = IOLoop.current()
        try:
            sockets.allow_many_files()
            self._bind()
            if self.port:  # on a hub there are no shared tables, and other users could reach a port
                self.ioloop.run_sync(wakeup.Exchange().open)
            self.ioloop.add_callback(self._tend)
            PeriodicCallback(self._tend, 1000).start()
            self.on_ready(f"http://127.0.0.1:{self.port}{self.base_url}")
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            self.ioloop.run_sync(self.kernels.close)
            self.stop()

    def _tend(self) -> None:
        with suppress(Refusal):  # sharing can be switched while the server runs
            self.kernels.pupils = pupils.count_present() if self.app.settings["shared"] else None
            closing.end_visits(self.kernels.visits)
        self.kernels.tend()

    def _bind(self) -> None:
        sharing.listen(self.app, self.port, LARGEST_FORM, sockets.CountingServer)
