"""A pupil works through each lesson in a real browser: odd ones in English, even ones in French."""

from playwright.sync_api import expect

from cardlib import exercises
from tests.browser.answering import RAW_LATEX, click, solve
from tests.browser.harness import serious_findings, settle
from tests.course.lessons import every_lesson


@every_lesson
def test_a_pupil_works_through(visit, number):
    lesson, language = exercises.lesson(number), "en" if number % 2 else "fr"
    page = visit(lesson.name, language, size="phone" if number % 3 == 1 else "tablet", reduced_motion="reduce")
    page.wait_for_function("[...document.querySelectorAll('.cl-live')].every(cell => cell.querySelector('.cl-ready'))")
    settle(page)
    reveal, questions = page.locator("[data-part=reveal]"), page.locator("[data-part=questions]")
    expect(reveal).to_be_hidden()
    click(page.locator("[data-part=prediction] [data-do=predict]").first)
    if lesson.experiment().run:
        click(page.locator("[data-part=experiment] [data-do=run]").nth(1))
    expect(questions.first).to_be_hidden()
    click(reveal.locator("[data-do=reveal]"))
    for panel in questions.all():
        solve(panel, lesson, language)
        while (onward := panel.locator(".cl-main[data-do=open]")).count():
            click(onward)
            solve(panel, lesson, language)
    assert page.locator(".cl-lesson-header .cl-done").count() == (3 if lesson.experiment().run else 2)
    assert not page.locator(".cl-notice").count()
    page.wait_for_function(f"!/{RAW_LATEX}/.test(document.querySelector('#cl-cells').innerText)", timeout=15_000)
    assert not serious_findings(page)
