"""Trying again and again: how many successes come, and how long they take."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import comb, perm
from typing import Any

from cardlib.errors import Refusal
from cardlib.floats import meant_chance, merged
from cardlib.games.cards import MOST_CARDS, whole
from cardlib.locale import _
from cardlib.odds.results import MOST_BITS, Distribution, Endless, Simulated, too_many_digits
from cardlib.odds.spaces import By, Event, as_test
from cardlib.odds.weights import Weight, grouped, need_counts, pairs
from cardlib.odds.working import Step, choose, result

MOST_UNLIKE = 200  # cards that could come before enough are alike


def binomial(n: int, p: Fraction | float | str) -> Distribution:
    """The number of successes in n independent tries, each with the chance p: `binomial(10, Fraction(1, 6))`."""
    n = whole(n, "n", 0, MOST_CARDS)
    try:
        chance = meant_chance(p)
    except (TypeError, ValueError, ZeroDivisionError):
        chance = Fraction(-1)
    if not 0 <= chance <= 1:
        raise Refusal(_("A chance is a number from 0 to 1, not {value}.", value=repr(p)[:40]))
    if n * (chance.denominator - 1).bit_length() > MOST_BITS:
        raise Refusal(_("These fractions would have thousands of digits. Try fewer times, or round the chance."))
    yes, no = chance.numerator, chance.denominator - chance.numerator
    ways = {k: count for k in range(n + 1) if (count := comb(n, k) * yes**k * no ** (n - k))}
    if isinstance(p, Simulated):
        return Distribution.of({k: Simulated(count) for k, count in ways.items()}).named(lambda: _("successes"))
    answer = Distribution.of(ways)

    def explain() -> Iterator[Step]:
        k = answer.likeliest()
        text = _("Choose which tries succeed, and multiply the chances of all the tries. For {k} of {n}:", k=k, n=n)
        yield Step(text, f"{choose(n, k)} × ({chance})^{k} × ({1 - chance})^{n - k} = {result(answer[k])}")

    return answer.named(lambda: _("successes")).because(explain)


def wait(
    cards: Iterable[Any], test: Event | None = None, times: int = 1, replace: bool = False, by: By = None
) -> Distribution:
    """How many draws it takes until `times` cards have passed a test: `wait(PACK, lambda card: card.rank == "A")`.

    With `by`, those cards must share its value: `wait(PACK, times=2, by=lambda card: card.rank)` waits for a pair.
    With `replace` each card is put back, so there may be no longest wait.
    """
    read, times = pairs(cards, "cards"), whole(times, "times", 1, MOST_CARDS)
    if isinstance(cards, Mapping) and not replace:
        need_counts(dict(read))
    passes = (lambda _card: True) if test is None else as_test(test)
    passing = [pair for pair in read if passes(pair[0])]
    groups = list(merged(grouped(passing, by or (lambda _card: 0))).values())
    total, wanted = sum(weight for _card, weight in read), sum(groups)
    if not wanted or (max(groups) < times and not replace):
        raise Refusal(_("That wait would never end, because the pile has too few such cards."))
    if isinstance(total, Simulated):
        raise Refusal(_("A wait needs exact counts or chances, and these were simulated."))
    needed = _until_alike(groups, times, replace) if len(groups) > 1 else {times: Fraction(1)}
    if replace:
        answer = _with_putting_back(Fraction(wanted) / total, needed)
    else:
        answer = _without_putting_back(int(wanted), int(total), needed)

    def explain() -> Iterator[Step]:
        for n in list(answer)[:3]:
            yield Step(_("The chance that you are still waiting after draw {n}:", n=n), result(1 - answer.at_most(n)))
        text = _("The wait ends at a draw as often as that chance falls there. For draw {n}:", n=n)
        yield Step(text, f"{1 - answer.at_most(n - 1)} − {1 - answer.at_most(n)} = {result(answer[n])}")

    return (answer.because(explain) if len(groups) > 1 else answer).named(lambda: _("draws"))


def _until_alike(groups: list[Weight], times: int, replace: bool) -> dict[int, Fraction]:
    """How many cards it takes until one group has given `times`."""
    longest = sum(times - 1 if replace else min(int(size), times - 1) for size in groups)
    if longest > MOST_UNLIKE:
        raise too_many_digits()
    unlike: list[Any] = [1] + [0] * (longest + 1)  # the orders of so many cards in which no group has yet
    for size in groups:
        takes = [size**k if replace else perm(int(size), k) for k in range(times)]
        unlike = [sum(comb(n, k) * unlike[n - k] * w for k, w in enumerate(takes[: n + 1])) for n in range(longest + 2)]
    total = sum(groups)
    waiting = [Fraction(ways) / (total**n if replace else perm(int(total), n)) for n, ways in enumerate(unlike)]
    return {n: waiting[n - 1] - waiting[n] for n in range(times, longest + 2) if waiting[n - 1] != waiting[n]}


def _without_putting_back(wanted: int, total: int, needed: Mapping[int, Fraction]) -> Distribution:
    """`needed` is the chance that it takes each number of the wanted cards."""
    if total > 10 * MOST_CARDS or comb(total, wanted).bit_length() > MOST_BITS:
        raise too_many_digits()
    ways: dict[int, Fraction] = {}
    for k, p in needed.items():
        for n in range(k, total - wanted + k + 1):
            ways[n] = ways.get(n, 0) + p * comb(n - 1, k - 1) * comb(total - n, wanted - k)
    answer, times = Distribution.in_proportion(dict(sorted(ways.items()))), min(needed)

    def explain() -> Iterator[Step]:
        text = _(
            "Think of the places of the {wanted} cards that you want, in the shuffled pile of {total}. "
            "Every choice of places is equally likely.",
            wanted=wanted,
            total=total,
        )
        yield Step(text, choose(total, wanted))
        n = min(times + 2, max(answer))
        text = _(
            "To stop at draw {n}, one of them is in place {n}, with {before} before it and {after} after it. "
            "The other draws go the same way.",
            n=n,
            before=times - 1,
            after=wanted - times,
        )
        places = f"{choose(n - 1, times - 1)} × {choose(total - n, wanted - times)} / {choose(total, wanted)}"
        yield Step(text, f"{places} = {result(answer[n])}")

    return answer.because(explain)


def _with_putting_back(p: Fraction, needed: Mapping[int, Fraction]) -> Distribution:
    answer, times = Distribution.of(needed) if p == 1 else Endless(p, needed), min(needed)

    def explain() -> Iterator[Step]:
        yield Step(_("Each card goes back, so every draw succeeds with the same chance."), result(p))
        text = _("To stop at draw {n}, it succeeds, and so do {k} of the draws before it.", n=times + 2, k=times - 1)
        product = f"{choose(times + 1, times - 1)} × ({p})^{times} × ({1 - p})^2"
        yield Step(text, f"{product} = {result(answer[times + 2])}")

    return answer.because(explain)
