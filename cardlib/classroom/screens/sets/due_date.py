"""Giving a set as homework on a school's server, where it needs only a due date."""

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import homework, public
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.screens.forms import day_field, submit
from cardlib.locale import _, language
from cardlib.widgets.controls import button


def homework_panel(assignment: Assignment) -> Markup:
    save = submit(_("Change the due date")) if assignment.taking else submit(_("Set it as homework"), main=True)
    box = day_field(_("Due by the end of"), assignment.due or homework.usual_due())
    link = f"{public.address()}voila/render/{language()}/{homework.PAGE}.ipynb?set={assignment.id}"
    taking = assignment.taking and [
        tag(
            "p.cl-good", _("It is set. Pupils find it when they sign in, and their answers arrive here."), role="status"
        ),
        tag("label.cl-field", tag("span", _("The link to copy")), tag("textarea", link, readonly=True, data_link=True)),
        tag("div", button(_("Take no more answers"), "stop_homework")),
        tag("p.cl-soft", _("Homework that is under way is then handed in as it stands.")),
    ]
    return tag(
        "div.cl-stack",
        tag("form.cl-form", box, save, data_submit="set_due", data_key="due"),
        tag("p", _("Answers that come after that day still count, and are marked as late.")),
        taking or (assignment.due and tag("p.cl-note", _("It is closed, and takes no more answers."))),
    )
