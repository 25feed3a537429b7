"""The `check` of a notebook: it marks a pupil's functions, keeps them for the hand-in, and lists which are done."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

import traitlets
from markupsafe import Markup

from cardlib.art.markup import fill, join, tag
from cardlib.errors import Refusal
from cardlib.exercises import Lesson
from cardlib.exercises.code import calls
from cardlib.exercises.code.exercise import Report, Task, code
from cardlib.locale import _, listed, speaking
from cardlib.simulation.tally import Tally
from cardlib.storage import pieces, progress, saves
from cardlib.storage.school import school
from cardlib.widgets.course.frame import mark
from cardlib.widgets.course.handing_in import Signed
from cardlib.widgets.course.part import Part, panel


def _not_yours(name: str, own: str) -> Markup:
    words = _(
        "Somebody else wrote this {name}, so it was not kept as yours. Put ... back and run it, then write your own."
    )
    return join(tag("div", fill(words, name=code(name))), own and tag("div", _("Yours was:"), tag("pre", own)))


class Checker(Signed):
    """`check = Checker(exercises, lesson)`. Show it once; then `check(function)` marks the exercise of that name.

    With no lesson, the code goes into no hand-in.
    """

    solved = traitlets.Int(read_only=True)

    def __init__(self, exercises: Iterable[Task], lesson: Lesson | None = None, **options: Any) -> None:
        self.tasks = {task.name: task for task in exercises}
        self._right: dict[str, bool] = {}  # the last verdict on each, from this visit or an earlier one
        self._passed: dict[str, object] = {}
        # "Run all" checks before the browser has said who it is. None stands for a cell that still has its dots.
        self._unsaved: dict[str, tuple[str, bool] | None] = {}
        self._borrowed: dict[str, Markup] = {}  # what to say of each cell that holds another child's code
        self._drawings: dict[tuple[str, ...], Drawing] = {}
        super().__init__(lesson or progress.OWN, **options)

    def __call__(self, function: Callable[..., Any]) -> Report:
        with speaking(self.language):
            name = getattr(function, "__name__", "") if callable(function) else None
            if name not in self.tasks:
                return Report("wrong", [self._unknown(name)])
            report = self.tasks[name].mark(function)
            self._passed[name] = report and function
            self._unsaved[name] = None if report.state == "unwritten" else (calls.source(function), bool(report))
            try:
                self._save()
            except Refusal as refusal:
                unkept = _("This code was not kept for your hand-in. {reason}", reason=refusal)
                report = Report(report.state, [*report.lines, unkept], report.picture)
            if name in self._borrowed:
                report = Report(report.state, [*report.lines, self._borrowed[name]], report.picture)
            elif report.state != "unwritten":
                self._right[name] = bool(report)
            self.redraw()
            for drawing in self._drawings.values():
                drawing.redraw()
            return report

    def passed(self, *functions: Callable[..., Any]) -> bool:
        """Whether these very functions were marked right, for a later cell that uses them."""
        return all(self._passed.get(getattr(function, "__name__", "")) is function for function in functions)

    def show(self, picture: Callable[[], Markup]) -> "Drawing":
        """What `picture()` draws with the pupil's functions, right or wrong. It follows their code and their goes."""
        drawing = Drawing(self, picture)
        if earlier := self._drawings.get(names := tuple(function.__name__ for function in drawing.functions)):
            earlier.follows = False  # its cell has most likely been run again, and each picture takes time
        self._drawings[names] = drawing
        return drawing

    def goes(self) -> tuple[str, Tally]:
        """Whose they are, and the goes of the experiment: the class's, if this computer has any, or the pupil's."""
        owner = self.owner or next((one.owner for one in self._drawings.values() if one.owner), None)
        if pooled := school().pooled_goes(owner, self.number):
            return _("your class"), pooled
        return _("you"), Tally(progress.trials(owner, self.lesson) if owner and self._lesson else [])

    def _unknown(self, name: str | None) -> Markup:
        if name is None:
            example = code(f"check({next(iter(self.tasks), 'f')})")
            return fill(_("Give check the function’s name alone, as in {example}."), example=example)
        words = _("No exercise here is called {name}. Keep the name that it came with. They are {names}.")
        return fill(words, name=code(name), names=listed(self.tasks))

    def _key(self, name: str) -> str:
        return f"lesson{self.number:02}:check:{name}"

    def _save(self) -> None:
        """Children who share a browser share the notebook's cells too, so one's code is never kept as another's."""
        while self.owner and self._unsaved:
            name = next(iter(self._unsaved))
            checked, in_the_cell = self._unsaved.pop(name), f"in the cell {self.number} {name}"
            self._borrowed.pop(name, None)
            if checked is None:
                saves.drop(self.browser, in_the_cell)
                continue
            text, right = checked
            digest, own = zlib.crc32(text.encode(errors="replace")), self._own_code(name)
            author, last = saves.recall(self.browser, in_the_cell, [self.owner, None])
            if author != self.owner and last == digest and text and text != own:
                self._borrowed[name] = _not_yours(name, own)
                continue
            saves.keep(self.browser, in_the_cell, [self.owner, digest])
            self.keep(self._key(name), right)
            if text:
                pieces.keep(self.owner, self.number, "code", name, text)

    def _own_code(self, name: str) -> str:
        return next((one.text for one in pieces.of(self.pupil, self.number) if one[:2] == ("code", name)), "")

    def load(self) -> None:
        self._borrowed = {}
        try:
            self._save()
        finally:
            self._right = {name: bool(self.recall(self._key(name))) for name in self.tasks}

    def redraw(self) -> None:
        super().redraw()
        self.set_trait("solved", sum(self._right.values()))

    def draw(self) -> Markup:
        title = _("Your code: {solved} of {all}", solved=sum(self._right.values()), all=len(self.tasks))
        handed = self.number != progress.OWN and _("The last code that you checked goes into your hand-in.")
        return panel(
            title,
            self.whose(),
            tag("ul.cl-marks", (tag("li", mark(self._right.get(name, False)), code(name)) for name in self.tasks)),
            (tag("div.cl-checked.cl-note", words) for words in self._borrowed.values()),
            tag("p.cl-soft", _("Shift + Enter runs a cell."), " ", handed),
        )


