"""The teacher makes a set: from some lessons, from what the class got wrong, or question by question."""

import json
from dataclasses import asdict, dataclass, replace
from itertools import islice
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom import gradebook, sets, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, pair
from cardlib.classroom.screens.sets.controls import lesson_toggles, marks_menu, set_size
from cardlib.classroom.screens.sets.scripts import posed, solution
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises import Function, Kind, Question
from cardlib.exercises.definition import number_of
from cardlib.exercises.writing import plain
from cardlib.lab.own_questions.question import is_own
from cardlib.locale import _
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import address, button, checkbox, draft_fields, drafts, form_fields
from cardlib.widgets.course.part import among
from cardlib.widgets.course.records import as_asked

NEW_SET = "new set"  # the name under which a half-made set is saved, and the key of its form


@dataclass(frozen=True)
class HalfMadeSet:
    """Its fields are saved under these names, so renaming one would lose teachers' saves."""

    items: dict[str, int]  # the marks for each ticked kind of question, by the kind's id
    title: str  # suggested, for when none is typed
    edited: bool  # the questions were picked one by one, so they stay when a lesson is added or taken away
    typed_title: str
    lessons: list[int]  # whose questions are on offer, in order

    def kinds(self) -> list[Kind]:
        return [kind for lesson in exercises.lessons() if lesson.number in self.lessons for kind in lesson.kinds]

    def chosen(self) -> list[sets.Item]:
        return [(kind.id, self.items[kind.id]) for kind in self.kinds() if kind.id in self.items]

    def default_title(self) -> str:
        return self.title or sets.usual_title(number_of(kind_id) or 0 for kind_id, _marks in self.chosen())


