"""The question that went wrong twice, in small steps. They are help, so nothing typed in them is kept as an answer."""

from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Unreadable
from cardlib.exercises.questions import MOST_TYPED
from cardlib.exercises.writing import plain
from cardlib.locale import _
from cardlib.unit.small_steps import Step, small_steps
from cardlib.widgets.controls import button, draft_fields, drafts, form_fields
from cardlib.widgets.course.boxes import AS_TYPED
from cardlib.widgets.course.questions import Asking
from cardlib.widgets.course.records import as_asked

SAVED = "small steps"  # the question's key, how many steps are behind the pupil, and what is typed for the next


class Stepping:
    def __init__(self, screen: Asking) -> None:
        self.screen = screen
        self.told = ""  # of the last thing typed, if it was not right
        self.praised = ""  # the key of the question whose last step the pupil has just found

    @property
    def _steps(self) -> list[Step]:
        return small_steps(self.screen.attempt.question)

    @property
    def is_possible(self) -> bool:
        return any(step.check for step in self._steps)

    def _place(self) -> int | None:
        """That of the step to fill in. None unless the pupil is in the middle of this question's steps."""
        key, done, _typed = self.screen.recall(SAVED, ["", 0, ""])
        if self.screen.question is None or key != self.screen.attempt.key or self.screen.attempt.only_kept:
            return None
        return next((place for place, step in enumerate(self._steps) if place >= done and step.check), None)

    def _keep(self, done: int, typed: object = "") -> None:
        self.screen.keep(SAVED, [self.screen.attempt.key, done, str(typed)[:MOST_TYPED]])

    def _key(self, place: int) -> str:
        return f"{self.screen.attempt.key}:step {place}"

    def begin(self) -> None:
        self.told = ""
        self._keep(0)

    def note(self, draft: object) -> None:
        if (place := self._place()) is not None and (fields := draft_fields(draft, self._key(place))):
            self._keep(place, fields.get("entry", ""))

    def do_step(self, form: object) -> None:
        fields, place = form_fields(form), self._place()
        if place is None or fields.get("step") != str(place) or not (check := self._steps[place].check):
            return
        self._keep(place, typed := str(fields.get("entry", "")))
        try:
            right = check.judge(typed).right
        except Unreadable as reason:
            self.told = str(reason)
        else:
            self.told = "" if right else "✗ " + _("Not yet.")
            if right:
                self._keep(place + 1)
                self.praised = self.screen.attempt.key
        self.screen.say(self.told or "✓ " + plain(self._steps[place].whole))

    def do_show_step(self, place: object) -> None:
        if (now := self._place()) is not None and place == now:
            self.told = self.praised = ""
            self._keep(now + 1)
            self.screen.say(plain(self._steps[now].whole))

    def praise(self) -> Markup | None:
        if self.told or self.praised != self.screen.attempt.key:
            return None
        return tag("p.cl-good", "✓ ", _("That step is right."), data_key="praise")

    def draw(self) -> Markup | None:
        if (place := self._place()) is None:
            return None
        question, steps = self.screen.attempt.question, self._steps
        _key, done, typed = self.screen.recall(SAVED)
        asked, check = _("What goes at the question mark?"), steps[place].check
        label = f"{plain(steps[place].with_blank)} {asked}"
        box = tag(
            "input", name="entry", value=typed if done == place else "", aria_label=label, data_focus=True, **AS_TYPED
        )
        form = tag(
            "form.cl-stack.cl-answer",
            tag("p.cl-soft", asked, " ", check and check.instruction),
            tag("input", type="hidden", name="step", value=place),
            tag("div.cl-row", box, tag("button.cl-button.cl-main", _("Check"), type="submit")),
            data_submit="step",
        )
        this_step = tag(
            "div.cl-stack",
            tag("div.cl-asked", steps[place].with_blank),
            form,
            self.told and tag("p.cl-bad", self.told),
            tag("div", button(_("Show me this step"), "show_step", place)),
            **drafts(self._key(place)),
        )
        lines = [*(tag("li", step.whole) for step in steps[:place]), tag("li.cl-this-step", this_step)]
        return tag(
            "div.cl-stack",
            Markup(as_asked(question, "").html),
            tag("ol.cl-solution.cl-small-steps", lines),
            self.praise(),
            data_key="small steps",
        )
