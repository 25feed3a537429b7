"""At a public address: opening and closing a class's code, and its pupils' passes."""

import math
import time

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import classes, passes, public
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.locale import _, language
from cardlib.widgets.controls import button, fold


def _print_link(label: str, class_id: int, pupil_id: int | str = "") -> Markup:
    address = f"{public.path()}passes/{class_id}?lang={language()}&pupil={pupil_id}"
    return tag("a.cl-button", label, href=address, target="_blank")


def joining_button(group: Class) -> Markup:
    label = _("Close joining") if group.joining else _("Open joining")
    return button(label, "switch", ["joining", not group.joining], data_key="joining")


def panel(group: Class) -> Markup:
    if group.joining:
        minutes = max(1, math.ceil((group.invited + classes.PERIOD - time.time()) / 60))
        state = _("The code works for {n} min more.", n=minutes)
        more = _("If it is refused, use the long one: {code}", code=classes.spaced(group.long_code))
    else:
        state, more = _("The code is closed."), _("Pupils come in with their passes.")
    return tag(
        "section.cl-panel.cl-row.cl-spread",
        tag("p", tag("b", state), " ", more),
        tag("div.cl-row", joining_button(group), _print_link(_("Print the passes"), group.id)),
        data_key="ways-in",
    )


def pass_fold(pupil: Pupil) -> Markup:
    words = passes.of(pupil)
    return fold(
        _("Their pass"),
        tag("p", tag("b", words, data_pass=True)),
        tag("p", _("A new pass signs this pupil out everywhere, and the old one stops working. Their work stays.")),
        tag(
            "div.cl-row",
            _print_link(_("Print it"), pupil.class_id, pupil.id),
            button(_("Replace the pass"), "replace_pass", [pupil.id, words]),
        ),
        data_key="pass",
    )
