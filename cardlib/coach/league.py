"""A league of bots. All meet on the same deals and take every seat in turn, so the cards favour nobody."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from statistics import fmean
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.bots import BOTS, Bot, find_bot
from cardlib.games.cards import whole
from cardlib.games.game import Game
from cardlib.locale import _
from cardlib.simulation.intervals import Estimate, mean, proportion

FEWEST_DEALS = 20  # with fewer, the intervals cannot be trusted
MOST_DEALS = 10_000
MOST_BOTS = 8


def play_round(game: type[Game], bots: Sequence[Bot], seed: str, **options: Any) -> list[float]:
    """Play one deal once with each bot in each seat. Gives each bot's share of the wins; a tie splits one."""
    from cardlib.lab.whole_games.readable import in_turns

    n, wins = len(bots), [0.0] * len(bots)
    for shift in range(n):
        seated = [(seat + shift) % n for seat in range(n)]
        played = game(players=n, seed=seed, **options)
        in_turns(played, [bots[bot] for bot in seated], random.Random(f"{seed}:bots"))
        for seat in played.winners:
            wins[seated[seat]] += 1 / len(played.winners) / n
    return wins


def share(by_deal: Sequence[float]) -> Estimate:
    """A share of wins. Games on one deal are not independent, so the deals are the trials."""
    found = mean(by_deal)
    if len(set(by_deal)) == 1:  # no spread has shown yet, which does not prove that there is none
        unseen = proportion(0, len(by_deal)).high
        return replace(found, low=found.value * (1 - unseen), high=found.value + (1 - found.value) * unseen)
    return replace(found, low=max(found.low, 0), high=min(found.high, 1))


@dataclass(frozen=True)
class Lead:
    ahead: str
    behind: str
    gap: Estimate  # measured deal by deal, so that the luck they shared cancels out

    @property
    def could_be_luck(self) -> bool:
        return self.gap.trials < FEWEST_DEALS or self.gap.low <= 1e-9


class League:
    """Every group of `players` bots plays every deal. `bots` maps names to functions or to built-in bots' names."""

    def __init__(
        self, game: type[Game], bots: Mapping[str, str | Bot], players: int = 2, seed: int | str = 1, **options: Any
    ) -> None:
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise Refusal(_("The game to simulate is cardlib.ColorAddict or cardlib.Books, with no brackets after it."))
        if game(players=players, seed=0, **options).turn is None:
            raise Refusal(_("A league is played in turns: in the race, speed would decide."))
        if not players <= len(bots) <= MOST_BOTS:
            raise Refusal(_("This league needs from {least} to {most} bots.", least=players, most=MOST_BOTS))
        self.game, self.players, self.seed, self.options = game, players, seed, options
        self._rules = repr(options)  # once, since a deck makes it long
        self.bots = {name: find_bot(game, bot) for name, bot in bots.items()}
        self.tables = list(combinations(self.bots, players))
        self.by_deal: dict[str, list[float]] = {name: [] for name in self.bots}
        self.settled: dict[tuple[Any, ...], list[float]] = {}  # built-in bots' results, which leagues may share

    @property
    def deals(self) -> int:
        return len(next(iter(self.by_deal.values())))

    @property
    def games_each(self) -> int:
        return self.deals * len(self.tables) * self.players**2 // len(self.bots)

    def steps(self, deals: int) -> Iterator[None]:
        """Play on until there are so many deals, pausing after each table. A deal counts once it is complete."""
        while self.deals < whole(deals, "deals", 1, MOST_DEALS):
            shares: dict[str, list[float]] = {name: [] for name in self.bots}
            for table in self.tables:
                names = table[::-1] if self.deals % 2 else table  # so that nobody always follows the same bot
                for name, won in zip(names, self._round([self.bots[name] for name in names]), strict=True):
                    shares[name].append(won)
                yield
            for name, won_here in shares.items():
                self.by_deal[name].append(fmean(won_here))

    def _round(self, bots: list[Bot]) -> list[float]:
        seed = f"{self.seed}:{self.deals}"
        key = (self.game, self._rules, seed, *map(id, bots))
        wins = self.settled.get(key) or play_round(self.game, bots, seed, **self.options)
        if set(map(id, bots)) <= set(map(id, BOTS[self.game.key].values())):
            self.settled[key] = wins
        return wins

    def play(self, deals: int) -> "League":
        for _step in self.steps(deals):
            pass
        return self

    def standings(self) -> dict[str, Estimate]:
        """Each bot's share of wins, best first."""
        shares = {name: share(results) for name, results in self.by_deal.items()}
        return dict(sorted(shares.items(), key=lambda item: -item[1].value))

    def lead(self, ahead: str, behind: str) -> Lead:
        return Lead(ahead, behind, mean(a - b for a, b in zip(self.by_deal[ahead], self.by_deal[behind], strict=True)))

    def leads(self) -> list[Lead]:
        """Each bot's lead over the next in the table."""
        return [self.lead(*pair) for pair in pairwise(self.standings())]
