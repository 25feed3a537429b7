"""What the classes in the data file answer when a lesson or a table asks about a pupil."""

from cardlib.classroom import classes, marked_answers, pool, pupils, routes
from cardlib.simulation.tally import Tally
from cardlib.storage.school import School


def _class_of(owner: str) -> classes.Class | None:
    pupil = pupils.with_token(owner)
    return classes.find(pupil.class_id) if pupil else None


class Classes(School):
    def is_in_a_class(self, owner: str) -> bool:
        return pupils.with_token(owner) is not None

    def allows_coach(self, owner: str) -> bool:
        own = _class_of(owner)
        return own is None or own.coach

    def holds_answer(self, owner: str, lesson: int) -> bool:
        """A class holds it from its own pupils and from visitors.

        The class in use also holds it from the pupils of other classes, unless theirs has been shown it.
        """
        holding = {group.id for group in classes.teaching(lesson) if group.held == lesson}
        if not holding:
            return False
        own = _class_of(owner)
        if own is None or own.id in holding:
            return True
        return classes.last_turned_to() in holding and not own.was_shown_answer(lesson)

    def has_shown_answer(self, owner: str, lesson: int) -> bool:
        own = _class_of(owner)
        return own is not None and own.was_shown_answer(lesson)

    def pooled_goes(self, owner: str | None, lesson: int) -> Tally:
        group = (owner and _class_of(owner)) or classes.in_use()
        return pool.together(pool.samples(group.id, lesson)) if group else Tally()

    def route(self, owner: str) -> tuple[list[int], int | None]:
        own = _class_of(owner)
        route = own and routes.of(own)
        return list(route.lessons) if route else [], own.taught if own else None

    def marked_answers(self, owner: str) -> list[tuple[float, str, bool, str | None]]:
        return [answer[:4] for answer in marked_answers.shown_to(owner)]

    def classes_teaching(self, lesson: int) -> list[int]:
        return [group.id for group in classes.teaching(lesson)]

    def left_unrevealed(self, class_id: int, lesson: int) -> bool:
        group = classes.find(class_id)
        return group is not None and group.taught not in (None, lesson) and not group.was_shown_answer(lesson)
