"""A lesson's interactive, or the Lab, on the board. It can be driven from the teacher's screen and from the projector.

Those are two kernels. The one that is pressed runs the screen and writes its HTML to the data file, and both show
that. When the other is pressed it makes the screen afresh, as a reload would.
"""

import re
import secrets
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.classroom import boards, sections
from cardlib.classroom.classes import Class
from cardlib.classroom.screens.class_screen import ClassScreen
from cardlib.course.course import current
from cardlib.course.notebook import Notebook
from cardlib.errors import Refusal
from cardlib.lab.screens.lab import Lab
from cardlib.locale import _, language
from cardlib.storage.database import database
from cardlib.widgets.course.part import Interactive
from cardlib.widgets.screen import HERE, Screen

LAB = "lab"
PREFIX = "board:"  # before the actions of the screen on the board, whose names may be the teacher's screen's too
_ACTION = re.compile(r'(<[^<>]*? data-(?:do|change|input|submit|turn)=")')
_THEME = (HERE / "theme.css").read_text(encoding="utf-8")


def _made(book: Notebook, place: int) -> object:
    """What one cell of a lesson shows."""
    outline = sections.outline(book.path)
    current().lesson(book.number)  # which refuses a broken one, and makes its parts importable
    calls = [cell.call for cell in outline.own_screens() if cell.place == place]
    names = book.run_cells(earlier for earlier in outline.run if earlier <= place)
    try:
        return eval(calls[0], names) if calls else None
    except Exception as error:
        raise book.blame(error, place) from error


@lru_cache(maxsize=64)
def _titles(number: int, _language: str, _code: tuple[str, ...]) -> dict[int, str]:
    book, found = current().entries()[number], {}
    for cell in sections.outline(book.path).own_screens():
        if isinstance(screen := _made(book, cell.place), Interactive):
            heading = re.search(r"<h3[^>]*>(.*?)</h3>", screen.html)
            found[cell.place] = Markup(heading[1]).striptags() if heading else type(screen).__name__
        if isinstance(screen, Screen):
            screen.close()
    return found


def interactives(book: Notebook) -> dict[int, str]:
    """The title of each of a lesson's, by the place of its cell."""
    return _titles(book.number, language(), tuple(f"{place}:{code}" for place, code in book.code.items()))


class Mirror:
    def __init__(self, host: ClassScreen) -> None:
        self.host = host
        self.name = secrets.token_hex(8)  # tells this kernel from the other
        self.screen: Screen | None = None
        self.showing = ""  # the id of the board that `screen` was made for

    def put(self, group: Class, what: str | list[int]) -> None:
        """`what` is LAB, or a lesson's number and a cell's place. The Lab comes back as it was left."""
        query = self.host.recall("board's lab", {}) if what == LAB else {}
        board = {"id": secrets.token_hex(8), "screen": what, "query": query, "part": "answer"}
        screen = self._take_over(group, board)
        boards.put(group, board)
        self._publish(group, screen)

    def _take_over(self, group: Class, board: dict[str, Any]) -> Screen:
        if self.screen:
            self.screen.close()
        self.screen, what = None, board["screen"]
        book = None if what == LAB else current().entries().get(what[0])
        screen = Lab() if what == LAB else book and _made(book, what[1])
        if not isinstance(screen, Screen):
            raise Refusal(_("The lesson has changed. Put it on the board again."))
        self.screen, self.showing = screen, board["id"]
        screen.send = partial(self._pass_on, group)
        screen.owner = screen.browser = group.board_owner
        screen.query = dict(board["query"])
        screen.opened()
        screen.redraw()
        screen.observe(lambda _change: self._publish(group, screen, by_itself=True), "html")
        return screen

    def _update(self, group: Class, by_itself: bool, **changes: Any) -> None:
        """Work that goes on in the background does not take the board back from the other kernel."""
        with database().transaction():
            board = boards.on(group)
            may_write = board.get("id") == self.showing and (board.get("driver") == self.name or not by_itself)
            if may_write and (changed := board | changes | {"driver": self.name}) != board:
                boards.put(group, changed)

    def _publish(self, group: Class, screen: Screen, by_itself: bool = False) -> None:
        html = _ACTION.sub(rf"\1{PREFIX}", screen.html)
        html = html.replace('data-key="working"', 'data-key="working" open')  # a fold is opened in one browser only
        self._update(group, by_itself, html=html, css=screen._css.removeprefix(_THEME))

    def _pass_on(self, group: Class, message: dict[str, Any], buffers: list[bytes] | None = None) -> None:
        """What the screen would write in its page's address is kept with the board."""
        if "query" not in message:
            self.host.send(message, buffers)
            return
        query = boards.on(group).get("query", {}) | message["query"]
        query = {name: value for name, value in query.items() if value is not None}
        self._update(group, False, query=query)
        if isinstance(self.screen, Lab):
            self.host.keep("board's lab", query)

    def handler(self, action: str) -> Callable[[Any], None] | None:
        return partial(self._press, action.removeprefix(PREFIX)) if action.startswith(PREFIX) else None

    def _press(self, action: str, value: Any) -> None:
        group = self.host.group
        if "screen" not in (board := boards.on(group)):
            return
        is_driving = (board["id"], board.get("driver")) == (self.showing, self.name)
        screen = self.screen if self.screen and is_driving else self._take_over(group, board)
        screen.message_id, screen.elapsed = self.host.message_id, self.host.elapsed
        try:
            if handler := screen.find_handler(action):
                handler(value)
        finally:
            screen.redraw()
            self._publish(group, screen)

    def draw(self, board: dict[str, Any]) -> Markup:
        style = tag("style", Markup(board.get("css", "")))
        html = Markup(board.get("html", ""))
        return tag("div.cl-mirror", style, html, data_key=board["id"], data_shows=board["part"])
