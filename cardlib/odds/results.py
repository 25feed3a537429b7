"""Answers. They are ordinary fractions and dicts that also know how to show themselves."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil, comb, floor, inf, lcm, log10, sqrt
from numbers import Rational, Real
from typing import Any, Self

from markupsafe import Markup

from cardlib.art import chance, charts
from cardlib.art.axes import Picture
from cardlib.art.markup import as_output, table, tag
from cardlib.errors import Refusal
from cardlib.floats import could_be_zero, exactly, false_zeros, is_float, meant, meant_chance, merged, twins
from cardlib.locale import _, ngettext, number
from cardlib.odds.working import Explain, Step, Working, result
from cardlib.simulation import intervals

MOST_ROWS = 40
MOST_BITS = 10_000  # Python will not print a much longer number
MOST_WAITS = 200  # listed, of those that have no end
MOST_BARS = 14  # of outcomes that are not numbers
LEAST_RESIDUE, MOST_RESIDUE = 2**-59, 2**-51  # what a few subtractions from 1 may leave in place of 0
MOST_ROUNDING = Fraction(1, 10**12)  # by which chances that were worked out in floats may miss a total of 1


def too_many_digits() -> Refusal:
    return Refusal(_("These fractions would have thousands of digits. Deal fewer cards, or from a smaller deck."))


class Answer:
    """Something that can show its working."""

    _explain: Explain | None = None

    def because(self, explain: Explain) -> Self:
        self._explain = explain
        return self

    def working(self) -> Working:
        """The steps to this answer, in the current language."""
        return Working(self._explain() if self._explain else [])


class _Value(Answer, Fraction):
    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        if type(numerator) is int and type(denominator) is int:
            return super().__new__(cls, numerator, denominator)
        value = meant_chance(numerator) if denominator is None else meant(numerator) / meant(denominator)
        if cls is not Simulated and Simulated in (type(numerator), type(denominator)):
            rough: Any = Simulated(value)
            rough.is_share = issubclass(cls, Chance)
            return rough  # type: ignore[no-any-return]
        return super().__new__(cls, value)


class Chance(_Value):
    """A probability. `str` gives the bare fraction, and arithmetic gives plain fractions."""

    @property
    def percent(self) -> str:
        return chance.percent(self)

    @property
    def one_in(self) -> str:
        return chance.one_in(self)

    def __repr__(self) -> str:
        return chance.describe(self)

    def _repr_html_(self) -> str:
        bold = "" if chance.is_unwieldy(self) else str(self)
        return str(tag("p", tag("b", bold), repr(self).removeprefix(bold), style="overflow-wrap:anywhere"))


class Average(_Value):
    """An expected value, which is no percentage."""

    def __repr__(self) -> str:
        if self.denominator == 1:
            return str(self)
        sign = "=" if (self * 1000).denominator == 1 else "≈"
        places = 3
        while abs(self) * 10**places < 1:
            places += 2
        return f"{'' if chance.is_unwieldy(self) else self} {sign} {chance.decimal(self, places)}".lstrip()


class Simulated(Chance, Average):
    """What random deals suggest. It is a fraction like any other answer, but always reads "about"."""

    is_share = False
    estimate: intervals.Estimate | None = None  # with the 95% interval; arithmetic loses it

    @classmethod
    def share(cls, successes: int, trials: int) -> Self:
        found = cls(successes, trials)
        found.is_share, found.estimate = True, intervals.proportion(successes, trials)
        return found

    def _written(self, value: Fraction | float) -> str:
        if self.is_share:
            return chance.percent(value)
        margin = self.estimate.margin if self.estimate else abs(float(self)) / 30
        return chance.decimal(value, max(0, 1 - floor(log10(margin))) if 0 < margin < inf else 2)

    @property
    def interval(self) -> str:
        """Empty while the deals are all alike, which says little."""
        return self.estimate.interval(self._written) if self.estimate and self.estimate.margin else ""

    @property
    def percent(self) -> str:
        return _("about {value}", value=chance.percent(self))

    @property
    def one_in(self) -> str:
        return chance.one_in(self, roughly=True) if 0 < self < 1 else self.percent

    @property
    def about(self) -> str:
        return _("about {value}", value=self._written(self))

    def __repr__(self) -> str:
        about = self.about
        if not (self.estimate and self.interval):
            return about
        trials = number(self.estimate.trials)
        return _("{about} (95% interval: {interval}, from {n} deals)", about=about, interval=self.interval, n=trials)

    __str__ = __repr__

    def __format__(self, spec: str, /) -> str:
        return format(float(self), spec) if spec else repr(self)

    def __reduce__(self) -> tuple[Any, ...]:
        kept = {"is_share": self.is_share, "estimate": self.estimate}
        return type(self), (self.numerator, self.denominator), kept


def _staying_rough(name: str) -> Callable[..., Any]:
    def operate(self: Simulated, *others: Any) -> Any:
        value = getattr(Fraction, name)(self, *others)
        return Simulated(value) if isinstance(value, Fraction) else value

    return operate


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "pow", "neg", "pos", "abs"):
    setattr(Simulated, f"__{_name}__", _staying_rough(f"__{_name}__"))


def _exact_weight(given: Any) -> int | Fraction:
    """A count or a chance that a caller gave."""
    try:
        return given if type(given) is int or isinstance(given, Simulated) else meant_chance(given)
    except (TypeError, ValueError, ZeroDivisionError):
        raise Refusal(_("A weight must be a number, not {value}.", value=repr(given)[:40])) from None


def exact_weights(given: Mapping[Any, Any]) -> dict[Any, int | Fraction]:
    """What rounding leaves of a chance of 0, as in `1 - 0.7 - 0.3`, is 0."""
    suspects = false_zeros(filter(is_float, given.values()))
    zeros = {weight for weight in suspects if LEAST_RESIDUE <= abs(weight) <= MOST_RESIDUE}
    return {
        outcome: 0 if is_float(weight) and weight in zeros else _exact_weight(weight)
        for outcome, weight in given.items()
    }


def check_total(weights: Collection[int | Fraction]) -> None:
    """Weights that are all 1 or less, and not all whole, are chances. Scaling them to 1 would hide a slip."""
    if all(weight.denominator == 1 for weight in weights) or any(weight > 1 for weight in weights):
        return
    total = sum(weights, Fraction(0))
    if not 1 - MOST_ROUNDING <= total <= 1 + MOST_ROUNDING:
        message = _("These chances add up to {total}, not 1. Correct them, or give whole counts.")
        raise Refusal(message.format(total=chance.decimal(total, 12) if 10**12 % total.denominator == 0 else total))


def _plain(outcome: Any) -> str:
    if is_float(outcome) and meant(outcome) != Fraction(str(outcome)) and meant(outcome).denominator <= 1000:
        return str(meant(outcome))  # 1/3, and not 0.3333333333333333
    return "-".join(map(str, outcome)) or "0" if isinstance(outcome, tuple) else str(outcome)


class Distribution(Answer, dict[Any, Chance]):
    """Each outcome's chance. An outcome that is not listed has the chance 0."""

    _heading: Callable[[], str] | None = None
    _label: Callable[[Any], str] | None = None
    lists_likeliest = True  # the list of a very long wait ends while its chances are still rising

    def __init__(self, chances: Any = ()) -> None:
        super().__init__(chances)
        if not set(map(type, self.values())) <= {Chance, Simulated}:
            checked = Distribution.of(self)
            self.clear()
            self.update(checked)

    @classmethod
    def of(cls, ways: Mapping[Any, Any]) -> Self:
        """From the number of equally likely ways in which each outcome comes, or from chances that add up to 1."""
        weights = exact_weights(ways)
        check_total(weights.values())
        return cls.in_proportion(weights)

    @classmethod
    def in_proportion(cls, weights: Mapping[Any, int | Fraction]) -> Self:
        """From exact weights with any total, such as the chances that are left when something is given."""
        ways = merged(weights)
        total = sum(ways.values())
        if ways and (min(weights.values()) < 0 or not total):
            raise Refusal(_("The weights cannot be negative, or all zero."))
        chances = {count: Chance(count, total) for count in set(ways.values())}
        return cls({outcome: chances[count] for outcome, count in ways.items()})

    def named(self, heading: Callable[[], str], label: Callable[[Any], str] | None = None) -> Self:
        self._heading, self._label = heading, label
        return self

    @cached_property
    def _by_meaning(self) -> dict[Any, Any]:
        return {exactly(outcome): outcome for outcome in self}

    def _as_listed(self, outcome: Any) -> Any:
        """The listed outcome that means the same, as 0.3 does for `0.1 + 0.2` and for 3/10. Else the outcome itself."""
        if could_be_zero(outcome) and outcome in false_zeros([outcome, *self]):
            outcome = 0
        if is_float(outcome) and exactly(outcome) not in self._by_meaning:
            least = twins([outcome, *self])
            outcome = next((other for other in self if other in least and least[other] == least.get(outcome)), outcome)
        return self._by_meaning.get(exactly(outcome), outcome)

    def __contains__(self, outcome: object) -> bool:
        return super().__contains__(outcome) or super().__contains__(self._as_listed(outcome))

    def get(self, outcome: Any, default: Any = None, /) -> Any:
        return super().get(outcome if super().__contains__(outcome) else self._as_listed(outcome), default)

    def __missing__(self, outcome: Any) -> Chance:
        return self[self._as_listed(outcome)] if outcome in self else self._unlisted(outcome)

    def _unlisted(self, outcome: Any) -> Chance:
        return Chance(0)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    @property
    def heading(self) -> str:
        return self._heading() if self._heading else _("outcome")

    def label(self, outcome: Any) -> str:
        return (self._label or _plain)(outcome)

    def _numeric(self) -> bool:
        return all(isinstance(outcome, Rational) or is_float(outcome) for outcome in self)

    def _need_numbers(self) -> None:
        if not self._numeric():
            raise Refusal(_("This needs outcomes that are all numbers."))

    def _bound(self, value: float | Fraction) -> Any:
        """The number that was meant, to compare with the outcomes."""
        self._need_numbers()
        return exactly(self._as_listed(value))

    def _chances_below(self, least: float | Fraction) -> list[Fraction]:
        bound = self._bound(least)
        return [p for outcome, p in self.items() if exactly(outcome) < bound]

    def _chances_up_to(self, most: float | Fraction) -> list[Fraction]:
        bound = self._bound(most)
        return [p for outcome, p in self.items() if exactly(outcome) <= bound]

    def at_least(self, least: float | Fraction) -> Chance:
        fewer = self._chances_below(least)
        answer = Chance(1 - sum(fewer))

        def explain() -> Iterator[Step]:
            yield from self.working()
            taken = " − ".join(["1", *map(str, fewer or [Chance(0)])])
            yield Step(_("For at least {n}, take away the chances of fewer.", n=least), f"{taken} = {result(answer)}")

        return answer.because(explain)

    def at_most(self, most: float | Fraction) -> Chance:
        parts = self._chances_up_to(most)
        answer = Chance(sum(parts))

        def explain() -> Iterator[Step]:
            yield from self.working()
            added = (" + ".join(map(str, parts)) + " = ") * (len(parts) > 1) + result(answer)
            yield Step(_("For at most {n}, add the chances up to there.", n=most), added)

        return answer.because(explain)

    def _moment(self, power: int) -> Average:
        """The mean of a power of the outcomes. One denominator for them all is far quicker than adding fractions."""
        if not all(type(outcome) is int and type(p) is Chance for outcome, p in self.items()):
            return Average(sum(meant(outcome) ** power * p for outcome, p in self.items()))
        scale = lcm(*(p.denominator for p in self.values()))
        return Average(sum(k**power * p.numerator * (scale // p.denominator) for k, p in self.items()), scale)

    def mean(self) -> Average:
        self._need_numbers()
        answer = self._moment(1)

        def explain() -> Iterator[Step]:
            yield from self.working()
            terms = " + ".join(f"{meant(outcome)} × {p}" for outcome, p in self.items())
            yield Step(_("Multiply each outcome by its chance, and add."), f"{terms} = {answer!r}")

        return answer.because(explain)

    def variance(self) -> Average:
        mean = self.mean()
        squares = self._moment(2)
        answer = Average(squares - mean**2)

        def explain() -> Iterator[Step]:
            yield from mean.working()
            terms = " + ".join(f"{meant(outcome) ** 2} × {p}" for outcome, p in self.items())
            yield Step(_("Do the same with the square of each outcome."), f"{terms} = {squares}")
            yield Step(_("The variance is that, less the square of the mean."), f"{squares} − ({mean})² = {answer!r}")

        return answer.because(explain)

    def standard_deviation(self) -> float | Simulated:
        """The square root of the variance, which is seldom a fraction."""
        variance = self.variance()
        return Simulated(sqrt(variance)) if isinstance(variance, Simulated) else sqrt(variance)

    def likeliest(self) -> Any:
        return max(self, key=lambda outcome: float(self[outcome]))

    def shown(self, most: int | None) -> list[Any]:
        """Every outcome, or the likeliest if there are too many."""
        if most is None or len(self) <= most:
            return list(self)
        return sorted(self, key=lambda outcome: -float(self[outcome]))[:most]

    def rows(self, most: int | None = None) -> list[list[str]]:
        """The table as text, headings first."""
        rough = [(self.label(k), p) for k in self.shown(most) if isinstance(p := self[k], Simulated)]
        if rough:
            heads = [self.heading, _("Estimate"), _("95% interval")]
            return [heads, *([name, p.percent, p.interval or "?"] for name, p in rough)]
        rows = [[self.heading, _("fraction"), _("percentage"), _("how often")]]
        shown = ((self.label(k), self[k]) for k in self.shown(most))
        return rows + [[name, "…" if chance.is_unwieldy(p) else str(p), p.percent, p.one_in] for name, p in shown]

    def _left_out(self, most: int | None) -> str:
        n = 0 if most is None else len(self) - most
        return ngettext("{n} rarer outcome is not shown.", "{n} rarer outcomes are not shown.", n) if n > 0 else ""

    def table(self, most: int | None = MOST_ROWS) -> Markup:
        head, *rows = self.rows(most)
        left_out = self._left_out(most)
        return table(head, rows, left_out and tag("caption", left_out, style="caption-side:bottom"))

    def text(self, most: int | None = MOST_ROWS) -> str:
        rows = self.rows(most)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows]
        return "\n".join(line.rstrip() for line in [*lines, self._left_out(most)] if line)

    def charted(self) -> list[Any]:
        """The outcomes that get a bar."""
        return sorted(self.shown(MOST_ROWS)) if self._numeric() else self.shown(MOST_BARS)

    @property
    def chart_heading(self) -> str:
        chosen = self.lists_likeliest and len(self.charted()) < len(self)
        return _("{what} (the likeliest)", what=self.heading) if chosen else self.heading

    def chart(self) -> Picture:
        outcomes = self.charted()
        values = [self[outcome] for outcome in outcomes]
        name = _("Estimate") if any(isinstance(value, Simulated) for value in values) else _("chance")
        return charts.bars(map(self.label, outcomes), values, x_label=self.chart_heading, y_label=name, percent=True)

    def _repr_html_(self) -> str:
        return as_output(tag("div", self.table(), self.chart()))

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(self.text())


class Observed(Distribution):
    """The share of random deals that gave each outcome. Every figure from it is `Simulated`."""

    times: dict[Any, int]

    @classmethod
    def of(cls, ways: Mapping[Any, Any]) -> Self:
        ways = merged(ways)
        total = sum(ways.values())
        tally = cls({outcome: Simulated.share(times, total) for outcome, times in ways.items()})
        tally.times = ways
        return tally

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).of, (self.times,)

    def _share(self, counts: Callable[[Any], bool]) -> Simulated:
        return Simulated.share(sum(n for outcome, n in self.times.items() if counts(outcome)), sum(self.times.values()))

    def _unlisted(self, outcome: Any) -> Chance:
        return self._share(lambda _outcome: False)

    def at_least(self, least: float | Fraction) -> Chance:
        bound = self._bound(least)
        return self._share(lambda outcome: exactly(outcome) >= bound)

    def at_most(self, most: float | Fraction) -> Chance:
        bound = self._bound(most)
        return self._share(lambda outcome: exactly(outcome) <= bound)

    def mean(self) -> Average:
        found = Simulated(super().mean())
        found.estimate = intervals.mean(self.times)
        return found


class Endless(Distribution):
    """A wait with no longest outcome. It lists the first ones, and every figure from it allows for all the others."""

    def __init__(self, p: Fraction, needed: Mapping[int, Fraction]) -> None:
        """Each try succeeds with the chance `p`. `needed` is the chance that it takes each number of successes."""
        self._p, self._needed, self._shortest = p, needed, min(needed)
        counts, before = Distribution.of(needed), Fraction(0)
        self._mean, self._variance = counts.mean() / p, (counts.mean() * (1 - p) + counts.variance()) / p**2
        for n in range(self._shortest, self._shortest + MOST_WAITS):
            so_far = self._within(n)
            self[n], before = Chance(so_far - before), so_far
            if so_far > 0.9999:
                break
        self.lists_likeliest = so_far > 0.9999 or self[n] < self[n - 1]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._p, self._needed)

    def _within(self, n: int) -> Fraction:
        yes, total = self._p.as_integer_ratio()
        if n * (total - 1).bit_length() > MOST_BITS:
            raise too_many_digits()
        short, waiting = 0, Fraction(0)  # the orders with fewer than k successes
        for k in range(1, max(self._needed) + 1):
            short += comb(n, k - 1) * yes ** (k - 1) * (total - yes) ** (n - k + 1) if k - 1 <= n else 0
            waiting += self._needed.get(k, 0) * short
        return 1 - waiting / total**n if n > 0 else Fraction(0)

    def roughly_within(self, n: int) -> float:
        """For a chart, which may reach waits whose exact chances have too many digits."""
        p = Decimal(self._p.numerator) / self._p.denominator  # a float's powers would underflow
        short = list(accumulate(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(max(self._needed))))
        return 1 - sum(float(share) * float(short[k - 1]) for k, share in self._needed.items())

    def _unlisted(self, outcome: Any) -> Chance:
        n = int(meant(outcome)) if isinstance(outcome, Real) else 0
        return Chance(self._within(n) - self._within(n - 1) if n == exactly(outcome) and n >= self._shortest else 0)

    def _chances_below(self, least: float | Fraction) -> list[Fraction]:
        return [self._within(ceil(meant(least)) - 1)]

    def _chances_up_to(self, most: float | Fraction) -> list[Fraction]:
        return [self._within(floor(meant(most)))]

    def mean(self) -> Average:
        return Average(self._mean).because(self.working)

    def variance(self) -> Average:
        return Average(self._variance).because(self.working)

    def likeliest(self) -> Any:
        if self.lists_likeliest:
            return super().likeliest()
        waits = range(self._shortest, ceil(self._mean + 2 * sqrt(self._variance)))  # a single peak lies within these
        return waits[bisect_left(waits, True, key=lambda n: self[n] >= self[n + 1])]

    def _left_out(self, most: int | None) -> str:
        return _("Other waits are possible, and there is no longest.")
