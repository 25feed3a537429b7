"""Adding pupils on the tab "Pupils and class": a list from a file or pasted, or one name."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import class_list, pupils
from cardlib.classroom.class_list import Doubt
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import field, pair, submit
from cardlib.errors import Refusal
from cardlib.lab.common.uploads import uploaded
from cardlib.lists import load_names
from cardlib.lists.controls import report, upload_list
from cardlib.locale import _, listed, ngettext
from cardlib.storage.names import LONGEST_NAME, read_name
from cardlib.widgets.controls import button, form_fields
from cardlib.widgets.course.part import among


class Listing:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.pasted = self.typed = 0  # counts of what was taken from the two forms; each empties its form
        self.forget()

    def forget(self) -> None:
        self.added: list[Pupil] = []  # by the last list, which can be undone
        self.news: list[str] = []
        self.report: Sequence[str] = ()
        self.one_by_one = False  # the last name was typed, so the focus stays in its field for the next

    def do_load_list(self, file: Any) -> None:
        self._load_list(uploaded(file))

    def do_paste_list(self, form: Any) -> None:
        self._load_list(str(form_fields(form).get("names", "")).encode("utf-8", "replace"))
        self.pasted += 1

    def do_add_pupil(self, form: Any) -> None:
        name = read_name(form_fields(form).get("name"))
        if other := pupils.named(self.screen.group.id, name):
            raise Refusal(_("Somebody in this class is already called {name}.", name=other.name))
        self._load([name], ())
        self.typed, self.one_by_one = self.typed + 1, True

    def _load_list(self, content: bytes) -> None:
        names = load_names(content)
        self._load(names, names.report)

    def _load(self, names: Sequence[str], how_read: Sequence[str]) -> None:
        group = self.screen.group
        loaded = class_list.load(group, names)
        self.forget()
        self.added, self.report = loaded.added, how_read
        if loaded.added:
            words = ngettext(
                "{n} pupil was added: {names}.",
                "{n} pupils were added: {names}.",
                len(loaded.added),
                names=_names(loaded.added),
            )
            self.news.append(words)
        if loaded.known:
            words = ngettext(
                "{n} was here already: {names}.",
                "{n} were here already: {names}.",
                len(loaded.known),
                names=_names(loaded.known),
            )
            self.news.append(words)
        self.screen.say(" ".join([*self.news, *how_read]))

    def do_undo_list(self, _value: Any) -> None:
        if self.added:
            staying = class_list.take_back(self.added)
            self.forget()
            self.news = [_("That is undone.")]
            if staying:
                self.news.append(
                    _("Those who have joined, moved or have work were kept: {names}.", names=_names(staying))
                )
            self.screen.say(" ".join(self.news))

    def _doubt(self, key: object) -> Doubt | None:
        """None if it has been settled since its buttons were drawn."""
        return class_list.doubts(self.screen.group).get(str(key))

    def do_same_pupil(self, choice: Any) -> None:
        key, pupil_id = pair(choice)
        if doubt := self._doubt(key):
            candidates = {pupil.id: pupil for pupil in doubt.candidates(pupils.of(self.screen.group.id))}
            doubt.settle_as(candidates[among(pupil_id, list(candidates))])

    def do_another_pupil(self, form: Any) -> None:
        if doubt := self._doubt(form_fields(form).get("doubt")):
            doubt.settle_as_new(self.screen.group, form_fields(form).get("name"))

    def do_skip_name(self, key: Any) -> None:
        if doubt := self._doubt(key):
            doubt.drop(self.screen.group)

    def draw(self, group: Class) -> Markup:
        box = tag("textarea", name="names", rows=4, required=True, autocomplete="off", spellcheck="false")
        pasting = tag(
            "form.cl-stack",
            tag("label.cl-field", tag("span", _("Class list, one name on each line")), box),
            tag("div.cl-row", submit(_("Add these pupils")), upload_list(_("Load a CSV or xlsx file"), "load_list")),
            data_submit="paste_list",
            data_key=f"paste-{self.pasted}",
        )
        name = field(
            _("Or one pupil’s name"),
            "name",
            maxlength=LONGEST_NAME,
            required=True,
            data_focus=True,
        )
        one = tag(
            "form.cl-form", name, submit(_("Add this pupil")), data_submit="add_pupil", data_key=f"one-{self.typed}"
        )
        undo = bool(self.added) and tag("div", button(_("Undo adding them"), "undo_list"))
        return tag(
            "section.cl-panel.cl-stack.cl-listing",
            tag("h3", _("Add pupils"), tabindex=-1, data_focus=not self.one_by_one),
            tag("p.cl-soft", _("With a list, pupils pick their own name. Without one, they type a nickname.")),
            self._questions(group),
            bool(self.news)
            and tag("div.cl-good.cl-stack", (tag("p", line) for line in self.news), undo, data_key="news"),
            report(self.report),
            tag("div.cl-columns", pasting, one, data_key="forms"),
            data_key="listing",
        )

    def _questions(self, group: Class) -> Markup | None:
        everyone, doubts = pupils.of(group.id), class_list.doubts(group).values()
        if not doubts:
            return None
        count = ngettext(
            "{n} name is not added yet. Say who it is.", "{n} names are not added yet. Say who they are.", len(doubts)
        )
        questions = (_question(group, doubt, everyone) for doubt in doubts)
        return tag(
            "div.cl-stack",
            tag("p", tag("b", count), role="status", data_scroll="nearest"),
            questions,
            data_key="doubts",
        )


def _names(people: list[Pupil]) -> str:
    return listed([pupil.name for pupil in people])


def _question(group: Class, doubt: Doubt, everyone: list[Pupil]) -> Markup:
    same = [
        button(_("The same pupil as {name}", name=pupil.name), "same_pupil", [doubt.key, pupil.id])
        for pupil in doubt.candidates(everyone)
    ]
    shared = doubt.nth > 1 or pupils.named(group.id, doubt.name)
    asking = join(
        bool(same) and tag("p", _("Is {name} in this class already?", name=doubt.name)),
        shared and tag("p", _("Two pupils are called {name}. Add an initial to tell them apart.", name=doubt.name)),
    )
    another = tag(
        "form.cl-form",
        tag("input", type="hidden", name="doubt", value=doubt.key),
        field(_("Another pupil, called"), "name", doubt.name, maxlength=LONGEST_NAME, required=True),
        submit(_("Add this pupil")),
        button(_("Leave this name out"), "skip_name", doubt.key),
        data_submit="another_pupil",
    )
    return tag(
        "div.cl-note.cl-stack", asking, bool(same) and tag("div.cl-row", same), another, data_key=f"doubt-{doubt.key}"
    )
