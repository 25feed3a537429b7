"""The teacher reads one pupil's attempts at a set, or their work in a lesson, and decides what counts."""

import json
from datetime import datetime
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, attempts, entering, exports, files, marking, pupils, results
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import CHOSEN, Attempt
from cardlib.classroom.classes import Class
from cardlib.classroom.gradebook import column_key
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.results import Mark, Result, Scored
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair
from cardlib.classroom.screens.sets import scripts
from cardlib.classroom.screens.sets.controls import marks_menu
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button
from cardlib.widgets.course.part import among

PAPER = "paper"  # in place of an attempt's id: the pupil's paper, whether or not it has marks yet


def attempt_status(assignment: Assignment, scored: Scored, is_under_way: bool) -> str:
    attempt = scored.attempt
    is_open = assignment.state == "running" and not attempt.released
    if is_open and attempt == attempts.latest(assignment.id, attempt.owner, "screen"):
        return _("Handed in") if attempt.handed_in else _("Working")
    return exports.where_done(scored, is_under_way)


class Grading:
    """What lies behind one cell of the gradebook. It opens on "Progress" and on "Tests and homework".

    Each action names its pupil and attempt, so one that arrives late cannot land on the next pupil.
    """

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.close()

    def close(self) -> None:
        self.pupil_id: int | None = None  # the open cell's row; None while no cell is open
        self.column = ""  # the key of the open cell's column
        self.on_show: object = None  # an attempt's id, or PAPER
        self.stack = False  # the teacher is going through a stack of papers

    def do_cell(self, cell: Any) -> None:
        """Open `[pupil's id, column's key]`, with PAPER after them to enter marks. Anything else closes the cell."""
        self.close()
        match cell:
            case [int(pupil_id), str(column), *how]:
                self.pupil_id, self.column, self.stack = pupil_id, column, how == [PAPER]
                self.on_show = PAPER if self.stack else None

    def do_attempt(self, which: object) -> None:
        self.on_show, self.stack = which, which == PAPER

    def _open_assignment(self, group: Class) -> Assignment | None:
        return next((one for one in assignments.in_gradebook(group.id) if column_key(one) == self.column), None)

    def _rows(self, group: Class, assignment: Assignment | None) -> list[Pupil]:
        """The pupils whose cells in this column can be opened."""
        if assignment is None:
            return pupils.by_name(group.id)
        return [one for one in assignment.concerned() if group.id in (one.class_id, assignment.class_id)]

    def _meant(self, which: Any) -> tuple[Assignment, Pupil, Attempt | None]:
        """From `[pupil's id, attempt's id or PAPER]`. The attempt is None for a paper that has no marks yet."""
        group, (pupil_id, attempt_id) = self.screen.group, pair(which)
        if not (assignment := self._open_assignment(group)):
            raise Refusal(_("That is not one of the choices."))
        everyone = {pupil.id: pupil for pupil in self._rows(group, assignment)}
        pupil = everyone[among(pupil_id, list(everyone))]
        if attempt_id == PAPER:
            return assignment, pupil, attempts.latest(assignment.id, pupil.owner, "paper")
        own = {attempt.id: attempt for attempt in attempts.of(assignment.id, pupil.owner)}
        return assignment, pupil, own[among(attempt_id, list(own))]

    def do_mark(self, change: Any) -> None:
        """`[[which, place], marks as text]`. With no text, the teacher's mark is taken away."""
        where, typed = pair(change)
        which, place = pair(where)
        assignment, pupil, attempt = self._meant(which)
        place = among(place, range(len(assignment.marks)))
        typed = among(typed, ["", *map(str, range(assignment.set.marks[place] + 1))])
        if typed or attempt:
            entering.mark(assignment, pupil, attempt, {place: int(typed) if typed else None})

    def do_rest_zero(self, which: Any) -> None:
        """Give 0 for each question of a paper that has no mark."""
        assignment, pupil, attempt = self._meant(which)
        if attempt is None or attempt.source == "paper":
            answers = entering.script(assignment, pupil, attempt)
            rest = [place for place, answer in enumerate(answers) if answer.changed is None and assignment.marks[place]]
            entering.mark(assignment, pupil, attempt, dict.fromkeys(rest, 0))

    def do_count_attempt(self, which: Any) -> None:
        if attempt := self._meant(which)[2]:
            attempt.choose()

    def do_count_best(self, which: Any) -> None:
        assignment, pupil, _attempt = self._meant(which)
        attempts.count_the_best(assignment.id, pupil.owner)

    def do_remove_attempt(self, which: Any) -> None:
        if attempt := self._meant(which)[2]:
            attempt.remove()
            self.on_show = attempt.id

    def do_put_back(self, which: Any) -> None:
        if attempt := self._meant(which)[2]:
            attempt.remove(False)

    def do_give_back(self, which: Any) -> None:
        """Let a pupil who has handed in go on with a test that is still running."""
        assignment, _pupil, attempt = self._meant(which)
        if attempt and _can_go_on(assignment, attempt):
            attempt.hand_in(False)

    def draw(self, group: Class) -> Markup | None:
        """None if no cell is open, or if its pupil or its set has gone."""
        if self.pupil_id is None:
            return None
        assignment, (word, _space, number) = self._open_assignment(group), self.column.partition(" ")
        everyone = self._rows(group, assignment)
        pupil = next((one for one in everyone if one.id == self.pupil_id), None)
        if pupil and assignment:
            about, questions = self._script(assignment, pupil)
        elif pupil and word == "lesson" and number.isdecimal() and len(number) < 4:
            about, questions = _lesson(pupil, int(number))
        else:
            return None
        buttons = [button(_("Back"), "cell")]
        if later := everyone[everyone.index(pupil) + 1 :]:
            cell = [later[0].id, self.column]
            buttons.append(button(_("Next pupil"), "cell", [*cell, PAPER] if self.stack else cell))
        name = tag("h3", tag("bdi", pupil.name), tabindex=-1, data_focus=True)
        heading = tag("div.cl-row.cl-spread", name, tag("div.cl-row", buttons))
        top = tag("section.cl-panel.cl-stack", heading, about)
        foot = bool(questions) and tag("div.cl-row", buttons, data_key="foot")
        return tag("div.cl-stack.cl-script", top, questions, foot, data_key=f"cell-{self.pupil_id}", data_scroll=True)

    def _shown(self, assignment: Assignment, pupil: Pupil, result: Result) -> Scored | None:
        """None for a paper with no marks. The choice is kept, so that it does not change under the teacher's hand."""
        every = {one.attempt.id: one for one in result.attempts}
        if self.on_show != PAPER and self.on_show not in list(every):
            usual = result.counted or next((one for one in reversed(result.attempts) if not one.attempt.removed), None)
            self.on_show = usual.attempt.id if usual else PAPER
        if self.on_show == PAPER:
            paper = attempts.latest(assignment.id, pupil.owner, "paper")
            return every.get(paper.id) if paper else None
        return every[among(self.on_show, list(every))]

    def _script(self, assignment: Assignment, pupil: Pupil) -> tuple[Markup, list[Markup]]:
        """A summary to go under the pupil's name, and a panel for each question."""
        result = results.of_pupil(assignment, pupil.owner)
        shown = self._shown(assignment, pupil, result)
        which = [pupil.id, shown.attempt.id if shown else PAPER]
        counted, most = result.counted, sum(assignment.marks)
        total = counted and scripts.total(counted.earned, most, result.unmarked)
        about = join(
            tag("div.cl-row.cl-spread", tag("p", tag("bdi", assignment.set.title)), total),
            _attempt_list(assignment, result, shown),
            _decisions(assignment, result, shown, which),
        )
        try:
            answers = entering.script(assignment, pupil, shown.attempt if shown else None)
        except Refusal as refusal:
            return join(about, tag("p.cl-note", str(refusal))), []
        marks = shown.marks if shown else [Mark("doubt" if n else "void", 0, False, None) for n in assignment.marks]
        on_paper, questions = not shown or shown.attempt.source == "paper", []
        for place, (answer, mark) in enumerate(zip(answers, marks, strict=True)):
            given, allowed = None if mark.outcome == "doubt" else mark.earned, range(assignment.marks[place] + 1)
            can_wait = on_paper or answer.result == "doubt"
            menu = marks_menu("mark", json.dumps([which, place]), allowed, given, can_wait)
            questions.append(scripts.marked_question(place, answer, mark, mark.outcome != "void" and menu))
        return about, questions


