"""The teacher drops pupils' files on Progress, and is asked about names that the class does not have."""

from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import handins, marking, pupils
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.desk import Desk, fields, submit
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.storage.hand_in import HandIn
from cardlib.widgets.controls import button, menu
from cardlib.widgets.course.part import among
from cardlib.widgets.uploads import upload, uploaded

NEW, NOBODY = "new", "nobody"


@dataclass
class Tray:
    """What has been dropped since the teacher last put the report away."""

    class_id: int
    taken: int = 0
    again: int = 0
    problems: dict[str, None] = field(default_factory=dict)
    unknown: dict[str, list[tuple[str, HandIn]]] = field(default_factory=dict)  # by folded name


class Collecting(Desk):
    styles = ("../../../widgets/uploads.css",)
    _tray = Tray(0)
    _more_files = False

    def redraw(self) -> None:
        """Once for thirty files, and not thirty times."""
        if not self._more_files:
            super().redraw()
        self._more_files = False

    @property
    def tray(self) -> Tray:
        if self._tray.class_id != self.group.id:
            self._tray = Tray(self.group.id)
        return self._tray

    def _take(self, file: str, work: HandIn | Refusal, pupil: Pupil | None = None) -> None:
        tray, file = self.tray, file.encode(errors="replace").decode()[-120:]
        try:
            if isinstance(work, Refusal):
                raise work
            marking.belongs_to(work, tray.class_id)
            if marking.is_known(work, tray.class_id):
                tray.again += 1
            elif pupil := pupil or pupils.named(tray.class_id, work["name"]):
                others = marking.receive(work, pupil)
                tray.taken += 1
                if others:
                    raise Refusal(
                        _("Not marked, as the lessons here ask something else: {n} of its questions.", n=others)
                    )
            else:
                tray.unknown.setdefault(folded(work["name"]), []).append((file, work))
        except Refusal as refusal:
            tray.problems[_("{file}: {problem}", file=file, problem=refusal)] = None

    def do_hand_ins(self, value: Any) -> None:
        for file, work in handins.unpack(str(fields(value).get("name")), uploaded(value)):
            self._take(file, work)
        self._more_files = bool(fields(value).get("more"))

    def _settle(self, name: str, who: object) -> None:
        everyone = {str(pupil.id): pupil for pupil in pupils.of(self.group.id)}
        if among(who, [NEW, NOBODY, *everyone]) == NEW:
            typed = self.tray.unknown[name][0][1]["name"]
            everyone[NEW] = pupils.named(self.group.id, typed) or pupils.enrol(replace(self.group, joining=True), typed)
        for file, work in self.tray.unknown.pop(name):
            if who != NOBODY:
                self._take(file, work, everyone[str(who)])

    def do_whose(self, form: Any) -> None:
        self._settle(among(fields(form).get("name"), list(self.tray.unknown)), fields(form).get("who"))

    def do_all_new(self, _value: object) -> None:
        for name in list(self.tray.unknown):
            self._settle(name, NEW)

    def do_clear_tray(self, _value: object) -> None:
        self._tray = Tray(self.group.id, unknown=self.tray.unknown)

    def collector(self, group: Class) -> Markup:
        tray, everyone = self.tray, pupils.by_name(group.id)
        drop = upload(_("Drop homework files or a zip here"), "hand_ins", ".json,.zip", handins.MOST_ZIPPED, many=True)
        counts: list[Any] = [
            ngettext("{n} file was marked.", "{n} files were marked.", tray.taken),
            tray.again and ngettext("{n} was here already.", "{n} were here already.", tray.again),
        ]
        report = bool(tray.taken or tray.again or tray.problems) and tag(
            "div.cl-note.cl-stack",
            tag("div.cl-row.cl-spread", tag("b", " ".join(filter(None, counts))), button(_("Close"), "clear_tray")),
            tag("ul.cl-report", (tag("li", line) for line in tray.problems)),
            role="status",
        )
        options = (
            {"": "…"} | {str(one.id): one.name for one in everyone} | {NEW: _("A new pupil"), NOBODY: _("Leave it out")}
        )
        who = menu(options, name="who", required=True)
        asking = [
            tag(
                "form.cl-form",
                tag("input", type="hidden", name="name", value=name),
                tag("label.cl-field", tag("span", _("Who is “{name}”?", name=files[0][1]["name"])), who),
                submit(_("Save")),
                data_submit="whose",
                data_key=f"who-{name}",
            )
            for name, files in tray.unknown.items()
        ]
        all_new = len(asking) > 1 and tag("div", button(_("They are all new pupils"), "all_new"))
        unknown = bool(asking) and tag("div.cl-note.cl-stack", asking, all_new, data_key="unknown")
        return tag("div.cl-stack.cl-collector", drop, report, unknown, data_key="collector")
