"""A folder with one lesson of a teacher's own, never run in Jupyter, is a whole site."""

from playwright.sync_api import expect

from tests.browser.harness import new_page
from tests.course.writing import command, edit, new_lesson
from tests.deployment.hosting import PATH, Host, up
from tests.server.illustrated import illustrated_lesson
from tests.server.writing import write


def test_it_is_taught_and_practised_in_the_other_language_without_its_plan(browser, tmp_path):
    edit(new_lesson(tmp_path / "mine"), '["blue"] * 2', '["blue"] * 3')
    built = command("site", tmp_path / "www" / PATH, "--notebooks", tmp_path / "mine")
    assert built.exit_code == 0, built.output
    texts = (path for path in (tmp_path / "www").rglob("*two-reds*"))
    assert [b"your timings" in path.read_bytes() for path in texts] == [False] * 4

    with Host(tmp_path / "www") as host:
        page = new_page(browser)
        page.set_default_timeout(120_000)
        page.goto(f"{host.url}fr/index.html")
        page.get_by_role("link", name="Two reds").click()
        up(page).locator("[data-do=predict]").first.click()
        page.locator("[data-do=reveal]").click()
        expect(page.locator("[data-part=reveal]")).to_contain_text("Par le calcul")
        expect(page.locator("[data-part=reveal]")).to_contain_text("20")
        page.get_by_role("link", name="cardlib").first.click()
        expect(page.locator(".cl-tile-done")).to_have_text("✓ Commencée")
        page.goto(f"{host.url}fr/practice.html?lesson=51")
        expect(up(page).locator(".cl-asked")).to_contain_text("How likely are two reds?")
        assert not page.problems


def test_pictures_and_linked_files_reach_the_site_but_not_those_of_the_plan(browser, tmp_path):
    name, site = illustrated_lesson(tmp_path / "mine").stem, tmp_path / "www" / PATH
    write(tmp_path / "mine", "Les dés", prose="# Dice")
    built = command("site", site, "--notebooks", tmp_path / "mine")
    assert built.exit_code == 0, built.output
    assert (site / "editor" / "files" / "fr" / "pic.PNG").is_file()
    assert not [*site.rglob("board.png"), *site.rglob("marks.csv")]

    with Host(tmp_path / "www") as host:
        page = new_page(browser)
        page.goto(f"{host.url}fr/{name}.html")
        assert page.evaluate("[...document.images].map((image) => image.naturalWidth)") == [31, 32, 33, 35]
        assert page.request.get(page.get_by_text("Sheet").evaluate("link => link.href")).body() == b"%PDF sheet"
        page.set_default_timeout(120_000)
        up(page).locator("[data-do=predict]").first.click()
        page.locator("[data-do=reveal]").click()
        expect(page.locator("[data-part=questions]")).to_be_visible()
        assert "editor" in page.locator(".cl-note a").get_attribute("href")  # in the slider's place
        page.goto(f"{host.url}fr/index.html")
        page.get_by_role("link", name="Dice").click()
        expect(page.get_by_role("heading", name="Dice", level=1)).to_be_visible()
