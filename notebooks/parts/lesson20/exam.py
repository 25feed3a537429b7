"""Lesson 20 in an exam's words: normal probabilities, working back from one, and a whole test for a proportion."""

from fractions import Fraction
from math import ceil, floor
from random import Random

from cardlib.art import chance
from cardlib.exercises import (
    Choice,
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

from parts.lesson20.areas import (
    STANDARD,
    Count,
    area,
    in_a_table,
    need_agreement,
    standardised,
    tidy_count,
    worked_area,
)
from parts.lesson20.questions import (
    OPPOSITE,
    error_from_sample,
    error_of,
    one_tail_for_two,
    other_side,
    p_value_of,
    sign_of_z,
    two_tails_for_one,
    used_the_variance,
)

SIGNS = {"below": "<", "above": ">", "outside": "≠"}  # of the alternative hypothesis
TABLED = [25, 30, 40, 90, 100, 200]  # tails, in thousandths, whose z is very near a number of two decimal places


@NamedMistake
def area_for_z() -> tuple[str, str]:
    return _("used an area in place of z"), _("An area is not a z. First find the z that cuts off this area.")


@NamedMistake
def claim_about_the_sample() -> tuple[str, str]:
    return _("tested the sample’s own proportion"), _(
        "The hypotheses are about the whole population. They never use the sample’s result."
    )


@NamedMistake
def opposite_conclusion() -> tuple[str, str]:
    return _("drew the opposite conclusion from a z-test"), _(
        "There is enough evidence only when the p-value is no more than the level."
    )


def _one_side(prompt: str, mass: int, mean: int, deviation: int, side: str) -> Probability:
    z = Fraction(mass - mean, deviation)
    answer, working = worked_area(z, side)
    return Probability(
        prompt=prompt,
        answer=answer,
        as_decimal=True,
        mistakes=[other_side(area(z, OPPOSITE[side])), used_the_variance(area(z / deviation, side))],
        hint=_("Find z, and sketch the area."),
        solution=[standardised(mass, mean, deviation), working],
    )


def _between(low: int, high: int, mean: int, deviation: int) -> Probability:
    first, last = Fraction(low - mean, deviation), Fraction(high - mean, deviation)
    answer = STANDARD.between(first, last)
    need_agreement(answer, in_a_table(last) - in_a_table(first))
    difference = f"{float(in_a_table(last)):.4f} - {float(in_a_table(first)):.4f}"
    return Probability(
        prompt=_("Find the probability that its mass is between {low} g and {high} g.", low=low, high=high),
        answer=answer,
        as_decimal=True,
        mistakes=[
            mistakes.stopped_short(area(last, "below"), _("Now take away the area below the smaller mass.")),
            sign_of_z(abs(area(last, "below") - area(-first, "below"))),
            used_the_variance(STANDARD.between(first / deviation, last / deviation)),
        ],
        hint=_("Find the area below each end, and subtract."),
        solution=[
            standardised(low, mean, deviation),
            standardised(high, mean, deviation),
            maths(f"P({decimal(first)} < Z < {decimal(last)}) ≈ {difference} ≈ {rounded(answer)}"),
        ],
    )


def normal_probabilities(rng: Random) -> Parts:
    mean, deviation = 10 * rng.randint(14, 26), rng.choice([5, 10, 20, 25])  # so z has two decimal places at most
    gaps = rng.sample(range(deviation // 4 + 1, 2 * deviation + 1), 4)
    under, over = (mean + rng.choice([-1, 1]) * gap for gap in gaps[:2])
    low, high = mean - gaps[2], mean + gaps[3]
    lighter = _("Find the probability that its mass is less than {mass} g.", mass=under)
    heavier = _("Find the probability that its mass is more than {mass} g.", mass=over)
    return Parts(
        prompt=_(
            "The masses of the pears from an orchard are normally distributed, with mean {mean} g and standard "
            "deviation {deviation} g. A pear is chosen at random.",
            mean=mean,
            deviation=deviation,
        ),
        parts=[
            _one_side(lighter, under, mean, deviation, "below"),
            _one_side(heavier, over, mean, deviation, "above"),
            _between(low, high, mean, deviation),
        ],
        facts={"mean": mean, "deviation": deviation, "under": under, "over": over, "low": low, "high": high},
    )


def _share(p: Fraction) -> str:
    """As a percentage, with a decimal place only if it needs one."""
    return chance.percent(p, 0 if (100 * p).denominator == 1 else 1)


def _limit(mean: int, deviation: int, tail: Fraction, side: str) -> Number:
    z = STANDARD.quantile(tail if side == "below" else 1 - tail)
    answer = mean + z * deviation
    for hundredths in (floor(100 * z), ceil(100 * z)):
        need_agreement(answer, mean + Fraction(hundredths, 100) * deviation)
    asked = {
        "below": _("Find the mass, in grams, below which {share} of these bags lie.", share=_share(tail)),
        "above": _("Find the mass, in grams, that is exceeded by {share} of these bags.", share=_share(tail)),
    }
    step = f"{'-' if z < 0 else '+'} {abs(z):.4f}"
    return Number(
        prompt=asked[side],
        answer=answer,
        mistakes=[
            other_side(mean - z * deviation),
            used_the_variance(mean + z * deviation**2),
            area_for_z(float(mean + (tail if side == "below" else 1 - tail) * deviation)),
        ],
        slips=[two_tails_for_one(mean + STANDARD.quantile(tail / 2 if z < 0 else 1 - tail / 2) * deviation)],
        hint=_("Find the z that cuts off this area. Go that many standard deviations from the mean."),
        solution=[
            maths(f"P(Z {SIGNS[side]} {z:.4f}) ≈ {decimal(tail)}"),
            maths(f"{mean} {step} × {deviation} ≈ {rounded(answer)}"),
        ],
    )


def _unknown_deviation(mean: int, light: int, tail: Fraction) -> Number:
    z = STANDARD.quantile(tail)
    answer = (light - mean) / z
    need_agreement(answer, (light - mean) / Fraction(f"{z:.2f}"))
    return Number(
        prompt=_(
            "A second machine’s bags are also normally distributed, with the same mean. Of these, {share} have a mass "
            "below {mass} g. Find their standard deviation, in grams.",
            share=_share(tail),
            mass=light,
        ),
        answer=answer,
        mistakes=[
            area_for_z(float((mean - light) / (1 - tail))),
            sign_of_z(-answer, _("A standard deviation is never negative. Below the mean, z is negative too.")),
            mistakes.variance_or_deviation(answer**2),
        ],
        slips=[mistakes.wrong_operation((light - mean) * z)],
        hint=text(_("Find z, then solve {formula}."), formula=maths("z = (x - μ)/σ")),
        solution=[
            maths(f"P(Z < {z:.4f}) ≈ {decimal(tail)}"),
            maths(f"σ ≈ ({light} - {mean})/(-{-z:.4f}) ≈ {rounded(answer)}"),
        ],
    )


def inverse_normal(rng: Random) -> Parts:
    mean, deviation = rng.choice([400, 450, 500, 600, 750]) + rng.randint(2, 12), rng.randint(6, 12)
    tail, side = Fraction(rng.choice([1, 2, 5, 10, 15, 20]), 100), rng.choice(["below", "above"])
    light, second_tail = mean - rng.randint(8, 24), Fraction(rng.choice(TABLED), 1000)
    return Parts(
        prompt=_(
            "A machine fills bags of rice. Their masses are normally distributed, with mean {mean} g and standard "
            "deviation {deviation} g.",
            mean=mean,
            deviation=deviation,
        ),
        parts=[_limit(mean, deviation, tail, side), _unknown_deviation(mean, light, second_tail)],
        facts={"mean": mean, "deviation": deviation, "tail": tail, "light": light, "second_tail": second_tail},
    )


def _hypotheses(rng: Random, count: Count, seen: int, side: str) -> Choice:
    usual, sample = decimal(count.p), f"{seen}/{count.n}"
    leaning = ">" if seen > count.mean else "<"
    pairs = {
        "right": (f"p = {usual}", f"p {SIGNS[side]} {usual}"),
        "tails": (f"p = {usual}", f"p {leaning if side == 'outside' else '≠'} {usual}"),
        "sample": (f"p = {sample}", f"p {SIGNS[side]} {sample}"),
    }
    return Choice(
        prompt=_("Let p be the proportion of all the city’s adults who now use the bus. Choose the hypotheses."),
        options={
            name: text(_("H₀: {null} and H₁: {other}"), null=maths(null), other=maths(other))
            for name, (null, other) in shuffled(rng, pairs.items())
        },
        answer="right",
        mistakes=[
            one_tail_for_two("tails") if side == "outside" else two_tails_for_one("tails"),
            claim_about_the_sample("sample"),
        ],
        hint=_("What is p if nothing has changed? What does the council suspect?"),
        solution=[_("The null hypothesis is that nothing has changed. The alternative is what the council suspects.")],
    )


def _statistic(count: Count, seen: int) -> Number:
    z, share = count.z(seen), Fraction(seen, count.n)
    return Number(
        prompt=_("Find the test statistic z, with no continuity correction."),
        answer=z,
        as_decimal=True,
        places=2,
        mistakes=[
            error_from_sample(float(share - count.p) / count.error_from_sample(seen)),
            sign_of_z(-z),
            used_the_variance(float(z / count.error)),
        ],
        hint=_("How many standard errors is the sample’s proportion from the p of the null hypothesis?"),
        solution=[maths(f"{seen}/{count.n} = {decimal(share)}"), standardised(share, count.p, count.error)],
    )


def _conclusion(rng: Random, side: str, rejected: bool) -> Choice:
    enough, not_enough = {
        "below": (
            _("There is enough evidence that the proportion who use the bus has fallen"),
            _("There is not enough evidence that the proportion who use the bus has fallen"),
        ),
        "above": (
            _("There is enough evidence that the proportion who use the bus has risen"),
            _("There is not enough evidence that the proportion who use the bus has risen"),
        ),
        "outside": (
            _("There is enough evidence that the proportion who use the bus has changed"),
            _("There is not enough evidence that the proportion who use the bus has changed"),
        ),
    }[side]
    options = {"reject": enough, "keep": not_enough}
    steps = {
        "reject": _("The p-value is below the level, so reject the null hypothesis."),
        "keep": _("The p-value is above the level, so do not reject the null hypothesis. It may still be false."),
    }
    answer, other = ("reject", "keep") if rejected else ("keep", "reject")
    return Choice(
        prompt=_("State the conclusion in context."),
        options=options,
        mixed=shuffled(rng, range(2)),
        answer=answer,
        mistakes=[opposite_conclusion(other)],
        hint=_("Write the p-value as a percentage, and compare it with the level."),
        solution=[steps[answer], f"{options[answer]}."],
    )


def z_test_for_a_proportion(rng: Random) -> Parts:
    count, level = tidy_count(rng, [10, 20, 25, 40]), Fraction(rng.choice([5, 10]), 100)
    seen = count.draw(rng, 1, 2.5)
    z = count.z(seen)
    side = rng.choice(["outside", "above" if z > 0 else "below"])
    error = error_of(count, seen, _("Find the standard error of the sample proportion, under the null hypothesis."))
    p_value = p_value_of(z, side, _("Use your z to find the p-value."))
    need(abs(float(p_value.answer - level)) > level / 4)  # so that no verdict hangs on rounding
    past = _("Last year, {p} of the adults in a large city used the bus.", p=chance.percent(count.p, 0))
    suspicion = {
        "below": _("The council suspects that this proportion has fallen."),
        "above": _("The council suspects that this proportion has risen."),
        "outside": _("The council suspects that this proportion has changed."),
    }[side]
    sample = _(
        "In a random sample of {n} adults, {k} now use the bus. Carry out a z-test at the {level} significance level.",
        n=number(count.n),
        k=number(seen),
        level=chance.percent(level, 0),
    )
    tail = "(1 - Φ(iii))" if z > 0 else "Φ(iii)"
    return Parts(
        prompt=f"{past} {suspicion} {sample}",
        parts=[
            _hypotheses(rng, count, seen, side),
            error,
            _statistic(count, seen),
            p_value,
            _conclusion(rng, side, p_value.answer <= level),
        ],
        follows={
            "iii": f"({seen}/{count.n} - {decimal(count.p)})/ii",
            "iv": f"(2 - tails) × {tail}" if side == "outside" else f"(1 + tails) × {tail}",
            "v": f"iv ≤ {decimal(level)}",
        },
        facts={"n": count.n, "p": count.p, "seen": seen, "level": level},
    )
