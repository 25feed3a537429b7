"""Learn probability by playing two real card games: Color Addict and Books."""

from importlib import import_module
from typing import Any

from cardlib.course import parts as _parts  # noqa: F401 - lets a notebook import `parts`
from cardlib.errors import IllegalMove, Refusal, Unreadable
from cardlib.games.books import Books
from cardlib.games.cards import ColourCard, Deck, Hand, PlayingCard
from cardlib.games.color_addict import ColorAddict
from cardlib.games.match import Match
from cardlib.games.records import replay
from cardlib.locale import set_language

# Loaded on first use, so that a game's kernel does not pay for NumPy or a spreadsheet reader.
_LAZY = {
    "simulate": "cardlib.simulation",
    "read_number": "cardlib.exercises.numbers.reader",
    "load_deck": "cardlib.lists",
}
_MODULES = ("exercises", "odds", "printing", "widgets")

__all__ = [
    "Books",
    "ColorAddict",
    "ColourCard",
    "Deck",
    "Hand",
    "IllegalMove",
    "Match",
    "PlayingCard",
    "Refusal",
    "Unreadable",
    "replay",
    "set_language",
]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"cardlib.{name}")
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module 'cardlib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted([*__all__, *_LAZY, *_MODULES])
