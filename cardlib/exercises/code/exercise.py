"""Exercises in which a pupil writes a function, and what they are told about it."""

import inspect
import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, Literal

from markupsafe import Markup

from cardlib.art.markup import fill, tag
from cardlib.errors import Refusal
from cardlib.exercises.code import calls
from cardlib.exercises.code.calls import Call, ordinary
from cardlib.exercises.mistakes import Mistake
from cardlib.exercises.writing import plain
from cardlib.locale import _, ngettext, pgettext

LONGEST_SHOWN = 110  # characters of one value
Case = tuple[Any, ...]


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` gives. It shows itself in a notebook, and is true only if the function is right."""

    state: Literal["right", "wrong", "unwritten"]
    lines: Sequence[Any]
    picture: Any = None

    def __bool__(self) -> bool:
        return self.state == "right"

    def _opening(self) -> str:
        openings = {"right": "✓ " + _("Yes, that’s right!"), "wrong": "✗ " + _("Not yet.")}
        return openings.get(self.state) or "✎ " + _("Over to you.")

    def __repr__(self) -> str:
        return "\n".join([self._opening(), *(plain(line) for line in self.lines if line)])

    def _repr_html_(self) -> str:
        return str(tag("div.cl", self.html()))

    def html(self) -> Markup:
        first, *rest = filter(None, self.lines)
        look = {"right": "cl-good", "wrong": "cl-bad", "unwritten": "cl-note"}[self.state]
        words = tag("div", tag("b", self._opening()), " ", first), (tag("div", line) for line in rest)
        picture = self.picture and tag("div.cl-checked-picture", self.picture)
        return tag("div.cl-checked", words, picture, class_=look, data_state=self.state)


class OneOf(list[Any]):
    """As the result of a case: any of these is right."""


def code(text: str) -> Markup:
    return tag("code", text)


def _text(value: Any) -> str:
    """As Python would write it, with no more figures than a pupil needs."""
    if isinstance(value, Fraction):
        return str(Fraction(value)) if value.denominator < 1000 else _text(float(value))
    if isinstance(value, float):
        return repr(float(f"{value:.7g}")) if abs(value) < 1e6 else repr(value)
    if isinstance(value, int) and value.bit_length() > 1000:  # repr() refuses the longest
        return "…"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value[:LONGEST_SHOWN]))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_text(item)}" for key, item in value.items()) + "}"
    return repr(value)


def shown(value: Any) -> Markup:
    if isinstance(value, OneOf):
        either = pgettext("joining", "or")
        return Markup(f" {either} ").join(map(shown, value))
    text = _text(value)
    if len(text) <= LONGEST_SHOWN:
        return code(text)
    cut = code(text[:LONGEST_SHOWN] + "…")
    return fill(_("{value} (length {n})"), value=cut, n=len(value)) if isinstance(value, list) else cut


def _ordinary_size(value: Any) -> bool:
    """Whether it is a number that a float can hold."""
    return isinstance(value, int | float | Fraction) and -1e300 < value < 1e300


def same(got: Any, wanted: Any) -> bool:
    """Whole numbers exactly, and others to one part in a million."""
    if isinstance(wanted, OneOf):
        return any(same(got, each) for each in wanted)
    if isinstance(wanted, list):
        return isinstance(got, list) and len(got) == len(wanted) and all(map(same, got, wanted))
    if isinstance(wanted, dict):
        return isinstance(got, dict) and got.keys() == wanted.keys() and all(same(got[k], wanted[k]) for k in got)
    if isinstance(wanted, Real) and isinstance(got, Real):
        if isinstance(wanted, int) and not isinstance(got, float):
            return got == wanted
        close = 1e-13 if isinstance(wanted, int) else 1e-6
        return _ordinary_size(got) and math.isclose(got, wanted, rel_tol=close, abs_tol=1e-12)
    return (isinstance(got, type(wanted)) or isinstance(wanted, type(got))) and bool(got == wanted)


def _in_order(value: Any) -> Any:
    return sorted(map(_in_order, value), key=repr) if type(value) in (list, set, frozenset) else value


def _usual_slip(got: list[Any], wanted: list[Any]) -> str:
    """What is wrong with every result alike, whatever the exercise."""
    pairs = list(zip(got, wanted, strict=True))
    if all(isinstance(one, str) for one in got) and any(isinstance(one, Real) for one in wanted):
        return _("You return text. Return the value itself, with no quotes.")
    if all(callable(one) for one in got):
        return _("You return a function without calling it. Are its brackets missing?")
    if all(isinstance(one, list) for one in got) and all(isinstance(one, Real) for one in wanted):
        return _("You return several values, where just one is wanted.")
    if all(isinstance(one, Real) for one in got) and all(type(one) is list for one in wanted):
        return _("You return just one value, where a list or an array is wanted.")
    if not all(_ordinary_size(one) for one in (*got, *wanted)):
        return ""
    if all(isinstance(right, bool) for right in wanted):
        return _("True and False are the wrong way round.") if all(one == (not right) for one, right in pairs) else ""
    if all(same(one, 100 * right) for one, right in pairs):
        return _("That is a percentage. Return a number from 0 to 1.")
    if all(same(1 - one, right) for one, right in pairs):
        return _("That is the chance of the opposite event.")
    if any(all(same(one, round(float(right), places)) for one, right in pairs) for places in range(1, 8)):
        return _("Very close. Do not round your answer.")
    if all(0 <= right <= 1 for right in wanted) and any(right % 1 for right in wanted) and min(got) < 0:
        return _("Some of your answers are negative, and a chance never is. Are some brackets missing?")
    return ""


@dataclass(frozen=True)
class Task:
    """What every exercise has. `head` is the function's name and parameters, such as "pairs(n)"."""

    head: str
    cases: Sequence[Case]  # arguments, the smallest first, because the first that fails is the one shown

    def __post_init__(self) -> None:
        if not (self.name.isidentifier() and self.head.endswith(")")):
            raise Refusal(_("An exercise starts with its function’s name and parameters, such as “pairs(n)”."))
        if not self.cases or not all(type(case) is tuple and len(case) == len(self._given) for case in self.cases):
            raise Refusal(_("Each case of {name} is a tuple of its arguments, such as (3,) for one.", name=self.head))

    @property
    def name(self) -> str:
        return self.head.partition("(")[0]

    @property
    def parameters(self) -> list[str]:
        return self.head.partition("(")[2].rstrip(")").replace(",", " ").split()

    @property
    def _given(self) -> list[str]:
        """The parameters that a case fills."""
        return self.parameters

    def _written(self, case: Case, **more: str) -> Markup:
        """A call, as a pupil could type it. An argument too long to read goes by its parameter's name."""
        texts = dict(more)
        for name, value in zip(self._given, case, strict=True):
            text = f"np.array({value.tolist()})" if hasattr(value, "tolist") else repr(value)
            texts[name] = text if len(text) <= LONGEST_SHOWN and text[0] != "<" else name
        return code(f"{self.name}({', '.join(texts.get(name, name) for name in self.parameters)})")

    def _picture(self, case: Case) -> Markup:
        long = (value for value in case if len(repr(value)) > LONGEST_SHOWN and not isinstance(value, list | tuple))
        return Markup("".join(value._repr_html_() for value in long if hasattr(value, "_repr_html_")))

    def _example(self) -> Markup:
        raise NotImplementedError

    def _try(self, function: Callable[..., Any]) -> Report:
        raise NotImplementedError

    def mark(self, function: Callable[..., Any]) -> Report:
        unfinished = [one for one, text in calls.with_helpers(function).items() if calls.has_dots(text)]
        if function in unfinished:
            return self._unwritten(_("Replace each ... with your own code, then run the cell again."))
        if unfinished:
            helper = code(unfinished[0].__name__)
            return Report("wrong", [fill(_("It uses {name}. Finish that one first."), name=helper)])
        try:
            inspect.signature(function).bind(*self.parameters)
        except (TypeError, ValueError):
            return Report("wrong", [fill(_("The first line must be {line}"), line=code(f"def {self.head}:"))])
        return self._try(function)

    def _unwritten(self, words: str) -> Report:
        return Report("unwritten", [words, self._example()], self._picture(self.cases[0]))

    def _stopped(self, written: Markup, made: Call, case: Case) -> Report:
        late = made.error == "…"
        words = _("{call} was stopped.") if late else _("{call} stopped with an error. {problem}")
        where = made.line and fill(_("It was on this line: {line}"), line=code(made.line))
        lines = [fill(words, call=written, problem=code(made.error)), where, made.advice, _printed(made)]
        return Report("wrong", lines, self._picture(case))

    def _empty(self, made: Call) -> Report:
        if not made.printed:
            advice = _("Your function returns nothing yet."), _("Hand its answer back with return.")
            return self._unwritten(" ".join(advice))
        words = _("Your function prints, but returns nothing. print only shows a value: return hands it back.")
        return Report("wrong", [words, _printed(made)])


def _printed(made: Call) -> Markup | None:
    lines = made.printed.strip().splitlines()
    text = "\n".join(lines[:5] + ["…"] * (len(lines) > 5))
    return fill(_("It printed: {text}"), text=tag("pre", text)) if lines else None


@dataclass(frozen=True)
class Exercise(Task):
    """`Exercise("pairs(n)", [(2,), (5,)], [1, 10])`. `results` lists each case's, or is a function that gives them.

    Each of `mistakes` holds a wrong function. With `any_order`, a list's order does not matter, nor do its rows'.
    `without` names the functions that would do the pupil's work for them. With `read_only`, the function may put an
    argument in another order, but may not change what it holds.
    """

    results: Sequence[Any] | Callable[..., Any]
    mistakes: Sequence[Mistake] = ()
    any_order: bool = False
    without: Sequence[str] = ()
    read_only: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not callable(self.results) and len(self.results) != len(self.cases):
            raise Refusal(_("{name} needs one result for each case.", name=self.head))

    def _wanted(self, place: int) -> Any:
        value = self.results(*deepcopy(self.cases[place])) if callable(self.results) else self.results[place]
        return value if isinstance(value, OneOf) else ordinary(value)

    def _same(self, got: Any, wanted: Any) -> bool:
        return same(_in_order(got), _in_order(wanted)) if self.any_order else same(got, wanted)

    def _change(self, case: Case, after: Case) -> Markup | None:
        """What to say if a call has changed what one of its arguments holds."""
        for name, old, new in zip(self._given, map(ordinary, case), map(ordinary, after), strict=True):
            if isinstance(old, list | set | dict) and _in_order(old) != _in_order(new):
                words = _("The results are right, but {call} changes {name} to {value}. Work on a copy: {copy}.")
                copy = code(f"{name} = {name}.copy()")
                return fill(words, call=self._written(case), name=code(name), value=shown(new), copy=copy)
        return None

    def _example(self) -> Markup:
        words = _("For example, {call} should give {wanted}.")
        return fill(words, call=self._written(self.cases[0]), wanted=shown(self._wanted(0)))

    def _try(self, function: Callable[..., Any]) -> Report:
        made: list[Call] = []
        failing = None
        wanted = [self._wanted(place) for place in range(len(self.cases))]
        copies = [deepcopy(case) for case in self.cases]
        for place, case in enumerate(self.cases):
            made.append(calls.call(function, copies[place]))
            if made[-1].error:
                if failing is None:
                    return self._stopped(self._written(case), made[-1], case)
                break
            if failing is None and not self._same(made[-1].value, wanted[place]):
                failing = place
        if failing is None:
            if used := sorted(calls.called_by(function).intersection(self.without)):
                words = _("The results are right, but {name} does the work. Write it without.")
                return Report("wrong", [fill(words, name=code(used[0]))])
            if self.read_only and (change := next(filter(None, map(self._change, self.cases, copies)), None)):
                return Report("wrong", [change])
            return Report("right", [ngettext("It passes {n} test.", "It passes all {n} tests.", len(made))])
        got, first, case = [one.value for one in made], made[failing], self.cases[failing]
        if all(value is None or value is ... for value in got):
            return self._empty(first)
        words = _("{call} gives {got}, but should give {wanted}.")
        example = fill(words, call=self._written(case), got=shown(first.value), wanted=shown(wanted[failing]))
        why = calls.slip(calls.source(function)) or (not made[-1].error and self._why(got, wanted))
        if not why and first.value is None:
            why = _("In this case, your function ends without reaching a return.")
        return Report("wrong", [example, why, _printed(first)], self._picture(case))

    def _why(self, got: list[Any], wanted: list[Any]) -> str:
        for mistake in self.mistakes:
            theirs = (calls.call(mistake.value, deepcopy(case)).value for case in self.cases)
            if all(map(self._same, got, theirs)):
                return mistake.feedback
        return _usual_slip(got, wanted)
