"""A teacher's lesson with pictures, working and a slider, on a shared server."""

from playwright.sync_api import expect

from cardlib.classroom import classes
from tests.browser.harness import Server, serious_findings, settle
from tests.classroom.clients import Device, teacher_link
from tests.classroom.people import start_test
from tests.server.illustrated import illustrated_lesson
from tests.server.writing import COUNTER, write


def widths(page):
    page.wait_for_function("[...document.images].every((image) => image.complete)")
    return page.evaluate("[...document.images].map((image) => image.naturalWidth)")


def test_pictures_working_and_files_reach_only_those_who_are_sent_them(visit, tmp_path):
    name = illustrated_lesson(tmp_path / "mine", slider=False).stem
    write(tmp_path / "mine", "Les dés #2", COUNTER, "Counter()", prose="# Dice")
    with Server(tmp_path, "--notebooks", tmp_path / "mine", "--share") as server:
        page = visit(name, "fr", on=server, size="phone")
        assert widths(page) == [31, 32, 33]
        first, second = (sign.bounding_box() for sign in page.locator("mtd > mo", has_text="=").all())
        assert abs(first["x"] - second["x"]) < 1 < second["y"] - first["y"]
        assert not serious_findings(page)
        sheet = page.get_by_role("link", name="Sheet").get_attribute("href")
        assert Device(server).fetch(sheet) == (200, "%PDF sheet")
        for unlinked in (
            sheet.replace("sheet.pdf", "marks.csv"),
            "voila/render/en/marks.csv",
            "voila/files/en/late.png",
        ):
            assert Device(server).fetch(unlinked)[0] == 404
        page.locator("[data-do=predict]").first.click()
        page.locator("[data-do=reveal]").click()
        expect(page.get_by_alt_text("late")).to_be_visible()
        assert widths(page) == [31, 32, 33, 35]

        page.goto(server.url)
        page.get_by_role("link", name="Dice").click()
        page.locator(".cl-language").click()
        settle(page)
        page.get_by_role("button", name="Pressed 0").click()
        expect(page.get_by_role("button", name="Pressed 1")).to_be_visible()

        page.goto(teacher_link(server))
        page.goto(f"{server.url}voila/render/en/teacher/{name}.md")
        assert widths(page) == [36, 37]
        start_test(classes.create("5B"))
        assert Device(server).fetch(sheet)[0] == 404
