"""The names that the teacher sees for what a class or a pupil is doing."""

from cardlib.classroom import class_questions, homework
from cardlib.classroom.classes import HOME, TABLES, WAIT
from cardlib.exercises.definition import number_of
from cardlib.locale import _


def free_activities() -> dict[str, str]:
    """What can be opened for everyone, besides a lesson or a game at tables."""
    return {
        WAIT: _("Waiting room"),
        "color-addict": _("{game} against bots", game="Color Addict"),
        "books": _("{game} against bots", game="Books"),
        "practice": _("Practice"),
        "check": _("Find where to start"),
        "lab": _("Lab"),
        "arena": _("Bot arena"),
        HOME: _("Free choice"),
    }


def page_name(page: str) -> str:
    if lesson := number_of(page):
        return _("Lesson {n}", n=lesson)
    if page.startswith(TABLES):
        return _("At a table")
    names = free_activities() | {HOME: _("Home page"), "rules": _("Rules"), "test": _("Test")}
    names[class_questions.PAGE] = _("A question for everyone")
    names[homework.PAGE] = _("Homework")
    return names.get(page, _("Another page"))
