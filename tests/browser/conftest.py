import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, chromium, new_page, settle
from tests.classroom.clients import teacher_link

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(server, browser):
    """`visit("books", "fr", size="phone")` gives a page whose screens are up; with no name, a blank page.

    The test fails if a screen logs a fault, a cell fails, a script throws or a request leaves the machine.
    `on=` names another Server.
    """
    pages, servers = [], {server}

    def open_page(name=None, language="en", on=server, **options):
        pages.append(page := new_page(browser, **options))
        servers.add(on)
        if not on.shared:  # as the browser that cardlib opens on its own computer
            page.request.get(teacher_link(on), max_redirects=0)
        if name:
            page.goto(on.notebook(name, language))
            assert not page.locator(".cl-fault").count(), on.output()
            settle(page)
        return page

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    faults = "".join(running.take_faults() for running in servers)
    assert not faults, faults
    assert not problems, problems
