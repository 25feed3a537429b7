"""An entry that is kept while the pupil is away, in a lesson, a test or homework."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardlib.exercises import Question
from cardlib.exercises.numbers.reader import for_any_language
from cardlib.locale import language, speaking
from cardlib.widgets.course.records import as_asked


def as_meant(question: Question, entry: Any, typed_in: str) -> Any:
    """An entry from before a change of language, which might now be read as another number."""
    return entry if typed_in == language() else question.respelt(entry, lambda text: for_any_language(text, typed_in))


class Draft(NamedTuple):
    entry: Any
    language: str
    text: str  # of its question, in that language

    @classmethod
    def of(cls, question: Question, entry: Any) -> "Draft":
        return cls(entry, language(), as_asked(question, "").text)

    def entry_for(self, draw_question: Callable[[], Question]) -> Any:
        """None if another deck, or an edit to the lesson, has changed the question since."""
        with speaking(self.language):
            if as_asked(question := draw_question(), "").text != self.text:
                return None
        return as_meant(question, self.entry, self.language)
