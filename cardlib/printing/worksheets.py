"""A lesson's questions on paper, with different numbers for each pupil, and their key."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, cycle, islice
from string import ascii_uppercase
from typing import Any

from cardlib import exercises
from cardlib.art.inks import SYMBOLS, chip
from cardlib.errors import Refusal
from cardlib.exercises import Choice, Expression, Fill, Kind, Lesson, Number, Order, Parts, Pick, Question, Written
from cardlib.exercises.options import WithOptions
from cardlib.exercises.writing import pictured, plain
from cardlib.games.cards import COLOURS, Deck, whole
from cardlib.lists.names import LONGEST_NAME, MOST_PUPILS
from cardlib.locale import _
from cardlib.printing import fonts
from cardlib.printing.content import Node, node
from cardlib.printing.document import Document, no_font
from cardlib.storage.decks import house_deck

MOST_SETS = 9999
LINES = 3  # for an answer in words


def lesson_line(lesson: Lesson) -> str:
    return _("Lesson {number}: {title}", number=lesson.number, title=lesson.title())


def _sort(kind: Kind) -> str | None:
    if kind.exam:
        return _("As in an exam")
    return _("A harder one") if kind.stretch else None


def _letter(place: int) -> str:
    return ascii_uppercase[place % 26] * (place // 26 + 1)


def lettered(question: Question) -> bool:
    """Options that are `mixed` have no letters, so that a key fits its sheet in whatever order they were printed."""
    return isinstance(question, WithOptions) and not (isinstance(question, Choice) and question.mixed)


def letters(question: WithOptions) -> list[str]:
    """The letters of the right options: in the answer's order if that matters, else in the alphabet's."""
    return list(map(_letter, _right_places(question)))


def _right_places(question: WithOptions) -> list[int]:
    free = dict(enumerate(question.values))
    places = []
    for value in question.right_values:
        places.append(next(place for place in free if free[place] == value))
        del free[places[-1]]
    return places if isinstance(question, Order) else sorted(places)


def _instruction(question: Question) -> str:
    if isinstance(question, Order):
        return _("Write the letters in order.")
    if isinstance(question, Expression):  # its usual instruction says how to type brackets
        return _("Give a formula in {letter}.", letter=question.letter)
    if not lettered(question):
        return question.instruction
    return _("Circle one letter.") if question.one_tap_answers else _("Circle the letter of each one that is right.")


def parts_of(question: Question) -> dict[str, Question]:
    return question.named if isinstance(question, Parts) else {}


def _alone(item: Any) -> Node:
    """A picture as itself, so that the layout knows its width."""
    shown = node(pictured(item))
    return shown[1] if len(shown) == 2 else shown


def _part_rows(part: Question) -> int:
    """Of squares to work on. There is room to draw where the solution does, and for a tree in algebra."""
    return 7 if isinstance(part, Expression) or any("<svg" in str(step) for step in part.solution) else 3


def asked(question: Question) -> dict[str, Any]:
    """All that a pupil's page is given of a question."""
    labels, blank = question.labels(), question.picture()
    places = question.places if isinstance(question, WithOptions) else []
    pictures = [*question.pictures.items(), ("", [blank])] if blank else list(question.pictures.items())
    return {
        "prompt": node(question.prompt),
        "note": question.note,
        "pictures": [[node(caption), [_alone(item) for item in items]] for caption, items in pictures],
        "options": [[_letter(place) if lettered(question) else "○", node(labels[place])] for place in places],
        "instruction": _instruction(question),
        "boxes": len(labels) if isinstance(question, Order) else 0,
        "written": not (labels or blank or isinstance(question, Parts | Written)),
        "lines": LINES * isinstance(question, Written),
        "parts": [[name, asked(part), _part_rows(part)] for name, part in parts_of(question).items()],
    }


def _wrong_answers(question: Question) -> list[str]:
    """Each value that known mistakes and slips lead to, and their names. Its author lists the likeliest first."""
    found: dict[str, dict[str, None]] = {}
    for mistake in (*question.mistakes, *question.slips):
        value = question.mistake_in_words(mistake)
        if value is not None and not question.alike(mistake.value, question.answer):
            found.setdefault(value, {})[exercises.mistake_label(mistake.id)] = None
    return [f"{value} ({' / '.join(labels)})" for value, labels in found.items()]


def method_marks(question: Question, marks: int) -> list[int]:
    """For each step of the solution. All marks but the answer's go to the last steps that hold a sum."""
    given = [0] * len(question.solution)
    if isinstance(question, Number | Fill | Expression):
        sums = [place for place, step in enumerate(question.solution) if re.search(r"[-+−×÷/^]", plain(step))]
        for place in islice(cycle(reversed(sums or range(len(given)))), max(marks - 1, 0)):
            given[place] += 1
    return given


def _answer(question: Question) -> Node:
    """As the pupil writes it: in the order of its letters, and rounded as the sheet asks."""
    if isinstance(question, Pick):
        question = replace(question, answer=[question.values[place] for place in _right_places(question)])
    return node(question.shown_answer(), " ", isinstance(question, Number) and question.rounded_as_asked())


