"""On a hub: a teacher signs in with the school's account, gives a colleague cover, and signs out."""

import secrets
from contextlib import suppress
from urllib.parse import quote, unquote

from markupsafe import Markup
from tornado import web
from tornado.httputil import url_concat

from cardlib.art.markup import tag
from cardlib.classroom import public
from cardlib.errors import Refusal
from cardlib.locale import _, speaking
from cardlib.server import teacher_pages
from cardlib.server.accounts import Accounts
from cardlib.server.class_pages import post_form
from cardlib.server.handlers import TeacherPage, is_teacher
from cardlib.server.kernels import Kernels

SIGNING_IN = "cardlib-signing-in-"  # before OAuth's state, a cookie with its verifier and the page to go back to


async def end_lost_access(accounts: Accounts, kernels: Kernels) -> None:
    """End the pages of whoever has lost cover or has signed out of the hub. While the hub is silent, they go on."""
    for visit in kernels.visits:
        with suppress(Refusal):
            if visit.account and not await accounts.with_token(visit.account.token):
                visit.end()


class _AccountPage(TeacherPage):
    @property
    def accounts(self) -> Accounts:
        accounts: Accounts = self.settings["accounts"]
        return accounts


class SignIn(_AccountPage):
    """After a restart several tabs sign in at once, so each has a cookie of its own."""

    @web.authenticated
    def get(self) -> None:
        wanted = self.get_query_argument("next", "")
        if not wanted.startswith(self.site.base):
            wanted = self.desk
        if is_teacher(self):
            return self.redirect(wanted)
        state, (verifier, challenge, method) = secrets.token_hex(8), self.accounts.hub.generate_pkce_code_challenge()
        kept = f"{verifier}.{quote(wanted, safe='')}"
        self.set_cookie(SIGNING_IN + state, kept, max_age=1800, **self.settings["cookie_options"])
        asked = {"state": state, "code_challenge": challenge, "code_challenge_method": method}
        self.redirect(url_concat(self.accounts.hub.login_url, asked))


class SignedIn(_AccountPage):
    @web.authenticated
    async def get(self) -> None:
        cookie = SIGNING_IN + self.get_query_argument("state", "")
        verifier, _dot, wanted = self.get_cookie(cookie, "").partition(".")
        if not verifier:  # it has run out, or has been used
            return self.redirect(self.site.home(self.language))
        self.forget(cookie)
        with speaking(self.language):
            token = await self.accounts.token_for(self.get_query_argument("code", ""), verifier)
            if not await self.accounts.with_token(token):
                raise web.HTTPError(403, reason="Teachers only")
        self.remember(self.teacher_cookie, token)
        self.redirect(unquote(wanted))


class SignOut(_AccountPage, teacher_pages.SignOut):
    def way_back(self) -> Markup:
        return tag("p", _("To come back, sign in with your school account."))

    @web.authenticated
    def post(self) -> None:
        self.leave()
        self.redirect(f"{self.accounts.hub.hub_host}{self.accounts.hub.hub_prefix}logout", status=303)


class Cover(_AccountPage):
    def _require_owner(self) -> None:
        self.require_teacher()
        if not self.account or self.account.role != public.OWNER:
            raise Refusal(_("Only the class’s own teacher can do that."))

    def _form(self, *controls: Markup) -> Markup:
        return post_form(self.request.path, self.xsrf_token.decode(), controls, class_="cl-row")

    async def _show(self, typed: str = "", problem: str = "") -> None:
        covering = [
            self._form(tag("button.cl-button", _("End cover for {name}", name=name), name="end", value=name))
            for name in await self.accounts.covering()
        ]
        box = tag("input", name="give", value=typed, required=True, autocapitalize="off", spellcheck="false")
        field = tag("label.cl-row", tag("span", _("Your colleague’s user name")), box)
        self.finish_page(
            _("Cover"),
            tag("p", _("A colleague with cover can teach all your classes, change marks and print passes.")),
            tag("p", _("They cannot delete a pupil, delete or hand over a class, use backups, or give cover.")),
            tag("div.cl-stack", covering or tag("p.cl-soft", _("Nobody has cover."))),
            tag("p", _("They sign in at:"), tag("br"), tag("b", f"{public.address()}teacher")),
            self._form(field, tag("button.cl-button.cl-main", _("Give cover"))),
            tag("p.cl-bad", problem, role="alert") if problem else Markup(),
            tag("p", self.back_link()),
        )

    @web.authenticated
    async def get(self) -> None:
        with speaking(self.language):
            self._require_owner()
            await self._show()

    @web.authenticated
    async def post(self) -> None:
        give, end = self.get_body_argument("give", ""), self.get_body_argument("end", "")
        with speaking(self.language):
            self._require_owner()
            try:
                if end:
                    await self.accounts.end_cover(end)
                elif give:
                    await self.accounts.give_cover(give.lower())  # as the hub keeps names
            except Refusal as refusal:
                return await self._show(give, str(refusal))
        self.redirect(f"{self.request.path}?lang={self.language}", status=303)


ROUTES = {"teacher": SignIn, "oauth_callback": SignedIn, "sign-out": SignOut, "cover": Cover}
