"""A notebook's page. Our screens need only live.js; Voilà's front end is fetched if there are other widgets."""

import asyncio
import json
import secrets
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup
from tornado import web

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments
from cardlib.exercises.notebook import read
from cardlib.locale import _, speaking
from cardlib.paths import PACKAGE, log_fault
from cardlib.server import cells, pages, running
from cardlib.server.channel import relay
from cardlib.server.handlers import Page, is_teacher
from cardlib.server.kernels import Busy, Visit
from cardlib.server.process import KernelFailure
from cardlib.server.running import Failure
from cardlib.widgets.script import SCRIPT

THEME = (PACKAGE / "widgets" / "theme.css").read_text(encoding="utf-8")
LIVE = (pages.HERE / "live.js").read_text(encoding="utf-8")
# In words that any browser can read. Safari 15.4 is the first to have both, and Chrome 98 and Firefox 98 have them.
TOO_OLD = 'if (!window.structuredClone || !window.HTMLDialogElement) document.documentElement.id = "cl-too-old"'


def _json(value: object) -> Markup:
    return Markup(json.dumps(value).replace("<", "\\u003c"))


def _notices() -> Markup:
    old = _("This browser is too old for cardlib, which needs Safari 15.4, Chrome 100, Firefox 115 or newer.")
    lost = _("The connection was lost. Your work is saved, and will come back by itself.")
    return join(
        tag("p.cl-note", old, id="cl-old", role="alert"),
        tag("p", _("Shuffling…"), id="cl-loading", role="status"),
        tag("div.cl-trouble", id="cl-lost", role="alert", data_text=lost),
        tag("script", Markup(TOO_OLD)),
    )


