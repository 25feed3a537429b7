"""The base of the teacher's screen and the projector. The server opens neither without the teacher's link."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from markupsafe import Markup

from cardlib import exercises
from cardlib.classroom import classes
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.forms import pair
from cardlib.course.course import lesson_numbers
from cardlib.errors import Refusal
from cardlib.exercises import BrokenLesson, Lesson
from cardlib.locale import _
from cardlib.storage.database import StorageError
from cardlib.widgets.controls import button
from cardlib.widgets.screen import Screen

REFRESH = 0.7  # seconds

Handler = Callable[[Any], None]


def handlers_of(components: Iterable[object]) -> dict[str, Handler]:
    """The `do_NAME` methods of these objects, by NAME. Two objects may not have the same one."""
    handlers: dict[str, Handler] = {}
    for component in components:
        for name in dir(type(component)):
            if not name.startswith("do_"):
                continue
            action, handler = name.removeprefix("do_"), getattr(component, name)
            if action in handlers:
                first, second = handlers[action].__qualname__, handler.__qualname__
                raise TypeError(f"The action {action!r} has two handlers: {first} and {second}.")
            handlers[action] = handler
    return handlers


def open_lesson(group: Class) -> Lesson | None:
    """The lesson that is open for a class. None if it is doing something else, or the lesson is gone or broken."""
    if group.lesson not in lesson_numbers():
        return None
    try:
        return exercises.lesson(group.lesson)
    except BrokenLesson:  # the Lessons tab says what is wrong with it
        return None


def pause_button(group: Class) -> Markup:
    label = _("Let everyone go on") if group.paused else _("Pause all screens")
    return button(label, "switch", ["paused", not group.paused], main=group.paused, data_key="pause")


class ClassScreen(Screen):
    """A live view of one class.

    `components` are the objects that the screen holds and that have `do_NAME` methods of their own. An action reaches
    its component whether or not that is on show, so one that arrives late still counts.
    """

    styles: ClassVar[tuple[str, ...]] = ("../../widgets/course/part.css", "board.css")
    pace = REFRESH

    def __init__(self, components: Iterable[object], **options: Any) -> None:
        self.class_id: int | None = None
        self.handlers = handlers_of([self, *components])
        self._skip_redraw = False
        super().__init__(**options)

    def find_handler(self, action: str) -> Handler | None:
        return self.handlers.get(action)

    def opened(self) -> None:
        asked = self.query.get("class", "")
        self.class_id = int(asked) if asked.isdecimal() and len(asked) < 10 else None
        self.start("refresh", self._refresh())

    async def _refresh(self) -> None:
        """Redraw for as long as the page is open. Nothing is sent to the browser unless the HTML has changed."""
        while True:
            await asyncio.sleep(self.pace)
            try:
                self.redraw()
            except StorageError as error:
                self.send({"notice": str(error)})

    def skip_next_redraw(self) -> None:
        """For an action that knows that another is about to follow it."""
        self._skip_redraw = True

    def redraw(self) -> None:
        if self._skip_redraw:
            self._skip_redraw = False
        else:
            super().redraw()

    def find_group(self) -> Class | None:
        """The class on show, or None once it has been deleted. A screen that has none yet takes the class in use."""
        if self.class_id is not None:
            return classes.find(self.class_id)
        if group := classes.in_use():
            self.class_id = group.id
        return group

    def turn_to(self, group: Class | None) -> None:
        """Show another class."""
        self.class_id = group.id if group else None

    @property
    def group(self) -> Class:
        """The class on show, for an action, which is refused if there is none."""
        if group := self.find_group():
            return group
        raise Refusal(_("That class is no longer here."))

    @property
    def lesson(self) -> Lesson:
        """The class's open lesson, for an action, which is refused if there is none."""
        if found := open_lesson(self.group):
            return found
        raise Refusal(_("Open a lesson first."))

    def do_switch(self, change: Any) -> None:
        """Set one of `classes.SWITCHES`, such as "paused"."""
        name, on = pair(change)
        self.group.switch(name, on)
