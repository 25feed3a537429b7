"""Play a position out many times, from what one seat knows.

Each playout deals the unseen cards afresh in a way that agrees with the seat's view, makes the move in question,
and lets the yardstick bots finish the game. The true hidden cards never come into it.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from cardlib.coach.books import untouched
from cardlib.coach.color_addict import could_be, lacks
from cardlib.games.books import Books, BooksView
from cardlib.games.bots.color_addict import card_and_top
from cardlib.games.bots.memory import unseen_colour_cards, whereabouts
from cardlib.games.cards import RANKS, PlayingCard
from cardlib.games.color_addict import ColorAddict, ColorAddictView
from cardlib.games.game import Game, Move
from cardlib.lab.whole_games import books, color_addict
from cardlib.lab.whole_games.batch import BITS, Luck
from cardlib.lab.whole_games.books import ACE, EACH_RANK
from cardlib.lab.whole_games.color_addict import bits
from cardlib.lab.whole_games.runs import Array

# Players keep cards of one rank together. With each turn that a player has had, a hidden card of theirs becomes this
# much more likely to match another in the same hand. Fitted to rounds between yardstick bots.
CLUMPING, MOST_CLUMPING = 1.0, 25.0


def playouts(rules: Game, view: ColorAddictView | BooksView, moves: Sequence[Move], times: int, seed: str) -> Array:
    """The seat's share of the win in each playout: a row for each move, and a column for each deal of the unseen.

    With no moves there is one row, for a position at the start of anybody's turn. `rules` gives only the settings.
    """
    luck, rows = Luck(seed), max(len(moves), 1)
    batch: _ColorAddictFrom | _BooksFrom
    if isinstance(rules, ColorAddict) and isinstance(view, ColorAddictView):
        batch = _ColorAddictFrom(rules, view, rows, times, luck)
    elif isinstance(rules, Books) and isinstance(view, BooksView):
        batch = _BooksFrom(rules, view, rows, times, luck)
    else:
        raise TypeError("The view is not from this game.")
    seat = view.turn or 0
    if moves:
        batch.make(view.seat, moves, times)
        seat = (view.seat + 1) % view.players
    while batch.goes_on():
        batch.turn(seat)
        seat = (seat + 1) % view.players
    scores = batch.results["scores"]
    won = scores == scores.max(axis=1, keepdims=True)
    shares: Array = (won[:, view.seat] / won.sum(axis=1)).reshape(rows, times)
    return shares


class _ColorAddictFrom(color_addict.ColorAddictBatch):
    def __init__(self, rules: ColorAddict, view: ColorAddictView, rows: int, times: int, luck: Luck) -> None:
        super().__init__(rules, rows * times, luck)
        self.forced: tuple[Array, Array] | None = None  # the card of the first move, and the top that it leaves
        unseen = list(unseen_colour_cards(view).elements())
        cards = np.array([bits(card) for card in unseen], np.uint16)
        hands = np.zeros((view.players, max(view.hand_sizes) + 2, times), np.uint16)
        hands[view.seat, : len(view.hand)] = np.array([bits(card) for card in view.hand])[:, None]
        others = [seat for seat in range(view.players) if seat != view.seat]
        hidden = [(lack, seat, place) for seat in others for place, lack in enumerate(lacks(view, seat))]
        barred = {lack: np.array([not could_be(card, lack) for card in unseen]) for lack, *_where in hidden}
        dealt = np.zeros((times, len(unseen)), np.float32)
        for lack, seat, place in sorted(hidden, key=lambda slot: -barred[slot[0]].sum()):  # the fussiest first
            chosen = (luck.rng.random(dealt.shape, np.float32) + barred[lack] + dealt).argmin(axis=1)
            hands[seat, place], dealt[np.arange(times), chosen] = cards[chosen], 4
        rest = np.tile(cards[(luck.rng.random(dealt.shape, np.float32) + dealt).argsort(axis=1)].T, rows)
        for seat, size in enumerate(view.pile_sizes):
            self.piles[seat, 1 : size + 1], rest = rest[:size], rest[size:]
        self.hands = np.tile(hands, rows)
        self.held = np.bitwise_or.reduce(self.hands, axis=1)
        self.hand_sizes[:] = np.array(view.hand_sizes)[:, None]
        self.pile_sizes[:] = np.array(view.pile_sizes)[:, None]
        self.top[:] = bits(view.to_match)
        self.centre[: len(view.centre)] = np.array([bits(card) for card in view.centre])[:, None]
        self.centre_end[:] = len(view.centre)

    def turn(self, seat: int) -> None:
        self.move(seat, self.playing.copy())

    def make(self, seat: int, moves: Sequence[Move], times: int) -> None:
        if moves[0].target:
            played = np.array([[bits(card) for card in card_and_top(move)] for move in moves], np.uint16)
            self.forced = played[:, 0].repeat(times), played[:, 1].repeat(times)
        self.turn(seat)
        self.forced = None

    def _play(self, hand: Array, acting: Array) -> Array:
        if self.forced is None:
            return super()._play(hand, acting)
        last = np.count_nonzero(hand[:, 0]) - 1
        hand[(hand == self.forced[0]).argmax(axis=0), self.games] = hand[last]
        hand[last] = 0
        return self.forced[0]

    def _cover(self, card: Array, played: Array) -> None:
        super()._cover(card, played)
        if self.forced is not None:
            self.top = self.forced[1].copy()


def _ranks(cards: Sequence[PlayingCard]) -> Array:
    return np.array([RANKS.index(card.rank) for card in cards], np.int8)


def _counts(cards: Sequence[PlayingCard], times: int) -> Array:
    """How many cards there are of each rank, in a column for each deal."""
    return np.bincount(_ranks(cards), minlength=len(RANKS))[:, None].repeat(times, axis=1)


def _deal_hands(view: BooksView, times: int, luck: Luck) -> tuple[Array, Array]:
    """Everyone's hand, and what is left for the pile, as counts of each rank."""
    cards, every = whereabouts(view), np.arange(times)
    hands = np.array([_counts(view.hand if seat == view.seat else own, times) for seat, own in enumerate(cards.taken)])
    held, unseen = (_counts(list(some.elements()), times) for some in (cards.held, cards.unseen))
    turns = Counter(event.seat for event in view.events if event.kind in ("draw", "take"))
    fresh = untouched(view)
    nothing_discarded = view.phase == "draw" and all(card.rank == "A" for card in view.discards)
    hidden = [(n, seat) for seat, size in enumerate(view.hand_sizes) for n in range(size - hands[seat, :, 0].sum())]
    for count, (n, seat) in enumerate(sorted(hidden)):
        source = held if count < cards.held.total() else unseen
        clumping = min(1 + CLUMPING * turns[seat], MOST_CLUMPING)
        liking = np.where(hands[seat] > 0, clumping, 1.0)
        if turns[seat]:
            liking[hands[seat] >= 3] = 1e-6  # a fourth would have made a book
        liking[ACE] = 1.0 if n < fresh[seat] else 1e-6
        if source is unseen and nothing_discarded:  # the round goes on, so the pile has a card that is no ace
            liking[:ACE, source[:ACE].sum(axis=0) == 1] = 1e-18
        weights = (source * liking).cumsum(axis=0)
        rank = (weights <= luck.rng.random(times) * weights[-1]).sum(axis=0)
        source[rank, every] -= 1
        hands[seat, rank, every] += 1
    return hands, unseen


