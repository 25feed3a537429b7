"""Lesson 19: sample spaces, two-way tables and frequency trees."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.exercises import (
    Mistake,
    NamedMistake,
    Number,
    Pick,
    Probability,
    Tree,
    TwoWayTable,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    with_totals,
)
from cardlib.exercises.writing import labelled
from cardlib.locale import _

from parts.lesson19.grids import HER_TOTALS, HIGHEST, Pair, boxes, counted, grid, pairs_up_to, scores, two_piles


@NamedMistake
def scores_counted() -> tuple[str, str]:
    return _("counted the different scores, not the outcomes"), _(
        "Some results fill more squares of the grid than others. Count squares."
    )


def piles(rng: Random) -> tuple[list[int], list[int]]:
    return sorted(rng.sample(range(2, 9), rng.randint(3, 4))), sorted(rng.sample(range(2, 9), rng.randint(3, 5)))


def each_turns_one() -> str:
    return _("You and a friend each have a pile. She turns over a card from hers at random, and you do the same.")


def scores_as_equal(value: object) -> Mistake:
    return mistakes.taken_as_equal(value, _("Some results fill more squares of the grid than others. Count squares."))


def sides_added(value: object) -> Mistake:
    return mistakes.added_choices(value, _("Each row of the grid meets each column, so multiply to count its squares."))


def draw_a_grid() -> str:
    return _("Draw a grid, with a row for each of her cards and a column for each of yours.")


def _games(rng: Random) -> list[list[int]]:
    """Won and lost, when going first and then when going second."""
    counts = rng.sample(range(3, 20), 4)
    return [counts[:2], counts[2:]]


def _headings() -> tuple[list[str], tuple[str, str]]:
    return [_("Went first"), _("Went second")], (_("Wins"), _("Losses"))


def _record(games: Sequence[Sequence[int]]) -> dict[str, list[Markup]]:
    rows, columns = _headings()
    return {"": [table(["", *columns], *([name, *counts] for name, counts in zip(rows, games, strict=True)))]}


def list_the_event(rng: Random) -> Pick:
    highest = rng.randint(4, 6)
    total = rng.randint(4, 7)
    pairs = pairs_up_to(highest)
    event = [pair for pair in pairs if sum(pair) == total]
    need(3 <= len(event) <= 4)
    near = rng.sample([pair for pair in pairs if abs(sum(pair) - total) == 1], 8 - len(event))

    def named(chosen: Sequence[Pair]) -> list[str]:
        return [f"{hers}-{yours}" for hers, yours in chosen]

    shown = shuffled(rng, event + near)
    labels = [_("Her {hers} with your {yours}", hers=hers, yours=yours) for hers, yours in shown]
    turned = _("Swap her number with yours, and you have another outcome. Pick both.")
    return Pick(
        prompt=_(
            "You and a friend each have a pile numbered 1 to {highest}. You each turn over one card. "
            "Pick every outcome in the event “the total is {total}”.",
            highest=highest,
            total=total,
        ),
        options=dict(zip(named(shown), labels, strict=True)),
        answer=named(event),
        mistakes=[
            mistakes.order_ignored(named([pair for pair in event if pair[0] <= pair[1]]), turned),
            mistakes.order_ignored(named([pair for pair in event if pair[0] >= pair[1]]), turned),
        ],
        hint=_("Take her numbers in order. What must yours be each time?"),
        solution=[maths(f"{hers} + {yours} = {total}") for hers, yours in event],
        facts={"highest": highest, "total": total},
    )


def chance_from_a_grid(rng: Random) -> Probability:
    hers, yours = piles(rng)
    totals = scores(hers, yours)
    least = rng.choice(sorted(set(totals))[2:-1])
    wanted = [total for total in totals if total >= least]
    return Probability(
        prompt=each_turns_one() + " " + _("What is the probability that the total is {n} or more?", n=least),
        pictures=two_piles(hers, yours),
        answer=Fraction(len(wanted), len(totals)),
        mistakes=[
            scores_as_equal(Fraction(len(set(wanted)), len(set(totals)))),
            mistakes.boundary(
                Fraction(len(wanted) - totals.count(least), len(totals)),
                _("A total of exactly {n} counts too.", n=least),
            ),
        ],
        slips=[sides_added(Fraction(len(wanted), len(hers) + len(yours))), mistakes.count_for_proportion(len(wanted))],
        hint=draw_a_grid(),
        solution=[grid(hers, yours, "+", lambda total: total >= least), counted(len(wanted), len(totals))],
        facts={"hers": hers, "yours": yours, "least": least},
    )


def complete_the_table(rng: Random) -> TwoWayTable:
    games = _games(rng)
    answer = with_totals(*games)
    first_won, first_lost, first, second_won, second_lost, second, won, lost, total = answer
    rows, columns = _headings()
    return TwoWayTable(
        prompt=_("A player kept a record of {n} games of Books. Complete the two-way table.", n=total),
        rows=rows,
        columns=columns,
        answer=answer,
        given=[0, 2, 6, 8],
        hint=_("Look for a row or a column with only one empty box."),
        solution=[
            labelled(rows[0], maths(f"{first} - {first_won} = {first_lost}")),
            labelled(columns[0], maths(f"{won} - {first_won} = {second_won}")),
            labelled(_("Total"), maths(f"{total} - {first} = {second}")),
            labelled(_("Total"), maths(f"{total} - {won} = {lost}")),
            labelled(rows[1], maths(f"{second} - {second_won} = {second_lost}")),
        ],
        facts={"first_won": first_won, "first": first, "won": won, "total": total},
    )


def read_the_table(rng: Random) -> Probability:
    games, asked = _games(rng), rng.choice(["and", "or", "among"])
    both, first_lost, first, second_won, second_lost, _second, won, _lost, total = map(int, with_totals(*games))
    either = both + first_lost + second_won
    everything = labelled(_("All the games"), maths(f"{both} + {first_lost} + {second_won} + {second_lost} = {total}"))
    if asked == "and":
        question = _("Pick one game at random. What is the probability that she went first and won?")
        answer, steps = Fraction(both, total), [everything, maths(f"{both}/{total}")]
        wrong = [
            mistakes.wrong_total(Fraction(both, first), _("Any game could be picked, so divide by all of them.")),
            mistakes.other_question(Fraction(either, total), _("“And” needs both things, so it is just one box.")),
        ]
    elif asked == "or":
        question = _("Pick one game at random. What is the probability that she went first, or won, or both?")
        answer = Fraction(either, total)
        steps = [everything, maths(f"({both} + {first_lost} + {second_won})/{total} = {either}/{total}")]
        wrong = [
            mistakes.overlap_twice(Fraction(first + won, total)),
            mistakes.and_for_or(Fraction(both, total), _("That is the box for both. For “or”, one is enough.")),
        ]
    else:
        question = _("Pick at random among the games where she went first. What is the probability that she won?")
        answer = Fraction(both, first)
        steps = [labelled(_("Went first"), maths(f"{both} + {first_lost} = {first}")), maths(f"{both}/{first}")]
        wrong = [
            mistakes.wrong_total(Fraction(both, total), _("Only one row can be picked. Divide by its total.")),
            mistakes.conditional_reversed(Fraction(both, won)),
        ]
    return Probability(
        prompt=_("The table counts a player’s games of Books.") + " " + question,
        pictures=_record(games),
        answer=answer,
        mistakes=wrong,
        hint=_("Which games could be picked? Which of those do you want?"),
        solution=steps,
        facts={"games": games, "asked": asked},
    )


def table_to_tree(rng: Random) -> Tree:
    games = _games(rng)
    rows, columns = _headings()
    return Tree(
        prompt=_("The table counts a player’s games of Books.") + " " + _("Put the same games on the frequency tree."),
        pictures=_record(games),
        first=rows,
        second=columns,
        total=sum(map(sum, games)),
        answer=[*map(sum, games), *games[0], *games[1]],
        hint=_("The first two branches hold the totals of the rows."),
        solution=[
            *(
                labelled(name, maths(f"{won} + {lost} = {won + lost}"))
                for name, (won, lost) in zip(rows, games, strict=True)
            ),
            _("Each branch then splits into the two boxes of its row."),
        ],
        facts={"games": games},
    )


def make_it_fair(rng: Random) -> Number:
    hers, yours = piles(rng)
    totals = sorted(scores(hers, yours))
    half, different = len(totals) // 2, sorted(set(totals))
    limit = totals[half - 1]
    need(len(totals) % 2 == 0 and totals[half] == limit + 1)  # so that just one limit is fair
    rule = _("She goes first if the total is at most n. Otherwise you do. Which whole number n makes this fair?")
    return Number(
        prompt=each_turns_one() + " " + rule,
        pictures=two_piles(hers, yours),
        answer=limit,
        mistakes=[mistakes.boundary(limit + 1, _("“At most” gives her that total too. Count her squares again."))],
        slips=[
            scores_as_equal(different[len(different) // 2 - 1]),
            mistakes.stopped_short(half, _("That is how many squares she needs. Up to which total do they go?")),
        ],
        hint=draw_a_grid() + " " + _("She needs half of the squares."),
        solution=[
            grid(hers, yours, "+", lambda total: total <= limit),
            _("The totals up to {n} fill {half} of the {all} squares.", n=limit, half=half, all=len(totals)),
        ],
        facts={"hers": hers, "yours": yours},
    )


def figures(highest: int = HIGHEST, her_totals: Collection[int] = HER_TOTALS) -> dict[str, Any]:
    pairs = pairs_up_to(highest)
    doubles, others = boxes(pairs, lambda hers, yours: hers == yours, lambda hers, yours: hers + yours in her_totals)
    her_squares = doubles[0] + others[0]
    return {
        "outcomes": len(pairs),
        "her_squares": her_squares,
        "hers": Fraction(her_squares, len(pairs)),
        "odd": Fraction(sum(sum(pair) % 2 for pair in pairs), len(pairs)),
        "both": Fraction(doubles[0], len(pairs)),
        "either": Fraction(sum(doubles) + others[0], len(pairs)),
        "among": Fraction(doubles[0], sum(doubles)),
        "spinner": Fraction([sum(pair) for pair in product([1, 2, 3], repeat=2)].count(4), 3 * 3),
    }
