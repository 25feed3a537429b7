"""The teacher's own screen."""

import re
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art import spreadsheet
from cardlib.art.markup import join, tag
from cardlib.classroom import classes, gradebook, marking, names, network, pool, pupils, report, seating
from cardlib.classroom.classes import Class, Stage
from cardlib.classroom.screens import following, pictures, sharing
from cardlib.classroom.screens.dealing import Dealing
from cardlib.classroom.screens.desk import field, fields, no_address, pupils_address, short, submit
from cardlib.classroom.screens.keeping import Keeping
from cardlib.classroom.screens.reasons import Reasons
from cardlib.classroom.screens.roll import Roll
from cardlib.classroom.screens.sets.collecting import Collecting
from cardlib.classroom.screens.sets.giving import Giving
from cardlib.course.course import current, lesson_numbers
from cardlib.exercises import Lesson
from cardlib.locale import _, ngettext
from cardlib.storage import saves
from cardlib.storage.names import LONGEST_NAME
from cardlib.widgets.controls import address, button, checkbox, choices, fold, menu
from cardlib.widgets.course.experiment import left_out_note
from cardlib.widgets.course.part import among

NEW = "new"  # in the menu of classes


def _tabs() -> dict[str, str]:
    first = {"lessons": _("Lessons"), "games": _("Games"), "sets": _("Tests and homework")}
    return first | {"progress": _("Progress"), "class": _("Pupils and class")}


