"""Lesson 11 as an exam would put it: trees, conditional probability and Bayes' rule."""

from fractions import Fraction
from itertools import product
from random import Random

from markupsafe import Markup

from cardlib.art import chance, diagrams
from cardlib.art.diagrams import Branch
from cardlib.exercises import Expression, NamedMistake, Parts, Probability, Tree, decimal, maths, mistakes, need, text
from cardlib.locale import _, pgettext

from parts.lesson11.questions import evidence_ignored, not_rescaled, prior_ignored
from parts.sums import with_value


@NamedMistake
def accuracy_for_illness() -> tuple[str, str]:
    return _("gave a test’s accuracy for the probability of being ill"), _(
        "That is how often the test is right. You need the share of positive results that come from ill people."
    )


def medical_test(rng: Random) -> Parts:
    percents = rng.choice((1, 2, 4, 5)), rng.choice((80, 90, 95)), rng.choice((85, 90, 95))
    need(percents[1] != percents[2])
    ill, found, cleared = (Fraction(each, 100) for each in percents)
    well, missed, alarmed = 1 - ill, 1 - found, 1 - cleared
    both, positive = ill * found, ill * found + well * alarmed
    tree = Tree(
        prompt=_("Complete the probability tree for this person."),
        first=[_("ill"), _("not ill")],
        second=[_("positive"), _("negative")],
        answer=[ill, well, found, missed, alarmed, cleared],
        given=[0],
        as_decimal=True,
        mistakes=[
            mistakes.misplaced(
                [ill, well, found, missed, cleared, alarmed],
                _("For a person who is not ill, the right result is a negative one."),
            )
        ],
        hint=_("The two branches of each fork add up to 1."),
        solution=[maths(f"1 - {decimal(known)} = {decimal(1 - known)}") for known in (ill, found, cleared)],
    )
    paths = f"{decimal(ill)} × {decimal(found)} + {decimal(well)} × {decimal(alarmed)}"
    tests_positive = Probability(
        prompt=_("Work out the probability that the test is positive."),
        answer=positive,
        as_decimal=True,
        mistakes=[
            mistakes.case_left_out(both, _("A person who is not ill can test positive too.")),
            prior_ignored(found + alarmed, _("Multiply along each path before you add.")),
        ],
        hint=_("Two paths end in a positive test."),
        solution=[maths(f"{paths} = {decimal(positive)}")],
    )
    ill_if_positive = Probability(
        prompt=_("Given that the test is positive, work out the probability that the person is ill."),
        answer=both / positive,
        mistakes=[accuracy_for_illness(found), not_rescaled(both)],
        slips=[accuracy_for_illness(cleared), evidence_ignored(ill)],
        hint=_("Divide the probability of “ill and positive” by that of “positive”."),
        solution=[with_value(f"({decimal(ill)} × {decimal(found)})/{decimal(positive)}", both / positive)],
    )
    stem = _(
        "In a population, {ill} of people have an illness. A test is positive for {found} of those who are ill, "
        "and negative for {cleared} of those who are not. A person is chosen at random and tested."
    )
    return Parts(
        prompt=text(stem, ill=chance.percent(ill), found=chance.percent(found), cleared=chance.percent(cleared)),
        parts=[tree, tests_positive, ill_if_positive],
        follows={"ii": f"{decimal(ill)} × b + a × d", "iii": f"{decimal(ill)} × b/ii"},
        facts={"percents": percents},
    )


def _two_days(again: Fraction, switch: Fraction) -> Markup:
    """The tree from one day to the next, with a letter for cycling and one for walking."""
    cycles, walks = pgettext("cycles", "C"), pgettext("walks", "W")

    def next_day(p: Fraction) -> list[Branch]:
        return [Branch(cycles, chance.decimal(p)), Branch(walks, chance.decimal(1 - p))]

    branches = [Branch(cycles, "p", next_day(again)), Branch(walks, "1 − p", next_day(switch))]
    return diagrams.tree(branches, 2, _("A tree of the probabilities in the question, for one day and the next"))


