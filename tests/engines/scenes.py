"""What every browser and every Python must get through. Screenshots are named after `label`."""

import json
import time

from tests.browser.harness import SIZES
from tests.browser.playing import NEXT
from tests.classroom.clients import teacher_link

PUPILS = ["Ada", "Zoé", "Bo"]


def _choice(*value):
    return f"[data-value='{json.dumps(value)}']"


def _open(window, address):
    window.resize(*SIZES["tablet"])
    window.go(address)


def _go_on_to(window, selector):
    """Through a lesson's sections, as far as the one that has this."""
    found = f"document.querySelector({json.dumps(selector)})"
    window.wait(f"Boolean({found})")
    while not window.evaluate(f"{found}.getClientRects().length"):
        time.sleep(0.6)  # a quicker press is a second tap
        window.press("#cl-onward .cl-main")
    return selector


def a_game(windows, server, label):
    """From the home page to the end of a game of Color Addict, and a turn of Books."""
    window = windows[0]
    _open(window, server.url + "?lang=en")
    window.sees("h1")
    window.photograph(f"{label}-home", "tablet")
    window.press("a.cl-cover[href*=color-addict]")
    window.sees(".cl-ready [data-card]")
    window.photograph(f"{label}-color-addict", *SIZES)
    for control in ("[data-do=settings]", _choice("players", 2), _choice("pace", "quick"), "[data-key=house] summary"):
        window.press(control)
    for control in (_choice("colours", 4), _choice("jokers", 5), "[data-do=deal]"):
        window.press(control)
    window.sees("[data-card]")
    for _press in range(400):
        if (control := window.wait(f"({NEXT})()")) == "over":
            break
        window.press(control)
    assert control == "over"

    window.go(f"{server.url}voila/render/en/books.ipynb")
    window.press(".cl-ready .cl-my-move [data-do=move][data-value*=take]")
    window.wait("document.querySelectorAll('button[data-card]').length == 11")
    window.photograph(f"{label}-books", *SIZES)


def a_lesson(windows, server, label):
    """In French: guess, experiment, reveal, and an answer that is typed."""
    window = windows[0]
    _open(window, f"{server.url}voila/render/fr/04-overlap.ipynb")
    window.sees(".cl-ready [data-do=predict]")
    assert window.evaluate("!document.querySelector('[data-part=reveal]')?.getClientRects().length")
    window.photograph(f"{label}-guess", "phone")
    for control in ("[data-do=predict]", "[data-do=run]:not(.cl-main)", "[data-do=reveal]"):
        window.press(_go_on_to(window, f".cl-ready {control}"))
    window.sees("[data-part=reveal]:not(.cl-gate) mfrac")
    window.evaluate("document.querySelector('[data-part=reveal]').scrollIntoView() ?? 0")
    window.photograph(f"{label}-reveal", "tablet")
    above, below = window.evaluate(
        "[...document.querySelector('[data-part=reveal] mfrac').children].map((part) => part.getBoundingClientRect().y)"
    )
    assert above + 8 < below, "a fraction is set on one line, and reads as another number"
    window.enter(_go_on_to(window, "[data-part=questions] input[name=entry]"), "1/997")
    window.sees("[data-verdict=false]")
    window.photograph(f"{label}-question", "phone")


def a_class_of_three(windows, server, label):
    """The teacher shares from their screen. Each pupil uses another loopback address, and so has their own cookies."""
    teacher, *pupils = windows
    _open(teacher, teacher_link(server) + "?lang=en")
    teacher.enter(".cl-ready [data-submit=create] input", "5B")
    teacher.sees("[data-code]")
    teacher.photograph(f"{label}-unshared", "tablet")
    teacher.press("a[href*=sharing]")
    teacher.sees("li", "Nothing is encrypted")
    teacher.photograph(f"{label}-notice", "phone")
    teacher.press("form .cl-main")
    teacher.sees(".cl-ready [data-key=sharing]", "Shared")
    code = teacher.evaluate("document.querySelector('[data-code]').dataset.code")
    for number, (pupil, name) in enumerate(zip(pupils, PUPILS, strict=True), start=2):
        _open(pupil, f"http://127.0.0.{number}:{server.port}/?lang=en")
        pupil.enter("input[name=code]", code)
        pupil.enter("input[name=name]", name)
        pupil.sees("h1", name)
    teacher.sees(".cl-desk", "3 of 3")

    teacher.press("[data-do=open][data-value*='01-']")
    for pupil in pupils:
        pupil.press(".cl-ready [data-do=predict]")
        pupil.press(_go_on_to(pupil, ".cl-ready [data-do=run][data-value='10']"))
    teacher.sees("[data-key=running]", "30 goes")
    teacher.press("[data-do=stage][data-value='3']")
    teacher.press("[data-key=advice] summary")
    teacher.photograph(f"{label}-teacher", "tablet", "phone")
    teacher.go(f"{server.url}voila/render/en/projector.ipynb")
    teacher.sees("[data-pooled]", "out of 30")
    teacher.photograph(f"{label}-projector", "projector")

    teacher.go(f"{server.url}voila/render/en/teacher.ipynb")
    for control in ("[data-do=tab][data-value*=games]", "[data-do][data-value*=books]", "[data-do=deal]"):
        teacher.press(f".cl-ready {control}")
    cards = "[...document.querySelectorAll('button[data-card]')].map((card) => card.dataset.card)"
    hands = [pupil.wait(f"{cards}.length >= 10 && {cards}") for pupil in pupils]
    assert len(set(map(tuple, hands))) == 3
    pupils[0].photograph(f"{label}-class-table", "tablet")
    teacher.press("[data-key=pause]")
    pupils[1].sees("dialog[open]", "Eyes up")


SCENES = [a_game, a_lesson, a_class_of_three]
