"""Exercises whose function is random, and so is judged by how often it gives each result."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art import charts
from cardlib.art.chance import percent
from cardlib.art.markup import fill
from cardlib.exercises.code import calls
from cardlib.exercises.code.exercise import Case, Report, Task, shown
from cardlib.exercises.mistakes import Mistake
from cardlib.floats import exactly, false_zeros, meant_chance, merged, tidied
from cardlib.locale import _, number

FALSE_ALARM = 1e-5  # the most often that a right function is failed
SEED = 1  # the same code gets the same verdict
GOES, GOES_AT_ONCE = 3000, 20_000
FEW, MOST_BARS = 7, 16

Chances = Mapping[Any, Any]  # they may add up to less than 1, where the results have no end
Event = tuple[Any, bool, Fraction]  # a result, whether smaller ones count too, and the chance


def surprise(hits: int, goes: int, chance: Fraction) -> float:
    """By Chernoff's bound, luck takes this past s with a probability of at most 2·exp(−s)."""
    sides = ((hits, float(goes * chance)), (goes - hits, float(goes * (1 - chance))))
    return sum(seen * math.log(seen / due) if due > 0 else math.inf for seen, due in sides if seen)


def events(chances: Chances) -> list[Event]:
    """Each result and, among several numbers, each "at most", which notices a small shift of them all."""
    found = [(value, False, Fraction(p)) for value, p in chances.items()]
    if len(found) > 2 and all(isinstance(value, Real) for value in chances):
        total = Fraction(0)
        for value in sorted(chances):
            total += Fraction(chances[value])
            found.append((value, True, min(total, Fraction(1))))
    return found


def _as_chances(given: Any) -> Chances:
    if isinstance(given, Mapping):
        return merged({value: meant_chance(p) for value, p in given.items()})
    return {True: meant_chance(given), False: 1 - meant_chance(given)}


def _tallied(results: list[Any], chances: Chances) -> Counter[Any]:
    """How often each result came. One that misses a possible result only by a rounding error counts as that."""
    possible = {exactly(value): value for value in chances}
    seen, zeros = Counter[Any](), false_zeros([*set(results), *chances])
    for result, times in Counter(results).items():
        value = 0.0 if result in zeros else result
        seen[possible.get(exactly(value), tidied(value))] += times
    return seen


def _hits(seen: Counter[Any], value: Any, or_less: bool) -> int:
    return sum(n for each, n in seen.items() if isinstance(each, Real) and each <= value) if or_less else seen[value]


def _worst(seen: Counter[Any], chances: Chances) -> tuple[float, Event]:
    goes = seen.total()
    scored = ((surprise(_hits(seen, *event[:2]), goes, event[2]), event) for event in events(chances))
    return max(scored, key=lambda pair: pair[0])


def _strays(seen: Counter[Any], chances: Chances) -> list[Any]:
    """Results that cannot happen."""
    if math.isclose(sum(chances.values()), 1, rel_tol=1e-15):
        return [value for value in seen if not chances.get(value)]
    return [value for value in seen if not (isinstance(value, Real) and value >= min(chances))]


