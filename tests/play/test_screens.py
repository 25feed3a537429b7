import asyncio
import inspect
import random
import re
import secrets
import sqlite3
import time

import pytest

import cardlib
from cardlib.games.game import Event
from cardlib.play.screens import settings, sitting
from cardlib.play.screens.books import BooksTable
from cardlib.play.screens.color_addict import ColorAddictTable
from cardlib.play.table import THINKING
from cardlib.storage import database as storage
from cardlib.storage import saves
from cardlib.storage.decks import set_house_deck
from tests.driving import TOKEN, press, show
from tests.games import decks
from tests.play.acting import act, bots_move


def stacked(screen, game):
    screen.table.match.games[0] = game
    screen.redraw()
    return screen


def hand(screen):
    return re.findall(r'data-card="(.+?)"', screen.html)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("kind", "options"),
    [(ColorAddictTable, {"players": 2, "level": "beginner"}), (BooksTable, {"colours": 3, "players": 4, "packs": 1})],
)
def test_only_this_seats_cards_are_ever_drawn(kind, options, language):
    cardlib.set_language(language)
    screen, rng = show(kind(seed="top-secret", **options)), random.Random(1)
    while not (game := screen.table.game).over:
        act(screen, rng)
        view = game.view(0)
        seen = {*view.hand, *(card for event in view.events for card in event.cards)}
        seen |= {*getattr(view, "centre", ()), *getattr(view, "discards", ()), *game.record()["shuffles"][-1][40:41]}
        html = re.sub(r' d="[^"]*"', "", screen.html)  # a path may hold "10H"
        assert hand(screen) == view.hand and "top-secret" not in html and game.seed not in html
        for card in {card for held in game.hands[1:] for card in held} - seen:
            assert f'"{card.name}"' not in html and not re.search(f'[ "-]{card}["&-]', html), card
    assert "cl-result" in screen.html


def test_a_shared_device_hides_each_hand_until_its_player_asks():
    screen = show(BooksTable(players=2, people=2, seed=1))
    assert hand(screen) == [] and "Pass the device to Player 1" in screen.html
    assert "Press “Show my hand” first." in press(screen, "move", ["take", 0])
    assert screen.table.step == 0
    press(screen, "uncover")
    press(screen, "move", ["draw", 0])
    drawn = screen.table.game.hands[0][-1]
    press(screen, "move", [f"discard {screen.table.game.hands[0][0]}", 1])
    assert hand(screen) == [] and "Player 2" in screen.prompt() and drawn.name not in screen.html
    press(screen, "uncover")
    assert sorted(hand(screen)) == sorted(screen.table.game.hands[1]) and drawn.name not in screen.html


def test_a_match_is_taken_up_again_by_a_new_kernel():
    screen, rng = show(ColorAddictTable(players=2, level="beginner", length=1)), random.Random(0)
    while not screen.table.game.over:
        act(screen, rng)
    press(screen, "next")
    act(screen, rng)
    again = show(ColorAddictTable(players=2, level="beginner", length=1), deal="1")
    assert again.table.match.record() == screen.table.match.record()
    assert "Welcome back" in again.html and "Round 2" in again.html and again.seat == 1


def test_a_tried_card_is_explained():
    game = decks.color_addict("pink/grey blue/pink joker red/red", "blue/blue grey/grey pink/red orange/blue red/red")
    screen = stacked(show(ColorAddictTable(players=2)), game)
    assert "No colour in common" in press(screen, "try", ["play pink/grey", 0]) and not game.history
    assert "It links the word BLUE to the blue ink." in press(screen, "try", ["play blue/pink", 0])
    assert "wait for your turn" in press(screen, "try", ["play pink/grey", 1])
    bots_move(screen)
    assert "Which colour is your joker?" in press(screen, "try", ["play joker", 2])
    assert "You play a joker and name" in press(screen, "move", ["joker grey", 2])


def test_a_double_click_makes_one_move():
    screen = show(BooksTable(seed=1))
    press(screen, "move", ["take", 0])
    press(screen, "move", ["take", 0])
    assert screen.table.step == 1 and not screen.notice


def test_a_race_waits_for_its_start_and_pauses_on_a_reload():
    screen = show(ColorAddictTable(level="experienced"))
    assert hand(screen) == [] and screen.table.due() is None
    press(screen, "pause", False)
    assert len(hand(screen)) == 3 and screen.table.due()
    assert show(ColorAddictTable(level="experienced")).table.paused


