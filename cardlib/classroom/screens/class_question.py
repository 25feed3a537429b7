"""A pupil answers the question that their teacher has put to everyone."""

import asyncio
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import class_questions, marking, pupils
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Parts, Question
from cardlib.games.cards import COLOURS
from cardlib.locale import _
from cardlib.storage.database import StorageError
from cardlib.widgets.controls import button, colour_help, draft_fields, drafts, fold, form_fields
from cardlib.widgets.course.answering import controls
from cardlib.widgets.course.drafts import Draft, as_meant
from cardlib.widgets.course.part import YOUNG, laid_out
from cardlib.widgets.course.records import feedback
from cardlib.widgets.screen import Screen

POLL = 1.0  # seconds
DRAFT = "class question"  # saved for a pupil: the question's id, and what is typed


class ClassQuestion(Screen):
    """No verdict is shown until the teacher shows the class's answers. Until then a pupil can change theirs."""

    styles = ("../../widgets/course/part.css",)
    asked: class_questions.ClassQuestion | None = None
    unread = ""

    def opened(self) -> None:
        self._follow()
        self.start("follow", self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            with suppress(StorageError):
                before = self.asked
                if self._on_the_board() != before:
                    with self._guard():
                        self.notice = ""
                        self._follow()

    def _on_the_board(self) -> class_questions.ClassQuestion | None:
        pupil = pupils.with_token(self.owner)
        group = pupil and pupil.group()
        found = class_questions.on_the_board(group) if group else None
        return found if found and found.asked else None

    def _follow(self) -> None:
        self.asked, self.unread = self._on_the_board(), ""

    def _sent(self, asked: class_questions.ClassQuestion, question: Question) -> Any:
        given = asked.answer_of(self.owner or "")
        return given and as_meant(question, *given)

    def _entry(self, asked: class_questions.ClassQuestion, question: Question) -> Any:
        id, *draft = self.recall(DRAFT, [None])
        if id == asked.id and not asked.closed:
            return Draft(*draft).entry_for(asked.fixed.question)
        return self._sent(asked, question)

    def _open_question(self) -> tuple[class_questions.ClassQuestion, Question]:
        """The one that was on screen when the pupil pressed."""
        if self.asked is None:
            raise Refusal(_("There is no question just now."))
        return self.asked, self.asked.fixed.question()

    def _keep(self, entry: Any) -> None:
        asked, question = self._open_question()
        self.keep(DRAFT, [asked.id, *Draft.of(question, entry)])
        self.unread = ""

    def _answer(self, entry: Any) -> None:
        asked, question = self._open_question()
        if not question.accepts(entry):
            return
        self._keep(entry)
        try:
            asked.answer(self.owner or "", entry, question.judge(entry))
        except Unreadable as reason:
            self.unread = str(reason)
            verdict, share = question.grade(entry)
            if isinstance(question, Parts) and share is not None and not marking.is_blank(entry):
                asked.answer(self.owner or "", entry, verdict)  # as in a test, a part may be left blank
                self.unread = f"{_('Sent.')} {reason}"
        self.say(self.unread or _("Sent."))

    def do_draft(self, draft: object) -> None:
        if self.asked and (fields := draft_fields(draft, f"class question {self.asked.id}")):
            asked, question = self._open_question()
            self._keep(question.typed_entry(fields, lambda: self._entry(asked, question)))

    def do_type(self, form: object) -> None:
        self._answer(self._open_question()[1].typed_entry(form_fields(form)))

    def do_choose(self, place: object) -> None:
        asked, question = self._open_question()
        if (entry := question.tapped_entry(self._entry(asked, question), place)) is not None:
            (self._answer if question.one_tap_answers else self._keep)(entry)

    def do_check(self, _value: object) -> None:
        self._answer(self._entry(*self._open_question()) or [])

    def _status(self, asked: class_questions.ClassQuestion, question: Question, entry: Any) -> Markup | None:
        sent = self._sent(asked, question)
        if asked.closed and marking.is_blank(sent):
            return tag("p.cl-note", _("No answer of yours was sent in time. Look at the board."))
        if asked.closed:
            verdict, _share = question.grade(sent)
            right = asked.was_right(self.owner or "")
            opening = "✓ " + _("Yes, that’s right!") if right else "✗ " + _("Not this time. Look at the board.")
            return tag("div", tag("b", opening), " ", feedback(verdict), class_="cl-good" if right else "cl-bad")
        if self.unread:
            stands = not marking.is_blank(sent) and sent != entry and _("The answer that you sent before still stands.")
            return tag("p.cl-note", self.unread, " ", stands)
        if marking.is_blank(sent):
            return None
        if sent == entry:
            return tag("p.cl-note", tag("b", _("Sent.")), " ", _("You can change it until the answers are shown."))
        return tag("p.cl-note", _("Your change is not sent yet."))

    def draw(self) -> Markup:
        if not (asked := self.asked):
            return tag("p.cl-note", _("There is no question just now.")) if self.owner else Markup()
        question = asked.fixed.question()
        entry, young = self._entry(asked, question), asked.fixed.ages[1] <= YOUNG
        needs_sending = bool(question.labels()) and not question.one_tap_answers and not asked.closed
        body = tag(
            "div.cl-stack",
            tag("div.cl-asked", question.prompt, tabindex=-1, data_focus=True),
            question.note and tag("p.cl-soft", question.note),
            laid_out(question.pictures),
            controls(question, entry if question.accepts(entry) else None, asked.closed, young=young, submit=_("Send")),
            needs_sending and tag("div", button(_("Send"), "check", main=True)),
            self._status(asked, question, entry),
            **drafts(f"class question {asked.id}"),
        )
        help_with_colours = fold(_("Help with colours"), colour_help(COLOURS))
        return tag("section.cl-panel.cl-stack.cl-part", body, help_with_colours, style="max-width:46rem;margin:auto")
