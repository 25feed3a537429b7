"""What tests, homework and questions for everyone say about skills. A teacher's mark stands in for cardlib's."""

from collections import defaultdict
from collections.abc import Iterator

from cardlib.classroom import assignments, pupils, results
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.results import Scored
from cardlib.storage.database import database
from cardlib.unit.tracing import Answer

_JUDGED = ("right", "part", "wrong")  # a blank may only mean that time ran out


def _in_attempt(assignment: Assignment, scored: Scored) -> Iterator[Answer]:
    for (kind, _worth), mark in zip(assignment.set.items, scored.marks, strict=True):
        if mark.outcome in _JUDGED:
            yield Answer(scored.attempt.at, kind, mark.outcome == "right", mark.mistake)


def in_sets(class_id: int) -> defaultdict[str, list[Answer]]:
    """By owner. Of each set, the attempt that counts."""
    found = defaultdict[str, list[Answer]](list)
    for assignment in assignments.in_gradebook(class_id):
        for owner, result in results.of(assignment).items():
            found[owner] += _in_attempt(assignment, result.counted) if result.counted else ()
    return found


def to_class_questions(owner: str) -> list[Answer]:
    """Those that can no longer be changed."""
    sql = "SELECT at, kind, is_right, mistake FROM class_answers JOIN class_questions ON id = question_id"
    rows = database().rows(f"{sql} WHERE owner = ? AND closed", owner)
    return [Answer(at, kind, bool(right), mistake) for at, kind, right, mistake in rows]


def shown_to(owner: str) -> list[Answer]:
    """Without the sets whose marks are not released, which a pupil could otherwise read from their skills."""
    found, pupil = to_class_questions(owner), pupils.with_token(owner)
    for assignment in assignments.done_by(pupil) if pupil else ():
        counted = results.for_pupils_eyes(assignment, owner).counted
        if counted and (assignment.state == "released" or counted.attempt.released):
            found += _in_attempt(assignment, counted)
    return found
