"""Trying a question by really dealing cards."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlib.odds.results import Simulated
from cardlib.simulation import intervals

if TYPE_CHECKING:
    from cardlib.lab.questions import Asked


class Gauge(NamedTuple):
    """Something that the deals estimate: how often `read` says yes of an outcome, or else its mean."""

    name: str
    read: Callable[[Any], int | None]  # None for a deal that does not count, since it lacks what is given
    exact: Fraction | None
    is_share: bool = True


class Trials:
    """The deals so far. Each gauge is read after each early deal, and then after each 5% more."""

    def __init__(self, question: "Asked", seed: int | None = None) -> None:
        self.question, self.gauges, self._rng = question, question.gauges, Random(seed)
        self.deals = 0
        self.outcomes: Counter[Any] = Counter()
        self.last: list[Any] = []
        self.tallies: list[Counter[int]] = [Counter() for _gauge in self.gauges]
        self._read: dict[Any, list[int | None]] = {}
        self._marks: dict[int, list[Counter[int]]] = {}

    def deal(self, times: int) -> None:
        question, mark = self.question, max(self._marks, default=0) * 1.05
        for _deal in range(times):
            self.last = question.deal(self._rng)
            outcome = question.measure(self.last)
            self.outcomes[outcome] += 1
            self.deals += 1
            if outcome not in self._read:
                self._read[outcome] = [gauge.read(outcome) for gauge in self.gauges]
            for tally, value in zip(self.tallies, self._read[outcome], strict=True):
                if value is not None:
                    tally[value] += 1
            if self.deals > mark:
                self._marks[self.deals] = [tally.copy() for tally in self.tallies]
                mark = self.deals * 1.05

    def history(self, gauge: int = 0) -> dict[int, Counter[int]]:
        """A gauge's tally after so many deals, wherever some deal had counted by then."""
        marks = self._marks | {self.deals: self.tallies}
        return {deals: tallies[gauge] for deals, tallies in marks.items() if tallies[gauge]}

    def estimate(self, gauge: int = 0, tally: Counter[int] | None = None) -> Simulated | None:
        tally = self.tallies[gauge] if tally is None else tally
        if not tally:
            return None
        if self.gauges[gauge].is_share:
            return Simulated.share(tally[True], tally.total())
        found = Simulated(sum(value * times for value, times in tally.items()), tally.total())
        found.estimate = intervals.mean(tally)
        return found

    @property
    def successes(self) -> int:
        return self.tallies[0][True]
