"""Lesson 17 in an exam's words: a distribution table, a stall's profit, and the total of many masses."""

from fractions import Fraction
from itertools import pairwise
from random import Random

from cardlib import odds
from cardlib.art import devices
from cardlib.exercises import (
    NamedMistake,
    Number,
    Parts,
    Probability,
    decimal,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    text,
)
from cardlib.locale import _

from parts.lesson17.questions import deviations_added, mean_not_taken_off, not_squared, shift_spreads


@NamedMistake
def prizes_not_paid() -> str:
    return _("gave the takings for the profit")


def mean_and_variance(rng: Random) -> Parts:
    values, cuts = sorted(rng.sample(range(1, 7), 4)), [0, *sorted(rng.sample(range(1, 10), 3)), 10]
    law = odds.Distribution.of({value: end - start for value, (start, end) in zip(values, pairwise(cuts), strict=True)})
    hidden, mean, variance = rng.choice(values), Fraction(law.mean()), Fraction(law.variance())
    shown, squares = {value: decimal(p) for value, p in law.items()}, variance + mean**2

    def weighted(power: str, missing: str) -> str:
        return " + ".join(f"{value}{power} × {p}" for value, p in (shown | {hidden: missing}).items())

    missing = Probability(
        prompt=_("Find the value of p."),
        answer=Fraction(law[hidden]),
        as_decimal=True,
        mistakes=[
            mistakes.stopped_short(1 - law[hidden], _("That is the total of the other three. Take it from 1.")),
            mistakes.taken_as_equal(
                Fraction(1, 4), _("The spinner is biased, so its four scores are not equally likely.")
            ),
        ],
        hint=_("What do the four probabilities add up to?"),
        solution=[
            maths(f"p = 1 - {' - '.join(shown[value] for value in values if value != hidden)} = {shown[hidden]}")
        ],
    )
    expected = Number(
        prompt=text(_("Work out {p}."), p=maths("E(X)")),
        answer=mean,
        as_decimal=True,
        mistakes=[
            mistakes.taken_as_equal(Fraction(sum(values), 4), _("Weigh each value by its own probability.")),
            mistakes.wrong_total(mean / 4, _("The probabilities have done the dividing already.")),
        ],
        slips=[
            mistakes.case_left_out(
                mean - hidden * law[hidden], _("The missing probability is not 0. They all add up to 1.")
            )
        ],
        hint=_("Multiply each score by its probability, and add."),
        solution=[maths(f"E(X) = {weighted('', shown[hidden])} = {decimal(mean)}")],
    )
    spread = Number(
        prompt=text(_("Work out {p}."), p=maths("Var(X)")),
        answer=variance,
        as_decimal=True,
        mistakes=[mean_not_taken_off(squares), not_squared(squares - mean)],
        slips=[mistakes.variance_or_deviation(float(variance) ** 0.5)],
        hint=_("Find the mean of the squares, and take off the square of the mean."),
        solution=[
            maths(f"E(X^2) = {weighted('^2', shown[hidden])} = {decimal(squares)}"),
            maths(f"Var(X) = {decimal(squares)} - {decimal(mean)}^2 = {decimal(variance)}"),
        ],
    )
    return Parts(
        prompt=_(
            "The random variable X is the score on a biased spinner. The table shows its probability distribution."
        ),
        pictures={
            "": [table([maths("x"), *values], [maths("P(X = x)"), *map(maths, (shown | {hidden: "p"}).values())])]
        },
        parts=[missing, expected, spread],
        follows={"ii": weighted("", "i"), "iii": f"{weighted('^2', 'i')} - ii^2"},
        facts={"known": {value: law[value] for value in values if value != hidden}, "hidden": hidden},
    )


