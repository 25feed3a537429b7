"""How likely a pupil is to have a skill: Bayesian knowledge tracing (Corbett and Anderson, 1995), with forgetting.

A pupil either has a skill or has not. Each answer updates the chance of that by Bayes' rule, and then allows for what
the question may have taught. The five chances below are our choice, and were fitted to no pupil.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from cardlib.locale import _, pgettext

PRIOR = 0.5  # that the skill is there before any answer
SLIP = 0.1  # of a wrong answer with the skill
GUESS = 0.15  # of a right answer without it
LEARN = 0.1  # of gaining it from one question
FORGET = 0.02  # of losing it, which keeps the estimate from certainty

SECURE_FROM, GAP_UP_TO = 0.95, 0.2
LEAST_ANSWERS = 2  # before anything is said

DAY = 24 * 60 * 60
REVIEW_AFTER = (2, 5, 12, 30, 75)  # days, by how many days have had a right answer since the last wrong one


class Answer(NamedTuple):
    """One question, by what the pupil did first with it."""

    at: float
    kind: str
    right: bool  # at the first try, with no hint
    mistake: str | None = None
    wrong_tries: int = 0
    in_check: bool = False

    @property
    def named_mistake(self) -> str | None:
        return None if self.mistake == "other" else self.mistake


class Standing(StrEnum):
    UNKNOWN = "unknown"
    GAP = "gap"
    LEARNING = "learning"
    SECURE = "secure"

    @property
    def sign(self) -> str:
        return {"unknown": "?", "gap": "!", "learning": "◐", "secure": "✓"}[self]

    @property
    def words(self) -> str:
        return {
            "unknown": _("Too little to say"),
            "gap": _("Needs work"),
            "learning": _("On the way"),
            "secure": pgettext("skill", "Secure"),
        }[self]


@dataclass(slots=True)
class Estimate:
    known: float = PRIOR
    answers: int = 0
    last_at: float = 0
    last_right: bool = False
    good_days: int = 0
    _good_day_at: float = 0

    def add(self, answer: Answer) -> None:
        if answer.right:
            with_it, without = self.known * (1 - SLIP), (1 - self.known) * GUESS
        else:
            with_it, without = self.known * SLIP, (1 - self.known) * (1 - GUESS)
        had_it = with_it / (with_it + without)
        self.known = had_it * (1 - FORGET) + (1 - had_it) * LEARN
        self.answers += 1
        self.last_at, self.last_right = answer.at, answer.right
        if not answer.right:
            self.good_days = 0
        elif not self.good_days or answer.at - self._good_day_at > DAY / 2:
            self.good_days, self._good_day_at = self.good_days + 1, answer.at

    @property
    def standing(self) -> Standing:
        if self.answers < LEAST_ANSWERS:
            return Standing.UNKNOWN
        if self.known >= SECURE_FROM:
            return Standing.SECURE
        return Standing.LEARNING if self.known > GAP_UP_TO else Standing.GAP

    @property
    def secure(self) -> bool:
        return self.standing is Standing.SECURE

    def is_due(self, now: float) -> bool:
        """Whether a secure skill has been left long enough to be asked again."""
        if not self.secure:
            return False
        return now - self.last_at >= DAY * REVIEW_AFTER[min(self.good_days, len(REVIEW_AFTER)) - 1]


def traced(answers: Iterable[Answer], skill_of: Mapping[str, str]) -> defaultdict[str, Estimate]:
    """By skill. The answers come earliest first."""
    estimates = defaultdict[str, Estimate](Estimate)
    for answer in answers:
        if skill := skill_of.get(answer.kind):
            estimates[skill].add(answer)
    return estimates
