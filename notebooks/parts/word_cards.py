"""Color Addict cards for the questions of several lessons."""

from collections.abc import Sequence
from random import Random

from cardlib import odds
from cardlib.errors import Refusal
from cardlib.exercises import shuffled
from cardlib.games.cards import ColourCard, Deck
from cardlib.locale import _


def no_joker(top: ColourCard) -> ColourCard:
    """The top card that a teacher has chosen, for a lesson that speaks of its word and its ink."""
    if top.is_joker:
        raise Refusal(_("In this lesson, top needs a word and an ink, so it cannot be a joker. Choose another card."))
    return top


def printed(words: Sequence[str], inks: Sequence[str]) -> list[ColourCard]:
    """Each word once in each ink, word by word."""
    return [ColourCard(f"{word}/{ink}") for word, ink in odds.space(words, inks)]


def some_top(rng: Random, deck: Deck) -> ColourCard:
    return rng.choice([card for card in deck if card.word != card.ink])


def some_pile(rng: Random, deck: Deck, top: ColourCard, fit: int, size: int) -> list[ColourCard]:
    """So many cards, of which `fit` fit the top card. None is a joker."""
    rest = [card for card in dict.fromkeys(deck) if card != top and not card.is_joker]
    fitting, others = ([card for card in rest if card.fits(top) == fits] for fits in (True, False))
    return shuffled(rng, rng.sample(fitting, fit) + rng.sample(others, size - fit))
