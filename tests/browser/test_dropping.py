"""Folders and large zips, from a real browser."""

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes
from tests.browser.harness import Server, serious_findings, settle
from tests.classroom.people import enrol
from tests.sets.files import photograph, work_of, zip_of

# Holds back the third piece of a file, until `goOn()`.
HOLD = """() => {
    const slice = Blob.prototype.slice;
    let pieces = 0;
    Blob.prototype.slice = function (...range) {
        const piece = slice.apply(this, range);
        if (++pieces != 3) return piece;
        return { arrayBuffer: () => new Promise((give) => (window.goOn = () => give(piece.arrayBuffer()))) };
    };
}"""


@pytest.fixture
def server(tmp_path):
    enrol(classes.create("5B"), "Sam", "Zoé")
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def folder(tmp_path):
    files = {"Sam/a.json": work_of("Sam"), "Zoé/cut.json": b"", "Zoé/w.zip": zip_of({"a.json": work_of("Zoé")})}
    for name, content in (files | {f"Sam/{n}.jpg": photograph() for n in range(120)}).items():
        (path := tmp_path / "5B" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "5B"


@pytest.fixture
def large(tmp_path):
    path = tmp_path / "all.zip"
    path.write_bytes(zip_of({"a.jpg": photograph(12_000_000), "a.json": work_of("Sam")}))
    return path


def drag(page, *paths):
    box, browser = page.locator("[data-most-files]").first.bounding_box(), page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})


def test_a_folder_is_chosen(visit, folder):
    page = visit("teacher?tab=progress", "fr", size="phone")
    page.get_by_label("Choisir un dossier").set_input_files(folder)
    page.get_by_text("120 photos et autres fichiers").click()
    expect(page.locator(".cl-arriving")).to_have_count(0)
    expect(page.get_by_text("5B/Sam/7.jpg")).to_be_visible()
    expect(page.get_by_text("5B/Zoé/cut.json")).to_be_visible()
    assert not serious_findings(page)


def test_folders_and_a_large_zip_are_dragged_together(visit, folder, large, tmp_path):
    (empty := tmp_path / "6A").mkdir()
    page = visit("teacher?tab=progress")
    drag(page, folder, empty, large)
    expect(page.get_by_text("2 files were marked. 1 was here already.")).to_be_visible()
    expect(page.get_by_text("122 photographs and other files")).to_be_visible()
    expect(page.get_by_text("5B/Zoé/cut.json: It is damaged")).to_be_visible()


def test_an_upload_can_be_stopped(visit, large):
    page = visit("teacher?tab=progress", size="phone")
    page.evaluate(HOLD)
    page.get_by_label("Drop homework").set_input_files(large)
    expect(page.get_by_label("Reading file 1 of 1: all.zip")).to_be_visible()
    page.wait_for_function("window.goOn !== undefined")
    assert not serious_findings(page)
    page.get_by_role("button", name="Stop").click()
    settle(page)
    page.evaluate("goOn()")
    expect(page.get_by_text("Stopped before all the files were read")).to_be_visible()


def test_a_kernel_killed_in_mid_file_leaves_nothing_and_the_teacher_is_told(visit, server, large):
    page = visit("teacher?tab=progress")
    page.evaluate(HOLD.replace("!= 3", "!= 6"))
    before = set(server.data.rglob("*"))
    page.get_by_label("Drop homework").set_input_files(large)
    page.wait_for_function("window.goOn !== undefined")
    for kernel in server.at_work():
        kernel.kill()
    expect(page.get_by_text("The connection was lost before all the files")).to_be_visible()
    assert set(server.data.rglob("*")) == before
    page.evaluate("goOn()")
    settle(page)
    page.get_by_label("Drop homework").set_input_files(large)
    expect(page.get_by_text("1 file was marked.")).to_be_visible()
    expect(page.get_by_text("The connection was lost before all the files")).to_have_count(0)
