"""The print room: choose what to print, see its first page, and download it."""

import base64
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from cardlib import exercises, lists, printing
from cardlib.art.markup import tag
from cardlib.classroom import assignments, classes
from cardlib.classroom.screens.sets.controls import lesson_toggles
from cardlib.errors import Refusal
from cardlib.games.cards import Deck, whole
from cardlib.games.records import GAMES
from cardlib.lab.common.uploads import uploaded
from cardlib.lists.controls import report, upload_list
from cardlib.lists.names import MOST_PUPILS
from cardlib.lists.sheets import MOST_BYTES, folded
from cardlib.locale import LANGUAGES, _, language, ngettext, speaking
from cardlib.printing.papers import ClassPapers
from cardlib.printing.worksheets import MOST_SETS, check_names, lesson_line
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import address, button, checkbox, choices, menu
from cardlib.widgets.course.part import among
from cardlib.widgets.screen import Screen

ALL = 0  # in place of a lesson's number: every plan, or a blank tally sheet
KEYED = ("worksheet", "test")


@dataclass
class Settings:
    """Those that a reload brings back. Pupils' names are not among them: they are never stored."""

    language: str
    what: str = "worksheet"
    paper: str = "a4"
    game: str = "color-addict"
    level: str = "initiate"
    backs: bool = False
    ink_names: bool = True
    lesson: int = 1
    who: str = "one"
    versions: int = 30
    seed: int = 1
    stretch: bool = True
    exam: bool = True
    two_sided: bool = True
    set: int = 0  # a test's: the id of one that a class was given, or 0 for the usual one
    python: bool = False


