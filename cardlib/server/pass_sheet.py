"""A class's passes, on a page to print and cut up."""

from markupsafe import Markup
from tornado import web

from cardlib.art.markup import tag
from cardlib.classroom import classes, passes, public, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.pictures import qr_code
from cardlib.classroom.screens.sharing import short_address
from cardlib.locale import _, speaking
from cardlib.server.handlers import TeacherPage
from cardlib.server.pages import HERE


def _card(group: Class, pupil: Pupil) -> Markup:
    words = passes.of(pupil)
    text = tag(
        "div",
        tag("p", tag("b", tag("bdi", pupil.name)), " · ", tag("bdi", group.name)),
        tag("p.cl-pass-address", short_address(public.address())),
        tag("p.cl-pass-words", words),
        tag("small", _("Scan the square, or type the address and the words. Keep them secret.")),
    )
    return tag("li", qr_code(f"{public.address()}pass/{words.replace(' ', '-')}"), text)


class PassSheet(TeacherPage):
    @web.authenticated
    def get(self, class_id: str) -> None:
        self.require_teacher()
        if not (group := classes.find(int(class_id))):
            raise web.HTTPError(404)
        only = self.get_query_argument("pupil", "")
        with speaking(self.language):
            cards = [_card(group, pupil) for pupil in pupils.by_name(group.id) if only in ("", str(pupil.id))]
            printing = tag("button.cl-button.cl-main", _("Print them"), onclick="print()")
            self.finish_page(
                _("Passes for {group}", group=group.name),
                tag("style", Markup((HERE / "pass_sheet.css").read_text(encoding="utf-8"))),
                tag("p", _("Whoever has a pass can work under that name. Keep this page off the projector.")),
                tag("div.cl-row", printing, self.back_link()),
                tag("ul.cl-passes", cards),
            )
