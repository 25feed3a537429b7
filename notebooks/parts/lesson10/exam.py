"""Lesson 10 as an exam would put it: combinations, and inclusion–exclusion."""

from fractions import Fraction
from math import comb, lcm, perm
from random import Random

from cardlib.art import devices
from cardlib.exercises import NamedMistake, Number, Parts, Probability, maths, mistakes, text
from cardlib.locale import _

from parts.lesson10.questions import overlap_removed, rest_not_chosen
from parts.sums import with_value


@NamedMistake
def filled_from_everyone() -> str:
    return _("filled the other places from both groups")


@NamedMistake
def product_for_multiple() -> str:
    return _("used the product for the lowest common multiple")


def committee(rng: Random) -> Parts:
    teachers, students, size = rng.randint(4, 6), rng.randint(6, 9), rng.randint(4, 5)
    some = rng.randint(2, size - 2)
    people, rest = teachers + students, size - some
    of_teachers, of_students = comb(teachers, some), comb(students, rest)
    every, wanted = comb(people, size), of_teachers * of_students
    every_committee = Number(
        prompt=_("How many different committees are possible?"),
        answer=every,
        mistakes=[
            mistakes.order_counted(perm(people, size), _("The same people in another order are the same committee.")),
            mistakes.with_replacement(people**size, _("Nobody can be chosen twice, and the order does not matter.")),
        ],
        hint=_("Choose from all the people. Does the order matter?"),
        solution=[maths(f"C({people},{size}) = {every}")],
    )
    with_teachers = Number(
        prompt=text(_("How many of these committees have exactly {n} teachers?"), n=some),
        answer=wanted,
        mistakes=[
            mistakes.added_choices(
                of_teachers + of_students, _("Each choice of teachers goes with every choice of students, so multiply.")
            ),
            rest_not_chosen(of_teachers, _("That chooses the teachers. Students must fill the other places.")),
        ],
        slips=[
            filled_from_everyone(
                of_teachers * comb(people - some, rest), _("Fill the other places from the students only.")
            )
        ],
        hint=_("Choose the teachers, then fill the other places with students."),
        solution=[maths(f"C({teachers},{some}) × C({students},{rest}) = {of_teachers} × {of_students} = {wanted}")],
    )
    chance = Probability(
        prompt=text(_("Work out the probability that the committee has exactly {n} teachers."), n=some),
        answer=Fraction(wanted, every),
        mistakes=[
            mistakes.odds_for_probability(Fraction(wanted, every - wanted)),
            mistakes.case_left_out(Fraction(1, every), _("That is the probability of just one committee.")),
        ],
        hint=_("All the committees are equally likely."),
        solution=[with_value(f"{wanted}/{every}", Fraction(wanted, every))],
    )
    stem = _(
        "A committee of {size} different people is chosen at random from {teachers} teachers and {students} students. "
        "Its members all have the same role."
    )
    return Parts(
        prompt=text(stem, size=size, teachers=teachers, students=students),
        parts=[every_committee, with_teachers, chance],
        follows={"iii": "ii/i"},
        facts={"teachers": teachers, "students": students, "size": size, "some": some},
    )


def three_counters_at_once(rng: Random) -> Probability:
    bag = dict(zip(("red", "blue", "green"), rng.sample(range(3, 8), 3), strict=True))
    total = sum(bag.values())
    every, alike = comb(total, 3), [comb(count, 3) for count in bag.values()]
    terms = " + ".join(f"C({count},3)" for count in bag.values())
    prompt = _(
        "A bag contains {red} red, {blue} blue and {green} green counters. Three counters are taken at random, "
        "all at once. Work out the probability that they are all the same colour."
    )
    return Probability(
        prompt=text(prompt, **bag),
        pictures={"": [devices.bag(bag)]},
        answer=Fraction(sum(alike), every),
        mistakes=[
            mistakes.with_replacement(
                sum(Fraction(count, total) ** 3 for count in bag.values()),
                _("That would be right if each counter were put back. Here no counter can be taken twice."),
            ),
            mistakes.wrong_total(
                Fraction(sum(alike), perm(total, 3)),
                _("You counted the order below the bar, but not above it. Count both in the same way."),
            ),
        ],
        slips=[
            mistakes.one_group_only(Fraction(ways, every), _("That is for one colour. Add the ways for all three."))
            for ways in alike
        ],
        hint=_("Count the ways to choose three counters of each colour, and the ways to choose any three."),
        solution=[
            text(_("Ways to choose any three: {sum}."), sum=maths(f"C({total},3) = {every}")),
            text(_("Ways to choose three of one colour: {sum}."), sum=maths(f"{terms} = {sum(alike)}")),
            text(_("Every choice is equally likely, so the probability is {p}."), p=maths(f"{sum(alike)}/{every}")),
        ],
        facts={"bag": bag},
    )


def raffle_tickets(rng: Random) -> Parts:
    one, other = rng.choice([(4, 6), (4, 10), (6, 8), (6, 9), (6, 10), (6, 15), (8, 12), (10, 15)])
    step = lcm(one, other)
    tickets = rng.choice([n for n in range(120, 721, 60) if n % step == 0])
    of_one, of_other, both = tickets // one, tickets // other, tickets // step
    either = of_one + of_other - both
    numbers = {"one": one, "other": other}
    of_both = Number(
        prompt=text(_("How many of the numbers are multiples of both {one} and {other}?"), **numbers),
        answer=both,
        mistakes=[
            product_for_multiple(
                tickets // (one * other), _("Their lowest common multiple is smaller than their product.")
            ),
            mistakes.stopped_short(step, _("That is the first such number. How many of them are there?")),
        ],
        hint=_("Find the lowest common multiple."),
        solution=[
            text(_("They are the multiples of {step}: {sum}."), step=step, sum=maths(f"{tickets}/{step} = {both}"))
        ],
    )
    of_either = Number(
        prompt=text(_("How many of the numbers are multiples of {one} or {other}, or both?"), **numbers),
        answer=either,
        mistakes=[
            mistakes.overlap_twice(either + both),
            overlap_removed(either - both, _("The multiples of both must still be counted once.")),
        ],
        hint=_("Add the two counts. Which numbers have you counted twice?"),
        solution=[maths(f"{tickets}/{one} + {tickets}/{other} - {both} = {of_one} + {of_other} - {both} = {either}")],
    )
    neither = Probability(
        prompt=text(
            _("Work out the probability that the number drawn is a multiple of neither {one} nor {other}."), **numbers
        ),
        answer=1 - Fraction(either, tickets),
        mistakes=[
            mistakes.complement(Fraction(either, tickets)),
            mistakes.wrong_opposite(
                1 - Fraction(both, tickets), _("That is “not both”. The opposite of “neither” is “at least one”.")
            ),
        ],
        hint=_("How many tickets are left?"),
        solution=[maths(f"({tickets} - {either})/{tickets} = {1 - Fraction(either, tickets)}")],
    )
    stem = _("A box holds {n} raffle tickets, numbered from 1 to {n}. One ticket is drawn at random.")
    return Parts(
        prompt=text(stem, n=tickets),
        parts=[of_both, of_either, neither],
        follows={"ii": f"{of_one} + {of_other} - i", "iii": f"1 - ii/{tickets}"},
        facts={"tickets": tickets, **numbers},
    )
