"""Calling the odds at a table. Nothing waits for a call: a player who moves on has simply not made it."""

import json
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import traitlets
from markupsafe import Markup

from cardlib.art.chance import percent
from cardlib.art.inks import chip
from cardlib.art.markup import fill, join, tag
from cardlib.coach import calls
from cardlib.coach.calls import Call, Outcome
from cardlib.coach.screens.calibration import calibration
from cardlib.errors import Refusal
from cardlib.games.card_text import card_picture
from cardlib.games.cards import ColourCard
from cardlib.games.game import Event
from cardlib.games.records import rewound
from cardlib.locale import _, ngettext
from cardlib.odds import Chance
from cardlib.play import called
from cardlib.play.called import Made, Place
from cardlib.play.screens.sitting import Sitting
from cardlib.widgets.controls import button, checkbox, fold, form_fields, slider
from cardlib.widgets.course.part import YOUNG, among

MOST_CALLS = 6  # in one game
REST = 3  # turns from one call to the next, unless a steal is in the air


class Settled(NamedTuple):
    made: Made
    outcome: Outcome
    chance: Chance
    exact: bool
    turns: int  # that the player had begun by then


def in_words() -> dict[int, str]:
    return {10: _("Very unlikely"), 30: _("Unlikely"), 50: _("Even chance"), 70: _("Likely"), 90: _("Very likely")}


