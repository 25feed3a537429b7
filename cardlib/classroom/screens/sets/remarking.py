"""The page of one question of a set: mending its key, or leaving it out. The teacher first sees what would change."""

from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments, classes, mending, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.mending import Change, Effect
from cardlib.classroom.screens.forms import field, submit
from cardlib.classroom.screens.register import register
from cardlib.classroom.screens.sets.giving import Giving
from cardlib.classroom.screens.sets.scripts import posed, solution
from cardlib.errors import Refusal
from cardlib.exercises import Choice, Question
from cardlib.locale import _, ngettext
from cardlib.storage.database import database
from cardlib.widgets.controls import button, form_fields, menu
from cardlib.widgets.course.part import among
from cardlib.widgets.course.records import as_asked

Way = Callable[[Assignment, int], Change]  # of changing the question at a place


class Remarking:
    def __init__(self, giving: Giving, go_to: Callable[[Class], None]) -> None:
        """`go_to` turns the teacher's screen to a class's sets."""
        self.giving, self.go_to = giving, go_to
        self.close()

    def close(self) -> None:
        self.place: int | None = None
        self.proposed: tuple[Change, list[Effect]] | None = None
        self.way: Way | None = None  # of the last proposal
        self.is_made = False  # the change that was last proposed
        self.changed: set[int] = set()  # the ids of the copies that the teacher has come from, to make it here too

    def do_question(self, place: object) -> None:
        """Open a question of the open set, or with None go back."""
        self.close()
        if place is not None:
            self.place = among(place, range(len(self.giving.assignment().marks)))

    def _open(self) -> tuple[Assignment, int]:
        assignment = self.giving.assignment()
        return assignment, among(self.place, range(len(assignment.marks)))

    def _propose(self, way: Way) -> None:
        change = way(*self._open())
        self.proposed, self.way, self.is_made = (change, change.effects()), way, False

    def do_key_from_lesson(self, _value: object) -> None:
        self._propose(mending.from_lesson)

    def do_key_by_hand(self, form: Any) -> None:
        self._propose(
            lambda assignment, place: mending.by_hand(assignment, place, str(form_fields(form).get("key", "")))
        )

    def do_earlier_key(self, _value: object) -> None:
        self._propose(mending.undoing)

    def do_void(self, voided: object) -> None:
        self._propose(lambda assignment, place: mending.voiding(assignment, place, bool(voided)))

    def do_same_for(self, set_id: object) -> None:
        """Turn to another class's copy of the question, and propose the change that has just been made, if one has."""
        place, way, others = self.place, self.is_made and self.way, self._still_to_change()
        if set_id in list(others):
            done = {*self.changed, self.giving.assignment().id}
            self.go_to(others[among(set_id, list(others))])
            self.giving.open(set_id)
            self.place, self.changed = place, done
            if way:
                self._propose(way)

    def _still_to_change(self) -> dict[int, Class]:
        """The other classes whose copy of the open question may be marked otherwise, by the id of that copy."""
        own, place = self._open()

        def state(one: Assignment) -> tuple[bool, bool]:
            return place in one.voided, mending.is_mended(one, place)

        def differs(one: Assignment) -> bool:
            has_a_newer_key = self.is_made and mending.is_mended(own, place) and one.id not in self.changed
            return has_a_newer_key or state(one) != state(own)

        copies = (one for one in assignments.of() if one.family == own.family and one.id != own.id and differs(one))
        return {one.id: group for one in copies if (group := classes.find(one.class_id)) and not group.archived}

    def _other_classes(self) -> Markup | None:
        if self.is_made:
            words, label = (
                _("Another class has this set too, and its marks have not changed."),
                _("Do the same for {group}…"),
            )
        else:
            words, label = (
                _("This question is marked differently in another class that has the set."),
                _("Look at {group}"),
            )
        buttons = [button(label.format(group=one.name), "same_for", id) for id, one in self._still_to_change().items()]
        row = tag("div.cl-row", buttons)
        return tag("div.cl-note.cl-stack", tag("p", words), row, data_key="others") if buttons else None

    def do_confirm_change(self, confirmed: object) -> None:
        """The change is worked out again, for pupils who have been dealt their questions since it was shown.

        If it would now do something else, the teacher is shown that, and asked again.
        """
        proposed, self.proposed = self.proposed, None
        if not (proposed and self.way and confirmed is True):
            return
        (shown, shown_effects), assignment = proposed, self.giving.assignment()
        if (shown.assignment.id, shown.place) != (assignment.id, self.place):
            return
        dealt = versions.every(assignment)
        change = self.way(assignment, shown.place)
        effects = change.effects()
        with database().transaction():
            if effects != shown_effects or not change.agrees_with(shown) or versions.every(assignment) != dealt:
                self.proposed = change, effects
                raise Refusal(_("Something has changed meanwhile. Look again before you confirm."))
            change.make()
        self.is_made = True

    def draw(self, assignment: Assignment) -> Markup | None:
        if self.place is None or self.place >= len(assignment.marks):
            return None
        asked = mending.asked_at(assignment, self.place)
        title = [tag("bdi", assignment.set.title), " · ", _("Question {n}", n=self.place + 1)]
        heading = tag("div.cl-row.cl-spread", tag("h3", title), button(_("Back"), "question"))
        example = next((one.question() for one in asked.values()), None)
        one_for_all = mending.is_one_for_all(asked)
        if self.proposed:
            controls = _preview(assignment, *self.proposed)
            example = next((one.question() for one in self.proposed[0].keys.values()), example)
        else:
            controls = _ways(assignment, self.place, example if one_for_all else None)
        done = _("That is done. You can undo it here.")
        news = self.is_made and tag("p.cl-good", done, role="status", tabindex=-1, data_focus=True, data_key="news")
        top = tag("section.cl-panel.cl-stack", heading, news, not self.proposed and self._other_classes(), controls)
        shown = example and _example(example, one_for_all)
        return tag("div.cl-stack.cl-script", top, shown, data_key=f"question-{self.place}", data_scroll=True)


