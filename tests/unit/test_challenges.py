"""Each position's best move, by the real engine."""

from copy import deepcopy

import pytest

from cardlib import ColorAddict
from cardlib.unit.challenges import CHALLENGES


def position(top, mine, hers):
    game = ColorAddict(players=2, seed=1)
    game.hands, game.piles, game.centre, game.turn = [list(mine), list(hers)], [[], []], [top], 0
    return game


def played(game, move):
    game = deepcopy(game)
    game.play(move)
    return game


def wins(game):
    """Whether the first seat does, if both play their best."""
    if game.over:
        return not game.hands[0]
    return (any, all)[game.turn](wins(played(game, move)) for move in game.moves())


@pytest.mark.parametrize("seed", range(8))
def test_only_the_answer_wins_with_open_hands(seed):
    question = CHALLENGES["challenge-open-hands"].draw(seed)
    game = position(question.facts["top"], question.options, question.facts["hers"])
    assert [card for card in question.options if wins(played(game, f"play {card}"))] == [question.answer]


@pytest.mark.parametrize("seed", range(8))
def test_the_safest_card_lets_her_out_least_often(seed):
    question = CHALLENGES["challenge-safest-card"].draw(seed)

    def goes_out(card, hers):
        game = played(position(question.facts["top"], question.options, [hers]), f"play {card}")
        return not game.deadlocked and f"play {hers}" in game.moves()

    counts = {card: sum(goes_out(card, hers) for hers in question.facts["unseen"]) for card in question.options}
    assert [card for card in counts if counts[card] == min(counts.values())] == [question.answer]
    for count, step in zip(counts.values(), question.solution, strict=True):
        assert f'data-formula="{count}/8"' in step
