"""A second tap, or a held key, never does what nobody chose. These pages have the guard that people have."""

import nbformat
import pytest
from playwright.sync_api import expect

from cardlib import exercises
from cardlib.cli import main
from cardlib.games.cards import ColourCard
from tests.browser.answering import solve
from tests.browser.harness import DELIBERATE, Server, settle
from tests.browser.playing import hand
from tests.classroom.clients import teacher_link

GAP = 200  # ms between the two taps
PAUSE = 650  # ms, after which a press is a new one
TABLES = {
    "stuck": 'ColorAddictTable(players=2, level="experienced", pace="slow", jokers=0, seed=895)',
    "joker": 'ColorAddictTable(players=2, colours=4, jokers=20, pace="slow", seed=2)',
    "race": 'ColorAddictTable(players=2, level="experienced", pace="slow", jokers=0, seed=20)',
}
UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.dataset.do"
# Counts the presses that get through to a screen. Both taps are timed in the page, so a busy machine changes nothing.
COUNT = """() => {
    window.sent = [];
    document.addEventListener('click', ({target}) => sent.push(target.closest('button')?.dataset.do ?? 'other'));
    window.now = performance.now();
    performance.now = () => window.now;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taps")
    main(["lessons", str(folder / "notebooks")], standalone_mode=False)
    for name, table in TABLES.items():
        cell = nbformat.v4.new_code_cell(f"from cardlib.widgets import BooksTable, ColorAddictTable\n{table}")
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
        nbformat.write(notebook, folder / "notebooks" / "en" / f"{name}.ipynb")
    with Server(folder, "--share", "--notebooks", folder / "notebooks") as running:
        yield running


@pytest.fixture
def pupil(visit):
    def open_page(name, **options):
        page = visit(name, second_taps=True, has_touch=True, reduced_motion="reduce", **options)
        page.set_default_timeout(10_000)
        page.evaluate(COUNT)
        return page

    return open_page


def wait(page, ms):
    settle(page)
    page.evaluate("ms => window.now += ms", ms)


def press(control):
    control.click()
    wait(control.page, PAUSE)


def spot(control, across=0.5, down=0.5):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return [box["x"] + box["width"] * across, box["y"] + box["height"] * down]


def double_tap(page, point, taps=2):
    """Gives the action that lay under the second tap, and those that were sent."""
    page.evaluate("sent.length = 0")
    page.touchscreen.tap(*point)
    for _tap in range(taps - 1):
        wait(page, GAP)
        under = page.evaluate(UNDER, point)
        page.touchscreen.tap(*point)
    wait(page, PAUSE)
    return under, page.evaluate("sent")


def slide_under_the_finger(page, selector):
    """Wherever this control comes up, it covers the screen: the worst layout for a second tap."""
    cover = "{ position: fixed !important; inset: 0; z-index: 99; } .cl * { will-change: auto !important; }"
    page.add_style_tag(content=selector + cover)


def test_a_held_key_presses_once(pupil):
    page = pupil("race")
    press(page.get_by_role("button", name="Start the race"))
    page.get_by_role("button", name="Hint").focus()
    page.evaluate("sent.length = 0")
    for _repeat in range(3):
        page.keyboard.down("Enter")
        wait(page, 5000)
    assert page.evaluate("sent") == ["hint"]


def test_a_joker_names_no_colour(pupil):
    page = pupil("joker", size="phone")
    slide_under_the_finger(page, ".cl-naming .cl-choices > :first-child")
    assert double_tap(page, spot(page.locator("[data-card=joker]").first)) == ("move", ["try"])
    expect(page.get_by_text("Which colour is your joker?")).to_be_visible()


def test_a_counter_counts_every_tap_and_another_button_one(pupil):
    page = pupil("books")
    twice = "(button, counter) => { button.toggleAttribute('data-repeats', counter); button.click(); button.click(); }"
    for counter in (False, True):
        page.get_by_role("button", name="Hint").evaluate(twice, counter)
        wait(page, PAUSE)
    assert page.evaluate("sent") == ["hint"] * 3


def racing(pupil):
    """A race in which the first card fits, and the third may follow it but not the second."""
    page = pupil("race", size="phone")
    press(page.get_by_role("button", name="Start the race"))
    first, second, third = map(ColourCard, hand(page))
    assert third.fits(first) and not second.fits(first)
    return page, first, third


def test_the_card_that_slides_into_place_is_not_tried(pupil):
    page, first, _third = racing(pupil)
    assert double_tap(page, spot(page.locator("[data-card]").first, 0.8)) == ("try", ["try"])
    assert first not in hand(page) and not page.locator(".cl-no").count()


def test_the_race_takes_two_cards_with_no_wait_between_them(pupil):
    page, first, third = racing(pupil)
    for card in (first, third):
        page.locator(f"[data-card='{card}']").tap()
        wait(page, 0)
    assert not {first, third} & set(hand(page))


@pytest.mark.parametrize("size", ["phone", "tablet"])
def test_every_draw_counts_in_a_race_at_three_a_second(pupil, size):
    page = pupil("stuck", size=size)
    press(page.get_by_role("button", name="Start the race"))
    point = spot(page.locator("[data-spot=my-pile]"))
    for _draw in range(6):
        page.touchscreen.tap(*point)
        wait(page, 333)
    for _draw in range(2):
        page.keyboard.press("d")
        wait(page, 333)
    assert len(hand(page)) == 3 + 8


def test_next_question_does_not_leave_practice(pupil):
    page = pupil("practice?lesson=1", size="phone")
    page.evaluate(DELIBERATE.replace("window.cardlibPresses &&", "window.solving &&") + "; window.solving = true")
    solve(page.locator(".cl-part"), exercises.lesson(1))
    page.evaluate("window.solving = false")
    wait(page, PAUSE)
    onward = page.get_by_role("button", name="Next question")
    slide_under_the_finger(page, ".cl-practice:not(:has([data-do=next])) [data-do=menu]")
    assert double_tap(page, spot(onward)) == ("menu", ["next"])
    expect(page.locator("[data-kind]")).to_be_visible()


def test_a_tally_is_added_once_even_if_the_answer_is_slow(visit, server):
    page = visit(second_taps=True)
    page.goto(teacher_link(server))
    page.get_by_label("Its name").fill("5B")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Does this card fit?").click()
    form = page.locator("form[data-submit=tally]")
    form.evaluate("form => form.closest('details').open = true")
    form.locator("[name=successes]").fill("3")
    form.locator("[name=goes]").fill("10")
    form.get_by_role("button").evaluate("button => { button.click(); button.click(); }")
    settle(page)
    expect(page.locator("[data-do=untally]")).to_have_count(1)


def test_shortcuts_work_at_once_and_are_listed(pupil):
    page = pupil("books")
    assert page.evaluate("document.activeElement === document.body")
    page.keyboard.press("t")
    expect(page.locator("[data-card]")).to_have_count(11)
    press(page.get_by_text("Keyboard shortcuts"))
    offered = page.eval_on_selector_all("[aria-keyshortcuts]", "all => all.map(e => e.ariaKeyShortcuts.toUpperCase())")
    assert set(offered) <= set(page.locator(".cl-keys kbd").all_inner_texts())


def test_dealing_from_settings_brings_the_table_into_sight(pupil):
    page = pupil("books", size="phone")
    press(page.locator("[data-do=settings]"))
    press(page.get_by_text("House rules"))
    spot(page.locator("[data-do=deal]"))
    assert page.evaluate("scrollY") > 0
    press(page.locator("[data-do=deal]"))
    assert page.evaluate("scrollY") == 0
