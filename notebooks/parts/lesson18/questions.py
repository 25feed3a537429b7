"""Lesson 18: testing a hypothesis with a binomial count."""

from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import odds
from cardlib.art import chance
from cardlib.exercises import (
    Choice,
    NamedMistake,
    Number,
    Probability,
    maths,
    mistakes,
    need,
    shuffled,
    table,
    text,
)
from cardlib.locale import _

from parts.sums import with_value

LEVEL = Fraction(5, 100)
SUPPOSED = Fraction(36, 100)  # the dealer's true chance, in the lesson's example of a missed advantage
CLASS = 30


def critical(games: int, p: Fraction, level: Fraction = LEVEL) -> int:
    """The fewest wins that reject the hypothesis. More than `games` if none does."""
    fair, tail, least = odds.binomial(games, p), Fraction(0), games + 1
    while (tail := tail + fair[least - 1]) <= level:
        least -= 1
    return least


def _tail(n: int, k: int, p: Fraction) -> str:
    terms = (f"C({n},{j}) × ({p})^{j} × ({1 - p})^{n - j}" for j in range(k, n))
    return " + ".join([*terms, f"({p})^{n}"])


@NamedMistake
def data_in_hypothesis() -> tuple[str, str]:
    return _("put the result into a hypothesis"), _("Hypotheses are set before the games. They never use the result.")


@NamedMistake
def hypotheses_swapped() -> tuple[str, str]:
    return _("swapped the two hypotheses"), _("The null hypothesis is the dull one: nothing but luck is at work.")


@NamedMistake
def wrong_tails() -> tuple[str, str]:
    return _("mixed up one tail and two"), _("Does the suspicion point one way, or would either direction count?")


@NamedMistake
def taken_as_proof() -> tuple[str, str]:
    return _("took a test for a proof"), _("A test weighs evidence, and can be wrong either way. It proves nothing.")


@NamedMistake
def comparison_reversed() -> tuple[str, str]:
    return _("compared the p-value the wrong way"), _("It is a small p-value that counts against the null hypothesis.")


@NamedMistake
def errors_swapped() -> tuple[str, str]:
    return _("mixed up the two kinds of error"), _("Type I is a false alarm. Type II misses something real.")


def state_the_hypotheses(rng: Random) -> Choice:
    players, games, one_way = rng.randint(3, 6), rng.choice([30, 40, 50, 60]), rng.choice([True, False])
    wins, fair = games // players + rng.randint(2, 6), f"1/{players}"
    sign, other = (">", "≠") if one_way else ("≠", ">")

    def pair(null: str, alternative: str) -> Markup:
        return text(_("Null: {null}. Alternative: {other}"), null=maths(f"p {null}"), other=maths(f"p {alternative}"))

    options = {
        "right": pair(f"= {fair}", f"{sign} {fair}"),
        "tails": pair(f"= {fair}", f"{other} {fair}"),
        "swapped": pair(f"{sign} {fair}", f"= {fair}"),
        "data": pair(f"= {wins}/{games}", f"{sign} {wins}/{games}"),
    }
    suspicion = (
        _("You suspect that dealing helps.") if one_way else _("You suspect that dealing matters, for better or worse.")
    )
    story = _(
        "With {players} players, the dealer then wins {wins} of {games} games. Which hypotheses test the "
        "dealer’s chance, p?",
        players=players,
        wins=wins,
        games=games,
    )
    return Choice(
        prompt=f"{suspicion} {story}",
        options=dict(shuffled(rng, options.items())),
        answer="right",
        mistakes=[wrong_tails("tails"), hypotheses_swapped("swapped"), data_in_hypothesis("data")],
        hint=_("What would p be in a fair game? What did you suspect before you played?"),
        solution=[_("The null hypothesis is a fair game. The alternative is your suspicion, not the result.")],
        facts={"players": players, "one_way": one_way},
    )


def p_value(rng: Random) -> Probability:
    players, n = rng.randint(2, 4), rng.randint(5, 8)
    k, p = n - rng.randint(1, 2), Fraction(1, players)
    need(k > n * p + 1)
    fair = odds.binomial(n, p)
    return Probability(
        prompt=_(
            "With {players} players, you suspect that dealing helps. The dealer then wins {k} of {n} games. Find the "
            "p-value against a fair game.",
            players=players,
            k=k,
            n=n,
        ),
        answer=fair.at_least(k),
        mistakes=[
            mistakes.exactly_for_at_least(fair[k], _("A p-value counts this result and every more extreme one.")),
            mistakes.boundary(fair.at_least(k + 1), _("The result that you saw counts too.")),
        ],
        slips=[
            wrong_tails(2 * fair.at_least(k)),
            mistakes.other_question(Fraction(k, n), _("That is the dealer’s share of the games.")),
            mistakes.complement(fair.at_most(k)),
        ],
        hint=_("Suppose that the game is fair. How likely are {k} wins or more?", k=k),
        solution=[
            text(_("In a fair game, the wins have the distribution {law}."), law=maths(f"B({n}, {p})")),
            with_value(f"P(X ≥ {k}) = {_tail(n, k, p)}", fair.at_least(k)),
        ],
        facts={"n": n, "k": k, "p": p},
    )


