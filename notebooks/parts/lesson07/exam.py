"""Lesson 7 as an exam would put it: tree diagrams, and taking two things without replacement."""

from fractions import Fraction
from random import Random

from cardlib.art import devices
from cardlib.exercises import Parts, Probability, Tree, decimal, maths, mistakes, need, text
from cardlib.locale import _

from parts.lesson07.questions import added_along, one_path


def two_from_a_bag(rng: Random) -> Parts:
    red, blue = rng.sample(range(2, 8), 2)
    total = red + blue
    left, pairs = total - 1, total * (total - 1)
    first = [Fraction(red, total), Fraction(blue, total)]
    second_counts = [red - 1, blue, red, blue - 1]
    second = [Fraction(count, left) for count in second_counts]
    both_red, one_each = Fraction(red * (red - 1), pairs), Fraction(2 * red * blue, pairs)
    not_put_back = _("The first counter is not put back, so there is one fewer for the second pick.")
    tree = Tree(
        prompt=_("Complete the tree diagram for the first counter and then the second."),
        first=[_("Red"), _("Blue")],
        second=[_("Red"), _("Blue")],
        answer=first + second,
        mistakes=[
            mistakes.with_replacement(first * 3, not_put_back),
            mistakes.half_taken_out(
                first + [Fraction(count, total) for count in second_counts],
                _("The counter that has gone is missing from the total too."),
            ),
        ],
        hint=_("After each first counter, how many of each colour are left in the bag?"),
        solution=[
            maths(f"{red}/{total} + {blue}/{total} = 1"),
            _("The second counter is one of the {left} that are left.", left=left),
            maths(f"{red - 1}/{left} + {blue}/{left} = 1"),
            maths(f"{red}/{left} + {blue - 1}/{left} = 1"),
        ],
    )
    same = Probability(
        prompt=_("Work out the probability that both counters are red."),
        answer=both_red,
        as_fraction=True,
        mistakes=[mistakes.with_replacement(first[0] ** 2, not_put_back), added_along(first[0] + second[0])],
        hint=_("Multiply along the path that is red both times."),
        solution=[maths(f"{red}/{total} × {red - 1}/{left} = {both_red}")],
    )
    different = Probability(
        prompt=_("Work out the probability that one counter of each colour is taken."),
        answer=one_each,
        as_fraction=True,
        mistakes=[one_path(one_each / 2), mistakes.with_replacement(2 * first[0] * first[1], not_put_back)],
        hint=_("Red can come first or second. Add the two paths."),
        solution=[maths(f"{red}/{total} × {blue}/{left} + {blue}/{total} × {red}/{left} = {one_each}")],
    )
    return Parts(
        prompt=_(
            "A bag holds {red} red counters and {blue} blue counters. "
            "Two counters are taken at random, one after the other, without replacement.",
            red=red,
            blue=blue,
        ),
        pictures={"": [devices.bag({"red": red, "blue": blue})]},
        parts=[tree, same, different],
        follows={"ii": "a × c", "iii": "a × d + b × e; 1 - ii - b × f"},
        facts={"red": red, "blue": blue},
    )


def tree_with_decimals(rng: Random) -> Parts:
    rain, if_rain, if_dry = (Fraction(rng.choice(tenths), 10) for tenths in ([2, 3, 4, 6, 7], [3, 4, 6, 7], [1, 2]))
    dry = 1 - rain
    wet_and_late, dry_and_late = rain * if_rain, dry * if_dry
    late = wet_and_late + dry_and_late
    tree = Tree(
        prompt=_("Complete the tree diagram for the weather and then the bus."),
        first=[_("Rain"), _("No rain")],
        second=[_("Late"), _("Not late")],
        answer=[rain, dry, if_rain, 1 - if_rain, if_dry, 1 - if_dry],
        given=[0],
        as_decimal=True,
        mistakes=[
            mistakes.taken_as_independent(
                [rain, dry, if_rain, 1 - if_rain, if_rain, 1 - if_rain],
                _("The bus is less likely to be late when it does not rain."),
            ),
            mistakes.path_on_branch([rain, dry, wet_and_late, rain - wet_and_late, dry_and_late, dry - dry_and_late]),
        ],
        hint=_("The branches of each fork must add up to 1."),
        solution=[maths(f"1 - {decimal(p)} = {decimal(1 - p)}") for p in (rain, if_rain, if_dry)],
    )
    one_way = Probability(
        prompt=_("Work out the probability that it rains and the bus is late."),
        answer=wet_and_late,
        as_decimal=True,
        mistakes=[
            added_along(rain + if_rain),
            mistakes.stopped_short(if_rain, _("That is only the second branch. It has to rain first.")),
        ],
        hint=_("Multiply along the path."),
        solution=[maths(f"{decimal(rain)} × {decimal(if_rain)} = {decimal(wet_and_late)}")],
    )
    any_way = Probability(
        prompt=_("Work out the probability that the bus is late."),
        answer=late,
        as_decimal=True,
        mistakes=[
            one_path(dry_and_late),
            mistakes.wrong_operation(
                if_rain + if_dry, _("You added two second branches. Multiply along each path first, then add.")
            ),
        ],
        slips=[one_path(wet_and_late)],
        hint=_("The bus can be late with rain or without it. Add the two paths."),
        solution=[
            maths(f"{decimal(dry)} × {decimal(if_dry)} = {decimal(dry_and_late)}"),
            maths(f"{decimal(wet_and_late)} + {decimal(dry_and_late)} = {decimal(late)}"),
        ],
    )
    return Parts(
        prompt=text(
            _(
                "The probability that it rains tomorrow is {rain}. If it rains, the probability that the school bus "
                "is late is {if_rain}. If it does not rain, the probability that the bus is late is {if_dry}."
            ),
            rain=maths(decimal(rain)),
            if_rain=maths(decimal(if_rain)),
            if_dry=maths(decimal(if_dry)),
        ),
        parts=[tree, one_way, any_way],
        follows={"ii": f"{decimal(rain)} × b", "iii": f"ii + a × d; {decimal(rain)} × b + a × d"},
        facts={"rain": rain, "if_rain": if_rain, "if_dry": if_dry},
    )


def same_flavour(rng: Random) -> Probability:
    counts = [rng.randint(2, 6) for _flavour in range(3)]
    total = sum(counts)
    need(total <= 12)
    pairs, matching = total * (total - 1), [count * (count - 1) for count in counts]
    answer = Fraction(sum(matching), pairs)
    return Probability(
        prompt=_(
            "A jar holds {lemon} lemon sweets, {mint} mint sweets and {cherry} cherry sweets. A child takes one at "
            "random and eats it, then takes another at random. "
            "Work out the probability that the two sweets are the same flavour.",
            lemon=counts[0],
            mint=counts[1],
            cherry=counts[2],
        ),
        answer=answer,
        as_fraction=True,
        mistakes=[
            mistakes.with_replacement(
                Fraction(sum(count**2 for count in counts), total**2),
                _("The first sweet is eaten, so there is one fewer for the second pick."),
            ),
            mistakes.half_taken_out(
                Fraction(sum(matching), total**2), _("The sweet that was eaten is missing from the total too.")
            ),
        ],
        slips=[one_path(Fraction(ways, pairs)) for ways in sorted(set(matching))],
        hint=_("There is one path for each flavour. Multiply along each, then add."),
        solution=[
            *(maths(f"{n}/{total} × {n - 1}/{total - 1} = {n * (n - 1)}/{pairs}") for n in counts),
            maths(f"({' + '.join(map(str, matching))})/{pairs} = {answer}"),
        ],
        facts={"counts": counts},
    )
