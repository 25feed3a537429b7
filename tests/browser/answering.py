"""Answering a lesson's questions in a browser."""

from playwright.sync_api import expect

from cardlib import locale
from cardlib.exercises import Choice, Expression, Fill, Number, Parts
from tests.browser.harness import settle
from tests.course.lessons import places, typed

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
        if isinstance(question, Number | Expression):
            panel.locator("input[name=entry]").fill(typed(question))
            click(panel.locator("button[type=submit]"))
        elif isinstance(question, Parts):
            for name, entry in zip(question.fields, question.solved_entry(), strict=True):
                if isinstance(question.named.get(name), Choice):
                    click(panel.locator(f"""[data-do=choose][data-value='["{name}", {entry}]']"""))
                else:
                    panel.locator(f"[name={name}]").fill(entry)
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
