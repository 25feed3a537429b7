"""The teacher drops pupils' files on Progress, and is asked about names that the class does not have."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import marking, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import submit
from cardlib.classroom.screens.sets.dropping import DropZone
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.storage.hand_in import HandIn
from cardlib.widgets.controls import button, form_fields, menu
from cardlib.widgets.course.part import among

NEW_PUPIL, NOBODY = "new", "nobody"  # the last two answers to "Who is this?"


class HandInFile(NamedTuple):
    file_name: str
    work: HandIn


@dataclass
class DroppedFiles:
    """What became of the files that were dropped for one class since the teacher last closed the report."""

    class_id: int
    marked: int = 0
    duplicates: int = 0
    problems: list[str] = field(default_factory=list)
    unknown: dict[str, list[HandInFile]] = field(default_factory=dict)  # by a folded name that no pupil has


class Collecting:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.zone = DropZone(screen, self._arrived)
        self._dropped: DroppedFiles | None = None

    @property
    def dropped(self) -> DroppedFiles:
        """The report for the class on show. Another class's report is thrown away."""
        class_id = self.screen.group.id
        if self._dropped is None or self._dropped.class_id != class_id:
            self._dropped = DroppedFiles(class_id)
        return self._dropped

    def _arrived(self, file_name: str, work: HandIn | Refusal) -> None:
        if isinstance(work, Refusal):
            self._report_problem(file_name, str(work))
        else:
            self._take(HandInFile(file_name, work))

    def do_whose(self, form: Any) -> None:
        name = among(form_fields(form).get("name"), list(self.dropped.unknown))
        self._identify(name, form_fields(form).get("who"))

    def do_all_new(self, _value: object) -> None:
        for name in list(self.dropped.unknown):
            self._identify(name, NEW_PUPIL)

    def do_clear_tray(self, _value: object) -> None:
        """Close the report. Files with unknown names go on waiting."""
        self._dropped = DroppedFiles(self.screen.group.id, unknown=self.dropped.unknown)
        self.zone.clear()

    def _take(self, file: HandInFile, pupil: Pupil | None = None) -> None:
        """Mark a file as this pupil's, or by default as that of the pupil whom it names, and report the outcome."""
        dropped, work = self.dropped, file.work
        try:
            marking.belongs_to(work, dropped.class_id)
            if marking.is_known(work, dropped.class_id):
                dropped.duplicates += 1
                return
            pupil = pupil or pupils.named(dropped.class_id, work["name"])
            if pupil is None:
                dropped.unknown.setdefault(folded(work["name"]), []).append(file)
                return
            unmarked = marking.receive(work, pupil)
        except Refusal as refusal:
            self._report_problem(file.file_name, str(refusal))
            return
        dropped.marked += 1
        if unmarked:
            problem = _("Not marked, as the lessons here ask something else: {n} of its questions.", n=unmarked)
            self._report_problem(file.file_name, problem)

    def _report_problem(self, file_name: str, problem: str) -> None:
        printable = file_name.encode(errors="replace").decode()[-120:]
        line = _("{file}: {problem}", file=printable, problem=problem)
        if line not in self.dropped.problems:
            self.dropped.problems.append(line)

    def _identify(self, name: str, who: object) -> None:
        """Deal with the files that bear an unknown name. `who` is a pupil's id as text, NEW_PUPIL or NOBODY."""
        group, unknown = self.screen.group, self.dropped.unknown
        everyone = {str(pupil.id): pupil for pupil in pupils.of(group.id)}
        choice = among(who, [NEW_PUPIL, NOBODY, *everyone])
        if choice == NOBODY:
            del unknown[name]
            return
        if choice == NEW_PUPIL:
            typed = unknown[name][0].work["name"]
            open_group = replace(group, joining=True)  # the teacher may add a pupil to a class that is closed
            pupil = pupils.named(group.id, typed) or pupils.enrol(open_group, typed)
        else:
            pupil = everyone[choice]
        for file in unknown.pop(name):
            self._take(file, pupil)

    def draw(self, group: Class) -> Markup:
        dropped = self.dropped
        unknown = _unknown_names(group, dropped)
        return tag("div.cl-stack.cl-collector", self.zone.draw(), _report(dropped), unknown, data_key="collector")


def _report(dropped: DroppedFiles) -> Markup | None:
    if not (dropped.marked or dropped.duplicates or dropped.problems):
        return None
    counts = ngettext("{n} file was marked.", "{n} files were marked.", dropped.marked)
    if dropped.duplicates:
        counts += " " + ngettext("{n} was here already.", "{n} were here already.", dropped.duplicates)
    return tag(
        "div.cl-note.cl-stack",
        tag("div.cl-row.cl-spread", tag("b", counts), button(_("Close"), "clear_tray")),
        tag("ul.cl-report", (tag("li", line) for line in dropped.problems)),
        role="status",
    )


def _unknown_names(group: Class, dropped: DroppedFiles) -> Markup | None:
    if not dropped.unknown:
        return None
    everyone = {str(pupil.id): pupil.name for pupil in pupils.by_name(group.id)}
    who = menu({"": "…", **everyone, NEW_PUPIL: _("A new pupil"), NOBODY: _("Leave it out")}, name="who", required=True)
    asking = [
        tag(
            "form.cl-form",
            tag("input", type="hidden", name="name", value=name),
            tag("label.cl-field", tag("span", _("Who is “{name}”?", name=files[0].work["name"])), who),
            submit(_("Save")),
            data_submit="whose",
            data_key=f"who-{name}",
        )
        for name, files in dropped.unknown.items()
    ]
    all_new = len(asking) > 1 and tag("div", button(_("They are all new pupils"), "all_new"))
    return tag("div.cl-note.cl-stack", asking, all_new, data_key="unknown")