def recurrence_from_a_tree(rng: Random) -> Parts:
    tenths = rng.randint(6, 9), rng.randint(1, 4), rng.randint(1, 9)
    again, switch, monday = (Fraction(each, 10) for each in tenths)
    slope = again - switch
    tuesday, steady = slope * monday + switch, switch / (1 - slope)
    need(steady != monday and again + switch != 1)
    a, b, m = decimal(again), decimal(switch), decimal(slope)
    tomorrow = Expression(
        prompt=_(
            "The probability that she cycles today is p. Find, in terms of p, the probability that she cycles tomorrow."
        ),
        letter="p",
        answer=f"{m}p + {b}",
        mistakes=[
            mistakes.case_left_out(f"{a}p", _("She may also walk today and cycle tomorrow.")),
            prior_ignored(f"{a}p + {b}", _("Multiply along the second path too: she walks with probability 1 − p.")),
        ],
        hint=_("Two paths end with her cycling. Multiply along each, and add."),
        solution=[maths(f"{a}p + {b}(1 - p) = {m}p + {b}")],
    )
    asked = _("The probability that she cycles on Monday is {p}. Work out the probability that she cycles on Tuesday.")
    next_value = Probability(
        prompt=text(asked, p=chance.decimal(monday)),
        answer=tuesday,
        as_decimal=True,
        mistakes=[mistakes.case_left_out(again * monday, _("She may also walk today and cycle tomorrow."))],
        hint=_("Put Monday’s probability into your formula."),
        solution=[maths(f"{m} × {decimal(monday)} + {b} = {decimal(tuesday)}")],
    )
    steady_value = Probability(
        prompt=_("Find the value of p for which the probability that she cycles stays the same from day to day."),
        answer=steady,
        mistakes=[
            mistakes.wrong_operation(switch / (1 + slope), _("Check the sign when you collect the terms in p.")),
            mistakes.fifty_fifty(Fraction(1, 2), _("There are two ways to travel, but they are not equally likely.")),
        ],
        hint=_("Make your formula equal to p, and solve the equation."),
        solution=[maths(f"p = {m}p + {b}"), maths(f"p = {b}/(1 - {m}) = {steady}")],
    )
    stem = _(
        "Each day a student either cycles (C) or walks (W) to college. If she cycles one day, the probability that "
        "she cycles the next day is {again}. If she walks one day, the probability that she cycles the next day is "
        "{switch}."
    )
    return Parts(
        prompt=text(stem, again=chance.decimal(again), switch=chance.decimal(switch)),
        pictures={_("One day, then the next"): [_two_days(again, switch)]},
        parts=[tomorrow, next_value, steady_value],
        follows={"ii": f"i({decimal(monday)})", "iii": "i(0)/(1 + i(0) - i(1))"},
        facts={"tenths": tenths},
    )


def dice_given_the_total(rng: Random) -> Probability:
    least, face = rng.randint(7, 10), rng.randint(4, 6)
    rolls = list(product(range(1, 7), repeat=2))
    left = [roll for roll in rolls if sum(roll) >= least]
    showing = [roll for roll in rolls if face in roll]
    both = len(set(left) & set(showing))
    by_total = " + ".join(str(sum(sum(roll) == total for roll in left)) for total in range(least, 13))
    prompt = _(
        "Two fair six-sided dice, each numbered 1 to 6, are rolled. Given that the total is {least} or more, "
        "work out the probability that at least one of the dice shows a {face}."
    )
    return Probability(
        prompt=text(prompt, least=least, face=face),
        answer=Fraction(both, len(left)),
        mistakes=[
            not_rescaled(Fraction(both, len(rolls))),
            mistakes.conditional_reversed(Fraction(both, len(showing))),
        ],
        slips=[
            evidence_ignored(Fraction(len(showing), len(rolls))),
            mistakes.overlap_twice(
                Fraction(sum(roll.count(face) for roll in left), len(left)), _("A double is just one outcome.")
            ),
        ],
        hint=_("Draw a grid of all the outcomes. Cross out those whose total is too small."),
        solution=[
            text(
                _("Outcomes with a total of {least} or more, total by total: {sum}."),
                least=least,
                sum=maths(f"{by_total} = {len(left)}"),
            ),
            text(_("Of these, {n} show at least one {face}."), n=both, face=face),
            with_value(f"{both}/{len(left)}", Fraction(both, len(left))),
        ],
        facts={"least": least, "face": face},
    )
