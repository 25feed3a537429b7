import random
import re
import subprocess
import sys

import pytest

from cardlib import Books, ColorAddict, Refusal, odds
from cardlib.art.chance import percent
from cardlib.coach.hints import hint
from cardlib.coach.screens.odds_panel import odds_panel
from cardlib.games.bots import BOTS
from cardlib.locale import speaking
from tests.coach.playing import TABLES, stacked, turns, twin

DEAL = ["red/blue", "pink/grey", "red/red", "pink/pink", "joker", "grey/grey", "black/black", "red/green"]


def figures(panel):
    return dict(re.findall(r'data-key="odds:([^"]+)".*?cl-odds-value"><b>(.*?)</b>', panel))


def test_each_playable_card_has_its_chance_its_working_and_a_lesson():
    panel = odds_panel(ColorAddict(2, shuffle=stacked(*DEAL)).view(0))
    shown = figures(panel)
    assert list(shown) == ["red/blue", "red/red", "joker"]
    assert shown["red/red"] == percent(odds.fits("red/red", 3, seen=["red/blue", "joker", "red/green"]), 0)
    assert "joker, as red" in panel  # three red cards are out of the way
    assert panel.count("<small>exact</small>") == panel.count("cl-working") == 3
    assert 'href="08-blocked-hand.ipynb"' in panel


def test_a_figure_is_an_estimate_once_the_others_have_chosen():
    game = ColorAddict(2, shuffle=stacked("red/blue", "blue/grey", *DEAL[2:]))
    game.play("play red/blue")
    game.play("play blue/grey")
    assert "<small>estimate</small>" in odds_panel(game.view(0))
    assert "<small>exact</small>" not in odds_panel(game.view(0))


def test_books_shows_the_draw_and_each_steal():
    game = Books(3, seed=1)
    game.showing, game.turned = [None, "red", "blue"], ["red", "blue"]
    shown = figures(odds_panel(game.view(0)))
    assert list(shown) == ["book", "helps", "ace", "steal-0", "steal-1", "steal-all"]
    assert (shown["steal-1"], shown["steal-all"]) == (percent(14 / 46, 0), percent(8 / 46, 0))


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_every_phase_has_a_panel_and_a_hint_that_ignore_hidden_cards(table):
    game, rng = TABLES[table](3), random.Random(1)
    for seat, _move in turns(game):
        view, moves = game.view(seat), game.moves(seat)
        with speaking(rng.choice(["en", "fr"])):
            assert figures(odds_panel(game.view(0))) or "Il ne reste" in odds_panel(game.view(0))
            move, reason = hint(view, moves)
            if rng.random() < 0.1:
                assert odds_panel(twin(game, seat, rng).view(seat)) == odds_panel(view)
        assert move in BOTS[game.key]["expert"].best(view, moves)
        assert re.fullmatch(r"[^.{}]+\.", reason)
    assert "The game is over" in odds_panel(game.view(0))


def test_a_hint_gives_the_figure_that_the_panel_shows():
    game = ColorAddict(2, shuffle=stacked(*DEAL))
    chance = figures(odds_panel(game.view(0)))["red/red"]
    reason = f"Play RED in red ink: it is the hardest for the next player to follow ({chance})."
    assert hint(game.view(0), game.moves()) == ("play red/red", reason)
    with speaking("fr"):
        assert hint(game.view(0), game.moves())[1].startswith("Joue ROUGE")
    with pytest.raises(Refusal, match="not your turn"):
        hint(game.view(1), game.moves(1))


def test_the_coach_does_not_load_numpy():
    code = (
        "import sys, cardlib; from cardlib.coach.hints import hint\n"
        "from cardlib.coach.screens.odds_panel import odds_panel\n"
        "for game in cardlib.Books(), cardlib.ColorAddict():\n"
        "    odds_panel(game.view(0)), hint(game.view(0), game.moves())\n"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