class Notebook(Page):
    """Lasts as long as its page does, and holds the page's kernel meanwhile."""

    visit: Visit | None = None
    _last_reported = ""

    @web.authenticated
    async def get(self, name: str) -> None:
        if not (path := self.site.course.find(name)):
            raise web.HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        with speaking(self.language):
            if not (self.shared and is_teacher(self)) and assignments.closes(path.stem):
                self.set_header("Refresh", 5 + secrets.randbelow(5))
                closed = pages.message_page(self.site, _("This page is closed while a test is running."))
                self.finish(self.following(path.stem, closed))
                return
            try:
                notebook = running.read(path)
                if problem := await asyncio.to_thread(self.site.course.problem, path):
                    raise Failure(str(problem))
            except Failure as failure:
                self.set_status(500)
                self.finish(pages.frame(self.site, path.stem, path.name, self._report(failure)))
                return
            if private := bool(notebook.metadata.cardlib.get("teacher")):
                self.require_teacher()
            visit = Visit(self.device, is_teacher(self), private, self.request.path)
            self.settings["kernels"].admit(visit, urlsplit(self.request.headers.get("Referer", "")).path)
            self.visit = visit
            try:
                if await self._show(notebook, path, visit):
                    visit.shown = time.monotonic()
                    await relay(visit)
            finally:
                self.settings["kernels"].release(visit)

    def on_connection_close(self) -> None:
        if self.visit:
            self.visit.end()

    async def _show(self, notebook: Any, path: Path, visit: Visit) -> bool:
        """Write the page. True if it has widgets."""
        title = read(path).title
        before, after = str(pages.frame(self.site, title, path.name, Markup("\0"))).split("\0")
        self.write(self._top(before, path.stem, visit))
        watch = tag("script", Markup(LIVE), data_base=self.site.base, data_kernel=visit.id)
        self.write(f'<div class="cl-notebook">{_notices()}{watch}<div id="cl-cells">')
        self.flush()  # on which the browser leaves its last page, whose kernel is then free for this one
        self._states: dict[str, dict[str, Any]] = {}
        self._screens: set[str] = set()
        self._others, notice, kernel = False, Markup(), "usable"
        try:
            await self._run(notebook, path, visit)
        except Busy as busy:
            again = tag("meta", http_equiv="refresh", content=5 + secrets.randbelow(5))
            notice = tag("p.cl-note.cl-fault", str(busy), again)
        except KernelFailure as failure:
            cause = _("Python could not start for {file}: {cause}", file=path, cause=failure)
            notice, kernel = self._report(Failure(cause)), "dead"
        except Failure as failure:
            notice, kernel = self._report(failure), failure.kernel
        live = kernel == "usable" and bool(self._screens or self._others)
        scripts = self._scripts(visit) if live else f"<script>cardlibRest({_json(kernel == 'dead')})</script>"
        self.finish(f"</div>{notice}</div>{scripts}{after}")
        self._states = {}
        return live

    def _top(self, html: str, page: str, visit: Visit) -> str:
        return html if visit.private else self.following(page, html)

    async def _run(self, notebook: Any, path: Path, visit: Visit) -> None:
        await asyncio.wait([visit.kernel])
        if visit.kernel.cancelled():
            return
        run = running.Run(notebook, path, visit)
        self._states = run.widget_state
        await run.begin(self.request.query)
        for index, cell in enumerate(notebook.cells):
            if visit.over.is_set():
                return
            if cells.UNRUN & set(cell.metadata.tags):
                continue
            outputs = await run.cell(index, self.flush) if cell.cell_type == "code" else []
            if not cells.UNSEEN & set(cell.metadata.tags):
                self.write(cells.prose_cell(cell.source) if cell.cell_type == "markdown" else "")
                self.write(join(*(self._output(output) for output in outputs if output.output_type != "error")))

    def _output(self, output: Any) -> Markup:
        if not (widget := output.get("data", {}).get(cells.WIDGET)):
            return cells.output_cell(output)
        if (state := self._states.get(widget["model_id"], {})).get("_esm") == SCRIPT:
            self._screens.add(widget["model_id"])
            return tag("div.cl-cell.cl-live", data_model=widget["model_id"], data_screen=state.get("_anywidget_id"))
        self._others = True
        script = tag("script", _json({**output, "trusted": True}), type="application/vnd.voila.cell-output+json")
        return tag("div.cl-cell", script, data_voila=True)

    def _scripts(self, visit: Visit) -> Markup:
        screens = {name: state for name, state in self._states.items() if name in self._screens}
        styles = dict.fromkeys(state["_css"].removeprefix(THEME) for state in screens.values())
        layouts = {state["layout"].removeprefix("IPY_MODEL_") for state in screens.values()}
        states = {name: {key: state[key] for key in ("layout", "_dom_classes")} for name, state in screens.items()}
        states |= {name: {key: value for key, value in self._states.get(name, {}).items() if value} for name in layouts}
        config = {**(self.settings["front_end"]() if self._others else {}), "kernelId": visit.id}
        return join(
            [tag("style", Markup(style)) for style in styles],
            tag("script", _json(config), id="jupyter-config-data", type="application/json"),
            tag("script", Markup(SCRIPT), Markup("cardlibConnect(render, {})").format(_json(states)), type="module"),
            self._others
            and [tag("script", defer=True, src=f"{config['fullStaticUrl']}/voila{end}.js") for end in ("-style", "")],
        )

    def _report(self, failure: Failure) -> Markup:
        """The cause goes to the terminal, the log and the teacher's page."""
        if str(failure) != Notebook._last_reported:  # a class meets it thirty times
            Notebook._last_reported = str(failure)
            print(failure, file=sys.stderr, flush=True)
        log_fault(str(failure))
        if is_teacher(self):
            words = [tag("h2", _("This notebook did not run to its end")), tag("p", tag("samp", str(failure)))]
        else:
            words = [tag("p", _("This page is not working just now. Tell your teacher, or choose another page."))]
        back = tag("a.cl-button", _("Back to the home page"), href=self.site.home(self.language))
        return tag("div.cl-cell.cl-fault.cl-note", words, back, role="alert")
