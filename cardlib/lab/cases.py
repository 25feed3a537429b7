"""Counting the hands that meet several conditions at once, without listing them.

Each condition is a limit on the hand, or the opposite of one. The hands within every set of limits are counted, and
inclusion and exclusion then gives the hands for each way in which the conditions can be true or false.
"""

from collections import Counter, namedtuple
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from math import comb, prod
from typing import Any, NamedTuple

from cardlib.errors import Refusal
from cardlib.games.cards import whole
from cardlib.locale import _
from cardlib.odds.counting import TooLarge, dealt_from
from cardlib.odds.weights import Weighted, need_counts, some, weights

MOST_CONDITIONS = 4
MOST_DEALT = 26
MOST_STEPS = 400_000  # about a quarter of a second


def value_of(card: Any, by: str) -> Any:
    """A card's "rank", "suit", "word" or "ink", or with "card" the card itself. A joker's is None."""
    try:
        return card if by == "card" else getattr(card, by)
    except (AttributeError, TypeError):
        raise Refusal(_("This card has no {what}: {card}.", what=repr(by)[:40], card=repr(card)[:40])) from None


@dataclass(frozen=True)
class Count:
    """How many cards of a hand pass a test, or with a bound, whether that many do."""

    test: Callable[[Any], object]
    _: KW_ONLY
    exactly: int | None = None
    at_least: int | None = None
    at_most: int | None = None

    def __post_init__(self) -> None:
        for bound in self.bounds:
            whole(bound, "Count", 0, 1000)
        if len(self.bounds) > 1 or not callable(self.test):
            raise Refusal(_("Count takes a test of a card, and at most one of exactly, at_least and at_most."))

    @property
    def bounds(self) -> list[int]:
        return [bound for bound in (self.exactly, self.at_least, self.at_most) if bound is not None]

    def judge(self, found: int) -> int:
        if self.exactly is not None:
            return found == self.exactly
        if self.at_least is not None:
            return found >= self.at_least
        return found if self.at_most is None else found <= self.at_most

    def __call__(self, hand: Iterable[Any]) -> int:
        return self.judge(len([card for card in hand if self.test(card)]))


