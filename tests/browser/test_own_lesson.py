"""A lesson made with --new and edited, from guess to reveal to printed key; and the dashboard."""

import re
import shutil
import sys

from playwright.sync_api import expect

from cardlib.paths import notebooks_folder
from tests.browser.harness import Running, Server, free_port, serious_findings, settle
from tests.browser.playing import deal, play_to_the_end
from tests.classroom.clients import teacher_link
from tests.course.writing import edit, new_lesson
from tests.printing.reading import texts


def test_a_teachers_own_lesson_is_taught_from_guess_to_key(visit, tmp_path):
    path, broken = new_lesson(tmp_path / "mine"), new_lesson(tmp_path / "mine", "Unfinished")
    edit(broken, '["blue"] * 2', '["blue"] * two')
    with Server(tmp_path / "server", "--share", "--notebooks", tmp_path / "mine") as server:
        teacher, pupil = visit(on=server), visit(size="phone", locale="fr-FR")
        teacher.goto(teacher_link(server))
        teacher.get_by_label("Its name").fill("5B")
        teacher.keyboard.press("Enter")
        code = teacher.locator("[data-code]").inner_text()
        expect(teacher.get_by_text("52-unfinished.ipynb, cell 7: NameError")).to_be_visible()
        pupil.goto(server.notebook(broken.stem, "fr"))
        assert pupil.locator(".cl-fault").is_visible() and "NameError" not in pupil.content()
        assert "cell" in server.take_faults()

        edit(path, '["blue"] * 2', '["blue"] * 3')
        pupil.goto(server.url)
        pupil.get_by_label("Code de la classe").fill(code)
        pupil.keyboard.press("Enter")
        pupil.get_by_label("Ton pseudo").fill("Léa")
        pupil.keyboard.press("Enter")
        with teacher.expect_popup() as popup:
            teacher.get_by_role("link", name="Open the projector").click()
        projector = popup.value
        teacher.get_by_role("button", name="Two reds").click()
        pupil.get_by_role("button", name="Under half the time").click()
        pupil.locator('[data-do=run][data-value="100"]').click()
        pupil.locator("[data-do=reveal]").click()
        expect(projector.get_by_text("1 guess is in")).to_be_visible()
        projector.get_by_role("button", name="Results", exact=True).click()
        expect(projector.locator("[data-pooled]")).to_contain_text("out of 100")
        expect(pupil.locator("[data-part=reveal].cl-gate")).to_be_visible()
        assert "For the teacher" not in pupil.content() and "your timings" not in pupil.content()
        teacher.get_by_role("button", name="Reveal the answer").click()
        expect(projector.locator(".cl-revealed")).to_contain_text("20%")
        expect(pupil.locator("[data-part=reveal]:not(.cl-gate)")).to_contain_text("20")
        assert not serious_findings(pupil)

        red, blue = (
            int(word) for word in pupil.locator("[data-kind] .cl-asked").inner_text().split() if word.isdigit()
        )
        pupil.locator("[name=entry]").fill(f"({red}/{red + blue})^2")
        pupil.keyboard.press("Enter")
        teacher.get_by_role("button", name="Progress").click()
        expect(teacher.get_by_text("put the card back").first).to_be_visible()

        teacher.goto(server.notebook("print?what=worksheet&lesson=51"))
        settle(teacher)
        with teacher.expect_download() as download:
            teacher.get_by_role("button", name="key").click()
        key = " ".join(texts(download.value.path().read_bytes()))
        assert "Lesson 51: Two reds" in key and "put the card back" in key
        for page in (teacher, pupil, projector):
            page.goto("about:blank")


def play_with_the_dashboard(page):
    grid = page.locator("svg.cl-grid")
    expect(grid).to_have_attribute("aria-label", re.compile("Lit: 45"))
    page.locator(".cl-picker").get_by_role("button", name="red", exact=True).click()
    expect(grid).to_have_attribute("aria-label", re.compile("Lit: 28"))
    expect(page.get_by_role("status").filter(has_text="Blocked")).to_contain_text("40.6%")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_role("status").filter(has_text="Blocked")).to_contain_text("29.9%")
    page.get_by_role("button", name="Deal a hand").click()
    expect(page.locator(".cl-hand-view svg.cl-card")).to_have_count(4)
    expect(page.locator("button[data-card]").first).to_be_visible()
    expect(page.get_by_role("status").filter(has_text="An unseen card")).to_contain_text("%")


def test_the_dashboard_is_served(visit):
    play_with_the_dashboard(visit("dashboard"))


def test_the_dashboard_runs_under_a_bare_voila(visit, tmp_path, data_folder):
    shutil.copy(notebooks_folder() / "en" / "dashboard.ipynb", tmp_path)
    port, page = free_port(), visit()
    with Running(
        [sys.executable, "-m", "voila", "dashboard.ipynb", "--no-browser", f"--port={port}"], port, tmp_path / "log"
    ) as bare:
        page.route(lambda url: "127.0.0.1" not in url, lambda route: route.abort())  # its own template asks for icons
        page.goto(bare.url)
        play_with_the_dashboard(page)
        page.get_by_role("button", name="Rules").click()
        expect(page.get_by_role("heading", name="How to play Color Addict")).to_be_visible()
        page.get_by_role("button", name="Rules").click()
        deal(page, level="beginner", players=2, pace="quick")
        play_to_the_end(page)
        expect(page.locator(".cl-review")).to_be_visible()
        expect(page.locator("a[href]:visible, [data-do=review]:visible")).to_have_count(0)  # no other page is served
        page.problems.clear()
        page.goto("about:blank")
