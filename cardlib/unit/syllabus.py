"""The declared skills, joined to the kinds of question that the open lessons have now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from cardlib.course.course import current
from cardlib.exercises import Kind, Question
from cardlib.exercises.definition import number_of
from cardlib.locale import _
from cardlib.unit.declared import Skill, unit_of


@lru_cache(maxsize=512)
def example(kind: Kind) -> Question:
    """To tell what type of question a kind gives."""
    return kind.draw(0)


@dataclass(frozen=True)
class Syllabus:
    skills: dict[str, Skill]  # each after all that it rests on
    kinds: dict[str, Kind]
    skill_of: dict[str, str]  # by a kind's id

    def on(self, lessons: Sequence[int]) -> list[Skill]:
        """The skills that these lessons teach, in the lessons' order. One that teaches none has those that it uses."""
        found = []
        for number in lessons:
            used = [skill for skill in self.skills.values() if number in map(number_of, skill.questions)]
            found += [skill for skill in used if skill.lesson == number] or used
        return list(dict.fromkeys(found))

    def kinds_of(self, skill: Skill, lessons: Iterable[int] = ()) -> list[Kind]:
        """Those of the skill's own lesson, and of any of these."""
        allowed = {skill.lesson, *lessons}
        return [kind for id in skill.questions if (kind := self.kinds[id]).lesson and kind.lesson.number in allowed]

    def beneath(self, skill: Skill) -> list[Skill]:
        return [self.skills[id] for id in skill.rests_on]

    def with_all_beneath(self, skills: Iterable[Skill]) -> list[Skill]:
        reached = list(skills)
        for skill in reached:  # which grows as it is read
            reached += [other for other in self.beneath(skill) if other not in reached]
        return reached


def syllabus() -> Syllabus:
    """A lesson's questions that no skill names make one skill, which is called after the lesson's topic."""
    course = current()
    offered, declared = course.open_entries(), unit_of(course).skills
    lessons = [lesson for lesson in course.lessons() if lesson.number in offered]
    kinds = {kind.id: kind for lesson in lessons for kind in lesson.kinds}
    skills: dict[str, Skill] = {}
    for id, skill in declared.items():
        if questions := tuple(question for question in skill.questions if question in kinds):
            rests_on = tuple(other for other in skill.rests_on if other in skills)
            skills[id] = replace(skill, questions=questions, rests_on=rests_on)
    named = {question for skill in skills.values() for question in skill.questions}
    for lesson in lessons:
        if others := tuple(kind.id for kind in lesson.kinds if kind.id not in named):
            id = f"lesson {lesson.number}"
            skills[id] = Skill(id, lesson.topic(), others)
    return Syllabus(skills, kinds, {question: skill.id for skill in skills.values() for question in skill.questions})


def unknown_questions() -> list[str]:
    """For the teacher: what a skill names in a lesson of theirs that has no such question."""
    course = current()
    kinds = {lesson.number: {kind.id for kind in lesson.kinds} for lesson in course.lessons()}
    own = {number for number, book in course.entries().items() if number in kinds and not course.is_stock(book)}
    message = _("The skill “{skill}” names the question “{question}”, which its lesson does not have.")
    return [
        message.format(skill=skill.id, question=question)
        for skill in unit_of(course).skills.values()
        for question in skill.questions
        if (number := number_of(question) or 0) in own and question not in kinds[number]
    ]
