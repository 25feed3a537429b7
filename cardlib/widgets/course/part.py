"""What all the screens of a lesson share."""

import json
import re
import zlib
from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.exercises import BrokenLesson, Lesson
from cardlib.exercises.questions import Pictures
from cardlib.exercises.writing import pictured
from cardlib.locale import _, speaking
from cardlib.storage import saves, siblings
from cardlib.widgets.screen import Screen

T = TypeVar("T")
YOUNG = 10  # lessons up to this age get a number pad, and no fraction at the reveal

_open: "WeakSet[Part]" = WeakSet()


def among(value: object, allowed: Sequence[T]) -> T:
    """The item of `allowed` that a browser sent. Anything else is refused."""
    for item in allowed:
        if item == value:
            return item
    raise Refusal(_("That is not one of the choices."))


def is_card(picture: str) -> bool:
    return picture.startswith('<svg class="cl-card"')


def laid_out(pictures: Pictures, key: object = None) -> Markup:
    """Captioned groups: cards on the felt, then charts and tables. A new `key` deals the cards afresh."""
    cards: list[Markup] = []
    others: list[Markup] = []
    for caption, items in pictures.items():
        shown = [pictured(item) for item in items]
        apart = (one if one.startswith("<") else tag("span", one) for one in shown)  # or 1 and 10 would read as 110
        group = tag("figure.cl-group", caption and tag("figcaption", caption), tag("div.cl-row.cl-centred", apart))
        (cards if all(map(is_card, shown)) else others).append(group)
    felt = tag("div.cl-felt.cl-groups", cards, data_key=key, class_=key is not None and "cl-dealt") if cards else None
    return tag("div.cl-stack", felt, (tag("div.cl-figure-box", other) for other in others)) if pictures else Markup()


def panel(title: Any, *content: Any, **more: Any) -> Markup:
    return tag("section.cl-panel.cl-stack.cl-part", tag("h3", title), content, **more)


class Part(Screen):
    """A screen of one lesson. It tells the others of that lesson when it has changed the pupil's progress."""

    heads_the_page = False  # so it may be on screen before later cells have defined the lesson's parts

    def __init__(self, number: Lesson | int, **options: Any) -> None:
        """Give the lesson itself, or the number of one in the course."""
        self._lesson = number if isinstance(number, Lesson) else None
        self.number = number.number if isinstance(number, Lesson) else number
        super().__init__(**options)
        for part in list(_open):
            if part.heads_the_page and part.owner and part.comm and self._lesson and part._lesson is self._lesson:
                part.redraw()
        _open.add(self)

    @property
    def lesson(self) -> Lesson:
        if self._lesson and self._lesson.number == self.number:
            return self._lesson
        try:
            return exercises.lesson(self.number)
        except BrokenLesson as broken:
            raise Refusal(broken.plain()) from broken

    @property
    def pupil(self) -> str:
        if self.owner is None:
            raise Refusal(_("The page is still loading. Try again in a moment."))
        return self.owner

    def load(self) -> None:
        """Read this pupil's progress: when the page opens, and again when the lesson is started afresh."""

    def opened(self) -> None:
        """A page stays with its child, even if another tab has since turned to another."""
        self.owner = next((part.owner for part in self._beside()), None) or siblings.at_work(self.browser)
        self.load()

    def _beside(self) -> list["Part"]:
        return [part for part in _open if part is not self and part.comm and part.browser == self.browser]

    def turn_to_child(self, owner: str) -> None:
        """Show the work of another child who uses this browser, on all of this page and on those opened later."""
        saves.keep(self.browser, "at work", owner)
        others = self._beside()
        for part in (self, *others):
            part.owner, part.notice = owner, ""
        self.load()
        for part in others:
            with part._guard():
                part.load()

    def tell_others(self, afresh: bool = False) -> None:
        for part in list(_open):
            if part is not self and part.comm and (part.number, part.owner) == (self.number, self.owner):
                if afresh:
                    with speaking(part.language):
                        part.load()
                part.redraw()


class Interactive(Part):
    """One of a lesson's own screens.

    `reset` sets the first state, and the action "reset" returns to it. The attributes named in `kept` hold JSON data
    and survive a reload. With no lesson given, it belongs to that of its folder, `parts/lessonNN`, or else to none.
    """

    kept: ClassVar[tuple[str, ...]] = ()

    def __init__(self, lesson: Lesson | None = None, **options: Any) -> None:
        folder = re.search(r"\blesson(\d+)\b", type(self).__module__)
        number = lesson.number if lesson else int(folder[1]) if folder else 0
        self._name = f"lesson{number:02}:{type(self).__name__}"
        if lesson and lesson.changed:  # what was kept for other cards may make no sense with these
            self._name += f":{zlib.crc32(repr(lesson.changed).encode()):x}"
        self.reset()
        self._saved = self._state()
        super().__init__(lesson or number, **options)

    def reset(self) -> None:
        """Set the attributes to their first values."""

    def do_reset(self, _value: object) -> None:
        self.reset()

    def load(self) -> None:
        self.reset()
        for name, value in self.recall(self._name, {}).items():
            if name in self.kept:
                setattr(self, name, value)
        self._saved = self._state()

    def redraw(self) -> None:
        super().redraw()
        if (state := self._state()) != self._saved:
            self.keep(self._name, json.loads(state))
            self._saved = state

    def _state(self) -> str:
        return json.dumps({name: getattr(self, name) for name in self.kept})
