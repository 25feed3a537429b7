"""Run a notebook's cells for a page of the site.

A screen only sends HTML and receives actions. `Widget` gives it that much of anywidget, which spares each page the
download and the start-up of IPython, ipywidgets and JupyterLab.
"""

import ast
import json
import linecache
import sys
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, ClassVar

import traitlets

from cardlib.paths import FAULTS, data_folder
from cardlib.site.links import page_address, relink


class Widget(traitlets.HasTraits):
    post: ClassVar[Callable[..., object]]
    html: Any
    _css: str

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.comm: bool | None = True  # as in ipywidgets, None once closed
        self._slot_on_page: int | None = None

    def on_msg(self, receiver: Callable[..., None]) -> None:
        self._receiver = receiver

    def send(self, message: dict[str, Any], buffers: Sequence[bytes] = ()) -> None:
        if "go" in message:
            message = {**message, "go": page_address(message["go"])}
        self._tell(*buffers, message=message)

    def close(self) -> None:
        self.comm = None

    def _show_in(self, slot: int) -> None:
        self._slot_on_page = slot
        self._tell(css=self._css, html=relink(self.html))
        self.observe(lambda change: self._tell(html=relink(change.new)), "html")

    def _tell(self, *buffers: bytes, **news: object) -> None:
        if self.comm and self._slot_on_page is not None:
            Widget.post(json.dumps({"slot": self._slot_on_page, **news}), *buffers)


class Page:
    def __init__(self, post: Callable[..., object]) -> None:
        Widget.post = post
        sys.modules["anywidget"] = module = ModuleType("anywidget")
        vars(module)["AnyWidget"] = Widget
        self._names: dict[str, Any] = {"__name__": "__main__", "display": self._display}
        self._screens: list[Widget] = []
        self._shown: list[Widget] = []

    def run(self, source: str, slots: Sequence[int]) -> None:
        """Run a cell, and show its screens in those slots. Its other outputs are on the page already."""
        self._shown = []
        file = f"<cell {len(linecache.cache)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # for `inspect`
        tree = ast.parse(source)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, file, "exec"), self._names)
        if isinstance(last, ast.Expr):
            self._display(eval(compile(ast.Expression(last.value), file, "eval"), self._names))
        for slot, screen in zip(slots, self._shown, strict=True):
            screen._show_in(slot)
            self._screens.append(screen)

    def receive(self, slot: int, message: str, buffers: Sequence[Any]) -> None:
        screen = next(screen for screen in self._screens if screen._slot_on_page == slot)
        screen._receiver(screen, json.loads(message), [buffer.to_bytes() for buffer in buffers])

    def take_faults(self) -> str:
        """What screens have logged, for the browser's console: nobody can open this data folder."""
        log = data_folder() / FAULTS
        faults = log.read_text(encoding="utf-8") if log.exists() else ""
        log.unlink(missing_ok=True)
        return faults

    def _display(self, *values: object) -> None:
        self._shown += [value for value in values if isinstance(value, Widget)]
