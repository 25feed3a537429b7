"""What makes an engine and its NumPy twin play the same game."""

from collections import defaultdict, deque

from cardlib.games.bots.yardsticks import any_card
from cardlib.games.cards import COLOURS, RANKS, PlayingCard
from cardlib.lab.common import race
from cardlib.lab.whole_games import color_addict
from cardlib.lab.whole_games.batch import BITS, Luck


class Noted(Luck):
    """Luck that writes down what each game was given."""

    def __init__(self, seed):
        super().__init__(seed)
        self.orders, self.choices, self.delays = (defaultdict(deque) for _ in range(3))

    def shuffle(self, games, cards):
        orders = super().shuffle(games, cards)
        for game, order in enumerate(orders.tolist()):
            self.orders[game].append(order)
        return orders

    def reshuffle(self, games, cards, sizes):
        orders = super().reshuffle(games, cards, sizes)
        for game, order, size in zip(games.tolist(), orders.tolist(), sizes.tolist(), strict=True):
            self.orders[game].append(order[:size][::-1])
        return orders

    def choose(self, games, options):
        chosen = super().choose(games, options)
        for game, among, index in zip(games.tolist(), options.tolist(), chosen.tolist(), strict=True):
            if among:
                self.choices[game].append((among, index))
        return chosen

    def hesitate(self, games):
        delays = super().hesitate(games)
        for game, delay in zip(games.tolist(), delays.tolist(), strict=True):
            self.delays[game].append(delay)
        return delays


class Again:
    """Stands in for `shuffle` and `random.Random`, giving one game the luck that was noted for it."""

    def __init__(self, luck, game):
        self.orders, self.choices, self.delays = luck.orders[game], luck.choices[game], luck.delays[game]

    def shuffle(self, cards):
        alike = defaultdict(list)
        for card in cards:
            if isinstance(card, PlayingCard):
                alike[RANKS.index(card.rank)].append(card)
            else:
                alike[BITS[card] if card in COLOURS else color_addict.bits(card)].append(card)
        cards[:] = [alike[code].pop() for code in self.orders.popleft()]

    def choice(self, options):
        among, self.index = self.choices.popleft()
        assert among == len(options)
        return options[self.index]

    def lognormvariate(self, mu, sigma):
        assert (mu, sigma) == (0, race.SPREAD)
        return self.delays.popleft()


def any_card_of_twins(game):
    """`any_card`. Of two identical cards the engine drops the first, so line up the hand as if it were the chosen."""

    def bot(view, moves, rng):
        index = rng.choices[0][1] if rng.choices else None
        move = any_card(view, moves, rng)
        if move not in ("draw", "pass"):
            hand = game.hands[view.seat]
            place = [place for place, card in enumerate(hand) if card.fits(view.to_match)][index]
            hand.insert(0, hand.pop(place))
        return move

    return bot


ISLANDS = ["red/red"] * 3 + ["blue/blue", "green/green", "pink/pink", "grey/black", "black/grey", "brown/brown"] * 2
ISLANDS += ["yellow/yellow", "orange/orange", "purple/purple"]
