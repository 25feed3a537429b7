"""Doing a lesson and handing it in, in a browser that two children share."""

import json

from playwright.sync_api import expect

from tests.browser.harness import settle


def open_lesson(page):
    for action in ("predict", "reveal"):
        page.locator(f".cl-ready [data-do={action}]").first.click()
        settle(page)
    page.locator("details:has([data-submit=hand_in]) > summary").click()


def sign(page, action, name):
    box = page.locator(f"[data-submit={action}] input")
    box.fill(name)
    box.press("Enter")
    settle(page)


def hand_in(page, name):
    with page.expect_download() as saved:
        sign(page, "hand_in", name)
    return json.loads(saved.value.path().read_bytes())


def take_turns(page):
    """On lesson 4, wherever it runs."""
    header, sentence = page.locator(".cl-lesson-header .cl-whose > p"), page.locator("textarea").last
    open_lesson(page)
    sentence.fill("Tom thinks")
    page.locator("form:has(textarea) button").last.click()
    settle(page)
    toms = hand_in(page, "Tom")
    expect(header).to_contain_text("Tom")

    sign(page, "hand_in", "Ann")
    expect(page.locator("[data-do=explain_name]").last).to_be_in_viewport()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(header).to_contain_text("Ann")
    expect(header).to_be_in_viewport()
    open_lesson(page)
    expect(sentence).to_have_value("")
    anns = hand_in(page, "Ann")
    assert toms["pieces"] and not anns["pieces"] and toms["origin"] != anns["origin"]

    page.locator(".cl-whose summary").first.click()
    page.locator("[data-do=somebody_else]").first.click()
    expect(header).to_contain_text("Tom")
    expect(sentence).to_have_value("Tom thinks")
