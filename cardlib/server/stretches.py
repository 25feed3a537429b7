"""A notebook as HTML, a stretch at a time. The cells under a gate are neither run nor sent until it opens."""

import json
import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom.sections import UNRUN, UNSEEN, Outline
from cardlib.paths import PACKAGE
from cardlib.server import cells
from cardlib.server.pages import Site
from cardlib.server.running import Failure, Run
from cardlib.server.sections import in_section
from cardlib.widgets.script import SCRIPT

THEME = (PACKAGE / "widgets" / "theme.css").read_text(encoding="utf-8")
_GATE = re.compile(r"""<[^<>]*\sclass=["'](?:[^"']*\s)?cl-gate[\s"']""")


class Stretches:
    def __init__(self, run: Run, site: Site, front_end: Callable[[], dict[str, Any]], outline: Outline | None) -> None:
        self._run, self._site, self._front_end, self._outline = run, site, front_end, outline
        self._states: dict[str, dict[str, Any]] = run.widget_state
        self._pieces = self._all_pieces()
        self._waiting: Callable[[], object] = lambda: None
        self._shown: list[str] = []  # the ids of the widgets on the page
        self._described = 0  # how many of them `extras` has given
        self._styles: set[str] = set()  # that it has given
        self.finished = False

    @property
    def has_widgets(self) -> bool:
        return bool(self._shown)

    @property
    def can_go_on(self) -> bool:
        """Whether there may be more to show, and no screen on the page has a gate."""
        return not self.finished and not any(map(_has_gate, self._within(self._shown)))

    def note(self, message: dict[str, Any]) -> None:
        """Follow what the kernel tells the page about its widgets."""
        content = message["content"]
        if message["msg_type"] == "comm_close":
            self._states.pop(content["comm_id"], None)
        elif message["msg_type"] in ("comm_open", "comm_msg") and "state" in content["data"]:
            self._states.setdefault(content["comm_id"], {}).update(content["data"]["state"])

    async def write_next(self, write: Callable[[Markup], object], waiting: Callable[[], object]) -> None:
        """Run the cells down to the next gate. `waiting` is called now and then while one takes long."""
        self._waiting = waiting
        self._run.restart_clock()
        try:
            while self.can_go_on:
                write(self._site.with_files(await anext(self._pieces), self._run.path.parent))
        except StopAsyncIteration:
            self.finished = True
        except Failure:
            self.finished = True
            raise

    def extras(self) -> dict[str, Any]:
        """What the page needs besides HTML, for the widgets that have been written since this was last called."""
        new = {name: self._states[name] for name in self._shown[self._described :] if name in self._states}
        self._described = len(self._shown)
        screens = {name: state for name, state in new.items() if _is_screen(state)}
        styles = dict.fromkeys(state["_css"].removeprefix(THEME) for state in screens.values())
        unsent = [style for style in styles if style not in self._styles]
        self._styles.update(unsent)
        states = {name: {key: state[key] for key in ("layout", "_dom_classes")} for name, state in screens.items()}
        for layout in (_id_of(state["layout"]) for state in screens.values()):
            states[layout] = {key: value for key, value in self._states.get(layout, {}).items() if value}
        if self.finished:
            self._states.clear()
        kernel = {"kernelId": self._run.visit.id}
        front_end = {**self._front_end(), **kernel} if len(screens) < len(new) else None
        return {**kernel, "styles": unsent, "states": states, "frontEnd": front_end, "last": self.finished}

    async def _all_pieces(self) -> AsyncIterator[Markup]:
        """Each is a piece of prose or one output."""
        for index, cell in enumerate(self._run.nb.cells):
            if self._run.visit.over.is_set():
                return
            if UNRUN & set(cell.metadata.tags):
                continue
            outputs = await self._run.cell(index, self._waiting) if cell.cell_type == "code" else []
            if UNSEEN & set(cell.metadata.tags):
                continue
            if cell.cell_type == "markdown":
                yield in_section(cells.prose_cell(cell.source), self._outline, index + 1)
            for output in outputs:
                if output.output_type != "error":
                    yield in_section(self._output(output), self._outline, index + 1)

    def _output(self, output: Any) -> Markup:
        if not (widget := output.get("data", {}).get(cells.WIDGET)):
            return cells.output_cell(output)
        self._shown.append(name := widget["model_id"])
        if _is_screen(state := self._states.get(name, {})):
            return tag("div.cl-cell.cl-live", data_model=name, data_screen=state.get("_anywidget_id"))
        return tag("div.cl-cell", data_voila=json.dumps(output))

    def _within(self, names: Iterable[str]) -> Iterator[dict[str, Any]]:
        """The states of these widgets, and of those that are shown inside them, as in a box or an `Output`."""
        for name in names:
            yield (state := self._states.get(name, {}))
            views = (output.get("data", {}).get(cells.WIDGET) for output in state.get("outputs", ()))
            yield from self._within(view["model_id"] for view in views if view)
            yield from self._within(map(_id_of, state.get("children", ())))


def _is_screen(state: dict[str, Any]) -> bool:
    return state.get("_esm") == SCRIPT


def _has_gate(state: dict[str, Any]) -> bool:
    return _is_screen(state) and "cl-gate" in state["html"] and bool(_GATE.search(state["html"]))


def _id_of(reference: str) -> str:
    return reference.removeprefix("IPY_MODEL_")
