"""Lesson 18 in an exam's words: a whole test, a critical region with two tails, and the two kinds of error."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from cardlib import odds
from cardlib.art import chance
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Parts,
    Probability,
    Written,
    decimal,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    text,
)
from cardlib.locale import _

from parts.lesson18.questions import (
    comparison_reversed,
    critical,
    data_in_hypothesis,
    hypotheses_swapped,
    wrong_tails,
)
from parts.sums import with_value


@NamedMistake
def other_tail() -> str:
    return _("added up the other tail")


def _terms(n: int, counts: Iterable[int], p: Fraction) -> str:
    success, failure = decimal(p), decimal(1 - p)
    ends = {0: f"{failure}^{n}", n: f"{success}^{n}"}
    return " + ".join(ends.get(k, f"C({n},{k}) × {success}^{k} × {failure}^{n - k}") for k in counts)


def _decisions() -> dict[str, str]:
    return {"reject": _("Reject the null hypothesis"), "keep": _("Do not reject the null hypothesis")}


def _hypotheses(rng: Random, p: Fraction, sign: str, seen: str) -> Choice:
    usual = decimal(p)
    pairs = {
        "right": (f"p = {usual}", f"p {sign} {usual}"),
        "tails": (f"p = {usual}", f"p ≠ {usual}"),
        "swapped": (f"p {sign} {usual}", f"p = {usual}"),
        "data": (f"p = {seen}", f"p {sign} {seen}"),
    }
    return Choice(
        prompt=_("Let p be the proportion of all customers who now order tea. Choose the hypotheses."),
        options={
            name: text(_("H₀: {null} and H₁: {other}"), null=maths(null), other=maths(other))
            for name, (null, other) in shuffled(rng, pairs.items())
        },
        answer="right",
        mistakes=[
            wrong_tails("tails"),
            data_in_hypothesis(
                "data", _("The hypotheses are about all customers. They never use the sample’s result.")
            ),
            hypotheses_swapped("swapped"),
        ],
        hint=_("What is p if nothing has changed? What does the manager suspect?"),
        solution=[_("The null hypothesis is that nothing has changed. The alternative is what the manager suspects.")],
    )


def _p_value(n: int, k: int, p: Fraction, risen: bool) -> Probability:
    law, counts = odds.binomial(n, p), range(k, n + 1) if risen else range(k + 1)
    tail = law.at_least(k) if risen else law.at_most(k)
    return Probability(
        prompt=_("Use a binomial distribution to find the p-value."),
        answer=float(tail),
        as_decimal=True,
        mistakes=[
            mistakes.exactly_for_at_least(float(law[k]), _("A p-value counts this result and every more extreme one.")),
            mistakes.boundary(float(tail - law[k]), _("The result that you saw counts too.")),
        ],
        slips=[
            wrong_tails(float(2 * tail)),
            other_tail(
                float(1 - tail + law[k]),
                _("That is the other tail. Which results would support the manager even more?"),
            ),
        ],
        hint=_("Suppose that nothing has changed. How likely is this result, or a more extreme one?"),
        solution=[
            text(
                _("Under the null hypothesis, the number X who order tea has the distribution {law}."),
                law=maths(f"B({n}, {decimal(p)})"),
            ),
            with_value(f"P(X {'≥' if risen else '≤'} {k}) = {_terms(n, counts, p)}", tail),
        ],
    )


def whole_test(rng: Random) -> Parts:
    n, level, risen = rng.choice([15, 18, 20, 25]), Fraction(rng.choice([5, 10]), 100), rng.choice([True, False])
    rare, few = Fraction(rng.choice([20, 25, 30, 35, 40]), 100), rng.randint(2, 3)  # so the tail has few terms
    p, k = (1 - rare, n - few) if risen else (rare, few)
    p_value = _p_value(n, k, p, risen)
    need(0.005 < p_value.answer < 0.3 and abs(float(p_value.answer - level)) > 0.003)
    answer, other = ("reject", "keep") if p_value.answer <= level else ("keep", "reject")
    if risen:
        suspicion = _("The manager suspects that this proportion has risen.")
        conclusions = {
            "reject": _("There is enough evidence that the proportion who order tea has risen"),
            "keep": _("There is not enough evidence that the proportion who order tea has risen"),
        }
    else:
        suspicion = _("The manager suspects that this proportion has fallen.")
        conclusions = {
            "reject": _("There is enough evidence that the proportion who order tea has fallen"),
            "keep": _("There is not enough evidence that the proportion who order tea has fallen"),
        }
    steps = {
        "reject": _("The p-value is below the level, so reject the null hypothesis."),
        "keep": _("The p-value is above the level, so do not reject the null hypothesis. It may still be false."),
    }
    decision = Choice(
        prompt=_("Use your p-value to make the decision."),
        options=_decisions(),
        answer=answer,
        mistakes=[comparison_reversed(other)],
        hint=_("Write the p-value as a percentage, and compare it with the level."),
        solution=[steps[answer]],
    )
    conclusion = Choice(
        prompt=_("State the conclusion in context."),
        options=conclusions,
        mixed=shuffled(rng, range(2)),
        answer=answer,
        mistakes=[
            hypotheses_swapped(
                other,
                _("There is enough evidence for the manager’s suspicion only when the null hypothesis is rejected."),
            )
        ],
        hint=_("Which hypothesis is the manager’s suspicion?"),
        solution=[f"{conclusions[answer]}."],
    )
    past = _("In the past, {p} of a café’s customers ordered tea.", p=chance.percent(p, 0))
    sample = _(
        "In a random sample of {n} customers, {k} order tea. Test the manager’s suspicion at the "
        "{level} significance level.",
        n=n,
        k=k,
        level=chance.percent(level, 0),
    )
    return Parts(
        prompt=f"{past} {suspicion} {sample}",
        parts=[_hypotheses(rng, p, ">" if risen else "<", f"{k}/{n}"), p_value, decision, conclusion],
        follows={
            "ii": f"(1 + tails) × {decimal(p_value.answer)}",
            **dict.fromkeys(["iii", "iv"], f"ii ≤ {decimal(level)}"),
        },
        facts={"n": n, "k": k, "p": p, "level": level},
    )


def two_tailed_region(rng: Random) -> Parts:
    n, level, half = rng.choice([20, 24, 25, 30, 36, 40, 50]), Fraction(rng.choice([5, 10]), 100), Fraction(1, 2)
    law, high = odds.binomial(n, half), critical(n, half, level / 2)
    low, heads = n - high, high + rng.randint(-2, 1)
    first = low - rng.randint(1, 2)
    up_to = {k: f"{float(law.at_most(k)):.4f}" for k in range(first, first + 5)}
    need(all(Fraction(value) != level / 2 for value in up_to.values()))
    lower = Number(
        prompt=_("Find the largest value of X in the lower part of the critical region."),
        answer=low,
        mistakes=[
            wrong_tails(
                n - critical(n, half, level), _("This test is two-tailed, so each part gets half of the level.")
            )
        ],
        slips=[mistakes.boundary(low + 1), mistakes.boundary(low - 1)],
        hint=_("How much of the level does each part get?"),
        solution=[
            maths(f"{decimal(level)}/2 = {decimal(level / 2)}"),
            maths(f"P(X ≤ {low}) ≈ {up_to[low]} < {decimal(level / 2)}"),
            maths(f"P(X ≤ {low + 1}) ≈ {up_to[low + 1]} > {decimal(level / 2)}"),
        ],
    )
    upper = Number(
        prompt=_("Find the smallest value of X in the upper part of the critical region."),
        answer=high,
        mistakes=[mistakes.boundary(high - 1), mistakes.boundary(high + 1)],
        hint=_("With a fair coin, the two parts mirror each other."),
        solution=[_("The distribution is symmetrical."), maths(f"{n} - {low} = {high}")],
    )
    answer, other = ("reject", "keep") if heads >= high else ("keep", "reject")
    steps = {
        "reject": _("{heads} is in the critical region, so reject the null hypothesis.", heads=heads),
        "keep": _("{heads} is not in the critical region, so do not reject the null hypothesis.", heads=heads),
    }
    decision = Choice(
        prompt=_("The coin lands on heads {heads} times. Use your critical region to make the decision.", heads=heads),
        options=_decisions(),
        answer=answer,
        mistakes=[
            comparison_reversed(
                other, _("Reject the null hypothesis just when the result is in the critical region, ends included.")
            )
        ],
        hint=_("Is the result in either part of the region?"),
        solution=[steps[answer]],
    )
    return Parts(
        prompt=_(
            "A coin is thrown {n} times, and X is the number of heads. A two-tailed test, at the {level} "
            "significance level, has the null hypothesis that the coin is fair. The probability in each tail of "
            "the critical region must be at most half of this level. The table is for a fair coin.",
            n=n,
            level=chance.percent(level, 0),
        ),
        pictures={"": [table([maths("k"), maths("P(X ≤ k)")], *([k, maths(value)] for k, value in up_to.items()))]},
        parts=[lower, upper, decision],
        follows={"ii": f"{n} - i", "iii": f"{heads} ≥ ii"},
        facts={"n": n, "level": level, "heads": heads},
    )


def two_errors(rng: Random) -> Parts:
    n, least = rng.choice([10, 12, 15, 20]), rng.randint(2, 3)
    claimed, true = Fraction(rng.choice([2, 4, 5]), 100), Fraction(rng.choice([15, 20, 25, 30]), 100)
    null, real = odds.binomial(n, claimed), odds.binomial(n, true)
    need(Fraction(1, 100) < null.at_least(least) < Fraction(1, 10))
    false_alarm = Probability(
        prompt=_("Find the probability of a Type I error."),
        answer=float(null.at_least(least)),
        as_decimal=True,
        mistakes=[
            mistakes.boundary(float(null.at_least(least + 1))),
            mistakes.exactly_for_at_least(float(null[least])),
        ],
        slips=[mistakes.complement(float(null.at_most(least - 1)))],
        hint=_("Suppose that the claim is true. How likely is the shop to reject it?"),
        solution=[with_value(f"P(X ≥ {least}) = 1 - ({_terms(n, range(least), claimed)})", null.at_least(least))],
    )
    missed = Probability(
        prompt=text(
            _(
                "Suppose that each battery is in fact faulty with probability {p}. Find the probability of a "
                "Type II error."
            ),
            p=maths(decimal(true)),
        ),
        answer=float(real.at_most(least - 1)),
        as_decimal=True,
        mistakes=[
            mistakes.complement(
                float(real.at_least(least)),
                _("That is the probability of rejecting the claim. A Type II error fails to reject it."),
            ),
            mistakes.boundary(float(real.at_most(least))),
        ],
        slips=[
            mistakes.other_question(
                float(null.at_most(least - 1)), _("Use the true probability, not the one that is claimed.")
            )
        ],
        hint=_("The claim is false. For which results does the shop not reject it?"),
        solution=[with_value(f"P(X ≤ {least - 1}) = {_terms(n, range(least), true)}", real.at_most(least - 1))],
    )
    why = Written(
        prompt=_(
            "The shop finds no faulty battery. Its manager says, “This proves that the claim is true.” "
            "Explain why this is wrong."
        ),
        answer=_(
            "A sample can have no faulty battery by chance, even if the claim is false. The test only shows "
            "that there is not enough evidence against the claim."
        ),
    )
    return Parts(
        prompt=text(
            _(
                "A maker claims that each of its batteries is faulty with probability {p}. A shop takes this as "
                "its null hypothesis, and tests {n} batteries. It will reject the claim if X, the number that "
                "are faulty, is {least} or more. Faults are independent."
            ),
            p=maths(decimal(claimed)),
            n=n,
            least=least,
        ),
        parts=[false_alarm, missed, why],
        facts={"n": n, "least": least, "claimed": claimed, "true": true},
    )
