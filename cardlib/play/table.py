"""A table: who plays a match, and what a log of timed entries makes of it.

Everything here follows from the setup and the log, the bots' moves and their timing included. So every screen
that reads the same log agrees, and any of them can write the next bot move: the same move has the same key.
"""

import random
from dataclasses import asdict, dataclass, field
from typing import Any

from cardlib.errors import IllegalMove, Refusal
from cardlib.games.bots import YARDSTICKS, find_bot
from cardlib.games.cards import JOKER, ColourCard, one_of
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import Game, read_seed
from cardlib.games.match import Match
from cardlib.games.records import GAMES
from cardlib.lab.common import race
from cardlib.locale import _
from cardlib.play.stacking import stacked_shuffle

THINKING = {"slow": 2.4, "steady": 1.3, "quick": 0.35}  # seconds before a bot moves, where there are turns
QUICK = 8  # cards for each player, in a quick deal of Color Addict
WORTH_READING = {"aces", "book", "run", "primaries", "steal", "deadlock"}  # each makes the next bot wait longer


@dataclass(frozen=True)
class Setup:
    """The rules, the players and the seed."""

    game: str
    options: dict[str, Any]  # for the game, without `players`
    bots: list[str | None]  # for each player, a bot's name, or None for a person
    names: list[str] = field(default_factory=list)  # where empty, the screen makes names up
    pace: str = "steady"
    rounds: int | None = 1
    target: int | None = None
    seed: int | str = field(default_factory=lambda: read_seed(None))
    calling: bool = False  # its players start by calling the odds
    # A lesson's opening game, as `openings.Opening` sets it:
    stacked: str | None = None
    turns: int | None = None  # for each player
    lesson: int | None = None
    opening: str | None = None

    def as_data(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Entry:
    """One line of the log."""

    key: str  # two entries with one key count once
    player: int
    action: str  # a move, or "next" (round), "pause", "resume", "leave" (a bot stands in) or "return"
    saw: int  # the table's `step` on the player's screen
    at: float  # seconds since the epoch


def _standing(game: Game) -> list[int]:
    """The scores of a game that is stopped: a point a book, or a point for the fewest cards."""
    view = game.view(0)
    if isinstance(game, ColorAddict):
        left = [hand + pile for hand, pile in zip(view.hand_sizes, view.pile_sizes, strict=True)]
        return [int(cards == min(left)) for cards in left]
    return [len(books) for books in view.books]


class Table:
    def __init__(self, setup: Setup) -> None:
        one_of(setup.pace, "pace", list(race.PACES))
        kind = GAMES[one_of(setup.game, "game", list(GAMES))]
        self.setup, self.bots = setup, list(setup.bots)
        for bot in filter(None, self.bots):
            find_bot(kind, bot)
        self.match = Match(
            kind,
            rounds=setup.rounds,
            target=setup.target,
            seed=setup.seed,
            shuffle=stacked_shuffle(setup.stacked, len(self.bots), setup.seed) if setup.stacked else None,
            players=len(self.bots),
            **setup.options,
        )
        self.entries = 0  # how many were judged
        self.step = 0  # how many changed the cards
        self.latest = 0.0  # the latest time on any of them
        self._begin()

    def _begin(self) -> None:
        self.paused = self.racing  # a race waits for its start
        self.moved_at = 0.0
        self.locked_until = [0.0] * len(self.bots)
        self._looking_since = [(self.step, 0.0)] * len(self.bots)
        self._tops: dict[int, ColourCard] = {}
        self._reading = 0
        self._turns_taken = 0
        self.made_by_bots: list[int] = []  # places in this game's history
        self.caused_by_bots: set[int] = set()  # places in its events

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def racing(self) -> bool:
        return isinstance(self.game, ColorAddict) and self.game.level == "experienced"

    @property
    def people(self) -> list[int]:
        return [player for player, bot in enumerate(self.bots) if bot is None]

    def can_act(self, player: int) -> bool:
        return bool(self.game.moves(self.match.seat_of(player)))

    def judge(self, entry: Entry) -> str:
        """Apply the log's next entry. The verdict is "stands", "late", "miss", "locked" or "void"."""
        self.entries += 1
        self.latest = max(self.latest, entry.at)
        if entry.action in ("pause", "resume"):
            self.paused = entry.action == "pause"
            self._restart_clocks(entry.at)
        elif entry.action in ("leave", "return"):
            self.bots[entry.player] = YARDSTICKS[self.game.key] if entry.action == "leave" else None
        elif entry.action == "next":
            if not self.game.over or self.match.over:
                return "void"
            self.match.next_round()
            self.step += 1
            self._begin()
            self._restart_clocks(entry.at)
        else:
            return self._judge_move(entry)
        return "stands"

    def _judge_move(self, entry: Entry) -> str:
        game, seat = self.game, self.match.seat_of(entry.player)
        if self.paused or game.over or (not self.racing and entry.saw != self.step):
            return "void"
        if entry.at < self.locked_until[entry.player]:
            return "locked"
        if isinstance(game, ColorAddict):
            self._tops[self.step] = game.to_match
        told = len(game.view(seat).events)
        try:
            game.play(entry.action, seat)
        except IllegalMove:
            return self._judge_misplay(entry, seat)
        self._turns_taken += game.turn != seat
        if self.setup.turns and self._turns_taken == self.setup.turns * game.players and not game.over:
            game.call_time(_standing(game))
        news = [event.kind for event in game.view(seat).events[told:]]
        self.step += 1
        if entry.key.startswith("bot:"):
            self.made_by_bots.append(len(game.history) - 1)
            self.caused_by_bots.update(range(told, told + len(news)))
        self.moved_at, self._reading = entry.at, sum(kind in WORTH_READING for kind in news)
        self._looking_since[entry.player] = (self.step, entry.at)
        if {"play", "deadlock"} & set(news):
            self._restart_clocks(entry.at)
        return "stands"

    def _judge_misplay(self, entry: Entry, seat: int) -> str:
        """Ruling 5: a card that fitted the top its player saw goes back; any other costs a second."""
        game = self.game
        if not (self.racing and isinstance(game, ColorAddict) and entry.saw in self._tops):
            return "void"
        try:
            move = game.read_move(entry.action)
        except Refusal:
            return "void"
        card = ColourCard(move.target) if move.kind == "play" else JOKER
        if card.is_joker or card not in game.hands[seat]:
            return "void"
        if card.fits(self._tops[entry.saw]):
            return "late"
        self.locked_until[entry.player] = entry.at + race.LOCKOUT
        return "miss"

    def _restart_clocks(self, now: float) -> None:
        self.moved_at = now
        self._looking_since = [(self.step, now)] * len(self.bots)

    @property
    def _shared_race(self) -> bool:
        return self.racing and len(self.people) > 1 and not self.paused and not self.game.over

    def prompts(self, now: float) -> bool:
        """Whether people who share a race have kept it waiting long enough to be told who can act."""
        return self._shared_race and now >= self.moved_at + race.PROMPT_AFTER

    def due(self) -> tuple[float, int] | None:
        """When the table will next move by itself, and for which player."""
        if self.paused or self.game.over:
            return None
        times = []
        for player in filter(self.can_act, range(len(self.bots))):
            if self.bots[player] is None:
                if self._shared_race:
                    times.append((self.moved_at + race.MOVE_AFTER, player))
            elif self.racing:
                step, since = self._looking_since[player]
                rng = random.Random(f"{self.setup.seed}:react:{step}:{player}")
                times.append((max(since + race.reaction_time(self.setup.pace, rng), self.locked_until[player]), player))
            else:
                times.append((self.moved_at + THINKING[self.setup.pace] * (1 + min(self._reading, 2)), player))
        return min(times, default=None)

    def automatic(self, player: int, now: float) -> Entry:
        """The move that the table makes for a player."""
        seat = self.match.seat_of(player)
        if not self.can_act(player):
            raise IllegalMove(_("It is not your turn."))
        bot = find_bot(self.game, self.bots[player] or YARDSTICKS[self.game.key])
        move = bot(self.game.view(seat), self.game.moves(seat), random.Random(f"{self.setup.seed}:bot:{self.step}"))
        return Entry(f"bot:{self.entries}", player, str(move), self.step, now)
