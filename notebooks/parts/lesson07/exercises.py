"""What `check` tries in lesson 7’s notebook. Pupils get this file, so it holds no solution."""

from itertools import product

from cardlib import odds
from cardlib.exercises import Exercise, Mistake, Simulation
from cardlib.games.books import reward_round_table
from cardlib.locale import _

TABLES = [("red", "red", "green"), *product(["red", "green", "purple"], repeat=3)]  # none shows the primaries


def exercises() -> list[Exercise | Simulation]:
    return [
        Exercise(
            "books_stolen(left, mine, right)",
            TABLES,
            lambda left, mine, right: reward_round_table([left, None, right], 1, mine),
            [
                Mistake(
                    lambda *cards: 3 - len(set(cards)),
                    _("Two neighbours who match each other win you nothing. The new card must match."),
                ),
                Mistake(lambda left, mine, right: int(mine in (left, right)), _("Three in a row steal two books.")),
                Mistake(lambda left, mine, right: int(mine == left), _("You have a neighbour on each side.")),
            ],
        ),
        Exercise(
            "match_chance(colours, copies)",
            [(2, 2), (3, 2), (2, 3), (4, 1), (1, 5), (6, 8)],
            lambda colours, copies: odds.same_colour(colours=colours, copies=copies),
            [
                Mistake(lambda colours, copies: 1 / colours, _("That is right for a die. But her card is gone.")),
                Mistake(
                    lambda colours, copies: (copies - 1) / (colours * copies),
                    _("The first card has left the whole set too."),
                ),
                Mistake(
                    lambda colours, copies: copies / (colours * copies - 1),
                    _("The first card has gone from its own colour too."),
                ),
            ],
        ),
    ]
