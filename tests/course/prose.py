"""What every piece of writing for pupils must be like."""

import re
from fractions import Fraction
from html import unescape
from itertools import pairwise

from cardlib import Unreadable, read_number
from cardlib.exercises import Fill, Parts
from cardlib.exercises.options import WithOptions
from cardlib.exercises.writing import TAGS, pictured, plain, written


def texts(question):
    labels = question.labels() if isinstance(question, WithOptions) else []
    pictures = [pictured(item) for items in question.pictures.values() for item in items]
    pictures += [question.picture()] if isinstance(question, Fill) else []
    feedback = [mistake.feedback for mistake in question.mistakes]
    feedback += [words for part in question.parts for words in texts(part)] if isinstance(question, Parts) else []
    return [question.prompt, question.hint, *question.solution, question.shown_answer(), *labels, *pictures, *feedback]


def check_formula(formula):
    """Neighbouring sides that are pure arithmetic must be equal, or for ≈, equal as far as they are written."""
    parts = re.split("([=≈])", unescape(formula))
    for (left, right), sign in zip(pairwise(parts[::2]), parts[1::2], strict=True):
        try:
            one, other = read_number(left, "en"), read_number(right, "en")
        except Unreadable:
            continue
        if sign == "=":
            assert one == other, formula
        elif digits := re.fullmatch(r"-?\d+(?:\.(\d+))?(%?)", right.strip()):
            unit = Fraction(1, 10 ** len(digits[1] or "") * (100 if digits[2] else 1))
            slack = max(unit, abs(one) / 50) if "." in left else unit / 2  # the left may be rounded too
            assert abs(one - other) <= slack, formula


def check_writing(question):
    for words in map(written, texts(question)):
        outside = re.sub(r"<svg.*?</svg>", "", str(words), flags=re.DOTALL)
        assert set(re.findall(r"<(\w+)", outside)) <= TAGS, words
        prose = plain(type(words)(re.sub(r"<(pre|code)>.*?</\1>", "", outside, flags=re.DOTALL)))
        assert not re.search(r"\{\w*\}|\*\*|\\[a-z]|\$|</?[a-z]+[ >]|\bNone\b|Fraction\(", prose), prose
        for formula in re.findall(r'data-formula="([^"]*)"', outside):
            check_formula(formula)
