"""The teacher's tab of sets: whom one is for, and giving it as a test on screen, on paper or as homework."""

import re
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, classes, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.screens import pictures
from cardlib.classroom.screens.desk import field, fields, submit
from cardlib.classroom.screens.sets.composing import Composing, size
from cardlib.classroom.screens.sets.grading import Grading
from cardlib.course.course import FIRST_OWN
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import _, language
from cardlib.storage import saves
from cardlib.widgets.controls import address, button, checkbox, choices, fold, menu
from cardlib.widgets.course.part import among

LONGEST_QR = 1500  # characters, beyond which a camera cannot read the code off a screen
PATHS = {"site": "{}/{}/homework.html", "hub": "{}/hub/user-redirect/cardlib/voila/render/{}/homework.ipynb"}


def _states() -> dict[str, str]:
    return {"ready": "", "running": _("Test running"), "closed": _("Test closed"), "released": _("Marks released")}


def homework_link(one: Assignment) -> str | None:
    where, base = saves.recall(saves.EVERYONE, "homework", ["site", ""])
    return f"{PATHS[where].format(base, language())}?set={one.code}" if base else None


class Giving(Composing, Grading):
    def _viewed(self) -> Assignment:
        every = {one.id: one for one in assignments.of(self.group.id)}
        return every[among(self.viewed, list(every))]

    def do_view(self, id: Any) -> None:
        self.draft, self.viewed, self.opened_cell = None, id, None

    def do_give(self, everyone: object) -> None:
        self._viewed().give_to(None if everyone else [])

    def do_give_to(self, change: Any) -> None:
        owners = {str(pupil.id): pupil for pupil in pupils.of(self.group.id)}
        id, ticked = change if isinstance(change, list) and len(change) == 2 else (None, None)
        one, pupil = self._viewed(), owners[among(id, list(owners))]
        one.give_to([other for other in one.chosen() if other.id != pupil.id] + [pupil] * bool(ticked))

    def do_test(self, state: object) -> None:
        one = self._viewed()
        if among(state, ["running", "released"]) == "running":
            one.set.kinds()  # says so if a lesson has lost a question
            if not one.everyone and not one.chosen():
                raise Refusal(_("Choose at least one first."))
        elif one.state == "running":
            raise Refusal(_("Close the test first."))
        one.become(str(state))
        if one.everyone:
            self.group.open(assignments.PAGE)

    def do_close_test(self, id: object) -> None:
        for one in assignments.running():
            if one.id == id:
                one.become("closed")

    def do_homework(self, form: Any) -> None:
        where, typed = among(fields(form).get("where"), list(PATHS)), str(fields(form).get("address")).strip()
        typed = typed if "://" in typed else f"https://{typed}"
        if not re.fullmatch(r"https?://[\w-]+[.:][\w.:/~%-]{1,200}([?#][!-~]{0,2000})?", typed):
            raise Refusal(_("Type a web address, such as https://example.org/cards."))
        page = r"/(hub|user)(/.*)?" if where == "hub" else r"(/(en|fr))?(/[\w-]+\.html)?/*"
        saves.keep(saves.EVERYONE, "homework", [where, re.sub(f"(?<!/)({page})?/*([?#].*)?$", "", typed, count=1)])

    def do_copy_set(self, _value: object) -> None:
        self.compose(list(self._viewed().set.items))

    def do_delete_set(self, id: object) -> None:
        if id == self.viewed:
            self._viewed().delete()
            self.viewed = None

    def tests_running(self) -> list[Markup]:
        """In any class, because each closes the lessons for all."""
        words = _("{group} is sitting “{title}”. The Lab, Practice and lessons are closed.")
        return [
            tag(
                "div.cl-note.cl-row.cl-spread",
                tag("p", words.format(group=group.name, title=one.set.title)),
                button(_("Close the test"), "close_test", one.id),
                data_key=f"running-{one.id}",
            )
            for one in assignments.running()
            if (group := classes.find(one.class_id))
        ]

    def sets_tab(self, group: Class) -> Markup:
        if shown := self.composer(self.draft) if self.draft else self.cell(group):
            return shown
        tiles = []
        for one in reversed(assignments.of(group.id)):
            if one.id == self.viewed:
                return self._set(group, one)
            about = " · ".join(filter(None, [size(one.set.marks), _states()[one.state]]))
            tiles.append(button(tag("span", tag("bdi", one.set.title), tag("small", about)), "view", one.id))
        return tag(
            "div.cl-stack",
            tag("p", _("A set of questions can be a test on screen, a test on paper, or homework.")),
            tag(
                "div.cl-row",
                button(_("A new set"), "compose", main=True),
                button(_("What this class got wrong"), "compose_wrong"),
            ),
            tag("div.cl-lesson-tiles.cl-sets", tiles),
        )

    def _set(self, group: Class, one: Assignment) -> Markup:
        chosen = {pupil.id for pupil in one.chosen()}
        everyone = pupils.by_name(group.id)
        ticks = (checkbox(pupil.name, "give_to", pupil.id in chosen, str(pupil.id)) for pupil in everyone)
        start = _("Start the test on screen") if one.state == "ready" else _("Open the test again")
        sat = bool(one.scripts())
        releasable = one.state in ("ready", "closed") and sat
        ways = [
            releasable and button(_("Release marks and solutions"), "test", "released", main=True, data_key="release"),
            one.state != "running" and button(start, "test", "running", main=not sat, data_key="start"),
            tag("a.cl-button", _("Print it"), href=address("print", what="test", set=one.id), target="_blank"),
        ]
        more = fold(
            _("Copy or delete this set"),
            tag(
                "div.cl-row",
                button(_("Make another like it"), "copy_set"),
                button(_("Delete it, with its answers and marks"), "delete_set", one.id, class_="cl-danger"),
            ),
        )
        top = tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", tag("bdi", one.set.title)), button(_("All sets"), "view")),
            tag("p", " · ".join(filter(None, [size(one.set.marks), _states()[one.state]]))),
            choices(
                _("It is for"), "give", {True: _("The whole class"), False: _("Chosen pupils")}, bool(one.everyone)
            ),
            not one.everyone and tag("div.cl-row", ticks, data_key="chosen"),
            tag("div.cl-row", ways, data_key="ways"),
            tag("div", fold(_("Give it as homework"), self._homework(one)), more, data_key="folds"),
        )
        return tag("div.cl-stack", top, self.results(group, one), data_key=f"set-{one.id}", data_scroll=True)

    def _homework(self, one: Assignment) -> Markup:
        where, base = saves.recall(saves.EVERYONE, "homework", ["site", ""])
        places = {"site": _("A static site"), "hub": "JupyterHub"}
        form = tag(
            "form.cl-form",
            tag(
                "label.cl-field", tag("span", _("Pupils reach cardlib from home on")), menu(places, where, name="where")
            ),
            field(_("Its address"), "address", base, required=True, size=32, inputmode="url"),
            submit(_("Make the link"), main=not base),
            data_submit="homework",
        )
        own = any((number_of(id) or 0) >= FIRST_OWN for id, _marks in one.set.items)
        way_in = (link := homework_link(one)) and tag(
            "div.cl-link",
            len(link) <= LONGEST_QR and pictures.qr_code(link),
            tag("textarea", link, readonly=True, rows=5, aria_label=_("The link to copy"), data_link=True),
        )
        notes = join(
            own and tag("p.cl-note", _("Your own lessons must be on that site or hub too.")),
            tag("p", _("Each pupil opens the link and sends you one small file. Drop the files on Progress.")),
            tag("p", _("Homework is not proof against cheating. Anyone can help, and the link can give the answers.")),
        )
        return tag("div.cl-stack", form, way_in, notes)
