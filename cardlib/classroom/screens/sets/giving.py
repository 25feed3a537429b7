"""The page of one set: whom it is for, and giving it as a test on screen, on paper or as homework."""

import re
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.screens import pictures
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, pair, submit
from cardlib.classroom.screens.sets.controls import set_size
from cardlib.classroom.screens.sets.results import set_results
from cardlib.course.course import FIRST_OWN
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import LANGUAGES, _, language
from cardlib.storage import saves
from cardlib.widgets.controls import address, button, checkbox, choices, fold, form_fields, menu
from cardlib.widgets.course.part import among

LONGEST_QR = 1500  # characters, beyond which a camera cannot read the code off a screen
PATHS = {"site": "{}/{}/homework.html", "hub": "{}/hub/user-redirect/cardlib/voila/render/{}/homework.ipynb"}


def summary(assignment: Assignment) -> str:
    """Such as "5 questions · 8 marks · Test closed"."""
    size = set_size(assignment.set.marks)
    if assignment.state == "ready":
        return size
    states = {"running": _("Test running"), "closed": _("Test closed"), "released": _("Marks released")}
    return f"{size} · {states[assignment.state]}"


def _homework_place() -> tuple[str, str]:
    """Where pupils reach cardlib from home: "site" or "hub", and its address, which is empty until one is typed."""
    where, base = saves.recall(saves.EVERYONE, "homework", ["site", ""])
    return where, base


def homework_link(assignment: Assignment) -> str | None:
    where, base = _homework_place()
    return f"{PATHS[where].format(base, language())}?set={assignment.code}" if base else None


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


class Giving:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.set_id: object = None  # of the open set, as the browser sent it

    def assignment(self) -> Assignment:
        """The open set, for an action, which is refused if the class has no such set."""
        every = {assignment.id: assignment for assignment in assignments.of(self.screen.group.id)}
        return every[among(self.set_id, list(every))]

    def do_give(self, everyone: object) -> None:
        """Give the set to the whole class, or else to nobody until pupils are ticked."""
        self.assignment().give_to(None if everyone else [])

    def do_give_to(self, change: Any) -> None:
        pupil_id, ticked = pair(change)
        assignment = self.assignment()
        everyone = {str(pupil.id): pupil for pupil in pupils.of(assignment.class_id)}
        pupil = everyone[among(pupil_id, list(everyone))]
        chosen = [other for other in assignment.chosen() if other.id != pupil.id]
        if ticked:
            chosen.append(pupil)
        assignment.give_to(chosen)

    def do_test(self, state: object) -> None:
        """Start the test with "running", or show pupils their marks with "released"."""
        assignment = self.assignment()
        if among(state, ["running", "released"]) == "running":
            assignment.set.kinds()  # refuses if one of the questions is no longer in its lesson
            if not assignment.everyone and not assignment.chosen():
                raise Refusal(_("Choose at least one first."))
        elif assignment.state == "running":
            raise Refusal(_("Close the test first."))
        assignment.become(str(state))
        if assignment.everyone:
            self.screen.group.open(assignments.PAGE)

    def do_homework(self, form: Any) -> None:
        where = among(form_fields(form).get("where"), list(PATHS))
        typed = str(form_fields(form).get("address")).strip()
        saves.keep(saves.EVERYONE, "homework", [where, _base_address(where, typed)])

    def do_delete_set(self, set_id: object) -> None:
        if set_id == self.set_id:
            self.assignment().delete()
            self.set_id = None

    def draw(self, group: Class, assignment: Assignment) -> Markup:
        chosen = {pupil.id for pupil in assignment.chosen()}
        everyone = pupils.by_name(group.id)
        ticks = (checkbox(pupil.name, "give_to", pupil.id in chosen, str(pupil.id)) for pupil in everyone)
        start = _("Start the test on screen") if assignment.state == "ready" else _("Open the test again")
        sat = bool(assignment.scripts())
        releasable = assignment.state in ("ready", "closed") and sat
        ways = [
            releasable and button(_("Release marks and solutions"), "test", "released", main=True, data_key="release"),
            assignment.state != "running" and button(start, "test", "running", main=not sat, data_key="start"),
            tag("a.cl-button", _("Print it"), href=address("print", what="test", set=assignment.id), target="_blank"),
        ]
        more = fold(
            _("Copy or delete this set"),
            tag(
                "div.cl-row",
                button(_("Make another like it"), "copy_set"),
                button(_("Delete it, with its answers and marks"), "delete_set", assignment.id, class_="cl-danger"),
            ),
        )
        top = tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", tag("bdi", assignment.set.title)), button(_("All sets"), "view")),
            tag("p", summary(assignment)),
            choices(
                _("It is for"),
                "give",
                {True: _("The whole class"), False: _("Chosen pupils")},
                bool(assignment.everyone),
            ),
            not assignment.everyone and tag("div.cl-row", ticks, data_key="chosen"),
            tag("div.cl-row", ways, data_key="ways"),
            tag("div", fold(_("Give it as homework"), _homework_panel(assignment)), more, data_key="folds"),
        )
        return tag(
            "div.cl-stack", top, set_results(group, assignment), data_key=f"set-{assignment.id}", data_scroll=True
        )


def _homework_panel(assignment: Assignment) -> Markup:
    where, base = _homework_place()
    places = {"site": _("A static site"), "hub": "JupyterHub"}
    form = tag(
        "form.cl-form",
        tag("label.cl-field", tag("span", _("Pupils reach cardlib from home on")), menu(places, where, name="where")),
        field(_("Its address"), "address", base, required=True, size=32, inputmode="url"),
        submit(_("Make the link"), main=not base),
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
    return tag("div.cl-stack", form, way_in, notes)
