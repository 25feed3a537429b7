"""The teacher drops pupils' files on Progress, says whose the doubtful ones are, and can take any back."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import classes, files, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.files import File, Outcome
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import submit
from cardlib.classroom.screens.sets.dropping import DropZone
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.storage.hand_in import HandIn
from cardlib.storage.names import LONGEST_NAME
from cardlib.widgets.controls import button, fold, form_fields, menu
from cardlib.widgets.course.part import among

NEW_PUPIL, NOBODY = "new", "nobody"  # the last two answers to "Who is this?"
LONGEST_PATH = 120  # characters that are shown, from its end
MOST_LISTED = 60  # of the files that were dropped last. An older one is found behind its mark in the gradebook.


@dataclass
class Report:
    """What became of the files that were dropped for one class since the teacher last closed the report."""

    class_id: int
    marked: list[int] = field(default_factory=list)  # their ids
    latest: list[int] = field(default_factory=list)  # those of the last drop or decision, which "Undo" takes back
    drop: int = 0  # the number of the last drop
    duplicates: int = 0
    problems: list[str] = field(default_factory=list)


class Collecting:
    def __init__(self, screen: ClassScreen) -> None:
        self.screen = screen
        self.zone = DropZone(screen, self._arrived)
        self._report: Report | None = None

    @property
    def report(self) -> Report:
        """That of the class on show. Another class's is thrown away."""
        class_id = self.screen.group.id
        if self._report is None or self._report.class_id != class_id:
            self._report = Report(class_id)
        return self._report

    def _arrived(self, name: str, work: HandIn | Refusal) -> None:
        name = name[-LONGEST_PATH:]
        if self.report.drop != self.zone.drops:
            self.report.drop, self.report.latest = self.zone.drops, []
        try:
            if isinstance(work, Refusal):
                raise work
            self._note(name, files.receive(self.screen.group.id, name, work))
        except Refusal as refusal:
            self._note_problem(name, str(refusal))

    def _note(self, name: str, outcome: Outcome) -> None:
        if outcome.what == "marked":
            self.report.marked.append(outcome.file_id)
            self.report.latest.append(outcome.file_id)
        elif outcome.what == "known":
            self.report.duplicates += 1
        if outcome.other_questions:
            problem = _(
                "Not marked, as the lessons here ask something else: {n} of its questions.", n=outcome.other_questions
            )
            self._note_problem(name, problem)

    def _note_problem(self, name: str, problem: str) -> None:
        line = _("{file}: {problem}", file=name, problem=problem)
        if line not in self.report.problems:
            self.report.problems.append(line)

    def _file_under(self, group: list[File], pupil: Pupil) -> None:
        for file in group:
            try:
                self._note(file.name, files.file_under(file, pupil))
            except Refusal as refusal:
                self._note_problem(file.name, str(refusal))

    def do_whose(self, form: Any) -> None:
        """Its `files` are the ids of those that were asked about, and `who` is a pupil's id, NEW_PUPIL or NOBODY."""
        group, asked = self.screen.group, str(form_fields(form).get("files")).split()
        if not (meant := [file for file in files.waiting(group.id) if str(file.id) in asked]):
            return
        everyone = {str(pupil.id): pupil for pupil in (*pupils.of(group.id), *files.namesakes(meant[0], group.id))}
        who = among(form_fields(form).get("who"), [NEW_PUPIL, NOBODY, *everyone])
        self.report.latest = []
        if who == NOBODY:
            files.leave_out(meant)
        else:
            self._file_under(meant, _new_pupil(group, meant[0].signed) if who == NEW_PUPIL else everyone[who])

    def _waiting_among(self, ids: object) -> list[File]:
        return [file for file in files.waiting(self.screen.group.id) if isinstance(ids, list) and file.id in ids]

    def do_all_new(self, ids: object) -> None:
        self.report.latest = []
        for batch in _by_sender(self._waiting_among(ids)):
            self._file_under(batch, _new_pupil(self.screen.group, batch[0].signed))

    def do_all_ours(self, ids: object) -> None:
        """Where the only doubt is a namesake in another class."""
        self.report.latest = []
        for file in self._waiting_among(ids):
            pupil, doubt = files.whose(file, self.screen.group.id)
            if pupil and doubt in ("", "elsewhere"):
                self._file_under([file], pupil)

    def do_leave_all_out(self, ids: object) -> None:
        files.leave_out(self._waiting_among(ids))

    def do_take_back(self, ids: object) -> None:
        """A file of a pupil who has since changed class waits in their new class."""
        taken = [file for id in (ids if isinstance(ids, list) else ()) if (file := files.find(id))]
        for file in taken:
            files.take_back(file)
        self.report.marked = [id for id in self.report.marked if id not in [file.id for file in taken]]
        self.report.latest = [id for id in self.report.latest if id in self.report.marked]
        self.screen.say(_("It waits on Progress for you to say whose it is."))

    def do_clear_tray(self, _value: object) -> None:
        """Close the report. Files that wait go on waiting."""
        self._report = None
        self.zone.clear()

    def draw(self, group: Class) -> Markup:
        parts = self.zone.draw(), _report(self.report), _questions(group), _filed(group)
        return tag("div.cl-stack.cl-collector", parts, data_key="collector")


