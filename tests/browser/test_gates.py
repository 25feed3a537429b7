"""The cells under a gate are run and sent only when it opens."""

import pytest
from playwright.sync_api import expect

from cardlib.classroom import classes, erasure
from cardlib.classroom.classes import Stage
from tests.browser.harness import Server, settle
from tests.server.writing import COUNTER, write

GATE = """
import ipywidgets
from IPython.display import Markdown

class Gate(Screen):
    shut = True

    def draw(self):
        return tag("button.cl-button", "Open", data_do="open", class_="cl-gate") if self.shut else tag("p", "Opened")

    def do_open(self, _value):
        self.shut = False
"""
PLAIN = """
label, button = ipywidgets.Label("none"), ipywidgets.Button(description="Plain {0}")
button.on_click(lambda _button, label=label: setattr(label, "value", "pressed {0}"))
ipywidgets.VBox([button, label, ipywidgets.interactive(lambda n=3: print("Slid {0} to", n))])
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gates")
    write(folder, "plain", COUNTER, GATE, "Gate()", PLAIN.format(1), "Gate()", PLAIN.format(2))
    write(folder, "boxed", COUNTER, GATE, "ipywidgets.VBox([Gate()])", "print('The', 'secret')")
    write(folder, "together", COUNTER, GATE, "unshown = Gate()", "display(Gate(), Markdown('The ' + 'secret'))")
    write(folder, "faulty", COUNTER, GATE, "Counter()", "Gate()", "1 / 0")
    with Server(folder, "--notebooks", folder) as running:
        yield running


def overheard(page):
    """All that the page is sent, as it comes."""
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
    return heard


def test_a_held_explanation_is_nowhere_in_what_a_pupil_is_sent(visit, server, monkeypatch):
    monkeypatch.setenv("CARDLIB_DATA", str(server.data))
    (group := classes.create("Held")).open("07-colour-match")
    page = visit()
    heard = overheard(page)
    try:
        source = page.goto(server.notebook("07-colour-match")).text()
        assert "Too close to call" not in source
        page.locator("[data-do=predict]").first.click()
        page.locator("[data-do=reveal]").click()
        expect(page.get_by_text("Your teacher will show the answer")).to_be_visible()
        assert "Too close to call" in "".join(heard)
        assert "A die never runs out" not in "".join([source, *heard])
        classes.find(group.id).show(Stage.ANSWER)
        expect(page.get_by_text("A die never runs out")).to_be_visible()
        expect(page.locator("[data-part=questions]").first).to_be_visible()
    finally:
        erasure.erase_class(group)


def test_plain_widgets_work_under_one_gate_and_under_the_next(visit, own):
    page = visit("plain", on=own)
    page.evaluate("window.untouched = true")
    for n in (1, 2):
        page.get_by_role("button", name="Open").click()
        page.get_by_role("button", name=f"Plain {n}").click()
        expect(page.get_by_text(f"pressed {n}")).to_be_visible()
        expect(page.get_by_text(f"Slid {n} to 3")).to_be_visible()
        page.get_by_role("slider").last.press("ArrowRight")
        expect(page.get_by_text(f"Slid {n} to 4")).to_be_visible()
    assert page.evaluate("window.untouched")


@pytest.mark.parametrize("name", ["boxed", "together"])
def test_a_gate_holds_from_inside_a_box_and_within_its_own_cell(visit, own, name):
    page = visit(on=own)
    heard = overheard(page)
    source = page.goto(own.notebook(name)).text()
    settle(page)
    assert "The secret" not in "".join([source, *heard])
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_text("The secret")).to_be_visible()


def test_a_cell_that_fails_under_a_gate_says_so_and_the_screens_above_go_on(visit, own):
    page = visit("faulty", on=own)
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("alert").filter(has_text="cell 6: ZeroDivisionError")).to_be_visible()
    page.get_by_role("button", name="Pressed 0").click()
    expect(page.get_by_role("button", name="Pressed 1")).to_be_visible()
    assert "ZeroDivisionError" in own.take_faults()
