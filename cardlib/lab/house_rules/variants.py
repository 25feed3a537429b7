"""House rules as a few plain settings, which a screen can offer and a link can carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from cardlib.errors import Refusal
from cardlib.games.books import MOST_PACKS, SCORINGS, SEQUENCES, Books, packs_for
from cardlib.games.cards import COLOURS, JOKER, LEVELS, Deck
from cardlib.games.game import Game
from cardlib.games.records import GAMES
from cardlib.lab.common import race
from cardlib.locale import _


@dataclass(frozen=True)
class Variant:
    """One set of rules. Color Addict's `colours` and `jokers` change `deck`, which may be a teacher's own."""

    game: str
    deck: Deck
    settings: dict[str, Any]

    @classmethod
    def usual(cls, game: str, deck: Deck) -> Self:
        if game == Books.key:
            own = {"packs": packs_for(3), "colours": 6, "copies": 8, "sequence": "table", "scoring": "out"}
            return cls(game, deck, {"players": 3, **own})
        own = {"colours": len(deck.colours), "jokers": deck.count(JOKER), "level": "initiate", "pace": "steady"}
        return cls(game, deck, {"players": 2, **own})

    @property
    def choices(self) -> dict[str, Sequence[Any]]:
        """What each setting may be. Some mixtures of them cannot be played, and `rules()` says why."""
        return {
            "players": range(2, 7),
            "packs": range(1, MOST_PACKS + 1),
            "colours": range(1, len(COLOURS if self.game == Books.key else self.deck.colours) + 1),
            "copies": range(1, 21),
            "jokers": range(max(30, self.deck.count(JOKER)) + 1),
            "sequence": SEQUENCES,
            "scoring": SCORINGS,
            "level": LEVELS,
            "pace": list(race.PACES),  # of seat 0 in the race; the others are steady
        }

    @property
    def racing(self) -> bool:
        return self.settings.get("level") == "experienced"

    def changed(self, name: object, value: object) -> Self:
        """The same but for one setting, given as itself or as text."""
        allowed = self.choices[name] if isinstance(name, str) and name in self.settings else ()
        found = [choice for choice in allowed if str(choice) == str(value)]
        if not found:
            raise Refusal(_("That is not one of the settings on offer."))
        settings = self.settings | {str(name): found[0]}
        if name == "players" and self.settings.get("packs") == packs_for(self.settings["players"]):
            settings["packs"] = packs_for(found[0])  # the usual number of packs stays the usual one
        return type(self)(self.game, self.deck, settings)

    def as_text(self) -> str:
        return "-".join(map(str, self.settings.values()))

    def from_text(self, text: str) -> Self:
        values = text.split("-")
        if len(values) != len(self.settings):
            raise Refusal(_("That is not one of the settings on offer."))
        variant = self
        for name, value in zip(self.settings, values, strict=True):
            variant = variant.changed(name, value)
        return variant

    def options(self) -> dict[str, Any]:
        """The game's own settings."""
        if self.game == Books.key:
            return dict(self.settings)
        kept = frozenset(self.deck.colours[: self.settings["colours"]])
        cards = [card for card in self.deck if not card.is_joker and card.colours <= kept]
        deck = Deck(cards + [JOKER] * self.settings["jokers"])
        return {"players": self.settings["players"], "level": self.settings["level"], "deck": deck}

    def paces(self) -> list[str] | None:
        return [self.settings["pace"]] + ["steady"] * (self.settings["players"] - 1) if self.racing else None

    def rules(self) -> Game:
        """A game dealt under these rules, or a refusal."""
        return GAMES[self.game](**self.options(), seed=0, shuffle=None)
