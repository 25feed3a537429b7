"""Lesson 15: Bernoulli trials and the binomial distribution."""

from fractions import Fraction
from itertools import count
from math import ceil, comb, sqrt
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.exercises import (
    NamedMistake,
    Number,
    Outcome,
    Pick,
    Probability,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    text,
)
from cardlib.exercises.questions import Pictures
from cardlib.games.cards import PACK, ColourCard
from cardlib.locale import _

from parts.sums import with_value

CHANCES = [Fraction(1, 5), Fraction(1, 4), Fraction(1, 3), Fraction(2, 5), Fraction(3, 10)]
MOST_SHOWN = 4  # blocked hands of one go


def blocked_hands(top: ColourCard, goes: list[Outcome]) -> Pictures:
    """The top card, and the first few hands that could not follow it."""
    blocked = [(n, go.cards) for n, go in enumerate(goes, 1) if go.success]
    return {_("Top card"): [top], **{_("Hand {n}", n=n): cards for n, cards in blocked[:MOST_SHOWN]}}


def _setting(n: int, p: Fraction) -> Markup:
    return text(_("Each of {n} hands is blocked with chance {p}, independently of the others."), n=n, p=p)


def _term(n: int, k: int, p: Fraction) -> str:
    return f"C({n},{k}) × ({p})^{k} × ({1 - p})^{n - k}"


@NamedMistake
def dependent_trials() -> tuple[str, str]:
    return _("took dependent trials for binomial"), _(
        "Cards that are not put back change the chance for the next one. Those trials are not independent."
    )


@NamedMistake
def no_fixed_number() -> tuple[str, str]:
    return _("took a wait for a binomial count"), _(
        "A binomial count needs a number of trials that is fixed beforehand."
    )


@NamedMistake
def failures_left_out() -> tuple[str, str]:
    return _("left out the chance of the failures"), _(
        "The other hands must not be blocked. Multiply by that chance too."
    )


def binomial_or_not(rng: Random) -> Pick:
    n = rng.randint(5, 12)
    good = {
        "hearts": _("The hearts in {n} draws, with each card shuffled back", n=n),
        "blocked": _("The blocked hands in {n} deals, each from a full shuffled deck", n=n),
        "sixes": _("The sixes in {n} rolls of a die", n=n),
    }
    kept = {
        "aces": _("The aces in a hand of {n} cards", n=n),
        "jokers": _("The jokers among the top {n} cards of the deck", n=n),
    }
    waits = {
        "ace": _("The draws until the first ace, with each card shuffled back"),
        "playable": _("The deals until a hand is blocked"),
    }
    right, dependent, wait = rng.sample(list(good), rng.randint(1, 2)), rng.choice(list(kept)), rng.choice(list(waits))
    return Pick(
        prompt=_("Which of these counts have a binomial distribution?"),
        options={name: (good | kept | waits)[name] for name in shuffled(rng, [*right, dependent, wait])},
        answer=right,
        mistakes=[dependent_trials([*right, dependent]), no_fixed_number([*right, wait])],
        hint=_("Is the number of trials fixed? Is the chance the same each time, whatever came before?"),
        solution=[
            _("A binomial count has a fixed number of independent trials, each with the same chance."),
            _("Cards that stay out change the chance. A wait has no fixed number of trials."),
        ],
    )


def exactly_so_many(rng: Random) -> Probability:
    n, k, p = rng.randint(5, 8), rng.randint(2, 3), rng.choice(CHANCES)
    spread = odds.binomial(n, p)
    return Probability(
        prompt=_setting(n, p) + " " + _("What is the chance that exactly {k} are blocked?", k=k),
        answer=spread[k],
        mistakes=[
            mistakes.order_ignored(spread[k] / comb(n, k), _("That is one path. How many paths are there like it?")),
            failures_left_out(comb(n, k) * p**k),
            mistakes.complement(spread[n - k], _("Your two powers have changed places.")),
        ],
        slips=[failures_left_out(p**k), mistakes.exactly_for_at_least(spread.at_least(k))],
        hint=_("Find the chance of one such path, then count the paths."),
        solution=[with_value(_term(n, k, p), spread[k])],
        facts={"n": n, "k": k, "p": p},
    )


def at_least_two(rng: Random) -> Probability:
    n, p = rng.randint(4, 8), rng.choice(CHANCES)
    spread = odds.binomial(n, p)
    return Probability(
        prompt=_setting(n, p) + " " + _("What is the chance that at least two are blocked?"),
        answer=spread.at_least(2),
        mistakes=[
            mistakes.exactly_for_at_least(spread[2]),
            mistakes.boundary(spread.at_least(3), _("“At least two” includes two. Take away only none and one.")),
            mistakes.case_left_out(spread.at_least(1), _("That is at least one. Take away “exactly one” too.")),
        ],
        slips=[
            mistakes.order_ignored(
                1 - spread[0] - spread[1] / n, _("For “exactly one”, any of the hands could be the blocked one.")
            ),
            mistakes.case_left_out(1 - spread[1]),
        ],
        hint=_("The opposite has just two cases: none, and exactly one."),
        solution=[
            with_value(f"P(X = 0) = ({1 - p})^{n}", spread[0], 4),
            with_value(f"P(X = 1) = {n} × {p} × ({1 - p})^{n - 1}", spread[1], 4),
            with_value("P(X ≥ 2) = 1 - P(X = 0) - P(X = 1)", spread.at_least(2)),
        ],
        facts={"n": n, "p": p},
    )