class Teacher(Dealing, Roll, Keeping, Reasons, Giving, Collecting):
    """Make a class, choose what it does, and see how it is getting on."""

    tab = "lessons"
    creating = False
    watched: int | None = None  # the lesson in the progress view: 0 for all, None for the one that is open

    def opened(self) -> None:
        super().opened()
        self.keep(saves.TEACHES, True)
        self.resume_draft()
        if group := self.current():  # an old tab may open again by itself, so this turns no projector
            self._view(group)
            if self.query.get("tab") in _tabs():
                self.do_tab(self.query["tab"])

    def turn_to(self, group: Class | None) -> None:
        self._view(group)
        if group:
            group.use()

    def _view(self, group: Class | None) -> None:
        super().turn_to(group)
        self.creating, self.watched, self._moved, self.editing = False, None, None, None
        self.viewed = self.opened_cell = None
        self.tab = "games" if group and group.playing else "lessons"
        self.set_query(**{"class": self.class_id, "tab": None})

    def do_use(self, class_id: Any) -> None:
        among(class_id, [self.group.id])
        self.group.use()

    def do_create(self, form: Any) -> None:
        self.turn_to(classes.create(fields(form).get("name")))

    def do_class(self, chosen: Any) -> None:
        every = {str(group.id): group for group in classes.every()}
        self.creating = among(chosen, [NEW, *every]) == NEW
        if not self.creating:
            self.turn_to(every[chosen])

    def do_tab(self, tab: Any) -> None:
        self.tab, self.opened_cell = among(tab, list(_tabs())), None
        self.set_query(tab=self.tab)

    def do_open(self, name: Any) -> None:
        self.group.open(among(name, [*following.free_activities(), *(one.name for one in exercises.lessons())]))
        self.group.use()

    def do_release(self, lesson: Any) -> None:
        if lesson == self.group.held:
            self.group.release()

    def do_watch(self, chosen: Any) -> None:
        self.watched = int(among(chosen, [str(n) for n in (0, *lesson_numbers())]))

    def do_export(self, what: Any) -> None:
        files = {
            "summary": (_("summary"), report.summary_csv),
            "answers": (_("answers"), report.answers_csv),
            "marks": (_("gradebook"), gradebook.as_csv),
            "workbook": (_("gradebook"), gradebook.as_xlsx),
        }
        ending, write = files[among(what, list(files))]
        for pupil in pupils.of(self.group.id) if what in ("answers", "workbook") else ():
            marking.complete(pupil.owner)
        name = re.sub(r"\W+", "-", f"{self.group.name} {ending}").strip("-")
        sort, mime = ("xlsx", spreadsheet.XLSX) if what == "workbook" else ("csv", spreadsheet.MIME)
        self.download(f"{name}.{sort}", write(self.group.id), mime)

    def do_bench(self, change: Any) -> None:
        pupil_id, benched = change if isinstance(change, list) and len(change) == 2 else (None, None)
        seating.bench(self._pupil(pupil_id), bool(benched))

    def do_rename_class(self, form: Any) -> None:
        self.group.rename(fields(form).get("name"))

    def do_delete(self, class_id: Any) -> None:
        among(class_id, [self.group.id])
        self.group.delete()

    def do_address(self, chosen: Any) -> None:
        saves.keep(saves.EVERYONE, "address", among(chosen, network.addresses()))

    def draw(self) -> Markup:
        if not self.owner:
            return tag("div.cl-whole-page.cl-wide")
        group = self.current()
        if group is None or self.creating:
            parts = self.cautions(), self._no_class(group), sharing.panel(), sharing.access()
            return tag("div.cl-whole-page.cl-wide.cl-teacher.cl-stack", parts)
        labels: dict[str, Any] = _tabs()
        here = {pupil.name for pupil in pupils.of(group.id) if pupil.present}
        if stuck := sum(name in here for name, _lesson in report.stuck(group.id)):
            labels["progress"] = [labels["progress"], tag("b.cl-stuck", ngettext("{n} stuck", "{n} stuck", stuck))]
        tabs = [button(label, "tab", tab, aria_pressed=tab == self.tab) for tab, label in labels.items()]
        return tag(
            "div.cl-whole-page.cl-wide.cl-teacher.cl-stack",
            self._top(group),
            self._not_in_use(group),
            sharing.panel(),
            self.cautions(),
            self.knocking(group),
            self.tests_running(),
            tag("div.cl-choices.cl-tabs", tabs, data_arrows=True, data_key="tabs"),
            tag("div", getattr(self, f"{self.tab}_tab")(group), data_key=f"{group.id}-{self.tab}"),
            sharing.access(),
        )

    def _no_class(self, group: Class | None) -> Markup:
        """No class takes a deleted one's place unasked, because the projector would show it."""
        if group:
            return self._new_class(group)
        every = sorted(classes.every(), key=lambda other: names.alphabetical(other.name))
        others = tag("div.cl-row", (button(tag("bdi", other.name), "class", str(other.id)) for other in every))
        return join(
            bool(every) and tag("section.cl-panel.cl-stack", tag("h2", _("Choose a class")), others),
            self._new_class(None),
            fold(_("Backup"), self.backups(), data_key="backups"),
        )

    def _new_class(self, group: Class | None) -> Markup:
        name = field(_("Its name, such as 5B"), "name", maxlength=LONGEST_NAME, required=True, data_focus="now")
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", _("Make a class")),
            tag("p", _("It gets a code. Pupils join with that and a nickname, and their work stays on this computer.")),
            tag(
                "form.cl-form",
                name,
                submit(_("Make the class"), main=True),
                group and button(_("Cancel"), "class", str(group.id)),
                data_submit="create",
            ),
            not (pupils_address() or network.report()) and tag("p.cl-note", no_address()),
            data_key="new",
        )

    def _top(self, group: Class) -> Markup:
        everyone, where = pupils.of(group.id), pupils_address()
        every = sorted(classes.every(), key=lambda other: names.alphabetical(other.name))
        options = {str(other.id): other.name for other in every} | {NEW: _("A new class…")}
        here = _("Here: {n} of {all}", n=sum(pupil.present for pupil in everyone), all=len(everyone))
        projector = address("projector", **{"class": group.id})
        return tag(
            "section.cl-felt.cl-desk",
            where and pictures.qr_code(f"{where}join/{group.code}"),
            tag(
                "div",
                tag("h2", tag("bdi", group.name), " · ", tag("span", group.spaced_code, data_code=group.code)),
                tag("p", short(where)) if where else not network.report() and tag("p", no_address()),
                tag("p", here, " · ", _("Now: {activity}", activity=following.page_name(group.activity))),
            ),
            tag(
                "div.cl-row",
                tag("a.cl-button.cl-main", _("Open the projector"), href=projector, target="cardlib-projector"),
                self.pause_button(group),
                menu(options, str(group.id), data_change="class", aria_label=_("Class")),
            ),
            data_key="top",
        )

    def _not_in_use(self, group: Class) -> Markup | None:
        if not (other := classes.in_use()) or other.id == group.id:
            return None
        words = _("The projector is showing {name}, not this class.", name=other.name)
        turn = button(_("Show {name} on the projector", name=group.name), "use", group.id)
        return tag("div.cl-note.cl-row.cl-spread", tag("p", words), turn, role="status", data_key="not-in-use")

    def _still_held(self, group: Class) -> Markup | None:
        if group.held is None or group.held == group.lesson:
            return None
        words = _("The answer to lesson {n} is still held back.", n=group.held)
        return tag("div.cl-row", tag("p.cl-soft", words), button(_("Reveal the answer"), "release", group.held))

    def lessons_tab(self, group: Class) -> Markup:
        def tile(one: Lesson) -> Markup:
            ages = _("Ages {ages}", ages="{}–{}".format(*one.ages))
            label = [tag("b", one.number), tag("span", one.title(), tag("small", ages))]
            return button(label, "open", one.name, aria_pressed=one.name == group.activity)

        lesson = self.lesson_of(group)
        return tag(
            "div.cl-stack",
            lesson and self._running(group, lesson),
            self._still_held(group),
            tag("h3", _("Open a lesson for everyone")),
            (tag("p.cl-bad", str(broken)) for broken in current().problems()),
            tag("div.cl-lesson-tiles", map(tile, exercises.lessons()), data_key="tiles"),
            tag("div", tag("a.cl-button", _("Make a lesson from any question"), href=address("teach"))),
            choices(_("Or send everyone to"), "open", following.free_activities(), group.activity),
        )

    def _running(self, group: Class, lesson: Lesson) -> Markup:
        guesses = pool.guesses(group.id, lesson.number).total()
        goes = pool.together(pool.samples(group.id, lesson.number)).goes
        counts = [ngettext("{n} guess is in", "{n} guesses are in", guesses), ngettext("{n} go", "{n} goes", goes)]
        stays = _("The answer has been revealed, and stays open on pupils’ screens.")
        plan = tag("a.cl-button", _("Lesson plan and answers"), href=f"teacher/{lesson.name}.md", target="_blank")
        return tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", f"{lesson.number}. {lesson.title()}"), plan),
            tag("p", " · ".join(counts)),
            (note := left_out_note(pool.left_out(group.id, lesson.number))) and tag("p.cl-soft", note),
            self.stages(group),
            group.revealed and group.stage < Stage.ANSWER and tag("p.cl-soft", stays),
            tag(
                "div.cl-row",
                checkbox(_("Pupils wait for me to reveal the answer"), "switch", group.holding, "holding"),
                checkbox(_("Show names"), "switch", group.names, "names"),
            ),
            self.all_reasons(group, lesson),
            self.by_hand(group, lesson),
            data_key="running",
        )

    def games_tab(self, group: Class) -> Markup:
        lock = checkbox(_("Pupils may see the odds and ask for hints"), "switch", group.coach, "coach")
        return join(lock, super().games_tab(group))

    def progress_tab(self, group: Class) -> Markup:
        if answers := self.cell(group):
            return answers
        watched = (group.lesson or 0) if self.watched is None else self.watched
        lessons = {one.number: one for one in exercises.lessons()}
        options = {0: _("Gradebook")} | {n: f"{n}. {one.title()}" for n, one in lessons.items()}
        return tag(
            "div.cl-stack",
            tag(
                "div.cl-row",
                menu(options, watched, data_change="watch", aria_label=_("Lesson")),
                button(_("Summary (CSV)"), "export", "summary"),
                button(_("Every answer (CSV)"), "export", "answers"),
            ),
            self.collector(group),
            following.in_lesson(group, lessons[watched]) if watched in lessons else following.in_course(group),
            watched not in lessons and self.marks_book(group),
        )

    def class_tab(self, group: Class) -> Markup:
        name = field(_("Name of the class"), "name", group.name, maxlength=LONGEST_NAME, required=True)
        rest = tag(
            "section.cl-panel.cl-stack",
            tag("form.cl-form", name, submit(_("Rename")), data_submit="rename_class"),
            fold(
                _("Delete this class"),
                tag("p", _("Its pupils, their answers and their games are erased from this computer, for good.")),
                button(_("Delete {name} for good", name=group.name), "delete", group.id, class_="cl-danger"),
            ),
        )
        return tag("div.cl-stack", self.roll(group), rest, self.backups())
