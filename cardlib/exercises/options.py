"""Questions that are answered with their options: a choice, picking cards, putting in order, and a function."""

import inspect
import math
import re
import textwrap
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, ClassVar

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import mistakes
from cardlib.exercises.questions import Question, Verdict
from cardlib.exercises.writing import pictured, plain, written
from cardlib.locale import _, ngettext


@dataclass(frozen=True, kw_only=True)
class WithOptions(Question):
    """`options` is a list of cards or values, or a dict from each value to its label, in the order shown."""

    options: Sequence[Any] | Mapping[Any, Any] = ()

    @property
    def values(self) -> list[Any]:
        return list(self.options)

    @property
    def places(self) -> list[int]:
        """The options' places, in the order in which a pupil sees them."""
        return list(range(len(self.options)))

    @property
    def right_values(self) -> list[Any]:
        return list(self.answer)

    @property
    def how_to_tap(self) -> str:
        """The instruction on a screen."""
        return self.instruction

    def labels(self) -> list[Markup]:
        return [pictured(self._label(value)) for value in self.values]

    def option_in_words(self, place: int) -> str:
        return described(self._label(self.values[place]))

    def typed_entry(self, fields: Mapping[str, Any], before: Callable[[], Any] | None = None) -> None:
        return None

    def tapped_entry(self, before: Any, place: Any) -> list[int]:
        if not self.accepts([place]):
            raise Refusal(_("That is not one of the choices."))
        chosen = before if self.accepts(before) and not self.one_tap_answers else []
        return [other for other in chosen if other != place] if place in chosen else [*chosen, place]

    def accepts(self, entry: Any) -> bool:
        if not isinstance(entry, list):
            return False
        are_places = all(type(place) is int and 0 <= place < len(self.options) for place in entry)
        return are_places and len(set(entry)) == len(entry)

    def in_words(self, entry: Any) -> str:
        return ", ".join(map(self.option_in_words, entry))

    def entry(self, places: Sequence[int]) -> Any:
        """The answer given by taking the options at these places."""
        return [self.values[place] for place in places]

    def judge(self, entry: Any) -> Verdict:
        return self.mark(self.entry(entry))

    def own_answers(self) -> list[Any]:
        if any(value not in self.values for value in self.right_values):
            raise Refusal(_("Its answer, {answer}, is not among its options.", answer=str(self.answer)))
        return super().own_answers()

    def _label(self, value: Any) -> Any:
        return self.options[value] if isinstance(self.options, Mapping) else value

    def shown_answer(self) -> Markup:
        return Markup(", ").join(written(self._label(value)) for value in self.right_values)


@dataclass(frozen=True, kw_only=True)
class Choice(WithOptions):
    """The answer is one of the options.

    `mixed` shows them in another order, such as `[2, 0, 1]`. Unlike shuffling `options`, it changes nothing that is
    kept: an answer is still stored by its place in `options`, and on paper the options have no letters.
    """

    one_tap_answers: ClassVar[bool] = True

    mixed: Sequence[int] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mixed and sorted(self.mixed) != list(range(len(self.options))):
            raise Refusal(_("mixed must list each option’s place once, counting from 0."))

    @property
    def places(self) -> list[int]:
        return list(self.mixed) or super().places

    @property
    def right_values(self) -> list[Any]:
        return [self.answer]

    @property
    def instruction(self) -> str:
        return _("Choose one.")

    def entry(self, places: Sequence[int]) -> Any:
        if len(places) != 1:
            raise Unreadable(_("Choose one."))
        return self.values[places[0]]

    def is_clear(self) -> bool:
        return super().is_clear() and len(set(self.labels())) == len(self.options)


@dataclass(frozen=True, kw_only=True)
class Pick(WithOptions):
    """The answer is a list of one or more of the options, in any order."""

    @property
    def instruction(self) -> str:
        return _("Choose all that are right.")

    def alike(self, one: Any, other: Any) -> bool:
        return Counter(one) == Counter(other)

    def is_clear(self) -> bool:
        return super().is_clear() and all([self.answer, *(mistake.value for mistake in self.mistakes)])

    def mark(self, entry: Any) -> Verdict:
        if not entry:
            raise Unreadable(_("Choose at least one first."))
        verdict = super().mark(entry)
        if verdict.right or verdict.feedback:
            return verdict
        if Counter(entry) <= Counter(self.answer):
            return replace(verdict, feedback=_("What you chose is right, but there is more to find."))
        return replace(verdict, feedback=_("At least one that you chose does not belong."))


