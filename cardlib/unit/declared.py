"""The skills and the routes that a course declares in `unit/skills.toml` and `unit/routes.toml`.

They are data, so the home page can read them without running a lesson. A teacher's entries replace ours by their ids.
"""

import tomllib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, TypeVar

from cardlib.course.course import Course
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import _, language, listed, ngettext, spaced

T = TypeVar("T")

FOLDER = "unit"
PAGES = ("color-addict", "books", "check", "practice", "lab")  # that a period can open, besides a lesson
TASKS = ("starter", "homework", "test")  # that a period can have made for it


@dataclass(frozen=True)
class Skill:
    id: str
    name: str
    questions: tuple[str, ...]  # the ids of its kinds
    rests_on: tuple[str, ...] = ()

    @property
    def lesson(self) -> int:
        """The one that teaches it."""
        return number_of(self.questions[0]) or 0


@dataclass(frozen=True)
class Period:
    do: tuple[int | str, ...]  # lessons' numbers, `PAGES` and `TASKS`
    note: str = ""


@dataclass(frozen=True)
class Route:
    id: str
    name: str
    lessons: tuple[int, ...]
    alone: tuple[int, ...] = ()  # the ages at which a pupil with no class follows it
    periods: tuple[Period, ...] = ()


@dataclass(frozen=True)
class Unit:
    skills: dict[str, Skill]  # each after all that it rests on
    routes: dict[str, Route]
    problems: list[str] = field(default_factory=list)  # for the teacher

    def routes_by_age(self) -> dict[int, Route]:
        return dict(sorted({age: route for route in self.routes.values() for age in route.alone}.items()))


def _words(value: Any) -> str:
    """One text for all languages, or a table of them."""
    match value:
        case str():
            return spaced(value)
        case dict() if value:
            return _words(value.get(language(), next(iter(value.values()))))
    raise Refusal(_("A name or a note is a text in quotes."))


def _list(entry: dict[str, Any], name: str, sort: type[T]) -> tuple[T, ...]:
    items = entry.get(name, [])
    if not isinstance(items, list) or any(type(item) is not sort for item in items):
        examples = {str: '["one", "other"]', int: "[4, 5]", dict: '[{ do = [4, "practice"] }]'}
        raise Refusal(_("Write {name} as a list, such as {example}.", name=name, example=examples[sort]))
    return tuple(items)


def _check_names(entry: dict[str, Any], *known: str) -> None:
    for name in entry:
        if name not in known:
            raise Refusal(_("“{name}” is not one of {known}.", name=name, known=", ".join(known)))


def _skill(id: str, entry: dict[str, Any]) -> Skill:
    _check_names(entry, "name", "questions", "rests_on")
    questions = tuple(name.replace("_", "-") for name in _list(entry, "questions", str))
    if not questions or not all(map(number_of, questions)):
        raise Refusal(_("Name its questions, each after its lesson’s number, as in “51-two-reds”."))
    return Skill(id, _words(entry.get("name") or id), questions, _list(entry, "rests_on", str))


def _period(entry: dict[str, Any]) -> Period:
    _check_names(entry, "do", "note")
    items = entry.get("do")
    if not isinstance(items, list) or any(type(item) is not int and item not in PAGES + TASKS for item in items):
        raise Refusal(_("A period lists lessons’ numbers, or any of {known}.", known=", ".join(PAGES + TASKS)))
    return Period(tuple(items), _words(entry.get("note", "")))


def lessons_of(periods: Iterable[Period]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(item for period in periods for item in period.do if isinstance(item, int)))


def _route(id: str, entry: dict[str, Any]) -> Route:
    _check_names(entry, "name", "ages", "lessons", "alone", "periods")
    periods, ages = tuple(map(_period, _list(entry, "periods", dict))), _list(entry, "ages", int)
    lessons = tuple(dict.fromkeys([*_list(entry, "lessons", int), *lessons_of(periods)]))
    if not lessons:
        raise Refusal(_("A route needs at least one lesson."))
    length = ngettext("{n} lesson", "{n} lessons", len(lessons))
    usual = f"{_('Ages {ages}', ages=f'{ages[0]}–{ages[-1]}')} · {length}" if ages else id
    return Route(id, _words(entry.get("name") or usual), lessons, _list(entry, "alone", int), periods)


