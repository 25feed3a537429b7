"""A lesson from its opening game to the reveal, and calling the odds, in a browser."""

import pytest
from playwright.sync_api import expect

import cardlib
from cardlib.classroom import classes, erasure
from tests.browser.harness import Server, new_page, serious_findings, settle
from tests.browser.playing import make_move, next_press
from tests.browser.sitting import join
from tests.classroom.clients import teacher_link
from tests.play import recount


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("own-games"), "--share") as started:
        yield started
    assert not started.take_faults()


@pytest.fixture
def pages(browser, running, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(running.data))
    opened = [new_page(browser, size) for size in ("phone", "projector")]
    yield opened
    for page in opened:
        page.context.close()
        assert not page.problems


def test_a_pupils_stuck_turns_reach_their_lesson_and_the_projector(pages, running):
    (pupil, board), group = pages, classes.create("5B")
    join(pupil, running, group, "Sam")
    board.request.get(teacher_link(running), max_redirects=0)
    board.goto(running.notebook("projector"))
    group.open("05-getting-stuck")
    pupil.click("[data-part=opening] [data-do=play]")
    for _move in range(3):
        make_move(pupil)
    next_press(pupil)
    assert serious_findings(pupil) == []
    pupil.reload()
    pupil.get_by_role("button", name="Stop here").click()
    [record] = cardlib.saved_games("color-addict", "5B")
    stuck, turns = recount.stuck_turns(record, 0)
    expect(pupil.locator("[data-part=opening]")).to_contain_text(f"You were stuck on {stuck} of your {turns} turns.")
    expect(board.locator("[data-count='stuck turns']")).to_contain_text(f"{stuck} of {turns}")
    assert serious_findings(pupil) + serious_findings(board) == []

    pupil.locator("[data-do=predict]").first.click()
    board.get_by_role("button", name="Reveal the answer").click()
    pupil.click("[data-do=reveal]")
    expect(pupil.locator("[data-part=games]")).to_contain_text("The exact chance for each: 19.9%")
    erasure.erase_class(group)


def test_a_call_is_made_on_the_slider_by_keyboard(pages, running):
    page = pages[0]
    page.goto(running.notebook("books"))
    settle(page)
    page.get_by_label("Call the odds").check()
    while not page.locator("[data-call=asked]").count():  # a hand with a book in it is asked nothing
        page.click("[data-do=settings]")
        page.locator("[data-do=deal]").last.click()
        settle(page)
    assert serious_findings(page) == []
    page.get_by_role("button", name="Slider").click()
    page.get_by_role("slider").press("ArrowRight")
    page.get_by_role("button", name="Call it").press("Enter")
    expect(page.locator("[data-call=waiting]")).to_contain_text("Your call: 60%.")
    page.keyboard.press("d")
    expect(page.locator("[data-call=settled]")).to_contain_text("The exact chance was")
    assert serious_findings(page) == []
