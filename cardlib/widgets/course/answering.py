"""The controls with which any question is answered, in a lesson and in a test. They send "type" and "choose".

A screen shows them under `controls.drafts`, and keeps the entry at each "draft" and "choose", so that nothing half done
is lost.
"""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.exercises import Choice, Fill, Number, Order, Question
from cardlib.exercises.numbers.reader import for_any_language
from cardlib.exercises.options import WithOptions
from cardlib.exercises.questions import Verdict
from cardlib.locale import _, language
from cardlib.widgets.controls import button, card_button
from cardlib.widgets.course.boxes import boxes, typed_in
from cardlib.widgets.course.part import among, is_card

MOST_TYPED = 1000  # characters of an answer that are kept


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
    """`entry` is what was typed, a list of what is in each box, or a list of the places chosen."""
    if isinstance(question, Fill):
        return boxes(question, entry or [], closed, submit)
    if isinstance(question, WithOptions):
        how = _("Tap them in order. Tap one again to take it back.") if isinstance(question, Order) else None
        return join(
            tag("p.cl-soft", how or question.instruction), option_buttons(question, "choose", entry or [], closed)
        )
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


def typed_entry(question: Question, fields: object, before: object = None) -> str | list[str] | None:
    """The entry in what the form of `controls` has sent, if it is that. `before` has the boxes that a draft leaves."""
    if isinstance(question, Fill):
        return typed_in(question, fields, before)
    entry = fields.get("entry") if isinstance(fields, dict) and isinstance(question, Number) else None
    return entry[:MOST_TYPED].encode(errors="replace").decode() if isinstance(entry, str) else None


def entry_after_tap(question: WithOptions, entry: list[int] | None, value: object) -> list[int]:
    """The places that are chosen once the option that sent "choose" has been tapped."""
    place, chosen = among(value, range(len(question.options))), entry or []
    if isinstance(question, Choice):
        return [place]
    if place in chosen:
        return [other for other in chosen if other != place]
    return [*chosen, place]


def as_meant(entry: Any, typed_in: str) -> Any:
    """An entry from before a change of language, which might now be read as another number."""
    if isinstance(entry, list):
        return [as_meant(box, typed_in) for box in entry]
    return for_any_language(entry, typed_in) if isinstance(entry, str) and typed_in != language() else entry


def judged(question: Question, entry: Any) -> Verdict:
    return question.mark(question.entry(entry) if isinstance(question, WithOptions) else entry)
