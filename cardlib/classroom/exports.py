"""The gradebook as spreadsheets. A mark that is not yet whole is never written as a plain number."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from typing import Any

from cardlib import exercises
from cardlib.classroom import assignments, entering, gradebook, pupils, results
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.gradebook import OF_CLASS
from cardlib.classroom.results import NO_RESULT, Mark, Result, Scored
from cardlib.classroom.workbook import to_xlsx
from cardlib.exercises.definition import number_of
from cardlib.lab.common.spreadsheet import to_csv
from cardlib.locale import _, pgettext
from cardlib.storage.database import database

Row = list[Any]
LONGEST_SHEET_NAME = 31


def outcomes() -> dict[str, str]:
    """In words: how a question of a set stands, or what a step in a lesson was."""
    return {
        "right": pgettext("answer", "right"),
        "part": _("partly right"),
        "wrong": pgettext("answer", "wrong"),
        "doubt": _("to be marked"),
        "blank": _("not answered"),
        "void": _("does not count"),
        "hint": _("hint"),
        "solution": _("solution"),
    }


def where_done(scored: Scored, is_under_way: bool) -> str:
    sources = {"screen": _("On screen"), "paper": _("On paper"), "file": _("Homework")}
    where = _("Homework, late") if scored.is_late else sources[scored.attempt.source]
    if not is_under_way:
        return where
    return f"{where} · " + (_("not handed in") if scored.attempt.answered else _("online homework not handed in"))


def _total(earned: int, unmarked: int) -> int | str:
    return _("{marks} so far, {n} to be marked", marks=earned, n=unmarked) if unmarked else earned


def _typed(entry: str) -> str | None:
    """None for the places of options that were chosen."""
    if entry.startswith('["'):  # the boxes of a table or a tree
        return " | ".join(json.loads(entry))
    return json.loads(entry) if entry.startswith('"') else None


def _attempt_note(scored: Scored, result: Result) -> str:
    if scored.attempt.removed:
        return _("removed")
    if scored is result.counted:
        return _("counts")
    if whole := result.whole_of(scored):
        return _("part of attempt {n}", n=result.number(whole))
    return _("does not count")


def _set_answers(assignment: Assignment, class_id: int, label: Callable[[str], str]) -> Iterator[Row]:
    sql = "SELECT place, entry, given, text, answer FROM script_answers WHERE script_id = ?"
    every, words, worth = results.of(assignment), outcomes(), assignment.marks
    title = gradebook.title_in(class_id, assignment)
    for pupil in pupils.by_name(class_id):
        result = every.get(pupil.owner, NO_RESULT)
        for number, scored in enumerate(result.attempts, start=1):
            kept = {place: rest for place, *rest in database().rows(sql, scored.attempt.id)}
            if len(kept) < len(worth) and not scored.is_empty:
                blanks = enumerate(entering.script(assignment, pupil, scored.attempt))
                kept = {place: ["", None, one.asked.text, one.asked.answer] for place, one in blanks} | kept
            at = datetime.fromtimestamp(scored.attempt.answered or scored.attempt.at)
            where = where_done(scored, scored is result.under_way)
            for place, mark in enumerate([] if scored.is_empty else scored.marks):
                kind = assignment.set.items[place][0]
                entry, given, text, answer = kept[place]
                yield [
                    *(pupil.name, number_of(kind), kind, at, words[mark.outcome], _typed(entry)),
                    *(mark.mistake and label(mark.mistake), text, given or _typed(entry), answer),
                    *(None if mark.outcome in ("doubt", "void") else mark.earned, worth[place], title),
                    *(number, where, _attempt_note(scored, result)),
                    _("the teacher") if mark.by_teacher else None,
                ]


def answers(class_id: int) -> Iterator[Row]:
    """Each answer, hint and worked solution of the lessons, in the order in which they came; then those of the sets."""
    words, label = outcomes(), cache(exercises.mistake_label)
    head = [_("Name"), _("Lesson number"), _("Question"), _("Time"), _("Result"), _("Typed"), _("Mistake")]
    head += [_("As it was asked"), _("Typed or chosen"), _("Right answer")]
    of_sets = [_("Marks"), _("Out of"), _("Title"), _("Attempt"), _("Where"), _("In the gradebook"), _("Marked by")]
    yield [*head, *of_sets]
    sql = (
        "SELECT name, lesson, kind, at, action, entry, mistake, given, text, answer FROM steps LEFT JOIN questions "
        f"USING (owner, lesson, kind, round) {OF_CLASS} AND action != 'start' ORDER BY steps.id"
    )
    for name, lesson, kind, at, action, entry, mistake, given, text, answer in database().rows(sql, class_id):
        step = [name, lesson, kind, datetime.fromtimestamp(at), words[action], _typed(entry)]
        yield [*step, mistake and label(mistake), text, given or _typed(entry), answer, *[None] * len(of_sets)]
    for assignment in assignments.in_gradebook(class_id):
        yield from _set_answers(assignment, class_id, label)


def marks(class_id: int) -> Iterator[Row]:
    """Two sets with one title are told apart by their dates, and then by a number."""
    every = [one for one in gradebook.columns(class_id) if one.most]
    uses, seen = Counter(one.title for one in every), Counter[str]()
    head = [_("Name")]
    for one in every:
        title = f"{one.title} ({one.day})" if uses[one.title] > 1 and one.day else one.title
        seen[title] += 1
        title += f" ({seen[title]})" if seen[title] > 1 else ""
        head.append(_("{title}: first attempt, out of {n}", title=title, n=one.most))
        head.append(_("{title}: in the end, out of {n}", title=title, n=one.most))
        if one.due:
            head.append(_("{title}: late or not handed in", title=title))
    yield head
    for pupil in pupils.by_name(class_id):
        row: Row = [pupil.name]
        for one in every:
            if score := one.scores.get(pupil.owner):
                row += [_total(score.first, score.first_doubts), _total(score.eventual, score.doubts)]
            else:
                row += [None, None]
            if one.due:
                row.append(score.remark if score and score.remark else None)
        yield row


def _cell(mark: Mark) -> int | str | None:
    return {"void": None, "doubt": outcomes()["doubt"]}.get(mark.outcome, mark.earned)


def grid(assignment: Assignment) -> Iterator[Row]:
    """Pupils by questions, in the attempts that count."""
    heads = [
        _("Question {n}, out of {most}", n=n, most=most) if most else _("Question {n}, which does not count", n=n)
        for n, most in enumerate(assignment.marks, start=1)
    ]
    yield [_("Name"), _("Date"), _("Where"), *heads, _("Total, out of {n}", n=sum(assignment.marks))]
    every = results.of(assignment)
    for pupil in assignment.concerned():
        result = every.get(pupil.owner, NO_RESULT)
        if counted := result.counted:
            yield [
                pupil.name,
                assignment.day,
                where_done(counted, bool(result.under_way)),
                *map(_cell, counted.marks),
                _total(counted.earned, result.unmarked),
            ]
        else:
            yield [pupil.name, assignment.day, *[None] * (len(heads) + 2)]


def _own_words(class_id: int) -> Iterator[Row]:
    yield [_("Name"), _("Lesson number"), _("Question"), _("Typed")]
    both = " UNION ".join(f"SELECT owner, lesson, name, text FROM {table}" for table in ("pieces", "other_pieces"))
    sql = f"SELECT pupils.name, lesson, written.name, text FROM ({both}) written {OF_CLASS} ORDER BY lesson, folded"
    yield from map(list, database().rows(sql, class_id))


def marks_csv(class_id: int) -> bytes:
    return to_csv(marks(class_id))


def answers_csv(class_id: int) -> bytes:
    return to_csv(answers(class_id))


def workbook(class_id: int) -> bytes:
    """The marks, every answer, the pupils' own code and sentences, and a grid for each of the class's sets."""
    sheets = {_("Gradebook"): marks(class_id), _("Answers"): answers(class_id), _("Own words"): _own_words(class_id)}
    for number, assignment in enumerate(assignments.of(class_id), start=1):
        words = re.findall(r"\w+", assignment.set.title)  # a sheet's name allows little else
        sheets[" ".join([f"{number}.", *words])[:LONGEST_SHEET_NAME]] = grid(assignment)
    return to_xlsx(sheets)


def file_name(class_name: str, title: str, extension: str) -> str:
    return re.sub(r"\W+", "-", f"{class_name} {title}").strip("-") + f".{extension}"
