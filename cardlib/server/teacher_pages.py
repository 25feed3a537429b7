"""The teacher's link: opening it, replacing it, and signing a browser out."""

import re
import secrets

from markupsafe import Markup
from tornado import web

from cardlib.art.markup import join, tag
from cardlib.classroom import public
from cardlib.locale import _, speaking
from cardlib.server.handlers import TeacherPage
from cardlib.server.teacher_key import keep_key, link, new_key


def _is_key(page: TeacherPage, key: str) -> bool:
    return secrets.compare_digest(key.encode(), page.settings["teacher_key"].encode())


class TeacherLink(TeacherPage):
    @web.authenticated
    def get(self, key: str) -> None:
        if not _is_key(self, key):
            raise web.HTTPError(403, reason="Teachers only")
        self.remember(self.teacher_cookie, key)
        wants_home = "home" in self.request.query_arguments
        self.redirect(self.site.base if wants_home else self.desk)  # which takes the key out of the address bar


class NewLink(TeacherPage):
    """The form carries the new key, because a browser throws away the answer to the first of two taps."""

    @web.authenticated
    def get(self) -> None:
        if not self.is_on_laptop():
            return
        with speaking(self.language):
            address = link(self.settings["port"], self.settings["teacher_key"])
            shown = tag("details.cl-fold", tag("summary", _("Show my link")), tag("p", tag("samp", address)))
            made = "made" in self.request.query_arguments
            self.finish_page(
                _("You have a new link") if made else _("Make a new link?"),
                tag("p", _("Your link opens your classes, their marks and the answers. Keep it off the projector.")),
                tag("p", _("A new one signs out every browser but this one, and the old one stops working.")),
                shown,
                self.back_link() if made else self.form(_("Make a new link"), key=new_key()),
            )

    @web.authenticated
    def post(self) -> None:
        key = self.get_body_argument("key")
        if not re.fullmatch("[0-9a-f]{32}", key):
            raise web.HTTPError(400)
        if not _is_key(self, key):
            if not self.is_on_laptop():
                return
            keep_key(key)
            self.settings["teacher_key"] = key
            for visit in self.settings["kernels"].visits:
                if visit.teacher and visit.device != self.device:
                    visit.end()
            self.settings["on_new_link"]()
        self.remember(self.teacher_cookie, key)
        self.redirect(f"{self.request.path}?lang={self.language}&made=1", status=303)


class SignOut(TeacherPage):
    @web.authenticated
    def get(self) -> None:
        self.require_teacher()
        with speaking(self.language):
            self.finish_page(
                _("Sign out of this browser?"),
                tag("p", _("Your screen and the projector close here. Your classes go on, and nothing is lost.")),
                self.way_back(),
                self.form(_("Sign out")),
            )

    def way_back(self) -> Markup:
        again = _("To come back, open your link, or start cardlib once more.")
        return join(
            tag("p", _("To come back, open your link.") if public.address() else again),
            tag("p.cl-note", _("The link may still be in this browser’s history. A new link makes it useless.")),
        )

    @web.authenticated
    def post(self) -> None:
        self.leave()
        self.redirect(self.site.home(self.language), status=303)

    def leave(self) -> None:
        self.forget(self.teacher_cookie)
        for visit in self.settings["kernels"].visits:
            if visit.teacher and visit.device == self.device:
                visit.end()


ROUTES = {r"teacher/([\w-]+)": TeacherLink, "new-link": NewLink, "sign-out": SignOut}
