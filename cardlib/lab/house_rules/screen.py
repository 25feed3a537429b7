"""The house rules' state and actions: two variants, and a simulation of each that goes on in the background."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

import traitlets
from markupsafe import Markup

from cardlib.art.markup import tag
from cardlib.errors import Refusal
from cardlib.games.books import Books
from cardlib.games.cards import JOKER, Deck, one_of
from cardlib.games.color_addict import ColorAddict
from cardlib.games.records import GAMES
from cardlib.lab.common import spreadsheet
from cardlib.lab.common.pacing import work_through
from cardlib.lab.house_rules.links import PAGE
from cardlib.lab.house_rules.settings import in_words, panel, title
from cardlib.lab.house_rules.variants import Variant
from cardlib.locale import _, number, speaking
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import address, button, choices, fold
from cardlib.widgets.screen import Screen

if TYPE_CHECKING:
    from cardlib.lab.whole_games.experiment import Experiment
    from cardlib.lab.whole_games.runs import Runs

SIDES = ("a", "b")
BATCH = 2000  # games at a step: few enough for the screen to keep answering
ENOUGH = 10_000  # games for each side, unless more are asked for: every share is then known within one point
MOST = 100_000
PATIENCE = 30.0  # seconds, after which it waits to be asked to go on


def _ideas(game: str, deck: Deck) -> list[tuple[str, dict[str, Any], dict[str, Any]]]:
    """Questions to start from, each with what it changes in rules A and in rules B."""
    if game == Books.key:
        return [
            (_("“in a row” meant one after another?"), {}, {"sequence": "time"}),
            (_("four shared one pack?"), {"players": 4}, {"players": 4, "packs": 1}),
            (_("there were only three colours?"), {}, {"colours": 3}),
        ]
    question, jokers = (_("there were no jokers?"), 0) if JOKER in deck else (_("there were ten jokers?"), 10)
    return [
        (question, {}, {"jokers": jokers}),
        (_("four played?"), {}, {"players": 4}),
        (_("it were a race?"), {}, {"level": "experienced"}),
    ]


class HouseRules(Screen):
    """Two sets of rules for one game, "color-addict" or "books", each played many times by the yardstick bots.

    `game` can be set or linked. `results` holds the games played so far, as {"a": runs, "b": runs}.
    With `waits`, no game is played until a button asks for it.
    """

    game = traitlets.Enum(list(GAMES), ColorAddict.key)
    results = traitlets.Dict(read_only=True)

    def __init__(self, game: str = ColorAddict.key, *, seed: int = 1, waits: bool = False, **options: Any) -> None:
        self.deck, self.seed, self.goal, self.waits = house_deck(), seed, ENOUGH, waits
        self.variants = self._idea(one_of(game, "game", list(GAMES)), 0)
        self.experiments: dict[str, Experiment] = {}
        self._refining, self.game = False, game
        super().__init__(**options)

    @traitlets.observe("game")
    def _game_was_set(self, _change: object) -> None:
        if self.game != self.variants["a"].game:
            with speaking(self.language):
                self._change(self._idea(self.game, 0))
            self.redraw()

    def _publish(self) -> None:
        self.set_trait("results", {side: self.experiments[side].runs for side in SIDES} if self._ready else {})

    def opened(self) -> None:
        try:
            if "hgame" in self.query:
                usual = Variant.usual(one_of(self.query["hgame"], "game", list(GAMES)), self.deck)
                variants = {side: usual.from_text(self.query.get(f"h{side}", "")) for side in SIDES}
                self.variants, self.seed = variants, int(self.query.get("hseed", "1")[:9])
        except ValueError:
            self.notice = _("This link's house rules could not be read, so here are the usual ones.")
        self._renew(SIDES)

    def do_compare(self, _value: Any) -> None:
        """A side whose rules have not changed keeps its games."""
        if unplayed := tuple(side for side in SIDES if side not in self.experiments):
            self._simulate(unplayed)

    def do_game(self, game: Any) -> None:
        if one_of(game, "game", list(GAMES)) != self.game:
            self._change(self._idea(game, 0))

    def do_idea(self, index: Any) -> None:
        self._change(self._idea(self.game, int(one_of(str(index), "idea", ("0", "1", "2")))))

    def do_set(self, value: Any) -> None:
        match value:
            case [["a" | "b" as side, name], chosen]:
                self._change({side: self.variants[side].changed(name, chosen)})
            case _other:
                raise Refusal(_("That is not one of the settings on offer."))

    def do_again(self, _value: Any) -> None:
        self.seed += 1
        self.set_query(**self._link())
        self._simulate(SIDES)

    def do_stop(self, _value: Any) -> None:
        self.stop("refine")

    def do_more(self, _value: Any) -> None:
        if self._ready and self._played >= 2 * self.goal:
            self.goal = MOST
        self._go_on()

    def do_download(self, what: Any) -> None:
        if not self._ready:
            raise Refusal(_("There are no results to download yet."))
        if one_of(what, "download", ("estimates", *SIDES)) == "estimates":
            rows = self._estimates()
        else:
            from cardlib.lab.house_rules.each_game import each_game

            rows = list(islice(each_game(self.experiments[what].runs), ENOUGH + 1))
        self.download(f"house-rules-{self.game}-{what}.csv", spreadsheet.to_csv(rows), spreadsheet.MIME)

    def _idea(self, game: str, index: int) -> dict[str, Variant]:
        variants = dict.fromkeys(SIDES, Variant.usual(game, self.deck))
        for side, changes in zip(SIDES, _ideas(game, self.deck)[index][1:], strict=True):
            for name, value in changes.items():
                variants[side] = variants[side].changed(name, value)
        return variants

    def _link(self) -> dict[str, object]:
        return {"hgame": self.game, **{f"h{side}": self.variants[side].as_text() for side in SIDES}, "hseed": self.seed}

    def _change(self, variants: dict[str, Variant]) -> None:
        changed = tuple(side for side, variant in variants.items() if variant != self.variants[side])
        self.variants |= variants
        self.set_query(**self._link())
        if changed:
            self._renew(changed)

    def _renew(self, sides: tuple[str, ...]) -> None:
        """These sides have new rules, so their games no longer count."""
        self.stop("refine")
        self.game = self.variants["a"].game
        for side in sides:
            self.experiments.pop(side, None)
        if self.waits:
            self._publish()
        else:
            self._simulate(sides)

    def _simulate(self, sides: tuple[str, ...]) -> None:
        """Play a first batch at once, so that no figure is ever shown beside rules that it is not for."""
        from cardlib.lab.whole_games.experiment import Experiment

        self.stop("refine")
        self.goal = ENOUGH
        for side in sides:
            variant, batch = self.variants[side], BATCH if len(self.deck) < 300 else BATCH // 10
            self.experiments.pop(side, None)
            try:
                plan = {"pace": variant.paces(), "batch": batch, **variant.options()}
                self.experiments[side] = Experiment(GAMES[self.game], MOST, f"{self.seed}{side}", **plan)
            except Refusal:
                continue  # its panel gives the reason
            self.experiments[side].step()
        self._publish()
        self._go_on()

    @property
    def _ready(self) -> bool:
        return len(self.experiments) == len(SIDES)

    @property
    def _played(self) -> int:
        return sum(min(experiment.played, self.goal) for experiment in self.experiments.values())

    def _go_on(self) -> None:
        if self._ready:
            self._refining = True
            self.start("refine", self._refine())

    def _batches(self) -> Iterator[None]:
        started = time.monotonic()
        while self._played < 2 * self.goal and time.monotonic() - started < PATIENCE:
            yield
            min(self.experiments.values(), key=lambda experiment: experiment.played).step()
            self._publish()

    async def _refine(self) -> None:
        await work_through(self, self._batches(), rest=0.01)
        self._refining = False
        self.say(self._status())

    def _results(self) -> "dict[str, Runs]":
        return {title(side): self.experiments[side].runs for side in SIDES}

    def _estimates(self) -> list[list[Any]]:
        measured = [_("Games"), _("What was measured"), _("Estimate"), _("95% interval, from"), _("95% interval, to")]
        rows: list[list[Any]] = [[_("Rules"), *in_words(self.variants["a"]), *measured]]
        for side in SIDES:
            runs, rules = self.experiments[side].runs, in_words(self.variants[side]).values()
            for figure in runs.figures.values():
                found = figure.estimate
                rows.append([side.upper(), *rules, runs.games, figure.label, found.value, found.low, found.high])
        return rows

    def draw(self) -> Markup:
        a, b = self.variants.values()
        ideas = [
            button("… " + question, "idea", index, aria_pressed=self._idea(self.game, index) == self.variants)
            for index, (question, *_changes) in enumerate(_ideas(self.game, self.deck))
        ]
        return tag(
            "div.cl-stack.cl-house",
            tag("h2", _("House rules, side by side")),
            tag("p", _("Change a rule, and guess what will happen. Bots then play thousands of games each way.")),
            tag(
                "div.cl-row.cl-house-start",
                choices(_("Which game?"), "game", {key: game.title for key, game in GAMES.items()}, self.game),
                tag("fieldset.cl-field", tag("legend", _("What if…")), tag("div.cl-choices", ideas, data_arrows=True)),
            ),
            tag("div.cl-house-sides", panel("a", a, b), panel("b", b, a)),
            self._outcome(),
        )

    def _status(self) -> str:
        a, b = (number(self.experiments[side].played) for side in SIDES)
        return _("Games played: {a} under rules A, {b} under rules B.", a=a, b=b)

    def _link_button(self) -> Markup:
        return tag("a.cl-button", _("Link to this comparison"), href=address(PAGE, **self._link()))

    def _outcome(self) -> list[Any]:
        if not self._ready and self.waits and all(map(_can_be_played, self.variants.values())):
            start = button(_("Play the games and compare"), "compare", main=True, data_focus=True)
            return [tag("div.cl-row", start, self._link_button(), data_key="start")]
        if not self._ready:
            waiting = _("Shuffling…") if self.owner is None else _("The results will come when both can be played.")
            return [tag("p.cl-soft", waiting)]
        from cardlib.lab.house_rules.results import comparison

        working = self._refining and self.running("refine")
        if working:
            action = button(_("Stop"), "stop", data_focus=True)
        elif self._played < 2 * self.goal:
            action = button(_("Go on"), "more", main=True, data_focus=True)
        else:
            enough = all(experiment.done for experiment in self.experiments.values())
            action = button(_("Play {n} games", n=number(MOST)), "more", main=True, data_focus=True, disabled=enough)
        bar = tag("progress", value=self._played, max=2 * self.goal, aria_label=_("Games played"))
        each = [button(_("Games of rules {letter} (CSV)", letter=side.upper()), "download", side) for side in SIDES]
        return [
            tag(
                "div.cl-row.cl-house-progress",
                tag("div", tag("p", self._status()), bar),
                action,
                button(_("Shuffle and play again"), "again"),
                data_working=working,
            ),
            comparison(self._results()),
            _reading_help(self.game),
            tag(
                "div.cl-row",
                button(_("Estimates (CSV)"), "download", "estimates"),
                each,
                self._link_button(),
            ),
            any(experiment.played > ENOUGH for experiment in self.experiments.values())
            and tag("p.cl-soft", _("Each file of games holds the first {n}.", n=number(ENOUGH))),
        ]


def _can_be_played(variant: Variant) -> bool:
    try:
        variant.rules()
    except Refusal:
        return False
    return True


def _reading_help(game: str) -> Markup:
    if game == Books.key:
        bots = _("Each game is one round. The bots keep the ranks that they hold most, and rob whoever has most books.")
    else:
        bots = _("The bots play any card that fits, and give a joker any colour.")
    interval = _(
        "Each figure is an estimate. The range under it, and the whisker on its bar, is its 95% interval: "
        "about 95 in 100 such ranges hold the true value. More games make it narrower."
    )
    marks = _("▲ and ▼ show where the two intervals do not overlap. Elsewhere the gap may be only luck.")
    paragraphs = (tag("p", text) for text in (interval, marks, bots))
    return fold(_("How to read these results"), tag("div.cl-stack", paragraphs))
