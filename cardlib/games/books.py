"""Books: a rummy in which colour cards let you steal the books that others have laid.

Events: `draw` (secret), `take`, `discard`, `aces` (drawn and discarded), `reshuffle` (the cards of the new
pile, sorted), `book`, `colour`, `no_colour` (an empty stack), `run` (the books it earns), `primaries`,
`steal` (the victim, and the books' cards), `lapse`, and the endings `out`, `dry` and `stalled`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, Literal

from cardlib.art import cards as faces
from cardlib.errors import Refusal, Unreadable
from cardlib.games.cards import (
    COLOURS,
    PACK,
    PRIMARIES,
    RANKS,
    Hand,
    PlayingCard,
    one_of,
    pick_colours,
    whole,
)
from cardlib.games.game import Event, Game, Move, Shuffle
from cardlib.locale import _

HAND = 10
PATIENCE = 25  # turns a player without a book, after which the round has stalled
MOST_PACKS = 6
SEQUENCES = ("table", "time")
SCORINGS = ("out", "all")

Book = tuple[PlayingCard, ...]
Reward = int | Literal["all"]
ColourSetting = int | Iterable[str] | Mapping[str, int] | None


def colour_cards(colours: ColourSetting = None, copies: int = 8) -> dict[str, int]:
    """How many colour cards there are of each colour: `copies` of some colours, or a count for each."""
    if isinstance(colours, Mapping):
        return {colour: whole(colours[colour], colour, 0, 100) for colour in pick_colours(list(colours))}
    order = tuple(dict.fromkeys(("red", "yellow", "blue", *COLOURS)))
    return dict.fromkeys(pick_colours(6 if colours is None else colours, order), whole(copies, "copies", 0, 100))


def packs_for(players: int, packs: int | None = None) -> int:
    if packs is None:
        return players // 2
    if whole(packs, "packs", 1, MOST_PACKS) == 1 and players > 4:
        raise Refusal(_("One pack is too few for {n} players.", n=players))
    return int(packs)


def reward_round_table(showing: Sequence[str | None], seat: int, colour: str) -> Reward:
    """What `seat` earns by turning `colour` over, when `showing` are the top colour cards just before."""
    others = [*showing[seat + 1 :], *showing[:seat]]
    if {colour, *others} >= PRIMARIES and not set(showing) >= PRIMARIES:
        return "all"
    neighbours = sum(len(list(takewhile(lambda top: top == colour, way))) for way in (others, others[::-1]))
    return min(neighbours, len(others), 3)


def reward_in_time(turned: Sequence[str], colour: str) -> Reward:
    """What turning `colour` over earns, after the colour cards `turned` in this round by anyone."""
    if {*turned[-2:], colour} == PRIMARIES:
        return "all"
    return len(list(takewhile(lambda earlier: earlier == colour, turned[::-1][:3])))


def _victim(text: str) -> int:
    if not (text.isdecimal() and len(text) < 3):
        raise Unreadable(_("{text} is not the number of a seat.", text=repr(text)[:40]))
    return int(text)


@dataclass(frozen=True)
class BooksView:
    """What one seat knows."""

    seat: int
    turn: int | None
    phase: str  # "draw", "discard", "steal" or "over"
    owed: Reward  # the books still to be stolen in this phase
    sequence: str
    scoring: str
    packs: int
    colour_cards: dict[str, int]
    hand: Hand[PlayingCard]
    discards: tuple[PlayingCard, ...]  # bottom first; all were discarded face up
    pile_size: int
    hand_sizes: tuple[int, ...]
    books: tuple[tuple[Book, ...], ...]
    showing: tuple[str | None, ...]  # each seat's top colour card
    turned: tuple[str, ...]  # every colour card turned in this round, in order
    stack_sizes: tuple[int, ...]
    idle: int  # turns since a book was made
    events: tuple[Event, ...]

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def top(self) -> PlayingCard | None:
        return self.discards[-1] if self.discards else None

    @property
    def covered(self) -> list[str]:
        """The colour cards seen earlier and no longer showing."""
        return list((Counter(self.turned) - Counter(filter(None, self.showing))).elements())

    def _repr_html_(self) -> str:
        rows = [faces.row([self.top.picture()], _("Discard pile"))] if self.top else []
        for seat, (books, colour) in enumerate(zip(self.books, self.showing, strict=True)):
            pictures = [faces.colour_card(colour)] if colour else []
            pictures += [book[0].picture() for book in books]
            if pictures:
                rows.append(faces.row(pictures, _("Colour card and books of seat {n}", n=seat)))
        rows.append(faces.row((card.picture() for card in self.hand), _("Hand of seat {n}", n=self.seat)))
        return "".join(rows)


class Books(Game):
    """One round. `colours` and `copies` set the colour cards, as in `colour_cards`."""

    key = "books"
    title = "Books"
    verbs: ClassVar = {"draw": None, "take": None, "discard": PlayingCard, "steal": _victim}

    def __init__(
        self,
        players: int = 3,
        sequence: str = "table",
        scoring: str = "out",
        packs: int | None = None,
        seed: int | str | None = None,
        *,
        shuffle: Shuffle | None = None,
        colours: ColourSetting = None,
        copies: int = 8,
    ) -> None:
        super().__init__(players, seed, shuffle)
        n = self.players
        self.sequence = one_of(sequence, "sequence", SEQUENCES)
        self.scoring = one_of(scoring, "scoring", SCORINGS)
        self.packs = packs_for(n, packs)
        self.colour_cards = colour_cards(colours, copies)
        stack = self._shuffled(Counter(self.colour_cards).elements())
        cards = self._shuffled(PACK * self.packs)
        self.stacks = [stack[seat::n] for seat in range(n)]  # index 0 is the top
        self.hands = [cards[seat : HAND * n : n] for seat in range(n)]
        self.discards = [cards[HAND * n]]  # the last is the top
        self.pile = cards[HAND * n + 1 :]  # index 0 is the top
        self.books: list[list[Book]] = [[] for _seat in range(n)]
        self.showing: list[str | None] = [None] * n
        self.turned: list[str] = []
        self.phase = "draw"
        self.owed: Reward = 0
        self.idle = 0

    @property
    def options(self) -> dict[str, Any]:
        return {
            "players": self.players,
            "sequence": self.sequence,
            "scoring": self.scoring,
            "packs": self.packs,
            "colours": dict(self.colour_cards),
        }

    def view(self, seat: int) -> BooksView:
        seat = self._seat(seat)
        return BooksView(
            seat=seat,
            turn=self.turn,
            phase=self.phase,
            owed=self.owed,
            sequence=self.sequence,
            scoring=self.scoring,
            packs=self.packs,
            colour_cards=dict(self.colour_cards),
            hand=Hand(sorted(self.hands[seat], key=lambda card: card.order)),
            discards=tuple(self.discards),
            pile_size=len(self.pile),
            hand_sizes=tuple(map(len, self.hands)),
            books=tuple(map(tuple, self.books)),
            showing=tuple(self.showing),
            turned=tuple(self.turned),
            stack_sizes=tuple(map(len, self.stacks)),
            idle=self.idle,
            events=tuple(self._witnessed[seat]),
        )

    def _victims(self, seat: int) -> list[int]:
        return [other for other, books in enumerate(self.books) if books and other != seat]

    def _moves(self, seat: int) -> Iterator[str]:
        if self.phase == "draw":
            yield from ("draw", "take")
        elif self.phase == "discard":
            yield from (f"discard {card}" for card in self.hands[seat])
        else:
            yield from (f"steal {victim}" for victim in self._victims(seat))

    def _why_not(self, move: Move, seat: int) -> str:
        if self.phase == "draw":
            return _("First draw from the pile or take the top discard.")
        if self.phase == "steal":
            return _("Choose another player who has a book to steal.")
        if move.kind == "discard":
            return _("That card is not in your hand: {card}.", card=PlayingCard(move.target).name)
        return _("Now discard one card.")

    def _apply(self, move: Move, seat: int) -> None:
        if move == "draw":
            self._draw(seat)
        elif move == "take":
            self.hands[seat].append(self.discards.pop())
            self._tell(Event("take", seat, (self.hands[seat][-1],)))
            self.phase = "discard"
        elif move.kind == "discard":
            card = PlayingCard(move.target)
            self.hands[seat].remove(card)
            self.discards.append(card)
            self._tell(Event("discard", seat, (card,)))
            self.idle += 1
            self._settle(seat)
        else:
            self._steal(seat, int(move.target))
            self._settle(seat)

    def _draw(self, seat: int) -> None:
        if all(card.rank == "A" for card in self.pile):
            # The draw will run through what is left, so the discards become the cards beneath it.
            self.pile += self._shuffled(self.discards)
            self._tell(Event("reshuffle", cards=tuple(sorted(self.discards))))
            self.discards = []
        aces = tuple(takewhile(lambda card: card.rank == "A", self.pile))
        card, self.pile = self.pile[len(aces)], self.pile[len(aces) + 1 :]
        self.hands[seat].append(card)
        if aces:
            self.discards += aces
            self._tell(Event("aces", seat, aces))
        self._tell(Event("draw", seat, (card,)), secret=True)
        if aces:
            self.idle += 1
            self._settle(seat)
        else:
            self.phase = "discard"

    def _settle(self, seat: int) -> None:
        """Lay books one by one, stopping whenever a victim must be chosen; then end the turn."""
        while True:
            if self.owed and self._victims(seat):
                self.phase = "steal"
                return
            if self.owed:
                self._tell(Event("lapse", seat))
                self.owed = 0
            held = Counter(card.rank for card in self.hands[seat])
            rank = next((rank for rank in RANKS[:-1] if held[rank] >= 4), None)
            if rank is None:
                break
            self._lay(seat, rank)
        self._end_turn(seat)

    def _lay(self, seat: int, rank: str) -> None:
        book = tuple(sorted(card for card in self.hands[seat] if card.rank == rank)[:4])
        for card in book:
            self.hands[seat].remove(card)
        self.books[seat].append(book)
        self.idle = 0
        self._tell(Event("book", seat, book))
        if not self.stacks[seat]:
            self._tell(Event("no_colour", seat))
            return
        colour = self.stacks[seat].pop(0)
        if self.sequence == "table":
            self.owed = reward_round_table(self.showing, seat, colour)
        else:
            self.owed = reward_in_time(self.turned, colour)
        self.showing[seat] = colour
        self.turned.append(colour)
        self._tell(Event("colour", seat, colours=(colour,)))
        if self.owed == "all":
            self._tell(Event("primaries", seat))
        elif self.owed:
            self._tell(Event("run", seat, colours=(colour,), count=self.owed))

    def _steal(self, seat: int, victim: int) -> None:
        kept = 0 if self.owed == "all" else len(self.books[victim]) - 1
        self.books[victim], stolen = self.books[victim][:kept], self.books[victim][kept:]
        self.books[seat] += stolen
        self.owed = 0 if self.owed == "all" else self.owed - 1
        cards = tuple(card for book in stolen for card in book)
        self._tell(Event("steal", seat, cards, victim=victim, count=len(stolen)))

    def _end_turn(self, seat: int) -> None:
        scores = [len(books) for books in self.books]
        if not self.hands[seat]:
            ending = "out"
            if self.scoring == "out":
                scores = [score * (other == seat) for other, score in enumerate(scores)]
        elif all(card.rank == "A" for card in self.pile + self.discards):
            ending = "dry"
        elif self.idle >= PATIENCE * self.players:
            ending = "stalled"
        else:
            self.phase, self.turn = "draw", (seat + 1) % self.players
            return
        self.phase = "over"
        self._tell(Event(ending, seat if ending == "out" else None))
        self._end(ending, scores)
