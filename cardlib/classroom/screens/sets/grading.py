"""The teacher's view of marks: the gradebook, one set's results, and one pupil's answers."""

import json
from collections import defaultdict
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, gradebook, marking, pupils
from cardlib.classroom.assignments import Answer, Assignment, Script
from cardlib.classroom.classes import Class
from cardlib.classroom.names import folded
from cardlib.classroom.pupils import Pupil
from cardlib.classroom.screens.desk import Desk
from cardlib.classroom.screens.following import grid
from cardlib.classroom.screens.sets import scripts
from cardlib.classroom.screens.sets.controls import marks_menu
from cardlib.errors import Refusal
from cardlib.locale import _, ngettext
from cardlib.storage.database import database
from cardlib.widgets.controls import button, choices
from cardlib.widgets.course.part import among


def _status(one: Assignment, script: Script | None) -> str:
    if script is None:
        return "–"
    if script.source == "screen" and one.state == "running":
        return _("Handed in") if script.handed_in else _("Working")
    return {"screen": _("On screen"), "paper": _("On paper"), "file": _("Homework")}[script.source]


class Grading(Desk):
    opened_cell: tuple[int, str] | None = None  # a pupil's id, and the key of a column of the gradebook
    script_id: object = None  # which of their scripts, if not the latest

    def do_cell(self, value: Any) -> None:
        self.script_id = None
        match value:
            case [int(pupil_id), str(key)]:
                self.opened_cell = pupil_id, key
            case _:
                self.opened_cell = None

    def do_script(self, id: object) -> None:
        self.script_id = id

    def _opened_script(self) -> tuple[Pupil, Assignment, Script | None]:
        pupil_id, key = self.opened_cell or (None, None)
        for one in assignments.of(self.group.id):
            for pupil in pupils.of(one.class_id) if key == f"set {one.id}" else ():
                if pupil.id == pupil_id:
                    found = sorted(one.scripts(pupil.owner), key=lambda script: script.id == self.script_id)
                    return pupil, one, found[-1] if found else None
        raise Refusal(_("That is not one of the choices."))

    def do_mark(self, change: Any) -> None:
        """For a pupil with no script, this starts one for their paper."""
        place, typed = change if isinstance(change, list) and len(change) == 2 else (None, None)
        pupil, one, script = self._opened_script()
        place = among(place, range(len(one.set.items)))
        marks, version = int(among(typed, list(map(str, range(one.set.marks[place] + 1))))), folded(pupil.name)
        script = script or one.add(pupil.owner, "paper", version, marking.blanks(one.set, version))
        script.change(place, marks)

    def do_give_back(self, _value: object) -> None:
        _pupil, one, script = self._opened_script()
        if script and script.source == "screen" and one.state == "running":
            script.hand_in(False)

    def cell(self, group: Class) -> Markup | None:
        """The answers behind one cell of the gradebook, if one is open."""
        (pupil_id, key), everyone = self.opened_cell or (None, ""), pupils.by_name(group.id)
        if not (at := [place for place, pupil in enumerate(everyone) if pupil.id == pupil_id]):
            return None
        sort, _space, number = key.partition(" ")
        if sort == "lesson" and number.isdecimal() and len(number) < 4:
            marking.complete(owner := everyone[at[0]].owner, int(number))
            about, body = join(_("Lesson {n}", n=int(number))), scripts.lesson_record(owner, int(number))
        elif key in [f"set {one.id}" for one in assignments.of(group.id)]:
            about, body = self._script(*self._opened_script())
        else:
            return None
        onward = [button(_("Next pupil"), "cell", [pupil.id, key]) for pupil in everyone[at[0] + 1 :][:1]]
        name, back = tag("h3", tag("bdi", everyone[at[0]].name)), tag("div.cl-row", button(_("Back"), "cell"), onward)
        top = tag("section.cl-panel.cl-stack", tag("div.cl-row.cl-spread", name, back), about)
        return tag("div.cl-stack.cl-script", top, body, data_key=f"cell-{pupil_id}", data_scroll=True)

    def _script(self, pupil: Pupil, one: Assignment, script: Script | None) -> tuple[Markup, list[Markup]]:
        try:
            answers = script.answers() if script else marking.blanks(one.set, folded(pupil.name))
        except Refusal as refusal:
            return tag("p.cl-note", str(refusal)), []
        every = {other.id: f"{n + 1}. {_status(one, other)}" for n, other in enumerate(one.scripts(pupil.owner))}
        returnable = script and script.source == "screen" and script.handed_in and one.state == "running"
        about = join(
            tag("div.cl-row.cl-spread", tag("p", tag("bdi", one.set.title)), scripts.total(answers, one.set.marks)),
            script and len(every) > 1 and choices(_("Attempts"), "script", every, script.id),
            bool(returnable) and tag("div", button(_("Let this pupil go on with the test"), "give_back")),
            not script and tag("p.cl-soft", _("Nothing has come in. For a test on paper, give the marks here.")),
        )

        def menu(place: int, answer: Answer) -> Markup:
            waiting = not script or (answer.result == "doubt" and answer.changed is None)
            return marks_menu(
                "mark", json.dumps(place), range(one.set.marks[place] + 1), None if waiting else answer.earned
            )

        source = script.source if script else "paper"
        return about, [scripts.marked_question(n, answer, menu(n, answer), source) for n, answer in enumerate(answers)]

    def results(self, group: Class, one: Assignment) -> Markup:
        """Each pupil's latest script."""
        latest = {script.owner: script for script in one.scripts()}
        answers, mistakes = defaultdict[int, list[Any]](list), defaultdict[str, set[int]](set)
        sql = (
            "SELECT script_id, CASE WHEN changed IS NULL THEN result END, coalesce(changed, marks), mistake "
            "FROM scripts JOIN script_answers ON script_id = id WHERE set_id = ? ORDER BY id, place"
        )
        for id, *answer in database().rows(sql, one.id):
            answers[id].append(answer)
        chosen, rows = {pupil.id for pupil in one.chosen()}, []
        for pupil in pupils.by_name(group.id):
            if (script := latest.get(pupil.owner)) or pupil.id in chosen:
                own = answers[script.id] if script else []
                signs = [scripts.SIGNS.get(result, marks) for result, marks, _mistake in own]
                for _result, _marks, mistake in own:
                    mistakes[mistake].add(pupil.id)
                name = button(tag("bdi", pupil.name), "cell", [pupil.id, f"set {one.id}"], class_="cl-cell-button")
                earned = f"{sum(marks for _result, marks, _mistake in own)} / {sum(one.set.marks)}" if script else "–"
                shown = tag("span.cl-signs", (tag("i", sign, data_sign=sign) for sign in signs))
                rows.append([name, _status(one, script), tag("b", earned), shown])
        common = [
            tag(
                "li",
                tag("b", ngettext("{n} pupil", "{n} pupils", len(mistakes[id]))),
                ": ",
                exercises.mistake_label(id),
            )
            for id in sorted(filter(None, mistakes), key=lambda id: (-len(mistakes[id]), id))[:5]
        ]
        legend = " · ".join(f"{sign} {gradebook.results()[result]}" for result, sign in scripts.SIGNS.items())
        return tag(
            "section.cl-panel.cl-stack",
            grid(one.set.title, [_("Name"), _("Where"), _("Marks"), _("Questions")], rows),
            tag("p.cl-soft", legend, ". ", _("Choose a name to read the answers and change a mark.")),
            bool(common) and [tag("h3", _("Common mistakes")), tag("ul.cl-mistakes", common)],
        )

    def marks_book(self, group: Class) -> Markup:
        columns = gradebook.columns(group.id)

        def cell(pupil: Pupil, column: gradebook.Column) -> Any:
            if not (score := column.scores.get(pupil.owner)):
                return "–"
            marks = [
                score.first != score.eventual and tag("small", score.first, " → "),
                score.eventual if column.most else _("Read"),
            ]
            return button([marks, bool(score.doubts) and " ?"], "cell", [pupil.id, column.key], class_="cl-cell-button")

        head = [
            _("Name"),
            *(
                tag("span.cl-column", tag("bdi", one.title), bool(one.most) and tag("small", f"/ {one.most}"))
                for one in columns
            ),
        ]
        rows = [[tag("bdi", pupil.name), *(cell(pupil, one) for one in columns)] for pupil in pupils.by_name(group.id)]
        files = [button(_("Gradebook (CSV)"), "export", "marks"), button(_("Gradebook (xlsx)"), "export", "workbook")]
        return tag(
            "section.cl-panel.cl-stack.cl-gradebook",
            tag("div.cl-row.cl-spread", tag("h3", _("Gradebook")), tag("div.cl-row", files)),
            tag("p.cl-soft", _("3 → 5 is 3 at the first attempt and 5 in the end. Choose a mark to read the answers.")),
            grid(_("Gradebook"), head, rows),
        )
