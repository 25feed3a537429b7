"""The page on which the teacher reads what sharing exposes, and switches it."""

from tornado import web

from cardlib.art.markup import tag
from cardlib.locale import _, speaking
from cardlib.server.handlers import TeacherPage


def exposure() -> list[str]:
    """What follows a sentence about the network, here and in the terminal."""
    return [
        _("Anyone on it can open the games and lessons, and join a class if they know its code."),
        _("They cannot run code, read your files or open the teacher’s pages."),
        _("Nothing is encrypted, so share only on a network that you trust, and use nicknames."),
    ]


class SharingPage(TeacherPage):
    @web.authenticated
    def get(self) -> None:
        if not self.is_on_laptop():
            return
        with speaking(self.language):
            if self.shared:
                title, lead = _("Stop sharing?"), _("cardlib is shared with this computer’s network.")
                note = _("Every tablet is cut off at once. Pupils’ work is kept, and is there when you share again.")
            else:
                title, lead = _("Let tablets in?"), _("This shares cardlib with this computer’s network.")
                note = _("If your computer asks whether Python may accept connections, allow it.")
            self.finish_page(
                title,
                tag("p", lead),
                tag("ul", [tag("li", line) for line in exposure()]),
                tag("p.cl-note", note),
                self.form(_("Stop sharing"), share="off") if self.shared else self.form(_("Start sharing"), share="on"),
            )

    @web.authenticated
    def post(self) -> None:
        wish = self.get_body_argument("share")
        if wish not in ("on", "off"):
            raise web.HTTPError(400)
        if self.is_on_laptop():
            with speaking(self.language):
                self.settings["sharing"].switch(wish == "on")
            self.redirect(self.desk, status=303)
