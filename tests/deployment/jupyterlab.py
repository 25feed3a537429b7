"""A pupil's copy of the course, in JupyterLab."""

import shutil
import sys
from contextlib import contextmanager

from cardlib.paths import notebooks_folder
from tests.browser.harness import Running, free_port, new_page


@contextmanager
def run_in_jupyterlab(browser, folder, notebook):
    """A page on which all of the notebook's cells have been run."""
    shutil.copytree(notebooks_folder(), folder / "course")
    port = free_port()
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", "--IdentityProvider.token=lab"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    command = [sys.executable, "-m", "jupyterlab", *options, "course"]
    with Running(command, port, folder / "lab.log", {"JUPYTER_CONFIG_DIR": str(folder)}) as lab:
        page = new_page(browser, viewport={"width": 1100, "height": 12_000})  # JupyterLab draws only the cells in sight
        page.goto(f"{lab.url}lab/tree/{notebook}?token=lab")
        page.set_default_timeout(90_000)
        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        yield page
        page.context.close()
