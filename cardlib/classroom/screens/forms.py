"""Fields for the teacher's forms, and readers of the values that a browser sends back."""

from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.widgets.controls import form_fields
from cardlib.widgets.course.part import among

FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2199, 12, 31)


def field(label: Any, name: str, value: object = "", **more: Any) -> Markup:
    box = tag("input", name=name, value=value, autocomplete="off", **more)
    return tag("label.cl-field", tag("span", label), box)


def day_field(label: str, day: date | None) -> Markup:
    return field(label, "day", str(day or ""), type="date", required=True, min=str(FIRST_DAY), max=str(LAST_DAY))


def day_in(form: object) -> date:
    try:
        day = date.fromisoformat(str(form_fields(form).get("day")))
    except ValueError:
        day = date.min
    if not FIRST_DAY <= day <= LAST_DAY:
        raise Refusal(_("Give a date, such as {date}.", date=date.today().isoformat()))
    return day


def submit(label: str, main: bool = False) -> Markup:
    return tag("button.cl-button", label, class_=main and "cl-main")


def pair(value: object) -> tuple[Any, Any]:
    """The `[name, value]` that a named checkbox or menu sends. Anything else gives `(None, None)`."""
    if isinstance(value, list) and len(value) == 2:
        return value[0], value[1]
    return None, None


def pupil_with_id(group: Class, pupil_id: object) -> Pupil:
    """Refuses an id that belongs to no pupil of this class."""
    everyone = {pupil.id: pupil for pupil in pupils.of(group.id)}
    return everyone[among(pupil_id, list(everyone))]
