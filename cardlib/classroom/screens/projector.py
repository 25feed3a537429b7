"""The screen that the whole class looks at."""

from random import Random
from typing import Any

from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.classroom import boards, class_questions, classes, pool, public, pupils, seating
from cardlib.classroom.classes import WAIT, Class, Stage
from cardlib.classroom.names import shortened
from cardlib.classroom.screens import pictures
from cardlib.classroom.screens.class_screen import REFRESH, ClassScreen, Handler, open_lesson, pause_button
from cardlib.classroom.screens.games_board import GamesBoard
from cardlib.classroom.screens.lesson_controls import LessonControls, stage_buttons
from cardlib.classroom.screens.mirror import Mirror
from cardlib.classroom.screens.question_board import QuestionBoard, clear_button
from cardlib.classroom.screens.reasons import Reasons
from cardlib.classroom.screens.sharing import pupils_address, short_address, why_no_address
from cardlib.classroom.screens.table_overview import TableOverview
from cardlib.classroom.screens.ways_in import joining_button
from cardlib.exercises import Lesson, Outcome, Trial
from cardlib.exercises.writing import pictured
from cardlib.locale import _, ngettext
from cardlib.widgets.controls import address, button, checkbox
from cardlib.widgets.course.part import is_card, laid_out

BOARD_REFRESH = 0.15  # seconds, while the teacher is driving something on the board


def _expects_more(group: Class) -> bool:
    """A listed pupil can pick their name even while no new nickname may join."""
    return group.takes_code and (group.joining or bool(pupils.with_free_names(group.id)))


def _code(group: Class) -> Markup:
    return join(
        tag("p", _("and type the code")),
        tag("p.cl-code", group.spaced_code),
        not _expects_more(group) and tag("p.cl-note", _("This class is closed to new names.")),
    )


