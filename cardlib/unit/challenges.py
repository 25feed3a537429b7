"""Positions in Color Addict that have one best move, for a pupil who is ahead."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from markupsafe import Markup

from cardlib.exercises import Choice, Kind, Mistake, maths, need, shuffled, text
from cardlib.games.cards import COLOURS, ColourCard, Deck
from cardlib.locale import _

Cards = tuple[ColourCard, ...]
Line = list[ColourCard | None]  # the players' moves in turn, where None is a pass
_CARDS = [ColourCard(f"{word}/{ink}") for word, ink in product(COLOURS[:6], repeat=2)]


def _following(rng: Random, top: ColourCard, count: int) -> Cards:
    """No two have the same colours, or they would be the same move."""
    fitting = shuffled(rng, (card for card in _CARDS if card != top and card.fits(top)))
    return tuple({card.colours: card for card in fitting}.values())[:count]


def safest_card(rng: Random, _deck: Deck) -> Choice:
    top = rng.choice(_CARDS)
    hand = _following(rng, top, 3)
    unseen = rng.sample([card for card in _CARDS if card not in (top, *hand)], 8)
    fits = {card: sum(other.fits(card) for other in unseen) for card in hand}
    best, second, _worst = sorted(hand, key=lambda card: fits[card])
    need(0 < fits[best] < fits[second])
    steps = {
        card: text(_("After {card}, her chance is {p}."), card=card, p=maths(f"{fits[card]}/{len(unseen)}"))
        for card in hand
    }
    return Choice(
        prompt=_(
            "She has one card left, and no pile. It is one of the cards that you have not seen, and each is equally "
            "likely. Which of yours gives her the smallest chance of going out on her next turn?"
        ),
        pictures={_("Top card"): [top], _("The cards that you have not seen"): unseen},
        options=hand,
        answer=best,
        mistakes=[Mistake(card, steps[card]) for card in hand if card != best],
        hint=_("Take each of your cards in turn. Count the unseen cards that would fit on it."),
        solution=list(steps.values()),
        facts={"top": top, "unseen": unseen},
    )


def _without(cards: Cards, card: ColourCard) -> Cards:
    return tuple(other for other in cards if other != card)


def _outcome(mover: Cards, other: Cards, top: ColourCard) -> int:
    """1 if the player to move can force a win, and -1 if the other can. A jam is 0, so nothing rests on its rule."""
    if not other:
        return -1
    if fitting := [card for card in mover if card.fits(top)]:
        return max(-_outcome(other, _without(mover, card), card) for card in fitting)
    return -_outcome(other, mover, top) if any(card.fits(top) for card in other) else 0


def _wins(mover: Cards, other: Cards, top: ColourCard) -> Iterator[Line]:
    """Each way in which the game can go, when the player to move forces a win and the other tries everything."""
    winning = (card for card in mover if card.fits(top) and _outcome(other, _without(mover, card), card) < 0)
    move = next(winning, None)
    mover, top = (_without(mover, move), move) if move else (mover, top)
    if not mover:
        yield [move]
        return
    replies: Line = [card for card in other if card.fits(top)]
    for reply in replies or [None]:
        for rest in _wins(mover, _without(other, reply) if reply else other, reply or top):
            yield [move, reply, *rest]


def _told(line: Sequence[ColourCard | None]) -> Markup:
    """The first move is the pupil's."""
    plays, passes = (_("You play {card}."), _("She plays {card}.")), (_("You pass."), _("She passes."))
    return Markup(" ").join(text(plays[n % 2], card=card) if card else passes[n % 2] for n, card in enumerate(line))


def open_hands(rng: Random, _deck: Deck) -> Choice:
    while True:  # few deals have just one winning move, so `need` might give up
        top = rng.choice(_CARDS)
        hand = _following(rng, top, 3)
        hers = tuple(rng.sample([card for card in _CARDS if card not in (top, *hand)], 2))
        outcomes = {card: -_outcome(hers, _without(hand, card), card) for card in hand}
        if sorted(outcomes.values()) == [-1, -1, 1]:
            break
    best = max(hand, key=lambda card: outcomes[card])
    losing = {card: [card, *next(_wins(hers, _without(hand, card), card))] for card in hand if card != best}
    lost = _("She can then force a win. For example: {moves}")
    return Choice(
        prompt=_(
            "Nobody has a pile, and you can see her cards. Whoever can play must, and whoever cannot passes. It is "
            "your turn. Which card lets you go out first, whatever she does?"
        ),
        pictures={_("Top card"): [top], _("Her cards"): hers},
        options=hand,
        answer=best,
        mistakes=[Mistake(card, text(lost, moves=_told(line))) for card, line in losing.items()],
        hint=_("She has fewer cards than you, so you need her to pass. Play each of your cards in your head."),
        solution=[*map(_told, _wins(hand, hers, top)), _("She has no other choice, so you go out first.")],
        facts={"top": top, "hers": hers},
    )


CHALLENGES = {
    kind.id: kind for kind in (Kind("challenge-safest-card", safest_card), Kind("challenge-open-hands", open_hands))
}