class Composing:
    """The form for a new set. Each change is saved at once, so that it outlasts a reload."""

    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.draft: HalfMadeSet | None = None
        self.previewed: str | None = None  # the id of the kind whose example is shown in full
        self._examples: dict[Kind, Question] = {}

    def resume(self) -> None:
        """Take up the set that this browser left half made, if there is one."""
        if saved := self.screen.recall(NEW_SET):
            self.draft = HalfMadeSet(**saved)

    def begin(self, items: list[sets.Item], title: str = "", edited: bool = True) -> None:
        """Start a set with these questions. A title that has already been typed stays."""
        lessons = sorted({number_of(kind_id) or 0 for kind_id, _marks in items})
        typed_title = self.draft.typed_title if self.draft else ""
        self.previewed, self._examples = None, {}
        self._update(HalfMadeSet(dict(items), title, edited, typed_title, lessons))

    def finish(self, form: object) -> Assignment | None:
        """Add the half-made set to the class's sets. None if there is none, as after a second press of "Save"."""
        if self.draft is None:
            return None
        title = " ".join(str(form_fields(form).get("title", "")).split()) or self.draft.default_title()
        assignment = versions.give(self.screen.group.id, QuestionSet.of(title, self.draft.chosen(), house_deck()))
        self.discard()
        return assignment

    def discard(self) -> None:
        self._update(None)

    def _update(self, draft: HalfMadeSet | None) -> None:
        """Replace the draft and save it. With no change nothing is written, which spares another window's draft."""
        if draft != self.draft:
            self.draft = draft
            self.screen.keep(NEW_SET, asdict(draft) if draft else None)

    def _required_draft(self) -> HalfMadeSet:
        if self.draft is None:
            raise Refusal(_("That is not one of the choices."))
        return self.draft

    def do_compose(self, _value: object) -> None:
        """Start with the usual questions of the lesson that the class last had."""
        taught = self.screen.group.taught
        lessons = [lesson.number for lesson in exercises.lessons() if lesson.number == taught and lesson.kinds]
        self.begin(sets.usual(lessons), edited=False)

    def do_compose_wrong(self, _value: object) -> None:
        """Start with the questions that the class most often got wrong, apart from those in Python."""
        kinds = {kind.id: kind for lesson in exercises.lessons() for kind in lesson.kinds}
        missed = (kinds[kind_id] for kind_id in gradebook.most_missed(self.screen.group.id) if kind_id in kinds)
        worst = list(islice((kind for kind in missed if not sets.is_python(kind)), sets.USUAL))
        if not worst:
            raise Refusal(_("This class has given no wrong answers yet."))
        self.begin([sets.item(kind) for kind in worst], _("Another look"))

    def do_draft(self, typed: object) -> None:
        """Note the title as it is typed."""
        if self.draft and (form := draft_fields(typed, NEW_SET)):
            self._update(replace(self.draft, typed_title=str(form.get("title", ""))[: sets.LONGEST_TITLE]))

    def do_draft_lesson(self, value: object) -> None:
        """Add a lesson with its usual questions, or take it away with all of its questions."""
        draft = self._required_draft()
        number = among(value, [lesson.number for lesson in exercises.lessons() if lesson.kinds])
        lessons = sorted(set(draft.lessons).symmetric_difference([number]))
        usual = dict(sets.usual(lessons))
        if draft.edited:
            items = {kind_id: marks for kind_id, marks in draft.items.items() if number_of(kind_id) != number}
            items |= {kind_id: marks for kind_id, marks in usual.items() if number_of(kind_id) == number}
        else:
            items = usual
        self._update(replace(draft, lessons=lessons, items=items))

    def do_draft_kind(self, change: Any) -> None:
        """Tick a question with `[kind's id, True]`, untick it with False, or set its marks with a number as text."""
        draft = self._required_draft()
        kind_id, value = pair(change)
        kinds = {kind.id: kind for kind in draft.kinds()}
        kind, items = kinds[among(kind_id, list(kinds))], dict(draft.items)
        if value is False:
            items.pop(kind.id, None)
        elif value is True:
            _id, usual_marks = sets.item(kind)
            items.setdefault(kind.id, usual_marks)
        else:
            items[kind.id] = int(among(value, [str(n) for n in range(1, sets.MOST_MARKS + 1)]))
        self._update(replace(draft, items=items, edited=True))

    def do_draft_preview(self, kind_id: object) -> None:
        """Show a question's example in full, or hide it if it is the one on show."""
        self._required_draft()
        self.previewed = None if kind_id == self.previewed else str(kind_id)

    def draw(self, draft: HalfMadeSet) -> Markup:
        chosen = draft.chosen()
        hint = draft.default_title() if chosen else None
        form = tag(
            "form.cl-form",
            field(_("Title"), "title", draft.typed_title, placeholder=hint, maxlength=sets.LONGEST_TITLE),
            tag("button.cl-button.cl-main", _("Save the set"), disabled=not chosen),
            button(_("Cancel"), "view"),
            tag("b.cl-size", set_size([marks for _id, marks in chosen]), role="status"),
            data_submit="draft_save",
        )
        own = tag("a.cl-button", _("Write your own question"), href=address("own-questions"))
        wrong = button(_("What this class got wrong"), "compose_wrong")
        return tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", _("A new set")), tag("div.cl-row", wrong, own)),
            lesson_toggles("draft_lesson", draft.lessons),
            tag("div", form, **drafts(NEW_SET)),
            bool(chosen) and tag("p.cl-soft", _("These are examples. Each pupil gets their own numbers.")),
            tag("ul.cl-picks", (self._question_row(kind, draft.items.get(kind.id)) for kind in draft.kinds())),
            data_key="draft",
            data_scroll=True,
        )

    def _question_row(self, kind: Kind, marks: int | None) -> Markup:
        """`marks` is None for a question that is not ticked."""
        if kind not in self._examples:
            self._examples[kind] = kind.draw(0, house_deck())
        example, previewed = self._examples[kind], self.previewed == kind.id
        notes = [_("Lesson {n}", n=number_of(kind.id))]
        if kind.stretch:
            notes.append(_("A harder one"))
        if kind.exam:
            notes.append(_("As in an exam"))
        if is_own(kind.id):
            notes.append(_("Your own: the same for every pupil"))
        if example.needs_a_teacher:
            notes.append(_("You mark its words"))
        if isinstance(example, Function):
            notes.append("Python")
        label = tag("span", plain(example.prompt), tag("small", " · ".join(notes)))
        menu = marks and marks_menu("draft_kind", json.dumps(kind.id), range(1, sets.MOST_MARKS + 1), marks)
        return tag(
            "li",
            checkbox(label, "draft_kind", bool(marks), kind.id),
            tag("div.cl-row", menu, button(_("Preview"), "draft_preview", kind.id, aria_expanded=previewed)),
            previewed and _preview(example),
            data_key=kind.id,
        )


def _preview(example: Question) -> Markup:
    asked = as_asked(example, "")
    return tag("div.cl-part.cl-stack", posed(asked), solution(asked, open=True))
