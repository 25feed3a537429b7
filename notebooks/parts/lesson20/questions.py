"""Lesson 20: the normal distribution, and a test for a proportion."""

from fractions import Fraction
from math import ceil, floor, sqrt
from random import Random
from typing import Any

from cardlib import odds
from cardlib.art import chance
from cardlib.exercises import (
    Choice,
    Mistake,
    NamedMistake,
    Number,
    Parts,
    Probability,
    decimal,
    maths,
    mistakes,
    need,
    rounded,
    shuffled,
    text,
)
from cardlib.locale import _, number

from parts.lesson20 import curves
from parts.lesson20.areas import ENOUGH, HALF, STANDARD, Count, area, event, standardised, tidy_count, worked_area

BLOCKED = [10, 20, 25, 40]  # chances that a question may suppose, as percentages
LEVEL = Fraction(5, 100)
OPPOSITE = {"below": "above", "above": "below", "inside": "outside", "outside": "inside"}


@NamedMistake
def other_side() -> tuple[str, str]:
    return _("took the wrong side of the curve"), _(
        "That is the wrong side. Sketch the curve, and shade what you want."
    )


@NamedMistake
def sign_of_z() -> tuple[str, str]:
    return _("gave z the wrong sign"), _("Take the mean from the value. Below the mean, z is negative.")


@NamedMistake
def one_tail_for_two() -> tuple[str, str]:
    return _("used one tail where two count"), _("Both directions count here, so there are two tails.")


@NamedMistake
def two_tails_for_one() -> tuple[str, str]:
    return _("used two tails where one counts"), _("Only one direction counts here, so there is one tail.")


@NamedMistake
def no_correction() -> tuple[str, str]:
    return _("left out the continuity correction"), _("A bar reaches half a unit each way. Start from its edge.")


@NamedMistake
def wrong_edge() -> tuple[str, str]:
    return _("corrected by a half the wrong way"), _("That is the bar’s other edge. Does this bar count, or not?")


@NamedMistake
def too_few_expected() -> tuple[str, str]:
    return _("used the curve with too few expected"), _("Work out both np and n(1 − p). Each must be large enough.")


@NamedMistake
def error_from_sample() -> tuple[str, str]:
    return _("put the sample’s proportion in the standard error"), _(
        "A test supposes that the null hypothesis is true. Use its p in the standard error, not the sample’s."
    )


@NamedMistake
def count_for_share() -> tuple[str, str]:
    return _("gave the spread of the count for that of the proportion"), _(
        "That is the standard deviation of the count. For the proportion, divide it by n."
    )


def used_the_variance(value: Fraction | float) -> Mistake:
    feedback = _("You have used the variance. Use its square root, the standard deviation.")
    return mistakes.variance_or_deviation(value, feedback)


def dealing(count: Count) -> str:
    return _(
        "You deal {n} hands. Each is blocked with probability {p}, independently.",
        n=number(count.n),
        p=chance.decimal(count.p),
    )


def read_the_bell(rng: Random) -> Parts:
    mean, deviation = 10 * rng.randint(12, 60), rng.randint(6, 14)
    low, high = mean - deviation, mean + deviation
    centre = Number(
        prompt=_("Find its mean."),
        answer=mean,
        slips=[mistakes.stopped_short(low + high)],
        hint=_("The curve is symmetrical about its mean."),
        solution=[maths(f"μ = ({low} + {high})/2 = {mean}")],
    )
    spread = Number(
        prompt=_("Find its standard deviation."),
        answer=deviation,
        mistakes=[
            mistakes.stopped_short(high - low, _("That is from one point to the other. Measure from the mean.")),
            mistakes.variance_or_deviation(deviation**2),
        ],
        hint=_("Each point of inflection is one standard deviation from the mean."),
        solution=[maths(f"σ = {high} - {mean} = {deviation}")],
    )
    return Parts(
        prompt=_(
            "A normal curve models a count of blocked hands. Its points of inflection are at {low} and {high}.",
            low=low,
            high=high,
        ),
        pictures={"": [curves.with_inflections(low, high)]},
        parts=[centre, spread],
        follows={"ii": f"{high} - i"},
        facts={"low": low, "high": high},
    )


