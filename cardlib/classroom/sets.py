"""A set: kinds of question from any lessons, each with its marks."""

import base64
import json
import secrets
import textwrap
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, field
from typing import Any

from cardlib.course import course
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.definition import Kind, number_of
from cardlib.exercises.in_parts import Parts
from cardlib.exercises.number_questions import Number
from cardlib.exercises.options import Choice, Function
from cardlib.exercises.questions import Question
from cardlib.games.cards import Deck
from cardlib.locale import _, ngettext
from cardlib.storage.formats import follows_schema
from cardlib.unit.syllabus import example

MOST_QUESTIONS, MOST_MARKS, LONGEST_TITLE = 40, 10, 60
USUAL = 12  # questions in a set that the teacher has not changed
LINK = 1  # the format of the code in a link

Item = tuple[str, int]  # a kind's id, and its marks


def kinds_of(ids: Sequence[str]) -> list[Kind]:
    numbers = dict.fromkeys(number_of(id) or 0 for id in ids)
    known = {kind.id: kind for number in numbers for kind in course.lesson(number).kinds}
    if missing := [id for id in ids if id not in known]:
        raise Refusal(_("The lessons here have no question called {name}.", name=missing[0]))
    return [known[id] for id in ids]


def is_python(kind: Kind) -> bool:
    return isinstance(example(kind), Function)


def item(kind: Kind) -> Item:
    """With its usual marks: 1 for a choice or a count, 2 for anything else, and one more if it is a harder one.

    A question with parts has one for each.
    """
    question = example(kind)
    if isinstance(question, Parts):
        return kind.id, len(question.parts)
    quick = isinstance(question, Choice) or (isinstance(question, Number) and question.counted)
    marks = 1 if quick else 2
    return kind.id, marks + 1 if kind.stretch else marks


def _spread(kinds: Sequence[Kind], count: int) -> list[Kind]:
    return [kinds[(2 * n + 1) * len(kinds) // (2 * count)] for n in range(count)]


def usual(lessons: Iterable[int], python: bool = False) -> list[Item]:
    """Up to about `USUAL` questions, spread over the lessons. With `python`, their Python questions too.

    Where a lesson has exam questions, they are two in three or more. Nothing is left for the teacher to mark.
    """
    numbers, chosen = list(dict.fromkeys(lessons)), list[Kind]()
    for number in numbers:
        kinds = course.lesson(number).kinds
        code = [kind for kind in kinds if is_python(kind)]
        others = [kind for kind in kinds if kind not in code]
        if not others and not (python and code):
            raise Refusal(_("Lesson {n} has no questions.", n=number))
        others = [kind for kind in others if not example(kind).needs_a_teacher] or others
        others = [kind for kind in others if not kind.stretch] or others
        exam, others = [kind for kind in others if kind.exam], [kind for kind in others if not kind.exam]
        count = max(2, USUAL // len(numbers))
        exam = _spread(exam, min(len(exam), count - count // 3))
        room = min(count - len(exam), len(exam) // 2) if exam else count
        chosen += [*_spread(others, min(len(others), room)), *exam]
        if python:
            chosen += code
    return list(map(item, chosen))


def usual_title(lessons: Iterable[int]) -> str:
    numbers = list(map(str, sorted(set(lessons))))
    title = ngettext("Lesson {list}", "Lessons {list}", len(numbers), list=", ".join(numbers))
    return textwrap.shorten(title, LONGEST_TITLE, placeholder="…")


def new_seed() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class QuestionSet:
    title: str
    items: Sequence[Item]
    deck: Sequence[str] = ()  # none for the standard one
    seed: str = field(default_factory=new_seed)  # which also names it in a hand-in

    def __post_init__(self) -> None:
        if not 0 < len(self.items) <= MOST_QUESTIONS:
            raise Refusal(_("A set has from 1 to {n} questions.", n=MOST_QUESTIONS))
        if not 0 < len(self.title) <= LONGEST_TITLE:
            raise Refusal(_("Give it a title of at most {n} characters.", n=LONGEST_TITLE))

    @staticmethod
    def of(title: str, items: Iterable[Item], deck: Deck, **more: Any) -> "QuestionSet":
        return QuestionSet(title, list(items), [] if deck == Deck.standard() else list(map(str, deck)), **more)

    @property
    def marks(self) -> list[int]:
        return [marks for _id, marks in self.items]

    def kinds(self) -> list[Kind]:
        return kinds_of([id for id, _marks in self.items])

    def seed_for(self, version: str) -> str:
        """At home, and on a paper that is printed with no class, a pupil's version is their folded name."""
        return f"set:{self.seed}:{version}"

    def question(self, kind: Kind, version: str) -> Question:
        """From the lesson as it is now, in the current language."""
        return kind.draw(self.seed_for(version), Deck.of(self.deck or None))

    def questions(self, version: str) -> list[Question]:
        return [self.question(kind, version) for kind in self.kinds()]

    def code(self) -> str:
        """The whole set in letters that a link can carry."""
        packed = zlib.compress(json.dumps([LINK, *astuple(self)], separators=(",", ":")).encode(), 9)
        return base64.b32encode(packed).decode().rstrip("=")

    @staticmethod
    def read(code: str) -> "QuestionSet":
        try:
            code, unpacker = code[:20_000].rstrip(".,;) "), zlib.decompressobj()
            data = json.loads(unpacker.decompress(base64.b32decode(code + "=" * (-len(code) % 8), True), 100_000))
            if unpacker.eof and follows_schema(data, "homework-link"):
                _format, title, items, deck, seed = data
                return QuestionSet(title, list(map(tuple, items)), deck, seed)
        except (ValueError, zlib.error, RecursionError):
            pass
        raise Unreadable(_("This link is not whole, or comes from a newer cardlib. Ask your teacher for it again."))
