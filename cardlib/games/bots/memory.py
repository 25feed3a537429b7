"""What a player with a perfect memory knows about the cards that they cannot see."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from cardlib.games.books import BooksView
from cardlib.games.cards import PACK, ColourCard, PlayingCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.games.game import Event

MEMORY = 8  # turns of each player after which what they did says little about their hand
PASSED_OVER = 0.55  # a card that fitted and was not played is about half as likely to be in the hand


def unseen_colour_cards(view: ColorAddictView) -> Counter[ColourCard]:
    """The cards in other hands and in everyone's piles, and any that were not dealt."""
    return Counter(view.deck) - Counter(view.centre + tuple(view.hand))


def story(view: ColorAddictView, seat: int) -> list[tuple[Event, frozenset[str]]]:
    """What a seat did, and each deadlock, with the colours that had to be matched at the time."""
    played = Counter(event.cards[0] for event in view.events if event.kind == "play")
    top = next(iter(Counter(view.centre) - played)).colours  # the one card that nobody played
    told = []
    for event in view.events:
        if event.seat == seat or event.kind == "deadlock":
            told.append((event, top))
        if event.kind in ("play", "deadlock"):
            top = event.cards[0].colours or frozenset(event.colours)
    return told


def hunch(view: ColorAddictView, seat: int) -> dict[ColourCard, float]:
    """For a card picked from that seat's hand, about how likely it is to be each unseen card.

    A player who can play must. So whoever was stuck on RED in blue held no red, no blue and no joker.
    """
    recent = story(view, seat)[-2 * MEMORY :]
    kinds = Counter(event.kind for event, _top in recent)
    size = view.hand_sizes[seat] + kinds["play"] - kinds["draw"] - kinds["refill"]
    pool = unseen_colour_cards(view) + Counter(event.cards[0] for event, _top in recent if event.kind == "play")
    likely = shares(pool)
    for event, top in recent:
        if event.kind in ("play", "draw", "pass", "deadlock"):
            doubt = PASSED_OVER if event.kind == "play" else 1e-9
            for card in likely:
                if card.is_joker or not top or top & card.colours:
                    likely[card] *= doubt
        if event.kind == "play":
            card = event.cards[0]
            likely[card] *= 1 - 1 / pool[card]
            pool[card] -= 1
            size -= 1
        likely = shares(likely)
        if event.kind in ("draw", "refill"):
            size += 1
            likely = {card: (likely[card] * (size - 1) + fresh) / size for card, fresh in shares(pool).items()}
    return likely


def shares(weights: Mapping[ColourCard, float]) -> dict[ColourCard, float]:
    """The same weights, scaled to add up to 1."""
    total = sum(weights.values()) or 1
    return {card: weight / total for card, weight in weights.items()}


@dataclass(frozen=True)
class Whereabouts:
    """Where the cards of Books are, apart from your own hand, the discards and the books."""

    taken: list[list[PlayingCard]]  # for each other seat, what it took from the discards and still holds
    held: Counter[PlayingCard]  # left out when the pile was last remade, so in somebody's hand
    unseen: Counter[PlayingCard]  # in the pile, or gone from it to another hand face down
    pile_size: int
    remade: bool  # whether the pile was made from discards, which everybody saw

    @cached_property
    def ranks(self) -> Counter[str]:
        """How many unseen cards there are of each rank."""
        return Counter(card.rank for card in self.unseen.elements())

    @cached_property
    def share_in_pile(self) -> float:
        """Of the unseen cards that are not aces. Nobody keeps an ace, so unseen aces are counted in the pile."""
        aces = self.ranks["A"]
        return max(self.pile_size - aces, 0) / max(self.ranks.total() - aces, 1)

    def in_pile(self, rank: str) -> float:
        """How many cards of this rank to expect in the draw pile."""
        return self.ranks[rank] * self.share_in_pile

    def in_hands(self, rank: str) -> float:
        """How many cards of this rank to expect in the other hands."""
        sure = sum(card.rank == rank for cards in (self.held.elements(), *self.taken) for card in cards)
        return sure + self.ranks[rank] - self.in_pile(rank)


def whereabouts(view: BooksView) -> Whereabouts:
    """Go through the round again, noting each card that was seen to move."""
    taken: list[list[PlayingCard]] = [[] for _seat in range(view.players)]
    remade: list[PlayingCard] | None = None  # the discards that were last shuffled to make the pile
    drawn: list[PlayingCard | None] = []  # None is a card that another player drew face down
    for event in view.events:
        if event.kind == "reshuffle":
            remade = list(event.cards)
        elif event.kind in ("draw", "aces"):
            drawn += event.cards or [None]
        elif event.seat is None or event.seat == view.seat:
            continue
        elif event.kind == "take":
            taken[event.seat] += event.cards
        elif event.kind in ("discard", "book"):
            for card in event.cards:
                if card in taken[event.seat]:
                    taken[event.seat].remove(card)
    laid = [card for books in view.books for book in books for card in book]
    seen = [*view.hand, *view.discards, *laid, *(card for cards in taken for card in cards)]
    unseen = hidden = Counter(PACK * view.packs) - Counter(seen)
    if remade is not None:
        gone = drawn[view.pile_size - len(remade) :]  # the last cards drawn came from the remade pile
        unseen = hidden & (Counter(remade) - Counter(card for card in gone if card))
    return Whereabouts(taken, hidden - unseen, unseen, view.pile_size, remade is not None)
