"""What a player did in one game, and its best moment, in counts that a child can check."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cardlib.coach.books import next_draw
from cardlib.coach.turns import Played, Turn
from cardlib.games.cards import JOKER
from cardlib.games.color_addict import ColorAddict
from cardlib.games.records import rewound
from cardlib.locale import _, ngettext


class Moment(NamedTuple):
    words: str
    cards: tuple[Any, ...]
    step: int


def stuck_sentence(stuck: int, turns: int) -> str:
    return ngettext(
        "You were stuck on {hits} of your {n} turn.", "You were stuck on {hits} of your {n} turns.", turns, hits=stuck
    )


def in_counts(games: Sequence[Played]) -> str:
    """Of games of one kind. Empty for a person who made no move."""
    turns = [turn for played in games for turn in played.own_turns]
    if not turns:
        return ""
    if isinstance(games[0].game, ColorAddict):
        return stuck_sentence(sum(turn.blocked for turn in turns), len(turns))
    books, stolen = sum(len(turn.of_kind("book")) for turn in turns), sum(turn.stolen for turn in turns)
    message = _("Your turns: {turns}. Books that you laid: {books}. Books that you stole: {stolen}.")
    return message.format(turns=len(turns), books=books, stolen=stolen)


def best_moment(played: Played) -> Moment | None:
    if isinstance(played.game, ColorAddict):
        return _hardest_top_followed(played, played.game)
    return _book_drawn(played)


def _hardest_top_followed(played: Played, game: ColorAddict) -> Moment | None:
    """The one that was least likely to be followed: few of the deck's other cards fit it, and the hand was small."""
    deck = game.deck.counts()

    def fitting(turn: Turn) -> int:
        return sum(n for card, n in deck.items() if card.fits(str(turn.to_match))) - 1  # less the top card itself

    plays = [turn for turn in played.own_turns if turn.move.kind == "play" and turn.top != JOKER]
    turn = min(reversed(plays), key=lambda turn: fitting(turn) * len(turn.hand), default=None)
    if turn is None:
        return None
    words = ngettext(
        "To follow the first card here you needed the only card in {all} that fits, and you had it!",
        "To follow the first card here you needed one of {n} cards in {all}, and you had one!",
        fitting(turn),
        all=len(game.deck) - 1,
    )
    held = ngettext("You held just {n} card.", "You held {n} cards.", len(turn.hand))
    return Moment(f"{held} {words}", (turn.top, *turn.of_kind("play")[0].cards), turn.step)


def _book_drawn(played: Played) -> Moment | None:
    """The last book whose fourth card came from the pile in that turn."""
    for turn in reversed(played.own_turns):
        drawn = [card for event in turn.of_kind("draw") for card in event.cards]
        for book in turn.of_kind("book") if drawn else ():
            draw = next_draw(rewound(played.game.record(), turn.step).view(turn.seat))
            if draw and drawn[0] in book.cards and drawn[0] in draw.outs and draw.completes < 1:
                words = ngettext(
                    "To finish a book you needed 1 card in {all}, and you drew it!",
                    "To finish a book you needed one of {n} cards in {all}, and you drew one!",
                    len(draw.outs),
                    all=int(len(draw.outs) / draw.completes),
                )
                return Moment(words, book.cards, turn.step)
    return None
