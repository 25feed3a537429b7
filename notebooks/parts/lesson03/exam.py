"""Lesson 3 as an exam would put it: a probability as a fraction or a decimal."""

from fractions import Fraction
from math import gcd
from random import Random

from cardlib.art import devices
from cardlib.art.inks import chip
from cardlib.exercises import Number, Parts, Probability, decimal, maths, mistakes, need, table, text
from cardlib.locale import _, listed


def numbered_spinner(rng: Random) -> Probability:
    numbers = [rng.randint(1, 6) for _sector in range(rng.choice([8, 10]))]
    limit, sectors, different = rng.randint(2, 4), len(numbers), set(numbers)
    above = sum(number > limit for number in numbers)
    need(limit in numbers and above >= 2 and min(numbers) < limit)
    return Probability(
        prompt=text(
            _(
                "A fair spinner has {sectors} equal sectors, numbered {numbers}. It is spun once. "
                "Work out the probability that it lands on a number **greater than** {limit}."
            ),
            sectors=sectors,
            numbers=listed(map(str, numbers)),
            limit=limit,
        ),
        pictures={"": [devices.spinner(numbers)]},
        answer=Fraction(above, sectors),
        as_fraction=True,
        mistakes=[
            mistakes.boundary(
                Fraction(above + numbers.count(limit), sectors),
                _("{limit} is not greater than {limit}. Leave those sectors out.", limit=limit),
            ),
            mistakes.taken_as_equal(
                Fraction(sum(number > limit for number in different), len(different)),
                _("Some numbers are on more than one sector. Count the sectors, not the different numbers."),
            ),
        ],
        slips=[mistakes.odds_for_probability(Fraction(above, sectors - above)), mistakes.count_for_proportion(above)],
        hint=_("Count the sectors that have such a number. Then count all the sectors."),
        solution=[
            _(
                "{above} of the {all} sectors have a number greater than {limit}.",
                above=above,
                all=sectors,
                limit=limit,
            ),
            maths(f"{above} ÷ {sectors} = {Fraction(above, sectors)}"),
        ],
        facts={"numbers": numbers, "limit": limit},
    )


def counters_in_a_ratio(rng: Random) -> Parts:
    red, blue, groups = rng.randint(2, 7), rng.randint(1, 7), rng.randint(3, 8)
    need(gcd(red, blue) == 1)
    group = red + blue
    total = group * groups
    probability = Probability(
        prompt=_("One counter is taken at random. Work out the probability that it is red."),
        answer=Fraction(red, group),
        as_fraction=True,
        mistakes=[
            mistakes.odds_for_probability(
                Fraction(red, blue), _("That compares red with blue. Compare red with all the counters.")
            ),
            mistakes.fifty_fifty(Fraction(1, 2), _("There are two colours, but there are more of one than the other.")),
        ],
        hint=_("Imagine the smallest bag with this ratio. How many counters does it hold?"),
        solution=[
            _("In every {group} counters, {red} are red.", group=group, red=red),
            maths(f"{red}/({red} + {blue}) = {red}/{group}"),
        ],
    )
    how_many = Number(
        prompt=_("There are {total} counters in the bag. How many of the counters are red?", total=total),
        answer=red * groups,
        mistakes=[
            mistakes.stopped_short(groups, _("That is one part of the ratio. How many parts are red?")),
            mistakes.complement(blue * groups, _("That is the number of blue counters.")),
        ],
        hint=_("The probability of red is also the fraction of the counters that are red."),
        solution=[maths(f"{red}/{group} × {total} = {red * groups}")],
    )
    return Parts(
        prompt=text(
            _("A bag holds only red counters and blue counters. The ratio of red to blue is {ratio}."),
            ratio=maths(f"{red} : {blue}"),
        ),
        parts=[probability, how_many],
        follows={"ii": f"{total} × i"},
        facts={"red": red, "blue": blue, "total": total},
    )


def missing_probability(rng: Random) -> Parts:
    colours = ["red", "blue", "green", "yellow"]
    missing, other = rng.sample(colours, 2)
    known = {colour: Fraction(rng.randint(2, 8), 20) for colour in colours if colour != missing}
    rest = sum(known.values(), Fraction(0))
    need(rest <= Fraction(9, 10))
    p, either = 1 - rest, 1 - rest + known[other]
    cells = [maths(decimal(known[colour])) if colour in known else "?" for colour in colours]
    the_gap = Probability(
        prompt=text(_("Work out the probability that the spinner lands on {colour}."), colour=chip(missing)),
        answer=p,
        as_decimal=True,
        mistakes=[
            mistakes.stopped_short(rest, _("That is the total for the other three colours. Take it from 1.")),
            mistakes.taken_as_equal(Fraction(1, 4), _("The four colours are not equally likely. Use the table.")),
        ],
        hint=_("The spinner is certain to land on one of the colours. What must the probabilities add up to?"),
        solution=[
            maths(f"{' + '.join(map(decimal, known.values()))} = {decimal(rest)}"),
            maths(f"1 - {decimal(rest)} = {decimal(p)}"),
        ],
    )
    one_of_two = Probability(
        prompt=text(
            _("Work out the probability that it lands on {one} **or** {other}."), one=chip(missing), other=chip(other)
        ),
        answer=either,
        as_decimal=True,
        mistakes=[
            mistakes.one_group_only(known[other], _("That is just one of the two colours. Add the other.")),
            mistakes.taken_as_equal(Fraction(1, 2), _("The four colours are not equally likely. Use the table.")),
        ],
        slips=[mistakes.wrong_operation(p * known[other], _("Either colour will do, so add the two probabilities."))],
        hint=_("Either colour will do, so add the two probabilities."),
        solution=[maths(f"{decimal(p)} + {decimal(known[other])} = {decimal(either)}")],
    )
    return Parts(
        prompt=_(
            "A spinner can land on only four colours. It is biased: the colours are not all equally likely. "
            "The table shows three of the probabilities. The spinner is spun once."
        ),
        pictures={"": [table([_("Colour"), _("Probability")], *zip(map(chip, colours), cells, strict=True))]},
        parts=[the_gap, one_of_two],
        follows={"ii": f"i + {decimal(known[other])}"},
        facts={"known": known, "missing": missing, "other": other},
    )
