import random

import numpy as np
import pytest

import cardlib
from cardlib import Books, ColorAddict, Refusal, simulate
from cardlib.games.bots.yardsticks import any_card, collector
from cardlib.lab.house_rules.each_game import each_game
from cardlib.lab.whole_games.figures import Figure
from cardlib.simulation import BotError, Experiment
from cardlib.simulation.intervals import mean, proportion


def first_move(view, moves, rng):
    return moves[0]


def test_the_arrays_of_color_addict():
    runs = simulate(ColorAddict, games=300, seed=1, bots="any_card", players=4, level="initiate")
    assert (runs.wins.shape, runs.wins.dtype, len(runs)) == ((300, 4), bool, 300)
    assert (runs.moves.shape, runs.moves.dtype.kind) == ((300,), "i")
    assert (runs.deadlocked.shape, runs.deadlocked.dtype) == ((300,), bool)
    assert (runs.wins.sum(axis=1) == 1).all()
    assert not runs.cancelled


def test_the_arrays_of_books():
    runs = simulate(Books, games=300, seed=1, bots="collector", players=3)
    assert runs.scores.shape == runs.wins.shape == (300, 3)
    assert set(runs.ending) == {"out", "dry"}
    assert ((runs.scores[runs.ending == "out"] > 0).sum(axis=1) == 1).all()
    assert (runs.scores == runs.books)[runs.ending == "dry"].all()
    assert not runs.steals[:, 2].any(), "three players never get four in a row"


def test_the_figures_in_the_rules():
    two, four = (simulate(ColorAddict, 20_000, 1, players=players) for players in (2, 4))
    assert two.wins[:, -1].mean() == pytest.approx(0.54, abs=0.01)
    assert two.deadlocked.mean() == pytest.approx(0.63, abs=0.01)
    assert four.wins[:, -1].mean() == pytest.approx(0.365, abs=0.01)
    assert (simulate(Books, 10_000, 1, players=4, packs=1).ending == "dry").mean() == pytest.approx(0.94, abs=0.01)


@pytest.mark.parametrize(
    ("game", "bot", "options"),
    [
        (ColorAddict, any_card, {"colours": 5, "jokers": 1}),
        (ColorAddict, any_card, {"colours": 4, "jokers": 1, "level": "experienced", "pace": ["slow", "steady"]}),
        (Books, collector, {}),
    ],
)
def test_both_paths_agree_with_luck_of_their_own(game, bot, options):
    slow = simulate(game, 200, 1, lambda *position: bot(*position), **options).figures
    fast = simulate(game, 5000, 1, **options).figures
    assert list(slow) == list(fast)
    for key, figure in slow.items():
        assert abs(figure.estimate.value - fast[key].estimate.value) <= 2 * figure.estimate.margin, key


@pytest.mark.parametrize("bots", [None, first_move, ["any_card", "expert"]])
@pytest.mark.parametrize("level", ["beginner", "experienced"])
def test_a_seed_repeats_its_games(bots, level):
    def moves(seed):
        return simulate(ColorAddict, 8, seed, bots, level=level, colours=5, jokers=0).moves.tolist()

    assert moves(1) == moves(1) != moves("other")


def test_an_unseeded_run_tells_its_seed():
    runs = simulate(Books, 20)
    assert (simulate(Books, 20, runs.seed).moves == runs.moves).all()
    assert (simulate(Books, 20).moves != runs.moves).any()


def test_each_batch_has_games_of_its_own():
    moves = simulate(Books, 100, 1, batch=50).moves
    assert (moves[:50] != moves[50:]).any()


def test_only_the_yardsticks_on_the_real_rules_take_the_fast_path():
    class Variant(Books):
        pass

    assert Experiment(Books).fast and Experiment(Books, bots=[collector, "collector", collector]).fast
    assert not Experiment(Books, bots=["collector", "expert", "collector"]).fast
    assert not Experiment(Variant).fast
    assert not Experiment(Books, shuffle=random.shuffle).fast


def test_each_seat_gets_its_own_bot_and_view():
    seats = {"left": set(), "right": set()}

    def watcher(name):
        return lambda view, moves, rng: seats[name].add(view.seat) or rng.choice(moves)

    simulate(ColorAddict, 2, 1, [watcher("left"), "any_card", watcher("right")], players=3, level="beginner")
    assert seats == {"left": {0}, "right": {2}}


def test_a_stacked_deck_and_a_deck_that_can_be_read_only_once():
    cards = ["red/red"] * 8
    assert simulate(ColorAddict, 3, deck=iter(cards), shuffle=list.sort).moves.tolist() == [6, 6, 6]


def test_the_quicker_seat_wins_the_race():
    runs = simulate(ColorAddict, 200, 1, level="experienced", players=3, pace=["steady", "quick", "steady"])
    assert runs.wins[:, 1].mean() > 0.9
    assert (runs.seconds > 0).all()


