"""Dealing from any deck whose cards fall into groups: ranks, suits, colours, or cards that fit and cards that don't."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from math import comb, isqrt, log10, prod
from typing import TypeVar

from cardlib.errors import Refusal
from cardlib.games.cards import MOST_CARDS, whole
from cardlib.locale import _, number
from cardlib.odds.results import MOST_BITS, Distribution, too_many_digits
from cardlib.odds.weights import numbers
from cardlib.odds.weights import some as some
from cardlib.odds.working import Step, all_hands, choose, result

MOST_OUTCOMES = 1_000_000
MOST_WORK = 15_000_000  # small steps: a few seconds
MOST_GROUPS = 400
MOST_IN_GROUP = 1_000_000

C = TypeVar("C", bound=str)


class TooLarge(Refusal):
    """A question with too many outcomes to list. `size` is how many."""

    size: int


def listable(size: int, work_each: float) -> bool:
    return size <= MOST_OUTCOMES and size * work_each <= MOST_WORK


def check_size(size: int, work_each: float, hand_size: int, hint: str = "") -> None:
    if not listable(size, work_each):
        written = number(size) if size < 10**30 else _("about 10^{power}", power=round(log10(size)))
        lines = [
            _("There are {size} outcomes here, which is too many to list.", size=written),
            hint,
            _("For an estimate, odds.deal(cards, {n}, times=10_000) deals hands at random.", n=hand_size),
        ]
        error = TooLarge(" ".join(filter(None, lines)))
        error.size = size
        raise error


def take_out(deck: Counter[C], cards: Iterable[C], name: Callable[[C], str]) -> Counter[C]:
    """What is left of a deck, which must hold the cards."""
    taken = Counter(cards)
    for card, count in taken.items():
        if not deck[card]:
            raise Refusal(_("This deck has no such card: {card}.", card=name(card)))
        if count > deck[card]:
            message = _(
                "{card}: you name {n}, but the deck has only {most}.", card=name(card), n=count, most=deck[card]
            )
            raise Refusal(message)
    return deck - taken


def dealt_from(total: int, size: object, name: str = "hand_size") -> int:
    """A number of cards to deal, which the deck must have."""
    wanted = whole(size, name, 0, MOST_CARDS)
    if wanted > total:
        raise Refusal(_("Too few cards are left: this needs {n}, out of {total}.", n=wanted, total=total))
    return wanted


def _groups(sizes: Iterable[int], hand_size: int) -> tuple[list[int], int]:
    groups = [whole(size, _("A group's size"), 0, MOST_IN_GROUP) for size in numbers(sizes, "sizes", MOST_GROUPS)]
    n = dealt_from(sum(groups), hand_size)
    if comb(sum(groups), n).bit_length() > MOST_BITS:
        raise too_many_digits()
    return groups, n


def number_of_counts(groups: Iterable[int], n: int) -> int:
    """In how many ways n cards can be shared between groups of these sizes."""
    outcomes = [1] + [0] * n  # by the number of cards dealt from the groups so far
    for size in groups:
        sums = [0, *accumulate(outcomes)]
        outcomes = [sums[k + 1] - sums[max(0, k - size)] for k in range(n + 1)]
    return outcomes[n]


def counts(sizes: Iterable[int], hand_size: int) -> Distribution:
    """How many cards come from each group, in the groups' order: `counts([6, 9, 8], 6)[3, 1, 2]`."""
    groups, n = _groups(sizes, hand_size)
    hint = _("If the order of the groups does not matter, odds.patterns has far fewer outcomes.")
    check_size(number_of_counts(groups, n), len(groups) + comb(sum(groups), n).bit_length() / 20, n, hint)
    partial: list[tuple[tuple[int, ...], int, int]] = [((), n, 1)]  # counts so far, cards still to deal, ways
    found: dict[tuple[int, ...], int] = {}
    later = sum(groups)
    for size in groups:
        later -= size
        ways_to_take = {k: comb(size, k) for k in range(max(0, n - (sum(groups) - size)), min(size, n) + 1)}
        partial = [
            ((*taken, k), wanted - k, ways * ways_to_take[k])
            for taken, wanted, ways in partial
            for k in range(max(0, wanted - later), min(size, wanted) + 1)
        ]
        found |= {taken + (0,) * (len(groups) - len(taken)): ways for taken, wanted, ways in partial if not wanted}
        partial = [entry for entry in partial if entry[1]]
    answer = Distribution.of(dict(sorted(found.items())) or {(): 1})

    def explain() -> Iterator[Step]:
        yield all_hands(sum(groups), n)
        likeliest = answer.likeliest()
        text = _("Choose from each group, and multiply. For {outcome}:", outcome=answer.label(likeliest))
        ways = " × ".join(map(choose, groups, likeliest)) or "1"
        yield Step(text, f"{ways} / {choose(sum(groups), n)} = {result(answer[likeliest])}")

    return answer.named(lambda: _("cards from each group")).because(explain)


