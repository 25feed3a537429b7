"""Finding a lesson's own screens, and pressing their controls."""

import inspect
import json
import re
from copy import deepcopy
from html import unescape
from importlib import import_module

from cardlib.widgets.course.part import Interactive
from tests.driving import press


def interactives(number):
    module = import_module(f"parts.lesson{number:02}.screens")
    found = inspect.getmembers(module, lambda item: inspect.isclass(item) and issubclass(item, Interactive))
    return [kind for name, kind in found if kind is not Interactive and not name.startswith("_")]


def controls(html):
    """What each enabled control can send, as an action and its value in JSON. A slider sends its two ends."""
    for element in re.findall(r"<[^>]* data-(?:do|input|change)=[^>]*>", html):
        found = {name: unescape(value) for name, value in re.findall(r' ([\w-]+)(?:="([^"]*)")?', element)}
        value = found.get("data-value")
        if "disabled" in found:
            continue
        if "data-do" in found:
            yield found["data-do"], value or "null"
            continue
        for entry in [found["min"], found["max"]] if found.get("type") == "range" else [True, False]:
            yield (
                found.get("data-input") or found["data-change"],
                json.dumps([json.loads(value), entry] if value else entry),
            )


def press_every_control(screen):
    """Press each control that ever appears, once, in the state in which it first appeared. Gives each page."""
    met, waiting = set(), []
    while True:
        state = deepcopy({name: value for name, value in vars(screen).items() if not name.startswith("_")})
        new = [control for control in dict.fromkeys(controls(screen.html)) if control not in met]
        met.update(new)
        waiting += [(state, *control) for control in new]
        if not waiting:
            return
        assert len(met) < 1000, "its controls never run out"
        state, action, value = waiting.pop()
        vars(screen).update(deepcopy(state))
        yield press(screen, action, json.loads(value))
