"""A coin, a die, a spinner, a bag or a table: outcomes with counts or chances, and perhaps a second stage."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Self

from cardlib.art import chance
from cardlib.errors import Refusal
from cardlib.games.cards import one_of
from cardlib.locale import _, number

SORTS = ("coin", "dice", "spinner", "bag", "table")
TAKEN_FROM = ("bag", "table")  # only these can run out
MOST_OUTCOMES = 30
MOST_IN_ALL = 10_000  # the total of the counts, or the denominator that the chances share
MOST_BRANCHES = 6  # of a first stage on which the second depends
LONGEST_LABEL = 24
REST = "?"  # in place of the chance that makes the total 1

Number = int | Fraction
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,15}|[0-9]{0,7}\.[0-9]{1,4}|[0-9]{1,4}/[1-9][0-9]{0,3})")


def read_number(text: str) -> Number | None:
    text = text.replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    value = Fraction(text)
    return int(value) if value.denominator == 1 else value


def has_short_decimals(value: Number) -> bool:
    return 10**8 % value.denominator == 0


def as_setting(value: Number) -> str:
    """Such as "2.5" or "1/3", in any language."""
    if value.denominator == 1 or 10**4 % value.denominator:
        return str(value)
    return f"{float(value):.4f}".rstrip("0")


def said(value: Number, in_decimals: bool = True) -> str:
    """For the reader."""
    words = chance.decimal(value, 8) if in_decimals and has_short_decimals(value) else str(value)
    return words.replace("-", "−")


class Label(str):
    """An outcome's name. In a condition, its spaces are written as underscores."""

    number: Number | None

    def __new__(cls, typed: str) -> Self:
        text = " ".join(unicodedata.normalize("NFC", typed).replace("_", " ").split())
        if not 0 < len(text) <= LONGEST_LABEL or not text.isprintable() or set(text) & set(",*:;"):
            message = _("An outcome’s name has 1 to {n} characters, and none of these: , * : ;", n=LONGEST_LABEL)
            raise Refusal(message)
        value = read_number(text)
        label = super().__new__(cls, text if value is None else as_setting(value))
        label.number = value
        return label


def _weight(label: Label, text: str) -> Number:
    """A whole number is a count. A decimal, a fraction or a percentage is a chance."""
    value = read_number(text.removesuffix("%").strip())
    if value is None or value < 0:
        message = _("“{label}” needs a count such as 3, or a chance such as 0.35, not “{text}”.")
        raise Refusal(message.format(label=label, text=text[:20]))
    if text.endswith("%"):
        return Fraction(value, 100)
    return Fraction(value) if value and set(text) & set("./") else value


