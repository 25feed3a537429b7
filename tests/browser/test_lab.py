import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.harness import Server, serious_findings, settle


def test_build_a_question_on_a_phone_deal_it_and_reopen_its_link(visit):
    page = visit("lab", size="phone")
    lab = page.locator(".cl-lab")

    def tap(*names):
        for name in names:
            lab.get_by_role("button", name=name, exact=True).first.click()
            settle(page)

    tap(
        "a card that fits ORANGE in blue ink",
        "Jokers",
        "2",
        "one card",
        "3",
        "+ given",
        "Fits a card",
        "RED in red ink",
    )
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(lab.locator(".cl-lab-fraction")).to_have_text("305/11218")
    expect(lab.locator(".cl-lab-glance")).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile(r"[?&]event=atleast\+2\+joker"))
    tap("Deal ×1,000")
    expect(lab.locator(".cl-lab-tally")).to_contain_text("of 1,000 goes had what is given")
    with page.expect_download() as download:
        tap("Download the data")
    assert "305/11218" in Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert not serious_findings(page)
    with page.expect_navigation():
        lab.get_by_role("link", name="Link to this question").click()
    settle(page)
    expect(lab.locator(".cl-lab-fraction")).to_have_text("305/11218")
    tap("All one suit?")
    expect(lab.get_by_role("heading", level=2)).to_be_in_viewport()


def test_a_spinner_is_dragged_into_shape_typed_in_and_spun(visit):
    page = visit("lab")
    page.get_by_role("button", name="Spin twice").click()
    settle(page)
    page.locator("[data-part=pile]").click()
    page.fill("[name=name1]", "nothing")
    handle = page.locator("[data-turn]").first
    handle.hover()
    pivot = page.locator("[data-pivot]").bounding_box()
    page.mouse.down()
    page.mouse.move(pivot["x"] + 200, pivot["y"])
    page.mouse.up()
    expect(page.locator("[name=weight0]")).to_have_value("0.25")
    page.fill("[name=name0]", "a prize")
    page.keyboard.press("Enter")
    expect(page.locator(".cl-lab-sentence")).to_contain_text("“a prize”: 0.25; “nothing”: 0.55")
    page.get_by_role("button", name="Spin ×1", exact=True).click()
    expect(page.locator(".cl-lab-moves .cl-arrow")).to_have_css("animation-name", "cl-lab-spun")
    assert not serious_findings(page)


def test_what_is_typed_counts_whatever_is_pressed_next(visit):
    own = "own=rain*0.3,dry*0.7&then=rain:late*0.4,early*0.6;dry:late*0.1,early*0.9"
    page = visit("lab")
    page.goto(f"{page.url.partition('?')[0]}?pile=own&{own}&event=second+cards:late")
    settle(page)
    page.locator("[data-part=then]").first.click()
    late, early, answer = (page.locator(it) for it in ("[name=weight0]", "[name=weight1]", ".cl-lab-fraction"))
    for branch, (one, other) in enumerate([("0.5", "0.6"), ("0.2", "0.8")]):
        late.nth(branch).fill(one)
        early.nth(branch).fill(other)
    page.get_by_role("button", name="Use these").last.click()
    expect(page.locator(".cl-notice")).to_contain_text("add up to")
    early.first.fill("0.5")
    page.get_by_role("button", name="Use these").first.click()
    expect(answer).to_have_text("29/100")
    late.first.fill("0.9")
    page.get_by_role("button", name="Done").click()
    expect(page.locator(".cl-notice")).to_contain_text("add up to")
    expect(late.first).to_be_focused()
    expect(late.first).to_have_value("0.9")
    page.get_by_role("button", name="Undo my typing").first.click()
    expect(late.first).to_have_value("0.5")
    expect(page.locator(".cl-notice")).to_have_count(0)
    late.first.fill("0.9")
    early.first.fill("0.1")
    page.get_by_role("button", name="Done").click()
    expect(answer).to_have_text("41/100")
    expect(late).to_have_count(0)
    page.locator("[data-part=then]").first.click()
    late.first.fill("0.8")
    early.first.fill("0.2")
    page.get_by_role("button", name="Undo my typing").last.click()
    expect(answer).to_have_text("19/50")
    late.last.fill("0.3")
    early.last.fill("0.7")
    page.get_by_role("link", name="Français").click()
    page.wait_for_url("**/fr/lab.ipynb*")
    expect(answer).to_have_text("9/20")


def test_typing_and_the_open_part_outlive_a_reload_and_a_restart(visit, tmp_path):
    bus = (
        "lab?pile=own&own=rain*0.3,dry*0.7&then=rain:late*0.4,early*0.6;dry:late*0.1,early*0.9&event=second+cards:late"
    )
    with Server(tmp_path) as first:
        page = visit(bus, on=first)
        page.locator("[data-part=then]").first.click()
        dry, answer = page.get_by_role("form", name="After “dry”"), page.locator(".cl-lab-fraction")
        dry.locator("[name=weight0]").fill("0.2")
        page.reload()
        expect(dry.locator("[name=weight0]")).to_have_value("0.2")
        dry.locator("[name=weight1]").fill("0.7")
        kernel = page.locator("[data-kernel]").get_attribute("data-kernel")
    with Server(tmp_path, port=first.port):
        expect(page.locator("[data-kernel]")).not_to_have_attribute("data-kernel", kernel)
        settle(page)
        expect(dry.locator("[name=weight1]")).to_have_value("0.7")
        page.get_by_role("button", name="Done").click()
        expect(page.locator(".cl-notice")).to_contain_text("After “dry”: These chances add up to 0.9")
        dry.locator("[name=weight1]").fill("0.8")
        page.keyboard.press("Enter")
        expect(answer).to_have_text("13/50")
        page.get_by_role("button", name="Undo", exact=True).click()
        expect(answer).to_have_text("19/100")
        page.reload()
        settle(page)
        expect(dry.locator("[name=weight0]")).to_have_value("0.1")
        assert "open" not in page.get_by_role("link", name="Link to this question").get_attribute("href")
        page.get_by_role("button", name="Done").click()
        expect(page).not_to_have_url(re.compile("open="))
