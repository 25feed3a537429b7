"""Marking what a pupil entered, in a test or in a file that they handed in. Nothing in a file is trusted or run."""

import json
from typing import Any

from cardlib import exercises
from cardlib.classroom.attempts import Answer
from cardlib.errors import Unreadable
from cardlib.exercises import Question
from cardlib.storage import questions
from cardlib.storage.database import database
from cardlib.storage.hand_in import Damaged
from cardlib.storage.questions import KeptQuestion
from cardlib.widgets.course.records import as_asked, feedback


def is_blank(entry: Any) -> bool:
    return all(map(is_blank, entry)) if isinstance(entry, list) else entry is None or not str(entry).strip()


def unreadable(question: Question, entry: Any) -> str:
    """Why an entry cannot be read, if it cannot. Unlike marking, this says nothing of the answer."""
    try:
        question.read(entry)
    except Unreadable as reason:
        return str(reason)
    return ""


def marked(question: Question, entry: Any, marks: int = 1, asked: KeptQuestion | None = None) -> Answer:
    """What a lesson would have sent back unjudged, such as a decimal that is too round, is left to the teacher."""
    asked = asked or as_asked(question, "")
    if is_blank(entry):
        return Answer(asked)
    if not question.accepts(entry):
        raise Damaged
    answer = Answer(asked, "doubt", entry=entry, given=question.in_words(entry))
    verdict, share = question.grade(entry)
    answer = answer._replace(mistake=verdict.mistake, feedback=str(feedback(verdict)))
    if share is None:
        return answer
    return answer._replace(result="right" if verdict.right else "wrong", marks=int(marks * share))


def complete(owner: str, lesson: int | None = None) -> None:
    """Format 1 kept only a question's seed. Draw each such again, and keep it and its answers in words."""
    rows, which = database().rows, "owner = ? AND lesson = ? AND kind = ? AND round = ?"
    sql = "SELECT lesson, kind, round, seed FROM questions WHERE owner = ? AND lesson = coalesce(?, lesson)"
    bare = rows(f"{sql} AND page IS NULL", owner, lesson)
    kinds = {kind.id: kind for one in (exercises.lessons() if bare else ()) if not one.changed for kind in one.kinds}
    for number, id, round, seed in (row for row in bare if row[1] in kinds):
        question = kinds[id].draw(seed)
        with database().transaction():
            questions.keep(owner, number, id, round, as_asked(question, seed))
            for step, entry in rows(f"SELECT id, entry FROM steps WHERE {which}", owner, number, id, round):
                if question.accepts(json.loads(entry)):
                    rows("UPDATE steps SET given = ? WHERE id = ?", question.in_words(json.loads(entry)), step)
