"""A pile, sorted by the kinds of card that a question names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardlib.lab.sentences import words
from cardlib.lab.sentences.model import CardKind
from cardlib.locale import _, listed


class Heap(NamedTuple):
    """Cards that are of just the same kinds."""

    name: str
    kinds: frozenset[CardKind]
    size: int
    card: Any  # one of them, to stand for any


def _kinds_of(card: Any, kinds: Sequence[CardKind]) -> frozenset[CardKind]:
    return frozenset(kind for kind in kinds if kind.holds(card))


def heaps(pile: Mapping[Any, int], kinds: Sequence[CardKind]) -> list[Heap]:
    sizes: Counter[frozenset[CardKind]] = Counter()
    cards = {}
    for card, copies in pile.items():
        own = _kinds_of(card, kinds)
        sizes[own], cards[own] = sizes[own] + copies, card
    found = []
    for own in sorted(sizes, key=lambda own: (-len(own), [kind not in own for kind in kinds])):
        inside = [kind for kind in kinds if kind in own]
        whole = [kind for kind in inside if sum(kind in other for other in sizes) == 1]
        if whole or not inside:
            name = words.noun(whole[0]) if whole else _("the rest")
        elif inside[0].is_labels:
            name = words.noun(CardKind("cards", tuple(card for card in pile if own == _kinds_of(card, kinds))))
        elif len(inside) == 1:
            name = _("other {cards}", cards=words.noun(inside[0]))
        else:
            name = _("{kinds} at once", kinds=listed(map(words.noun, inside)))
        found.append(Heap(name, own, sizes[own], cards[own]))
    return found
