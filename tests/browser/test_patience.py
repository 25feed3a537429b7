"""A page that is left alone holds still."""

from playwright.sync_api import expect

from tests.browser.harness import settle


def test_a_lesson_with_a_tally_is_not_reloaded(visit, server):
    page = visit()
    page.clock.install()
    page.goto(server.notebook("07-colour-match"))
    page.locator("[data-do=predict]").first.click()
    settle(page)
    page.get_by_label("Why did you guess that?").fill("Because one red")
    page.evaluate("window.untouched = true")
    for _step in range(30):
        page.clock.run_for(5000)
        page.wait_for_timeout(50)
    assert page.evaluate("window.untouched")
    expect(page.get_by_label("Why did you guess that?")).to_have_value("Because one red")