def what_it_means(rng: Random) -> Choice:
    players, games = rng.randint(3, 5), rng.choice([20, 30, 40, 60])
    wins = critical(games, Fraction(1, players)) + rng.randint(-1, 1)
    share = chance.percent(odds.binomial(games, Fraction(1, players)).at_least(wins))
    options = {
        "tail": _("A fair game gives the dealer {wins} wins or more with chance {p}", wins=wins, p=share),
        "exact": _("A fair game gives the dealer exactly {wins} wins with chance {p}", wins=wins, p=share),
        "fair": _("The chance that the game is fair is {p}", p=share),
        "size": _("Dealing raises the chance of winning by {p}", p=share),
    }
    return Choice(
        prompt=_(
            "The dealer won {wins} of {games} games. A test of whether dealing helps gives a p-value of {p}. What does "
            "that mean?",
            wins=wins,
            games=games,
            p=share,
        ),
        options=dict(shuffled(rng, options.items())),
        answer="tail",
        mistakes=[
            mistakes.exactly_for_at_least("exact", _("A p-value counts this result and every more extreme one.")),
            mistakes.conditional_reversed(
                "fair", _("The p-value assumes a fair game. It cannot say how likely that is.")
            ),
            mistakes.other_question("size", _("A p-value measures surprise, not the size of an advantage.")),
        ],
        hint=_("What did the calculation assume, and which results did it add up?"),
        solution=[_("A p-value is the chance of a result at least this extreme, if the null hypothesis is true.")],
    )


def critical_region(rng: Random) -> Number:
    games, p, level = rng.choice([20, 24, 30, 36, 50]), Fraction(1, rng.randint(2, 5)), rng.choice([1, 5, 10])
    fair, least = odds.binomial(games, p), critical(games, p, Fraction(level, 100))
    first = least - rng.randint(2, 4)
    up_to = {k: f"{float(fair.at_most(k)):.4f}" for k in range(first, first + 5)}
    need(all(Fraction(value) != 1 - Fraction(level, 100) for value in up_to.values()))
    return Number(
        prompt=_(
            "X is the dealer’s number of wins if the game is fair. You test whether dealing helps, at the {level} "
            "level. What is the smallest number of wins in the critical region?",
            level=chance.percent(Fraction(level, 100)),
        ),
        pictures={"": [table([maths("k"), maths("P(X ≤ k)")], *([k, maths(value)] for k, value in up_to.items()))]},
        answer=least,
        mistakes=[mistakes.boundary(least - 1, _("To find the chance of k or more, use the line for one fewer."))],
        slips=[mistakes.boundary(least + 1), mistakes.boundary(least - 2)],
        hint=text(_("Use {formula}."), formula=maths("P(X ≥ k) = 1 - P(X ≤ k - 1)")),
        solution=[
            *(
                maths(f"P(X ≥ {k}) ≈ 1 - {up_to[k - 1]} = {float(1 - Fraction(up_to[k - 1])):.4f}")
                for k in (least - 1, least)
            ),
            _("Only the second is within the level, so the region starts at {n}.", n=least),
        ],
        facts={"games": games, "p": p, "level": Fraction(level, 100)},
    )


def conclude(rng: Random) -> Choice:
    level, found = (
        Fraction(rng.choice([1, 5, 10]), 100),
        Fraction(rng.choice([3, 8, 21, 34, 42, 63, 78, 140, 310]), 1000),
    )
    answer, other = ("reject", "keep") if found <= level else ("keep", "reject")
    options = {
        "reject": _("There is enough evidence that dealing helps"),
        "keep": _("There is not enough evidence that dealing helps"),
        "unfair": _("It is proved that dealing helps"),
        "fair": _("It is proved that the game is fair"),
    }
    steps = {
        "reject": _("The p-value is below the level, so reject the null hypothesis."),
        "keep": _("The p-value is above the level, so do not reject the null hypothesis. It may still be false."),
    }
    return Choice(
        prompt=_(
            "You test whether dealing helps, at the {level} level. The p-value is {p}. What do you conclude?",
            level=chance.percent(level),
            p=chance.decimal(found, 3),
        ),
        options=options,
        answer=answer,
        mistakes=[comparison_reversed(other), taken_as_proof("unfair"), taken_as_proof("fair")],
        hint=_("Write the p-value as a percentage, and compare it with the level."),
        solution=[steps[answer]],
        facts={"level": level, "p": found},
    )


