"""A question before it is saved: how its numbers were read, and the question as a pupil meets it."""

from fractions import Fraction
from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Unreadable
from cardlib.exercises import maths, text
from cardlib.lab.own_questions.form import Form, is_right
from cardlib.lab.own_questions.numerals import Numeral
from cardlib.lab.own_questions.question import NUMERIC, as_typed
from cardlib.locale import _
from cardlib.widgets.controls import choices
from cardlib.widgets.course.answering import controls
from cardlib.widgets.course.part import laid_out
from cardlib.widgets.course.records import feedback, worked


class Preview:
    """Refused, with the reason, unless the form makes a question."""

    def __init__(self, form: Form) -> None:
        self.question, self.decimal, self.rounded = form.question(), form.decimal_answer(), form.rounded
        self.asked = self.question.asked(Random())
        self.entry: Any = None
        self.told: Markup | None = None

    @property
    def undecided(self) -> bool:
        return self.decimal is not None and self.rounded is None

    def answer(self, entry: Any) -> None:
        """Mark what the teacher tries."""
        if entry is None:
            return
        self.entry = entry
        try:
            verdict = self.asked.judge(entry)
        except Unreadable as reason:
            self.told = tag("div.cl-note", str(reason))
            return
        opening = "✓ " + _("Yes, that’s right!") if verdict.right else "✗ " + _("Not yet.")
        self.told = tag("div.cl-good" if verdict.right else "div.cl-bad", tag("b", opening), " ", feedback(verdict))

    def draw(self, saving: Any) -> Markup:
        asked = self.asked
        seen = tag(
            "div.cl-panel.cl-stack.cl-part",
            tag("div.cl-asked", asked.prompt),
            laid_out(asked.pictures),
            controls(asked, self.entry, False),
            tag("div", self.told, role="status"),
            asked.hint and tag("p.cl-note", tag("b", _("Hint:")), " ", asked.hint),
            tag("div.cl-note.cl-stack", worked(asked)),
        )
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", _("As a pupil sees it")),
            tag("p.cl-soft", _("Try some answers. The hint and the solution come only later for a pupil.")),
            seen,
            self.question.sort in NUMERIC and self._reading(),
            self._emoji_caution(),
            saving,
            data_key="preview",
            data_scroll="start",
        )

    def _emoji_caution(self) -> Markup | None:
        """Paper's own fonts have few of the characters that lie this far up."""
        rare = dict.fromkeys(character for character in repr(self.question) if ord(character) > 0xFFFF)
        message = _("{characters} may not be in this computer’s fonts. The question could then not be printed.")
        return tag("p.cl-note", message.format(characters=" ".join(rare))) if rare else None

    def _reading(self) -> Markup:
        wrong = [tag("li", "✗ ", _shown(Numeral(value)), " — ", as_typed(said)) for value, said in self.question.wrong]
        answer = Numeral(self.question.answer)
        right = maths(f"≈ {answer.text}") if self.question.rounded else _shown(answer)
        return tag(
            "div.cl-stack",
            tag("h3", _("How your numbers were read")),
            tag("ul.cl-own-read", tag("li", "✓ ", right), wrong),
            self.decimal and self._rounding(self.decimal),
        )

    def _rounding(self, answer: Numeral) -> Markup:
        options = {False: _("It is exact"), True: _("It is rounded")}
        asking = choices(_("Is {value} exact, or rounded?", value=answer.local()), "rounded", options, self.rounded)
        return tag("div.cl-note.cl-stack", asking, not self.undecided and tag("p", self._consequence(answer)))

    def _consequence(self, answer: Numeral) -> list[Any]:
        if self.rounded:
            said = _("Whatever rounds to {value} is marked right.", value=answer.local())
        else:
            said = _("A fraction is marked right only if it equals {value}.", value=answer.local())
        near = answer.simpler_fraction()
        return [said, " ", near is not None and self._fate(near)]

    def _fate(self, fraction: Fraction) -> Markup:
        if is_right(self.asked, str(fraction)):
            return text(_("So {fraction} is marked right."), fraction=fraction)
        warning = _("**So {fraction} is not marked right.** If you meant that, type it as the answer.")
        return text(warning, fraction=fraction)


def _shown(number: Numeral) -> Markup:
    """A decimal has its fraction beside it, so that 1,250 cannot be taken for a thousand and more."""
    return maths(f"{number.text} = {number.value}" if number.places else number.text)
