"""A notebook's page. Our screens need only our own scripts; Voilà's front end is fetched if there are other widgets."""

import asyncio
import json
import secrets
import sys
import time
import zlib
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup
from tornado import web

from cardlib.art.markup import join, tag
from cardlib.classroom import public, pupils
from cardlib.course.notebook import read
from cardlib.locale import _, speaking
from cardlib.paths import log_fault
from cardlib.server import channel, pages, running, sections
from cardlib.server.handlers import Activity, is_teacher
from cardlib.server.kernels import Busy, Visit
from cardlib.server.running import Failure
from cardlib.server.script import LIVE
from cardlib.server.starting import KernelFailure
from cardlib.server.stretches import Stretches
from cardlib.widgets.script import SCRIPT

VERSION = zlib.crc32((LIVE + SCRIPT).encode())  # by which an open page knows that cardlib has been updated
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


class NotebookPage(Activity):
    """Lasts as long as its page does, and holds the page's kernel meanwhile."""

    visit: Visit | None = None
    _last_reported = ""

    def page_name(self) -> str:
        return Path(self.path_args[0]).stem

    @web.authenticated
    async def get(self, name: str) -> None:
        if not (path := self.site.course.find(name)):
            raise web.HTTPError(404)
        self.set_header("Cache-Control", "no-store")
        if self.is_stranger():
            if read(path).for_teachers or self.get_cookie(self.teacher_cookie):  # a hub forgets it at each restart
                self.require_teacher()
            return self.send_to_the_door()
        with speaking(self.language):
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
            visit = Visit(self.device, is_teacher(self), private, self.request.path, account=self.account)
            if public.address() and (pupil := pupils.using(self.device)):
                visit.pupil = pupil.id
            self.settings["kernels"].admit(visit, urlsplit(self.request.headers.get("Referer", "")).path)
            self.visit = visit
            try:
                if stretches := await self._show(notebook, path, visit):
                    visit.shown = time.monotonic()
                    while await channel.relay(visit, stretches):
                        await self._show_more(visit, stretches)
            finally:
                self.settings["kernels"].release(visit)

    def on_connection_close(self) -> None:
        if self.visit:
            self.visit.end()

    async def _show(self, notebook: Any, path: Path, visit: Visit) -> Stretches | None:
        """Write the page, down to its first gate. None if it has no widgets, or no kernel for them."""
        title, outline = read(path).title, sections.of_page(read(path))
        before, after = str(pages.frame(self.site, title, path.name, Markup("\0"))).split("\0")
        self.write(self._top(before, path.stem, visit))
        watch = tag("script", Markup(LIVE), data_base=self.site.base, data_kernel=visit.id, data_version=VERSION)
        self.write(f'<div class="cl-notebook">{_notices()}{watch}{self.closing_script()}')
        self.write(f'{sections.above(outline)}<div id="cl-cells">')
        self.flush()  # on which the browser leaves its last page, whose kernel is then free for this one
        stretches, notice, kernel = None, Markup(), "usable"
        try:
            await asyncio.wait([visit.kernel])
            if not visit.kernel.cancelled():
                run = running.Run(notebook, path, visit)
                await run.begin(self.request.query)
                stretches = Stretches(run, self.site, self.settings["front_end"], outline)
                run.kc.overhear = partial(channel.pass_on, visit, stretches, running=True)
                run.kernel.on_reply = partial(channel.pass_on, visit, stretches)
                await stretches.write_next(self.write, self.flush)
        except Busy as busy:
            again = tag("meta", http_equiv="refresh", content=5 + secrets.randbelow(5))
            notice = tag("p.cl-note.cl-fault", str(busy), again)
        except KernelFailure as failure:
            cause = _("Python could not start for {file}: {cause}", file=path, cause=failure)
            notice, kernel = self._report(Failure(cause)), "dead"
        except Failure as failure:
            notice, kernel = self._report(failure), failure.kernel
        if stretches and stretches.has_widgets and kernel == "usable":
            scripts = join(
                tag("script", _json(stretches.extras()), id="cl-extras", type="application/json"),
                tag("script", Markup(SCRIPT), "cardlibConnect(render)", type="module"),
            )
        else:
            stretches, scripts = None, tag("script", Markup("cardlibRest({})").format(_json(kernel == "dead")))
        self.finish(f"</div>{sections.below(outline)}{notice}</div>{scripts}{after}")
        return stretches

    async def _show_more(self, visit: Visit, stretches: Stretches) -> None:
        """A gate has opened: send the cells down to the next one."""
        channel.announce(visit, "gate_open")
        pieces: list[Markup] = []
        kernel = "usable"
        try:
            await stretches.write_next(pieces.append, lambda: None)
        except Failure as failure:
            pieces.append(self._report(failure))
            kernel = failure.kernel
        channel.announce(visit, "stretch", html=join(pieces), extras=stretches.extras(), kernel=kernel)
        if kernel != "usable":
            visit.end()

    def _top(self, html: str, page: str, visit: Visit) -> str:
        return html if visit.private else self.following(page, html)

    def _report(self, failure: Failure) -> Markup:
        """The cause goes to the terminal, the log and the teacher's page."""
        if str(failure) != NotebookPage._last_reported:  # a class meets it thirty times
            NotebookPage._last_reported = str(failure)
            print(failure, file=sys.stderr, flush=True)
        log_fault(str(failure))
        if is_teacher(self):
            words = [tag("h2", _("This notebook did not run to its end")), tag("p", tag("samp", str(failure)))]
        else:
            words = [tag("p", _("This page is not working just now. Tell your teacher, or choose another page."))]
        back = tag("a.cl-button", _("Back to the home page"), href=self.site.home(self.language))
        return tag("div.cl-cell.cl-fault.cl-note", words, back, role="alert", data_fault=True)
