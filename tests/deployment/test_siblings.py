"""Two children share a browser, on the static site and in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.harness import new_page
from tests.browser.siblings import take_turns
from tests.deployment.hosting import up
from tests.deployment.jupyterlab import run_in_jupyterlab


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
    with run_in_jupyterlab(browser, tmp_path, "en/04-overlap.ipynb") as page:
        take_turns(page)
