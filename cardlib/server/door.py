"""What every way in shares, and the way in by a pass."""

from tornado import web
from tornado.httputil import url_concat

from cardlib.classroom import passes, public, pupils
from cardlib.errors import Refusal
from cardlib.locale import _, speaking
from cardlib.server import class_pages, guessing
from cardlib.server.handlers import JOINED, Page


class Door(Page):
    def _allowance(self) -> tuple[guessing.Allowance, str]:
        if public.address():
            return guessing.EACH_BROWSER, self.device
        return guessing.EACH_ADDRESS, str(self.request.remote_ip)

    def allow_a_try(self) -> None:
        allowance, guesser = self._allowance()
        if allowance.is_spent(guesser):
            self.set_status(429)
            raise Refusal(_("That was a lot of tries. Wait a minute, then try again."))

    def wrong_try(self, message: str) -> Refusal:
        allowance, guesser = self._allowance()
        allowance.spend(guesser)
        self.set_status(404)
        return Refusal(message)

    def go_in(self) -> None:
        self.remember(JOINED, "1")
        self.send_to_the_door()


class WithoutSlash(Page):
    def get(self) -> None:
        self.redirect(self.site.base)


def _why_no_pass(typed: str) -> str:
    if word := passes.misspelt(typed):
        return _("“{word}” is on no pass. Look at that word again.", word=word)
    return _("That pass does not work here. Check each word, or ask your teacher.")


class Pass(Door):
    """A QR code only fills the words in. So an app that looks at the link signs nobody in, and learns nothing."""

    def _ask(self, typed: str, problem: str = "") -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(class_pages.pass_page(self.site, typed, problem, self.xsrf_token.decode()))

    @web.authenticated
    def get(self, words: str | None) -> None:
        with speaking(self.language):
            self._ask((words or "").replace("-", " "))

    @web.authenticated
    def post(self, _words: str | None) -> None:
        typed = self.get_body_argument("pass", "")
        if (digits := "".join(typed.split())).isdecimal():  # a class's code, in the wrong box
            return self.redirect(
                url_concat(f"{self.site.base}join", {"code": digits, "lang": self.language}), status=303
            )
        with speaking(self.language):
            try:
                self.allow_a_try()
                if not (pupil := passes.holder(typed)):
                    raise self.wrong_try(_why_no_pass(typed))
            except Refusal as refusal:
                return self._ask(typed, str(refusal))
            pupils.sign_in(pupil, self.device)
        self.go_in()
