"""On a school's server, a pupil does the homework that their teacher has set."""

import time
from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments, attempts, homework, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.sets.kept_sheet import KeptSheet
from cardlib.classroom.versions import Version
from cardlib.errors import Refusal
from cardlib.locale import _, pgettext
from cardlib.widgets.controls import address, button


def _in_words(day: date) -> str:
    """A child may read 2027-01-05 as the first of May."""
    weekdays = _("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()
    months = _("January February March April May June July August September October November December").split()
    number = pgettext("day of the month", "1") if day.day == 1 else day.day
    return f"{weekdays[day.weekday()]} {number} {months[day.month - 1]}"


def _due(assignment: Assignment) -> str:
    day = _in_words(assignment.due) if assignment.due else ""
    if assignment.is_late(time.time()):
        return _("It was due on {day}. Answers that you give now are marked as late.", day=day)
    return _("Due by the end of {day}.", day=day)


def _handed_in(assignment: Assignment, owner: str) -> str:
    from_home = (one for one in attempts.of(assignment.id, owner) if one.answered and not one.removed)
    late = [assignment.is_late(one.answered) for one in from_home]
    if not any(late):
        return _("Handed in.")
    if all(late):
        return _("Handed in late.")
    return _("Handed in. Your teacher has what you did on time, and your late changes too.")


class OwnHomework(KeptSheet):
    """The list, or one piece of it. The page's address says which."""

    chosen = ""  # a set's id

    def opened(self) -> None:
        pupil = pupils.with_token(self.owner)
        given = homework.given_to(pupil) if pupil else []
        self.chosen = self.query.get("set", str(given[0].id) if len(given) == 1 else "")
        self.set_query(set=self.chosen or None)
        super().opened()

    def find_sheet(self) -> None:
        pupil = pupils.with_token(self.owner)
        found = next((one for one in homework.to_do(pupil) if str(one.id) == self.chosen), None) if pupil else None
        if not (pupil and found):
            self.stand_up()
        elif self.sitting != (found, version := homework.version_of(found, pupil)):
            self.sit(f"home-{version.id}", found, version)

    def attempt(self, set_id: int) -> attempts.Attempt | None:
        return attempts.latest_from_home(set_id, self.owner or "")

    def enter(self, assignment: Assignment, version: Version, place: int, entry: Any) -> None:
        homework.answer(assignment, self.owner or "", version, place, entry)

    def hand_in(self, assignment: Assignment, version: Version) -> None:
        homework.hand_in(assignment, self.owner or "", version)

    def do_piece(self, set_id: object) -> None:
        """With None, back to the list."""
        self.chosen = str(set_id) if type(set_id) is int else ""
        self.set_query(set=self.chosen or "all")
        self.follow()

    def do_change_answers(self, set_id: object) -> None:
        pupil = pupils.with_token(self.owner)
        if not pupil or type(set_id) is not int:
            raise Refusal(_("That is not one of the choices."))
        homework.take_back(set_id, pupil)
        self.do_piece(set_id)

    def draw(self) -> Markup:
        if not (pupil := pupils.with_token(self.owner)):
            return (
                tag("p.cl-note", _("Join your class first, and its homework will be here.")) if self.owner else Markup()
            )
        if self.sitting:
            return self._sheet(self.sitting[0], pupil)
        if self.broken:
            return tag("p.cl-note", _("This page is not working just now. Tell your teacher, or choose another page."))
        given = sorted(homework.given_to(pupil), key=lambda one: homework.is_handed_in(one, pupil.owner))
        is_closed = self.chosen.isdecimal() and self.chosen not in (str(one.id) for one in given)
        marks = assignments.done_by(pupil) and tag("a.cl-button", _("My marks"), href=address(assignments.PAGE))
        return tag(
            "div.cl-stack",
            is_closed and tag("p.cl-note", _("That homework is not open for you. Any answers that you gave are kept.")),
            [self._piece(one, pupil) for one in given] or tag("p", _("You have no homework just now.")),
            tag("div", marks),
            data_key="list",
        )

    def _sheet(self, assignment: Assignment, pupil: Pupil) -> Markup:
        if homework.hand_in_is_final(assignment, pupil.owner):
            warning = _("After you hand in, you cannot change your answers.")
        else:
            warning = _("Your teacher has each answer already. Hand in to say that you have finished.")
        ending = tag("p", warning), tag("div", button(_("Hand in"), "hand_in", self.key, main=True))
        top = tag("div.cl-row.cl-spread", tag("p", _due(assignment)), button(_("All my homework"), "piece"))
        return tag("div.cl-stack", top, tag("div", self.sheet(*ending)), data_key=f"sheet-{assignment.id}")

    def _piece(self, assignment: Assignment, pupil: Pupil) -> Markup:
        attempt = self.attempt(assignment.id)
        if attempt and attempt.handed_in:
            state = tag("p.cl-good", "✓ ", _handed_in(assignment, pupil.owner))
            is_final = homework.hand_in_is_final(assignment, pupil.owner)
            onward = None if is_final else button(_("Change my answers"), "change_answers", assignment.id)
        else:
            state = tag("p", _due(assignment))
            onward = button(_("Go on") if attempt else _("Start"), "piece", assignment.id, main=True)
        title = tag("h2", tag("bdi", assignment.set.title), tabindex=-1, data_focus=str(assignment.id) == self.chosen)
        return tag("section.cl-panel.cl-stack", title, state, tag("div", onward), data_key=f"set-{assignment.id}")
