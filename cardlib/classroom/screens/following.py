"""The teacher's view of progress: who is where, who is stuck, and which mistakes are common."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import report
from cardlib.classroom.classes import HOME, TABLES, WAIT, Class
from cardlib.classroom.pupils import Pupil
from cardlib.exercises import Lesson
from cardlib.exercises.definition import number_of
from cardlib.locale import _, listed, ngettext, number


def free_activities() -> dict[str, str]:
    """What can be opened for everyone, besides a lesson or a game at tables."""
    return {
        WAIT: _("Waiting room"),
        "color-addict": _("{game} against bots", game="Color Addict"),
        "books": _("{game} against bots", game="Books"),
        "practice": _("Practice"),
        "lab": _("Lab"),
        "arena": _("Bot arena"),
        HOME: _("Free choice"),
    }


def page_name(page: str) -> str:
    if lesson := number_of(page):
        return _("Lesson {n}", n=lesson)
    if page.startswith(TABLES):
        return _("At a table")
    return {**free_activities(), HOME: _("Home page"), "rules": _("Rules"), "test": _("Test")}.get(
        page, _("Another page")
    )


def whereabouts(pupil: Pupil) -> Markup:
    return tag("span", page_name(pupil.page)) if pupil.present else tag("i.cl-soft", _("away"))


def grid(label: str, head: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Markup:
    body = (tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest)) for first, *rest in rows)
    table = tag("table.cl-table.cl-register", tag("tr", (tag("th", cell, scope="col") for cell in head)), body)
    return tag("div.cl-scroll", table, tabindex=0, role="group", aria_label=label)


def _marks(one: report.Standing, lesson: Lesson) -> Markup:
    signs = ["✓" if kind.id in one.solved else "✗" if kind.id in one.tried else "·" for kind in lesson.kinds]
    said = _("Questions: {solved} of {all}", solved=signs.count("✓"), all=len(signs))
    return tag("span.cl-signs", (tag("i", sign, data_sign=sign) for sign in signs), role="img", aria_label=said)


def _who_is_stuck(group: Class, here: Iterable[str] = (), lesson: int | None = None) -> Markup:
    """Those who are stuck in the lesson on view, and everyone who is stuck on something else."""
    topics = {one.number: one.topic() for one in exercises.lessons()}
    stuck = {name: topics.get(n) if n != lesson else None for name, n in report.stuck(group.id)} | dict.fromkeys(here)
    lines = [tag("li", tag("b", tag("bdi", name)), topic and [" · ", topic]) for name, topic in stuck.items()]
    return join(
        tag("h3", _("Who is stuck")),
        tag("div.cl-bad", tag("ul", lines), data_stuck=len(lines)) if lines else tag("p", _("Nobody is stuck.")),
        tag("p.cl-soft", _("Stuck means {n} wrong answers since the last right one.", n=report.STUCK_AFTER)),
    )


def in_lesson(group: Class, lesson: Lesson) -> Markup:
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
            whereabouts(one.pupil),
            "✓" if one.guess else "–",
            number(one.tally.goes),
            _marks(one, lesson),
            one.hints,
        ]
        for one in everyone
    ]
    help_wanted = tag(
        "section.cl-panel.cl-stack",
        _who_is_stuck(group, stuck, lesson.number),
        tag("h3", _("Common mistakes")),
        tag("ul.cl-mistakes", mistakes) if mistakes else tag("p", _("None so far.")),
    )
    head = [_("Name"), _("Where"), _("Guess"), _("Goes"), _("Questions"), _("Hints")]
    return tag("div.cl-progress", help_wanted, tag("section.cl-panel", grid(lesson.title(), head, rows)))


def in_course(group: Class) -> Markup:
    return tag("section.cl-panel.cl-stack", _who_is_stuck(group))
