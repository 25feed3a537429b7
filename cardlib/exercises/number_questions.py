"""Questions that are answered with a number."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any, ClassVar

from markupsafe import Markup

from cardlib.errors import Refusal, Unreadable
from cardlib.exercises.mistakes import Mistake, complement, upside_down
from cardlib.exercises.numbers.ambiguity import other_readings
from cardlib.exercises.numbers.question_words import adds_each
from cardlib.exercises.numbers.reader import TypedNumber, is_plain, read_answer, readable, tidied
from cardlib.exercises.questions import Question, Verdict
from cardlib.exercises.writing import decimal, last_place, maths, plain, rounded, text
from cardlib.floats import meant, meant_chance
from cardlib.locale import _, ngettext

HUNDREDTH = Fraction(1, 100)
_EVEN_CHANCE = re.compile(r"\D*(50|half|moiti[eé])(?: ?[-/:–] ?| and | et )\1\D*", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    """An `int` must be met exactly, and so must a `Fraction` unless decimals are typed. A `float` is never exact."""

    is_amount: ClassVar[bool] = True  # so "80 out of 120" may mean 80

    answer: int | Fraction | float
    figures: int = 3  # significant figures that a rounded entry must have right
    places: int | None = None  # decimal places that are enough too. The instruction then asks for these.
    as_decimal: bool = False  # the question is set in decimals, so it asks for and shows one

    @property
    def counted(self) -> bool:
        return isinstance(self.answer, int)

    @property
    def instruction(self) -> str:
        if self.counted:
            return _("Give a whole number.")
        if self._is_short_decimal:
            return _("Give a decimal.")
        if self.places and isinstance(self.answer, float):
            return ngettext("Round to {n} decimal place.", "Round to {n} decimal places.", self.places)
        if self.places:
            return ngettext(
                "Give an exact number, or round to {n} decimal place.",
                "Give an exact number, or round to {n} decimal places.",
                self.places,
            )
        if isinstance(self.answer, float):
            return _("Round to {n} significant figures.", n=self.figures)
        return _("Give an exact number, or a decimal to {n} significant figures.", n=self.figures)

    @property
    def _is_short_decimal(self) -> bool:
        return self.as_decimal and isinstance(self.answer, Fraction) and 10**6 % self.answer.denominator == 0

    def shown_answer(self) -> Markup:
        return maths(decimal(self.answer)) if self._is_short_decimal else self._shown(self.answer, self.figures)

    def rounded_as_asked(self) -> Markup | None:
        """To follow the shown answer on a key. A teacher would round 82.5% up, though it stood for 82.46%."""
        if not self.places or self.counted or self._is_short_decimal:
            return None
        shown = plain(self.shown_answer())
        if not re.search("[.,%]", shown):  # only a fraction or a whole number is shown
            return None
        digits = Decimal(decimal(self.answer)).quantize(Decimal(1).scaleb(-self.places), ROUND_HALF_UP)
        near = f"{digits.scaleb(2):f}%" if "%" in shown else f"{digits:f}"
        return None if shown.endswith(plain(maths(near))) else maths(f"≈ {near}")

    def own_answers(self) -> list[Any]:
        if isinstance(self.answer, str):
            raise Refusal(_("Its answer is text. Give a number, such as Fraction(3, 10)."))
        return re.split("[=≈]", plain(self.shown_answer()))

    def mistake_in_words(self, mistake: Mistake) -> str:
        unwieldy = isinstance(mistake.value, Fraction) and mistake.value.denominator > 9999
        return plain(replace(self, answer=float(mistake.value) if unwieldy else mistake.value).shown_answer())

    def for_the_young(self) -> "Number":
        """Hundredths will do, unless the answer would then look like a mistake, or like 0 or 1."""
        rivals = [meant(value) for value in (0, 1, *(one.value for one in self.mistakes)) if value != self.answer]

        def tells(places: int) -> bool:
            unit = Fraction(1, 10**places)
            near = TypedNumber(math.floor(meant(self.answer) / unit + Fraction(1, 2)) * unit, unit)
            return not any(map(near.stands_for, rivals))

        return self if self.counted or self.places else replace(self, places=next(filter(tells, range(2, 30)), 2))

    def _shown(self, value: Fraction | float, figures: int, percent: bool = False) -> Markup:
        near = rounded(value, figures, percent)
        if isinstance(value, float):
            return maths(near)
        if value.denominator == 1:
            return maths(str(value))
        sign = "=" if Fraction(near.rstrip("%")) == value * (100 if percent else 1) else "≈"
        return maths(f"{value} {sign} {near}")

    def _slack(self, value: Fraction | float) -> Fraction:
        return Fraction(0) if self.counted or not value else last_place(meant(value), self.figures) / 2

    def _meets(self, value: Fraction, in_decimals: bool, target: Fraction | float) -> bool:
        slack = self._slack(target) if in_decimals or isinstance(target, float) else 0
        return abs(value - meant(target)) <= slack

    def alike(self, one: Any, other: Any) -> bool:
        return abs(meant(one) - meant(other)) <= self._slack(one) + self._slack(other)

    def _read_as(self, value: Fraction, in_decimals: bool) -> Markup:
        if max(abs(value.numerator), value.denominator) > 10**15:
            if Fraction(1, 10**4) <= abs(value) < 10**6:
                return maths(f"≈ {rounded(value, 6)}")
            figures, _e, size = f"{Decimal(rounded(value, 6)):.5e}".partition("e")
            return maths(f"≈ {figures} × 10^({int(size)})")
        return maths(rounded(value, 30)) if in_decimals and 10**15 % value.denominator == 0 else maths(str(value))

    def read(self, entry: Any) -> str:
        """The entry without this question's own words, or raise `Unreadable`. This says nothing of the answer."""
        prompt = plain(self.prompt)
        typed = readable(entry, prompt, self.counted)
        if self.counted and adds_each(entry, prompt):
            raise Unreadable(_("Is that for each one, or in all? Give just the number that is asked for."))
        return typed

    def mark(self, entry: Any) -> Verdict:
        typed = self.read(entry)
        given = read_answer(typed)
        if self.counted and given.value.denominator != 1 and (whole := re.search(r"≈ ?(\d+)$", tidied(typed))):
            given = TypedNumber(Fraction(whole[1]))  # in "6.8 ≈ 7", the rounding is the last step of the working
        verdict = self.mark_value(given)
        if verdict.right:
            return verdict
        for other, advice in other_readings(typed, self.is_amount, self.counted and not verdict.mistake):
            if self._meets(other.value, other.rounded, self.answer):
                raise Unreadable(advice)
        if not verdict.mistake and not self._is_possible(given.value) and not is_plain(typed):
            message = _("I read that as {value}, which cannot be the answer. Give just one number.")
            raise Unreadable(message.format(value=plain(self._read_as(given.value, given.rounded))))
        return verdict

    def _is_possible(self, value: Fraction) -> bool:
        """An unusual notation that comes to anything else may well have been misread."""
        return not self.counted or (value.denominator == 1 and (value >= 0 or self.answer < 0))

    def mark_value(self, given: TypedNumber) -> Verdict:
        """Mark one reading of an entry. A rounded one can name a mistake, unless it could also be the answer."""
        read = text(_("I read that as {value}."), value=self._read_as(given.value, given.rounded))
        if self._is(given, self.answer):
            return Verdict(True, read=read)
        met = [one for one in self.mistakes if self._is(given, one.value)]
        if self._is_enough(given, self.answer):
            if met or any(self._is_enough(given, one.value) for one in self.mistakes):
                raise Unreadable(_("I need more digits to tell. Give a fraction, or one more digit."))
            return Verdict(True, read=read)
        if not met and self._is_too_round(given):
            raise Unreadable(self._rounded_too_much())
        met = (met or self._fitting(self.mistakes, given)) + self._fitting(self.slips, given)
        met = met or self._fitting(self._usual_slips(), given)
        return self._named(met, read) if met else Verdict(False, self._remark(given.value, given.rounded), read=read)

    def _fitting(self, known: Sequence[Mistake], given: TypedNumber) -> list[Mistake]:
        telling = given.unit <= HUNDREDTH or abs(given.value) >= 10 * given.unit  # "0.6" could stand for anything
        return [one for one in known if self._is(given, one.value) or (telling and self._rounds(one.value, given))]

    def _usual_slips(self) -> list[Mistake]:
        """Those that any question of this class invites."""
        return []

    def _is(self, given: TypedNumber, target: Fraction | float) -> bool:
        fine = given.cut is not None and given.unit <= 2 * self._slack(target)
        return self._meets(given.value, given.rounded, target) or (fine and given.stands_for(meant(target)))

    def _rounds(self, target: Fraction | float, given: TypedNumber) -> bool:
        """Whether the entry is this value, rounded further than was asked."""
        if self.counted or not target or not given.rounded:
            return False
        return (bool(given.value) or bool(self.places)) and given.stands_for(meant(target))

    def _is_too_round(self, given: TypedNumber) -> bool:
        if self.counted or not given.rounded:
            return False
        fewer = (Fraction(rounded(self.answer, figures)) for figures in range(1, self.figures))
        return given.value in fewer or self._rounds(self.answer, given)

    def _is_enough(self, given: TypedNumber, target: Fraction | float) -> bool:
        """Whether the entry is this value to so many decimal places, or more."""
        if not self.places or self.counted or not given.value or not (given.rounded or isinstance(self.answer, float)):
            return False
        unit = Fraction(1, 10**self.places)
        return replace(given, unit=min(given.unit or unit, unit)).stands_for(meant(target))

    def _remark(self, value: Fraction, in_decimals: bool) -> str:
        """What to say of a wrong value that is no known mistake."""
        if self.counted:
            return ""
        to_places = TypedNumber(value, Fraction(1, 10 ** (self.places or 0)))
        if not in_decimals and (self._meets(value, True, self.answer) or self._is_enough(to_places, self.answer)):
            return _("That is close, but a fraction has to be exact.")
        if in_decimals and abs(value - meant(self.answer)) < 2 * self._slack(self.answer):
            return _("That is very close. Check your rounding.")
        return ""

    def _rounded_too_much(self) -> str:
        if self.places:
            return _("I need more digits to tell. Give a fraction, or one more digit.")
        return _("That is rounded too much. Give {n} significant figures.", n=self.figures)