def _entries(file: Path, read: Callable[[str, dict[str, Any]], T]) -> dict[str, T]:
    try:
        tables = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}
    except UnicodeDecodeError:
        raise Refusal(_("Save it as UTF-8.")) from None
    except (tomllib.TOMLDecodeError, OSError) as error:
        raise Refusal(_("It cannot be read: {reason}.", reason=error)) from None
    found = {}
    for id, entry in tables.items():
        try:
            if not isinstance(entry, dict):
                raise Refusal(_("It needs a heading in square brackets above it."))
            found[id] = read(id, entry)
        except Refusal as refusal:
            raise Refusal(_("In “{name}”: {why}", name=id, why=refusal)) from None
    return found


def _in_order(skills: dict[str, Skill]) -> dict[str, Skill]:
    """As they were written, but each after what it rests on."""
    for skill in skills.values():
        for other in skill.rests_on:
            if other not in skills:
                raise Refusal(_("“{skill}” rests on “{other}”, which is no skill.", skill=skill.id, other=other))
    try:
        TopologicalSorter({skill.id: skill.rests_on for skill in skills.values()}).prepare()
    except CycleError as error:
        circle = " → ".join(reversed(error.args[1]))
        raise Refusal(_("These skills rest on each other in a circle: {circle}.", circle=circle)) from None
    ordered: dict[str, Skill] = {}

    def place(id: str) -> None:
        if id not in ordered:
            for other in skills[id].rests_on:
                place(other)
            ordered[id] = skills[id]

    for id in skills:
        place(id)
    return ordered


def _with_own(ours: dict[str, Skill], own: dict[str, Skill]) -> dict[str, Skill]:
    """A question that a teacher's skill names leaves ours. A skill keeps its first, which ties it to its lesson."""
    own = {id: skill for id, skill in own.items() if skill != ours.get(id)}
    taken = {question for skill in own.values() for question in skill.questions}
    kept = {}
    for id, skill in ours.items():
        first, *others = skill.questions
        questions = (first, *(question for question in others if question not in taken))
        kept[id] = Skill(id, skill.name, questions, skill.rests_on)
    return _in_order(kept | own)


@lru_cache(maxsize=8)
def _read(stock: Path, folder: Path, _language: str, _stamps: object) -> Unit:
    skills, routes = _entries(stock / "skills.toml", _skill), _entries(stock / "routes.toml", _route)
    problems, left_out = [], _("{file} is not used. {why}")
    try:
        skills = _with_own(skills, _entries(folder / "skills.toml", _skill))
    except Refusal as refusal:
        problems.append(left_out.format(file=f"{FOLDER}/skills.toml", why=refusal))
    try:
        routes |= _entries(folder / "routes.toml", _route)
    except Refusal as refusal:
        problems.append(left_out.format(file=f"{FOLDER}/routes.toml", why=refusal))
    return Unit(skills, routes, problems)


def unit_of(course: Course) -> Unit:
    """In the current language. A teacher's file that has a fault is left out whole, and `problems` says why."""
    stock, folder = course.stock / FOLDER, course.folder / FOLDER
    stamps = tuple((file, file.stat().st_mtime_ns, file.stat().st_size) for file in folder.glob("*.toml"))
    return _read(stock, folder, language(), stamps)


def missing_lessons(route: Route, course: Course) -> str:
    """What to tell the teacher if pupils cannot open all of a route."""
    offered = course.open_entries()
    missing = [str(number) for number in route.lessons if number not in offered]
    if not missing:
        return ""
    return ngettext(
        "The route “{route}” has lesson {list}, which is missing or closed to pupils. They will skip it.",
        "The route “{route}” has lessons {list}, which are missing or closed to pupils. They will skip them.",
        len(missing),
        route=route.name,
        list=listed(missing),
    )


def faults(course: Course) -> list[str]:
    """Those of the teacher's own files."""
    unit, ours = unit_of(course), _read(course.stock / FOLDER, course.stock / FOLDER, language(), ())
    own = (route for id, route in unit.routes.items() if route != ours.routes.get(id))
    return [*unit.problems, *filter(None, (missing_lessons(route, course) for route in own))]
