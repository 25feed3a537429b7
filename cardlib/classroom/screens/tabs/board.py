"""The tab "Board": putting an interactive, the Lab or a question on the projector, and driving it."""

from typing import Any

from markupsafe import Markup

from cardlib import exercises
from cardlib.art.markup import tag
from cardlib.classroom import boards, class_questions, routes
from cardlib.classroom.classes import Class
from cardlib.classroom.fixed import FixedQuestion, Lessons
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.classroom.screens.forms import pair
from cardlib.classroom.screens.mirror import LAB, Mirror, interactives
from cardlib.classroom.screens.question_board import QuestionBoard, clear_button
from cardlib.classroom.screens.tabs.tab import Tab
from cardlib.classroom.sets import new_seed
from cardlib.course.course import current
from cardlib.errors import Refusal
from cardlib.exercises import Kind, Lesson, Written
from cardlib.exercises.writing import plain
from cardlib.locale import _
from cardlib.storage.decks import house_deck
from cardlib.unit.syllabus import example
from cardlib.widgets.controls import button, choices, menu
from cardlib.widgets.course.part import among


def _lab_parts() -> dict[str, str]:
    return {"answer": _("The exact answer"), "working": _("The working"), "goes": _("The experiment")}


class BoardTab(Tab):
    def __init__(self, screen: ClassScreen, mirror: Mirror) -> None:
        self.mirror, self.questions = mirror, QuestionBoard(screen)
        self.chosen: int | None = None  # a lesson's number; None follows the class
        super().__init__(screen, [self.questions])

    def label(self, group: Class) -> str:
        return _("Board") + (" ●" if boards.on(group) else "")

    def class_changed(self) -> None:
        self.chosen = None

    def do_board_lesson(self, number: Any) -> None:
        self.chosen = int(among(number, [str(lesson.number) for lesson in exercises.lessons()]))

    def do_put_screen(self, what: Any) -> None:
        if what != LAB:
            number, place = pair(what)
            entries = current().entries()
            book = entries[among(number, list(entries))]
            what = [book.number, among(place, list(interactives(book)))]
        group = self.screen.group
        if boards.on(group).get("screen") != what:
            class_questions.finish(group)
            self.mirror.put(group, what)
        group.use()

    def do_lab_part(self, part: Any) -> None:
        group = self.screen.group
        if "screen" in (board := boards.on(group)):
            boards.put(group, board | {"part": among(part, list(_lab_parts()))})

    def do_put_question(self, change: Any) -> None:
        """`[a kind's id, whether pupils are asked]`. Each press gives new numbers."""
        kind_id, asked = pair(change)
        kinds = [kind.id for lesson in exercises.lessons() for kind in lesson.kinds]
        deck, group = list(map(str, house_deck())), self.screen.group
        question = FixedQuestion.draw(Lessons(), among(kind_id, kinds), new_seed(), deck)
        class_questions.put(group, [question], asked is True)
        group.use()

    def _on_the_board(self, group: Class) -> Markup | None:
        board = boards.on(group)
        if asked := class_questions.on_the_board(group):
            controls, body = self.questions.buttons(group, asked), self.questions.draw(group, asked)
        elif board:
            parts = choices(_("On the projector"), "lab_part", _lab_parts(), board["part"])
            controls, body = [parts] if board["screen"] == LAB else [], self.mirror.draw(board)
        else:
            return None
        return tag(
            "section.cl-stack.cl-on-the-board",
            tag("div.cl-row", tag("h3", _("On the board now")), controls, clear_button(group)),
            body,
            data_key=f"board-{board.get('id') or board['questions'][0]}",
            data_scroll="start",
        )

    def draw(self, group: Class) -> Markup:
        lessons, route = {lesson.number: lesson for lesson in exercises.lessons()}, routes.of(group)
        wishes = [self.chosen, group.taught, *(route.lessons if route else ()), *lessons]
        lesson = next((lessons[number] for number in wishes if number in lessons), None)
        options = {number: f"{number}. {one.title()}" for number, one in lessons.items()}
        return tag(
            "div.cl-stack",
            self._on_the_board(group),
            tag(
                "div.cl-stack",
                tag("h3", _("Put on the board")),
                lesson and tag("div", menu(options, lesson.number, data_change="board_lesson", aria_label=_("Lesson"))),
                tag("div.cl-row", lesson and _interactives(lesson), button(_("Lab"), "put_screen", LAB)),
                lesson and tag("ul.cl-picks", map(_question_row, lesson.kinds)),
                data_key="offered",
            ),
        )


def _interactives(lesson: Lesson) -> list[Markup]:
    try:
        titles = interactives(current().entries()[lesson.number])
    except Refusal as broken:
        return [tag("p.cl-bad", str(broken))]
    return [button(title, "put_screen", [lesson.number, place]) for place, title in titles.items()]


def _question_row(kind: Kind) -> Markup:
    question = example(kind)
    note = _("As in an exam") if kind.exam else _("A harder one") if kind.stretch else None
    ask = not isinstance(question, Written) and button(_("Ask everyone"), "put_question", [kind.id, True])
    return tag(
        "li",
        tag("p", plain(question.prompt), note and [" ", tag("small.cl-soft", note)]),
        tag("div.cl-row", ask, button(_("Work through it"), "put_question", [kind.id, False])),
        data_key=kind.id,
    )
