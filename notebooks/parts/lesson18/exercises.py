"""What `check` tries in lesson 18’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

FAIR = Fraction(1, 4)


def _tail(wins: int, games: int, p: float) -> Fraction:
    chances = odds.binomial(games, p)
    return min(chances.at_most(wins), chances.at_least(wins))


def _short(wins: int, games: int, p: float, left_out: int) -> Fraction:
    """The p-value, had one count been left out of the upper tail."""
    chances = odds.binomial(games, p)
    return min(Fraction(1), 2 * chances.at_most(wins), 2 * (chances.at_least(wins) - chances[left_out]))


def _alarms(pupils: int, games: int, critical: int) -> odds.Distribution:
    return odds.binomial(pupils, odds.binomial(games, FAIR).at_least(critical))


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "two_tailed(wins, games, p)",
            [(3, 3, 0.5), (1, 4, 0.5), (1, 2, 0.5), (18, 40, 0.25), (4, 40, 0.25)],
            lambda wins, games, p: min(1, 2 * _tail(wins, games, p)),
            [
                Mistake(_tail, _("That is one tail. Double it.")),
                Mistake(
                    lambda wins, games, p: 2 * _tail(wins, games, p),
                    _("In the middle, doubling passes certainty. Stop at one."),
                ),
                Mistake(
                    lambda wins, games, p: min(1, 2 * odds.binomial(games, p).at_least(wins)),
                    _("For few wins, the smaller tail is the lower one."),
                ),
                Mistake(
                    lambda wins, games, p: _short(wins, games, p, wins),
                    _("The value of wins belongs to both tails. With elif or else, it gets into only one."),
                ),
                Mistake(
                    lambda wins, games, p: _short(wins, games, p, games),
                    _("Your loop stops one short: the dealer may win every game."),
                ),
            ],
        ),
        Exercise(
            "some_false_alarm(pupils, risk)",
            [(2, 0.1), (1, 0.05), (30, 0.05)],
            lambda pupils, risk: odds.binomial(pupils, risk).at_least(1),
            [
                Mistake(
                    lambda n, risk: n * risk, _("That is the expected number of alarms. Start from the chance of none.")
                ),
                Mistake(lambda n, risk: risk**n, _("That is the chance that everybody does.")),
            ],
        ),
        Simulation(
            "raises_alarm(games, p, critical, rng)",
            [(3, 0.25, 2), (40, 0.25, 16), (40, 0.4, 16)],
            lambda games, p, critical: odds.binomial(games, p).at_least(critical),
            [
                Mistake(
                    lambda games, p, critical: odds.binomial(games, p).at_least(critical + 1),
                    _("“At least” includes the boundary itself."),
                )
            ],
        ),
        Simulation(
            "alarms_per_class(pupils, games, critical, goes, rng)",
            [(2, 3, 2), (30, 40, 16)],
            _alarms,
            [
                Mistake(
                    lambda pupils, games, critical: _alarms(pupils, games, critical + 1),
                    _("“At least” includes the boundary itself."),
                )
            ],
        ),
    ]
