"""Which of a pupil's attempts at a set counts, and what it earned. Every screen and every file asks `of`."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from cardlib.classroom import attempts
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import CHOSEN, PASSED_OVER, Attempt
from cardlib.storage.database import database


class Mark(NamedTuple):
    """How one question of an attempt stands."""

    outcome: str  # right, part, wrong, blank, void, or doubt: it waits for the teacher
    earned: int
    by_teacher: bool
    mistake: str | None


@dataclass(frozen=True)
class Scored:
    attempt: Attempt
    marks: list[Mark]  # one for each question
    is_empty: bool  # it has neither an answer nor a mark
    is_late: bool

    @property
    def could_count(self) -> bool:
        return not self.is_empty and not self.attempt.removed

    @property
    def earned(self) -> int:
        return sum(mark.earned for mark in self.marks)

    @property
    def unmarked(self) -> list[int]:
        """The places of the questions that wait for the teacher."""
        return [place for place, mark in enumerate(self.marks) if mark.outcome == "doubt"]


@dataclass(frozen=True)
class Result:
    attempts: list[Scored]  # in the order of arrival, with the empty and the removed
    first: Scored | None
    counted: Scored | None
    unmarked: int  # answers that wait for the teacher, and could change what counts

    @property
    def under_way(self) -> Scored | None:
        """The homework that the pupil has yet to hand in. An earlier attempt may be the one that counts."""
        last = attempts.last_answered(one.attempt for one in self.attempts)
        return next((one for one in self.attempts if one.attempt == last and not one.attempt.handed_in), None)

    def number(self, one: Scored) -> int:
        """From 1, as the teacher sees it."""
        return self.attempts.index(one) + 1

    def whole_of(self, part: Scored) -> Scored | None:
        """The attempt into which a merge has put this one's answers, unless that is removed, or it alone is late."""
        kept = (one for one in self.attempts if not one.attempt.removed and one.is_late == part.is_late)
        return next((one for one in kept if one.attempt.id == part.attempt.part_of), None)


NO_RESULT = Result([], None, None, 0)
_NO_ANSWER = ("blank", 0, None, None)


def _mark(source: str, worth: int, result: str, marks: int, changed: int | None, mistake: str | None) -> Mark:
    if not worth:
        return Mark("void", 0, False, None)
    if changed is None:
        outcome = "part" if result == "wrong" and marks else result
        return Mark("doubt" if source == "paper" else outcome, marks, False, mistake)
    if changed == worth:
        return Mark("right", changed, True, None)
    return Mark("part" if changed else "wrong", changed, True, mistake)


def _as_merged(part: Scored, every: list[Scored]) -> Scored:
    """The last of the attempts into which one merge after another has put this one's answers."""
    whole, next_id = part, part.attempt.part_of
    for one in every:  # each whole arrives after its parts
        if one.attempt.id == next_id:
            next_id = one.attempt.part_of
            if one.could_count and one.is_late == part.is_late:  # what was done on time stands by itself
                whole = one
    return whole


def _result(every: list[Scored], worth: list[int]) -> Result:
    """The teacher's choice counts, or else the best, so no new attempt can lower a mark.

    A tie goes to one that was on time, and then to the latest.
    """
    real = [one for one in every if one.could_count]
    if not real:
        return Result(every, None, None, 0)
    rivals = (
        [one for one in real if one.attempt.standing == CHOSEN]
        or [one for one in real if one.attempt.standing != PASSED_OVER]
        or real
    )
    counted = max(rivals, key=lambda one: (one.earned, not one.is_late, one.attempt.id))
    first = _as_merged(real[0], every)
    could_win = [one for one in rivals if one.earned + sum(worth[place] for place in one.unmarked) > counted.earned]
    unmarked = {place for one in could_win for place in one.unmarked}
    return Result(every, first, counted, len(unmarked))


def of(assignment: Assignment, owner: str | None = None) -> dict[str, Result]:
    """By owner, for everyone who has an attempt or only for this one. It reads no question, and so is quick."""
    sql = (
        "SELECT id, place, result, marks, changed, mistake FROM scripts JOIN script_answers ON script_id = id "
        "WHERE set_id = ? AND owner = coalesce(?, owner)"
    )
    answers = defaultdict[int, dict[int, tuple[str, int, int | None, str | None]]](dict)
    for attempt_id, place, result, marks, changed, mistake in database().rows(sql, assignment.id, owner):
        if result != "blank" or changed is not None:
            answers[attempt_id][place] = result, marks, changed, mistake
    worth, scored = assignment.marks, defaultdict[str, list[Scored]](list)
    for attempt in attempts.of(assignment.id, owner):
        own = answers[attempt.id]
        each = [_mark(attempt.source, most, *own.get(place, _NO_ANSWER)) for place, most in enumerate(worth)]
        if attempt.owner:  # that of a file which was taken back has none
            scored[attempt.owner].append(Scored(attempt, each, not own, assignment.is_late(attempt.answered)))
    return {pupil: _result(every, worth) for pupil, every in scored.items()}


def of_pupil(assignment: Assignment, owner: str) -> Result:
    return of(assignment, owner).get(owner, NO_RESULT)


def for_pupils_eyes(assignment: Assignment, owner: str) -> Result:
    """Without homework that they can still change, whose mark would tell them which answers are right."""
    result = of_pupil(assignment, owner)
    if not result.under_way:
        return result
    return _result([one for one in result.attempts if not one.attempt.answered], assignment.marks)
