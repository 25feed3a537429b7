"""When two names are merged, their answers to one set go on in one attempt. Undoing the merge takes it apart."""

from collections.abc import Callable, Iterator
from typing import Any

from cardlib.classroom import assignments, attempts, homework, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import CHOSEN, Attempt
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage.database import database


def _times(attempt: Attempt) -> dict[int, float]:
    """When each answer was given, by place. A blank counts only if the teacher has marked it."""
    answers = attempt.answers().items()
    return {place: one.given_at for place, one in answers if one.result != "blank" or one.changed is not None}


def _brought(parts: list[Attempt]) -> set[int]:
    """The places at which the earlier attempt has the newer answer, or the only one. `parts` has one attempt or two."""
    earlier, later = _times(parts[0]), _times(parts[-1])
    return {place for place, given_at in earlier.items() if place not in later or given_at > later[place]}


def _last_will_do(assignment: Assignment, parts: list[Attempt], owner: str) -> bool:
    later, is_over = parts[-1], all(one.handed_in for one in parts)
    if attempts.last_answered(parts) not in (later, None):  # the pupil would go on in the other
        return False
    can_change = not is_over or (later.answered and assignment.taking)  # homework can be taken back
    return not _brought(parts) and (not can_change or (later.owner == owner and later.handed_in == is_over))


def _whole_of(assignment: Assignment, parts: list[Attempt], owner: str) -> Attempt:
    """The work goes on in a new attempt, so that each name keeps its own. Each answer keeps its question."""
    earlier, later, brought = parts[0], parts[-1], _brought(parts)
    is_over = earlier.handed_in and later.handed_in
    asked: versions.Questions = {}
    for attempt, places in ((later, range(len(assignment.marks))), (earlier, brought)):
        if version := versions.of_attempt(assignment, attempt):
            asked |= {place: one for place, one in version.kept().items() if place in places}
    version = versions.add(assignment, owner, "merged", versions.secret_name(), asked)
    answers = later.answers() | {place: one for place, one in earlier.answers().items() if place in brought}
    whole = attempts.add(assignment.id, owner, later.source, version.name, answers)
    answered = max((one.answered for one in parts if one.answered), default=None)
    for part in parts:
        if assignment.is_late(part.answered) == assignment.is_late(answered):
            database().rows("UPDATE scripts SET part_of = ? WHERE id = ?", whole.id, part.id)
            if part.standing == CHOSEN:  # the teacher's choice follows the work
                database().rows("UPDATE scripts SET standing = ? WHERE id = ?", CHOSEN, whole.id)
    sql = "UPDATE scripts SET handed_in = ?, released = ?, answered = ? WHERE id = ?"
    database().rows(sql, is_over, earlier.released or later.released, answered, whole.id)
    return whole


def _entries(attempt: Attempt) -> list[list[Any]]:
    return [[place, answer.asked.text, answer.entry] for place, answer in attempt.answers().items()]


def check_homework(assignment: Assignment, people: tuple[Pupil, Pupil]) -> None:
    """One name's marks would show the solutions to questions that the other can still answer."""
    begun = [(pupil, one) for pupil in people if (one := attempts.latest_from_home(assignment.id, pupil.owner))]
    at_work = [pupil for pupil, one in begun if not one.handed_in]
    if at_work and any(one.handed_in and homework.hand_in_is_final(assignment, one.owner) for _pupil, one in begun):
        words = _("{name} is still doing “{title}”, whose marks are out. Wait for them, or take no more answers to it.")
        raise Refusal(words.format(name=at_work[0].name, title=assignment.set.title))


def _latest_on_time(assignment: Assignment, owner: str) -> Attempt | None:
    every = attempts.of(assignment.id, owner)
    return attempts.last_answered(one for one in every if not assignment.is_late(one.answered))


def _to_join(assignment: Assignment, source: Pupil, target: Pupil) -> Iterator[list[Attempt]]:
    """Lists of parts. Homework that was on time is also put together by itself, if either name has gone on late."""

    def parts(find: Callable[[str], Attempt | None]) -> list[Attempt]:
        own, other = find(source.owner), find(target.owner)
        return sorted(filter(None, (own, other))) if own else []

    on_screen = parts(lambda owner: attempts.latest(assignment.id, owner, "screen"))
    on_time = parts(lambda owner: _latest_on_time(assignment, owner))
    from_home = parts(lambda owner: attempts.latest_from_home(assignment.id, owner))
    if on_screen and not _last_will_do(assignment, on_screen, target.owner):
        yield on_screen
    if len(on_time) == 2 and on_time != from_home:
        yield on_time
        yield from_home  # always, so that the pupil goes on in an attempt that has both names' answers
    elif from_home and not _last_will_do(assignment, from_home, target.owner):
        yield from_home