def test_a_bot_that_raises_is_shown_its_position():
    def clumsy(view, moves, rng):
        return moves[99]

    with pytest.raises(BotError) as caught:
        simulate(ColorAddict, 5, 1, ["any_card", clumsy])
    error, game = caught.value, caught.value.game
    assert isinstance(error.__cause__, IndexError)
    for part in ("clumsy", "IndexError", "return moves[99]", "seat 1, at move 2", *game.hands[1], game.top):
        assert part in str(error)


@pytest.mark.parametrize(("move", "reason"), [("discard AS", "First draw"), (None, "None is not a move")])
def test_a_bot_that_moves_illegally_is_told_why(move, reason):
    with pytest.raises(BotError) as caught:
        simulate(Books, 5, 1, lambda view, moves, rng: move)
    game = caught.value.game
    for part in (repr(move), reason, "Legal moves: draw, take", *game.hands[0], game.discards[-1]):
        assert part in str(caught.value)


def test_progress_and_cancel():
    seen = []
    runs = simulate(Books, 500, 1, batch=100, progress=lambda *at: seen.append(at), cancel=lambda: len(seen) == 2)
    assert seen == [(100, 500), (200, 500)]
    assert runs.cancelled and runs.figures["moves"].estimate.trials == 200
    assert (runs.moves == simulate(Books, 500, 1, batch=100, progress=True).moves[:200]).all()


def test_an_interrupt_keeps_the_games_played(capsys):
    def interrupt(played, _games):
        if played == 3:
            raise KeyboardInterrupt

    runs = simulate(ColorAddict, 100, 1, first_move, progress=interrupt)
    assert (len(runs), runs.cancelled) == (3, True)
    assert "for 3 games, not 100" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "settings", "reason"),
    [
        (Books(), {}, "no brackets"),
        (Books, {"games": 0}, "games must be"),
        (Books, {"games": 10**12}, "games must be"),
        (Books, {"games": 2.5}, "games must be"),
        (Books, {"seed": 0.5}, "A seed"),
        (Books, {"bots": "any_card"}, "bot must be one of"),
        (Books, {"bots": ["collector"] * 2}, "each of the 3 seats"),
        (Books, {"players": 5, "packs": 1}, "One pack"),
        (Books, {"jokers": 2}, "not 'jokers'"),
        (ColorAddict, {"pace": "quick"}, "Only the race"),
        (ColorAddict, {"level": "experienced", "pace": "brisk"}, "pace must be one of"),
        (ColorAddict, {"colours": 2, "jokers": 0}, "need at least 8"),
    ],
)
def test_bad_settings_are_refused(game, settings, reason):
    with pytest.raises(Refusal, match=reason):
        simulate(game, **settings)


def test_each_figure_is_the_estimate_that_its_name_says():
    runs = simulate(Books, 400, 1, players=4, packs=1, sequence="time", colours=3)
    found = {key: figure.estimate for key, figure in runs.figures.items()}
    assert found["wins_3"] == proportion(sum(row[3] == max(row) for row in runs.scores.tolist()), 400)
    assert found["tied"] == proportion(sum(row.count(max(row)) > 1 for row in runs.scores.tolist()), 400)
    assert found["jammed"] == proportion(400 - list(runs.ending).count("out"), 400)
    assert found["steal_all"] == proportion(sum(map(bool, runs.steals[:, 3])), 400)
    for key, values in {"moves": runs.moves, "points_1": runs.scores[:, 1], "stolen": runs.stolen}.items():
        assert vars(found[key]) == pytest.approx(vars(mean(values.tolist())))
    with pytest.raises(Refusal, match="for each game"):
        runs.estimate(runs.wins)


def test_figures_are_written_with_the_decimals_that_their_margin_needs():
    share, average = Figure("", proportion(5402, 10_000), True), Figure("", mean([100, 140, 160, 200]), False)
    assert (share.value, share.interval) == ("54%", "53% to 55%")
    assert (average.value, average.interval) == ("150", "84 to 216")
    assert Figure("", mean([0, 0, 1]), False).interval == "0.0 to 1.8"
    assert Figure("", mean([7]), False).interval == "too few games to say"


def test_results_show_as_a_table_in_either_language():
    runs = simulate(ColorAddict, 1000, 1)
    dealer = runs.figures["wins_1"]
    assert f"{dealer.value}  {dealer.interval}" in next(line for line in repr(runs).splitlines() if "dealer" in line)
    cardlib.set_language("fr")
    assert "La place 1 (donneur) gagne" in runs._repr_html_()


def test_a_row_for_each_game():
    runs = simulate(Books, 50, 1)
    headings, *rows = each_game(runs)
    columns = dict(zip(headings, zip(*rows, strict=True), strict=True))
    assert np.array_equal(columns["Points of seat 2"], runs.scores[:, 2])
    assert np.array_equal(columns["Ending"], runs.ending)
    assert np.array_equal(columns["Times two in a row came up"], runs.steals[:, 0])
    yes_or_no = {figure.label for figure in runs.figures.values() if figure.is_share}
    assert all(set(cells) <= {0, 1} for heading, cells in columns.items() if heading in yes_or_no)
    cardlib.set_language("fr")
    assert {row[1] for row in [*each_game(runs)][1:]} <= {"main vidée", "pioche épuisée", "enlisée"}
