"""Lesson 14 in an exam's words: a frequency tree, a test of independence, and two independent events."""

from fractions import Fraction
from random import Random

from cardlib.art import chance
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Parts,
    Probability,
    Tree,
    Written,
    decimal,
    maths,
    mistakes,
    need,
    table,
    text,
    with_totals,
)
from cardlib.locale import _

from parts.lesson14.questions import exclusive_or_independent, one_rate, signs_swapped


@NamedMistake
def rates_averaged() -> str:
    return _("averaged the percentages of unequal groups")


def frequency_tree_in_parts(rng: Random) -> Parts:
    total = rng.choice([80, 100, 120, 150, 200, 240])
    new = rng.randrange(30, total - 20, 10)
    first, second = (Fraction(percent, 100) for percent in rng.sample([30, 40, 60, 70, 75, 80], 2))
    others = total - new
    need(new != others and all(count.denominator == 1 for count in (new * first, others * first, others * second)))

    def cells(one: Fraction, other: Fraction) -> list[int]:
        return [
            new,
            others,
            *(int(count) for count in (new * one, new * (1 - one), others * other, others * (1 - other))),
        ]

    both, later = int(new * first), int(others * second)
    passed = both + later
    tree = Tree(
        prompt=_("Complete the frequency tree."),
        total=total,
        first=[_("First attempt"), _("Resit")],
        second=[_("Passed"), _("Failed")],
        answer=cells(first, second),
        mistakes=[
            one_rate(cells(first, first), _("Each fork has its own percentage. Read the second one again.")),
            mistakes.complement(cells(1 - first, 1 - second), _("The percentages are for those who pass.")),
        ],
        hint=_("Take each percentage of the number just before its fork."),
        solution=[
            maths(f"{total} - {new} = {others}"),
            maths(f"{decimal(first)} × {new} = {both}"),
            maths(f"{decimal(second)} × {others} = {later}"),
            _("The two branches of a fork add up to the number before it."),
        ],
    )
    passes = Probability(
        prompt=_(
            "One of the {total} people is chosen at random. Work out the probability that this person passed.",
            total=total,
        ),
        answer=Fraction(passed, total),
        as_fraction=True,
        mistakes=[
            mistakes.one_group_only(Fraction(both, total), _("Some people passed at a resit. Count them too.")),
            rates_averaged(
                (first + second) / 2, _("The two groups differ in size, so you cannot average their percentages.")
            ),
        ],
        hint=_("Two branches end in a pass."),
        solution=[maths(f"({both} + {later})/{total} = {Fraction(passed, total)}")],
    )
    given = Probability(
        prompt=_(
            "One of the people who passed is chosen at random. Work out the probability that it was this "
            "person’s first attempt."
        ),
        answer=Fraction(both, passed),
        as_fraction=True,
        mistakes=[
            mistakes.wrong_total(
                Fraction(both, total), _("That is out of everyone. Count only the people who passed.")
            ),
            mistakes.conditional_reversed(first),
        ],
        hint=_("How many people could be chosen now?"),
        solution=[maths(f"{both}/({both} + {later}) = {Fraction(both, passed)}")],
    )
    return Parts(
        prompt=_(
            "{total} people took a driving test. For {new} of them it was a first attempt, and {first} of "
            "these passed. The others were resitting the test, and {second} of them passed.",
            total=total,
            new=new,
            first=chance.percent(first, 0),
            second=chance.percent(second, 0),
        ),
        parts=[tree, passes, given],
        follows={"ii": f"(c + e)/{total}; 1 - (d + f)/{total}", "iii": f"c/(c + e); c/({total} × ii)"},
        facts={"total": total, "new": new, "first": first, "second": second},
    )


