"""What an experiment has given so far."""

from collections import Counter
from fractions import Fraction


class Tally(Counter[int]):
    """How many goes gave each number. Yes is 1 and no is 0, so the mean of those is the share of yeses."""

    @classmethod
    def of_yeses(cls, yeses: int, goes: int) -> "Tally":
        return cls({1: yeses, 0: goes - yeses})

    @property
    def goes(self) -> int:
        return self.total()

    @property
    def sum(self) -> int:
        return sum(number * goes for number, goes in self.items())

    @property
    def mean(self) -> Fraction:
        return Fraction(self.sum, self.goes)

    @property
    def is_yes_or_no(self) -> bool:
        return self.keys() <= {0, 1}
