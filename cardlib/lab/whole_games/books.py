"""Books between `collector` bots, many rounds at a step.

Suits never matter to these bots, so a card is the number of its rank, and a hand is a count for each rank.
"""

from collections import Counter

import numpy as np

from cardlib.games.books import HAND, PATIENCE, Books
from cardlib.games.cards import PACK, PRIMARIES, RANKS
from cardlib.lab.whole_games.batch import BITS, Batch, Luck, pick
from cardlib.lab.whole_games.runs import ENDINGS, REWARDS, Array, Columns

ACE = RANKS.index("A")
EACH_RANK = np.arange(len(RANKS), dtype=np.int8)[:, None]
PRIMARY_BITS = sum(BITS[colour] for colour in PRIMARIES)
ALL = REWARDS.index("all") + 1  # the rewards are numbered 1, 2, 3 and this


class BooksBatch(Batch):
    STATE = ("hands", "pile_size", "discard_size", "useful_in_pile", "useful", "books", "showing", "latest", "idle")

    def __init__(self, rules: Books, games: int, luck: Luck) -> None:
        super().__init__(rules, games, luck)
        self.rules, players = rules, rules.players
        colours = [BITS[colour] for colour in Counter(rules.colour_cards).elements()]
        self.colour_cards = luck.shuffle(games, np.array(colours, np.uint16))
        cards = luck.shuffle(games, np.array([RANKS.index(card.rank) for card in PACK * rules.packs], np.int8))
        dealt = HAND * players
        self.hands = np.zeros((players, len(RANKS), games), np.int8)
        for place, card in enumerate(cards[:, :dealt].T.copy()):
            self.hands[place % players] += card == EACH_RANK
        # These have a row for each game, bottom card first, and stay whole when finished games are cleared away.
        self.pile = cards[:, ::-1].copy()
        self.discards = np.zeros_like(cards)
        self.discards[:, 0] = cards[:, dealt]
        self.turned = np.zeros((games, players), np.intp)  # how many colour cards each seat has turned
        self.pile_size = np.full(games, cards.shape[1] - dealt - 1)
        self.discard_size = np.ones(games, np.intp)
        self.useful_in_pile = (cards[:, dealt + 1 :] != ACE).sum(axis=1)  # cards that are no ace
        self.useful = self.useful_in_pile + (cards[:, dealt] != ACE)  # the same, in both piles
        self.books = np.zeros((players, games), np.int16)
        self.showing = np.zeros((players, games), np.uint16)
        self.latest = np.zeros((3, games), np.uint16)  # the last colour cards turned by anyone, newest first
        self.idle = np.zeros(games, np.int16)

    def turn(self, seat: int) -> None:
        hand = self.hands[seat]
        card = self.discards[self.games, self.discard_size - 1]
        taking = self.playing & _wants(hand, card)
        self.discard_size -= taking
        drawing = np.flatnonzero(self.playing & ~taking)
        card[drawing], ace_turns = self._draw(drawing)
        hand += (card == EACH_RANK) & self.playing
        self.useful -= 1  # what is taken or kept is never an ace
        discarding = self.playing.copy()
        discarding[ace_turns] = False
        self._discard(hand, discarding)
        self.moves += 1
        self.moves += discarding
        self.idle += 1
        self._settle(seat)

    def _settle(self, seat: int) -> None:
        """Lay books one by one, each with its colour card and its steal; then end the turn."""
        hand = self.hands[seat]
        while len(makers := np.flatnonzero((hand[:ACE].max(axis=0) >= 4) & self.playing)):
            hand[(hand[:ACE, makers] >= 4).argmax(axis=0), makers] -= 4
            self.books[seat, makers] += 1
            self.idle[makers] = 0
            self._turn_colour(seat, makers)
        self._end_turn(seat)

    def _draw(self, where: Array) -> tuple[Array, Array]:
        """Draw until a card is no ace. Gives those cards, and the games in which an ace was discarded."""
        if len(spent := where[self.useful_in_pile[where] == 0]):
            self._reshuffle(spent)
        self.useful_in_pile[where] -= 1
        cards = self._top_of_pile(where)
        aces = np.flatnonzero(cards == ACE)
        ace_turns = where[aces]
        while len(aces):
            again = where[aces]
            self.discards[self.games[again], self.discard_size[again]] = ACE
            self.discard_size[again] += 1
            cards[aces] = self._top_of_pile(again)
            aces = aces[cards[aces] == ACE]
        return cards, ace_turns

    def _top_of_pile(self, where: Array) -> Array:
        self.pile_size[where] = size = self.pile_size[where] - 1
        cards: Array = self.pile[self.games[where], size]
        return cards

    def _reshuffle(self, where: Array) -> None:
        """The discards go beneath the aces that are left in the pile."""
        games, sizes = self.games[where], self.discard_size[where]
        most = sizes.max()
        shuffled = self.luck.reshuffle(games, self.discards[games, :most], sizes)
        self.pile[games] = ACE
        self.pile[games, :most] = np.where(np.arange(most) < sizes[:, None], shuffled, ACE)
        self.pile_size[where] += sizes
        self.discard_size[where] = 0
        self.useful_in_pile[where] = self.useful[where]

    def _discard(self, hand: Array, discarding: Array) -> None:
        """Let go of a card of a rank of least worth."""
        worth = (hand - 1).view(np.uint8)  # one less, so that a rank not held wraps round to the highest
        least = worth == worth[:ACE].min(axis=0)
        least[:ACE] &= hand[ACE] == 0
        least[ACE] = hand[ACE] > 0
        chosen = np.diff(pick(least & discarding, self.games, self.luck), axis=0, prepend=False)
        hand -= chosen
        self.discards[self.games, self.discard_size] = (chosen * EACH_RANK).max(axis=0)
        self.discard_size += discarding
        self.useful += discarding & ~chosen[ACE]

    def _turn_colour(self, seat: int, where: Array) -> None:
        place = self.turned[self.games[where], seat] * self.players + seat
        has_one = place < self.colour_cards.shape[1]
        where, place = where[has_one], place[has_one]
        games = self.games[where]
        colour = self.colour_cards[games, place]
        if self.rules.sequence == "table":
            reward = _reward_round_table(self.showing[:, where], seat, colour)
        else:
            reward = _reward_in_time(self.latest[:, where], colour)
            self.latest[:, where] = np.vstack([colour, self.latest[:2, where]])
        self.showing[seat, where] = colour
        self.turned[games, seat] += 1
        earned = reward > 0
        self.results["steals"][games[earned], reward[earned] - 1] += 1
        self._steal(seat, where[earned], reward[earned])

    def _steal(self, seat: int, where: Array, owed: Array) -> None:
        """Rob whoever has most books, choosing afresh for each."""
        while len(where):
            theirs = self.books[:, where]
            theirs[seat] = 0
            victim, most = theirs.argmax(axis=0), theirs.max(axis=0)
            stolen = np.where(owed == ALL, most, np.minimum(most, 1))
            self.books[victim, where] -= stolen
            self.books[seat, where] += stolen
            self.results["stolen"][self.games[where]] += stolen
            self.moves[where] += stolen > 0
            more = (owed != ALL) & (owed > 1)
            where, owed = where[more], owed[more] - 1

    def _end_turn(self, seat: int) -> None:
        endings = {
            "out": self.hands[seat].max(axis=0) == 0,
            "dry": self.useful == 0,
            "stalled": self.idle >= PATIENCE * self.players,
        }
        for ending, reached in endings.items():
            if len(where := np.flatnonzero(reached & self.playing)):
                scores = self.books[:, where]
                self.results["books"][self.games[where]] = scores.T
                if ending == "out" and self.rules.scoring == "out":
                    scores[np.arange(self.players) != seat] = 0
                self.finish(where, ENDINGS.index(ending), scores)


