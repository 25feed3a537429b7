"""Practice for a sentence: one of the same shape that can be answered with a pencil and a school calculator.

Pupils' records hold only a seed, so what a seed gives here must never change.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, repeat
from math import comb
from random import Random
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.cards import COLOURS, PACK, Deck
from cardlib.lab.cases import value_of
from cardlib.lab.sentences import device_practice, variety, waiting
from cardlib.lab.sentences.model import BOOKS, SET_SIZES, CardKind, Condition, Sentence, written
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from cardlib.odds.results import Endless

PILES = {1: range(5, 9), 2: range(9, 13), 3: range(13, 61)}  # cards, by level: no two levels can ask the same
LARGEST_OWN_PILE = 16
MOST_IN_HAND = 4
MOST_DRAWS = 5
MOST_AWAITED = 3
MOST_TO_FIT = 2
MOST_HEAPS = 6  # of cards that the question tells apart
MOST_HEAPS_IN_A_WAIT = 3  # for a pattern, where hands of several sizes must be counted
MOST_CASES = 5  # to be counted and added
MOST_DEALS = 999_999  # that can be dealt, so that every number fits a calculator
TRIES = 15  # before a question is made simpler
_BOXES: dict[str, tuple[Any, ...]] = {"pack": tuple(PACK), "addict": tuple(Deck.standard()), "colours": tuple(COLOURS)}
_PLAIN = {
    "pack": CardKind("suit", ("H",)),
    "addict": CardKind("word", ("red",)),
    "colours": CardKind("colour", ("red",)),
}


def _heaps(sentence: Sentence) -> dict[Any, list[Any]]:
    """The pile, sorted by all that the question asks about a card."""
    kinds, compared, heaps = sentence.kinds, sentence.compared, dict[Any, list[Any]]()
    for card in sentence.left.elements():
        sort = (*(kind.holds(card) for kind in kinds), *(value_of(card, by) for by in compared))
        heaps.setdefault(sort, []).append(card)
    return heaps


def _is_small(sentence: Sentence) -> bool:
    """What can be seen without solving it: that it has few sorts of card, and no long numbers."""
    values = {(by, value_of(card, by)) for by in sentence.compared for card in sentence.left}
    total, dealt = sentence.left.total(), sentence.takes[1] if sentence.until else sentence.size
    deals = total**dealt if sentence.back or sentence.until else comb(total, dealt)
    return len(values) <= MOST_HEAPS and deals <= MOST_DEALS and len(_heaps(sentence)) <= MOST_HEAPS


def _few_cases(solved: Solved) -> bool:
    """Whether the hands that work, or else those that do not, come in only a few mixes of the heaps."""
    sentence, heaps = solved.sentence, _heaps(solved.sentence)
    cases = [
        solved.measure([heaps[sort][0] for sort in mix])
        for mix in combinations_with_replacement(heaps, sentence.size)
        if sentence.back or all(mix.count(sort) <= len(heaps[sort]) for sort in mix)
    ]

    def few(test: Callable[[Any], bool]) -> bool:
        passing = len(list(filter(test, cases)))
        return min(passing, len(cases) - passing) <= MOST_CASES

    if sentence.count:
        scoring = [case for case in cases if sentence.allows(case) and case[-1]]
        return few(sentence.allows) and len(scoring) <= MOST_CASES
    if sentence.ask == "independent" and not few(sentence.happens):
        return False
    return few(sentence.allows) and few(sentence.works)


def _by_hand(solved: Solved) -> bool:
    sentence, waits = solved.sentence, solved.waits
    if not (waits and sentence.until):
        return _few_cases(solved)
    if sentence.until.kind:
        return True  # a short product, or one formula
    if len(_heaps(sentence)) > MOST_HEAPS_IN_A_WAIT:
        return False
    if sentence.ask == "chance":
        lengths = [sentence.takes[1] - 1, sentence.takes[1]]
    elif isinstance(waits, Endless) or len(waits) > MOST_CASES or waits.mean().denominator > MOST_DEALS:
        return False
    else:
        lengths = list(waits)
    hands = (waiting.still_waiting(sentence, draws) for draws in lengths if 0 < waits.at_most(draws) < 1)
    return all(_few_cases(Solved(hand)) for hand in hands)


def _worth_asking(solved: Solved) -> bool:
    """Whether it has an answer, and nothing in it is certain or impossible."""
    sentence = solved.sentence
    if solved.answer is None:
        return False
    if sentence.given and not 0 < solved.hands(sentence.allows) < solved.hands():
        return False
    if sentence.ask == "independent":
        return 0 < solved.hands(sentence.happens) < solved.hands()
    if solved.distribution:
        return len(solved.distribution) > 1
    return solved.answer not in (0, 1)


def _small_numbers(sentence: Sentence, rng: Random, level: int) -> Sentence:
    """One card stays one card, unless a pattern or an amount needs more."""
    patterns = [SET_SIZES.get(it.how, 2) for it in sentence.conditions if it.by]
    if sentence.count == BOOKS:
        patterns.append(SET_SIZES["book"])
    size = rng.randint(2, min(level + 2, MOST_IN_HAND))
    size = max([min(size, sentence.size), *patterns])

    def condition(it: Condition) -> Condition:
        most = min(it.k, MOST_AWAITED if sentence.until else size)
        return replace(it, k=rng.randint(1, most))

    long_lists = [kind for kind in sentence.kinds if kind.what == "fits" and len(kind.values) > MOST_TO_FIT]
    shorter = {kind: CardKind("fits", tuple(rng.sample(kind.values, MOST_TO_FIT))) for kind in long_lists}
    takes = sentence.takes[0], rng.randint(2, MOST_DRAWS)
    return replace(sentence.with_each(condition).with_kinds(shorter), size=size, takes=takes)


@lru_cache(maxsize=64)
def _holders(pile: str, kind: CardKind) -> frozenset[Any]:
    return frozenset(filter(kind.holds, _BOXES[pile]))


def _few_cards(sentence: Sentence, rng: Random, size: int) -> list[Any]:
    """With some of each kind that the question names, and only a few values for its patterns to compare."""
    box, pile = list(_BOXES[sentence.pile]), []
    kinds = [_holders(sentence.pile, kind) for kind in sentence.kinds]
    for holders in kinds:
        if unused := [card for card in box if card in holders and card not in pile]:
            pile.append(rng.choice(unused))
    for by in ["card"] if sentence.pile == "colours" else sentence.compared:
        kept = list(dict.fromkeys(value_of(card, by) for card in pile))
        barred = [*kept, None, "A"]  # jokers, and aces in a book, only add cases
        others = [value for value in dict.fromkeys(value_of(card, by) for card in box) if value not in barred]
        kept += rng.sample(others, min(len(others), max(1, rng.randint(2, 4) - len(kept))))
        box = [card for card in box if value_of(card, by) in kept]
    unused, favoured = [card for card in box if card not in pile], rng.random() * 0.6
    while len(pile) < size:
        if not unused or sentence.pile == "colours":  # a second pack; colour cards come in many copies
            unused = box.copy()
        holders = rng.choice(kinds) if kinds and rng.random() < favoured else frozenset()
        pile.append(rng.choice([card for card in unused if card in holders] or unused))
        unused.remove(pile[-1])
    return sorted(pile, key=box.index)


def _small_pile(sentence: Sentence, rng: Random, level: int) -> Sentence:
    pile = _few_cards(sentence, rng, rng.randint(PILES[level][0], min(PILES[level][-1], LARGEST_OWN_PILE)))
    chosen = [kind for kind in sentence.kinds if kind.what == "cards"]
    there = {kind: CardKind("cards", tuple(card for card in kind.values if card in pile)) for kind in chosen}
    return replace(sentence.with_kinds(there), deck={"own": written(Counter(pile))}, seen=())


def _whole_pile(sentence: Sentence, rng: Random) -> Sentence:
    """A pack always lacks a few cards, or the same question would often come again."""
    other = variety.varied(sentence, rng, sentence.size)
    return replace(other, seen=tuple(rng.sample(PACK, rng.randint(1, 4)))) if other.pile == "pack" else other


def _simpler(sentence: Sentence, rng: Random, most: int) -> Sentence:
    """With so many conditions at most, and always those without which it would be another sort of question."""
    event, given = list(sentence.event), list(sentence.given)
    while len(event) + len(given) > most:
        if len(event) > 1 or len(given) > 1:
            longer = event if len(event) > len(given) else given
        elif given and sentence.ask != "independent":
            longer = given
        else:
            break
        longer.pop(rng.randrange(len(longer)))
    return replace(sentence, event=tuple(event), given=tuple(given))


def _attempt(sentence: Sentence, rng: Random, level: int, whole_pile: bool) -> Solved | None:
    """The question with other numbers, if a pupil could do it by hand."""
    other = _small_numbers(sentence, rng, level)
    try:
        other = _whole_pile(other, rng) if whole_pile else _small_pile(other, rng, level)
        other = Sentence.read(LabSettings(other.settings, sentence.house_deck))
    except Refusal:
        return None
    if other.left.total() not in PILES[level] or not _is_small(other):
        return None
    solved = Solved(other)
    return solved if _worth_asking(solved) and _by_hand(solved) else None


def _is_new(solved: Solved, taught: Solved) -> bool:
    """Whether it cannot be answered by recalling the lesson's own answer."""
    if isinstance(solved.answer, bool):
        return solved.sentence.left != taught.sentence.left
    if solved.distribution and taught.distribution:
        return solved.distribution.mean() != taught.distribution.mean()
    return solved.answer != taught.answer