def independence_test(rng: Random) -> Parts:
    (top, bottom), (left, right) = rng.sample(range(1, 6), 2), rng.sample(range(4, 21, 2), 2)
    moved = rng.choice([0, 0, -4, -3, 3, 4])  # from a table in proportion, with the same totals
    rows = [top * left + moved, top * right - moved], [bottom * left - moved, bottom * right + moved]
    both, _a_only, a, _b_only, _neither, _not_a, b, _not_b, total = cells = list(map(int, with_totals(*rows)))
    before, after = Fraction(a, total), Fraction(both, b)
    need(len(set(cells)) == len(cells))
    need(min(cells) > 1 and (not moved or abs(before - after) >= Fraction(1, 20)))
    overall = Probability(
        prompt=text(_("Work out {p}."), p=maths("P(A)")),
        answer=before,
        as_fraction=True,
        mistakes=[
            mistakes.case_left_out(Fraction(both, total), _("Count all who cycle, with glasses or without.")),
            mistakes.odds_for_probability(Fraction(a, total - a)),
        ],
        hint=_("Use the last column."),
        solution=[maths(f"P(A) = ({both} + {a - both})/{total} = {before}")],
    )
    given = Probability(
        prompt=text(_("Work out {p}, the probability of A given B."), p=maths("P(A|B)")),
        answer=after,
        as_fraction=True,
        mistakes=[
            mistakes.conditional_reversed(Fraction(both, a)),
            mistakes.wrong_total(
                Fraction(both, total), _("That is out of everyone. Count only those who wear glasses.")
            ),
        ],
        hint=_("Look only at the students who wear glasses."),
        solution=[maths(f"P(A|B) = {both}/({both} + {b - both}) = {after}")],
    )
    if before == after:
        reason = _("The two probabilities are equal, so A and B are independent.")
        wrong = exclusive_or_independent(
            "no", _("Independent events can happen together. What matters is whether B changes the probability of A.")
        )
    else:
        reason = _("The two probabilities differ, so A and B are not independent.")
        wrong = mistakes.taken_as_independent("yes")
    verdict = Choice(
        prompt=_("Use your answers to decide whether A and B are independent."),
        options={"yes": _("They are independent"), "no": _("They are not independent")},
        mixed=[0, 1],  # so that paper gives them no letters, which would clash with events A and B
        answer="yes" if before == after else "no",
        mistakes=[wrong],
        hint=_("Does knowing B change the probability of A?"),
        solution=[reason],
    )
    head = ["", _("Wears glasses"), _("No glasses"), _("Total")]
    return Parts(
        prompt=text(
            _(
                "The table describes the {total} students in a year group. One of them is chosen at random. "
                "**A** is the event “the student cycles to school”. **B** is the event “the student wears "
                "glasses”."
            ),
            total=total,
        ),
        pictures={
            "": [
                table(
                    head,
                    [_("Cycles to school"), *cells[:3]],
                    [_("Does not cycle"), *cells[3:6]],
                    [_("Total"), *cells[6:]],
                )
            ]
        },
        parts=[overall, given, verdict],
        follows={"iii": "i = ii"},
        facts={"rows": rows},
    )


def two_alarms(rng: Random) -> Parts:
    a, b = (Fraction(tenths, 10) for tenths in rng.sample(range(4, 10), 2))
    both, either = a * b, a + b - a * b
    need(a + b != 1)
    one, other = decimal(a), decimal(b)
    signs = _("“Both” needs the two alarms. For “at least one”, either is enough.")
    together = Probability(
        prompt=_("Work out the probability that both alarms sound."),
        answer=both,
        as_decimal=True,
        mistakes=[
            mistakes.added_for_and(a + b, _("For both of two independent events, multiply.")),
            signs_swapped(either, signs),
        ],
        hint=_("What does independence let you do with the two probabilities?"),
        solution=[maths(f"{one} × {other} = {decimal(both)}")],
    )
    at_least_one = Probability(
        prompt=_("Work out the probability that at least one of the alarms sounds."),
        answer=either,
        as_decimal=True,
        mistakes=[
            mistakes.overlap_twice(a + b, _("Adding counts twice the times when both sound. Take those off once.")),
            mistakes.both_left_out(either - both, _("That is exactly one. “At least one” includes both.")),
        ],
        slips=[signs_swapped(both, signs)],
        hint=text(_("Start from {formula}."), formula=maths("P(A ∪ B) = P(A) + P(B) - P(A ∩ B)")),
        solution=[maths(f"{one} + {other} - {decimal(both)} = {decimal(either)}")],
    )
    why = Written(
        prompt=_(
            "A student says, “The two events are independent, so they are mutually exclusive.” Explain why "
            "this is wrong."
        ),
        answer=_(
            "Mutually exclusive events cannot happen together. Here both alarms can sound: the probability "
            "of that is not 0."
        ),
    )
    return Parts(
        prompt=text(
            _(
                "A workshop has two smoke alarms. In a test with a little smoke, the first sounds with "
                "probability {a}, and the second sounds with probability {b}. These two events are independent."
            ),
            a=maths(one),
            b=maths(other),
        ),
        parts=[together, at_least_one, why],
        follows={"ii": f"{one} + {other} - i"},
        facts={"a": a, "b": b},
    )
