"""Lesson 9 as an exam would put it: arrangements, and expected profit."""

from collections import Counter
from fractions import Fraction
from math import comb, factorial, perm
from random import Random
from string import ascii_uppercase

from cardlib.art import devices
from cardlib.exercises import Number, Parts, Probability, decimal, maths, mistakes, need, shuffled, table, text
from cardlib.locale import _, listed

from parts.lesson09.questions import chance_for_mean, repeats_allowed, unweighted

SECTORS = 10  # of the fairground spinner


def _falling(start: int, factors: int) -> str:
    return " × ".join(str(start - place) for place in range(factors))


def letter_codes(rng: Random) -> Parts:
    n, length = rng.randint(5, 8), rng.randint(3, 4)
    letters, codes, different = ascii_uppercase[:n], n**length, perm(n, length)
    every_code = Number(
        prompt=_("How many different codes are possible?"),
        answer=codes,
        mistakes=[
            mistakes.added_choices(n * length, _("Each choice for one place goes with every choice for the next.")),
            mistakes.case_left_out(different, _("A letter may be used again, so every place has all the choices.")),
        ],
        hint=_("How many choices are there for each place in the code?"),
        solution=[maths(f"{' × '.join([str(n)] * length)} = {codes}")],
    )
    no_repeat = Number(
        prompt=_("How many of these codes have no repeated letter?"),
        answer=different,
        mistakes=[
            mistakes.order_ignored(comb(n, length), _("The same letters in another order make another code.")),
            repeats_allowed(codes, _("A letter that has been used cannot be used again.")),
        ],
        hint=_("Each letter that you use leaves one choice fewer."),
        solution=[maths(f"{_falling(n, length)} = {different}")],
    )
    repeat = Probability(
        prompt=_(
            "A code is chosen at random from all the possible codes. "
            "Work out the probability that it has at least one repeated letter."
        ),
        answer=1 - Fraction(different, codes),
        as_fraction=True,
        mistakes=[mistakes.complement(Fraction(different, codes))],
        slips=[mistakes.count_for_proportion(codes - different)],
        hint=_("Which codes are left once those with no repeat are taken away?"),
        solution=[maths(f"({codes} - {different})/{codes} = {1 - Fraction(different, codes)}")],
    )
    stem = _(
        "The code for a door is a row of {length} letters. Each letter is one of {letters}. "
        "The order matters, and a letter may be used more than once."
    )
    return Parts(
        prompt=text(stem, length=length, letters=listed(letters)),
        parts=[every_code, no_repeat, repeat],
        follows={"iii": "1 - ii/i"},
        facts={"letters": letters, "length": length},
    )


def queue(rng: Random) -> Parts:
    adults, children = rng.randint(2, 4), rng.randint(2, 4)
    people = adults + children
    need(people <= 7)
    orders, wanted = factorial(people), factorial(children) * factorial(adults)
    every_order = Number(
        prompt=_("In how many different orders can they stand?"),
        answer=orders,
        mistakes=[
            repeats_allowed(people**people, _("Nobody can stand in two places. Each place has one choice fewer.")),
            mistakes.added_choices(
                sum(range(people + 1)), _("Each choice for one place goes with every choice for the next.")
            ),
        ],
        slips=[
            mistakes.order_ignored(comb(people, adults), _("Swapping two children, or two adults, is a new order."))
        ],
        hint=_("How many people could be first? How many could then be second?"),
        solution=[maths(f"{_falling(people, people)} = {orders}")],
    )
    children_first = Number(
        prompt=_("In how many of these orders are all the children in front of all the adults?"),
        answer=wanted,
        mistakes=[
            mistakes.added_choices(
                factorial(children) + factorial(adults),
                _("Each order of the children goes with every order of the adults, so multiply."),
            ),
            mistakes.one_group_only(factorial(children), _("Both the children and the adults can change places.")),
        ],
        hint=_("Put the children in order, and then the adults."),
        solution=[maths(f"({_falling(children, children)}) × ({_falling(adults, adults)}) = {wanted}")],
    )
    chance = Probability(
        prompt=_("Work out the probability that all the children are in front of all the adults."),
        answer=Fraction(wanted, orders),
        as_fraction=True,
        mistakes=[
            mistakes.case_left_out(Fraction(1, orders), _("That is the probability of just one order.")),
            mistakes.odds_for_probability(Fraction(wanted, orders - wanted)),
        ],
        hint=_("All the orders are equally likely."),
        solution=[maths(f"{wanted}/{orders} = {Fraction(wanted, orders)}")],
    )
    stem = _("{adults} adults and {children} children stand in a queue, one behind another, in a random order.")
    return Parts(
        prompt=text(stem, adults=adults, children=children),
        parts=[every_order, children_first, chance],
        follows={"iii": "ii/i"},
        facts={"adults": adults, "children": children},
    )


