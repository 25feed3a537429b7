"""The built site, on a plain file host and under a sub-path."""

import json
import re
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardlib import exercises
from cardlib.paths import notebooks_folder
from tests.browser.answering import RAW_LATEX, click, solve
from tests.browser.coding import handed_in, write
from tests.browser.harness import new_page, serious_findings, settle, wait_until
from tests.browser.playing import deal, hand, make_move, next_press, play_to_the_end
from tests.deployment.hosting import PATH, up

NOTEBOOKS = {
    path.stem: json.loads(path.read_text(encoding="utf-8"))["metadata"].get("cardlib", {})
    for path in sorted(notebooks_folder().glob("en/*.ipynb"))
}
SERVED = [name for name, settings in NOTEBOOKS.items() if settings.get("server") or settings.get("teacher")]
PUPILS = [name for name in NOTEBOOKS if name not in SERVED]
STORED = """(name) => new Promise((resolve) => {
    indexedDB.open('cardlib:/school/cards/').onsuccess = ({target}) => {
        target.result.transaction(name).objectStore(name).count().onsuccess = (event) => resolve(event.target.result);
    };
})"""


@pytest.fixture
def visit(host, browser):
    """A new browser profile. The test fails if Python or a script does, or if a request leaves the site."""
    pages = []

    def open_page(address="", **options):
        pages.append(page := new_page(browser, **options))
        page.set_default_timeout(60_000)
        page.context.on("weberror", lambda error: page.problems.append(str(error.error)))
        # JupyterLite's own service worker answers the heartbeat.
        inside = (host.url, host.url.replace(PATH, "api/service-worker-heartbeat"), "blob:", "data:")
        page.context.on("request", lambda request: request.url.startswith(inside) or page.problems.append(request.url))
        page.goto(host.url + address)
        return page

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems


def test_a_game_from_the_home_page_to_its_review(visit, host):
    page = visit()
    assert not serious_findings(page)
    page.get_by_role("link", name="Color Addict").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    up(page)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert hand(page) and not serious_findings(page)
    assert sum(size for _path, size in host.sent) < 30e6
    assert not [path for path, _size in host.sent if re.search("numpy|ipython|editor", path)]
    deal(page, players=2, pace="quick")
    play_to_the_end(page)
    page.click("[data-do=review]")
    page.wait_for_url("**/en/review.html")
    expect(up(page).locator(".cl-card").first).to_be_visible()
    assert not host.refused


def test_a_second_visit_finds_the_game_and_the_compiled_library(visit, host):
    page = up(visit("en/books.html", size="phone"))
    make_move(page)
    settle(page)
    next_press(page)
    cards = hand(page)
    wait_until(lambda: page.evaluate(STORED, "compiled"), 90)
    page.route("**/*", lambda route: route.continue_())  # which turns the browser's cache off
    host.sent.clear()
    page.get_by_role("link", name="Français").click()
    page.wait_for_url("**/fr/books.html")
    assert hand(up(page)) == cards
    fetched = " ".join(path for path, _size in host.sent)
    assert "pyodide.asm.wasm" in fetched and "python_stdlib" not in fetched
    page.goto(host.url)
    page.wait_for_url("**/fr/index.html")


def test_a_lesson_is_answered_in_french_and_survives_a_reload(visit):
    lesson = exercises.lesson(1)
    page = visit(locale="fr-FR", size="phone", color_scheme="dark")
    page.wait_for_url("**/fr/index.html")
    page.click(f"a[href$='{lesson.name}.html']")
    questions = up(page).locator("[data-part=questions]").first
    click(page.locator("[data-do=predict]").first)
    expect(questions).to_be_hidden()
    click(page.locator("[data-do=reveal]"))
    solve(questions, lesson, "fr")
    assert not serious_findings(page)
    steps = page.locator(".cl-lesson-header ol, .cl-lesson-header ul").first
    progress = steps.inner_text()
    assert "1 sur" in progress
    page.reload()
    up(page)
    expect(page.locator("[data-do=reveal]")).to_have_count(0)
    assert steps.inner_text() == progress


def test_an_opening_game_is_counted_and_kept(visit):
    page = up(visit("en/05-getting-stuck.html"))
    page.click("[data-do=play]")
    for _move in range(2):
        make_move(page)
    next_press(page)
    page.click("[data-do=skip]")
    counted = page.locator("[data-count='stuck turns'] > p").first.inner_text()
    assert counted.startswith("You were stuck on")
    page.wait_for_timeout(1000)
    page.reload()
    expect(up(page).locator("[data-part=opening]")).to_contain_text(counted)


