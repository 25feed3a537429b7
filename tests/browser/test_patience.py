"""A page that is left alone holds still: it does not reload, scroll, lose what was typed, or show a notice."""

import time

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes, erasure, pupils, sets, versions
from cardlib.classroom.sets import QuestionSet
from cardlib.course.notebook import read
from cardlib.paths import notebooks_folder
from tests.browser.harness import Server, new_page, settle
from tests.browser.sitting import join
from tests.classroom.clients import teacher_link

NOTEBOOKS = sorted(notebooks_folder().glob("en/*.ipynb"))
HALF = "3/"
LONGEST_TIMER = 125  # seconds: the server's longest is two minutes
# Every box in sight gets something, as from a keyboard.
TYPE = """half => {
    const boxes = [...document.querySelectorAll('textarea:not([readonly]), input:is(:not([type]), [type=text])')];
    for (const box of boxes.filter((box) => box.checkVisibility() && !box.disabled)) {
        box.value = half;
        box.dispatchEvent(new Event('input', { bubbles: true }));
    }
}"""
WATCH = """() => {
    scrollTo(0, document.documentElement.scrollHeight / 2);
    window.notices = new Set();
    const alerts = () => [...document.querySelectorAll('.cl-notice, .cl-trouble, .cl-fault')].map((e) => e.textContent);
    const before = alerts();
    new MutationObserver(() => alerts().forEach((text) => text && !before.includes(text) && notices.add(text)))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
STATE = """() => ({
    notices: window.notices ? [...notices] : 'the page was reloaded',
    kernel: document.querySelector('[data-kernel]')?.dataset.kernel,
    typed: [...document.querySelectorAll('textarea, input')].map((box) => box.value),
    scrollY,
})"""
# So that the clock is moved on only once the server has answered, as it would have long since.
COUNT_REQUESTS = """{
    const fetchOne = window.fetch;
    window.requests = new Set();
    window.fetch = (...given) => {
        const reply = fetchOne(...given);
        const whole = reply.then((answer) => answer.clone().text()).catch(() => {}).then(() => requests.delete(whole));
        requests.add(whole);
        return reply;
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("patience"), "--share") as running:
        yield running


@pytest.fixture(scope="module", autouse=True)
def slow_reader(server, browser):
    """A pupil in a lesson, who waits in real time while this module's other tests run."""
    with Server(server.data.parent / "slow", "--share") as own, pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDLIB_DATA", str(own.data))
        group = classes.create("Slow")
        group.open("07-colour-match")
        patch.undo()
        page = join(new_page(browser), own, group, "Sam")
        page.locator("[data-do=predict]").first.click()
        settle(page)
        yield page, half_done(page), time.monotonic()
        page.context.close()


@pytest.fixture
def page(visit, server, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    blank = visit(size="phone", reduced_motion="reduce")
    blank.clock.install()
    blank.add_init_script(COUNT_REQUESTS)
    yield blank
    for group in classes.every():
        erasure.erase_class(group)


def half_done(page):
    page.evaluate(TYPE, HALF)
    page.wait_for_function("!document.querySelector('[data-busy]')")
    page.evaluate(WATCH)
    return page.evaluate(STATE)


def holds_still(page):
    """For 45 minutes of the page's own clock: the first two in steps of five seconds. Gives what is typed in it."""
    before = half_done(page)
    for seconds in [5] * 24 + [120] * 22:
        page.clock.fast_forward(1000 * seconds)
        page.evaluate("Promise.all(window.requests)")
    assert page.evaluate(STATE) == before
    return before["typed"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_notebook(page, server, path):
    book, group = read(path), classes.create("5B")
    if book.for_teachers:
        page.request.get(teacher_link(server), max_redirects=0)
    else:
        join(page, server, group, "Sam")
    page.goto(server.notebook(path.stem, "fr" if len(path.stem) % 2 else "en"))
    if book.number:
        page.locator("[data-do=predict]").first.click()
        page.locator("[data-do=reveal]").click()
    if page.locator("[data-screen]").count():  # a workshop is only read here
        settle(page)
    # Voilà draws a box first, and the screens in it later.
    unfinished = "[data-voila]:not(:has(.cl-ready)), [data-voila] :is(.lm-Widget:empty, .cl:not(.cl-ready))"
    still_empty = 2 if path.stem == "dashboard" else 0  # its last cell and that cell's box wait for a game's end
    expect(page.locator(unfinished)).to_have_count(still_empty)
    typed = holds_still(page)
    assert HALF in typed or not book.number or book.ages[1] <= 10


@pytest.mark.parametrize("path", ["", "join", "join/{code}", "voila/render/en/rules/books.md"])
def test_the_pages_that_have_no_kernel(page, server, path):
    page.goto(server.url + path.format(code=classes.create("5B").code))
    holds_still(page)


def test_the_waiting_room_and_the_page_that_asks_for_a_name(page, server):
    group = classes.create("5B")
    holds_still(join(page, server, group, "Sam"))
    kim = pupils.join(group, "Kim", "another device")
    page.goto(f"{server.url}join/{group.code}")
    page.fill("#cl-name", "Kim")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Put your hand up")).to_be_visible()
    holds_still(page)
    page.wait_for_timeout(3500)  # a header's reload goes by the real clock
    assert page.evaluate("Boolean(window.notices)")
    kim.admit(True)
    expect(page.get_by_text("You’re in, Kim")).to_be_visible()


def test_a_test_and_a_page_that_it_has_closed(page, server):
    group = classes.create("5B")
    given = versions.give(group.id, QuestionSet("Unit", [sets.item(*sets.kinds_of(["04-find-the-overlap"]))]))
    pupils.add(group, "Sam")
    given.become("running")
    page.goto(server.notebook("lab"))
    expect(page.get_by_text("closed while a test is running")).to_be_visible()
    holds_still(page)
    page.goto(f"{server.url}join/{group.code}")
    page.get_by_role("link", name="Sam").click()
    page.get_by_role("button", name="Yes, that is me").click()
    page.wait_for_url("**/test.ipynb")
    settle(page)
    assert HALF in holds_still(page)


def test_questions_that_go_unanswered_on_poor_wifi_disturb_nothing(page, server):
    page.goto(server.notebook("07-colour-match"))
    page.locator("[data-do=predict]").first.click()
    settle(page)
    page.route("**/cardlib/kernel/*", lambda route: route.abort())
    assert HALF in holds_still(page)


def test_a_lesson_outlasts_the_servers_own_timers(slow_reader):
    page, before, since = slow_reader
    page.wait_for_timeout(1000 * max(0, since + LONGEST_TIMER - time.monotonic()))
    assert HALF in before["typed"]
    assert page.evaluate(STATE) == before
    page.locator("[data-do=run]").first.click()
    expect(page.locator("[data-part=experiment]")).to_contain_text("out of 1,")
    assert not page.problems