def fairground_game(rng: Random) -> Parts:
    stake, goes = rng.randint(2, 3), rng.randrange(200, 601, 50)
    small, large = rng.randint(1, 4), rng.choice((5, 6, 8, 10))
    winning = [small] * rng.randint(2, 4) + [large] * rng.randint(1, 2)
    sectors = shuffled(rng, winning + [0] * (SECTORS - len(winning)))
    counts = dict(sorted(Counter(sectors).items()))
    mean = Fraction(sum(sectors), SECTORS)
    profit = stake - mean
    need(profit > 0 and mean.denominator > 1)
    terms = " + ".join(f"{prize} × {count}/{SECTORS}" for prize, count in counts.items())
    prize_per_go = Number(
        prompt=_("Work out the expected value of the prize for one go, in pounds."),
        answer=mean,
        as_decimal=True,
        mistakes=[
            unweighted(Fraction(sum(counts), len(counts))),
            chance_for_mean(Fraction(len(winning), SECTORS), _("That is the probability of winning a prize.")),
        ],
        slips=[mistakes.wrong_total(Fraction(sum(winning), len(winning)), _("The sectors marked 0 count too."))],
        hint=_("Multiply each prize by its probability, and add."),
        solution=[maths(f"{terms} = {decimal(mean)}")],
    )
    profit_per_go = Number(
        prompt=text(_("Work out the **stall’s** expected profit on one go, in pounds.")),
        answer=profit,
        as_decimal=True,
        mistakes=[
            mistakes.other_question(-profit, _("That is for the player. What the player loses, the stall gains.")),
            mistakes.wrong_operation(stake + mean, _("The stall pays the prize, so take it away.")),
        ],
        hint=_("The stall takes the price of a go, and pays out the prize."),
        solution=[maths(f"{stake} - {decimal(mean)} = {decimal(profit)}")],
    )
    in_all = Number(
        prompt=text(_("Work out the stall’s expected profit on {goes} goes, in pounds."), goes=goes),
        answer=int(goes * profit),
        mistakes=[
            mistakes.stopped_short(goes * stake, _("That is what the stall takes. It also pays out prizes.")),
            mistakes.other_question(int(goes * mean), _("That is what the stall expects to pay out in prizes.")),
        ],
        hint=_("Every go has the same expected profit."),
        solution=[maths(f"{goes} × {decimal(profit)} = {goes * profit}")],
    )
    stem = _(
        "At a fairground stall, a player pays £{stake} to spin a fair spinner with {sectors} equal sectors. "
        "The number that it lands on is the prize, in pounds. The stall always keeps the £{stake}."
    )
    prizes = table([_("Prize (£)"), *counts], [_("Number of sectors"), *counts.values()])
    return Parts(
        prompt=text(stem, stake=stake, sectors=SECTORS),
        pictures={"": [devices.spinner(sectors), prizes]},
        parts=[prize_per_go, profit_per_go, in_all],
        follows={"ii": f"{stake} - i", "iii": f"{goes} × ii"},
        facts={"sectors": sectors, "stake": stake, "goes": goes},
    )