def area_from_z(rng: Random) -> Probability:
    side, z = rng.choice(["below", "above", "inside"]), Fraction(rng.randint(30, 220), 100)
    if side != "inside":
        z *= rng.choice([-1, 1])
    answer, working = worked_area(z, side)
    one_cut = [one_tail_for_two(area(z, "below"), _("You have cut off one tail. Cut off the other too."))]
    return Probability(
        prompt=text(
            _("Z has the standard normal distribution. Find the shaded area, {event}."), event=maths(event(z, side))
        ),
        pictures={"": [curves.shaded(z, side)]},
        answer=answer,
        as_decimal=True,
        mistakes=[other_side(area(z, OPPOSITE[side])), *(one_cut if side == "inside" else [])],
        slips=[mistakes.other_question(STANDARD.density(z), _("That is the height of the curve, not an area."))],
        hint=_("A table gives the area below z. The whole area is 1, and the curve is symmetrical."),
        solution=[working],
        facts={"z": z, "side": side},
    )


def fit_to_use(rng: Random) -> Choice:
    """Each wrong option also fails the looser rule of some textbooks, which asks for 5."""
    deals = {
        "fit": (rng.choice([60, 80, 100, 120]), Fraction(rng.choice([25, 30, 40, 60, 70]), 100)),
        "rare": (rng.choice([150, 200, 300, 400]), Fraction(1, 100)),
        "common": (rng.choice([100, 150, 200]), Fraction(rng.choice([98, 99]), 100)),
        "few": (rng.choice([6, 8]), HALF),
    }
    labels = {name: _("{n} hands, with p = {p}", n=n, p=chance.decimal(p)) for name, (n, p) in deals.items()}
    n, p = deals["fit"]
    return Choice(
        prompt=_(
            "Each hand is a success with probability p, independently. In which case is a normal curve fit to use for "
            "the number of successes?"
        ),
        options=dict(shuffled(rng, labels.items())),
        answer="fit",
        mistakes=[too_few_expected(name) for name in deals if name != "fit"],
        hint=_("You should expect at least {n} successes, and at least {n} failures.", n=ENOUGH),
        solution=[
            maths(f"{n} × {decimal(p)} = {decimal(n * p)}"),
            maths(f"{n} × {decimal(1 - p)} = {decimal(n * (1 - p))}"),
            _("Both are at least {n}, so the curve is fit to use.", n=ENOUGH),
        ],
        facts={"deals": deals},
    )


def edge_of_the_bar(rng: Random) -> Choice:
    count, sign = rng.randint(40, 260), rng.choice("<≤≥>")
    way, other_way = ("<", ">") if sign in "<≤" else (">", "<")
    shift = -HALF if sign in "<≥" else HALF
    areas = {
        "right": f"P(Y {way} {decimal(count + shift)})",
        "edge": f"P(Y {way} {decimal(count - shift)})",
        "middle": f"P(Y {way} {count})",
        "side": f"P(Y {other_way} {decimal(count + shift)})",
    }
    bar = _(
        "The bar for {k} runs from {low} to {high}.",
        k=count,
        low=chance.decimal(count - HALF),
        high=chance.decimal(count + HALF),
    )
    return Choice(
        prompt=text(
            _(
                "X counts blocked hands, and Y is its normal approximation. With a continuity correction, which "
                "area stands for {event}?"
            ),
            event=maths(f"P(X {sign} {count})"),
        ),
        options={name: maths(formula) for name, formula in shuffled(rng, areas.items())},
        answer="right",
        mistakes=[wrong_edge("edge"), no_correction("middle"), other_side("side")],
        hint=_("Sketch the bars near {k}, and shade those that count.", k=count),
        solution=[bar, _("This bar counts, so take in all of it.") if sign in "≤≥" else _("This bar does not count.")],
        facts={"count": count, "sign": sign},
    )


def count_by_the_curve(rng: Random) -> Probability:
    count, side = tidy_count(rng, [20, 25, 50]), rng.choice(["below", "above"])
    shift, sign = (HALF, "≤") if side == "below" else (-HALF, "≥")
    seen = count.draw(rng, 0.3, 2.2, shift)
    z = count.z(seen + shift)
    answer, working = worked_area(z, side)
    asked = _(
        "X is the number that are blocked. Use a normal approximation, **with** a continuity correction, to find "
        "{event}."
    )
    return Probability(
        prompt=dealing(count) + " " + text(asked, event=maths(f"P(X {sign} {seen})")),
        answer=answer,
        as_decimal=True,
        mistakes=[
            no_correction(area(count.z(seen), side)),
            wrong_edge(area(count.z(seen - shift), side)),
            used_the_variance(area(z / count.deviation, side)),
            other_side(area(z, OPPOSITE[side])),
        ],
        hint=_("Find the mean and the standard deviation. Then take in the whole bar for {k}.", k=seen),
        solution=[*count.working(), standardised(seen + shift, count.mean, count.deviation), working],
        facts={"n": count.n, "p": count.p, "seen": seen, "side": side},
    )


