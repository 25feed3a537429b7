"""All that a lesson or a table asks about a pupil's class. They ask here, and so need no import of the classroom."""

from importlib import import_module
from typing import cast

from cardlib.simulation.tally import Tally
from cardlib.storage.database import database


class School:
    """These are the answers where there is no class. `classroom.school.Classes` gives them where there is one."""

    def is_in_a_class(self, owner: str) -> bool:
        return False

    def allows_coach(self, owner: str) -> bool:
        """False for a pupil whose teacher has locked the odds and the hints."""
        return True

    def holds_answer(self, owner: str, lesson: int) -> bool:
        """Whether a teacher is keeping a lesson's answer from this pupil."""
        return False

    def has_shown_answer(self, owner: str, lesson: int) -> bool:
        """Whether the pupil's class has been shown a lesson's answer."""
        return False

    def pooled_goes(self, owner: str | None, lesson: int) -> Tally:
        """Those of this pupil's class, or else of the class in use."""
        return Tally()

    def route(self, owner: str) -> tuple[list[int], int | None]:
        """The lessons of the route of this pupil's class, if it has one, and the lesson that it last opened."""
        return [], None

    def marked_answers(self, owner: str) -> list[tuple[float, str, bool, str | None]]:
        """In sets and class questions whose marks this pupil has: when, the kind, whether right, and the mistake."""
        return []

    def classes_teaching(self, lesson: int) -> list[int]:
        return []

    def left_unrevealed(self, class_id: int, lesson: int) -> bool:
        """Whether a class has opened another lesson without being shown this one's answer."""
        return False


def school() -> School:
    """The data file decides, so a teacher's hold reaches every page that shares it, however that page was started."""
    if not database().rows("SELECT 1 FROM classes LIMIT 1"):
        return School()
    return cast(School, import_module("cardlib.classroom.school").Classes())