def test_tabs_that_start_together_and_play_in_turn_keep_each_others_work(visit, host):
    first = visit()
    first.evaluate("localStorage.setItem('cardlib:token', 'a'.repeat(32))")
    tabs = [first, first.context.new_page()]
    for tab, name in zip(tabs, ["books", "color-addict"], strict=True):
        tab.problems = first.problems
        tab.set_default_timeout(60_000)
        tab.goto(f"{host.url}en/{name}.html")
    for tab in tabs * 2:
        make_move(up(tab))  # the other tab's bots are moving meanwhile
        settle(tab)
    if_over = "[data-do=review]"
    before = [(next_press(tab) == "over", hand(tab)) for tab in tabs]
    for tab in tabs:
        tab.reload()
    assert [(bool(up(tab).locator(if_over).count()), hand(tab)) for tab in tabs] == before


def test_the_lab_counts_deals_and_downloads(visit):
    page = up(visit("en/lab.html?top=red/red&size=1"))
    lab = page.locator(".cl-lab")
    expect(lab.locator(".cl-lab-fraction")).to_have_text("28/109")
    lab.get_by_role("button", name="How long until an ace?").click()
    expect(lab.locator(".cl-lab-fraction")).to_have_text("53/5")
    lab.get_by_role("button", name="Undo").click()
    lab.get_by_role("button", name="+ and").click()
    expect(lab.get_by_role("img", name="Venn diagram")).to_be_visible()
    lab.get_by_role("button", name="Remove").click()
    lab.get_by_role("button", name="Deal ×1,000").click()
    expect(lab.locator(".cl-lab-tally")).to_contain_text("of 1,000 goes")
    with page.expect_download() as download:
        lab.get_by_role("button", name="Download the data").click()
    assert "28/109" in Path(download.value.path()).read_text(encoding="utf-8-sig")
    assert "/en/lab.html?" in lab.get_by_role("link", name="Link to this question").evaluate("link => link.href")


@pytest.mark.parametrize("name", PUPILS)
def test_every_page_comes_up_in_both_languages(visit, host, name):
    page = visit()
    for language in ("en", "fr"):
        page.goto(f"{host.url}{language}/{name}.html")
        if name.startswith(("dashboard", "workshop")):  # these have no screen, and work in the editor
            assert page.locator(f"a[href$='path={language}/{name}.ipynb']").count()
        else:
            assert up(page).locator(".cl-ready").count()
        expect(page.locator("#cl-starting")).to_be_hidden()
        assert not page.locator(".cl-notice, .cl-trouble:not(:empty)").count()
        assert not re.search(RAW_LATEX, page.locator("#cl-cells").text_content())
    assert not host.refused


def test_every_link_leads_to_a_file_of_the_site(site):
    pages = [site / "index.html", *site.glob("en/**/*.html"), *site.glob("fr/**/*.html")]
    assert len(pages) > 2 * len(NOTEBOOKS)
    for page in pages:
        for address in map(urlsplit, re.findall(r' (?:href|src)="([^"]+)"', page.read_text(encoding="utf-8"))):
            if address.path and not address.scheme:
                target = (page.parent / address.path).resolve()
                assert target.is_file() and target.is_relative_to(site), (page, address.path)