def error_of(count: Count, seen: int, prompt: str) -> Number:
    """The question that asks for a test's standard error."""
    return Number(
        prompt=prompt,
        answer=count.error,
        as_decimal=True,
        mistakes=[
            error_from_sample(count.error_from_sample(seen)),
            used_the_variance(count.error**2),
            count_for_share(count.deviation),
        ],
        hint=text(_("Use {formula}, with the p of the null hypothesis."), formula=maths("√((p × (1 - p))/n)")),
        solution=[count.error_working()],
        facts={"n": count.n, "p": count.p},
    )


def standard_error(rng: Random) -> Number:
    count = tidy_count(rng, BLOCKED)
    seen = count.draw(rng, 1.2, 3)
    prompt = _(
        "Your null hypothesis is that a hand is blocked with probability {p}. Of {n} hands, {k} are blocked. Find the "
        "standard error of the proportion, for this test.",
        p=chance.decimal(count.p),
        n=number(count.n),
        k=seen,
    )
    return error_of(count, seen, prompt)


def p_value_of(z: Fraction, side: str, prompt: str) -> Probability:
    """The question that asks for a test's p-value. A test with two tails has the side "outside"."""
    answer, working = worked_area(z, side)
    tails = one_tail_for_two(answer / 2) if side == "outside" else two_tails_for_one(2 * answer)
    return Probability(
        prompt=prompt,
        answer=answer,
        as_decimal=True,
        mistakes=[tails, other_side(1 - answer)],
        slips=[other_side(area(abs(z), "below"))] if side == "outside" else [],
        hint=_("Shade the values of z that are at least as extreme. Does one direction count, or both?"),
        solution=[working],
        facts={"z": z},
    )


def p_value_from_z(rng: Random) -> Probability:
    side = rng.choice(["below", "above", "outside"])
    sign = {"below": -1, "above": 1, "outside": rng.choice([-1, 1])}[side]
    z = sign * Fraction(rng.randint(105, 230), 100)
    suspicion = {
        "below": _("You suspect that an app deals too few blocked hands."),
        "above": _("You suspect that an app deals too many blocked hands."),
        "outside": _("You suspect that an app deals either too many blocked hands or too few."),
    }[side]
    result = text(_("Your test then gives {z}. Find the p-value."), z=maths(f"z = {decimal(z)}"))
    return p_value_of(z, side, suspicion + " " + result)


def critical_count(rng: Random) -> Number:
    count, level = tidy_count(rng, BLOCKED), Fraction(rng.choice([1, 5, 10]), 100)
    z = STANDARD.quantile(1 - level / 2)

    def first_past(z: Fraction | float, deviation: Fraction = count.deviation) -> int:
        return floor(count.mean + z * deviation) + 1

    answer = first_past(z)
    for by_table in (Fraction(floor(100 * z), 100), Fraction(ceil(100 * z), 100)):
        need(answer - 1 < count.mean + by_table * count.deviation < answer)
    limit = rounded(count.mean + z * count.deviation, len(str(answer)) + 2)
    asked = _(
        "You will deal {n} hands, to test whether each is blocked with probability {p}. Your z-test is two-tailed, "
        "at the {level} level, with **no** continuity correction. What is the smallest number of blocked hands, "
        "above the mean, that rejects this probability?"
    )
    return Number(
        prompt=text(asked, n=count.n, p=chance.decimal(count.p), level=chance.percent(level, 0)),
        answer=answer,
        mistakes=[
            one_tail_for_two(first_past(STANDARD.quantile(1 - level))),
            mistakes.boundary(answer - 1, _("That count falls just short of the critical z. Round up.")),
            used_the_variance(first_past(z, count.variance)),
        ],
        hint=_("Each tail gets half of the level. Find that z, then turn it into a count."),
        solution=[
            *count.working(),
            maths(f"P(Z > {z:.4f}) ≈ {decimal(level / 2)}"),
            maths(f"{count.mean} + {z:.4f} × {decimal(count.deviation)} ≈ {limit}"),
            _("The first whole number past that is {n}.", n=number(answer)),
        ],
        facts={"n": count.n, "p": count.p, "level": level},
    )


def figures(hands: int, p: Fraction, seen: int) -> dict[str, Any]:
    curve = odds.normal(hands * p, sqrt(hands * p * (1 - p)))
    return {
        "tail": float(odds.binomial(hands, p).at_least(seen)),
        "corrected": curve.at_least(seen - HALF),
        "error": curve.sigma / hands,
        "z": curve.z(seen),
        "p_value": curve.at_least(seen),
        "enough": ENOUGH,
        "middle": 1 - LEVEL,
        "critical": STANDARD.quantile(1 - LEVEL / 2),
    }
