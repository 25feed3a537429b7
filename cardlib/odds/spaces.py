"""Counting by yourself: list a sample space, pick an event, and take its probability.

Wherever a list is taken, so is a dict of counts or a distribution, and it keeps its weights.
"""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, combinations, permutations, product
from math import comb, perm, prod
from typing import Any

from cardlib.errors import Refusal
from cardlib.floats import exactly
from cardlib.games.cards import MOST_CARDS, ColourCard, PlayingCard, whole
from cardlib.locale import _, ngettext, number
from cardlib.odds.counting import MOST_OUTCOMES, MOST_WORK, check_size, dealt_from, listable, number_of_counts
from cardlib.odds.results import Chance, Distribution, Observed, Simulated
from cardlib.odds.weights import (
    MOST_PRINTED,
    Dealt,
    Weight,
    Weighted,
    are_counts,
    grouped,
    need_counts,
    pairs,
    some,
    trials,
    weights,
)
from cardlib.odds.working import Step, ratio, result

Event = Callable[[Any], object] | Collection[Any]
By = Callable[[Any], Any] | None
Pairs = list[tuple[Any, Weight]]
MOST_IN_ORDER = 200  # draws with `by`


class Space(list[Any]):
    """A list of equally likely outcomes. A long one shows only its start."""

    def __repr__(self) -> str:
        start = ", ".join(map(repr, self[:MOST_PRINTED])) + ", ..." * (len(self) > MOST_PRINTED)
        return ngettext("{n} outcome: [{list}]", "{n} outcomes: [{list}]", len(self), list=start)


def _copies(weighted: Pairs) -> list[Any] | None:
    """Each thing as often as it counts, unless the weights are chances or the list would be too long."""
    if any(not isinstance(weight, int) for _thing, weight in weighted) or _total(weighted) > MOST_OUTCOMES:
        return None
    return [thing for thing, count in weighted for _copy in range(int(count))]


def _total(weighted: Pairs) -> Any:
    return sum(weight for _thing, weight in weighted)


def _same(thing: Any) -> Any:
    return thing


def _product(stages: Sequence[Mapping[Any, Weight]], hint: str = "") -> Weighted:
    check_size(prod(map(len, stages)), 2 * len(stages), len(stages), hint)
    return Weighted(zip(product(*stages), map(prod, product(*(stage.values() for stage in stages))), strict=True))


def space(*stages: Iterable[Any]) -> Any:
    """Every way to take one thing from each stage: `space(words, inks)`. With one stage, its things.

    It is a list of equally likely outcomes, or where a stage has chances, a dict of their weights.
    """
    if len(stages) == 1 and isinstance(stages[0], Distribution):
        return stages[0]
    read = [pairs(stage, "stage", MOST_OUTCOMES) for stage in stages]
    lists = [listed for stage in read if (listed := _copies(stage)) is not None]
    size, weighted = prod(map(len, lists)), any(isinstance(stage, Mapping) for stage in stages)
    dealt = [any(type(thing) is Dealt for thing, _weight in stage) for stage in read]
    if len(lists) == len(read) == 1:
        return Space(lists[0])
    if len(lists) == len(read) and not any(dealt) and (listable(size, len(lists)) or not weighted):
        check_size(size, len(lists), len(lists))
        return Space(product(*lists))
    tallies = [grouped(stage, _same) for stage in read]
    shares = [Observed.of(tally) if rough else tally for tally, rough in zip(tallies, dealt, strict=True)]
    return Weighted(shares[0]) if len(shares) == 1 else _product(shares)


def stages(first: Iterable[Any], *later: Iterable[Any] | Callable[..., Iterable[Any]]) -> Weighted:
    """Every path of a tree, with its chance. A later stage is a pile, or a function of the outcomes before it.

    `stages({"rain": 0.3, "dry": 0.7}, lambda sky: late[sky])`
    """
    paths: dict[tuple[Any, ...], Fraction] = {(): Fraction(1)}
    for stage in (first, *later):
        fixed = None if callable(stage) else _branches(stage)
        longer = {}
        for path, chance in paths.items():
            branches = _branches(stage(*path)) if callable(stage) else fixed or {}
            check_size(len(paths) * len(branches), 20 + len(path), len(path) + 1)
            longer.update({(*path, outcome): chance * p for outcome, p in branches.items()})
        paths = longer
    return Weighted(paths)


