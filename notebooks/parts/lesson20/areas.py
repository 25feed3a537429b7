"""Lesson 20: areas under the normal curve, and numbers on which a printed table agrees with a calculator."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import isqrt, sqrt
from random import Random

from markupsafe import Markup

from cardlib import odds
from cardlib.exercises import decimal, maths, need, rounded
from cardlib.exercises.writing import last_place

STANDARD = odds.normal()
ENOUGH = 10  # successes to expect, and failures too, before the curve stands in for the bars
HALF = Fraction(1, 2)


def area(z: Fraction | float, side: str) -> float:
    """The area "below" z or "above" it; or else "inside" or "outside" the stretch from -z to z."""
    size = abs(float(z))
    return {
        "below": STANDARD.at_most(z),
        "above": STANDARD.at_least(z),
        "inside": STANDARD.between(-size, size),
        "outside": 2 * STANDARD.at_least(size),
    }[side]


def in_a_table(z: Fraction) -> Fraction:
    """The area below z, to the four places of a printed table."""
    return Fraction(f"{STANDARD.at_most(z):.4f}")


def need_agreement(answer: float, by_table: Fraction) -> None:
    """Draw other numbers unless what a table leads to is marked right, whether it is rounded or not."""
    need(abs(by_table - Fraction(answer)) < last_place(Fraction(answer), 3) / 2)
    need(Fraction(rounded(by_table)) == Fraction(rounded(answer)))


def event(z: Fraction, side: str) -> str:
    """The probability that `area` gives, as a formula."""
    size = decimal(abs(z))
    return {
        "below": f"P(Z < {decimal(z)})",
        "above": f"P(Z > {decimal(z)})",
        "inside": f"P(-{size} < Z < {size})",
        "outside": f"P(Z < -{size}) + P(Z > {size})",
    }[side]


def worked_area(z: Fraction, side: str) -> tuple[float, Markup]:
    """An area for a question, with the working that a table gives. The numbers are drawn again if the two differ."""
    read = in_a_table(abs(z))
    shown = f"{float(read):.4f}"
    if side == "outside":
        by_table, working = 2 * (1 - read), f"2 × (1 - {shown})"
    elif side == "inside":
        by_table, working = 2 * read - 1, f"2 × {shown} - 1"
    elif (side == "below") == (z > 0):
        by_table, working = read, shown
    else:
        by_table, working = 1 - read, f"1 - {shown}"
    answer = area(z, side)
    need_agreement(answer, by_table)
    return answer, maths(f"{event(z, side)} ≈ {working} ≈ {rounded(answer)}")


def standardised(value: Fraction | int, mean: Fraction | int, deviation: Fraction | int) -> Markup:
    z = Fraction(value - mean) / deviation
    return maths(f"z = ({decimal(value)} - {decimal(mean)})/{decimal(deviation)} = {decimal(z)}")


def is_fit(hands: int, p: Fraction) -> bool:
    """Whether the normal curve may stand in for this binomial distribution."""
    return min(hands * p, hands * (1 - p)) >= ENOUGH


@dataclass(frozen=True)
class Count:
    """A binomial count whose standard deviation is a whole number or a half, so that no early rounding matters."""

    n: int
    p: Fraction

    @property
    def mean(self) -> Fraction:
        return self.n * self.p

    @property
    def variance(self) -> Fraction:
        return self.mean * (1 - self.p)

    @property
    def deviation(self) -> Fraction:
        return Fraction(isqrt(int(4 * self.variance)), 2)

    @property
    def error(self) -> Fraction:
        """The standard error of the proportion."""
        return self.deviation / self.n

    def is_tidy(self) -> bool:
        exact = self.deviation**2 == self.variance and self.mean.denominator == 1
        return exact and (1000 * self.error).denominator == 1 and is_fit(self.n, self.p)

    def z(self, value: Fraction | int) -> Fraction:
        return (value - self.mean) / self.deviation

    def error_from_sample(self, seen: int) -> float:
        return sqrt(seen * (self.n - seen) / self.n**3)

    def draw(self, rng: Random, least: float, most: float, shift: Fraction = Fraction(0)) -> int:
        """A count which, once shifted, has a z of two decimal places, and of a size between these."""
        reach = int(most * self.deviation) + 1
        near = range(int(self.mean) - reach, int(self.mean) + reach + 1)
        scores = {count: self.z(count + shift) for count in near}
        suitable = [count for count, z in scores.items() if least <= abs(z) <= most and (100 * z).denominator == 1]
        need(suitable)
        return rng.choice(suitable)

    def working(self) -> list[Markup]:
        n, p, q = self.n, decimal(self.p), decimal(1 - self.p)
        return [
            maths(f"μ = {n} × {p} = {self.mean}"),
            maths(f"σ = √({n} × {p} × {q}) = {decimal(self.deviation)}"),
        ]

    def error_working(self) -> Markup:
        return maths(f"√(({decimal(self.p)} × {decimal(1 - self.p)})/{self.n}) = {decimal(self.error)}")


@cache
def _tidy_counts(percent: int) -> list[Count]:
    counts = (Count(n, Fraction(percent, 100)) for n in range(100, 2501, 25))
    return [count for count in counts if count.is_tidy()]


def tidy_count(rng: Random, percents: list[int]) -> Count:
    return rng.choice(_tidy_counts(rng.choice(percents)))
