"""A set of questions as a test on paper, and its key."""

import zlib
from collections.abc import Sequence
from typing import Any

from cardlib.classroom import versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.sets import QuestionSet, usual, usual_title
from cardlib.errors import Refusal
from cardlib.exercises import Probability, Question
from cardlib.exercises.definition import ANY_AGE
from cardlib.exercises.writing import plain
from cardlib.games.cards import Deck, whole
from cardlib.locale import _
from cardlib.printing.worksheets import MOST_SETS, Worksheets, asked, printable_names
from cardlib.storage.decks import house_deck

TREE, SUMS = 10, 3  # rows of squares to work on


def _rows(question: Question) -> int:
    """A chance whose working multiplies has room for a tree."""
    if isinstance(question, Probability) and any("×" in plain(step) for step in question.solution):
        return TREE
    return SUMS if asked(question)["written"] else 0


class Papers(Worksheets):
    """One version of a test, several, or one for each name. Its numbers follow from the set and the name."""

    def __init__(self, questions: QuestionSet, pupils: int | Sequence[str] = 1) -> None:
        self.set, self.names, self.marks = questions, printable_names(pupils), questions.marks
        self.ages = max(tuple(kind.lesson.ages if kind.lesson else ANY_AGE) for kind in questions.kinds())
        self.numbers = list(range(1, len(self.names) + 1))  # which end the papers' codes
        pupils = [pupils] if isinstance(pupils, str) else pupils
        given = [folded(name) for name in pupils] if isinstance(pupils, Sequence) else self.names
        self.versions = [
            questions.questions(name if name and name not in given[:place] else f"#{place}")
            for place, name in enumerate(given)
        ]

    @staticmethod
    def on(
        lessons: Sequence[int],
        pupils: int | Sequence[str] = 1,
        *,
        seed: int = 1,
        deck: Deck | None = None,
        python: bool = False,
    ) -> "Papers":
        """The usual set for some lessons."""
        if not lessons:
            raise Refusal(_("Choose a lesson first."))
        items, number = usual(lessons, python), str(whole(seed, "seed", 0, MOST_SETS))
        return Papers(QuestionSet.of(usual_title(lessons), items, Deck.of(deck or house_deck()), seed=number), pupils)

    def code(self, place: int) -> str:
        """The set and the version, as in T-3FA2-07."""
        drawn = [self.set.seed, *self.set.deck, *(kind for kind, _marks in self.set.items)]
        return f"T-{zlib.crc32(' '.join(drawn).encode()) % 16**4:04X}-{self.numbers[place]:02}"

    def _layout(self) -> tuple[str, str]:
        return "test", _("Test")

    def _about(self) -> dict[str, Any]:
        work = [max(map(_rows, same)) for same in zip(*self.versions[:3], strict=True)]
        return {"lesson": self.set.title, "marks": self.marks, "ages": self.ages, "work": work}


class ClassPapers(Papers):
    """A class's set. Each pupil has the questions that they have on screen, and a code that never changes.

    With no pupils it is one paper with no name.
    """

    def __init__(self, assignment: Assignment, pupils: list[Pupil]) -> None:
        self.set, self.marks = assignment.set, assignment.marks
        self.names = printable_names([pupil.name for pupil in pupils] or 1)
        own = versions.for_test(assignment, pupils)
        fixed = [versions.questions(assignment, version) for version in own] or versions.spares(assignment)[:1]
        self.numbers = [version.number or 0 for version in own] or [0]
        self.ages = max(tuple(one.ages) for one in fixed[0])
        self.versions = [[one.question() for one in paper] for paper in fixed]
