"""Marking what a pupil entered, in a test or in a file that they handed in. Nothing in a file is trusted or run."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import assignments
from cardlib.classroom.assignments import Answer, Assignment
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Kind, Question
from cardlib.exercises.questions import MOST_TYPED
from cardlib.games.cards import Deck
from cardlib.locale import _, language, speaking
from cardlib.storage import pieces, progress, questions
from cardlib.storage.database import database
from cardlib.storage.hand_in import Damaged, HandIn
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
    try:
        verdict = question.judge(entry)
    except Unreadable as reason:
        return answer._replace(feedback=str(join(str(reason))))
    result, told = "right" if verdict.right else "wrong", str(feedback(verdict))
    return answer._replace(result=result, marks=marks if verdict.right else 0, mistake=verdict.mistake, feedback=told)


def blanks(given: QuestionSet, version: str) -> list[Answer]:
    return [marked(question, None) for question in given.questions(version)]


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


def digest(work: HandIn) -> str:
    return hashlib.sha256(json.dumps(work | {"name": folded(work["name"])}, sort_keys=True).encode()).hexdigest()


def is_known(work: HandIn, class_id: int) -> bool:
    sql = "SELECT 1 FROM hand_ins JOIN pupils USING (owner) WHERE class_id = ? AND digest = ?"
    return bool(database().rows(sql, class_id, digest(work)))


def belongs_to(work: HandIn, class_id: int) -> Assignment | exercises.Lesson:
    if work["lesson"]:
        return exercises.lesson(work["lesson"])
    if found := [one for one in assignments.of(class_id) if one.set.seed == work["set"]]:
        return found[0]
    raise Refusal(_("It answers a set that this class was not given."))


def receive(work: HandIn, pupil: Pupil) -> int:
    """Mark a file and keep all of it, or none. Gives the number of questions that the lessons here do not ask."""
    about = belongs_to(work, pupil.class_id)
    with database().transaction():
        if is_known(work, pupil.class_id):
            return 0
        database().rows("INSERT INTO hand_ins VALUES (?, ?)", digest(work), pupil.owner)
        if isinstance(about, exercises.Lesson):
            return _add_to_lesson(work, about, pupil.owner)
        answers = list(_answers(work, about.set))
        last = max((step[3] for one in work["questions"] for step in one["steps"]), default=None)
        about.add(pupil.owner, "file", folded(work["name"]), answers, last)
        return sum(not answer.asked.answer for answer in answers)


def _answers(work: HandIn, given: QuestionSet) -> Iterator[Answer]:
    """The numbers are drawn from the name in the file, so another pupil's answers do not fit them."""
    if [one["kind"] for one in work["questions"]] != [id for id, _marks in given.items]:
        raise Damaged
    for one, kind, marks in zip(work["questions"], given.kinds(), given.marks, strict=True):
        entry = one["steps"][-1][1] if one["steps"] else None
        with speaking(one["language"]):
            question = given.question(kind, folded(work["name"]))
            asked = as_asked(question, "")
            if is_blank(entry) or asked.text == one["text"]:
                yield marked(question, entry, marks, asked)
            else:  # the site has another edition of the lesson
                other = KeptQuestion("", language(), one["text"], html=str(tag("p.cl-written", one["text"])))
                words = [str(n + 1 if type(n) is int else n) for n in (entry if isinstance(entry, list) else [entry])]
                yield Answer(other, "doubt", given=", ".join(words)[:MOST_TYPED])


def _add_to_lesson(work: HandIn, lesson: exercises.Lesson, owner: str) -> int:
    if (guess := lesson.prediction()) and work["guess"] in guess.values:
        progress.predict(owner, lesson.number, work["guess"])
    for piece in work["pieces"]:
        pieces.keep(owner, lesson.number, *piece)
    kinds = {kind.id: kind for kind in lesson.kinds}
    known = [one for one in work["questions"] if one["kind"] in kinds]
    return len(work["questions"]) - sum(_add_steps(one, kinds[one["kind"]], lesson.number, owner) for one in known)


def _add_steps(one: dict[str, Any], kind: Kind, lesson: int, owner: str) -> bool:
    """A question that came in an earlier file gets only the steps that are new."""
    with speaking(one["language"]):
        question = kind.draw(one["seed"], deck := Deck.of(one["deck"] or None))
        asked = as_asked(question, one["seed"], deck)
    if one["text"] not in ("", asked.text):
        return False
    rows, mine = database().rows, "WHERE owner = ? AND lesson = ? AND kind = ?"
    which = owner, lesson, kind.id
    known = rows(f"SELECT round FROM questions {mine} AND seed = ?", *which, asked.seed)
    [(round,), *_more] = known or rows(f"SELECT coalesce(max(round) + 1, 0) FROM steps {mine}", *which)
    done = [action for (action,) in rows(f"SELECT action FROM steps {mine} AND round = ?", *which, round)]
    questions.keep(*which, round, asked)
    for action, entry, code, at in one["steps"][len(done) - done.count("start") :]:
        if {"right", "solution"} & {*done}:
            break
        with speaking(code):
            answer = marked(question, entry if action == "answer" else None, asked=asked)
            done.append(action if action != "answer" else "right" if answer.marks else "wrong")
            told = {"given": answer.given, "feedback": answer.feedback, "at": at}
            progress.add_step(*which, round, done[-1], answer.entry, answer.mistake, **told)
    return True
