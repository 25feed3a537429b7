"""Lesson 12 as an exam would put it: polls, the size of a sample, and what guessing can do."""

from fractions import Fraction
from random import Random

from cardlib.art import chance
from cardlib.exercises import Choice, Number, Parts, Probability, decimal, maths, mistakes, need, shuffled, text
from cardlib.locale import _

from parts.lesson12.questions import by_luck, margin_ignored, no_root, wrong_end
from parts.sums import with_value

HALF = Fraction(1, 2)
RARE = Fraction(5, 100)  # a result less likely than this is not put down to guessing


def opinion_poll(rng: Random) -> Parts:
    root, shown = rng.choice((10, 20, 50)), rng.random() < 0.5
    asked, margin = root**2, Fraction(1, root)
    lead = rng.randint(1, 5) if shown else -rng.randint(1, 100 // root - 1)
    low = HALF + Fraction(lead, 100)
    share = low + margin
    in_favour = int(share * asked)
    estimate = Number(
        prompt=_("Work out the proportion of the sample who are in favour."),
        answer=share,
        as_decimal=True,
        mistakes=[mistakes.complement(1 - share)],
        slips=[mistakes.count_for_proportion(in_favour)],
        hint=_("Divide by the size of the sample."),
        solution=[maths(f"{in_favour}/{asked} = {decimal(share)}")],
    )
    lower_end = Number(
        prompt=_("Work out the lower end of the confidence interval for the proportion of all voters in favour."),
        answer=low,
        as_decimal=True,
        mistakes=[
            wrong_end(share + margin, _("That is the upper end. Take the margin away instead.")),
            mistakes.stopped_short(margin, _("That is the margin. Take it from the proportion in the sample.")),
        ],
        slips=[no_root(share - Fraction(1, asked), _("Take the square root of the size of the sample."))],
        hint=_("The interval reaches one margin to each side of the proportion in the sample."),
        solution=[maths(f"{decimal(share)} - 1/(√{asked}) = {decimal(share)} - {decimal(margin)} = {decimal(low)}")],
    )
    if shown:
        reason = _("Even the lower end is above a half, so the whole interval is.")
        wrong = mistakes.other_question("no", _("A poll is never certain. But where does the whole interval lie?"))
    else:
        reason = _("The interval reaches below a half, so those in favour could be a minority.")
        wrong = margin_ignored("yes", _("Most of the sample are in favour. But how low could the true proportion be?"))
    majority = Choice(
        prompt=_(
            "At this level of confidence, does the poll show that more than half of all the voters are in favour?"
        ),
        options={"yes": _("Yes"), "no": _("No")},
        mixed=shuffled(rng, range(2)),
        answer="yes" if shown else "no",
        mistakes=[wrong],
        hint=_("Compare the interval with a half."),
        solution=[reason],
    )
    stem = _(
        "In a random sample of {asked} voters in a large city, {in_favour} are in favour of a new tram line. "
        "For a sample of size n, use a margin of {rule} on each side for a 95% confidence interval."
    )
    return Parts(
        prompt=text(stem, asked=asked, in_favour=in_favour, rule=maths("1/(√n)")),
        parts=[estimate, lower_end, majority],
        follows={"ii": f"i - 1/{root}", "iii": "ii > 0.5"},
        facts={"asked": asked, "in_favour": in_favour},
    )


def size_of_a_survey(rng: Random) -> Parts:
    root, times = rng.choice((10, 20, 25, 50)), rng.randint(2, 4)
    asked, margin = root**2, Fraction(1, root)
    share = Fraction(rng.randint(40, 60), 100)
    need((share * asked).denominator == 1)
    low, high = share - margin, share + margin
    its_margin = Number(
        prompt=_("Work out the margin."),
        answer=margin,
        as_decimal=True,
        mistakes=[
            mistakes.stopped_short(high - low, _("That is the whole width. The margin is on each side of the middle.")),
            mistakes.other_question(share, _("That is the middle of the interval. How far is it from each end?")),
        ],
        hint=_("The margin is half the width of the interval."),
        solution=[maths(f"({decimal(high)} - {decimal(low)})/2 = {decimal(margin)}")],
    )
    its_size = Number(
        prompt=_("How many customers were in the sample?"),
        answer=asked,
        mistakes=[no_root(root, _("That is the square root of the size of the sample."))],
        hint=_("Make the formula equal to your margin, and solve for n."),
        solution=[maths(f"n = (1/{decimal(margin)})^2 = {asked}")],
    )
    next_size = Number(
        prompt=text(
            _("The company wants to divide the margin by {times}. What size of sample does it need?"), times=times
        ),
        answer=asked * times**2,
        mistakes=[no_root(asked * times, _("The margin shrinks only with the square root of the size of the sample."))],
        slips=[
            mistakes.wrong_operation(Fraction(asked, divisor), _("A smaller margin needs a larger sample."))
            for divisor in (times, times**2)
        ],
        hint=_("What must happen to the square root of n?"),
        solution=[maths(f"{asked} × {times}^2 = {asked * times**2}")],
    )
    stem = _(
        "A company asks a random sample of n customers whether they are satisfied. Its confidence interval for the "
        "proportion who are satisfied runs from {low} to {high}. It is centred on the sample’s proportion, with a "
        "margin of {rule} on each side."
    )
    return Parts(
        prompt=text(stem, low=chance.decimal(low), high=chance.decimal(high), rule=maths("1/(√n)")),
        parts=[its_margin, its_size, next_size],
        follows={"ii": "(1/i)^2", "iii": f"{times}^2 × ii"},
        facts={"low": low, "high": high, "times": times},
    )


def taste_test(rng: Random) -> Parts:
    cups, rounds = rng.choice([(2, 5), (2, 6), (2, 7), (2, 8), (3, 4), (3, 5), (3, 6), (4, 5)])
    p, score = Fraction(1, cups), rounds - 1
    perfect, as_good = p**rounds, by_luck(score, rounds, p)
    one_wrong, convincing = as_good - perfect, as_good < RARE
    every_round = Probability(
        prompt=text(_("Work out the probability that guessing gets all {rounds} rounds right."), rounds=rounds),
        answer=perfect,
        mistakes=[
            mistakes.one_try_only(p, _("That is the probability for one round.")),
            mistakes.wrong_operation(p / rounds, _("Multiply the probabilities, one for each round.")),
        ],
        hint=_("The rounds are independent."),
        solution=[maths(f"({p})^{rounds} = {perfect}")],
    )
    at_least = Probability(
        prompt=text(_("Work out the probability that guessing gets at least {score} rounds right."), score=score),
        answer=as_good,
        mistakes=[
            mistakes.exactly_for_at_least(one_wrong),
            mistakes.order_ignored(perfect + one_wrong / rounds, _("The wrong guess could be in any of the rounds.")),
        ],
        hint=_("Either every guess is right, or just one is wrong."),
        solution=[with_value(f"{perfect} + {rounds} × ({p})^{score} × {1 - p} = {as_good}", as_good)],
    )
    if convincing:
        wrong = mistakes.other_question("no", _("Guessing could do it. But how often? Compare that with the limit."))
    else:
        wrong = margin_ignored("yes", _("The score looks good. But how often would guessing do at least as well?"))
    asked = _(
        "Her claim is accepted if the probability of doing at least as well as her by guessing is less than {limit}. "
        "Is it accepted?"
    )
    verdict = Choice(
        prompt=text(asked, limit=chance.decimal(RARE)),
        options={"yes": _("Yes"), "no": _("No")},
        mixed=shuffled(rng, range(2)),
        answer="yes" if convincing else "no",
        mistakes=[wrong],
        hint=_("Which of your answers is the probability of doing at least as well?"),
        solution=[maths(f"{as_good} {'<' if convincing else '>'} {decimal(RARE)}")],
    )
    stem = _(
        "A taster claims that she can recognise bottled water. In each of {rounds} independent rounds, she picks one "
        "of {cups} glasses. Just one holds bottled water. She is right in {score} rounds. "
        "Someone who is guessing picks a glass at random."
    )
    return Parts(
        prompt=text(stem, rounds=rounds, cups=cups, score=score),
        parts=[every_round, at_least, verdict],
        follows={"ii": f"i + {one_wrong}", "iii": f"ii < {decimal(RARE)}"},
        facts={"cups": cups, "rounds": rounds, "score": score},
    )