def test_books_explains_an_ace_a_book_and_a_steal_as_they_happen():
    hands = ["2C 2D 2H 2S 3C 3D 4C 4D 5C 5D", "6C 6D 6H 7C 7D 8C 8D 9C 9D KC"]
    screen = stacked(show(BooksTable(players=2, people=2)), decks.books(hands, "JC AH 6S", "red red"))
    for move in ("take", "discard JC", "draw"):
        press(screen, "uncover")
        press(screen, "move", [move, screen.table.step])
    callout = re.search(r'class="cl-callout".*?</div>', screen.html)[0]
    assert all(words in callout for words in ("an ace!", "lays a book (6)", "in a row!", "steals 1 book"))
    assert "Steal from Player 1" in screen.html


def test_every_kind_of_event_has_its_sentence():
    story = show(BooksTable()).story
    kinds = {kind for game in (cardlib.Books, cardlib.ColorAddict) for kind in event_kinds(game)}
    assert {kind for kind in kinds if not hasattr(story, f"_{kind}")} == {"refill"}
    assert story.tell(Event("dry")).startswith("The round has run dry")


def event_kinds(game):
    return re.findall(r"`(\w+)`", inspect.getmodule(game).__doc__)


@pytest.mark.parametrize("kind", [ColorAddictTable, BooksTable])
def test_every_choice_in_the_settings_deals_and_is_remembered(kind):
    for name, (_label, options) in settings.menu(kind.game_key, settings.usual(kind.game_key)).items():
        for option in options:
            screen = show(kind(), token := secrets.token_hex(16))
            press(screen, "settings", True)
            press(screen, "choose", [name, option])
            press(screen, "deal")
            assert show(kind(), token).settings[name] == option and not screen.notice


@pytest.mark.parametrize("value", [None, 5, "draw", ["draw"], ["draw", 99], [None, 0], ["fly", 0], {"a": 1}, [[], []]])
def test_nonsense_from_a_browser_changes_nothing(value):
    screen = show(ColorAddictTable())
    for action in ("move", "try", "choose", "next", "review", "uncover"):
        press(screen, action, value)
    assert screen.table.step == 0


def test_the_teachers_deck_is_dealt():
    set_house_deck(cardlib.Deck(["red/blue"] * 20))
    assert hand(show(ColorAddictTable())) == ["red/blue"] * 3


@pytest.mark.parametrize("kind", [ColorAddictTable, BooksTable])
def test_a_table_is_an_ordinary_widget(kind):
    screen, views = kind(players=2, layout={"width": "50%"}), []
    dealt = screen.view
    screen.observe(lambda change: views.append(change.new), "view")
    assert hand(show(screen)) == dealt.hand and screen.layout.width == "50%"
    act(screen, random.Random(1))
    assert views == [screen.table.game.view(0)] and screen.record is None
    assert not {"view", "record", "coaching"} & set(screen.keys)
    with pytest.raises(Exception, match="read-only"):
        screen.view = None
    screen.coaching = True
    assert "checked" in screen.html


@pytest.mark.parametrize("screen", [lambda: BooksTable(people=2), lambda: ColorAddictTable(level="experienced")])
def test_the_view_holds_no_hand_that_the_screen_hides(screen):
    assert screen().view.hand == [] and show(screen()).view.hand == []


def sheet(screen):
    box = re.search(r'class="cl-sheet".*?</table>', screen.html)[0]
    return [[int(n) for n in re.findall(r"<td>(\d+)</td>", row)] for row in box.split("<tr>")[2:]]


@pytest.mark.parametrize(
    "screen",
    [
        lambda: ColorAddictTable(players=6, colours=5, length=1, seed=1),
        lambda: BooksTable(players=2, length=25, seed=1),
    ],
)
def test_the_score_sheet_has_every_round_during_a_match_and_after_it(screen):
    screen = show(screen())
    table, match = screen.table, screen.table.match
    while not match.over:
        if table.game.over:
            press(screen, "next")
            assert sheet(screen) == [*match.sheet, match.totals]
        while not table.game.over:
            table.judge(table.automatic(match.player_at(table.game.turn), 0))
        screen.redraw()
        assert sheet(screen) == [*match.sheet, match.totals]
    assert len(match.sheet) > 5


def test_a_shared_device_shows_the_card_that_ended_a_turn():
    hands = ["2C 2D 2H 3S 3C 3D 4C 4D 5C 5D", "6C 6D 6H 7C 7D 8C 8D 9C 9D KC"]
    blocked = decks.color_addict(
        "pink/grey grey/pink grey/grey red/red", "blue/blue red/blue pink/red blue/red red/red"
    )
    for kind, game, card in (
        (BooksTable, decks.books(hands, "JC AH QS", "red red"), "QS"),
        (ColorAddictTable, blocked, "red/red"),
    ):
        screen = stacked(show(kind(players=2, people=2)), game)
        press(screen, "uncover")
        press(screen, "move", ["draw", 0])
        press(screen, "uncover")
        assert game.turn == 1 and card in hand(screen) and "Show my hand" not in screen.html
        assert "Pass the device to Player 2" in press(screen, "cover") and hand(screen) == []


