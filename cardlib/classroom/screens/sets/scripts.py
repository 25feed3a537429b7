"""Marked answers as they were given, for the pupil once they are released and for the teacher."""

import json
from itertools import groupby
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import exports, own_words
from cardlib.classroom.attempts import Answer
from cardlib.classroom.results import Mark
from cardlib.locale import _, ngettext
from cardlib.storage import questions
from cardlib.storage.database import database
from cardlib.storage.questions import KeptQuestion
from cardlib.widgets.controls import fold
from cardlib.widgets.course.explain import usual_prompt
from cardlib.widgets.course.part import is_card

SIGNS = {"right": "✓", "part": "◐", "wrong": "✗", "doubt": "?", "blank": "·", "void": "–"}


def posed(asked: KeptQuestion) -> Markup:
    options = [tag("li", Markup(label), class_=not is_card(label) and "cl-worded") for label in asked.options]
    listed = bool(options) and tag("ul.cl-offered", options)
    return tag("div.cl-stack", Markup(asked.html), listed, lang=asked.language or None)


def solution(asked: KeptQuestion, open: bool = False) -> Markup:
    working = tag("div.cl-stack", Markup(asked.solution), lang=asked.language, data_solution=True)
    return fold(_("Solution"), working, open=open) if asked.solution else Markup()


def _verdict(result: str, given: str | None, mistake: str | None, feedback: str | None) -> Markup:
    said = [SIGNS.get(result, ""), " ", exports.outcomes()[result].capitalize()]
    return tag(
        "div",
        tag("b", said),
        given and [" · ", tag("span.cl-written", _("Answer given: {entry}", entry=given))],
        mistake and tag("div", _("Mistake: {name}", name=exercises.mistake_label(mistake))),
        feedback and tag("div", Markup(feedback)),
        class_={"right": "cl-good", "wrong": "cl-bad"}.get(result, "cl-note"),
    )


def marked_question(place: int, answer: Answer, mark: Mark, marks: Any) -> Markup:
    """`marks` stands beside its number. What cardlib said of an answer goes once the teacher has marked it."""
    feedback = None if mark.by_teacher or mark.outcome == "void" else answer.feedback
    was_judged = mark.by_teacher and answer.result in ("right", "wrong")
    instead = was_judged and [" ", _("cardlib gave {n}.", n=answer.marks)]
    return tag(
        "section.cl-panel.cl-stack.cl-part",
        tag("div.cl-row.cl-spread", tag("h3", _("Question {n}", n=place + 1)), marks),
        posed(answer.asked),
        _verdict(mark.outcome, answer.given, mark.mistake, feedback),
        mark.by_teacher and tag("p.cl-soft", _("The teacher gave this mark."), instead),
        solution(answer.asked, open=mark.outcome != "right"),
        data_key=f"question-{place}",
    )


def total(earned: int, most: int, unmarked: int) -> Markup:
    waiting = bool(unmarked) and tag("p", ngettext("{n} to be marked", "{n} to be marked", unmarked))
    return tag("div", tag("p.cl-figure", f"{earned} / {most}", data_total=earned), waiting)


def lesson_record(owner: str, lesson: int) -> list[Markup]:
    """Each question of a lesson with all that was done with it, and then the pupil's code and sentences."""
    sql = (
        "SELECT kind, round, action, entry, given, mistake FROM steps WHERE owner = ? AND lesson = ? "
        "AND action != 'start' ORDER BY min(id) OVER (PARTITION BY kind, round), id"
    )
    shown = []
    for (kind, round), steps in groupby(database().rows(sql, owner, lesson), lambda step: step[:2]):
        asked = questions.recall(owner, lesson, kind, round) or KeptQuestion("")
        done = [
            _verdict(action, given or (json.loads(entry) if entry[0] == '"' else None), mistake, None)
            for *_which, action, entry, given, mistake in steps
        ]
        lost = tag("p.cl-soft", kind, " · ", _("The question itself was not kept."))
        shown.append(join(posed(asked) if asked.html else lost, done, solution(asked)))
    for piece in own_words.of(owner, lesson):
        shown.append(
            join(
                tag("h3", usual_prompt(piece.name)), tag("pre" if piece.sort == "code" else "p.cl-written", piece.text)
            )
        )
    return [tag("section.cl-panel.cl-stack.cl-part", one) for one in shown]