class _BooksFrom(books.BooksBatch):
    def __init__(self, rules: Books, view: BooksView, rows: int, times: int, luck: Luck) -> None:
        super().__init__(rules, rows * times, luck)
        self.view = view
        hands, left = _deal_hands(view, times, luck)
        pile = np.tile(EACH_RANK[:, 0], times).repeat(left.T.ravel()).reshape(times, view.pile_size)
        self.hands[:] = np.tile(hands, rows)
        self.pile[:, : view.pile_size] = np.tile(luck.rng.permuted(pile, axis=1), (rows, 1))
        self.pile_size[:] = view.pile_size
        self.discards[:, : len(view.discards)] = _ranks(view.discards)
        self.discard_size[:] = len(view.discards)
        self.useful_in_pile[:] = np.tile(view.pile_size - left[ACE], rows)
        self.useful[:] = self.useful_in_pile + sum(card.rank != "A" for card in view.discards)
        self.books[:] = np.array([len(own) for own in view.books])[:, None]
        self.idle[:] = view.idle
        self.showing[:] = np.array([BITS.get(colour or "", 0) for colour in view.showing])[:, None]
        for place, colour in enumerate(view.turned[::-1][:3]):
            self.latest[place] = BITS[colour]
        total = sum(view.colour_cards.values())
        stacks = [range(seat, total, view.players) for seat in range(view.players)]
        self.turned[:] = turned = [len(stack) - size for stack, size in zip(stacks, view.stack_sizes, strict=True)]
        places = [place for stack, n in zip(stacks, turned, strict=True) for place in stack[n:]]
        unturned = [BITS[colour] for colour in (Counter(view.colour_cards) - Counter(view.turned)).elements()]
        self.colour_cards[:, places] = np.tile(luck.shuffle(times, np.array(unturned, np.uint16)), (rows, 1))

    def make(self, seat: int, moves: Sequence[Move], times: int) -> None:
        """Make each row's move, and play the rest of that turn as the yardstick would."""
        hand, phase = self.hands[seat], self.view.phase
        if phase == "draw":
            taking = np.repeat([move == "take" for move in moves], times)
            card = self.discards[self.games, self.discard_size - 1]
            self.discard_size -= taking
            card[~taking], ace_turns = self._draw(np.flatnonzero(~taking))
            hand += card == EACH_RANK
            self.useful -= card != ACE
            self._discard(hand, ~np.isin(self.games, ace_turns))
        elif phase == "discard":
            card = _ranks([PlayingCard(move.target) for move in moves]).repeat(times)
            hand -= card == EACH_RANK
            self.discards[self.games, self.discard_size] = card
            self.discard_size += 1
            self.useful += card != ACE
        else:
            victim, owed = np.repeat([int(move.target) for move in moves], times), self.view.owed
            stolen = self.books[victim, self.games] if owed == "all" else 1
            self.books[victim, self.games] -= stolen
            self.books[seat] += stolen
            if owed != "all" and owed > 1:
                self._steal(seat, self.games, np.full(len(self.games), owed - 1))
        self.idle += phase != "steal"
        self._settle(seat)
