"""Which question to ask next, and why. Nothing here reads or writes a pupil's record."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import NamedTuple

from cardlib.exercises import Function, Kind, Parts, Question, Written
from cardlib.unit.challenges import CHALLENGES
from cardlib.unit.declared import Skill
from cardlib.unit.syllabus import Syllabus, example
from cardlib.unit.tracing import LEAST_ANSWERS, Answer, Standing, traced

CHECK_LENGTH = 15  # questions at most
ENOUGH_GAPS = 3
SITTING = 60 * 60  # seconds for which an answer still decides what follows it
AHEAD = 6  # right answers in a row that earn a challenge
LONGEST_RUN = 4  # questions on one skill, before another that is ready gets a turn
REVIEW_EVERY = 3  # questions, while there is also new work


class Next(NamedTuple):
    kind: Kind
    why: str  # new, more, mistake, beneath, review, challenge, round, other or check
    about: str = ""  # the id of the mistake, or of the skill that rests on this one


class Urgency(IntEnum):
    """Of a skill, in the check. The least is asked first."""

    JUST_FAILED = 0
    UNASKED = 1
    FAILED_WITH_NO_QUESTION_TO_SPARE = 2
    SEEMS_A_GAP = 3
    IN_DOUBT = 4


def shows(question: Question, mistake: str) -> bool:
    """Whether a pupil who made this mistake would be told of it."""
    if isinstance(question, Parts):
        return any(shows(part, mistake) for part in question.parts)
    slips = (slip for slip in question.slips if not question.alike(slip.value, question.answer))
    return any(one.id == mistake for one in (*question.mistakes, *slips))


class Chooser:
    """For one pupil at one moment. `skills` are those to work on, in the order in which they are taught.

    A skill's questions come from its own lesson, and from any of `lessons`.
    """

    def __init__(
        self, syllabus: Syllabus, skills: Sequence[Skill], lessons: Sequence[int], answers: Sequence[Answer], now: float
    ) -> None:
        self.syllabus, self.skills, self.lessons, self.answers, self.now = syllabus, skills, lessons, answers, now
        self.estimates = traced(answers, syllabus.skill_of)
        self._asked = Counter(answer.kind for answer in answers)
        self._sitting = [answer for answer in answers if now - answer.at < SITTING]

    def _skill(self, answer: Answer) -> Skill | None:
        return self.syllabus.skills.get(self.syllabus.skill_of.get(answer.kind, ""))

    def _kinds(self, skill: Skill, harder: bool = False) -> list[Kind]:
        """The least asked first. Of those, one that cannot be guessed with a tap, and then the lesson's own order."""
        every = self.syllabus.kinds_of(skill, self.lessons)
        judged = [kind for kind in every if not isinstance(example(kind), Written)] or every
        kinds = [kind for kind in judged if kind.stretch == harder and not isinstance(example(kind), Function)]
        if not kinds and not harder:
            kinds = judged
        return sorted(kinds, key=lambda kind: (self._asked[kind.id], example(kind).one_tap_answers, kind.exam))

    def _can_be_judged(self, skill: Skill) -> bool:
        """One whose questions are all answered in words could never become secure."""
        return not all(isinstance(example(kind), Written) for kind in self.syllabus.kinds_of(skill, self.lessons))

    def has_failed_twice(self) -> bool:
        """At the last question, or at the last two of its skill."""
        if not self._sitting or (last := self._sitting[-1]).right:
            return False
        before = [answer for answer in self._sitting[:-1] if self._skill(answer) == self._skill(last)]
        return last.wrong_tries > 1 or bool(before and not before[-1].right)

    def _beneath(self, skill: Skill) -> Next | None:
        """The weakest skill under this one, unless the pupil has just shown that they have each."""
        shown = {self._skill(answer): answer.right for answer in self._sitting}
        doubtful = [other for other in self.syllabus.beneath(skill) if not shown.get(other)]
        weakest = min(doubtful, key=lambda other: self.estimates[other.id].known, default=None)
        return Next(self._kinds(weakest)[0], "beneath", skill.id) if weakest else None

    def _after_a_failure(self, tests: Callable[[Kind, str], bool]) -> Next | None:
        if not self._sitting or (last := self._sitting[-1]).right or last.in_check:
            return None
        if not (skill := self._skill(last)) or skill not in self.syllabus.with_all_beneath(self.skills):
            return None
        if self.has_failed_twice() and (beneath := self._beneath(skill)):
            return beneath
        if (mistake := last.named_mistake) and not self._is_long_run(skill):
            for kind in dict.fromkeys([*self._kinds(skill), self.syllabus.kinds[last.kind]]):
                if tests(kind, mistake):
                    return Next(kind, "mistake", mistake)
        return None

    def _is_long_run(self, skill: Skill) -> bool:
        return [self._skill(answer) for answer in self._sitting[-LONGEST_RUN:]] == [skill] * LONGEST_RUN

    def _challenge(self) -> Next:
        """A position from a game, or a harder question on a secure skill: whichever has been asked least."""
        harder = [kind for skill in self.skills if self.estimates[skill.id].secure for kind in self._kinds(skill, True)]
        return Next(min([*CHALLENGES.values(), *harder], key=lambda kind: self._asked[kind.id]), "challenge")

    def _is_challenge(self, answer: Answer) -> bool:
        return answer.kind not in self.syllabus.kinds or self.syllabus.kinds[answer.kind].stretch

    def _is_ahead(self, run: int) -> bool:
        latest = self._sitting[-run:]
        return len(latest) == run and all(one.right and not self._is_challenge(one) for one in latest)

    def _work_on(self, unsure: Sequence[Skill]) -> Next:
        ready = [skill for skill in unsure if not any(other in unsure for other in self.syllabus.beneath(skill))]
        skill = next((skill for skill in ready if not self._is_long_run(skill)), ready[0])
        return Next(self._kinds(skill)[0], "more" if self.estimates[skill.id].answers else "new")

    def in_practice(self, tests: Callable[[Kind, str], bool]) -> Next:
        """`tests` says whether the pupil's next question of a kind would show a mistake, should they make it."""
        if remedy := self._after_a_failure(tests):
            return remedy
        unsure = [skill for skill in self.skills if not self.estimates[skill.id].secure and self._can_be_judged(skill)]
        due = [skill for skill in self.skills if self.estimates[skill.id].is_due(self.now)]
        if due and (not unsure or len(self._sitting) % REVIEW_EVERY == 0):
            oldest = min(due, key=lambda skill: self.estimates[skill.id].last_at)
            return Next(self._kinds(oldest)[0], "review")
        if self._is_ahead(AHEAD if unsure else 2):
            return self._challenge()
        if unsure:
            return self._work_on(unsure)
        kinds = (self._kinds(skill)[0] for skill in list(filter(self._can_be_judged, self.skills)) or self.skills)
        return Next(min(kinds, key=lambda kind: self._asked[kind.id]), "round")

    def instead_of(self, skipped: Sequence[str]) -> Next:
        """For a pupil who has passed over these kinds, the latest last. Exam questions, which are longer, wait."""
        skills = sorted(self.skills, key=lambda skill: self.estimates[skill.id].secure)
        kinds = (kind for skill in skills for kind in self._kinds(skill))
        latest = {id: place for place, id in enumerate(skipped)}
        return Next(min(kinds, key=lambda kind: (latest.get(kind.id, -1), kind.exam)), "other")

    def answers_in_check(self, since: float) -> list[Answer]:
        return [answer for answer in self.answers if answer.in_check and answer.at >= since]

    def in_check(self, since: float) -> Next | None:
        """A question on each skill from the ground up, and the rest where there is most doubt. None once it is over.

        It stops early at a few gaps, which are enough to start on.
        """
        answers = self.answers_in_check(since)
        found = traced(answers, self.syllabus.skill_of)
        unasked = [skill for skill in self.skills if not found[skill.id].answers]
        gaps = [skill for skill in self.skills if found[skill.id].standing is Standing.GAP]
        spare = CHECK_LENGTH - len(answers) - len(unasked)

        def urgency(skill: Skill) -> tuple[Urgency, float]:
            estimate = found[skill.id]
            if not estimate.answers:
                return Urgency.UNASKED, 0
            if estimate.answers == 1 and not estimate.last_right:
                return Urgency.JUST_FAILED if spare > 0 else Urgency.FAILED_WITH_NO_QUESTION_TO_SPARE, 0
            if skill in gaps:
                return Urgency.SEEMS_A_GAP, 0
            return Urgency.IN_DOUBT, estimate.known

        settled = [skill for skill in gaps if found[skill.id].answers > LEAST_ANSWERS]
        settled += [skill for skill in unasked if not self._can_be_judged(skill)]
        in_doubt = [skill for skill in self.skills if skill not in settled and not found[skill.id].secure]
        if len(answers) >= CHECK_LENGTH or len(gaps) >= ENOUGH_GAPS or not in_doubt:
            return None
        kinds = self._kinds(min(in_doubt, key=urgency))
        return Next(min(kinds, key=lambda kind: (kind.exam, example(kind).one_tap_answers)), "check")
