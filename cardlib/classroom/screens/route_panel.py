"""On the tab "Lessons": choosing the class's route, and the periods of a route that has them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import routes
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.activities import free_activities
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair
from cardlib.course.course import current
from cardlib.locale import _
from cardlib.unit.declared import Route, lessons_of, missing_lessons, unit_of
from cardlib.widgets.controls import button, fold, menu
from cardlib.widgets.course.part import among

NONE = ""


class RoutePanel:
    def __init__(self, screen: ClassScreen, compose_test: Callable[[list[int]], None]) -> None:
        self.screen, self.compose_test = screen, compose_test

    def do_route(self, id: Any) -> None:
        group, declared = self.screen.group, unit_of(current()).routes
        offered = {NONE: None, **declared, routes.OWN: routes.own(group)}
        routes.choose(group, offered[among(id, list(offered))])

    def do_route_lesson(self, change: Any) -> None:
        """`[number, True]` adds a lesson at the end of their own route, and False takes it out."""
        number, wanted = pair(change)
        group = self.screen.group
        if (route := routes.of(group)) and route.id == routes.OWN:
            number = among(number, [*current().open_entries(), *route.lessons])
            lessons = dict.fromkeys([*route.lessons, number])
            routes.choose(group, replace(route, lessons=tuple(one for one in lessons if wanted or one != number)))

    def do_period_test(self, place: Any) -> None:
        if route := routes.of(self.screen.group):
            so_far = lessons_of(route.periods[: among(place, range(len(route.periods))) + 1])
            self.compose_test([number for number in so_far if number in current().entries()])

    def draw(self, route: Route | None) -> Markup:
        names = {id: one.name for id, one in unit_of(current()).routes.items()}
        options = {NONE: _("None: all the lessons"), **names, routes.OWN: _("Your own route")}
        field = tag(
            "label.cl-row", tag("b", _("Route")), menu(options, route.id if route else NONE, data_change="route")
        )
        missing = route and missing_lessons(route, current())
        return join(
            tag("div.cl-row.cl-spread", tag("h3", _("Open a lesson for everyone")), field, data_key="route"),
            missing and tag("p.cl-bad", missing, data_key="missing"),
            route and route.id == routes.OWN and _editor(route),
        )


def _editor(route: Route) -> Markup:
    offered = current().open_entries()
    chosen = [
        button(
            [number, " ✕"],
            "route_lesson",
            [number, False],
            aria_label=_("Take out lesson {n}", n=number),
            data_key=number,
        )
        for number in route.lessons
    ]
    others = [
        button(f"+ {number}. {book.title}", "route_lesson", [number, True], disabled=number in route.lessons)
        for number, book in offered.items()
    ]
    body = tag(
        "div.cl-stack",
        tag("p.cl-soft", _("Add lessons in the order in which you will teach them.")),
        tag("div.cl-choices", others),
        tag("div.cl-choices", chosen),
    )
    return fold(_("Change this route"), body, open=True, data_key="own-route")


def _task(item: int | str, place: int, group: Class) -> Markup:
    if isinstance(item, int):
        book = current().entries().get(item)
        if book is None:
            return tag("span.cl-bad", _("There is no lesson {number}.", number=item))
        return button(f"{item}. {book.title}", "open", book.name, aria_pressed=book.name == group.activity)
    if item == "starter":
        return button(_("Starter"), "starter")
    if item == "homework":
        return button(_("Homework"), "proposals")
    if item == "test":
        return button(_("Make the test"), "period_test", place)
    return button(free_activities()[item], "open", item)


def periods(group: Class, route: Route) -> Markup | None:
    rows = [
        tag(
            "li",
            tag("b.cl-period-number", place + 1),
            tag("div.cl-row", (_task(item, place, group) for item in period.do)),
            tag("p.cl-soft", period.note),
        )
        for place, period in enumerate(route.periods)
    ]
    title = _("The {n} periods", n=len(rows))
    return fold(title, tag("ul.cl-periods", rows), data_key=f"periods-{route.id}") if rows else None
