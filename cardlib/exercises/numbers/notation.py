"""Notations that pupils know from class or from a calculator. Each pass takes lower-case text with no accents."""

import re

from cardlib.errors import Unreadable
from cardlib.locale import _

_CURRENCY = r"(?:[£$€]|euros?|pounds?|dollars?)"
_TENS = "ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|five"
_INDEX = r"\(?(\d+)\)?"  # raised or lowered, as in ^5 or _(2)
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"

_FUNCTION = rf"(?:p|pr|prob|proba|e|var|v|n|card|sd|std|sigma|[σμ])(?:\^2|_?\w)? ?{_BRACKETS}"  # P(A), σ(X)
_LETTER = r"(?:[σμ](?:_?\(?[a-z]\)?)?(?:\^2)?|[^\W\d]|ans|var|sigma)"  # n, σ², σ_X
_FORMULA = r"(?:n ?×? ?p(?: ?×? ?(?:q|\(1 ?- ?p\)))?)"  # np, npq, np(1 - p)
_ROOT = rf"√ ?(?:{_FUNCTION}|{_FORMULA}|\((?:{_FUNCTION}|{_FORMULA})\))"  # √Var(X)
_SYMBOL = re.compile(rf"(?:{_FUNCTION}|{_FORMULA}|{_ROOT}|{_LETTER}) ?[=≈:]+ ?")
_STATISTIC = re.compile(
    r"(?:(?:the|its|their|la|le|sa|son|leur) |l')?"
    r"(?:total|mean|median|variance|standard deviation|s\.?d\.?|expectation|expected value"
    r"|mediane|esperance|ecart[- ]type)"
    r"(?: of x| de x| of the total| du total)?(?: ?[=≈:]+ ?| (?:is|est de|est|vaut) | (?=\d))"
)


def in_our_notation(text: str) -> str:
    for rewrite in (_roots, _powers, _without_labels, _money, _fraction_endings, _fraction_over_fraction, _countings):
        text = rewrite(text)
    return text


def _roots(text: str) -> str:
    """`sqrt(2)`, `the square root of 2` and `racine carree de 2` all give `√`."""
    english = r"(?:(?:math|np)\.)?sqrt|(?:square )?root(?: of)?"
    french = r"racine(?: carree?)?(?: de)?|rac"
    return re.sub(rf"(?<![a-z])(?:{english}|{french})(?![a-z]) ?", "√", text)


def _powers(text: str) -> str:
    """`2 to the power of 3` and `2 puissance 3` give `2^3`."""
    return re.sub(r" ?\b(?:to the power(?: of)?|(?:a la )?puissance)\b ?", "^", text)


def _without_labels(text: str) -> str:
    """`σ(x) = √var(x) ≈ 3,79` and `the median is 3,79` give `3,79`."""
    while label := _STATISTIC.match(text) or _SYMBOL.match(text):
        if re.fullmatch(r"p ?\(\d+ ?[,;] ?\d+\) ?= ?(?![01]$)\d+", text):  # P(5,2) = 20 is working, and is checked
            break
        text = text[label.end() :]
    return text


def _money(text: str) -> str:
    """`£1.50` and `1€50` give 1.50 with a word for the unit, which keeps two amounts from running together."""
    if re.search(rf"(?:\d|\b(?:{_TENS})) ?cents?\b", text):  # to the French, a "cent" is also a hundred
        raise Unreadable(_("Write that as a plain number, such as 0.50 or 500."))
    text = re.sub(rf"(?<![\d.,])(\d+) ?{_CURRENCY} ?(\d\d)(?![\d.,/%])", r"\1.\2 euro", text)
    return " ".join(re.sub("[£$€]", " euro ", text).split())


def _fraction_endings(text: str) -> str:
    """`3/8ths`, `1/3rd` and `1/6eme` lose their endings. The `e` of `1/6e-2` is a power of ten, and stays."""
    ending = r"(?:st|nd|rd|th|i?eme|e)s?\b"
    exponent = r"e[-+]\d+(?![\d/])"
    return re.sub(rf"(\d ?/ ?\d+) ?(?!{exponent}){ending}", r"\1", text)


def _fraction_over_fraction(text: str) -> str:
    """The spaces of `3/16 / 1/2` show which bar is the long one."""
    return re.sub(r"(\d/\d+) / (?=\d+/\d)", r"\1 ÷ ", text)


def _countings(text: str) -> str:
    """`ncr(5,2)`, `⁵c₂` and `c₅²` give `c(5,2)`. `npr(5,2)`, `a(5,2)` and `a₅²` give `p(5,2)`."""
    text = re.sub(r"(?<![a-z])(?:(?:math\.)?comb|combin|binom|ncr)(?![a-z])", "c", text)
    text = re.sub(r"(?<![a-z])(?:(?:math\.)?perm|permut|npr)(?![a-z])|\ba(?=\(\d+ ?[,;] ?\d+\))", "p", text)
    if raised_first := re.match(rf"(?:\(\))?[\^_]{_INDEX} ?([cp])_?{_INDEX}", text):
        return raised_first.expand(r"\2(\1,\3)") + text[raised_first.end() :]
    return re.sub(rf"(?<!\d )\b([ca])_?{_INDEX}\^{_INDEX}", _with_indices, text)


def _with_indices(found: re.Match[str]) -> str:
    letter, among, taken = found.groups()
    if int(taken) > int(among):  # some countries write them the other way up
        return found[0]
    return f"{'c' if letter == 'c' else 'p'}({among},{taken})"
