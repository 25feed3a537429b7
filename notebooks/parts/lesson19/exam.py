"""Lesson 19's sample spaces and two-way tables, as an exam would put them."""

from fractions import Fraction
from random import Random

from cardlib.art import devices
from cardlib.exercises import Choice, Number, Parts, Probability, TwoWayTable, maths, mistakes, need, with_totals
from cardlib.exercises.writing import labelled
from cardlib.locale import _

from parts.lesson19.grids import counted, grid, scores
from parts.lesson19.questions import scores_as_equal, scores_counted, sides_added

FACES = range(1, 7)


def _expected(prompt: str, p: Fraction, goes: int) -> Number:
    return Number(
        prompt=prompt,
        answer=int(goes * p),
        mistakes=[mistakes.complement(int(goes * (1 - p)))],
        slips=[mistakes.chance_for_count(p, _("That is the probability. The question asks how many times."))],
        hint=_("Multiply the probability by the number of goes."),
        solution=[maths(f"{goes} × {p} = {goes * p}")],
    )


def total_of_two_dice(rng: Random) -> Parts:
    totals = scores(FACES, FACES)
    total, over, throws = rng.randint(4, 10), rng.randint(5, 9), 36 * rng.choice([2, 5, 10, 20])
    need(total != over)
    ways, higher = totals.count(total), [each for each in totals if each > over]
    p_higher = Fraction(len(higher), len(totals))
    exactly = Probability(
        prompt=_("Work out the probability that the total is {n}.", n=total),
        answer=Fraction(ways, len(totals)),
        as_fraction=True,
        mistakes=[
            scores_as_equal(Fraction(1, len(set(totals)))),
            mistakes.order_ignored(
                Fraction((ways + 1) // 2, len(totals)),
                _("1 then 3 is not the same outcome as 3 then 1. Count both orders of two different numbers."),
            ),
        ],
        slips=[sides_added(Fraction(ways, 2 * len(FACES)))],
        hint=_("Draw a grid, with a row for each first number and a column for each second number."),
        solution=[
            grid(FACES, FACES, "+", lambda each: each == total),
            counted(ways, len(totals)),
            maths(f"{ways}/(6 × 6) = {Fraction(ways, len(totals))}"),
        ],
    )
    rows = [sum(first + second > over for second in FACES) for first in FACES]
    more = Probability(
        prompt=_("Work out the probability that the total is greater than {n}.", n=over),
        answer=p_higher,
        as_fraction=True,
        mistakes=[
            mistakes.boundary(
                p_higher + Fraction(totals.count(over), len(totals)),
                _("A total of exactly {n} does not count.", n=over),
            ),
            scores_as_equal(Fraction(len(set(higher)), len(set(totals)))),
        ],
        hint=_("Count the squares that work, row by row."),
        solution=[
            _("Count the squares that work, row by row."),
            maths(f"({' + '.join(str(n) for n in rows if n)})/36 = {p_higher}"),
        ],
    )
    often = _(
        "The two dice are thrown {throws} times. How many times would you expect a total greater than {n}?",
        throws=throws,
        n=over,
    )
    return Parts(
        prompt=_("Two fair dice, each numbered 1 to 6, are thrown. The two numbers are added to give a total."),
        parts=[exactly, more, _expected(often, p_higher, throws)],
        follows={"iii": f"{throws} × ii"},
        facts={"total": total, "over": over, "throws": throws},
    )


def two_way_table(rng: Random) -> Parts:
    total, adults = rng.choice([60, 80, 100, 120]), 5 * rng.randint(5, 10)
    children = total - adults
    adults_in, children_in = rng.randint(6, adults - 6), rng.randint(4, children - 4)
    adults_out, children_out, swam = adults - adults_in, children - children_in, adults_in + children_in
    need(len({adults_in, adults_out, children_in, children_out}) == 4 and len({adults, children, swam}) == 3)
    rows, columns = [_("Adults"), _("Children")], (_("Swam"), _("Did not swim"))
    filled = TwoWayTable(
        prompt=_("Complete the two-way table."),
        rows=rows,
        columns=columns,
        answer=with_totals([adults_in, adults_out], [children_in, children_out]),
        given=[0, 2, 6, 8],
        hint=_("Look for a row or a column with only one empty box."),
        solution=[
            labelled(rows[0], maths(f"{adults} - {adults_in} = {adults_out}")),
            labelled(columns[0], maths(f"{swam} - {adults_in} = {children_in}")),
            labelled(_("Total"), maths(f"{total} - {adults} = {children}")),
            labelled(_("Total"), maths(f"{total} - {swam} = {total - swam}")),
            labelled(rows[1], maths(f"{children} - {children_in} = {children_out}")),
        ],
    )
    anyone = _("Any of the visitors could be chosen, so divide by all of them.")
    both = Probability(
        prompt=_("One visitor is chosen at random. Work out the probability that this is a child who did not swim."),
        answer=Fraction(children_out, total),
        as_fraction=True,
        mistakes=[
            mistakes.wrong_total(Fraction(children_out, children), anyone),
            mistakes.wrong_total(Fraction(children_out, total - swam), anyone),
        ],
        hint=_("Find the one box that fits both facts."),
        solution=[maths(f"({children} - {children_in})/{total} = {Fraction(children_out, total)}")],
    )
    among = Probability(
        prompt=_("One of the children is chosen at random. Work out the probability that this child swam."),
        answer=Fraction(children_in, children),
        as_fraction=True,
        mistakes=[
            mistakes.wrong_total(Fraction(children_in, total), _("Only one row can be picked. Divide by its total.")),
            mistakes.conditional_reversed(Fraction(children_in, swam)),
        ],
        hint=_("Use only the row for children."),
        solution=[maths(f"{children_in}/({children_in} + {children_out}) = {Fraction(children_in, children)}")],
    )
    return Parts(
        prompt=_("A sports centre had {n} visitors one morning. The table shows who swam.", n=total),
        parts=[filled, both, among],
        follows={"ii": f"c / {total}", "iii": "b / d"},
        facts={"total": total, "adults": adults, "swam": swam, "adults_in": adults_in},
    )


def two_spinners(rng: Random) -> Parts:
    first, second = sorted(rng.sample(range(1, 7), rng.randint(3, 4))), sorted(rng.sample(range(1, 7), 4))
    products = scores(first, second, "×")
    under, outcomes = rng.choice([8, 10, 12, 15]), len(products)
    wins = [each for each in products if each < under]
    p = Fraction(len(wins), outcomes)
    need(Fraction(1, 4) <= p <= Fraction(3, 4) and p != Fraction(1, 2) and under in products)
    likelier = "win" if p > Fraction(1, 2) else "lose"
    listed = Number(
        prompt=_("An outcome is a number on A with a number on B. How many outcomes are there?"),
        answer=outcomes,
        mistakes=[sides_added(len(first) + len(second))],
        slips=[scores_counted(len(set(products)))],
        hint=_("Draw a grid, with a row for each number on A and a column for each on B."),
        solution=[maths(f"{len(first)} × {len(second)} = {outcomes}")],
    )
    winning = Probability(
        prompt=_("A player wins if the score is less than {n}. Work out the probability of winning.", n=under),
        answer=p,
        as_fraction=True,
        mistakes=[
            mistakes.boundary(
                p + Fraction(products.count(under), outcomes), _("A score of exactly {n} does not win.", n=under)
            ),
            scores_as_equal(Fraction(len(set(wins)), len(set(products)))),
        ],
        hint=_("Write the score in each square of your grid."),
        solution=[
            grid(first, second, "×", lambda each: each < under),
            counted(len(wins), outcomes),
            maths(f"{len(wins)}/({len(first)} × {len(second)}) = {p}"),
        ],
    )
    compare = _("Compare the probability of winning with a half.")
    verdict = Choice(
        prompt=_("Otherwise the player loses. Which is more likely?"),
        options={"win": _("The player wins"), "lose": _("The player loses")},
        answer=likelier,
        mistakes=[mistakes.complement("lose" if likelier == "win" else "win", compare)],
        hint=compare,
        solution=[maths(f"{p} {'>' if likelier == 'win' else '<'} 1/2")],
    )
    return Parts(
        prompt=_(
            "Two fair spinners have equal sectors. A is numbered {first}. B is numbered {second}. Each is spun once, "
            "and the two numbers are multiplied to give a score.",
            first=", ".join(map(str, first)),
            second=", ".join(map(str, second)),
        ),
        pictures={"A": [devices.spinner(first)], "B": [devices.spinner(second)]},
        parts=[listed, winning, verdict],
        follows={"ii": f"{len(wins)} / i", "iii": "ii > 1/2"},
        facts={"first": first, "second": second, "under": under},
    )
