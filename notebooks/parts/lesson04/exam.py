"""Lesson 4 as an exam would put it: two groups that overlap."""

from fractions import Fraction
from math import lcm
from random import Random

from cardlib.exercises import Number, Parts, Probability, Venn, maths, mistakes, need, text
from cardlib.locale import _

from parts.lesson04.questions import or_for_and


def multiple_of_either(rng: Random) -> Probability:
    tickets = rng.choice([20, 24, 25, 30, 36, 40, 50])
    one, other = rng.choice([(2, 3), (2, 5), (3, 4), (3, 5), (4, 5), (4, 6), (2, 7)])
    first, second, both = tickets // one, tickets // other, tickets // lcm(one, other)
    either = first + second - both
    return Probability(
        prompt=_(
            "A hat holds {tickets} raffle tickets, numbered 1 to {tickets}. One is taken at random. "
            "Work out the probability that its number is a multiple of {one}, or of {other}, or of both.",
            tickets=tickets,
            one=one,
            other=other,
        ),
        answer=Fraction(either, tickets),
        as_fraction=True,
        mistakes=[
            mistakes.overlap_twice(
                Fraction(first + second, tickets),
                _("{n} is a multiple of both. Count each ticket only once.", n=lcm(one, other)),
            ),
            mistakes.both_left_out(Fraction(either - both, tickets), _("A multiple of both numbers counts too.")),
        ],
        slips=[
            mistakes.and_for_or(Fraction(both, tickets), _("Those are multiples of both. Here one is enough.")),
            mistakes.one_group_only(Fraction(first, tickets)),
            mistakes.one_group_only(Fraction(second, tickets)),
        ],
        hint=_("List the multiples of each number. Is any ticket in both lists?"),
        solution=[
            _("Add the numbers of tickets in the two lists of multiples, and take off those that are in both."),
            maths(f"{first} + {second} - {both} = {either}"),
            maths(f"{either} ÷ {tickets} = {Fraction(either, tickets)}"),
        ],
        facts={"tickets": tickets, "one": one, "other": other},
    )


def venn_then_probability(rng: Random) -> Parts:
    total, both = rng.choice([40, 50, 60, 80]), rng.randint(3, 12)
    only_football, only_swim = rng.sample(range(6, 26), 2)
    football, swim, either = only_football + both, only_swim + both, only_football + both + only_swim
    neither = total - either
    need(both < neither < total / 2)
    diagram = Venn(
        prompt=_("Complete the Venn diagram."),
        sets=(_("A: football"), _("B: swimming")),
        answer=[only_football, both, only_swim, neither],
        mistakes=[
            mistakes.overlap_twice(
                [football, both, swim, neither], _("Each sport’s total includes those who do both. Take them off.")
            ),
            mistakes.overlap_twice([only_football, both, only_swim, neither - both]),
        ],
        hint=_("Start with the students who do both."),
        solution=[
            maths(f"{football} - {both} = {only_football}"),
            maths(f"{swim} - {both} = {only_swim}"),
            maths(f"{total} - ({only_football} + {both} + {only_swim}) = {neither}"),
        ],
    )
    one_only = Probability(
        prompt=text(
            _("A student is chosen at random. Work out {p}, the probability that they play football but do not swim."),
            p=maths("P(A ∩ B')"),
        ),
        answer=Fraction(only_football, total),
        as_fraction=True,
        mistakes=[
            mistakes.other_question(Fraction(football, total), _("Some of those footballers swim. Leave them out.")),
            mistakes.wrong_total(Fraction(only_football, football), _("The choice is among all the students.")),
        ],
        slips=[mistakes.other_question(Fraction(only_swim, total), _("Those students swim but do not play football."))],
        hint=_("Which region is inside A but outside B?"),
        solution=[maths(f"P(A ∩ B') = {only_football} ÷ {total} = {Fraction(only_football, total)}")],
    )
    at_least_one = Probability(
        prompt=text(
            _("Work out {p}, the probability that the student does at least one of the two sports."),
            p=maths("P(A ∪ B)"),
        ),
        answer=Fraction(either, total),
        as_fraction=True,
        mistakes=[
            mistakes.overlap_twice(Fraction(football + swim, total)),
            mistakes.both_left_out(Fraction(either - both, total), _("A student who does both sports counts too.")),
        ],
        hint=_("Add the three regions inside the circles."),
        solution=[maths(f"P(A ∪ B) = ({only_football} + {both} + {only_swim})/{total} = {Fraction(either, total)}")],
    )
    return Parts(
        prompt=_(
            "In a group of {total} students, {football} play football (set A) and {swim} swim (set B). "
            "These numbers include {both} students who do both.",
            total=total,
            football=football,
            swim=swim,
            both=both,
        ),
        parts=[diagram, one_only, at_least_one],
        follows={
            "ii": f"a / {total}; ({football} - b) / {total}",
            "iii": f"(a + b + c) / {total}; 1 - d / {total}; (a + {swim}) / {total}; ({football} + c) / {total}",
        },
        facts={"total": total, "football": football, "swim": swim, "both": both},
    )


def both_from_neither(rng: Random) -> Parts:
    total, neither, both = rng.choice([30, 40, 50, 60]), rng.randint(2, 8), rng.randint(9, 16)
    either, only_cake = total - neither, rng.randint(3, 15)
    cake, coffee = only_cake + both, either - only_cake
    need(coffee >= both + 3 and only_cake != both)
    overlap = Number(
        prompt=_("How many of the customers bought both a coffee and a cake?"),
        answer=both,
        mistakes=[
            mistakes.case_left_out(both - neither, _("Some customers bought neither. Take them from the total first.")),
            or_for_and(either, _("That many bought at least one of the two. How many bought both?")),
        ],
        hint=_("How many bought at least one of the two? Compare that with the coffees and cakes added together."),
        solution=[maths(f"{total} - {neither} = {either}"), maths(f"{coffee} + {cake} - {either} = {both}")],
    )
    one_only = Probability(
        prompt=_("One customer is chosen at random. Work out the probability that they bought a cake but no coffee."),
        answer=Fraction(only_cake, total),
        as_fraction=True,
        mistakes=[
            mistakes.other_question(Fraction(cake, total), _("Some of those bought a coffee too. Leave them out.")),
            mistakes.wrong_total(Fraction(only_cake, either), _("The choice is among all the customers.")),
        ],
        hint=_("Take those who bought both from those who bought a cake."),
        solution=[maths(f"({cake} - {both})/{total} = {Fraction(only_cake, total)}")],
    )
    return Parts(
        prompt=_(
            "A café had {total} customers one morning. In all, {coffee} bought a coffee and {cake} bought a cake. "
            "Some bought both, and {neither} bought neither.",
            total=total,
            coffee=coffee,
            cake=cake,
            neither=neither,
        ),
        parts=[overlap, one_only],
        follows={"ii": f"({cake} - i) / {total}"},
        facts={"total": total, "coffee": coffee, "cake": cake, "neither": neither},
    )
