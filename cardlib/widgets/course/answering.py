"""The controls with which any question is answered, in a lesson and in a test. They send "type" and "choose".

A screen shows them under `controls.drafts`, and keeps the entry at each "draft" and "choose", so that nothing half done
is lost.
"""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Fill, Number, Order, Question
from cardlib.exercises.options import WithOptions
from cardlib.exercises.questions import MOST_TYPED
from cardlib.locale import _
from cardlib.widgets.controls import button, card_button
from cardlib.widgets.course.boxes import boxes
from cardlib.widgets.course.part import is_card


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
) -> Markup:
    """`places` gives the order in which they are shown, if that is not their own."""
    buttons = []
    for place in places or range(len(labels)):
        label = labels[place]
        sign = chosen.index(place) + 1 if place in chosen and ordered else "●"
        badge = place in chosen and tag("span.cl-badge", sign, aria_hidden=sign == "●")
        state: dict[str, Any] = {"aria_pressed": place in chosen, "disabled": closed}
        if is_card(label):
            buttons.append(card_button(join(label, badge), action, place, **state))
        else:
            buttons.append(button([tag("span", label), badge], action, place, **state))
    on_felt = all(map(is_card, labels))
    return tag(
        "div.cl-options", buttons, class_=on_felt and "cl-felt", style=on_felt and "padding:1em", data_arrows=True
    )


def controls(question: Question, entry: Any, closed: bool, *, young: bool = False, submit: str = "") -> Markup:
    """The one place that chooses how an entry is made on a screen. `submit` is on the button that sends a typed one."""
    if isinstance(question, Fill):
        return boxes(question, entry or [], closed, submit)
    if isinstance(question, WithOptions):
        return join(tag("p.cl-soft", question.how_to_tap), option_buttons(question, "choose", entry or [], closed))
    box = tag(
        "input",
        name="entry",
        value=entry or "",
        maxlength=MOST_TYPED,
        disabled=closed,
        aria_label=question.instruction or _("Answer"),
        inputmode="numeric" if young and isinstance(question, Number) and question.counted else None,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )
    check = not closed and tag("button.cl-button.cl-main", submit or _("Check"), type="submit")
    how = tag("p.cl-soft", question.instruction)
    return tag("form.cl-stack.cl-answer", how, tag("div.cl-row", box, check), data_submit="type")