@dataclass(frozen=True, kw_only=True)
class Order(WithOptions):
    """The answer is a list of all the options. The prompt says which comes first, and there must be no ties."""

    @property
    def instruction(self) -> str:
        return _("Put them all in order.")

    @property
    def how_to_tap(self) -> str:
        return _("Tap them in order. Tap one again to take it back.")

    def alike(self, one: Any, other: Any) -> bool:
        return list(one) == list(other)

    def is_clear(self) -> bool:
        return super().is_clear() and not self.alike(self.values, self.answer)

    def read(self, entry: Any) -> None:
        if len(entry) != len(self.options):
            raise Unreadable(self.instruction)

    def mark(self, entry: Any) -> Verdict:
        self.read(entry)
        verdict = super().mark(entry)
        if verdict.right or verdict.feedback:
            return verdict
        if self.alike(entry[::-1], self.answer):
            return self._named([mistakes.order_reversed(entry)])
        right = next(at for at, (one, other) in enumerate(zip(entry, self.answer, strict=True)) if one != other)
        some = ngettext(
            "The first one is right. Look again at the rest.", "The first {n} are right. Look again at the rest.", right
        )
        return replace(verdict, feedback=some if right else _("Look again at which one comes first."))


@dataclass(frozen=True, kw_only=True)
class Function(Choice):
    """The answer and each mistake are short functions, told apart by their results on `cases`, a list of arguments.

    A pupil with a notebook writes their own. Without one, and on paper, they choose among the functions' sources.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]

    def __post_init__(self) -> None:
        super().__post_init__()
        sources = {each: self._source(each) for each in (self.answer, *(mistake.value for mistake in self.mistakes))}
        mixed = sorted(sources, key=lambda each: zlib.crc32(f"{self.cases}{sources[each]}".encode()))
        object.__setattr__(self, "options", {each: tag("pre", sources[each]) for each in mixed})

    def _source(self, function: Callable[..., Any]) -> str:
        """Its source under the answer's name, so that the name gives nothing away, and without annotations."""
        source = textwrap.dedent(inspect.getsource(function))
        head = f"def {self.answer.__name__}({', '.join(inspect.signature(function).parameters)}):\n"
        return head + re.split(r":\n", source, maxsplit=1)[1].rstrip()

    def alike(self, one: Any, other: Any) -> bool:
        return all(_same(one(*case), other(*case)) for case in self.cases)

    def mark(self, entry: Any) -> Verdict:
        results = []
        for case in self.cases:
            call = f"{self.answer.__name__}({', '.join(map(repr, case))})"
            try:
                results.append((call, entry(*case), self.answer(*case)))
            except Exception as error:
                problem = f"{type(error).__name__}: {error}"[:200]
                raise Unreadable(_("{call} stopped with an error. {problem}", call=call, problem=problem)) from None
        if all(got is None for _call, got, _wanted in results):
            raise Unwritten(_("Your function returns nothing yet."))
        verdict = super().mark(entry)
        for call, got, wanted in results:
            if not _same(got, wanted):
                message = _("{call} gives {got}, but should give {wanted}.")
                return replace(verdict, read=message.format(call=call, got=str(got)[:80], wanted=wanted))
        return verdict


def described(value: Any) -> str:
    """As plain text. A picture that has no text is given by its description."""
    description = Markup(str(value).partition('aria-label="')[2].partition('"')[0]).unescape()
    return plain(value).strip() or description


class Unwritten(Unreadable):
    """A function that is still the notebook's empty outline."""


def _same(one: Any, other: Any) -> bool:
    if isinstance(one, Real) and isinstance(other, Real):
        return math.isclose(one, other) if isinstance(one, float) or isinstance(other, float) else one == other
    return bool(one == other)
