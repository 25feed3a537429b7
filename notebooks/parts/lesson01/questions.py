"""Lesson 1: the word, the ink, the four ways to fit, and what "or" means."""

from itertools import pairwise, permutations
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.art.inks import chip, colour_name
from cardlib.art.markup import tag
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Order,
    Pick,
    maths,
    mistakes,
    need,
    shuffled,
    text,
)
from cardlib.games.cards import COLOURS, ColourCard, Deck
from cardlib.locale import _

from parts.word_cards import no_joker

FOUR = COLOURS[:4]
SMALL = Deck.standard(FOUR, jokers=0)
TOP = ColourCard("red/blue")
OTHERS = [card for card in SMALL if card != TOP]


def links(card: ColourCard, top: ColourCard) -> list[str]:
    return [colour for colour in COLOURS if colour in card.colours & top.colours]


def why(card: ColourCard, top: ColourCard) -> Markup:
    """Why a card fits, or why not."""
    match [chip(colour) for colour in links(card, top)]:
        case []:
            return text(_("{card} has no colour in common with the top card."), card=card)
        case [one]:
            return text(_("{card} fits. The link is {colour}."), card=card, colour=one)
        case both:
            return text(_("{card} fits. It has two links: {one} and {other}."), card=card, one=both[0], other=both[1])


def _colours_of(card: ColourCard) -> Markup:
    message = _("The top card has two colours: the word {word}, and its ink, {ink}.")
    return text(message, word=chip(str(card.word)), ink=chip(str(card.ink)))


def _plain(deck: Deck) -> list[ColourCard]:
    """One of each card, without jokers."""
    return [card for card in dict.fromkeys(deck) if not card.is_joker]


def _top(rng: Random, deck: Deck) -> tuple[ColourCard, list[ColourCard]]:
    """A top card with two colours, and the other cards."""
    top = rng.choice([card for card in _plain(deck) if card.word != card.ink])
    return top, [card for card in _plain(deck) if card != top]


def _straight(card: ColourCard, top: ColourCard) -> bool:
    return card.word == top.word or card.ink == top.ink


@NamedMistake
def words_only() -> tuple[str, str]:
    return _("looked only at the words"), _("You matched the words. The inks count too.")


@NamedMistake
def on_one_card() -> tuple[str, str]:
    return _("named a colour that is on one card only"), _("That colour is on just one card. The link is on both.")


@NamedMistake
def one_side_only() -> tuple[str, str]:
    return _("checked only one of two conditions"), _("That card fits one of the two. It has to fit both.")


@NamedMistake
def inks_only() -> tuple[str, str]:
    return _("looked only at the inks"), _("You matched the inks. The words count too.")


@NamedMistake
def one_colour_only() -> tuple[str, str]:
    return _("used only one colour of the top card"), _("The top card has two colours. Look for the other one too.")


@NamedMistake
def broken_chain() -> tuple[str, str]:
    return _("played a card that does not fit the one before"), _("Each card must fit the one just before it.")


def linking_colour(rng: Random, deck: Deck) -> Choice:
    top, rest = _top(rng, deck)
    card = rng.choice([card for card in rest if len(links(card, top)) == 1 and card.word != card.ink])
    [link] = links(card, top)
    colours = [colour for colour in COLOURS if colour in card.colours | top.colours]
    return Choice(
        prompt=_("You play this card. Which colour do you call out?"),
        pictures={_("Top card"): [top], _("Your card"): [card]},
        options={colour: chip(colour) for colour in shuffled(rng, colours)},
        answer=link,
        mistakes=[on_one_card(colour) for colour in colours if colour != link],
        hint=_("Say the two colours of each card. Which one did you say twice?"),
        solution=[_colours_of(top), why(card, top)],
        facts={"top": top, "card": card},
    )


def cards_that_fit(rng: Random, deck: Deck) -> Pick:
    top, rest = _top(rng, deck)
    same_word = rng.choice([card for card in rest if card.word == top.word])
    same_ink = rng.choice([card for card in rest if card.ink == top.ink])
    crossed = rng.sample([card for card in rest if card.fits(top) and not _straight(card, top)], rng.randint(1, 2))
    misfits = rng.sample([card for card in rest if not card.fits(top)], 4 - len(crossed))
    hand = shuffled(rng, [same_word, same_ink, *crossed, *misfits])
    fitting = [card for card in hand if card.fits(top)]
    return Pick(
        prompt=_("Which of these cards fit the top card?"),
        pictures={_("Top card"): [top]},
        options=hand,
        answer=fitting,
        mistakes=[words_only([same_word]), mistakes.no_crossing([same_word, same_ink]), mistakes.complement(misfits)],
        slips=[
            words_only([card for card in hand if card.word in top.colours]),
            inks_only([same_ink]),
            inks_only([card for card in hand if card.ink in top.colours]),
            *(one_colour_only([card for card in hand if colour in card.colours]) for colour in (top.word, top.ink)),
        ],
        hint=_colours_of(top),
        solution=[why(card, top) for card in fitting],
        facts={"top": top},
    )


