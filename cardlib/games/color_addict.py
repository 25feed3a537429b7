"""Color Addict: be first to get rid of your cards, by matching a colour as word or as ink.

Events: `play` (the card, and the colours that link it or that its joker names), `draw` and `refill` (secret),
`pass`, `deadlock` (the new top card, and how many were turned), and the endings `out` and `blocked`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.errors import Refusal, Unreadable
from cardlib.games.cards import COLOURS, JOKER, MOST_CARDS, ColourCard, Deck, Hand, whole
from cardlib.games.game import Event, Game, Move, Shuffle
from cardlib.locale import _, ngettext

HAND = 3


def _colour(text: str) -> str:
    if text not in COLOURS:
        raise Unreadable(_("{text} is not a colour.", text=repr(text)[:40]))
    return text


@dataclass(frozen=True)
class ColorAddictView:
    """What one seat knows."""

    seat: int
    turn: int | None
    level: str
    deck: Deck  # the list of cards in play, not their order
    colours: tuple[str, ...]
    hand: Hand[ColourCard]
    top: ColourCard
    named: str | None  # the colour announced for a joker on top
    to_match: ColourCard  # the top, with a named joker read as its colour in its own ink
    centre: tuple[ColourCard, ...]  # bottom first; all were played face up
    hand_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    def top_picture(self) -> Markup:
        return faces.joker(self.named) if self.top.is_joker else self.top.picture()

    def _repr_html_(self) -> str:
        hand = faces.row((card.picture() for card in self.hand), _("Hand of seat {n}", n=self.seat))
        return str(faces.row([self.top_picture()], _("Top card")) + hand)


class ColorAddict(Game):
    """One game. `colours` and `jokers` change the standard deck; `deck` replaces it.

    With `cards`, each player is dealt at most so many, and the rest stay in the box.
    """

    key = "color-addict"
    title = "Color Addict"
    verbs: ClassVar = {"play": ColourCard, "joker": _colour, "draw": None, "pass": None}

    def __init__(
        self,
        players: int = 2,
        level: str = "initiate",
        seed: int | str | None = None,
        *,
        shuffle: Shuffle | None = None,
        deck: Iterable[str] | None = None,
        colours: int | Iterable[str] | None = None,
        jokers: int | None = None,
        cards: int | None = None,
    ) -> None:
        super().__init__(players, seed, shuffle)
        self._box = Deck.of(deck, colours, jokers)
        self.level, self.deck = level, self._box.at(level)
        self.colours = self.deck.colours
        if len(self.deck) < (HAND + 1) * self.players:
            message = ngettext(
                "This deck has {n} card at this level, and {players} players need at least {least}.",
                "This deck has {n} cards at this level, and {players} players need at least {least}.",
                len(self.deck),
                players=players,
                least=(HAND + 1) * self.players,
            )
            raise Refusal(message)
        if not self.colours:
            raise Refusal(_("A deck needs some cards that are not jokers."))
        self.cards = None if cards is None else whole(cards, "cards", HAND + 1, MOST_CARDS)
        shuffled = self._shuffled(self.deck)
        dealt = [shuffled[seat :: self.players][: self.cards] for seat in range(self.players)]
        self.hands = [share[:HAND] for share in dealt]
        self.piles = [share[HAND:] for share in dealt]  # index 0 is the top
        self.centre = [self.piles[-1].pop(0)]  # the last is the top
        self.named: str | None = None
        self.deadlocked = False
        if level == "experienced":
            self.turn = None

    @property
    def options(self) -> dict[str, Any]:
        own = {} if self._box == Deck.standard() else {"deck": [str(card) for card in self._box]}
        quick = {"cards": self.cards} if self.cards else {}
        return {"players": self.players, "level": self.level, **own, **quick}

    @property
    def top(self) -> ColourCard:
        return self.centre[-1]

    @property
    def to_match(self) -> ColourCard:
        return ColourCard(f"{self.named}/{self.named}") if self.named else self.top

    def view(self, seat: int) -> ColorAddictView:
        seat = self._seat(seat)
        return ColorAddictView(
            seat=seat,
            turn=self.turn,
            level=self.level,
            deck=self.deck,
            colours=self.colours,
            hand=Hand(self.hands[seat]),
            top=self.top,
            named=self.named,
            to_match=self.to_match,
            centre=tuple(self.centre),
            hand_sizes=tuple(map(len, self.hands)),
            pile_sizes=tuple(map(len, self.piles)),
            events=tuple(self._witnessed[seat]),
        )

    def _fitting(self, seat: int) -> list[ColourCard]:
        top = self.to_match
        return [card for card in self.hands[seat] if card.fits(top)]

    def _moves(self, seat: int) -> Iterator[str]:
        fitting = self._fitting(seat)
        for card in fitting:
            yield from [f"joker {colour}" for colour in self.colours] if card.is_joker else [f"play {card}"]
        if not fitting and self.piles[seat]:
            yield "draw"
        elif not fitting and self.turn is not None:
            yield "pass"

    def _why_not(self, move: Move, seat: int) -> str:
        if move.kind in ("draw", "pass"):
            if self._fitting(seat):
                return _("One of your cards fits, so you must play it.")
            if self.piles[seat]:
                return _("You still have a pile, so draw a card.")
            return _("Your pile is empty.") if self.turn is not None else _("Wait for a top card that you can follow.")
        card = JOKER if move.kind == "joker" else ColourCard(move.target)
        if card not in self.hands[seat]:
            return _("That card is not in your hand: {card}.", card=card.name)
        if card.is_joker:
            return _("A joker must name one of this deck's colours, as in: joker {colour}.", colour=self.colours[0])
        return _("{card} has no colour in common with {top}.", card=card.name, top=self.to_match.name)

    def _apply(self, move: Move, seat: int) -> None:
        hand, pile = self.hands[seat], self.piles[seat]
        if move == "draw":
            self._draw(seat, "draw")
        elif move == "pass":
            self._tell(Event("pass", seat))
        else:
            card = JOKER if move.kind == "joker" else ColourCard(move.target)
            covered = self.to_match
            links = tuple(dict.fromkeys(colour for *_parts, colour in card.ways(covered)))
            self.named = move.target if card.is_joker else None
            hand.remove(card)
            self.centre.append(card)
            self._tell(Event("play", seat, (card,), (self.named,) if self.named else links, covered=covered))
            if len(hand) < HAND and pile:
                self._draw(seat, "refill")
        if not hand and not pile:
            self._tell(Event("out", seat))
            self._end("out", [int(other == seat) for other in range(self.players)])
            return
        if self.turn is not None:
            self.turn = (seat + 1) % self.players
        if not any(self.piles) and not self._anyone_fits():
            self._break_deadlock()

    def _draw(self, seat: int, kind: str) -> None:
        card = self.piles[seat].pop(0)
        self.hands[seat].append(card)
        self._tell(Event(kind, seat, (card,)), secret=True)

    def _anyone_fits(self) -> bool:
        return any(self._fitting(seat) for seat in range(self.players))

    def _break_deadlock(self) -> None:
        """Turn up the centre pile's bottom cards until somebody can play; failing that, the fewest cards win."""
        self.deadlocked, self.named = True, None
        for turned in range(1, len(self.centre) + 1):
            self.centre.append(self.centre.pop(0))
            if self._anyone_fits():
                self._tell(Event("deadlock", cards=(self.top,), count=turned))
                return
        fewest = min(map(len, self.hands))
        self._tell(Event("blocked"))
        self._end("blocked", [int(len(hand) == fewest) for hand in self.hands])