def _new_pupil(group: Class, signed: str) -> Pupil:
    """A second Emma becomes "Emma 2". A class that has no list is not given one."""
    numbered = (f"{signed[: LONGEST_NAME - 4]} {n}" if n > 1 else signed for n in count(1))
    name = next(name for name in numbered if not pupils.named(group.id, name))
    return pupils.add(group, name, on_list=pupils.has_list(group.id))


def _by_sender(waiting: list[File]) -> list[list[File]]:
    """Those that one pupil signed in one browser go together."""
    batches: list[list[File]] = []
    for file in waiting:
        if same := next((batch for batch in batches if file.has_the_same_sender(batch[0])), None):
            same.append(file)
        else:
            batches.append([file])
    return batches


def _report(report: Report) -> Markup | None:
    if not (report.marked or report.duplicates or report.problems):
        return None
    counts = ngettext("{n} file was marked.", "{n} files were marked.", len(report.marked))
    if report.duplicates:
        counts += " " + ngettext("{n} was here already.", "{n} were here already.", report.duplicates)
    label = ngettext("Take back the last file", "Take back the last {n} files", len(report.latest))
    undo = bool(report.latest) and button(label, "take_back", report.latest, data_key="undo")
    close = button(_("Close"), "clear_tray", data_key="close")
    return tag(
        "div.cl-note.cl-stack",
        tag("div.cl-row.cl-spread", tag("b", counts), tag("div.cl-row", undo, close)),
        tag("ul.cl-report", (tag("li", line) for line in report.problems)),
        role="status",
        data_key="report",
    )


def _reason(doubt: str, pupil: Pupil | None) -> str:
    if doubt == "second" and pupil:
        return _(
            "{name} already has a file for this work, perhaps from another device. Is this a second pupil?",
            name=pupil.name,
        )
    return {
        "unknown": _("Nobody in this class has that very name."),
        "alike": _("More than one pupil in this class could sign that."),
        "elsewhere": _("A pupil of another class could sign that."),
    }.get(doubt, "")


def _question(group: Class, batch: list[File], everyone: list[Pupil], reason: str) -> Markup:
    options = {"": "…"} | {str(pupil.id): pupil.name for pupil in everyone}
    for pupil in files.namesakes(batch[0], group.id):
        other = classes.find(pupil.class_id)
        options[str(pupil.id)] = _("{name}, in {group}", name=pupil.name, group=other.name if other else "")
    options |= {NEW_PUPIL: _("A new pupil"), NOBODY: _("Leave it out")}
    who = menu(options, name="who", required=True)
    return tag(
        "form.cl-form",
        tag("input", type="hidden", name="files", value=" ".join(str(file.id) for file in batch)),
        tag("p.cl-whose-file", reason, (tag("small.cl-written", file.name) for file in batch)),
        tag("label.cl-field", tag("span", _("Who is “{name}”?", name=batch[0].signed)), who),
        submit(_("Save")),
        data_submit="whose",
        data_key=f"who-{batch[0].id}",
    )


def _questions(group: Class) -> Markup | None:
    if not (waiting := files.waiting(group.id)):
        return None
    everyone, asking = pupils.by_name(group.id), []
    unknown: list[File] = []  # signed with a name that nobody here resembles
    ours: list[File] = []  # signed with a pupil's very name, which a pupil of another class could sign too
    for batch in _by_sender(waiting):
        pupil, doubt = files.whose(batch[0], group.id)
        asking.append(_question(group, batch, everyone, _reason(doubt, pupil)))
        if doubt == "unknown" and not pupil:
            unknown += batch
        elif doubt == "elsewhere" and pupil:
            ours += batch

    def for_all(label: str, action: str, meant: list[File]) -> Markup | None:
        ids = [file.id for file in meant]
        return button(label, action, ids, data_key=action) if len(_by_sender(meant)) > 1 else None

    together = join(
        for_all(_("Add each name that nobody here resembles as a new pupil"), "all_new", unknown),
        for_all(_("Where this class has the very name, it is that pupil"), "all_ours", ours),
        for_all(_("Leave them all out"), "leave_all_out", waiting),
    )
    count = ngettext("{n} file is not marked yet.", "{n} files are not marked yet.", len(waiting))
    bulk = together and tag("div.cl-row", together, data_key="together")
    return tag("div.cl-note.cl-stack", tag("b", count), asking, bulk, data_key="unknown")


def _filed(group: Class) -> Markup | None:
    names = {pupil.owner: pupil.name for pupil in pupils.of(group.id)}
    lines = [
        tag(
            "li.cl-row.cl-spread",
            tag("span", tag("b", tag("bdi", names.get(file.owner or ""))), " · ", tag("span.cl-written", file.name)),
            button(_("Take this file back"), "take_back", [file.id]),
            data_key=f"file-{file.id}",
        )
        for file in files.filed(group.id)[::-1][:MOST_LISTED]
    ]
    return fold(_("The files dropped last"), tag("ul.cl-stack", lines), data_key="filed") if lines else None
