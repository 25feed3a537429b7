"""The teacher's list of pupils: letting in, renaming, merging and removing."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.desk import Desk, field, fields, submit
from cardlib.locale import _, ngettext
from cardlib.storage.names import LONGEST_NAME
from cardlib.widgets.controls import button, checkbox, fold, menu
from cardlib.widgets.course.part import among


class Roll(Desk):
    editing: int | None = None  # the pupil who is being renamed, merged or removed

    def _pupil(self, pupil_id: object) -> Pupil:
        everyone = {pupil.id: pupil for pupil in pupils.of(self.group.id)}
        return everyone[among(pupil_id, list(everyone))]

    def do_admit(self, answer: Any) -> None:
        """A pupil's id lets them in, its negative turns that browser away, and 0 lets in all who are waiting."""
        for pupil in pupils.knocking(self.group.id):
            if answer in (0, pupil.id, -pupil.id):
                pupil.admit(answer != -pupil.id)

    def do_edit(self, pupil_id: Any) -> None:
        self.editing = None if pupil_id is None else self._pupil(pupil_id).id

    def do_rename(self, form: Any) -> None:
        self._pupil(self.editing).rename(fields(form).get("name"))
        self.editing = None

    def do_merge(self, form: Any) -> None:
        others = {str(pupil.id): pupil for pupil in pupils.of(self.group.id) if pupil.id != self.editing}
        self._pupil(self.editing).merge_into(others[among(fields(form).get("into"), list(others))])
        self.editing = None

    def do_remove(self, pupil_id: Any) -> None:
        self._pupil(pupil_id).remove()
        self.editing = None

    def knocking(self, group: Class) -> Markup | None:
        asking = [
            tag(
                "div.cl-row",
                tag(
                    "p",
                    _("{name} asks to go on with another device.", name=pupil.name),
                    pupil.present and [" ", tag("b", _("That name is in use just now."))],
                ),
                button(_("Let in"), "admit", pupil.id, main=True),
                button(_("Refuse"), "admit", -pupil.id),
                data_key=f"asking-{pupil.id}",
            )
            for pupil in pupils.knocking(group.id)
        ]
        everyone = len(asking) > 1 and tag("div", button(_("Let them all in"), "admit", 0, main=True))
        return tag("div.cl-note.cl-stack", everyone, asking, role="status", data_key="asking") if asking else None

    def roll(self, group: Class) -> Markup:
        everyone = pupils.by_name(group.id)
        return tag(
            "section.cl-panel.cl-stack",
            tag("h3", ngettext("{n} pupil", "{n} pupils", len(everyone))),
            bool(everyone) and tag("p.cl-soft", _("Choose a pupil to rename, merge or remove.")),
            tag(
                "ul.cl-roll",
                (self._editor(one, everyone) if one.id == self.editing else _line(one) for one in everyone),
            ),
            checkbox(_("New pupils may join"), "switch", group.joining, "joining"),
        )

    def _editor(self, pupil: Pupil, everyone: list[Pupil]) -> Markup:
        name = field(_("Nickname"), "name", pupil.name, maxlength=LONGEST_NAME, required=True, data_focus="now")
        form = tag(
            "form.cl-form", name, submit(_("Rename"), main=True), button(_("Cancel"), "edit"), data_submit="rename"
        )
        others = {other.id: other.name for other in everyone if other.id != pupil.id}
        into = menu({"": "…", **others}, name="into", required=True)
        merge = bool(others) and fold(
            _("Merge with another pupil"),
            tag("p", _("Their work is put together under the other name. This cannot be undone.")),
            tag(
                "form.cl-form",
                tag("label.cl-field", tag("span", _("{name} is the same pupil as", name=pupil.name)), into),
                submit(_("Merge")),
                data_submit="merge",
            ),
        )
        remove = button(
            _("Remove {name} and erase their work", name=pupil.name), "remove", pupil.id, class_="cl-danger"
        )
        return tag("li.cl-editing", form, merge, fold(_("Remove this pupil"), remove), data_key=f"editing-{pupil.id}")


def _line(pupil: Pupil) -> Markup:
    label = [tag("bdi", pupil.name), not pupil.present and tag("small", _("away"))]
    return tag("li", button(label, "edit", pupil.id), data_key=f"pupil-{pupil.id}")
