"""Putting answers and marks into attempts: a pupil's in a test on screen, and the teacher's."""

from typing import Any

from cardlib.classroom import assignments, attempts, marking, pupils, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Answer, Attempt
from cardlib.classroom.fixed import FixedQuestion
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.versions import Version
from cardlib.errors import Refusal
from cardlib.locale import _, language, speaking
from cardlib.storage.database import database
from cardlib.storage.questions import KeptQuestion


def version_on_screen(assignment: Assignment, pupil: Pupil) -> Version:
    begun = attempts.latest(assignment.id, pupil.owner, "screen")
    return versions.of_attempt(assignment, begun) or versions.for_test(assignment, [pupil])[0]


def questions_changed() -> str:
    return _("Your teacher has changed your questions. Check this answer.")


def check_version(assignment: Assignment, owner: str, on_page: Version, attempt: Attempt | None = None) -> None:
    """A merge, or its undoing, may have given the pupil other questions since the page was drawn."""
    if not versions.named(assignment, owner, on_page.name) or (attempt and attempt.version != on_page.name):
        raise Refusal(questions_changed())


def marked(assignment: Assignment, owner: str, version: Version, place: int, entry: Any) -> Answer:
    """By the key as that is now, since the teacher may mend one in mid-test."""
    check_version(assignment, owner, version)
    question = versions.question(assignment, version, place).question()
    return marking.marked(question, entry, assignment.set.marks[place])


def _on_screen(assignment: Assignment, owner: str, version: Version) -> Attempt:
    """The attempt that a page with this version may write to. Call it inside the transaction that does."""
    pupil = pupils.with_token(owner)
    due = pupil and assignments.due(pupil)
    if not (due and due.id == assignment.id):
        raise Refusal(_("The test is over, so that last change did not count."))
    attempt = attempts.latest(assignment.id, owner, "screen")
    check_version(assignment, owner, version, attempt)
    return attempt or attempts.add(assignment.id, owner, "screen", version.name, {})


def answer(assignment: Assignment, owner: str, version: Version, place: int, entry: Any) -> None:
    given = marked(assignment, owner, version, place, entry)
    with database().transaction():
        _on_screen(assignment, owner, version).answer(place, given)


def hand_in(assignment: Assignment, owner: str, version: Version) -> None:
    with database().transaction():
        _on_screen(assignment, owner, version).hand_in()


def _blank(question: FixedQuestion | None) -> Answer:
    return marking.marked(question.question(), None) if question else Answer(KeptQuestion("", language()))


def script(assignment: Assignment, pupil: Pupil, attempt: Attempt | None) -> list[Answer]:
    """An answer for every question, blank where there is none. With no attempt, it is the pupil's unmarked paper."""
    places = range(len(assignment.set.items))
    if attempt is None:
        [paper] = versions.for_test(assignment, [pupil])
        return [_blank(question) for question in versions.questions(assignment, paper)]
    answers = attempt.answers()
    version = versions.of_attempt(assignment, attempt)
    asked = version.kept() if version and len(answers) < len(places) else {}
    with speaking(next((one.asked.language for one in answers.values()), language())):  # as the pupil saw them
        return [answers.get(place) or _blank(asked.get(place)) for place in places]


def mark(assignment: Assignment, pupil: Pupil, attempt: Attempt | None, marks: dict[int, int | None]) -> Attempt:
    """Give marks by place, or with None take one away. With no attempt they are for the pupil's paper."""
    answers = script(assignment, pupil, attempt)
    with database().transaction():
        attempt = attempt or attempts.latest(assignment.id, pupil.owner, "paper")
        if attempt is None:
            [paper] = versions.for_test(assignment, [pupil])
            attempt = attempts.add(assignment.id, pupil.owner, "paper", paper.name, {})
        for place, given in marks.items():
            attempt.mark(place, answers[place], given)
    return attempt
