"""Saving a pupil's work as a file for their teacher."""

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.locale import _
from cardlib.storage import hand_in
from cardlib.storage.names import LONGEST_NAME, read_name
from cardlib.storage.school import school
from cardlib.widgets.controls import form_fields
from cardlib.widgets.course.part import Part, panel


def name_form(action: str, label: str, name: str = "") -> Markup:
    box = tag("input", name="name", value=name, maxlength=LONGEST_NAME, required=True, autocomplete="off")
    field = tag("label.cl-field", tag("span", _("Your name, as your teacher knows it")), box)
    return tag("form.cl-row.cl-naming", field, tag("button.cl-button.cl-main", label), data_submit=action)


def typed_name(form: object) -> str:
    return read_name(form_fields(form).get("name"))


def saved_note(file: str) -> Markup | None:
    words = _("Look for {file} in your downloads. Your teacher does not have it until you send it.", file=file)
    return tag("p.cl-good.cl-written", words, role="status") if file else None


class HandIn(Part):
    """Saves a pupil's work in a lesson as one file. That of a class's pupil is with their teacher already."""

    handed = ""  # the name of the file last saved

    @property
    def in_a_class(self) -> bool:
        return self.owner is not None and school().is_in_a_class(self.owner)

    def draw(self) -> Markup:
        return Markup() if self.in_a_class else panel(_("Hand in"), self.form())

    def form(self) -> Markup:
        return tag("div.cl-stack", name_form("hand_in", _("Hand in"), self.recall("name", "")), saved_note(self.handed))

    def do_hand_in(self, form: object) -> None:
        self.keep("name", name := typed_name(form))
        self.handed, content, mime = hand_in.write(name, self.lesson.name, **hand_in.work_in(self.pupil, self.number))
        self.download(self.handed, content, mime)