def test_a_racer_with_no_pile_is_not_told_to_draw():
    screen = show(ColorAddictTable(players=2, level="experienced"))
    assert "If none does, draw" in press(screen, "pause", False)
    screen.table.game.piles[0].clear()
    screen.redraw()
    assert "If none does, wait" in screen.html and ">Draw<" not in screen.html and "draw&#34;" not in screen.html


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setitem(THINKING, "steady", 0.01)
    monkeypatch.setattr(sitting, "RETRY", 0.01)


def take_a_turn(screen):
    press(screen, "move", ["take", screen.table.step])
    press(screen, "move", [screen.table.game.moves()[0], screen.table.step])


@pytest.mark.parametrize("fault", ["locked", "full"])
def test_bots_play_on_once_a_fault_has_cleared(fault, hasty, monkeypatch):
    async def session():
        screen, data = show(BooksTable(seed=1)), storage.database()
        take_a_turn(screen)
        other = sqlite3.connect(data.path, isolation_level=None)
        if fault == "locked":
            monkeypatch.setattr(storage, "WAIT", 0.01)
            data.rows("PRAGMA busy_timeout = 10")
            other.execute("BEGIN IMMEDIATE")
        else:  # each move needs a page more than the file may have
            data.rows("CREATE TABLE ballast (filling)")
            data.rows(
                "CREATE TRIGGER fill AFTER INSERT ON entries BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"
            )
            data.rows("PRAGMA max_page_count = 1")
        await until(lambda: fault in screen.notice)
        await asyncio.sleep(0.05)
        assert screen.table.step == 2 and "cl-notice" in screen.html
        other.close()
        data.rows("DROP TRIGGER IF EXISTS fill")
        await until(lambda: screen.my_move and "Your turn" in screen.html)
        assert "cl-notice" not in screen.html

    asyncio.run(session())


@pytest.mark.parametrize("kind", [ColorAddictTable, BooksTable])
def test_bots_wait_while_the_teacher_has_paused_all_screens(kind, hasty):
    async def session():
        screen, rng = show(kind(seed=1)), random.Random(1)
        while screen.my_move:
            act(screen, rng)
        press(screen, "halt", True)
        step = screen.table.step
        await asyncio.sleep(0.15)
        assert screen.table.step == step
        press(screen, "halt", False)
        await until(lambda: screen.my_move)

    asyncio.run(session())


@pytest.mark.parametrize(("onward", "length"), [("deal", 0), ("next", 1)])
def test_the_last_game_can_be_reviewed_after_the_next_deal_and_a_reload(onward, length):
    options = {"players": 2, "level": "beginner", "length": length, "seed": 1}
    screen, rng = show(ColorAddictTable(**options)), random.Random(1)
    assert "Review the last game" not in screen.html
    while not screen.table.game.over:
        act(screen, rng)
    finished = screen.record
    press(screen, onward)
    reloaded = show(ColorAddictTable(**options))
    assert "Review the last game" in reloaded.html
    press(reloaded, "review")
    assert saves.recall(TOKEN, "review")["record"] == finished


def test_bots_play_on_when_the_clock_is_put_back(hasty, monkeypatch):
    async def session():
        screen, real = show(BooksTable(seed=1)), time.time
        take_a_turn(screen)
        monkeypatch.setattr(time, "time", lambda: real() - 3600)
        await until(lambda: screen.my_move)
        take_a_turn(screen)
        screen.close()
        reloaded = show(BooksTable(seed=1))
        await until(lambda: reloaded.my_move)

    asyncio.run(session())


def test_a_racers_lost_second_stays_a_second_when_the_clock_is_put_back(monkeypatch):
    screen = show(ColorAddictTable(players=2, level="experienced", jokers=0, seed=2))
    press(screen, "pause", False)
    wrong = next(card for card in screen.view.hand if not card.fits(screen.view.to_match))
    assert "That costs a second" in press(screen, "try", [f"play {wrong}", 0])
    wall, steady = time.time, time.monotonic
    monkeypatch.setattr(time, "time", lambda: wall() - 3600)
    monkeypatch.setattr(time, "monotonic", lambda: steady() + 1.1)
    assert "That costs a second" in press(screen, "try", [f"play {wrong}", 0])


def test_one_tap_gives_more_stealing_and_a_match_has_its_length():
    screen = show(BooksTable(players=2))
    assert "50 points take about 25 rounds" in press(screen, "settings", True)
    assert "10 points take about 5 rounds" in press(screen, "choose", ["length", 10])
    assert screen.html.index("Stealing") < screen.html.index("House rules")
    press(screen, "choose", ["stealing", "more"])
    press(screen, "deal")
    assert (screen.view.sequence, list(screen.view.colour_cards)) == ("time", ["red", "yellow", "blue"])
