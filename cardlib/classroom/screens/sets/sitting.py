"""A pupil answers a set, one question at a time. Each entry is saved as it is made, and no verdict is shown."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import assignments, marking, names, pupils
from cardlib.classroom.assignments import Answer, Assignment, Script
from cardlib.classroom.screens.sets import scripts
from cardlib.classroom.sets import QuestionSet
from cardlib.errors import Refusal
from cardlib.exercises import Question
from cardlib.exercises.questions import MOST_TYPED
from cardlib.games.cards import COLOURS
from cardlib.locale import _, language, listed, ngettext
from cardlib.storage import hand_in, saves
from cardlib.storage.database import StorageError, database
from cardlib.widgets.controls import button, closed_drafts, colour_help, draft_fields, drafts, fold, form_fields
from cardlib.widgets.course.answering import controls
from cardlib.widgets.course.drafts import Draft
from cardlib.widgets.course.handing_in import name_form, saved_note, typed_name
from cardlib.widgets.course.part import YOUNG, among, laid_out, panel
from cardlib.widgets.screen import Screen

POLL = 1.0  # seconds between looks at whether the teacher has opened, closed or released a test


class Sheet(Screen):
    styles = ("../../../widgets/course/part.css", "sets.css")
    key = ""  # names the set and the pupil while questions are up

    def begin(self, key: str, given: QuestionSet, version: str) -> None:
        self.questions, self.given, self.version, self.kinds = given.questions(version), given, version, given.kinds()
        self.key = key
        self.entries = [self._kept_entry(place) for place in range(len(given.items))]
        unanswered = (place for place in range(len(self.entries)) if self._sign(place) != "●")
        self._turn_to(self.recall(f"place:{key}", next(unanswered, len(self.entries))))

    def save(self, place: int, entry: Any) -> None:
        raise NotImplementedError

    def saved(self, place: int) -> Draft | None:
        """What any tab saved last."""
        raise NotImplementedError

    def _kept_entry(self, place: int) -> Any:
        draft = self.saved(place)
        return draft.entry_for(lambda: self.given.question(self.kinds[place], self.version)) if draft else None

    def _turn_to(self, place: int) -> None:
        self.place, self.warned = place, False
        self.keep(f"place:{self.key}", place)

    def _problem(self, place: int) -> str:
        blank = place == len(self.entries) or marking.is_blank(self.entries[place])
        return "" if blank else marking.unreadable(self.questions[place], self.entries[place])

    def _sign(self, place: int) -> str:
        if marking.is_blank(self.entries[place]):
            return ""
        return "!" if self._problem(place) else "●"

    def _question(self) -> Question | None:
        return self.questions[self.place] if self.key and self.place < len(self.questions) else None

    def _enter(self, place: int, entry: Any) -> None:
        still_blank = marking.is_blank(entry) and marking.is_blank(self.entries[place])  # another tab may have more
        if entry != self.entries[place] and not still_blank and self.questions[place].accepts(entry):
            self.save(place, entry)
            self.entries[place], self.warned = entry, False

    def do_draft(self, draft: object) -> None:
        for place, question in enumerate(self.questions if self.key else ()):
            if fields := draft_fields(draft, f"{self.key}:{place}"):
                self._enter(place, question.typed_entry(fields, partial(self._kept_entry, place)))

    def do_type(self, form: object) -> None:
        if question := self._question():
            self._enter(self.place, question.typed_entry(form_fields(form)))
            self.warned = False
            self.do_open(self.place + 1)

    def do_choose(self, option: object) -> None:
        if question := self._question():
            self._enter(self.place, question.tapped_entry(self.entries[self.place], option))

    def do_open(self, place: object) -> None:
        """The first try to leave an entry that cannot be read is answered with the reason."""
        if self.key and not self.warned and (problem := self._problem(self.place)):
            self.warned = True
            self.say(problem)
        elif self.key:
            self._turn_to(among(place, range(len(self.entries) + 1)))

    def sheet(self, *ending: Any) -> Markup:
        words = {"": _("not answered"), "!": _("cannot be read"), "●": _("answered")}
        signs = [self._sign(place) for place in range(len(self.entries))]
        steps = [
            button(
                [place + 1, sign and tag("small", sign)],
                "open",
                place,
                aria_pressed=place == self.place,
                aria_label=f"{_('Question {n}', n=place + 1)}, {words[sign]}",
            )
            for place, sign in enumerate(signs)
        ]
        steps.append(button(_("Finish"), "open", len(signs), aria_pressed=self.place == len(signs)))
        if question := self._question():
            body = self._asking(question)
        else:
            lacking = {sign: [str(n + 1) for n, own in enumerate(signs) if own == sign] for sign in ("", "!")}
            body = join(
                tag(
                    "p.cl-asked",
                    _("Answered: {n} of {all}", n=signs.count("●"), all=len(signs)),
                    tabindex=-1,
                    data_focus=True,
                ),
                lacking[""] and tag("p.cl-note", _("Not answered: {list}", list=listed(lacking[""]))),
                lacking["!"] and tag("p.cl-note", _("Cannot be read: {list}", list=listed(lacking["!"]))),
                ending,
            )
        body = tag("div.cl-stack", body, data_scroll=True, **drafts(f"{self.key}:{self.place}"))
        nav = tag("div.cl-choices.cl-steps", steps, data_arrows=True)
        return join(panel(tag("bdi", self.given.title), nav, body), fold(_("Help with colours"), colour_help(COLOURS)))

    def _asking(self, question: Question) -> Markup:
        lesson, marks, entry = self.kinds[self.place].lesson, self.given.marks[self.place], self.entries[self.place]
        tapped, problem = bool(question.labels()), self.warned and self._problem(self.place)
        young = bool(lesson and lesson.ages[1] <= YOUNG)
        heading = [_("Question {n}", n=self.place + 1), " · ", ngettext("{n} mark", "{n} marks", marks)]
        saved = self._sign(self.place) == "●" and _("Saved. You can still change it.")
        leave = _("To leave it for now, press again.")
        return join(
            tag("h4", heading, tabindex=-1, data_focus=True),
            tag("div.cl-asked", question.prompt),
            question.note and tag("p.cl-soft", question.note),
            laid_out(question.pictures),
            controls(question, entry, False, young=young, submit=_("Next")),
            tapped and tag("div", button(_("Next"), "open", self.place + 1, main=True)),
            tag("p.cl-note", problem, " ", leave, data_scroll="near", data_key="problem")
            if problem
            else tag("p.cl-soft", saved or "\u00a0"),
        )


def _script_key(script: Script) -> str:
    return f"script-{script.id}"


def _unsaved(fields: dict[str, Any], answer: Answer) -> str:
    """What a draft has that the answer has not, written as `Question.in_words` would."""
    typed = [str(text) if name == "entry" else f"{name} = {text}" for name, text in fields.items()]
    return ", ".join(text for text in typed if f", {text}, " not in f", {answer.given}, ")[:MOST_TYPED]


class Exam(Sheet):
    """The test that a pupil's class is sitting, and their marks once the teacher has released them."""

    sitting: Assignment | None = None
    script: Script  # of the test that is being sat
    read: object = None  # the set whose marks are open, if not the latest

    def opened(self) -> None:
        self._follow()
        self.start("follow", self._watch())

    async def _watch(self) -> None:
        """Lasts as long as the page."""
        seen = None
        while True:
            await asyncio.sleep(POLL)
            with suppress(StorageError):
                if seen != (seen := assignments.news(self.owner or "")):
                    with self._guard():
                        self._follow()

    def _due(self) -> Assignment | None:
        return assignments.due(pupil) if (pupil := pupils.with_token(self.owner)) else None

    def _follow(self) -> None:
        pupil, due = pupils.with_token(self.owner), self._due()
        if not (pupil and due):
            self.sitting, self.key = None, ""
        elif not self.sitting or self.sitting.id != due.id:
            self.key, version = "", names.folded(pupil.name)
            blank = marking.blanks(due.set, version)
            with database().transaction():
                begun = [script for script in due.scripts(pupil.owner) if script.source == "screen"]
                script = begun[-1] if begun else due.add(pupil.owner, "screen", version, blank)
            for place in range(len(blank)):  # the test has been opened again
                saves.drop(pupil.owner, f"late:{_script_key(script)}:{place}")
            self.script, self.read = script, None
            self.begin(_script_key(script), due.set, script.version)
            self.sitting = due

    def saved(self, place: int) -> Draft | None:
        answer = self.script.answers()[place]
        return None if answer.entry is None else Draft(answer.entry, answer.asked.language, answer.asked.text)

    def save(self, place: int, entry: Any) -> None:
        answer = marking.marked(self.questions[place], entry, self.given.marks[place])
        with database().transaction():
            if self.sitting and self.sitting.id == getattr(self._due(), "id", None):
                return self.script.keep(place, answer)
        self._follow()
        raise Refusal(_("The test is over, so that last change did not count."))

    def do_draft(self, draft: object) -> None:
        """What was typed while the connection was down may arrive after the test has been closed."""
        self._follow()
        super().do_draft(draft)
        if self.key:
            return
        for key, (script, place) in self._closed_boxes().items():
            if fields := draft_fields(draft, key):
                self.keep(f"late:{key}", _unsaved(fields, script.answers()[place]))

    def _shown(self) -> Assignment | None:
        """The finished test that is on the page."""
        pupil = pupils.with_token(self.owner)
        done = assignments.done_by(pupil) if pupil else []
        return next((one for one in done if one.id == self.read), max(done, key=lambda one: one.since, default=None))

    def _closed_boxes(self) -> dict[str, tuple[Script, int]]:
        """Its script and the place of each question, by the key of the question's draft."""
        if not (one := self._shown()):
            return {}
        sat = [script for script in one.scripts(self.owner) if script.source == "screen"]
        places = range(len(one.set.items))
        return {f"{_script_key(script)}:{place}": (script, place) for script in sat for place in places}

    def _too_late(self) -> Markup:
        message = _(
            "“{typed}”, for question {n}, arrived after the test was closed and did not count. Tell your teacher."
        )
        boxes = self._closed_boxes()
        late = {place: self.recall(f"late:{key}") for key, (_script, place) in boxes.items()}
        notes = [message.format(typed=typed, n=place + 1) for place, typed in late.items() if typed]
        return join((tag("p.cl-note", note, role="alert") for note in notes), closed_drafts(boxes))

    def do_hand_in(self, key: object) -> None:
        if self.sitting and key == self.key:
            self.script.hand_in()
            self._follow()

    def do_read(self, id: object) -> None:
        self.read = id

    def draw(self) -> Markup:
        if self.key:
            last = tag("p", _("After you hand in, you cannot change your answers."))
            return self.sheet(last, tag("div", button(_("Hand in"), "hand_in", self.key, main=True)))
        if not (pupil := pupils.with_token(self.owner)):
            return tag("p.cl-note", _("Join your class first, and its tests will be here.")) if self.owner else Markup()
        if not (one := self._shown()):
            return tag("p.cl-note", _("There is no test for you just now."))
        done = assignments.done_by(pupil)
        menu = [button(tag("bdi", each.set.title), "read", each.id, aria_pressed=each == one) for each in done[::-1]]
        others = len(done) > 1 and tag("div.cl-choices", menu, data_arrows=True)
        if one.state != "released" or assignments.running():  # somebody may still be sitting the same questions
            wait = tag(
                "p.cl-good", _("Your answers are handed in. Your marks will be here when your teacher is ready.")
            )
            return tag("div.cl-stack", panel(tag("bdi", one.set.title), wait, self._too_late()), others)
        script = one.scripts(pupil.owner)[-1]
        answers, marks = script.answers(), one.set.marks
        shown = [
            scripts.marked_question(place, answer, tag("b", f"{answer.earned} / {marks[place]}"), script.source)
            for place, answer in enumerate(answers)
        ]
        top = panel(tag("bdi", one.set.title), scripts.total(answers, marks), self._too_late())
        return tag("div.cl-stack.cl-script", others, top, shown, data_key=f"marks-{one.id}")