def _lesson(pupil: Pupil, number: int) -> tuple[Markup, list[Markup]]:
    marking.complete(pupil.owner, number)
    dropped = [
        tag("li.cl-row.cl-spread", tag("span.cl-written", file.name), _take_back(file.id))
        for file in files.of(pupil.owner)
        if file.lesson == number
    ]
    about = join(tag("p", _("Lesson {n}", n=number)), bool(dropped) and tag("ul.cl-stack", dropped))
    return about, scripts.lesson_record(pupil.owner, number)


def _take_back(file_id: int) -> Markup:
    return button(_("Take this file back"), "take_back", [file_id], data_key=f"take-{file_id}")


def _can_go_on(assignment: Assignment, attempt: Attempt) -> bool:
    is_latest = attempt == attempts.latest(assignment.id, attempt.owner, "screen")
    return is_latest and attempt.handed_in and assignment.state == "running"


def _attempt_label(assignment: Assignment, result: Result, one: Scored) -> list[Any]:
    attempt = one.attempt
    notes = [f"{datetime.fromtimestamp(attempt.answered or attempt.at):%Y-%m-%d %H:%M}"]
    if whole := result.whole_of(one):
        notes.append(_("part of attempt {n}", n=result.number(whole)))
    if one.unmarked and not one.is_empty:
        notes.append(ngettext("{n} to be marked", "{n} to be marked", len(one.unmarked)))
    earned = _("no answers") if one.is_empty else f"{one.earned} / {sum(assignment.marks)}"
    words = f"{result.number(one)}. {attempt_status(assignment, one, one is result.under_way)} · {earned}"
    if attempt.removed:
        words += " · " + _("removed")
    elif one is result.counted:
        words += " · ✓\u00a0" + _("counts")
    return [tag("span", words, tag("small", " · ".join(notes)))]