@dataclass(frozen=True)
class Sets:
    """How many sets of `size` cards share a value: `Sets(4, "rank", but=["A"])` counts books."""

    size: int
    by: str = "card"
    but: Collection[Any] = ()

    def __post_init__(self) -> None:
        whole(self.size, "size", 1, MOST_DEALT)

    def value(self, card: Any) -> Any:
        return None if (value := value_of(card, self.by)) in self.but else value

    def __call__(self, hand: Iterable[Any]) -> int:
        values = [value_of(card, self.by) for card in hand]
        return sum(values.count(value) // self.size for value in set(values).difference(self.but, [None]))


class Alike(Sets):
    """Whether some `size` cards share a value: `Alike(2, "rank")` is a pair or better."""

    def __call__(self, hand: Iterable[Any]) -> bool:
        return super().__call__(hand) > 0


@dataclass(frozen=True)
class Same:
    """Whether all the cards share a value: `Same("suit")`."""

    by: str = "card"

    def __call__(self, hand: Iterable[Any]) -> bool:
        values = {value_of(card, self.by) for card in hand}
        return len(values) == 1 and None not in values


Feature = Count | Sets | Same


class _Few(NamedTuple):
    """At most, or exactly, so many of these cards."""

    cards: frozenset[Any]
    most: int
    exactly: bool


_Limit = _Few | Alike | Same  # as a limit, an `Alike` stands for its opposite: no such set
_Vector = tuple[int, ...]
_Cell = tuple[_Vector, int, int]  # cards that no limit tells apart: what one adds to each count, its column, how many


def _as_limit(condition: Count | Alike | Same, pile: Mapping[Any, int], n: int) -> tuple[_Limit, bool]:
    """A limit, and whether the condition is its opposite. Many of some cards is few of the others, which is quicker."""
    if not isinstance(condition, Count):
        return condition, isinstance(condition, Alike)
    cards = frozenset(filter(condition.test, pile))
    exactly, opposite = condition.exactly is not None, condition.at_least is not None
    most = condition.bounds[0] - opposite
    if 2 * most > n:
        return _Few(frozenset(pile) - cards, n - most - (not exactly), exactly), opposite == exactly and not exactly
    return _Few(cards, most, exactly), opposite


class _Hands:
    """Counts the hands within some limits, for each value of a measure.

    Cards are taken a row at a time: a rank, say, where a limit is on ranks. A second pattern's values are columns,
    whose counts so far are part of the state. For each state, one long integer holds the number of hands for every
    combination of counts of cards, so that a shift and an addition move them all.
    """

    def __init__(self, total: int, n: int, replace: bool, measure: Count | Sets | None) -> None:
        self.n, self.replace, self.measure, self.steps = n, replace, measure, 0.0
        self.hands = total**n if replace else comb(total, n)
        self.width = (self.hands if replace else comb(total, min(n, total // 2))).bit_length() // 8 + 1  # in bytes
        self.values = 1 if measure is None else n // (measure.size if isinstance(measure, Sets) else 1) + 1

    def _spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            error = TooLarge(_("This has too many cases to count exactly. Dealing can still estimate it."))
            error.size = self.hands
            raise error

    def within(self, pile: Mapping[Any, int], limits: Sequence[_Limit]) -> list[int]:
        few = [limit for limit in limits if isinstance(limit, _Few)]
        if any(limit.most < 0 for limit in few) or (sum(pile.values()) < self.n and not self.replace):
            return [0] * self.values
        if same := next((limit for limit in limits if isinstance(limit, Same)), None):
            piles: dict[Any, dict[Any, int]] = {}
            for card, copies in pile.items():
                piles.setdefault(value_of(card, same.by), {})[card] = copies
            piles.pop(None, None)
            each = [self.within(part, [limit for limit in limits if limit != same]) for part in piles.values()]
            return [sum(ways[value] for ways in each) for value in range(self.values)]
        return self._count(pile, few, [limit for limit in limits if isinstance(limit, Alike)])

    def _count(self, pile: Mapping[Any, int], few: list[_Few], alike: list[Alike]) -> list[int]:
        sizes = [limit.most + 1 for limit in few]
        places = [8 * self.width * prod(sizes[:index]) for index in range(len(sizes) + 1)]
        effort = 1 + places[-1] * self.values / 6000
        self._spend(len(pile) * 4 + effort)
        rows, loose, columns = self._layout(pile, few, alike)

        @cache
        def mask(kept: tuple[range, ...]) -> int:
            block = b"\xff" * self.width
            for size, run in zip(sizes, kept, strict=True):
                block = bytes(len(block) * run.start) + block * len(run) + bytes(len(block) * (size - run.stop))
            return int.from_bytes(block * self.values, "little")

        @cache
        def options(cells: tuple[_Cell, ...], most: int, scores: bool) -> list[tuple[int, int, int, int, int]]:
            found = []
            for (taken, added, marks), ways in self._takes(cells, most, sizes, columns).items():
                kept = tuple(range(size - step) for size, step in zip(sizes, added, strict=False))
                shift = sum(place * step for place, step in zip(places, added, strict=True))
                if scores and isinstance(self.measure, Sets):
                    shift += places[-1] * (taken // self.measure.size)
                found.append((taken, marks, mask(kept) if any(added[:-1]) else 0, shift, ways))
            self._spend(len(found) * effort)
            return sorted(found, key=lambda option: option[0])

        states, blocks = {(0, columns.empty): 1}, [*rows, *(((cell,), self.n, False) for cell in loose)]
        for index, block in enumerate(blocks):
            choices, before, states = options(*block), states, {}
            last = index == len(blocks) - 1
            self._spend(len(before) * len(choices) * effort / (2 if len(choices) > self.n / 2 else 1))
            for (dealt, marked), counts in before.items():
                for taken, marks, keep, shift, ways in choices:
                    if dealt + taken > self.n:
                        break
                    if (marked + marks) & columns.full or (last and dealt + taken < self.n):
                        continue
                    if part := counts & keep if keep else counts:
                        key = dealt + taken, marked + marks
                        part *= ways * comb(dealt + taken, taken) if self.replace else ways
                        states[key] = states.get(key, 0) + (part << shift)
            if index < len(rows) and (
                twins := columns.twins([cells for cells, *_rest in blocks[index + 1 :]], len(rows) - index - 1)
            ):
                self._spend(len(states) * 5)
                before, states = states, {}
                for (dealt, marked), counts in before.items():
                    key = dealt, columns.tidy(marked, twins)
                    states[key] = states.get(key, 0) + counts
        wanted = mask(tuple(range(limit.most if limit.exactly else 0, limit.most + 1) for limit in few))
        total = sum(counts for (dealt, _marked), counts in states.items() if dealt == self.n) & wanted
        # The remainder adds up the counts, as the remainder by 9 adds up a number's digits.
        nines, one_value = (1 << 8 * self.width) - 1, (1 << places[-1]) - 1
        return [(total >> places[-1] * value & one_value) % nines for value in range(self.values)]

    def _layout(
        self, pile: Mapping[Any, int], few: list[_Few], alike: list[Alike]
    ) -> tuple[list[tuple[tuple[_Cell, ...], int, bool]], list[_Cell], "_Columns"]:
        """The rows, each with the most that it may give and whether its sets are measured; and the cells in no row."""
        measure = self.measure
        caps: dict[str, dict[Any, int]] = {limit.by: {} for limit in alike}
        for limit in alike:
            for value in {limit.value(card) for card in pile} - {None}:
                caps[limit.by][value] = min(caps[limit.by].get(value, self.n), limit.size - 1)
        order = sorted(caps, key=lambda by: -prod(cap + 1 for cap in caps[by].values()))
        scored = {measure.value(card) for card in pile} - {None} if isinstance(measure, Sets) else set()
        order = list(dict.fromkeys([measure.by, *order] if isinstance(measure, Sets) else order))
        if len(order) > 2:
            self._spend(MOST_STEPS + 1)
        row_caps, column_caps = (caps.get(by, {}) for by in [*order, "", ""][:2])
        numbers = {value: index for index, value in enumerate(column_caps)}
        cells: dict[Any, Counter[tuple[_Vector, int]]] = {}
        for card, copies in pile.items():
            row = value_of(card, order[0]) if order else None
            column = numbers.get(value_of(card, order[1]), -1) if column_caps else -1
            added = (*[card in limit.cards for limit in few], isinstance(measure, Count) and bool(measure.test(card)))
            row = row if row in row_caps or row in scored else None
            if row not in cells:
                cells[row] = Counter()
            cells[row][added, column] += copies
        listed = {row: tuple(sorted((*key, copies) for key, copies in own.items())) for row, own in cells.items()}
        loose = sorted(listed.pop(None, ()), reverse=True)
        rows = [(own, row_caps.get(row, self.n), row in scored) for row, own in listed.items()]
        if column_caps:  # once the unusual rows are done, more columns are twins
            usual = Counter(rows)
            rows.sort(key=usual.__getitem__)
        return rows, loose, _Columns(list(column_caps.values()))

    def _takes(
        self, cells: Sequence[_Cell], most: int, sizes: list[int], columns: "_Columns"
    ) -> dict[tuple[int, _Vector, int], int]:
        """The ways to take cards from one row, by how many they are and what they add to the counts and columns."""
        found = {(0, (0,) * (len(sizes) + 1), 0): 1}
        for each, column, copies in cells:
            before, found = found, {}
            for (taken, added, marks), ways in before.items():
                room = [size - 1 - step for size, step, on in zip(sizes, added, each, strict=False) if on]
                top = min(most - taken, most if self.replace else copies, columns.room(column, marks), *room)
                self._spend(4 * (top + 1))
                for k in range(top + 1):
                    more = tuple([step + k * on for step, on in zip(added, each, strict=True)])
                    key = taken + k, more, marks + columns.mark(column, k)
                    chosen = copies**k * comb(taken + k, k) if self.replace else comb(copies, k)
                    found[key] = found.get(key, 0) + ways * chosen
        return found


class _Columns:
    """The cards taken from each column, a byte for each, which starts so high that one too many sets its top bit."""

    def __init__(self, caps: list[int]) -> None:
        self.caps = caps
        self.empty = int.from_bytes(bytes(127 - cap for cap in caps), "little")
        self.full = int.from_bytes(b"\x80" * len(caps), "little")

    def twins(self, blocks: Sequence[Sequence[_Cell]], rows: int) -> list[list[int]]:
        """The columns that have the same cards in what is still to come: so many rows, and then cells in no row."""
        cells: list[list[Any]] = [[cap] for cap in self.caps]
        for index, block in enumerate(blocks if self.caps else ()):
            for added, column, copies in block:
                if column >= 0:
                    cells[column].append((min(index, rows), added, copies))
        alike: dict[Any, list[int]] = {}
        for column, own in enumerate(cells):
            alike.setdefault(tuple(own), []).append(column)
        return [columns for columns in alike.values() if len(columns) > 1]

    def room(self, column: int, marks: int) -> int:
        return MOST_DEALT if column < 0 else self.caps[column] - (marks >> 8 * column & 255)

    def mark(self, column: int, cards: int) -> int:
        return 0 if column < 0 else cards << 8 * column

    def tidy(self, marked: int, twins: list[list[int]]) -> int:
        """Twin columns can swap places, which leaves far fewer states."""
        counts = bytearray(marked.to_bytes(len(self.caps), "little"))
        for columns in twins:
            for column, count in zip(columns, sorted([counts[column] for column in columns]), strict=True):
                counts[column] = count
        return int.from_bytes(counts, "little")


def _is_measure(feature: Feature) -> bool:
    return type(feature) is Sets or (isinstance(feature, Count) and not feature.bounds)


def cases(cards: Iterable[Any], hand_size: int, /, *, replace: bool = False, **features: Feature) -> Weighted:
    """A space with an outcome for each way in which some conditions can turn out, weighted by its hands.

    `cases(PACK, 13, pair=Alike(2, "rank"), aces=Count(is_ace))` has outcomes with a `.pair` and an `.aces`.
    There may be four features, of which one may be a number. With `replace`, hands count in every order.
    """
    pile = need_counts(weights(cards)) if isinstance(cards, Mapping) else Counter(some(cards, "cards"))
    total = sum(pile.values())
    n = dealt_from(MOST_DEALT if replace and pile else total, whole(hand_size, "hand_size", 1, MOST_DEALT))
    measures: list[Any] = list(filter(_is_measure, features.values()))
    conditions: list[Any] = [feature for feature in features.values() if not _is_measure(feature)]
    if len(features) > MOST_CONDITIONS or len(measures) > 1 or not all(isinstance(c, Feature) for c in conditions):
        raise Refusal(_("Give up to four of Count, Alike, Same and Sets. Only one of them may be a number."))
    if all(isinstance(feature, Count) for feature in features.values()):  # one card can stand for all of its kinds
        tests, merged = [feature.test for feature in (*measures, *conditions)], Counter[Any]()
        first: dict[tuple[bool, ...], Any] = {}
        for card, copies in pile.items():
            merged[first.setdefault(tuple([not test(card) for test in tests]), card)] += copies
        pile = merged
    limits = [_as_limit(condition, pile, n) for condition in conditions]
    hands = _Hands(total, n, replace, measures[0] if measures else None)
    sets = range(2 ** len(limits))
    ways = {
        held: hands.within(pile, [limit for place, (limit, _opposite) in enumerate(limits) if held >> place & 1])
        for held in reversed(sets)
    }
    for place in range(len(limits)):  # from "these limits hold" to "these hold, and no other"
        for held in sets:
            if not held >> place & 1:
                ways[held] = [a - b for a, b in zip(ways[held], ways[held | 1 << place], strict=True)]
    case, found = _case(tuple(features)), {}
    for held, by_value in ways.items():
        truths = [bool(held >> place & 1) != opposite for place, (_limit, opposite) in enumerate(limits)]
        for value, count in enumerate(by_value):
            if count:
                each = iter(truths)
                found[case(*(value if _is_measure(f) else next(each) for f in features.values()))] = count
    return Weighted(sorted(found.items()))


@cache
def _case(names: tuple[str, ...]) -> Any:
    return namedtuple("Case", names, rename=True)
