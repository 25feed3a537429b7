"""Lesson 8 as an exam would put it: "at least one", by way of "none"."""

from fractions import Fraction
from math import prod
from random import Random

from cardlib.exercises import Expression, Parts, Probability, decimal, maths, mistakes, need, text
from cardlib.locale import _


def at_least_one(rng: Random) -> Parts:
    lights, red = rng.randint(2, 4), Fraction(rng.choice([1, 2, 3, 4, 6, 7]), 10)
    none = (1 - red) ** lights
    never = Probability(
        prompt=_("Work out the probability that none of the lights is red."),
        answer=none,
        as_decimal=True,
        mistakes=[
            mistakes.wrong_opposite(
                1 - red**lights, _("That is the probability that they are not all red. Here not even one may be red.")
            ),
            mistakes.one_try_only(1 - red, _("That is for one set of lights. The cyclist meets more.")),
        ],
        slips=[mistakes.other_question(red**lights, _("That is the probability that all the lights are red."))],
        hint=_("Find the probability that one set is not red. That must happen every time."),
        solution=[
            maths(f"1 - {decimal(red)} = {decimal(1 - red)}"),
            maths(f"{decimal(1 - red)}^{lights} = {decimal(none)}"),
        ],
    )
    some = Probability(
        prompt=_("Work out the probability that at least one of the lights is red."),
        answer=1 - none,
        as_decimal=True,
        mistakes=[
            mistakes.added_for_at_least_one(lights * red),
            mistakes.exactly_for_at_least(lights * red * (1 - red) ** (lights - 1)),
        ],
        slips=[mistakes.all_for_one(red**lights), mistakes.wrong_opposite(1 - red**lights)],
        hint=_("What is the opposite of “at least one”?"),
        solution=[maths(f"1 - {decimal(none)} = {decimal(1 - none)}")],
    )
    return Parts(
        prompt=text(
            _(
                "A cyclist meets {lights} sets of traffic lights on the way to work. "
                "Each set is red with probability {red}, independently of the others."
            ),
            lights=lights,
            red=maths(decimal(red)),
        ),
        parts=[never, some],
        follows={"ii": "1 - i"},
        facts={"lights": lights, "red": red},
    )


def faulty_in_a_sample(rng: Random) -> Probability:
    bulbs, faulty, taken = rng.randint(8, 12), rng.randint(2, 4), rng.randint(2, 3)
    good = bulbs - faulty
    steps = [(good - gone, bulbs - gone) for gone in range(taken)]
    none = prod((Fraction(*step) for step in steps), start=Fraction(1))
    none_if_replaced = Fraction(good, bulbs) ** taken
    need(good != faulty and none_if_replaced - none > Fraction(1, 50))
    return Probability(
        prompt=_(
            "A box holds {bulbs} light bulbs, of which {faulty} are faulty. An inspector takes {taken} bulbs at "
            "random, without replacement. Work out the probability that at least one of them is faulty.",
            bulbs=bulbs,
            faulty=faulty,
            taken=taken,
        ),
        answer=1 - none,
        as_fraction=True,
        mistakes=[
            mistakes.added_for_at_least_one(Fraction(taken * faulty, bulbs)),
            mistakes.with_replacement(
                1 - none_if_replaced, _("The bulbs are not put back, so there is one fewer each time.")
            ),
            mistakes.complement(none, _("That is the probability that no bulb is faulty. Take it from 1.")),
        ],
        slips=[mistakes.one_try_only(Fraction(faulty, bulbs), _("That is for one bulb. The inspector takes more."))],
        hint=_("First find the probability that every bulb taken works."),
        solution=[
            _("The opposite event is that every bulb taken works."),
            maths(" × ".join(f"{top}/{bottom}" for top, bottom in steps) + f" = {none}"),
            maths(f"1 - {none} = {1 - none}"),
        ],
        facts={"bulbs": bulbs, "faulty": faulty, "taken": taken},
    )


def algebraic_tree(rng: Random) -> Parts:
    blue = rng.randint(3, 7)
    size, blue_pairs = blue + rng.randint(3, 8), blue * (blue - 1)
    red, pairs = size - blue, size * (size - 1)
    formula, some_red = f"{blue_pairs}/(n(n - 1))", 1 - Fraction(blue_pairs, pairs)
    both_blue = Expression(
        prompt=_("Use a tree diagram to find, in terms of n, the probability that both counters are blue."),
        answer=formula,
        mistakes=[
            mistakes.with_replacement(
                f"{blue**2}/n^2", _("The first counter is not put back, so there is one fewer for the second pick.")
            ),
            mistakes.half_taken_out(f"{blue_pairs}/n^2", _("The counter that has gone is missing from the total too.")),
        ],
        slips=[
            mistakes.half_taken_out(f"{blue**2}/(n(n - 1))", _("After a blue counter, how many blue ones are left?")),
            mistakes.added_for_and(f"{blue}/n + {blue - 1}/(n - 1)"),
        ],
        hint=_("After one blue counter is taken, how many are blue, and how many are there in all?"),
        solution=[maths(f"{blue}/n × {blue - 1}/(n - 1) = {formula}")],
    )
    opposite = Probability(
        prompt=text(
            _("Given that {size}, work out the probability that at least one of the two counters is red."),
            size=maths(f"n = {size}"),
        ),
        answer=some_red,
        as_fraction=True,
        mistakes=[
            mistakes.complement(1 - some_red, _("That is the probability that both are blue. Take it from 1.")),
            mistakes.exactly_for_at_least(Fraction(2 * red * blue, pairs)),
        ],
        slips=[
            mistakes.added_for_at_least_one(Fraction(2 * red, size)),
            mistakes.all_for_one(Fraction(red * (red - 1), pairs)),
        ],
        hint=_("“At least one is red” is the opposite of “both are blue”."),
        solution=[maths(f"1 - {blue_pairs}/({size} × {size - 1}) = {some_red}")],
    )
    return Parts(
        prompt=_(
            "A bag holds n counters. {blue} of them are blue and the rest are red. "
            "Two counters are taken at random, without replacement.",
            blue=blue,
        ),
        parts=[both_blue, opposite],
        follows={"ii": f"1 - i({size})"},
        facts={"blue": blue, "size": size},
    )
