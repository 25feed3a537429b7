"""A pupil answers a set, one question at a time. Each entry is saved as it is made, and no verdict is shown."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import marking
from cardlib.exercises import Question
from cardlib.games.cards import COLOURS
from cardlib.locale import _, listed, ngettext
from cardlib.widgets.controls import button, colour_help, draft_fields, drafts, fold, form_fields
from cardlib.widgets.course.answering import controls
from cardlib.widgets.course.drafts import Draft
from cardlib.widgets.course.part import YOUNG, among, laid_out, panel
from cardlib.widgets.screen import Screen


class Item(NamedTuple):
    """One question of a sheet."""

    ask: Callable[[], Question]  # in the current language
    marks: int
    oldest: int  # the age of the oldest pupils for whom its lesson is meant


class Sheet(Screen):
    styles = ("../../../widgets/course/part.css", "sets.css")
    key = ""  # names the set and the pupil while questions are up

    def begin(self, key: str, title: str, items: Sequence[Item]) -> None:
        self.questions = [item.ask() for item in items]
        self.key, self.title, self.items = key, title, items
        self.entries: list[Any] = [None] * len(items)
        self._overtaken: dict[int, Any] = {}  # what this tab showed until another tab changed it
        self._reworded: set[int] = set()  # where what is saved answers an earlier wording
        self.catch_up()
        self._overtaken.clear()
        unanswered = (place for place in range(len(self.entries)) if self._sign(place) != "●")
        self._turn_to(self.recall(f"place:{key}", next(unanswered, len(self.entries))))

    def draft_key(self, place: int) -> str:
        """Under which the browser keeps what is being typed."""
        return f"{self.key}:{place}"

    def save(self, place: int, entry: Any) -> None:
        raise NotImplementedError

    def saved(self) -> dict[int, Draft]:
        """What any tab saved last, by place."""
        raise NotImplementedError

    def catch_up(self) -> None:
        """Show what is saved, which another tab may have changed."""
        saved = self.saved()
        kept = {place: draft.entry_for(self.items[place].ask) for place, draft in saved.items()}
        self._reworded = {place for place in kept if kept[place] is None and not marking.is_blank(saved[place].entry)}
        for place, shown in enumerate(self.entries):
            entry = kept.get(place)
            if entry != shown and not (marking.is_blank(entry) and marking.is_blank(shown)):
                self._overtaken[place], self.entries[place] = shown, entry

    def _kept_entry(self, place: int) -> Any:
        draft = self.saved().get(place)
        return draft.entry_for(self.items[place].ask) if draft else None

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
            self._overtaken.pop(place, None)
            self._reworded.discard(place)

    def do_draft(self, draft: object) -> None:
        for place, question in enumerate(self.questions if self.key else ()):
            if fields := draft_fields(draft, self.draft_key(place)):
                self._enter(place, question.typed_entry(fields, partial(self._kept_entry, place)))

    def do_type(self, form: object) -> None:
        """The form may still hold what it was drawn with, which must not replace what another tab has saved since."""
        if question := self._question():
            self.catch_up()
            entry = question.typed_entry(form_fields(form))
            if not self._was_shown(entry):
                self._enter(self.place, entry)
            self.do_open(self.place + 1)

    def _was_shown(self, entry: Any) -> bool:
        if self.place not in self._overtaken:
            return False
        return marking.is_blank(entry) or entry == self._overtaken[self.place]

    def do_choose(self, option: object) -> None:
        if question := self._question():
            self._enter(self.place, question.tapped_entry(self.entries[self.place], option))

    def do_open(self, place: object) -> None:
        """The first try to leave an entry that cannot be read is answered with the reason."""
        if self.key and not self.warned and (problem := self._problem(self.place)):
            self.warned = True
            self.say(problem)
        elif self.key:
            self.catch_up()
            self._turn_to(among(place, range(len(self.entries) + 1)))

    def sheet(self, *ending: Any) -> Markup:
        words = {"": _("not answered"), "!": _("unfinished, or cannot be read"), "●": _("answered")}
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
                lacking["!"]
                and tag("p.cl-note", _("Unfinished, or cannot be read: {list}", list=listed(lacking["!"]))),
                ending,
            )
        body = tag("div.cl-stack", body, data_scroll=True, **drafts(self.draft_key(self.place)))
        nav = tag("div.cl-choices.cl-steps", steps, data_arrows=True)
        return join(panel(tag("bdi", self.title), nav, body), fold(_("Help with colours"), colour_help(COLOURS)))

    def _asking(self, question: Question) -> Markup:
        item, entry = self.items[self.place], self.entries[self.place]
        tapped, problem = bool(question.labels()), self.warned and self._problem(self.place)
        worth = ngettext("{n} mark", "{n} marks", item.marks) if item.marks else _("does not count")
        heading = [_("Question {n}", n=self.place + 1), " · ", worth]
        reworded = _("This question has changed since you answered it. That answer is kept, unless you give another.")
        saved = self._sign(self.place) == "●" and _("Saved. You can still change it.")
        leave = _("To leave it for now, press again.")
        return join(
            tag("h4", heading, tabindex=-1, data_focus=True),
            tag("div.cl-asked", question.prompt),
            question.note and tag("p.cl-soft", question.note),
            laid_out(question.pictures),
            self.place in self._reworded and tag("p.cl-note", reworded),
            controls(question, entry, False, young=item.oldest <= YOUNG, submit=_("Next")),
            tapped and tag("div", button(_("Next"), "open", self.place + 1, main=True)),
            tag("p.cl-note", problem, " ", leave, data_scroll="nearest", data_key="problem")
            if problem
            else tag("p.cl-soft", saved or "\u00a0"),
        )
