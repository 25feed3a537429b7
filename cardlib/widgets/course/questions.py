"""Questions on screen: attempts, a hint, a worked solution, and another one. Answers stay here until earned."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NoReturn

import traitlets
from markupsafe import Markup

from cardlib import exercises
from cardlib.art.axes import Picture
from cardlib.art.markup import join, tag
from cardlib.errors import Refusal, Unreadable
from cardlib.exercises import Function, Kind, Lesson, Question, Written
from cardlib.exercises.options import Unwritten
from cardlib.exercises.questions import MOST_TYPED, Verdict
from cardlib.exercises.writing import plain
from cardlib.locale import _
from cardlib.storage import progress
from cardlib.widgets.controls import button, draft_fields, drafts, form_fields
from cardlib.widgets.course.answering import controls, labelled_buttons
from cardlib.widgets.course.attempts import Attempt
from cardlib.widgets.course.part import YOUNG, Part, among, laid_out, panel
from cardlib.widgets.course.records import feedback, worked


def _told(verdict: Verdict, question: Question | None = None) -> Markup:
    right = (
        _("All that cardlib can mark is right.") if question and question.needs_a_teacher else _("Yes, that’s right!")
    )
    opening = "✓ " + right if verdict.right else "✗ " + _("Not yet.")
    words = join(tag("b", opening), " ", feedback(verdict))
    return tag("div", words, class_="cl-good" if verdict.right else "cl-bad", data_verdict=str(verdict.right).lower())


class Asking(Part):
    """Asks some kinds of question, one at a time."""

    solved = traitlets.Int(read_only=True)  # how many of its kinds

    def __init__(self, number: Lesson | int, kinds: Sequence[Kind], **options: Any) -> None:
        self.kinds = list(kinds)
        self.question: Question | None = None
        if kinds:
            self.kind = kinds[0]
        super().__init__(number, **options)

    def redraw(self) -> None:
        super().redraw()
        self.set_trait("solved", sum(work.solved for work in self.work_on(self.on_offer())) if self.owner else 0)

    def on_offer(self) -> list[Kind]:
        return self.kinds

    def work_on(self, kinds: Sequence[Kind]) -> list[progress.Work]:
        numbers = [kind.lesson.number if kind.lesson else progress.OWN for kind in kinds]
        work = {number: progress.work(self.pupil, number) for number in set(numbers)}
        return [work[number][kind.id] for number, kind in zip(numbers, kinds, strict=True)]

    def title(self) -> str:
        return _("Your turn")

    def load(self) -> None:
        if self.kinds:
            work, last = progress.work(self.pupil, self.number), self.recall(self._place_name)
            left_at = [kind for kind in self.kinds if kind.id == last]
            unsolved = [kind for kind in self.kinds if not work[kind.id].solved]
            self._turn_to((left_at or unsolved or self.kinds)[0])

    @property
    def _place_name(self) -> str:
        return f"lesson{self.number:02}:place:{self.kinds[0].id}"

    def _turn_to(self, kind: Kind) -> None:
        self.pose(kind)
        self.keep(self._place_name, kind.id)

    def pose(self, kind: Kind, fresh: bool = False) -> None:
        """Put up the pupil's present question of a kind, as they left it, or a new one."""
        self.attempt = attempt = Attempt.open(self.pupil, kind, fresh)
        self.kind, self.number, self.question = kind, attempt.lesson, attempt.question
        self.entry = attempt.latest_entry()
        self.verdict, self.unread = attempt.verdict, ""

    @property
    def chosen(self) -> list[int]:
        """The places of the options in the entry."""
        return [item for item in self.entry if isinstance(item, int)] if isinstance(self.entry, list) else []

    @property
    def work(self) -> progress.Work:
        return self.attempt.work

    def _asked(self) -> Question:
        if self.question is None:
            raise Refusal(_("The page is still loading. Try again in a moment."))
        return self.question

    def _catch_up(self) -> NoReturn:
        self.pose(self.kind)
        raise Refusal(_("You have gone on in another window, so that did not count. Here is where you are now."))

    def _record(self, action: str, entry: Any = None, verdict: Verdict | None = None, given: str | None = None) -> None:
        if not self.attempt.record(action, entry, verdict, given):
            self._catch_up()

    def _enter(self, entry: Any) -> None:
        self.entry = entry
        if not self.attempt.keep_draft(entry):
            self._catch_up()

    def _judge(self, verdict: Verdict, entry: Any, given: str | None = None) -> None:
        self._record("right" if verdict.right else "wrong", entry, verdict, given)
        self.entry, self.verdict, self.unread = entry, verdict, ""
        self.say(plain(_told(verdict, self.question)))
        self.tell_others()

    @property
    def _hinted(self) -> bool:
        return "hint" in self.work.actions or self.work.actions.count("wrong") > 1 or not self._asked().hint

    def draw(self) -> Markup:
        if not self.kinds:
            return Markup()
        return panel(self.title(), self.question and [self._steps(), self.draw_question()], data_part="questions")

    def _steps(self) -> Markup | None:
        work = progress.work(self.pupil, self.number)
        steps = [
            button(
                [place + 1, work[kind.id].solved and " ✓"],
                "open",
                place,
                aria_pressed=kind is self.kind,
                aria_label=_("Question {n}", n=place + 1) + (", " + _("done") if work[kind.id].solved else ""),
            )
            for place, kind in enumerate(self.kinds)
        ]
        return tag("div.cl-choices", steps, data_arrows=True) if len(steps) > 1 else None

    def draw_question(self) -> Markup:
        question, finished = self._asked(), self.work.finished
        if self.attempt.only_kept:
            return self._as_kept()
        check = bool(question.labels()) and not question.one_tap_answers and button(_("Check"), "check", main=True)
        return tag(
            "div.cl-stack",
            tag("div.cl-asked", question.prompt, tabindex=-1, data_focus=not finished),
            question.note and tag("p.cl-soft", question.note),
            laid_out(question.pictures),
            self._controls(question),
            self.unread and tag("p.cl-note", self.unread, " ", _("That did not count as a try.")),
            not self.unread and self._last_verdict(),
            not finished
            and self._hinted
            and question.hint
            and tag("p.cl-note", tag("b", _("Hint:")), " ", question.hint),
            finished and tag("div.cl-note.cl-stack", worked(question), data_solution=True),
            tag("div.cl-row", self.onward() if finished else [check, self._help()]),
            data_kind=self.kind.id,
            **drafts(self.attempt.key),
        )

    def _last_verdict(self) -> Markup | None:
        """A verdict stands only under the answer that it was given for. Its advice stays while that is mended."""
        if not self.verdict or "solution" in self.work.actions:
            return None
        if self.entry == self.work.entry:
            return _told(self.verdict, self.question)
        advice = feedback(self.verdict)
        return tag("div.cl-note", tag("b", _("About your last answer:")), " ", advice) if advice else None

    def _as_kept(self) -> Markup:
        """A finished question that the lesson no longer asks, from what was kept of it."""
        kept = self.attempt.kept
        boxes = self.entry if isinstance(self.entry, list) else [self.entry]
        written = ", ".join(box for box in boxes if isinstance(box, str))
        typed = written and tag("p", _("You answered: {entry}", entry=written))
        verdict = self._last_verdict()
        if kept and kept.html:
            labels = [Markup(label) for label in kept.options]
            shown = [
                tag("div.cl-stack", Markup(kept.html), lang=kept.language),
                labelled_buttons(labels, "choose", self.chosen, True, len(self.chosen) == len(labels))
                if labels
                else typed,
                verdict,
                tag("div.cl-note.cl-stack", Markup(kept.solution), lang=kept.language, data_solution=True),
            ]
        else:
            shown = [tag("p", _("You did this one earlier. The question itself was not kept.")), typed, verdict]
        key = self.attempt.key
        return tag("div.cl-stack", shown, tag("div.cl-row", self.onward()), data_key=key, data_kind=self.kind.id)

    def _controls(self, question: Question) -> Markup:
        entry = self.entry if question.accepts(self.entry) else None
        if "solution" in self.work.actions and not isinstance(question, Written):  # the wrong answer makes way
            entry = question.solved_entry()
            if entry is None and not question.labels():
                return Markup()
        young = bool(self.kind.lesson and self.kind.lesson.ages[1] <= YOUNG)
        return controls(question, entry, self.work.finished, young=young)

    def _help(self) -> list[Markup]:
        """The buttons under a question that is still open."""
        if not self._hinted:
            return [button(_("Give me a hint"), "hint")]
        return [button(_("Show me how"), "solution")] if "wrong" in self.work.actions else []

    def onward(self) -> list[Markup]:
        """The buttons under a finished question."""
        place = self.kinds.index(self.kind) + 1
        more = place < len(self.kinds)
        another = button(_("Another like this"), "another", data_focus=not more)
        return [button(_("Next question"), "open", place, main=True, data_focus=True), another] if more else [another]

    def _compare(self, question: Written, entry: str) -> None:
        """Words get no verdict. They are kept for the teacher, and earn the model answer."""
        question.read(entry)
        self._record("solution", entry)
        self.entry, self.unread = entry, ""
        self.say(plain(worked(question)))
        self.tell_others()

    def _answer(self, entry: Any) -> None:
        try:
            if isinstance(question := self._asked(), Written):
                self._compare(question, entry)
            else:
                self._judge(question.judge(entry), entry)
        except Unreadable as unreadable:
            self._enter(entry)
            self.unread = str(unreadable)
            self.say(self.unread)

    def do_draft(self, draft: object) -> None:
        question = self._asked()
        fields = draft_fields(draft, self.attempt.key)
        if not fields or self.work.finished:
            return
        if (entry := question.typed_entry(fields, self.attempt.latest_entry)) is not None:  # from any tab
            self._enter(entry)

    def do_type(self, form: object) -> None:
        if (entry := self._asked().typed_entry(form_fields(form))) is not None and not self.work.finished:
            self._answer(entry)

    def do_choose(self, place: object) -> None:
        question = self._asked()
        if self.work.finished or (entry := question.tapped_entry(self.entry, place)) is None:
            return
        if question.one_tap_answers:
            self._answer(entry)
        else:
            self._enter(entry)
            self.unread = ""

    def do_check(self, _value: object) -> None:
        if self._asked().accepts(self.chosen) and not self.work.finished:
            self._answer(self.chosen)

    def do_hint(self, _value: object) -> None:
        if self._asked().hint and not self._hinted and not self.work.finished:
            self._record("hint")
            self.say(plain(self._asked().hint))

    def do_solution(self, _value: object) -> None:
        if self._asked() and self._hinted and "wrong" in self.work.actions and not self.work.finished:
            self._record("solution")
            self.say(" ".join(map(plain, self._asked().solution)))

    def do_another(self, _value: object) -> None:
        if self._asked() and self.work.finished:
            self.pose(self.kind, fresh=progress.work(self.pupil, self.number)[self.kind.id].finished)  # in any window

    def do_open(self, place: object) -> None:
        self._turn_to(self.kinds[among(place, range(len(self.kinds)))])

    def check(self, function: Callable[..., Any]) -> Picture | None:
        """Mark a function written in a notebook, against the first of these questions that asks for one."""
        for kind in self.kinds:
            if isinstance(question := kind.draw(0), Function):
                break
        else:
            raise Refusal(_("None of these questions asks for a function."))
        try:
            if self.owner:
                self._turn_to(kind)
            verdict = (self._asked() if self.owner else question).mark(function)
        except Unwritten:
            return None
        except Unreadable as unreadable:
            return Picture(tag("div.cl", tag("p.cl-note", str(unreadable))))
        if self.owner:
            if not self.work.finished:
                self._judge(verdict, None, _source(function))
            self.redraw()
        return Picture(tag("div.cl", _told(verdict)))


