"""Marking a hand-in, and keeping what it holds under a pupil. Nothing in a file is trusted or run.

Marking can take seconds, so it writes nothing. Only `keep` needs the data file's lock.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardlib.art.markup import tag
from cardlib.classroom import attempts, marking, own_words, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Answer
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.classroom.names import folded
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Kind, Lesson, Question, Written
from cardlib.exercises.questions import MOST_TYPED
from cardlib.games.cards import Deck
from cardlib.locale import language, speaking
from cardlib.storage import progress, questions
from cardlib.storage.database import database
from cardlib.storage.hand_in import Damaged, HandIn
from cardlib.storage.pieces import Piece
from cardlib.storage.questions import KeptQuestion
from cardlib.widgets.course.records import as_asked, feedback


def _last_entry(question: dict[str, Any]) -> Any:
    return question["steps"][-1][1] if question["steps"] else None


def is_empty(work: HandIn) -> bool:
    if work["lesson"]:
        return not (work["guess"] or work["pieces"] or any(one["steps"] for one in work["questions"]))
    return all(marking.is_blank(_last_entry(one)) for one in work["questions"])


@dataclass(frozen=True)
class MarkedSet:
    assignment: Assignment
    version: str
    asked: versions.Questions
    answers: dict[int, Answer]

    @property
    def other_questions(self) -> int:
        """How many of its questions are not those that the set asks."""
        return sum(not answer.asked.answer and answer.result != "blank" for answer in self.answers.values())

    def keep(self, owner: str, file_id: int) -> dict[str, Any]:
        """A file that was taken back from another pupil keeps its place in the order, and the teacher's marks."""
        versions.keep_homework(self.assignment, owner, self.version, self.asked)
        if taken_back := attempts.from_file(file_id):
            database().rows("UPDATE scripts SET owner = ? WHERE id = ?", owner, taken_back.id)
            attempt = taken_back._replace(owner=owner)
        else:
            attempt = attempts.add(self.assignment.id, owner, "file", self.version, self.answers, file_id)
        attempt.take_teachers_marks()
        return {}


def _as_the_file_asks(fixed: FixedQuestion | None, one: dict[str, Any]) -> FixedQuestion | None:
    """The set's own question, or else the lesson's, as the site may have been built since the lesson was edited."""
    if fixed is None or fixed.text(one["language"]) == one["text"]:
        return fixed
    try:
        today = fixed.drawn_again(Lessons())
    except Refusal:
        return None
    return today if today.text(one["language"]) == one["text"] else None


def _set_answer(fixed: FixedQuestion | None, one: dict[str, Any], worth: int) -> Answer:
    entry = _last_entry(one)
    if marking.is_blank(entry):
        return marking.marked(fixed.question(), None) if fixed else Answer(KeptQuestion("", language()))
    if asked := _as_the_file_asks(fixed, one):
        return marking.marked(asked.question(), entry, worth)
    other = KeptQuestion("", language(), one["text"], html=str(tag("p.cl-written", one["text"])))
    words = [str(n + 1 if type(n) is int else n) for n in (entry if isinstance(entry, list) else [entry])]
    return Answer(other, "doubt", entry=entry, given=", ".join(words)[:MOST_TYPED])


def mark_set(work: HandIn, assignment: Assignment) -> MarkedSet:
    """The numbers are drawn from the name in the file, so another pupil's answers do not fit them."""
    if [one["kind"] for one in work["questions"]] != [kind for kind, _marks in assignment.set.items]:
        raise Damaged
    version, answers = folded(work["name"]), {}
    asked = versions.at_home(Lessons(), assignment, version)
    for place, one in enumerate(work["questions"]):
        with speaking(one["language"]):
            answers[place] = _set_answer(asked.get(place), one, assignment.set.marks[place])
    return MarkedSet(assignment, version, asked, answers)


class _Step(NamedTuple):
    action: str
    answer: Answer
    language: str
    at: float


class _Worked(NamedTuple):
    """One question of a lesson, and what was done with it until it was finished."""

    kind: str
    asked: KeptQuestion
    steps: list[_Step]


