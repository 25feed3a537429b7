"""The teacher makes a set: from some lessons, from what the class got wrong, or question by question."""

import json
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom import assignments, gradebook, sets
from cardlib.classroom.screens import desk
from cardlib.classroom.screens.sets.controls import lesson_toggles, marks_menu
from cardlib.classroom.screens.sets.scripts import posed, solution
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises import Function, Kind, Question
from cardlib.exercises.definition import number_of
from cardlib.exercises.writing import plain
from cardlib.locale import _, ngettext
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import button, checkbox, draft_fields, drafts
from cardlib.widgets.course.part import among
from cardlib.widgets.course.records import as_asked

NEW_SET = "new set"  # the name under which a half-made one is kept


@dataclass
class Draft:
    items: dict[str, int] = field(default_factory=dict)  # each kind's marks
    title: str = ""
    edited: bool = False  # so its questions stay when another lesson is added
    previewed: str | None = None
    lessons: set[int] = field(default_factory=set)
    typed_title: str = ""
    samples: dict[Kind, Question] = field(default_factory=dict)

    def as_saved(self) -> dict[str, Any]:
        kept = {"items": dict(self.items), "title": self.title, "edited": self.edited, "typed_title": self.typed_title}
        return kept | {"lessons": sorted(self.lessons)}

    def kinds(self) -> list[Kind]:
        return [kind for lesson in exercises.lessons() if lesson.number in self.lessons for kind in lesson.kinds]

    def chosen(self) -> list[sets.Item]:
        return [(kind.id, self.items[kind.id]) for kind in self.kinds() if kind.id in self.items]


class Composing(desk.Desk):
    styles = ("sets.css",)
    draft: Draft | None = None
    viewed: int | None = None  # the set that is open
    _saved_draft: dict[str, Any] | None = None

    def resume_draft(self) -> None:
        """A set that was half made when the page was reloaded, or lost its connection."""
        if kept := self.recall(NEW_SET):
            self.draft = Draft(**kept | {"lessons": set(kept["lessons"])})
            self._saved_draft = self.draft.as_saved()

    def redraw(self) -> None:
        super().redraw()
        if (state := self.draft.as_saved() if self.draft else None) != self._saved_draft:
            self.keep(NEW_SET, state)
            self._saved_draft = state

    def do_draft(self, typed: object) -> None:
        if self.draft and (fields := draft_fields(typed, NEW_SET)):
            self.draft.typed_title = str(fields.get("title", ""))[: sets.LONGEST_TITLE]

    def _drafting(self) -> Draft:
        if self.draft is None:
            raise Refusal(_("That is not one of the choices."))
        return self.draft

    def compose(self, items: list[sets.Item], title: str = "", edited: bool = True) -> None:
        lessons, typed = {number_of(id) or 0 for id, _marks in items}, self.draft.typed_title if self.draft else ""
        self.draft = Draft(dict(items), title, edited, lessons=lessons, typed_title=typed)

    def do_compose(self, _value: object) -> None:
        taught = [one.number for one in exercises.lessons() if one.number == self.group.taught and one.kinds]
        self.compose(sets.usual(taught), edited=False)

    def do_compose_wrong(self, _value: object) -> None:
        kinds = {kind.id: kind for lesson in exercises.lessons() for kind in lesson.kinds}
        every = (kinds[id] for id in gradebook.most_missed(self.group.id) if id in kinds)
        if not (missed := list(islice((kind for kind in every if not sets.is_python(kind)), sets.USUAL))):
            raise Refusal(_("This class has given no wrong answers yet."))
        self.compose(list(map(sets.item, missed)), _("Another look"))

    def do_draft_lesson(self, value: object) -> None:
        draft, number = self._drafting(), among(value, [one.number for one in exercises.lessons() if one.kinds])
        draft.lessons ^= {number}
        usual = sets.usual(sorted(draft.lessons))
        kept = [item for item in draft.items.items() if number_of(item[0]) != number]
        draft.items = dict(kept + [item for item in usual if number_of(item[0]) == number] if draft.edited else usual)

    def do_draft_kind(self, change: Any) -> None:
        """A tick, or a number of marks as text."""
        draft, (id, value) = self._drafting(), change if isinstance(change, list) and len(change) == 2 else (None, None)
        kinds = {kind.id: kind for kind in draft.kinds()}
        kind, draft.edited = kinds[among(id, list(kinds))], True
        if value is False:
            draft.items.pop(kind.id, None)
        elif value is True:
            draft.items.setdefault(*sets.item(kind))
        else:
            draft.items[kind.id] = int(among(value, [str(n + 1) for n in range(sets.MOST_MARKS)]))

    def do_draft_preview(self, id: object) -> None:
        self._drafting().previewed = None if id == self._drafting().previewed else str(id)

    def do_draft_save(self, form: Any) -> None:
        if draft := self.draft:
            title = " ".join(str(desk.fields(form).get("title", "")).split()) or self._title(draft)
            self.viewed = assignments.create(self.group.id, QuestionSet.of(title, draft.chosen(), house_deck())).id
            self.draft = None

    def _title(self, draft: Draft) -> str:
        return draft.title or sets.usual_title(number_of(id) or 0 for id, _marks in draft.chosen())

    def composer(self, draft: Draft) -> Markup:
        chosen = draft.chosen()
        hint = self._title(draft) if chosen else None
        form = tag(
            "form.cl-form",
            desk.field(_("Title"), "title", draft.typed_title, placeholder=hint, maxlength=sets.LONGEST_TITLE),
            tag("button.cl-button.cl-main", _("Save the set"), disabled=not chosen),
            button(_("Cancel"), "view"),
            tag("b.cl-size", size([marks for _id, marks in chosen]), role="status"),
            data_submit="draft_save",
        )
        wrong = button(_("What this class got wrong"), "compose_wrong")
        return tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", _("A new set")), wrong),
            lesson_toggles("draft_lesson", draft.lessons),
            tag("div", form, **drafts(NEW_SET)),
            bool(chosen) and tag("p.cl-soft", _("These are examples. Each pupil gets their own numbers.")),
            tag("ul.cl-picks", (self._pick(draft, kind) for kind in draft.kinds())),
            data_key="draft",
            data_scroll=True,
        )

    def _pick(self, draft: Draft, kind: Kind) -> Markup:
        if kind not in draft.samples:
            draft.samples[kind] = kind.draw(0, house_deck())
        sample, marks, shown = draft.samples[kind], draft.items.get(kind.id), draft.previewed == kind.id
        notes: list[Any] = [
            _("Lesson {n}", n=number_of(kind.id)),
            kind.stretch and _("A harder one"),
            isinstance(sample, Function) and "Python",
        ]
        label: Any = tag("span", plain(sample.prompt), tag("small", " · ".join(filter(None, notes))))
        menu = marks and marks_menu("draft_kind", json.dumps(kind.id), range(1, sets.MOST_MARKS + 1), marks)
        return tag(
            "li",
            checkbox(label, "draft_kind", bool(marks), kind.id),
            tag("div.cl-row", menu, button(_("Preview"), "draft_preview", kind.id, aria_expanded=shown)),
            shown and tag("div.cl-part.cl-stack", posed(asked := as_asked(sample, "")), solution(asked, open=True)),
            data_key=kind.id,
        )


def size(marks: list[int]) -> str:
    return ngettext("{n} question", "{n} questions", len(marks)) + " · " + ngettext("{n} mark", "{n} marks", sum(marks))
