"""The tab "Lessons": opening a lesson for everyone, and running it."""

import random
from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom import pool, pupils, routes, seating, sections
from cardlib.classroom.classes import Class, Stage
from cardlib.classroom.screens.activities import free_activities
from cardlib.classroom.screens.class_screen import ClassScreen, open_lesson
from cardlib.classroom.screens.lesson_controls import LessonControls, stage_buttons
from cardlib.classroom.screens.reasons import Reasons
from cardlib.classroom.screens.route_panel import RoutePanel, periods
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.course.course import current
from cardlib.errors import Refusal
from cardlib.exercises import Lesson
from cardlib.locale import _, ngettext
from cardlib.play import openings
from cardlib.unit import declared
from cardlib.unit.syllabus import unknown_questions
from cardlib.widgets.controls import address, button, checkbox, choices, fold, menu
from cardlib.widgets.course.experiment import left_out_note
from cardlib.widgets.course.part import among


class LessonsTab(Tab):
    def __init__(self, screen: ClassScreen, route: RoutePanel) -> None:
        self.route = route
        self.lesson_controls = LessonControls(screen)
        self.reasons = Reasons(screen)
        super().__init__(screen, [self.lesson_controls, self.reasons, route])

    def label(self, group: Class) -> str:
        return _("Lessons")

    def do_open(self, activity: Any) -> None:
        group = self.screen.group
        activity = among(activity, [*free_activities(), *(lesson.name for lesson in exercises.lessons())])
        if (book := current().notebooks().get(activity)) and book.for_teachers:
            message = _(
                "Lesson {n} is closed to pupils, since it would show them its answers. To teach it, open it to them "
                "first, under “Write your own question”."
            )
            raise Refusal(message.format(n=book.number))
        group.open(activity)
        group.use()

    def do_opening(self, _value: Any) -> None:
        """Seat those who are here at the open lesson's game. A second tap finds them playing, and does nothing."""
        group = self.screen.group
        if group.lesson and (opening := openings.of_lesson(group.lesson)):
            setup, here = opening.setup(group.lesson), [pupil.id for pupil in pupils.of(group.id) if pupil.present]
            seating.deal(group, setup, seating.spread(random.sample(here, len(here)), len(setup.bots)))
            group.use()

    def do_release(self, lesson_number: Any) -> None:
        """Reveal the answer to a lesson that the class has left without being shown it."""
        group = self.screen.group
        if lesson_number == group.held:
            group.release()

    def do_hold_at(self, section: Any) -> None:
        titles = _sections(self.screen.lesson)
        self.screen.group.hold_at(int(among(section, [str(n) for n in range(len(titles) + 1)])) or None)

    def draw(self, group: Class) -> Markup:
        lesson, offered = open_lesson(group), current().open_entries()
        tiles = {one.number: _tile(group, one, one.number in offered) for one in exercises.lessons()}
        route = routes.of(group)
        on_route = [tiles.pop(number) for number in (route.lessons if route else ()) if number in tiles]
        others = tag("div.cl-lesson-tiles", tiles.values(), data_key="tiles")
        faults = [*map(str, current().problems()), *declared.faults(current()), *unknown_questions()]
        return tag(
            "div.cl-stack",
            lesson and self._running(group, lesson),
            at_the_opening_game(group) or _answer_still_held(group),
            self.route.draw(route),
            (tag("p.cl-bad", fault) for fault in faults),
            bool(on_route) and tag("div.cl-lesson-tiles", on_route, data_key="on-route"),
            route and periods(group, route),
            fold(_("Other lessons"), others, data_key="others") if on_route else others,
            tag(
                "div.cl-row",
                tag("a.cl-button", _("Make a lesson from any question"), href=address("teach")),
                tag("a.cl-button", _("Write your own question"), href=address("own-questions")),
            ),
            choices(_("Or send everyone to"), "open", free_activities(), group.activity),
        )

    def _running(self, group: Class, lesson: Lesson) -> Markup:
        guesses = pool.guesses(group.id, lesson.number).total()
        goes = pool.together(pool.samples(group.id, lesson.number)).goes
        counts = [ngettext("{n} guess is in", "{n} guesses are in", guesses), ngettext("{n} go", "{n} goes", goes)]
        left_out = left_out_note(pool.left_out(group.id, lesson.number))
        stays = _("The answer has been revealed, and stays open on pupils’ screens.")
        plan = tag("a.cl-button", _("Lesson plan and answers"), href=f"teacher/{lesson.name}.md", target="_blank")
        return tag(
            "section.cl-panel.cl-stack",
            tag("div.cl-row.cl-spread", tag("h3", f"{lesson.number}. {lesson.title()}"), plan),
            tag("p", " · ".join(counts)),
            left_out and tag("p.cl-soft", left_out),
            stage_buttons(group),
            openings.of_lesson(lesson.number) and _opening_at_tables(group),
            group.revealed and group.stage < Stage.ANSWER and tag("p.cl-soft", stays),
            tag(
                "div.cl-row",
                checkbox(_("Pupils wait for me to reveal the answer"), "switch", group.holding, "holding"),
                checkbox(_("Show names"), "switch", group.names, "names"),
                _holding_menu(group, lesson),
            ),
            self.reasons.picker(group, lesson),
            self.lesson_controls.by_hand(group, lesson),
            data_key="running",
        )


def _sections(lesson: Lesson) -> list[str]:
    return sections.outline(current().entries()[lesson.number].path).titles


def _holding_menu(group: Class, lesson: Lesson) -> Markup:
    options = {0: _("the end")} | {n: f"{n}. {title}" for n, title in enumerate(_sections(lesson), 1)}
    return tag("label.cl-row", _("Pupils may go as far as"), menu(options, group.section or 0, data_change="hold_at"))


def _tile(group: Class, lesson: Lesson, is_open: bool) -> Markup:
    youngest, oldest = lesson.ages
    ages = _("Ages {ages}", ages=f"{youngest}–{oldest}")
    note = ages if is_open else _("Closed to pupils")
    label = [tag("b", lesson.number), tag("span", lesson.title(), tag("small", note))]
    return button(label, "open", lesson.name, aria_pressed=lesson.name == group.activity)


def _opening_at_tables(group: Class) -> Markup:
    note = _("Otherwise each pupil plays it against bots, at the top of the lesson.")
    ends = bool(seating.tables(group)) and _("This ends the class’s earlier tables.")
    return tag("div.cl-row", button(_("Play the opening game at tables"), "opening"), tag("p.cl-soft", note, " ", ends))


def at_the_opening_game(group: Class) -> Markup | None:
    book = current().entries().get(seating.opening_lesson(group) or 0)
    if book is None:
        return None
    return tag(
        "section.cl-panel.cl-stack",
        tag("h3", f"{book.number}. {book.title}"),
        tag("p", _("The class is playing the opening game at its tables.")),
        tag("div", button(_("On to the lesson"), "open", book.name, main=True)),
        data_key="opening",
    )


def _answer_still_held(group: Class) -> Markup | None:
    if group.held is None or group.held == group.lesson:
        return None
    words = _("The answer to lesson {n} is still held back.", n=group.held)
    return tag("div.cl-row", tag("p.cl-soft", words), button(_("Reveal the answer"), "release", group.held))
