"""A worked solution as small steps, each of which leaves one number for the pupil to find."""

import re
from fractions import Fraction
from html import unescape
from typing import NamedTuple

from markupsafe import Markup

from cardlib.errors import Unreadable
from cardlib.exercises import Number, Question, maths, text
from cardlib.exercises.numbers.reader import read_answer
from cardlib.locale import _

_FORMULA = re.compile(r'<span class="cl-maths" data-formula="([^"]*)">.*?</span>')
_RESULT = re.compile(r"(?P<left>.*)(?P<sign>[=≈]) *(?P<right>-?\d+(?:\.\d+)?%?|-?\d+/\d+)")
_NAMED = re.compile(r"(?:P|E|Var)\([^()]*\)")  # as the whole of a left side
_COUNT = re.compile(r"(?<=: )\d+(?=\.?$|,? [^\W\d])")  # as in "Cards that fit: 6 out of 8."
BLANK = "?"


class Step(NamedTuple):
    whole: Markup
    with_blank: Markup | None = None
    check: Number | None = None  # marks what is typed for the blank


def _value(formula: str) -> Fraction | None:
    try:
        return read_answer(formula, "en").value if re.fullmatch(r"[-+×÷/^!√()\d.,C% ]+", formula) else None
    except Unreadable:
        return None


def _result(formula: str) -> tuple[str, int | Fraction] | None:
    """The formula with its last side blank, and the exact value of that side."""
    if not (found := _RESULT.fullmatch(formula)):
        return None
    shown, left = read_answer(found["right"], "en"), found["left"].strip()
    exact = _value(re.split("[=≈]", left)[-1].strip())
    if exact is None and found["sign"] == "=" and _NAMED.fullmatch(left):
        exact = shown.value
    if exact is None or not shown.stands_for(exact):
        return None
    return f"{left} {found['sign']} {BLANK}", int(exact) if exact.denominator == 1 else exact


def _step(words: Markup, question: Question) -> Step:
    def blanked(span: tuple[int, int], instead: str, answer: int | Fraction) -> Step:
        check = Number(prompt="", answer=answer).for_the_young()
        return Step(words, Markup(str(words)[: span[0]] + str(instead) + str(words)[span[1] :]), check)

    formulas = list(_FORMULA.finditer(words))
    if "<table" in words:
        return Step(words)
    for found in formulas[-1:]:
        formula = unescape(found[1])
        if result := _result(formula):
            return blanked(found.span(), maths(result[0]), result[1])
        is_answer = isinstance(question, Number) and re.fullmatch(r"\d+/\d+", formula)
        if is_answer and (value := _value(formula)) is not None and value == question.answer:
            stands_alone = found[0] == words
            instead = text(_("**Answer:** {answer}"), answer=maths(BLANK)) if stands_alone else maths(BLANK)
            return blanked(found.span(), instead, value)
    if not formulas and (count := _COUNT.search(words)):
        return blanked(count.span(), maths(BLANK), int(count[0]))
    return Step(words)


def small_steps(question: Question) -> list[Step]:
    """A step with no number that can be asked for is only read."""
    return [_step(Markup.escape(words), question) for words in question.solution if words]
