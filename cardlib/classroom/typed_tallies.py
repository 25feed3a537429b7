"""The three ways in which a teacher types in a tally from real cards. `way_for` picks an experiment's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from cardlib.errors import Refusal
from cardlib.exercises import Trial
from cardlib.exercises.measures import LARGEST
from cardlib.locale import _, ngettext, number, writing
from cardlib.simulation.tally import Tally

MOST_COUNTED = 100_000
MOST_NUMBERS = 1000  # goes in one tally, where each gave a number

Form = Mapping[str, object]


@dataclass(frozen=True)
class Box:
    label: str
    name: str
    required: bool = True
    is_count: bool = True  # or else a line of numbers


class Way(Protocol):
    def boxes(self) -> list[Box]: ...

    def read(self, form: Form) -> Tally: ...


def read_count(typed: object) -> int:
    text = re.sub(rf"(?<=\d)[\s{writing().thousands}](?=\d{{3}}$)", "", str(typed).strip())  # as in 1 000
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) > MOST_COUNTED:
        raise Refusal(_("A count is a whole number from 0 to {n}.", n=number(MOST_COUNTED)))
    return int(text)


def _of_a_fit_size(tally: Tally) -> Tally:
    if not 0 < tally.goes <= MOST_NUMBERS:
        raise Refusal(_("A tally needs from 1 to {n} goes.", n=number(MOST_NUMBERS)))
    return tally


@dataclass(frozen=True)
class OutOf:
    """How often the event happened, out of how many goes."""

    trial: Trial

    def boxes(self) -> list[Box]:
        return [Box(self.trial.event, "successes"), Box(_("Out of"), "goes")]

    def read(self, form: Form) -> Tally:
        yeses, goes = read_count(form.get("successes")), read_count(form.get("goes"))
        if not goes or yeses > goes:
            raise Refusal(_("A tally needs at least one go, and the event cannot happen more often than that."))
        return Tally.of_yeses(yeses, goes)


@dataclass(frozen=True)
class EachValue:
    """How many goes gave each of a few values. An empty box is none."""

    values: list[int]

    def boxes(self) -> list[Box]:
        return [Box(_("Goes with {n}", n=value), f"n{value}", required=False) for value in self.values]

    def read(self, form: Form) -> Tally:
        typed = {value: str(form.get(f"n{value}") or "").strip() for value in self.values}
        return _of_a_fit_size(Tally({value: read_count(count) for value, count in typed.items() if count}))


@dataclass(frozen=True)
class EachGo:
    """The number from each go."""

    trial: Trial

    def boxes(self) -> list[Box]:
        return [Box(_("Each go’s number, with spaces between"), "numbers", is_count=False)]

    def read(self, form: Form) -> Tally:
        words = re.findall(r"[^\s,;]+", str(form.get("numbers") or "").replace("−", "-"))
        return _of_a_fit_size(Tally(map(self._number, words[: MOST_NUMBERS + 1])))

    def _number(self, word: str) -> int:
        """The "000" of "1 000" is refused, so that it does not count as a go of its own."""
        if (
            re.fullmatch(r"(?!0\d\d)-?[0-9]{1,7}", word)
            and abs(int(word)) <= LARGEST
            and self.trial.can_give(int(word))
        ):
            return int(word)
        raise Refusal(_("“{typed}” is not a number that this experiment can give.", typed=word[:20]))


def way_for(trial: Trial) -> Way:
    if trial.is_share:
        return OutOf(trial)
    return EachValue(trial.listed) if trial.listed else EachGo(trial)


def in_brief(trial: Trial | None, tally: Tally) -> str:
    if trial is None or trial.is_share:
        return f"{tally.sum}/{tally.goes}"
    return "(" + ngettext("{n} go", "{n} goes", tally.goes) + ")"
