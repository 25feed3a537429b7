"""Games as data: a record read turn by turn, and many records as columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from cardlib.errors import Refusal, Unreadable
from cardlib.games.books import Books
from cardlib.games.cards import ColourCard, whole
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import Event, Game, Move
from cardlib.games.records import reading, rewound
from cardlib.locale import _

SHARED_COLUMNS = {"game": int, "seat": int, "turn": int, "own": bool, "stacked": bool, "move": str, "held": int}
COLUMNS: dict[str, dict[str, type]] = {
    ColorAddict.key: SHARED_COLUMNS | {"hand": str, "top": str, "to_match": str, "fitting": int, "blocked": bool},
    Books.key: SHARED_COLUMNS | {"hand": str, "ace": bool, "books": int, "colours": str, "stolen": int},
}


@dataclass(slots=True)
class Turn:
    seat: int
    step: int  # the place of its first move in the game's history
    own: bool  # the person whose record this is made that move
    move: Move
    hand: tuple[Any, ...]  # before the move, like `top` and `to_match`
    top: ColourCard | None
    to_match: ColourCard | None
    events: list[Event]  # as that seat saw them

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    @property
    def blocked(self) -> bool:
        """In Color Addict."""
        return self.move in ("draw", "pass")

    @property
    def colours(self) -> list[str]:
        """The colour cards that were turned."""
        return [event.colours[0] for event in self.of_kind("colour")]

    @property
    def stolen(self) -> int:
        return sum(event.count for event in self.of_kind("steal"))


@dataclass(frozen=True)
class Played:
    """A game, finished or not, with its turns."""

    dealt: Any  # the game before its first move
    game: Game
    turns: list[Turn]
    first_hand: list[Any]  # of the person whose record this is, unless they took the seat in mid-game
    stacked: bool

    @staticmethod
    def of(record: Any) -> "Played":
        with reading(record):
            game, seat = rewound(record, 0), record.get("seat")
            dealt, own, turns = game.copy(), _own_steps(record), list[Turn]()
            for step, (mover, move) in enumerate(record["moves"]):
                _play(game, mover, move, step in own, turns)
            was_dealt = seat is not None and seat in record.get("dealt_to", [seat])
            first_hand = list(dealt.view(seat).hand) if was_dealt else []
            return Played(dealt, game, turns, first_hand, bool(record.get("stacked")))

    @property
    def own_turns(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.own]


def _own_steps(record: dict[str, Any]) -> set[int]:
    """A saved game lists them. A downloaded one names its seat, and the moves that a bot made there."""
    if "own" in record:
        return {whole(step, "own", 0, len(record["moves"]) - 1) for step in record["own"]}
    at_seat = {step for step, (seat, _move) in enumerate(record["moves"]) if seat == record.get("seat")}
    return at_seat - set(record.get("stood_in", ()))


def _play(game: Any, seat: int, move: str, own: bool, turns: list[Turn]) -> None:
    """Make a move, and note it in a new turn or in the one that is under way."""
    is_books = isinstance(game, Books)
    begins = not is_books or game.phase == "draw"
    top, to_match = (None, None) if is_books else (game.top, game.to_match)
    hand, witnessed = tuple(game.hands[seat]), game.witnessed(seat)
    before = len(witnessed)
    game.play(move, seat)
    if begins:
        turns.append(Turn(seat, len(game.history) - 1, own, game.history[-1][1], hand, top, to_match, []))
    turns[-1].events += witnessed[before:]


def rows(played: Played, number: int) -> Iterator[dict[str, Any]]:
    """One for each turn, with the game's `COLUMNS`."""
    taken = [0] * played.game.players
    for turn in played.turns:
        row = {
            "game": number,
            "seat": turn.seat,
            "turn": taken[turn.seat],
            "own": turn.own,
            "stacked": played.stacked,
            "move": turn.move.kind,
            "held": len(turn.hand),
            "hand": " ".join(turn.hand),
        }
        taken[turn.seat] += 1
        if turn.to_match:
            fitting = sum(card.fits(turn.to_match) for card in turn.hand)
            yield row | {"top": turn.top, "to_match": turn.to_match, "fitting": fitting, "blocked": turn.blocked}
        else:
            ace, books = bool(turn.of_kind("aces")), len(turn.of_kind("book"))
            yield row | {"ace": ace, "books": books, "colours": " ".join(turn.colours), "stolen": turn.stolen}


def _records(given: Any) -> list[Any]:
    """Those of a game or a match."""
    record = given.record() if hasattr(given, "record") else given
    is_match = isinstance(record, dict) and "match" in record and isinstance(record.get("games"), list)
    return record["games"] if is_match else [record]


def _each_played(games: Any) -> Iterator[Played]:
    if isinstance(games, dict | str | bytes) or not isinstance(games, Iterable):
        games = [games]
    for place, given in enumerate(games):
        try:
            yield from map(Played.of, _records(given))
        except Unreadable as error:
            raise Unreadable(_("games[{place}] cannot be read. {reason}", place=place, reason=error)) from None


def turns(games: Any) -> dict[str, Any]:
    """A dict of NumPy arrays with a row for each turn, from games, matches or their records, all of one game."""
    import numpy as np

    key, columns = None, {name: list[Any]() for kinds in COLUMNS.values() for name in kinds}
    for number, played in enumerate(_each_played(games)):
        if key not in (None, played.game.key):
            message = _("Game {n} is {title}, unlike those before it. Give games of one kind at a time.")
            raise Refusal(message.format(n=number, title=played.game.title))
        key = played.game.key
        for row in rows(played, number):
            for name, value in row.items():
                columns[name].append(value)
    kinds = COLUMNS[key] if key else COLUMNS[ColorAddict.key] | COLUMNS[Books.key]
    return {name: np.array(columns[name], dtype=kind) for name, kind in kinds.items()}
