import asyncio
import json
import re
from itertools import pairwise

import pytest

from cardlib import Books, ColorAddict, Deck, Refusal
from cardlib.coach.league import League
from cardlib.coach.screens.arena import Arena
from cardlib.games.bots import BOTS
from cardlib.games.bots.books import BooksStrategy
from cardlib.locale import speaking
from cardlib.paths import notebooks_folder
from cardlib.storage.decks import set_house_deck
from tests.driving import press, show


def run(arena, *actions):
    """Open the screen, press some things, and wait for the league."""

    async def session():
        show(arena)
        for action in actions:
            press(arena, *action)
        while arena.running("league"):
            await asyncio.sleep(0)

    asyncio.run(session())
    return arena.html


def only(rival, others):
    return [("rival", [name, False]) for name in others if name != rival]


def test_the_sliders_set_the_bot_that_plays_and_survive_a_reload():
    arena = Arena()
    against = only("collector", ["pile_only", "expert"])
    html = run(arena, ("game", "books"), ("weight", ["fussy", "20"]), *against, ("run",))
    expected = League(Books, {"your bot": BooksStrategy(fussy=20), "collector": "collector"}).play(25)
    assert arena.league.by_deal == expected.by_deal
    assert f"<td>{expected.standings()['your bot'].value:.0%}</td>" in html
    assert ("could be luck." in html.partition("How to read")[0]) == expected.leads()[0].could_be_luck
    assert "earlier settings" in press(arena, "weight", ["fussy", "3"])
    assert show(Arena(game=Books)).weights["books"]["fussy"] == 3


def test_the_five_lines_in_the_notebook_enter_the_league():
    cells = json.loads((notebooks_folder() / "en" / "arena.ipynb").read_text(encoding="utf-8"))["cells"]
    code, names = re.search(r"```python\n(.*?)\n\n\n", "".join(cells[-1]["source"]), re.DOTALL)[1], {}
    exec(code, names)
    assert len(code.splitlines()) == 5
    arena = Arena(names["doubles_first"], game=ColorAddict)
    html = run(arena, *only("any_card", ["joker_saver", "expert"]), ("run",))
    assert list(arena.league.bots) == ["doubles_first", "any_card"]
    assert "Deals: 25. Games for each bot: 50." in html
    assert 'type="range"' not in html


@pytest.mark.parametrize(
    ("bot", "reason"), [(lambda view, moves, rng: moves[99], "IndexError"), (lambda *_: "<b>", "is not allowed")]
)
def test_a_broken_bot_gets_its_reason_and_the_position(bot, reason):
    html = run(Arena(bot))
    assert reason in html
    assert "Legal moves" in html
    assert "<b>" not in html


def test_color_addict_is_played_with_the_saved_deck():
    assert "class’s deck" not in Arena().html
    set_house_deck(deck := Deck.standard(3, jokers=1))
    dealt = set()

    def spy(view, moves, rng):
        dealt.add(view.deck)
        return moves[0]

    html = run(Arena(spy))
    assert dealt == {deck}
    assert "class’s deck of 10 cards" in html and "Deals: 25." in html
    assert "3 players need at least 12" in run(Arena(), ("players", 3), ("run",))
    assert "class’s deck" not in Arena(game=Books).html


def test_no_table_is_shown_on_too_few_deals():
    html = run(Arena(), ("run",), ("stop",))
    assert "mostly luck" in html
    assert "Play on to 25 deals" in html


@pytest.mark.parametrize(
    "actions",
    [
        [("weight", ["block", "21"])],
        [("weight", ["other", "1"])],
        [("weight", None)],
        [("rival", ["nobody", True])],
        [("players", 9)],
        [("game", "poker")],
        [("players", 4), ("rival", ["expert", False]), ("run",)],
    ],
)
def test_impossible_settings_get_a_notice(actions):
    arena = Arena()
    assert "cl-notice" in run(arena, *actions)
    assert arena.league is None


def test_a_call_in_place_of_a_function_is_explained():
    with pytest.raises(Refusal, match="no brackets"):
        Arena("draw")


def test_the_league_survives_a_reload_and_a_change_of_language_or_deck():
    set_house_deck(Deck.standard(4, jokers=2))
    arena = Arena()
    run(arena, ("players", 3), ("weight", ["block", "5"]), ("rival", ["expert", False]), ("again",))
    again = show(Arena())
    assert again.html == arena.html and "Deals: 25." in again.html and again.standings == arena.standings
    set_house_deck(Deck.standard(5))
    with speaking("fr"):
        french = show(Arena())
    assert list(french.standings.values()) == list(arena.standings.values()) and "your bot" not in french.html
    assert "earlier settings" in show(Arena()).html
    assert french.league.play(26).by_deal["any_card"] == arena.league.play(26).by_deal["any_card"]
    assert show(Arena(game=Books)).league is None


def test_the_lead_over_the_yardstick_is_always_shown():
    set_house_deck(Deck.standard(5, jokers=4))
    arena = Arena(lambda view, moves, rng: BOTS["color-addict"]["expert"](view, moves, rng))
    html = run(arena, ("rival", ["any_card", False]), ("run",))
    assert ("<lambda>", "any_card") not in pairwise(arena.standings)
    gap = arena.league.lead("<lambda>", "any_card").gap.value
    assert float(re.search(r"lambda&gt; leads any_card by ([\d.]+)", html)[1]) == pytest.approx(100 * gap, abs=0.051)


def test_the_arena_is_an_ordinary_widget():
    set_house_deck(Deck.standard(4, jokers=2))
    arena, seen = Arena(layout={"width": "50%"}), []
    arena.observe(lambda change: seen.append(change.new), "standings")
    arena.players = 3
    assert arena.layout.width == "50%" and 'data-value="3" aria-pressed="true"' in arena.html
    run(arena, ("run",))
    assert seen[-1] == arena.league.standings() and not {"players", "standings"} & set(arena.keys)
