"""Predict, try it, then see the exact answer."""

import asyncio
import zlib
from collections.abc import Sequence
from contextlib import suppress
from random import Random

import traitlets
from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.errors import Refusal
from cardlib.exercises import Choice, Outcome, Trial, text
from cardlib.exercises.writing import plain
from cardlib.locale import _, ngettext, number
from cardlib.simulation.tally import Tally
from cardlib.storage import progress, saves
from cardlib.storage.database import StorageError
from cardlib.storage.school import school
from cardlib.widgets.controls import button
from cardlib.widgets.course.answering import option_buttons
from cardlib.widgets.course.part import YOUNG, Part, among, laid_out, panel
from cardlib.widgets.course.records import solution_steps

MOST_GOES = 5000  # for one pupil in one lesson


def _yes_and_no(trial: Trial, tally: Tally) -> Markup:
    def line(name: str, count: int, striped: bool) -> Markup:
        bar = tag("div", style=f"width:{count / max(tally.goes, 1):.1%}")
        return join(
            tag("span", name), tag("div.cl-tally-bar", bar, class_=striped and "cl-other"), tag("b", number(count))
        )

    return tag("div.cl-tally", line(trial.event, tally[1], False), line(trial.otherwise, tally[0], True))


def left_out_note(goes: int) -> str:
    note = ngettext(
        "{n} go from before the experiment was changed is left out.",
        "{n} goes from before the experiment was changed are left out.",
        goes,
    )
    return note if goes else ""


def trying(trial: Trial, results: Sequence[int], last: Outcome | None, exact: bool, *controls: Markup) -> Markup:
    """The buttons, which send "run", the last go, the tally, and the share as it settles or the numbers' chart."""
    tally = Tally(results)
    result = last and tag(
        "div",
        tag("div", tag("b", trial.verdict(last))),
        tag("div", last.remark()),
        class_="cl-good" if trial.is_share and last.success else "cl-note",
    )
    more = (button(ngettext("{n} go", "{n} goes", goes), "run", goes, data_repeats=True) for goes in trial.batches)
    cards = laid_out(last.pictures(), len(results)) if last else laid_out(trial.pictures)
    summary = tag("p", trial.summary(tally) if results else None)
    return join(
        tag("div.cl-asked", trial.prompt),
        trial.run and tag("div.cl-row", button(trial.action, "run", 1, main=True, data_repeats=True), more, controls),
        tag(
            "div.cl-columns",
            tag("div.cl-stack", cards, result, trial.is_share and _yes_and_no(trial, tally)),
            tag("div.cl-stack", trial.chart(results, exact), summary),
        ),
    )


def _wording(guess: Choice) -> int:
    return zlib.crc32(repr([plain(guess.prompt), *map(plain, guess.labels()), guess.answer]).encode())


class Prediction(Part):
    """The lesson's guess. Nothing below it is on screen until it is made, and then it stands."""

    guess = traitlets.Unicode(None, allow_none=True, read_only=True)  # the value of the option chosen

    def redraw(self) -> None:
        super().redraw()
        self.set_trait("guess", progress.prediction(self.owner, self.number) if self.owner else None)

    def _is_rewritten(self, guess: Choice, made: str) -> bool:
        """Since it was made, so that its author may try it again. In a class, the first guess stands even then."""
        wording = self.recall(f"guess {self.number} {self.language}")
        is_same = made in guess.values and wording in (None, _wording(guess))
        return not is_same and not school().is_in_a_class(self.pupil)

    def draw(self) -> Markup:
        if not (guess := self.lesson.prediction()):
            return Markup()
        made = progress.prediction(self.owner, self.number) if self.owner else None
        stands = made is not None and not self._is_rewritten(guess, made)
        chosen = [place for place, value in enumerate(guess.values) if stands and value == made]
        advice = _("Your guess is in. Let’s find out!") if stands else _("This guess has been rewritten. Try it again.")
        return panel(
            _("What do you think?"),
            tag("div.cl-asked", guess.prompt),
            laid_out(guess.pictures),
            option_buttons(guess, "predict", chosen, closed=stands),
            tag(
                "p.cl-soft",
                advice if made else _("Make a guess to go on. It is not marked."),
                tabindex=-1,
                data_focus=stands,
                role="status",
            ),
            class_=not made and "cl-gate",
            data_part="prediction",
        )

    def do_predict(self, place: object) -> None:
        guess, made = self.lesson.prediction(), progress.prediction(self.pupil, self.number)
        place = among(place, range(len(guess.values) if guess else 0))
        if guess and (made is None or self._is_rewritten(guess, made)):
            progress.predict(self.pupil, self.number, guess.values[place], again=made is not None)
            self.keep(f"guess {self.number} {self.language}", _wording(guess))
        self.tell_others()


