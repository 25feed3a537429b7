"""A pupil's copy of the course, in JupyterLab."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.coding import handed_in, write
from tests.browser.harness import Running, free_port, new_page, settle
from tests.browser.playing import make_move

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("lab"), free_port()
    subprocess.run([sys.executable, "-m", "cardlib", "lessons", folder / "work", "--pupils"], check=True)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--IdentityProvider.token=test", "--LabApp.news_url=", "--expose-app-in-browser", "work"]
    command += [
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR", "CARDLIB_DATA")
    with Running(command, port, folder / "lab.log", {name: str(folder / name) for name in own}) as running:
        yield running
    assert not (folder / "CARDLIB_DATA" / "faults.log").exists()


@pytest.fixture
def page(browser):
    blank = new_page(browser, size="projector")
    yield blank
    blank.context.close()
    assert not blank.problems


def wait_for(page, name):
    ready = f"{NOTEBOOK}?.sessionContext?.session?.kernel?.status == 'idle'"
    page.wait_for_function(f"{NOTEBOOK}?.context?.path == 'en/{name}.ipynb' && {ready}", timeout=90_000)


def open_notebook(page, lab, name):
    page.goto(f"{lab.url}lab/workspaces/{name}/tree/en/{name}.ipynb?token=test")
    wait_for(page, name)


def run_all(page):
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")


def test_a_game_and_the_workshop(page, lab):
    open_notebook(page, lab, "books")
    run_all(page)
    settle(page)
    for _press in range(3):
        make_move(page)
    expect(page.locator(".cl-log")).to_contain_text("Owl")
    page.wait_for_function(f"{NOTEBOOK}.context.model.dirty")
    page.locator("[data-card]").first.press("Control+s")
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty", timeout=5000)

    page.evaluate("void jupyterapp.commands.execute('docmanager:open', {path: 'en/workshop-1-bot.ipynb'})")
    wait_for(page, "workshop-1-bot")
    run_all(page)
    write(page, "same_word(card, top)", "print(card.word == top.word)", "print only shows a value")
    write(page, "same_word(card, top)", "return card.word == top.word", "Yes, that’s right!")
    assert "return card.word == top.word" in handed_in(page)


def test_a_lesson_keeps_its_answer_until_the_guess_and_leads_on_without_a_reload(page, lab):
    open_notebook(page, lab, "07-colour-match")
    expect(page.get_by_role("heading", name="One card from a steal")).to_be_in_viewport()
    expect(page.get_by_text("Run this cell to see its picture.").first).to_be_visible()
    unrun = page.locator(".jp-OutputArea-output", has_text="its picture").first
    expect(unrun).to_have_text("▶ Run this cell to see its picture.", use_inner_text=True)
    explanation = page.locator("p", has_text="A die never runs out")
    page.get_by_role("heading", name="Guess first").scroll_into_view_if_needed()
    expect(explanation).to_be_hidden()

    run_all(page)
    prose = page.locator(".jp-MarkdownOutput", has=explanation)
    expect(prose).to_have_css("filter", "blur(7px)")
    expect(page.get_by_text("Run this cell to see its picture.").first).to_be_hidden()
    expect(page.get_by_role("heading", name="Where next?")).to_be_attached()  # until then the notebook scrolls
    settle(page)
    page.locator("[data-do=predict]").first.click()
    settle(page)  # the guess moves what is under it
    page.locator("[data-do=reveal]").click()
    expect(prose).to_have_css("filter", "none")

    page.evaluate("window.untouched = true")
    page.get_by_role("link", name="More practice").click()
    wait_for(page, "practice")
    run_all(page)
    expect(page.get_by_role("tabpanel", name="practice.ipynb").locator(".cl-ready")).to_contain_text(
        "Drawing without replacement"
    )
    page.get_by_role("tab", name="07-colour-match").click()
    page.get_by_role("link", name="Next: Why is this game hard?").click()
    wait_for(page, "13-stroop")
    assert page.evaluate("window.untouched")
