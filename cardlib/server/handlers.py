"""What the server answers."""

import asyncio
import re
import secrets
from contextlib import suppress
from functools import cached_property
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado import web
from tornado.httputil import url_concat

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import classes, public, pupils
from cardlib.classroom.network import LAPTOP
from cardlib.errors import Refusal
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.server import class_pages, closing, pages
from cardlib.server.accounts import Account
from cardlib.server.home import home_page
from cardlib.server.kernels import Busy
from cardlib.storage import progress, siblings
from cardlib.storage.school import school

PATIENCE = 2  # seconds for which the home page waits to hear of broken lessons
DEVICE, JOINED = "cardlib-device", "cardlib-joined"  # cookies; the second lasts until its pupil chooses to leave


def is_teacher(handler: "Page") -> bool:
    """A browser that has opened the teacher's link, or whose account the hub lets into this class server.

    Behind the hub's tile, a teacher's own server has no key, and needs none.
    """
    if "accounts" in handler.settings:
        return handler.account is not None
    key = handler.settings["teacher_key"]
    return key is None or secrets.compare_digest(key.encode(), handler.get_cookie(handler.teacher_cookie, "").encode())


class Page(JupyterHandler):
    """A page of ours: it can reach no other host, and its errors are plain words in the reader's language."""

    account: Account | None = None

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        if "accounts" in self.settings and (token := self.get_cookie(self.teacher_cookie)):
            with speaking(self.language):
                self.account = await self.settings["accounts"].with_token(token)

    @property
    def content_security_policy(self) -> str:
        sockets = "ws: wss:"  # older Safari does not count websockets as 'self'
        return f"default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: {sockets}; frame-ancestors 'self'"

    @property
    def site(self) -> pages.Site:
        site: pages.Site = self.settings["site"]
        return site

    @property
    def language(self) -> str:
        """From the address, else the last one used, else the browser's."""
        accepted = [part.strip()[:2].lower() for part in self.request.headers.get("Accept-Language", "").split(",")]
        wishes = [*self.request.path.split("/"), self.get_query_argument("lang", ""), self.get_cookie("cardlib-lang")]
        return next((code for code in [*wishes, *accepted] if code in LANGUAGES), "en")

    @property
    def shared(self) -> bool:
        """Whether the server is open to the network."""
        return bool(self.settings["shared"])

    @property
    def teacher_cookie(self) -> str:
        """A browser gives a host's cookies to all its ports, and two servers may have two keys."""
        return "cardlib-teacher" if public.address() else f"cardlib-teacher-{self.settings['port']}"

    @cached_property
    def device(self) -> str:
        """A secret that names this browser."""
        device = self.get_cookie(DEVICE) or ""
        if not re.fullmatch("[0-9a-f]{32}", device):
            self.remember(DEVICE, device := secrets.token_hex(16))
        return device

    def remember(self, cookie: str, value: str) -> None:
        self.set_cookie(cookie, value, expires_days=365, **self.settings["cookie_options"])

    def forget(self, cookie: str) -> None:
        self.clear_cookie(cookie, **self.settings["cookie_options"])

    def is_stranger(self) -> bool:
        """At a public address, somebody who is neither the teacher nor a pupil."""
        return bool(public.address()) and not is_teacher(self) and not pupils.using(self.device)

    def send_to_the_door(self) -> None:
        self.redirect(f"{self.site.base}class?lang={self.language}", status=303)

    def require_teacher(self) -> None:
        if is_teacher(self):
            return
        if "accounts" in self.settings and not pupils.using(self.device):
            self.redirect(url_concat(f"{self.site.base}teacher", {"next": self.request.uri or ""}), status=303)
            raise web.Finish
        raise web.HTTPError(403, reason="Teachers only")

    def had_pupil(self) -> bool:
        """Whether this browser has joined a class, or asked to, and has not left it of its own accord."""
        return bool(self.get_cookie(JOINED) or pupils.turned_away(self.device))

    def following(self, page: str, html: str) -> str:
        """A page with the script by which a pupil's browser follows their class."""
        pupil = pupils.using(self.device) if self.get_cookie(DEVICE) else None
        self.settings["kernels"].languages.add(self.language)
        if pupil:
            self.remember(JOINED, "1")
        astray = not pupil and not public.address() and self.had_pupil()
        script = class_pages.follower(self.site, pupil, page, astray)
        self.set_header("Cache-Control", "no-store")
        return re.sub("<main[^>]*>", lambda main: f"{main[0]}{script}", str(html), count=1)

    def log_exception(self, typ: Any, value: BaseException | None, tb: Any) -> None:
        if not isinstance(value, Refusal):
            super().log_exception(typ, value, tb)

    def _for_the_teacher(self) -> str:
        if "accounts" in self.settings:
            return _("This page is for the class’s teacher, and for a colleague who has been given cover.")
        if public.address():
            return _("This page is for the teacher. It opens with the private link from your school’s technician.")
        return _("This page is for the teacher. It opens with the link that cardlib printed when it started.")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        with speaking(self.language):
            if isinstance(error, Refusal):
                self.set_status(503)
                text = str(error)
            elif getattr(error, "reason", "") == "Teachers only":
                text = self._for_the_teacher()
            elif status_code in (403, 404):
                text = _("There is no such page here.")
            else:
                text = _("Sorry, something went wrong on our side. Reload the page to go on.")
            if isinstance(error, Busy):
                self.set_header("Refresh", 5 + secrets.randbelow(5))
            page = pages.message_page(self.site, text)
            self.finish(self.following(classes.HOME, page) if status_code in (403, 404) else page)


