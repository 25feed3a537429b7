"""What to do next with a class: a starter, whom to sit with, and homework. Each is empty if too little is known."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from cardlib.classroom import assignments, public, sets, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.class_skills import ClassSkills
from cardlib.classroom.classes import Class
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.classroom.homework import usual_due
from cardlib.classroom.pupils import Pupil
from cardlib.exercises import Kind
from cardlib.locale import _
from cardlib.storage.decks import house_deck
from cardlib.unit.choosing import shows
from cardlib.unit.declared import Skill
from cardlib.unit.syllabus import example
from cardlib.unit.tracing import Standing

STARTER_LENGTH = 3  # questions, for five minutes
LEAST_PUPILS = 2  # who share a mistake, before it is called common
LOOKS_BACK = timedelta(days=21)
MOST_GROUPS, MOST_HELPERS = 3, 3
HOMEWORK_LENGTH = 6
_PROPOSED = "next"  # starts the seed of a set that was made from a proposal
_TRIES = 20  # at numbers on which a mistake shows


class CommonMistake(NamedTuple):
    id: str
    pupils: int
    kind: Kind  # in which it was made most. A short one comes before a harder or an exam question.


class Starter(NamedTuple):
    day: date
    mistakes: list[CommonMistake]


def starter(found: ClassSkills) -> Starter | None:
    """From the last day on which pupils shared a mistake."""
    made = defaultdict[date, defaultdict[str, set[tuple[int, str]]]](lambda: defaultdict(set))
    for one in found.everyone:
        for answer in one.answers:
            if answer.named_mistake and answer.kind in found.syllabus.kinds:
                made[date.fromtimestamp(answer.at)][answer.named_mistake].add((one.pupil.id, answer.kind))
    today = date.today()
    for day in sorted((day for day in made if today - LOOKS_BACK <= day <= today), reverse=True):
        common = []
        for mistake, cases in sorted(made[day].items()):
            times = Counter(found.syllabus.kinds[kind] for _pupil, kind in sorted(cases))
            kind = min(times, key=lambda kind: (kind.stretch or kind.exam, -times[kind]))
            if (pupils := len({pupil for pupil, _kind in cases})) >= LEAST_PUPILS:
                common.append(CommonMistake(mistake, pupils, kind))
        if common:
            return Starter(day, sorted(common, key=lambda mistake: -mistake.pupils)[:STARTER_LENGTH])
    return None


def question_on(mistake: CommonMistake) -> FixedQuestion:
    """With new numbers, on which the mistake would show if there are such."""
    seeds, deck = [sets.new_seed() for _try in range(_TRIES)], house_deck()
    seed = next((seed for seed in seeds if shows(mistake.kind.draw(seed, deck), mistake.id)), seeds[0])
    return FixedQuestion.draw(Lessons(), mistake.kind.id, seed, list(map(str, deck)))


class Group(NamedTuple):
    skill: Skill
    pupils: list[Pupil]
    helpers: list[Pupil]  # who are secure in it, and in no group


def groups(found: ClassSkills) -> list[Group]:
    """Each pupil who has a gap is in one, for their lowest. The largest come first.

    Only the skills that have been taught count, and those beneath the route.
    """
    taught = found.syllabus.on(found.lessons)
    still_to_come = set(found.syllabus.on(found.whole)) - set(taught)
    met = found.syllabus.with_all_beneath(taught or found.syllabus.on(found.whole))
    in_order = [skill for skill in found.syllabus.skills.values() if skill in met and skill not in still_to_come]
    by_skill = defaultdict[Skill, list[Pupil]](list)
    for one in found.everyone:
        if gaps := [skill for skill in in_order if one.stands(skill) is Standing.GAP]:
            by_skill[gaps[0]].append(one.pupil)
    busy, made = set(chain(*by_skill.values())), []
    for skill in sorted(by_skill, key=lambda skill: -len(by_skill[skill])):
        helpers = [pupil for pupil in found.standing(skill, Standing.SECURE) if pupil not in busy][:MOST_HELPERS]
        busy.update(helpers)
        made.append(Group(skill, by_skill[skill], helpers))
    return made


class Homework(NamedTuple):
    level: str  # gap, usual or further
    pupils: list[Pupil]
    skills: list[Skill]
    kinds: list[Kind]


def _kinds(found: ClassSkills, skills: list[Skill], further: bool) -> list[Kind]:
    """One for each skill in turn. None needs Python, or the teacher to mark it."""

    def suitable(skill: Skill) -> list[Kind]:
        every = found.syllabus.kinds_of(skill, found.lessons)
        kinds = [kind for kind in every if not sets.is_python(kind) and not example(kind).needs_a_teacher]
        if further:
            return sorted(kinds, key=lambda kind: (not kind.stretch, not kind.exam))
        return [kind for kind in kinds if not kind.stretch]

    in_turn = chain.from_iterable(zip_longest(*map(suitable, skills)))
    return list(islice(filter(None, in_turn), HOMEWORK_LENGTH))


def _homework_for_gaps(found: ClassSkills) -> list[Homework]:
    """The largest groups get a set each. Any others share one."""
    every = groups(found)
    apart = MOST_GROUPS if len(every) <= MOST_GROUPS else MOST_GROUPS - 1
    made = []
    for together in filter(None, [*([one] for one in every[:apart]), every[apart:]]):
        skills = [one.skill for one in together]
        pupils = [pupil for one in together for pupil in one.pupils]
        made.append(Homework("gap", pupils, skills, _kinds(found, skills, further=False)))
    return made


def homework(found: ClassSkills) -> list[Homework]:
    """Every pupil is in one. Somebody of whom too little is known gets the usual one."""
    taught = found.syllabus.on(found.lessons)
    if not any(one.stands(skill) is not Standing.UNKNOWN for one in found.everyone for skill in taught):
        return []
    made = [one for one in _homework_for_gaps(found) if one.kinds]
    others = [one for one in found.everyone if not any(one.pupil in each.pupils for each in made)]
    ahead = [one.pupil for one in others if all(one.stands(skill) is Standing.SECURE for skill in taught)]
    usual = [one.pupil for one in others if one.pupil not in ahead]
    latest_first = taught[::-1]
    least_secure = sorted(latest_first, key=lambda skill: len(found.standing(skill, Standing.SECURE)))
    for level, pupils, skills in (("usual", usual, least_secure), ("further", ahead, latest_first)):
        if pupils and (kinds := _kinds(found, skills[:HOMEWORK_LENGTH], level == "further")):
            made.append(Homework(level, pupils, skills[:HOMEWORK_LENGTH], kinds))
    return made


def given_today(group: Class) -> list[Assignment]:
    every = assignments.of(group.id)
    return [one for one in every if one.day == date.today() and one.set.seed.startswith(_PROPOSED)]


def still_to_give(group: Class, proposed: list[Homework]) -> list[Homework]:
    """Without the pupils who have been given a sheet today."""
    have_one = {pupil.id for sheet in given_today(group) for pupil in sheet.chosen()}
    left = (one._replace(pupils=[pupil for pupil in one.pupils if pupil.id not in have_one]) for one in proposed)
    return [one for one in left if one.pupils]


def give(group: Class, proposed: list[Homework]) -> None:
    """A set for each, under a title that says nothing of its level. A latecomer joins today's, if it is the same."""
    for one in still_to_give(group, proposed):
        today, items = given_today(group), list(map(sets.item, one.kinds))
        if sheet := next((sheet for sheet in today if list(sheet.set.items) == items), None):
            sheet.give_to([*sheet.chosen(), *one.pupils])
        else:
            title = _("Homework {day}, sheet {n}", day=date.today().isoformat(), n=len(today) + 1)
            questions = sets.QuestionSet.of(title, items, house_deck(), seed=_PROPOSED + sets.new_seed())
            sheet = versions.give(group.id, questions)
            sheet.give_to(one.pupils)
            if public.address():
                sheet.set_due(usual_due())
