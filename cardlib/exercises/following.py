"""What a later part of a question comes to, given the answers to earlier parts.

The rule is a formula, such as "200 × i" or "ii < 0.05", so that a set can keep it and mark by it without its lesson.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import floor
from typing import Any

from cardlib.exercises.algebra import Expression, value_of
from cardlib.exercises.filling import Fill
from cardlib.exercises.number_questions import Number, Probability
from cardlib.exercises.numbers.reader import read_answer
from cardlib.exercises.options import Choice
from cardlib.exercises.questions import Question
from cardlib.floats import meant
from cardlib.locale import speaking
from cardlib.odds.bell import normal

Values = dict[str, Any]  # by the name of a part or of a box: a number, or the function that a formula stands for

_SIGNS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge, "=": operator.eq}
_CALL = re.compile(r"(Φ|\b[iv]+)\(([^()]*)\)")


def names_in(rule: str) -> set[str]:
    return set(re.findall("[a-z]+", rule))


def outcome(rule: str, values: Mapping[str, Any]) -> Fraction | bool:
    """Φ(i) is the standard normal chance of at most i, and i(0.3) is the formula of part (i) at 0.3."""
    if sign := re.search("[<>≤≥=]", rule):
        left, right = (outcome(side, values) for side in rule.split(sign[0], 1))
        return bool(_SIGNS[sign[0]](left, right))
    functions: dict[str, Callable[[Any], Any]] = {**values, "Φ": normal().at_most}
    called = _CALL.sub(lambda call: f"({meant(functions[call[1]](outcome(call[2], values)))})", rule)
    with speaking("en"):
        return value_of(called, values)


def in_the_key(name: str, part: Question) -> Values:
    if isinstance(part, Choice):
        return as_chosen(part, part.answer)
    if isinstance(part, Fill):
        return {letter: Fraction(part.answer[place]) for letter, place in part.blanks.items()}
    if isinstance(part, Expression):
        return {name: partial(part.at, part.answer)}
    return {name: meant(part.answer)} if isinstance(part, Number) else {}


def as_chosen(part: Choice, chosen: Any) -> Values:
    """An option whose value is a word stands for 1 if it is the one chosen, and for 0 if not."""
    return {value: int(value == chosen) for value in part.values if re.fullmatch("[a-z]{4,}", str(value))}


def _leads_on(value: Fraction, is_chance: bool) -> bool:
    """A wrong 0, or a wrong certainty, would make the next part too easy to earn a mark."""
    return 0 < value < 1 if is_chance else value != 0


def as_given(name: str, part: Question, entry: Any) -> Values:
    """What can be followed in an entry that has been marked."""
    if isinstance(part, Expression):
        return {name: partial(part.at, entry)}
    if isinstance(part, Fill):
        given = {letter: read_answer(typed).value for letter, typed in zip(part.blanks, entry, strict=True)}
        is_chance = not part.counted
    else:
        assert isinstance(part, Number)
        given, is_chance = {name: read_answer(part.read(entry)).value}, isinstance(part, Probability)
    key = in_the_key(name, part)
    return {each: value for each, value in given.items() if value == key[each] or _leads_on(value, is_chance)}


def answered_by(part: Question, found: Fraction | bool) -> Iterator[Question]:
    """The part with this answer in place of its own. A count that does not come out whole may be rounded."""
    bare = replace(part, mistakes=(), slips=())
    if isinstance(part, Choice):
        yield replace(bare, answer=part.values[0 if found else 1])
    elif isinstance(part, Number):
        if part.counted:
            yield replace(bare, answer=floor(found + Fraction(1, 2)))
        yield replace(bare, answer=float(found) if isinstance(part.answer, float) else found)


def is_possible(part: Question, found: Fraction | bool) -> bool:
    return isinstance(found, bool) or _leads_on(found, isinstance(part, Probability))