@dataclass(frozen=True)
class MarkedLesson:
    lesson: int
    guess: str
    pieces: list[Piece]
    worked: list[_Worked]
    other_questions: int  # questions that the lesson here does not ask

    def keep(self, owner: str, file_id: int) -> dict[str, Any]:
        """Gives what it added besides steps, for `take_back`."""
        is_first_guess = bool(self.guess) and progress.prediction(owner, self.lesson) is None
        if is_first_guess:
            progress.predict(owner, self.lesson, self.guess)
        added = [piece for piece in self.pieces if own_words.add(owner, self.lesson, piece)]
        [(last_step,)] = database().rows("SELECT coalesce(max(id), 0) FROM steps")
        for one in self.worked:
            self._add_steps(owner, one)
        database().rows("UPDATE steps SET file_id = ? WHERE id > ?", file_id, last_step)
        return {"guess": self.guess, "guessed first": is_first_guess, "pieces": added}

    def _add_steps(self, owner: str, one: _Worked) -> None:
        """A question that came in an earlier file gets only the steps that are new."""
        rows, mine = database().rows, "WHERE owner = ? AND lesson = ? AND kind = ?"
        which = owner, self.lesson, one.kind
        known = rows(f"SELECT round FROM questions {mine} AND seed = ?", *which, one.asked.seed)
        rounds = f"SELECT round FROM steps {mine} UNION ALL SELECT round FROM questions {mine}"
        [(round,), *_more] = known or rows(f"SELECT coalesce(max(round) + 1, 0) FROM ({rounds})", *which, *which)
        sql = f"SELECT action FROM steps {mine} AND round = ? AND action != 'start'"
        done = [action for (action,) in rows(sql, *which, round)] if known else []
        questions.keep(*which, round, one.asked)
        if "right" in done or "solution" in done:
            return
        for action, answer, code, at in one.steps[len(done) :]:
            with speaking(code):
                progress.add_step(
                    *which,
                    round,
                    action,
                    answer.entry,
                    answer.mistake,
                    given=answer.given,
                    feedback=answer.feedback,
                    at=at,
                )


def _as_in_a_lesson(question: Question, answer: Answer) -> tuple[str, Answer]:
    """There, words wait for no teacher: alone they earn the model answer, and in a part they do not count."""
    if isinstance(question, Written):
        return "solution", answer._replace(feedback="")
    if question.needs_a_teacher and answer.result == "doubt":
        with suppress(Unreadable):
            verdict = question.judge(answer.entry)
            return "right" if verdict.right else "wrong", answer._replace(feedback=str(feedback(verdict)))
    return "right" if answer.result == "right" else "wrong", answer


def _worked(one: dict[str, Any], kind: Kind) -> _Worked | None:
    """None if the lesson here asks something else."""
    with speaking(one["language"]):
        question = kind.draw(one["seed"], deck := Deck.of(one["deck"] or None))
        asked = as_asked(question, one["seed"], deck)
    if one["text"] not in ("", asked.text):
        return None
    steps = []
    for action, entry, code, at in one["steps"]:
        with speaking(code):
            answer = marking.marked(question, entry if action == "answer" else None, asked=asked)
            if action == "answer":
                action, answer = _as_in_a_lesson(question, answer)
        steps.append(_Step(action, answer, code, at))
        if steps[-1].action in ("right", "solution"):
            break
    return _Worked(kind.id, asked, steps)


def mark_lesson(work: HandIn, lesson: Lesson) -> MarkedLesson:
    kinds, prediction = {kind.id: kind for kind in lesson.kinds}, lesson.prediction()
    each = [_worked(one, kinds[one["kind"]]) for one in work["questions"] if one["kind"] in kinds]
    worked = [one for one in each if one]
    guess = work["guess"] if prediction and work["guess"] in prediction.values else ""
    pieces = [Piece(*piece) for piece in work["pieces"]]
    return MarkedLesson(lesson.number, guess, pieces, worked, len(work["questions"]) - len(worked))


def take_back_lesson(owner: str, lesson: int, file_id: int, added: dict[str, Any]) -> None:
    rows, mine = database().rows, "owner = ? AND lesson = ?"
    sql = f"DELETE FROM steps WHERE {mine} AND file_id = ? RETURNING kind, round"
    for kind, round in set(rows(sql, owner, lesson, file_id)):
        question, which = f"{mine} AND kind = ? AND round = ?", (owner, lesson, kind, round)
        if not rows(f"SELECT 1 FROM steps WHERE {question}", *which):
            rows(f"DELETE FROM questions WHERE {question}", *which)
    if added["guessed first"]:
        rows(f"DELETE FROM predictions WHERE {mine} AND choice = ?", owner, lesson, added["guess"])
    for piece in added["pieces"]:
        own_words.take_back(owner, lesson, Piece(*piece))