@dataclass(frozen=True)
class Simulation(Task):
    """`Simulation("heads(coins, rng)", [(2,), (5,)], lambda coins: odds.binomial(coins, 0.5))`.

    `chances` gives a case's distribution, or the probability of True, and so does each of `mistakes`. The pupil's
    function makes one go with `rng`, a `random.Random`. If it has a parameter `goes`, it makes that many at once with
    a NumPy generator, and returns them all.
    """

    chances: Callable[..., Any]
    mistakes: Sequence[Mistake] = ()

    @property
    def _given(self) -> list[str]:
        return [name for name in self.parameters if name not in ("rng", "goes")]

    @property
    def at_once(self) -> bool:
        return "goes" in self.parameters

    @property
    def goes(self) -> int:
        return GOES_AT_ONCE if self.at_once else GOES

    def expected(self) -> list[Chances]:
        return [_as_chances(self.chances(*case)) for case in self.cases]

    def limit(self) -> float:
        """The surprise past which a function fails. `FALSE_ALARM` is shared among all the events of all the cases."""
        return math.log(2 * sum(len(events(chances)) for chances in self.expected()) / FALSE_ALARM)

    def _example(self) -> Markup:
        chances = self.expected()[0]
        value = True if {type(each) for each in chances} == {bool} else max(chances, key=lambda each: chances[each])
        words = _("For example, {call} should give {wanted} in about {share} of the goes.")
        return fill(words, call=self._written(self.cases[0]), wanted=shown(value), share=percent(chances[value]))

    def _results(self, function: Callable[..., Any], case: Case, rng: Any) -> list[Any] | Report:
        def run(goes: int = 1) -> calls.Call:
            given = dict(zip(self._given, deepcopy(case), strict=True), rng=rng, goes=goes)
            return calls.call(function, [given[name] for name in self.parameters])

        results: list[Any] = []
        for goes in (FEW, self.goes) if self.at_once else [1] * self.goes:
            made = run(goes)
            written = self._written(case, goes=str(goes)) if made.error or self.at_once else Markup()
            if made.error:
                return self._stopped(written, made, case)
            if not self.at_once:
                results.append(made.value)
                continue
            if made.value is None or made.value is ...:
                return self._empty(made)
            results = made.value
            if not isinstance(results, list) or len(results) != goes or isinstance(results[0], list):
                words = _("{call} gives {got}, but should give a row of {n} results, one for each go.")
                axis = _("Count along each row, with axis=1. Do not take the mean.")
                if isinstance(results, list) and results and not isinstance(results[0], list):
                    axis = _("Your table needs a row for each go. Rows come first, and axis=1 works along each.")
                return Report("wrong", [fill(words, call=written, got=shown(results), n=number(goes)), axis])
        return self._empty(made) if all(value is None or value is ... for value in results) else results

    def _try(self, function: Callable[..., Any]) -> Report:
        rng: Any = Random(SEED)
        if self.at_once:
            import numpy as np

            rng = np.random.default_rng(SEED)
        limit = self.limit()
        for case, chances in zip(self.cases, self.expected(), strict=True):
            if isinstance(results := self._results(function, case, rng), Report):
                return results
            odd = [value for value in results if not isinstance(value, Real | str) or value != value]
            seen = _tallied([] if odd else results, chances)
            if strays := odd or _strays(seen, chances):
                words = _("{call} gave {got}, which cannot happen.")
                told = fill(words, call=self._written(case), got=shown(strays[0]))
                missed = _("In this case, your function ends without reaching a return.") if strays[0] is None else ""
                return Report("wrong", [told, missed or self._why(function, case, seen) or self._example()])
            worst, (value, or_less, chance) = _worst(seen, chances)
            if worst > limit:
                words = _(
                    "{call} gave {got} in {share} of {n} goes. It should be about {exact}, and luck is not the cause."
                )
                got = fill(_("{value} or less"), value=shown(value)) if or_less else shown(value)
                share = percent(Fraction(_hits(seen, value, or_less), self.goes))
                told = fill(
                    words, call=self._written(case), got=got, share=share, n=number(self.goes), exact=percent(chance)
                )
                return Report("wrong", [told, self._why(function, case, seen)], self._chart(case, seen, chances))
        agreed = _("In {n} goes of each test, your results agree with the exact chances.", n=number(self.goes))
        return Report("right", [agreed], self._chart(case, seen, chances))

    def _why(self, function: Callable[..., Any], case: Case, seen: Counter[Any]) -> str:
        if slip := calls.slip(calls.source(function)):
            return slip
        if not seen:
            return ""
        for mistake in self.mistakes:
            theirs = _as_chances(mistake.value(*case))
            if not _strays(seen, theirs) and _worst(seen, theirs)[0] <= self.limit():
                return mistake.feedback
        if len(seen) == 1:
            return _("Every go gave the same result. Each go needs fresh chance from rng, with no seed of your own.")
        chances = _as_chances(self.chances(*case))
        yes_or_no = {*chances} == {*seen} == {True, False}
        if yes_or_no and surprise(seen[False], seen.total(), Fraction(chances[True])) <= self.limit():
            return _("True and False are the wrong way round.")
        return ""

    def _chart(self, case: Case, seen: Counter[Any], chances: Chances) -> Markup:
        values = [value for value in {**chances, **seen} if seen[value] or chances.get(value, 0) * self.goes > 1]
        values = sorted(values, key=lambda value: (isinstance(value, str), value))[:MOST_BARS]
        return charts.bars(
            values,
            [seen[value] / self.goes for value in values],
            exact=[chances.get(value, 0) for value in values],
            x_label=Markup(self._written(case)).striptags(),
            y_label=_("Share of {n} goes", n=number(self.goes)),
            percent=True,
        )