def test_what_needs_a_server_says_so_and_the_teachers_pages_stay_out(visit, site):
    assert {"teacher", "projector", "class-books", "print"} <= set(SERVED)
    page = visit()
    expect(page.locator("main")).to_contain_text("need a server")
    for name in SERVED:
        page.goto(page.url.partition(PATH)[0] + f"{PATH}en/{name}.html")
        expect(page.get_by_role("heading", level=1)).to_have_text("This page needs a server")
    assert sorted(path.stem for path in site.glob("editor/files/en/*.ipynb")) == sorted(PUPILS)
    [wheel] = site.glob("python-*/cardlib-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        published = [*archive.namelist(), *(path.relative_to(site).as_posix() for path in site.rglob("*"))]
    assert not [name for name in published if "teacher/" in name]


@pytest.mark.parametrize("lost", ["page.js", "worker.js", "pyodide.asm.wasm", "python_stdlib.zip", "cardlib-"])
def test_a_download_that_fails_is_said_plainly(visit, host, lost):
    host.failing = {lost}
    page = visit("en/books.html")
    expect(page.get_by_text("This page could not start")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    page.problems.clear()


def test_a_browser_that_refuses_storage_can_still_play(visit, host):
    page = visit()
    refusal = "indexedDB.open = () => { throw new DOMException('Refused', 'SecurityError') };"
    page.route("**/python.js", lambda route: route.fulfill(response=(got := route.fetch()), body=refusal + got.text()))
    page.get_by_role("link", name="Books", exact=True).click()
    cards = hand(up(page))
    make_move(page)
    settle(page)
    assert hand(page) != cards
    expect(page.get_by_text("not saving your work")).to_be_visible()


@pytest.mark.parametrize("granted", [True, False])
def test_lasting_storage_is_asked_for_and_a_refusal_is_said(visit, host, granted):
    page = visit()
    expect(page.get_by_text("Safari does so after a week")).to_be_visible()
    page.add_init_script(f"navigator.storage.persist = async () => (window.asked = true) && {json.dumps(granted)}")
    page.goto(host.url + "en/books.html")
    assert not up(page).evaluate("window.asked")
    make_move(page)
    page.wait_for_function("window.asked")
    expect(page.locator("#cl-fragile")).to_be_visible(visible=not granted)


def run_all(page):
    page.set_default_timeout(180_000)
    page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()


SIMULATIONS = """
import cardlib
runs = [cardlib.simulate(game, games=300, seed=1, bots=bot, players=3) for game, bot in
        [(cardlib.ColorAddict, "any_card"), (cardlib.Books, "collector")]]
answer = str([(run.wins.sum(axis=0).tolist(), int(run.moves.sum())) for run in runs] + [cardlib.odds.books_dealt()[1]])
"""


def test_the_editor_shows_the_same_game_and_runs_a_pupils_code(visit):
    page = up(visit("en/books.html"))
    next_press(page)
    cards = hand(page)
    page.get_by_role("link", name="Open as a notebook").click()
    run_all(page)
    settle(page)
    assert hand(page) == cards
    make_move(page)
    settle(page)
    assert hand(page) != cards
    cards = hand(page)

    exec(SIMULATIONS, here := {})
    page.locator(".jp-CodeCell .cm-content").first.fill(SIMULATIONS + "print(answer, 'in the browser')")
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-OutputArea-output").first).to_contain_text(f"{here['answer']} in the browser")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(page.url.partition("editor/")[0] + "en/books.html")
    assert hand(up(page)) == cards


def test_the_editor_checks_a_pupils_numpy_and_has_no_solution(visit, site):
    assert not list(site.rglob("solutions*"))
    files = [path.read_bytes() for path in site.rglob("*.ipynb")]
    for archive in map(zipfile.ZipFile, (path for path in site.rglob("cardlib*") if zipfile.is_zipfile(path))):
        files += map(archive.read, archive.namelist())
    assert any(b"shares(results)" in file and b"Simulation(" in file for file in files)
    assert not any(b"return np.bincount(results) / len(results)" in file for file in files)

    page = visit("en/workshop-3-numpy.html")
    page.get_by_role("link", name="Open as a notebook").click()
    run_all(page)
    write(page, "count_aces(hand)", "while True: pass", "a loop that never ends")
    write(page, "deal_aces(size, goes, rng)", "return rng.binomial(size, 1 / 13, goes)", "Your cards are put back")
    write(page, "deal_aces(size, goes, rng)", "return rng.hypergeometric(4, 48, size, goes)", "Yes, that’s right!")
    assert "rng.hypergeometric" in handed_in(page)


def test_an_age_that_is_picked_at_home_sets_the_sections_next_step_and_practice(browser, host):
    page = new_page(browser, in_sections=True)
    page.set_default_timeout(120_000)
    page.goto(f"{host.url}en/index.html")
    page.get_by_role("button", name="13", exact=True).click()
    page.locator("#cl-next a").click()
    up(page).locator("[data-do=predict]").first.click()
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("[data-do=run]").first).to_be_visible()
    expect(page.locator("[data-part=prediction]")).to_be_hidden()
    page.get_by_role("link", name="cardlib: home").click()
    expect(page.locator("#cl-next")).to_contain_text("Carry on with")
    page.get_by_role("link", name="Practice").click()
    up(page).get_by_role("button", name="Choose for me").click()
    expect(page.get_by_role("heading", name="Venn diagrams")).to_be_visible()
    assert not page.problems
