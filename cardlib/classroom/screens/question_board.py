"""A question on the board: how many have answered, their answers by mistake, and its solution a step at a time."""

from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom import boards, class_questions, pupils
from cardlib.classroom.class_questions import ClassQuestion, Spread
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair
from cardlib.classroom.screens.sets.scripts import posed
from cardlib.exercises import Question, text
from cardlib.locale import _
from cardlib.widgets.controls import button
from cardlib.widgets.course.part import among
from cardlib.widgets.course.records import as_asked

SPREAD = 1  # as `ClassQuestion.shown` counts


def _steps(question: Question) -> list[Any]:
    return [*filter(None, question.solution), text(_("**Answer:** {answer}"), answer=question.shown_answer())]


def _bars(spread: Spread) -> Markup:
    if not spread.total:
        return tag("p.cl-note", _("Nobody answered."))
    rows = [("✓ " + _("Right"), spread.right, True)]
    for mistake, count in spread.mistakes:
        label = exercises.mistake_label(mistake) if mistake else _("another answer")
        rows.append((f"✗ {label}", count, False))
    bars = (
        tag(
            "li",
            tag("span.cl-option", label),
            tag(
                "div.cl-tally-bar",
                tag("div", style=f"width:{count / spread.total:.0%}"),
                class_=not right and "cl-other",
            ),
            tag("b.cl-votes", count),
        )
        for label, count, right in rows
    )
    return tag("ul.cl-guesses", bars, aria_label=_("Our answers"), data_spread=True)


class QuestionBoard:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen

    def do_show_up_to(self, change: Any) -> None:
        """A button names its question and what it will show, so one that is pressed twice or late does no more."""
        id, count = pair(change)
        if (asked := class_questions.on_the_board(self.screen.group)) and asked.id == id:
            asked.show(among(count, range(SPREAD, SPREAD + len(_steps(asked.fixed.question())) + 1)))

    def do_next_question(self, place: Any) -> None:
        group = self.screen.group
        class_questions.turn_to(group, among(place, range(len(boards.on(group).get("questions", ())))))

    def do_clear_board(self, _value: Any) -> None:
        class_questions.finish(self.screen.group)

    def draw(self, group: Class, asked: ClassQuestion) -> Markup:
        question = asked.fixed.question()
        *working, answer = _steps(question)
        count = max(asked.shown - SPREAD, 0)
        side = []
        if asked.asked and not asked.shown:
            here = sum(pupil.present for pupil in pupils.of(group.id))
            total = asked.spread().total
            side.append(tag("p.cl-made", _("Answers in: {n} of {all}", n=total, all=max(here, total)), role="status"))
        elif asked.asked and not count:
            side.append(_bars(asked.spread()))
        elif count:
            side.append(tag("ol.cl-solution", (tag("li", step) for step in working[:count])))
            side.append(tag("p.cl-good", answer) if count > len(working) else Markup())
        return tag(
            "section.cl-panel.cl-part.cl-class-question",
            posed(as_asked(question, "")),
            bool(side) and tag("div.cl-stack", side, aria_live="polite"),
            data_key=f"question-{asked.id}",
        )

    def buttons(self, group: Class, asked: ClassQuestion) -> list[Any]:
        board, last = boards.on(group), SPREAD + len(_steps(asked.fixed.question()))
        place, length = board.get("place", 0) + 1, len(board.get("questions", ()))
        label = _("Next step") if asked.shown else _("Show the answers")
        onward = button(label, "show_up_to", [asked.id, asked.shown + 1], main=True, disabled=asked.shown >= last)
        back = button(_("Step back"), "show_up_to", [asked.id, asked.shown - 1], disabled=asked.shown <= SPREAD)
        following = _("Question {n} of {all}", n=place + 1, all=length) + " →"
        return [
            back,
            onward,
            place < length and button(following, "next_question", place, disabled=not asked.closed, data_key="onward"),
        ]


def clear_button(group: Class) -> Markup:
    called = group.activity == class_questions.PAGE
    return button(
        _("Finish, and send everyone back") if called else _("Clear the board"), "clear_board", data_key="clear"
    )
