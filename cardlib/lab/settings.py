"""A question's settings, read from text as a link or the command line gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardlib.errors import Refusal
from cardlib.games.books import MOST_PACKS, SEQUENCES, colour_cards
from cardlib.games.cards import MOST_CARDS, ColourCard, Deck, PlayingCard, one_of, whole
from cardlib.lab.cases import MOST_DEALT
from cardlib.locale import _
from cardlib.odds.steals import MOST_SEATS
from cardlib.odds.weights import some

NOTHING = "-"  # a seat that shows no colour card
_LONGEST = 16 * MOST_CARDS


@dataclass(frozen=True)
class LabSettings:
    """Each setting is checked when it is read. One that is absent has its usual value."""

    texts: Mapping[str, str]
    house_deck: Deck

    def text(self, name: str, usual: str = "") -> str:
        value = self.texts.get(name, usual)
        if len(value) > _LONGEST:
            raise Refusal(_("{name} is too long.", name=name))
        return value.strip()

    def words(self, name: str, usual: str = "") -> list[str]:
        return [str(word) for word in some(self.text(name, usual), name)]

    def number(self, name: str, usual: int, least: int, most: int) -> int:
        return whole(as_number(self.text(name, str(usual))), name, least, most)

    @property
    def level(self) -> str:
        return self.text("level", "initiate")

    @property
    def deck(self) -> Deck:
        """The Color Addict cards in play: the house deck, unless colours or jokers are set."""
        deck = self.house_deck
        if "colours" in self.texts or "jokers" in self.texts:
            names = self.words("colours", "10")
            count = as_number(names[0]) if len(names) == 1 else None
            deck = Deck.standard(count if isinstance(count, int) else names, self.number("jokers", 10, 0, 100))
        if not deck.at(self.level).colours:
            raise Refusal(_("A deck needs some cards that are not jokers."))
        return deck.at(self.level)

    @property
    def top(self) -> str:
        usual = next(card for card in ("orange/blue", "red/blue", *self.deck) if card in self.deck)
        return " ".join(self.text("top", usual).lower().split())

    def colour_hand(self, name: str) -> list[ColourCard]:
        return [ColourCard(word) for word in self.words(name)]

    def playing_hand(self, name: str) -> list[PlayingCard]:
        return [PlayingCard(word) for word in self.words(name)]

    @property
    def packs(self) -> int:
        return self.number("packs", 1, 1, MOST_PACKS)

    @property
    def pattern(self) -> tuple[int, ...]:
        parts = self.text("pattern").replace("-", " ").replace(",", " ").split()
        return tuple(sorted((whole(as_number(part), "pattern", 1, MOST_DEALT) for part in parts), reverse=True))

    @property
    def sequence(self) -> str:
        return one_of(self.text("sequence", "table"), "sequence", SEQUENCES)

    @property
    def seat(self) -> int:
        return self.number("seat", 0, 0, len(self.showing) - 1)

    @property
    def colour_cards(self) -> dict[str, int]:
        """From "6", "red,yellow,blue" or "red:8,blue:4", and `copies`."""
        words, copies = self.words("colours", "6"), self.number("copies", 8, 0, 100)
        if len(words) == 1 and isinstance(count := as_number(words[0]), int):
            return colour_cards(count, copies)
        pairs = [word.lower().partition(":") for word in words]
        counts = {name: whole(as_number(count) if colon else copies, name, 0, 100) for name, colon, count in pairs}
        return colour_cards(counts)

    @property
    def showing(self) -> list[str | None]:
        tops = self.colours("showing", "-,-,-")
        whole(len(tops), _("The number of seats"), 2, MOST_SEATS)
        return [None if top == NOTHING else top for top in tops]

    def colours(self, name: str, usual: str = "") -> list[str]:
        return [word.lower() for word in self.words(name, usual)]

    @property
    def opponents(self) -> list[int]:
        """Each opponent's books. One number stands for all of them."""
        held = [whole(as_number(word), "books", 0, 100) for word in self.words("books", "2")]
        return held * (len(self.showing) - 1) if len(held) == 1 else held


def as_number(text: str) -> int | str:
    """A whole number if the text is one. Anything else is left for `whole` to refuse."""
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else text
