"""The tab "Tests and homework": the class's sets of questions."""

from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import assignments
from cardlib.classroom.assignments import Assignment
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.sets.composing import Composing
from cardlib.classroom.screens.sets.giving import Giving, summary
from cardlib.classroom.screens.sets.grading import Grading
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.locale import _
from cardlib.widgets.controls import button


class TestsAndHomeworkTab(Tab):
    """Shows the first of these that there is: a half-made set, a pupil's answers, an open set, the list of sets."""

    def __init__(self, screen: ClassScreen, grading: Grading) -> None:
        self.grading = grading
        self.composing = Composing(screen)
        self.giving = Giving(screen)
        super().__init__(screen, [self.composing, self.giving])

    def label(self, group: Class) -> str:
        return _("Tests and homework")

    def opened(self) -> None:
        self.composing.resume()

    def class_changed(self) -> None:
        self.giving.set_id = None

    def do_view(self, set_id: Any) -> None:
        """Open a set, or with None go back to the list. Either way a half-made set is given up."""
        self.giving.set_id = set_id
        self.grading.close()
        self.composing.discard()

    def do_draft_save(self, form: Any) -> None:
        if saved := self.composing.finish(form):
            self.giving.set_id = saved.id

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
                return self.giving.draw(group, assignment)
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


def _tile(assignment: Assignment) -> Markup:
    label = tag("span", tag("bdi", assignment.set.title), tag("small", summary(assignment)))
    return button(label, "view", assignment.id)
