"""Each pupil's own questions for a set. They are fixed when it is given, and no longer depend on a name or a lesson.

Numbers are drawn from a secret, but for a homework link's, which follow the name that the pupil signs. A set also has
spare versions, from which a latecomer gets any question whose lesson has changed since.
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from cardlib.classroom import assignments, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Attempt
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.classroom.names import alphabetical, folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.sets import QuestionSet, new_seed
from cardlib.errors import Refusal
from cardlib.storage.database import database

SPARES = 6
_AT_HOME = "HOME"  # starts a version's name. A name that a pupil signs is folded, and so has no capitals.
Questions = dict[int, FixedQuestion]  # by place


@dataclass(frozen=True)
class Version:
    id: int
    owner: str | None
    use: str  # test, homework, spare, or merged: it came with a name that was merged into this pupil
    name: str  # what its numbers were drawn from
    number: int | None  # on its printed paper

    def kept(self) -> Questions:
        sql = "SELECT place, question FROM version_questions WHERE version_id = ? ORDER BY place"
        return {place: FixedQuestion.unpacked(content) for place, content in database().rows(sql, self.id)}

    def keep(self, questions: Mapping[int, FixedQuestion]) -> None:
        """A question that is there already stands."""
        rows = [(self.id, place, one.wording(), one.packed()) for place, one in questions.items()]
        with database().transaction():
            for row in rows:
                database().rows("INSERT OR IGNORE INTO version_questions VALUES (?, ?, ?, ?, NULL)", *row)


def _select(assignment: Assignment, condition: str, *values: object) -> list[Version]:
    sql = f"SELECT id, owner, use, name, number FROM versions WHERE set_id = ? AND {condition} ORDER BY id"
    return [Version(*row) for row in database().rows(sql, assignment.id, *values)]


def every(assignment: Assignment) -> list[Version]:
    return _select(assignment, "1")


def named(assignment: Assignment, owner: str, name: str) -> Version | None:
    """The one on which an attempt was made."""
    return next(iter(_select(assignment, "owner = ? AND name = ?", owner, name)), None)


def of_attempt(assignment: Assignment, attempt: Attempt | None) -> Version | None:
    return attempt and named(assignment, attempt.owner, attempt.version)


def secret_name() -> str:
    return f"#{secrets.token_hex(12)}"  # longer than anyone would sign


def add(assignment: Assignment, owner: str | None, use: str, name: str, questions: Questions) -> Version:
    with database().transaction():
        number = None
        if use == "test":
            sql = "UPDATE sets SET numbered = numbered + 1 WHERE id = ? RETURNING numbered"
            [(number,)] = database().rows(sql, assignment.id)
        sql = "INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?) RETURNING id"
        [(version_id,)] = database().rows(sql, assignment.id, owner, use, name, number)
        version = Version(version_id, owner, use, name, number)
        version.keep(questions)
    return version


def _drawn(lessons: Lessons, given: QuestionSet, name: str, place: int) -> FixedQuestion:
    return FixedQuestion.draw(lessons, given.items[place][0], given.seed_for(name), given.deck)


def _all_drawn(lessons: Lessons, given: QuestionSet, name: str) -> Questions:
    return {place: _drawn(lessons, given, name, place) for place in range(len(given.items))}


def question(assignment: Assignment, version: Version, place: int) -> FixedQuestion:
    """Format 2 kept no questions, so those of its sets are fixed here. That is refused if their lesson is broken."""
    sql = "SELECT question FROM version_questions WHERE version_id = ? AND place = ?"
    if not (kept := database().rows(sql, version.id, place)):
        version.keep({place: _drawn(Lessons(), assignment.set, version.name, place)})
        kept = database().rows(sql, version.id, place)  # another page may have got here first
    return FixedQuestion.unpacked(kept[0][0])


def questions(assignment: Assignment, version: Version) -> list[FixedQuestion]:
    return [question(assignment, version, place) for place in range(len(assignment.set.items))]


def spares(assignment: Assignment) -> list[list[FixedQuestion]]:
    found, lessons = [questions(assignment, version) for version in _select(assignment, "use = 'spare'")], Lessons()
    if len(found) < SPARES and not _changed_places(lessons, found):  # format 2 had only its unnamed paper
        for name in [secret_name() for _spare in range(SPARES - len(found))]:
            add(assignment, None, "spare", name, drawn := _all_drawn(lessons, assignment.set, name))
            found.append(list(drawn.values()))
    return found


def _is_as_its_lesson(lessons: Lessons, question: FixedQuestion) -> bool:
    with suppress(Refusal):
        return question.drawn_again(lessons).packed() == question.packed()
    return False


def _changed_places(lessons: Lessons, spare: list[list[FixedQuestion]]) -> set[int]:
    """Where the lessons no longer give what the set was made with, or its key has been mended in the set alone."""
    return {place for version in spare for place, one in enumerate(version) if not _is_as_its_lesson(lessons, one)}


def _number_old_papers(assignment: Assignment) -> None:
    """Format 2 numbered them at each printing, in the order of the names."""
    if not _select(assignment, "use = 'test' AND number IS NULL"):
        return
    with database().transaction():
        chosen = {pupil.owner for pupil in assignment.chosen()}
        old = _select(assignment, "use = 'test' AND number IS NULL")
        old.sort(key=lambda version: (version.owner not in chosen, alphabetical(version.name)))
        for number, version in enumerate(old, start=1):
            database().rows("UPDATE versions SET number = ? WHERE id = ?", number, version.id)
        database().rows("UPDATE sets SET numbered = max(numbered, ?) WHERE id = ?", len(old), assignment.id)


def _test_of(assignment: Assignment, pupil: Pupil) -> Version | None:
    return next(iter(_select(assignment, "owner = ? AND use = 'test'", pupil.owner)), None)


def _homework_of(assignment: Assignment, pupil: Pupil) -> Version | None:
    own = "owner = ? AND use = 'homework' AND name GLOB ?"
    return next(iter(_select(assignment, own, pupil.owner, f"{_AT_HOME}*")), None)


def _spare_keys(assignment: Assignment) -> object:
    """Something that changes when a key is mended."""
    sql = "SELECT question FROM versions JOIN version_questions ON id = version_id WHERE set_id = ? AND use = 'spare'"
    return database().rows(f"{sql} ORDER BY id, place", assignment.id)


def _deal(assignment: Assignment, people: list[Pupil], use: str) -> list[Version]:
    """A version for each, which is dealt if they have none. What the lessons no longer give comes from a spare.

    Drawing is too slow for a transaction, so meanwhile another page may deal it, or the teacher may mend a key.
    """
    own, prefix, shift = (_test_of, "", 0) if use == "test" else (_homework_of, _AT_HOME, 1)
    while lacking := [pupil for pupil in people if not own(assignment, pupil)]:
        keys, spare, lessons = _spare_keys(assignment), spares(assignment), Lessons()
        changed = _changed_places(lessons, spare)
        for pupil in lacking:
            name = prefix + secret_name()
            dealt = {
                place: one if place in changed else _drawn(lessons, assignment.set, name, place)
                for place, one in enumerate(spare[(pupil.id + shift) % len(spare)])
            }
            with database().transaction():
                if not own(assignment, pupil) and _spare_keys(assignment) == keys:
                    add(assignment, pupil.owner, use, name, dealt)
    return [version for pupil in people if (version := own(assignment, pupil))]


def for_test(assignment: Assignment, people: list[Pupil]) -> list[Version]:
    """The same on screen and on paper."""
    _number_old_papers(assignment)
    return _deal(assignment, people, "test")


def for_home(assignment: Assignment, pupil: Pupil) -> Version:
    """For homework on the server. It is dealt when it is first opened, with other numbers than the test's."""
    return _deal(assignment, [pupil], "homework")[0]


