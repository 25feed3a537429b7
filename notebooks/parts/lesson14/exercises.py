"""What `check` tries in lesson 14’s notebook. Pupils get this file, so it holds no solution."""

from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
from typing import Any

import numpy as np

from cardlib import Deck, odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.locale import _

PILE = [("red", "red"), ("blue", "red"), ("red", "blue"), ("red", "green"), ("blue", "blue")]


def _red(test: Callable[[bool, bool], bool]) -> Callable[[int, int], Fraction]:
    def chance(colours: int, jokers: int) -> Fraction:
        deck = Deck.standard(colours, jokers)
        return odds.probability(lambda card: test(card.word == "red", card.ink == "red"), deck)

    return chance


def _expected(table: Any) -> list[list[Fraction]]:
    rows, total = table.tolist(), int(table.sum())
    return [[Fraction(sum(row) * sum(column), total) for column in zip(*rows, strict=True)] for row in rows]


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "word_given_ink(pile, colour)",
            [
                (PILE[:2], "red"),
                (PILE[:4], "red"),
                (PILE[:4], "blue"),
                (PILE, "red"),
                (PILE[1:], "blue"),
                (PILE[:2] * 2 + PILE[:1], "red"),
                *((list(pile), pile[1][1]) for pile in permutations(PILE, 4) if pile[1][1] != "green"),
            ],
            lambda pile, c: odds.probability(lambda card: card[0] == c, pile, given=lambda card: card[1] == c),
            [
                Mistake(
                    lambda pile, c: pile.count((c, c)) / sum(word == c for word, ink in pile),
                    _("That is the ink, given the word. Turn the condition round."),
                ),
                Mistake(
                    lambda pile, c: pile.count((c, c)) / len(pile),
                    _("That is the intersection. “Given” shrinks the sample space."),
                ),
                Mistake(
                    lambda pile, c: sum(word == c for word, ink in pile) / sum(ink == c for word, ink in pile),
                    _("Count the word only on cards that have that ink."),
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "if_independent(table)",
            [
                (np.array(table),)
                for table in ([[3, 1], [0, 4]], [[1, 9], [9, 91]], [[2, 0, 4], [1, 5, 0]], [[2, 0], [1, 5], [3, 3]])
            ],
            _expected,
            [
                Mistake(lambda t: np.outer(t.sum(axis=1), t.sum(axis=0)), _("Now divide by the grand total.")),
                Mistake(
                    lambda t: np.outer(t.sum(axis=0), t.sum(axis=1)) / t.sum(), _("Your rows and columns are swapped.")
                ),
            ],
            read_only=True,
        ),
        Exercise(
            "p_union(p_a, p_b)",
            [(0.5, 0.5), (0.1, 0.1), (0.2, 0.7)],
            lambda a, b: odds.probability(any, odds.space(odds.binomial(1, a), odds.binomial(1, b))),
            [
                Mistake(
                    lambda a, b: a + b,
                    _("That is right for exclusive events. These can both happen, so the overlap is counted twice."),
                ),
                Mistake(lambda a, b: a * b, _("That is the intersection: both happen.")),
                Mistake(
                    lambda a, b: a + b - 2 * a * b, _("“Both” belongs to the union. Take the overlap away only once.")
                ),
            ],
        ),
        Simulation(
            "shows_red(colours, jokers, rng)",
            [(2, 0), (1, 1), (10, 10)],
            _red(lambda word, ink: word or ink),
            [
                Mistake(_red(lambda word, ink: word and ink), _("That is the intersection: both happen.")),
                Mistake(
                    _red(lambda word, ink: word != ink),
                    _("You find only half of the cards. Test the word and the ink, and let both be red too."),
                ),
                Mistake(
                    lambda colours, jokers: 1 - _red(lambda word, ink: not word)(colours, jokers) ** 2,
                    _("You draw one card for the word, and another for the ink. Draw once, and give the card a name."),
                ),
            ],
        ),
    ]
