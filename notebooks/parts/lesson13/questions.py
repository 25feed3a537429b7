"""Lesson 13, the extra: the Stroop effect, and comparing two sets of times."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random
from statistics import mean, median
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import axes
from cardlib.art.chance import decimal
from cardlib.art.markup import tag
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Order,
    Probability,
    maths,
    mistakes,
    need,
    shuffled,
    text,
)
from cardlib.games.cards import Deck
from cardlib.locale import _, writing

PAIRS = 12  # in one round
# For 100 colours. J. R. Stroop, Journal of Experimental Psychology 18 (1935), 643-662.
STROOP_SECONDS, STROOP_SHARE = 47, Fraction(743, 1000)
DOT = 8  # across, in a dot plot


def names() -> tuple[str, str]:
    return _("Cards that agree"), _("Cards that clash")


def dot_plot(
    rows: Mapping[str, Sequence[float]],
    marks: Mapping[str, Mapping[str, float]] | None = None,
    span: Sequence[float] = (),
    x_label: str = "",
) -> Markup:
    """A dot for each value, in rows on one scale. A row may have two named marks: one solid and one dashed."""
    every = [*span, *(value for row in rows.values() for value in row)]
    ticks = axes.round_ticks(min(every), max(every), whole=True)
    along, y = axes.Scale(ticks, ticks[0], ticks[-1], 18, axes.RIGHT - 10), 0.0
    drawing: list[Any] = []
    said = []
    for index, (name, values) in enumerate(rows.items()):
        placed: list[tuple[float, int]] = []
        for x in sorted(map(along, values)):
            taken = {level for other, level in placed if x - other < DOT}
            placed.append((x, min(set(range(len(taken) + 1)) - taken)))
        drawing.append(axes.text(name, 0, y + 14, "start", font_weight="bold"))
        own = (marks or {}).get(name, {})
        top = y + 20
        y = top + axes.LINE * len(own) + DOT * max([4, *(level + 1 for _x, level in placed)]) + 2
        dots = (tag("circle", cx=x, cy=y - DOT * (level + 0.6), r=DOT / 2 - 0.4) for x, level in placed)
        drawing += [tag("g", dots, style=axes.colour(index)), axes.stroke(f"M{along.start} {y}H{along.end}")]
        for n, (label, value) in enumerate(own.items()):
            x, height = along(value), top + axes.LINE * n
            drawing.append(axes.stroke(f"M{x} {height}V{y}", 1.6, stroke_dasharray="4 3" if n else None))
            side = -1 if x > axes.WIDTH * 0.6 else 1
            drawing.append(
                axes.text(
                    f"{label} {decimal(value, 1)}",
                    x + 4 * side,
                    height + 11,
                    "start" if side > 0 else "end",
                    class_="cl-haloed",
                )
            )
        drawing += axes.level_axis(along, y, False)
        y += 24
        said += [name, "; ".join(decimal(value, 1) for value in sorted(values))]
        said += [f"{label} {decimal(value, 1)}" for label, value in own.items()]
    x_label = x_label or _("Time in milliseconds")
    heading, y = axes.title(x_label, y)
    return axes.svg(". ".join([x_label, *said]), y, drawing, heading)


def _listed(times: Sequence[int]) -> str:
    return ("\u00a0" * writing().ties + f"{writing().separator} ").join(map(str, times))


@NamedMistake
def not_sorted() -> tuple[str, str]:
    return _("took the middle without sorting"), _("Put the times in order first. Then take the middle one.")


@NamedMistake
def mean_or_median() -> tuple[str, str]:
    return _("mixed up the mean and the median"), _("The mean shares the total equally. The median is the middle time.")


@NamedMistake
def extremes_only() -> tuple[str, str]:
    return _("looked only at the longest times"), _(
        "You looked only at the longest times. They do not tell the whole story."
    )


@NamedMistake
def not_shared() -> tuple[str, str]:
    return _("did not share the change among the values"), _(
        "That is how much the total rises. The mean shares it among all the cards."
    )


@NamedMistake
def two_changes() -> tuple[str, str]:
    return _("changed two things at once"), _(
        "People speed up with practice. You could not tell that from the effect of the word."
    )


def how_many_clash(rng: Random, deck: Deck) -> Probability:
    n = rng.randint(4, 10)
    answer = odds.probability(lambda card: card.word != card.ink, Deck.standard(n, jokers=0))
    return Probability(
        prompt=text(
            _(
                "A deck has {n} colours and no jokers. Each word comes once in each ink. You turn over "
                "one card. How likely is it that its word and its ink clash?"
            ),
            n=n,
        ),
        answer=Fraction(answer),
        mistakes=[
            mistakes.complement(1 - answer),
            mistakes.fifty_fifty(Fraction(1, 2)),
            mistakes.count_for_proportion(n * n - n),
        ],
        slips=[
            mistakes.case_left_out(
                Fraction(n - 1, n * n), _("That counts the clashes of one word. Every word has as many.")
            ),
            mistakes.odds_for_probability(n - 1),
            mistakes.miscounted(Fraction(n * n - 1, n * n), _("Each colour has a card that agrees.")),
            mistakes.order_ignored(answer / 2, _("RED in blue and BLUE in red are two different cards.")),
        ],
        hint=_("How many cards are there? How many have the same word and ink?"),
        solution=[
            text(_("There are {all} cards. Only {n} agree, one for each colour."), all=n * n, n=n),
            maths(f"({n * n} - {n})/{n * n} = {answer}"),
        ],
        facts={"colours": n},
    )


def median_time(rng: Random, deck: Deck) -> Number:
    times = shuffled(rng, [*rng.sample(range(520, 950, 10), 6), rng.randrange(1400, 2000, 10)])
    need(sum(times) % len(times) == 0)
    return Number(
        prompt=text(
            _("Here are seven times, in milliseconds: {times}. What is their median?"), times=tag("b", _listed(times))
        ),
        answer=int(median(times)),
        mistakes=[not_sorted(times[3]), mean_or_median(int(mean(times)))],
        slips=[
            *(
                mistakes.miscounted(time, _("Check that three times lie on each side of yours."))
                for time in sorted(times)[2:5:2]
            ),
            mistakes.other_question(max(times) - min(times), _("That is the range. The median is the middle time.")),
            mistakes.other_question(
                Fraction(max(times) + min(times), 2),
                _("That is halfway between the ends. The median is the middle one of the list."),
            ),
            mistakes.stopped_short(len(times) // 2 + 1, _("That is its place in the list. Which time is there?")),
        ],
        hint=_("The median has as many times below it as above it."),
        solution=[
            text(_("In order: {times}."), times=_listed(sorted(times))),
            _("The fourth is in the middle, with three on each side."),
        ],
        facts={"times": times},
    )


def read_the_gap(rng: Random, deck: Deck) -> Number:
    agree, clash = (
        rng.choices(range(500, 1001, 100), weights, k=9) for weights in ((4, 5, 3, 1, 1, 0), (0, 1, 2, 4, 4, 3))
    )
    low, high = int(median(agree)), int(median(clash))
    need(high > low)
    return Number(
        prompt=_("Each dot is one card. By how many milliseconds is the median longer for the cards that clash?"),
        pictures={"": [dot_plot(dict(zip(names(), (agree, clash), strict=True)), span=(500, 1000))]},
        answer=high - low,
        mistakes=[extremes_only(max(clash) - max(agree))],
        slips=[
            *(
                mistakes.stopped_short(time, _("That is one of the medians. How far apart are the two?"))
                for time in (low, high)
            ),
            mistakes.wrong_operation(low + high),
            mistakes.wrong_operation(low - high),
            mean_or_median(round(mean(clash) - mean(agree))),
            *(
                extremes_only(gap, _("You compared the ends of the rows. Compare their middle dots."))
                for gap in (min(clash) - min(agree), max(clash) - min(agree))
            ),
        ],
        hint=_("Each row has nine dots. Count along to the fifth."),
        solution=[
            text(_("The fifth dots from the left are at {low} and {high}."), low=low, high=high),
            maths(f"{high} - {low} = {high - low}"),
        ],
        facts={"agree": agree, "clash": clash},
    )


def most_spread(rng: Random, deck: Deck) -> Order:
    rounds = {}
    for name, width in zip("ABC", rng.sample((100, 200, 300, 400), 3), strict=True):
        low = rng.randrange(500, 1001 - width, 50)
        rounds[name] = [low, low + width, *(rng.randrange(low, low + width, 10) for _card in range(5))]
    need(len({max(times) for times in rounds.values()}) == 3)
    labels = {name: _("Round {name}", name=name) for name in rounds}
    answer = sorted(rounds, key=lambda name: max(rounds[name]) - min(rounds[name]))
    return Order(
        prompt=_(
            "One person did three rounds. Put them in order of their range, from the steadiest to the most spread out."
        ),
        pictures={"": [dot_plot({labels[name]: times for name, times in rounds.items()}, span=(500, 1000))]},
        options=labels,
        answer=answer,
        mistakes=[extremes_only(sorted(rounds, key=lambda name: max(rounds[name])))],
        slips=[
            mistakes.other_question(
                sorted(rounds, key=lambda name: middle(rounds[name])),
                _("You went by how fast each round was. The range is how wide it is."),
            )
            for middle in (min, median)
        ],
        hint=_("The range is the distance from the first dot to the last."),
        solution=[
            text(
                _("{round} has a range of {sum}."),
                round=labels[name],
                sum=maths(f"{max(times)} - {min(times)} = {max(times) - min(times)}"),
            )
            for name in answer
            for times in [rounds[name]]
        ],
        facts={"rounds": rounds},
    )


def fair_test(rng: Random, deck: Deck) -> Choice:
    n = rng.choice((10, 15, 20, 25))
    plans = {
        "mixed": _("One person does {n} of each kind, shuffled together.", n=n),
        "agree first": _("One person does {n} that agree, then {n} that clash.", n=n),
        "clash first": _("One person does {n} that clash, then {n} that agree.", n=n),
        "two people": _("One person does {n} that agree. Another does {n} that clash.", n=n),
    }
    return Choice(
        prompt=_("You want to test whether cards that clash take longer. Which plan is fairest?"),
        options=dict(shuffled(rng, plans.items())),
        answer="mixed",
        mistakes=[
            two_changes("agree first"),
            two_changes("clash first"),
            two_changes(
                "two people", _("Two people may differ anyway. You could not tell that from the effect of the word.")
            ),
        ],
        hint=_("Apart from the cards, what else could make one set of times longer?"),
        solution=[
            _("With one person and a shuffle, practice and tiredness favour neither kind. Only the cards differ.")
        ],
        facts={"n": n},
    )


def all_one_way(rng: Random, deck: Deck) -> Probability:
    n = rng.randint(3, 8)
    answer = Fraction(1, 2**n)
    return Probability(
        prompt=text(
            _(
                "Suppose that the word makes no difference, so each pair of cards is like tossing a coin."
                " How likely is it that the clash is slower in **all {n}** pairs?"
            ),
            n=n,
        ),
        answer=answer,
        mistakes=[
            mistakes.fifty_fifty(Fraction(1, 2), _("That is the chance for one pair. It has to happen every time.")),
            mistakes.order_ignored(
                Fraction(1, n + 1), _("The scores are not equally likely. A middling one can happen in many ways.")
            ),
            mistakes.complement(1 - answer),
        ],
        slips=[
            *(
                mistakes.wrong_operation(
                    p, _("Each new pair halves the chance again. Multiply one half for each pair.")
                )
                for p in (Fraction(1, 2 * n), Fraction(1, n), Fraction(1, n * n))
            ),
            mistakes.added_for_and(Fraction(n, 2)),
            mistakes.other_question(2 * answer, _("That allows all the pairs to go the other way too.")),
            mistakes.order_counted(n * answer, _("There is only one way for it to happen every time.")),
        ],
        hint=_("Each new pair halves the chance."),
        solution=[
            text(
                _("The pairs can turn out in {sum} equally likely ways. In just one, the clash is slower every time."),
                sum=maths(f"2^{n} = {2**n}"),
            )
        ],
        facts={"pairs": n},
    )


def figures(pairs: int = PAIRS) -> dict[str, Any]:
    plain = [card for card in Deck.standard() if not card.is_joker]
    tosses = odds.binomial(pairs, Fraction(1, 2))
    return {
        "seconds": STROOP_SECONDS,
        "longer": STROOP_SHARE,
        "pairs": pairs,
        "ten_or_more": tosses.at_least(10),
        "clashing": odds.probability(lambda card: card.word != card.ink, plain),
    }