class Activity(Page):
    """A page that a test closes. Its address then gives a page that says so, and that waits for it to open."""

    def page_name(self) -> str:
        """As `closing.closes` and the teacher's screen know it."""
        raise NotImplementedError

    async def prepare(self, **options: Any) -> None:
        await super().prepare(**options)
        self.set_header("Cache-Control", "no-store")
        if is_teacher(self) or not closing.closes(self.page_name(), self.device):
            return
        self.set_header("Retry-After", 3)
        if self.request.method == "HEAD":
            self.finish()
            return
        with speaking(self.language):
            way_in = class_pages.code_box(self.site, pupils.using(self.device)) if self.shared else None
            file = "/".join(self.path_args).partition("/")[2]  # without its language
            self.finish(self.following(self.page_name(), closing.closed_page(self.site, file or None, way_in)))

    @web.authenticated
    def head(self, *_path: str) -> None:
        """Without Retry-After, the answer says that the page is open."""

    def closing_script(self) -> Markup:
        return Markup() if is_teacher(self) else closing.script()


class TeacherPage(Page):
    """A page on which the teacher confirms a change to the server."""

    @property
    def desk(self) -> str:
        return self.site.page("teacher.ipynb", self.language)

    def is_on_laptop(self) -> bool:
        """For what the teacher can do only at the computer that runs cardlib. If not, the page has said so."""
        self.require_teacher()
        if public.address() or self.request.remote_ip == LAPTOP:  # a school's server has no laptop
            return True
        self.set_status(403)
        with speaking(self.language):
            text = _("This can be done only on the laptop that runs cardlib, in the page that it opened.")
            self.finish(pages.message_page(self.site, text))
        return False

    def back_link(self) -> Markup:
        return tag("a.cl-button", _("Back to my class"), href=self.desk)

    def form(self, label: str, **hidden: str) -> Markup:
        return tag(
            "form.cl-row",
            Markup(self.xsrf_form_html()),
            (tag("input", type="hidden", name=name, value=value) for name, value in hidden.items()),
            tag("button.cl-button.cl-main", label),
            self.back_link(),
            method="post",
        )

    def finish_page(self, title: str, *content: Markup) -> None:
        self.set_header("Cache-Control", "no-store")
        other = Markup('class="cl-language" href="{}')  # the other language of this page, not of the home page
        page = pages.frame(self.site, title, None, tag("div.cl-prose", tag("h1", title), content))
        self.finish(page.replace(other.format(self.site.base), other.format(self.request.path)))


class Missing(Page):
    def get(self) -> None:
        raise web.HTTPError(404)


class Home(Activity):
    def page_name(self) -> str:
        return classes.HOME

    async def problems(self) -> list[exercises.BrokenLesson]:
        """A lesson that never ends takes a while to show it. The page does not wait, and the next visit is told."""
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.to_thread(self.site.course.problems), PATIENCE)
        return list(filter(None, map(self.site.course.flaw, self.site.course.notebooks().values())))

    def begun(self) -> dict[int, int]:
        """On a shared server only a pupil who has joined is shown it: a visitor may be on another's tablet."""
        pupil, token = pupils.using(self.device), None if self.shared else self.get_cookie("cardlib-token")
        return progress.begun(owner) if (owner := pupil.owner if pupil else token and siblings.at_work(token)) else {}

    @web.authenticated
    async def get(self) -> None:
        if self.is_stranger() and self.had_pupil():
            return self.send_to_the_door()
        with speaking(self.language):
            if self.is_stranger():
                self.finish(class_pages.code_page(self.site, "", "", self.xsrf_token.decode()))
                return
            pupil = pupils.using(self.device)
            top = class_pages.code_box(self.site, pupil) if self.shared else None
            route, _taught = school().route(pupil.owner) if pupil else ([], None)
            problems = await self.problems() if (teacher := is_teacher(self)) else []
            way_in = _("The teacher’s pages open with the private link that cardlib printed when it started.")
            on_laptop = self.request.remote_ip == LAPTOP and not public.address()
            bottom = tag("p.cl-note", way_in) if on_laptop and not teacher else None
            page = home_page(
                self.site, top, teacher, problems, self.begun(), join(bottom, self.closing_script()), route
            )
            self.finish(self.following(classes.HOME, page))


class Rules(Activity):
    def page_name(self) -> str:
        return "rules"

    @web.authenticated
    def get(self, language: str, name: str) -> None:
        if not self.site.course.find(f"{language}/{name}"):
            raise web.HTTPError(404)
        with speaking(language):
            self.finish(
                self.following(self.page_name(), pages.reading_page(self.site, name, bottom=self.closing_script()))
            )


class LessonPlan(Page):
    """A lesson's plan, with the answers, or a page for teachers that has no number, such as the map."""

    @web.authenticated
    async def get(self, language: str, name: str) -> None:
        self.require_teacher()
        self.set_header("Cache-Control", "no-store")
        with speaking(language):
            numbers = {book.name: number for number, book in self.site.course.entries().items()}
            text = None
            if name in numbers:
                text = await asyncio.to_thread(exercises.teacher_page, numbers[name], self.site.folder)  # tables go on
            elif name[0].isdigit() or not self.site.course.find(f"{language}/teacher/{name}.md"):
                raise web.HTTPError(404)
            self.finish(pages.reading_page(self.site, f"teacher/{name}.md", text))
