"""The controls with which any question is answered, in a lesson and in a test. They send "type" and "choose".

A screen shows them under `controls.drafts`, and keeps the entry at each "draft" and "choose", so that nothing half done
is lost.
"""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Choice, Fill, Number, Order, Parts, Question, Written
from cardlib.exercises.options import WithOptions
from cardlib.exercises.questions import MOST_TYPED
from cardlib.locale import _
from cardlib.widgets.controls import button, card_button
from cardlib.widgets.course.boxes import AS_TYPED, boxes
from cardlib.widgets.course.part import is_card, laid_out


def option_buttons(question: WithOptions, action: str, chosen: Sequence[int], closed: bool) -> Markup:
    """Each sends its place, and so says nothing of its value."""
    return labelled_buttons(question.labels(), action, chosen, closed, isinstance(question, Order), question.places)


def labelled_buttons(
    labels: Sequence[Markup],
    action: str,
    chosen: Sequence[int],
    closed: bool,
    ordered: bool,
    places: Sequence[int] = (),
    part: str = "",
) -> Markup:
    """`places` gives the order in which they are shown, if that is not their own. Those of a `part` send its name."""
    buttons = []
    for place in places or range(len(labels)):
        label, sent = labels[place], [part, place] if part else place
        sign = chosen.index(place) + 1 if place in chosen and ordered else "●"
        badge = place in chosen and tag("span.cl-badge", sign, aria_hidden=sign == "●")
        state: dict[str, Any] = {"aria_pressed": place in chosen, "disabled": closed}
        if is_card(label):
            buttons.append(card_button(join(label, badge), action, sent, **state))
        else:
            buttons.append(button([tag("span", label), badge], action, sent, **state))
    on_felt = all(map(is_card, labels))
    return tag(
        "div.cl-options", buttons, class_=on_felt and "cl-felt", style=on_felt and "padding:1em", data_arrows=True
    )


def _field(question: Question, name: str, entry: Any, closed: bool, young: bool, label: str) -> Markup:
    shared = {"name": name, "maxlength": MOST_TYPED, "disabled": closed, "aria_label": label}
    if isinstance(question, Written):
        return tag("textarea", entry or "", rows=3, **shared)
    pad = "numeric" if young and isinstance(question, Number) and question.counted else None
    return tag("input", value=entry or "", inputmode=pad, **shared, **AS_TYPED)


def _part(name: str, part: Question, entry: Any, closed: bool, young: bool) -> Markup:
    if isinstance(part, Fill):
        control = boxes(part, entry, closed)
    elif isinstance(part, Choice):
        chosen = tag("input", type="hidden", name=name, value="".join(map(str, entry)))
        control = join(labelled_buttons(part.labels(), "choose", entry, closed, False, part.places, name), chosen)
    else:
        control = tag("div.cl-row", _field(part, name, entry, closed, young, f"({name}) {part.instruction}"))
    return tag(
        "div.cl-stack.cl-one-part",
        tag("div.cl-asked", tag("b", f"({name})"), " ", part.prompt),
        laid_out(part.pictures),
        tag("p.cl-soft", part.instruction),
        control,
    )


def controls(question: Question, entry: Any, closed: bool, *, young: bool = False, submit: str = "") -> Markup:
    """The one place that chooses how an entry is made on a screen. `submit` is on the button that sends a typed one."""
    if isinstance(question, WithOptions):
        return join(tag("p.cl-soft", question.how_to_tap), option_buttons(question, "choose", entry or [], closed))
    usual = _("Compare with a model answer") if isinstance(question, Written) else _("Check")
    check = not closed and tag("button.cl-button.cl-main", submit or usual, type="submit")
    how = tag("p.cl-soft", question.instruction)
    if isinstance(question, Parts):
        parts = (_part(*each, closed, young) for each in question.split(entry or question.typed_entry({})))
        return tag("form.cl-stack.cl-answer", parts, check and tag("div", check), data_submit="type", data_enter="next")
    if isinstance(question, Fill):
        drawing = boxes(question, entry or [], closed)
        return tag("form.cl-stack", how, drawing, check and tag("div", check), data_submit="type")
    box = _field(question, "entry", entry, closed, young, question.instruction or _("Answer"))
    return tag("form.cl-stack.cl-answer", how, tag("div.cl-row", box, check), data_submit="type")