def _branches(stage: Iterable[Any]) -> dict[Any, Fraction]:
    if isinstance(stage, Observed):
        raise Refusal(_("A stage needs exact counts or chances, and these were simulated."))
    ways = grouped(pairs(stage, "stage", MOST_OUTCOMES), _same)
    if not (total := sum(ways.values())):
        raise Refusal(_("A stage has no outcomes."))
    return {outcome: Fraction(weight) / total for outcome, weight in ways.items()}


def _by_line(function: str, cards: Pairs, n: int, replace: bool = False) -> str:
    """The line to write in place of one that lists too much."""
    card = cards[0][0] if cards else None
    test = f"card == {card!r}" if len(repr(card)) < 40 else "card == ..."
    if isinstance(card, PlayingCard | ColourCard):
        test = 'card.rank == "A"' if isinstance(card, PlayingCard) else 'card.ink == "red"'
    line = f"odds.{function}(cards, {n}{', replace=True' * replace}, by=lambda card: {test})"
    return _("To count exactly, say only what matters about a card: {line}", line=line)


def _weighted_hands(groups: Mapping[Any, int], n: int, hint: str) -> Weighted:
    values, sizes = list(groups), list(groups.values())
    check_size(number_of_counts(sizes, n), 4 + n, n, hint)
    after = [*accumulate(reversed(sizes), initial=0)][::-1]  # the cards in each group and those that follow it
    found = Weighted()
    begun: list[tuple[tuple[Any, ...], int, int]] = [((), 0, 1)]  # the hand so far, the next group, ways
    while begun:
        hand, start, ways = begun.pop()
        if not (wanted := n - len(hand)):
            found[hand] = ways
            continue
        for group in range(start, len(sizes)):
            if after[group] < wanted:
                break
            for k in range(max(1, wanted - after[group + 1]), min(sizes[group], wanted) + 1):
                begun.append((hand + (values[group],) * k, group + 1, ways * comb(sizes[group], k)))
    return Weighted(reversed(found.items()))


def hands(cards: Iterable[Any], hand_size: int, by: By = None) -> Any:
    """Every hand, when order does not matter. Two copies of a card count as two cards.

    With `by`, a function of a card, a hand is the sorted tuple of its cards' values, weighted by the real hands that
    it stands for: `hands(PACK, 13, by=lambda card: card.suit)`.
    """
    read = pairs(cards, "cards")
    if isinstance(cards, Mapping) and not are_counts(dict(read)) and hand_size in (0, 1):
        return _product([grouped(read, by or _same)] * hand_size)
    total = sum(need_counts(dict(read)).values()) if isinstance(cards, Mapping) else len(read)
    n = dealt_from(total, hand_size)
    hint = _by_line("hands", read, n)
    if by is not None:
        return _weighted_hands(need_counts(grouped(read, by)), n, hint)
    if isinstance(cards, Mapping) and not (total <= MOST_CARDS and listable(comb(total, n), n)):
        return _weighted_hands(need_counts(dict(read)), n, hint)
    check_size(comb(total, n), n, n, hint)
    return Space(combinations(_copies(read) or [], n))


def _weighted_draws(groups: Mapping[Any, int], n: int, hint: str) -> Weighted:
    orders = [1] + [0] * whole(n, "n", 0, MOST_IN_ORDER)  # by length, from the groups so far
    for size in groups.values():
        orders = [sum(comb(m, k) * orders[m - k] for k in range(min(size, m) + 1)) for m in range(n + 1)]
    check_size(orders[n], 4 + 2 * n, n, hint)
    found: dict[tuple[Any, ...], int] = {(): 1}
    for _draw in range(n):
        found = {
            (*drawn, value): ways * left
            for drawn, ways in found.items()
            for value, size in groups.items()
            if (left := size - drawn.count(value))
        }
    return Weighted(found)


def draws(cards: Iterable[Any], n: int, replace: bool = False, by: By = None) -> Any:
    """Every way to draw n cards in order. With `replace`, each is put back before the next. `by` is as in `hands`."""
    read = pairs(cards, "cards")
    replace = replace or (isinstance(cards, Mapping) and n in (0, 1))  # it makes no difference to one card
    if isinstance(cards, Mapping) and not replace:
        need_counts(dict(read))
    n = dealt_from(MOST_CARDS if replace and read else _total(read), n, "n")
    hint, deck = _by_line("draws", read, n, replace), _copies(read)
    if by is None and deck is not None:
        size = len(deck) ** n if replace else perm(len(deck), n)
        if listable(size, n) or not isinstance(cards, Mapping):
            check_size(size, n, n, hint)
            return Space(product(deck, repeat=n) if replace else permutations(deck, n))
    groups = grouped(read, _same if by is None else by)
    return _product([groups] * n, hint) if replace else _weighted_draws(need_counts(groups), n, hint)


