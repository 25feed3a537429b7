"""Two children do one lesson in one browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import serious_findings, settle
from tests.browser.siblings import hand_in, open_lesson, sign, take_turns


@pytest.mark.parametrize("language", ["en", "fr"])
def test_two_children_take_turns(visit, language):
    page = visit("04-overlap", language, size="phone")
    take_turns(page)
    expect(page.locator("[data-whose]")).to_be_focused()
    page.locator("details:has([data-submit=hand_in]) > summary").click()
    page.locator(".cl-whose summary").click()
    sign(page, "hand_in", "Maximilienne-Alexandrine")
    assert not serious_findings(page)


def test_a_lesson_done_under_the_other_name_is_handed_in_by_who_did_it(visit):
    page = visit("04-overlap", size="phone")
    open_lesson(page)
    hand_in(page, "Tom")
    page.goto(page.url.replace("04-overlap", "07-colour-match"))
    open_lesson(page)
    sign(page, "hand_in", "Ann")
    with page.expect_download():
        page.get_by_role("button", name="I did this lesson").click()
    expect(page.get_by_text("Look for Ann-07-colour-match.json")).to_be_in_viewport()


def test_a_second_tab_stays_with_its_child(visit):
    page = visit("04-overlap")
    open_lesson(page)
    hand_in(page, "Tom")
    second = page.context.new_page()
    second.goto(page.url.replace("04-overlap", "07-colour-match"))
    settle(second)
    page.locator(".cl-whose summary").click()
    sign(page, "somebody_else", "Ann")
    open_lesson(second)
    assert hand_in(second, "Tom")["guess"]
    second.reload()
    expect(second.get_by_text("This is Ann’s work.")).to_be_visible()
    expect(second.locator("[data-do=predict]").first).to_be_enabled()


def test_the_home_page_shows_what_the_child_at_work_has_done(visit, server):
    page = visit("04-overlap")
    untouched = page.request.get(server.url).text()
    open_lesson(page)
    hand_in(page, "Tom")
    assert page.request.get(server.url).text() != untouched
    page.locator(".cl-whose summary").click()
    sign(page, "somebody_else", "Ann")
    assert page.request.get(server.url).text() == untouched
