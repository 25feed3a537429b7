from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import serious_findings, settle


def test_a_pupil_changes_a_rule_by_keyboard_downloads_it_and_reopens_the_link(visit):
    page = visit("lab?hgame=books&ha=3-1-6-8-table-out&hb=3-1-6-8-time-out", size="phone")
    page.get_by_role("link", name="Open these house rules").click()
    page.wait_for_url("**/house-rules.ipynb?*")
    settle(page)
    house = page.locator(".cl-house")
    compare = house.get_by_role("button", name="Play the games and compare")
    players = house.get_by_role("group", name="Rules B").get_by_role("slider").first
    players.press("ArrowRight")
    settle(page)
    expect(players).to_be_focused()
    expect(house.locator(".cl-house-results")).to_have_count(0)
    compare.press("Enter")
    expect(house.get_by_role("rowheader", name="Seat 3 wins")).to_be_visible()
    expect(house.get_by_role("button", name="Play 100,000 games")).to_be_visible()
    assert serious_findings(page) == []
    results = house.locator(".cl-house-results").text_content()

    with page.expect_download() as download:
        house.get_by_role("button", name="Estimates (CSV)").click()
    assert "B,4,2,6,8,One after another" in Path(download.value.path()).read_text(encoding="utf-8-sig")

    assert page.url.endswith(house.get_by_role("link", name="Link to this comparison").get_attribute("href"))
    page.reload()
    settle(page)
    compare.click()
    expect(house.locator(".cl-house-results")).to_have_text(results)
