"""How a class is getting on: who is stuck, which mistakes are common, and the same as a spreadsheet."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from cardlib import exercises
from cardlib.classroom import pool, pupils
from cardlib.classroom.names import alphabetical
from cardlib.classroom.pupils import Pupil
from cardlib.errors import Refusal
from cardlib.exercises import Trial
from cardlib.exercises.writing import plain
from cardlib.lab.common.spreadsheet import to_csv
from cardlib.locale import _
from cardlib.simulation.tally import Tally
from cardlib.storage.database import database
from cardlib.storage.progress import IN_WORDS
from cardlib.unit import evidence
from cardlib.widgets.course.experiment import left_out_note

STUCK_AFTER = 3  # wrong answers since the last right one
_OF_CLASS = "JOIN pupils USING (owner) WHERE class_id = ?"


@dataclass
class Standing:
    """One pupil in one lesson."""

    pupil: Pupil
    guess: str | None = None
    tally: Tally = field(default_factory=Tally)
    solved: set[str] = field(default_factory=set)  # kinds of question
    tried: set[str] = field(default_factory=set)
    has_code: bool = False
    wrong: int = 0
    hints: int = 0
    wrong_in_a_row: int = 0
    mistakes: list[str] = field(default_factory=list)  # each once

    @property
    def stuck(self) -> bool:
        return self.wrong_in_a_row >= STUCK_AFTER

    def add(self, kind: str, action: str, mistake: str | None) -> None:
        self.hints += action == "hint"
        if action == "right":
            self.solved.add(kind)
            self.wrong_in_a_row = 0
        elif action == "wrong":
            self.tried.add(kind)
            self.wrong += 1
            self.wrong_in_a_row += 1
            if mistake and mistake not in self.mistakes:
                self.mistakes.append(mistake)


def standings(class_id: int, lesson: int) -> list[Standing]:
    """By name."""
    found = {f"p{pupil.id}": Standing(pupil) for pupil in pupils.by_name(class_id)}

    def rows(columns: str, table: str, rest: str = "") -> list[tuple[Standing, list[Any]]]:
        sql = f"SELECT 'p' || pupils.id, {columns} FROM {table} {_OF_CLASS} AND lesson = ? {rest}"
        return [(found[key], row) for key, *row in database().rows(sql, class_id, lesson) if key in found]

    for standing, (choice,) in rows("choice", "predictions"):
        standing.guess = choice
    for standing, _name in rows("pieces.name", "pieces", "AND sort = 'code'"):
        standing.has_code = True
    for sample in pool.samples(class_id, lesson):
        if sample.key in found:
            found[sample.key].tally = sample.tally
    for standing, (kind,) in rows("kind", "steps", f"AND {IN_WORDS}"):
        standing.solved.add(kind)
    for standing, step in rows("kind, action, mistake", "steps", "ORDER BY steps.id"):
        standing.add(*step)
    return list(found.values())


def stuck(class_id: int) -> list[tuple[str, str]]:
    """Who is stuck, over all the lessons and Practice, each with the kind of their last wrong answer. By name."""
    last_right = "SELECT coalesce(max(id), 0) FROM steps WHERE owner = pupils.owner AND action = 'right'"
    sql = f"""SELECT name, kind, max(steps.id) FROM pupils JOIN steps USING (owner)
        WHERE class_id = ? AND action = 'wrong' AND steps.id > ({last_right}) AND kind NOT LIKE '{evidence.CHECK}%'
        GROUP BY pupils.id HAVING count(*) >= ?"""
    rows = database().rows(sql, class_id, STUCK_AFTER)
    found = [(name, evidence.own_id(kind)) for name, kind, _last in rows]
    return sorted(found, key=lambda one: alphabetical(one[0]))


def common_mistakes(everyone: list[Standing]) -> list[tuple[str, list[str]]]:
    """Each mistake's label and the pupils who made it, commonest first. A pupil counts once."""
    names = defaultdict(list)
    for standing in everyone:
        for mistake in standing.mistakes:
            names[mistake].append(standing.pupil.name)
    ranked = sorted(names, key=lambda mistake: (-len(names[mistake]), mistake))
    return [(exercises.mistake_label(mistake), names[mistake]) for mistake in ranked]


def _results(trial: Trial | None, tally: Tally) -> list[object]:
    """The event, how often it happened, the goes and the share. For numbers, the first says their mean."""
    if trial and not trial.is_share:
        return [trial.summary(tally) if tally.goes else trial.event, None, tally.goes, None]
    return [trial and trial.event, tally.sum, tally.goes, float(tally.mean) if tally.goes else None]


def _each_number(start: list[object], trial: Trial | None, tally: Tally) -> list[list[object]]:
    if trial is None or trial.is_share:
        return []
    seen = [(value, times) for value, times in sorted(tally.items()) if times]
    goes = tally.goes
    return [[*start, None, f"{trial.event} = {value}", n, goes, n / goes, *[None] * 5] for value, n in seen]


def _begun(class_id: int) -> list[int]:
    work = " UNION ".join(f"SELECT owner, lesson FROM {table}" for table in ("steps", "predictions"))
    sql = f"SELECT DISTINCT lesson FROM ({work}) JOIN pupils USING (owner) WHERE class_id = ? AND lesson"
    return sorted(number for (number,) in database().rows(sql, class_id))


def _works(number: int) -> bool:
    try:
        exercises.lesson(number)
    except Refusal:
        return False
    return True


def summary_csv(class_id: int) -> bytes:
    """A row for each pupil in each lesson that the class has begun, and one for each typed tally.

    Where the experiment gives a number, a row follows for each number that they got.
    """
    head = [_("Lesson number"), _("Lesson"), _("Name"), _("Guess"), _("Event"), _("Times it happened"), _("Goes")]
    head += [_("Share"), _("Questions solved"), _("Questions"), _("Wrong answers"), _("Hints"), _("Mistakes")]
    rows: list[list[object]] = []
    for lesson in exercises.lessons():
        everyone, tallies = standings(class_id, lesson.number), pool.tallies(class_id, lesson.number)
        note = left_out_note(pool.left_out(class_id, lesson.number))
        if not (tallies or note) and not any(one.guess or one.tally or one.solved or one.tried for one in everyone):
            continue
        guess, which = lesson.prediction(), [lesson.number, lesson.title()]
        experiment = lesson.experiment()
        options = {value: plain(replace(guess, answer=value).shown_answer()) for value in guess.values} if guess else {}
        for one in everyone:
            trial = _results(experiment, one.tally)
            mistakes = " / ".join(map(exercises.mistake_label, one.mistakes))
            work = [len(one.solved), len(lesson.kinds), one.wrong, one.hints, mistakes]
            rows.append([*which, one.pupil.name, options.get(one.guess, one.guess), *trial, *work])
            rows += _each_number([*which, one.pupil.name], experiment, one.tally)
        for typed in tallies:
            rows.append([*which, typed.name, None, *_results(experiment, typed.tally), *[None] * 5])
            rows += _each_number([*which, typed.name], experiment, typed.tally)
        rows += [[*which, None, None, note, *[None] * 8]] if note else []
    gone = _("This lesson is broken, deleted or a colleague’s, so it is left out here. Its marks are in the gradebook.")
    rows += [[number, gone, *[None] * 11] for number in _begun(class_id) if not _works(number)]
    return to_csv([head, *rows])
