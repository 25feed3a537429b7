"""Color Addict between `any_card` bots, many games at a step.

A card is the set of its colours, one bit for each, so two cards fit when `a & b` is not zero. A joker has every
bit, and an empty place has none.
"""

from collections.abc import Sequence

import numpy as np

from cardlib.games.cards import ColourCard
from cardlib.games.color_addict import HAND, ColorAddict
from cardlib.lab.common import race
from cardlib.lab.whole_games.batch import BITS, Batch, Luck, pick
from cardlib.lab.whole_games.runs import ENDINGS, Array, Columns

JOKER = 0xFFFF


def bits(card: ColourCard) -> int:
    return JOKER if card.is_joker else sum(BITS[colour] for colour in card.colours)


def _flat(cards: Array, places: Array, games: Array) -> Array:
    """Where `cards[places, games]` are once flattened, which is much quicker to index."""
    index = places.astype(np.intp)
    index *= cards.shape[-1]
    index += games
    return index


class ColorAddictBatch(Batch):
    STATE = ("hands", "hand_sizes", "pile_sizes", "held", "top", "centre_start", "centre_end")

    def __init__(self, rules: ColorAddict, games: int, luck: Luck) -> None:
        super().__init__(rules, games, luck)
        players, size = rules.players, len(rules.deck)
        self.colours = np.array([BITS[colour] for colour in rules.colours], np.uint16)
        cards = luck.shuffle(games, np.array([bits(card) for card in rules.deck], np.uint16)).T
        shares = [cards[seat::players][: rules.cards] for seat in range(players)]
        # Seat, place, game. A hand has no gaps, and a pile's top card is at the place numbered by its size.
        self.hands = np.zeros((players, HAND + 1, games), np.uint16)
        self.piles = np.zeros((players, len(shares[0]) - HAND + 1, games), np.uint16)
        self.hand_sizes = np.full((players, games), HAND, np.int16)
        self.pile_sizes = np.zeros((players, games), np.int16)
        for seat, share in enumerate(shares):
            self.hands[seat, :HAND] = share[:HAND]
            self.piles[seat, 1 : len(share) - HAND + 1] = share[: HAND - 1 : -1]
            self.pile_sizes[seat] = len(share) - HAND
        self.held = np.bitwise_or.reduce(self.hands, axis=1)  # all the colours in each hand
        self.top = shares[-1][HAND].copy()
        self.pile_sizes[-1] -= 1
        # The centre pile is a ring, so that its bottom card can go to the top. Its length is a power of two.
        self.centre = np.zeros((1 << size.bit_length(), games), np.uint16)
        self.centre[0] = self.top
        self.centre_start = np.zeros(games, np.int32)
        self.centre_end = np.ones(games, np.int32)
        self.bench = np.arange(games)

    def move(self, seat: int, acting: Array) -> Array:
        """Let this seat play, draw or pass in the games where it is `acting`. Says where the top card changed."""
        places = int(self.hand_sizes[seat].max()) + 1  # the longest hand, and an empty place after it
        if places > self.hands.shape[1]:
            self.hands = np.concatenate([self.hands, np.zeros_like(self.hands[:, :4])], axis=1)
        hand = self.hands[seat, :places]
        card = self._play(hand, acting)
        played: Array = card != 0
        self.hand_sizes[seat] -= played
        self._cover(card, played)
        self._draw(seat, acting & (~played | (self.hand_sizes[seat] < HAND)))
        self.held[seat] = np.bitwise_or.reduce(hand)
        self.moves += acting
        if self.pile_sizes[seat].min() > 0:  # then no game can have ended or jammed
            return played
        if len(out := np.flatnonzero(played & (self.hand_sizes[seat] == 0))):
            self.finish(out, ENDINGS.index("out"), self.hand_sizes[:, out] == 0)
        stuck = self.playing & (np.bitwise_or.reduce(self.held) & self.top == 0) & (self.pile_sizes.max(axis=0) == 0)
        if stuck.any():
            self._break_deadlock(np.flatnonzero(stuck))
        changed: Array = played | stuck
        return changed

    def _play(self, hand: Array, acting: Array) -> Array:
        """Take a card that fits out of each hand, if it has one."""
        onwards = pick(hand & (self.top * acting) != 0, self.games, self.luck)
        change = hand[:-1] - hand[1:]
        change *= onwards[:-1]
        hand[:-1] -= change  # from the chosen place on, each card gives way to the next
        card: Array = change.sum(axis=0, dtype=np.uint16)  # all that the hand has lost
        return card

    def _cover(self, card: Array, played: Array) -> None:
        self.centre.reshape(-1)[self._in_centre(self.centre_end, self.games)] = card
        self.centre_end += played
        self.top = card + self.top * ~played
        jokers = np.flatnonzero(card == JOKER)
        named = self.luck.choose(self.games[jokers], np.full(len(jokers), len(self.colours), np.uint8))
        self.top[jokers] = self.colours.take(named)

    def _draw(self, seat: int, wanting: Array) -> None:
        hand_size, pile_size = self.hand_sizes[seat], self.pile_sizes[seat]
        drawing = wanting & (pile_size > 0)
        card = self.piles[seat].take(_flat(self.piles, pile_size, self.games)) * drawing
        self.hands[seat].reshape(-1)[_flat(self.hands, hand_size, self.bench[: len(card)])] = card
        hand_size += drawing
        pile_size -= drawing

    def _in_centre(self, places: Array, games: Array) -> Array:
        return _flat(self.centre, places & (len(self.centre) - 1), games)

    def _break_deadlock(self, stuck: Array) -> None:
        """Turn up bottom cards until somebody can play; after a full cycle, the fewest cards win."""
        games, start, end = self.games[stuck], self.centre_start[stuck], self.centre_end[stuck]
        self.results["deadlocked"][games] = True
        centre, held, turned = self.centre.reshape(-1), np.bitwise_or.reduce(self.held[:, stuck]), 0
        while len(stuck):
            top = centre[self._in_centre(start + turned, games)]
            centre[self._in_centre(end + turned, games)] = self.top[stuck] = top
            turned += 1
            self.centre_start[stuck], self.centre_end[stuck] = start + turned, end + turned
            still = top & held == 0
            if len(blocked := stuck[still & (end - start == turned)]):
                sizes = self.hand_sizes[:, blocked]
                self.finish(blocked, ENDINGS.index("blocked"), sizes == sizes.min(axis=0))
                still &= end - start > turned
            stuck, games, start, end, held = stuck[still], games[still], start[still], end[still], held[still]


