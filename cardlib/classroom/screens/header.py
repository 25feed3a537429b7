"""What stands above the tabs of the teacher's screen."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, classes, network, public, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.screens import pictures, sharing, ways_in
from cardlib.classroom.screens.activities import page_name
from cardlib.classroom.screens.backup_panel import BackupPanel
from cardlib.classroom.screens.class_chooser import class_menu
from cardlib.classroom.screens.class_screen import ClassScreen, pause_button
from cardlib.locale import _
from cardlib.storage import saves
from cardlib.widgets.controls import address, button
from cardlib.widgets.course.part import among

ALL_WAITING = 0  # sent with "admit" in place of a pupil's id


class Header:
    """The class's name and code, and the notices that the teacher must see whichever tab is on show."""

    def __init__(self, screen: ClassScreen, backups: BackupPanel) -> None:
        self.screen = screen
        self.backups = backups

    def do_use(self, class_id: Any) -> None:
        """Turn the projector to this class, unless the button was drawn for another."""
        group = self.screen.group
        among(class_id, [group.id])
        group.use()

    def do_address(self, chosen: Any) -> None:
        saves.keep(saves.EVERYONE, "address", among(chosen, network.addresses()))

    def do_admit(self, answer: Any) -> None:
        """Answer a pupil whose browser asks for their name: their id lets them in, and its negative refuses."""
        for pupil in pupils.knocking(self.screen.group.id):
            if answer in (pupil.id, ALL_WAITING):
                pupil.admit(True)
            elif answer == -pupil.id:
                pupil.admit(False)

    def do_bring_back(self, class_id: Any) -> None:
        """Take this class out of the archive, unless the button was drawn for another."""
        group = self.screen.group
        among(class_id, [group.id])
        group.bring_back()
        if classes.in_use() is None:
            group.use()

    def do_close_test(self, set_id: object) -> None:
        for assignment in assignments.running():
            if assignment.id == set_id:
                assignment.become("closed")

    def draw(self, group: Class) -> Markup:
        if group.archived:
            return join(_archived_banner(group), self.backups.cautions(), _running_tests())
        return join(
            _banner(group),
            _other_class_on_projector(group),
            ways_in.panel(group) if public.address() else sharing.panel(),
            self.backups.cautions(),
            _requests_to_join(group),
            _running_tests(),
        )


def _banner(group: Class) -> Markup:
    everyone, where = pupils.of(group.id), sharing.pupils_address()
    present = [pupil for pupil in everyone if pupil.present]
    if where:
        way_in = tag("p", sharing.short_address(where))
    elif network.report():
        way_in = None  # the sharing panel says why
    else:
        way_in = tag("p", sharing.why_no_address())
    here = _("Here: {n} of {all}", n=len(present), all=len(everyone))
    code = tag("span", group.spaced_code, data_code=group.code)
    projector = address("projector", **{"class": group.id})
    return tag(
        "section.cl-felt.cl-desk",
        where and group.takes_code and pictures.qr_code(f"{where}join/{group.long_code}"),
        tag(
            "div",
            tag("h2", tag("bdi", group.name), group.takes_code and [" · ", code]),
            way_in,
            tag("p", here, group.is_with_teacher and [" · ", _("Now: {activity}", activity=page_name(group.activity))]),
        ),
        tag(
            "div.cl-row",
            tag("a.cl-button.cl-main", _("Open the projector"), href=projector, target="cardlib-projector"),
            pause_button(group),
            class_menu(group),
        ),
        data_key="top",
    )


def _archived_banner(group: Class) -> Markup:
    words = _("Nobody can join it. You can read its gradebook, and move its pupils to another class.")
    return tag(
        "section.cl-felt.cl-desk",
        tag("div", tag("h2", _("{name} (archived)", name=group.name), tabindex=-1, data_focus=True), tag("p", words)),
        tag("div.cl-row", button(_("Bring this class back"), "bring_back", group.id), class_menu(group)),
        data_key="archived",
        data_scroll=True,
    )


def _other_class_on_projector(group: Class) -> Markup | None:
    other = classes.in_use()
    if other is None or other.id == group.id:
        return None
    words = _("The projector is showing {name}, not this class.", name=other.name)
    turn = button(_("Show {name} on the projector", name=group.name), "use", group.id)
    return tag("div.cl-note.cl-row.cl-spread", tag("p", words), turn, role="status", data_key="not-in-use")


def _requests_to_join(group: Class) -> Markup | None:
    asking = [
        tag(
            "div.cl-row",
            tag(
                "p",
                _("{name} asks to join. There is already work under that name.", name=pupil.name)
                if pupil.free
                else _("{name} asks to go on with another device.", name=pupil.name),
                pupil.present and not pupil.free and [" ", tag("b", _("That name is in use just now."))],
            ),
            button(_("Let in"), "admit", pupil.id, main=True),
            button(_("Refuse"), "admit", -pupil.id),
            data_key=f"asking-{pupil.id}",
        )
        for pupil in pupils.knocking(group.id)
    ]
    if not asking:
        return None
    everyone = len(asking) > 1 and tag("div", button(_("Let them all in"), "admit", ALL_WAITING, main=True))
    return tag("div.cl-note.cl-stack", everyone, asking, role="status", data_key="asking")


def _running_tests() -> list[Markup]:
    """A notice for each test that is running in any class, since it closes the other pages."""
    if public.address():
        words = _("{group} is sitting “{title}”. Until you close it, every other page is closed to that class.")
    else:
        words = _("{group} is sitting “{title}”. Until you close it, every other page is closed to everyone but you.")
    return [
        tag(
            "div.cl-note.cl-row.cl-spread",
            tag("p", words.format(group=group.name, title=assignment.set.title)),
            button(_("Close the test"), "close_test", assignment.id),
            data_key=f"running-{assignment.id}",
        )
        for assignment in assignments.running()
        if (group := classes.find(assignment.class_id))
    ]
