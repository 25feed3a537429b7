"""A sentence of the same shape, with other numbers and other cards.

Pupils' records hold only a seed, so what a seed gives here must never change.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from cardlib.games.cards import COLOURS, RANKS, SUITS
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.sentences.model import MOST_AWAITED, MOST_DRAWS, CardKind, Condition, Sentence, written
from cardlib.lab.settings import LabSettings


def _near(rng: Random, n: int, least: int, most: int, reach: int = 1) -> int:
    return min(max(n + rng.randint(-reach, reach), least), most)


def _pile(sentence: Sentence, rng: Random) -> Sentence:
    """The same sorts of card, in other amounts."""
    if "own" in sentence.deck:
        cards = Counter({card: copies + rng.randint(0, 3) for card, copies in sentence.cards.items()})
        if len(cards) > 12:  # a large pile is only thinned, so that it stays as easy to count
            cards = sentence.left - Counter(rng.sample(list(sentence.left), min(len(sentence.left), rng.randint(1, 4))))
        return replace(sentence, deck={"own": written(cards)}, seen=())
    if sentence.pile == "pack":
        out = rng.randint(1, 4) if sentence.seen or sentence.size == 1 or rng.random() < 0.3 else 0
        return replace(sentence, seen=tuple(rng.sample(list(sentence.cards), out)))
    named = {colour for kind in sentence.kinds for colour in COLOURS if any(colour in text for text in kind.values)}
    colours = named | set(rng.sample(COLOURS, rng.randint(3, 7)))
    deck = {"colours": ",".join(colour for colour in COLOURS if colour in colours)}
    if sentence.pile == "colours":
        return replace(sentence, deck=deck | {"copies": str(rng.randint(3, 9))}, seen=())
    return replace(
        sentence, deck=deck | {"jokers": str(rng.choice([0, rng.randint(2, 8), rng.randint(2, 8)]))}, seen=()
    )


def varied(sentence: Sentence, rng: Random, size: int | None = None) -> Sentence:
    """It may have no answer, or be refused. One card stays one card, and several stay several."""

    def swaps(values: Sequence[str]) -> dict[str, str]:
        return dict(zip(values, rng.sample(values, len(values)), strict=True))

    renamed = {} if "own" in sentence.deck else swaps(RANKS[:9]) | swaps(RANKS[9:12]) | swaps(SUITS)
    n = sentence.size
    if n > 1:
        n = min(max(size, 2), n) if size else _near(rng, n, 2, MOST_DEALT, 2)

    def kind(it: CardKind) -> CardKind:
        return CardKind(it.what, (renamed.get(it.values[0], it.values[0]),)) if it.what in ("rank", "suit") else it

    def condition(it: Condition) -> Condition:
        plain = it.how == "none" or (it.how, it.k) == ("atleast", 1)
        k = it.k if plain else _near(rng, it.k, 1, MOST_AWAITED if sentence.until else n)
        return replace(it, kind=kind(it.kind), k=k) if it.kind else it

    other = replace(
        _pile(sentence, rng).with_each(condition),
        size=n,
        count=sentence.count and kind(sentence.count),
        takes=(sentence.takes[0], min(size or MOST_DRAWS, _near(rng, sentence.takes[1], 2, MOST_DRAWS, 2))),
    )
    return Sentence.read(LabSettings(other.settings, sentence.house_deck))
