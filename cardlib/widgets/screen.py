"""The base of every widget: Python draws HTML, and the browser sends back what was pressed."""

import asyncio
import re
import sys
import traceback
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets
from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.errors import Refusal
from cardlib.locale import _, language, speaking
from cardlib.paths import log_fault
from cardlib.storage import saves
from cardlib.widgets.script import SCRIPT

HERE = Path(__file__).parent
SCREEN = "cardlib-screen"


def _styles(kind: type) -> str:
    """The shared style sheet, then each class's own, base classes first."""
    bases = [vars(base) for base in reversed(kind.__mro__)]
    sheets = dict.fromkeys([HERE / "theme.css", *(sheet for base in bases for sheet in base.get("_sheets", ()))])
    files = (sheet.read_text(encoding="utf-8") for sheet in sheets if sheet.exists())
    return "".join([*files, *(base.get("css", "") for base in bases)])


class Screen(anywidget.AnyWidget):
    """Subclasses write `draw()`, and a `do_NAME(value)` for each action that their controls name.

    Set attributes before calling `super().__init__()`, which draws. After each action the screen is drawn again.
    Anything can arrive as a `value`, so an action checks it and raises `Refusal`, which is shown as a notice.
    """

    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _anywidget_id = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    styles: ClassVar[tuple[str, ...]] = ()  # more style sheets, relative to the class's module
    css: ClassVar[str] = ""  # more styles, for a class that is written in a notebook

    def __init_subclass__(cls, **options: Any) -> None:
        """A .css file beside a class's module is loaded with it."""
        super().__init_subclass__(**options)
        if cls.__module__ != "__main__" and (file := getattr(sys.modules.get(cls.__module__), "__file__", None)):
            more = (Path(file).parent / name for name in vars(cls).get("styles", ()))
            cls._sheets = [Path(file).with_suffix(".css"), *more]

    def __init__(self, **options: Any) -> None:
        self.language = language()
        self.browser = ""  # its token, known once it has shown this screen
        self.owner: str | None = None  # whose work is shown: that token, or that of another child who uses the browser
        self.query: dict[str, str] = {}  # from the page's address
        self.own_route: dict[str, Any] = {}  # the "age" that was picked in this browser, and its "lessons"
        self.message_id = ""  # of the action being handled
        self.elapsed = 0.0  # seconds between the last redraw and that action, timed in the browser
        self.notice = ""
        self.halted = False  # the teacher has paused all screens
        self._news: list[str] = []
        self._handled: deque[str] = deque(maxlen=64)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._css = _styles(type(self))
        super().__init__(**options)
        self.html = self._page()
        self.on_msg(self._receive)

    def draw(self) -> Markup:
        raise NotImplementedError

    def opened(self) -> None:
        """Called when a browser first shows this screen: `owner` and `query` are known, and `recall` works."""

    def halt_changed(self) -> None:
        """Called when the teacher pauses all screens, and when they let everyone go on. `halted` says which."""

    def find_handler(self, action: str) -> Callable[[Any], None] | None:
        """The method that carries out an action. Override this if objects that the screen holds have actions too."""
        return getattr(self, f"do_{action}", None)

    def redraw(self) -> None:
        with speaking(self.language):
            self.html = self._page()
        if self._news:
            self.send({"say": " ".join(self._news)})
            self._news.clear()

    def say(self, text: str) -> None:
        """Announce something to screen readers, after the next redraw so that the picture does not wait for it."""
        self._news.append(text)

    def download(self, name: str, content: bytes, mime: str) -> None:
        self.send({"download": name, "mime": mime}, [content])

    def set_query(self, **values: object) -> None:
        """Write values into the page's address, so that the link reopens this state. None removes one."""
        self.send({"query": {name: None if value is None else str(value) for name, value in values.items()}})

    def go_to(self, address: str) -> None:
        self.send({"go": address})

    def recall(self, name: str, default: Any = None) -> Any:
        """What this browser kept under a name."""
        return saves.recall(self.owner, name, default) if self.owner else default

    def keep(self, name: str, value: Any) -> None:
        if self.owner:
            saves.keep(self.owner, name, value)

    def start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Run work in the background, in place of any of the same name. It must `await` often, and end."""

        async def guarded() -> None:
            with self._guard():
                await work

        self.stop(name)
        try:
            task = self._tasks[name] = asyncio.get_running_loop().create_task(guarded())
        except RuntimeError:  # a plain script, where nobody is watching
            work.close()
        else:
            task.add_done_callback(lambda _task: work.close())

    def stop(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    def running(self, name: str) -> bool:
        return name in self._tasks and not self._tasks[name].done()

    def close(self) -> None:
        for name in list(getattr(self, "_tasks", ())):
            self.stop(name)
        super().close()

    def add_traits(self, **traits: Any) -> None:
        """anywidget adds its id to each widget, which would make a class for each and slow every page."""
        if name := traits.pop("_anywidget_id", None):
            self._anywidget_id = name.default_value
        if traits:
            super().add_traits(**traits)

    def set_state(self, sync_data: object) -> None:
        """A browser may ask for actions, and set nothing."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The plain text is what a notebook shows until the cell is run. The static site looks for the metadata."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with speaking(self.language):
            return data | {"text/plain": _("▶ Run this cell to use it.")}, metadata | {SCREEN: type(self).__name__}

    def _page(self) -> str:
        ready = self.owner is not None
        notice = self.notice and tag("p.cl-notice", self.notice, role="alert", data_key="notice")
        silent = _(
            "No answer yet, so your last press may not count. "
            "If this lasts, reload the page (in JupyterLab, run the cell)."
        )
        body = join(self.draw(), notice)
        key = self.owner != self.browser and self.owner  # so that what one child typed is not left for the next
        page = tag("div.cl", body, class_=ready and "cl-ready", lang=self.language, data_silent=silent, data_key=key)
        return str(page)

    def _receive(self, _widget: object, message: Any, buffers: list[Any]) -> None:
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return
        answer: dict[str, Any] = {"done": message["id"]}
        if message["id"] not in self._handled:
            self._handled.append(message["id"])
            answer["refused"] = True
            with self._guard():
                self._act(message, buffers)
                del answer["refused"]
        self.send(answer)

    def _act(self, message: dict[str, Any], buffers: list[Any]) -> None:
        action, value = message.get("do"), message.get("value")
        if action == "hello":
            self._greet(message.get("token"), message.get("query"), message.get("route"))
        elif action == "halt":
            self.halted = bool(value)
            self.halt_changed()
        elif handler := self.find_handler(str(action)):
            elapsed = message.get("elapsed")
            self.notice, self.message_id = "", message["id"][:64]
            self.elapsed = elapsed / 1000 if isinstance(elapsed, int | float) else 0.0
            handler({**value, "content": bytes(buffers[0])} if buffers and isinstance(value, dict) else value)

    def _greet(self, token: object, query: object, route: object) -> None:
        if self.owner is None and isinstance(token, str) and re.fullmatch(r"[0-9a-f]{32}", token):
            self.owner = self.browser = token
            self.own_route = route if isinstance(route, dict) else {}
            if isinstance(query, dict):
                self.query = {name: value for name, value in query.items() if isinstance(value, str)}
            self.opened()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Run some work and redraw. No traceback may go down the websocket, so faults go to a file."""
        with speaking(self.language):
            try:
                try:
                    yield
                except Refusal as refusal:
                    self.notice = str(refusal)
                self.redraw()
            except Refusal as refusal:
                self.send({"notice": str(refusal)})
            except Exception:
                log_fault(f"{self!r}\n{traceback.format_exc()}")
                self.send({"notice": _("Sorry, something went wrong on our side. Reload the page to go on.")})
