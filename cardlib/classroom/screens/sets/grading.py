"""The teacher reads one pupil's answers to a set or a lesson, and changes their marks."""

import json
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, marking, pupils
from cardlib.classroom.assignments import Answer, Assignment, Script
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair, pupil_with_id
from cardlib.classroom.screens.sets import scripts
from cardlib.classroom.screens.sets.controls import marks_menu
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.widgets.controls import button, choices
from cardlib.widgets.course.part import among


def column_key(assignment: Assignment) -> str:
    """The key of a set's column in the gradebook. A lesson's column has "lesson" and its number."""
    return f"set {assignment.id}"


def script_status(assignment: Assignment, script: Script | None) -> str:
    if script is None:
        return "–"
    if script.source == "screen" and assignment.state == "running":
        return _("Handed in") if script.handed_in else _("Working")
    return {"screen": _("On screen"), "paper": _("On paper"), "file": _("Homework")}[script.source]


class Grading:
    """The answers behind one cell of the gradebook. They open on "Progress" and on "Tests and homework"."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.pupil_id: int | None = None  # the open cell's row; None while no cell is open
        self.column = ""  # the key of the open cell's column
        self.script_id: object = None  # which of the pupil's scripts is on show, if not the latest

    def close(self) -> None:
        self.pupil_id, self.column, self.script_id = None, "", None

    def do_cell(self, cell: Any) -> None:
        """Open the cell `[pupil's id, column's key]`. Any other value closes the one that is open."""
        self.close()
        match cell:
            case [int(pupil_id), str(column)]:
                self.pupil_id, self.column = pupil_id, column

    def do_script(self, script_id: object) -> None:
        self.script_id = script_id

    def do_mark(self, change: Any) -> None:
        """Give marks for one question. A pupil with no script gets a blank one, which stands for their paper test."""
        place, typed = pair(change)
        pupil, assignment, script = self._open_script()
        place = among(place, range(len(assignment.set.items)))
        marks = int(among(typed, [str(n) for n in range(assignment.set.marks[place] + 1)]))
        if script is None:
            version = folded(pupil.name)
            script = assignment.add(pupil.owner, "paper", version, marking.blanks(assignment.set, version))
        script.change(place, marks)

    def do_give_back(self, _value: object) -> None:
        """Let a pupil who has handed in go on with a test that is still running."""
        _pupil, assignment, script = self._open_script()
        if script and script.source == "screen" and assignment.state == "running":
            script.hand_in(False)

    def _open_assignment(self, group: Class) -> Assignment | None:
        return next((one for one in assignments.of(group.id) if column_key(one) == self.column), None)

    def _open_script(self) -> tuple[Pupil, Assignment, Script | None]:
        """What an action is about. It is refused unless the open cell is in a set's column."""
        group = self.screen.group
        pupil, assignment = pupil_with_id(group, self.pupil_id), self._open_assignment(group)
        if assignment is None:
            raise Refusal(_("That is not one of the choices."))
        return pupil, assignment, self._script_on_show(pupil, assignment)

    def _script_on_show(self, pupil: Pupil, assignment: Assignment) -> Script | None:
        attempts = assignment.scripts(pupil.owner)
        for script in attempts:
            if script.id == self.script_id:
                return script
        return attempts[-1] if attempts else None

    def draw(self, group: Class) -> Markup | None:
        """None if no cell is open, or if its pupil or its set has gone."""
        everyone = pupils.by_name(group.id)
        pupil = next((one for one in everyone if one.id == self.pupil_id), None)
        if pupil is None:
            return None
        word, _space, number = self.column.partition(" ")
        if word == "lesson" and number.isdecimal() and len(number) < 4:
            marking.complete(pupil.owner, int(number))
            about = join(_("Lesson {n}", n=int(number)))
            questions = scripts.lesson_record(pupil.owner, int(number))
        elif assignment := self._open_assignment(group):
            about, questions = self._script(pupil, assignment)
        else:
            return None
        buttons = [button(_("Back"), "cell")]
        if later := everyone[everyone.index(pupil) + 1 :]:
            buttons.append(button(_("Next pupil"), "cell", [later[0].id, self.column]))
        heading = tag("div.cl-row.cl-spread", tag("h3", tag("bdi", pupil.name)), tag("div.cl-row", buttons))
        top = tag("section.cl-panel.cl-stack", heading, about)
        return tag("div.cl-stack.cl-script", top, questions, data_key=f"cell-{self.pupil_id}", data_scroll=True)

    def _script(self, pupil: Pupil, assignment: Assignment) -> tuple[Markup, list[Markup]]:
        """A summary to go under the pupil's name, and a panel for each question."""
        script, question_set = self._script_on_show(pupil, assignment), assignment.set
        try:
            answers = script.answers() if script else marking.blanks(question_set, folded(pupil.name))
        except Refusal as refusal:
            return tag("p.cl-note", str(refusal)), []
        attempts = {
            other.id: f"{n}. {script_status(assignment, other)}"
            for n, other in enumerate(assignment.scripts(pupil.owner), start=1)
        }
        returnable = script and script.source == "screen" and script.handed_in and assignment.state == "running"
        total = scripts.total(answers, question_set.marks)
        about = join(
            tag("div.cl-row.cl-spread", tag("p", tag("bdi", question_set.title)), total),
            script and len(attempts) > 1 and choices(_("Attempts"), "script", attempts, script.id),
            bool(returnable) and tag("div", button(_("Let this pupil go on with the test"), "give_back")),
            not script and tag("p.cl-soft", _("Nothing has come in. For a test on paper, give the marks here.")),
        )

        def menu(place: int, answer: Answer) -> Markup:
            unmarked = not script or (answer.result == "doubt" and answer.changed is None)
            allowed = range(question_set.marks[place] + 1)
            return marks_menu("mark", json.dumps(place), allowed, None if unmarked else answer.earned)

        source = script.source if script else "paper"
        return about, [scripts.marked_question(n, answer, menu(n, answer), source) for n, answer in enumerate(answers)]
