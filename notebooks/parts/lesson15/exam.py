"""Lesson 15 in an exam's words: binomial probabilities, the mean and spread, and one count inside another."""

from fractions import Fraction
from math import comb, sqrt
from random import Random

from cardlib import odds
from cardlib.art import devices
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
    rounded,
    shuffled,
    text,
)
from cardlib.locale import _

from parts.lesson15.questions import failures_left_out
from parts.sums import with_value


@NamedMistake
def powers_swapped() -> str:
    return _("swapped success and failure")


@NamedMistake
def wrong_trial() -> str:
    return _("used the probability of another trial")


def _term(n: int, k: int, p: Fraction) -> str:
    return f"{comb(n, k)} × {decimal(p)}^{k} × {decimal(1 - p)}^{n - k}"


def _one_order() -> str:
    return _("That is for one order only. Multiply by the number of possible orders.")


def binomial_model(rng: Random) -> Parts:
    n, k, p = rng.choice([8, 10, 12, 15]), rng.randint(2, 3), Fraction(rng.choice([10, 15, 20, 25, 30, 35]), 100)
    law = odds.binomial(n, p)
    below = " + ".join([f"{decimal(1 - p)}^{n}", *(_term(n, fewer, p) for fewer in range(1, k))])
    exactly = Probability(
        prompt=_("Find the probability that exactly {k} of the parcels are late.", k=k),
        answer=float(law[k]),
        as_decimal=True,
        mistakes=[
            mistakes.order_ignored(float(law[k] / comb(n, k)), _one_order()),
            failures_left_out(
                float(comb(n, k) * p**k), _("The other parcels must be on time. Multiply by that probability too.")
            ),
        ],
        slips=[powers_swapped(float(law[n - k]), _("Your two powers have changed places."))],
        hint=_("The number of late parcels has a binomial distribution. What are n and p?"),
        solution=[
            text(_("X, the number of late parcels, has the distribution {law}."), law=maths(f"B({n}, {decimal(p)})")),
            with_value(f"P(X = {k}) = C({n},{k}) × {decimal(p)}^{k} × {decimal(1 - p)}^{n - k}", law[k]),
        ],
    )
    at_most = Probability(
        prompt=_("Find the probability that at most {k} of the parcels are late.", k=k),
        answer=float(law.at_most(k)),
        as_decimal=True,
        mistakes=[
            mistakes.boundary(float(law.at_most(k - 1)), _("“At most {k}” includes {k}.", k=k)),
            mistakes.case_left_out(
                float(law.at_most(k) - law[0]), _("It may be that no parcel is late. Add that case.")
            ),
        ],
        hint=_("Add the probabilities for each number from 0 to {k}.", k=k),
        solution=[with_value(f"P(X ≤ {k}) = {below} + {_term(n, k, p)}", law.at_most(k))],
    )
    at_least = Probability(
        prompt=_("Find the probability that at least {k} of the parcels are late.", k=k),
        answer=float(law.at_least(k)),
        as_decimal=True,
        mistakes=[
            mistakes.boundary(
                float(law.at_least(k + 1)), _("“At least {k}” includes {k}. Take away only the smaller numbers.", k=k)
            ),
            mistakes.exactly_for_at_least(float(law[k])),
        ],
        hint=_("The opposite is “at most {k}”.", k=k - 1),
        solution=[with_value(f"P(X ≥ {k}) = 1 - ({below})", law.at_least(k))],
    )
    return Parts(
        prompt=text(
            _(
                "Each parcel that a firm delivers is late with probability {p}, independently of the others. "
                "One morning the firm delivers {n} parcels."
            ),
            p=maths(decimal(p)),
            n=n,
        ),
        parts=[exactly, at_most, at_least],
        follows={"ii": f"{below} + i", "iii": "1 - ii + i"},
        facts={"n": n, "k": k, "p": p},
    )