def profit_of_a_stall(rng: Random) -> Parts:
    top, small, winning = rng.choice([5, 6, 8, 10]), rng.randint(1, 3), rng.randint(2, 4)
    price, goes = rng.randint(2, 3), rng.choice([50, 150, 200, 300, 400])
    sectors = [top] + [small] * winning + [0] * (9 - winning)
    mean = Fraction(sum(sectors), len(sectors))
    need(mean < price and mean.denominator > 1)
    profit, paid = int(goes * (price - mean)), int(goes * mean)
    prize = Number(
        prompt=_(
            "Work out the expected value of the prize for one spin, in pounds. Do not take off the cost of playing."
        ),
        answer=mean,
        as_decimal=True,
        mistakes=[
            mistakes.taken_as_equal(Fraction(top + small, 3), _("Weigh each value by its own probability.")),
            mistakes.wrong_total(Fraction(sum(sectors), winning + 1), _("The sectors that win nothing count too.")),
        ],
        slips=[
            mistakes.other_question(mean - price, _("That is the player’s gain after paying. Give the prize alone."))
        ],
        hint=_("Multiply each prize by its probability, and add."),
        solution=[maths(f"{top} × 1/10 + {small} × {winning}/10 = {decimal(mean)}")],
    )
    takings = Number(
        prompt=_("The game is played {goes} times. Work out the stall’s expected profit, in pounds.", goes=goes),
        answer=profit,
        mistakes=[
            mistakes.stopped_short(
                paid, _("That is what the stall expects to pay out. Take it from what the players pay.")
            ),
            prizes_not_paid(goes * price, _("That is what the players pay. The stall must also pay the prizes.")),
        ],
        slips=[mistakes.one_try_only(price - mean, _("That is the profit on one spin."))],
        hint=_("How much does the stall keep from one spin, on average?"),
        solution=[maths(f"{goes} × ({price} - {decimal(mean)}) = {profit}")],
    )
    return Parts(
        prompt=_(
            "At a stall, it costs £{price} to spin a fair spinner with 10 equal sectors. One sector wins a "
            "prize of £{top}. Each of {winning} sectors wins £{small}, and the rest win nothing. The £{price} "
            "is never given back.",
            price=price,
            top=top,
            winning=winning,
            small=small,
        ),
        pictures={"": [devices.spinner(shuffled(rng, sectors))]},
        parts=[prize, takings],
        follows={"ii": f"{goes} × ({price} - i)"},
        facts={"top": top, "small": small, "winning": winning, "price": price, "goes": goes},
    )


def crate_of_apples(rng: Random) -> Parts:
    n, mean, deviation = rng.choice([12, 20, 24, 30]), rng.choice([120, 140, 150, 160]), rng.choice([5, 6, 8, 10])
    crate, gap = rng.choice([400, 500, 600]), rng.choice([50, 100, 200])
    variance = n * deviation**2
    bound = Fraction(variance, gap**2)
    need(Fraction(1, 50) < bound < Fraction(1, 2) and variance != crate)
    expected = Number(
        prompt=text(_("Work out {p}, in grams (g)."), p=maths("E(T)")),
        answer=n * mean + crate,
        mistakes=[
            mistakes.stopped_short(n * mean, _("That is the apples alone. Add the crate.")),
            mistakes.one_try_only(mean + crate, _("That is the crate with only one apple.")),
        ],
        hint=_("The means of the apples add. So does the mass of the crate."),
        solution=[maths(f"E(T) = {n} × {mean} + {crate} = {n * mean + crate}")],
    )
    spread = Number(
        prompt=text(_("Work out {p}."), p=maths("Var(T)")),
        answer=variance,
        mistakes=[
            deviations_added(
                (n * deviation) ** 2,
                _("That treats the apples as one apple, multiplied. For independent apples, add the variances."),
            ),
            not_squared(n * deviation),
        ],
        slips=[shift_spreads(variance + crate)],
        hint=_("It is the variances that add."),
        solution=[
            _("The crate’s mass is fixed, so it adds no variance."),
            maths(f"Var(T) = {n} × {deviation}^2 = {variance}"),
        ],
    )
    far = Probability(
        prompt=_(
            "What upper bound does the Bienaymé–Chebyshev inequality give for the probability that T "
            "differs from its mean by {gap} g or more?",
            gap=gap,
        ),
        answer=bound,
        as_decimal=True,
        mistakes=[
            not_squared(Fraction(variance, gap), _("The inequality divides by the square of the distance.")),
            mistakes.one_try_only(bound / n, _("That uses the variance of one apple. Use that of T.")),
        ],
        hint=_("Compare the variance of T with the square of the distance."),
        solution=[maths(f"{variance}/{gap}^2 = {decimal(bound)}")],
    )
    return Parts(
        prompt=_(
            "The mass of an apple has mean {mean} g and standard deviation {deviation} g. An empty crate "
            "has a mass of exactly {crate} g. It is filled with {n} apples, whose masses are independent. T "
            "is the total mass of the full crate, in grams.",
            mean=mean,
            deviation=deviation,
            crate=crate,
            n=n,
        ),
        parts=[expected, spread, far],
        follows={"iii": f"ii/{gap}^2"},
        facts={"n": n, "mean": mean, "deviation": deviation, "crate": crate, "gap": gap},
    )
