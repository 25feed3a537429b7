"""Reading numbers as pupils type them. `tidied` lists the passes, and `read_answer` works out what they leave."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations, islice

from cardlib import locale
from cardlib.errors import Unreadable
from cardlib.exercises.numbers import notation
from cardlib.exercises.numbers.arithmetic import not_a_number, worked_out
from cardlib.exercises.numbers.latex import without_latex
from cardlib.exercises.numbers.question_words import without_question_words
from cardlib.exercises.numbers.rules import Rule, rewrite
from cardlib.exercises.numbers.several_forms import join_forms, split_forms
from cardlib.exercises.numbers.words import in_figures
from cardlib.locale import _

MOST_CHARACTERS = 200
_MOST_TRIES = 20  # at reading an answer without its question's words


@dataclass(frozen=True)
class TypedNumber:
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


def tidied(text: str) -> str:
    """Run every pass, in order: "P(A) = 3 in 8, about 38%" → "3 ÷ 8≈ 38%"."""
    text = without_latex(text)
    text = rewrite(text, notation.RAISED_CHARACTERS)
    text = notation.with_plain_characters(text)
    text = rewrite(text, notation.ROOTS_AND_POWERS)
    text = notation.without_labels(text)
    text = notation.with_money_in_words(text)
    text = rewrite(text, notation.FRACTIONS)
    text = notation.with_plain_combinations(text)
    text = rewrite(text, notation.PUNCTUATION)
    text = join_forms([in_figures(form) for form in split_forms(text)])  # in_figures lists the passes for words
    return text.replace(":", "÷") if locale.writing().colon_divides else text


def read_number(text: str, language: str | None = None) -> Fraction:
    """The exact value of "3/8", "0,25", "25%", "3 in 8", "four cards", "P = 11/26 ≈ 42.3%" or "1 - C(48,5)/C(52,5)".

    The language, by default the current one, settles whether "1,250" is over a thousand, and words any refusal.
    """
    return read_answer(text, language).value


def read_answer(text: str, language: str | None = None) -> TypedNumber:
    """What was typed, and how finely. Of several sides, which must agree, the last of the finest is taken."""
    with locale.speaking(language or locale.language()):
        _check_length(text)
        sides = _sides(tidied(text))
        for (one, first), (other, second) in combinations(sides, 2):
            if not _agree(first, second):
                message = _("{one} and {other} are not equal. Check them, or give just your answer.")
                raise Unreadable(message.format(one=one, other=other))
        return min((entry for _side, entry in reversed(sides)), key=lambda entry: entry.unit)


def readable(text: str, prompt: str, counted: bool) -> str:
    """The answer to a question, without the question's own words.

    What can be read as it stands is left so, unless a count is asked for: "7 hands of 9 cards" is then not 7/9.
    """
    _check_length(text)
    shorter = islice(without_question_words(text, prompt), _MOST_TRIES)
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
    """Rewrite what was typed in this language so that all languages read it alike: "1,250", "en" → "1250"."""
    habits = locale.WRITING[language]
    if habits.colon_divides:
        text = re.sub(r"(?<=\d) ?: ?(?=\d)", "÷", text)
    lone_mark = r"(?<![\d.,(])(?<!\d )([1-9]\d{0,2})([.,])(\d{3})(?![.,]?\d)"

    def unmistakable(found: re.Match[str]) -> str:
        before, mark, after = found.groups()
        return before + after if mark == habits.thousands else f"{before}.{after}"

    return re.sub(lone_mark, unmistakable, text)


def _check_length(text: object) -> None:
    if not isinstance(text, str) or not text.strip():
        raise Unreadable(_("Type a number first."))
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(_("That is too long. Use at most {n} characters.", n=MOST_CHARACTERS))


def _agree(first: TypedNumber, second: TypedNumber) -> bool:
    """Whether the coarser is the finer, rounded or cut short. Only zero agrees with a coarse zero."""
    fine, coarse = sorted((first, second), key=lambda entry: entry.unit)
    if coarse.value == 0 and fine.value != 0:
        return False
    cut = coarse.value if coarse.cut is None else coarse.cut
    return replace(coarse, cut=cut).stands_for(fine.value)


def _sides(text: str) -> list[tuple[str, TypedNumber]]:
    """The text and the value of each part between the = and ≈ signs."""
    sides: list[tuple[str, TypedNumber]] = []
    for signs, side in re.findall(r"([=≈ ]*)([^=≈]*)", text):
        if side := side.strip():
            entry = _read_side(side)
            if sides and "≈" in signs and not entry.rounded and re.fullmatch(r"-?[\d ,]+", side):
                last_zeros = re.sub(r".*[1-9]|\D", "", side)  # "≈ 2 600" is rounded to hundreds
                entry = replace(entry, unit=Fraction(10 ** len(last_zeros)))
            sides.append((side, entry))
        elif "=" in signs and len(sides) == 1 and re.fullmatch(r"[\d.,]+", sides[0][0]):  # "4 or so" became "4="
            raise not_a_number()
    if not sides:
        raise not_a_number()
    return sides


def _read_side(text: str) -> TypedNumber:
    """One side, whose last digits may repeat: 0.1(6), 0.16 with a dot over the 6, 0.3 recurring or 0.1666…"""
    text = rewrite(text, _REPEATING_DIGITS)
    if bracketed := re.fullmatch(r"(-?)(\d*)[.,](\d*)\((\d+)\)…? ?(%?)", text):
        return TypedNumber(_repeating_value(*bracketed.groups()))
    if re.search(r"(?<![\d(])\d*[.,]\d*\(\d+\)", text):
        raise Unreadable(_("Do those digits repeat, or multiply? Write a fraction, or use ×."))
    value, unit = worked_out(re.sub(r"(?<=\d)…", "", text))
    unfinished = re.fullmatch(r"(-?)(\d*)[.,](\d+)… ?(%?)", text)
    if not unfinished:
        return TypedNumber(value, unit)
    sign, units, decimals, percent = unfinished.groups()
    if cycle := _cycle(units, decimals):
        return TypedNumber(_repeating_value(sign, units, *cycle, percent), unit, cut=value)
    return TypedNumber(value, unit, cut=value)


def _recurring_in_brackets(found: re.Match[str]) -> str:
    before, run, digit = found.groups()
    if len(before) > 1 and len(run) == 1:  # "0.16 recurring"
        raise Unreadable(_("Which digits repeat? Put them in brackets, as in 0.1(6), or write a fraction."))
    return f"{before}({digit})"


_OVER = "[\u0304\u0305\u0307]"  # a bar or a dot over a digit
_REPEATING_DIGITS = (
    Rule("0.16\u0307 → 0.1(6)", rf"\d{_OVER}(?:\d*{_OVER})*", lambda found: f"({re.sub('[^0-9]', '', found[0])})"),
    Rule("0.166 recurring → 0.1(6)", r"([.,]\d*?)((\d)\3*) ?(?:r|recurring|repeating)\b", _recurring_in_brackets),
)


def _cycle(units: str, decimals: str) -> tuple[str, str] | None:
    """The decimals before "…" that come once, and those that repeat, if any clearly do."""
    if re.fullmatch(r"0*([1-8])\1+", units + decimals):  # 0.33… or 33.3…
        return decimals, decimals[-1]
    if one_digit := re.fullmatch(r"(\d*?)([1-8])\2{2,}", decimals):  # 0.1666…
        return one_digit[1], one_digit[2]
    if several_digits := re.fullmatch(r"(\d*?)(?!(\d)\2+$)(\d{2,}?)\3+", decimals):  # 0.2727…
        return several_digits[1], several_digits[3]
    return None


def _repeating_value(sign: str, units: str, once: str, again: str, percent: str) -> Fraction:
    value: Fraction = (int(f"0{units}{once}") + Fraction(int(again), 10 ** len(again) - 1)) / 10 ** len(once)
    if percent:
        value /= 100
    return -value if sign else value