@dataclass(frozen=True, kw_only=True)
class Probability(Number):
    """A number from 0 to 1. Neither 0 nor 1 is ever close enough to anything else."""

    is_amount: ClassVar[bool] = False

    as_fraction: bool = False  # for pupils who have not met rounding: speak only of fractions

    @property
    def counted(self) -> bool:
        return False

    @property
    def instruction(self) -> str:
        if self.as_decimal:
            return super().instruction
        if self.places and not (self.as_fraction and not isinstance(self.answer, float)):
            more = self.places - 2
            finely = ngettext("to {n} decimal place", "to {n} decimal places", more)
            how = finely if more > 0 else _("to the nearest whole number")
            if isinstance(self.answer, float):
                return _("Give a percentage, {how}.", how=how)
            return _("Give a fraction, or a percentage {how}.", how=how)
        if isinstance(self.answer, float):
            return _("Give a decimal or a percentage, to {n} significant figures.", n=self.figures)
        if self.as_fraction:
            return _("Give a fraction.")
        return _("Give an exact fraction, or a decimal or percentage to {n} significant figures.", n=self.figures)

    def shown_answer(self) -> Markup:
        if self.as_decimal:
            return super().shown_answer()
        if self.as_fraction and not isinstance(self.answer, float):
            return maths(str(self.answer))
        return self._shown(self.answer, self.figures, percent=True)

    def own_answers(self) -> list[Any]:
        if not isinstance(self.answer, str) and not 0 <= self.answer <= 1:
            raise Refusal(_("Its answer, {answer}, is not between 0 and 1.", answer=str(self.answer)))
        return super().own_answers()

    def _meets(self, value: Fraction, in_decimals: bool, target: Fraction | float) -> bool:
        exact = meant_chance(target)
        if 1 in (value, exact) or (value > 1) != (exact > 1):
            return value == exact
        return super()._meets(value, in_decimals, target)

    def mark(self, entry: Any) -> Verdict:
        if isinstance(entry, str) and self.answer not in (0, 1) and _EVEN_CHANCE.fullmatch(entry):
            raise Unreadable(_("If you mean an even chance, write 1/2."))
        verdict = super().mark(entry)
        if not verdict.right and self._lacks_percent_sign(self.read(entry)):  # even if it is a known mistake too
            raise Unreadable(_("If you mean a percentage, add the % sign."))
        return verdict

    def _is_possible(self, value: Fraction) -> bool:
        return 0 <= value <= 1

    def _lacks_percent_sign(self, typed: str) -> bool:
        given = read_answer(typed)
        if "%" in tidied(typed) or not (given.value > 1 or given.rounded):
            return False
        percent = TypedNumber(given.value / 100, HUNDREDTH if given.value > 1 else given.unit / 100)
        return self._is(percent, self.answer) or (given.value > 1 and self._is_enough(percent, self.answer))

    def _usual_slips(self) -> list[Mistake]:
        return [complement(1 - self.answer), upside_down(1 / self.answer)] if 0 < self.answer < 1 else []

    def _is_enough(self, given: TypedNumber, target: Fraction | float) -> bool:
        return given.value < 1 and target not in (0, 1) and super()._is_enough(given, target)

    def _rounds(self, target: Fraction | float, given: TypedNumber) -> bool:
        return (given.value != 1 or bool(self.places)) and target != 1 and super()._rounds(target, given)

    def _remark(self, value: Fraction, in_decimals: bool) -> str:
        if not 0 <= value <= 1:
            return _("A probability is never less than 0 or more than 1.")
        return super()._remark(value, in_decimals)

    def _rounded_too_much(self) -> str:
        return self.instruction if self.as_fraction else super()._rounded_too_much()
