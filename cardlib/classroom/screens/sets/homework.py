"""A pupil answers the set in a link, on the static site or a hub, and saves a file for their teacher."""

import time
from functools import partial
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom.names import folded
from cardlib.classroom.screens.sets.sheet import Item, Sheet
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises import BrokenLesson
from cardlib.exercises.definition import ANY_AGE
from cardlib.locale import _, language
from cardlib.storage import hand_in
from cardlib.widgets.controls import button
from cardlib.widgets.course.drafts import Draft
from cardlib.widgets.course.handing_in import name_form, saved_note, typed_name
from cardlib.widgets.course.part import panel


class Homework(Sheet):
    """The set in the page's address, or in `link`. The work stays here until the pupil sends the file."""

    name, handed = "", ""
    set: QuestionSet | None = None

    def __init__(self, link: str = "", **options: Any) -> None:
        self.link, self.problem = link.rpartition("set=")[2], ""
        super().__init__(**options)

    def opened(self) -> None:
        try:
            if code := self.link or self.query.get("set") or self.recall("homework"):
                self.kinds = (given := QuestionSet.read(code)).kinds()
                self.set = given
                self.keep("homework", code)
                if name := self.recall(f"homework:{given.seed}"):
                    self.do_name({"name": name})
        except BrokenLesson:  # whose message quotes the lesson's code, and so perhaps an answer
            self.problem = _("This page is not working just now. Tell your teacher, or choose another page.")
        except Refusal as refusal:
            self.problem = str(refusal)

    def do_name(self, form: Any) -> None:
        """Brothers and sisters may share a browser: each name has its own numbers and answers."""
        if not (given := self.set):
            return
        self.name, self.key, self.handed = "" if form is None else typed_name(form), "", ""
        self.keep(f"homework:{given.seed}", self.name)
        if version := folded(self.name):
            items = [
                Item(partial(given.question, kind, version), marks, (kind.lesson.ages if kind.lesson else ANY_AGE)[1])
                for kind, marks in zip(self.kinds, given.marks, strict=True)
            ]
            self.begin(f"homework:{given.seed}:{version}", given.title, items)

    def saved(self) -> dict[int, Draft]:
        kept = self.recall(self.key, {})
        return {int(place): Draft(one["steps"][0][1], one["language"], one["text"]) for place, one in kept.items()}

    def save(self, place: int, entry: Any) -> None:
        draft = Draft.of(self.questions[place], entry)
        step = ["answer", entry, draft.language, int(time.time())]
        one = {"language": draft.language, "text": draft.text, "steps": [step]}  # as in a hand-in
        self.keep(self.key, self.recall(self.key, {}) | {str(place): one})
        self.handed = ""

    def do_hand_in(self, _value: object) -> None:
        if self.key and self.set:
            blank = {"seed": "", "deck": [], "language": language(), "text": "", "steps": []}
            kept = self.recall(self.key, {})
            asked = [{"kind": kind.id, **blank, **kept.get(str(place), {})} for place, kind in enumerate(self.kinds)]
            self.handed, content, mime = hand_in.write(
                self.name, self.title, browser=self.browser, set=self.set.seed, questions=asked
            )
            self.download(self.handed, content, mime)

    def draw(self) -> Markup:
        if self.key:
            how = _("“Hand in” saves one small file. Send it to your teacher in the usual way.")
            ending = tag("p", how), tag("div", button(_("Hand in"), "hand_in", main=True)), saved_note(self.handed)
            who = tag("div.cl-row.cl-spread", tag("b", tag("bdi", self.name)), button(_("I am somebody else"), "name"))
            return tag("div.cl-stack", who, tag("div", self.sheet(*ending)))
        if self.set:
            return panel(tag("bdi", self.set.title), name_form("name", _("Start")))
        return (
            tag("p.cl-note", self.problem or _("Open the link that your teacher gave you.")) if self.owner else Markup()
        )
