"""What questions each lesson has had, so that a mark stays out of the same number when a lesson breaks or goes."""

from cardlib import exercises
from cardlib.storage.database import database


def remember() -> None:
    """Note the lessons as they are now. It writes only if they have changed."""
    lessons = exercises.lessons()
    now = {(lesson.number, kind.id): lesson for lesson in lessons for kind in lesson.kinds}
    before = set(database().rows("SELECT lesson, kind FROM lesson_kinds WHERE gone IS NULL"))
    if before == now.keys():
        return
    with database().transaction():
        for which in now.keys() - before:
            database().rows("INSERT OR REPLACE INTO lesson_kinds VALUES (?, ?, ?, NULL)", *which, now[which].title())
        for which in before - now.keys():
            last_step = "SELECT coalesce(max(id), 0) FROM steps"
            database().rows(f"UPDATE lesson_kinds SET gone = ({last_step}) WHERE lesson = ? AND kind = ?", *which)


def kinds_since(lesson: int, step: int) -> dict[str, str]:
    """The kinds that a lesson has had at any time since a step, each with the title that the lesson then had."""
    sql = "SELECT kind, title FROM lesson_kinds WHERE lesson = ? AND coalesce(gone, ?) >= ?"
    return dict(database().rows(sql, lesson, step, step))