def spinner_count(rng: Random) -> Parts:
    sectors, red = rng.choice([(5, 2), (5, 3), (7, 2), (7, 3), (8, 3), (8, 5)])
    n, p = sectors * rng.choice([10, 20, 30, 40, 50]), Fraction(red, sectors)
    mean, variance = int(n * p), n * p * (1 - p)
    laws = {
        "right": f"B({n}, {p})",
        "blue": f"B({n}, {1 - p})",
        "half": f"B({n}, 1/2)",
        "sectors": f"B({sectors}, {p})",
    }
    two_colours = _("There are two colours, but they are not equally likely. Count the sectors.")
    for_blue = _("That is for blue. X counts the reds.")
    model = Choice(
        prompt=_("Which distribution does X have?"),
        options={name: maths(laws[name]) for name in shuffled(rng, laws)},
        mixed=range(len(laws)),  # so that paper gives them no letters, which would clash with B(n, p)
        answer="right",
        mistakes=[
            mistakes.other_question("sectors", _("The first number counts the spins, not the sectors.")),
            mistakes.fifty_fifty("half", two_colours),
            mistakes.complement("blue", for_blue),
        ],
        hint=_("How many trials are there, and how likely is red in each?"),
        solution=[text(_("There are {n} independent spins, and each gives red with probability {p}."), n=n, p=p)],
    )
    expected = Number(
        prompt=_("Find the mean of X."),
        answer=mean,
        mistakes=[mistakes.fifty_fifty(Fraction(n, 2), two_colours), mistakes.complement(n - mean, for_blue)],
        slips=[mistakes.chance_for_count(p)],
        hint=_("What share of the spins should give red?"),
        solution=[maths(f"E(X) = {n} × {p} = {mean}")],
    )
    deviation = Number(
        prompt=_("Find the standard deviation of X."),
        answer=sqrt(variance),
        mistakes=[
            mistakes.variance_or_deviation(float(variance)),
            failures_left_out(sqrt(mean), _("The variance has three factors. One is the chance of failure.")),
        ],
        hint=text(_("The variance is {formula}."), formula=maths("n × p × (1 - p)")),
        solution=[
            maths(f"Var(X) = {n} × {p} × {1 - p} = {variance}"),
            text(_("Its square root is about {root}."), root=sqrt(variance)),
        ],
    )
    return Parts(
        prompt=_(
            "A fair spinner has {sectors} equal sectors: {red} are red and the rest are blue. It is spun "
            "{n} times. X is the number of times that it lands on red.",
            sectors=sectors,
            red=red,
            n=n,
        ),
        pictures={"": [devices.spinner(shuffled(rng, ["red"] * red + ["blue"] * (sectors - red)))]},
        parts=[model, expected, deviation],
        follows={
            "ii": f"right × {mean} + blue × {n - mean} + half × {n}/2 + sectors × {red}",
            "iii": f"√(ii × ((right + sectors) × {1 - p} + blue × {p} + half/2))",
        },
        facts={"n": n, "sectors": sectors, "red": red},
    )


def boxes_of_eggs(rng: Random) -> Parts:
    eggs, boxes, p = rng.choice([6, 10, 12]), rng.randint(5, 8), Fraction(rng.randint(2, 5), 100)
    one_box = odds.binomial(eggs, p)
    spoilt = one_box.at_least(1)
    two, near = odds.binomial(boxes, spoilt)[2], rounded(spoilt, 5)
    some = Probability(
        prompt=_("Find the probability that a box contains at least one cracked egg."),
        answer=float(spoilt),
        as_decimal=True,
        mistakes=[mistakes.added_for_at_least_one(float(eggs * p)), mistakes.exactly_for_at_least(float(one_box[1]))],
        hint=_("Start with the probability that no egg is cracked."),
        solution=[with_value(f"1 - {decimal(1 - p)}^{eggs}", spoilt, 5)],
    )
    several = Probability(
        prompt=_(
            "A cook buys {boxes} boxes. Find the probability that exactly 2 of these boxes contain at least "
            "one cracked egg.",
            boxes=boxes,
        ),
        answer=float(two),
        as_decimal=True,
        mistakes=[
            wrong_trial(
                float(odds.binomial(boxes, p)[2]),
                _("You used the probability for one egg. Each trial is now a whole box."),
            ),
            mistakes.order_ignored(float(two / comb(boxes, 2)), _one_order()),
        ],
        hint=_("The boxes are trials too. Your first answer is their p."),
        solution=[with_value(f"C({boxes},2) × {near}^2 × (1 - {near})^{boxes - 2}", two)],
    )
    why = Written(
        prompt=_("Give a reason why, in real life, the eggs in a box might not crack independently."),
        answer=_(
            "One knock, such as dropping the box, can crack several eggs. So if one egg is cracked, the "
            "others are more likely to be."
        ),
    )
    return Parts(
        prompt=text(
            _(
                "Eggs are sold in boxes of {eggs}. In a model, each egg is cracked with probability {p}, "
                "independently of all the others."
            ),
            eggs=eggs,
            p=maths(decimal(p)),
        ),
        parts=[some, several, why],
        follows={"ii": f"{comb(boxes, 2)} × i^2 × (1 - i)^{boxes - 2}"},
        facts={"eggs": eggs, "boxes": boxes, "p": p},
    )
