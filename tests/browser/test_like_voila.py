"""A person sees the same of varied notebooks under `cardlib serve` as under a bare `voila`."""

import re
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import TimeoutError, expect

from tests.browser.harness import Running, Server, free_port, new_page
from tests.server.illustrated import SLIDER, WORKING, pasted, picture

PROSE = f"""# Coins

~~Two~~ *three* **tosses**, https://example.org

| heads | ways |
| --- | --- |
| 0 | 1 |

- [x] tossed

![linked](pic.png) <img src="pic.png" width="90">

{WORKING}

$$\\begin{{aligned}} a &= 1 \\\\ b &= 2 \\end{{aligned}}$$
"""
OUTPUTS = [
    "from IPython.display import *\n6 * 7",
    "_ + 1",
    "print('\\x1b[31mred\\x1b[0m <b>plain</b>')",
    "Image('pic.jpg', width=60)",
    "Image('pic.gif')",
    "display(Markdown('**strong**'), HTML('<i>slanted</i> <img src=pic.png>'), Math(r'\\frac12'))",
    "import matplotlib.pyplot as plt\nplt.figure(figsize=(2, 1)).add_subplot().plot([1, 2]);",
]
UPLOAD = """
upload, size = ipywidgets.FileUpload(), ipywidgets.Label("no file")
upload.observe(lambda _change: setattr(size, "value", f"{len(upload.value[0].content.tobytes())} bytes"), "value")
display(upload, size)
"""
SEEN = """(root) => {
  const all = (selector) => [...root.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const formulas = all("mjx-container, math").filter((one) => !one.parentElement.closest("mjx-container"));
  const words = (selector) => all(selector).map((one) => one.innerText.replace("¶", "").trim());
  const red = all("pre span").map((one) => getComputedStyle(one).color.match(/\\d+/g).map(Number));
  return {
    words: words("h1, del, em, strong, i, th, td, li, pre, p > a"),
    pictures: all("img").map((one) => [one.naturalWidth, one.width]),
    formulas: formulas.map((one) => one.querySelectorAll("mjx-mtr, mtr").length > 1),
    red: red.map(([r, g, b]) => r > 2 * g && r > 2 * b),
  };
}"""


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    """Where the notebooks are served: by cardlib, and by Voilà."""
    folder = tmp_path_factory.mktemp("varied")
    (own := folder / "mine" / "en").mkdir(parents=True)
    for name, form in (("pic.png", "PNG"), ("pic.jpg", "JPEG"), ("pic.gif", "GIF")):
        (own / name).write_bytes(picture(30, form))
    notebooks = {
        "Coin tosses": [new_markdown_cell(PROSE), pasted(31, "pasted"), *map(new_code_cell, OUTPUTS)],
        "dés": [new_code_cell(SLIDER), new_code_cell(UPLOAD)],
    }
    for name, cells in notebooks.items():
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), own / f"{name}.ipynb")
    port = free_port()
    bare = [sys.executable, "-m", "voila", str(own), "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    with Server(folder, "--notebooks", own.parent) as ours, Running(bare, port, folder / "voila.log") as voila:
        yield f"{ours.url}voila/render/en/", f"{voila.url}voila/render/"


def opened(browser, address):
    page = new_page(browser)
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())  # Voilà asks for fonts
    try:
        page.goto(address)
    except TimeoutError:
        if "/render/en/" in address:
            raise
        page.goto(address)  # a bare Voilà, with none of our code, can stall once it has started a kernel
    return page


def test_prose_and_outputs(browser, addresses):
    seen = []
    for address, root in zip(addresses, ("#cl-cells", "#rendered_cells"), strict=True):
        page = opened(browser, f"{address}Coin tosses.ipynb")
        expect(page.locator("mjx-mfrac, mfrac").filter(has_text=re.compile("^$|^12$")).last).to_be_visible()
        expect(page.locator(f"{root} img")).to_have_count(7)
        page.wait_for_function("[...document.images].every((image) => image.complete)")
        seen.append(page.locator(root).evaluate(SEEN))
        page.context.close()
    assert seen[0] == seen[1]
    assert seen[0]["formulas"] == [True, True, False]
    assert "43" in seen[0]["words"]


@pytest.mark.parametrize("which", [0, 1], ids=["cardlib", "voila"])
def test_widgets(browser, addresses, which):
    page = opened(browser, f"{addresses[which]}dés.ipynb")
    expect(page.get_by_text("One over it is 1.0")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(page.get_by_text("One over it is 1.0")).to_have_count(0)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_text("One over it is 1.0")).to_be_visible()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"12345"})
    expect(page.get_by_text("5 bytes")).to_be_visible()
    page.context.close()
