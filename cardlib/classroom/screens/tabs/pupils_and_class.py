"""The tab "Pupils and class": renaming, merging and removing pupils, renaming or deleting the class, and backups."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.backup_panel import BackupPanel
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, pupil_with_id, submit
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.locale import _, ngettext
from cardlib.storage.names import LONGEST_NAME
from cardlib.widgets.controls import button, checkbox, fold, form_fields, menu
from cardlib.widgets.course.part import among


class PupilsAndClassTab(Tab):
    def __init__(self, screen: ClassScreen, backups: BackupPanel) -> None:
        super().__init__(screen)
        self.backups = backups
        self.editing: int | None = None  # the id of the pupil who is being renamed, merged or removed

    def label(self, group: Class) -> str:
        return _("Pupils and class")

    def class_changed(self) -> None:
        self.editing = None

    def do_edit(self, pupil_id: Any) -> None:
        self.editing = None if pupil_id is None else pupil_with_id(self.screen.group, pupil_id).id

    def do_rename(self, form: Any) -> None:
        pupil_with_id(self.screen.group, self.editing).rename(form_fields(form).get("name"))
        self.editing = None

    def do_merge(self, form: Any) -> None:
        group = self.screen.group
        pupil = pupil_with_id(group, self.editing)
        others = {str(other.id): other for other in pupils.of(group.id) if other.id != pupil.id}
        pupil.merge_into(others[among(form_fields(form).get("into"), list(others))])
        self.editing = None

    def do_remove(self, pupil_id: Any) -> None:
        pupil_with_id(self.screen.group, pupil_id).remove()
        self.editing = None

    def do_rename_class(self, form: Any) -> None:
        self.screen.group.rename(form_fields(form).get("name"))

    def do_delete(self, class_id: Any) -> None:
        """Delete this class, unless the button was drawn for another."""
        group = self.screen.group
        among(class_id, [group.id])
        group.delete()

    def draw(self, group: Class) -> Markup:
        return tag("div.cl-stack", self._pupil_list(group), _class_panel(group), self.backups.draw())

    def _pupil_list(self, group: Class) -> Markup:
        everyone = pupils.by_name(group.id)
        return tag(
            "section.cl-panel.cl-stack",
            tag("h3", ngettext("{n} pupil", "{n} pupils", len(everyone))),
            bool(everyone) and tag("p.cl-soft", _("Choose a pupil to rename, merge or remove.")),
            tag(
                "ul.cl-roll",
                (_editor(one, everyone) if one.id == self.editing else _line(one) for one in everyone),
            ),
            checkbox(_("New pupils may join"), "switch", group.joining, "joining"),
        )


def _line(pupil: Pupil) -> Markup:
    label = [tag("bdi", pupil.name), not pupil.present and tag("small", _("away"))]
    return tag("li", button(label, "edit", pupil.id), data_key=f"pupil-{pupil.id}")


def _editor(pupil: Pupil, everyone: list[Pupil]) -> Markup:
    name = field(_("Nickname"), "name", pupil.name, maxlength=LONGEST_NAME, required=True, data_focus="now")
    form = tag("form.cl-form", name, submit(_("Rename"), main=True), button(_("Cancel"), "edit"), data_submit="rename")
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
    remove = button(_("Remove {name} and erase their work", name=pupil.name), "remove", pupil.id, class_="cl-danger")
    return tag("li.cl-editing", form, merge, fold(_("Remove this pupil"), remove), data_key=f"editing-{pupil.id}")


def _class_panel(group: Class) -> Markup:
    name = field(_("Name of the class"), "name", group.name, maxlength=LONGEST_NAME, required=True)
    return tag(
        "section.cl-panel.cl-stack",
        tag("form.cl-form", name, submit(_("Rename")), data_submit="rename_class"),
        fold(
            _("Delete this class"),
            tag("p", _("Its pupils, their answers and their games are erased from this computer, for good.")),
            button(_("Delete {name} for good", name=group.name), "delete", group.id, class_="cl-danger"),
        ),
    )
