"""The route that a teacher has chosen for a class: one that the course declares, or their own list of lessons."""

import json
from typing import Any

from cardlib.classroom.classes import Class
from cardlib.course.course import current
from cardlib.locale import _
from cardlib.storage.database import database
from cardlib.unit.declared import Route, unit_of

OWN = "own route"  # in place of a declared route's id


def _kept(group: Class) -> dict[str, Any]:
    """The "id" and the "lessons" of the route in use, and the teacher's "own" lessons, whether in use or not."""
    return json.loads(group.route) if group.route else {}


def of(group: Class) -> Route | None:
    """If a declared route has since gone, the class keeps the lessons that it had."""
    if not (kept := _kept(group)).get("id"):
        return None
    return unit_of(current()).routes.get(kept["id"]) or Route(OWN, _("Your own route"), tuple(kept["lessons"]))


def own(group: Class) -> Route:
    """As the teacher left it. The first time, it starts as the route that the class has."""
    before = of(group)
    return Route(OWN, _("Your own route"), tuple(_kept(group).get("own") or (before.lessons if before else ())))


def choose(group: Class, route: Route | None) -> None:
    kept = _kept(group) | {"id": route and route.id, "lessons": route and route.lessons}
    if route and route.id == OWN:
        kept["own"] = route.lessons
    database().rows("UPDATE classes SET route = ? WHERE id = ?", json.dumps(kept), group.id)


def lessons_met(group: Class) -> set[int]:
    """The lesson last opened, and those that a third of the class have begun, so that one keen pupil moves nothing."""
    work = " UNION ".join(
        f"SELECT owner, lesson FROM pupils JOIN {table} USING (owner) WHERE class_id = ? AND lesson"
        for table in ("predictions", "steps")
    )
    size = "SELECT count(*) FROM pupils WHERE class_id = ?"
    sql = f"SELECT lesson FROM ({work}) GROUP BY 1 HAVING 3 * count(*) >= ({size})"
    rows = database().rows(sql, *[group.id] * 3)
    return {number for (number,) in rows} | ({group.taught} if group.taught else set())
