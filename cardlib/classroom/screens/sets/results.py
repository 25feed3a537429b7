"""Tables of marks for the teacher: one set's results, and the gradebook. A press in either opens `Grading`."""

from collections import defaultdict
from typing import NamedTuple

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import gradebook, pupils
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.register import register
from cardlib.classroom.screens.sets.grading import column_key, script_status
from cardlib.classroom.screens.sets.scripts import SIGNS
from cardlib.locale import _, ngettext
from cardlib.storage.database import database
from cardlib.widgets.controls import button

MOST_MISTAKES = 5


class _Mark(NamedTuple):
    """One answer, without the question, which is slow to read for a whole class."""

    sign: str | int  # such as ✓, or the number of marks if the teacher gave them
    earned: int
    mistake: str | None


def _marks_by_script(assignment: Assignment) -> dict[int, list[_Mark]]:
    sql = (
        "SELECT script_id, result, marks, changed, mistake "
        "FROM scripts JOIN script_answers ON script_id = id WHERE set_id = ? ORDER BY id, place"
    )
    found = defaultdict(list)
    for script_id, result, marks, changed, mistake in database().rows(sql, assignment.id):
        if changed is None:
            found[script_id].append(_Mark(SIGNS.get(result, marks), marks, mistake))
        else:
            found[script_id].append(_Mark(changed, changed, mistake))
    return found


def set_results(group: Class, assignment: Assignment) -> Markup:
    """The latest script of each pupil who has one or was given the set, and the commonest mistakes in those."""
    latest = {script.owner: script for script in assignment.scripts()}
    marks_of = _marks_by_script(assignment)
    chosen = {pupil.id for pupil in assignment.chosen()}
    made_by: dict[str, set[int]] = defaultdict(set)  # the ids of the pupils who made each mistake
    rows = []
    for pupil in pupils.by_name(group.id):
        script = latest.get(pupil.owner)
        if script is None and pupil.id not in chosen:
            continue
        marks = marks_of.get(script.id, []) if script else []
        for mark in marks:
            if mark.mistake:
                made_by[mark.mistake].add(pupil.id)
        name = button(tag("bdi", pupil.name), "cell", [pupil.id, column_key(assignment)], class_="cl-cell-button")
        total = f"{sum(mark.earned for mark in marks)} / {sum(assignment.set.marks)}" if script else "–"
        signs = tag("span.cl-signs", (tag("i", mark.sign, data_sign=mark.sign) for mark in marks))
        rows.append([name, script_status(assignment, script), tag("b", total), signs])
    legend = " · ".join(f"{sign} {gradebook.results()[result]}" for result, sign in SIGNS.items())
    return tag(
        "section.cl-panel.cl-stack",
        register(assignment.set.title, [_("Name"), _("Where"), _("Marks"), _("Questions")], rows),
        tag("p.cl-soft", legend, ". ", _("Choose a name to read the answers and change a mark.")),
        _common_mistakes(made_by),
    )


def _common_mistakes(made_by: dict[str, set[int]]) -> Markup | None:
    if not made_by:
        return None
    commonest = sorted(made_by, key=lambda mistake: (-len(made_by[mistake]), mistake))[:MOST_MISTAKES]
    lines = []
    for mistake in commonest:
        count = ngettext("{n} pupil", "{n} pupils", len(made_by[mistake]))
        lines.append(tag("li", tag("b", count), ": ", exercises.mistake_label(mistake)))
    return join(tag("h3", _("Common mistakes")), tag("ul.cl-mistakes", lines))


def gradebook_panel(group: Class) -> Markup:
    columns = gradebook.columns(group.id)
    titles = [
        tag("span.cl-column", tag("bdi", column.title), bool(column.most) and tag("small", f"/ {column.most}"))
        for column in columns
    ]
    rows = [
        [tag("bdi", pupil.name), *(_score(pupil, column) for column in columns)] for pupil in pupils.by_name(group.id)
    ]
    files = [button(_("Gradebook (CSV)"), "export", "marks"), button(_("Gradebook (xlsx)"), "export", "workbook")]
    return tag(
        "section.cl-panel.cl-stack.cl-gradebook",
        tag("div.cl-row.cl-spread", tag("h3", _("Gradebook")), tag("div.cl-row", files)),
        tag("p.cl-soft", _("3 → 5 is 3 at the first attempt and 5 in the end. Choose a mark to read the answers.")),
        register(_("Gradebook"), [_("Name"), *titles], rows),
    )


def _score(pupil: Pupil, column: gradebook.Column) -> str:
    if not (score := column.scores.get(pupil.owner)):
        return "–"
    label = [
        score.first != score.eventual and tag("small", score.first, " → "),
        score.eventual if column.most else _("Read"),
        bool(score.doubts) and " ?",
    ]
    return button(label, "cell", [pupil.id, column.key], class_="cl-cell-button")
