"""From a tapped question to a class's lesson, on a shared server that is reached through 127.0.0.1."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, serious_findings, settle
from tests.classroom.clients import teacher_link


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("teaching"), "--share") as running:
        yield running


def test_a_question_is_taught_from_guess_to_printed_key(visit, server):
    teacher = visit()
    teacher.goto(teacher_link(server))
    teacher.get_by_label("Its name").fill("5B")
    teacher.keyboard.press("Enter")
    code = teacher.locator("[data-code]").inner_text()

    pupil = visit(size="phone")
    assert pupil.goto(server.notebook("teach")).status == 403
    pupil.goto(server.url)
    pupil.get_by_label("Class code").fill(code)
    pupil.keyboard.press("Enter")
    pupil.get_by_label("nickname").fill("Ada")
    pupil.keyboard.press("Enter")

    teacher.get_by_role("link", name="Make a lesson from any question").click()
    settle(teacher)
    teacher.get_by_role("button", name="Two reds from a small pile?").click()
    teacher.get_by_role("button", name="Teach this").click()
    expect(teacher.locator(".cl-good")).to_have_text("Lesson 51 is open for 5B.")
    pupil.locator("[data-do=predict]").first.click()
    pupil.locator('[data-do=run][data-value="10"]').click()
    pupil.locator("[data-do=reveal]").click()

    teacher.locator("[data-part=deal]").click()  # an open part's heading asks for the focus
    teacher.get_by_label("Title").fill("Reds")
    expect(teacher.get_by_text("not saved yet")).to_be_visible()
    teacher.reload()
    teacher.get_by_label("Title").press("End")
    teacher.keyboard.type(" & <b>blues</b>", delay=100)
    teacher.get_by_role("button", name="Save").click()
    expect(teacher.locator(".cl-good")).to_contain_text("is saved")
    assert not serious_findings(teacher)
    printing = teacher.get_by_role("link", name="Print the worksheet").evaluate("link => link.href")
    teacher.get_by_role("link", name="Go to your class").click()
    expect(teacher.get_by_role("heading", name="51. Reds & <b>blues</b>")).to_be_visible()
    expect(teacher.get_by_text("1 guess is in · 10 goes")).to_be_visible()
    teacher.get_by_role("button", name="Reveal the answer").click()
    expect(pupil.locator("[data-part=reveal]")).to_contain_text("3/5 × 2/4 = 3/10")

    teacher.goto(printing)
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="key").first.click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
