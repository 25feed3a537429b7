"""Lesson 8: "at least one", by way of its opposite."""

from fractions import Fraction
from itertools import count
from math import ceil, perm
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.art import chance
from cardlib.exercises import (
    NamedMistake,
    Number,
    Order,
    Probability,
    maths,
    mistakes,
    need,
    rounded,
    shuffled,
    text,
)
from cardlib.exercises.writing import labelled
from cardlib.games.cards import ColourCard, Deck
from cardlib.games.color_addict import HAND
from cardlib.locale import _, ngettext
from cardlib.odds.working import all_from

from parts.word_cards import no_joker

TOP = ColourCard("red/blue")
OTHERS = [card for card in Deck.standard() if card != TOP]


def falling(some: int, total: int, n: int) -> str:
    """The chance that n cards all come from `some` of the `total`, card by card: "64/109 × 63/108"."""
    return " × ".join(f"{some - dealt}/{total - dealt}" for dealt in range(n))


def _worked(calculation: str, p: Fraction) -> Markup:
    shown = rounded(p, percent=True)
    return maths(f"{calculation} {'=' if Fraction(shown[:-1]) == 100 * p else '≈'} {shown}")


def _some_level(rng: Random, deck: Deck) -> Deck:
    """The beginner's cards give other counts, so that neighbours seldom share their numbers."""
    return deck.at(rng.choice(["beginner", "initiate"]))


def _position(rng: Random, deck: Deck) -> tuple[ColourCard, int, int]:
    """A top card, how many of the other cards fit it, and how many there are."""
    colours = rng.choice([1, 2, 2])
    top = rng.choice([card for card in deck if len(card.colours) == colours])
    fit, total = len(odds.fitting(top, deck=deck)), len(deck) - 1
    need(min(fit, total - fit) >= 6)
    return top, fit, total


def _facts(fit: int, total: int) -> str:
    return _("Of the other {total} cards, {fit} fit this top card.", fit=fit, total=total)


def _all_miss(fit: int, total: int, n: int) -> list[Markup]:
    return [
        text(_("Cards that miss: {sum}."), sum=maths(f"{total} - {fit} = {total - fit}")),
        text(
            _("Every card misses: {sum}"), sum=_worked(falling(total - fit, total, n), all_from(total - fit, total, n))
        ),
    ]


@NamedMistake
def all_for_some() -> tuple[str, str]:
    return _("mixed up “all” and “at least one”"), _(
        "That is the chance that it happens every time. Here once is enough."
    )


@NamedMistake
def gap_left() -> tuple[str, str]:
    return _("chose an opposite that leaves cases out"), _(
        "Some hands are in neither event. An event and its opposite cover every hand."
    )


@NamedMistake
def both_can_happen() -> tuple[str, str]:
    return _("chose an opposite that overlaps the event"), _(
        "One hand could make both true. An event and its opposite never happen together."
    )


