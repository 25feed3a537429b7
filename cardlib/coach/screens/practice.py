"""Endless questions by age and topic, and what is mastered."""

from random import Random
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.course.course import current
from cardlib.exercises import Kind, Lesson
from cardlib.games.cards import COLOURS
from cardlib.locale import _, ngettext
from cardlib.storage import progress
from cardlib.widgets.controls import address, button, choices, colour_help, fold
from cardlib.widgets.course.frame import mark
from cardlib.widgets.course.handing_in import Signed
from cardlib.widgets.course.part import among
from cardlib.widgets.course.questions import Asking

AGES = ((7, 10), (11, 12), (13, 14), (15, 18))


class Practice(Asking, Signed):
    """Choose an age, then one topic or all of that age's. Kinds that are not yet mastered come first."""

    def __init__(self, **options: Any) -> None:
        self.band = 0  # a place in AGES
        self.topic: int | None = None  # a lesson's number, 0 for a mixture, or None while choosing
        super().__init__(progress.OWN, [], **options)

    def load(self) -> None:
        self.band, self.topic = self.recall("practice", [0, None])
        for number, book in current().open_entries().items():
            if self.query.get("lesson") == str(number):
                youngest = (book.ages or AGES[0])[0]
                self.band = next((place for place, ages in enumerate(AGES) if ages[1] >= youngest), len(AGES) - 1)
                self.topic = number
        last = self.recall("practice question")
        if self.topic is None or not self._chosen():  # its lesson may have gone
            self.topic = None
        elif left_at := [kind for kind in self.on_offer() if kind.id == last]:
            self.pose(left_at[0])
            self.keep("practice", [self.band, self.topic])
        else:
            self.do_topic(self.topic)

    def _lessons(self) -> list[Lesson]:
        """The first band takes in any lesson for younger pupils, and the last any for older."""
        youngest, oldest = AGES[self.band][0] * bool(self.band), AGES[self.band][1] if AGES[self.band + 1 :] else 999
        offered = current().open_entries()
        lessons = (one for one in exercises.lessons() if one.number in offered)
        return [one for one in lessons if one.kinds and one.ages[0] <= oldest and one.ages[1] >= youngest]

    def _chosen(self) -> list[Lesson]:
        return [lesson for lesson in self._lessons() if self.topic in (0, lesson.number)]

    def on_offer(self) -> list[Kind]:
        return [kind for lesson in (self._lessons() if self.topic is None else self._chosen()) for kind in lesson.kinds]

    def _mastery(self, lesson: Lesson) -> Markup:
        work = self.work_on(lesson.kinds)
        marks = (
            tag("span.cl-mark.cl-begun") if one.streak and not one.mastered else mark(one.mastered) for one in work
        )
        words = _("{n} of {all} mastered", n=sum(one.mastered for one in work), all=len(work))
        return tag("span.cl-mastery", tag("span", marks, aria_hidden=True), tag("span.cl-soft", words))

    def _tally(self) -> Markup | None:
        """All the pupil's right answers on the topics in view."""
        work = self.work_on(self.on_offer())
        right, first_time = sum(one.right for one in work), sum(one.first_time for one in work)
        counts = [
            tag("b", "✓ ", ngettext("{n} right answer", "{n} right answers", right)),
            tag("span", _("{n} at the first try", n=first_time)),
        ]
        return tag("p.cl-practice-tally", counts) if right else None

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        rule = _("Get a kind of question right first time, {n} times in a row, to master it.", n=progress.STREAK)
        body = self._menu() if self.topic is None else self._asking()
        return tag("div.cl-stack.cl-practice", self.whose(), body, tag("p.cl-soft", rule))

    def _menu(self) -> list[Markup | None]:
        ages = {place: _("{youngest} to {oldest}", youngest=a, oldest=b) for place, (a, b) in enumerate(AGES)}
        topics = [
            button([tag("span", lesson.topic()), self._mastery(lesson)], "topic", lesson.number)
            for lesson in self._lessons()
        ]
        return [
            choices(_("Your age"), "band", ages, self.band),
            self._tally(),
            tag("div.cl-topics", topics),
            tag("div", bool(topics) and button(_("A bit of everything"), "topic", 0, main=True, data_focus=True)),
        ]

    def _asking(self) -> list[Markup | None]:
        lesson = self.kind.lesson or self.lesson
        back = tag("a.cl-button", _("Read the lesson"), href=address(lesson.name))
        return [
            self._tally(),
            tag(
                "section.cl-panel.cl-stack.cl-part",
                tag("div.cl-row.cl-spread", tag("h2", lesson.topic()), self._mastery(lesson)),
                self.draw_question(),
            ),
            tag("div.cl-row", button(_("Other topics"), "menu"), back),
            fold(_("Help with colours"), colour_help(COLOURS)),
        ]

    def onward(self) -> list[Markup]:
        return [
            button(_("Next question"), "next", main=True, data_focus=True),
            button(_("Another like this"), "another"),
        ]

    def _pose_next(self, resume: bool) -> None:
        """An unfinished question if resuming; else a kind that is not mastered, and of those one seldom asked."""
        offered = self.on_offer()
        kinds = dict(zip(offered, self.work_on(offered), strict=True))
        last = self.recall("practice question")
        if resume and (left := [kind for kind in kinds if kind.id == last and not kinds[kind].finished]):
            kind = left[0]
        else:
            others = exercises.shuffled(Random(f"{self.pupil}:{last}"), (kind for kind in kinds if kind.id != last))
            kind = min(
                others or kinds, key=lambda k: (kinds[k].mastered, kinds[k].round + kinds[k].finished, k.stretch)
            )
        self.pose(kind, fresh=kinds[kind].finished)
        self.keep("practice question", kind.id)

    def do_band(self, place: object) -> None:
        self.band = among(place, range(len(AGES)))
        self.do_menu(None)

    def do_topic(self, number: object) -> None:
        numbers = [lesson.number for lesson in self._lessons()]
        self.topic = among(number, numbers and [0, *numbers])
        self._pose_next(resume=True)
        self.keep("practice", [self.band, self.topic])

    def do_menu(self, _value: object) -> None:
        self.topic = None
        self.keep("practice", [self.band, None])
        self.set_query(lesson=None)

    def do_next(self, _value: object) -> None:
        if not self._chosen():  # its lesson has been closed or deleted meanwhile
            self.do_menu(None)
        elif self.topic is not None and self.work.finished:
            self._pose_next(resume=False)
