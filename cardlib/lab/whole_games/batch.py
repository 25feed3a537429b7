"""What the fast paths share: many games side by side, and the one source of their luck."""

import hashlib
from collections.abc import Callable
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
from numpy.random import default_rng

from cardlib.games.cards import COLOURS
from cardlib.games.game import Game
from cardlib.lab.common import race
from cardlib.lab.whole_games.runs import Array, blank

BITS = {colour: 1 << place for place, colour in enumerate(COLOURS)}  # so that 0 is no colour
AT_ONCE = 128  # decks shuffled together: few enough to stay in the processor's cache


class Luck:
    """Every shuffle and choice. Each is told which games it is for, so that a test can make the same ones again."""

    def __init__(self, seed: str) -> None:
        self.rng = default_rng(int.from_bytes(hashlib.sha256(seed.encode()).digest()))
        self.bits: Callable[[Any], Array] = self.rng.bit_generator.random_raw  # 64 at a time, the same in every NumPy

    def shuffle(self, games: int, cards: Array) -> Array:
        """The same cards in a new order for each game, one row a game, top first."""
        orders = np.empty((games, len(cards)), cards.dtype)
        for some in np.split(orders, range(AT_ONCE, games, AT_ONCE)):
            # Sort on 48 random bits, with the card riding in the other 16: three times as fast as `rng.permuted`.
            keys = self.bits(some.shape) << 16 | cards.astype(np.uint16)
            keys.sort()
            some[:] = keys.astype(np.uint16)
        return orders

    def reshuffle(self, games: Array, cards: Array, sizes: Array) -> Array:
        """Each row with its first `sizes` cards in a new order."""
        keys: Array = self.bits(cards.shape) << 16 | cards.astype(np.uint16)
        keys[np.arange(cards.shape[1]) >= sizes[:, None]] = np.iinfo(np.uint64).max
        keys.sort()
        return keys.astype(cards.dtype)

    def choose(self, games: Array, options: Array) -> Array:
        """For each game, a number below its number of options, or 0 where it has none."""
        share = self.bits(len(games) // 2 + 1).view(np.uint32)[: len(games)]  # out of 2 ** 32
        chosen = share.astype(np.uint64)
        chosen *= options
        chosen >>= 32
        return chosen.astype(options.dtype)

    def hesitate(self, games: Array) -> Array:
        """The factor by which a reaction time strays from its median."""
        return self.rng.lognormal(0, race.SPREAD, len(games))


class Batch:
    """Games that advance together. The last axis of each array in `STATE` runs over the games still on the bench."""

    STATE: ClassVar[tuple[str, ...]]

    def __init__(self, rules: Game, games: int, luck: Luck) -> None:
        self.players, self.luck = rules.players, luck
        self.results = blank(rules, games)
        self.games = np.arange(games)  # each one's row in the results
        self.playing = np.ones(games, bool)
        self.moves = np.zeros(games, np.int32)

    def goes_on(self) -> bool:
        """Whether any game is unfinished. Finished ones are cleared away once they are worth the copying."""
        playing = np.count_nonzero(self.playing)
        if playing < 0.75 * len(self.games):
            kept = np.flatnonzero(self.playing)
            for name in ("games", "playing", "moves", *self.STATE):
                setattr(self, name, getattr(self, name).take(kept, axis=-1))
        return bool(playing)

    def finish(self, where: Array, ending: int, scores: Array) -> None:
        """End the games at these places on the bench. `scores` is players x games."""
        rows = self.games[where]
        self.playing[where] = False
        self.results["ending"][rows] = ending
        self.results["moves"][rows] = self.moves[where]
        self.results["scores"][rows] = scores.T


def pick(allowed: Array, games: Array, luck: Luck) -> Array:
    """In each column, choose evenly among the true places. The answer is true from the chosen place down.

    Where no place is true, the answer is false throughout.
    """
    so_far = allowed.astype(np.uint8 if len(allowed) < 256 else np.uint16)
    for above, row in pairwise(so_far):
        row += above  # many times faster than cumsum along this axis
    onwards: Array = so_far > luck.choose(games, so_far[-1])
    return onwards
