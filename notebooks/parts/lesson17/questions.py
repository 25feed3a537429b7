"""Lesson 17: random variables, their expectation and variance, and sums of many."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.exercises import (
    NamedMistake,
    Number,
    Probability,
    maths,
    mistakes,
    need,
    rounded,
    table,
    text,
)
from cardlib.exercises.measures import added
from cardlib.exercises.writing import labelled
from cardlib.games.cards import PlayingCard
from cardlib.locale import _

Law = Mapping[int, Fraction]


def _drawn(rng: Random, values: Sequence[int]) -> odds.Distribution:
    """With chances in tenths."""
    cuts = [0, *sorted(rng.sample(range(1, 10), len(values) - 1)), 10]
    return odds.Distribution.of({value: cuts[n + 1] - cuts[n] for n, value in enumerate(values)})


def _decimal(value: Fraction) -> str:
    return rounded(value, 12)


def _table(law: Law, hidden: int | None = None) -> Markup:
    chances = ("?" if value == hidden else maths(_decimal(p)) for value, p in law.items())
    return table([maths("x"), *(maths(str(value)) for value in law)], [maths("P(X = x)"), *chances])


def _weighted(law: Law, power: str = "") -> str:
    return " + ".join(f"{f'({value})' if value < 0 else value}{power} × {_decimal(p)}" for value, p in law.items())


@NamedMistake
def mean_not_taken_off() -> tuple[str, str]:
    return _("gave the mean square for the variance"), _(
        "That is the mean of the squares. Take off the square of the mean."
    )


@NamedMistake
def not_squared() -> tuple[str, str]:
    return _("left out a square in a variance"), _("A variance is made of squares. One of yours is missing.")


@NamedMistake
def shift_spreads() -> tuple[str, str]:
    return _("let a constant change the spread"), _(
        "Adding a constant moves every value alike. The spread is unchanged."
    )


@NamedMistake
def deviations_added() -> tuple[str, str]:
    return _("added standard deviations"), _("Good and bad flips partly cancel. Add the variances, then take the root.")


@NamedMistake
def range_for_spread() -> tuple[str, str]:
    return _("judged the spread by the top prize"), _(
        "A large prize adds little if it is rare enough. Work each one out."
    )


def from_the_cards(rng: Random) -> Probability:
    numbers = sorted(rng.sample(range(2, 10), rng.randint(4, 5)))
    place, pairs = rng.randint(2, len(numbers) - 1), odds.hands(numbers, 2)
    law, value = odds.distribution(max, pairs), numbers[place]
    unequal = _("The pairs of cards are equally likely, but the values of X are not. Count pairs.")
    return Probability(
        prompt=text(
            _("You take two of these cards together, at random. The random variable X is the larger number. Find {p}."),
            p=maths(f"P(X = {value})"),
        ),
        pictures={"": [PlayingCard(f"{n}C") for n in numbers]},
        answer=law[value],
        mistakes=[
            mistakes.taken_as_equal(Fraction(1, len(law)), unequal),
            mistakes.with_replacement(odds.distribution(max, odds.draws(numbers, 2, replace=True))[value]),
        ],
        slips=[
            mistakes.other_question(Fraction(2, len(numbers)), _("That card must also be the larger of the two.")),
            mistakes.taken_as_equal(Fraction(1, len(numbers)), unequal),
            mistakes.order_ignored(law[value] / 2),
        ],
        hint=_("List the pairs, and write the value of X beside each."),
        solution=[
            _(
                "There are {pairs} pairs. In {n} of them, {value} goes with a smaller card.",
                pairs=len(pairs),
                n=place,
                value=value,
            ),
            maths(f"P(X = {value}) = {place}/{len(pairs)}"),
        ],
        facts={"numbers": numbers, "value": value},
    )


def expectation(rng: Random) -> Number:
    values = [-rng.randint(1, 3), 0, rng.randint(1, 2), rng.randint(3, 6)]
    law, hidden = _drawn(rng, values), rng.choice(values[2:])
    answer, known = Fraction(law.mean()), [p for value, p in law.items() if value != hidden]
    need(answer)
    return Number(
        prompt=text(
            _("X is the number of books that you gain in a round. One probability is missing. Find {mean}."),
            mean=maths("E(X)"),
        ),
        pictures={"": [_table(law, hidden)]},
        answer=answer,
        mistakes=[
            mistakes.taken_as_equal(Fraction(sum(values), len(values)), _("Weigh each value by its own probability.")),
            mistakes.case_left_out(
                answer - hidden * law[hidden], _("The missing probability is not 0. They all add up to 1.")
            ),
            mistakes.wrong_operation(answer - 2 * values[0] * law[values[0]], _("A loss counts as a negative number.")),
        ],
        slips=[
            mistakes.stopped_short(Fraction(law[hidden])),
            mistakes.wrong_total(answer / len(values), _("The probabilities have done the dividing already.")),
        ],
        hint=_("The probabilities add up to 1. Then multiply each value by its probability, and add."),
        solution=[
            maths(f"P(X = {hidden}) = 1 - {' - '.join(map(_decimal, known))} = {_decimal(law[hidden])}"),
            maths(f"E(X) = {_weighted(law)} = {_decimal(answer)}"),
        ],
        facts={"law": dict(law)},
    )


def variance(rng: Random) -> Number:
    law = _drawn(rng, [0, rng.randint(1, 2), rng.randint(3, 6)])
    mean, answer = Fraction(law.mean()), Fraction(law.variance())
    squares = answer + mean**2
    return Number(
        prompt=text(_("X is the number of books that a flip steals. Find {variance}."), variance=maths("Var(X)")),
        pictures={"": [_table(law)]},
        answer=answer,
        mistakes=[
            mean_not_taken_off(squares),
            not_squared(squares - mean),
            mistakes.variance_or_deviation(sqrt(answer)),
        ],
        slips=[mistakes.stopped_short(mean), mistakes.stopped_short(mean**2)],
        hint=_("Find the mean of the squares, and take off the square of the mean."),
        solution=[
            maths(f"E(X) = {_weighted(law)} = {_decimal(mean)}"),
            maths(f"E(X^2) = {_weighted(law, '^2')} = {_decimal(squares)}"),
            maths(f"Var(X) = {_decimal(squares)} - {_decimal(mean)}^2 = {_decimal(answer)}"),
        ],
        facts={"law": dict(law)},
    )


def new_scoring(rng: Random) -> Number:
    spread, each, bonus = rng.randint(2, 9), rng.randint(2, 5), rng.randint(1, 10)
    return Number(
        prompt=text(
            _(
                "You score {each} points a book, plus {bonus} for playing. X is your number of books, and {known}. "
                "Find {asked}."
            ),
            each=each,
            bonus=bonus,
            known=maths(f"Var(X) = {spread}"),
            asked=maths(f"Var({each} × X + {bonus})"),
        ),
        answer=each**2 * spread,
        mistakes=[
            not_squared(each * spread),
            shift_spreads(each**2 * spread + bonus),
            shift_spreads(each * spread + bonus),
        ],
        slips=[shift_spreads(each**2 * spread + bonus**2)],
        hint=_("What happens to each distance from the mean? And to its square?"),
        solution=[
            _(
                "The bonus changes no distance from the mean. Each is multiplied by {each}, and then squared.",
                each=each,
            ),
            maths(f"{each}^2 × {spread} = {each**2 * spread}"),
        ],
        facts={"variance": spread, "each": each, "bonus": bonus},
    )


def many_flips(rng: Random) -> Number:
    n, deviation = rng.choice([4, 9, 16, 25, 36]), Fraction(rng.choice([5, 8, 12, 15, 16]), 10)
    root = round(sqrt(n))
    return Number(
        prompt=text(
            _(
                "One flip has standard deviation {deviation}. What is the standard deviation of the total of "
                "{n} independent flips?"
            ),
            deviation=maths(_decimal(deviation)),
            n=n,
        ),
        answer=root * deviation,
        mistakes=[
            deviations_added(n * deviation),
            mistakes.variance_or_deviation(n * deviation**2),
            mistakes.other_question(deviation / root, _("That is for the average of the flips, not their total.")),
        ],
        slips=[not_squared(sqrt(n * deviation))],
        hint=_("It is the variances that add."),
        solution=[
            labelled(
                _("Variance of the total"), maths(f"{n} × {_decimal(deviation)}^2 = {_decimal(n * deviation**2)}")
            ),
            text(_("Its square root is {root}."), root=maths(_decimal(root * deviation))),
        ],
        facts={"n": n, "deviation": deviation},
    )


def _variance_changed(value: Fraction | float) -> mistakes.Mistake:
    return mistakes.variance_or_deviation(
        value, _("The inequality needs the variance, which is given. Use it just as it is.")
    )


def chebyshev(rng: Random) -> Probability:
    mean, spread, gap = rng.randint(20, 60), rng.choice([4, 6, 9, 10, 12, 16, 20]), rng.choice([5, 6, 8, 10, 12])
    answer = Fraction(spread, gap**2)
    need(answer < Fraction(1, 2))
    return Probability(
        prompt=text(
            _(
                "Your total has mean {mean} and variance {variance}. What upper bound does the Bienaymé–Chebyshev "
                "inequality give for the chance that it is at most {low} or at least {high}?"
            ),
            mean=mean,
            variance=spread,
            low=mean - gap,
            high=mean + gap,
        ),
        answer=answer,
        mistakes=[
            not_squared(Fraction(spread, gap), _("The inequality divides by the square of the distance.")),
            mistakes.complement(1 - answer),
            mistakes.wrong_total(answer / 4, _("Measure the distance from the mean, not from one end to the other.")),
        ],
        slips=[_variance_changed(answer * spread), _variance_changed(sqrt(spread) / gap**2)],
        hint=_("How far is each of those from the mean?"),
        solution=[_("Both are {gap} from the mean.", gap=gap), maths(f"{spread}/{gap}^2 = {answer}")],
        facts={"variance": spread, "gap": gap},
    )


def flips_needed(rng: Random) -> Number:
    spread, gap, risk = rng.randint(2, 6), Fraction(1, rng.choice([2, 4, 5, 10])), Fraction(rng.choice([1, 5, 10]), 100)
    answer = int(spread / gap**2 / risk)
    return Number(
        prompt=text(
            _(
                "One flip has variance {variance}. The **average** of n independent flips should stray {gap} or more "
                "from its mean with chance at most {risk}. What is the smallest n for which the Bienaymé–Chebyshev "
                "inequality promises this?"
            ),
            variance=spread,
            risk=chance.percent(risk),
            gap=maths(_decimal(gap)),
        ),
        answer=answer,
        mistakes=[
            not_squared(int(spread / gap / risk), _("The inequality divides by the square of the distance.")),
            mistakes.stopped_short(int(spread / gap**2)),
        ],
        slips=[_variance_changed(answer * spread)],
        hint=text(_("The average of n flips has variance {formula}."), formula=maths(f"{spread}/n")),
        solution=[
            maths(f"{spread}/(n × {_decimal(gap)}^2) = {_decimal(risk)}"),
            maths(f"n = {spread}/({_decimal(risk)} × {_decimal(gap)}^2) = {answer}"),
        ],
        facts={"variance": spread, "gap": gap, "risk": risk},
    )


def figures(one_flip: odds.Distribution, flips: int) -> dict[str, Any]:
    total = added(one_flip, flips)
    return {
        "one_mean": one_flip.mean(),
        "one_variance": one_flip.variance(),
        "ahead": total.at_least(flips + 1),
        "behind": total.at_most(flips - 1),
    }
