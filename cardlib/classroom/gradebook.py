"""A class's marks: a row for each pupil, and a column for each lesson that it has begun and each of its sets."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from cardlib import exercises
from cardlib.art.spreadsheet import to_csv
from cardlib.classroom import assignments, pupils
from cardlib.classroom.workbook import to_xlsx
from cardlib.errors import Refusal
from cardlib.exercises.definition import number_of
from cardlib.locale import _, pgettext
from cardlib.storage.database import database

_OF_CLASS = "JOIN pupils USING (owner) WHERE class_id = ?"


class Score(NamedTuple):
    first: int
    eventual: int
    doubts: int = 0  # answers that wait for the teacher


class Column(NamedTuple):
    key: str  # such as "lesson 4" or "set 12"
    title: str
    most: int
    scores: dict[str, Score]  # by owner


def _lessons(class_id: int) -> Iterator[Column]:
    """A kind of question counts once. It counts first if the very first thing done with it was a right answer."""
    sql = (
        "SELECT lesson, owner, kind, min(steps.id) IS min(CASE action WHEN 'right' THEN steps.id END), "
        f"max(action = 'right') FROM steps {_OF_CLASS} AND lesson AND action != 'start' GROUP BY folded, lesson, kind"
    )
    kinds = defaultdict[int, set[str]](set)
    scores = defaultdict[int, dict[str, Score]](dict)
    for lesson, owner, kind, first, eventual in database().rows(sql, class_id):
        before = scores[lesson].get(owner, Score(0, 0))
        scores[lesson][owner] = Score(before.first + first, before.eventual + eventual)
        kinds[lesson].add(kind)
    for lesson, owner in database().rows(f"SELECT DISTINCT lesson, owner FROM pieces {_OF_CLASS} AND lesson", class_id):
        scores[lesson].setdefault(owner, Score(0, 0))
    known = {lesson.number: lesson for lesson in exercises.lessons()}
    for number in sorted(scores):
        title = _("Lesson {n}", n=number)
        with suppress(Refusal):  # a lesson may have gone, or lost a question
            one = known.get(number) or exercises.lesson(number)
            title, kinds[number] = f"{number}. {one.title()}", kinds[number] | {kind.id for kind in one.kinds}
        yield Column(f"lesson {number}", title, len(kinds[number]), scores[number])


def _sets(class_id: int) -> Iterator[Column]:
    """First is a pupil's earliest script, and eventual is their latest."""
    sql = (
        "SELECT set_id, owner, sum(coalesce(changed, marks)), sum(result = 'doubt' AND changed IS NULL) FROM sets "
        "JOIN scripts ON set_id = sets.id JOIN script_answers ON script_id = scripts.id WHERE class_id = ? "
        "GROUP BY scripts.id ORDER BY at, scripts.id"
    )
    scores = defaultdict[int, dict[str, Score]](dict)
    for set_id, owner, marks, doubts in database().rows(sql, class_id):
        before = scores[set_id].get(owner, Score(marks, marks))
        scores[set_id][owner] = Score(before.first, marks, before.doubts + doubts)
    for one in assignments.of(class_id):
        yield Column(f"set {one.id}", one.set.title, sum(one.set.marks), scores[one.id])


def columns(class_id: int) -> list[Column]:
    return [*_lessons(class_id), *_sets(class_id)]


def most_missed(class_id: int) -> list[str]:
    """The kinds of question that were answered wrongly, in lessons or in sets, those that most pupils missed first."""
    sql = f"SELECT DISTINCT kind, owner FROM steps {_OF_CLASS} AND action = 'wrong'"
    missed = set(database().rows(sql, class_id))
    sql = "SELECT place, owner FROM scripts JOIN script_answers ON script_id = id WHERE set_id = ? AND "
    sql += "(result = 'wrong' OR changed IS NOT NULL) AND NOT coalesce(changed, 0)"
    for one in assignments.of(class_id):
        missed |= {(one.set.items[place][0], owner) for place, owner in database().rows(sql, one.id)}
    return [kind for kind, _pupils in Counter(sorted(kind for kind, _owner in missed)).most_common()]


def results() -> dict[str, str]:
    judged = {"right": pgettext("answer", "right"), "wrong": pgettext("answer", "wrong"), "doubt": _("to be marked")}
    return judged | {"blank": _("not answered"), "hint": _("hint"), "solution": _("solution")}


def answers(class_id: int) -> Iterator[list[Any]]:
    """Each answer, hint and worked solution of the lessons, in the order in which they came; then those of the sets."""
    words, label = results() | {"paper": _("On paper")}, cache(exercises.mistake_label)

    def row(name: str, lesson: int | None, kind: str, *rest: Any) -> list[Any]:
        at, result, entry, mistake, given, text, answer, *marks = rest
        typed = json.loads(entry) if entry.startswith('"') else None  # else the places of the options chosen
        typed = " | ".join(json.loads(entry)) if entry.startswith('["') else typed  # the boxes of a table or tree
        first = [name, lesson, kind, datetime.fromtimestamp(at), words[result], typed, mistake and label(mistake)]
        return [*first, text, given or typed, answer, *(marks or [None] * 3)]

    head = [_("Name"), _("Lesson number"), _("Question"), _("Time"), _("Result"), _("Typed"), _("Mistake")]
    yield [*head, _("As it was asked"), _("Typed or chosen"), _("Right answer"), _("Marks"), _("Out of"), _("Title")]
    sql = (
        "SELECT name, lesson, kind, at, action, entry, mistake, given, text, answer FROM steps LEFT JOIN questions "
        f"USING (owner, lesson, kind, round) {_OF_CLASS} AND action != 'start' ORDER BY steps.id"
    )
    yield from (row(*step) for step in database().rows(sql, class_id))
    sql = (
        "SELECT name, place, at, iif(source = 'paper', source, result), entry, mistake, given, text, answer, "
        "coalesce(changed, marks) FROM scripts JOIN script_answers ON script_id = scripts.id "
        "JOIN pupils USING (owner) WHERE set_id = ? ORDER BY folded, at, scripts.id, place"
    )
    for one in assignments.of(class_id):
        for name, place, *answer in database().rows(sql, one.id):
            kind, most = one.set.items[place]
            yield row(name, number_of(kind), kind, *answer, most, one.set.title)


def _marks(class_id: int) -> Iterator[list[Any]]:
    every = [one for one in columns(class_id) if one.most]
    heads = _("{title}: first attempt, out of {n}"), _("{title}: in the end, out of {n}")
    yield [_("Name"), *(head.format(title=one.title, n=one.most) for one in every for head in heads)]
    for pupil in pupils.by_name(class_id):
        yield [pupil.name, *(n for one in every for n in one.scores.get(pupil.owner, (None, None))[:2])]


def as_csv(class_id: int) -> bytes:
    return to_csv(_marks(class_id))


def as_xlsx(class_id: int) -> bytes:
    """The marks, every answer, and the pupils' own code and sentences."""
    sql = f"SELECT pupils.name, lesson, pieces.name, text FROM pieces {_OF_CLASS} ORDER BY lesson, folded"
    written = [[_("Name"), _("Lesson number"), _("Question"), _("Typed")], *database().rows(sql, class_id)]
    return to_xlsx({_("Gradebook"): _marks(class_id), _("Answers"): answers(class_id), _("Own words"): written})
