"""The page of one set: its date, whom it is for, and giving it as a test on screen, on paper or as homework."""

from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments, attempts, classes, exports, files, public, pupils, results, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.gradebook import column_key
from cardlib.classroom.names import alphabetical
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import day_field, day_in, pair, submit
from cardlib.classroom.screens.sets import due_date, linking
from cardlib.classroom.screens.sets.controls import set_size
from cardlib.classroom.screens.sets.grading import PAPER
from cardlib.classroom.screens.sets.results import set_results
from cardlib.errors import Refusal
from cardlib.lab.common import spreadsheet
from cardlib.locale import _, listed, ngettext
from cardlib.widgets.controls import address, button, checkbox, choices, fold, form_fields, menu
from cardlib.widgets.course.part import among


def summary(assignment: Assignment) -> str:
    """Such as "5 questions · 8 marks · Test closed"."""
    size = set_size([marks for marks in assignment.marks if marks])
    if assignment.due:
        size += " · " + _("due {day}", day=assignment.due)
    if assignment.state == "ready":
        return size
    states = {"running": _("Test running"), "closed": _("Test closed"), "released": _("Marks released")}
    return f"{size} · {states[assignment.state]}"


def _unmarked(assignment: Assignment) -> list[str]:
    """The names of those whose marks are not yet whole, and of those who signed files that still wait."""
    every = results.of(assignment)
    names = [one.name for one in assignment.concerned() if one.owner in every and every[one.owner].unmarked]
    return names + [file.signed for file in files.waiting(assignment.class_id) if file.set_id == assignment.id]


def _family(assignment: Assignment) -> set[int]:
    """The ids of the classes that have this set."""
    return {one.class_id for one in assignments.of() if one.family == assignment.family}


class Giving:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.set_id: object = None  # as the browser sent it
        self.asking = False  # whether to release the marks, though some are missing

    def open(self, set_id: object) -> None:
        self.set_id, self.asking = set_id, False
        self.screen.set_query(set=set_id if type(set_id) is int else None)

    def reopen(self, group: Class) -> None:
        """The set that the page's address names, as after a reload."""
        ids = {str(assignment.id): assignment.id for assignment in assignments.of(group.id)}
        self.open(ids.get(self.screen.query.get("set", "")))

    def assignment(self) -> Assignment:
        """The open set, for an action, which is refused if the class has no such set."""
        every = {assignment.id: assignment for assignment in assignments.of(self.screen.group.id)}
        return every[among(self.set_id, list(every))]

    def do_give(self, everyone: object) -> None:
        """Give the set to the whole class, or else to nobody until pupils are ticked."""
        self.assignment().give_to(None if everyone else [])

    def do_give_to(self, change: Any) -> None:
        pupil_id, ticked = pair(change)
        assignment = self.assignment()
        everyone = {str(pupil.id): pupil for pupil in pupils.of(assignment.class_id)}
        pupil = everyone[among(pupil_id, list(everyone))]
        chosen = [other for other in assignment.chosen() if other.id != pupil.id]
        if ticked:
            chosen.append(pupil)
        assignment.give_to(chosen)

    def do_set_day(self, form: Any) -> None:
        self.assignment().set_day(day_in(form))
        self.screen.say(_("The date is saved."))

    def do_set_due(self, form: Any) -> None:
        assignment, day = self.assignment(), day_in(form)
        if day < date.today() and not assignment.due:
            raise Refusal(_("That day has passed. Choose today or a later one."))
        assignment.set_due(day)
        self.screen.say(_("The date is saved."))

    def do_stop_homework(self, _value: object) -> None:
        self.assignment().stop_taking()

    def do_start_test(self, _value: object) -> None:
        assignment, group = self.assignment(), self.screen.group
        if group.archived:
            raise Refusal(_("{group} is archived. Bring it back first.", group=group.name))
        if not assignment.everyone and not assignment.chosen():
            raise Refusal(_("Choose at least one first."))
        versions.spares(assignment)
        for version in versions.for_test(assignment, assignment.chosen()):
            versions.questions(assignment, version)  # so that any refusal is the teacher's, and not a pupil's
        self._become(assignment, "running")

    def do_release_marks(self, anyway: object) -> None:
        """With None it asks first if any answer is still to be marked. True and False answer that."""
        assignment = self.assignment()
        if assignment.state == "running":
            raise Refusal(_("Close the test first."))
        self.asking = anyway is None and bool(_unmarked(assignment))
        if not self.asking and anyway is not False:
            self._become(assignment, "released")

    def _become(self, assignment: Assignment, state: str) -> None:
        assignment.become(state)
        self.asking = False
        if assignment.everyone and (state == "running" or self.screen.group.is_with_teacher):
            self.screen.group.open(assignments.PAGE)

    def do_homework(self, form: Any) -> None:
        linking.make_link(self.assignment(), form)

    def do_give_again(self, form: Any) -> None:
        others = {str(group.id): group for group in classes.current()}
        versions.give_again(self.assignment(), others[among(form_fields(form).get("to"), list(others))].id)

    def do_export_grid(self, _value: object) -> None:
        assignment = self.assignment()
        name = exports.file_name(self.screen.group.name, assignment.set.title, "csv")
        self.screen.download(name, spreadsheet.to_csv(exports.grid(assignment)), spreadsheet.MIME)

    def do_delete_set(self, set_id: object) -> None:
        if set_id == self.set_id:
            self.assignment().delete()
            self.open(None)

    def draw(self, group: Class, assignment: Assignment) -> Markup:
        every, chosen = results.of(assignment), assignment.chosen()
        marked = sum(result.counted is not None for result in every.values())
        ticks = (checkbox(one.name, "give_to", one in chosen, str(one.id)) for one in pupils.by_name(group.id))
        for_whom = {True: _("The whole class"), False: _("Chosen pupils")}
        homework_panel = due_date.homework_panel if public.address() else linking.homework_panel
        folds = [
            fold(_("Give it as homework"), homework_panel(assignment)),
            fold(_("Give it to another class"), _other_classes(assignment)),
            fold(_("Change its date"), _day_form(assignment)),
            fold(_("Copy or delete this set"), _copy_or_delete(assignment, marked)),
        ]
        unmarked = _unmarked(assignment) if self.asking else []
        top = tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", tag("bdi", assignment.set.title)), button(_("All sets"), "view")),
            tag("p", assignment.day and [assignment.day.isoformat(), " · "], summary(assignment)),
            choices(_("It is for"), "give", for_whom, bool(assignment.everyone)),
            not assignment.everyone and tag("div.cl-row", ticks, data_key="chosen"),
            tag("div.cl-row", _ways(assignment, bool(marked)), data_key="ways"),
            bool(unmarked) and _release_question(unmarked),
            tag("div", folds, data_key="folds"),
        )
        return tag(
            "div.cl-stack", top, set_results(assignment, every), data_key=f"set-{assignment.id}", data_scroll=True
        )