class Projector(ClassScreen):
    """The way to join; then a lesson's question, guesses, pooled results and answer, or a game's tables."""

    styles = ("reasons.css", "projector_layout.css", "../../play/screens/tallies.css")

    def __init__(self, **options: Any) -> None:
        self.lesson_controls = LessonControls(self)
        self.reasons = Reasons(self)
        self.games = GamesBoard()
        self.mirror, self.questions = Mirror(self), QuestionBoard(self)
        self.tables = TableOverview(for_teacher=False)
        self.inviting: int | None = None  # `Class.call` when "How to join" was pressed, so the next activity hides it
        self.goes = 0
        self.last: tuple[int, Outcome] | None = None  # a lesson's number, and its latest go in front of the class
        super().__init__([self.lesson_controls, self.reasons, self.games, self.questions], **options)

    def find_handler(self, action: str) -> Handler | None:
        return self.mirror.handler(action) or super().find_handler(action)

    def opened(self) -> None:
        """The link on the teacher's screen names its class, which then becomes the one in use."""
        super().opened()
        if self.class_id is not None and (group := classes.find(self.class_id)):
            group.use()
        self.set_query(**{"class": None})  # so that a reload follows the teacher too

    def _follow(self) -> Class | None:
        """Turn to the class that the teacher is using, and return it."""
        group = classes.in_use()
        if group and group.id != self.class_id:
            self.turn_to(group)
            self.tables.forget()
            self.inviting = self.last = None
        return group

    def do_go(self, _value: Any) -> None:
        lesson = self.lesson
        if (trial := lesson.experiment()) and (run := trial.run):
            self.last = lesson.number, run(Random())
            pool.add_go(self.group.id, lesson.number, trial.result(self.last[1]))
            self.goes += 1

    def do_invite(self, wanted: Any) -> None:
        self.inviting = self.group.call if wanted else None

    def draw(self) -> Markup:
        group = self._follow() if self.owner else None
        if group is None and self.owner and classes.current():
            return tag("div.cl-wide", tag("p.cl-note", _("Choose a class on the teacher’s screen."), role="status"))
        if group is None:
            start = tag("a.cl-button.cl-main", _("Make a class"), href=address("teacher"))
            return tag("div.cl-wide", self.owner and start)
        board = boards.on(group)
        self.pace = BOARD_REFRESH if "screen" in board else REFRESH
        if board:
            return self._board(group, board)
        lesson, inviting = open_lesson(group), self.inviting == group.call
        busy = lesson is not None or group.playing
        self.games.follow(group)
        opening = lesson.number if lesson and group.stage == Stage.GAMES else seating.opening_lesson(group)
        if self.games.calls_shown and not inviting:
            body = self.games.calls(group)
        elif inviting or not busy:
            body = self._invitation(group)
        elif lesson:
            shown = self.reasons.board(group, lesson) or self._lesson(group, lesson)
            body = join(self._heading(group, lesson.title()), shown)
        else:
            title = "Books" if group.activity.endswith("books") else "Color Addict"
            shown = self.games.draw(group, opening) if opening else self.tables.draw(group)
            body = join(self._heading(group, title), shown)
        remote = tag(
            "div.cl-row.cl-remote",
            lesson and stage_buttons(group),
            self.games.names_switch() if opening else checkbox(_("Show names"), "switch", group.names, "names"),
            not lesson and self.games.calls_switch(group),
            bool(public.address()) and (inviting or not busy) and joining_button(group),
            busy and button(_("How to join"), "invite", not inviting, aria_pressed=inviting),
            pause_button(group),
        )
        stage = tag("div.cl-stage", body, data_key=f"{group.id}-{group.activity}-{inviting}")
        by_hand = lesson and self.lesson_controls.by_hand(group, lesson)
        return tag("div.cl-whole-page.cl-wide.cl-projector", stage, remote, by_hand)

    def _board(self, group: Class, board: dict[str, Any]) -> Markup:
        asked = class_questions.on_the_board(group)
        body = self.questions.draw(group, asked) if asked else self.mirror.draw(board)
        buttons = asked and self.questions.buttons(group, asked)
        remote = tag("div.cl-row.cl-remote", self._way_in(group), buttons, clear_button(group), pause_button(group))
        stage = tag("div.cl-stage", tag("div.cl-fitted", body, data_fit=True), data_key="board")
        return tag("div.cl-whole-page.cl-wide.cl-projector", stage, remote)

    def _way_in(self, group: Class) -> Markup | None:
        where = pupils_address()
        if not (where and _expects_more(group)):
            return None
        return tag("p.cl-way-in", short_address(where), " · ", tag("b", group.spaced_code))

    def _heading(self, group: Class, title: str) -> Markup:
        return tag("div.cl-row.cl-spread", tag("h2", title), self._way_in(group))

    def _invitation(self, group: Class) -> Markup:
        where, here = pupils_address(), [pupil for pupil in pupils.of(group.id) if pupil.present]
        steps = where and tag(
            "div.cl-stack.cl-steps",
            tag("h2", _("Join {group}", group=group.name)),
            tag("p", _("Scan the square, or go to")),
            tag("p.cl-address", short_address(where)),
            _code(group) if group.takes_code else tag("p", _("and type the words on your pass")),
        )
        arrivals = [
            tag("li", tag("bdi", shortened(pupil.name)) if group.names else "✓", data_key=pupil.id)
            for pupil in reversed(here)
        ]
        scanned = f"{where}join/{group.long_code}" if group.takes_code else f"{where}pass"
        count = ngettext("{n} pupil is here", "{n} pupils are here", len(here))
        return join(
            tag("section.cl-felt.cl-invitation", pictures.qr_code(scanned), steps)
            if where
            else join(tag("h2", group.name), tag("p.cl-note", why_no_address())),
            tag("div.cl-arrivals", tag("h3", count, role="status"), tag("ul", arrivals)),
            group.activity == WAIT and not where and tag("p", _("Choose a lesson or a game on the teacher’s screen.")),
        )

    def _lesson(self, group: Class, lesson: Lesson) -> Markup:
        stage, guess, trial = group.stage, lesson.prediction(), lesson.experiment()
        if stage == Stage.GAMES:
            return self.games.draw(group, lesson.number)
        if not guess:
            return self._results(group, lesson, trial, Markup()) if trial else self._invitation(group)
        counts = pool.guesses(group.id, lesson.number)
        bars = pictures.guess_bars(guess, counts if stage > Stage.QUESTION else None, stage == Stage.ANSWER)
        if stage >= Stage.RESULTS and trial:
            guesses = tag("section.cl-panel.cl-stack", tag("h3", _("What we guessed")), tag("div", guess.prompt), bars)
            return self._results(group, lesson, trial, guesses)
        made = ngettext("{n} guess is in", "{n} guesses are in", counts.total())
        return tag(
            "section.cl-panel.cl-question",
            tag("div.cl-stack", tag("div.cl-asked", guess.prompt), laid_out(guess.pictures)),
            tag("div.cl-stack", bars, tag("p.cl-made", made, role="status")),
            data_key="question",
        )

    def _cards(self, lesson: Lesson, trial: Trial) -> Markup:
        """The experiment itself, for the teacher to try in front of everyone."""
        last = self.last[1] if self.last and self.last[0] == lesson.number else None
        groups = [
            [pictured(item) for item in items] for items in (last.pictures() if last else trial.pictures).values()
        ]
        cards = [group for group in groups if group and all(map(is_card, group))]
        verdict = last and tag("b", trial.verdict(last))
        return tag(
            "div.cl-felt.cl-demonstration",
            tag(
                "div.cl-laid",
                (tag("div", (tag("span", card) for card in group)) for group in cards),
                data_key=f"go-{self.goes}",
            ),
            tag(
                "div.cl-stack",
                trial.run and button(trial.action, "go", main=True, data_repeats=True),
                tag("p", verdict, role="status"),
            ),
            class_=not (cards or trial.run) and "cl-unseen",
        )

    def _results(self, group: Class, lesson: Lesson, trial: Trial, guesses: Markup) -> Markup:
        """The class's share, or its mean and distribution, beside the exact one once that is revealed."""
        revealed, samples = group.stage == Stage.ANSWER, pool.samples(group.id, lesson.number)
        exact, whole = trial.exact if revealed else None, pool.together(samples)
        shown = pictures.pooled(trial, samples, revealed, group.names)
        ours = tag(
            "div.cl-result-figure",
            tag("p", shown.class_label),
            tag("p.cl-figure", shown.class_figure or "…"),
            tag("p", shown.goes if samples else _("Waiting for the first go")),
            data_pooled=f"{whole.sum}/{whole.goes}",
        )
        answer = trial.exact is not None and tag(
            "div.cl-result-figure.cl-counted",
            tag("p", shown.exact_label),
            tag("p.cl-figure", shown.exact_figure or "?"),
            class_=revealed and "cl-revealed",
            role="status",
        )
        figures = tag("div.cl-figures", self._cards(lesson, trial), ours, answer)
        main = tag("section.cl-panel.cl-stack", figures, shown.chart)
        growth = pictures.settling(pool.growth(group.id, lesson.number), exact, trial.is_share)
        side = tag(
            "div.cl-stack",
            guesses,
            self.games.beside(group, lesson.number, trial),
            tag("section.cl-panel.cl-growth", growth),
        )
        return tag("div.cl-pooled", main, side, data_key="results")