def between_two_counts(rng: Random) -> Probability:
    n, p, low = rng.randint(12, 20), rng.choice(CHANCES), rng.randint(2, 4)
    high, spread = low + rng.randint(2, 3), odds.binomial(n, p)
    up_to = {k: round(spread.at_most(k), 3) for k in range(low - 2, high + 1)}
    need(up_to[low - 2] > 0 and up_to[high] < 1)
    answer, shown = up_to[high] - up_to[low - 1], {k: f"{float(value):.3f}" for k, value in up_to.items()}
    event = f"P({low} ≤ X ≤ {high})"
    return Probability(
        prompt=text(_("X is the number of blocked hands in an evening. Use the table to find {p}."), p=maths(event)),
        pictures={"": [table([maths("k"), maths("P(X ≤ k)")], *([k, maths(value)] for k, value in shown.items()))]},
        answer=float(answer),
        mistakes=[mistakes.boundary(float(up_to[high] - up_to[low])), mistakes.stopped_short(float(up_to[high]))],
        slips=[
            mistakes.boundary(float(up_to[high - 1] - up_to[low - 1])),
            mistakes.boundary(float(up_to[high - 1] - up_to[low])),
        ],
        hint=_("Start from all the counts up to the top one. Take away only those that you do not want."),
        solution=[
            maths(f"{event} = P(X ≤ {high}) - P(X ≤ {low - 1})"),
            maths(f"{shown[high]} - {shown[low - 1]} = {float(answer):.3f}"),
        ],
        facts={"n": n, "p": p, "low": low, "high": high},
    )


def lucky_pupils(rng: Random) -> Number:
    n, p, pupils = rng.randint(3, 6), rng.choice(CHANCES), rng.choice([24, 25, 28, 30, 32])
    none = odds.binomial(n, p)[0]
    return Number(
        prompt=_setting(n, p)
        + " "
        + _("{pupils} pupils each deal such a series. On average, how many have no blocked hand?", pupils=pupils),
        answer=Fraction(pupils * none),
        mistakes=[
            mistakes.chance_for_count(Fraction(none)),
            mistakes.one_try_only(pupils * (1 - p), _("That is for one hand each. Every hand must be playable.")),
            mistakes.complement(Fraction(pupils * (1 - none))),
        ],
        slips=[
            mistakes.other_question(n * p),
            mistakes.wrong_opposite(
                pupils * (1 - p**n),
                _("That counts those with at least one playable hand. Every hand must be playable."),
            ),
        ],
        hint=_("Find the chance for one pupil. The pupils are trials too."),
        solution=[
            with_value(f"P(X = 0) = ({1 - p})^{n}", none, 4),
            with_value(f"{pupils} × ({1 - p})^{n}", pupils * none),
        ],
        facts={"n": n, "p": p, "pupils": pupils},
    )


def width_of_the_bell(rng: Random) -> Number:
    n, p = rng.choice([60, 120, 180, 240, 300, 600]), rng.choice(CHANCES)
    variance = n * p * (1 - p)
    return Number(
        prompt=text(_("X has the distribution {law}. Find its standard deviation."), law=maths(f"B({n}, {p})")),
        answer=sqrt(variance),
        mistakes=[
            mistakes.variance_or_deviation(float(variance)),
            mistakes.other_question(float(n * p), _("That is the mean. How far does X typically stray from it?")),
            failures_left_out(sqrt(n * p), _("The variance has three factors. One is the chance of failure.")),
        ],
        hint=text(_("The variance is {formula}."), formula=maths("n × p × (1 - p)")),
        solution=[
            maths(f"Var(X) = {n} × {p} × {1 - p} = {variance}"),
            text(_("Its square root is about {root}."), root=sqrt(variance)),
        ],
        facts={"n": n, "p": p},
    )


def hands_needed(rng: Random) -> Number:
    p, percent = rng.choice([*CHANCES, Fraction(1, 10), Fraction(1, 8)]), rng.choice([90, 95, 99])
    risk = 1 - Fraction(percent, 100)
    n = next(n for n in count(1) if (1 - p) ** n <= risk)
    return Number(
        prompt=text(
            _(
                "Hands are blocked independently, each with chance {p}. What is the smallest number of hands for "
                "which the chance of at least one block reaches {sure}?"
            ),
            p=p,
            sure=chance.percent(1 - risk),
        ),
        answer=n,
        mistakes=[
            mistakes.boundary(n - 1, _("That falls just short. Round up.")),
            mistakes.added_for_at_least_one(ceil((1 - risk) / p)),
        ],
        hint=text(_("The chance of no block must fall to {risk}. Try some powers."), risk=chance.percent(risk)),
        solution=[
            *(with_value(f"1 - ({1 - p})^{k}", 1 - (1 - p) ** k, 5) for k in (n - 1, n)),
            _("So {n} hands are needed.", n=n),
        ],
        facts={"p": p, "sure": 1 - risk},
    )


def figures(top: ColourCard, hands: int) -> dict[str, Any]:
    p = odds.blocked(top)
    spread, aces = odds.binomial(hands, p), odds.hands(PACK, 10, by=lambda card: card.rank == "A")
    return {
        "blocked": p,
        "usual": spread[round(hands * p)],
        "some": spread.at_least(1),
        "no_ace": odds.probability(lambda hand: not any(hand), aces),
        "no_ace_put_back": odds.binomial(10, Fraction(1, 13))[0],
    }
