"""What the screens of sets share."""

from collections.abc import Collection

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button, menu


def lesson_toggles(action: str, chosen: Collection[int]) -> Markup:
    buttons = [
        button([tag("b", one.number), one.topic()], action, one.number, aria_pressed=one.number in chosen)
        for one in exercises.lessons()
        if one.kinds
    ]
    return tag("fieldset.cl-field", tag("legend", _("Lessons")), tag("div.cl-toggles", buttons, data_arrows=True))


def marks_menu(action: str, value: str, allowed: range, marks: int | None, can_wait: bool = False) -> Markup:
    """With `can_wait` it also offers no mark, which is None."""
    options = {str(n): ngettext("{n} mark", "{n} marks", n) for n in allowed}
    if can_wait:
        options = {"": "?", **options}
    chosen = "" if marks is None else str(marks)
    return menu(options, chosen, data_change=action, data_value=value, aria_label=_("Marks"))


def set_size(marks: list[int]) -> str:
    """Such as "5 questions · 8 marks", from the marks for each question."""
    return ngettext("{n} question", "{n} questions", len(marks)) + " · " + ngettext("{n} mark", "{n} marks", sum(marks))