def _ways(assignment: Assignment, sat: bool) -> list[Markup]:
    ways = []
    if assignment.state in ("ready", "closed") and sat:
        ways.append(button(_("Release marks and solutions"), "release_marks", main=True, data_key="release"))
    if assignment.state != "running":
        was_sat = assignment.state == "closed" or any(one.source == "screen" for one in attempts.of(assignment.id))
        start = _("Open the test again") if was_sat else _("Start the test on screen")
        ways.append(button(start, "start_test", main=not sat, data_key="start"))
    printing = address("print", what="test", set=assignment.id)
    ways.append(tag("a.cl-button", _("Print it"), href=printing, target="_blank", data_key="print"))
    for first in assignment.chosen()[:1]:
        ways.append(button(_("Enter marks from paper"), "cell", [first.id, column_key(assignment), PAPER]))
    return ways


def _release_question(names: list[str]) -> Markup:
    words = _(
        "Some answers are still to be marked, for {names}. They earn nothing until they are.", names=listed(names)
    )
    return tag(
        "div.cl-note.cl-stack",
        tag("p", words, tabindex=-1, data_focus="now"),
        tag(
            "div.cl-row",
            button(_("Not yet"), "release_marks", False),
            button(_("Release them anyway"), "release_marks", True),
        ),
        data_key="asking",
    )


def _day_form(assignment: Assignment) -> Markup:
    box = day_field(_("Date"), assignment.day)
    return tag("form.cl-form", box, submit(_("Save")), data_submit="set_day")


def _other_classes(assignment: Assignment) -> Markup:
    every, having = sorted(classes.current(), key=lambda group: alphabetical(group.name)), _family(assignment)
    have = [group.name for group in every if group.id in having and group.id != assignment.class_id]
    lack = {group.id: group.name for group in every if group.id not in having}
    to = tag("label.cl-field", tag("span", _("Class")), menu({"": "…", **lack}, name="to", required=True))
    return tag(
        "div.cl-stack",
        tag("p", _("It gets the same questions with other numbers, and has its own date, link and marks.")),
        bool(have) and tag("p.cl-good", _("It has been given to {classes}.", classes=listed(have)), role="status"),
        bool(lack) and tag("form.cl-form", to, submit(_("Give it")), data_submit="give_again", data_key="again"),
        not (have or lack) and tag("p", _("Make the other class first.")),
    )


def _copy_or_delete(assignment: Assignment, marked: int) -> Markup:
    label = ngettext(
        "Delete it for good, with the marks of {n} pupil", "Delete it for good, with the marks of {n} pupils", marked
    )
    delete = button(label if marked else _("Delete it"), "delete_set", assignment.id, class_="cl-danger")
    return tag("div.cl-row", button(_("Make another like it"), "copy_set"), delete)