def _shapes(sentence: Sentence, rng: Random, level: int) -> Iterator[tuple[list[Sentence], bool]]:
    """Rounds of tries, each simpler than the last, and whether they are made on a whole deck."""
    if level == max(PILES) and "own" not in sentence.deck and not sentence.until:
        yield [sentence] * TRIES, True
    for most in range(len(sentence.conditions), -1, -1):
        yield [_simpler(sentence, rng, most) for _try in range(TRIES)], False
    plain = Sentence(
        sentence.pile, sentence.house_deck, size=2, event=(Condition("atleast", 1, _PLAIN[sentence.pile]),)
    )
    yield from repeat(([plain], False))  # nearly every try at this succeeds


def _on_a_device(taught: Solved, rng: Random, level: int) -> Solved:
    """If no other numbers make it worth asking, it is a plain question about the same device."""
    independent, found = rng.random() < 0.5, None
    device = taught.sentence.device
    assert device
    plain = Condition("atleast", 1, CardKind("cards", (device.labels[0],)))
    last = replace(taught.sentence, until=None, count=None, given=(), ask="chance", event=(plain,), size=2, back=True)
    for shape in [taught.sentence] * 2 * TRIES + [last] * TRIES:
        if found and shape is last:
            break
        with suppress(Refusal):
            solved = Solved(device_practice.varied(shape, rng, level))
            if _worth_asking(solved) and (isinstance(solved.answer, bool) or _is_new(solved, taught)):
                found = solved
                if shape.ask != "independent" or solved.answer == independent:
                    break
    return found or taught


def smaller(taught: Solved, rng: Random, level: int) -> Solved:
    """A question on one of the `PILES`. Conditions are left out only where the cases would be too many."""
    if taught.sentence.device:
        return _on_a_device(taught, rng, level)
    independent = rng.random() < 0.5
    rounds, found = _shapes(taught.sentence, rng, level), None
    while found is None:
        shapes, whole_pile = next(rounds)
        for shape in shapes:
            if (solved := _attempt(shape, rng, level, whole_pile)) and _is_new(solved, taught):
                found = solved
                if shape.ask != "independent" or solved.answer == independent:
                    break
    return found
