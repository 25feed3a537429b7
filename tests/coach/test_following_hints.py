"""A review never blames a player for doing what the hints said."""

import numpy as np
import pytest

from cardlib import Books, ColorAddict
from cardlib.coach import review
from cardlib.coach.hints import hint
from cardlib.coach.review import Analysis
from cardlib.coach.screens.findings import decisions, in_a_sentence
from cardlib.games.bots import YARDSTICKS, find_bot
from tests.coach.playing import TABLES, at_random, finished

BLAME = ("lowered your chance", "better move", "other move was better")


def following_hints(game, seed):
    """The game played to its end, with seat 0 following every hint."""
    plain = find_bot(game, YARDSTICKS[game.key])

    def player(view, moves, rng):
        return hint(view, moves)[0] if view.seat == 0 else plain(view, moves, rng)

    return finished(game, player, seed)


def blame_in(analysis):
    page = "".join([in_a_sentence(analysis), *decisions(analysis, ["Ada"] * analysis.game.players)])
    return [words for words in BLAME if words in page]


@pytest.fixture
def harshest_playouts(monkeypatch):
    """The move that was played loses every playout, and any other move wins it."""

    def playouts(_rules, _view, moves, times, _seed):
        wins = np.ones((max(len(moves), 1), times))
        wins[0] = 0
        return wins

    monkeypatch.setattr(review, "playouts", playouts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seed", "effort"),
    [(ColorAddict(2, seed=8, colours=4, jokers=2), 8, 1), (Books(3, seed=7), 7, 0.25)],
    ids=["color-addict", "books"],
)
def test_hints_that_do_badly_in_the_playouts_are_not_blamed(game, seed, effort):
    analysis = Analysis(following_hints(game, seed), 0, effort).run()
    assert sum((position.wins[0] - position.usual).mean() for position in analysis.positions) < -0.05
    assert blame_in(analysis) == []
    assert "You made the expert’s choice every time." in in_a_sentence(analysis)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_no_playouts_can_put_the_blame_on_a_hint(table, harshest_playouts):
    for seed in range(12):
        analysis = Analysis(following_hints(TABLES[table](seed), seed), 0, effort=0.01).run()
        assert blame_in(analysis) == [], seed
        assert analysis.choices().value >= 0, seed


@pytest.mark.parametrize("table", ["two at Color Addict", "two at Books"])
def test_a_players_own_mistakes_are_still_named_and_come_first(table, harshest_playouts):
    analysis = Analysis(finished(TABLES[table](1), at_random), 0, effort=0.01).run()
    assert blame_in(analysis) == list(BLAME)
    assert not any(decision.expert_agrees for decision in analysis.decisions)
