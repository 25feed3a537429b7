"""Calling the odds at a table, a newcomer's first game, and the games that are kept."""

import json
import re
from random import Random

import pytest

import cardlib
from cardlib import ColorAddict
from cardlib.coach.screens.calibration import calibration
from cardlib.play import called, kept
from cardlib.storage.database import database
from cardlib.widgets import BooksTable, ColorAddictTable, MyGames, Review
from tests.driving import TOKEN, press, show
from tests.play import recount
from tests.play.acting import act, bots_move


def call(screen, belief=70):
    return press(screen, "call", {"call": json.dumps(screen.asked), "belief": belief})


def finish(screen, calling=False):
    while bots_move(screen) or not screen.table.game.over:
        if calling and screen.asked:
            call(screen)
        press(screen, "move", [screen.table.automatic(0, 0).action, screen.table.step])
        assert not screen.notice


def asking(kind):
    screens = (show(ColorAddictTable(seed=seed, level="quick", calling=True)) for seed in range(50))
    return next(screen for screen in screens if screen.asked and screen.asked.kind == kind)


def test_a_call_is_settled_by_the_card_and_only_then_shows_the_chance():
    screen = asking("fits")
    game = screen.table.game
    card, top = game.piles[0][0], game.top
    unseen = list(game.deck)
    for seen in [*game.hands[0], top]:
        unseen.remove(seen)
    chance = round(100 * sum(recount.fits(one, top) for one in unseen) / len(unseen))
    assert 'cl-odds"' not in press(screen, "coaching", True)
    press(screen, "coaching", False)
    assert card.name not in call(screen) and "chance was" not in screen.html
    act(screen, Random(1))
    happened = recount.fits(card, top)
    assert f"The exact chance was {chance}%." in screen.html and "Show the working" in screen.html
    assert f"That scores {91 if happened else 51} points" in screen.html
    assert called.settled("owner = ?", TOKEN) == [(70, happened)]


def test_whether_the_next_player_is_stuck_is_settled_by_their_hand():
    screen = asking("stuck")
    stuck = not any(recount.fits(card, screen.asked.about[0]) for card in screen.table.game.hands[1])
    call(screen, 10)
    act(screen, Random(1))
    assert called.settled("1") == []
    bots_move(screen)
    assert called.settled("1") == [(10, stuck)]


def test_a_call_on_a_draw_is_withdrawn_by_taking_the_discard():
    screen = show(BooksTable(seed=1, calling=True))
    call(screen)
    assert "does not count" in press(screen, "move", ["take", 0])
    assert database().rows("SELECT * FROM calls") == []


def test_a_second_tap_a_second_tab_and_a_reload_make_one_call():
    screen = asking("fits")
    seed = screen.table.setup.seed
    other = show(ColorAddictTable(seed=seed, level="quick", calling=True))
    question = {"call": json.dumps(screen.asked), "belief": 10}
    call(screen, 90)
    press(screen, "call", question)
    press(other, "call", question)
    reloaded = show(ColorAddictTable(seed=seed, level="quick", calling=True))
    assert reloaded.asked is None and "Very likely" in reloaded.html
    act(reloaded, Random(1))
    assert [belief for belief, _happened in called.settled("1")] == [90]


def test_no_call_is_taken_once_another_tab_has_turned_the_card():
    screen = asking("fits")
    act(show(ColorAddictTable(seed=screen.table.setup.seed, level="quick", calling=True)), Random(1))
    assert "does not count" in call(screen)
    assert database().rows("SELECT * FROM calls") == []


@pytest.mark.parametrize("belief", [5, 110, None, "<b>", [10]])
def test_a_belief_that_was_not_offered_is_refused(belief):
    assert "not one of the choices" in call(asking("fits"), belief)


def test_the_young_get_words_and_the_rest_a_slider():
    screen = asking("fits")
    assert "Very unlikely" in press(screen, "age", 10)
    assert 'type="range"' in press(screen, "age", 12)
    assert "How likely? 80%" in press(screen, "belief", "80")
    assert "Very unlikely" in press(screen, "slider", False)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("kind", [ColorAddictTable, BooksTable])
