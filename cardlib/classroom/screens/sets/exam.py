"""A pupil sits their class's test on screen, and reads their marks afterwards."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, attempts, classes, entering, homework, pupils, results
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Answer
from cardlib.classroom.gradebook import title_in
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.sets import scripts
from cardlib.classroom.screens.sets.kept_sheet import KeptSheet
from cardlib.classroom.versions import Version
from cardlib.exercises.questions import MOST_TYPED
from cardlib.locale import _
from cardlib.storage import saves
from cardlib.widgets.controls import address, button, closed_drafts, draft_fields
from cardlib.widgets.course.part import panel

LAST_TEST = "last test"  # saved for a pupil: the id of the set that they last opened, and the key of its sheet


def _unsaved(fields: dict[str, Any], answer: Answer | None) -> str:
    """What a draft has that the answer has not, written as `Question.in_words` would."""
    typed = [str(text) if name == "entry" else f"{name} = {text}" for name, text in fields.items()]
    given = answer.given if answer else ""
    return ", ".join(text for text in typed if text and f", {text}, " not in f", {given}, ")[:MOST_TYPED]


class Exam(KeptSheet):
    """The test that a pupil's class is sitting, and their marks once the teacher has released them."""

    read: object = None  # the set whose marks are open, if not the latest

    def find_sheet(self) -> None:
        pupil = pupils.with_token(self.owner)
        due = pupil and assignments.due(pupil)
        if not (pupil and due):
            self.stand_up()
        elif self.sitting != (due, version := entering.version_on_screen(due, pupil)):
            self.sit(key := f"test-{version.id}", due, version)
            for place in range(len(due.marks)):  # the test may have been opened again
                saves.drop(pupil.owner, f"late:{key}:{place}")
            self.keep(LAST_TEST, [due.id, key])
            self.read = None

    def attempt(self, set_id: int) -> attempts.Attempt | None:
        return attempts.latest(set_id, self.owner or "", "screen")

    def enter(self, assignment: Assignment, version: Version, place: int, entry: Any) -> None:
        entering.answer(assignment, self.owner or "", version, place, entry)

    def hand_in(self, assignment: Assignment, version: Version) -> None:
        entering.hand_in(assignment, self.owner or "", version)

    def do_draft(self, draft: object) -> None:
        """What was typed while the connection was down may arrive after the test has been closed."""
        self.follow()
        super().do_draft(draft)
        for key, place in self._closed_boxes().items():
            if fields := draft_fields(draft, key):
                set_id, _key = self.recall(LAST_TEST)
                self.keep(f"late:{key}", _unsaved(fields, self.answers(set_id).get(place)))

    def _closed_boxes(self) -> dict[str, int]:
        """The place of each question of the last test, by the key of its draft. Nothing while a test is being sat."""
        set_id, key = self.recall(LAST_TEST, [0, ""])
        last = None if self.key else assignments.find(set_id)
        return {f"{key}:{place}": place for place in range(len(last.marks))} if last else {}

    def _too_late(self) -> Markup:
        message = _(
            "“{typed}”, for question {n}, arrived after the test was closed and did not count. Tell your teacher."
        )
        boxes = self._closed_boxes()
        late = {place: self.recall(f"late:{key}") for key, place in boxes.items()}
        notes = [message.format(typed=typed, n=place + 1) for place, typed in late.items() if typed]
        return join((tag("p.cl-note", note, role="alert") for note in notes), closed_drafts(boxes))

    def do_read(self, id: object) -> None:
        self.read = id

    def draw(self) -> Markup:
        if self.key:
            warning = tag("p", _("After you hand in, you cannot change your answers."))
            return self.sheet(warning, tag("div", button(_("Hand in"), "hand_in", self.key, main=True)))
        if not (pupil := pupils.with_token(self.owner)):
            return tag("p.cl-note", _("Join your class first, and its tests will be here.")) if self.owner else Markup()
        if self.broken:
            return tag("p.cl-note", _("Your test cannot be opened just now. Tell your teacher."), role="alert")
        done, (last_id, _key) = assignments.done_by(pupil), self.recall(LAST_TEST, [0, ""])
        if (last := assignments.find(last_id)) and last not in done:
            done.append(last)
        if not done:
            return tag("p.cl-note", _("There is no test for you just now."))
        one = next((one for one in done if one.id == self.read), max(done, key=lambda one: one.since))
        menu = [
            button(tag("bdi", title_in(pupil.class_id, each)), "read", each.id, aria_pressed=each == one)
            for each in reversed(done)
        ]
        others = len(done) > 1 and tag("div.cl-choices", menu, data_arrows=True)
        summary, questions = _outcome(one, pupil)
        top = panel(tag("bdi", one.set.title), summary, one.id == last_id and self._too_late())
        return tag("div.cl-stack.cl-script", others, top, questions, data_key=f"marks-{one.id}")


def _outcome(assignment: Assignment, pupil: Pupil) -> tuple[Markup, list[Markup]]:
    """A summary, and a panel for each question once the marks are released."""
    result = results.for_pupils_eyes(assignment, pupil.owner)
    counted = result.counted
    is_to_do = assignment in homework.to_do(pupil)
    onward = tag("div", tag("a.cl-button.cl-main", _("Go on"), href=address(homework.PAGE, set=assignment.id)))
    if not counted and is_to_do:
        return join(tag("p", _("You have not handed this homework in yet.")), onward), []
    if not counted and results.of_pupil(assignment, pupil.owner).under_way:
        return tag("p.cl-note", _("That homework is not open for you. Any answers that you gave are kept.")), []
    if not counted:
        return tag("p.cl-note", _("No answers of yours are kept for this test.")), []
    is_released = assignment.state == "released" or counted.attempt.released
    is_being_sat = any(one.family == assignment.family for one in assignments.running())
    if not is_released or is_being_sat or classes.is_shut_by_test(pupil.class_id):
        wait = _("Your answers are handed in. Your marks will be here when your teacher is ready.")
        return tag("p.cl-good", wait), []
    total = scripts.total(counted.earned, sum(assignment.marks), len(counted.unmarked))
    if is_to_do:  # some of whose questions may be the very same
        return join(total, tag("p", _("This is also your homework. Hand that in to see the solutions.")), onward), []
    answers, questions = entering.script(assignment, pupil, counted.attempt), []
    for place, (answer, mark, worth) in enumerate(zip(answers, counted.marks, assignment.marks, strict=True)):
        earned = bool(worth) and tag("b", "?" if mark.outcome == "doubt" else mark.earned, f" / {worth}")
        questions.append(scripts.marked_question(place, answer, mark, earned))
    several = sum(one.could_count and not result.whole_of(one) for one in result.attempts) > 1
    which = several and tag("p.cl-soft", _("You have more than one attempt. This is the one that counts."))
    return join(total, which), questions