def in_turns(rules: ColorAddict, games: int, luck: Luck) -> Columns:
    batch, seat = ColorAddictBatch(rules, games, luck), 0
    while batch.goes_on():
        batch.move(seat, batch.playing.copy())
        seat = (seat + 1) % rules.players
    return batch.results


def racing(rules: ColorAddict, games: int, luck: Luck, paces: Sequence[str]) -> Columns:
    """Of those who can act, the first to react moves. A clock restarts on its own move and on a new top card."""
    batch = ColorAddictBatch(rules, games, luck)
    now = batch.results["seconds"]
    due = np.zeros((rules.players, games))
    restarting = np.ones((rules.players, games), bool)
    while True:
        for seat, pace in enumerate(paces):
            rows = batch.games[restarting[seat] & batch.playing]
            due[seat, rows] = now[rows] + race.FASTEST + (race.PACES[pace] - race.FASTEST) * luck.hesitate(rows)
        if not batch.goes_on():
            return batch.results
        able = (batch.held & batch.top != 0) | (batch.pile_sizes > 0)
        times = np.where(able, due.take(batch.games, axis=1), np.inf)
        now[batch.games[batch.playing]] = times.min(axis=0)[batch.playing]
        acting = (times.argmin(axis=0) == np.arange(rules.players)[:, None]) & batch.playing
        restarting = acting | np.any([batch.move(seat, acting[seat]) for seat in range(rules.players)], axis=0)
