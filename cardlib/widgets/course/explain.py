"""A pupil's own reasoning, in a sentence."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import traitlets
from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.errors import Refusal
from cardlib.exercises import Lesson
from cardlib.locale import LANGUAGES, _, speaking
from cardlib.storage import pieces, progress, saves
from cardlib.widgets.controls import button, closed_drafts, draft_fields, drafts, fold, form_fields
from cardlib.widgets.course.part import YOUNG, Part, among, panel

GUESS, ANSWER = "guess", "answer"
LONGEST = pieces.LONGEST["sentence"]


def usual_prompt(name: str) -> str:
    return {GUESS: _("Why did you guess that?"), ANSWER: _("Why is that the answer?")}.get(name, name)


def _typed(fields: object) -> str:
    typed = form_fields(fields).get("sentence")
    return typed[: 10 * LONGEST].encode(errors="replace").decode() if isinstance(typed, str) else ""


def _tidied(typed: str) -> str:
    """On one line, and without the characters that cannot be seen."""
    words = " ".join(typed.split())
    return "".join(c for c in words if c in "\u200c\u200d" or unicodedata.category(c) not in ("Cc", "Cf")).strip()


def _read_only_box(label: str, text: str) -> Markup:
    """It takes the focus, so that the keys of a pupil who is still typing press nothing and scroll nothing."""
    box = tag("textarea", text, rows=2, readonly=True, dir="auto", data_focus=True)
    return tag("label.cl-stack", tag("span.cl-soft", label), box)


class Explain(Part):
    """Asks for a sentence, which is never marked, and which the teacher may show to the class without a name.

    `name` is "guess", "answer", or a question of your own. A reason for the guess stands once the answer is out.
    `reasons` are offered to tap, and the youngest get some if there are none.
    """

    sentence = traitlets.Unicode(read_only=True)
    draft: str | None = None  # what is in the box, if it has been typed in since the sentence was saved

    def __init__(
        self, lesson: Lesson | int, name: str = GUESS, prompt: str = "", reasons: Sequence[str] = (), **options: Any
    ) -> None:
        self.name, self.prompt, self.reasons = name[: pieces.LONGEST_NAME], prompt, list(reasons)
        super().__init__(lesson, **options)

    @property
    def _draft_name(self) -> str:
        return f"lesson{self.number:02}:draft:sentence:{self.name}"

    @property
    def _late_name(self) -> str:
        return f"lesson{self.number:02}:late:sentence:{self.name}"

    def load(self) -> None:
        found = (piece.text for piece in pieces.of(self.pupil, self.number) if piece[:2] == ("sentence", self.name))
        self.set_trait("sentence", next(found, ""))
        self.draft = self.recall(self._draft_name)

    @property
    def closed(self) -> bool:
        return self.name == GUESS and bool(self.owner) and progress.answer_is_out(self.pupil, self.number)

    def _offered(self) -> list[str]:
        usual = [_("I counted."), _("I tried it with the cards."), _("I just had a feeling.")]
        return self.reasons or (usual if self.lesson.ages[1] <= YOUNG else [])

    def _tapped(self) -> int | None:
        """The place of the offered reason that the sentence is, in any language."""
        for code in LANGUAGES:
            with speaking(code):
                if self.sentence in (offered := self._offered()):
                    return offered.index(self.sentence)
        return None

    def do_reason(self, place: object) -> None:
        self._check_open()
        self._keep(self._offered()[among(place, range(len(self._offered())))])

    def do_draft(self, draft: object) -> None:
        if fields := draft_fields(draft, self._draft_name):
            if self.closed:
                self.keep(self._late_name, _tidied(_typed(fields)))
            else:
                self.draft = _typed(fields)
                self.keep(self._draft_name, self.draft)

    def do_write(self, fields: object) -> None:
        sentence = _tidied(_typed(fields))
        self.load()  # another tab may have saved one
        if self.sentence or sentence != _tidied(self.draft or ""):  # first thoughts that were typed in time still count
            self._check_open()
        if not sentence:
            raise Refusal(_("Write your reason first."))
        self._keep(sentence)

    def _check_open(self) -> None:
        if self.closed:
            raise Refusal(_("The answer is out, so your first thoughts stay as they were."))

    def _keep(self, sentence: str) -> None:
        pieces.keep(self.pupil, self.number, "sentence", self.name, sentence)
        saves.drop(self.pupil, self._draft_name)
        self.load()
        self.say(_("Saved."))

    @property
    def _unsaved(self) -> str:
        """What is in the box, if that is not the sentence."""
        typed = _tidied(self.draft or "")
        return "" if typed == self.sentence else typed

    def _first_thoughts(self, prompt: str) -> Markup:
        late = self.recall(self._late_name, "")
        if late in (self.sentence, self._unsaved):
            late = ""
        if not (self.sentence or self._unsaved or late):
            return Markup()
        tapped = self._tapped()
        sentence = self.sentence if tapped is None else self._offered()[tapped]
        late_words = _("This arrived after the answer was out, so it is not among your first thoughts:")
        return panel(
            prompt,
            sentence and tag("p", tag("q", sentence, dir="auto")),
            self._unsaved and tag("p", _("The answer is out, so your first thoughts stay as they were.")),
            self._unsaved and _read_only_box(_("You had typed this, and not saved it:"), self._unsaved),
            self._unsaved
            and not sentence
            and tag("div", button(_("Save my reason"), "write", {"sentence": self._unsaved})),
            late and _read_only_box(late_words, late),
            data_part="explain",
        )

    def draw(self) -> Markup:
        prompt, offered, tapped = self.prompt or usual_prompt(self.name), self._offered(), self._tapped()
        if self.closed:
            return join(self._first_thoughts(prompt), closed_drafts([self._draft_name]))
        own = self.sentence if tapped is None else ""
        typed = own if self.draft is None else self.draft
        form = tag(
            "form.cl-stack",
            tag("textarea", typed, name="sentence", rows=2, maxlength=LONGEST, aria_label=prompt, dir="auto"),
            tag("div", tag("button.cl-button", _("Save the change") if own else _("Save my reason"), type="submit")),
            data_submit="write",
        )
        box = tag("div", form, **drafts(self._draft_name))
        taps = [button(reason, "reason", n, aria_pressed=n == tapped) for n, reason in enumerate(offered)]
        own_words = fold(_("In my own words"), box, open=bool(typed), data_key=f"own-{bool(self.owner)}")
        note = _("It is not marked. Your teacher may show it to the class, without your name.")
        saved = bool(self.sentence) and not self._unsaved
        return panel(
            prompt,
            [tag("div.cl-options.cl-sentences", taps, data_arrows=True), own_words] if offered else box,
            tag("p.cl-soft", saved and tag("b", "✓ ", _("Saved."), " "), note),
            data_part="explain",
        )
