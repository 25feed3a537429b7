"""Lesson 16: waiting times, with each card put back and without."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art.inks import chip
from cardlib.exercises import Choice, NamedMistake, Number, Probability, maths, mistakes, need, shuffled, text
from cardlib.games.cards import PACK
from cardlib.locale import _

from parts.colour_piles import NAMES, faces_of
from parts.sums import with_value

CHANCES = [Fraction(1, 3), Fraction(1, 4), Fraction(1, 5), Fraction(1, 6), Fraction(2, 5), Fraction(1, 10)]


def waits(wanted: int, total: int, put_back: bool) -> odds.Distribution:
    return odds.wait({True: wanted, False: total - wanted}, bool, replace=put_back)


def _geometric(p: Fraction) -> odds.Distribution:
    return waits(p.numerator, p.denominator, True)


def _setting(p: Fraction) -> Markup:
    return text(_("Each draw is an ace with chance {p}, and each card is shuffled back."), p=p)


@NamedMistake
def any_draw() -> tuple[str, str]:
    return _("let the success come on any draw"), _("The ace must come last, so there is only one path.")


@NamedMistake
def last_draw_left_out() -> tuple[str, str]:
    return _("left out the draw that succeeds"), _("You have the misses. The draw that ends the wait counts too.")


@NamedMistake
def past_paid_for() -> tuple[str, str]:
    return _("included the chance of what has already happened"), _(
        "Those misses have happened, so they are certain now. Start afresh from the next draw."
    )


@NamedMistake
def memory_ignored() -> tuple[str, str]:
    return _("overlooked that cards stay out"), _(
        "The cards stay out, so the aces’ share of what is left keeps changing."
    )


@NamedMistake
def wrong_model() -> tuple[str, str]:
    return _("mixed up binomial and geometric"), _(
        "A binomial count fixes the draws and counts the aces. A geometric wait stops at an ace and counts the draws."
    )


def first_on_that_draw(rng: Random) -> Probability:
    p, k = rng.choice(CHANCES), rng.randint(3, 6)
    wait = _geometric(p)
    return Probability(
        prompt=_setting(p) + " " + _("What is the chance that the first ace comes on draw {k}?", k=k),
        answer=wait[k],
        mistakes=[
            mistakes.boundary(wait[k + 1], _("Count the misses again. The last draw is not one of them.")),
            last_draw_left_out((1 - p) ** (k - 1)),
            any_draw(k * wait[k]),
        ],
        slips=[
            mistakes.one_try_only(p, _("The draws before it must all miss.")),
            mistakes.other_question(wait.at_most(k)),
        ],
        hint=_("Write out the one path that works: miss, miss, and so on."),
        solution=[with_value(f"P(T = {k}) = ({1 - p})^{k - 1} × {p}", wait[k])],
        facts={"p": p, "k": k},
    )


def longer_than(rng: Random) -> Probability:
    p, k = rng.choice(CHANCES), rng.randint(3, 8)
    wait = _geometric(p)
    return Probability(
        prompt=_setting(p) + " " + _("What is the chance that the first ace takes more than {k} draws?", k=k),
        answer=wait.at_least(k + 1),
        mistakes=[
            mistakes.boundary(wait.at_least(k)),
            mistakes.complement(wait.at_most(k)),
            mistakes.exactly_for_at_least(wait[k + 1], _("That is just the next draw. Any later one would do too.")),
        ],
        slips=[mistakes.boundary(wait.at_least(k + 2)), mistakes.added_for_at_least_one(1 - k * p)],
        hint=_("What must happen on each of the first {k} draws?", k=k),
        solution=[
            _("The first {k} draws must all miss. After that, anything may happen.", k=k),
            with_value(f"P(T > {k}) = ({1 - p})^{k}", wait.at_least(k + 1)),
        ],
        facts={"p": p, "k": k},
    )


def _pile(rng: Random) -> tuple[str, int, int, dict[str, list[Markup]]]:
    (colour, other), wanted, rest = rng.sample(NAMES, 2), rng.randint(2, 3), rng.randint(4, 7)
    return colour, wanted, wanted + rest, {_("These cards are shuffled"): faces_of([colour] * wanted + [other] * rest)}


def mean_wait(rng: Random) -> Number:
    colour, wanted, total, pictures = _pile(rng)
    p = Fraction(wanted, total)
    return Number(
        prompt=text(
            _("You draw until you get {colour}, **shuffling each card back**. How many draws does it take on average?"),
            colour=chip(colour),
        ),
        pictures=pictures,
        answer=Fraction(_geometric(p).mean()),
        mistakes=[
            mistakes.chance_for_count(p),
            last_draw_left_out(1 / p - 1),
            mistakes.other_question(Fraction(total + 1, wanted + 1), _("That is the wait if the cards stay out.")),
        ],
        hint=_("In a long run of draws, what share succeed? So how many draws are there for each success?"),
        solution=[
            text(_("Each draw succeeds with chance {p}."), p=maths(f"{wanted}/{total}")),
            maths(f"E(T) = 1/p = {total}/{wanted}"),
        ],
        facts={"wanted": wanted, "total": total},
    )


def after_a_bad_run(rng: Random) -> Probability:
    p, missed, more = rng.choice(CHANCES), rng.randint(4, 9), rng.randint(2, 3)
    wait = _geometric(p)
    answer = wait.at_most(more)
    return Probability(
        prompt=_setting(p)
        + " "
        + _(
            "You have missed {missed} times. What is the chance of an ace within the next {more} draws?",
            missed=missed,
            more=more,
        ),
        answer=answer,
        mistakes=[
            mistakes.due(wait.at_most(missed + more)),
            past_paid_for((1 - p) ** missed * answer),
            mistakes.added_for_at_least_one(more * p),
        ],
        slips=[
            mistakes.exactly_for_at_least(
                wait[more], _("That is the chance that it comes on the very last of those draws. Sooner will do.")
            ),
            mistakes.one_try_only(p, _("That is for one draw only.")),
        ],
        hint=_("Is the pack any different from when you began?"),
        solution=[
            _("The pack is as it was, so the misses make no difference."),
            maths(f"1 - ({1 - p})^{more} = {answer}"),
        ],
        facts={"p": p, "missed": missed, "more": more},
    )


def cards_stay_out(rng: Random) -> Probability:
    (colour, wanted, total, pictures), k = _pile(rng), rng.randint(3, 4)
    answer, rest = waits(wanted, total, False)[k], total - wanted
    factors = [*(f"{rest - n}/{total - n}" for n in range(k - 1)), f"{wanted}/{total - k + 1}"]
    misses = answer / Fraction(wanted, total - k + 1)
    return Probability(
        prompt=text(
            _(
                "You turn these over one by one, and **they stay out**. What is the chance that the first {colour} "
                "is card {k}?"
            ),
            colour=chip(colour),
            k=k,
        ),
        pictures=pictures,
        answer=answer,
        mistakes=[mistakes.with_replacement(waits(wanted, total, True)[k]), last_draw_left_out(misses)],
        slips=[
            mistakes.one_try_only(Fraction(wanted, total - k + 1), _("The draws before it must all miss.")),
            mistakes.half_taken_out(misses * Fraction(wanted, total)),
        ],
        hint=_("There is still one path, but each fraction has one card fewer below."),
        solution=[maths(f"{' × '.join(factors)} = {answer}")],
        facts={"wanted": wanted, "total": total, "k": k},
    )


def even_gaps(rng: Random) -> Number:
    wanted, total = rng.randint(2, 9), rng.randint(20, 60)
    answer, rest = Fraction(waits(wanted, total, False).mean()), total - wanted
    need(answer.denominator in (1, 2, 5))
    return Number(
        prompt=_(
            "A shuffled pile of {total} cards has {wanted} jokers. You turn cards over, and they stay out. On average, "
            "how many do you turn, up to and including the first joker?",
            total=total,
            wanted=wanted,
        ),
        answer=answer,
        mistakes=[mistakes.with_replacement(Fraction(total, wanted)), last_draw_left_out(answer - 1)],
        slips=[
            mistakes.miscounted(
                Fraction(total, wanted + 1), _("The jokers make the cuts. Only the other cards go into the gaps.")
            ),
            mistakes.miscounted(
                Fraction(rest, wanted), _("With both ends, there is one more gap than there are jokers.")
            ),
        ],
        hint=_("The jokers cut the other cards into gaps. How many gaps, counting both ends?"),
        solution=[
            _("The {rest} other cards fall into {gaps} gaps, which are equal on average.", rest=rest, gaps=wanted + 1),
            maths(f"{rest}/{wanted + 1} + 1 = {answer}"),
        ],
        facts={"wanted": wanted, "total": total},
    )


def name_the_model(rng: Random) -> Choice:
    n, fixed, put_back = rng.randint(5, 15), rng.choice([True, False]), rng.random() < 0.7
    what = (
        _("X is the number of aces in {n} draws.", n=n) if fixed else _("X is the number of draws until the first ace.")
    )
    how = _("Each card is shuffled back.") if put_back else _("Each card stays out.")
    like, unlike = ("binomial", "geometric") if fixed else ("geometric", "binomial")
    same = _("The draws are independent, and the chance never changes.")
    return Choice(
        prompt=f"{what} {how} " + _("Which distribution does X have?"),
        options=dict(shuffled(rng, [("binomial", _("Binomial")), ("geometric", _("Geometric"))]))
        | {"neither": _("Neither of them")},
        answer=like if put_back else "neither",
        mistakes=[wrong_model(unlike), mistakes.other_question("neither", same) if put_back else memory_ignored(like)],
        hint=_("Does the chance stay the same? If so, which is fixed: the draws, or the aces?"),
        solution=[same, wrong_model(None).feedback]
        if put_back
        else [_("The chance changes with each card, so neither fits.")],
        facts={"fixed": fixed, "put_back": put_back},
    )


def collect_them_all(rng: Random) -> Number:
    n, copies = rng.randint(3, 6), rng.randint(2, 9)
    stages = [Fraction(waits(new, n, True).mean()) for new in range(n, 0, -1)]
    return Number(
        prompt=_(
            "A set has {n} colours, with {copies} cards of each. You draw with replacement until you have seen every "
            "colour. How many draws does it take on average?",
            n=n,
            copies=copies,
        ),
        answer=sum(stages, Fraction(0)),
        mistakes=[
            mistakes.case_left_out(n, _("That is the shortest wait. Colours that you have seen will come again.")),
            mistakes.other_question(n * n, _("That waits for the colours in a set order. Any new colour will do.")),
        ],
        slips=[
            last_draw_left_out(sum(stages) - n),
            mistakes.case_left_out(sum(stages) - 1, _("The first draw counts too. It always brings a new colour.")),
        ],
        hint=_("It is several waits in a row: one for each new colour. Find the chance of success in each."),
        solution=[
            _("Each wait is geometric, with one new colour fewer than the last. Add their means."),
            maths(f"{' + '.join(f'{n}/{new}' for new in range(n, 0, -1))} = {sum(stages)}"),
        ],
        facts={"n": n},
    )


def figures(wanted: Sequence[str]) -> dict[str, Any]:
    back, out = (waits(len(wanted), len(PACK), put_back) for put_back in (True, False))
    return {
        "first": back[1],
        "mean_back": back.mean(),
        "mean_out": out.mean(),
        "median": next(k for k in back if 2 * back.at_most(k) >= 1),
        "over_twice": back.at_least(int(2 * back.mean()) + 1),
        "longest": max(out),
    }
