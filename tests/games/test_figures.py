"""The figures that Settings and the rules pages state, simulated again."""

import numpy as np
import pytest

from cardlib import Books, ColorAddict, printing, simulate
from cardlib.locale import speaking
from cardlib.paths import notebooks_folder
from cardlib.play.screens.settings import ROUNDS, STEALING, TARGETS, WITH_A_STEAL
from tests.games import decks
from tests.printing.reading import texts

GAMES = 5000


def rules(game, language):
    return (notebooks_folder() / language / "rules" / f"{game}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("players", range(2, 7))
def test_match_lengths_and_steals(players):
    usual, more = (
        simulate(Books, games=GAMES, seed=7, bots="collector", players=players, progress=False, **options)
        for options in STEALING.values()
    )
    usually, at_least = WITH_A_STEAL[players]
    assert 100 * (usual.stolen > 0).mean() == pytest.approx(usually, abs=2)
    assert at_least <= 100 * (more.stolen > 0).mean() < at_least + 2
    rounds = [usual.scores[rows] for rows in np.random.default_rng(1).integers(GAMES, size=(150, 1000))]
    totals = np.cumsum([np.roll(scores, n, axis=1) for n, scores in enumerate(rounds)], axis=0)  # the deal passes
    best = totals.max(axis=2)
    alone = (totals == best[..., None]).sum(axis=2) == 1
    for target, said in zip(TARGETS, ROUNDS[players], strict=True):
        ended = alone & (best >= target)
        assert ended.any(axis=0).all()
        assert (ended.argmax(axis=0) + 1).mean() == pytest.approx(said, rel=0.04, abs=0.65)


def test_the_deadlock_is_in_plain_sight_and_as_common_as_is_said():
    runs = simulate(ColorAddict, games=GAMES, seed=7, bots="any_card", players=2, progress=False)
    assert round(10 * runs.deadlocked.mean()) == 6
    assert "6 two-player games in 10" in rules("color-addict", "en").partition("\n1. ")[0]
    assert "6 parties à deux sur 10" in rules("color-addict", "fr").partition("\n1. ")[0]


@pytest.mark.parametrize(
    ("language", "topics"),
    [
        ("en", ["Which cards fit", "The deal", "Your turn", "If the game jams"]),
        ("fr", ["Les cartes qui conviennent", "La donne", "À ton tour", "Si le jeu se bloque"]),
    ],
)
def test_the_jam_is_explained_after_matching_and_turns_on_screen_and_on_paper(language, topics):
    with speaking(language):
        [printed] = texts(printing.rules("color-addict").pdf())
    for text in (rules("color-addict", language), printed):
        assert sorted(topics, key=text.index) == topics


def test_four_of_a_kind_with_nothing_to_discard_is_as_the_rules_say():
    game = decks.books(["2C 2D 2H 3S 3C 3D 4C 4D 5C 5D", "6C 6D 6H 7C 7D 8C 8D 9C 9D KC"], "2S QS", "red red")
    del game.hands[0][3:]
    game.play("take")
    game.play("discard 2C")
    assert not game.over and not game.books[0]
    assert "one of the four must go" in rules("books", "en") and "l’une des quatre" in rules("books", "fr")
