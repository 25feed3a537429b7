"""The bot arena: a strategy set with sliders, or written as a function, in a league against the others."""

import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import traitlets
from markupsafe import Markup

from cardlib.art import charts
from cardlib.art.chance import decimal, percent
from cardlib.art.markup import tag
from cardlib.coach.league import FEWEST_DEALS, Lead, League
from cardlib.errors import Refusal
from cardlib.games.books import Books
from cardlib.games.bots import BOTS, YARDSTICKS, Bot
from cardlib.games.bots.books import BooksStrategy
from cardlib.games.bots.color_addict import ColorAddictStrategy
from cardlib.games.cards import Deck, one_of, whole
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import Game
from cardlib.games.records import GAMES
from cardlib.lab.common import spreadsheet
from cardlib.lab.common.pacing import work_through
from cardlib.locale import _, number
from cardlib.storage.database import StorageError
from cardlib.storage.decks import house_deck
from cardlib.widgets.controls import button, checkbox, choices, fold, slider
from cardlib.widgets.screen import Screen

STRATEGIES = {ColorAddict.key: ColorAddictStrategy, Books.key: BooksStrategy}
MOST_WEIGHT = 20
FIRST_DEALS = 25
MOST_DEALS = 1600
SAVE_EVERY = 2.0  # seconds, while a league is being played


def _sliders(game: str) -> dict[str, str]:
    if game == Books.key:
        return {
            "count_outs": _("Keep ranks that are still in the pile"),
            "block": _("Keep ranks that the others want"),
            "dodge_aces": _("Dodge an ace turn that would spoil the hand"),
            "fussy": _("Be fussy about taking the discard"),
        }
    return {
        "block": _("Get the next player stuck"),
        "stay_free": _("Keep cards that can follow"),
        "save_jokers": _("Save jokers for later"),
        "look_ahead": _("Work out the last few moves"),
    }


def _rivals(game: str) -> dict[str, str]:
    if game == Books.key:
        habits = [_("never takes the discard"), _("keeps the ranks that it holds most")]
    else:
        habits = [_("plays any card that fits"), _("plays doubles first and jokers last")]
    return dict(zip(BOTS[game], [*habits, _("remembers every card")], strict=True))


