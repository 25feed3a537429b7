"""After a reload or a break, a pupil is where they were, with all that they had typed."""

import pytest
from playwright.sync_api import expect

from cardlib.classroom import attempts, classes, erasure, sets, versions
from cardlib.classroom.classes import Stage
from cardlib.classroom.sets import QuestionSet
from cardlib.storage import saves
from tests.browser.harness import Server, settle, wait_until
from tests.browser.sitting import join, tap

WHY = "Why is this not like rolling a die?"


def at_a_typed_question(page):
    """Lesson 7, past both gates. Gives the box of the first question that has one."""
    page.locator("[data-do=predict]").first.click()
    page.locator("[data-do=reveal]").click()
    questions = page.locator("[data-part=questions]").first
    box = questions.locator("input[name=entry]")
    for step in range(1, 6):
        questions.locator(f".cl-choices [data-value='{step}']").click()
        settle(page)
        if box.count():
            return box
    raise LookupError


def test_a_reload_and_a_change_of_language_keep_the_place_and_the_words(visit):
    page = visit("07-colour-match", size="phone")
    box = at_a_typed_question(page)
    page.get_by_label(WHY).press_sequentially("Because her card")
    box.press_sequentially("7/4")
    settle(page)
    top = box.bounding_box()["y"]
    page.reload()
    expect(box).to_have_value("7/4")
    expect(page.get_by_label(WHY)).to_have_value("Because her card")
    wait_until(lambda: abs(box.bounding_box()["y"] - top) < 3, 10)
    page.goto(page.url.replace("/en/", "/fr/"))
    expect(box).to_have_value("7/4")
    expect(page.locator("textarea")).to_have_value("Because her card")


def test_a_restart_reloads_nothing_and_loses_no_key(visit, tmp_path):
    with Server(tmp_path) as server:
        page = visit("07-colour-match", on=server)
        box = at_a_typed_question(page)
        box.press_sequentially("7/")
        settle(page)
        where = page.evaluate("window.untouched = true, scrollY")
    expect(page.get_by_text("The connection was lost")).to_be_visible()
    page.keyboard.type("4")
    with Server(tmp_path, port=server.port):
        expect(page.get_by_text("The connection was lost")).to_be_hidden()
        settle(page)
        page.keyboard.type("7")
        settle(page)
        expect(box).to_have_value("7/47")
        assert page.evaluate("window.untouched && scrollY") == where
        expect(page.locator("[data-part=reveal]")).to_have_count(1)
        page.reload()
        expect(box).to_have_value("7/47")


def type_unheard(page, field, text):
    """As when the Wi-Fi has gone, and the browser does not know yet."""
    page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    field.press_sequentially(text)


def test_what_never_arrived_is_sent_after_a_reload_unless_another_device_has_gone_on(visit, server, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    page = visit("07-colour-match")
    tap(page, "Less than 1 in 6")
    reason, token = page.locator("textarea"), page.evaluate("localStorage['cardlib:token']")
    type_unheard(page, reason, "One red")
    page.reload()
    expect(reason).to_have_value("One red")
    settle(page)
    assert saves.recall(token, "lesson07:draft:sentence:guess") == "One red"
    assert "One red" not in page.evaluate("JSON.stringify(localStorage)"), "the tablet may pass to somebody else"

    type_unheard(page, reason, " is")
    saves.keep(token, "lesson07:draft:sentence:guess", "Written elsewhere")
    page.reload()
    expect(reason).to_have_value("Written elsewhere")
    settle(page)
    assert saves.recall(token, "lesson07:draft:sentence:guess") == "Written elsewhere"


def test_a_slow_answer_undoes_no_key(visit):
    page = visit("07-colour-match")
    tap(page, "Less than 1 in 6")
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 120) };
    }""")
    page.locator("textarea").press_sequentially("A card is gone", delay=50)
    page.keyboard.press("Home")
    page.keyboard.type("So: ", delay=50)
    settle(page)
    expect(page.locator("textarea")).to_have_value("So: A card is gone")
    tap(page, "Save my reason")
    expect(page.locator("[data-part=explain]").get_by_text("✓ Saved.")).to_be_visible()


def test_a_key_in_an_old_tab_leaves_the_boxes_that_another_has_filled(visit):
    old = visit("07-colour-match")
    at_a_typed_question(old)
    steps, boxes = old.locator("[data-part=questions] .cl-choices button"), old.locator(".cl-boxes input")
    for step in steps.all():
        if not boxes.count():
            step.click()
            settle(old)
    new = old.context.new_page()
    new.goto(old.url)
    new.locator(".cl-boxes input").nth(1).press_sequentially("2/5")
    settle(new)
    boxes.first.press_sequentially("1/3")
    settle(old)
    new.reload()
    for page in (old, new):
        expect(page.locator(".cl-boxes input").nth(0)).to_have_value("1/3")
        expect(page.locator(".cl-boxes input").nth(1)).to_have_value("2/5")


@pytest.fixture
def in_class(visit, server, monkeypatch):
    """A class, and the phone of a pupil in it who has made a guess in lesson 7."""
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    group = classes.create("5B")
    group.open("07-colour-match")
    page = visit(size="phone")
    join(page, server, group, "Sam")
    page.wait_for_url("**/07-colour-match.ipynb")
    tap(page, "Less than 1 in 6")
    yield classes.find(group.id), page
    erasure.erase_class(group)


def test_a_reason_that_arrives_after_the_reveal_is_shown_and_does_not_count(in_class):
    group, page = in_class
    type_unheard(page, page.locator("textarea"), "One red is gone")
    group.show(Stage.ANSWER)
    for _load in range(2):
        page.reload()
        expect(page.get_by_label("not among your first thoughts")).to_have_value("One red is gone")
    assert "One red" not in page.evaluate("JSON.stringify(localStorage)")


def test_keys_that_go_on_through_the_reveal_press_nothing_and_scroll_nothing(in_class):
    group, page = in_class
    page.locator("textarea").press_sequentially("I think")
    settle(page)
    group.show(Stage.ANSWER)
    page.keyboard.type(" ")
    expect(page.get_by_label("You had typed this")).to_be_focused()
    scrolled = page.evaluate("scrollY")
    page.keyboard.type("it is not so likely", delay=50)
    settle(page)
    assert page.evaluate("scrollY") == scrolled
    expect(page.get_by_role("button", name="Save my reason")).to_be_visible()


def test_a_change_that_arrives_after_a_test_has_closed_is_shown_and_does_not_count(visit, tmp_path):
    group = classes.create("5B")
    given = versions.give(group.id, QuestionSet("Unit 1", [sets.item(*sets.kinds_of(["04-find-the-overlap"]))]))
    with Server(tmp_path, "--share") as server:
        page = visit(on=server, size="phone")
        join(page, server, group, "Sam")
        given.become("running")
        page.goto(server.notebook("test"))
        page.get_by_role("textbox").press_sequentially("1//")
        tap(page, "Finish")
        expect(page.locator("[data-draft] .cl-note")).to_be_in_viewport()
        page.get_by_role("textbox").fill("1")
        settle(page)
        type_unheard(page, page.get_by_role("textbox"), "2")
        given.become("closed")
        page.reload()
        expect(page.get_by_text("“12”, for question 1, arrived after the test was closed")).to_be_visible()
        assert attempts.of(given.id)[0].answers()[0].given == "1"
