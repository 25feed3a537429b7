"""Deals that are arranged so that a lesson's question comes up. All that is not arranged is shuffled fairly."""

from itertools import count
from random import Random
from typing import Any

from cardlib.errors import Refusal
from cardlib.games import books, color_addict
from cardlib.games.cards import ColourCard, PlayingCard
from cardlib.games.game import Shuffle
from cardlib.locale import _

NEAR_BOOKS = "books"  # each hand has a book, and three cards of two more
GROUPS = (4, 3, 3)


def stacked_shuffle(stacked: str, players: int, seed: int | str) -> Shuffle:
    """For one game. `stacked` is NEAR_BOOKS, or the card that Color Addict turns up."""
    shuffles = count()

    def shuffle(cards: list[Any]) -> None:
        number = next(shuffles)
        rng = Random(f"{seed}:stacked:{number}")
        cards.sort(key=lambda _card: rng.random())
        if stacked != NEAR_BOOKS:
            _turn_up(cards, ColourCard(stacked), players, rng)
        elif number == 1:  # the colour cards come first, and later shuffles remake the pile
            _deal_near_books(cards, players, rng)

    return shuffle


def _turn_up(cards: list[ColourCard], top: ColourCard, players: int, rng: Random) -> None:
    if top not in cards:
        raise Refusal(_("The top card, {card}, is not in this deck.", card=top.name))
    cards.remove(top)
    cards.sort(key=lambda _card: rng.random())  # or any other copies of it would lie deep in the deck
    cards.insert((color_addict.HAND + 1) * players - 1, top)


def _deal_near_books(cards: list[PlayingCard], players: int, rng: Random) -> None:
    fours = sorted(card.rank for card in cards if card.suit == "S" and card.rank != "A")
    fours.sort(key=lambda _rank: rng.random())
    hands: list[list[PlayingCard]] = [[] for _seat in range(players)]
    for hand in hands:
        for size in GROUPS:
            rank = fours.pop()
            for card in [card for card in cards if card.rank == rank][:size]:
                cards.remove(card)
                hand.append(card)
    cards.sort(key=lambda _card: rng.random())  # or the cards left over would lie deep in the pile
    cards[:0] = [hand[place] for place in range(books.HAND) for hand in hands]