def _source(function: Callable[..., Any]) -> str | None:
    with suppress(OSError, TypeError):
        return inspect.getsource(function)[:MOST_TYPED]
    return None


def _kinds(lesson: Lesson | int, stretch: bool = False, exam: bool = False) -> list[Kind]:
    kinds = (lesson if isinstance(lesson, Lesson) else exercises.lesson(lesson)).kinds
    return [kind for kind in kinds if (kind.stretch, kind.exam) == (stretch, exam)]


class Questions(Asking):
    """A lesson's practice questions."""

    def __init__(self, number: Lesson | int, **options: Any) -> None:
        super().__init__(number, _kinds(number), **options)


class Stretch(Asking):
    """A lesson's harder questions."""

    def __init__(self, number: Lesson | int, **options: Any) -> None:
        super().__init__(number, _kinds(number, stretch=True), **options)

    def title(self) -> str:
        return _("A harder one")


class ExamQuestions(Asking):
    """A lesson's questions in an exam's words."""

    def __init__(self, number: Lesson | int, **options: Any) -> None:
        super().__init__(number, _kinds(number, exam=True), **options)

    def title(self) -> str:
        return _("As in an exam")


class Ask(Asking):
    """Questions of your own. Each is a function that takes a `random.Random` and gives a question."""

    def __init__(
        self, first: Callable[[Random], Question], *more: Callable[[Random], Question], **options: Any
    ) -> None:
        def own(make: Callable[[Random], Question]) -> Kind:
            kind = Kind(f"own-{make.__name__}", lambda rng, _deck: make(rng))
            kind.draw(0)  # so that a slip in it shows in the teacher's notebook at once
            return kind

        super().__init__(progress.OWN, [own(make) for make in (first, *more)], **options)
