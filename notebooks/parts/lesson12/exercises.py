"""What `check` tries in lesson 12’s notebook. Pupils get this file, so it holds no solution."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

RUNS = {"WWLW": 2, "L": 0, "WLWW": 2, "LLLWL": 1, "WLWWWLLWW": 3, "WWWWLWWWW": 4, "WWWWW": 5, "": 0}
RUNS |= {"L".join("W" * wins for wins in runs): max(runs) for runs in product(range(4), repeat=3)}


def _among_clones(pick: Callable[..., int], clones: int, games: int) -> odds.Distribution:
    one = so_far = odds.binomial(games, Fraction(1, 2))
    for _clone in range(clones - 1):
        so_far = odds.distribution(pick, odds.space(so_far, one))
    return so_far


def exercises() -> list[Exercise | Simulation]:
    return [
        Simulation(
            "lucky_wins(games, players, rng)",
            [(2, 3), (5, 2), (2, 1), (12, 4)],
            lambda games, players: odds.binomial(games, Fraction(1, players)),
            [
                Mistake(
                    lambda games, players: odds.binomial(games, Fraction(1, players + 1)),
                    _("You have one player too many. Number them from 0 to players - 1."),
                ),
                Mistake(
                    lambda games, players: odds.binomial(games, Fraction(1, 2)),
                    _("Winning and losing are not equally likely. It depends on the number of players."),
                ),
                Mistake(
                    lambda games, players: {games: Fraction(1, players), 0: 1 - Fraction(1, players)},
                    _("One draw decides them all. Draw again inside the loop."),
                ),
            ],
        ),
        Exercise(
            "longest_run(results)",
            [(results,) for results in RUNS],
            list(RUNS.values()),
            [
                Mistake(lambda text: text.count("W"), _("That counts all the wins. A loss sets the run back to zero.")),
                Mistake(lambda text: len(text.split("L")[-1]), _("That is the last run. Keep the best one so far.")),
                Mistake(
                    lambda text: max(map(len, text.split("L")[:-1]), default=0),
                    _("You miss a run that lasts to the very end."),
                ),
            ],
        ),
        Exercise(
            "games_for(margin)",
            [(0.5,), (0.25,), (0.1,), (0.4,), (0.01,)],
            [4.0, 16.0, 100.0, 6.25, 10_000.0],
            [
                Mistake(lambda margin: 1 / margin, _("That is the square root of the number of games.")),
                Mistake(lambda margin: margin**-0.5, _("To undo a square root, square.")),
            ],
        ),
        Simulation(
            "best_clone(clones, games, goes, rng)",
            [(2, 2), (3, 5), (8, 20)],
            lambda clones, games: _among_clones(max, clones, games),
            [
                Mistake(
                    lambda clones, games: _among_clones(max, 1, games),
                    _("That is one clone’s score. Give each clone a column, and keep the best."),
                ),
                Mistake(
                    lambda clones, games: _among_clones(sum, clones, games),
                    _("That is the clones’ total. Keep only the best score."),
                ),
            ],
        ),
    ]
