"""A real server and a real browser, on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import Error, sync_playwright

SIZES = {"phone": (360, 740), "tablet": (1024, 768), "projector": (1920, 1080)}
PYTHON = os.environ.get("CARDLIB_PYTHON", sys.executable)  # CI also serves from the conda environment
AS_ON_WINDOWS = "from cardlib.server import starting\nstarting.FORKS = False"  # for a server's `first`
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.1)
    return result


class Running:
    """A server process. Its output goes to `log`."""

    tls = None  # the context that trusts its certificate, if it has one

    def __init__(self, command, port, log, env=None):
        self.port, self.url, self.log = port, f"http://127.0.0.1:{port}/", Path(log)
        with self.log.open("ab") as output:
            self.process = psutil.Popen(
                command, stdout=output, stderr=output, cwd=self.log.parent, env={**os.environ, **(env or {})}
            )
        try:
            wait_until(self._answers, 90)
        except BaseException:
            self.stop()
            raise

    def _answers(self):
        assert self.process.poll() is None, self.output()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
            return True

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def get(self, path):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.url + path, timeout=30) as reply:
            return reply.read().decode()

    def kernels(self):
        """With the template from which they are forked, where there is one."""
        return [child for child in self.process.children(recursive=True) if alive(child)]

    def stop(self):
        family = [self.process, *self.kernels()] if self.process.poll() is None else []
        with suppress(psutil.Error):
            self.process.terminate()
        for process in psutil.wait_procs(family, timeout=10)[1]:
            with suppress(psutil.Error):
                process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()


def alive(process):
    with suppress(psutil.Error):
        return process.status() != psutil.STATUS_ZOMBIE


class Server(Running):
    """`cardlib serve`, with its data in `folder`/data. `first` is code to run in its process beforehand."""

    def __init__(self, folder, *options, port=None, python=PYTHON, first=None):
        Path(folder).mkdir(parents=True, exist_ok=True)
        port, self.data = port or free_port(), Path(folder) / "data"
        self.shared = "--share" in options
        start = ["-c", f"{first}\nfrom cardlib.cli import main\nmain()"] if first else ["-m", "cardlib"]
        command = [python, *start, "serve", "--no-browser", "--port", str(port), "--data", str(self.data)]
        super().__init__([*command, *map(str, options)], port, Path(folder) / "server.log")

    def notebook(self, name, language="en"):
        """`name` may end in a query, as in "lab?top=red/blue"."""
        name, mark, query = name.partition("?")
        return f"{self.url}voila/render/{language}/{name}.ipynb{mark}{query}"

    def at_work(self):
        """The kernels that have a page, and so stand in its notebook's folder."""
        found = []
        for kernel in self.kernels():
            with suppress(psutil.Error):
                found += [kernel] if Path(kernel.cwd()).name in ("en", "fr") else []
        return found

    def take_faults(self):
        """What screens have logged since the last call."""
        path = self.data / "faults.log"
        faults = path.read_text(encoding="utf-8") if path.exists() else ""
        path.unlink(missing_ok=True)
        return faults


class SchoolServer(Server):
    """`cardlib serve --url`, under the path of a teacher's name. `proxy` is whatever stands in front of it."""

    def __init__(self, folder, name, *options, port=None, proxy=None):
        port = port or free_port()
        url = f"{proxy.url if proxy else f'http://127.0.0.1:{port}/'}{name}/"
        super().__init__(Path(folder) / name, "--url", url, *options, port=port)
        self.url, self.shared, self.tls = url, True, proxy and proxy.tls


def system_browser():
    return os.environ.get("CARDLIB_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=system_browser(), args=["--disable-gpu", "--disable-quic", "--no-proxy-server"]
            )
        except Error as error:
            raise RuntimeError("No browser could be started. `python start.py test` installs one.") from error
        yield browser
        browser.close()


# Tests press faster than anyone can choose, so each of their presses is taken to come after a pause.
DELIBERATE = """for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => window.cardlibPresses && (cardlibPresses.last = null), true)"""
WHOLE_LESSONS = 'try { localStorage.setItem("cardlib:whole", "on") } catch {}'


def new_page(browser, size="tablet", second_taps=False, in_sections=False, **options):
    """A page in a browser profile of its own. `page.problems` lists script errors and outside requests.

    With `second_taps`, a quick second press in one place is ignored, as it is for people.
    With `in_sections`, a lesson is shown a section at a time, as it is for people until they ask for the whole.
    """
    width, height = SIZES[size]
    context = browser.new_context(**{"viewport": {"width": width, "height": height}, "locale": "en-GB", **options})
    if not second_taps:
        context.add_init_script(DELIBERATE)
    if not in_sections:
        context.add_init_script(WHOLE_LESSONS)
    page = context.new_page()
    page.set_default_timeout(45_000)
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(f"script error: {error.stack or error}"))
    inside = ("http://127.0.0.1:", "https://127.0.0.1:", "blob:", "data:")
    page.on("request", lambda r: r.url.startswith(inside) or page.problems.append(f"outside request: {r.url}"))
    return page


def settle(page):
    """Wait until the page has a screen, and every screen has had its answer."""
    page.wait_for_function("document.querySelector('.cl-ready') && !document.querySelector('[data-busy]')")


def serious_findings(page):
    """What axe-core calls serious or critical, and controls smaller than 44 px."""
    from axe_playwright_python.sync_playwright import Axe

    page.wait_for_function(
        "document.getAnimations().every(a => a.playState != 'running' || a.effect.getTiming().iterations > 1)"
    )
    violations = Axe().run(page).response["violations"]
    found = [
        f"{violation['id']}: {node['html'][:160]} {node['failureSummary'][:200]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    return found + page.evaluate(
        """() => [...document.querySelectorAll('button, summary, select, .cl-button, .cl-check')]
            .filter(e => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 43.5)
            .map(e => 'small target: ' + e.outerHTML.slice(0, 160))
            .concat(document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [])"""
    )
