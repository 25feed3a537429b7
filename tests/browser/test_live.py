"""What a notebook's page fetches, and how it comes up in older browsers."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Server, serious_findings, settle, wait_until
from tests.server.writing import COUNTER, write

MIXED = """
import ipywidgets
slider, label = ipywidgets.IntSlider(description="Cards"), ipywidgets.Label("none")
button = ipywidgets.Button(description="Plain")
button.on_click(lambda _button: setattr(label, "value", "plain was pressed"))
ipywidgets.VBox([slider, button, label, Counter()])
"""
CHART = """
import matplotlib.pyplot as plt

@ipywidgets.interact(bars=(1, 5))
def chart(bars=2):
    print(f"Bars: {bars}")
    plt.bar(range(bars), 1)
    if bars == 4:
        raise KeyError("planted")
"""
DIES_ONCE = """
import os
if not os.path.exists("died"):
    os.mkdir("died"), os._exit(3)
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    narrow = "import ipywidgets\nCounter(layout=ipywidgets.Layout(max_width='200px'))"
    write(folder, "screens", COUNTER, narrow, prose="# Halves\n\n$\\frac{1}{2}$ and $\\frac{$")
    write(folder, "mixed", COUNTER, "Counter()", MIXED)
    write(folder, "chart", "import ipywidgets", CHART)
    write(folder, "unlucky", COUNTER, DIES_ONCE, "Counter()")
    with Server(folder, "--notebooks", folder) as running:
        yield running


def test_screens_need_no_other_request_and_one_kernel_goes_from_page_to_page(visit, own):
    page, asked = visit(on=own), []
    page.add_init_script("delete AbortSignal.any; delete window.MathMLElement")
    page.on("request", lambda request: "/cardlib/kernel/" in request.url or asked.append(request.url))
    for language in ("en", "fr", "en"):
        page.goto(own.notebook("screens", language))
        page.get_by_role("button", name="Pressed 0").click()
        expect(page.get_by_role("button", name="Pressed 1")).to_be_visible()
    assert asked == [own.notebook("screens", language) for language in ("en", "fr", "en")]
    assert page.locator(".cl-root").bounding_box()["width"] == 200
    above, below = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"] + 1
    assert not serious_findings(page)
    wait_until(lambda: len(own.at_work()) == 1)
    assert len(own.kernels()) <= 3  # with a spare, and the template


def test_plain_widgets_and_screens_inside_them_come_up_without_abortsignal_any(visit, own):
    page = visit(on=own)
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout")
    page.goto(own.notebook("mixed"))
    page.get_by_role("button", name="Plain").click()
    expect(page.get_by_text("plain was pressed")).to_be_visible()
    expect(page.locator("[data-voila] .lm-Widget").first).to_be_visible()  # by which the page knows that they came
    expect(page.locator(".cl-ready")).to_have_count(2)
    for _screen in range(2):
        page.get_by_role("button", name="Pressed 0").first.click()
        settle(page)
    expect(page.get_by_role("button", name="Pressed 1")).to_have_count(2)


def test_a_slider_redraws_its_chart_and_a_fault_goes_only_to_the_log(visit, own):
    page = visit(on=own)
    page.goto(own.notebook("chart"))
    pictures = set()
    for bars in (2, 3):
        expect(page.get_by_text("Bars: ")).to_have_text(f"Bars: {bars}")
        pictures.add(page.locator("[data-voila] img").get_attribute("src"))
        page.get_by_role("slider").press("ArrowRight")
    assert len(pictures) == 2
    expect(page.get_by_text("Bars: ")).to_have_text("Bars: 4")
    expect(page.get_by_text("This could not be worked out.")).to_be_visible()
    assert "KeyError: 'planted'" in wait_until(own.take_faults) and "planted" not in page.inner_text("body")


def test_a_browser_that_is_too_old_gets_a_sentence(visit, own):
    page = visit(on=own)
    page.add_init_script("delete window.structuredClone")
    page.goto(own.notebook("screens", "fr"))
    expect(page.get_by_text("Ce navigateur est trop ancien")).to_be_visible()
    expect(page.locator("#cl-loading")).to_be_hidden()


def test_a_page_whose_kernel_dies_says_so_and_tries_again(visit, own):
    page = visit(on=own)
    page.goto(own.notebook("unlucky"))
    expect(page.get_by_role("button", name="Pressed 0")).to_be_visible()
    assert "cell 3: Python stopped. (exit code 3)" in own.take_faults()
