"""A question with parts (i), (ii) and so on. A later part is marked on the pupil's own earlier answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import following
from cardlib.exercises.algebra import Expression
from cardlib.exercises.filling import Fill
from cardlib.exercises.following import Values
from cardlib.exercises.in_words import Written
from cardlib.exercises.number_questions import Number
from cardlib.exercises.options import Choice, Function
from cardlib.exercises.questions import MOST_TYPED, Question, Verdict
from cardlib.exercises.writing import plain
from cardlib.locale import _

NAMES = ("i", "ii", "iii", "iv", "v")
MOST_BOXES = 8  # the ninth would be called i


class Marked(NamedTuple):
    outcome: str  # right; follows, from the pupil's earlier answers; wrong; blank; unread; or written
    verdict: Verdict = Verdict(False)
    value: Fraction | bool | None = None  # that followed


def _headed(name: str, *words: Any) -> Markup:
    return join(tag("b", f"({name})"), " ", words)


@dataclass(frozen=True, kw_only=True)
class Parts(Question):
    """`follows` says how a part comes from earlier ones, or from boxes: `{"ii": "a × c + b × e", "iii": "200 × ii"}`.

    For a `Choice` of two it is a comparison, which holds when the first option is right. An entry is a list of texts:
    one for each box, and one for each other part. That of a choice is its option's place.
    """

    parts: Sequence[Question]
    follows: Mapping[str, str] = field(default_factory=dict)
    answer: Any = None  # the parts' answers

    def __post_init__(self) -> None:
        super().__post_init__()
        known = all(isinstance(part, Number | Fill | Choice | Expression | Written) for part in self.parts)
        if not known or any(isinstance(part, Function) for part in self.parts):
            raise Refusal(_("A part is a Number, Probability, Choice, Expression, Written, or a diagram to fill in."))
        boxes = [len(part.blanks) for part in self.parts if isinstance(part, Fill)]
        if not 2 <= len(self.parts) <= len(NAMES) or len(boxes) > 1 or sum(boxes) > MOST_BOXES:
            raise Refusal(_("Give two to five parts. One may be a diagram, with eight boxes at most."))
        if all(part.needs_a_teacher for part in self.parts):
            raise Refusal(_("Ask questions that are all in words one at a time, as Written."))
        steps = [_headed(name, step) for name, part in self.named.items() for step in part.solution]
        hints = Markup(" ").join(_headed(name, part.hint) for name, part in self.named.items() if part.hint)
        object.__setattr__(self, "answer", [part.answer for part in self.parts])
        object.__setattr__(self, "solution", self.solution or steps)
        object.__setattr__(self, "hint", self.hint or hints)
        for name, rule in self.follows.items():
            if not all(self._gives_the_key(name, route) for route in self._rules(name)):
                raise Refusal(_("“{rule}” does not give the answer to part ({name}).", rule=rule, name=name))

    @property
    def named(self) -> dict[str, Question]:
        return dict(zip(NAMES, self.parts, strict=False))

    def _rules(self, name: str) -> list[str]:
        return self.follows[name].split(";") if name in self.follows else []

    def _key_before(self, name: str) -> Values:
        earlier = islice(self.named.items(), NAMES.index(name))
        return {each: value for pair in earlier for each, value in following.in_the_key(*pair).items()}

    def _gives_the_key(self, name: str, rule: str) -> bool:
        try:
            part, found = self.named[name], following.outcome(rule, self._key_before(name))
        except (KeyError, TypeError, Unreadable):
            return False
        if isinstance(found, bool) != (isinstance(part, Choice) and len(part.options) == 2):
            return False
        return any(part.alike(other.answer, part.answer) for other in following.answered_by(part, found))

    @property
    def needs_a_teacher(self) -> bool:
        return any(part.needs_a_teacher for part in self.parts)

    def for_the_young(self) -> "Parts":
        return replace(self, parts=[part.for_the_young() for part in self.parts])

    def shown_answer(self) -> Markup:
        return Markup(" ").join(_headed(name, part.shown_answer()) for name, part in self.named.items())

    def alike(self, one: Any, other: Any) -> bool:
        return all(part.alike(*pair) for part, *pair in zip(self.parts, one, other, strict=True))

    def is_clear(self) -> bool:
        return all(part.is_clear() for part in self.parts)

    # The entry

    @property
    def fields(self) -> list[str]:
        """The names of the form's fields, in the order of an entry."""
        each = (part.blanks if isinstance(part, Fill) else [name] for name, part in self.named.items())
        return [name for names in each for name in names]

    def split(self, entry: Sequence[str]) -> Iterator[tuple[str, Question, Any]]:
        """Each part's name, the part, and its own entry."""
        texts = dict(zip(self.fields, entry, strict=True))
        for name, part in self.named.items():
            if isinstance(part, Fill):
                yield name, part, [texts[letter] for letter in part.blanks]
            elif isinstance(part, Choice):
                yield name, part, [place for place in part.places if str(place) == texts[name]]
            else:
                yield name, part, texts[name]

    def accepts(self, entry: Any) -> bool:
        return isinstance(entry, list) and len(entry) == len(self.fields) and all(map(super().accepts, entry))

    def typed_entry(self, fields: Mapping[str, Any], before: Callable[[], Any] | None = None) -> list[str]:
        earlier: Any = before and before()
        kept = dict(zip(self.fields, earlier, strict=True)) if self.accepts(earlier) else {}
        texts = (fields.get(name, kept.get(name)) for name in self.fields)
        return [text[:MOST_TYPED].encode(errors="replace").decode() if isinstance(text, str) else "" for text in texts]

    def tapped_entry(self, before: Any, place: Any) -> list[str]:
        """`place` is the name of a part, and the place of one of its options."""
        match place:
            case [str(name), option] if isinstance(part := self.named.get(name), Choice) and part.accepts([option]):
                return self.typed_entry({name: str(option)}, lambda: before)
        raise Refusal(_("That is not one of the choices."))

    def respelt(self, entry: Any, change: Callable[[str], str]) -> Any:
        if not self.accepts(entry):
            return entry
        in_words = [name for name, part in self.named.items() if part.needs_a_teacher]
        return [text if name in in_words else change(text) for name, text in zip(self.fields, entry, strict=True)]

    def in_words(self, entry: Any) -> str:
        each = ((name, "–" if _is_blank(own) else part.in_words(own)) for name, part, own in self.split(entry))
        return " ".join(f"({name}) {words}" for name, words in each)

    def solved_entry(self) -> list[str]:
        texts: list[str] = []
        for part in self.parts:
            if isinstance(part, Fill):
                texts += part.solved_entry()
            elif isinstance(part, Choice):
                texts.append(str(part.values.index(part.answer)))
            else:
                texts.append(plain(next(iter(part.own_answers()), part.answer)).strip()[:MOST_TYPED])
        return texts

    def own_answers(self) -> list[Any]:
        for part in self.parts:
            part.own_answers()  # which refuses a bad one
        return [self.solved_entry()]

    # Marking

    def read(self, entry: Any) -> None:
        for name, part, own in self.split(entry):
            if _is_blank(own):
                raise Unreadable(_("Part ({name}) has no answer yet.", name=name))
            try:
                part.read(own)
            except Unreadable as problem:
                raise Unreadable(_("Part ({name}): {problem}", name=name, problem=problem)) from None

    def _followed(self, name: str, earlier: Sequence[Values]) -> Iterator[tuple[Question, Fraction | bool]]:
        """The part as the pupil's earlier answers make it."""
        part = self.named[name]
        for rule, values in product(self._rules(name), earlier):
            if following.names_in(rule) <= values.keys():
                try:
                    found = following.outcome(rule, values)
                except (Unreadable, OverflowError):
                    continue
                if following.is_possible(part, found):
                    yield from ((other, found) for other in following.answered_by(part, found))

    def _marked(self, name: str, entry: Any, exact: Values, typed: Values) -> Marked:
        """`exact` has the earlier answers before any rounding. A conclusion must agree with those."""
        part = self.named[name]
        if _is_blank(entry) or part.needs_a_teacher:
            return Marked("blank" if _is_blank(entry) else "written")
        by_key = _judged(part, entry)
        if isinstance(part, Choice):
            for other, _holds in self._followed(name, [exact]):
                if other.answer != part.answer:
                    told = Verdict(False, _("That does not follow from your own earlier answer."))
                    return Marked("wrong", told) if by_key.verdict.right else Marked("follows")
        elif not by_key.verdict.right:
            others = self._followed(name, [exact, typed])
            tries = [_judged(other, entry)._replace(value=value) for other, value in others]
            if right := [one for one in tries if one.verdict.right]:
                return right[0]._replace(outcome="follows")
            return next((one for one in tries if one.outcome == "unread"), by_key)
        return by_key

    def marked_parts(self, entry: Sequence[str]) -> dict[str, Marked]:
        found: dict[str, Marked] = {}
        exact: Values = {}
        typed: Values = {}
        unread: set[str] = set()
        for name, part, own in self.split(entry):
            marked = self._marked(name, own, exact, typed)
            if marked.outcome == "wrong" and unread & following.names_in(self.follows.get(name, "")):
                marked = Marked("unread", Verdict(False, _("This may follow from an earlier answer.")))
            if marked.outcome == "unread":
                unread |= following.in_the_key(name, part).keys()
            found[name] = marked
            if isinstance(part, Choice):  # a later part may go by the pupil's choice, or by the right one
                exact |= following.in_the_key(name, part)
                typed |= following.as_chosen(part, part.values[own[0]] if own else part.answer)
            elif marked.outcome in ("right", "follows", "wrong"):
                typed |= (given := following.as_given(name, part, own))
                exact |= following.in_the_key(name, part) if marked.outcome == "right" else given
            if marked.value is not None and marked.outcome == "follows":
                exact[name] = marked.value
        return found

    def mark(self, entry: Any) -> Verdict:
        """In a lesson, where the pupil compares a part in words with its model answer."""
        self.read(entry)
        each = self.marked_parts(entry)
        for name, marked in each.items():
            if marked.outcome == "unread":
                raise Unreadable(_("Part ({name}): {problem}", name=name, problem=marked.verdict.feedback))
        right = all(marked.outcome != "wrong" for marked in each.values())
        compare = _("cardlib cannot mark words. Compare yours with the model answer, once it is shown.")
        return _verdict(each, right, compare)

    def grade(self, entry: Any) -> tuple[Verdict, Fraction | None]:
        each = self.marked_parts(entry)
        outcomes = [marked.outcome for marked in each.values()]
        share = Fraction(outcomes.count("right") + outcomes.count("follows"), len(outcomes))
        waits = bool({"unread", "written"} & set(outcomes))
        return _verdict(each, share == 1, _("The teacher marks this one.")), None if waits else share


def _is_blank(entry: Any) -> bool:
    return not any(str(text).strip() for text in entry)


def _judged(part: Question, entry: Any) -> Marked:
    try:
        verdict = part.judge(entry)
    except Unreadable as problem:
        return Marked("unread", Verdict(False, str(problem)))
    return Marked("right" if verdict.right else "wrong", verdict)


def _verdict(each: Mapping[str, Marked], right: bool, on_words: str) -> Verdict:
    """A line on each part. The record names the first mistake."""
    openings = {
        "right": "✓",
        "follows": "✓ " + _("That follows from your own earlier answer."),
        "wrong": "✗",
        "blank": "✗ " + _("No answer."),
        "unread": "?",
        "written": "? " + on_words,
    }
    lines = []
    for name, (outcome, verdict, _value) in each.items():
        more = [verdict.feedback, " ", verdict.read] if outcome in ("wrong", "unread") else []
        lines.append(tag("div", _headed(name, openings[outcome], " ", more)))
    named = (one.verdict.mistake for one in each.values() if one.verdict.mistake)
    return Verdict(right, join(lines), next(named, None))
