"""Sitting at a table: finding it again, making moves, and letting the bots and other people make theirs."""

import asyncio
import json
import math
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

import traitlets
from markupsafe import Markup

from cardlib.coach.story import Story, bot_names
from cardlib.errors import Refusal
from cardlib.games.cards import Hand
from cardlib.games.game import Event
from cardlib.lab.common.pacing import wait_out_halt
from cardlib.locale import _
from cardlib.play import kept, wakeup
from cardlib.play.screens import settings
from cardlib.play.stored import StoredTable
from cardlib.play.table import THINKING, Entry, Setup, Table
from cardlib.storage.database import StorageError, database
from cardlib.storage.school import school
from cardlib.widgets.controls import address
from cardlib.widgets.screen import Screen

RETRY = 1.0  # seconds between tries while the data file cannot be used


class Sitting(Screen):
    """The workings of a table screen. Keywords are settings, such as `players=4`, or traits, such as `layout`."""

    game_key: ClassVar[str]
    view: Any = traitlets.Any(read_only=True, help="All that the seat on screen may know.")
    record: Any = traitlets.Any(None, read_only=True, help="The game's record once it is over, and None until then.")
    coaching = traitlets.Bool(False, help="Whether the odds are shown.")

    def __init__(self, **chosen: Any) -> None:
        options = {name: chosen.pop(name) for name in list(chosen) if self.has_trait(name)}
        self.settings = {**settings.usual(self.game_key), **(chosen or settings.for_a_newcomer(self.game_key))}
        self._first: Setup | None = None  # the first deal, if it was looked at before a browser came
        if chosen:
            self._preview()  # refuse bad settings in the cell that gave them
        self._save = f"table:{self.game_key}:{json.dumps(chosen, sort_keys=True)}"
        self.table: StoredTable
        self.seated = False
        self.shared = False  # other kernels write to this table too
        self.me = 0  # the player whose side of the table is shown
        self.uncovered = False  # on a shared device, whether that player has asked to see their hand
        self.lingering = False  # their turn ended with a drawn card, which they are still looking at
        self.draft: settings.Settings | None = None  # the settings being chosen
        self.showing_rules = False
        self.prompted = False  # nobody in a shared race has moved for a while
        self.hint: tuple[str, str] | None = None
        self.last_game: dict[str, Any] | None = None  # the latest one that was finished, as the review takes it
        self._last_press = ("", 0, 0)  # its id, and the table and the length of its log once it was handled
        self._heard = (0, 0)  # the round, and how many of its events have been announced
        self._kept_at: object = None  # where the game stood when it was last kept as this player's
        self._clock = -math.inf  # the table's time, less the monotonic clock's
        super().__init__(**options)

    def new_setup(self) -> Setup:
        return settings.setup(self.game_key, self.settings)

    def _preview(self) -> Table:
        self._first = self._first or self.new_setup()
        return Table(self._first)

    @traitlets.default("view")
    def _view_of_the_deal(self) -> Any:
        """So that a link can be made in the cell that makes the table."""
        if self.shared:
            return None
        table = self._preview()
        view = table.game.view(table.people[0])
        return replace(view, hand=Hand()) if len(table.people) > 1 or table.paused else view

    @traitlets.observe("coaching")
    def _coaching_changed(self, _change: Any) -> None:
        if self.seated:
            self.redraw()

    def redraw(self) -> None:
        if self.seated and self.message_id != self._last_press[0]:
            self._last_press = (self.message_id, self.table.id, self.table.entries)
        super().redraw()
        if self.seated:
            self.set_trait("view", self.in_sight)
            self.set_trait("record", self._record() if self.table.game.over else None)

    @property
    def answering(self) -> bool:
        """Whether the table is as this player's last press left it. Only then may a control take the focus."""
        return self._last_press == (self.message_id, self.table.id, self.table.entries)

    def _record(self) -> dict[str, Any]:
        """As "Download this game" saves it. A match's seed would give away its later deals."""
        record = {**self.table.game.record(), "seed": None, "seat": self.seat, "names": list(self.story.names)}
        if stood_in := self._stood_in():
            record["stood_in"] = stood_in
        if self.table.setup.stacked:
            record["stacked"] = True
        return record

    def is_person(self, player: int) -> bool:
        """Whether a seat is somebody's, though a bot may be playing for them."""
        return self.table.setup.bots[player] is None

    def _stood_in(self) -> list[int]:
        """The places in the game's history of the moves that a bot made for a person."""
        match = self.table.match
        movers = [match.player_at(seat) for seat, _move in match.game.history]
        return [step for step in self.table.made_by_bots if self.is_person(movers[step])]

    def recall_choices(self) -> None:
        self.coaching = self.coaching or self.recall("coaching", False)
        self.last_game = self.recall(self.last_game_save)

    def opened(self) -> None:
        self.recall_choices()
        saved = self.recall(self._save)
        table = StoredTable.open(saved["table"]) if saved else None
        self.settings |= saved["settings"] if saved else {}
        if table:
            self.sit(table)
            self._pause_race()
            if table.entries and not table.match.over:
                self.notice = _("Welcome back. Your game is as you left it.")
        if not table or (table.match.over and "deal" in self.query):
            self._deal(self.settings, None if saved else self._first)
        if "deal" in self.query:
            self.set_query(deal=None)

    @property
    def last_game_save(self) -> str:
        return f"last-game:class-{self.game_key}" if self.shared else f"last-game:{self._save}"

    def sit(self, table: StoredTable, player: int | None = None) -> None:
        """Show a table. With a `player`, it is one that people share from their own devices."""
        self.table, self.seated, self.shared = table, True, player is not None
        self.me = table.people[0] if player is None else player
        self.uncovered, self.lingering, self.draft, self._clock = False, False, None, -math.inf
        self._heard = (len(table.match.games), len(self.in_sight.events))
        self.moved()
        self.start("play", self._play_on())

    def stand_up(self) -> None:
        self.seated = False
        self.stop("play")

    def now(self) -> float:
        """The table's time. It runs on from the log's latest entry if the computer's clock has been put back."""
        self._clock = max(self._clock, max(time.time(), self.table.latest) - time.monotonic())
        return self._clock + time.monotonic()

    @property
    def passing(self) -> bool:
        """Whether several people pass this device round."""
        return not self.shared and len(self.table.people) > 1

    @property
    def covered(self) -> bool:
        return self.passing and not self.uncovered

    @property
    def seat(self) -> int:
        return self.table.match.seat_of(self.me)

    @property
    def in_sight(self) -> Any:
        """All that may be drawn."""
        table = self.table
        view = table.game.view(self.seat)
        return replace(view, hand=Hand()) if self.covered or (table.racing and table.paused) else view

    @property
    def my_move(self) -> bool:
        game = self.table.game
        return not (game.over or self.covered or self.table.paused) and game.turn in (None, self.seat)

    def name(self, player: int) -> str:
        setup = self.table.setup
        if player < len(setup.names) and setup.names[player]:
            return setup.names[player]
        if setup.bots[player]:
            return bot_names()[sum(map(bool, setup.bots[:player]))]
        return _("You") if player == self.me and not self.passing else _("Player {n}", n=player + 1)

    @property
    def story(self) -> Story:
        names = [self.name(self.table.match.player_at(seat)) for seat in range(len(self.table.bots))]
        return Story(names, None if self.passing or self._bot_played_last else self.seat)

    @property
    def _bot_played_last(self) -> bool:
        """For this player, who is then not told "You win!"."""
        at_seat = [step for step, (seat, _move) in enumerate(self.table.game.history) if seat == self.seat]
        return bool(at_seat) and at_seat[-1] in self.table.made_by_bots

    def story_of(self, event: Event) -> Story:
        """In which what a bot did in a person's seat is not told as theirs."""
        story, table = self.story, self.table
        events = table.game.view(self.seat).events
        by_a_bot = any(events[place] is event for place in table.caused_by_bots)
        if event.seat is None or not (by_a_bot and self.is_person(table.match.player_at(event.seat))):
            return story
        names = [_("A bot") if seat == event.seat else name for seat, name in enumerate(story.names)]
        return Story(names, None if event.seat == story.you else story.you)

    def tell(self, event: Event) -> Markup:
        return self.story_of(event).tell(event)

    def prompt(self) -> str:
        """What the table is waiting for."""
        raise NotImplementedError

    def moved(self) -> None:
        """The cards have changed: pass the device on if need be, and announce what happened."""
        table, self.hint = self.table, None
        self.lingering &= table.game.turn not in (None, self.seat)
        if self.passing and not self.lingering:
            player = None if table.game.turn is None else table.match.player_at(table.game.turn)
            self.uncovered &= player == self.me
            self.me = player if player is not None and player in table.people else self.me
        events, round_ = self.in_sight.events, len(table.match.games)
        news = events[self._heard[1] if self._heard[0] == round_ else 0 :]
        self._heard = (round_, len(events))
        self.say(" ".join([*(self.tell(event).striptags() for event in news), self.prompt()]).strip())
        self._keep_game()
        if table.game.over and not table.setup.opening:
            self._keep_finished_game()

    def _keep_game(self) -> None:
        """As this player's: when they sit down with others or in a lesson, after each of their moves, and at the end.

        Nobody knows whose moves are whose on a device that is passed round.
        """
        table, game = self.table, self.table.game
        at_seat = sum(seat == self.seat for seat, _move in game.history)
        colour_cards = sum(event.kind == "colour" for event in game.witnessed(self.seat))  # the projector counts them
        now = self.owner, table.id, len(table.match.games), at_seat, colour_cards, game.over
        if self.owner and not self.passing and now != self._kept_at and (at_seat or self.shared or table.setup.opening):
            try:
                kept.keep(self.owner, table, self._record(), self.shared)
                self._kept_at = now
            except StorageError as error:  # the table has the move, so the game goes on and the next one tries again
                self.notice = str(error)

    def _keep_finished_game(self) -> None:
        """So that it can still be reviewed after the next deal."""
        if (finished := self._for_review()) != self.last_game:
            self.last_game = finished
            self.keep(self.last_game_save, finished)

    def _for_review(self) -> dict[str, Any]:
        record = self._record()
        return {"record": record, "seat": record["seat"], "names": record["names"], "in_class": self.shared}

    def submit(self, action: str, saw: int | None = None) -> str:
        """Write this player's action to the log, and give its verdict."""
        step = self.table.step
        key = f"{self.me}:{self.message_id or time.time()}:{action}"
        try:
            verdict = self.table.submit(Entry(key, self.me, action, step if saw is None else saw, self.now()))
        finally:
            self.start("play", self._play_on())
        if self.table.step != step:
            self.lingering = self.passing and action == "draw"
            self.moved()
        return verdict

    async def _play_on(self) -> None:
        """Waits out a locked file or a full disk, for as long as the page is open."""
        trouble = ""
        while True:
            try:
                if trouble:
                    await self._wait_for_the_teacher()
                    with database().impatient():  # so that presses get through meanwhile
                        self._advance(self.table.due(), self._progress())
                    self.notice, trouble = "" if self.notice == trouble else self.notice, ""
                    self.redraw()
                return await self._follow()
            except StorageError as error:
                self.notice = trouble = str(error)
                with suppress(StorageError):
                    self.redraw()
                await asyncio.sleep(RETRY)

    async def _follow(self) -> None:
        """Ends when a person is needed at a private table, and with the round at a shared one."""
        due = self.table.due()
        while not self.table.game.over and self.draft is None and (due or self.shared):
            before = self._progress()
            longest = due[0] - self.now() if due else wakeup.PATIENCE
            await (wakeup.wait(self.table.id, max(longest, 0.005)) if self.shared else asyncio.sleep(longest))
            await self._wait_for_the_teacher()
            self._advance(due, before)
            if self._progress() != before:
                due = self.table.due()
                self.redraw()

    async def _wait_for_the_teacher(self) -> None:
        """While all screens are paused, the bots of a private table wait. Then they take their usual time to think."""
        while self.halted and not self.shared:
            await wait_out_halt(self)
            await asyncio.sleep(THINKING[self.table.setup.pace])

    def _progress(self) -> tuple[int, int, bool]:
        return self.table.step, self.table.entries, self.prompted

    def _advance(self, due: tuple[float, int] | None, before: tuple[int, int, bool]) -> None:
        """Read the log, and make the move that is due if nothing has been written since `before`."""
        table = self.table
        table.catch_up()
        if table.entries == before[1] and due and due[0] <= self.now():
            table.submit(table.automatic(due[1], self.now()))
            if table.entries == before[1]:
                self._check_table()
        self.prompted = table.prompts(self.now())
        if table.step != before[0] or self.prompted > before[2]:
            self.moved()

    def _check_table(self) -> None:
        if not self.table.exists():
            raise Refusal(_("This game was ended in another window. Reload the page to go on."))

    def read_move(self, value: Any) -> tuple[str, int]:
        """A press sends its move with the step that was on screen."""
        if self.seated and self.covered:
            raise Refusal(_("Press “Show my hand” first."))
        match value:
            case [str(move), int(saw)] if self.seated and 0 <= saw <= self.table.step:
                self._check_table()
                return self.table.game.read_move(move), saw
        raise Refusal(_("That is not one of the choices."))

    def do_move(self, value: Any) -> None:
        move, saw = self.read_move(value)
        if saw == self.table.step or self.table.racing:  # else the second half of a double click
            self.table.game.check(move, self.seat)
            self.submit(move, saw)

    def do_uncover(self, _value: Any) -> None:
        self.uncovered |= self.seated and self.table.game.turn == self.seat

    def do_cover(self, _value: Any) -> None:
        if self.lingering:
            self.lingering = False
            self.moved()

    def do_next(self, _value: Any) -> None:
        if self.seated:
            self.submit("next")

    def do_pause(self, paused: Any) -> None:
        if self.seated and self.table.racing:
            self.submit("pause" if paused else "resume")

    def halt_changed(self) -> None:
        if self.halted and self.seated and not self.shared:  # the class itself stops the tables that it shares
            self._pause_race()

    def _pause_race(self) -> None:
        if self.table.racing and not (self.table.paused or self.table.game.over):
            self.submit("pause")

    def do_settings(self, wanted: Any) -> None:
        if not self.shared:
            if self.seated:
                self._pause_race()
                self.start("play", self._play_on())
            self.draft = dict(self.settings) if wanted else None

    def do_choose(self, change: Any) -> None:
        if self.draft:
            self.draft = settings.changed(self.game_key, self.draft, change)

    def do_deal(self, _value: Any) -> None:
        if not self.shared:
            self._deal({name: value for name, value in (self.draft or self.settings).items() if name != "seed"})

    def do_level(self, level: Any) -> None:
        """Deal at another level, unless a first tap has just done so."""
        chosen = settings.changed(self.game_key, self.settings, ["level", level])
        if not self.shared and level != self.settings["level"]:
            self._deal({name: value for name, value in chosen.items() if name != "seed"})

    def _deal(self, chosen: settings.Settings, setup: Setup | None = None) -> None:
        table = StoredTable.create(setup or settings.setup(self.game_key, chosen))
        self.settings = chosen
        self.keep(self._save, {"table": table.id, "settings": chosen})
        if self.seated:
            self.table.delete()
        self.sit(table)

    @property
    def coach_allowed(self) -> bool:
        """A lesson's opening game has no odds: they would give its answer away, and its deal may be stacked."""
        if self.seated and self.table.setup.opening:
            return False
        return self.owner is None or school().allows_coach(self.owner)

    def do_coaching(self, wanted: Any) -> None:
        self.coaching = bool(wanted)
        self.keep("coaching", self.coaching)

    def do_hint(self, _value: Any) -> None:
        from cardlib.coach.hints import hint

        if self.seated and self.coach_allowed and self.my_move and (moves := self.table.game.moves(self.seat)):
            self.hint = hint(self.in_sight, moves)
            self.say(self.hint[1])

    def do_review(self, _value: Any) -> None:
        finished = self._for_review() if self.seated and self.table.game.over else self.last_game
        if finished:
            self.keep("review", finished)
            self.go_to(address("review"))
