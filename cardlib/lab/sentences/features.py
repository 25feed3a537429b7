"""What can be asked of outcomes in order, or of their numbers. `cases` counts neither."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from cardlib.lab.sentences.devices import Number

SUMS: dict[str, Callable[[Sequence[Any]], Any]] = {
    "total": sum,
    "difference": lambda numbers: abs(numbers[0] - numbers[1]),
    "product": prod,
}
PARITIES = ("even", "odd")
PLACES = ("first", "second")


@dataclass(frozen=True)
class At:
    """Whether the outcome in one place passes a test."""

    place: int
    test: Callable[[Any], bool]

    def __call__(self, outcomes: Sequence[Any]) -> bool:
        return self.test(outcomes[self.place])


@dataclass(frozen=True)
class Sum:
    """One of `SUMS`, or with a `bound`, whether it is within that."""

    name: str
    bound: str = ""
    target: Number = 0

    def judge(self, value: Number) -> Any:
        if self.bound in PARITIES:
            return value % 2 == PARITIES.index(self.bound)
        if self.bound:
            return {"exactly": value == self.target, "atleast": value >= self.target}.get(
                self.bound, value <= self.target
            )
        return value

    def __call__(self, outcomes: Sequence[Any]) -> Any:
        return self.judge(SUMS[self.name]([label.number for label in outcomes]))
