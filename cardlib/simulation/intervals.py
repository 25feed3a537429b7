"""Estimates with their 95% confidence intervals."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import fsum, inf, sqrt
from statistics import NormalDist

from cardlib.errors import Refusal
from cardlib.locale import _

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """What `trials` trials suggest. Made this way, about 95 in 100 intervals hold the true value."""

    value: float
    low: float
    high: float
    trials: int

    @property
    def margin(self) -> float:
        """How far the interval reaches from the value, on its longer side."""
        return max(self.high - self.value, self.value - self.low)

    def interval(self, written: Callable[[float], str]) -> str:
        """Such as "53% to 55%", given a way to write each end. A single value has no interval, and gives nothing."""
        return _("{low} to {high}", low=written(self.low), high=written(self.high)) if self.margin < inf else ""

    def __contains__(self, truth: float) -> bool:
        return self.low <= truth <= self.high

    def __float__(self) -> float:
        return self.value


def proportion(successes: int, trials: int) -> Estimate:
    """A probability, with Wilson's interval, which stays honest for few trials and for rare events."""
    if not 0 <= successes <= trials or trials < 1:
        raise Refusal(_("An estimate needs at least one trial, and no more successes than trials."))
    k, n = int(successes), int(trials)
    centre = (k + Z**2 / 2) / (n + Z**2)
    reach = Z * sqrt(k * (n - k) / n + Z**2 / 4) / (n + Z**2)
    return Estimate(k / n, centre - reach if k else 0.0, centre + reach if k < n else 1.0, n)


def mean(values: Iterable[float] | Mapping[float, int] | Mapping[int, int]) -> Estimate:
    """The mean of some values, or of a tally {value: times seen}, with Student's interval."""
    tally = values if isinstance(values, Mapping) else Counter(values)
    if any(times < 0 or times % 1 for times in tally.values()):
        raise Refusal(_("A tally says how many times each value was seen. For a distribution, use its own .mean()."))
    seen = [(float(value), int(times)) for value, times in tally.items()]
    n = sum(times for _value, times in seen)
    if n < 1:
        raise Refusal(_("A mean needs at least one value."))
    average = fsum(value * times for value, times in seen) / n
    if n == 1:
        return Estimate(average, -inf, inf, n)
    return around(average, fsum((value - average) ** 2 * times for value, times in seen) / (n - 1), n)


def around(average: float, variance: float, n: int) -> Estimate:
    """The same for two values or more, from their mean and their sample variance."""
    reach = _student(n - 1) * sqrt(variance / n)
    return Estimate(average, average - reach, average + reach, n)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, to three decimals: a table, then Fisher's expansion."""
    if freedom <= 5:
        return (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return fsum(term / freedom**power for power, term in enumerate(terms))
