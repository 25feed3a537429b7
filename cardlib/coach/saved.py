"""A game as a file: its record, with the reviewer's seat and the names, and without the seed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardlib.errors import Refusal, Unreadable
from cardlib.games.cards import whole
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import Game
from cardlib.games.records import replay
from cardlib.locale import _, number

MOST_BYTES = 500_000
MOST_MOVES = 2000
MOST_CARDS = 400  # in a Color Addict deck: the work grows with the square of its size
LONGEST_NAME = 40


@dataclass(frozen=True)
class Saved:
    game: Game
    seat: int
    names: tuple[str, ...]  # by seat; "" for one that has none
    stood_in: tuple[int, ...] = ()  # the places in the game's history of the moves that a bot made for a person

    @staticmethod
    def of(record: Any, seat: Any = 0, names: Any = None) -> "Saved":
        """Check a record and what goes with it."""
        if isinstance(record, dict) and "match" in record:
            raise Unreadable(_("This is a whole match. Review one of its games at a time."))
        if isinstance(record, dict) and isinstance(record.get("moves"), list) and len(record["moves"]) > MOST_MOVES:
            raise Unreadable(_("A game can be reviewed if it has at most {n} moves.", n=number(MOST_MOVES)))
        game = replay(record)
        if isinstance(game, ColorAddict) and len(game.deck) > MOST_CARDS:
            raise Unreadable(_("A game can be reviewed if its deck has at most {n} cards.", n=MOST_CARDS))
        if names is None:
            names = [""] * game.players
        try:
            if not isinstance(names, list | tuple) or [type(name) for name in names] != [str] * game.players:
                raise Refusal(_("It must have one name for each seat."))
            stood_in = record.get("stood_in", [])
            if not isinstance(stood_in, list) or any(step not in range(len(game.history)) for step in stood_in):
                raise Refusal(_("Its list of a stand-in’s moves does not fit the game."))
            return Saved(game, whole(seat, "seat", 0, game.players - 1), _tidy(names), tuple(stood_in))
        except Refusal as error:
            raise Unreadable(_("This record is damaged. {reason}", reason=error)) from None

    @staticmethod
    def read(content: bytes) -> "Saved":
        if len(content) > MOST_BYTES:
            raise Unreadable(_("This file is too large for a game: the limit is {n} kB.", n=MOST_BYTES // 1000))
        try:
            data = json.loads(content)  # finds out UTF-8, UTF-16 and their marks by itself
        except (ValueError, RecursionError):
            message = _(
                "This file is not a game, is damaged, or is not UTF-8. Choose one saved with “Download this game”."
            )
            raise Unreadable(message) from None
        extras = data if isinstance(data, dict) else {}
        return Saved.of(data, extras.get("seat", 0), extras.get("names"))

    def record(self) -> dict[str, Any]:
        """A match's seed would give away its later deals, so it is left out."""
        record = {**self.game.record(), "seed": None}
        if self.stood_in:
            record["stood_in"] = list(self.stood_in)
        return record

    def write(self) -> bytes:
        return json.dumps({**self.record(), "seat": self.seat, "names": self.names}).encode()


def _tidy(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(" ".join(name.encode(errors="replace").decode().split())[:LONGEST_NAME] for name in names)