def _with_the_sets_key(assignment: Assignment, place: int, drawn: FixedQuestion) -> FixedQuestion:
    """Where the set already asks somebody this very question, its key holds and not the lesson's."""
    sql = "SELECT question FROM version_questions JOIN versions ON id = version_id"
    sql += " WHERE wording = ? AND place = ? AND set_id = ? LIMIT 1"
    found = database().rows(sql, drawn.wording(), place, assignment.id)
    return FixedQuestion.unpacked(found[0][0]) if found else drawn


def at_home(lessons: Lessons, assignment: Assignment, name: str) -> Questions:
    """What the homework link asks somebody who signs with this folded name. It lacks what no lesson can now give."""
    found: Questions = {}
    for version in _select(assignment, "name = ? AND use != 'spare'", name):
        found = version.kept() | found
    for place in range(len(assignment.set.items)):
        if place not in found:
            with suppress(Refusal):
                found[place] = _with_the_sets_key(assignment, place, _drawn(lessons, assignment.set, name, place))
    return found


def keep_homework(assignment: Assignment, owner: str, name: str, asked: Questions) -> None:
    with database().transaction():
        if version := named(assignment, owner, name):
            version.keep({place: asked[place] for place in asked.keys() - version.kept().keys()})
        else:
            add(assignment, owner, "homework", name, asked)


def give_as_homework(assignment: Assignment) -> None:
    lessons = Lessons()
    for pupil in assignment.chosen():
        name = folded(pupil.name)
        keep_homework(assignment, pupil.owner, name, at_home(lessons, assignment, name))
    database().rows("UPDATE sets SET homework = 1 WHERE id = ?", assignment.id)


def _give(class_id: int, given: QuestionSet, spare: list[Questions], like: Assignment | None = None) -> Assignment:
    with database().transaction():
        assignment = assignments.add(class_id, given, like)
        for dealt in spare:
            add(assignment, None, "spare", secret_name(), dealt)
    for_test(assignment, pupils.by_name(class_id))
    return assignment


def give(class_id: int, given: QuestionSet) -> Assignment:
    """Add a set to a class, and fix each pupil's questions."""
    lessons = Lessons()
    return _give(class_id, given, [_all_drawn(lessons, given, secret_name()) for _spare in range(SPARES)])


def give_again(assignment: Assignment, class_id: int) -> Assignment:
    """The same questions and keys for another class. Its own seed tells its homework from the first class's."""
    for other in assignments.of(class_id):
        if other.family == assignment.family:
            return other
    spare = [dict(enumerate(version)) for version in spares(assignment)]
    return _give(class_id, replace(assignment.set, seed=new_seed()), spare, like=assignment)


def fix_old_sets() -> Iterator[None]:
    """Fix the questions of the sets from format 2, the latest first. It yields after each short piece of work."""
    sql = "SELECT DISTINCT set_id FROM versions WHERE id NOT IN (SELECT version_id FROM version_questions)"
    for (set_id,) in database().rows(f"{sql} ORDER BY set_id DESC"):
        if assignment := assignments.find(set_id):
            with suppress(Refusal):  # its lesson is broken for now
                _number_old_papers(assignment)
                spares(assignment)
                for version in every(assignment):
                    yield
                    if version in every(assignment):  # the teacher may have deleted it meanwhile
                        questions(assignment, version)
