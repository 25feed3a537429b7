"""A class's marks: a row for each pupil, and a column for each lesson that it has begun and each of its sets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from cardlib import exercises
from cardlib.classroom import assignments, classes, outlines, results
from cardlib.classroom.assignments import Assignment
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import database
from cardlib.storage.progress import IN_WORDS

OF_CLASS = "JOIN pupils USING (owner) WHERE class_id = ?"


class Score(NamedTuple):
    first: int
    eventual: int
    doubts: int = 0  # answers that wait for the teacher, and could raise `eventual`
    first_doubts: int = 0  # those that could raise `first`
    is_late: bool = False  # the attempt that counts
    is_under_way: bool = False  # it is homework that has not been handed in

    @property
    def remark(self) -> str:
        remarks = {_("late"): self.is_late, _("not handed in"): self.is_under_way}
        return ", ".join(words for words, holds in remarks.items() if holds)


class Column(NamedTuple):
    key: str  # such as "lesson 4" or "set 12"
    title: str
    most: int
    scores: dict[str, Score]  # by owner
    day: date | None = None
    due: date | None = None


def column_key(assignment: Assignment) -> str:
    return f"set {assignment.id}"


def title_in(class_id: int, assignment: Assignment) -> str:
    """The set of a class that a pupil has left says which class that is, unless it has been deleted."""
    other = assignment.class_id != class_id and not assignment.inherited and classes.find(assignment.class_id)
    return f"{assignment.set.title} ({other.name})" if other else assignment.set.title


def _lessons(class_id: int) -> Iterator[Column]:
    """A kind of question counts once. It counts first if the very first thing done with it was a right answer.

    Exam questions count once the class has begun them. A question that is answered in words does not count.
    """
    sql = (
        "SELECT lesson, owner, kind, min(steps.id), min(CASE action WHEN 'right' THEN steps.id END) "
        f"FROM steps {OF_CLASS} AND lesson AND action != 'start' GROUP BY folded, lesson, kind"
    )
    kinds, began = defaultdict[int, set[str]](set), dict[int, int]()
    scores = defaultdict[int, dict[str, Score]](dict)
    for lesson, owner, kind, first_step, first_right in database().rows(sql, class_id):
        first, eventual, *_doubts = scores[lesson].get(owner, Score(0, 0))
        if first_right:
            eventual += 1
        if first_right == first_step:
            first += 1
        scores[lesson][owner] = Score(first, eventual)
        kinds[lesson].add(kind)
        began[lesson] = min(began.get(lesson, first_step), first_step)
    for lesson, owner in database().rows(f"SELECT DISTINCT lesson, owner FROM pieces {OF_CLASS} AND lesson", class_id):
        scores[lesson].setdefault(owner, Score(0, 0))
    in_words = {
        kind for (kind,) in database().rows(f"SELECT DISTINCT kind FROM steps {OF_CLASS} AND {IN_WORDS}", class_id)
    }
    known = {lesson.number: lesson for lesson in exercises.lessons()}
    for number in sorted(scores):
        had = outlines.kinds_since(number, began[number]) if number in began else {}
        title = f"{number}. {[*had.values()][-1]}" if had else _("Lesson {n}", n=number)
        every = kinds[number] | had.keys()
        with suppress(Refusal):  # it may have gone
            lesson = known.get(number) or exercises.lesson(number)
            title, every = f"{number}. {lesson.title()}", every | {kind.id for kind in lesson.kinds}
            exam = {kind.id for kind in lesson.kinds if kind.exam}
            if not exam & kinds[number]:
                every -= exam
        yield Column(f"lesson {number}", title, len(every - in_words), scores[number])


def _sets(class_id: int) -> Iterator[Column]:
    for one in assignments.in_gradebook(class_id):
        scores = {
            owner: Score(
                first.earned,
                counted.earned,
                result.unmarked,
                len(first.unmarked),
                counted.is_late,
                bool(result.under_way),
            )
            for owner, result in results.of(one).items()
            if (first := result.first) and (counted := result.counted)
        }
        yield Column(column_key(one), title_in(class_id, one), sum(one.marks), scores, one.day, one.due)


def columns(class_id: int) -> list[Column]:
    return [*_lessons(class_id), *_sets(class_id)]


def most_missed(class_id: int) -> list[str]:
    """The kinds of question that were answered wrongly, in lessons or in sets, those that most pupils missed first."""
    sql = f"SELECT DISTINCT kind, owner FROM steps {OF_CLASS} AND action = 'wrong'"
    missed = set(database().rows(sql, class_id))
    for one in assignments.of(class_id):
        for owner, result in results.of(one).items():
            for scored in filter(None, (result.first, result.counted)):
                marks = zip(one.set.items, scored.marks, strict=True)
                missed |= {(kind, owner) for (kind, _worth), mark in marks if mark.outcome in ("wrong", "part")}
    return [kind for kind, _pupils in Counter(sorted(kind for kind, _owner in missed)).most_common()]
