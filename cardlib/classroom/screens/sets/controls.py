"""What the screens of sets share."""

from collections.abc import Collection

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom.names import LONGEST, read_name
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button


def lesson_toggles(action: str, chosen: Collection[int]) -> Markup:
    buttons = [
        button([tag("b", one.number), one.topic()], action, one.number, aria_pressed=one.number in chosen)
        for one in exercises.lessons()
        if one.kinds
    ]
    return tag("fieldset.cl-field", tag("legend", _("Lessons")), tag("div.cl-toggles", buttons, data_arrows=True))


def marks_menu(action: str, value: str, allowed: range, marks: int | None) -> Markup:
    """With None, no mark is chosen yet."""
    options = [tag("option", ngettext("{n} mark", "{n} marks", n), value=n, selected=n == marks) for n in allowed]
    waiting = marks is None and tag("option", "?", value="", selected=True, disabled=True)
    return tag("select", waiting, options, data_change=action, data_value=value, aria_label=_("Marks"))


def name_form(action: str, label: str, name: str = "") -> Markup:
    box = tag("input", name="name", value=name, maxlength=LONGEST, required=True, autocomplete="off")
    field = tag("label.cl-field", tag("span", _("Your name, as your teacher knows it")), box)
    return tag("form.cl-row.cl-naming", field, tag("button.cl-button.cl-main", label), data_submit=action)


def typed_name(form: object) -> str:
    return read_name(form.get("name") if isinstance(form, dict) else None)


def saved_note(file: str) -> Markup | None:
    words = _("Look for {file} in your downloads. Your teacher does not have it until you send it.", file=file)
    return tag("p.cl-good.cl-written", words, role="status") if file else None