def answered(question: Question, marks: int = 0, follows: bool = False) -> dict[str, Any]:
    """All that a key is given of a question. `marks` are those that it has in a test."""
    parts, method, wrong = parts_of(question), method_marks(question, marks), _wrong_answers(question)
    rules = question.follows if isinstance(question, Parts) else {}
    each = 1 if marks == len(parts) else 0
    return {
        "prompt": node(question.prompt),
        "letters": ", ".join(letters(question)) if isinstance(question, WithOptions) and lettered(question) else None,
        "answer": _answer(question),
        "in-words": isinstance(question, Written),
        "steps": [] if parts else [node(step) for step in question.solution],
        "method": [_("M{n}", n=n) if n else "" for n in method],
        "earns": _("A{n}", n=marks - sum(method)) if marks and not parts else "",
        "follows": follows,
        "likeliest": wrong[:2],
        "wrong": wrong[2:],
        "parts": [[name, answered(part, each, name in rules)] for name, part in parts.items()],
    }


class Worksheets:
    """One version of a lesson's worksheet, several, or one for each name.

    The same lesson, `seed`, deck and place in the list always give the same questions, and the same printed code.
    A sheet can end before the harder questions, or before the exam questions after them, so any key fits it.
    """

    def __init__(
        self,
        lesson: int,
        pupils: int | Sequence[str] = 1,
        *,
        seed: int = 1,
        deck: Deck | None = None,
        stretch: bool = True,
        exam: bool = True,
    ) -> None:
        self.lesson = exercises.lesson(lesson)
        self.names = printable_names(pupils)
        self.seed = whole(seed, "seed", 0, MOST_SETS)
        self.deck = house_deck() if deck is None else Deck.of(deck)
        kinds = [kind for kind in self.lesson.kinds if stretch or not kind.stretch]
        self.kinds = [kind for kind in kinds if (stretch and exam) or not kind.exam]
        if not self.kinds:
            raise Refusal(_("Lesson {n} has no questions.", n=lesson))
        self.versions = [
            [kind.draw(f"paper:{seed}:{place}", self.deck) for kind in self.kinds] for place in range(len(self.names))
        ]

    def code(self, place: int) -> str:
        """Lesson, set and version, as in 04-1-07. Four more characters tell one teacher's deck from another."""
        code = f"{self.lesson.number:02}-{self.seed}-{place + 1:02}"
        own = self.deck != Deck.standard()
        return f"{code}-{zlib.crc32(' '.join(self.deck).encode()) % 16**4:04X}" if own else code

    def sheets(self, two_sided: bool = True) -> Document:
        """The pupils' pages. With `two_sided`, no two pupils share a leaf: an odd page out is filled with squares."""
        shared = {
            "two-sided": two_sided and len(self.names) > 1,
            "blanks": [_("Name"), _("Date")],
            "answer": _("Answer"),
            "spare": _("More room to work"),
            "colours": [node(chip(colour)) for colour in COLOURS],
        }
        return self._document(*self._layout(), lambda question, _place: asked(question), shared)

    def key(self) -> Document:
        """For the teacher: each version's answers and working. Several versions start with a table of answers."""
        shared = {
            "likeliest": _("Look out for:"),
            "wrong": _("Other slips:"),
            "code": _("Code"),
            "equal": _("A fraction is right in any equal form."),
            "model": _("Model answer:"),
            "follows": _("Or what follows from their own earlier answer."),
            "scheme": _(
                "M: a mark for this method or one like it, even with a slip in the arithmetic. A: a mark for the "
                "answer. A right answer earns both. The parts of a question share its marks equally."
            ),
        }
        marks = self._about().get("marks") or [0] * len(self.versions[0])
        return self._document("key", _("Answer key"), lambda question, place: answered(question, marks[place]), shared)

    def _layout(self) -> tuple[str, str]:
        return "worksheet", _("Worksheet")

    def _about(self) -> dict[str, Any]:
        sorts = list(map(_sort, self.kinds))
        return {"lesson": lesson_line(self.lesson), "sorts": sorts, "ages": self.lesson.ages}

    def _document(
        self, layout: str, heading: str, shown: Callable[[Question, int], Any], shared: dict[str, Any]
    ) -> Document:
        first = str([asked(question) for question in self.versions[0]])
        about = self._about() | {"coloured": any(path in first for path in SYMBOLS.values())}
        parts = [
            {"name": name, "code": self.code(place), "questions": list(map(shown, questions, count())), **about}
            for place, (name, questions) in enumerate(zip(self.names, self.versions, strict=True))
        ]
        shared |= {"heading": heading, "total": _("Total"), "worth": _("marks:")}
        return Document(layout, f"{heading} · {about['lesson']}", parts, shared)


def printable_names(pupils: int | Sequence[str]) -> list[str]:
    if not isinstance(pupils, Sequence):
        return [""] * whole(pupils, _("The number of versions"), 1, MOST_PUPILS)
    names = [pupils] if isinstance(pupils, str) else list(pupils)
    whole(len(names), _("The number of versions"), 1, MOST_PUPILS)
    check_names(names)
    # A zero-width space lets a very long word wrap.
    return [re.sub(r"[^\s-]{20}(?=[^\s-])", "\\g<0>\u200b", " ".join(name.split())) for name in names]


def check_names(names: Sequence[str]) -> None:
    """Refuse a name that could not be printed in full, and say why."""
    if any(len(name) > LONGEST_NAME for name in names):
        raise Refusal(_("A name may have {n} characters.", n=LONGEST_NAME))
    _families, missing = fonts.stand_ins(fonts.lacking("".join(names)))
    for name in names:
        if missing & set(name):
            raise Refusal(_("{name} cannot be printed.", name=name) + " " + no_font(missing & set(name)))
