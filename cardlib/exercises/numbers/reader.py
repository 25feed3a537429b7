"""Reading numbers as pupils type them: with words, a label, or the working before the result."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, islice

from cardlib import locale
from cardlib.errors import Unreadable
from cardlib.exercises.numbers.arithmetic import not_a_number, worked_out
from cardlib.exercises.numbers.echoes import without_echoes
from cardlib.exercises.numbers.forms import forms
from cardlib.exercises.numbers.latex import without_latex
from cardlib.exercises.numbers.notation import in_our_notation
from cardlib.exercises.numbers.words import in_figures, unaccented
from cardlib.locale import _

MOST_CHARACTERS = 200
_MOST_TRIES = 20  # at reading an answer without its question's words

_SIGNS = str.maketrans("−–—‐‑✕✖*·⋅∙⁄∕➗٫٬٪،’[]{}~≃≅→⇒", "-----××××××//÷.'%,'()()≈≈≈≈=")
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
# In 0·375, 2·05 and 37·5%, the dot cannot be meant as "times".
_RAISED_POINT = r"(?<=(?<![\d.,])0)[·⋅∙](?=\d)|(?<=\d)[·⋅∙](?=0\d|\d+ ?%)"
_DOTS = "\u0304\u0305\u0307"  # over a digit that repeats


@dataclass(frozen=True)
class Entry:
    value: Fraction
    unit: Fraction = Fraction(0)  # what 1 in the last place is worth, or 0 if the value is exact
    cut: Fraction | None = None  # the digits that were written before "…"

    @property
    def rounded(self) -> bool:
        return bool(self.unit)

    def stands_for(self, exact: Fraction) -> bool:
        """Whether somebody who has this exact value might write it so."""
        if self.cut is not None and 0 <= abs(exact) - abs(self.cut) < self.unit and exact * self.cut >= 0:
            return True
        return abs(exact - self.value) <= self.unit / 2


def read_number(text: str, language: str | None = None) -> Fraction:
    """The exact value of "3/8", "0,25", "25%", "3 in 8", "four cards", "P = 11/26 ≈ 42.3%" or "1 - C(48,5)/C(52,5)".

    The language, by default the current one, settles whether "1,250" is over a thousand, and words any refusal.
    """
    return read_answer(text, language).value


def read_answer(text: str, language: str | None = None) -> Entry:
    """What was typed, and how finely. Of several sides, which must agree, the finest is taken."""
    with locale.speaking(language or locale.language()):
        _check_length(text)
        sides = _sides(tidied(text))
        for (one, first), (other, second) in combinations(sides, 2):
            fine, coarse = sorted((first, second), key=lambda entry: entry.unit)
            cut_short = replace(coarse, cut=coarse.value if coarse.cut is None else coarse.cut)
            if not cut_short.stands_for(fine.value) or (fine.value and not coarse.value):
                message = _("{one} and {other} are not equal. Check them, or give just your answer.")
                raise Unreadable(message.format(one=one, other=other))
        return min((entry for _side, entry in reversed(sides)), key=lambda entry: entry.unit)


def readable(text: str, prompt: str, counted: bool) -> str:
    """The answer to a question, without the question's own words.

    What can be read as it stands is left so, unless a count is asked for: "7 hands of 9 cards" is then not 7/9.
    """
    _check_length(text)
    shorter = islice(without_echoes(text, prompt), _MOST_TRIES)
    for candidate in shorter if counted else chain([text], shorter):
        with suppress(Unreadable):
            read_answer(candidate)
            return candidate
    read_answer(text)
    return text


def is_plain(text: str) -> bool:
    """Whether a readable answer is a lone percentage, or has only numbers, brackets and the four operations."""
    return bool(re.fullmatch(r"[-=≈ ]*[\d.,… ]+%|[-+×/÷()=≈\d.,…' ]+", tidied(text)))


def for_any_language(text: str, language: str) -> str:
    """What was typed in this language, written so that it is read alike in all: the English `1,250` gives `1250`."""
    habits = locale.WRITING[language]
    if habits.colon_divides:
        text = re.sub(r"(?<=\d) ?: ?(?=\d)", "÷", text)
    lone_comma = r"(?<![\d.,(])(?<!\d )([1-9]\d{0,2}),(\d{3})(?![.,]?\d)"
    return re.sub(lone_comma, r"\1\2" if habits.thousands == "," else r"\1.\2", text)


def _check_length(text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise Unreadable(_("Type a number first."))
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(_("That is too long. Use at most {n} characters.", n=MOST_CHARACTERS))


def tidied(text: str) -> str:
    """The text in plain digits and one sign for each operation, with = or ≈ between its forms."""
    text = _plain_punctuation(in_our_notation(_plain_signs(without_latex(text))))
    joined = ""
    for form in forms(text):
        figures = re.sub(r"\( *\)", "", in_figures(form)).strip().removesuffix(".")
        if joined and figures and figures[0] not in "=≈":
            joined += "="
        joined += figures
    return joined.replace(":", "÷") if locale.writing().colon_divides else joined


def _plain_signs(text: str) -> str:
    """`Écart: 1½ · 2²` gives `ecart: 1 1/2 × 2^2`."""
    text = re.sub(_RAISED_POINT, ".", text)
    text = re.sub(r"(?<=\^)[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = re.sub(f"[{_RAISED}]+[⁄/][{_LOWERED}]+|[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub(f"[⁻⁺]?[{_RAISED}]+(?![{_RAISED}]*[⁄/][{_LOWERED}])", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().replace("**", "^").translate(_SIGNS)
    text = "".join(str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")
    return " ".join(unaccented(text).split())


def _plain_punctuation(text: str) -> str:
    """`answer: about 0.33...?` gives `answer= ≈ 0.33…`."""
    text = re.sub(r"^([^\d:]*[a-z] ?):|=>", lambda found: f"{found[1] or ''}=", text).replace("->", "≈")
    text = re.sub(r"(?<=[a-z%]) ?!+$| ?\?+$", "", text)
    return re.sub(r"(?:\b(?:about|approx|roughly|environ)\b\.?)", "≈", re.sub(r" ?\.{3,}", "…", text))


def _sides(text: str) -> list[tuple[str, Entry]]:
    sides: list[tuple[str, Entry]] = []
    for signs, side in re.findall(r"([=≈ ]*)([^=≈]*)", text):
        if side := side.strip():
            entry = _side(side)
            if sides and "≈" in signs and not entry.rounded and re.fullmatch(r"-?[\d ,]+", side):
                entry = replace(entry, unit=Fraction(10 ** len(re.sub(r".*[1-9]|\D", "", side))))
            sides.append((side, entry))
        elif "=" in signs and len(sides) == 1 and re.fullmatch(r"[\d.,]+", sides[0][0]):  # "4 or more"
            raise not_a_number()
    if not sides:
        raise not_a_number()
    return sides


def _side(text: str) -> Entry:
    """One side, whose last digits may repeat: 0.1(6), 0.16 with a dot over the 6, 0.3 recurring or 0.1666…"""
    text = re.sub(f"\\d[{_DOTS}](?:\\d*[{_DOTS}])*", lambda found: f"({re.sub(r'[^0-9]', '', found[0])})", text)
    text = re.sub(r"([.,]\d*?)((\d)\3*) ?(?:r|recurring|repeating)\b", _recurring, text)
    if found := re.fullmatch(r"(-?)(\d*)[.,](\d*)\((\d+)\)…? ?(%?)", text):
        return Entry(_repeating(*found.groups()))
    if re.search(r"(?<![\d(])\d*[.,]\d*\(\d+\)", text):
        raise Unreadable(_("Do those digits repeat, or multiply? Write a fraction, or use ×."))
    value, unit = worked_out(re.sub(r"(?<=\d)…", "", text))
    if not (found := re.fullmatch(r"(-?)(\d*)[.,](\d+)… ?(%?)", text)):
        return Entry(value, unit)
    if re.fullmatch(r"0*([1-8])\1+", found[2] + found[3]):  # 0.33… or 33.3…%
        return Entry(_repeating(found[1], found[2], found[3], found[3][-1], found[4]), unit, value)
    tail = re.fullmatch(r"(\d*?)([1-8])\2{2,}|(\d*?)(?!(\d)\4+$)(\d{2,}?)\5+", found[3])
    if not tail:
        return Entry(value, unit, value)
    return Entry(_repeating(found[1], found[2], tail[1] or tail[3] or "", tail[2] or tail[5], found[4]), unit, value)


def _recurring(found: re.Match[str]) -> str:
    if len(found[1]) > 1 and len(found[2]) == 1:
        raise Unreadable(_("Which digits repeat? Put them in brackets, as in 0.1(6), or write a fraction."))
    return f"{found[1]}({found[3]})"


def _repeating(sign: str, units: str, once: str, again: str, percent: str) -> Fraction:
    value = (int(units + once or "0") + Fraction(int(again), 10 ** len(again) - 1)) / Fraction(10) ** len(once)
    return value * (-1 if sign else 1) / (100 if percent else 1)
