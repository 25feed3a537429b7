"""Turning a record back into its game or match."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardlib.errors import Refusal, Unreadable
from cardlib.games.books import Books
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import RECORD_FORMAT, Game, read_seed
from cardlib.games.match import Match
from cardlib.locale import _

GAMES: dict[str, type[Game]] = {game.key: game for game in (ColorAddict, Books)}


def replay(record: dict[str, Any], moves: int | None = None) -> Any:
    """The game or match of a `record()`, ready to be played on. `moves` stops a game after that many."""
    with reading(record):
        return _match(record) if "match" in record else _game(record, moves)


@contextmanager
def reading(record: Any) -> Iterator[None]:
    """Whatever is wrong with a record becomes `Unreadable`."""
    if not isinstance(record, dict) or not isinstance(record.get("format"), int):
        raise Unreadable(_("This is not the record of a game."))
    if record["format"] > RECORD_FORMAT:
        raise Unreadable(_("This record comes from a newer cardlib. Update cardlib to open it."))
    try:
        yield
    except Refusal as error:
        raise Unreadable(_("This record is damaged. {reason}", reason=error)) from None
    except (LookupError, TypeError, ValueError):
        reason = _("A part of it is missing or has the wrong form.")
        raise Unreadable(_("This record is damaged. {reason}", reason=reason)) from None


def _game(record: dict[str, Any], moves: int | None = None) -> Game:
    game = rewound(record, moves)
    game.seed, game._shuffle = read_seed(record.get("seed")), None
    return game


def rewound(record: dict[str, Any], moves: int | None) -> Game:
    """The game after so many moves, to be stepped through its own history: it shuffles as the real one did."""
    orders = list(record["shuffles"])

    def recorded(cards: list[Any]) -> None:
        cards[:] = orders.pop(0)

    game = GAMES[record["game"]](**record["options"], seed=None, shuffle=recorded)
    for seat, move in record["moves"][:moves]:
        game.play(move, seat)
    return game


def _match(record: dict[str, Any]) -> Match:
    first, *later = (_game(game) for game in record["games"])
    match = Match(type(first), **record["match"], **first.options)
    match.games[0] = first
    for game in later:
        if match.next_round().options != game.options:
            raise Refusal(_("Its rounds were played under different rules."))
        match.games[-1] = game
    return match
