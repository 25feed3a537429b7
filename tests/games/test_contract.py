"""What must hold for every game, under every setting."""

import json
import pickle
import random
import subprocess
import sys
from collections import Counter
from dataclasses import asdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardlib
from cardlib import Books, ColorAddict, IllegalMove, Match, Unreadable
from cardlib.games.cards import PACK
from tests.games.decks import any_move, positions

seeds = st.integers(0, 10**6)
color_addict = st.builds(
    ColorAddict,
    players=st.integers(2, 6),
    level=st.sampled_from(["beginner", "initiate", "experienced"]),
    colours=st.integers(6, 10),
    jokers=st.sampled_from([0, 1, 10]),
    seed=seeds,
)
books = st.builds(
    Books,
    players=st.integers(2, 6),
    sequence=st.sampled_from(["table", "time"]),
    scoring=st.sampled_from(["out", "all"]),
    packs=st.sampled_from([None, 2, 3]),
    colours=st.sampled_from([1, 3, 6]),
    copies=st.sampled_from([1, 8]),
    seed=seeds,
)
games = color_addict | books
NONSENSE = ["", "fold", "play", "play red", "joker teal", "discard 1X", "steal -1", "steal 9", "draw 2", None, 3]


def flat(lists):
    return [item for inner in lists for item in inner]


def state(game):
    return pickle.loads(pickle.dumps({name: value for name, value in vars(game).items() if name != "_witnessed"}))


def sometimes(game, share=0.1):
    rng = random.Random(1)
    return (game for _ in positions(game) if game.over or getattr(game, "owed", 0) or rng.random() < share)


@given(games)
def test_cards_are_conserved_and_every_game_ends(game):
    for count, _ in enumerate(positions(game)):
        assert count < 20_000
        if isinstance(game, ColorAddict):
            assert Counter(flat(game.hands + game.piles) + game.centre) == Counter(game.deck)
        else:
            held = flat(game.hands) + game.pile + game.discards + flat(flat(game.books))
            assert Counter(held) == Counter(PACK * game.packs)
            assert Counter(flat(game.stacks) + game.turned) == Counter(game.colour_cards)
    assert game.winners and game.turn is None and game.moves() == []


@given(games)
def test_a_refused_move_says_why_and_changes_nothing(game):
    for _ in sometimes(game, 0.03):
        before, views = state(game), [game.view(seat) for seat in range(game.players)]
        for seat in range(game.players):
            hand = views[seat].hand
            plausible = ["draw", "take", "pass", "joker red", "play joker", f"steal {seat}", "discard AS"]
            for move in [*NONSENSE, *plausible, *(f"play {card}" for card in hand)]:
                if move not in game.moves(seat):
                    with pytest.raises(IllegalMove, match=r"\w+ \w+"):
                        game.play(move, seat)
        assert state(game) == before
        assert [game.view(seat) for seat in range(game.players)] == views


def permuted(game, seat, rng):
    """The same game, with all the cards that this seat cannot see changed round."""
    twin = game.copy()
    places = [hand for other, hand in enumerate(twin.hands) if other != seat] + getattr(twin, "piles", [])
    for group in ([*places, getattr(twin, "pile", [])], getattr(twin, "stacks", [])):
        cards = rng.sample(flat(group), len(flat(group)))
        for place in group:
            place[:] = [cards.pop() for _ in place]
    return twin


@pytest.mark.slow
@given(games)
def test_a_view_is_the_same_however_hidden_cards_lie(game):
    rng = random.Random(0)
    for _ in sometimes(game, 0.04):
        seat = rng.randrange(game.players)
        view = game.view(seat)
        assert permuted(game, seat, rng).view(seat) == view
        assert not any(event.cards for event in view.events if event.kind in ("draw", "refill") and event.seat != seat)
        assert "seed" not in asdict(view)


@given(games)
def test_a_record_replays_and_plays_on_alike(game):
    rng = random.Random(2)
    for _ in range(rng.randrange(150)):
        if not game.over:
            game.play(*any_move(game, rng))
    twin = cardlib.replay(json.loads(json.dumps(game.record())))
    assert [twin.view(seat) for seat in range(game.players)] == [game.view(seat) for seat in range(game.players)]
    for _ in positions(game):
        pass
    for seat, move in game.history[len(twin.history) :]:
        twin.play(move, seat)
    assert twin.record() == game.record() and twin.winners == game.winners


@given(games)
def test_a_view_cannot_change_the_game(game):
    before = state(game)
    game.view(0).hand.clear()
    game.moves(0).clear()
    list(positions(game.copy()))
    assert state(game) == before


