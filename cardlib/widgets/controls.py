"""The controls that screens share. Each names the action (`do_NAME`) that it sends to its screen."""

import json
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup

from cardlib.art.inks import chip
from cardlib.art.markup import tag
from cardlib.locale import _


def sends(action: str, value: Any = None) -> dict[str, Any]:
    """The attributes that make any element send an action when it is pressed."""
    return {"data_do": action, "data_value": None if value is None else json.dumps(value)}


def drafts(key: str) -> dict[str, Any]:
    """The attributes of an element whose form sends "draft" as it is typed in. `key` is its alone, on any page."""
    return {"data_draft": True, "data_key": key}


def closed_drafts(keys: Iterable[str]) -> Markup:
    """In place of forms that have been closed. What was typed in them and never arrived is still sent as "draft"."""
    return tag("span", hidden=True, data_closed_drafts=json.dumps(list(keys)))


def form_fields(form: object) -> dict[str, Any]:
    """What a form has sent, by the names of its fields. Anything else has none."""
    return form if isinstance(form, dict) else {}


def draft_fields(draft: object, key: str) -> dict[str, Any] | None:
    """The fields that have been typed in, if "draft" came from the element with this key."""
    match draft:
        case [sender, dict(fields)] if sender == key:
            return fields
    return None


def button(label: Any, action: str, value: Any = None, *, main: bool = False, **more: Any) -> Markup:
    """`main` marks the one thing to press next."""
    name = "button.cl-button.cl-main" if main else "button.cl-button"
    return tag(name, label, type="button", **sends(action, value), **more)


def card_button(picture: Markup, action: str, value: Any = None, **more: Any) -> Markup:
    return tag("button.cl-card-button", picture, type="button", **sends(action, value), **more)


def choices(legend: str, action: str, options: Mapping[Any, Any], chosen: Any, name: str | None = None) -> Markup:
    """A row of buttons of which one is chosen. Sends the option, or `[name, option]`."""
    buttons = (
        button(label, action, option if name is None else [name, option], aria_pressed=option == chosen)
        for option, label in options.items()
    )
    return tag("fieldset.cl-field", tag("legend", legend), tag("div.cl-choices", buttons, data_arrows=True))


def menu(options: Mapping[Any, Any], chosen: Any = None, **more: Any) -> Markup:
    """A drop-down list, from each value to its label. Give it a `name` in a form, or an action as `data_change`."""
    items = (tag("option", label, value=value, selected=value == chosen) for value, label in options.items())
    return tag("select", items, **more)


def slider(
    label: str,
    action: str,
    value: float,
    least: float,
    most: float,
    step: float = 1,
    name: str | None = None,
    *,
    field: str | None = None,
) -> Markup:
    """Sends its value as text while it is dragged, or `[name, value]`. In a form, it is the `field` of that name."""
    control = tag(
        "input",
        type="range",
        name=field,
        min=least,
        max=most,
        step=step,
        value=value,
        data_input=action,
        data_value=name and json.dumps(name),
    )
    return tag("label.cl-field", tag("span", label), control)


def checkbox(label: str, action: str, ticked: bool, name: str | None = None, **more: Any) -> Markup:
    """Sends True or False, or `[name, ticked]`."""
    box = tag(
        "input", type="checkbox", checked=ticked, data_change=action, data_value=name and json.dumps(name), **more
    )
    return tag("label.cl-check", box, label)


def fold(summary: Any, *content: Any, **more: Any) -> Markup:
    """Something that opens. It stays as the reader left it when the screen is redrawn."""
    return tag("details.cl-fold", tag("summary", summary), content, **more)


def address(page: str, **query: object) -> str:
    """The address of another notebook in the same language, such as `address("lab", top="red/blue")`."""
    return f"{page}.ipynb" + (f"?{urlencode(query)}" if query else "")


def colour_help(colours: Iterable[str]) -> Markup:
    """The key to the symbols, and the reader's choice of symbols and ink names, which holds on every page."""
    boxes = [
        tag("label.cl-check", tag("input", type="checkbox", data_preference=name), label)
        for name, label in (("symbols", _("Symbols")), ("names", _("Ink names")))
    ]
    return tag("div.cl-colour-help", tag("div.cl-row", map(chip, colours)), tag("div.cl-row", boxes))
