"""Counting the sentences that are no plain hand: long runs, totals, outcomes in order, and two stages.

Each function gives the weight of every way in which the features can turn out, as `cases` does.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb, gcd, lcm, perm
from typing import Any

from cardlib.errors import Refusal
from cardlib.lab.cases import MOST_DEALT, value_of
from cardlib.lab.sentences.devices import Device
from cardlib.lab.sentences.features import Sum
from cardlib.lab.sentences.model import Sentence
from cardlib.locale import _
from cardlib.odds.counting import TooLarge, dealt_from, number_of_counts
from cardlib.odds.results import MOST_BITS

MOST_MIXES = 6000  # that are listed
MOST_TOTALS = 3000


def _too_large(message: str = "") -> Refusal:
    return TooLarge(message or _("This has too many cases to count exactly. Trying it can still estimate it."))


def sorts(sentence: Sentence) -> dict[Any, int]:
    """The pile, with one card standing for all that the question cannot tell from it."""
    if sentence.sums:
        return dict(sentence.left)
    kinds, compared = sentence.kinds, sentence.compared
    first: dict[Any, Any] = {}
    found: Counter[Any] = Counter()
    for card, copies in sentence.left.items():
        sort = (*(kind.holds(card) for kind in kinds), *(value_of(card, by) for by in compared))
        found[first.setdefault(sort, card)] += copies
    return found


def _two_stages(device: Device, features: Sequence[Any]) -> Counter[Any]:
    scale, found = lcm(*(stage.counts.total() for stage in device.after.values())), Counter[Any]()
    for first, stage in device.after.items():
        each = device.first.counts[first] * scale // stage.counts.total()
        for second, count in stage.counts.items():
            found[tuple(feature([first, second]) for feature in features)] += each * count
    return found


def _binomial(sentence: Sentence, features: Sequence[Any]) -> Counter[Any]:
    n, pile = sentence.size, sorts(sentence)
    if len(pile) == 1:
        return Counter([tuple(feature(list(pile) * n) for feature in features)])
    (one, a), (other, b) = ((card, count // gcd(*pile.values())) for card, count in pile.items())
    if n * (a + b - 1).bit_length() > MOST_BITS:
        raise _too_large(_("These fractions would have thousands of digits. Try fewer times, or round the chance."))
    passing = [(feature, bool(feature.test(one)), bool(feature.test(other))) for feature in features]
    found, ways = Counter[Any](), b**n
    for k in range(n + 1):
        found[tuple(feature.judge(k * mine + (n - k) * theirs) for feature, mine, theirs in passing)] += ways
        ways = ways * (n - k) * a // ((k + 1) * b)
    return found


def _totals(sentence: Sentence, features: Sequence[Sum]) -> Counter[Any] | None:
    """The ways for each total are the digits of a power of one long number. None if the totals are too far apart."""
    n, counts = sentence.size, {label.number: count for label, count in sentence.left.items()}
    least, scale = min(counts), lcm(*(value.denominator for value in counts))
    gap = gcd(*(int((value - least) * scale) for value in counts)) or 1
    places = {int((value - least) * scale) // gap: count for value, count in counts.items()}
    if (most := n * max(places)) > MOST_TOTALS:
        return None
    width = (sum(counts.values()) ** n).bit_length() // 8 + 1  # in bytes
    power: int = sum(count << 8 * width * place for place, count in places.items()) ** n
    digits, found = power.to_bytes(width * (most + 1), "little"), Counter[Any]()
    step = gap if scale == 1 else Fraction(gap, scale)
    for place in range(most + 1):
        if ways := int.from_bytes(digits[place * width : (place + 1) * width], "little"):
            total = n * least + place * step
            found[tuple([feature.judge(total) for feature in features])] += ways
    return found


def _mixes(pile: Sequence[tuple[Any, int]], n: int, back: bool) -> Iterator[tuple[list[Any], int]]:
    """Each mix of n outcomes, and the ways to get it in any order."""
    if not n:
        yield [], 1
        return
    for place, (card, count) in enumerate(pile):
        for k in range(1, (n if back else min(n, count)) + 1):
            ways = comb(n, k) * (count**k if back else perm(count, k))
            for rest, more in _mixes(pile[place + 1 :], n - k, back):
                yield [card] * k + rest, ways * more


def _in_order(pile: dict[Any, int], n: int, back: bool, ordered: int) -> Iterator[tuple[list[Any], int]]:
    """As `_mixes`, with so many outcomes at the start kept in their order."""
    if not ordered:
        yield from _mixes([each for each in pile.items() if each[1]], n, back)
        return
    for card, count in pile.items():
        left = pile if back else {**pile, card: count - 1}
        for rest, ways in _in_order(left, n - 1, back, ordered - 1) if count else ():
            yield [card, *rest], count * ways


def _listed(sentence: Sentence, features: Sequence[Any]) -> Counter[Any]:
    n, pile, ordered = sentence.size, sorts(sentence), sentence.places_asked
    dealt_from(n if sentence.back and pile else sum(pile.values()), n)
    rest = number_of_counts([n if sentence.back else count for count in pile.values()], n - ordered)
    if len(pile) ** ordered * rest > MOST_MIXES:
        raise _too_large()
    found: Counter[Any] = Counter()
    for outcomes, ways in _in_order(pile, n, sentence.back, ordered):
        found[tuple([feature(outcomes) for feature in features])] += ways
    return found


def count(sentence: Sentence, features: Sequence[Any]) -> Counter[Any] | None:
    """None for a plain hand."""
    if sentence.device and sentence.device.after:
        return _two_stages(sentence.device, features)
    if sentence.size > MOST_DEALT:
        return _binomial(sentence, features)
    if sentence.back and all(isinstance(feature, Sum) and feature.name == "total" for feature in features):
        return _totals(sentence, features) or _listed(sentence, features)
    return _listed(sentence, features) if sentence.sums or sentence.places_asked else None
