import random
import statistics
from itertools import count

import pytest

from cardlib.lab.common import race
from cardlib.play.table import Entry, Setup, Table
from tests.games.decks import color_addict

keys = count()


def racing(bots=(None, None)):
    table = Table(Setup("color-addict", {"level": "experienced"}, list(bots), seed=1))
    shares = "red/green pink/pink blue/grey black/black", "red/red blue/blue grey/grey red/blue"
    table.match.games[0] = color_addict(*shares, level="experienced")
    assert send(table, 0, "play red/green") == "void"  # before the start
    send(table, 0, "resume")
    return table


def send(table, player, action, saw=0, at=100.0):
    return table.judge(Entry(str(next(keys)), player, action, saw, at))


def test_two_plays_on_one_top_both_stand_if_the_second_fits_the_first():
    table = racing()
    assert [send(table, 0, "play red/green"), send(table, 1, "play red/red")] == ["stands", "stands"]


def test_a_card_that_fitted_only_the_old_top_goes_back_for_free():
    table = racing()
    assert [send(table, 0, "play red/green"), send(table, 1, "play blue/blue")] == ["stands", "late"]
    assert send(table, 1, "play red/red", saw=1) == "stands"


def test_a_card_that_fits_neither_locks_its_player_out_for_a_second():
    table = racing()
    assert send(table, 0, "play pink/pink") == "miss"
    assert send(table, 0, "play red/green", at=100.9) == "locked"
    assert send(table, 0, "play red/green", at=101.0) == "stands"


def test_a_shared_race_prompts_after_ten_seconds_and_moves_after_twenty():
    table = racing()
    assert not table.prompts(109.9) and table.prompts(110) and table.due() == (120, 0)
    alone = racing([None, "any_card"])
    assert not alone.prompts(500) and alone.due()[1] == 1


def test_a_pause_stops_the_bots_and_their_clocks_start_again():
    table = racing([None, "any_card"])
    send(table, 0, "pause")
    assert table.due() is None
    send(table, 0, "resume", at=500)
    assert table.due()[0] > 500 + race.FASTEST


@pytest.mark.parametrize("pace", race.PACES)
def test_reaction_times_have_their_median_and_a_slow_tail(pace):
    rng = random.Random(0)
    times = [race.reaction_time(pace, rng) for _ in range(4000)]
    assert statistics.median(times) == pytest.approx(race.PACES[pace], rel=0.04)
    assert statistics.mean(times) > statistics.median(times) and min(times) > race.FASTEST


@pytest.mark.parametrize(
    ("game", "options", "bot"),
    [
        ("books", {}, "collector"),
        ("color-addict", {}, "any_card"),
        ("color-addict", {"level": "experienced"}, "any_card"),
    ],
)
def test_two_readers_of_one_log_agree_through_a_match(game, options, bot):
    setup = Setup(game, options, [bot] * 3, rounds=2, seed=5)
    table, twin = Table(setup), Table(setup)
    while not table.match.over:
        due = table.due()
        assert twin.due() == due
        entry = table.automatic(due[1], due[0]) if due else Entry("", 0, "resume" if table.paused else "next", 0, 0)
        assert table.judge(entry) == twin.judge(entry) == "stands"
    assert twin.match.record() == table.match.record()


def test_a_stale_move_in_a_game_with_turns_is_void():
    table = Table(Setup("books", {}, [None, None], seed=1))
    assert send(table, 0, "take") == "stands"
    assert send(table, 0, table.game.moves()[0], saw=0) == "void"
