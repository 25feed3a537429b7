from playwright.sync_api import expect

from cardlib import exercises
from tests.browser.answering import click, solve
from tests.browser.harness import serious_findings, settle


def test_practice_marks_an_answer_and_keeps_the_next_question_over_a_reload(visit):
    page = visit("practice", size="phone", color_scheme="dark")
    assert not serious_findings(page)
    click(page.get_by_role("button", name="7", exact=True))
    click(page.get_by_role("button", name="Choose for me"))
    expect(page.get_by_text("It starts a new skill.")).to_be_visible()
    page.goto(f"{page.url}?lesson=1")
    settle(page)
    solve(page.locator(".cl-part"), exercises.lesson(1))
    assert not serious_findings(page)
    click(page.get_by_role("button", name="Next question"))
    asked = page.locator("[data-kind]").get_attribute("data-key")
    page.reload()
    settle(page)
    expect(page.locator("[data-kind]")).to_have_attribute("data-key", asked)


def test_the_answer_box_shows_a_whole_formula_on_a_phone(visit):
    page = visit(exercises.lesson(10).name, size="phone")
    click(page.locator("[data-do=predict]").first)
    click(page.locator("[data-do=reveal]"))
    box = page.locator("[data-part=questions] input[name=entry]").first
    box.fill("C(9,2)*C(5,3)/C(14,5)")
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
