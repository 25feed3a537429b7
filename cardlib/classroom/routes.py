"""The route that a teacher has chosen for a class: one that the course declares, or their own list of lessons."""

import json

from cardlib.classroom.classes import Class
from cardlib.course.course import current
from cardlib.locale import _
from cardlib.storage.database import database
from cardlib.unit.declared import Route, unit_of

OWN = "own route"  # in place of a declared route's id


def of(group: Class) -> Route | None:
    """If a declared route has since gone, the class keeps the lessons that it had."""
    if group.route is None:
        return None
    id, lessons = json.loads(group.route)
    return unit_of(current()).routes.get(id) or Route(OWN, _("Your own route"), tuple(lessons))


def choose(group: Class, route: Route | None) -> None:
    kept = route and json.dumps([route.id, route.lessons])
    database().rows("UPDATE classes SET route = ? WHERE id = ?", kept, group.id)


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
