"""After a reload or a break, a pupil is where they were, with all that they had typed."""

from playwright.sync_api import expect

from cardlib.storage import saves
from tests.browser.harness import Server, settle, wait_until
from tests.browser.sitting import tap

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
