"""The normal distribution. Its chances are floats, since no fraction is exact."""

from dataclasses import dataclass
from math import erfc, inf, isnan, sqrt
from numbers import Real
from statistics import NormalDist
from typing import Any

from cardlib.errors import Refusal
from cardlib.locale import _


def _number(value: Any) -> float:
    if not isinstance(value, Real) or isnan(value):
        raise Refusal(_("This needs a number, not {value}.", value=repr(value)[:40]))
    return float(value)


@dataclass(frozen=True)
class Normal:
    mu: float
    sigma: float

    def mean(self) -> float:
        return self.mu

    def variance(self) -> float:
        return self.sigma**2

    def standard_deviation(self) -> float:
        return self.sigma

    def z(self, value: Any) -> float:
        """How many standard deviations a value lies above the mean."""
        return (_number(value) - self.mu) / self.sigma

    def at_most(self, most: Any) -> float:
        return erfc(-self.z(most) / sqrt(2)) / 2  # unlike 1 + erf, this keeps a far tail's figures

    def at_least(self, least: Any) -> float:
        return erfc(self.z(least) / sqrt(2)) / 2

    def between(self, least: Any, most: Any) -> float:
        if _number(least) > _number(most):
            raise Refusal(_("Give the smaller number first."))
        if self.z(least) > 0:
            return self.at_least(least) - self.at_least(most)
        return self.at_most(most) - self.at_most(least)

    def density(self, value: Any) -> float:
        """The height of the curve."""
        return NormalDist(self.mu, self.sigma).pdf(_number(value))

    def quantile(self, chance: Any) -> float:
        """The value with this chance at or below it."""
        if not 0 < _number(chance) < 1:
            raise Refusal(_("This needs a chance above 0 and below 1."))
        return NormalDist(self.mu, self.sigma).inv_cdf(float(chance))


def normal(mean: Any = 0, standard_deviation: Any = 1) -> Normal:
    """`normal(100, 15).at_most(130)`. The second number is the standard deviation, not the variance."""
    if not (abs(_number(mean)) < inf and 0 < _number(standard_deviation) < inf):
        raise Refusal(_("The mean must be finite, and the standard deviation above 0."))
    return Normal(float(mean), float(standard_deviation))
