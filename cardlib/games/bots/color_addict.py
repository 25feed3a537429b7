"""Color Addict strategies. Every turn spent stuck is a card behind: get the others stuck, and stay free yourself."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from cardlib.games.bots.memory import hunch, shares, unseen_colour_cards
from cardlib.games.bots.strategy import Points, Strategy
from cardlib.games.cards import JOKER, ColourCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.games.game import Move

Cards = tuple[ColourCard, ...]
ENDGAME = 8  # cards left in the two hands, few enough to try every way of playing them


def card_and_top(move: Move) -> tuple[ColourCard, ColourCard]:
    """The card that a move plays, and the card that the next player must then match."""
    if move.kind == "joker":
        return JOKER, ColourCard(f"{move.target}/{move.target}")
    return ColourCard(move.target), ColourCard(move.target)


def without(hand: Iterable[ColourCard], card: ColourCard) -> Cards:
    kept = list(hand)
    kept.remove(card)
    return tuple(kept)


@dataclass(frozen=True)
class ColorAddictStrategy(Strategy):
    """Each field says how much one thing matters."""

    block: float = 0  # leave the next player stuck
    stay_free: float = 0  # keep a hand that can follow whatever comes back
    save_jokers: float = 0
    look_ahead: float = 0  # when two players are down to their last cards, work out every ending

    def points(self, view: ColorAddictView, moves: list[Move]) -> Points:
        after = (view.seat + 1) % view.players
        likely = hunch(view, after) if self.block or self.stay_free else {}
        endings = endgame(view, moves) if self.look_ahead else {}
        points = {}
        for move in moves:
            card, top = card_and_top(move)
            my_colours = {colour for kept in without(view.hand, card) for colour in kept.colours}
            replies = {reply: chance for reply, chance in likely.items() if reply.fits(top)}
            stuck = (1 - sum(replies.values())) ** view.hand_sizes[after]
            replies.pop(JOKER, None)
            follow = sum(chance for reply, chance in shares(replies).items() if my_colours & reply.colours)
            free = stuck * bool(my_colours & top.colours) + (1 - stuck) * follow
            free += 0.25 * (card.word == card.ink and not card.is_joker)  # a double is hard to play later
            free -= 0.08 * len(my_colours)  # cards that share a colour can follow one another
            points[move] = {
                "block": self.block * stuck,
                "stay_free": self.stay_free * free,
                "save_jokers": self.save_jokers * (not card.is_joker),
                "look_ahead": self.look_ahead * 100 * endings.get(move, 0),
            }
        return points


def endgame(view: ColorAddictView, moves: list[Move]) -> dict[Move, float]:
    """Each move's chance of winning against any card that fits, once the unseen cards can only be the other hand."""
    if view.players > 2 or view.turn is None or any(view.pile_sizes) or sum(view.hand_sizes) > ENDGAME:
        return {}
    their_hand = tuple(unseen_colour_cards(view).elements())
    if len(their_hand) > view.hand_sizes[1 - view.seat]:  # a quick deal left some in the box
        return {}
    named = [ColourCard(f"{colour}/{colour}") for colour in view.colours]

    @cache
    def chance(mine: Cards, theirs: Cards, top: ColourCard, my_turn: bool, turned: int) -> float:
        if not mine or not theirs:
            return float(not mine)
        if not any(card.fits(top) for card in mine + theirs):  # a deadlock: the centre's bottom card comes up
            if turned == len(view.centre):
                return float(len(mine) <= len(theirs))
            return chance(mine, theirs, view.centre[turned], my_turn, turned + 1)
        results = []
        for card in mine if my_turn else theirs:
            if card.fits(top):
                hands = (without(mine, card), theirs) if my_turn else (mine, without(theirs, card))
                tops = named if card.is_joker else [card]
                chances = [chance(*hands, new_top, not my_turn, turned) for new_top in tops]
                results.append(max(chances) if my_turn else fmean(chances))
        if not results:
            return chance(mine, theirs, top, not my_turn, turned)
        return max(results) if my_turn else fmean(results)

    plays = {move: card_and_top(move) for move in moves}
    return {move: chance(without(view.hand, card), their_hand, top, False, 0) for move, (card, top) in plays.items()}


def joker_saver(view: ColorAddictView, moves: list[Move], rng: random.Random) -> str:
    """Count nothing. Play doubles first and jokers last, and give a joker a colour that is in the hand."""
    doubles = [f"play {card}" for card in view.hand if len(card.colours) == 1 and card.fits(view.to_match)]
    plain = [move for move in moves if move.kind == "play"]
    named = [move for move in moves if any(move.target in card.colours for card in view.hand)]
    return rng.choice(doubles or plain or named or moves)


expert = ColorAddictStrategy(block=10, stay_free=6, save_jokers=15, look_ahead=10)
