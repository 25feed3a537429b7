"""Pupils' sentences: all of them for the teacher, and the picked ones for the projector."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import boards, reasons
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair
from cardlib.exercises import Lesson
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button, checkbox, fold
from cardlib.widgets.course.explain import ANSWER, GUESS


class Reasons:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen

    def do_pick_reason(self, change: Any) -> None:
        key, wanted = pair(change)
        reasons.pick(self.screen.group.id, self.screen.lesson.number, key, bool(wanted))

    def do_show_reasons(self, on: Any) -> None:
        reasons.show(self.screen.group.id, self.screen.lesson.number, bool(on))
        boards.clear(self.screen.group)

    def picker(self, group: Class, lesson: Lesson) -> Markup | None:
        """Every sentence, with a box to tick it for the projector. None until a pupil has written one."""
        if not (every := reasons.written(group.id, lesson.number)):
            return None
        guess, on = lesson.prediction(), bool(reasons.shown(group.id, lesson.number))
        guesses = {value: replace(guess, answer=value).shown_answer() for value in guess.values} if guess else {}

        def row(one: reasons.Reason) -> Markup:
            whose = tag("small", tag("bdi", one.pupil), one.guess in guesses and [" · ", guesses[one.guess]])
            words = tag("span", tag("span", one.text, dir="auto"), tag("br"), whose)
            return tag("li", checkbox(words, "pick_reason", one.picked, one.key), data_key=one.key)

        headings = {GUESS: _("After the guess"), ANSWER: _("After the answer")}
        lists = (
            tag("div", tag("h4", headings.get(name, name)), tag("ul", (row(one) for one in every if one.name == name)))
            for name in dict.fromkeys(one.name for one in every)
        )
        label = _("Take them off the projector") if on else _("Show the ticked ones, without names")
        show = button(label, "show_reasons", not on, disabled=not any(one.picked for one in every))
        title = ngettext("{n} reason is in", "{n} reasons are in", len(every))
        body = tag("div.cl-stack.cl-reasons", tag("div", show), tag("div.cl-columns", lists))
        return fold(title, body, data_key="reasons")

    def board(self, group: Class, lesson: Lesson) -> Markup | None:
        """The ticked sentences, without names. None unless the teacher has put them on the projector."""
        quotes = [tag("li.cl-panel", text, dir="auto") for text in reasons.shown(group.id, lesson.number)]
        return tag("ul.cl-board", quotes, aria_label=_("Our reasons"), data_key="board") if quotes else None
