"""On Progress: what to do next with the class, and each pupil against each skill."""

from collections.abc import Callable
from datetime import date
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import class_questions, proposals, public
from cardlib.classroom.class_skills import ClassSkills, Reader
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.register import register
from cardlib.errors import Refusal
from cardlib.locale import _, listed, ngettext
from cardlib.unit.tracing import Estimate, Standing
from cardlib.widgets.controls import button


def _names(pupils: list[Pupil]) -> Markup:
    return Markup(", ").join(tag("bdi", pupil.name) for pupil in pupils)


def _too_little(why: str) -> Markup:
    return tag("p", tag("b", _("Too little to say.")), " ", why)


def _no_common_mistake() -> str:
    return _("No two pupils have made the same mistake on one day, in the last {n} days.", n=proposals.LOOKS_BACK.days)


def _too_few_answers() -> str:
    return _("Nobody has yet answered two questions on a skill that the class has been taught.")


class SkillsPanel:
    def __init__(self, screen: ClassScreen, go_to: Callable[[str], None]) -> None:
        """`go_to` turns the teacher's screen to a tab."""
        self.screen, self.go_to, self.reader = screen, go_to, Reader()

    def do_starter(self, _value: Any) -> None:
        group = self.screen.group
        if not (starter := proposals.starter(self.reader.read(group))):
            raise Refusal(f"{_('Too little to say.')} {_no_common_mistake()}")
        class_questions.put(group, list(map(proposals.question_on, starter.mistakes)), asked=True)
        group.use()
        self.go_to("board")

    def do_levelled_homework(self, _value: Any) -> None:
        group = self.screen.group
        if not (proposed := proposals.homework(self.reader.read(group))):
            raise Refusal(f"{_('Too little to say.')} {_too_few_answers()}")
        proposals.give(group, proposed)
        self.go_to("sets")
        if public.address():
            self.screen.notice = _("Everyone has a sheet, due in a week. Open one to change its date.")
        else:
            self.screen.notice = _("Everyone has a sheet. Open each one for its link, or to print it.")

    def draw(self, group: Class) -> Markup:
        found = self.reader.read(group)
        cards = {
            _("A five-minute starter"): _starter(found),
            _("Who to sit with"): _groups(found),
            _("Homework at each pupil’s level"): _homework(group, found),
        }
        panels = (tag("section.cl-panel.cl-stack", tag("h3", title), body) for title, body in cards.items())
        return join(not group.archived and tag("div.cl-proposals", panels, data_key="proposals"), _grid(found))


def _starter(found: ClassSkills) -> Markup:
    if not (starter := proposals.starter(found)):
        return _too_little(_no_common_mistake())
    when = (
        _("From today’s mistakes:")
        if starter.day == date.today()
        else _("From the mistakes of {day}:", day=starter.day)
    )
    lines = (
        tag("li", tag("b", ngettext("{n} pupil", "{n} pupils", one.pupils)), " · ", exercises.mistake_label(one.id))
        for one in starter.mistakes
    )
    return join(
        tag("p", when), tag("ul.cl-mistakes", lines), tag("div", button(_("Start it now"), "starter", main=True))
    )


def _groups(found: ClassSkills) -> Markup:
    taught = found.syllabus.on(found.lessons)
    unknown = [one.pupil for one in found.everyone if all(one.stands(it) is Standing.UNKNOWN for it in taught)]
    groups = proposals.groups(found)
    if len(unknown) == len(found.everyone) and not groups:
        return _too_little(_too_few_answers())
    lines = [
        tag(
            "li",
            tag("b", one.skill.name),
            tag("p", _names(one.pupils)),
            tag(
                "p.cl-soft",
                [_("Could help:"), " ", _names(one.helpers)] if one.helpers else _("No classmate is free to help."),
            ),
        )
        for one in groups
    ]
    unknown = [pupil for pupil in unknown if not any(pupil in one.pupils for one in groups)]
    return join(
        tag("ul.cl-mistakes", lines) if lines else tag("p", _("No gap has shown so far.")),
        bool(unknown) and tag("p.cl-soft", _("Too little to say about:"), " ", _names(unknown)),
    )


def _homework(group: Class, found: ClassSkills) -> Markup:
    if not (proposed := proposals.homework(found)):
        return _too_little(_too_few_answers())
    if not (proposed := proposals.still_to_give(group, proposed)):
        return tag("p", _("Everyone has been given a sheet today. They are under “Tests and homework”."))
    levels = {"usual": _("The usual questions"), "further": _("Harder questions")}
    lines = (
        tag(
            "li",
            tag("b", levels.get(one.level) or listed(skill.name for skill in one.skills)),
            tag("p.cl-soft", _names(one.pupils)),
        )
        for one in proposed
    )
    return join(
        tag("ul.cl-mistakes", lines), tag("div", button(_("Make these sheets"), "levelled_homework", main=True))
    )


def _sign(estimate: Estimate) -> Markup:
    now = estimate.standing
    words = f"{now.words} ({ngettext('{n} answer', '{n} answers', estimate.answers)})"
    return tag("span.cl-skill-sign", now.sign, role="img", aria_label=words, title=words, data_standing=now)


def _grid(found: ClassSkills) -> Markup:
    if not found.skills:
        return tag("p.cl-note", _("Choose a route or open a lesson, and its skills will be here."))
    head = [_("Name"), *(tag("span", skill.name) for skill in found.skills)]
    rows = (
        [tag("bdi", one.pupil.name), *(_sign(one.estimates[skill.id]) for skill in found.skills)]
        for one in found.everyone
    )
    key = (
        tag("span", tag("span.cl-skill-sign", one.sign, data_standing=one), " ", one.words)
        for one in reversed(Standing)
    )
    return tag(
        "section.cl-panel.cl-stack.cl-skills",
        tag("div.cl-row.cl-spread", tag("h3", _("Skills")), tag("p.cl-row.cl-soft", key)),
        register(_("Skills"), head, rows),
        tag("p.cl-soft", _("These are estimates, from first tries in lessons, Practice and sets. They are not marks.")),
        data_key="skills",
    )
