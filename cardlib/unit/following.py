"""The route that one pupil follows: their class's, or the one for the age that their browser keeps."""

from typing import Any, NamedTuple

from cardlib.course.course import current
from cardlib.storage import progress
from cardlib.storage.school import school
from cardlib.unit.declared import unit_of
from cardlib.widgets.course.part import among


class Following(NamedTuple):
    lessons: list[int]  # those that are open, in order
    reached: list[int]  # as far as the class has come. All of them before it starts, and for a pupil alone.
    begun: set[int]  # by this pupil, on the route or off it
    is_the_class: bool
    age: int | None


def route_for_age(age: object) -> dict[str, Any]:
    """As a browser keeps it."""
    routes = unit_of(current()).routes_by_age()
    chosen = among(age, list(routes))
    return {"age": chosen, "lessons": list(routes[chosen].lessons)}


def so_far(lessons: list[int], met: set[int]) -> list[int]:
    """A route up to the furthest of its lessons that has been met, or all of it if none has."""
    furthest = max((place for place, number in enumerate(lessons) if number in met), default=len(lessons))
    return lessons[: furthest + 1]


def youngest_first(lessons: set[int]) -> list[int]:
    """The order of open lessons for a class that has no route."""
    offered = current().open_entries()
    return sorted(lessons, key=lambda number: (offered[number].ages, number))


def following(owner: str, own_route: dict[str, Any]) -> Following:
    """In a class that has no route, it is the lessons that the pupil has had."""
    offered, routes = current().open_entries(), unit_of(current()).routes_by_age()
    of_class, taught = school().route(owner)
    begun = set(progress.begun(owner))
    met = (begun | {taught or 0}) & offered.keys()
    if not of_class and school().is_in_a_class(owner):
        of_class = youngest_first(met)
    if lessons := [number for number in of_class if number in offered]:
        return Following(lessons, so_far(lessons, met), begun, True, None)
    age = next((age for age in routes if age == own_route.get("age")), None)
    lessons = [number for number in routes[age].lessons if number in offered] if age else []
    return Following(lessons, lessons, begun, False, age)
