"""What `check` tries in lesson 11’s notebook. Pupils get this file, so it holds no solution."""

from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.games.cards import PACK
from cardlib.locale import _


def _sevens(others: int, size: int, sevens: int = 3, least: int = 1) -> odds.Distribution:
    return odds.distribution(lambda hand: hand[0], odds.counts([sevens, others], size), lambda hand: hand[0] >= least)


def _rounds(held: str, took: str) -> tuple[Any, Any]:
    return np.array(list(map(int, held))), np.array([move == "y" for move in took])


def _of_takers(held: Any, took: Any) -> Fraction:
    return odds.probability(lambda n: held[n] >= 2, range(len(held)), given=lambda n: took[n])


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "next_is_out(outs, held, discarded)",
            [(1, 10, 2), (2, 10, 1), (3, 7, 15)],
            lambda outs, held, gone: odds.counts([outs, len(PACK[held + gone + outs :])], 1)[1, 0],
            [
                Mistake(
                    lambda outs, held, gone: outs / 52, _("The cards that you have seen cannot be on top of the pile.")
                ),
                Mistake(lambda outs, held, gone: outs / (52 - held), _("You have seen the discards too.")),
                Mistake(
                    lambda outs, held, gone: outs / (42 - held - gone),
                    _("Her cards are unseen too, and your out may be among them."),
                ),
            ],
        ),
        Exercise(
            "two_given_one(record)",
            [([0, 1, 2],), ([1, 3, 1, 0],), ([2, 0, 0, 1, 3, 1, 2, 0],), ([2, 1, 2, 2],)],
            lambda record: odds.probability(lambda n: n >= 2, record, given=bool),
            [
                Mistake(
                    lambda record: sum(n >= 2 for n in record) / len(record),
                    _("You divide by all the deals. Those with no seven are crossed out."),
                ),
                Mistake(
                    lambda record: record.count(2) / sum(map(bool, record)),
                    _("Three sevens count as “two or more” too."),
                ),
                Mistake(
                    lambda record: sum(n >= 2 for n in record) / record.count(1),
                    _("A deal with two sevens is also one of the deals that are kept."),
                ),
            ],
            read_only=True,
        ),
        Simulation(
            "her_sevens(others, size, rng)",
            [(3, 2), (6, 4), (38, 10), (20, 3)],
            _sevens,
            [
                Mistake(
                    lambda others, size: _sevens(others, size, least=0),
                    _("A hand with no seven must be thrown out, and dealt again."),
                ),
                Mistake(
                    lambda others, size: odds.distribution(lambda n: n + 1, _sevens(others, size - 1, 2, 0)),
                    _(
                        "Handing her a seven first is another experiment: it favours hands with several. Deal, "
                        "then throw out."
                    ),
                ),
            ],
        ),
        Exercise(
            "two_given_took(held, took)",
            [_rounds("210", "yyn"), _rounds("02312", "yyyyn"), _rounds("10203112", "yynnynyy")]
            + [_rounds("0123", "".join(took)) for took in product("yn", repeat=4) if "y" in took],
            _of_takers,
            [
                Mistake(
                    lambda held, took: took[held >= 2].mean(),
                    _("That is the chance that she takes it, given two or more. Turn the condition round."),
                ),
                Mistake(
                    lambda held, took: (took & (held >= 2)).mean(),
                    _("That is “and”. For “given”, keep only the rounds in which she took it."),
                ),
                Mistake(
                    lambda held, took: held[took].mean(),
                    _("That is her mean number of sevens. Ask of each round whether it has two or more."),
                ),
            ],
            read_only=True,
        ),
    ]
