"""The review's state and actions: a saved game, the move that is shown, and the analysis behind it."""

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import traitlets
from markupsafe import Markup

from cardlib.art.markup import join, tag
from cardlib.coach.hints import hint
from cardlib.coach.saved import MOST_BYTES, Saved
from cardlib.coach.screens import position
from cardlib.coach.screens.moment import your_game
from cardlib.coach.story import Story, bot_names
from cardlib.coach.turns import Played
from cardlib.errors import Refusal
from cardlib.exercises import Kind, Question
from cardlib.games.cards import whole
from cardlib.games.game import Game
from cardlib.games.records import GAMES, rewound
from cardlib.lab.common.pacing import work_through
from cardlib.lab.common.uploads import upload, uploaded
from cardlib.locale import LANGUAGES, _, ngettext, speaking
from cardlib.storage import progress
from cardlib.widgets.controls import address, button, choices, fold, slider
from cardlib.widgets.course.questions import Asking

if TYPE_CHECKING:
    from cardlib.coach.review import Analysis

CLOSER = 4  # times as many playouts, which halves the margins


def _made_up_names() -> list[str]:
    """What a table calls those who have no name of their own."""
    return [_("You"), *bot_names(), *(_("Player {n}", n=n) for n in range(1, 7))]


def _translated(name: str) -> str:
    """A game may have been saved in another language."""
    here = _made_up_names()
    for code in LANGUAGES:
        with speaking(code):
            if name in (there := _made_up_names()):
                return here[there.index(name)]
    return name


def _method(analysis: "Analysis") -> Markup:
    method = [
        _(
            "From each position, the cards that you could not see are dealt again at random, and plain bots "
            "finish the game for everybody. So a move is judged only by what you could know."
        ),
        _(
            "Against better players than those bots, your true chance is lower than the chart shows, and "
            "their skill is counted as your bad luck. If you play better than they do, it is higher."
        ),
        _(
            "The margins cover the noise of those playouts. A move is called better only when it wins a fresh "
            "test by more than the margin."
        ),
    ]
    speed = _("This was a race, but it is played out in turns. So your speed is counted as luck.")
    return join(
        (tag("p.cl-soft", words) for words in method),
        analysis.deal.view.turn is None and tag("p.cl-note", speed),
        analysis.effort < CLOSER and tag("p", button(_("Look closer, with four times the playouts"), "closer")),
    )