def deal(
    cards: Iterable[Any], hand_size: int, times: int = 10_000, seed: int | str | None = None, replace: bool = False
) -> Space:
    """Hands dealt at random, each from the whole deck. What you count in them is an estimate, and says "about"."""
    read, rng = pairs(cards, "cards"), random.Random(seed)
    things = [thing for thing, _weight in read]
    counts = None
    if isinstance(cards, Mapping) and not (replace := replace or hand_size in (0, 1)):
        counts = list(need_counts(dict(read)).values())
    n = dealt_from(MOST_CARDS if replace and read else _total(read), hand_size)
    times = whole(times, "times", 1, min(MOST_OUTCOMES, MOST_WORK // max(n, 1)))
    if replace and read:
        steps = list(accumulate(float(weight) for _thing, weight in read))
        return Space(Dealt(rng.choices(things, cum_weights=steps, k=n)) for _deal in range(times))
    return Space(Dealt(rng.sample(things, n, counts=counts or None)) for _deal in range(times))


def as_test(event: Event) -> Callable[[Any], object]:
    if callable(event):
        return event
    if isinstance(event, str) or not isinstance(event, Collection):
        raise Refusal(_("An event is a function that answers True or False, or a list of outcomes."))
    listed: Collection[Any] = list(map(exactly, event))
    with suppress(TypeError):  # outcomes that are lists cannot go in a set
        listed = frozenset(listed)
    return lambda outcome: exactly(outcome) in listed


def _possible(outcomes: Iterable[Any], given: Event | None) -> tuple[Pairs, bool]:
    weighted, dealt = trials(outcomes, MOST_OUTCOMES)
    if not weighted:
        raise Refusal(_("The sample space is empty."))
    if given is not None:
        holds = as_test(given)
        weighted = [(outcome, weight) for outcome, weight in weighted if holds(outcome)]
        if not weighted and dealt:
            raise Refusal(_("What is given came up in none of these deals. Deal more."))
        if not weighted:
            raise Refusal(_("What is given never happens, so there is no chance to work out."))
    return weighted, dealt


def event(test: Event, space: Iterable[Any]) -> Any:
    """The outcomes that pass a test, with their weights: `event(lambda card: card.ink == "red", deck)`."""
    happens = as_test(test)
    if not isinstance(space, Mapping):
        return Space(filter(happens, some(space, "space", MOST_OUTCOMES)))
    passing = [(outcome, weight) for outcome, weight in weights(space).items() if happens(outcome)]
    listed = None if isinstance(space, Weighted | Distribution) else _copies(passing)
    return Weighted(passing) if listed is None else Space(listed)


def probability(event: Event, space: Iterable[Any], given: Event | None = None) -> Chance:
    """Favourable outcomes over all outcomes, or over those in which `given` happens.

    The space is a list of equally likely outcomes, a distribution, or a dict of how many there are of each.
    """
    happens, (weighted, dealt) = as_test(event), _possible(space, given)
    favourable, total = _total([pair for pair in weighted if happens(pair[0])]), _total(weighted)
    answer = Simulated.share(favourable, total) if dealt else Chance(favourable, total)

    def explain() -> Iterator[Step]:
        counted = isinstance(total, int) and isinstance(favourable, int)
        written = number if counted else str
        yield Step(_("All the outcomes:") if given is None else _("The outcomes with what is given:"), written(total))
        yield Step(_("Those of them in which the event happens:"), written(favourable))
        if isinstance(answer, Simulated):
            yield Step(_("Divide. These were dealt at random, so it is an estimate."), repr(answer))
        else:
            yield Step(_("Divide."), ratio(favourable, total) if counted else result(answer))

    return answer.because(explain)


def distribution(measure: Callable[[Any], Any], space: Iterable[Any], given: Event | None = None) -> Distribution:
    """The chance of each value of a function: `distribution(sum, space(die, die))`."""
    weighted, dealt = _possible(space, given)
    ways = grouped(weighted, measure)
    return Observed.of(ways) if dealt else Distribution.in_proportion(ways)
