"""Lesson 5: a frequency settles as the trials grow, and not because luck pays anything back."""

from fractions import Fraction
from functools import cache
from math import ceil
from random import Random
from typing import Any

from cardlib import odds
from cardlib.art import cards as faces
from cardlib.art import chance
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Order,
    Probability,
    maths,
    mistakes,
    need,
    rounded,
    shuffled,
    table,
    text,
)
from cardlib.games.cards import ColourCard, Deck
from cardlib.games.color_addict import HAND
from cardlib.locale import _

from parts.word_cards import some_pile, some_top

DECK = Deck.standard()
FEW, MANY = 10, 100  # deals
UNLUCKY = Fraction(2, 5)  # a share of stuck hands


def deal(rng: Random) -> tuple[ColourCard, list[ColourCard], bool]:
    """A top card, a hand, and whether that hand is stuck."""
    top, *hand = rng.sample(DECK, 1 + HAND)
    return top, hand, not any(card.fits(top) for card in hand)


@cache
def stuck_chance() -> Fraction:
    return odds.blocked()


@cache
def unlucky_chance(deals: int, p: Fraction | None = None) -> Fraction:
    """The chance of being stuck in at least the unlucky share of so many deals."""
    return Fraction(odds.binomial(deals, stuck_chance() if p is None else p).at_least(ceil(UNLUCKY * deals)))


@NamedMistake
def size_ignored() -> tuple[str, str]:
    return _("ignored the number of trials"), _(
        "The chance is the same on each deal, but a short run strays from it far more easily."
    )


@NamedMistake
def long_runs_stray() -> tuple[str, str]:
    return _("expected longer runs to stray more"), _(
        "More deals bring more stuck hands, but their share gets steadier."
    )


@NamedMistake
def averaged_shares() -> tuple[str, str]:
    return _("averaged shares from unequal runs"), _(
        "That gives the short run as much say as the long one. Add up the counts first."
    )


