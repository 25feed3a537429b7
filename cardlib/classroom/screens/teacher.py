"""The teacher's own screen: a header, and one object for each tab."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import outlines, sets
from cardlib.classroom.classes import Class
from cardlib.classroom.screens import sharing
from cardlib.classroom.screens.backup_panel import BackupPanel
from cardlib.classroom.screens.class_chooser import ClassChooser
from cardlib.classroom.screens.class_screen import ClassScreen, Handler
from cardlib.classroom.screens.header import Header
from cardlib.classroom.screens.mirror import Mirror
from cardlib.classroom.screens.route_panel import RoutePanel
from cardlib.classroom.screens.sets.grading import Grading
from cardlib.classroom.screens.skills_panel import SkillsPanel
from cardlib.classroom.screens.tabs.board import BoardTab
from cardlib.classroom.screens.tabs.games import GamesTab
from cardlib.classroom.screens.tabs.lessons import LessonsTab
from cardlib.classroom.screens.tabs.progress import SKILLS, ProgressTab
from cardlib.classroom.screens.tabs.pupils_and_class import PupilsAndClassTab
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.classroom.screens.tabs.tests_and_homework import TestsAndHomeworkTab
from cardlib.errors import Refusal
from cardlib.locale import _
from cardlib.storage import saves
from cardlib.storage.database import StorageError, database
from cardlib.widgets.controls import button
from cardlib.widgets.course.part import among

ARCHIVED_TABS = ["progress", "class"]  # all that an archived class has


class Teacher(ClassScreen):
    """Make a class, choose what it does, and see how it is getting on."""

    styles = ("sets/sets.css", "sets/dropping.css", "reasons.css", "../../lab/common/uploads.css", "tabs/tabs.css")

    def __init__(self, **options: Any) -> None:
        self.backups = BackupPanel(self)  # these two are each drawn in more than one place
        self.grading = Grading(self)
        self.chooser = ClassChooser(self, self.backups)
        self.header = Header(self, self.backups)
        self.mirror = Mirror(self)
        self.sets = TestsAndHomeworkTab(self, self.grading, self._go_to_sets_of)
        self.progress = ProgressTab(self, self.grading, SkillsPanel(self, self._go_to))
        self.tabs: dict[str, Tab] = {  # by their names in the page's address
            "lessons": LessonsTab(self, RoutePanel(self, self._compose_test)),
            "board": BoardTab(self, self.mirror),
            "games": GamesTab(self),
            "sets": self.sets,
            "progress": self.progress,
            "class": PupilsAndClassTab(self, self.backups),
        }
        self.tab = "lessons"  # the name of the one on show
        components: list[object] = [self.backups, self.grading, self.chooser, self.header]
        for tab in self.tabs.values():
            components += [tab, *tab.components]
        super().__init__(components, **options)

    def find_handler(self, action: str) -> Handler | None:
        return self.mirror.handler(action) or super().find_handler(action)

    def _go_to(self, name: str) -> None:
        """Turn to a tab, at its first view."""
        self.tabs[name].class_changed()
        self.do_tab(name)

    def _go_to_sets_of(self, group: Class) -> None:
        self._show(group)
        self.do_tab("sets")

    def _compose_test(self, lessons: list[int]) -> None:
        self._go_to("sets")
        if self.sets.composing.draft:
            raise Refusal(_("This set is half made. Save it or cancel it first."))
        self.sets.composing.begin(sets.usual(lessons), edited=False)

    def do_proposals(self, _value: Any) -> None:
        self.progress.do_watch(SKILLS)
        self.do_tab("progress")

    def opened(self) -> None:
        super().opened()
        self.keep(saves.TEACHES, True)
        for tab in self.tabs.values():
            tab.opened()
        if group := self.find_group():
            self._show(group)  # not `turn_to`: a browser may reopen an old page, which must not turn the projector
            self.sets.giving.reopen(group)
            if self.query.get("tab") in self.tabs:
                self.do_tab(self.query["tab"])

    def turn_to(self, group: Class | None) -> None:
        """Show another class, here and on the projector."""
        self._show(group)
        if group:
            group.use()

    def _show(self, group: Class | None) -> None:
        super().turn_to(group)
        self.chooser.asked_for = None
        self.grading.close()
        for tab in self.tabs.values():
            tab.class_changed()
        self.tab = "games" if group and group.playing else "lessons"
        self.set_query(**{"class": self.class_id, "tab": None})

    def do_tab(self, name: Any) -> None:
        self.tab = among(name, list(self.tabs))
        self.grading.close()
        self.set_query(tab=self.tab)

    def draw(self) -> Markup:
        if not self.owner:
            return tag("div.cl-whole-page.cl-wide")
        with suppress(StorageError), database().impatient():
            outlines.remember()
        group = self.find_group()
        if group is None or self.chooser.asked_for:
            body = [self.backups.cautions(), self.chooser.draw(group), sharing.panel()]
        else:
            names = ARCHIVED_TABS if group.archived else list(self.tabs)
            self.tab = self.tab if self.tab in names else names[0]
            buttons = [
                button(self.tabs[name].label(group), "tab", name, aria_pressed=name == self.tab) for name in names
            ]
            body = [
                self.header.draw(group),
                tag("div.cl-choices.cl-tabs", buttons, data_arrows=True, data_key="tabs"),
                tag("div", self.tabs[self.tab].draw(group), data_key=f"{group.id}-{self.tab}"),
            ]
        return tag("div.cl-whole-page.cl-wide.cl-teacher.cl-stack", body, sharing.access())