def test_a_game_has_a_few_calls(kind, language):
    cardlib.set_language(language)
    finish(show(kind(seed=3, calling=True)), calling=True)
    assert 3 <= len(called.settled("1")) <= 6
    assert "cl-calibration" in show(MyGames()).html


@pytest.mark.parametrize("chosen", [{"people": 2}, {"level": "experienced"}])
def test_a_shared_device_and_the_race_have_no_calls(chosen):
    assert "Call the odds" not in show(ColorAddictTable(calling=True, **chosen)).html


def test_the_chart_sets_what_happened_beside_what_was_called():
    chart = calibration([(10, False), (0, False), (10, True), (10, False), (70, True), (80, False)])
    assert "what happened. 0–10% (4): 25%; 70–80% (2): 50%. what was called. 0–10% (4): 7.5%; 70–80% (2): 75%" in chart
    assert f"worth {round((99 + 100 + 19 + 99 + 91 + 36) / 6)} points" in chart
    assert "what happened. 70% (2): 50%" in calibration([(70, True), (70, False)])


def test_a_newcomer_gets_a_quick_deal_and_one_who_chose_does_not():
    assert sum(ColorAddictTable().view.pile_sizes) == 3 * 5 - 1
    assert sum(ColorAddictTable(players=3).view.pile_sizes) == 110 - 3 * 3 - 1
    screen = show(ColorAddictTable())
    press(screen, "level", "beginner")
    table = screen.table
    press(screen, "level", "beginner")
    assert screen.table is table and len(show(ColorAddictTable()).view.deck) == 40


@pytest.mark.parametrize("seed", range(8))
def test_the_first_turn_marks_the_cards_that_fit_until_one_is_played(seed):
    screen = show(ColorAddictTable(level="quick", seed=seed))
    marked = re.findall(r'data-hinted="" data-card="(.*?)"', screen.html)
    assert marked == [card for card in screen.view.hand if recount.fits(card, screen.view.top)]
    assert marked or "tap your pile" in screen.html
    assert ("Tap your joker" in screen.html) == (set(marked) == {"joker"})
    finish(screen)
    assert "data-hinted" not in press(screen, "deal")


def test_the_ending_and_the_review_tell_the_players_own_game():
    screen = show(ColorAddictTable(level="quick", seed=1))
    finish(screen)
    counted = "You were stuck on {} of your {} turns.".format(*recount.stuck_turns(screen.record, 0))
    assert counted in screen.html and "you needed one of" in screen.html
    assert 'href="03-hardest-top-card.ipynb"' in press(screen, "age", 10)
    for_children, _fold, _rest = show(Review(screen.record)).html.partition("For the curious")
    assert counted in for_children and "±" not in for_children


def test_games_outlast_their_tables_and_one_that_was_only_dealt_is_not_kept():
    screen = show(ColorAddictTable())
    finish(screen)
    finished = screen.record
    press(screen, "deal")
    act(screen, Random(1))
    press(screen, "deal")
    first, abandoned = cardlib.saved_games(ColorAddict)
    assert first["moves"] == finished["moves"] and "names" not in first
    assert abandoned["own"] == [0] and cardlib.saved_games("books") == []
    assert "2 games. Finished: 1." in show(MyGames()).html


def test_a_game_on_a_device_that_is_passed_round_is_nobodys():
    act(show(BooksTable(people=2)), Random(1))
    assert kept.select("1") == []
    assert "You have no games yet" in show(MyGames()).html


def test_a_game_that_is_under_way_cannot_be_downloaded():
    table, screen, files = show(ColorAddictTable()), show(MyGames()), []
    screen.download = lambda _name, content, _mime: files.append(json.loads(content))
    act(table, Random(1))
    press(screen, "download", "color-addict")
    finish(table)
    press(screen, "download", "color-addict")
    assert files[0] == [] and cardlib.turns(files[1])["own"].sum() == recount.stuck_turns(table.record, 0)[1]
