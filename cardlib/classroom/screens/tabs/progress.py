"""The tab "Progress": who is where, who is stuck, which mistakes are common, and the gradebook."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import exports, marking, pupils, report
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.activities import page_name
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.register import register
from cardlib.classroom.screens.sets.collecting import Collecting
from cardlib.classroom.screens.sets.grading import Grading
from cardlib.classroom.screens.sets.results import gradebook_panel
from cardlib.classroom.screens.skills_panel import SkillsPanel
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.course.course import lesson_numbers
from cardlib.exercises import Lesson
from cardlib.lab.common import spreadsheet
from cardlib.locale import _, listed, ngettext, number
from cardlib.unit.syllabus import syllabus
from cardlib.widgets.controls import button, menu
from cardlib.widgets.course.part import among

GRADEBOOK, SKILLS = "0", "skills"  # the first choices in the menu of lessons


class ProgressTab(Tab):
    def __init__(self, screen: ClassScreen, grading: Grading, skills: SkillsPanel) -> None:
        self.grading, self.skills = grading, skills
        self.collecting = Collecting(screen)
        self.watched: str | None = None  # a choice in the menu; None follows what the class is doing
        super().__init__(screen, [self.collecting, self.collecting.zone, skills])

    def label(self, group: Class) -> str:
        """Also says how many of the pupils who are here are stuck."""
        here = {pupil.name for pupil in pupils.of(group.id) if pupil.present}
        stuck = [name for name, _kind in report.stuck(group.id) if name in here]
        if not stuck:
            return _("Progress")
        return join(_("Progress"), tag("b.cl-stuck", ngettext("{n} stuck", "{n} stuck", len(stuck))))

    def class_changed(self) -> None:
        self.watched = None
        self.collecting.do_clear_tray(None)

    def do_watch(self, chosen: Any) -> None:
        self.watched = among(chosen, [GRADEBOOK, SKILLS, *map(str, lesson_numbers())])

    def do_export(self, what: Any) -> None:
        files = {
            "summary": (_("summary"), report.summary_csv, "csv", spreadsheet.MIME),
            "answers": (_("answers"), exports.answers_csv, "csv", spreadsheet.MIME),
            "marks": (_("gradebook"), exports.marks_csv, "csv", spreadsheet.MIME),
            "workbook": (_("gradebook"), exports.workbook, "xlsx", spreadsheet.XLSX),
        }
        title, write, extension, mime = files[among(what, list(files))]
        group = self.screen.group
        if what in ("answers", "workbook"):
            for pupil in pupils.of(group.id):
                marking.complete(pupil.owner)
        self.screen.download(exports.file_name(group.name, title, extension), write(group.id), mime)

    def draw(self, group: Class) -> Markup:
        if answers := self.grading.draw(group):
            return answers
        practising = group.activity in ("practice", "check")
        watched = self.watched or (SKILLS if practising else str(group.lesson or GRADEBOOK))
        lessons = {str(lesson.number): lesson for lesson in exercises.lessons()}
        options = {GRADEBOOK: _("Gradebook"), SKILLS: _("Skills, and what to do next")}
        options |= {n: f"{n}. {lesson.title()}" for n, lesson in lessons.items()}
        if watched in lessons:
            body = _lesson_progress(group, lessons[watched])
        elif watched == SKILLS:
            body = join(self.skills.draw(group), tag("section.cl-panel.cl-stack", _who_is_stuck(group)))
        else:
            body = join(tag("section.cl-panel.cl-stack", _who_is_stuck(group)), gradebook_panel(group))
        return tag(
            "div.cl-stack",
            tag(
                "div.cl-row",
                menu(options, watched, data_change="watch", aria_label=_("Lesson")),
                watched != SKILLS and button(_("What next?"), "proposals", main=True, data_key="what-next"),
                button(_("Summary (CSV)"), "export", "summary"),
                button(_("Every answer (CSV)"), "export", "answers"),
            ),
            self.collecting.draw(group),
            body,
        )


def _whereabouts(pupil: Pupil) -> Markup:
    return tag("span", page_name(pupil.page)) if pupil.present else tag("i.cl-soft", _("away"))


def _question_signs(standing: report.Standing, lesson: Lesson) -> Markup:
    signs = []
    for kind in lesson.kinds:
        if kind.id in standing.solved:
            signs.append("✓")
        elif kind.id in standing.tried:
            signs.append("✗")
        else:
            signs.append("·")
    said = _("Questions: {solved} of {all}", solved=signs.count("✓"), all=len(signs))
    return tag("span.cl-signs", (tag("i", sign, data_sign=sign) for sign in signs), role="img", aria_label=said)


def _way_to_the_code(pupil: Pupil, lesson: Lesson) -> Markup:
    return button(_("Read the code"), "cell", [pupil.id, f"lesson {lesson.number}"], class_="cl-cell-button")


def _who_is_stuck(group: Class, stuck_in_watched: Iterable[str] = ()) -> Markup:
    """The names of all who are stuck, with the skill of their last wrong answer."""
    course = syllabus()
    stuck = {name: course.skills.get(course.skill_of.get(kind, "")) for name, kind in report.stuck(group.id)}
    for name in stuck_in_watched:
        stuck.setdefault(name)
    lines = [tag("li", tag("b", tag("bdi", name)), skill and [" · ", skill.name]) for name, skill in stuck.items()]
    return join(
        tag("h3", _("Who is stuck")),
        tag("div.cl-bad", tag("ul", lines), data_stuck=len(lines)) if lines else tag("p", _("Nobody is stuck.")),
        tag("p.cl-soft", _("Stuck means {n} wrong answers in a row, in lessons or Practice.", n=report.STUCK_AFTER)),
    )


def _lesson_progress(group: Class, lesson: Lesson) -> Markup:
    everyone = report.standings(group.id, lesson.number)
    stuck = [one.pupil.name for one in everyone if one.stuck]
    mistakes = [
        tag(
            "li",
            tag("b", ngettext("{n} pupil", "{n} pupils", len(names))),
            ": ",
            label,
            tag("p.cl-soft", listed(names)),
        )
        for label, names in report.common_mistakes(everyone)
    ]
    rows = [
        [
            join(tag("bdi", one.pupil.name), one.stuck and [" ", tag("b.cl-stuck", _("stuck"))]),
            _whereabouts(one.pupil),
            "✓" if one.guess else "–",
            number(one.tally.goes),
            join(_question_signs(one, lesson), one.has_code and _way_to_the_code(one.pupil, lesson)),
            one.hints,
        ]
        for one in everyone
    ]
    help_wanted = tag(
        "section.cl-panel.cl-stack",
        _who_is_stuck(group, stuck),
        tag("h3", _("Common mistakes")),
        tag("ul.cl-mistakes", mistakes) if mistakes else tag("p", _("None so far.")),
    )
    head = [_("Name"), _("Where"), _("Guess"), _("Goes"), _("Questions"), _("Hints")]
    return tag("div.cl-progress", help_wanted, tag("section.cl-panel", register(lesson.title(), head, rows)))
