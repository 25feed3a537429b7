"""Changing how one question counts for a whole class: a new key, or no marks at all. Each can be seen first."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from cardlib.classroom import assignments, attempts, marking, results, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.attempts import Answer, Attempt
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.classroom.versions import Version
from cardlib.errors import Refusal
from cardlib.exercises import Choice, Expression, Fill, Number, Parts, Probability, Question
from cardlib.exercises.numbers.reader import read_answer
from cardlib.exercises.options import WithOptions
from cardlib.locale import _, speaking
from cardlib.storage.database import database
from cardlib.widgets.course.records import as_asked


class _RollBack(Exception):
    pass


class Effect(NamedTuple):
    """What a change does to one pupil."""

    owner: str
    before: int
    after: int
    key_before: str
    key_after: str
    given: str | None
    stays: str  # why their answer is not marked again: "teacher" gave its mark, it is "another" question, or ""


@dataclass(frozen=True)
class Change:
    assignment: Assignment
    place: int
    keys: dict[Version, FixedQuestion]  # a version that is missing keeps its own
    voided: bool | None = None  # if that is what changes
    undoes: bool = False

    def make(self) -> None:
        with database().transaction():
            if self.voided is not None:
                self.assignment.void(self.place, self.voided)
            sql = "UPDATE version_questions SET earlier = iif(?, NULL, iif(question = ?, earlier, question)), "
            sql += "question = ? WHERE version_id = ? AND place = ?"
            for version, new in self.keys.items():
                database().rows(sql, self.undoes, new.packed(), new.packed(), version.id, self.place)
            for attempt in attempts.of(self.assignment.id):
                answer = attempt.answers().get(self.place)
                if answer and (key := self._key_for(attempt, answer)):
                    with speaking(answer.asked.language):
                        again = marking.marked(key.question(), answer.entry, self.assignment.set.marks[self.place])
                    attempt.keep(self.place, again._replace(changed=answer.changed, given_at=answer.given_at))

    def agrees_with(self, other: "Change") -> bool:
        """On the key of each version that both have."""
        return all(self.keys[one].packed() == other.keys[one].packed() for one in self.keys.keys() & other.keys.keys())

    def _key_for(self, attempt: Attempt, answer: Answer) -> FixedQuestion | None:
        """None if this pupil was asked something else."""
        key = next((key for version, key in self.keys.items() if version.name == attempt.version), None)
        is_marked_here = answer.asked.answer  # unlike an answer to another edition's question
        return key if key and is_marked_here and key.text(answer.asked.language) == answer.asked.text else None

    def _why_it_stays(self, attempt: Attempt, answer: Answer) -> str:
        if answer.changed is not None:
            return "teacher"
        return "" if self._key_for(attempt, answer) else "another"

    def effects(self) -> list[Effect]:
        """On each pupil who has a mark. The change is made to find out, and then rolled back."""
        with suppress(_RollBack), database().transaction():
            before = _standing(self.assignment, self.place)
            self.make()
            after = _standing(self.assignment, self.place)
            raise _RollBack
        effects = []
        for owner, (earned, attempt, answer) in after.items():
            earned_before, _attempt, _answer = before[owner]
            old = attempt.answers().get(self.place)
            stays = self._why_it_stays(attempt, answer) if answer and self.voided is None else ""
            keys = (old.asked.answer, answer.asked.answer) if old and answer else ("", "")
            effects.append(Effect(owner, earned_before, earned, *keys, answer.given if answer else None, stays))
        return effects


def _standing(assignment: Assignment, place: int) -> dict[str, tuple[int, Attempt, Answer | None]]:
    """Each pupil's total, the attempt that counts, and its answer to this question."""
    now = assignments.find(assignment.id) or assignment
    return {
        owner: (counted.earned, counted.attempt, counted.attempt.answers().get(place))
        for owner, result in results.of(now).items()
        if (counted := result.counted)
    }


def asked_at(assignment: Assignment, place: int) -> dict[Version, FixedQuestion]:
    """The question in every version of the set."""
    found = {}
    for version in versions.every(assignment):
        with suppress(Refusal):
            found[version] = versions.question(assignment, version, place)
    return found


def _stem(question: Question) -> object:
    """What it asks, whatever the order of its options."""
    asked = as_asked(question, "")
    return asked.html, sorted(asked.options)


