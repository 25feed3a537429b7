"""Homework that is done on a school's server. Each answer goes straight into an attempt, and so into the gradebook."""

import time
from datetime import date, timedelta
from typing import Any

from cardlib.classroom import assignments, attempts, entering, public, pupils, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Attempt
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.versions import Version
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import database

PAGE = "my-homework"  # the notebook in which pupils do it


def usual_due() -> date:
    return date.today() + timedelta(weeks=1)


def given_to(pupil: Pupil) -> list[Assignment]:
    """What is due first comes first."""
    return sorted(assignments.homework_for(pupil), key=lambda one: str(one.due)) if public.address() else []


def is_handed_in(assignment: Assignment, owner: str) -> bool:
    attempt = attempts.latest_from_home(assignment.id, owner)
    return bool(attempt and attempt.handed_in)


def to_do(pupil: Pupil) -> list[Assignment]:
    return [one for one in given_to(pupil) if not is_handed_in(one, pupil.owner)]


def version_of(assignment: Assignment, pupil: Pupil) -> Version:
    begun = attempts.latest_from_home(assignment.id, pupil.owner)
    return versions.of_attempt(assignment, begun) or versions.for_home(assignment, pupil)


def _still_open(set_id: int, owner: str) -> Assignment:
    pupil = pupils.with_token(owner)
    for assignment in to_do(pupil) if pupil else ():
        if assignment.id == set_id:
            return assignment
    raise Refusal(_("This homework is handed in or closed, so that last change did not count."))


def _begin(assignment: Assignment, owner: str, version: Version, earlier: Attempt | None) -> Attempt:
    attempt = attempts.add(assignment.id, owner, "file", version.name, earlier.answers() if earlier else {})
    database().rows("UPDATE scripts SET handed_in = 0, answered = at WHERE id = ?", attempt.id)
    return attempt


def answer(assignment: Assignment, owner: str, version: Version, place: int, entry: Any) -> None:
    """The first answer after the due date goes into a new attempt, so what was done on time stands as it was."""
    marked = entering.marked(assignment, owner, version, place, entry)
    with database().transaction():
        assignment, now = _still_open(assignment.id, owner), time.time()
        attempt = attempts.latest_from_home(assignment.id, owner)
        entering.check_version(assignment, owner, version, attempt)
        if attempt and assignment.is_late(now) and not assignment.is_late(attempt.answered):
            attempt.hand_in()
            attempt = _begin(assignment, owner, version, attempt)
        attempt = attempt or _begin(assignment, owner, version, None)
        attempt.answer(place, marked)
        database().rows("UPDATE scripts SET answered = max(answered, ?) WHERE id = ?", now, attempt.id)


def hand_in(assignment: Assignment, owner: str, version: Version) -> None:
    with database().transaction():
        assignment = _still_open(assignment.id, owner)
        (attempts.latest_from_home(assignment.id, owner) or _begin(assignment, owner, version, None)).hand_in()


def hand_in_is_final(assignment: Assignment, owner: str) -> bool:
    """The pupil has seen their marks, or will on handing in."""
    return assignment.state == "released" or any(one.released for one in attempts.of(assignment.id, owner))


def take_back(set_id: int, pupil: Pupil) -> None:
    """The pupil goes on with what they had handed in."""
    with database().transaction():
        for assignment in given_to(pupil):
            attempt = attempts.latest_from_home(assignment.id, pupil.owner)
            if assignment.id == set_id and attempt and not hand_in_is_final(assignment, pupil.owner):
                attempt.hand_in(False)
