"""A pupil's stored work, read as answers that say something about their skills."""

from random import Random

from cardlib.exercises import Kind, Question
from cardlib.exercises.definition import KNOWS_FIGURES
from cardlib.games.cards import Deck
from cardlib.storage.database import database
from cardlib.storage.progress import IN_WORDS
from cardlib.storage.school import school
from cardlib.unit.tracing import Answer

CHECK, ASIDE = "check:", "aside:"  # before the id of a kind that is asked outside its lesson


def outside_its_lesson(kind: Kind, why: str) -> Kind:
    """The same questions, kept under no lesson, so that they give no mark for one that the pupil has not had."""

    def make(rng: Random, deck: Deck) -> Question:
        question = kind.make(rng, deck)
        return question.for_the_young() if kind.lesson and kind.lesson.ages[0] < KNOWS_FIGURES else question

    return Kind(why + kind.id, make, stretch=kind.stretch, exam=kind.exam)


def own_id(kind: str) -> str:
    return kind.rpartition(":")[2]


def in_lessons_and_practice(owner: str) -> list[Answer]:
    """Earliest first. An answer in words is left out, since nobody has judged it."""
    sql = f"""SELECT min(id), at, kind, action = 'right', group_concat(mistake, char(10)), sum(action = 'wrong')
        FROM steps WHERE owner = ? AND action != 'start' AND NOT {IN_WORDS}
        GROUP BY lesson, kind, round ORDER BY 2, 1"""
    return [
        Answer(at, own_id(kind), bool(right), mistakes and mistakes.partition("\n")[0], tries, kind.startswith(CHECK))
        for _first, at, kind, right, mistakes, tries in database().rows(sql, owner)
    ]


def right_answers(owner: str) -> tuple[int, int]:
    """In lessons and in Practice: all of them, and those that came at the first try with no hint."""
    sql = """SELECT count(*), total(steps = 1) FROM (
        SELECT count(*) AS steps FROM steps WHERE owner = ? AND action != 'start'
        GROUP BY lesson, kind, round HAVING max(action = 'right')
    )"""
    [(right, first_time)] = database().rows(sql, owner)
    return right, int(first_time)


def known_to_pupil(owner: str) -> list[Answer]:
    """With their class's tests and questions, once they have been shown the marks. Earliest first."""
    in_class = (Answer(*answer) for answer in school().marked_answers(owner))
    return sorted([*in_lessons_and_practice(owner), *in_class], key=lambda answer: answer.at)