class Drawing(Part):
    """What `check.show` gives. `report` holds the picture, or says why there is none."""

    follows = True

    def __init__(self, checker: Checker, picture: Callable[[], Markup]) -> None:
        self._checker, self._picture = checker, picture
        self._drawn_from: object = None
        super().__init__(checker.number)

    @property
    def functions(self) -> list[Callable[..., Any]]:
        """The pupil's, as they now are."""
        return [function for function in calls.with_helpers(self._picture) if function.__name__ in self._checker.tasks]

    def draw(self) -> Markup:
        """The picture may take a simulation, so it is made again only if what it rests on has changed."""
        functions = self.functions
        now = functions, self._checker.passed(*functions), self._checker.goes()
        if self.follows and now != self._drawn_from:
            self._drawn_from, self.report = now, self._report(functions)
        return self.report.html()

    def _report(self, functions: list[Callable[..., Any]]) -> Report:
        if any(calls.has_dots(calls.source(function)) for function in functions):
            return Report("unwritten", [_("Write your code above, and its picture will appear here.")])
        made = calls.call(self._picture, ())
        if made.error and self._checker.passed(*functions):
            words = _("Your function is right, but the picture cannot be drawn. Run the cells again from the top.")
            return Report("unwritten", [words, code(made.error)])
        if made.error:
            return Report(
                "wrong", [_("This cannot be drawn. See what check says of your code above."), code(made.error)]
            )
        if self._checker.passed(*functions):
            return Report("right", [_("Your code drew this.")], made.value)
        return Report("wrong", [_("Your code drew this, but check has not passed it yet.")], made.value)
