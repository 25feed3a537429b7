"""Tables of marks for the teacher: one set's results, and the gradebook. A press in either opens `Grading`."""

from collections import defaultdict

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import exports, gradebook, pupils, results
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.results import NO_RESULT, Result
from cardlib.classroom.screens.register import register
from cardlib.classroom.screens.sets.grading import attempt_status
from cardlib.classroom.screens.sets.scripts import SIGNS
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import button

MOST_MISTAKES = 5


def _where(assignment: Assignment, result: Result) -> Markup | str:
    """Of the attempt that counts, or in a running test of the one on screen."""
    kept = [one for one in result.attempts if not one.attempt.removed and not result.whole_of(one)]
    sat = [one for one in kept if one.attempt.source == "screen" and assignment.state == "running"]
    if not (shown := sat[-1] if sat else result.counted):
        return _("no answers") if kept else "–"
    more = len(kept) > 1 and tag("small", " · ", ngettext("{n} attempt", "{n} attempts", len(kept)))
    return join(attempt_status(assignment, shown, bool(result.under_way)), more)


def _row(assignment: Assignment, pupil: Pupil, result: Result) -> list[Markup | str]:
    group = pupil.class_id != assignment.class_id and pupil.group()
    label = _("{name}, in {group}", name=pupil.name, group=group.name) if group else pupil.name
    name = button(tag("bdi", label), "cell", [pupil.id, gradebook.column_key(assignment)], class_="cl-cell-button")
    if not (counted := result.counted):
        return [name, tag("b", "–"), "", _where(assignment, result)]
    total = tag("b", f"{counted.earned} / {sum(assignment.marks)}", bool(result.unmarked) and " ?")
    signs = (tag("i", SIGNS[mark.outcome], data_sign=SIGNS[mark.outcome]) for mark in counted.marks)
    return [name, total, tag("span.cl-signs", signs), _where(assignment, result)]


def set_results(assignment: Assignment, every: dict[str, results.Result]) -> Markup:
    """The attempt that counts for each pupil, and the commonest mistakes in those."""
    made_by: dict[str, set[str]] = defaultdict(set)  # the owners who made each mistake
    for owner, result in every.items():
        for mark in result.counted.marks if result.counted else ():
            if mark.mistake:
                made_by[mark.mistake].add(owner)
    rows = [_row(assignment, pupil, every.get(pupil.owner, NO_RESULT)) for pupil in assignment.concerned()]
    legend = ", ".join(f"{sign}\u00a0{exports.outcomes()[outcome]}" for outcome, sign in SIGNS.items())
    questions = [
        button(n if marks else tag("s", n), "question", n - 1, aria_label=_("Question {n}", n=n))
        for n, marks in enumerate(assignment.marks, start=1)
    ]
    return tag(
        "section.cl-panel.cl-stack",
        register(assignment.set.title, [_("Name"), _("Marks"), _("Questions"), _("Where")], rows),
        tag("p.cl-soft", legend, ". ", _("Choose a name to read the answers and change a mark.")),
        tag("div", button(_("Pupils by questions (CSV)"), "export_grid")),
        tag(
            "fieldset.cl-field",
            tag("legend", _("Mend a question’s key, or leave it out")),
            tag("div.cl-choices", questions, data_arrows=True),
        ),
        _common_mistakes(made_by),
    )


def _common_mistakes(made_by: dict[str, set[str]]) -> Markup | None:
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
        tag(
            "span.cl-column",
            tag("bdi", column.title),
            column.day and tag("small", column.day.isoformat()),
            bool(column.most) and tag("small", f"/ {column.most}"),
        )
        for column in columns
    ]
    rows = [
        [tag("bdi", pupil.name), *(_score(pupil, column) for column in columns)] for pupil in pupils.by_name(group.id)
    ]
    files = [button(_("Gradebook (CSV)"), "export", "marks"), button(_("Gradebook (xlsx)"), "export", "workbook")]
    return tag(
        "section.cl-panel.cl-stack.cl-gradebook",
        tag("div.cl-row.cl-spread", tag("h3", _("Gradebook")), tag("div.cl-row", files)),
        tag(
            "p.cl-soft",
            _("3 → 5 is 3 at the first attempt and 5 in the end. Choose a mark to read the answers."),
            " ",
            _("A ? means that answers are still to be marked."),
        ),
        register(_("Gradebook"), [_("Name"), *titles], rows),
    )


def _score(pupil: Pupil, column: gradebook.Column) -> str:
    if not (score := column.scores.get(pupil.owner)):
        return "–"
    label = [
        score.first != score.eventual and tag("small", score.first, " → "),
        score.eventual if column.most else _("Read"),
        bool(score.doubts or score.first_doubts) and " ?",
        bool(score.remark) and tag("small.cl-score-remark", " ", score.remark),
    ]
    return button(label, "cell", [pupil.id, column.key], class_="cl-cell-button")
