"""From a card's text to the card, and to its picture."""

from contextlib import suppress
from typing import Any

from cardlib.art import cards as faces
from cardlib.art.inks import INKS
from cardlib.errors import Unreadable
from cardlib.games.cards import Card, ColourCard, PlayingCard


def card_from(text: str) -> str:
    """The card that "red/blue" or "10H" stands for, or `Unreadable`. A colour card of Books is just its colour."""
    if text in INKS:
        return text
    return ColourCard(text) if "/" in text or text == "joker" else PlayingCard(text)


def as_card(thing: Any) -> Any:
    """A card in place of its own text. Anything else stays as it is, even "as", which `card_from` takes for an ace."""
    with suppress(Unreadable):
        if type(thing) is str and (card := card_from(thing)) == thing:
            return card
    return thing


def card_picture(thing: Any) -> Any:
    """The picture of a card, or of the card that some text stands for. Anything else stays as it is."""
    with suppress(Unreadable):
        if isinstance(thing, str):
            card = card_from(thing)
            return card.picture() if isinstance(card, Card) else faces.colour_card(card)
    return thing
