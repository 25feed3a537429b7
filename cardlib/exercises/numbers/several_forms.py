"""One answer given in several forms: "22/52, 42%" or "4 (four)". The caller checks that they agree."""

import re

from cardlib.errors import Unreadable
from cardlib.exercises.numbers.words import NUMBER_WORD, in_figures
from cardlib.locale import _

_PLAIN_NUMBER = re.compile(r"-? ?[\d .,…]+%?")
_NUMBER_OR_FRACTION = re.compile(r"-? ?[\d .,/÷…]+%?")
_SPELT_BESIDE_BRACKETS = rf"\d ?\((?:{NUMBER_WORD})\b|\b(?:{NUMBER_WORD}) ?\(\d+\)"  # "4 (four) + 1" is no product
_LAST_BRACKETS = re.compile(r"(?P<before>.*?\S)(?P<gap> ?)\((?P<inside>(?:[^()]|\([^()]*\))*)\)(?P<after>[a-z .]*)")


def split_forms(text: str) -> list[str]:
    """Cut an answer into its forms: "22/52 = 11/26 (0.423), 42%" → "22/52", "= 11/26", "0.423", "42%"."""
    if re.fullmatch(r"\D*(\d+), \1\D*|, \d+", text):
        raise Unreadable(_("Is that one number or two? Leave no space after a decimal comma."))
    parts = _split_at_separators(_with_comma_after_fraction(text))
    found = [form for part in parts for form in _split_at_brackets(part)]
    if any(re.search(_SPELT_BESIDE_BRACKETS, form) for form in found):
        raise _unclear_brackets()
    return found


def join_forms(parts: list[str]) -> str:
    """Put the forms together again, with = before each later one that has no sign of its own."""
    text = ""
    for part in parts:
        form = re.sub(r"\( *\)", "", part).strip().removesuffix(".")  # "(cards)" has left empty brackets
        if text and form and form[0] not in "=≈":
            text += "="
        text += form
    return text


def _with_comma_after_fraction(text: str) -> str:
    """Part two forms, since nobody divides 22 by 52.42%: "22/52,42%" → "22/52, 42%"."""
    return re.sub(r"(\d/\d+)[ ,](?=\d+(?:[.,]\d+)? ?%|0[.,]\d)", r"\1, ", text)


def _split_at_separators(text: str) -> list[str]:
    """Cut at ; = ≈ and a comma with a space, but not in brackets: "c(5, 2) = 10, ten" → "c(5, 2)", "= 10", "ten"."""
    parts, depth = [""], 0
    for piece in re.split(r"(, |[;()=≈])", text):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if depth == 0 and piece in (", ", ";"):
            parts.append("")
        elif depth == 0 and piece in ("=", "≈"):
            parts.append(piece)
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]


def _split_at_brackets(part: str) -> list[str]:
    """Cut off last brackets that say the number again, unlike those of 2(1 - 3): "4 (four)" → "4", "four"."""
    found = _LAST_BRACKETS.fullmatch(part)
    if not found or found["before"].endswith(("times", "fois")):
        return [part]
    before, inside = in_figures(found["before"]).lstrip("=≈ "), in_figures(found["inside"])
    if not re.search(r"[\d%…!)]$", before) or not re.search(r"\d", inside):  # "1 - (3/4)" or "4 (cards)"
        return [part]
    if re.search(r"(?<![cp√])\([^()]*\)$", before) and not re.search("[a-z]{2}", found["inside"]):  # (0.4) (0.6)
        return [part]
    has_words = re.search(r"[a-z]{2}$", found["before"]) or re.search(r"^[=≈]|[a-z]{2}", found["inside"])
    stands_apart = found["gap"] and (_NUMBER_OR_FRACTION.fullmatch(before) or _PLAIN_NUMBER.fullmatch(inside))
    notations = {_notation(before), _notation(inside)}
    changes_notation = len(notations) == 2 and None not in notations  # "1/4(25%)"
    if not (has_words or stands_apart or changes_notation):
        return [part]
    if before == inside and not has_words:  # "4 (4)" may be 4 or 16
        raise _unclear_brackets()
    return [found["before"], found["inside"] + found["after"]]


def _notation(number: str) -> str | None:
    """The sign that shows a percentage, a fraction or a decimal: "0,25" → "."."""
    if not _NUMBER_OR_FRACTION.fullmatch(number):
        return None
    plain = number.replace(",", ".").replace("÷", "/")
    return next((sign for sign in "%/." if sign in plain), None)


def _unclear_brackets() -> Unreadable:
    return Unreadable(_("Do those brackets multiply? Use ×, or give just your answer."))