class Experiment(Part):
    """Repeat the lesson's trial, with a tally and a share that settles."""

    goes = traitlets.Int(read_only=True)
    successes = traitlets.Int(read_only=True)  # the sum of the goes' numbers
    last: Outcome | None = None

    def redraw(self) -> None:
        super().redraw()
        results = progress.trials(self.owner, self.lesson) if self.owner else []
        with self.hold_trait_notifications():  # an observer of one finds the other up to date
            self.set_trait("goes", len(results))
            self.set_trait("successes", sum(results))

    @property
    def _batch_name(self) -> str:
        return f"lesson{self.number:02}:last batch"

    def load(self) -> None:
        """The last go is dealt again from its seed, unless the experiment has been edited or gives something else."""
        self.last = None
        trial, batch = self.lesson.experiment(), self.recall(self._batch_name)
        if trial and trial.run and batch:
            outcomes = self._deal(trial, *batch)
            if list(map(trial.result, outcomes)) == progress.trials(self.pupil, self.lesson)[-len(outcomes) :]:
                self.last = outcomes[-1]

    def _deal(self, trial: Trial, goes_before: int, count: int) -> list[Outcome]:
        assert trial.run
        rng = Random(f"{self.pupil}:{self.number}:{goes_before}")
        return [trial.run(rng) for _go in range(count)]

    def draw(self) -> Markup:
        if not (trial := self.lesson.experiment()):
            return Markup()
        results = progress.trials(self.owner, self.lesson) if self.owner else []
        seen = bool(self.owner) and progress.revealed(self.pupil, self.number)
        note = left_out_note(progress.left_out(self.owner, self.lesson) if self.owner else 0)
        body = trying(trial, results, self.last, seen)
        return panel(_("Try it"), body, note and tag("p.cl-soft", note), data_part="experiment")

    def do_run(self, goes: object) -> None:
        trial = self.lesson.experiment()
        count = among(goes, (1, *trial.batches) if trial and trial.run else ())
        done = progress.trials(self.pupil, self.lesson)
        if len(done) >= MOST_GOES:
            raise Refusal(_("That makes {n} goes, which is plenty. Read on!", n=number(MOST_GOES)))
        assert trial
        batch = progress.goes(self.pupil, self.number), min(count, MOST_GOES - len(done))
        outcomes = self._deal(trial, *batch)
        self.keep(self._batch_name, batch)
        progress.add_trials(self.pupil, self.lesson, list(map(trial.result, outcomes)))
        self.last = outcomes[-1]
        self.say(trial.summary(Tally(progress.trials(self.pupil, self.lesson))))
        self.tell_others()


class Reveal(Part):
    """The exact answer beside the pupil's guess and results. What follows waits for it, and a teacher can hold it."""

    revealed = traitlets.Bool(read_only=True)
    waiting = False

    def redraw(self) -> None:
        super().redraw()
        self.set_trait("revealed", bool(self.owner and progress.revealed(self.owner, self.number)))

    @property
    def _waiting_name(self) -> str:
        return f"lesson{self.number:02}:waiting"

    def load(self) -> None:
        self.waiting = False
        if self.recall(self._waiting_name):
            self._follow_the_teacher()
            self.start("wait", self._wait())

    def draw(self) -> Markup:
        if self.owner and progress.revealed(self.owner, self.number):
            return panel(_("The answer"), self._answer(), data_part="reveal")
        if self.waiting:
            words = _("Your teacher will show the answer to everyone together. Meanwhile, have some more goes.")
        else:
            words = _("Would you still make the same guess?") if self.lesson.prediction() else ""
        show = button(_("Show the answer"), "reveal", main=not self.waiting)
        return panel(
            _("The answer"), tag("p", words, role="status"), tag("div", show), class_="cl-gate", data_part="reveal"
        )

    def _answer(self) -> Markup:
        guess, trial = self.lesson.prediction(), self.lesson.experiment()
        return join(guess and self._guessed(guess), trial and self._counted(trial))

    def _counted(self, trial: Trial) -> Markup:
        """The youngest have had the answer to their guess in words, and are spared its fraction."""
        results = progress.trials(self.pupil, self.lesson)
        mine = text(_("Your experiment. {result}"), result=trial.summary(Tally(results))) if results else None
        spared = trial.is_share and self.lesson.ages[1] <= YOUNG and self.lesson.prediction() is not None
        if trial.exact is None or spared:
            return join(mine and tag("p", mine))
        chart = not trial.is_share and trial.chart(results, True)
        return join(chart, mine and tag("p", mine), tag("p", trial.by_counting()))

    def _guessed(self, guess: Choice) -> Markup:
        made = progress.prediction(self.pupil, self.number)
        mine = dict(zip(guess.values, guess.labels(), strict=True)).get(made)
        verdict = guess.mark(made)
        return join(
            tag("div.cl-soft", guess.prompt),
            tag("div.cl-good.cl-asked", tag("b", guess.shown_answer()), tabindex=-1, data_focus=True),
            mine
            and tag("div", _("That was your guess too!") if verdict.right else text(_("You guessed: {x}"), x=mine)),
            verdict.feedback and tag("p", verdict.feedback),
            bool(guess.solution) and tag("div.cl-note", solution_steps(guess)),
        )

    def do_reveal(self, _value: object) -> None:
        if (guess := self.lesson.prediction()) and not progress.prediction(self.pupil, self.number):
            raise Refusal(_("Make your guess first."))
        if progress.held(self.pupil, self.number):
            self.keep(self._waiting_name, {"classes": school().classes_teaching(self.number)})
            self.waiting = True
            self.start("wait", self._wait())
        else:
            progress.reveal(self.pupil, self.number)
            saves.drop(self.pupil, self._waiting_name)
            self.waiting = False
            self.say(plain(guess.shown_answer() if guess else self._answer()))
            self.tell_others()

    def _follow_the_teacher(self) -> None:
        """Open the answer for a pupil who asked for it, once the teacher gives it.

        Another lesson lifts the hold too, but may have been opened by a slip. The pupil must then ask again.
        """
        asked = self.recall(self._waiting_name)
        self.waiting = bool(asked) and progress.held(self.pupil, self.number)
        if not asked or self.waiting:
            return
        passed_over = any(school().left_unrevealed(id, self.number) for id in asked["classes"])
        if not passed_over or progress.answer_is_out(self.pupil, self.number):
            self.do_reveal(None)

    async def _wait(self) -> None:
        """Lasts as long as the page. A data file that is locked for a while must not end the wait."""
        while not self.revealed:
            await asyncio.sleep(1)
            with suppress(StorageError):
                was_waiting = self.waiting
                self._follow_the_teacher()
                if self.waiting != was_waiting or progress.revealed(self.pupil, self.number):
                    self.redraw()
