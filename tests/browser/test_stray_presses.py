"""A press that was meant for a move shows no rival's hand and leaves no result. No timer helps these pages."""

import math
import secrets
import time

import pytest
from playwright.sync_api import expect

from cardlib.play.screens import settings
from cardlib.play.stored import StoredTable
from cardlib.play.table import Table
from cardlib.storage import saves
from tests.browser.harness import settle
from tests.browser.playing import hand, next_press

WINDOWS = [(360, 740), (740, 360), (1024, 690)]
MOVES = "[data-do=move], [data-do=try], [data-do=cover]"
# The points of the window, on a fine grid, at which a press would make a move or hide a hand.
MOVE_POINTS = """(moves) => {
    const points = [];
    for (const control of document.querySelectorAll(moves)) {
        const {left, right, top, bottom} = control.getBoundingClientRect();
        for (let y = top + 1; y < bottom; y += 4) for (const x of [left + 6, (left + right) / 2, right - 6]) {
            if (control.contains(document.elementFromPoint(x, y))) points.push([x, y]);
        }
    }
    return points;
}"""


@pytest.fixture
def sit_at(visit, server, monkeypatch):
    """Opens a game with these settings. With `last_move`, only the people's last move and the bots' are left."""
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))

    def open_table(game, last_move=False, **chosen):
        chosen = {**settings.usual(game), "players": 2, **chosen}
        table, token = StoredTable.create(settings.setup(game, chosen)), secrets.token_hex(16)
        saves.keep(token, f"table:{game}:{{}}", {"table": table.id, "settings": chosen})
        page = visit(has_touch=True, reduced_motion="reduce", viewport={"width": 1024, "height": 690})
        page.last_move = play_up_to_the_last_move(table) if last_move else None
        page.add_init_script(f"localStorage['cardlib:token'] = '{token}'")
        page.goto(server.notebook(game))
        settle(page)
        page.set_default_timeout(10_000)
        return page

    return open_table


def play_up_to_the_last_move(table):
    """Gives the last move that a person makes, and leaves the table just before it."""
    rehearsal, entries = Table(table.setup), []
    while not rehearsal.game.over:
        entries.append(rehearsal.automatic(rehearsal.game.turn, time.time()))
        rehearsal.judge(entries[-1])
    last = max(place for place, entry in enumerate(entries) if entry.player in table.people)
    for entry in entries[:last]:
        table.submit(entry)
    return entries[last].action


def resize(page, window):
    width, height = window
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("scrollTo(0, 0)")


def show_button(page):
    return page.get_by_role("button", name="Show my hand")


def show_hand(page):
    show_button(page).click()
    settle(page)


def distance(points, control):
    """From the nearest of these points to a control, in pixels."""
    box = control.bounding_box()
    left, top, right, bottom = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    return min((max(left - x, x - right, top - y, y - bottom) for x, y in points), default=math.inf)


def end_turn_unscrolled(page, scroll):
    """Plays a turn, and gives each point at which a move could be pressed just before its end."""
    while not show_button(page).count():
        control = page.locator(next_press(page)).first
        control.evaluate(scroll)
        points = page.evaluate(MOVE_POINTS, MOVES)
        control.evaluate("control => control.click()")
        settle(page)
    return points


@pytest.mark.parametrize("game", ["books", "color-addict"])
def test_show_my_hand_comes_up_in_sight_and_far_from_every_move_at_any_size_and_scroll(sit_at, game):
    page = sit_at(game, people=2, seed=1)
    page.get_by_label("Show the odds").check()  # the page then shrinks most when a hand is hidden
    for window in WINDOWS:
        resize(page, window)
        for scroll in ("control => scrollTo(0, 0)", "control => scrollBy(0, control.getBoundingClientRect().top - 20)"):
            show_hand(page)
            points = end_turn_unscrolled(page, scroll)
            assert distance(points, show_button(page)) >= 36, (window, scroll)
            expect(show_button(page)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("game", "seed"), [("books", 2), ("color-addict", 6)])
def test_hide_my_hand_tapped_again_and_again_shows_no_hand(sit_at, game, seed):
    page = sit_at(game, people=2, seed=seed)
    show_hand(page)
    page.keyboard.press("d")  # an ace, or a draw when nothing fits, ends the turn
    box = page.get_by_role("button", name="Hide my hand").bounding_box()
    for across, down in ((0.2, 0.5), (0.2, 0.5), (0.1, 0.9), (0.9, 0.1)):
        page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] * down)
        settle(page)
        assert hand(page) == []


@pytest.mark.parametrize("game", ["books", "color-addict"])
def test_no_key_that_plays_shows_the_next_hand_but_tab_and_its_own_key_do(sit_at, game):
    page = sit_at(game, people=2, seed=1)
    show_hand(page)
    for key in ("Space", "Enter"):
        while not show_button(page).count():
            page.locator(next_press(page)).first.press(key)
            settle(page)
        for stray in (key, key, "ArrowRight", key, "d", "t", "1"):
            page.keyboard.down(stray)
            page.keyboard.down(stray)  # held
            page.keyboard.up(stray)
            settle(page)
            assert hand(page) == [], stray
        for deliberate in ["Tab", "Enter"] if key == "Space" else ["l"]:
            page.keyboard.press(deliberate)
        expect(page.locator("[data-card]").first).to_be_visible()


@pytest.mark.parametrize(
    ("game", "chosen", "window"),
    [("color-addict", {"level": "beginner", "seed": 0}, (740, 360)), ("books", {"seed": 3}, (1024, 690))],
    ids=["color-addict", "books"],
)
def test_a_key_or_a_tap_meant_for_a_card_leaves_a_bots_win_on_screen(sit_at, game, chosen, window):
    page = sit_at(game, last_move=True, pace="quick", **chosen)
    resize(page, window)
    card = page.locator(f"[data-card='{page.last_move.split()[1]}']")
    card.focus()
    points = page.evaluate(MOVE_POINTS, MOVES)
    card.press("Enter")
    headline = page.get_by_role("heading", name="Fox wins!")
    expect(headline).to_be_visible()
    gap = distance(points, page.get_by_role("button", name="Play again"))
    for key in ("Enter", "Space"):
        page.keyboard.press(key)
        settle(page)
        assert headline.count() == 1
    assert gap >= 24
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Play again")).to_be_focused()


def test_a_steal_that_ends_the_game_is_not_where_play_again_comes_up(sit_at):
    page = sit_at("books", last_move=True, people=2, seed=8)
    show_hand(page)
    points = {}
    for window in WINDOWS:
        resize(page, window)
        points[window] = page.evaluate(MOVE_POINTS, MOVES)
    page.get_by_role("button", name="Steal from").click()
    for window in WINDOWS:
        resize(page, window)
        assert distance(points[window], page.get_by_role("button", name="Play again")) >= 24, window
