"""`simulate`, and the same work cut into steps for a screen."""

import inspect
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.books import Books
from cardlib.games.bots import YARDSTICKS, Bot, find_bot
from cardlib.games.cards import Deck, one_of, whole
from cardlib.games.color_addict import ColorAddict
from cardlib.games.game import Game, read_seed
from cardlib.lab.common import race
from cardlib.lab.whole_games import books, color_addict, readable
from cardlib.lab.whole_games.batch import Luck
from cardlib.lab.whole_games.runs import Columns, Runs, blank
from cardlib.locale import _, number

MOST_GAMES = 10_000_000
BATCH = 10_000  # games at a step; changing it changes what a seed gives
BATCH_CARDS = 3_200_000  # fewer games at a step where the deck is very large

Progress = Callable[[int, int], object]


def _for_each_seat(setting: Any, name: str, players: int) -> list[Any]:
    if isinstance(setting, str) or not isinstance(setting, Iterable):
        return [setting] * players
    if len(each := list(setting)) != players:
        message = _("{name} takes one value for all, or a list with one for each of the {players} seats, not {n}.")
        raise Refusal(message.format(name=name, players=players, n=len(each)))
    return each


class Experiment:
    """A simulation that advances when asked: call `step()` until it is `done`, and read `runs` at any time.

    It takes the arguments of `simulate`. A smaller `batch` makes each step shorter, and the whole slower.
    """

    def __init__(
        self,
        game: type[Game],
        games: int = 1000,
        seed: int | str | None = None,
        bots: str | Bot | Iterable[str | Bot] | None = None,
        *,
        pace: str | Iterable[str] | None = None,
        batch: int = BATCH,
        **options: Any,
    ) -> None:
        if not (isinstance(game, type) and issubclass(game, ColorAddict | Books)):
            raise Refusal(_("The game to simulate is cardlib.ColorAddict or cardlib.Books, with no brackets after it."))
        self.games, self.seed, self.played = whole(games, "games", 1, MOST_GAMES), read_seed(seed), 0
        self._shuffle = options.pop("shuffle", None)
        if game in (ColorAddict, Books):
            for name in options:
                one_of(name, _("A setting"), [own for own in inspect.signature(game).parameters if own != "seed"])
        self.rules = rules = game(**options, seed=0)  # dealt once, to check the settings and to hold them
        self._options = rules.options
        if "deck" in self._options:
            self._options["deck"] = Deck(self._options["deck"])
        yardstick = find_bot(game, YARDSTICKS[game.key])
        seated = _for_each_seat(yardstick if bots is None else bots, "bots", rules.players)
        self.bots = [find_bot(game, bot) for bot in seated]
        if pace is not None and rules.turn is not None:
            raise Refusal(_("Only the race has a pace: Color Addict at the level experienced."))
        paces = _for_each_seat("steady" if pace is None else pace, "pace", rules.players)
        self.paces = [one_of(each, "pace", list(race.PACES)) for each in paces]
        # A subclass may have rules of its own, which the fast path cannot know.
        self.fast = game in (ColorAddict, Books) and not self._shuffle and all(bot is yardstick for bot in self.bots)
        cards = len(rules.deck) if isinstance(rules, ColorAddict) else sum(self._options["colours"].values()) + 1
        self._batch = min(whole(batch, "batch", 1, BATCH), BATCH_CARDS // cards) if self.fast else 1
        self._columns = blank(rules, self.games)

    @property
    def done(self) -> bool:
        return self.played == self.games

    @property
    def runs(self) -> Runs:
        """The games played so far."""
        columns = {name: column[: self.played] for name, column in self._columns.items()}
        return Runs(self.rules, columns, self.seed, cancelled=not self.done)

    def step(self) -> None:
        if games := min(self._batch, self.games - self.played):
            seed = f"{self.seed}:{self.played}"
            for name, column in (self._play_many(games, Luck(seed)) if self.fast else self._play_one(seed)).items():
                self._columns[name][self.played : self.played + games] = column
            self.played += games

    def _play_many(self, games: int, luck: Luck) -> Columns:
        if isinstance(self.rules, Books):
            return books.rounds(self.rules, games, luck)
        if self.rules.turn is None:
            return color_addict.racing(self.rules, games, luck, self.paces)
        return color_addict.in_turns(self.rules, games, luck)

    def _play_one(self, seed: str) -> Columns:
        game = type(self.rules)(**self._options, seed=None if self._shuffle else seed, shuffle=self._shuffle)
        columns, rng = blank(game, 1), random.Random(f"{seed}:bots")
        if isinstance(game, ColorAddict) and game.turn is None:
            clock = random.Random(f"{seed}:react")
            seconds = readable.racing(game, self.bots, rng, lambda seat: race.reaction_time(self.paces[seat], clock))
            columns["seconds"][0] = seconds
        else:
            readable.in_turns(game, self.bots, rng)
        readable.write(game, columns, 0)
        return columns


@contextmanager
def _reporter(progress: Progress | bool | None, games: int) -> Iterator[Progress]:
    if progress is None and sys.stderr is not None and sys.stderr.isatty():
        progress = True
    if callable(progress) or not progress:
        yield progress or (lambda _played, _games: None)
        return
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would start a thread, which Pyodide cannot

    with Bar(total=games, delay=1, leave=False, miniters=1, unit=" " + _("games")) as bar:
        yield lambda played, _games: bar.update(played - bar.n)


def simulate(
    game: type[Game],
    games: int = 1000,
    seed: int | str | None = None,
    bots: str | Bot | Iterable[str | Bot] | None = None,
    *,
    pace: str | Iterable[str] | None = None,
    progress: Progress | bool | None = None,
    cancel: Callable[[], object] | None = None,
    **options: Any,
) -> Runs:
    """Play many games between bots. `options` are the game's own settings, such as `players`.

    `bots`, and `pace` in the race, are one for all or a list with one for each seat. `progress` is True for a bar,
    which a terminal gets anyway, or a function `(played, games)`. When `cancel()` is true, or on an interrupt, the
    games played so far are returned, with `cancelled` set.
    """
    experiment = Experiment(game, games, seed, bots, pace=pace, **options)
    try:
        with _reporter(progress, experiment.games) as report:
            while not experiment.done:
                experiment.step()
                report(experiment.played, experiment.games)
                if cancel and cancel():
                    break
    except KeyboardInterrupt:
        if not experiment.played:
            raise
        message = _("Stopped. These results are for {played} games, not {games}.")
        print(message.format(played=number(experiment.played), games=number(experiment.games)), file=sys.stderr)
    return experiment.runs
