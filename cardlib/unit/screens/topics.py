"""Practice's menu: the pupil's skills, how each stands, and the ways to start."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.course.course import current
from cardlib.locale import _
from cardlib.unit.declared import Skill, unit_of
from cardlib.unit.following import Following
from cardlib.unit.syllabus import Syllabus
from cardlib.unit.tracing import Estimate, Standing
from cardlib.widgets.controls import button, choices, fold

ROUTE, CHECK = 0, "the check"  # the topics that are no lesson and no skill


def standing(estimate: Estimate) -> Markup:
    now = estimate.standing
    sign = tag("span.cl-mark", now.sign, class_=estimate.secure and "cl-done", aria_hidden=True)
    return tag("span.cl-standing", sign, now.words if estimate.answers else _("Not tried yet"), data_standing=now)


def _tiles(skills: Iterable[Skill], estimates: Mapping[str, Estimate]) -> Markup:
    tiles = (button([tag("span", one.name), standing(estimates[one.id])], "topic", one.id) for one in skills)
    return tag("div.cl-topics", tiles)


def _found(skills: Iterable[Skill], estimates: Mapping[str, Estimate]) -> Markup:
    gaps = [skill.name for skill in skills if estimates[skill.id].standing is Standing.GAP]
    advice = _("The first thing to work on is: {skill}.", skill=gaps[0]) if gaps else _("No gap has shown so far.")
    return tag("p.cl-good", _("The check is done."), " ", tag("b", advice), role="status")


def menu(syllabus: Syllabus, route: Following, estimates: Mapping[str, Estimate], checked: bool) -> list[Markup | None]:
    own = syllabus.on(route.lessons)
    others = [skill for skill in syllabus.skills.values() if skill not in own]
    ages = {age: age for age in unit_of(current()).routes_by_age()}
    asks_age = bool(ages) and not route.is_the_class
    age = tag("div", choices(_("How old are you?"), "age", ages, route.age), data_key="age") if asks_age else None
    if not own:
        return [age, fold(_("All the topics"), _tiles(others, estimates), open=not asks_age, data_key="all")]
    start = button(_("Choose for me"), "topic", ROUTE, main=True, data_focus=True)
    return [
        _found(own, estimates) if checked else None,
        tag("div.cl-row", start, not checked and button(_("Find where to start"), "topic", CHECK), data_key="start"),
        tag("div.cl-stack", tag("h2", _("Your skills")), _tiles(own, estimates), data_key="skills"),
        fold(_("Other topics"), _tiles(others, estimates), data_key="others") if others else None,
        age and fold(_("Change your age"), age, data_key="change"),
    ]