class Arena(Screen):
    """`Arena()` has sliders. `Arena(my_bot, game=cardlib.Books)` enters functions `(view, moves, rng) -> move`.

    `game` fixes the game, which the reader may otherwise choose while using the sliders.
    Color Addict is played with the teacher's own deck, if one is saved.
    """

    players = traitlets.Int(2, min=2, max=4, help="Bots at each table.")
    standings: Any = traitlets.Dict(read_only=True, help="Each bot's share of wins, best first, once there is a table.")

    def __init__(
        self, *bots: Bot, game: type[Game] | str | None = None, players: int = 2, seed: int = 1, **options: Any
    ) -> None:
        self.game = one_of(getattr(game, "key", game) or ColorAddict.key, "game", list(GAMES))
        self.game_fixed = bool(bots) or game is not None
        self.own: dict[str, Bot] = {}
        for bot in bots:
            if not callable(bot):
                raise Refusal(_("Give the arena your function itself, with no brackets after its name."))
            name = getattr(bot, "__name__", type(bot).__name__)[:30]
            while name in self.own or name in BOTS[self.game]:
                name += "′"
            self.own[name] = bot
        self.players, self.seed = whole(players, "players", 2, 4), whole(seed, "seed", 0, 10**9)
        self.weights = {key: dict.fromkeys(_sliders(key), 0) for key in GAMES}
        self.deck = house_deck()
        self.left_out: set[str] = set()
        self.league: League | None = None
        self.entered: dict[str, Any] = {}  # the settings for which the league was played
        self.goal, self.working, self.trouble = FIRST_DEALS, False, ""
        self._settled: dict[tuple[Any, ...], list[float]] = {}
        self._save = f"league:{self.game if self.game_fixed else ''}:{players}:{seed}"
        self._league(self._settings())  # refuses too many bots at once
        super().__init__(**options)
        self.observe(lambda _change: self.redraw(), "players")

    def redraw(self) -> None:
        super().redraw()
        league = self.league
        self.set_trait("standings", league.standings() if league and league.deals >= FEWEST_DEALS else {})

    def opened(self) -> None:
        for game, weights in self.recall("arena", {}).items():
            with suppress(KeyError):
                self.weights[game] = {name: weights[name] for name in self.weights[game]}
        if self.own:  # the functions may have changed, so they play again
            self.do_run(None)
        elif kept := self.recall(self._save):
            entered = kept["entered"]
            self.game, self.seed, self.left_out = entered["game"], entered["seed"], set(entered["left_out"])
            self.league, self.entered, self.goal = self._league(entered), entered, kept["goal"]
            self.league.by_deal = dict(zip(self.league.bots, kept["by_deal"], strict=True))
            self.players = entered["players"]

    def _keep_league(self) -> None:
        if not self.own:
            by_deal = self.league and list(self.league.by_deal.values())
            self.keep(self._save, by_deal and {"entered": self.entered, "goal": self.goal, "by_deal": by_deal})

    @property
    def _own_deck(self) -> bool:
        return self.game == ColorAddict.key and self.deck != Deck.standard()

    def _settings(self) -> dict[str, Any]:
        """All that decides a league, as plain data."""
        return {
            "game": self.game,
            "players": self.players,
            "seed": self.seed,
            "weights": dict(self.weights[self.game]),
            "left_out": sorted(self.left_out),
            "options": {"deck": [str(card) for card in self.deck]} if self._own_deck else {},
        }

    def _league(self, settings: Mapping[str, Any]) -> League:
        game, players = settings["game"], settings["players"]
        mine: Mapping[str, Bot] = self.own or {_("your bot"): STRATEGIES[game](**settings["weights"])}
        bots = {**mine, **{name: bot for name, bot in BOTS[game].items() if name not in settings["left_out"]}}
        if len(bots) < players:
            raise Refusal(_("Tick more opponents: a table needs {n} bots.", n=players))
        league = League(GAMES[game], bots, players, settings["seed"], **settings["options"])
        league.settled = self._settled
        return league

    def do_game(self, game: Any) -> None:
        if not self.game_fixed and one_of(game, "game", list(GAMES)) != self.game:
            self.game, self.league, self.left_out = game, None, set()
            self.do_stop(None)

    def do_players(self, players: Any) -> None:
        self.players = whole(players, "players", 2, 4)

    def do_weight(self, value: Any) -> None:
        match value:
            case [str(name), str(text)] if name in self.weights[self.game] and text.isdecimal() and len(text) < 4:
                self.weights[self.game][name] = whole(int(text), name, 0, MOST_WEIGHT)
            case _other:
                raise Refusal(_("That is not one of the settings on offer."))
        self.keep("arena", self.weights)

    def do_rival(self, value: Any) -> None:
        match value:
            case [str(name), bool(ticked)] if name in BOTS[self.game] and (ticked or name != YARDSTICKS[self.game]):
                self.left_out = self.left_out - {name} if ticked else self.left_out | {name}
            case _other:
                raise Refusal(_("That is not one of the settings on offer."))

    def do_run(self, _value: Any) -> None:
        self.league, self.entered, self.goal = self._league(self._settings()), self._settings(), FIRST_DEALS
        self._go_on(self.league)

    def do_again(self, _value: Any) -> None:
        self.seed += 1
        self._settled.clear()
        self.do_run(None)

    def do_more(self, _value: Any) -> None:
        if self.league:
            self.goal = self._next_goal(self.league)
            self._go_on(self.league)

    def do_stop(self, _value: Any) -> None:
        self.stop("league")
        self.working = False
        self._keep_league()

    def do_download(self, _value: Any) -> None:
        if self.league:
            by_deal = enumerate(zip(*self.league.by_deal.values(), strict=True), 1)
            rows: list[list[Any]] = [[_("Deal number"), *self.league.bots], *([n, *shares] for n, shares in by_deal)]
            self.download(f"arena-{self.game}.csv", spreadsheet.to_csv(rows), spreadsheet.MIME)

    def _next_goal(self, league: League) -> int:
        return self.goal if league.deals < self.goal else min(self.goal * 4, MOST_DEALS)

    def _go_on(self, league: League) -> None:
        self.working, self.trouble = True, ""
        self.start("league", self._play(league))

    def _saving(self, steps: Iterator[None]) -> Iterator[None]:
        saved = time.monotonic()
        for _step in steps:
            if time.monotonic() - saved > SAVE_EVERY:
                with suppress(StorageError):  # the last save reports it
                    self._keep_league()
                saved = time.monotonic()
            yield

    def _leads(self, league: League) -> list[Lead]:
        """The gap between each of the reader's bots and the yardstick, then those between neighbours in the table."""
        order, plain = list(league.standings()), YARDSTICKS[self.game]
        first = [league.lead(*sorted((name, plain), key=order.index)) for name in order if name not in BOTS[self.game]]
        return first + [lead for lead in league.leads() if lead not in first]

    async def _play(self, league: League) -> None:
        try:
            await work_through(self, self._saving(league.steps(self.goal)), redraw_every=0.5)
            self.say(" ".join(map(_verdict, self._leads(league))))
        except Refusal as refusal:  # a pupil's bot went wrong: the message has the line and the position
            self.league, self.trouble = None, str(refusal)
        self.working = False
        self._keep_league()

    def draw(self) -> Markup:
        return tag(
            "div.cl-stack.cl-arena",
            not self.game_fixed
            and choices(_("Which game?"), "game", {key: game.title for key, game in GAMES.items()}, self.game),
            tag("div.cl-columns", self._entry(), tag("section.cl-panel.cl-stack", self._results())),
        )

    def _entry(self) -> Markup:
        weights = self.weights[self.game]
        sliders = [
            tag(
                "div.cl-arena-weight",
                slider(label, "weight", weights[name], 0, MOST_WEIGHT, name=name),
                tag("b", weights[name], aria_hidden=True),
            )
            for name, label in _sliders(self.game).items()
        ]
        how = _("Each slider says how much one thing matters. Your bot scores every move, and makes the best.")
        rivals = [
            checkbox(
                _("{name}: {items}", name=name, items=habit),
                "rival",
                name not in self.left_out,
                name,
                disabled=name == YARDSTICKS[self.game],
            )
            for name, habit in _rivals(self.game).items()
        ]
        yardstick = _("{name} always plays: your bot is measured against it.", name=YARDSTICKS[self.game])
        return tag(
            "section.cl-panel.cl-stack",
            tag("h2", _("Your strategy")),
            tag("p", tag("code", ", ".join(self.own))) if self.own else [tag("p.cl-soft", how), sliders],
            tag("fieldset.cl-field.cl-arena-rivals", tag("legend", _("Opponents")), rivals),
            tag("p.cl-soft", yardstick),
            choices(_("Bots at each table"), "players", {n: n for n in (2, 3, 4)}, self.players),
            self._own_deck
            and tag("p.cl-soft", _("The bots play with your class’s deck of {n} cards.", n=number(len(self.deck)))),
            tag("div", button(_("Play the league"), "run", main=self.entered != self._settings() or not self.league)),
        )

    def _results(self) -> list[Any]:
        league, heading = self.league, tag("h2", _("League table"))
        if self.trouble:
            return [heading, tag("pre.cl-bad.cl-arena-trouble", self.trouble, role="alert")]
        if league is None:
            return [heading, tag("p", _("Guess first: where will your bot finish? Then play the league.")), _help()]
        status = _("Deals: {deals}. Games for each bot: {games}.", deals=league.deals, games=number(league.games_each))
        bar = self.working and tag("progress", value=league.deals, max=self.goal, aria_label=_("Games played"))
        changed = self.entered != self._settings()
        note = _("These results are for your earlier settings. Play the league again to try the new ones.")
        return [
            heading,
            changed and tag("p.cl-note", note),
            tag("p.cl-soft", status),
            bar,
            self._table(league) if league.deals >= FEWEST_DEALS else self._too_few(),
            tag("div.cl-row", self._actions(league), data_working=self.working),
            _help(),
        ]

    def _too_few(self) -> Markup:
        return tag("p", _("The table appears after {n} deals. Before that, it would be mostly luck.", n=FEWEST_DEALS))

    def _actions(self, league: League) -> list[Any]:
        if self.working:
            return [button(_("Stop"), "stop", data_focus=True)]
        goal = self._next_goal(league)
        return [
            goal > league.deals and button(_("Play on to {n} deals", n=number(goal)), "more", data_focus=True),
            button(_("Try new deals"), "again"),
            league.deals > 0 and button(_("Results (CSV)"), "download"),
        ]

    def _table(self, league: League) -> list[Any]:
        standings = league.standings()
        mine = [place for place, name in enumerate(standings) if name not in BOTS[self.game]]
        rows = [
            tag(
                "tr",
                tag("th", f"{place + 1}. {name}", scope="row"),
                tag("td", percent(won.value, 0)),
                tag("td", _("from {low} to {high}", low=percent(won.low, 0), high=percent(won.high, 0))),
                class_=place in mine and "cl-arena-mine",
            )
            for place, (name, won) in enumerate(standings.items())
        ]
        head = tag("tr", (tag("th", title, scope="col") for title in (_("Bot"), _("Games won"), _("95% interval"))))
        chart = charts.dots(
            standings,
            [won.value for won in standings.values()],
            intervals=[(won.low, won.high) for won in standings.values()],
            x_label=_("Games won"),
            y_label=_("Bot"),
            percent=True,
            reference=1 / league.players,
            reference_label=_("an equal share"),
            strong=mine,
            limits=(0, 1),
        )
        verdicts = [
            tag("li", _verdict(lead), class_="cl-note" if lead.could_be_luck else "cl-good")
            for lead in self._leads(league)
        ]
        return [tag("table.cl-table", head, rows), chart, not self.working and tag("ul.cl-arena-leads", verdicts)]


def _verdict(lead: Lead) -> str:
    gap, margin = (decimal(100 * value, 1) for value in (lead.gap.value, lead.gap.margin))
    if gap == "0":
        return _("{ahead} and {behind} are level.", ahead=lead.ahead, behind=lead.behind)
    if lead.could_be_luck:
        message = _("{ahead} leads {behind} by {gap} ± {margin} points. That could be luck.")
    else:
        message = _("{ahead} leads {behind} by {gap} ± {margin} points. That is unlikely to be luck.")
    return message.format(ahead=lead.ahead, behind=lead.behind, gap=gap, margin=margin)


def _help() -> Markup:
    paragraphs = [
        _("All the bots meet on the same deals, and each takes every seat in turn. A tie splits the win."),
        _(
            "A lead is measured deal by deal, in percentage points. If it is smaller than its margin, it could be "
            "luck. Four times as many deals halve the margin."
        ),
        _(
            "Two equal bots still seem unequal about 1 time in 20. So if you try many strategies on the same deals, "
            "test your best one on new deals."
        ),
    ]
    return fold(_("How to read these results"), tag("div.cl-stack", (tag("p", text) for text in paragraphs)))
