"""The fast path against the readable engine and its bots: the same deals and choices must give the same games."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import Books, ColorAddict, Deck
from cardlib.games.bots.yardsticks import any_card, collector
from cardlib.games.cards import COLOURS
from cardlib.lab.common import race
from cardlib.lab.whole_games import books, color_addict, readable
from cardlib.lab.whole_games.batch import Luck
from cardlib.lab.whole_games.runs import ENDINGS, blank
from cardlib.play.table import Entry, Setup, Table
from tests.simulation.twins import ISLANDS, Again, Noted, any_card_of_twins


def compare(kind, games, seed="same", paces=None, **options):
    rules, luck = kind(**options, seed=0), Noted(seed)
    if kind is Books:
        fast = books.rounds(rules, games, luck)
    else:
        fast = color_addict.racing(rules, games, luck, paces) if paces else color_addict.in_turns(rules, games, luck)
    slow = blank(rules, games)
    for row in range(games):
        again = Again(luck, row)
        game = kind(**options, shuffle=again.shuffle)
        bots = [collector if kind is Books else any_card_of_twins(game)] * game.players
        if paces:
            slow["seconds"][row] = readable.racing(
                game, bots, again, lambda seat, again=again: race.reaction_time(paces[seat], again)
            )
        else:
            readable.in_turns(game, bots, again)
        readable.write(game, slow, row)
        assert not (again.orders or again.choices or again.delays), "the fast path used luck that the engine did not"
    for name, column in slow.items():
        np.testing.assert_allclose(fast[name], column, rtol=1e-12, atol=0, err_msg=name)
    return fast


def endings(results):
    return {ENDINGS[code] for code in results["ending"]}


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("level", ["beginner", "initiate"])
def test_color_addict(players, level):
    compare(ColorAddict, 12, players=players, level=level)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_race(players):
    paces = (["quick", "slow", "steady"] * 2)[:players]
    compare(ColorAddict, 4, paces=paces, players=players, level="experienced")


@pytest.mark.parametrize("paces", [None, ["slow", "quick", "steady"]])
@pytest.mark.parametrize("jokers", [0, 2])
def test_deadlocks_and_blocked_games(paces, jokers):
    level = "experienced" if paces else "initiate"
    results = compare(ColorAddict, 60, paces=paces, players=3, level=level, deck=ISLANDS + ["joker"] * jokers)
    assert results["deadlocked"].any()
    assert endings(results) == {"out" if jokers else "blocked"}  # a joker that is turned up frees anyone
    assert jokers or (results["scores"].sum(axis=1) > 1).any()


def test_a_hand_of_more_than_255_cards():
    deck = ["red/red"] * 600 + ["blue/blue"] * 4

    class Stacked(Luck):
        def shuffle(self, games, cards):
            return np.tile(np.roll(cards, 8), (games, 1))  # blue at places 4 to 7, and 7 is turned up

    # Each plays a blue, seat 0 plays its second, and both then draw their whole piles.
    fast = color_addict.in_turns(ColorAddict(2, deck=deck), 2, Stacked("any"))
    game = ColorAddict(2, deck=deck, shuffle=lambda cards: cards.__setitem__(slice(None), cards[-8:] + cards[:-8]))
    readable.in_turns(game, [any_card] * 2, random.Random(0))
    assert (game.ending, min(map(len, game.hands))) == ("blocked", 300)
    assert fast["moves"].tolist() == [len(game.history)] * 2
    assert fast["scores"].tolist() == [game.scores] * 2


colours = st.sampled_from(COLOURS)
cards = st.just("joker") | st.builds("{}/{}".format, colours, colours)


@settings(max_examples=25)
@given(st.lists(cards, min_size=23, max_size=40), st.integers(2, 6), st.booleans(), st.integers(0, 99))
def test_any_deck(deck, players, racing, seed):
    level, paces = ("experienced", ["steady"] * players) if racing else ("initiate", None)
    compare(ColorAddict, 4, str(seed), paces, players=players, level=level, deck=Deck([*deck, "red/blue"]))


@pytest.mark.parametrize(("colours", "jokers"), [(1, 7), (3, 0), (5, 40), (["pink", "black", "red"], 1)])
def test_colours_and_jokers(colours, jokers):
    compare(ColorAddict, 12, colours=colours, jokers=jokers)


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize(("sequence", "scoring"), [("table", "out"), ("time", "all")])
def test_books(players, sequence, scoring):
    compare(Books, 12, players=players, sequence=sequence, scoring=scoring)


@pytest.mark.parametrize(("sequence", "scoring"), [("table", "all"), ("time", "out")])
def test_every_steal(sequence, scoring):
    colours = {"red": 20, "yellow": 5, "blue": 5}
    results = compare(Books, 20, players=5, packs=4, sequence=sequence, scoring=scoring, colours=colours)
    assert results["steals"].any(axis=0).all()


def test_every_ending():
    assert endings(compare(Books, 40, players=3)) >= {"out", "dry"}
    assert "dry" in endings(compare(Books, 20, players=4, packs=1))


def test_stalled_rounds(monkeypatch):
    """Collectors hardly ever stall, so both sides are given less patience."""
    monkeypatch.setattr("cardlib.games.books.PATIENCE", 5)
    monkeypatch.setattr(books, "PATIENCE", 5)
    assert endings(compare(Books, 40, players=2)) == {"out", "stalled"}


@settings(max_examples=25)
@given(
    players=st.integers(2, 6),
    packs=st.integers(2, 6),
    colours=st.dictionaries(colours, st.integers(0, 6), min_size=1, max_size=5),
    sequence=st.sampled_from(["table", "time"]),
    scoring=st.sampled_from(["out", "all"]),
)
def test_any_packs_and_colour_cards(**options):
    compare(Books, 3, **options)


@pytest.mark.parametrize("players", [2, 5])
def test_the_race_is_timed_as_a_table_times_it(players):
    options = {"level": "experienced", "colours": 6, "jokers": 1}
    for seed in range(4):
        table = Table(Setup("color-addict", options, ["any_card"] * players, pace="quick", seed=seed))
        game = table.game.copy()
        table.judge(Entry("start", 0, "resume", 0, 0.0))
        while due := table.due():
            assert table.judge(table.automatic(due[1], due[0])) == "stands"

        def bot(view, moves, _rng, seed=seed, game=game):
            return any_card(view, moves, random.Random(f"{seed}:bot:{len(game.history)}"))

        def reaction(seat, seed=seed, game=game):
            return race.reaction_time("quick", random.Random(f"{seed}:react:{len(game.history)}:{seat}"))

        seconds = readable.racing(game, [bot] * players, None, reaction)
        assert (game.history, seconds) == (table.game.history, table.moved_at)
