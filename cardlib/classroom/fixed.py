"""A question fixed as plain data, in every language, so that it can be asked and marked without its lesson."""

import hashlib
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from fractions import Fraction
from numbers import Integral
from typing import Any, cast

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom.sets import kinds_of
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import (
    Choice,
    Expression,
    Function,
    Mistake,
    Number,
    Order,
    Parts,
    Pick,
    Probability,
    Question,
    Tree,
    TwoWayTable,
    Venn,
    Written,
)
from cardlib.exercises.definition import ANY_AGE, Kind
from cardlib.exercises.questions import Verdict
from cardlib.games.card_text import card_from
from cardlib.games.cards import Card, Deck
from cardlib.locale import LANGUAGES, _, language, speaking
from cardlib.widgets.course.records import as_asked, feedback

_TYPED = (Question, Number, Probability, Expression, Written)
TYPES = {one.__name__: one for one in (*_TYPED, Choice, Pick, Order, TwoWayTable, Tree, Venn, Parts)}
_LEFT_OUT = ("facts", "hint")  # neither a test nor its key shows these


def _as_data(value: Any) -> Any:
    """Raises `TypeError` for anything that `_from_data` could not give back."""
    match value:
        case Card():
            return {"card": str(value)}
        case Markup():
            return {"html": str(value)}
        case None | bool() | str() | float():
            return value
        case Integral():
            return int(value)
        case Fraction():
            return {"fraction": [value.numerator, value.denominator]}
        case Mistake():
            return {"mistake": _as_data([value.value, value.feedback, value.id])}
        case Question() if type(value) in TYPES.values():
            names = [field.name for field in fields(value) if field.name not in _LEFT_OUT]
            return {"type": type(value).__name__, "fields": {name: _as_data(getattr(value, name)) for name in names}}
        case Mapping():
            return {"pairs": [_as_data([key, item]) for key, item in value.items()]}
        case tuple():
            return {"tuple": list(map(_as_data, value))}
        case list() | range():
            return list(map(_as_data, value))
        case set() | frozenset():
            return {"set": sorted(map(_as_data, value), key=json.dumps)}
    raise TypeError(type(value))


def _from_data(data: Any) -> Any:
    match data:
        case list():
            return list(map(_from_data, data))
        case {"card": text}:
            return card_from(text)
        case {"html": text}:
            return Markup(text)
        case {"fraction": [top, bottom]}:
            return Fraction(top, bottom)
        case {"mistake": parts}:
            return Mistake(*_from_data(parts))
        case {"type": name, "fields": values}:
            return TYPES[name](**{field: _from_data(value) for field, value in values.items()})
        case {"pairs": pairs}:
            return dict(_from_data(pairs))
        case {"tuple": items}:
            return tuple(_from_data(items))
        case {"set": items}:
            return frozenset(_from_data(items))
    return data


def _as_choice(question: Function) -> Choice:
    """In a test a function is chosen and never run, so each option's verdict can be worked out now."""
    verdicts = [question.judge([place]) for place in range(len(question.options))]
    wrong = {place: verdict for place, verdict in enumerate(verdicts) if not verdict.right}
    return Choice(
        prompt=question.prompt,
        note=question.note,
        pictures=question.pictures,
        solution=question.solution,
        mixed=question.mixed,
        options=dict(enumerate(question.labels())),
        answer=question.values.index(question.answer),
        mistakes=[Mistake(place, feedback(one), one.mistake or "other") for place, one in wrong.items()],
    )


def _written(question: Question) -> dict[str, Any]:
    """Of a question with a type or values of the teacher's own, only what it looks like can be kept."""
    with suppress(TypeError, Unreadable):
        return dict(_as_data(_as_choice(question) if type(question) is Function else question))
    return {"asked": asdict(as_asked(question, ""))}


@dataclass(frozen=True, kw_only=True)
class _ForTheTeacher(Question):
    """Stands in for a question that only its lesson could mark, once that lesson has changed."""

    def mark(self, entry: Any) -> Verdict:
        raise Unreadable(_("The teacher marks this one."))


class Lessons:
    """The lessons as they are now, for one piece of work. Looking a kind up costs more than drawing from it."""

    def __init__(self) -> None:
        self._kinds: dict[tuple[str, str], Kind] = {}

    def kind(self, kind: str) -> Kind:
        if (language(), kind) not in self._kinds:
            [self._kinds[language(), kind]] = kinds_of([kind])
        return self._kinds[language(), kind]

    def draw(self, kind: str, seed: str, deck: Sequence[str]) -> Question:
        return self.kind(kind).draw(seed, Deck.of(deck or None))


@dataclass(frozen=True)
class FixedQuestion:
    """Its fields are stored under these names, and so are those of the questions in `TYPES`."""

    kind: str
    seed: str
    deck: Sequence[str]  # none for the standard one
    ages: Sequence[int]
    written: Mapping[str, Any]  # by language

    @staticmethod
    def draw(lessons: Lessons, kind: str, seed: str, deck: Sequence[str]) -> "FixedQuestion":
        """From the lesson as it is now. Refused only if the lesson cannot give it in the current language."""
        own, written = lessons.kind(kind), {}
        for code in LANGUAGES:
            try:
                with speaking(code):
                    written[code] = _written(lessons.draw(kind, seed, deck))
            except Refusal:
                if code == language():
                    raise
        return FixedQuestion(kind, seed, list(deck), list(own.lesson.ages if own.lesson else ANY_AGE), written)

    def drawn_again(self, lessons: Lessons) -> "FixedQuestion":
        return FixedQuestion.draw(lessons, self.kind, self.seed, self.deck)

    def question(self) -> Question:
        """In the current language, if it has that."""
        data = self.written.get(language()) or next(iter(self.written.values()))
        if "type" in data:
            return cast(Question, _from_data(data))
        asked = data["asked"]
        with suppress(Refusal):
            if as_asked(live := Lessons().draw(self.kind, self.seed, self.deck), "").text == asked["text"]:
                return live
        options = [tag("li", Markup(label)) for label in asked["options"]]
        return _ForTheTeacher(
            prompt=join(Markup(asked["html"]), options and tag("ul", options)), answer=asked["answer"]
        )

    def text(self, code: str) -> str:
        """As an answer and a hand-in keep it."""
        with speaking(code):
            return as_asked(self.question(), "").text

    def wording(self) -> str:
        """The same for two that ask the same thing, whatever their keys."""
        return hashlib.sha256(self.text(next(iter(LANGUAGES))).encode()).hexdigest()[:24]

    def changed(self, change: Callable[[Question], Question]) -> "FixedQuestion":
        """With the same change made in each language."""
        written = {}
        for code in self.written:
            with speaking(code):
                written[code] = _written(change(self.question()))
        return replace(self, written=written)

    def packed(self) -> bytes:
        return zlib.compress(json.dumps(vars(self), separators=(",", ":")).encode())

    @staticmethod
    def unpacked(content: bytes) -> "FixedQuestion":
        return FixedQuestion(**json.loads(zlib.decompress(content)))