class Homework(Sheet):
    """The set in the page's address, or in `link`. The work stays here until the pupil sends the file."""

    name, handed = "", ""
    set: QuestionSet | None = None

    def __init__(self, link: str = "", **options: Any) -> None:
        self.link, self.problem = link.rpartition("set=")[2], ""
        super().__init__(**options)

    def opened(self) -> None:
        try:
            if code := self.link or self.query.get("set") or self.recall("homework"):
                (given := QuestionSet.read(code)).kinds()
                self.set = given
                self.keep("homework", code)
                if name := self.recall(f"homework:{given.seed}"):
                    self.do_name({"name": name})
        except Refusal as refusal:
            self.problem = str(refusal)

    def do_name(self, form: Any) -> None:
        """Brothers and sisters may share a browser: each name has its own numbers and answers."""
        if self.set:
            self.name, self.key, self.handed = "" if form is None else typed_name(form), "", ""
            self.keep(f"homework:{self.set.seed}", self.name)
        if self.set and self.name:
            self.begin(f"homework:{self.set.seed}:{names.folded(self.name)}", self.set, names.folded(self.name))

    def saved(self, place: int) -> Draft | None:
        one = self.recall(self.key, {}).get(str(place))
        return Draft(one["steps"][0][1], one["language"], one["text"]) if one else None

    def save(self, place: int, entry: Any) -> None:
        draft = Draft.of(self.questions[place], entry)
        step = ["answer", entry, draft.language, int(time.time())]
        one = {"language": draft.language, "text": draft.text, "steps": [step]}  # as in a hand-in
        self.keep(self.key, self.recall(self.key, {}) | {str(place): one})
        self.handed = ""

    def do_hand_in(self, _value: object) -> None:
        if self.key:
            blank, kept = (
                {"seed": "", "deck": [], "language": language(), "text": "", "steps": []},
                self.recall(self.key, {}),
            )
            asked = [{"kind": kind.id, **blank, **kept.get(str(place), {})} for place, kind in enumerate(self.kinds)]
            self.handed, content, mime = hand_in.write(
                self.name, self.given.title, set=self.given.seed, questions=asked
            )
            self.download(self.handed, content, mime)

    def draw(self) -> Markup:
        if self.key:
            how = _("“Hand in” saves one small file. Send it to your teacher in the usual way.")
            ending = tag("p", how), tag("div", button(_("Hand in"), "hand_in", main=True)), saved_note(self.handed)
            who = tag("div.cl-row.cl-spread", tag("b", tag("bdi", self.name)), button(_("I am somebody else"), "name"))
            return tag("div.cl-stack", who, tag("div", self.sheet(*ending)))
        if self.set:
            return panel(tag("bdi", self.set.title), name_form("name", _("Start")))
        return (
            tag("p.cl-note", self.problem or _("Open the link that your teacher gave you.")) if self.owner else Markup()
        )
