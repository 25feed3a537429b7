"""The lessons' own screens stay inside a phone, with their controls at either end."""

import json
from collections import Counter

import pytest

import cardlib
from tests.browser.harness import new_page, settle
from tests.course.lessons import both_languages, every_lesson
from tests.course.pressing import controls, interactives
from tests.driving import press, show

WIDTH = 346  # of a lesson's cell, on a screen of 360 px
MOST_ALIKE = 8  # controls with one action that are pressed, such as the cards of a grid

SPILLING = """pages => pages.flatMap(html => {
    const cell = document.querySelector(".cl");
    cell.innerHTML = html;
    const panel = cell.firstElementChild;
    return panel.scrollWidth > panel.clientWidth ? [panel.textContent] : [];
})"""


@pytest.fixture(scope="module")
def phone(browser):
    """A blank page. The screens are driven without a server, and their HTML is put into it."""
    return new_page(browser, "phone")


def pages(screen):
    """Its first page, and those that follow from pressing each control in turn. A slider goes to both its ends."""
    found, pressed = [screen.html], Counter()
    for action, value in dict.fromkeys(controls(screen.html)):
        pressed[action] += 1
        if action != "reset" and pressed[action] <= MOST_ALIKE:
            found.append(press(screen, action, json.loads(value)))
    return list(dict.fromkeys(found))


@every_lesson
@both_languages
def test_nothing_spills_out_of_its_panel(phone, number, language):
    cardlib.set_language(language)
    cardlib.exercises.lesson(number)
    for kind in interactives(number):
        screen = show(kind())
        phone.set_content(f'<style>{screen._css}</style><div class="cl" style="width:{WIDTH}px"></div>')
        assert phone.evaluate(SPILLING, pages(screen)) == [], kind.__name__


def test_the_whole_page_of_lesson_18_fits_in_french_at_32_wins(visit):
    page = visit("18-is-it-fair", "fr", size="phone")
    page.locator("[data-do=predict]").first.click()
    page.locator("[data-input=wins]").fill("32")
    page.locator("[data-do=reveal]").click()
    page.get_by_role("table").first.wait_for()
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