@pytest.mark.parametrize("kind", [ColorAddict, Books])
def test_seeds_repeat_and_unseeded_games_differ(kind):
    random.seed(0)
    assert len({tuple(kind().record()["shuffles"][-1]) for _ in range(20)}) == 20
    assert kind(seed=0).record() == kind(seed=0).record() != kind(seed=1).record()


@pytest.mark.parametrize("kind", [ColorAddict, Books])
def test_a_stacked_game_replays(kind):
    *_, game = positions(kind(shuffle=random.Random(3).shuffle))
    assert cardlib.replay(game.record()).view(1) == game.view(1)


def test_the_shuffle_is_fair():
    places = Counter(Books(2, seed=seed).record()["shuffles"][1].index("AS") // 13 for seed in range(2000))
    assert sum((count - 500) ** 2 / 500 for count in places.values()) < 16.3  # chi-squared, 3 degrees, 0.1%


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (ColorAddict, {"players": 3, "level": "beginner", "colours": 7}),
        (Books, {"players": 4, "sequence": "time", "scoring": "all", "packs": 1, "colours": {"red": 3, "pink": 2}}),
    ],
)
def test_options_survive_new_rounds_and_the_deal_passes_left(kind, options):
    match, totals = Match(kind, rounds=4, seed=1, **options), Counter()
    for round_ in range(4):
        game = match.next_round() if round_ else match.game
        assert game.options == kind(**options).options
        assert match.player_at(0) == round_ % game.players and match.seat_of(match.player_at(1)) == 1
        with pytest.raises(ValueError, match="Finish this round"):
            match.next_round()
        list(positions(game))
        totals.update({match.player_at(seat): score for seat, score in enumerate(game.scores)})
    assert match.over and match.totals == [totals[player] for player in range(match.players)]
    assert len({tuple(game.record()["shuffles"][0]) for game in match.games}) > 1
    assert cardlib.replay(json.loads(json.dumps(match.record()))).sheet == match.sheet


def test_a_match_plays_on_after_a_tie_at_the_target():
    match = Match(Books, target=5, players=2, seed=1)
    match.game._end("dry", [5, 5])
    assert not match.over and match.winners == []
    match.next_round()._end("out", [1, 0])
    assert match.over and match.winners == [1]


@pytest.mark.parametrize(
    ("kind", "options", "reason"),
    [
        (ColorAddict, {"players": 1}, "from 2 to 6"),
        (ColorAddict, {"players": 2.5}, "whole number"),
        (ColorAddict, {"level": "hard"}, "beginner, initiate, experienced"),
        (ColorAddict, {"players": 3, "colours": 3, "level": "beginner"}, "9 cards.*at least 12"),
        (ColorAddict, {"deck": ["joker"] * 9}, "not jokers"),
        (ColorAddict, {"deck": ["red/teal"]}, "not a card"),
        (ColorAddict, {"deck": iter(lambda: "joker", None)}, "at most 2000"),
        (ColorAddict, {"jokers": -1}, "from 0"),
        (ColorAddict, {"seed": 1, "shuffle": print}, "not both"),
        (ColorAddict, {"shuffle": list.pop}, "only reorder"),
        (Books, {"players": 5, "packs": 1}, "too few"),
        (Books, {"sequence": "row"}, "table, time"),
        (Books, {"scoring": "me"}, "out, all"),
        (Books, {"colours": ["red", "red"]}, "only once"),
    ],
)
def test_refused_settings_give_the_reason(kind, options, reason):
    with pytest.raises(ValueError, match=reason):
        kind(**options)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"format": 2}, "newer cardlib"),
        ({"format": None}, "not the record"),
        ({"moves": [[0, "steal 1"]]}, "damaged. First draw"),
        ({"shuffles": [["red"]]}, "damaged"),
        ({"game": "snap"}, "damaged"),
        ({"options": {"speed": 1}}, "damaged"),
        ({"moves": 7}, "damaged"),
    ],
)
def test_a_damaged_record_is_named(damage, reason):
    with pytest.raises(Unreadable, match=reason):
        cardlib.replay(Books(seed=1).record() | damage)


def test_cards_hands_and_games_draw_themselves():
    game = Books(seed=1)
    hand = game.view(0).hand
    assert hand[0]._repr_html_().count("<svg") == 1 and hand[0].name in hand[0]._repr_html_()
    assert hand._repr_html_().count("<svg") == 10
    assert not any(card.name in game._repr_html_() for card in game.hands[1])
    assert ColorAddict(seed=1)._repr_html_().count("<svg") == 4


def test_importing_cardlib_is_light():
    code = "import sys, cardlib; print(*{'numpy', 'ipywidgets', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
