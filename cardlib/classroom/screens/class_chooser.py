"""The teacher chooses a class, or makes a new one."""

from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import classes, names, network, public
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.backup_panel import BackupPanel
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, submit
from cardlib.classroom.screens.sharing import pupils_address, why_no_address
from cardlib.locale import _
from cardlib.widgets.controls import button, fold, form_fields, menu
from cardlib.widgets.course.part import among

NEW_CLASS, ARCHIVE = "new", "archive"  # the last choices in the menu of classes


class ClassChooser:
    """Takes the place of the header and the tabs while there is no class, or one is being made or looked for."""

    def __init__(self, screen: ClassScreen, backups: BackupPanel) -> None:
        self.screen = screen
        self.backups = backups
        self.asked_for: str | None = None  # NEW_CLASS or ARCHIVE

    def do_create(self, form: Any) -> None:
        self.screen.turn_to(classes.create(form_fields(form).get("name")))

    def do_class(self, chosen: Any) -> None:
        every = {str(group.id): group for group in classes.every()}
        if among(chosen, [NEW_CLASS, ARCHIVE, *every]) in (NEW_CLASS, ARCHIVE):
            self.asked_for = chosen
        else:
            self.screen.turn_to(every[chosen])

    def draw(self, group: Class | None) -> Markup:
        """`group` is the class that "Cancel" goes back to.

        After a class is deleted the teacher must choose the next, so that the projector shows no class unasked.
        """
        if group:
            return _archive(group) if self.asked_for == ARCHIVE else _new_class_form(group)
        others = [button(tag("bdi", other.name), "class", str(other.id)) for other in _alphabetical_classes()]
        return join(
            others and tag("section.cl-panel.cl-stack", tag("h2", _("Choose a class")), tag("div.cl-row", others)),
            _new_class_form(None),
            bool(_archived_classes()) and _archive(None),
            fold(_("Backup"), self.backups.draw(), data_key="backups"),
        )


def class_menu(group: Class) -> Markup:
    options = {str(other.id): other.name for other in _alphabetical_classes()}
    if group.archived:
        options[str(group.id)] = _("{name} (archived)", name=group.name)
    options[NEW_CLASS] = _("A new class…")
    if _archived_classes():
        options[ARCHIVE] = _("Archived classes…")
    return menu(options, str(group.id), data_change="class", aria_label=_("Class"))


def _alphabetical_classes() -> list[Class]:
    return sorted(classes.current(), key=lambda group: names.alphabetical(group.name))


def _archived_classes() -> list[Class]:
    return [group for group in classes.every() if group.archived]


def _archive(back_to: Class | None) -> Markup:
    """Several years may have had a class of one name, so each has the day on which it was last used."""
    buttons = [
        button([tag("bdi", group.name), tag("small", str(date.fromtimestamp(group.used)))], "class", str(group.id))
        for group in _archived_classes()
    ]
    return tag(
        "section.cl-panel.cl-stack",
        tag("h2", _("Archived classes"), tabindex=-1, data_focus=bool(back_to)),
        tag("div.cl-row", buttons),
        back_to and tag("div", button(_("Cancel"), "class", str(back_to.id))),
        data_key="archive",
    )


def _new_class_form(back_to: Class | None) -> Markup:
    on_laptop = _("It gets a code. Pupils join with that and a nickname, and their work stays on this computer.")
    at_school = _("It gets a code, which works for an hour. After that pupils use passes, which you print.")
    name = field(_("Its name, such as 5B"), "name", maxlength=names.LONGEST_NICKNAME, required=True, data_focus="now")
    return tag(
        "section.cl-panel.cl-stack",
        tag("h2", _("Make a class")),
        tag("p", at_school if public.address() else on_laptop),
        tag(
            "form.cl-form",
            name,
            submit(_("Make the class"), main=True),
            back_to and button(_("Cancel"), "class", str(back_to.id)),
            data_submit="create",
        ),
        not (pupils_address() or network.report()) and tag("p.cl-note", why_no_address()),
        data_key="new",
    )
