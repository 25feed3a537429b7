"""Lesson 5 as an exam would put it: expected and relative frequencies."""

from fractions import Fraction
from random import Random

from cardlib.art import devices
from cardlib.exercises import Number, Parts, Probability, Written, decimal, maths, mistakes, need, shuffled, table
from cardlib.locale import _


def expected_frequency(rng: Random) -> Parts:
    sectors = rng.choice([5, 6, 8, 10, 12])
    red, spins = rng.randint(2, sectors - 2), sectors * rng.choice([10, 20, 30, 40, 50])
    blue, expected = sectors - red, red * spins // sectors
    one_spin = Probability(
        prompt=_("The spinner is spun once. Write down the probability that it lands on red."),
        answer=Fraction(red, sectors),
        as_fraction=True,
        mistakes=[
            mistakes.odds_for_probability(Fraction(red, blue)),
            mistakes.fifty_fifty(Fraction(1, 2), _("There are two colours, but one has more sectors than the other.")),
        ],
        hint=_("Compare the red sectors with all the sectors."),
        solution=[maths(f"{red} ÷ {sectors} = {Fraction(red, sectors)}")],
    )
    many_spins = Number(
        prompt=_("The spinner is spun {spins} times. How many times would you expect it to land on red?", spins=spins),
        answer=expected,
        mistakes=[
            mistakes.stopped_short(spins // sectors, _("That is for one sector. How many sectors are red?")),
            mistakes.complement(spins - expected, _("That is how often you would expect blue.")),
        ],
        slips=[mistakes.fifty_fifty(spins // 2, _("There are two colours, but one has more sectors than the other."))],
        hint=_("Multiply the probability by the number of spins."),
        solution=[maths(f"{Fraction(red, sectors)} × {spins} = {expected}")],
    )
    return Parts(
        prompt=_(
            "A fair spinner has {sectors} equal sectors. {red} of them are red and the rest are blue.",
            sectors=sectors,
            red=red,
        ),
        pictures={"": [devices.spinner(shuffled(rng, ["red"] * red + ["blue"] * blue))]},
        parts=[one_spin, many_spins],
        follows={"ii": f"{spins} × i"},
        facts={"sectors": sectors, "red": red, "spins": spins},
    )


def relative_frequency_estimate(rng: Random) -> Parts:
    rolls, more, face = rng.choice([50, 100, 200]), rng.choice([300, 600, 900]), rng.randint(1, 6)
    counts = [rng.randint(rolls * 2 // 25, rolls * 4 // 25) for _other in range(5)]
    hits = rolls - sum(counts)
    counts.insert(face - 1, hits)
    p = Fraction(hits, rolls)
    need(100 % p.denominator == 0 and p > Fraction(1, 4))
    expected = int(p * more)
    not_fair = _("That would be right for a fair dice. This one is biased, so use the results.")
    estimate = Probability(
        prompt=_("Use a relative frequency to estimate the probability that this dice lands on {face}.", face=face),
        answer=p,
        as_decimal=True,
        mistakes=[
            mistakes.taken_as_equal(Fraction(1, 6), not_fair),
            mistakes.odds_for_probability(Fraction(hits, rolls - hits)),
        ],
        slips=[mistakes.count_for_proportion(hits)],
        hint=_("Divide the frequency of that score by the number of rolls."),
        solution=[maths(f"{hits}/{rolls} = {decimal(p)}")],
    )
    use_it = Number(
        prompt=_(
            "The dice is rolled another {more} times. Use your estimate to work out how many of these rolls "
            "you would expect to land on {face}.",
            more=more,
            face=face,
        ),
        answer=expected,
        mistakes=[
            mistakes.taken_as_equal(more // 6, not_fair),
            mistakes.other_question(expected + hits, _("Count only the new rolls, not those in the table.")),
        ],
        hint=_("Multiply your estimate by the number of new rolls."),
        solution=[maths(f"{decimal(p)} × {more} = {expected}")],
    )
    return Parts(
        prompt=_("A biased dice is rolled {rolls} times. The table shows the results.", rolls=rolls),
        pictures={"": [table([_("Number on the dice"), _("Number of rolls")], *enumerate(counts, 1))]},
        parts=[estimate, use_it],
        follows={"ii": f"{more} × i"},
        facts={"counts": counts, "face": face, "more": more},
    )


def explain_the_claim(rng: Random) -> Parts:
    face, so_far, more = rng.randint(1, 6), rng.choice([12, 18]), 30 * rng.randint(2, 10)
    expected = Number(
        prompt=_(
            "The dice will be rolled another {more} times. How many of these rolls would you expect to land on {face}?",
            more=more,
            face=face,
        ),
        answer=more // 6,
        mistakes=[
            mistakes.due(
                (so_far + more) // 6, _("The dice does not make up for earlier rolls. Use only the new ones.")
            ),
            mistakes.fifty_fifty(more // 2, _("That number is on only one of the six faces.")),
        ],
        slips=[mistakes.streak_lasts(0, _("The dice is fair, so that number is as likely as any other."))],
        hint=_("What is the probability of that number on one roll of a fair dice?"),
        solution=[maths(f"1/6 × {more} = {more // 6}")],
    )
    claim = Written(
        prompt=_(
            "A student says, “A {face} is due, so it is the most likely number on the next roll.” "
            "Explain why the student is wrong.",
            face=face,
        ),
        answer=_(
            "Earlier rolls do not affect the next one. The dice is fair, so a {face} is still just as likely "
            "as each of the other numbers.",
            face=face,
        ),
        hint=_("Can a dice remember its earlier rolls?"),
    )
    return Parts(
        prompt=_(
            "A fair six-sided dice has been rolled {rolls} times, and has never landed on {face}.",
            rolls=so_far,
            face=face,
        ),
        parts=[expected, claim],
        facts={"face": face, "more": more},
    )
