"""The tab "Tests and homework": the class's sets of questions."""

import asyncio
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments, versions
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.sets.composing import Composing
from cardlib.classroom.screens.sets.giving import Giving, summary
from cardlib.classroom.screens.sets.grading import Grading
from cardlib.classroom.screens.sets.remarking import Remarking
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.locale import _
from cardlib.widgets.controls import button

MOST_NAMED = 5  # on the tile of a set that is for chosen pupils


class TestsAndHomeworkTab(Tab):
    """Shows the first of these that there is: a half-made set, a pupil's answers, a question, a set, the list."""

    def __init__(self, screen: ClassScreen, grading: Grading, go_to: Callable[[Class], None]) -> None:
        self.grading = grading
        self.composing = Composing(screen)
        self.giving = Giving(screen)
        self.remarking = Remarking(self.giving, go_to)
        super().__init__(screen, [self.composing, self.giving, self.remarking])

    def label(self, group: Class) -> str:
        return _("Tests and homework")

    def opened(self) -> None:
        self.composing.resume()
        self.screen.start("fix old sets", _fix_old_sets())

    def class_changed(self) -> None:
        self.giving.open(None)
        self.remarking.close()

    def do_view(self, set_id: Any) -> None:
        """Open a set, or with None go back to the list. Either way a half-made set is given up."""
        self.giving.open(set_id)
        self.remarking.close()
        self.grading.close()
        self.composing.discard()

    def do_draft_save(self, form: Any) -> None:
        if saved := self.composing.finish(form):
            self.giving.open(saved.id)
            self.remarking.close()

    def do_copy_set(self, _value: object) -> None:
        self.composing.begin(list(self.giving.assignment().set.items))

    def draw(self, group: Class) -> Markup:
        if self.composing.draft:
            return self.composing.draw(self.composing.draft)
        if answers := self.grading.draw(group):
            return answers
        every = assignments.of(group.id)
        for assignment in every:
            if assignment.id == self.giving.set_id:
                return self.remarking.draw(assignment) or self.giving.draw(group, assignment)
        return tag(
            "div.cl-stack",
            tag("p", _("A set of questions can be a test on screen, a test on paper, or homework.")),
            tag(
                "div.cl-row",
                button(_("A new set"), "compose", main=True),
                button(_("What this class got wrong"), "compose_wrong"),
            ),
            tag("div.cl-lesson-tiles.cl-sets", map(_tile, reversed(every))),
        )


async def _fix_old_sets() -> None:
    """In the background, so that a lesson which is edited after an upgrade changes none of them."""
    for _piece in versions.fix_old_sets():
        await asyncio.sleep(0.02)


def _tile(assignment: Assignment) -> Markup:
    day = assignment.day and tag("small", assignment.day.isoformat())
    names = [] if assignment.everyone else [pupil.name for pupil in assignment.chosen()]
    whose = bool(names) and tag("small", ", ".join(names[:MOST_NAMED]), " …" if names[MOST_NAMED:] else "")
    label = tag("span", tag("bdi", assignment.set.title), day, tag("small", summary(assignment)), whose)
    return button(label, "view", assignment.id)
