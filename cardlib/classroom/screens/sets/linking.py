"""Giving a set as homework: where pupils reach cardlib from home, and the link that carries the set there."""

import re
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.screens import pictures
from cardlib.classroom.screens.forms import field, submit
from cardlib.course.course import FIRST_OWN, current
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import LANGUAGES, _, language
from cardlib.storage import saves
from cardlib.widgets.controls import form_fields, menu
from cardlib.widgets.course.part import among

LONGEST_QR = 1500  # characters, beyond which a camera cannot read the code off a screen
PATHS = {"site": "{}/{}/homework.html", "hub": "{}/hub/user-redirect/cardlib/voila/render/{}/homework.ipynb"}


def _homework_place() -> tuple[str, str]:
    """Where pupils reach cardlib from home: "site" or "hub", and its address, which is empty until one is typed."""
    where, base = saves.recall(saves.EVERYONE, "homework", ["site", ""])
    return where, base


def homework_link(assignment: Assignment) -> str | None:
    where, base = _homework_place()
    return f"{PATHS[where].format(base, language())}?set={assignment.code}" if base and assignment.homework else None


def _base_address(where: str, typed: str) -> str:
    """The root of a site or a hub, from the address of any of its pages."""
    if "://" not in typed:
        typed = f"https://{typed}"
    if not re.fullmatch(r"https?://[\w-]+[.:][\w.:/~%-]{1,200}([?#][!-~]{0,2000})?", typed):
        raise Refusal(_("Type a web address, such as https://example.org/cards."))
    hub_page = r"/(hub|user)(/.*)?"  # such as /user/kim/lab
    languages = "|".join(LANGUAGES)
    site_page = rf"(/({languages}))?(/[\w-]+\.html)?/*"  # such as /fr/index.html
    page = hub_page if where == "hub" else site_page
    not_after_slash, query = "(?<!/)", "([?#].*)?"  # the first keeps a host called "hub" from being taken for a page
    return re.sub(f"{not_after_slash}({page})?/*{query}$", "", typed, count=1)


def make_link(assignment: Assignment, form: Any) -> None:
    where = among(form_fields(form).get("where"), list(PATHS))
    typed = str(form_fields(form).get("address")).strip()
    saves.keep(saves.EVERYONE, "homework", [where, _base_address(where, typed)])
    versions.give_as_homework(assignment)


def _closed_notes(assignment: Assignment) -> list[Markup]:
    asked = {number_of(kind_id) for kind_id, _marks in assignment.set.items}
    message = _(
        "Lesson {n} is closed to pupils, so a static site or a pupils’ copy leaves it out, and the link will not work "
        "there. Open it to pupils, then make the site or the copy again. They can then read its answers."
    )
    closed = (number for number, book in current().entries().items() if number in asked and book.for_teachers)
    return [tag("p.cl-bad", message.format(n=number)) for number in closed]


def homework_panel(assignment: Assignment) -> Markup:
    where, base = _homework_place()
    places = {"site": _("A static site"), "hub": "JupyterHub"}
    form = tag(
        "form.cl-form",
        tag("label.cl-field", tag("span", _("Pupils reach cardlib from home on")), menu(places, where, name="where")),
        field(_("Its address"), "address", base, required=True, size=32, inputmode="url"),
        submit(_("Make the link"), main=not assignment.homework),
        data_submit="homework",
    )
    has_own_lessons = any((number_of(kind_id) or 0) >= FIRST_OWN for kind_id, _marks in assignment.set.items)
    link = homework_link(assignment)
    way_in = link and tag(
        "div.cl-link",
        len(link) <= LONGEST_QR and pictures.qr_code(link),
        tag("textarea", link, readonly=True, rows=5, aria_label=_("The link to copy"), data_link=True),
    )
    notes = join(
        has_own_lessons and tag("p.cl-note", _("Your own lessons must be on that site or hub too.")),
        tag("p", _("Each pupil opens the link and sends you one small file. Drop the files on Progress.")),
        tag("p", _("Homework is not proof against cheating. Anyone can help, and the link can give the answers.")),
    )
    return tag("div.cl-stack", _closed_notes(assignment), form, way_in, notes)
