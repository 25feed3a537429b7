"""Whole games between bots, with every move kept."""

from random import Random
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.bots import Bot
from cardlib.games.cards import whole
from cardlib.games.game import Game
from cardlib.lab.whole_games import readable
from cardlib.lab.whole_games.experiment import Experiment
from cardlib.locale import _

MOST_GAMES = 10_000


def bot_games(
    game: type[Game], games: int = 100, seed: int | str | None = None, bots: str | Bot | None = None, **options: Any
) -> list[Game]:
    """Finished games, for `turns`. The arguments are those of `simulate`, which is far quicker and keeps no moves."""
    checked = Experiment(game, whole(games, "games", 1, MOST_GAMES), seed, bots, **options)
    if checked.rules.turn is None:
        raise Refusal(_("The race has no turns. Choose another level."))
    played = [game(**checked.rules.options, seed=f"{checked.seed}:{number}") for number in range(games)]
    for one in played:
        readable.in_turns(one, checked.bots, Random(f"{one.seed}:bots"))
    return played
