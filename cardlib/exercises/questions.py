"""What every type of question has: plain data that can mark an answer, and read, accept and word a pupil's entry.

An entry is what a question's controls give, as JSON data. Here it is the text that was typed. A `Fill` has a list of
what is in each box, and a question with options a list of the places that were chosen.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import Any, ClassVar

from markupsafe import Markup

from cardlib.errors import Unreadable
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.writing import text, written
from cardlib.games.card_text import card_picture
from cardlib.games.cards import Hand
from cardlib.locale import _

Pictures = Mapping[str, Sequence[Any]]  # a caption, which may be "", and its cards, whole SVGs or tables
MOST_TYPED = 1000  # characters of an entry that are kept


@dataclass(frozen=True)
class Verdict:
    right: bool
    feedback: str = ""
    mistake: str | None = None  # the id of the mistake that was recognised
    read: str = ""  # how a typed entry was understood


@dataclass(frozen=True, kw_only=True)
class Question:
    one_tap_answers: ClassVar[bool] = False  # so it needs no button to send its entry

    prompt: str
    answer: Any
    pictures: Pictures = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()  # numbers are drawn again until these differ from the answer and each other
    slips: Sequence[Mistake] = ()  # more mistakes, each named only where it happens to differ from the answer
    hint: str = ""
    solution: Sequence[str] = ()  # one step each
    facts: Mapping[str, Any] = field(default_factory=dict)  # what was drawn, so that a test can work it out again
    note: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.solution, str):
            object.__setattr__(self, "solution", [self.solution])
        named = {  # a card may be given as its text, and a pile as its counts
            caption: [card_picture(item) if type(item) is str else item for item in Hand[Any](items)]
            for caption, items in self.pictures.items()
        }
        object.__setattr__(self, "pictures", named)

    @property
    def instruction(self) -> str:
        """What form the answer should take, on screen and on paper."""
        return ""

    @property
    def needs_a_teacher(self) -> bool:
        """Whether it asks for words, which only a person can mark."""
        return False

    def shown_answer(self) -> Markup:
        return written(self.answer)

    def for_the_young(self) -> "Question":
        """The same question for pupils under 14, who need not have met significant figures."""
        return self

    def labels(self) -> list[Markup]:
        """Each option as it is shown. A question with none gets a box on screen, and room to write on paper."""
        return []

    def picture(self) -> Markup | None:
        """The drawing in which the answer is written, if there is one. It is printed, and kept with the answer."""
        return None

    def typed_entry(self, fields: Mapping[str, Any], before: Callable[[], Any] | None = None) -> Any:
        """The entry in a form's fields, or None. `before` gives the entry until now, for a box that was not sent."""
        typed = fields.get("entry")
        return typed[:MOST_TYPED].encode(errors="replace").decode() if isinstance(typed, str) else None

    def tapped_entry(self, before: Any, place: Any) -> Any:
        """The entry once the option at this place has been tapped, or None if there are no options."""
        return None

    def accepts(self, entry: Any) -> bool:
        """Whether this question's controls could have given the entry."""
        return isinstance(entry, str) and len(entry) <= MOST_TYPED

    def in_words(self, entry: Any) -> str:
        """An entry that it accepts, as plain text for the pupil's record."""
        return str(entry)

    def respelt(self, entry: Any, change: Callable[[str], str]) -> Any:
        """The entry with a change to each text in which numbers are typed."""
        if isinstance(entry, list):
            return [self.respelt(box, change) for box in entry]
        return change(entry) if isinstance(entry, str) else entry

    def read(self, entry: Any) -> Any:
        """Raise `Unreadable` if the entry cannot be marked. Unlike marking, this says nothing of the answer."""

    def judge(self, entry: Any) -> Verdict:
        """Mark the answer that an entry stands for."""
        return self.mark(entry)

    def grade(self, entry: Any) -> tuple[Verdict, Fraction | None]:
        """In a set: the verdict and the share of the marks, which is None if the teacher must give them."""
        try:
            verdict = self.judge(entry)
        except Unreadable as reason:
            return Verdict(False, str(reason)), None
        return verdict, Fraction(verdict.right)

    def solved_entry(self) -> Any:
        """What the controls hold beside the worked solution."""
        return None

    def own_answers(self) -> list[Any]:
        """The answer in each form in which it is shown, all of which must be marked right. A bad one is refused."""
        return [self.answer]

    def mistake_in_words(self, mistake: Mistake) -> str | None:
        """For a teacher's key, if such answers are written down."""
        return None

    def mark(self, entry: Any) -> Verdict:
        """Judge an answer, or raise `Unreadable`, which costs no attempt."""
        if self.alike(entry, self.answer):
            return Verdict(True)
        return self._named([one for one in (*self.mistakes, *self.slips) if self.alike(entry, one.value)])

    def _named(self, found: Sequence[Mistake], read: str = "") -> Verdict:
        """Where different slips lead to one entry, the pupil hears of each, and only one of `mistakes` is recorded."""
        if not found:
            return Verdict(False, read=read)
        first, *others = dict.fromkeys(one.feedback for one in found)
        if others:
            also = [text(_("Or: {feedback}"), feedback=feedback) for feedback in others[:2]]
            first = Markup(" ").join([_("More than one slip leads there."), first, *also])
        ids = {one.id for one in found if any(one is main for main in self.mistakes)} or {one.id for one in found}
        return Verdict(False, first, ids.pop() if len(ids) == 1 else None, read)

    def alike(self, one: Any, other: Any) -> bool:
        """Whether marking could take one of these answers for the other."""
        return bool(one == other)

    def is_clear(self) -> bool:
        """Whether marking can tell the answer and all the mistakes apart."""
        values = [self.answer, *(mistake.value for mistake in self.mistakes)]
        return not any(self.alike(one, other) for one, other in combinations(values, 2))