def is_one_for_all(asked: dict[Version, FixedQuestion]) -> bool:
    """Whether the teacher can give the key, which needs everyone to have had the same number or choice to find."""
    questions = [one.question() for one in asked.values()]
    if not questions or type(questions[0]) not in (Number, Probability, Choice):
        return False
    return all(_stem(question) == _stem(questions[0]) for question in questions)


def _keys_agree(key: FixedQuestion) -> bool:
    """Whether each language marks the others' answer right. A teacher may have mended only one notebook."""
    questions = []
    for code in key.written:
        with speaking(code):
            questions.append(key.question())
    return _agree(questions)


def _agree(questions: Sequence[Question]) -> bool:
    if isinstance(questions[0], Parts):
        each = [one.parts for one in questions if isinstance(one, Parts)]
        return all(map(_agree, zip(*each, strict=False)))
    if isinstance(first := questions[0], Number | Fill | Expression):
        return all(first.alike(first.answer, other.answer) for other in questions)
    choices = [one for one in questions if isinstance(one, WithOptions)]
    places = [[one.values.index(value) for value in one.right_values] for one in choices]
    return all(one == places[0] for one in places)


def from_lesson(assignment: Assignment, place: int) -> Change:
    """The key that the lesson now gives, for each pupil whom it would still ask the same question."""
    keys, lessons = {}, Lessons()
    for version, old in asked_at(assignment, place).items():
        new = old.drawn_again(lessons)
        if new.wording() == old.wording():
            if not _keys_agree(new):
                raise Refusal(_("The lesson gives another answer in each language. Mend each of its notebooks."))
            keys[version] = new
    if not keys:
        raise Refusal(_("The lesson now asks something else. Change only its answer, or mark this one by hand."))
    return Change(assignment, place, keys)


def _typed_number(question: Number, typed: str) -> int | Fraction | float:
    given = read_answer(question.read(typed))
    if question.counted and given.value.denominator == 1:
        return int(given.value)
    if isinstance(question, Probability) and not 0 <= given.value <= 1:
        raise Refusal(_("A probability is never less than 0 or more than 1."))
    return given.value


def _answering(value: Callable[[Question], Any]) -> Callable[[Question], Question]:
    """The old solution led to the old key, so it goes."""

    def change(question: Question) -> Question:
        answer = value(question)
        mistakes = [one for one in question.mistakes if not question.alike(one.value, answer)]
        return replace(question, answer=answer, mistakes=mistakes, solution=())

    return change


def by_hand(assignment: Assignment, place: int, typed: str) -> Change:
    """`typed` is a number, or an option in words."""
    asked, keys = asked_at(assignment, place), {}
    if not is_one_for_all(asked):
        raise Refusal(_("That is not one of the choices."))
    for version, old in asked.items():
        question = old.question()
        if isinstance(question, Number):
            keys[version] = old.changed(_answering(_always(_typed_number(question, typed))))
        elif isinstance(question, Choice):
            words = [question.option_in_words(option) for option in range(len(question.options))]
            if typed not in words:
                raise Refusal(_("That is not one of the choices."))
            keys[version] = old.changed(_answering(_option(words.index(typed))))
    return Change(assignment, place, keys)


def _always(number: object) -> Callable[[Question], Any]:
    return lambda _question: number


def _option(place: int) -> Callable[[Any], Any]:
    return lambda question: question.values[place]


def _earlier_keys(assignment: Assignment, place: int) -> dict[int, bytes]:
    sql = "SELECT id, earlier FROM versions JOIN version_questions ON id = version_id"
    return dict(database().rows(f"{sql} WHERE set_id = ? AND place = ? AND earlier IS NOT NULL", assignment.id, place))


def is_mended(assignment: Assignment, place: int) -> bool:
    return bool(_earlier_keys(assignment, place))


def undoing(assignment: Assignment, place: int) -> Change:
    """Back to the key before the last mend. A version that was dealt since follows one that asks the same."""
    earlier = {id: FixedQuestion.unpacked(content) for id, content in _earlier_keys(assignment, place).items()}
    by_wording = {one.wording(): one for one in earlier.values()}
    asked = asked_at(assignment, place)
    keys = {version: earlier.get(version.id) or by_wording.get(now.wording()) for version, now in asked.items()}
    return Change(assignment, place, {version: key for version, key in keys.items() if key}, undoes=True)


def voiding(assignment: Assignment, place: int, voided: bool) -> Change:
    if voided and assignment.voided | {place} == set(range(len(assignment.marks))):
        raise Refusal(_("One question at least must count."))
    return Change(assignment, place, {}, voided=voided)
