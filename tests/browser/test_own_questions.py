"""A teacher's own question from the form to a pupil, on a shared server that is reached through 127.0.0.1."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import Server, serious_findings, settle
from tests.classroom.clients import teacher_link

WORDS = "A spinner has <b>three</b> equal parts 🎲\nFind P(red)."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("own"), "--share") as running:
        yield running


def test_a_question_with_a_picture_reaches_a_pupil_in_the_other_language(visit, server, tmp_path):
    teacher = visit()
    teacher.goto(teacher_link(server))
    teacher.get_by_label("Its name").fill("5B")
    teacher.keyboard.press("Enter")
    code = teacher.locator("[data-code]").inner_text()
    teacher.get_by_role("link", name="Write your own question").click()
    settle(teacher)

    Image.radial_gradient("L").resize((1200, 800)).save(tmp_path / "spinner.png")
    teacher.get_by_label("The question’s words").press_sequentially(WORDS)
    teacher.get_by_label("Add a picture").set_input_files(tmp_path / "spinner.png")
    teacher.get_by_label("Describe it").fill("A spinner")
    teacher.get_by_label("The right answer").fill("0.33")
    teacher.get_by_label("Wrong answer 1").fill("half-ish?!x")
    teacher.get_by_label("What to say to it (1)").fill("There are three parts.")
    teacher.get_by_label("The new lesson’s title").fill("Spinners")
    teacher.get_by_role("button", name="Check and preview").click()
    expect(teacher.locator(".cl-notice")).to_contain_text("cannot be read as a number")
    teacher.reload()
    settle(teacher)
    expect(teacher.get_by_label("The question’s words")).to_have_value(WORDS)
    teacher.get_by_label("Wrong answer 1").fill("1/2")
    teacher.keyboard.press("Enter")
    teacher.get_by_role("button", name="It is rounded").click()
    settle(teacher)
    assert not serious_findings(teacher)
    teacher.get_by_role("button", name="Save the question").click()
    expect(teacher.get_by_text("The question is saved in lesson 51.").first).to_be_in_viewport()
    expect(teacher.get_by_label("The question’s words")).to_have_value("")
    assert not serious_findings(teacher)

    pupil = visit(size="phone")
    assert pupil.goto(server.notebook("own-questions")).status == 403
    pupil.goto(server.url)
    pupil.get_by_label("Class code").fill(code)
    pupil.keyboard.press("Enter")
    pupil.get_by_label("nickname").fill("Ada")
    with pupil.expect_navigation():
        pupil.keyboard.press("Enter")
    teacher.get_by_role("button", name="Open it to pupils").click()
    expect(teacher.get_by_role("button", name="Close it to pupils")).to_be_visible()
    teacher.get_by_role("link", name="Go to your class").click()
    teacher.get_by_role("button", name="Spinners").click()
    pupil.wait_for_url("**/51-spinners.ipynb")
    pupil.goto(pupil.url.replace("/en/", "/fr/"))
    expect(pupil.locator(".cl-asked")).to_have_text(WORDS)
    expect(pupil.get_by_role("img", name="A spinner")).to_be_visible()
    pupil.locator("[name=entry]").fill("1/3")
    pupil.keyboard.press("Enter")
    expect(pupil.locator("[data-verdict]")).to_contain_text("Oui, c’est juste")
    assert "function" not in pupil.locator("#cl-cells").inner_text()
