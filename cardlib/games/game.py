"""What both games share: moves, events, shuffling, and the one way to make a move."""

import copy
import random
import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Self, TypeVar

from cardlib.errors import IllegalMove, Refusal, Unreadable, UnreadableMove
from cardlib.games.cards import whole
from cardlib.locale import _

RECORD_FORMAT = 1

T = TypeVar("T", bound=str)
Shuffle = Callable[[list[Any]], object]


class Move(str):
    """A move is its own text, such as "play orange/blue", with a `kind` and, for some, a `target`."""

    @property
    def kind(self) -> str:
        return self.partition(" ")[0]

    @property
    def target(self) -> str:
        """The card, colour or seat that the move names, as text."""
        return self.partition(" ")[2]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Each game lists its kinds."""

    kind: str
    seat: int | None = None
    cards: tuple[Any, ...] = ()
    colours: tuple[str, ...] = ()
    victim: int | None = None
    count: int = 0
    covered: Any = None  # what a played card had to match


def read_seed(seed: int | str | None) -> int | str:
    """The given seed as plain data, or a new one that nobody could guess."""
    if seed is None:
        return secrets.token_hex(16)
    if not isinstance(seed, Integral | str):
        raise Refusal(_("A seed is a whole number or some text."))
    return seed if isinstance(seed, str) else int(seed)


class Game(ABC):
    """One deal, played to its end. Its attributes hold every card: give players only `view(seat)`."""

    key: ClassVar[str]  # its name in records and addresses
    title: ClassVar[str]
    verbs: ClassVar[dict[str, Callable[[str], object] | None]]  # each kind of move, and how its target is read

    def __init__(self, players: int, seed: int | str | None, shuffle: Shuffle | None) -> None:
        self.players = whole(players, "players", 2, 6)
        if seed is not None and shuffle is not None:
            raise Refusal(_("Give either a seed or a shuffle, but not both."))
        self.seed = read_seed(seed)
        self.turn: int | None = 0
        self.over = False
        self.winners: list[int] = []
        self.scores = [0] * self.players
        self.ending: str | None = None
        self.history: list[tuple[int, Move]] = []
        self._shuffle = shuffle
        self._shuffles: list[tuple[str, ...]] = []
        self._witnessed: list[list[Event]] = [[] for _seat in range(self.players)]

    @property
    @abstractmethod
    def options(self) -> dict[str, Any]:
        """The settings, as plain data that would deal another game under the same rules."""

    @abstractmethod
    def view(self, seat: int) -> Any:
        """All that this seat may know, and no more."""

    @abstractmethod
    def _moves(self, seat: int) -> Iterable[str]:
        """The legal moves of a seat that may act."""

    @abstractmethod
    def _why_not(self, move: Move, seat: int) -> str:
        """The reason why a move is not among them."""

    @abstractmethod
    def _apply(self, move: Move, seat: int) -> None:
        """Make a legal move."""

    def moves(self, seat: int | None = None) -> list[Move]:
        """The legal moves, each once. Name the seat where there are no turns."""
        if self.over:
            return []
        seat = self._actor(seat)
        if self.turn not in (None, seat):
            return []
        return [Move(move) for move in dict.fromkeys(self._moves(seat))]

    def check(self, move: str, seat: int | None = None) -> Move:
        """The move in its standard spelling, or IllegalMove with the reason."""
        read = self.read_move(move)
        if self.over:
            raise IllegalMove(_("The game is over."))
        seat = self._actor(seat)
        if self.turn not in (None, seat):
            raise IllegalMove(_("It is not your turn."))
        if read not in self._moves(seat):
            raise IllegalMove(self._why_not(read, seat))
        return read

    def play(self, move: str, seat: int | None = None) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        checked = self.check(move, seat)
        seat = self._actor(seat)
        self._apply(checked, seat)
        self.history.append((seat, checked))

    @classmethod
    def read_move(cls, text: str) -> Move:
        kind, *targets = str(text).lower().split() or [""]
        reader = cls.verbs.get(kind)
        if kind not in cls.verbs or len(targets) != (reader is not None):
            message = _("{text} is not a move. Moves start with one of: {kinds}.")
            raise UnreadableMove(message.format(text=repr(text)[:40], kinds=", ".join(cls.verbs)))
        try:
            return Move(f"{kind} {reader(targets[0])}" if reader else kind)
        except Unreadable as error:
            raise UnreadableMove(str(error)) from None

    def record(self) -> dict[str, Any]:
        """The game so far as plain JSON data, for `cardlib.replay`. It shows every hidden card."""
        return {
            "format": RECORD_FORMAT,
            "game": self.key,
            "options": self.options,
            "seed": self.seed,
            "shuffles": [[str(card) for card in order] for order in self._shuffles],
            "moves": [[seat, str(move)] for seat, move in self.history],
        }

    def witnessed(self, seat: int) -> Sequence[Event]:
        """The events of that seat's view. Later ones are added to it."""
        return self._witnessed[seat]

    def call_time(self, scores: list[int]) -> None:
        """Stop between two turns. The record is that of a game which was not finished."""
        self._tell(Event("time"))
        self._end("time", scores)

    def copy(self) -> Self:
        """A game that can be played on without touching this one."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list):
                setattr(twin, name, [item.copy() if isinstance(item, list) else item for item in value])
        return twin

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.over else f"after {len(self.history)} moves"
        return f"<{self.title} for {self.players} players, {state}>"

    def _repr_html_(self) -> str:
        """The table as the seat to move sees it."""
        return str(self.view(self.turn or 0)._repr_html_())

    def _actor(self, seat: int | None) -> int:
        if seat is None and self.turn is None:
            raise IllegalMove(_("There are no turns at this level, so name the seat."))
        try:
            return self._seat(self.turn if seat is None else seat)
        except Refusal as error:
            raise IllegalMove(str(error)) from None

    def _seat(self, seat: object) -> int:
        if type(seat) is int and 0 <= seat < self.players:  # `whole` is slow for something done at every move
            return seat
        return whole(seat, "seat", 0, self.players - 1)

    def _shuffled(self, cards: Iterable[T]) -> list[T]:
        before = list(cards)
        if self._shuffle is None:
            # Sorting on random() keeps a seed's deal the same in every Python; random.shuffle makes no such promise.
            rng = random.Random(f"{self.seed}:{len(self._shuffles)}")
            after = sorted(before, key=lambda _card: rng.random())
        else:
            after = before.copy()
            self._shuffle(after)
            if Counter(after) != Counter(before):
                raise Refusal(_("A shuffle may only reorder the cards that it is given."))
            originals = {card: card for card in before}  # a stacked deck may be written as plain text
            after = [originals[card] for card in after]
        self._shuffles.append(tuple(after))
        return after

    def _tell(self, event: Event, secret: bool = False) -> None:
        """Let the table see an event. Only its own seat sees the cards of a secret one."""
        public = Event(event.kind, event.seat) if secret else event
        for seat, events in enumerate(self._witnessed):
            events.append(event if seat == event.seat else public)

    def _end(self, ending: str, scores: list[int]) -> None:
        self.over, self.turn, self.ending, self.scores = True, None, ending, scores
        self.winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
