"""Lesson 16 in an exam's words: waiting for a six, for a faulty item, and for a counter that is not put back."""

from fractions import Fraction
from random import Random

from cardlib.art import devices
from cardlib.exercises import Expression, Number, Parts, Probability, decimal, maths, mistakes, text
from cardlib.locale import _

from parts.lesson16.questions import any_draw, last_draw_left_out, past_paid_for, waits
from parts.sums import with_value


def first_six(rng: Random) -> Parts:
    faces, k, most = rng.choice([6, 6, 8, 10, 12]), rng.randint(3, 4), rng.randint(5, 9)
    wait, p = waits(1, faces, put_back=True), Fraction(1, faces)
    on_that_roll = Probability(
        prompt=_("Find the probability that exactly {k} rolls are needed.", k=k),
        answer=wait[k],
        mistakes=[
            mistakes.boundary(wait[k + 1], _("Count the misses again. The last roll is not one of them.")),
            any_draw(k * wait[k], _("The 6 must come last, so there is only one order.")),
        ],
        slips=[last_draw_left_out((1 - p) ** (k - 1), _("You have the misses. The last roll must also be a 6."))],
        hint=_("What must happen on each roll, in order?"),
        solution=[maths(f"({1 - p})^{k - 1} × {p} = {wait[k]}")],
    )
    longer = Expression(
        prompt=_("Write down an expression, in terms of n, for the probability that more than n rolls are needed."),
        answer=f"({1 - p})^n",
        mistakes=[
            mistakes.boundary(f"({1 - p})^(n - 1)", _("That is for n rolls or more. Roll n must miss too.")),
            mistakes.complement(f"1 - ({1 - p})^n"),
        ],
        slips=[
            mistakes.exactly_for_at_least(
                f"({1 - p})^{misses} × {p}",
                _("That puts the 6 on one particular roll. It may come on any roll after the first n."),
            )
            for misses in ("n", "(n - 1)")
        ],
        hint=_("What must happen on each of the first n rolls?"),
        solution=[text(_("The first n rolls must all miss, which has probability {p}."), p=maths(f"({1 - p})^n"))],
    )
    within = Probability(
        prompt=_("Hence find the probability that at most {most} rolls are needed.", most=most),
        answer=float(wait.at_most(most)),
        as_decimal=True,
        mistakes=[
            mistakes.complement(float(wait.at_least(most + 1))),
            mistakes.boundary(float(wait.at_most(most - 1))),
        ],
        slips=[mistakes.added_for_at_least_one(most * p)],
        hint=_("The opposite is “more than {most} rolls”.", most=most),
        solution=[with_value(f"1 - ({1 - p})^{most}", wait.at_most(most))],
    )
    return Parts(
        prompt=_(
            "A fair dice has {faces} faces, numbered 1 to {faces}. It is rolled until it first shows a 6. "
            "The roll that shows the 6 is counted.",
            faces=faces,
        ),
        parts=[on_that_roll, longer, within],
        follows={"iii": f"1 - ii({most})"},
        facts={"faces": faces, "k": k, "most": most},
    )


def first_faulty(rng: Random) -> Parts:
    one_in, more, seen = rng.choice([10, 20, 25, 50]), rng.randint(4, 9), rng.choice([10, 15, 20])
    wait, p = waits(1, one_in, put_back=True), Fraction(1, one_in)
    sound, all_sound = decimal(1 - p), wait.at_least(more + 1)
    mean = Number(
        prompt=text(_("Work out {p}."), p=maths("E(X)")),
        answer=one_in,
        mistakes=[
            last_draw_left_out(one_in - 1, _("That counts only the good bulbs. X includes the faulty one.")),
            mistakes.chance_for_count(p),
        ],
        hint=_("In the long run, how many bulbs are there for each faulty one?"),
        solution=[maths(f"E(X) = 1/{decimal(p)} = {one_in}")],
    )
    longer = Probability(
        prompt=text(_("Work out {p}."), p=maths(f"P(X > {more})")),
        answer=float(all_sound),
        as_decimal=True,
        mistakes=[
            mistakes.boundary(float(wait.at_least(more))),
            mistakes.exactly_for_at_least(
                float(wait[more + 1]), _("That makes the very next bulb the faulty one. Any later one would do too.")
            ),
        ],
        hint=_("What must be true of each of the first {k} bulbs?", k=more),
        solution=[with_value(f"P(X > {more}) = {sound}^{more}", all_sound)],
    )
    afresh = Probability(
        prompt=_(
            "Given that none of the first {seen} bulbs is faulty, find the probability that the first "
            "faulty bulb is among the next {more}.",
            seen=seen,
            more=more,
        ),
        answer=float(1 - all_sound),
        as_decimal=True,
        mistakes=[
            past_paid_for(
                float((1 - p) ** seen * (1 - all_sound)),
                _("The first {seen} bulbs are known to be good. Start afresh from the next one.", seen=seen),
            ),
            mistakes.due(
                float(wait.at_most(seen + more)),
                _("The bulbs are independent. A run of good ones does not make a faulty one more likely."),
            ),
        ],
        slips=[mistakes.added_for_at_least_one(more * p)],
        hint=_("Do the bulbs already tested change anything for the next ones?"),
        solution=[
            _("The bulbs are independent, so those already tested make no difference."),
            with_value(f"1 - {sound}^{more}", 1 - all_sound),
        ],
    )
    return Parts(
        prompt=text(
            _(
                "Each light bulb from a factory is faulty with probability {p}, independently of the others. "
                "Bulbs are tested one at a time. X is the number tested, up to and including the first faulty "
                "one."
            ),
            p=maths(decimal(p)),
        ),
        parts=[mean, longer, afresh],
        follows={"iii": "1 - ii"},
        facts={"one_in": one_in, "more": more, "seen": seen},
    )


def until_a_red(rng: Random) -> Probability:
    red, blue, most = rng.randint(2, 4), rng.randint(5, 9), rng.randint(2, 3)
    total = red + blue
    wait = waits(red, total, put_back=False)
    all_blue = " × ".join(f"{blue - taken}/{total - taken}" for taken in range(most))
    return Probability(
        prompt=_(
            "A bag contains {red} red counters and {blue} blue counters. Counters are taken at random, one "
            "at a time and without replacement, until a red counter is taken. Work out the probability that "
            "at most {most} counters are taken in all.",
            red=red,
            blue=blue,
            most=most,
        ),
        pictures={"": [devices.bag({"red": red, "blue": blue})]},
        answer=wait.at_most(most),
        mistakes=[
            mistakes.with_replacement(
                waits(red, total, put_back=True).at_most(most),
                _("The counters are not put back, so there is one fewer each time."),
            ),
            mistakes.case_left_out(
                wait[most], _("That is for exactly {most} counters. The red one may come sooner.", most=most)
            ),
        ],
        slips=[mistakes.boundary(wait.at_most(most - 1)), mistakes.added_for_at_least_one(Fraction(most * red, total))],
        hint=_("The opposite is that the first {most} counters are all blue.", most=most),
        solution=[
            text(
                _("The probability that the first {most} are all blue is {p}."),
                most=most,
                p=maths(f"{all_blue} = {1 - wait.at_most(most)}"),
            ),
            maths(f"1 - {1 - wait.at_most(most)} = {wait.at_most(most)}"),
        ],
        facts={"red": red, "blue": blue, "most": most},
    )
