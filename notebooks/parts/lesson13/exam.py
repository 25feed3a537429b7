"""Lesson 13 as an exam would put it: comparing two sets of data by an average and the range."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from cardlib.exercises import Choice, Number, Parts, Written, maths, mistakes, need, shuffled, text
from cardlib.locale import _, listed

from parts.lesson13.questions import mean_or_median, not_sorted


def _in_words(values: Sequence[int]) -> str:
    return listed(map(str, values))


def _middle(values: Sequence[int]) -> int:
    """Of an odd number of values, as they stand."""
    return values[len(values) // 2]


def _with_mean(rng: Random, mean: int, count: int) -> list[int]:
    """Whole numbers near their mean."""
    values = [mean + rng.randint(-5, 5) for _value in range(count - 1)]
    last = mean * count - sum(values)
    need(abs(last - mean) <= 6)
    return [*values, last]


def _median_part(prompt: str, values: Sequence[int]) -> Number:
    median, mean = _middle(sorted(values)), Fraction(sum(values), len(values))
    need(median != mean)
    steps = _("In order: {values}. The middle one is {median}.")
    return Number(
        prompt=prompt,
        answer=median,
        mistakes=[not_sorted(_middle(values), _("Put the numbers in order first. Then take the middle one."))],
        slips=[mean_or_median(mean, _("That is the mean. The median is in the middle."))],
        hint=_("The median has as many numbers below it as above it."),
        solution=[text(steps, values=_in_words(sorted(values)), median=maths(str(median)))],
    )


def _mean_part(prompt: str, values: Sequence[int]) -> Number:
    total, count = sum(values), len(values)
    wrong = [mistakes.stopped_short(total, _("That is the total. Divide it by how many numbers there are."))]
    if count % 2:
        median = _middle(sorted(values))
        need(median * count != total)
        wrong.append(mean_or_median(median, _("That is the median. The mean shares the total equally.")))
    return Number(
        prompt=prompt,
        answer=total // count,
        mistakes=wrong,
        hint=_("Add the numbers, then divide by how many there are."),
        solution=[maths(f"({' + '.join(map(str, values))})/{count} = {total}/{count} = {total // count}")],
    )


def two_bus_routes(rng: Random) -> Parts:
    times = rng.sample(range(14, 33), 7)
    median, spread = _middle(sorted(times)), max(times) - min(times)
    median_b, spread_b = median + rng.choice((-4, -3, -2, 2, 3, 4)), spread + rng.choice((-6, -5, -4, 4, 5, 6))
    need(spread_b >= 4)
    routes = {"A": _("Route A"), "B": _("Route B")}
    quicker, slower = "AB" if median < median_b else "BA"
    steadier, wilder = "AB" if spread < spread_b else "BA"
    its_range = Number(
        prompt=_("Work out the range of the times for route A, in minutes."),
        answer=spread,
        mistakes=[
            mistakes.stopped_short(max(times), _("That is the longest time. Take the shortest from it.")),
            not_sorted(
                abs(times[-1] - times[0]), _("Use the longest and the shortest times, not the ends of the list.")
            ),
        ],
        hint=_("The range is the longest time minus the shortest."),
        solution=[maths(f"{max(times)} - {min(times)} = {spread}")],
    )
    on_average = Choice(
        prompt=_("Using the medians, which route is quicker?"),
        options=routes,
        answer=quicker,
        mistakes=[mistakes.other_question(slower, _("Compare the medians. A quicker route takes less time."))],
        hint=_("A median is a typical time. Which one is shorter?"),
        solution=[text(_("{route} has the smaller median."), route=routes[quicker])],
    )
    consistent = Choice(
        prompt=_("Using the ranges, which route has the more consistent times?"),
        options=routes,
        answer=steadier,
        mistakes=[mistakes.other_question(wilder, _("Compare the ranges. Consistent times are close together."))],
        hint=_("Which of the two measures tells you about spread?"),
        solution=[text(_("{route} has the smaller range."), route=routes[steadier])],
    )
    stem = _(
        "Two bus routes go to a school. Seven journeys on route A took {times} minutes. "
        "Seven journeys on route B had a median of {median} minutes and a range of {range} minutes."
    )
    its_median = _median_part(_("Find the median time for route A, in minutes."), times)
    return Parts(
        prompt=text(stem, times=_in_words(times), median=median_b, range=spread_b),
        parts=[its_median, its_range, on_average, consistent],
        follows={"iii": f"i < {median_b}", "iv": f"ii < {spread_b}"},
        facts={"times": times, "median_b": median_b, "range_b": spread_b},
    )


def two_trays_of_seedlings(rng: Random) -> Parts:
    means, counts = rng.sample(range(10, 16), 2), rng.sample((4, 5, 6), 2)
    first, second = (_with_mean(rng, mean, count) for mean, count in zip(means, counts, strict=True))
    trays = {"A": _("Tray A"), "B": _("Tray B")}
    taller, shorter = "AB" if means[0] > means[1] else "BA"
    comparison = Choice(
        prompt=_("Use the means to decide which tray has the taller seedlings on average."),
        options=trays,
        answer=taller,
        mistakes=[
            mistakes.other_question(shorter, _("Compare the means, not the totals or the tallest seedlings.")),
        ],
        hint=_("The trays hold different numbers of seedlings, so totals would not be fair."),
        solution=[text(_("{tray} has the larger mean."), tray=trays[taller])],
    )
    stem = _(
        "A class grows seedlings in two trays, and measures their heights. "
        "In tray A they are {first} cm. In tray B they are {second} cm."
    )
    return Parts(
        prompt=text(stem, first=_in_words(first), second=_in_words(second)),
        parts=[
            _mean_part(_("Work out the mean height in tray A, in cm."), first),
            _mean_part(_("Work out the mean height in tray B, in cm."), second),
            comparison,
        ],
        follows={"iii": "i > ii"},
        facts={"first": first, "second": second},
    )


def pocket_money(rng: Random) -> Parts:
    usual, step = rng.randint(8, 10), rng.randint(1, 2)
    small, large = rng.sample(range(2, 8), 4), rng.randrange(35, 51)
    large -= (sum(small) + large) % 5  # so that the mean is whole
    first = shuffled(rng, [*small, large])
    second = shuffled(rng, [usual + step * place for place in range(-2, 3)])
    need(sum(first) > sum(second))
    claim = _(
        "A pupil compares the means, and says, “A typical child in group A gets more than one in group B.” "
        "Explain why this is misleading."
    )
    model = _(
        "One very large amount, £{large}, pulls up the mean of group A. "
        "The medians are a fairer comparison, and group A’s is lower: £{first} against £{second}."
    )
    explanation = Written(
        prompt=claim,
        answer=text(model, large=large, first=_middle(sorted(first)), second=usual),
        hint=_("Is one amount very different from the others?"),
    )
    stem = _(
        "Two groups of five children say how much pocket money they get each week, in pounds. "
        "Group A gets {first}. Group B gets {second}. For group B, the mean and the median are both £{usual}."
    )
    return Parts(
        prompt=text(stem, first=_in_words(first), second=_in_words(second), usual=usual),
        parts=[
            _mean_part(_("Work out the mean for group A, in pounds."), first),
            _median_part(_("Find the median for group A, in pounds."), first),
            explanation,
        ],
        facts={"first": first, "second": second, "usual": usual},
    )
