"""The home page's route, a lesson in sections, and the board, as people meet them."""

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes
from tests.browser.answering import click
from tests.browser.harness import Server, serious_findings, settle
from tests.classroom.clients import teacher_link


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("unit"), "--share") as running:
        yield running


def go_on(page, to):
    page.wait_for_timeout(550)  # a quicker press is a second tap
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#cl-where select")).to_have_value(str(to))


def test_a_pupil_alone_picks_an_age_and_reads_a_lesson_a_section_at_a_time(visit, server):
    page = visit(size="phone", in_sections=True)
    page.goto(server.url)
    expect(page.locator("#cl-next")).to_be_hidden()
    page.get_by_role("button", name="13", exact=True).click()
    assert page.locator("#cl-route > li").evaluate_all("all => all.map(it => it.dataset.lesson)")[:3] == [
        "4",
        "5",
        "19",
    ]
    expect(page.get_by_role("link", name="Does this card fit?")).to_be_hidden()
    assert not serious_findings(page)
    page.locator("#cl-next a").click()
    settle(page)
    expect(page.get_by_role("button", name="Go on")).to_be_hidden()
    click(page.locator("[data-do=predict]").first)
    expect(page.locator("[data-do=run]").first).to_be_hidden()
    go_on(page, 2)
    expect(page.locator("[data-part=prediction]")).to_be_hidden()
    click(page.locator("[data-do=run]").first)
    go_on(page, 3)
    go_on(page, 4)
    expect(page.get_by_role("button", name="Go on")).to_be_hidden()
    click(page.locator("[data-do=reveal]"))
    go_on(page, 5)
    go_on(page, 6)
    page.reload()
    card, hoops = page.locator(".cl-venn-next [data-drag]"), page.locator(".cl-region")
    expect(card).to_be_visible()
    page.set_viewport_size({"width": 800, "height": 1200})
    for hoop in hoops.all():
        card.drag_to(hoop)
        settle(page)
    assert hoops.locator(".cl-card").count() >= 1
    assert not serious_findings(page)
    page.locator("#cl-where select").select_option("whole")
    expect(page.locator("[data-part=prediction]")).to_be_visible()
    expect(page.locator("a[rel=next]")).to_have_attribute("href", "05-getting-stuck.ipynb")
    page.goto(server.url)
    expect(page.locator("#cl-next")).to_contain_text("Carry on with")


def test_the_teacher_holds_the_class_asks_everyone_and_builds_a_tree_on_the_board(visit, shared, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(shared.data))
    group = classes.create("9B")
    teacher, pupil = visit(on=shared), visit(on=shared, size="phone", in_sections=True)
    teacher.goto(teacher_link(shared))
    teacher.get_by_label("Route").select_option("13-16-three")
    with teacher.expect_popup() as popup:
        teacher.get_by_role("link", name="Open the projector").click()
    projector = popup.value
    pupil.goto(f"{shared.url}join/{group.code}")
    pupil.locator("input[name=name]").fill("Zoë")
    pupil.keyboard.press("Enter")
    teacher.get_by_role("button", name="Will my colour card match hers?").click()
    teacher.get_by_label("Pupils may go as far as").select_option("1")
    click(pupil.locator("[data-do=predict]").first)
    expect(pupil.get_by_text("Wait here.")).to_be_visible()
    expect(pupil.get_by_role("button", name="Go on")).to_be_hidden()
    teacher.get_by_label("Pupils may go as far as").select_option("0")
    go_on(pupil, 2)

    teacher.get_by_role("button", name="Board").click()
    teacher.get_by_role("button", name="Label a tree").click()
    teacher.get_by_role("button", name="4/7", exact=True).drag_to(teacher.locator("[data-drop]").first)
    expect(projector.locator(".cl-l7-placed")).to_have_text("4/7")
    projector.get_by_role("button", name="3/7", exact=True).press("Enter")
    settle(projector)
    projector.get_by_role("button", name="blue, ?", exact=True).press("Enter")
    expect(teacher.locator(".cl-l7-placed")).to_have_text(["4/7", "3/7"])
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight + 1")
    width = projector.locator("[data-fit]").bounding_box()["width"]
    projector.reload()
    settle(projector)
    assert projector.locator("[data-fit]").bounding_box()["width"] == pytest.approx(width, rel=0.05)

    teacher.get_by_role("button", name="Lab", exact=True).click()
    teacher.get_by_role("button", name="Spin twice").click()
    projector.locator("[data-part=pile]", has_text="spinner").click()
    expect(projector.locator("[name=name0]")).to_be_visible()
    teacher.locator("[name=name0]").fill("a prize")
    projector.locator("[data-part=deal]").click()
    expect(teacher.locator("[name=name0]")).to_have_count(0)
    teacher.locator("[data-part=pile]").click()
    expect(teacher.locator("[name=name0]")).to_have_value("a prize")
    projector.locator("[name=name1]").fill("nothing")
    teacher.get_by_role("button", name="Use these").click()
    expect(projector.locator(".cl-lab-sentence")).to_contain_text("a prize")
    expect(projector.locator("[name=name1]")).to_have_value("nothing")
    teacher.locator("[name=weight2]").fill("9")
    projector.locator("[name=name0]").fill("")
    projector.locator("[name=weight1]").fill("0.8")
    projector.get_by_role("button", name="Use these").click()
    expect(teacher.locator("[name=weight1]")).to_have_value("9")
    for label in ("Pause all screens", "Let everyone go on"):
        teacher.get_by_role("button", name=label).click()

    teacher.get_by_role("button", name="Ask everyone").first.click()
    pupil.locator("[data-submit=type] input[name=entry]:visible").fill("1/977")
    pupil.get_by_role("button", name="Send").click()
    expect(projector.get_by_text("Answers in: 1 of 1")).to_be_visible()
    teacher.get_by_role("button", name="Show the answers").click()
    expect(projector.locator("[data-spread]")).to_contain_text("another answer")
    expect(pupil.get_by_text("Not this time.")).to_be_visible()
    for page in (teacher, projector, pupil):
        assert not serious_findings(page)
    teacher.get_by_role("button", name="Finish, and send everyone back").click()
    expect(pupil.locator("#cl-where select")).to_have_value("2")
    pupil.goto(shared.url)
    expect(pupil.locator("#cl-route > li")).to_have_count(3)
    expect(pupil.get_by_text("How old are you?")).to_have_count(0)