# The two functions below keep a row of counts in one long integer, `bits` binary digits for each. Shifting it by
# `bits` moves every count up one place, and one addition adds two whole rows.


def _number_of_patterns(groups: list[int], n: int) -> int:
    bits = 4 * isqrt(n) + 8
    keep = (1 << bits * (n + 1)) - 1
    rows = [1] + [0] * len(groups)  # rows[parts], by their total, of the patterns with parts no smaller than `part`
    for part in range(min(max(groups, default=0), n), 0, -1):
        for parts in range(1, min(sum(size >= part for size in groups), n // part) + 1):
            rows[parts] += (rows[parts - 1] << bits * part) & keep
    return sum(row >> bits * n for row in rows)


def _ways_by_pattern(groups: list[int], n: int, bits: int) -> dict[tuple[int, ...], int]:
    """Take the groups one by one. Single cards are most of a pattern's variety, so they go in the row of counts."""
    tally = len(groups).bit_length()  # a key holds how many groups gave 2 cards, 3 cards..., in so many digits each
    layers: list[dict[int, int]] = [{0: 1}] + [{} for _total in range(n)]  # by cards in groups of 2 or more
    later = sum(groups)
    for earlier, size in enumerate(sorted(groups)):
        later -= size
        takes = [(k, 1 << tally * k, comb(size, k)) for k in range(2, min(size, n) + 1)]
        for total in range(n - 1, -1, -1):
            if not (layer := layers[total]):
                continue
            keep = (1 << bits * (min(n - total, len(groups)) + 1)) - 1
            least = n - total - earlier - later  # fewer from this group could not reach n cards
            for k, mark, ways in takes[max(0, least - 2) : n - total - 1]:
                target = layers[total + k]
                for key, row in layer.items():
                    target[key + mark] = target.get(key + mark, 0) + row * ways
            layers[total] = {key: (row + (row << bits) * size) & keep for key, row in layer.items()}
        for total in range(n - later):  # drop what can no longer reach n cards
            layers[total] = {key: row for key, row in layers[total].items() if row >> bits * (n - later - total)}
    found = {}
    for total, layer in enumerate(layers):
        for key, row in layer.items():
            if ways := (row >> bits * (n - total)) & ((1 << bits) - 1):
                parts = []
                while key:
                    parts.append((key.bit_length() - 1) // tally)
                    key -= 1 << tally * parts[-1]
                found[(*parts, *[1] * (n - total))] = ways
    return dict(sorted(found.items()))


def patterns(sizes: Iterable[int], hand_size: int) -> Distribution:
    """Like `counts`, but sorted and without zeros: `patterns([4] * 13, 5)[3, 2]` is poker's full house."""
    groups, n = _groups(sizes, hand_size)
    groups = [size for size in groups if size]
    bits = comb(sum(groups), min(n, sum(groups) // 2)).bit_length()
    work_each = len(groups) * (2 + min(len(groups), n) * bits / 2000) + min(max(groups, default=0), n) * bits / 2000
    check_size(_number_of_patterns(groups, n), work_each, n)
    answer = Distribution.of(_ways_by_pattern(groups, n, bits))

    return answer.named(lambda: _("pattern")).because(lambda: pattern_steps(groups, answer.likeliest(), answer))


def pattern_steps(groups: list[int], pattern: tuple[int, ...], chances: Distribution) -> Iterator[Step]:
    name, total = chances.label(pattern), comb(sum(groups), sum(pattern))
    ways = int(chances[pattern] * total)
    yield all_hands(sum(groups), sum(pattern))
    if not ways:
        yield Step(_("No hand has this pattern."))
        return
    if len(set(groups)) == 1 and pattern:
        repeats = Counter(pattern)
        free = list(accumulate([len(groups), *repeats.values()], lambda free, used: free - used))
        placings = prod(map(comb, free, repeats.values()))
        text = _("For the pattern {pattern}, choose which groups give how many cards.", pattern=name)
        yield Step(text, " × ".join(map(choose, free, repeats.values())) + f" = {number(placings)}")
        within = (choose(groups[0], k) + (f"^{times}" if times > 1 else "") for k, times in repeats.items())
        text = _("Then choose the cards within each group.")
        yield Step(text, " × ".join([number(placings), *within]) + f" = {number(ways)}")
    else:
        text = _("For the pattern {pattern}, add up the hands over every order of the groups.", pattern=name)
        yield Step(text, number(ways))
    text = _("Divide by the number of hands. The other patterns go the same way.")
    yield Step(text, f"{number(ways)} / {number(total)} = {result(chances[pattern])}")


def how_many(part: int, total: int, size: int) -> Distribution:
    """How many of `size` cards dealt from `total` come from a part of the deck."""
    possible = range(max(0, size - total + part), min(size, part) + 1)
    return Distribution.of({k: comb(part, k) * comb(total - part, size - k) for k in possible})