def blocked_from_a_few(rng: Random, deck: Deck) -> Probability:
    top, n = _position(rng, deck)[0], rng.randint(2, 3)
    fitting = rng.sample(odds.fitting(top, deck=deck), rng.randint(2, 3))
    pile = shuffled(rng, fitting + rng.sample([card for card in deck if not card.fits(top)], rng.randint(4, 5)))
    answer, miss = odds.blocked(top, n, unseen=pile), Fraction(len(pile) - len(fitting), len(pile))
    size, misses = len(pile), len(pile) - len(fitting)
    straight = sum(card.is_joker or card.word == top.word or card.ink == top.ink for card in pile)
    return Probability(
        prompt=text(
            _("These cards are shuffled, and you are dealt {n} of them. What is the chance that you are blocked?"), n=n
        ),
        pictures={_("Top card"): [top], _("These cards are shuffled"): pile},
        answer=answer,
        mistakes=[mistakes.with_replacement(miss**n), mistakes.complement(1 - answer), mistakes.one_try_only(miss)],
        slips=[
            mistakes.half_taken_out(Fraction(perm(misses, n), size**n)),
            mistakes.half_taken_out(Fraction(misses**n, perm(size, n))),
            mistakes.added_for_and(sum(Fraction(misses - dealt, size - dealt) for dealt in range(n))),
            mistakes.added_for_and(n * miss),
            mistakes.no_crossing(all_from(size - straight, size, n)),
            mistakes.other_question(
                all_from(len(fitting), size, n),
                _("That is the chance that every card fits. Blocked means that every card misses."),
            ),
            mistakes.other_question(
                1 - all_from(len(fitting), size, n),
                _("That is the chance that at least one card misses. Blocked means that they all do."),
            ),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Count the cards that miss. The first must be one of them, and so must each card after it."),
        solution=_all_miss(len(fitting), len(pile), n),
        facts={"top": top, "pile": pile, "n": n},
    )


def at_least_one_fits(rng: Random, deck: Deck) -> Probability:
    deck = _some_level(rng, deck)
    (top, fit, total), n = _position(rng, deck), rng.randint(2, 5)
    answer = odds.fits(top, n, deck=deck)
    return Probability(
        prompt=f"{_facts(fit, total)} " + _("You are dealt {n}. What is the chance that at least one fits?", n=n),
        pictures={_("Top card"): [top], _("Your hand"): [faces.back()] * n},
        answer=answer,
        mistakes=[
            mistakes.added_for_at_least_one(Fraction(n * fit, total)),
            mistakes.with_replacement(1 - Fraction(total - fit, total) ** n),
            mistakes.complement(1 - answer),
            all_for_some(all_from(fit, total, n)),
        ],
        slips=[
            mistakes.one_try_only(Fraction(fit, total)),
            mistakes.exactly_for_at_least(odds.fitting_in_hand(top, n, deck=deck)[1]),
            mistakes.wrong_opposite(1 - all_from(fit, total, n)),
            mistakes.half_taken_out(1 - Fraction(perm(total - fit, n), total**n)),
            mistakes.half_taken_out(1 - Fraction((total - fit) ** n, perm(total, n))),
            mistakes.added_for_at_least_one(sum(Fraction(fit - dealt, total - dealt) for dealt in range(n))),
            mistakes.added_for_at_least_one(sum(Fraction(fit, total - dealt) for dealt in range(n))),
            mistakes.complement(Fraction(total - fit, total) ** n),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Find the chance that every card misses. You want everything else."),
        solution=[
            *_all_miss(fit, total, n),
            text(_("Take that from 1: {sum}"), sum=_worked(f"1 - {falling(total - fit, total, n)}", answer)),
        ],
        facts={"deck": deck, "top": top, "n": n},
    )


def over_an_evening(rng: Random, deck: Deck) -> Probability:
    one_in, games = rng.randint(3, 10), rng.randint(3, 6)
    p = Fraction(1, one_in)
    answer = 1 - (1 - p) ** games
    return Probability(
        prompt=text(
            _(
                "With some deck, 1 first hand in {n} is blocked. You play {games} games, with a fresh shuffle for "
                "each. What is the chance that you start blocked at least once?"
            ),
            n=one_in,
            games=games,
        ),
        answer=answer,
        mistakes=[mistakes.added_for_at_least_one(games * p), mistakes.complement(1 - answer), all_for_some(p**games)],
        slips=[
            mistakes.one_try_only(p, _("That is the chance for one game. Each game gives it another try.")),
            *(mistakes.exactly_for_at_least(ways * p * (1 - p) ** (games - 1)) for ways in (1, games)),
            mistakes.wrong_opposite(1 - p**games),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("The games are independent. What is the chance that it never happens?"),
        solution=[
            text(
                _("Each game starts well with chance {p}. The shuffle puts every card back, so this stays the same."),
                p=1 - p,
            ),
            text(_("Take the chance of “never” from 1: {sum}"), sum=_worked(f"1 - ({1 - p})^{games}", answer)),
        ],
        facts={"one_in": one_in, "games": games},
    )


def most_often_blocked(rng: Random, deck: Deck) -> Order:
    fewer, total = rng.randint(1, 3), len(deck) - 1
    tops = [rng.choice([card for card in deck if len(card.colours) == colours]) for colours in (1, 2)]
    misses = {top: total - len(odds.fitting(top, deck=deck)) for top in tops}
    chances = {(top, n): odds.blocked(top, n, deck=deck) for top in tops for n in (fewer, fewer + rng.randint(1, 3))}
    need(len(set(chances.values())) == len(chances) and all(chances.values()))
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    labels = {
        (top, n): text(_("A hand of {cards} on {top}"), cards=ngettext("{n} card", "{n} cards", n), top=top)
        for top, n in chances
    }
    return Order(
        prompt=_("Order these hands, starting with the one that is most often blocked."),
        pictures={_("{miss} of {total} cards miss", miss=misses[top], total=total): [top] for top in tops},
        options=dict(shuffled(rng, labels.items())),
        answer=ranked,
        mistakes=[mistakes.complement(ranked[::-1])],
        hint=_("Each extra card multiplies by another fraction below 1. Work out the close ones."),
        solution=[
            labelled(labels[top, n], _worked(falling(misses[top], total, n), chances[top, n])) for top, n in ranked
        ],
    )


def cards_to_be_safe(rng: Random, deck: Deck) -> Number:
    deck = _some_level(rng, deck)
    (top, fit, total), sure = _position(rng, deck), rng.choice([75, 85, 90, 95, 98])
    n = next(n for n in count(1) if odds.fits(top, n, deck=deck) * 100 >= sure)
    need(2 <= n <= 7)
    return Number(
        prompt=f"{_facts(fit, total)} "
        + _(
            "What is the smallest number of cards that gives you a chance of at least {sure} of being able to play?",
            sure=chance.percent(Fraction(sure, 100)),
        ),
        pictures={_("Top card"): [top]},
        answer=n,
        mistakes=[mistakes.added_for_at_least_one(ceil(Fraction(sure * total, 100 * fit)))],
        slips=[
            mistakes.miscounted(
                n - 1, _("That is not quite enough. Work out the chance for that many, without rounding.")
            ),
            mistakes.miscounted(n + 1, _("That is enough, but is it the smallest number?")),
            mistakes.other_question(total - fit + 1, _("That many would make you certain. You need less than that.")),
            mistakes.chance_for_count(odds.fits(top, n, deck=deck)),
        ],
        hint=text(
            _("Multiply the chances of missing, card by card, until you are down to {risk}."),
            risk=chance.percent(1 - Fraction(sure, 100)),
        ),
        solution=[
            text(
                _("Blocked with {cards}: {sum}"),
                cards=ngettext("{n} card", "{n} cards", size),
                sum=_worked(falling(total - fit, total, size), all_from(total - fit, total, size)),
            )
            for size in (n - 1, n)
        ]
        + [text(_("Only the second is down to {risk}."), risk=chance.percent(1 - Fraction(sure, 100)))],
        facts={"deck": deck, "top": top, "sure": sure},
    )


def a_real_choice(rng: Random, deck: Deck) -> Probability:
    deck = _some_level(rng, deck)
    (top, fit, total), n = _position(rng, deck), rng.randint(3, 5)
    fits = odds.fitting_in_hand(top, n, deck=deck)
    one = f"{n} × {fit}/{total} × {falling(total - fit, total - 1, n - 1)}"
    p = Fraction(fit, total)
    return Probability(
        prompt=f"{_facts(fit, total)} "
        + _("You are dealt {n}. To have a choice, you need at least two that fit. What is the chance of that?", n=n),
        pictures={_("Top card"): [top], _("Your hand"): [faces.back()] * n},
        answer=fits.at_least(2),
        mistakes=[
            mistakes.exactly_for_at_least(fits[2]),
            gap_left(1 - fits[0], _("You took away the blocked hands. Hands with just one fit must go too.")),
            mistakes.order_ignored(
                1 - fits[0] - fits[1] / n,
                _("The one card that fits could be dealt in any place. Count each of those paths."),
            ),
            mistakes.complement(fits[0] + fits[1]),
        ],
        slips=[
            mistakes.with_replacement(1 - (1 - p) ** n - n * p * (1 - p) ** (n - 1)),
            gap_left(1 - fits[1], _("You took away the hands with one fit. Blocked hands must go too.")),
            mistakes.case_left_out(
                all_from(fit, total, 2), _("That is the chance that the first two fit. Any two would do.")
            ),
            mistakes.case_left_out(fits.at_least(3), _("“At least two” includes exactly two.")),
            mistakes.overlap_twice(n * (n - 1) // 2 * all_from(fit, total, 2)),
        ],
        hint=_("The opposite has two parts: no card fits, or exactly one does."),
        solution=[
            *_all_miss(fit, total, n),
            text(_("Exactly one fits, in any of {n} places: {sum}"), n=n, sum=_worked(one, fits[1])),
            text(
                _("Take both from 1, and round only at the end: {sum}"),
                sum=maths(f"1 - {rounded(fits[0], 5)} - {rounded(fits[1], 5)} ≈ {rounded(fits.at_least(2))}"),
            ),
        ],
        facts={"deck": deck, "top": top, "n": n},
    )


def figures(top: ColourCard = TOP, size: int = HAND) -> dict[str, Any]:
    no_joker(top)
    total, fit, plain = len(OTHERS), len(odds.fitting(top)), ColourCard(f"{top.word}/{top.word}")
    return {
        "top": top,
        "plain": plain,
        "total": total,
        "miss": total - fit,
        "plays": odds.fits(top, size),
        "added": Fraction(size * fit, total),
        "replaced": Fraction(total - fit, total) ** size,
        "plain_miss": total - len(odds.fitting(plain)),
        "plain_blocked": odds.blocked(plain, size),
        "certain": total - fit + 1,
    }