def _example(question: Question, one_for_all: bool) -> Markup:
    asked = as_asked(question, "")
    note = not one_for_all and tag("p.cl-soft", _("These are examples. Each pupil gets their own numbers."))
    return tag("section.cl-panel.cl-stack.cl-part", note, posed(asked), solution(asked, open=True))


def _typed_key(question: Question) -> Markup:
    if isinstance(question, Choice):
        words = [question.option_in_words(place) for place in question.places]
        options = menu({"": "…", **{option: option for option in words}}, name="key", required=True)
        box = tag("label.cl-field", tag("span", _("The right answer is")), options)
    else:
        box = field(_("The right answer is"), "key", required=True, maxlength=200)
    return tag("form.cl-form", box, submit(_("See what would change")), data_submit="key_by_hand")


def _ways(assignment: Assignment, place: int, same_for_all: Question | None) -> Markup:
    def way(label: str, action: str, value: object = None) -> Markup:
        return tag("div", button(label, action, value), data_key=label)

    if place in assignment.voided:
        said = tag("p", _("This question does not count, in anyone’s marks or in the total."))
        return tag("div.cl-stack", said, way(_("Count it again…"), "void", False), data_key="voided")
    return tag(
        "div.cl-stack",
        same_for_all and _typed_key(same_for_all),
        tag("p", _("If you have mended this question’s answer in its lesson, everyone’s answers can be marked again.")),
        way(_("Mark again with the lesson’s key…"), "key_from_lesson"),
        mending.is_mended(assignment, place) and way(_("Go back to the earlier key…"), "earlier_key"),
        way(_("Leave this question out of the marks…"), "void", True),
        data_key="ways",
    )


def _effect_row(name: str, effect: Effect, most: int, new_most: int) -> list[Any]:
    reasons = {"teacher": _("Your own mark stays."), "another": _("Asked something else: mark it by hand."), "": ""}
    sign = "▲ " if effect.after > effect.before else "▼ " if effect.after < effect.before else ""
    marks = tag("b" if sign else "span", f"{sign}{effect.before} / {most} → {effect.after} / {new_most}")
    key = effect.key_after if effect.key_before == effect.key_after else f"{effect.key_before} → {effect.key_after}"
    return [tag("bdi", name), marks, effect.given, key, reasons[effect.stays]]


def _preview(assignment: Assignment, change: Change, effects: list[Effect]) -> Markup:
    marks = assignment.marks
    if change.voided is not None:
        marks[change.place] = 0 if change.voided else assignment.set.marks[change.place]
    most, new_most = sum(assignment.marks), sum(marks)
    by_owner = {effect.owner: effect for effect in effects}
    rows = [
        _effect_row(pupil.name, by_owner[pupil.owner], most, new_most)
        for pupil in assignment.concerned()
        if pupil.owner in by_owner
    ]
    rising, falling = sum(one.after > one.before for one in effects), sum(one.after < one.before for one in effects)
    summary = [
        ngettext("{n} mark would rise.", "{n} marks would rise.", rising),
        ngettext("{n} would fall.", "{n} would fall.", falling),
    ]
    out_of = _("The set would be out of {new}, not {old}.", new=new_most, old=most)
    head = [_("Name"), _("Marks"), _("Typed or chosen"), _("Right answer"), _("Note")]
    return tag(
        "div.cl-stack.cl-effects",
        tag("p", tag("b", " ".join(summary)), tabindex=-1, data_focus="now"),
        new_most != most and tag("p", tag("b", out_of)),
        _new_key(change),
        bool(rows) and register(_("What would change"), head, rows),
        tag(
            "div.cl-row",
            button(_("Make this change"), "confirm_change", True, main=True),
            button(_("Cancel"), "confirm_change", False),
        ),
        data_key="preview",
    )


def _new_key(change: Change) -> Markup | None:
    """It matters for those who have yet to answer, too."""
    if not change.keys:
        return None
    example = as_asked(next(iter(change.keys.values())).question(), "")
    return tag("p", _("For the question below, the right answer would be {answer}.", answer=example.answer))
