"""Games played one by one on the readable engine, which takes any bot."""

import random
import traceback
from collections.abc import Callable, Sequence

from cardlib.errors import IllegalMove, Refusal
from cardlib.games.books import Books, BooksView
from cardlib.games.bots import Bot
from cardlib.games.color_addict import ColorAddict, ColorAddictView
from cardlib.games.game import Game
from cardlib.lab.whole_games.runs import ENDINGS, REWARDS, Columns
from cardlib.locale import _


class BotError(Refusal):
    """A bot raised an error or moved illegally. `game` stands where it happened, and `seat` is the bot's."""

    def __init__(self, trouble: str, game: Game, seat: int) -> None:
        self.game, self.seat = game, seat
        lines = [trouble, _("This was seat {seat}, at move {n}.", seat=seat, n=len(game.history) + 1)]
        position = _position(game.view(seat)) | {_("Legal moves"): game.moves(seat)}
        for name, items in position.items():
            lines.append("  " + _("{name}: {items}", name=name, items=", ".join(map(str, items)) or "-"))
        super().__init__("\n".join(lines))


def _position(view: ColorAddictView | BooksView) -> dict[str, Sequence[object]]:
    if isinstance(view, ColorAddictView):
        top = f"{view.top} {view.named or ''}".strip()
        table: dict[str, Sequence[object]] = {_("Top card"): [top], _("Cards in each pile"): view.pile_sizes}
    else:
        table = {
            _("Top discard"): view.discards[-1:],
            _("Colour cards showing"): [colour or "-" for colour in view.showing],
            _("Books of each seat"): [len(books) for books in view.books],
        }
    return {_("Its hand"): view.hand, **table, _("Cards in each hand"): view.hand_sizes}


def _move(game: Game, seat: int, bot: Bot, rng: random.Random) -> None:
    view, moves, name = game.view(seat), game.moves(seat), getattr(bot, "__name__", type(bot).__name__)
    try:
        move = bot(view, moves, rng)
    except Exception as error:
        trouble = _("The bot {name} stopped with an error.", name=name) + f" {type(error).__name__}: {error}"
        # The first frame is ours, and the next is the bot's own.
        for frame in traceback.extract_tb(error.__traceback__)[1:2]:
            trouble += "\n  " + _("{name}: {items}", name=_("Line {n}", n=frame.lineno), items=frame.line or "-")
        raise BotError(trouble, game, seat) from error
    try:
        game.play(move, seat)
    except IllegalMove as error:
        message = _("The bot {name} chose {move}, which is not allowed. {reason}")
        raise BotError(message.format(name=name, move=repr(move)[:80], reason=error), game, seat) from None


def in_turns(game: Game, bots: Sequence[Bot], rng: random.Random) -> None:
    while game.turn is not None:
        _move(game, game.turn, bots[game.turn], rng)


def racing(game: ColorAddict, bots: Sequence[Bot], rng: random.Random, reaction: Callable[[int], float]) -> float:
    """Play a race as a `Table` would, given a way to draw a seat's reaction time. Gives its length in seconds."""
    seats, now = range(game.players), 0.0
    due = [reaction(seat) for seat in seats]
    while not game.over:
        now, mover = min((due[seat], seat) for seat in seats if game.moves(seat))
        told = len(game.view(mover).events)
        _move(game, mover, bots[mover], rng)
        new_top = any(event.kind in ("play", "deadlock") for event in game.view(mover).events[told:])
        for seat in seats:
            if not game.over and (new_top or seat == mover):
                due[seat] = now + reaction(seat)
    return now


def write(game: Game, columns: Columns, row: int) -> None:
    """Put a finished game into its row."""
    columns["scores"][row] = game.scores
    columns["moves"][row] = len(game.history)
    columns["ending"][row] = ENDINGS.index(str(game.ending))
    if isinstance(game, ColorAddict):
        columns["deadlocked"][row] = game.deadlocked
    elif isinstance(game, Books):
        events = game.view(0).events
        earned = [event.count or "all" for event in events if event.kind in ("run", "primaries")]
        columns["books"][row] = [len(books) for books in game.books]
        columns["steals"][row] = [earned.count(reward) for reward in REWARDS]
        columns["stolen"][row] = sum(event.count for event in events if event.kind == "steal")
