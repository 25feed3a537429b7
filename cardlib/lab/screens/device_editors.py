"""The panels that change a device, its second stage, and what is asked about its outcomes."""

import json
from typing import Any

from markupsafe import Markup

from cardlib.art import devices as art
from cardlib.art.markup import tag
from cardlib.lab.sentences import device_edits
from cardlib.lab.sentences.devices import LONGEST_LABEL, MOST_OUTCOMES, REST, TAKEN_FROM, Device, Stage, as_setting
from cardlib.lab.sentences.model import CardKind, Condition
from cardlib.locale import _, writing
from cardlib.widgets.controls import button, choices, fold

SIDES = (4, 6, 8, 10, 12, 20)
_AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def row(legend: str, change: str, options: dict[Any, Any], chosen: Any, style: str | None = None) -> Markup:
    return tag("div", choices(legend, "edit", options, chosen, change), class_=style, data_key=change)


def _reset() -> Markup:
    """The way out of typing that is refused, since no other press goes ahead until it is mended."""
    return tag("button.cl-button", _("Undo my typing"), type="reset")


def typed_number(label: str, change: str, value: str) -> Markup:
    box = tag("input", name="card", value=value.replace(".", writing().point), maxlength=12, **_AS_TYPED)
    send = tag("input", type="hidden", name="change", value=change), tag("button.cl-button", _("Use it"), type="submit")
    field = tag("label.cl-field", tag("span", label), box)
    return tag(
        "form.cl-lab-list.cl-lab-typed",
        field,
        send,
        _reset(),
        data_submit="edit",
        data_settles=change,
        data_key=f"type-{change}",
    )


def sort_names() -> dict[str, Any]:
    samples = {
        "coin": (art.coin("heads"), _("Coin")),
        "dice": (art.die(5), _("Dice")),
        "spinner": (art.spinner(["red", "blue", "yellow"]), _("Spinner")),
        "bag": (art.bag({"red": 2, "blue": 1}), _("Bag")),
        "table": ("▦", _("Table")),
    }
    return {sort: [tag("span.cl-lab-sample", face, aria_hidden=True), name] for sort, (face, name) in samples.items()}


def _outcomes(device: Device, place: int) -> Markup:
    """A form with a row for each outcome of one stage, and empty rows for more."""
    stage, only_counts = device.stages[place], device.sort in TAKEN_FROM and not device.after
    heads = _("Outcome"), _("How many") if only_counts else _("Count or chance")
    names = [
        label.replace(".", writing().point) if label.number is not None else art.name(label) for label in stage.weights
    ]
    weights = [stage.weight_as_setting(label).replace(".", writing().point) for label in stage.weights]
    spare = [("", "")] * min(device_edits.SPARE_ROWS, MOST_OUTCOMES - len(names))
    boxes = []
    for n, (name, weight) in enumerate([*zip(names, weights, strict=True), *spare]):
        outcome = name or f"spare {n - len(names)}"  # which stays the same when a row above it goes
        fields = ("name", name, LONGEST_LABEL), ("weight", weight, 12)
        for head, (field, value, longest) in zip(heads, fields, strict=True):
            look = {"maxlength": longest, "aria_label": f"{head} {n + 1}", **_AS_TYPED}
            boxes.append(tag("input", name=f"{field}{n}", value=value, data_about=f"{field}:{outcome}", **look))
    how = _(
        "A whole number is a count, and 0.35 or 1/3 is a chance. One chance may be {rest}, for what is left.", rest=REST
    )
    return tag(
        "form.cl-stack",
        tag("input", type="hidden", name="stage", value=place),
        tag("div.cl-lab-outcomes", (tag("b", head, aria_hidden=True) for head in heads), boxes),
        tag("p.cl-soft", not only_counts and [how, " "], _("Rub out a name to remove it.")),
        tag("div.cl-row", tag("button.cl-button.cl-main", _("Use these"), type="submit"), _reset()),
        aria_label=device_edits.branch_name(device, place) or None,
        data_submit="outcomes",
        data_settles=f"stage-{place}",
        data_key=f"stage-{place}-{stage}",
    )


def _to_drag(stage: Stage) -> Markup:
    """The form under it does the same by keyboard."""
    handles = [
        tag(
            "g.cl-lab-handle",
            tag("circle", cx=x, cy=y, r=24, fill="transparent"),
            tag("circle", cx=x, cy=y, r=11, fill="#ffd45e", stroke="#23262e", stroke_width=2),
            data_turn="drag",
            data_value=json.dumps(edge),
        )
        for edge, (x, y) in enumerate(map(art.on_the_rim, device_edits.edges(stage)))
    ]
    pivot = tag("circle", cx=art.CENTRE[0], cy=art.CENTRE[1], r=1, data_pivot=True)
    drawn = art.spinner(stage.weights, over=[pivot, handles])
    return tag("div.cl-lab-dial", drawn, tag("p.cl-soft", _("Drag a gold dot to change the sectors.")), data_key="dial")


def first_stage(device: Device) -> list[Any]:
    rows: list[Any] = [_outcomes(device, 0)]
    if device.sort == "spinner":
        rows.insert(0, _to_drag(device.first))
    elif device.sort == "dice":
        sides = len(device.first.weights) if device.first.is_plain_die else None
        numbers = row(_("Faces"), "sides", {n: str(n) for n in SIDES}, sides, "cl-lab-numbers")
        rows = [numbers, fold(_("Change the faces, or their chances"), rows, data_key="faces")]
    more = not device.after and button(_("Add a second stage"), "edit", ["then", "same"])
    return [*rows, more and tag("div", more, data_key="then")]


def second_stage(device: Device) -> list[Any]:
    options = {"same": _("The same, whatever came first"), "depends": _("It depends on the first"), "none": _("None")}
    rows: list[Any] = [row(_("The second stage"), "then", options, "depends" if device.depends else "same")]
    for place in range(1, len(device.stages)):
        branch = device_edits.branch_name(device, place)
        rows += [branch and tag("h4", branch), _outcomes(device, place)]
    return rows


def labels(device: Device, kind: CardKind) -> list[Any]:
    buttons = [
        button(art.name(label), "edit", ["toggle", label], aria_pressed=label in kind.values) for label in device.labels
    ]
    return [
        tag("b", _("Tap each outcome that counts.")),
        tag("div.cl-choices", buttons, data_arrows=True, data_key="labels"),
    ]


def bound(device: Device, it: Condition, amounts: dict[str, str]) -> list[Any]:
    parities = {"even": _("even"), "odd": _("odd")} if device.is_whole else {}
    number = it.bound in amounts and typed_number(_("Number"), "target", as_setting(it.target))
    return [row(_("It is"), "bound", amounts | parities, it.bound), number]
