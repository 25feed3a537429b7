"""Trying a question by really dealing cards."""

from collections import Counter
from random import Random
from typing import Any

from cardlib.lab.question import LabQuestion
from cardlib.odds.results import Simulated
from cardlib.simulation import intervals
from cardlib.simulation.tally import Tally

GROWTH = 1.05  # the tallies are recorded each time that the deals have grown by this factor


class Trials:
    """The deals so far, with a tally for each of the question's gauges."""

    def __init__(self, question: LabQuestion, seed: int | None = None) -> None:
        self.question, self.gauges, self._rng = question, question.gauges, Random(seed)
        self.deals = 0
        self.last: list[Any] = []
        self.tallies = [Tally() for _gauge in self.gauges]
        self._cases: Counter[Any] = Counter()
        self._readings: dict[Any, list[int | None]] = {}  # each case is read only once
        self._records: dict[int, list[Tally]] = {}

    def deal(self, times: int) -> None:
        question, next_record = self.question, max(self._records, default=0) * GROWTH
        for _deal in range(times):
            self.last = question.deal(self._rng)
            case = question.measure(self.last)
            self._cases[case] += 1
            self.deals += 1
            if case not in self._readings:
                self._readings[case] = [gauge.read(case) for gauge in self.gauges]
            for tally, value in zip(self.tallies, self._readings[case], strict=True):
                if value is not None:
                    tally[value] += 1
            if self.deals > next_record:
                self._records[self.deals] = [tally.copy() for tally in self.tallies]
                next_record = self.deals * GROWTH

    @property
    def outcomes(self) -> Counter[Any]:
        """How many deals gave each outcome of the question's distribution."""
        found: Counter[Any] = Counter()
        for case, times in self._cases.items():
            if (outcome := self.question.outcome(case)) is not None:
                found[outcome] += times
        return found

    def estimate(self, gauge: int = 0) -> Simulated | None:
        """A gauge's estimate, once some deal has counted."""
        return self._estimate(gauge, self.tallies[gauge]) if self.tallies[gauge] else None

    def history(self, gauge: int = 0) -> dict[int, tuple[Tally, Simulated]]:
        """A gauge's tally and estimate by the number of deals made, from the first deal that counted."""
        records = self._records | {self.deals: self.tallies}
        tallies = {deals: each[gauge] for deals, each in records.items()}
        return {deals: (tally, self._estimate(gauge, tally)) for deals, tally in tallies.items() if tally}

    def _estimate(self, gauge: int, tally: Tally) -> Simulated:
        if self.gauges[gauge].is_share:
            return Simulated.share(tally.sum, tally.goes)
        found = Simulated(tally.sum, tally.goes)
        found.estimate = intervals.mean(tally)
        return found