def how_many_to_expect(rng: Random, deck: Deck) -> Number:
    top, size, rounds = some_top(rng, deck), rng.randint(5, 8), rng.choice([20, 30, 40, 50, 100])
    fit, draws = rng.randint(2, size - 2), size * rounds
    pile = some_pile(rng, deck, top, fit, size)
    expected = int(odds.fits(top, 1, unseen=pile) * draws)
    straight = sum(card.word == top.word or card.ink == top.ink for card in pile)
    return Number(
        prompt=text(
            _(
                "You draw from this pile, put the card back and shuffle, {n} times. How many fits should you "
                "expect, on average?"
            ),
            n=draws,
        ),
        pictures={_("Top card"): [top], _("The pile"): pile},
        answer=expected,
        mistakes=[mistakes.fifty_fifty(draws // 2), mistakes.complement(draws - expected)],
        slips=[
            mistakes.chance_for_count(Fraction(fit, size)),
            mistakes.no_crossing(straight * rounds),
            mistakes.stopped_short(
                rounds, _("That is how often one particular card should come. More than one card fits.")
            ),
            mistakes.stopped_short(
                fit, _("That is how many cards fit. How often should they come in all those draws?")
            ),
            *(
                mistakes.wrong_operation(
                    n, _("Divide the draws by the size of the pile, then multiply by the cards that fit.")
                )
                for n in (fit * draws, Fraction(draws * size, fit))
            ),
        ],
        hint=_("Find the chance for one draw. Then take that fraction of all the draws."),
        solution=[
            maths(f"{fit}/{size} × {draws} = {expected}"),
            _("A real run would land near that number, and seldom exactly on it."),
        ],
        facts={"top": top, "pile": pile, "draws": draws},
    )


def after_a_streak(rng: Random, deck: Deck) -> Choice:
    top, streak, misses = some_top(rng, deck), rng.randint(3, 6), rng.random() < 0.5
    pile = some_pile(rng, deck, top, rng.randint(2, 3), 5)
    p = odds.fits(top, 1, unseen=pile)
    if misses:
        story = _(
            "You draw from this pile, putting the card back and shuffling each time. You get {n} misses in a "
            "row. How likely is the next card to fit?"
        )
    else:
        story = _(
            "You draw from this pile, putting the card back and shuffling each time. You get {n} fits in a row."
            " How likely is the next card to fit?"
        )
    shown = chance.percent(p)
    return Choice(
        prompt=text(story, n=streak),
        pictures={_("Top card"): [top], _("The pile"): pile},
        options={"less": _("Under {p}", p=shown), "same": shown, "more": _("Over {p}", p=shown)},
        mixed=shuffled(rng, range(3)),
        answer="same",
        mistakes=[mistakes.due("more" if misses else "less"), mistakes.streak_lasts("less" if misses else "more")],
        hint=_("Has anything in the pile changed?"),
        solution=[text(_("The pile holds the same cards as before, so the chance is still {p}."), p=p)],
        facts={"top": top, "pile": pile, "streak": streak, "misses": misses},
    )


def most_trustworthy(rng: Random, deck: Deck) -> Order:
    sizes = [rng.choice([400, 500, 1000]), rng.choice([40, 50, 100]), rng.choice([5, 10])]
    stuck = {size: max(1, round(size * rng.uniform(0.12, 0.3))) for size in sizes}
    label = _("{stuck} stuck in {n} deals")
    return Order(
        prompt=_(
            "Three players each estimate the chance of being stuck. Order their results, the most trustworthy first."
        ),
        options={size: text(label, stuck=stuck[size], n=size) for size in shuffled(rng, sizes)},
        answer=sizes,
        mistakes=[long_runs_stray(sizes[::-1])],
        slips=[
            size_ignored(
                sorted(sizes, key=lambda n: way * stuck[n] / n),
                _("You went by the share of stuck hands. Trust depends on the number of deals."),
            )
            for way in (1, -1)
        ],
        hint=_("Whose share would change most if just one deal had gone the other way?"),
        solution=[
            text(_("In {n} deals, one deal is worth {p} of the total."), n=size, p=chance.percent(Fraction(1, size)))
            for size in sizes
        ]
        + [_("The longer the run, the closer its share tends to be to the probability.")],
    )


def pool_the_results(rng: Random, deck: Deck) -> Probability:
    few, many = rng.choice([5, 10]), rng.choice([40, 70, 90])
    a, b = rng.randint(2, few // 2), rng.randint(many // 8, many // 4)
    return Probability(
        prompt=_("You and a friend tested the same deck. Use all the results to estimate the chance of being stuck."),
        pictures={"": [table(["", _("Deals"), _("Stuck hand")], [_("Your run"), few, a], [_("Her run"), many, b])]},
        answer=odds.probability(["stuck"], {"stuck": a + b, "free": few + many - a - b}),
        mistakes=[averaged_shares((Fraction(a, few) + Fraction(b, many)) / 2), mistakes.count_for_proportion(a + b)],
        slips=[
            *(
                mistakes.one_group_only(share, _("That uses just one run. Use both."))
                for share in (Fraction(a, few), Fraction(b, many))
            ),
            mistakes.wrong_operation(
                Fraction(a, few) + Fraction(b, many),
                _("You added the two shares. Add the counts instead, and then divide."),
            ),
            mistakes.odds_for_probability(Fraction(a + b, few + many - a - b)),
            mistakes.wrong_total(
                Fraction(a + b, few + many + a + b), _("The stuck hands are already among the deals.")
            ),
            mistakes.fifty_fifty(Fraction(1, 2)),
        ],
        hint=_("Imagine that one person had made all the deals."),
        solution=[
            _("Divide the stuck hands by all the deals."),
            maths(f"({a} + {b})/({few} + {many}) = {a + b}/{few + many}"),
        ],
        facts={"runs": [(a, few), (b, many)]},
    )


def hidden_pile(rng: Random, deck: Deck) -> Number:
    top, size, draws = some_top(rng, deck), rng.choice([5, 8, 10]), rng.choice([200, 400, 500])
    fit = rng.randint(1, size - 1)
    hits = sum(rng.randrange(size) < fit for _draw in range(draws))
    estimate = Fraction(hits * size, draws)
    need(0 < abs(estimate - fit) < Fraction(1, 4))
    return Number(
        prompt=text(
            _(
                "A face-down pile has {size} cards. In {draws} draws, each put back and shuffled, {hits} cards "
                "fitted. How many cards in the pile probably fit?"
            ),
            size=size,
            draws=draws,
            hits=hits,
        ),
        pictures={_("Top card"): [top], _("The pile"): [faces.back()] * size},
        answer=fit,
        mistakes=[mistakes.complement(size - fit)],
        slips=[
            mistakes.chance_for_count(Fraction(hits, draws)),
            mistakes.fifty_fifty(Fraction(size, 2)),
            mistakes.stopped_short(estimate, _("Cards come whole. Which whole number is nearest?")),
            mistakes.miscounted(
                fit + (1 if estimate > fit else -1), _("Check your rounding. Which whole number is nearest?")
            ),
        ],
        hint=_("The share of draws that fitted should be close to the share of cards that fit."),
        solution=[
            maths(f"{hits}/{draws} × {size} = {rounded(estimate, 6)}"),
            text(_("Cards come whole, so the best guess is {n}."), n=fit),
        ],
        facts={"size": size, "draws": draws, "hits": hits},
    )


def drowned_out(rng: Random, deck: Deck) -> Probability:
    p, total = Fraction(1, rng.choice([4, 5])), rng.choice([100, 200, 500])
    start, stuck = 20, rng.randint(8, 12)
    later = total - start
    expected = int(later * p)
    return Probability(
        prompt=text(
            _(
                "With some deck, the chance of being stuck is {p}. You were stuck in {stuck} of {start} deals. You "
                "play {later} more. What share of all {total} should you expect to be stuck?"
            ),
            p=p,
            stuck=stuck,
            start=start,
            later=later,
            total=total,
        ),
        answer=Fraction(stuck + expected, total),
        mistakes=[
            mistakes.due(p, _("That would need the new deals to be extra lucky. They will just be ordinary.")),
            mistakes.streak_lasts(Fraction(stuck, start)),
        ],
        slips=[
            mistakes.one_group_only(
                Fraction(expected, total), _("You left out the stuck hands that you have had already.")
            ),
            mistakes.overlap_twice(
                (stuck + p * total) / total, _("The chance applies only to the new deals. The first ones are over.")
            ),
            mistakes.wrong_total(Fraction(stuck + expected, later)),
            averaged_shares((p + Fraction(stuck, start)) / 2),
            mistakes.count_for_proportion(stuck + expected),
            mistakes.one_group_only(Fraction(stuck, total), _("Some of the new deals will be stuck too.")),
        ],
        hint=_("The first deals have already happened. How many stuck hands do you expect in the new ones?"),
        solution=[
            text(_("Expected in the new deals: {sum}."), sum=maths(f"{p} × {later} = {expected}")),
            maths(f"({stuck} + {expected})/{total} = {stuck + expected}/{total}"),
        ],
        facts={"p": p, "stuck": stuck, "start": start, "later": later},
    )


def figures(p: Fraction | None = None) -> dict[str, Any]:
    chances = {"short": unlucky_chance(FEW, p), "long": unlucky_chance(MANY, p)}
    return {"few": FEW, "many": MANY, "unlucky": UNLUCKY, **chances}