class PrintRoom(Screen):
    """The page's address may say `?what=plan&lesson=4`."""

    styles = ("../lab/common/uploads.css", "../classroom/screens/sets/sets.css")

    def __init__(self, **options: Any) -> None:
        self.settings = Settings(language())
        self.typed, self.names, self.problem = "", lists.ClassList(), ""
        self.tested: list[int] = []  # the lessons of the usual test
        self._previewed: tuple[printing.Document, str, Markup] | None = None
        self.refused: dict[str, tuple[str, str]] = {}  # what is in a number's box, and why it will not do
        super().__init__(**options)

    def opened(self) -> None:
        self._keep_to_the_menus()
        for name, value in self.recall("printing", {}).items():
            with suppress(Refusal):
                self._set(name, value)
        if self.query.get("what") == "test" and re.fullmatch("[0-9]{1,9}", self.query.get("set", "")):
            self.settings.set = int(self.query["set"])  # so that a deleted one is said to be
        for name in filter(vars(self.settings).__contains__, self.query):
            try:
                self._set(name, self.query[name])
            except Refusal as refusal:
                self.notice = f"{name}={self.query[name][:20]} · {refusal}"
        self.set_query(**{name: None for name in self.query if name in vars(self.settings)})
        self.tested = [self.settings.lesson or 1]
        self._keep()

    def _menus(self) -> dict[str, tuple[str, dict[Any, str]]]:
        lessons = {lesson.number: lesson_line(lesson) for lesson in exercises.lessons()}
        extra = {"plan": {ALL: _("Every lesson")}, "tally": {ALL: _("A blank sheet")}}.get(self.settings.what, {})
        things = {
            "worksheet": _("Worksheets"),
            "test": _("Test"),
            "plan": _("Lesson plan"),
            "map": _("Map of the unit"),
            "cards": _("Cards"),
            "rules": _("Rules"),
            "score": _("Score sheet"),
            "tally": _("Tally sheet"),
        }
        groups = {group.id: group.name for group in classes.every()} if self.settings.what == "test" else {}
        given = (
            {one.id: f"{groups[one.class_id]} · {one.set.title}" for one in assignments.of()[::-1]} if groups else {}
        )
        sets = {0: _("The usual ones for these lessons")} | given
        if self.settings.what == "test":  # no other test may take its place unasked
            sets.setdefault(self.settings.set, _("A deleted set"))
        return {
            "set": (_("Questions"), sets),
            "what": (_("What to print"), things),
            "paper": (_("Paper"), printing.PAPERS),
            "language": (_("Language"), LANGUAGES),
            "game": (_("Game"), {name: game.title for name, game in GAMES.items()}),
            "level": (_("Level"), {"initiate": _("The full deck"), "beginner": _("Beginner")}),
            "lesson": (_("Lesson"), lessons | extra),
            "who": (_("Versions"), {"one": _("One for all"), "many": _("One each"), "names": _("One each, named")}),
        }

    def _set(self, name: str, value: Any) -> None:
        """A value is matched as text, which is how a field and an address send it."""
        limits = {"versions": (_("The number of versions"), MOST_PUPILS), "seed": (_("The set"), MOST_SETS)}
        if name in limits:
            number = int(value) if re.fullmatch(r"[0-9]{1,9}", str(value)) else value
            try:
                setattr(self.settings, name, whole(number, limits[name][0], 1, limits[name][1]))
                self.refused.pop(name, None)
            except Refusal as refusal:
                self.refused[name] = (str(value)[:20], str(refusal))
                self.say(str(refusal))
            return
        ticked = isinstance(vars(self.settings).get(name), bool)
        options = [True, False] if ticked else list(self._menus().get(name, ("", {}))[1])
        found = [option for option in options if str(option) == str(value)]
        if not found:
            raise Refusal(_("That is not one of the choices."))
        setattr(self.settings, name, found[0])
        self._keep_to_the_menus()

    def _keep_to_the_menus(self) -> None:
        """Their choices depend on the course, and on what is printed."""
        for name, (_label, options) in self._menus().items():
            if options and getattr(self.settings, name) not in options:
                setattr(self.settings, name, next(iter(options)))

    def _keep(self) -> None:
        self.keep("printing", {name: value for name, value in vars(self.settings).items() if name != "language"})

    def _faults(self) -> list[str]:
        """What is wrong with the numbers on show. Nothing is printed with an earlier number in their place."""
        return [why for name, (_typed, why) in self.refused.items() if name == "seed" or self.settings.who == "many"]

    def _worksheets(self, first_only: bool) -> printing.Worksheets:
        settings = self.settings
        if settings.set:
            if not (given := assignments.find(settings.set)):
                raise Refusal(_("That set has been deleted. Choose the questions again."))
            return ClassPapers(given, given.chosen()[: 1 if first_only else None])
        pupils = {"one": [""], "many": [""] * settings.versions, "names": list(self.names)}[settings.who]
        if first_only:
            pupils = pupils[:1] or [""]
        elif faults := self._faults():
            raise Refusal(faults[0])
        elif settings.who == "names" and (self.problem or not pupils):
            raise Refusal(self.problem or _("Paste or load the class list first."))
        if settings.what == "test":
            return printing.Papers.on(self.tested, pupils, seed=settings.seed, python=settings.python)
        return printing.Worksheets(
            settings.lesson, pupils, seed=settings.seed, stretch=settings.stretch, exam=settings.exam
        )

    def _document(self, first_only: bool = False) -> printing.Document:
        settings = self.settings
        match settings.what:
            case "worksheet" | "test":
                return self._worksheets(first_only).sheets(settings.two_sided)
            case "plan":
                every = [lesson.number for lesson in exercises.lessons()]
                return printing.plans([settings.lesson] if settings.lesson else every[: 1 if first_only else None])
            case "map":
                return printing.unit_map()
            case "cards" if settings.game == "books":
                return printing.colour_cards(backs=settings.backs)
            case "cards":
                return printing.word_cards(None, settings.level, backs=settings.backs, ink_names=settings.ink_names)
            case "rules":
                return printing.rules(settings.game)
            case "score":
                return printing.score_sheets(settings.game)
        return printing.tally_sheet(settings.lesson or None)

    def draw(self) -> Markup:
        if not self.owner:
            return Markup()
        downloads = [button(_("Download the PDF"), "pdf", main=True)]
        if self.settings.what == "worksheet":
            downloads = [button(_("Download the worksheets"), "pdf", main=True)]
        if self.settings.what in KEYED:
            downloads.append(button(_("Download the key"), "key"))
        own = house_deck() != Deck.standard()
        form = tag(
            "section.cl-panel.cl-stack",
            self._choices("what"),
            tag("div.cl-stack", self._options(), data_key=self.settings.what),
            tag("div.cl-row.cl-apart", self._choices("paper"), self._choices("language")),
            tag("div.cl-row", downloads, tag("span.cl-busy-note", _("Working…"), aria_hidden=True)),
            tag(
                "p.cl-soft",
                _("Print-outs use your own deck.") if own else _("Print-outs use the standard deck."),
                " ",
                tag("a", _("Change the deck"), href=address("deck")),
            ),
        )
        return tag("div.cl-print", form, tag("div.cl-felt.cl-preview", self._preview()))

    def _choices(self, name: str) -> Markup:
        label, options = self._menus()[name]
        return choices(label, "set", options, getattr(self.settings, name), name)

    def _tick(self, name: str, label: str) -> Markup:
        return checkbox(label, "set", getattr(self.settings, name), name)

    def _field(self, label: str, name: str, control: Markup) -> Markup:
        return tag("label.cl-field", tag("span", label), control, data_key=name)

    def _number(self, label: str, name: str, most: int) -> Markup:
        value = self.refused[name][0] if name in self.refused else getattr(self.settings, name)
        wrong = name in self.refused
        sends = {"data_change": "set", "data_value": json.dumps(name)}
        return self._field(
            label, name, tag("input", type="number", min=1, max=most, value=value, aria_invalid=wrong, **sends)
        )

    def _options(self) -> list[Any]:
        settings = self.settings
        if settings.what == "map":
            return []
        if settings.what in ("rules", "score"):
            return [self._choices("game")]
        if settings.what == "cards":
            words = settings.game == "color-addict"
            return [
                self._choices("game"),
                words and self._choices("level"),
                tag(
                    "div.cl-ticks",
                    self._tick("backs", _("Backs, to print two-sided")),
                    words and self._tick("ink_names", _("Name each ink, for a black-and-white printer")),
                ),
                tag(
                    "p.cl-soft",
                    _("Print at actual size (100%)."),
                    " ",
                    settings.backs and _("Two-sided: flip on the long edge."),
                ),
            ]
        if settings.what != "test":
            return [self._select("lesson"), settings.what == "worksheet" and self._versions()]
        if settings.set:
            named = tag("p.cl-soft", _("Each pupil’s paper has their name, and the numbers that they have on screen."))
            return [self._select("set"), named, self._tick("two_sided", _("Two-sided: no two pupils share a leaf"))]
        return [self._select("set"), lesson_toggles("tested", self.tested), self._versions()]

    def _select(self, name: str) -> Markup:
        label, options = self._menus()[name]
        control = menu(options, getattr(self.settings, name), data_change="set", data_value=json.dumps(name))
        return self._field(label, name, control)

    def _versions(self) -> list[Any]:
        settings = self.settings
        count, seed = self._number(_("How many"), "versions", MOST_PUPILS), self._number(_("Set"), "seed", MOST_SETS)
        return [
            self._choices("who"),
            settings.who == "names" and self._class_list(),
            tag("div.cl-row.cl-apart", settings.who == "many" and count, seed, data_key="numbers"),
            [tag("p.cl-bad.cl-problem", fault) for fault in self._faults()],
            tag("p.cl-soft", _("Another set has other numbers. A sheet and its key carry the same code.")),
            tag(
                "div.cl-ticks",
                self._tick("python", _("Add the Python questions"))
                if settings.what == "test"
                else self._tick("stretch", _("Add the harder questions")),
                settings.what != "test" and settings.stretch and self._tick("exam", _("Then the exam questions")),
                settings.who != "one" and self._tick("two_sided", _("Two-sided: no two pupils share a leaf")),
            ),
        ]

    def _class_list(self) -> Markup:
        box = tag("textarea", self.typed, rows=6, data_change="names", autocomplete="off", spellcheck="false")
        count = ngettext("{n} name", "{n} names", len(self.names))
        return tag(
            "div.cl-stack",
            tag("label.cl-field", tag("span", _("Class list, one name on each line")), box),
            tag("div.cl-row", upload_list(_("Load a CSV or xlsx file"), "load"), tag("b", count)),
            self.problem and tag("p.cl-bad.cl-problem", self.problem, role="alert"),
            report(self.names.report),
            data_key="names",
        )

    def _preview(self) -> Markup:
        try:
            with speaking(self.settings.language):
                document = self._document(first_only=True)
            if not self._previewed or self._previewed[:2] != (document, self.settings.paper):
                source = "data:image/png;base64," + base64.b64encode(document.preview(self.settings.paper)).decode()
                image = tag("img", src=source, alt=_("The first page of: {title}", title=document.title))
                self._previewed = (document, self.settings.paper, image)
        except Refusal as refusal:
            return tag("p.cl-note", str(refusal))
        return self._previewed[2]

    def do_set(self, change: Any) -> None:
        match change:
            case [str(name), value]:
                self._set(name, value)
                self._keep()

    def do_tested(self, number: object) -> None:
        self.tested = sorted({*self.tested} ^ {among(number, list(self._menus()["lesson"][1]))})

    def _read(self, content: bytes) -> lists.ClassList:
        names = lists.load_names(content)
        check_names(names)
        self.say(" ".join([ngettext("{n} name", "{n} names", len(names)) + ".", *names.report]))
        return names

    def do_names(self, text: object) -> None:
        """Pasted names. What was typed stays in the box, whatever is wrong with it."""
        if isinstance(text, str):
            self.typed, self.names, self.problem = text[: MOST_BYTES + 1], lists.ClassList(), ""
            try:
                if text.strip():
                    self.names = self._read(self.typed.encode("utf-8", "replace"))
            except Refusal as refusal:
                self.problem = str(refusal)

    def do_load(self, file: object) -> None:
        self.names = self._read(uploaded(file))
        self.typed, self.problem = "\n".join(self.names), ""

    def _save(self, document: printing.Document) -> None:
        settings = self.settings
        version = f" {settings.seed}" if settings.what in KEYED and not settings.set else ""
        name = folded(document.title + version).replace(" ", "-")
        self.download(f"{name}.pdf", document.pdf(settings.paper), "application/pdf")
        self.say(_("The file is ready."))

    def do_pdf(self, _value: object) -> None:
        with speaking(self.settings.language):
            document = self._document()
        self._save(document)

    def do_key(self, _value: object) -> None:
        if self.settings.what in KEYED:
            with speaking(self.settings.language):
                document = self._worksheets(first_only=False).key()
            self._save(document)