@dataclass(frozen=True)
class Stage:
    weights: Mapping[Label, Number]  # all counts, or all chances
    missing: Label | None = None  # whose chance is left for the reader to find

    @classmethod
    def of(cls, rows: Iterable[tuple[str, str]]) -> Self:
        """From each outcome's name and weight, as text. A name that comes twice has both weights."""
        read = [(Label(name), weight.strip() or "1") for name, weight in rows]
        missing = [label for label, weight in read if weight == REST]
        given = [(label, _weight(label, weight)) for label, weight in read if weight != REST]
        are_chances = {isinstance(weight, Fraction) for _label, weight in given if weight}
        if len(are_chances) > 1:
            raise Refusal(_("Give counts for all the outcomes, or chances for them all."))
        total = sum(weight for _label, weight in given)
        if missing and (len(missing) > 1 or are_chances != {True} or missing[0] in dict(given) or total >= 1):
            raise Refusal(_("One outcome may have ? as its chance, if the other chances add up to less than 1."))
        if not missing and are_chances == {True} and total != 1:
            raise Refusal(_("These chances add up to {total}, not 1.", total=said(total)))
        weights: dict[Label, Number] = {label: 0 for label, _weight in read}
        for label, weight in [*given, *((label, 1 - total) for label in missing)]:
            weights[label] += weight
        stage = cls({label: weight for label, weight in weights.items() if weight}, next(iter(missing), None))
        stage._check()
        return stage

    @classmethod
    def read(cls, text: str) -> Self:
        entries = (entry.partition("*") for entry in text.split(",") if entry.strip())
        return cls.of((name, weight) for name, _star, weight in entries)

    def _check(self) -> None:
        if not self.weights:
            raise Refusal(_("It is empty. Give it at least one outcome."))
        if len(self.weights) > MOST_OUTCOMES:
            raise Refusal(_("There may be {n} different outcomes at most.", n=MOST_OUTCOMES))
        if self.counts.total() > MOST_IN_ALL:
            too_many = _("The counts may add up to {n} at most.", n=number(MOST_IN_ALL))
            raise Refusal(too_many if self.is_counted else _("Give the chances to four decimal places at most."))

    def weight_as_setting(self, label: Label) -> str:
        weight = self.weights[label]
        if label == self.missing:
            return REST
        return "1.0" if weight == 1 and not self.is_counted else as_setting(weight)

    def __str__(self) -> str:
        return ",".join(f"{label}*{self.weight_as_setting(label)}".removesuffix("*1") for label in self.weights)

    @property
    def is_counted(self) -> bool:
        return all(isinstance(weight, int) for weight in self.weights.values())

    @property
    def is_even(self) -> bool:
        return len(set(self.weights.values())) == 1

    @property
    def in_decimals(self) -> bool:
        return not self.is_counted and all(map(has_short_decimals, self.weights.values()))

    @property
    def is_plain_die(self) -> bool:
        """Whether it is fair, and numbered from 1."""
        numbers = [label.number for label in self.weights]
        return len(numbers) > 3 and set(self.weights.values()) == {1} and numbers == list(range(1, len(numbers) + 1))

    @cached_property
    def counts(self) -> Counter[Label]:
        """Chances are scaled to whole numbers."""
        scale = lcm(*(weight.denominator for weight in self.weights.values()))
        return Counter({label: int(weight * scale) for label, weight in self.weights.items()})

    def chance(self, label: Label) -> Fraction:
        return Fraction(self.counts[label], self.counts.total())

    def usual_sort(self, put_back: bool) -> str:
        """What it is taken for, if nobody says."""
        if (put_back or not self.is_counted) and set(self.weights) == {"heads", "tails"}:
            return "coin"
        if put_back and self.is_plain_die:
            return "dice"
        return "bag" if self.is_counted else "spinner"


@dataclass(frozen=True)
class Device:
    sort: str
    first: Stage
    after: Mapping[Label, Stage] = field(default_factory=dict)  # the second stage, for each outcome of the first
    depends: bool = False  # whether those were given one by one

    @classmethod
    def read(cls, texts: Mapping[str, str], put_back: bool = True) -> Self:
        """From the settings `own`, `device` and `then`."""
        first, then = Stage.read(texts.get("own", "")), texts.get("then", "").strip()
        sort = one_of(texts.get("device", first.usual_sort(put_back)), "device", SORTS)
        if sort in TAKEN_FROM and not first.is_counted:
            raise Refusal(_("A bag or a table needs whole counts. For chances, choose a spinner."))
        if sort == "coin" and len(first.weights) > 2:
            raise Refusal(_("A coin has two sides. For more outcomes, choose a spinner."))
        if ":" not in then:
            return cls(sort, first, dict.fromkeys(first.weights, Stage.read(then)) if then else {})
        branches = [branch.partition(":") for branch in then.split(";") if branch.strip()]
        if len(branches) > MOST_BRANCHES:
            raise Refusal(_("A second stage can depend on {n} outcomes at most.", n=MOST_BRANCHES))
        after = {Label(name): Stage.read(text) for name, _colon, text in branches}
        if after.keys() != first.weights.keys() or len(after) < len(branches):
            raise Refusal(_("Give the second stage once for each outcome of the first."))
        return cls(sort, first, {label: after[label] for label in first.weights}, depends=True)

    @property
    def settings(self) -> dict[str, str]:
        texts = {"own": str(self.first), "device": self.sort}
        if self.depends:
            texts["then"] = ";".join(f"{label}:{stage}" for label, stage in self.after.items())
        elif self.after:
            texts["then"] = str(self.stages[-1])
        return texts

    @property
    def stages(self) -> list[Stage]:
        """The first, and each second one that is told apart."""
        return [self.first, *list(self.after.values())[: None if self.depends else 1]]

    @property
    def labels(self) -> list[Label]:
        return list(dict.fromkeys(label for stage in self.stages for label in stage.weights))

    @property
    def in_decimals(self) -> bool:
        """Whether the working is."""
        chances = [stage.chance(label) for stage in self.stages for label in stage.weights]
        return any(stage.in_decimals for stage in self.stages) and all(map(has_short_decimals, chances))

    @property
    def is_numbered(self) -> bool:
        return all(label.number is not None for label in self.labels)

    @property
    def is_whole(self) -> bool:
        return all(isinstance(label.number, int) for label in self.labels)
