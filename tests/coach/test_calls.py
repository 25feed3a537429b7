"""The questions of "Call the odds", their chances and the score."""

from collections import defaultdict
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from cardlib import Books, ColorAddict
from cardlib.coach import calls
from cardlib.games.bots.yardsticks import any_card, collector
from tests.play import recount


@pytest.mark.parametrize("offered", [calls.BELIEFS, (10, 30, 50, 70, 90)])
def test_the_call_nearest_to_what_you_believe_pays_best(offered):
    for believed in range(101):
        worth = {
            said: believed * calls.points(said, True) + (100 - believed) * calls.points(said, False) for said in offered
        }
        nearest = min(abs(said - believed) for said in offered)
        best = {said for said in offered if worth[said] == max(worth.values())}
        assert best == {said for said in offered if abs(said - believed) == nearest}
    assert (calls.points(100, True), calls.points(100, False), calls.points(50, True)) == (100, 0, 75)


def called_in_a_game(game, rng, while_waiting):
    """Seat 0's every call: its kind, chance, whether that is exact, and whether it happened."""
    bot, made = any_card if isinstance(game, ColorAddict) else collector, {}
    while not game.over:
        view = game.view(0)
        for call in calls.telling(view, while_waiting):
            made.setdefault((call.kind, sum(seat == 0 for seat, _move in game.history)), (call, view))
        game.play(bot(game.view(game.turn), game.moves(), rng))
    settled = {}
    for call, view in made.values():
        since = game.view(0).events[len(view.events) :]
        if (outcome := calls.outcome(call, 0, since)) and outcome.happened is not None:
            key = len(view.turned) if call.kind == "steal" else len(view.events)
            same_card = outcome.card if call.kind in ("fits", "match") else key
            settled.setdefault((call.kind, same_card), (call.kind, *calls.chance(call, view), outcome.happened))
    return settled.values()


@pytest.mark.slow
@pytest.mark.parametrize("while_waiting", [False, True])
@pytest.mark.parametrize(("kind", "options", "games"), [(ColorAddict, {"cards": 8}, 300), (Books, {}, 100)])
def test_things_happen_as_often_as_their_chances_say(kind, options, games, while_waiting):
    """An estimate may be three points out."""
    rng, found = Random(1), defaultdict(list)
    for seed in range(games):
        for name, chance, exact, happened in called_in_a_game(kind(3, seed=seed, **options), rng, while_waiting):
            found[name].append((float(chance), exact, happened))
    assert len(found) == 2 or (kind is ColorAddict and while_waiting)
    for name, cases in found.items():
        gap = sum(happened - chance for chance, _exact, happened in cases) / len(cases)
        noise = sqrt(sum(chance * (1 - chance) for chance, *_rest in cases)) / len(cases)
        assert len(cases) > 60 and abs(gap) < 3 * noise + 0.03 * (name != "steal"), name


def test_the_first_turns_chances_are_exact_counts():
    seen = set()
    for seed in range(30):
        game = ColorAddict(2, seed=seed, colours=4, jokers=1)
        unseen = game.hands[1] + game.piles[0] + game.piles[1]
        for call in calls.telling(game.view(0), False):
            fitting, n = sum(recount.fits(card, call.about[0]) for card in unseen), len(unseen)
            misses = n - fitting
            stuck = Fraction(misses * (misses - 1) * (misses - 2), n * (n - 1) * (n - 2))
            chance, exact = calls.chance(call, game.view(0))
            assert (chance, exact) == (stuck if call.kind == "stuck" else Fraction(fitting, n), True)
            assert str(chance) in chance.working()[-1].sum
            seen.add(call.kind)
    assert seen == {"fits", "stuck"}


def test_a_steals_chance_is_the_share_of_the_stacks_that_the_engine_would_reward():
    rng, checked = Random(2), 0
    for seed in range(20):
        game = Books(3, seed=seed)
        while not game.over:
            move = collector(game.view(game.turn), game.moves(), rng)
            for call in [call for call in calls.telling(game.view(0), False) if call.kind == "steal"]:
                left, paid = [colour for stack in game.stacks for colour in stack], 0
                for colour in left:
                    twin = game.copy()
                    twin.stacks[0][0] = colour
                    twin.play(move)
                    paid += twin.phase == "steal"
                if len(twin.turned) == len(game.turned) + 1:
                    assert calls.chance(call, game.view(0)) == (Fraction(paid, len(left)), True)
                    checked += 1
            game.play(move)
    assert checked > 10
