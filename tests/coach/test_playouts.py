"""Each playout against the readable engine: the same deal of the unseen and the same choices give the same game."""

import copy
from collections import defaultdict

import pytest

from cardlib import Books, ColorAddict
from cardlib.coach import playouts
from cardlib.games.bots.color_addict import card_and_top
from cardlib.games.bots.yardsticks import collector
from cardlib.games.cards import RANKS
from cardlib.lab.whole_games.batch import BITS
from cardlib.lab.whole_games.color_addict import bits
from cardlib.lab.whole_games.runs import ENDINGS
from tests.coach.playing import TABLES, at_random, turns
from tests.simulation.twins import ISLANDS, Again, Noted, any_card_of_twins

TIMES = 2


class Pool:
    """Real cards, handed out by their codes. A playout that invents or loses a card fails here."""

    def __init__(self, places, code):
        self.cards = defaultdict(list)
        for card in (card for place in places for card in place):
            self.cards[code(card)].append(card)

    def take(self, codes):
        return [self.cards[code].pop() for code in codes]

    def __bool__(self):
        return any(self.cards.values())


def deal_books(game, seat, dealt, column):
    def ranks(other):
        return [rank for rank, n in enumerate(dealt.hands[other, :, column]) for _card in range(n)]

    def code(card):
        return RANKS.index(card.rank)

    others = [other for other in range(game.players) if other != seat]
    assert ranks(seat) == sorted(map(code, game.hands[seat]))
    cards, colours = Pool([game.pile, *(game.hands[other] for other in others)], code), Pool(game.stacks, BITS.get)
    for other in others:
        assert len(ranks(other)) == len(game.hands[other])
        game.hands[other] = cards.take(ranks(other))
    game.pile = cards.take(dealt.pile[column, : len(game.pile)][::-1])
    for other in range(game.players):
        game.stacks[other] = colours.take(
            dealt.colour_cards[column, other :: game.players][dealt.turned[column, other] :]
        )
    assert not cards and not colours


def deal_color_addict(game, seat, dealt, column):
    others = [other for other in range(game.players) if other != seat]
    cards = Pool([*game.piles, *(game.hands[other] for other in others)], bits)
    for other in others:
        game.hands[other] = cards.take(dealt.hands[other, : len(game.hands[other]), column])
    for other, pile in enumerate(game.piles):
        pile[:] = cards.take(dealt.piles[other, len(pile) : 0 : -1, column])
    assert not cards


def line_up(hand, move, again):
    """A playout fills the gap of a given card with the hand's last, and names a joker twice."""
    card = card_and_top(move)[0]
    place = [bits(held) for held in hand].index(bits(card))
    hand[hand.index(card)] = hand[place]
    hand[place] = hand[-1]
    hand[:] = [card, *hand[:-1]]
    if card.is_joker:
        again.choices.popleft()


def compare(game, seat, moves, monkeypatch):
    """Gives the endings that came up."""
    kind = playouts._BooksFrom if isinstance(game, Books) else playouts._ColorAddictFrom
    seen = {}

    class Watched(kind):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.luck.orders.clear()
            seen.update(batch=self, dealt=copy.deepcopy(self, {id(value): value for value in (self.luck, *arguments)}))

    with monkeypatch.context() as patch:
        patch.setattr(playouts, "Luck", Noted)
        patch.setattr(playouts, kind.__name__, Watched)
        shares = playouts.playouts(game, game.view(seat), moves, TIMES, str(len(game.history)))
    batch, endings = seen["batch"], set()
    for column, share in enumerate(shares.ravel()):
        twin, again = game.copy(), Again(batch.luck, column)
        twin._shuffle = again.shuffle
        (deal_books if isinstance(game, Books) else deal_color_addict)(twin, seat, seen["dealt"], column)
        twin.turn = seat if moves else game.turn or 0  # a race is played out in turns
        for move in moves[column // TIMES :][:1]:
            if move.kind in ("play", "joker"):
                line_up(twin.hands[seat], move, again)
            twin.play(move)
        bot = collector if isinstance(game, Books) else any_card_of_twins(twin)
        while not twin.over:
            twin.play(bot(twin.view(twin.turn), twin.moves(), again))
        assert not (again.orders or again.choices), "the playout used luck that the engine did not"
        assert (batch.results["scores"][column].tolist(), ENDINGS[batch.results["ending"][column]]) == (
            twin.scores,
            twin.ending,
        )
        assert share == (seat in twin.winners) / len(twin.winners)
        endings.add(twin.ending)
    return endings


def follow(game, monkeypatch, bot=None, every=9):
    """Compare at the deal, at each steal and now and then. Gives the kinds of move tried, and the endings."""
    covered = compare(game, 1, [], monkeypatch)
    for seat, _move in turns(game, bot):
        moves = game.moves(seat)
        if moves[0].kind not in covered or moves[0].kind == "steal" or len(game.history) % every == 0:
            moves = list(dict.fromkeys([moves[0], moves[-1]]))
            covered |= compare(game, seat, moves, monkeypatch) | {move.kind for move in moves}
    return covered


@pytest.mark.parametrize("table", TABLES)
def test_playouts_replay_in_the_engine(table, monkeypatch):
    assert follow(TABLES[table](1), monkeypatch, every=17) & {"play", "discard"}


@pytest.mark.parametrize("sequence", ["table", "time"])
def test_steals_of_every_size(sequence, monkeypatch):
    owed = set()
    for seed in (1, 2):
        game = Books(4, sequence, seed=seed, colours={"red": 12, "yellow": 4, "blue": 4})
        for seat, _move in turns(game):
            if game.phase == "steal":
                owed.add(game.owed)
                compare(game, seat, game.moves(), monkeypatch)
    assert owed >= {1, 2, "all"}


def test_dry_and_stalled_rounds(monkeypatch):
    assert follow(Books(4, packs=1, seed=1), monkeypatch) >= {"dry", "take", "discard"}
    assert "stalled" in follow(Books(2, seed=1), monkeypatch, lambda view, moves, rng: moves[-1], every=33)


def test_jokers_passes_and_deadlocks(monkeypatch):
    assert follow(ColorAddict(3, deck=ISLANDS, seed=6), monkeypatch, every=2) >= {"blocked", "draw", "pass"}
    assert "joker" in follow(ColorAddict(3, deck=ISLANDS + ["joker"] * 4, seed=1), monkeypatch, at_random, every=1)
