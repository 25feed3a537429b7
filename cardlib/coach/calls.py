"""Calling the odds: the questions, their chances, how they turn out, and the score.

All of it is worked out from one seat's view, so none of it can give away a hidden card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardlib.coach.books import next_draw, next_steal
from cardlib.coach.color_addict import next_follows
from cardlib.games.books import BooksView, reward_in_time, reward_round_table
from cardlib.games.bots.memory import unseen_colour_cards, whereabouts
from cardlib.games.cards import ColourCard
from cardlib.games.color_addict import HAND, ColorAddictView
from cardlib.games.game import Event
from cardlib.locale import _
from cardlib.odds import Chance, fits, working
from cardlib.odds.working import Step

BELIEFS = range(0, 101, 10)  # percentages


class Call(NamedTuple):
    """A question about a card that is still face down.

    | kind | about | asks whether |
    | --- | --- | --- |
    | fits | a card | the next card of this seat's pile fits it |
    | stuck | the only card that this seat can play | the next player is stuck on it |
    | match | the ranks in hand | this seat's next draw has one of them |
    | steal | the colours that would steal | this seat's next colour card is one of them |
    """

    kind: str
    about: tuple[str, ...]


class Outcome(NamedTuple):
    happened: bool | None  # None if the player took the discard, so that no card was turned
    card: str = ""  # that settled it


def points(belief: int, happened: bool) -> int:
    """Brier's score, from 0 to 100. On average, no call earns more than the one nearest to the true chance."""
    return 100 - (100 * happened - belief) ** 2 // 100


def telling(view: ColorAddictView | BooksView, while_waiting: bool) -> list[Call]:
    """The calls worth making now, the best first. A table that people share asks only while the others play."""
    if view.turn is None or (view.turn != view.seat) != while_waiting:
        return []
    found = _color_addict(view) if isinstance(view, ColorAddictView) else _books(view)
    return [call for call in found if 0 < chance(call, view)[0] < 1]


def _color_addict(view: ColorAddictView) -> Iterator[Call]:
    waiting, has_pile = view.turn != view.seat, view.pile_sizes[view.seat] > 0
    playable = {card for card in view.hand if card.fits(view.to_match)}
    goes_out = len(view.hand) == 1 and not has_pile
    if not waiting and len(playable) == 1 and not goes_out and not min(playable).is_joker:
        yield Call("stuck", (min(playable),))
    about_to_draw = not playable or len(view.hand) == HAND
    if has_pile and not view.top.is_joker and (waiting or about_to_draw):
        yield Call("fits", (view.top,))


def _books(view: BooksView) -> Iterator[Call]:
    waiting = view.turn != view.seat
    held = Counter(card.rank for card in view.hand if card.rank != "A")
    most = max(held.values(), default=0)
    has_victim = any(books for seat, books in enumerate(view.books) if seat != view.seat)
    near_a_book = most >= 3 if waiting else most >= 4 and view.phase == "discard"
    if near_a_book and has_victim and view.stack_sizes[view.seat]:
        yield Call("steal", _stealing_colours(view))
    pile_will_last = view.pile_size > view.players + whereabouts(view).ranks["A"]
    if (waiting or view.phase == "draw") and 0 < most < 4 and pile_will_last:
        yield Call("match", tuple(held))


def _stealing_colours(view: BooksView) -> tuple[str, ...]:
    left = Counter(view.colour_cards) - Counter(view.turned)
    if view.sequence == "time":
        return tuple(colour for colour in left if reward_in_time(view.turned, colour))
    return tuple(colour for colour in left if reward_round_table(view.showing, view.seat, colour))


def chance(call: Call, view: Any) -> tuple[Chance, bool]:
    """The chance from what the seat knows, and whether it is exact. It is not, once the others' choices are clues."""
    nobody_else_moved = all(event.seat == view.seat for event in view.events)
    if call.kind == "fits":
        return fits(call.about[0], 1, unseen=unseen_colour_cards(view).elements()), nobody_else_moved
    if call.kind == "stuck":
        [follows] = next_follows(view, [ColourCard(call.about[0])]).values()
        return Chance(1 - follows).because(lambda: follows.working()[:-1]), nobody_else_moved
    if call.kind == "match":
        draw = next_draw(view)
        assert draw
        return draw.helps, draw.exact
    rewards = next_steal(view)
    assert rewards

    def explain() -> Iterator[Step]:
        yield from rewards.working()
        yield working.opposite(_("Every other card steals."), rewards[0])

    return Chance(1 - rewards[0]).because(explain), True


def outcome(call: Call, seat: int, since: Sequence[Event]) -> Outcome | None:
    """From the events that the seat has seen since the call. None while the card has yet to turn."""
    for event in since:
        if call.kind == "stuck":
            if event.seat != seat:  # the next player's move, or a deadlock
                return Outcome(event.kind != "play", event.cards[0] if event.kind == "play" else "")
        elif event.seat != seat:
            continue
        elif call.kind == "fits" and event.kind in ("draw", "refill"):
            return Outcome(event.cards[0].fits(call.about[0]), event.cards[0])
        elif call.kind == "match" and event.kind in ("draw", "take"):
            return Outcome(event.cards[0].rank in call.about, event.cards[0]) if event.kind == "draw" else Outcome(None)
        elif call.kind == "steal" and event.kind == "colour":
            return Outcome(event.colours[0] in call.about, event.colours[0])
    return None