class Review(Asking):
    """`Review(game, seat=0)` takes a game or its record. `Review()` shows the last game sent from a table."""

    styles = ("../../lab/common/uploads.css",)
    game: Any = traitlets.Any(None, help="A game or its record, such as a table's `record`. Set it to review another.")
    step = traitlets.Int(0, help="How many moves had been made in the position that is shown.")
    view: Any = traitlets.Any(None, read_only=True, help="What the seat knew in that position.")

    def __init__(self, game: Game | dict[str, Any] | None = None, seat: int | None = None, **options: Any) -> None:
        self.given = game is not None
        self.saved: Saved | None = None
        self.analysis: Analysis | None = None
        self.in_class = False  # the game was played at a class's table
        self.visits = 0
        self._seat, self._shown_step = seat, 0
        self.game, step = game, options.pop("step", 0)
        if game is not None:
            self._show(self._read(game), step)
        super().__init__(progress.OWN, [Kind("review", lambda _rng, _deck: self._question())], **options)
        self.observe(self._game_was_set, "game")
        self.observe(self._step_was_set, "step")

    def _read(self, game: Any) -> Saved:
        record = game.record() if hasattr(game, "record") else game
        extras = record if isinstance(record, dict) else {}
        return Saved.of(record, extras.get("seat", 0) if self._seat is None else self._seat, extras.get("names"))

    def _game_was_set(self, _change: Any) -> None:
        self.given = True
        if self.game is None:
            self.stop("analysis")
            self.saved = self.analysis = None
            self.set_trait("view", None)
        else:
            self._show(self._read(self.game))
            if self.owner:
                self._analyse()
        self.redraw()

    @traitlets.validate("step")
    def _within_the_game(self, proposal: Any) -> int:
        return whole(proposal.value, "move", 0, len(self.saved.game.history) if self.saved else 0)

    def _step_was_set(self, _change: Any) -> None:
        if self.saved and self.step != self._shown_step:
            self._go(self.step)
            self.redraw()

    def load(self) -> None:
        if not self.given and (kept := self.recall("review")):
            self._show(Saved.of(kept.get("record"), kept.get("seat"), kept.get("names")), kept.get("step", 0))
            self.in_class = kept.get("in_class", False)
        self._analyse()

    @property
    def _open(self) -> Saved:
        if self.saved is None:
            raise Refusal(_("Open a game first."))
        return self.saved

    def _show(self, saved: Saved, step: int = 0) -> None:
        self.saved, self.analysis = saved, None
        self._played = Played.of({**saved.record(), "seat": saved.seat})
        self._go(step)

    def _go(self, step: Any) -> None:
        game, seat = self._open.game, self._open.seat
        self._shown_step, self.question = whole(step, "move", 0, len(game.history)), None
        then = rewound(game.record(), self._shown_step)
        view, self.coming, self._legal = then.view(seat), (), []
        for mover, move in game.history[self._shown_step : self._shown_step + 1]:
            self._legal = then.moves(seat) if mover == seat else []
            then.play(move, mover)
            self.coming = then.view(seat).events[len(view.events) :]
        if self.analysis:
            self.analysis.focus = self._shown_step
        self.set_trait("view", view)
        self.step = self._shown_step

    def _keep(self) -> None:
        saved = self._open
        if not self.given:
            game = {"record": saved.record(), "seat": saved.seat, "names": saved.names}
            self.keep("review", {**game, "step": self.step, "in_class": self.in_class})

    def _analyse(self, effort: int = 1) -> None:
        if self.saved:
            from cardlib.coach.review import Analysis

            self.analysis = Analysis(self.saved.game, self.saved.seat, effort, stood_in=self.saved.stood_in)
            self.analysis.focus = self.step
            self.start("analysis", self._work(self.analysis))

    async def _work(self, analysis: "Analysis") -> None:
        await work_through(self, analysis.steps(), redraw_every=0.3, rest=0.002)
        self.say(_("The review is ready."))

    def _question(self) -> Question:
        if question := position.question(self.view):
            return question
        raise Refusal(_("Nothing is left to chance in this position. Try an earlier one."))

    def do_step(self, step: Any) -> None:
        self._go(int(step) if isinstance(step, str) and step.isdecimal() and len(step) < 6 else step)
        self._keep()
        self.say(self._caption().striptags())

    def do_visit(self, step: Any) -> None:
        self.do_step(step)
        self.visits += 1

    def do_seat(self, seat: Any) -> None:
        saved = self._open
        self._show(replace(saved, seat=whole(seat, "seat", 0, saved.game.players - 1)), self.step)
        self._keep()
        self._analyse()

    def do_closer(self, _value: Any) -> None:
        self._analyse(CLOSER)

    def do_ask(self, _value: Any) -> None:
        name = hashlib.sha256(self._open.write()).hexdigest()[:12]
        question = self._question()
        self.pose(Kind(f"review-{name}-{self.step}", lambda _rng, _deck: question))

    def do_close(self, _value: Any) -> None:
        self.question = None

    def do_open(self, file: object) -> None:
        self._show(Saved.read(uploaded(file)))
        self.in_class = False
        self._keep()
        self._analyse()

    def do_download(self, _value: Any) -> None:
        self.download(f"{self._open.game.key}-game.json", self._open.write(), "application/json")

    def onward(self) -> list[Markup]:
        return []

    def _story(self) -> Story:
        """Only a seat that has no name is "You": at a shared device or a class's table, winners are named."""
        saved, names = self._open, self._names()
        if _translated(saved.names[saved.seat]) not in ("", _("You")):
            return Story(names, None)
        names[saved.seat] = _("You")
        return Story(names, saved.seat)

    def _names(self) -> list[str]:
        """The table calls its own player "You", which is no name once another seat is chosen."""
        names = enumerate(map(_translated, self._open.names), 1)
        return [_("Player {n}", n=n) if name in ("", _("You")) else name for n, name in names]

    def _caption(self) -> Markup:
        game, story = self._open.game, self._story()
        if self.step == len(game.history):
            return join(story.winners(game.winners) if game.over else _("The record stops here."))
        told = list(map(story.tell, self.coming))
        if self.step in self._open.stood_in:
            told.append(join(_("A bot made this move.")))
        return Markup(" ").join(filter(None, told))

    def _stand_in_note(self) -> Markup | None:
        saved = self._open
        count = sum(saved.game.history[step][0] == saved.seat for step in saved.stood_in)
        words = ngettext(
            "A bot made {n} move for this seat. It does not count as your choice.",
            "A bot made {n} moves for this seat. They do not count as your choices.",
            count,
        )
        return tag("p.cl-note", words) if count else None

    def draw(self) -> Markup:
        chooser = upload(_("Open a saved game"), "open", ".json,application/json", MOST_BYTES)
        if self.saved is None:
            links = [
                tag("a.cl-button", _("Play {game}", game=kind.title), href=address(key)) for key, kind in GAMES.items()
            ]
            advice = _("Finish a game and press “Review the game”, or open a game that you saved.")
            return tag("div.cl-panel.cl-stack", tag("p", advice), tag("div.cl-row", links, chooser))
        game = self.saved.game
        outcome = self._story().winners(game.winners) if game.over else _("This game was not finished.")
        again = tag(
            "a.cl-button", _("Back to the table"), href=address(f"class-{game.key}" if self.in_class else game.key)
        )
        seats = choices(_("Review from the seat of"), "seat", dict(enumerate(self._names())), self.saved.seat)
        named = self._story().you is None  # then "your move" needs saying whose it is
        return tag(
            "div.cl-stack.cl-review",
            tag("h2", game.title, " · ", outcome),
            named and tag("p", _("You are looking from the seat of {name}.", name=self._names()[self.saved.seat])),
            self._stand_in_note(),
            tag("div.cl-columns", self._in_short(), self._position()),
            self._findings(),
            fold(_("For the curious: chances of winning, and how sure they are"), self._figures(), data_key="figures"),
            tag("div.cl-row", again, button(_("Download this game"), "download"), chooser),
            seats,
        )

    def _position(self) -> Markup:
        history, seat, step = self._open.game.history, self._open.seat, self.step
        mine = next((move for mover, move in history[step : step + 1] if mover == seat), None)
        label = _("Move {n} of {total}", n=step + 1, total=len(history)) if step < len(history) else _("The end")
        back = button("‹", "step", step - 1, aria_label=_("Previous move"), disabled=not step, data_repeats=True)
        onward = button(
            "›",
            "step",
            step + 1,
            main=True,
            aria_label=_("Next move"),
            disabled=step == len(history),
            data_repeats=True,
        )
        links = [tag("a.cl-button", text, href=link) for text, link in position.lab_links(self.view).items()]
        asking = self.question and tag(
            "section.cl-panel.cl-stack.cl-part",
            tag("h3", _("Your turn"), tabindex=-1, data_focus="now"),
            self.draw_question(),
            tag("div", button(_("Close the question"), "close")),
            data_key=f"question:{step}",
        )
        return tag(
            "div.cl-stack",
            tag(
                "div",
                position.picture(self.view, self._story().names, mine),
                tabindex=-1,
                data_key=f"visit:{self.visits}",
                data_focus=self.visits > 0 and "now",
            ),
            tag("div.cl-review-steps", back, slider(label, "step", step, 0, len(history)), onward),
            tag("p.cl-review-caption", self._caption()),
            len(self._legal) > 1
            and tag("p.cl-soft", tag("b", _("The expert’s advice here")), tag("br"), hint(self.view, self._legal)[1]),
            tag("div.cl-row", links, not asking and button(_("Turn it into a question"), "ask", data_focus=True)),
            asking,
        )

    def _in_short(self) -> Markup:
        """What a child can check by counting, and then the analysis in a sentence."""
        analysis = self.analysis
        if analysis and analysis.done:
            from cardlib.coach.screens.findings import in_a_sentence

            found = tag("p", in_a_sentence(analysis), data_verdict_on_choices=True)
        else:
            found = tag(
                "label.cl-field.cl-soft",
                tag("span", _("Looking at your choices…")),
                tag("progress", value=round(analysis.progress, 2) if analysis else 0, max=1),
            )
        return tag("section.cl-panel.cl-stack", tag("h3", _("Your game")), your_game(self._played), found)

    def _findings(self) -> list[Any]:
        if self.analysis is None:
            return []
        from cardlib.coach.screens.findings import decisions

        return decisions(self.analysis, self._names())

    def _figures(self) -> Markup:
        analysis = self.analysis
        if analysis is None:
            return tag("p.cl-soft", _("Playing the game out again, thousands of times…"))
        from cardlib.coach.screens.findings import about, chart, luck_and_choice

        known = {step: chance for step, chance in analysis.chances().items() if step <= self.step}
        now = None
        if known and not (analysis.result is not None and self.step == len(analysis.game.history)):
            step, chance = max(known), about(known[max(known)].value)
            now = tag("p", _("Chance of winning before move {n}: {chance}", n=step + 1, chance=chance))
        chances = tag(
            "section.cl-panel.cl-stack", tag("h3", _("How your chances went")), chart(analysis, self.step), now
        )
        panels = tag("div.cl-columns", chances, analysis.done and luck_and_choice(analysis))
        return tag("div.cl-stack", panels, analysis.done and _method(analysis))
