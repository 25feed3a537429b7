"""A pupil works through each lesson in a real browser: odd ones in English, even ones in French."""

from playwright.sync_api import expect

from cardlib import exercises, locale
from cardlib.exercises import Choice, Fill, Number
from tests.browser.harness import serious_findings, settle
from tests.course.lessons import every_lesson, places, typed

RAW_LATEX = r"\$|\\[a-zA-Z(\[]"


def click(control):
    control.click()
    settle(control.page)


def solve(panel, lesson, language="en"):
    """Answer the pupil's first question of the kind that is on screen."""
    owner = panel.page.evaluate("localStorage.getItem('cardlib:token')")
    shown = panel.locator("[data-kind]").get_attribute("data-kind")
    with locale.speaking(language):
        question = next(kind for kind in lesson.kinds if kind.id == shown).draw(f"{owner}:0")
        if isinstance(question, Number):
            panel.locator("input[name=entry]").fill(typed(question))
            click(panel.locator("button[type=submit]"))
        elif isinstance(question, Fill):
            for letter, entry in zip(question.blanks, question.typed(question.answer), strict=True):
                panel.locator(f"input[name={letter}]").fill(entry)
            click(panel.locator("button[type=submit]"))
        else:
            for place in places(question, question.answer):
                click(panel.locator(f"[data-do=choose][data-value='{place}']"))
            if not isinstance(question, Choice):
                click(panel.locator("[data-do=check]"))
    expect(panel.locator("[data-verdict=true]")).to_be_visible()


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
