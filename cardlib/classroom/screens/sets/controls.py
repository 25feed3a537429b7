"""What the screens of sets share."""

from collections.abc import Collection

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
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
