import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from cardlib.play.stored import StoredTable
from cardlib.storage.database import database
from tests.browser.harness import serious_findings, settle
from tests.browser.playing import deal, hand, make_move, next_press, play_to_the_end

IN_SIGHT = """cards => cards.every(card => {
    const {x, y, width, height} = card.getBoundingClientRect();
    return [0.2, 0.8].every(part => card.contains(document.elementFromPoint(x + width / 2, y + height * part)));
})"""


def test_color_addict_from_the_home_page_to_the_end(visit, server):
    page = visit()
    page.goto(server.url)
    assert serious_findings(page) == []
    page.get_by_role("link", name="Color Addict").click()
    expect(page.locator("button[data-card]")).to_have_count(3)
    assert serious_findings(page) == []
    deal(page, players=2, colours=4, jokers=5, pace="quick")
    play_to_the_end(page)
    expect(page.locator(".cl-result h3")).to_have_text(re.compile("win|tie"))
    assert serious_findings(page) == []
    result = page.locator(".cl-result h3").inner_text()
    page.get_by_role("button", name="Review the game").click()
    expect(page.locator("h2", has_text=result)).to_be_visible()
    page.get_by_role("link", name="Back to the table").click()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("button[data-card]")).to_have_count(3)


def test_books_to_the_end_round_one_phone_in_french(visit, server):
    page = visit(size="phone", locale="fr-FR", color_scheme="dark")
    page.goto(server.url)
    page.get_by_role("link", name="Books").click()
    expect(page.locator("button[data-card]")).to_have_count(10)
    assert serious_findings(page) == []
    deal(page, players=4, people=4, packs=1, colours=3, length=5)
    assert hand(page) == []
    play_to_the_end(page)
    expect(page.get_by_role("group", name="Feuille de score")).to_contain_text("Total")
    assert serious_findings(page) == []


def test_a_race_can_be_paused_and_is_run_to_its_end(visit):
    page = visit("color-addict", size="projector")
    deal(page, level="experienced", players=4, colours=4, jokers=10, pace="quick")
    page.get_by_role("button", name="Start the race").click()
    expect(page.locator(".cl-log")).to_contain_text(re.compile("Fox|Owl|Otter"))
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Go on")).to_be_focused()
    page.keyboard.press("Enter")
    play_to_the_end(page)
    expect(page.locator(".cl-result h3")).to_have_text(re.compile("win|tie"))


def test_the_keyboard_plays_and_moves_are_announced(visit):
    page = visit("books")
    while page.evaluate("document.activeElement.ariaKeyShortcuts") != "t":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-new]").last).to_be_visible()
    expect(page.locator("[role=status]").filter(has_text="Now discard one card.")).to_be_attached()
    taken = page.evaluate("document.activeElement.dataset.card")
    page.keyboard.press("ArrowRight")
    chosen = page.evaluate("document.activeElement.dataset.card")
    assert taken and chosen and chosen != taken
    page.keyboard.press("Space")
    expect(page.locator(f"[data-card='{chosen}']")).to_have_count(0)
    assert page.evaluate("!!document.activeElement.closest('.cl-baize')")


@pytest.mark.parametrize("game", ["books", "color-addict"])
def test_the_arrows_reach_the_hand_from_anywhere(visit, game):
    page = visit(game)
    cards = page.locator("button[data-card]")
    for place in range(2):
        page.keyboard.press("ArrowRight")
        expect(cards.nth(place)).to_be_focused(timeout=1000)
    page.get_by_role("button", name="Hint").press("ArrowLeft")
    expect(cards.last).to_be_focused(timeout=1000)


def test_a_joker_asks_for_its_colour_on_a_phone(visit):
    page = visit("color-addict", size="phone")
    deal(page, players=2, jokers=20)
    while "joker" not in hand(page):
        deal(page)
    page.locator("[data-card=joker]").first.click()
    expect(page.get_by_text("Which colour is your joker?")).to_be_visible()
    assert serious_findings(page) == []
    assert page.locator("[data-card]").evaluate_all(IN_SIGHT)
    page.get_by_role("button", name="green", exact=True).click()
    expect(page.locator(".cl-log")).to_contain_text("You play a joker and name green")


def test_the_seats_stay_in_one_row_however_many_books_they_have(visit):
    page = visit("books")
    deal(page, players=5)
    books = "<i class=cl-book>7</i>" * 4
    page.locator(".cl-seat .cl-laid").evaluate_all("(all, books) => all.forEach(e => e.innerHTML = books)", books)
    for width in (1280, 1024, 360):
        page.set_viewport_size({"width": width, "height": 720})
        seats = [seat.bounding_box() for seat in page.locator(".cl-seat").all()]
        assert len(seats) == 4 and all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(seats))
        assert seats[0]["x"] >= 0 and seats[-1]["x"] + seats[-1]["width"] <= width


def test_inks_have_symbols_and_can_be_named_in_words(visit):
    page = visit("color-addict", "fr")
    deal(page, jokers=0)
    card = page.locator("button[data-card]").first
    expect(card.locator(".cl-symbol")).to_be_visible()
    expect(card.locator(".cl-ink-name")).to_be_hidden()
    page.get_by_label("Noms des encres").check()
    page.reload()
    expect(card.locator(".cl-ink-name")).to_be_visible()
    expect(card).to_contain_text(re.compile("(ROUGE|BLEU|JAUNE|VERT|ORANGE|VIOLET|ROSE|MARRON|GRIS|NOIR).*encre"))


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("game", "maker"), [("books", "Judie C. Snelson"), ("color-addict", "Ducale")])
def test_the_rules_pages(visit, server, game, maker, language):
    page = visit(size="phone")
    page.goto(f"{server.url}voila/render/{language}/rules/{game}.md")
    expect(page.locator("article")).to_contain_text(maker)
    assert page.locator("h2").count() == 2 and page.locator("svg.cl-card").count() >= 5
    play = page.locator("article").get_by_role("link", name=re.compile("^(Play|Jouer)"))
    expect(play).to_have_attribute("href", f"/voila/render/{language}/{game}.ipynb?deal=1")
    assert serious_findings(page) == []


def test_no_hidden_card_or_seed_goes_down_the_websocket(visit, server, monkeypatch):
    page, received = visit(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame))))
    received.append(page.goto(server.notebook("books")).text())
    settle(page)
    make_move(page)
    next_press(page)
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    table = StoredTable.open(database().rows("SELECT max(id) FROM tables")[0][0])
    game, text = table.game, "".join(received)
    seen = {card for event in game.view(0).events for card in event.cards}
    assert all(card.name in text for card in game.hands[0])
    assert not [card for card in {*game.hands[1], *game.hands[2], *game.pile} - seen if card.name in text]
    assert table.setup.seed not in text and game.seed not in text


def test_a_score_sheet_for_six_fits_a_phone(visit, server):
    page = visit(size="phone")
    page.goto(server.notebook("books", "fr"))
    settle(page)
    deal(page, players=6, length=5)
    assert page.locator(".cl-sheet").evaluate("sheet => sheet.clientWidth && sheet.scrollWidth <= sheet.clientWidth")