def _attempt_list(assignment: Assignment, result: Result, shown: Scored | None) -> Markup:
    buttons = [
        button(_attempt_label(assignment, result, one), "attempt", one.attempt.id, aria_pressed=one is shown)
        for one in result.attempts
    ]
    if not any(one.attempt.source == "paper" and not one.attempt.removed for one in result.attempts):
        buttons.append(button(_("Enter marks from paper"), "attempt", PAPER, aria_pressed=shown is None))
    return tag(
        "fieldset.cl-field.cl-attempts",
        tag("legend", _("Attempts")),
        tag("div.cl-choices", buttons, data_arrows=True),
    )


def _why_it_counts(result: Result) -> str:
    real = [one for one in result.attempts if one.could_count]
    if sum(one.attempt.standing == CHOSEN for one in real) > 1:
        return _("You chose an attempt before a merge. The best of it, the other name’s and the two together counts.")
    if result.counted and result.counted.attempt.standing == CHOSEN:
        return _("You chose the attempt that counts.")
    if len(real) < 2:
        return ""
    if any(one.attempt.standing for one in real):
        return _("An earlier cardlib counted the latest attempt, and that stands.")
    return _("The best attempt counts, unless you choose another.")


def _decisions(assignment: Assignment, result: Result, shown: Scored | None, which: list[Any]) -> Markup:
    """What the teacher can do with the attempt on show."""

    def act(label: str, action: str) -> Markup:
        return button(label, action, which, data_key=action)

    buttons, attempt = [], shown and shown.attempt
    if shown is None or (shown.attempt.source == "paper" and shown.unmarked and not shown.attempt.removed):
        buttons.append(act(_("Give 0 for the rest"), "rest_zero"))
    if shown and attempt and attempt.removed:
        buttons.append(act(_("Put this attempt back"), "put_back"))
    elif shown and attempt:
        if not shown.is_empty and shown is not result.counted:
            buttons.append(act(_("Count this attempt"), "count_attempt"))
        elif not shown.is_empty and attempt.standing != CHOSEN:
            buttons.append(act(_("Count it whatever comes later"), "count_attempt"))
        if any(one.attempt.standing and not one.attempt.removed for one in result.attempts):
            buttons.append(act(_("Count the best attempt"), "count_best"))
        if _can_go_on(assignment, attempt):
            buttons.append(act(_("Let this pupil go on with the test"), "give_back"))
        buttons.append(act(_("Remove this attempt"), "remove_attempt"))
    file = attempt and next((one for one in files.of(attempt.owner) if one.id == attempt.file_id), None)
    return join(
        (why := _why_it_counts(result)) and tag("p.cl-soft", why),
        shown is None and tag("p.cl-soft", _("These are the questions on this pupil’s paper. Give each its marks.")),
        file and tag("p.cl-soft.cl-written", _("{file}, signed “{name}”", file=file.name, name=file.signed)),
        tag("div.cl-row", buttons, file and _take_back(file.id), data_key="decisions"),
    )
