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
from cardlib.lazy import offering
from cardlib.locale import set_language

# Loaded on first use, so that a game's kernel does not pay for NumPy or a spreadsheet reader.
_FUNCTIONS = {
    "cardlib.simulation": ["simulate"],
    "cardlib.exercises.numbers.reader": ["read_number"],
    "cardlib.lists": ["load_deck"],
    "cardlib.coach.turns": ["turns"],
    "cardlib.coach.bot_games": ["bot_games"],
    "cardlib.classroom.class_games": ["saved_games"],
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
    return offering(__name__, _FUNCTIONS)(name)


def __dir__() -> list[str]:
    return sorted([*__all__, *_MODULES, *(name for names in _FUNCTIONS.values() for name in names)])
