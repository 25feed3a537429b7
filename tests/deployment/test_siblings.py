"""Two children share a browser, on the static site and in JupyterLab."""

import shutil
import sys

from playwright.sync_api import expect

from cardlib.paths import notebooks_folder
from tests.browser.harness import Running, free_port, new_page
from tests.browser.siblings import take_turns
from tests.deployment.hosting import up


def test_on_the_static_site(browser, host):
    page = new_page(browser, "phone")
    page.goto(f"{host.url}fr/04-overlap.html")
    take_turns(up(page))
    page.locator(".cl-whose summary").click()
    page.get_by_role("button", name="Je suis Ann").click()
    expect(page.get_by_text("Ce travail est à Ann.")).to_be_visible()
    page.goto(f"{host.url}en/07-colour-match.html")
    expect(up(page).get_by_text("This is Ann’s work.")).to_be_visible()
    page.context.close()


def test_in_jupyterlab(browser, tmp_path):
    shutil.copytree(notebooks_folder(), tmp_path / "course")
    port = free_port()
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", "--IdentityProvider.token=lab"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", *options, "course"]
    with Running(command, port, tmp_path / "lab.log", {"JUPYTER_CONFIG_DIR": str(tmp_path)}) as lab:
        page = new_page(browser, viewport={"width": 1100, "height": 12_000})  # JupyterLab draws only the cells in sight
        page.goto(f"{lab.url}lab/tree/en/04-overlap.ipynb?token=lab")
        page.set_default_timeout(90_000)
        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        take_turns(page)
        page.context.close()
