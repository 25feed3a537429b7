"""Cards, hands and decks. A card is its own text, so `card == "orange/blue"` and it goes into JSON as it is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Self, TypeVar

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art.inks import INKS
from cardlib.art.markup import as_output
from cardlib.errors import Refusal, Unreadable
from cardlib.locale import _

COLOURS = tuple(INKS)
PRIMARIES = frozenset({"red", "yellow", "blue"})
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
LEVELS = ("beginner", "initiate", "experienced")
MOST_CARDS = 2000


def whole(value: object, name: str, least: int, most: int) -> int:
    """A setting that must be a whole number within bounds."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        message = _("{name} must be a whole number from {least} to {most}, not {value}.")
        raise Refusal(message.format(name=name, least=least, most=most, value=repr(value)[:40]))
    return int(value)


def one_of(value: object, name: str, choices: Sequence[str]) -> str:
    """A setting that must be one of a few words."""
    if not isinstance(value, str) or value not in choices:
        message = _("{name} must be one of {choices}, not {value}.")
        raise Refusal(message.format(name=name, choices=", ".join(choices), value=repr(value)[:40]))
    return value


def pick_colours(colours: int | Iterable[str], among: Sequence[str] = COLOURS) -> tuple[str, ...]:
    """Colours given by name, or by how many to take from the start of `among`."""
    if not isinstance(colours, Iterable):
        return tuple(among[: whole(colours, "colours", 1, len(among))])
    names = tuple(one_of(name, "colours", COLOURS) for name in ([colours] if isinstance(colours, str) else colours))
    if not names or len(set(names)) < len(names):
        raise Refusal(_("Name at least one colour, and each colour only once."))
    return names


class Card(str):
    """What the cards of both games share."""

    @property
    def name(self) -> str:
        """The card in words, in the current language."""
        raise NotImplementedError

    def picture(self) -> Markup:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return as_output(faces.row([self.picture()]))


class ColourCard(Card):
    """A Color Addict card: `ColourCard("orange/blue")` is the word ORANGE in blue ink."""

    word: str | None
    ink: str | None
    colours: frozenset[str]

    def __new__(cls, text: str) -> Self:
        if isinstance(text, cls):
            return text
        card = super().__new__(cls, str(text).strip().lower())
        word, _slash, ink = card.partition("/")
        if card == "joker":
            card.word, card.ink, card.colours = None, None, frozenset()
        elif word in INKS and ink in INKS:
            card.word, card.ink, card.colours = word, ink, frozenset({word, ink})
        else:
            message = _("{text} is not a card. Write word/ink, such as orange/blue, or joker.")
            raise Unreadable(message.format(text=repr(text)[:40]))
        return card

    @property
    def is_joker(self) -> bool:
        return self.word is None

    def fits(self, top: str) -> bool:
        """Whether this card may cover `top`. A joker on top is one that was turned up, and takes any card."""
        under = top if isinstance(top, ColourCard) else ColourCard(top)
        return self.word is None or under.word is None or not self.colours.isdisjoint(under.colours)

    def ways(self, top: str) -> list[tuple[str, str, str]]:
        """Which of the four ways link it to `top`: (its "word" or "ink", the top's, the colour)."""
        under = ColourCard(top)
        return [
            (mine, theirs, colour)
            for theirs, other in (("word", under.word), ("ink", under.ink))
            for mine, colour in (("word", self.word), ("ink", self.ink))
            if colour and colour == other
        ]

    @property
    def name(self) -> str:
        return faces.word_card_name(self.word, self.ink) if self.word and self.ink else _("joker")

    def picture(self) -> Markup:
        return faces.word_card(self.word, self.ink) if self.word and self.ink else faces.joker()


class PlayingCard(Card):
    """A card of the ordinary pack: `PlayingCard("10H")`."""

    rank: str
    suit: str

    def __new__(cls, text: str) -> Self:
        if isinstance(text, cls):
            return text
        card = super().__new__(cls, str(text).strip().upper())
        card.rank, card.suit = card[:-1], card[-1:]
        if card.rank not in RANKS or card.suit not in SUITS:
            message = _("{text} is not a card. Write its rank and suit, such as AS, 10H or QD.")
            raise Unreadable(message.format(text=repr(text)[:40]))
        return card

    @property
    def order(self) -> tuple[int, str]:
        """Sorts a hand by rank, aces last, and then by suit."""
        return RANKS.index(self.rank), self.suit

    @property
    def name(self) -> str:
        return faces.playing_card_name(self.rank, self.suit)

    def picture(self) -> Markup:
        return faces.playing_card(self.rank, self.suit)


JOKER = ColourCard("joker")
PACK = tuple(PlayingCard(rank + suit) for rank in RANKS for suit in SUITS)

C = TypeVar("C", bound=Card)


class Hand(list[C]):
    """A list of cards that draws itself in a notebook. A dict gives so many of each."""

    def __init__(self, cards: Iterable[C] = ()) -> None:
        super().__init__(Counter(cards).elements() if isinstance(cards, dict) else cards)

    def _repr_html_(self) -> str:
        return as_output(faces.row(card.picture() for card in self))


class Deck(tuple[ColourCard, ...]):
    """A Color Addict deck: `Deck.standard()`, or `Deck(["red/blue", "joker", ...])` for your own."""

    def __new__(cls, cards: Iterable[str]) -> Self:
        read: list[ColourCard] = []
        if isinstance(cards, Mapping):
            copies = [(card, whole(count, _("A card's count"), 0, MOST_CARDS)) for card, count in cards.items()]
            cards = (card for card, count in copies for _copy in range(count))
        for card in cards:
            if len(read) == MOST_CARDS:
                raise Refusal(_("A deck may hold at most {n} cards.", n=MOST_CARDS))
            read.append(ColourCard(card))
        return super().__new__(cls, read)

    @staticmethod
    def standard(colours: int | Iterable[str] = 10, jokers: int = 10) -> "Deck":
        """Each word once in each ink, and the jokers."""
        return _standard(pick_colours(colours), whole(jokers, "jokers", 0, 100))

    @staticmethod
    def of(
        deck: Iterable[str] | None = None,
        colours: int | Iterable[str] | None = None,
        jokers: int | None = None,
    ) -> "Deck":
        """The deck meant by the three settings that games and questions share."""
        if deck is None:
            return Deck.standard(10 if colours is None else colours, 10 if jokers is None else jokers)
        if colours is not None or jokers is not None:
            raise Refusal(_("Give either a deck, or colours and jokers, but not both."))
        return deck if isinstance(deck, Deck) else Deck(deck)

    def at(self, level: str) -> "Deck":
        """The cards used at a level: `beginner` keeps the words red, blue, yellow and green."""
        if one_of(level, "level", LEVELS) == "beginner":
            return Deck(card for card in self if card.word in COLOURS[:4])
        return self

    @property
    def colours(self) -> tuple[str, ...]:
        """Every colour that is a word or an ink here."""
        used = frozenset().union(*(card.colours for card in self))
        return tuple(colour for colour in COLOURS if colour in used)

    def counts(self) -> Counter[ColourCard]:
        return Counter(self)

    def _repr_html_(self) -> str:
        return Hand(self)._repr_html_()


@lru_cache(maxsize=32)
def _standard(colours: tuple[str, ...], jokers: int) -> Deck:
    return Deck([f"{word}/{ink}" for word in colours for ink in colours] + [JOKER] * jokers)