def name_the_error(rng: Random) -> Choice:
    fair, least = rng.choice([True, False]), rng.randint(12, 20)
    wins = least + rng.choice([-3, -2, -1, 0, 1, 2])
    answer = "none" if fair == (wins < least) else "first" if fair else "second"
    truth = _("In truth, the game is fair.") if fair else _("In truth, dealing helps.")
    rule = _("Your test calls the game unfair at {least} wins or more. The dealer wins {wins}.", least=least, wins=wins)
    decided = (
        _("The test rejects the null hypothesis.")
        if wins >= least
        else _("The test does not reject the null hypothesis.")
    )
    compare = _("Find what the test decides, then compare that with the truth.")
    options = {"first": _("A Type I error"), "second": _("A Type II error"), "none": _("No error")}
    return Choice(
        prompt=f"{rule} {truth} " + _("What has happened?"),
        options=options,
        answer=answer,
        mistakes=[
            mistakes.other_question(name, compare) if "none" in (name, answer) else errors_swapped(name)
            for name in options
            if name != answer
        ],
        hint=compare,
        solution=[f"{decided} {truth}", errors_swapped(None).feedback],
        facts={"fair": fair, "wins": wins, "least": least},
    )


def either_way(rng: Random) -> Probability:
    n = rng.randint(7, 12)
    k, half = n - rng.randint(1, 2), Fraction(1, 2)
    fair = odds.binomial(n, half)
    ways = " + ".join(f"C({n},{j})" for j in range(k, n + 1))
    return Probability(
        prompt=_(
            "With two players, you suspect that dealing matters, for better or worse. The dealer then wins {k} of {n} "
            "games. Find the two-tailed p-value.",
            k=k,
            n=n,
        ),
        answer=fair.at_least(k) + fair.at_most(n - k),
        mistakes=[
            wrong_tails(fair.at_least(k)),
            mistakes.exactly_for_at_least(2 * fair[k], _("A p-value counts this result and every more extreme one.")),
        ],
        slips=[mistakes.boundary(2 * fair.at_least(k + 1)), mistakes.exactly_for_at_least(fair[k])],
        hint=_("Losing {k} games would have been just as surprising.", k=k),
        solution=[
            maths(f"P(X ≥ {k}) = ({ways})/2^{n} = {fair.at_least(k)}"),
            _("The other tail is the same size, so double it."),
        ],
        facts={"n": n, "k": k},
    )


def missed_advantage(rng: Random) -> Probability:
    n, p = rng.randint(5, 9), Fraction(rng.choice([6, 7, 8]), 10)
    least, true, fair = n - 1, odds.binomial(n, p), odds.binomial(n, Fraction(1, 2))
    return Probability(
        prompt=text(
            _(
                "Two people play {n} games. Your test calls the game unfair if the dealer wins {least} or more. "
                "In truth, the dealer wins each with chance {p}. Find the chance of a Type II error."
            ),
            n=n,
            least=least,
            p=p,
        ),
        answer=true.at_most(least - 1),
        mistakes=[
            mistakes.complement(true.at_least(least), _("That is the power: the chance of finding the advantage.")),
            errors_swapped(fair.at_least(least)),
            mistakes.boundary(true.at_most(least)),
        ],
        slips=[mistakes.other_question(fair.at_most(least - 1), _("Use the dealer’s true chance, not the fair one."))],
        hint=_("The advantage is missed when the wins fall outside the critical region."),
        solution=[
            with_value(f"P(X ≥ {least}) = {_tail(n, least, p)}", true.at_least(least)),
            with_value(f"1 - P(X ≥ {least})", true.at_most(least - 1)),
        ],
        facts={"n": n, "least": least, "p": p},
    )


def figures(players: int, games: int, wins: int) -> dict[str, Any]:
    fair, least = odds.binomial(games, Fraction(1, players)), critical(games, Fraction(1, players))
    return {
        "p_value": fair.at_least(wins),
        "least": least,
        "size": fair.at_least(least),
        "some_alarm": 1 - fair.at_most(least - 1) ** CLASS,
        "supposed": SUPPOSED,
        "missed": odds.binomial(games, SUPPOSED).at_most(least - 1),
    }
