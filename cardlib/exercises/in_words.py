"""A question that is answered in the pupil's own words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cardlib.errors import Unreadable
from cardlib.exercises.questions import Question, Verdict
from cardlib.locale import _


@dataclass(frozen=True, kw_only=True)
class Written(Question):
    """`answer` is a model answer. The teacher marks by it, and in a lesson the pupil compares with it."""

    answer: str

    @property
    def instruction(self) -> str:
        return _("Answer in a sentence or two.")

    @property
    def needs_a_teacher(self) -> bool:
        return True

    def own_answers(self) -> list[Any]:
        return []

    def respelt(self, entry: Any, change: Callable[[str], str]) -> Any:
        return entry

    def read(self, entry: Any) -> None:
        if not entry.strip():
            raise Unreadable(_("Write your answer first."))

    def mark(self, entry: Any) -> Verdict:
        raise Unreadable(_("The teacher marks this one."))