def _wants(hand: Array, offered: Array) -> Array:
    """Whether the offered rank is held, and so is another that is worth no more."""
    worth = (hand[:ACE] * (offered == EACH_RANK[:ACE])).max(axis=0)
    no_better = ((hand[:ACE] > 0) & (hand[:ACE] <= worth)).sum(axis=0, dtype=np.int8)  # itself included
    wanted: Array = (worth > 0) & ((no_better > 1) | (hand[ACE] > 0))
    return wanted


def _run(cards: Array, colour: Array) -> Array:
    """How many cards from the start of each column have that colour."""
    length: Array = np.logical_and.accumulate(cards == colour).sum(axis=0)
    return length


def _has_primaries(colours: Array) -> Array:
    found: Array = colours & PRIMARY_BITS == PRIMARY_BITS
    return found


def _reward_round_table(showing: Array, seat: int, colour: Array) -> Array:
    others = np.vstack([showing[seat + 1 :], showing[:seat]])
    theirs = np.bitwise_or.reduce(others)
    primaries = _has_primaries(theirs | colour) & ~_has_primaries(theirs | showing[seat])
    neighbours = _run(others, colour) + _run(others[::-1], colour)
    return np.where(primaries, ALL, np.minimum(neighbours, min(len(others), 3)))


def _reward_in_time(latest: Array, colour: Array) -> Array:
    return np.where(_has_primaries(latest[0] | latest[1] | colour), ALL, _run(latest, colour))


def rounds(rules: Books, games: int, luck: Luck) -> Columns:
    batch, seat = BooksBatch(rules, games, luck), 0
    while batch.goes_on():
        batch.turn(seat)
        seat = (seat + 1) % rules.players
    return batch.results