class Calling(Sitting):
    calling = traitlets.Bool(False, help="Whether the player calls the odds.")

    asked: Call | None = None
    settled: Settled | None = None  # the latest call, until the player's next turn is over
    belief = 50  # on the slider
    _place: Place | None = None
    _withdrawn_at: object = None
    _made: Sequence[Made] = ()

    @property
    def can_call(self) -> bool:
        """A stacked deal is not chance, and a shared device has no one player to score."""
        return bool(self.owner) and not (self.passing or self.table.racing or self.table.setup.opening)

    def _turns_begun(self, events: Sequence[Event]) -> int:
        return sum(event.seat == self.seat and event.kind in ("play", "draw", "pass", "take") for event in events)

    @traitlets.observe("calling")
    def _calling_changed(self, _change: Any) -> None:
        if self.seated:
            self._pose()
            self.redraw()

    def recall_choices(self) -> None:
        super().recall_choices()
        self.calling = self.calling or self.recall("calling", False)

    def moved(self) -> None:
        super().moved()
        if self.can_call:
            self._settle()
        self._pose()

    def _settle(self) -> None:
        assert self.owner
        place, events = Place(self.owner, self.table.id, len(self.table.match.games), self.seat), self.in_sight.events
        if place != self._place:
            self._place, self.asked, self.settled = place, None, None
        if self.settled and self._turns_begun(events) > self.settled.turns:
            self.settled = None
        for made in called.in_game(place):
            if made.happened is None and (outcome := calls.outcome(made.call, self.seat, events[made.seen :])):
                called.settle(place, made, outcome.happened)
                if outcome.happened is None:
                    self._withdrawn_at = (place, self.table.step)
                else:
                    then = rewound(self.table.game.record(), made.step).view(self.seat)
                    self.settled = Settled(made, outcome, *calls.chance(made.call, then), self._turns_begun(events))
                    self.say(self._how_it_went(self.settled).striptags())
        self._made = called.in_game(place)

    def _pose(self) -> None:
        """At a shared table, a question about the player's own pile stays put while the others play."""
        before, self.asked = self.asked, None
        if not (self.calling and self.can_call and self._place) or len(self._made) >= MOST_CALLS:
            return
        view, made = self.in_sight, self._made
        if made and made[-1].step == len(self.table.game.history):
            return
        rested = not made or self._turns_begun(view.events[made[-1].seen :]) >= REST
        open_kinds = {one.call.kind for one in made if one.happened is None}
        for call in calls.telling(view, while_waiting=self.shared):
            if call.kind not in open_kinds and (rested or (call.kind == "steal" and not self.settled)):
                stays = self.shared and before and before.kind == call.kind == "fits"
                self.asked = before if stays else call
                break
        if self.asked and self.asked != before:
            self.belief = 50
            self.say(self._question(self.asked).striptags())

    def do_calling(self, wanted: Any) -> None:
        self.calling = bool(wanted)
        self.keep("calling", self.calling)

    @property
    def _on_a_slider(self) -> bool:
        return bool(self.recall("slider", self.recall("age", 0) > YOUNG))

    def do_slider(self, wanted: Any) -> None:
        self.keep("slider", bool(wanted))

    def do_belief(self, value: Any) -> None:
        self.belief = int(among(value, list(map(str, calls.BELIEFS))))

    def do_call(self, form: Any) -> None:
        """Another tab may have turned the card already, so the log is read first."""
        if not (self.seated and self.asked):
            return
        self._check_table()
        step, fields = self.table.step, form_fields(form)
        self.table.catch_up()
        if self.table.step != step:
            self.moved()
            self.start("play", self._play_on())
        if not (self.asked and self._place) or fields.get("call") != json.dumps(self.asked):
            raise Refusal(_("The game has moved on, so that call does not count."))
        belief = int(among(str(fields.get("belief", self.belief)), list(map(str, calls.BELIEFS))))
        called.add(self._place, Made(self.asked, len(self.table.game.history), len(self.in_sight.events), belief))
        self._made, self.asked, self.settled = called.in_game(self._place), None, None

    def _question(self, call: Call) -> Markup:
        if call.kind == "fits":
            return join(_("Will the next card from your pile fit this card?"))
        if call.kind == "stuck":
            name = self.story.names[(self.seat + 1) % len(self.table.bots)]
            return join(_("When you play this card, will {name} be stuck?", name=name))
        if call.kind == "match":
            return join(_("If you draw from the pile, will you get a rank that you hold? Aces do not count."))
        words = _("As things stand, you steal with: {colours}. Will your next colour card be one of those?")
        return fill(words, colours=Markup(" ").join(map(chip, call.about)))

    def _asking(self, call: Call, *beside: Markup) -> Markup:
        card = call.kind in ("fits", "stuck") and ColourCard(call.about[0]).picture()
        return tag("div.cl-odds-asked", card, tag("p", self._question(call)), beside)

    def _called(self, belief: int) -> str:
        chance = percent(Fraction(belief, 100))
        words = None if self._on_a_slider else in_words().get(belief)
        return _("Your call: {call}.", call=f"{words} ({chance})" if words else chance)

    def _posed(self, call: Call) -> Markup:
        named = json.dumps(call)
        if not self._on_a_slider:
            words = (button(label, "call", {"call": named, "belief": belief}) for belief, label in in_words().items())
            switch = button(_("Slider"), "slider", True)
            return join(self._asking(call, switch), tag("div.cl-likelihoods", words, data_arrows=True))
        label = _("How likely? {chance}", chance=percent(Fraction(self.belief, 100)))
        form = tag(
            "form",
            tag("input", type="hidden", name="call", value=named),
            slider(label, "belief", self.belief, 0, 100, calls.BELIEFS.step, field="belief"),
            tag("button.cl-button", _("Call it")),
            data_submit="call",
        )
        return join(self._asking(call, button(_("Use words"), "slider", False)), form)

    def _how_it_went(self, settled: Settled) -> Markup:
        made, outcome, chance, exact, _turns = settled
        figure = _("The exact chance was {chance}.") if exact else _("By counting, the chance was about {chance}.")
        won = calls.points(made.belief, bool(outcome.happened))
        return Markup(" ").join(
            [
                tag("b", _("Yes, it happened.") if outcome.happened else _("No, it did not happen.")),
                self._called(made.belief),
                figure.format(chance=percent(chance, 0)),
                ngettext("That scores {n} point out of 100.", "That scores {n} points out of 100.", won),
            ]
        )

    def _result_of(self, settled: Settled) -> Markup:
        picture = card_picture(settled.outcome.card)
        assumed = not settled.exact and _(
            "It counts the cards that you had not seen. What the others chose to do is a clue too, and is left out."
        )
        working = fold(_("Show the working"), settled.chance.working().html(), tag("p", assumed))
        return join(
            tag("div.cl-soft", self._asking(settled.made.call)),
            tag("div.cl-odds-asked", tag("p", self._how_it_went(settled)), picture),
            working,
        )

    def call_panel(self) -> Markup | None:
        """The question, the call that is waiting for its card, or how the last one turned out."""
        waiting = [made for made in self._made if made.happened is None and self.can_call]
        if self.asked:
            state, body = "asked", self._posed(self.asked)
        elif self.settled:
            state, body = "settled", self._result_of(self.settled)
        elif self._withdrawn_at == (self._place, self.table.step):
            state, body = (
                "withdrawn",
                join(_("You took the discard, so no card was drawn and that call does not count.")),
            )
        elif waiting and self._turns_begun(self.in_sight.events[waiting[-1].seen :]) <= 1:
            promise = tag("p", tag("b", self._called(waiting[-1].belief)), " ", _("Play on, and see."))
            state, body = "waiting", join(self._asking(waiting[-1].call), promise)
        else:
            return None
        return tag("section.cl-panel.cl-calling", body, aria_label=_("Call the odds"), data_call=state, data_key=state)

    def calling_controls(self) -> Markup | None:
        if not self.can_call:
            return None
        so_far = self.calling and called.settled("owner = ?", self.owner)
        rule = _("A call scores most, in the long run, if you say what you really think.")
        return join(
            checkbox(_("Call the odds"), "calling", self.calling),
            self.calling and tag("p.cl-soft", rule),
            bool(so_far) and fold(_("Your calls so far"), calibration(so_far or ()), data_key="calls"),
        )
