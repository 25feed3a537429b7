"""What `check` tries in workshop-1-bot.ipynb. Pupils get this file, so it holds no solution."""

from itertools import product
from random import Random
from typing import Any

from cardlib import ColorAddict, ColourCard
from cardlib.exercises import Exercise, Mistake, OneOf, Simulation
from cardlib.games.game import Move
from cardlib.locale import _


def _cards(text: str) -> list[ColourCard]:
    return list(map(ColourCard, text.split()))


def _pairs(*tops: str, cards: str) -> list[tuple[Any, ...]]:
    return [(card, ColourCard(top)) for top in tops for card in _cards(cards)]


WORDS = _pairs("red/blue", "green/green", cards="red/green pink/black blue/pink green/red pink/blue red/blue grey/grey")
WORDS += product(_cards("red/red red/blue blue/red blue/blue pink/grey grey/pink pink/red blue/grey"), repeat=2)
JOKERS = _pairs("red/blue", "joker", cards="joker pink/black green/red blue/pink")
HANDS = [
    (_cards(hand), ColourCard(top))
    for hand, top in [
        ("pink/black red/green", "red/blue"),
        ("pink/black", "red/blue"),
        ("joker blue/pink", "red/blue"),
        ("green/grey joker", "red/blue"),
        ("black/red joker red/red grey/pink", "pink/black"),
        ("red/red joker", "joker"),
        ("pink/black grey/grey green/blue", "red/blue"),
        ("pink/red joker", "red/blue"),
        ("blue/red red/blue blue/red joker", "red/blue"),
        ("joker grey/pink joker green/red joker black/black", "red/blue"),
        ("grey/pink green/green pink/black black/grey grey/grey pink/green green/blue", "red/blue"),
        ("joker joker joker joker grey/red", "red/blue"),
        ("", "red/blue"),
    ]
]
# Every short hand of jokers, cards that fit and cards that do not, in every order.
HANDS += [
    (list(hand), top)
    for top in _cards("red/blue joker")
    for size in (1, 2, 3)
    for hand in product(_cards("joker grey/red blue/green pink/black"), repeat=size)
]


def _fitting(hand: list[ColourCard], top: ColourCard) -> list[ColourCard]:
    return list(filter(top.fits, hand))


def _best(hand: list[ColourCard], top: ColourCard) -> OneOf:
    cards = _fitting([card for card in hand if card != "joker"], top) or _fitting(hand, top)
    return OneOf(dict.fromkeys(cards)) or OneOf([None])


def _turns() -> list[tuple[Any, ...]]:
    """From real games, the first turn of each sort.

    A sort is the kinds of move in their order, whether a joker is on top, and where the hand's jokers lie.
    """
    found: dict[tuple[Any, ...], tuple[Any, ...]] = {}
    for seed, jokers_in_deck in enumerate((10, 10, 10, 20, 20, 20)):
        game = ColorAddict(seed=seed, jokers=jokers_in_deck)
        while game.turn is not None and not game.over:
            view, moves = game.view(game.turn), game.moves()
            kinds = tuple(dict.fromkeys(move.kind for move in moves))
            jokers = [card.is_joker for card in view.hand]
            sort = kinds != ("play",), view.top.is_joker, kinds, jokers[0], jokers[-1], all(jokers)
            found.setdefault(sort, (view, moves))
            game.play(_thrifty(view, moves, None)[0])
    # A bot that chooses at random has several goes at each.
    return [(*found[sort], Random(f"{seed} {sort}")) for seed in range(8) for sort in sorted(found)]


def _thrifty(_view: object, moves: list[Move], _rng: object) -> OneOf:
    return OneOf([move for move in moves if move.kind != "joker"] or moves)


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "same_word(card, top)",
            WORDS,
            lambda card, top: any(way[:2] == ("word", "word") for way in card.ways(top)),
            [
                Mistake(lambda card, top: card == top, _("That compares whole cards. Compare only their words.")),
                Mistake(lambda card, top: card.ink == top.ink, _("That compares the inks.")),
            ],
        ),
        Exercise(
            "linked(card, top)",
            WORDS,
            ColourCard.fits,
            [
                Mistake(
                    lambda card, top: card.word == top.word or card.ink == top.ink,
                    _("A word can match an ink too, either way round."),
                ),
                Mistake(lambda card, top: top.word in card.colours, _("The top card’s ink counts too.")),
                Mistake(lambda card, top: card.word in top.colours, _("Your card’s ink counts too.")),
                Mistake(lambda card, top: len(card.ways(top)) == 4, _("One link is enough. Use or, not and.")),
            ],
        ),
        Exercise(
            "fits(card, top)",
            JOKERS + WORDS,
            ColourCard.fits,
            [
                Mistake(lambda card, top: card.is_joker or bool(card.ways(top)), _("The top card can be a joker too.")),
                Mistake(lambda card, top: top.is_joker or bool(card.ways(top)), _("Your own card can be a joker too.")),
            ],
        ),
        Exercise(
            "playable(hand, top)",
            HANDS,
            _fitting,
            [
                Mistake(lambda hand, top: hand, _("You keep every card. Append a card only if it fits.")),
                Mistake(
                    lambda hand, top: [card.fits(top) for card in hand], _("Append the card itself, not True or False.")
                ),
            ],
            any_order=True,
            read_only=True,
        ),
        Exercise(
            "choose(hand, top)",
            HANDS,
            _best,
            [
                Mistake(
                    lambda hand, top: [*_fitting(hand, top), None][0],
                    _("That plays the first card that fits, even a joker. Look for another card first."),
                ),
                Mistake(
                    lambda hand, top: None if _best(hand, top) == ["joker"] else _best(hand, top)[0],
                    _("When only a joker fits, you must play it."),
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "my_bot(view, moves, rng)",
            _turns(),
            _thrifty,
            [
                Mistake(
                    lambda view, moves, rng: moves[0],
                    _("That takes the first move, even a joker. Play the card that your choose gives."),
                )
            ],
        ),
    ]
