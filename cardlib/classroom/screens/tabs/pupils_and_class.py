"""The tab "Pupils and class": the register, renaming, archiving or deleting the class, and backups."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import classes, erasure, merging, passes, public, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import LONGEST_NICKNAME, alphabetical
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.backup_panel import BackupPanel
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, pair, pupil_with_id, submit
from cardlib.classroom.screens.tabs.listing import Listing
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.classroom.screens.ways_in import pass_fold
from cardlib.locale import _, ngettext
from cardlib.storage.database import database
from cardlib.storage.names import LONGEST_NAME
from cardlib.widgets.controls import button, checkbox, fold, form_fields, menu
from cardlib.widgets.course.part import among


class PupilsAndClassTab(Tab):
    def __init__(self, screen: ClassScreen, backups: BackupPanel) -> None:
        self.listing = Listing(screen)
        super().__init__(screen, [self.listing])
        self.backups = backups
        self.editing: int | None = None  # the id of the pupil who is being renamed, merged, moved or removed
        self.moved = ""  # says where the last move went

    def label(self, group: Class) -> str:
        return _("Pupils and class")

    def class_changed(self) -> None:
        self.editing = None
        self.moved = ""
        self.listing.forget()

    def do_edit(self, pupil_id: Any) -> None:
        self.editing = None if pupil_id is None else pupil_with_id(self.screen.group, pupil_id).id

    def do_rename(self, form: Any) -> None:
        pupil_with_id(self.screen.group, self.editing).rename(form_fields(form).get("name"))
        self.editing = None

    def do_merge(self, form: Any) -> None:
        group = self.screen.group
        pupil = pupil_with_id(group, self.editing)
        others = {str(other.id): other for other in pupils.of(group.id) if other.id != pupil.id}
        merging.merge(pupil, others[among(form_fields(form).get("into"), list(others))])
        self.editing = None

    def do_unmerge(self, merge_id: Any) -> None:
        for merge in merging.undoable(self.screen.group.id):
            if merge.id == merge_id:
                merging.undo(merge)

    def do_remove(self, pupil_id: Any) -> None:
        public.refuse_cover()
        erasure.erase_pupil(pupil_with_id(self.screen.group, pupil_id))
        self.editing = None

    def do_replace_pass(self, which: Any) -> None:
        pupil_id, old = pair(which)
        passes.replace(pupil_with_id(self.screen.group, pupil_id), old)

    def do_free_name(self, pupil_id: Any) -> None:
        pupil_with_id(self.screen.group, pupil_id).free_name()
        self.editing = None

    def do_move_pupil(self, form: Any) -> None:
        self._move([pupil_with_id(self.screen.group, self.editing)], form)

    def do_move_everyone(self, form: Any) -> None:
        self._move(pupils.of(self.screen.group.id), form)

    def _move(self, people: list[Pupil], form: Any) -> None:
        """All of them, or none."""
        others = {str(other.id): other for other in _other_classes(self.screen.group)}
        target = others[among(form_fields(form).get("to"), list(others))]
        with database().transaction():
            for pupil in people:
                pupil.move_to(target)
        self.editing = None
        if people:
            self.moved = ngettext(
                "{n} pupil has moved to {group}.", "{n} pupils have moved to {group}.", len(people), group=target.name
            )
            self.screen.say(self.moved)

    def do_archive(self, class_id: Any) -> None:
        """Archive this class, unless the button was drawn for another."""
        group = self.screen.group
        among(class_id, [group.id])
        group.archive()

    def do_rename_class(self, form: Any) -> None:
        self.screen.group.rename(form_fields(form).get("name"))

    def do_delete(self, class_id: Any) -> None:
        """Delete this class, unless the button was drawn for another."""
        group = self.screen.group
        among(class_id, [group.id])
        public.refuse_cover()
        erasure.erase_class(group)

    def draw(self, group: Class) -> Markup:
        adding = not group.archived and self.listing.draw(group)
        return tag("div.cl-stack", self._pupil_list(group), adding, _class_panel(group), self.backups.draw())

    def _pupil_list(self, group: Class) -> Markup:
        everyone, free = pupils.by_name(group.id), pupils.with_free_names(group.id)
        return tag(
            "section.cl-panel.cl-stack",
            tag("h3", ngettext("{n} pupil", "{n} pupils", len(everyone))),
            bool(everyone) and tag("p.cl-soft", _("Choose a pupil to rename, merge, move or remove.")),
            tag(
                "ul.cl-roll",
                (
                    _editor(group, one, everyone) if one.id == self.editing else _line(one, one in free)
                    for one in everyone
                ),
            ),
            _merges(group, everyone),
            self.moved and tag("p.cl-good", self.moved, data_key="moved", data_scroll="nearest"),
            not group.archived and not public.address() and _joining(group, bool(free)),
        )


def _joining(group: Class, has_free_names: bool) -> Markup:
    return join(
        checkbox(_("New pupils may join"), "switch", group.joining, "joining"),
        has_free_names and tag("p.cl-soft", _("Pupils on your list can always pick their name.")),
    )


def _merges(group: Class, everyone: list[Pupil]) -> Markup | None:
    names = {pupil.owner: pupil.name for pupil in everyone}
    lines = [
        tag(
            "li.cl-row.cl-spread",
            tag("span", _("{old} was merged into {new}.", old=merge.name, new=names.get(merge.owner, ""))),
            button(_("Undo this merge"), "unmerge", merge.id),
            data_key=f"merge-{merge.id}",
        )
        for merge in merging.undoable(group.id)
    ]
    words = _(
        "Undoing leaves what was done since the merge with the remaining name. Check that pupil’s answers afterwards."
    )
    return fold(_("Merged names"), tag("p", words), tag("ul.cl-stack", lines), data_key="merges") if lines else None


def _line(pupil: Pupil, free: bool) -> Markup:
    is_new = free and not (public.address() and pupil.has_work)  # there, a shared browser forgets its pupil
    label = [tag("bdi", pupil.name), not pupil.present and tag("small", _("not joined") if is_new else _("away"))]
    return tag("li", button(label, "edit", pupil.id), data_key=f"pupil-{pupil.id}")


def _other_classes(group: Class) -> list[Class]:
    return sorted(
        (other for other in classes.current() if other.id != group.id), key=lambda one: alphabetical(one.name)
    )


def _move_fold(group: Class, title: str, action: str) -> Markup:
    others = {other.id: other.name for other in _other_classes(group)}
    if not others:
        return fold(title, tag("p", _("Make the other class first.")), data_key=action)
    to = tag("label.cl-field", tag("span", _("Their new class")), menu({"": "…", **others}, name="to", required=True))
    return fold(
        title,
        tag("p", _("Their work and their marks go with them, and leave this class’s gradebook.")),
        tag("form.cl-form", to, submit(_("Move there")), data_submit=action),
        data_key=action,
    )


def _editor(group: Class, pupil: Pupil, everyone: list[Pupil]) -> Markup:
    name = field(_("Name"), "name", pupil.name, maxlength=LONGEST_NAME, required=True, data_focus="now")
    form = tag("form.cl-form", name, submit(_("Rename"), main=True), button(_("Cancel"), "edit"), data_submit="rename")
    others = {other.id: other.name for other in everyone if other.id != pupil.id}
    into = menu({"": "…", **others}, name="into", required=True)
    merge = bool(others) and fold(
        _("Merge with another pupil"),
        tag("p", _("Their work is put together under the other name. You can undo it.")),
        tag(
            "p",
            _("If both are on a device just now, the other name’s goes on, unless only this one is still in a test."),
        ),
        tag(
            "form.cl-form",
            tag("label.cl-field", tag("span", _("{name} is the same pupil as", name=pupil.name)), into),
            submit(_("Merge")),
            data_submit="merge",
        ),
    )
    remove = button(_("Remove {name} and erase their work", name=pupil.name), "remove", pupil.id, class_="cl-danger")
    move = _move_fold(group, _("Move to another class"), "move_pupil")
    freeing = (
        bool(pupil.listed)
        and not pupil.free
        and fold(
            _("Somebody else picked this name"),
            tag("p", _("Their device is signed out, and the name can be picked again. The work under it stays.")),
            button(_("Free the name"), "free_name", pupil.id),
            data_key="free",
        )
    )
    removing = not public.is_cover() and fold(_("Remove this pupil"), remove)
    own_pass = bool(public.address()) and not group.archived and pass_fold(pupil)
    return tag("li.cl-editing", form, own_pass, merge, move, freeing, removing, data_key=f"editing-{pupil.id}")


def _class_panel(group: Class) -> Markup:
    name = field(_("Name of the class"), "name", group.name, maxlength=LONGEST_NICKNAME, required=True)
    is_own = not public.is_cover()
    archiving = fold(
        _("Archive this class"),
        tag("p", _("Its code stops working and its name is free. You can still read its gradebook, or bring it back.")),
        button(_("Archive {name}", name=group.name), "archive", group.id),
        data_key="archive",
    )
    return tag(
        "section.cl-panel.cl-stack",
        tag("form.cl-form", name, submit(_("Rename")), data_submit="rename_class"),
        bool(pupils.of(group.id)) and _move_fold(group, _("Move all its pupils to another class"), "move_everyone"),
        is_own
        and fold(
            _("Hand this class to a colleague"),
            tag("p", _("The file has its pupils, their work and their marks, and no other class. Keep it private.")),
            tag("p", _("Your colleague opens it with “Restore a backup”, which adds the class to theirs.")),
            tag("p", _("Your copy stays, until you archive or delete it.")),
            button(_("Download {name}", name=group.name), "hand_over", group.id),
            data_key="hand-over",
        ),
        not group.archived and archiving,
        is_own
        and fold(
            _("Delete this class"),
            tag("p", _("Its pupils, their answers and their games are erased for good.")),
            button(_("Delete {name} for good", name=group.name), "delete", group.id, class_="cl-danger"),
        ),
    )