def put_together(assignment: Assignment, source: Pupil, target: Pupil) -> list[dict[str, Any]]:
    """Gives a record of each attempt that it makes. `take_apart` must have the latest first."""
    made = []
    for parts in _to_join(assignment, source, target):
        whole, ids = _whole_of(assignment, parts, target.owner), {one.owner: one.id for one in parts}
        record = {"set": assignment.id, "id": whole.id, "entries": _entries(whole)}
        made.append(record | {"source": ids[source.owner], "target": ids.get(target.owner)})
    return made


def _carries_on(attempt: Attempt, whole: Attempt, entries: list[list[Any]]) -> bool:
    """It is `whole`, or has taken `whole`'s entries over: as late homework does, or a later merge."""
    is_alike = (attempt.source, bool(attempt.answered)) == (whole.source, bool(whole.answered))
    has_entries = attempt.version == whole.version or any(entry in entries for entry in _entries(attempt))
    return attempt.id >= whole.id and is_alike and has_entries


def _done_since(attempt: Attempt, whole: Attempt, entries: list[list[Any]]) -> set[int]:
    """The places with an entry that the merge did not make, or with one that the pupil has since given again."""
    changed = {entry[0] for entry in _entries(attempt) if entry not in entries}
    return changed | {place for place, answer in attempt.answers().items() if answer.given_at > whole.at}


def take_apart(together: dict[str, Any], owner: str) -> None:
    """An attempt with both names' answers stays only if the pupil has gone on in it, and then with theirs alone."""
    rows, assignment = database().rows, assignments.find(together["set"])
    every = {one.id: one for one in attempts.of(together["set"], owner)}
    whole, own = every.get(together["id"]), every.get(together["target"])
    if not (assignment and whole):
        return
    mixed = [one for one in every.values() if _carries_on(one, whole, together["entries"])]
    if whole.answered and mixed[-1].handed_in and homework.hand_in_is_final(assignment, owner):
        parts = together["source"], together["target"]  # whose solutions have been shown
        rows("UPDATE scripts SET handed_in = 1 WHERE id IN (?, ?)", *parts)
    rows("UPDATE scripts SET part_of = NULL WHERE part_of = ?", whole.id)
    for attempt in mixed:
        if done_since := _done_since(attempt, whole, together["entries"]):
            places = set(range(len(assignment.marks))) - done_since
            _put_own_answers_back(attempt, own, places)
            _put_own_questions_back(assignment, attempt, own, places)
            rows("UPDATE scripts SET part_of = coalesce(part_of, ?) WHERE id = ?", attempt.id, together["target"])
            if own and own.handed_in and own.source == "screen":  # it was open again only for the other name's sake
                attempt.hand_in()
        else:
            if own and attempt.handed_in:
                own.hand_in()
            rows("DELETE FROM scripts WHERE id = ?", attempt.id)
    for unused in {one.version for one in mixed} - {one.version for one in attempts.of(assignment.id)}:
        rows("DELETE FROM versions WHERE set_id = ? AND name = ? AND use = 'merged'", assignment.id, unused)


def _put_own_answers_back(attempt: Attempt, own: Attempt | None, places: set[int]) -> None:
    """At these places, an attempt gets the answers that its pupil had before the merge, in `own`."""
    answers = own.answers() if own else {}
    for place in places:
        database().rows("DELETE FROM script_answers WHERE script_id = ? AND place = ?", attempt.id, place)
        if place in answers:
            attempt.keep(place, answers[place])


def _put_own_questions_back(assignment: Assignment, attempt: Attempt, own: Attempt | None, places: set[int]) -> None:
    """In a new version, so that a page which still shows the other name's questions is seen to be out of date."""
    use = "homework" if attempt.answered else "test"
    dealt = (one for one in versions.every(assignment) if (one.owner, one.use) == (attempt.owner, use))
    mixed = versions.of_attempt(assignment, attempt)
    own_version = versions.of_attempt(assignment, own) or next(dealt, mixed)
    new = versions.add(assignment, attempt.owner, "merged", versions.secret_name(), {})
    sql = """INSERT INTO version_questions SELECT ?, place, wording, question, earlier
        FROM version_questions WHERE version_id = ? AND place = ?"""
    for place in range(len(assignment.marks)):
        if source := own_version if place in places else mixed:
            database().rows(sql, new.id, source.id, place)
    database().rows("UPDATE scripts SET version = ? WHERE id = ?", new.name, attempt.id)
