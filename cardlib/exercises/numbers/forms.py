"""One answer given in several forms: "22/52, 42%" or "4 (four)". The caller checks that they agree."""

import re

from cardlib.errors import Unreadable
from cardlib.exercises.numbers.words import NUMBER_WORD, in_figures
from cardlib.locale import _

_PLAIN_NUMBER = re.compile(r"-? ?[\d .,…]+%?")
_NUMBER_OR_FRACTION = re.compile(r"-? ?[\d .,/÷…]+%?")
_LAST_BRACKETS = re.compile(r"(?P<before>.*?\S)(?P<gap> ?)\((?P<inside>(?:[^()]|\([^()]*\))*)\)(?P<after>[a-z .]*)")


def forms(text: str) -> list[str]:
    """`22/52 = 11/26 (0.423), 42%` gives `22/52`, `= 11/26`, `0.423` and `42%`."""
    if re.fullmatch(r"\D*(\d+), \1\D*|, \d+", text):
        raise Unreadable(_("Is that one number or two? Leave no space after a decimal comma."))
    found = [form for part in _listed(_with_comma_after_fraction(text)) for form in _bracketed(part)]
    if any(map(_has_number_spelt_beside_brackets, found)):
        raise _unclear_brackets()
    return found


def _with_comma_after_fraction(text: str) -> str:
    """`22/52,42%` and `22/52 42%` give `22/52, 42%`. Nobody divides 22 by 52.42%."""
    return re.sub(r"(\d/\d+)[ ,](?=\d+(?:[.,]\d+)? ?%|0[.,]\d)", r"\1, ", text)


def _listed(text: str) -> list[str]:
    """Cut at each semicolon, at each comma before a space, and before = and ≈; but not inside "c(5, 2)"."""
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


def _bracketed(part: str) -> list[str]:
    """`4 (four) cards` gives `4` and `four cards`. In `2(1 - 3)` and `1 - (3/4)` the brackets are part of a sum."""
    found = _LAST_BRACKETS.fullmatch(part)
    if not found or found["before"].endswith(("times", "fois")):
        return [part]
    before, inside = in_figures(found["before"]).lstrip("=≈ "), in_figures(found["inside"])
    if not re.search(r"[\d%…!)]$", before) or not re.search(r"\d", inside):
        return [part]
    if re.search(r"(?<![cp√])\([^()]*\)$", before) and not re.search("[a-z]{2}", found["inside"]):  # (0.4) (0.6)
        return [part]
    has_words = re.search(r"[a-z]{2}$", found["before"]) or re.search(r"^[=≈]|[a-z]{2}", found["inside"])
    stands_apart = found["gap"] and (_NUMBER_OR_FRACTION.fullmatch(before) or _PLAIN_NUMBER.fullmatch(inside))
    if not (has_words or stands_apart or _are_different_notations(before, inside)):
        return [part]
    if before == inside and not has_words:  # "4 (4)" may be 4 or 16
        raise _unclear_brackets()
    return [found["before"], found["inside"] + found["after"]]


def _are_different_notations(one: str, other: str) -> bool:
    """Two of a fraction, a decimal and a percentage, as in "1/4(25%)"."""
    notations = {_notation(one), _notation(other)}
    return len(notations) == 2 and None not in notations


def _notation(number: str) -> str | None:
    if not _NUMBER_OR_FRACTION.fullmatch(number):
        return None
    plain = number.replace(",", ".").replace("÷", "/")
    return next((sign for sign in "%/." if sign in plain), None)


def _has_number_spelt_beside_brackets(form: str) -> bool:
    """As in "4 (four) + 1" or "four (4) + 1", which would otherwise be multiplied."""
    return bool(re.search(rf"\d ?\((?:{NUMBER_WORD})\b|\b(?:{NUMBER_WORD}) ?\(\d+\)", form))


def _unclear_brackets() -> Unreadable:
    return Unreadable(_("Do those brackets multiply? Use ×, or give just your answer."))
