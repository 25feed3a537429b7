"""The game page beside stock Voilà showing one bare button: python -m tests.benchmarks.page

Each load has an empty cache. The stock page's requests to a CDN are blocked in the browser, which only helps it.
The slow line is a relay on loopback, which holds back every byte, the websocket's too.
"""

import argparse
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil

from tests.benchmarks.line import slow_line
from tests.browser.harness import Running, Server, chromium, free_port, new_page, settle
from tests.browser.playing import deal, make_move

SLOW_PAGES = {
    "game": ("color-addict", ".cl-ready button[data-card]"),
    "lesson": ("01-does-it-fit", ".cl-ready [data-do=predict]"),
}
# From a click to the end of the frame that shows its result: the last change before the kernel says "done".
STOPWATCH = """() => {
    window.clickTimes = [];
    let pressed = null, painted = null;
    const frame = () => new Promise((end) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => end(performance.now());
        port2.postMessage(null);
    }));
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => { painted = frame() }).observe(document.querySelector('.cl'), everything);
    addEventListener('click', (event) => { pressed = event.timeStamp; painted = null }, true);
    addEventListener('cardlib:answered', () => {
        const start = pressed;
        pressed = null;
        if (start) (painted ?? frame()).then((end) => clickTimes.push(end - start));
    });
}"""


def load(browser, url, link, selector):
    page, sizes = new_page(browser), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["https://*"]})
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
    time.sleep(2)  # both servers idle
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    if link:
        page.get_by_role("link", name=link).click()
    page.wait_for_selector(selector)
    result = time.perf_counter() - start, sum(sizes)
    page.goto("about:blank")
    page.context.close()
    return result


def first_visit(browser, server, name, selector):
    """Over the slow line: seconds until something can be pressed, and the bytes that had crossed by then."""
    with slow_line(server.port) as line:
        address = server.notebook(name).replace(f":{server.port}/", f":{line.port}/")
        seconds, _unpacked = load(browser, address, None, selector)
        return seconds, line.downloaded


def stock_voila(folder):
    cell = nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.Button(description='Bare')")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), folder / "bare.ipynb")
    port = free_port()
    command = [sys.executable, "-m", "voila", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    return Running([*command, str(folder / "bare.ipynb")], port, folder / "stock.log")


def clicks(browser, server, wanted):
    """Clicks in races against five quick bots, and the largest kernel at the end."""
    page = new_page(browser)
    page.goto(server.notebook("color-addict"))
    settle(page)
    page.evaluate(STOPWATCH)
    while page.evaluate("clickTimes.length") < wanted:
        deal(page, level="experienced", players=6, pace="quick")
        page.get_by_role("button", name="Start the race").click()
        while make_move(page):
            page.wait_for_timeout(400)  # long enough for the bots to get their cards in
    times = page.evaluate("clickTimes")
    return statistics.quantiles(times, n=20)[-1], max(pss(kernel) for kernel in server.kernels())


def pss(process):
    return process.memory_full_info().pss / 1e6


def memory_over_games(games):
    """Whole games through the screens, in this process, drawing after every move."""
    from cardlib.play.screens.books import BooksTable
    from cardlib.play.screens.color_addict import ColorAddictTable
    from tests.driving import press, show
    from tests.play.acting import act

    screens, rng, sizes = [show(ColorAddictTable()), show(BooksTable())], random.Random(0), {}
    for game in range(1, games + 1):
        screen = screens[game % 2]
        while not screen.table.game.over:
            act(screen, rng)
        press(screen, "deal")
        sizes[game] = pss(psutil.Process())
    return sizes[games] - sizes[games // 10]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loads", type=int, default=3)
    parser.add_argument("--clicks", type=int, default=60)
    parser.add_argument("--games", type=int, default=100)
    options, figures = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        with Server(folder) as ours, stock_voila(folder) as stock:
            pages = {"stock": (stock.url, None, ".jupyter-button"), "ours": (ours.url, "Color Addict", "[data-card]")}
            runs = [{name: load(browser, *page) for name, page in pages.items()} for _ in range(options.loads)]
            for index, unit in enumerate(("s", "bytes")):
                for name in pages:
                    figures[f"{name}_{unit}"] = statistics.median(run[name][index] for run in runs)
                figures[f"ratio_{unit}"] = figures[f"ours_{unit}"] / figures[f"stock_{unit}"]
            for name, page in SLOW_PAGES.items():
                visits = [first_visit(browser, ours, *page) for _ in range(options.loads)]
                medians = map(statistics.median, zip(*visits, strict=True))
                figures[f"slow_{name}_s"], figures[f"slow_{name}_bytes"] = medians
            figures["click_p95_ms"], figures["kernel_pss_mb"] = clicks(browser, ours, options.clicks)
    with tempfile.TemporaryDirectory() as name:  # after the browser, whose idle event loop would hoard our tasks
        os.environ["CARDLIB_DATA"] = name
        figures["growth_over_games_mb"] = memory_over_games(options.games)
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}, indent=1))


if __name__ == "__main__":
    main()
