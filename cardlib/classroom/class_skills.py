"""Each pupil of a class against each skill that the class is working on."""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from cardlib.classroom import marked_answers, pupils, routes
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.course.course import current
from cardlib.storage.database import database
from cardlib.unit import evidence
from cardlib.unit.declared import Skill
from cardlib.unit.following import so_far, youngest_first
from cardlib.unit.syllabus import Syllabus, syllabus
from cardlib.unit.tracing import Answer, Estimate, Standing, traced


class PupilSkills(NamedTuple):
    pupil: Pupil
    answers: list[Answer]
    estimates: defaultdict[str, Estimate]

    def stands(self, skill: Skill) -> Standing:
        return self.estimates[skill.id].standing


@dataclass(frozen=True)
class ClassSkills:
    syllabus: Syllabus
    whole: list[int]  # the lessons of the route, or with no route those that the class has had
    lessons: list[int]  # of those, as far as the class has come
    skills: list[Skill]  # of the whole route, and before them any others in which a pupil has a gap
    everyone: list[PupilSkills]  # by name

    def standing(self, skill: Skill, standing: Standing) -> list[Pupil]:
        return [one.pupil for one in self.everyone if one.stands(skill) is standing]


class Reader:
    """For a screen that draws again and again. It reads a pupil's lessons afresh only when they have changed."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, list[Answer], defaultdict[str, Estimate]]] = {}

    def _pupil(self, pupil: Pupil, course: Syllabus, in_sets: list[Answer]) -> PupilSkills:
        steps = database().rows("SELECT count(*), max(id) FROM steps WHERE owner = ?", pupil.owner)
        in_class = [*in_sets, *marked_answers.to_class_questions(pupil.owner)]
        stamp = steps, in_class, course.skill_of
        if pupil.owner not in self._kept or self._kept[pupil.owner][0] != stamp:
            answers = sorted([*evidence.in_lessons_and_practice(pupil.owner), *in_class], key=attrgetter("at"))
            self._kept[pupil.owner] = stamp, answers, traced(answers, course.skill_of)
        _stamp, answers, estimates = self._kept[pupil.owner]
        return PupilSkills(pupil, answers, estimates)

    def read(self, group: Class) -> ClassSkills:
        course, route, offered = syllabus(), routes.of(group), current().open_entries()
        met, in_sets = routes.lessons_met(group) & offered.keys(), marked_answers.in_sets(group.id)
        everyone = [self._pupil(pupil, course, in_sets[pupil.owner]) for pupil in pupils.by_name(group.id)]
        whole = [number for number in route.lessons if number in offered] if route else []
        whole = whole or youngest_first(met)
        skills = course.on(whole)
        others = [
            skill
            for skill in course.skills.values()
            if skill not in skills and any(one.stands(skill) is Standing.GAP for one in everyone)
        ]
        reached = so_far(whole, met) if met.intersection(whole) else []
        return ClassSkills(course, whole, reached, [*others, *skills], everyone)