def odd_one_out(rng: Random, deck: Deck) -> Choice:
    top, rest = _top(rng, deck)
    misfit = rng.choice([card for card in rest if not card.fits(top)])
    straight = rng.choice([card for card in rest if _straight(card, top)])
    crossed = rng.sample([card for card in rest if card.fits(top) and not _straight(card, top)], 2)
    return Choice(
        prompt=text(_("Only one of these cards does **not** fit. Which one?")),
        pictures={_("Top card"): [top]},
        options=shuffled(rng, [misfit, straight, *crossed]),
        answer=misfit,
        mistakes=[
            mistakes.complement(straight, why(straight, top)),
            *(mistakes.no_crossing(c, why(c, top)) for c in crossed),
        ],
        hint=_("Find the link for each card. One card has none."),
        solution=[_colours_of(top), why(misfit, top)],
        facts={"top": top},
    )


def count_with_or(rng: Random, deck: Deck) -> Number:
    both, rest = _top(rng, deck)
    words = rng.sample([card for card in rest if card.word == both.word], rng.randint(1, 3))
    inks = rng.sample([card for card in rest if card.ink == both.ink], rng.randint(1, 3))
    neither = rng.sample([card for card in rest if not _straight(card, both)], 7 - len(words) - len(inks))
    hand, count = shuffled(rng, [both, *words, *inks, *neither]), len(words) + len(inks) + 1
    word, ink = tag("b", colour_name(str(both.word)).upper()), chip(str(both.ink))
    return Number(
        prompt=text(_("How many cards have {word} as their word **or** {ink} as their ink?"), word=word, ink=ink),
        pictures={"": hand},
        answer=count,
        mistakes=[
            mistakes.overlap_twice(count + 1, text(_("Did you count {card} twice? It is only one card."), card=both)),
            mistakes.both_left_out(count - 1),
            mistakes.and_for_or(1),
        ],
        slips=[mistakes.one_group_only(len(words) + 1), mistakes.one_group_only(len(inks) + 1)],
        hint=_("Point at each card in turn. Count it if the word is right, or the ink is right, or both."),
        solution=[
            text(_("Cards with only the right word: {n}."), n=len(words)),
            text(_("Cards with only the right ink: {n}."), n=len(inks)),
            text(_("{card} has both. Count it once."), card=both),
            maths(f"{len(words)} + {len(inks)} + 1 = {count}"),
        ],
        facts={"hand": hand, "word": both.word, "ink": both.ink},
    )


def play_in_order(rng: Random, deck: Deck) -> Order:
    top, rest = _top(rng, deck)
    chain = [top]
    for _place in range(3):
        chain.append(rng.choice([card for card in rest if card.fits(chain[-1]) and card not in chain]))
    orders = [order for order in permutations(chain[1:]) if all(b.fits(a) for a, b in pairwise([top, *order]))]
    need(len(orders) == 1)
    return Order(
        prompt=_("Play all three cards, one on top of the other. Each must fit the one before. Which order works?"),
        pictures={_("Top card"): [top]},
        options=shuffled(rng, chain[1:]),
        answer=chain[1:],
        slips=[
            broken_chain(order, text(_("{card} does not fit on {before}."), card=card, before=before))
            for order in permutations(chain[1:])
            for before, card in [(a, b) for a, b in pairwise([top, *order]) if not b.fits(a)][:1]
        ],
        hint=_("Start with a card that fits the top card. Then your card is the new top card."),
        solution=[why(card, before) for before, card in pairwise(chain)],
        facts={"top": top},
    )


def bridge(rng: Random, deck: Deck) -> Choice:
    top, rest = _top(rng, deck)
    last = rng.choice([card for card in rest if not card.fits(top) and card.word != card.ink])
    middle = rng.choice([card for card in rest if card.fits(top) and card.fits(last)])
    halves = [
        *rng.sample([card for card in rest if card.fits(top) and not card.fits(last)], 2),
        *rng.sample([card for card in rest if card.fits(last) and not card.fits(top) and card != last], 2),
    ]
    return Choice(
        prompt=_("Your last card does not fit. Which card could go in between, so that you can play both?"),
        pictures={_("Top card"): [top], _("In between"): [faces.back()], _("Your last card"): [last]},
        options=shuffled(rng, [middle, *halves]),
        answer=middle,
        mistakes=[one_side_only(card) for card in halves],
        hint=text(_("It needs a colour from the top card **and** a colour from your last card.")),
        solution=[why(middle, top), why(last, middle)],
        facts={"top": top, "last": last},
    )


def figures(top: ColourCard = TOP, deck: Deck = SMALL) -> dict[str, Any]:
    no_joker(top)
    others, fitting = [card for card in deck if card != top], odds.fitting(top, deck=deck)
    return {
        "top": top,
        "deck": len(deck),
        "others": len(others),
        "fit": len(fitting),
        "misfit": len(others) - len(fitting),
        "straight": sum(_straight(card, top) for card in others),
    }
