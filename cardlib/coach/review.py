"""What a finished game looked like from one seat: its chances, its choices and its luck.

A chance here is the share of the win that the seat can expect if the yardstick bots play on for everybody.
"""

from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import hypot, inf, sqrt
from random import Random
from statistics import NormalDist

import numpy as np

from cardlib.coach.playouts import playouts
from cardlib.games.books import BooksView
from cardlib.games.bots import books, color_addict
from cardlib.games.bots.color_addict import card_and_top
from cardlib.games.bots.yardsticks import collector
from cardlib.games.cards import JOKER, PlayingCard
from cardlib.games.color_addict import ColorAddictView
from cardlib.games.game import Game, Move
from cardlib.games.records import rewound
from cardlib.lab.whole_games.runs import Array
from cardlib.simulation.intervals import Estimate, Z, proportion

View = ColorAddictView | BooksView

DECISIONS = 3
SHORTLIST = 8
GLANCE, SURVEY, SIFTING, VERDICT = 200, 800, 2000, 10_000  # playouts of each move, at each stage
AT_ONCE = 5000  # playouts between two pauses
Z_TOGETHER = NormalDist().inv_cdf(1 - 0.025 / DECISIONS)  # all three margins hold together 95 times in 100


def _effect(move: Move) -> object:
    """What is the same for moves that differ only in looks: two sevens, or RED in blue and BLUE in red."""
    if move.kind == "play":
        return card_and_top(move)[0].colours
    return PlayingCard(move.target).rank if move.kind == "discard" else move


def habits(view: View, moves: list[Move]) -> Array:
    """How often the yardstick bot would make each of these moves, which all differ in effect."""
    weights: Counter[object] = Counter()
    if isinstance(view, ColorAddictView):
        weights.update(card.colours for card in view.hand)
        weights.update(dict.fromkeys(("draw", "pass"), 1))
        weights.update({f"joker {colour}": view.hand.count(JOKER) / len(view.colours) for colour in view.colours})
    elif view.phase == "discard":
        worth = {rank: n * (rank != "A") for rank, n in Counter(card.rank for card in view.hand).items()}
        weights.update(rank for rank in worth if worth[rank] == min(worth.values()))
    else:
        weights[collector(view, sorted(moves), Random(0))] = 1  # it leaves nothing to chance in these phases
    shares: Array = np.array([weights[_effect(move)] for move in moves], float)
    shares /= shares.sum()
    return shares


@dataclass
class Position:
    step: int  # moves made so far
    view: View
    moves: list[Move]  # the one played comes first; none at the deal
    wins: Array = field(default_factory=lambda: np.empty((0, 0)))  # move x playout
    retested: dict[Move, float] = field(default_factory=dict)  # the chance after a move, from many more playouts

    @cached_property
    def expert_agrees(self) -> bool:
        """Whether the expert would have made the move that was played, as it would any move that a hint gives."""
        expert = books.expert if isinstance(self.view, BooksView) else color_addict.expert
        return self.moves[0] in expert.best(self.view, self.moves)

    @property
    def usual(self) -> Array:
        """Each playout's result with the yardstick's choice."""
        results: Array = habits(self.view, self.moves) @ self.wins if self.moves else self.wins[0]
        return results

    @property
    def chance(self) -> Estimate:
        """Wilson's interval is a little wide for shared wins, and never too narrow."""
        means, times = self.wins.mean(axis=1), self.wins.shape[1]
        means = np.array(
            [self.retested.get(move, mean) for move, mean in zip(self.moves or [Move()], means, strict=True)]
        )
        value = min(float(habits(self.view, self.moves) @ means if self.moves else means[0]), 1)
        rough = proportion(round(value * times), times)
        return Estimate(value, rough.low, rough.high, times)


@dataclass(frozen=True)
class Amount:
    """An estimated change in the chance of winning."""

    value: float
    margin: float

    @property
    def clear(self) -> bool:
        """Whether it stands out from the noise of the playouts."""
        return abs(self.value) > self.margin


@dataclass(frozen=True)
class Decision:
    step: int
    played: Move
    other: Move  # the best of the rest
    chances: tuple[float, float]  # after each of the two
    gain: Amount  # of the move played over the other
    expert_agrees: bool = False  # with the move played

    @property
    def weight(self) -> float:
        """A mistake teaches more than a trap avoided, so it counts double. The expert's move is no mistake."""
        if self.expert_agrees:
            return self.gain.value / 2
        return max(-self.gain.value, self.gain.value / 2)


def _amount(differences: Array, z: float = Z) -> Amount:
    n = len(differences)
    return Amount(float(differences.mean()), z * sqrt(differences.var() / (n - 1)))


def _decision(step: int, moves: list[Move], wins: Array) -> Decision:
    means = wins.mean(axis=1)
    other = 1 + int(means[1:].argmax())
    gain = _amount(wins[0] - wins[other], Z_TOGETHER)
    margin = max(gain.margin, Z_TOGETHER**2 / wins.shape[1])  # a handful of differing playouts proves nothing
    return Decision(step, moves[0], moves[other], (float(means[0]), float(means[other])), Amount(gain.value, margin))


def _decision_at(position: Position, moves: list[Move], wins: Array) -> Decision:
    return replace(_decision(position.step, moves, wins), expert_agrees=position.expert_agrees)


def _weightiest(decisions: Iterable[Decision], most: int) -> list[Decision]:
    return sorted(decisions, key=lambda decision: (-decision.weight, decision.step))[:most]


class Analysis:
    """Go through `steps()` to do the work; the results fill in as it goes. `effort` multiplies the playouts.

    The moves at the places `stood_in` were a bot's, and are not judged as the seat's choices.
    """

    def __init__(
        self, game: Game, seat: int, effort: float = 1, seed: str = "review", stood_in: Collection[int] = ()
    ) -> None:
        self.game, self.seat, self.effort, self.seed = game, seat, effort, seed
        again = rewound(game.record(), 0)
        self.deal = Position(0, again.view(seat), [])
        self.positions: list[Position] = []
        for step, (mover, played) in enumerate(game.history):
            if mover == seat and step not in stood_in:
                others = {_effect(move): move for move in again.moves(seat) if _effect(move) != _effect(played)}
                self.positions.append(Position(step, again.view(seat), [played, *others.values()]))
            again.play(played, mover)
        if self.positions and self.positions[0].step == 0:
            self.deal = self.positions[0]
        self.result = (seat in game.winners) / len(game.winners) if game.over else None
        self.decisions: list[Decision] = []
        self.candidates: list[Decision] = []  # for `decisions`, as far as can be told yet
        self.focus = 0  # the step that is being looked at, which is worked on first
        self.progress, self.done = 0.0, False
        self._rules = again

    def _play_out(self, position: Position, moves: list[Move], times: int, stage: str) -> Generator[None, None, Array]:
        """Seeded by the position and the stage, so that the order of work changes no result."""
        left, parts = max(round(times * self.effort), 2), []
        while left:
            some = min(left, AT_ONCE // max(len(moves), 1))
            seed = f"{self.seed}:{stage}:{position.step}:{left}"
            parts.append(playouts(self._rules, position.view, moves, some, seed).astype(np.float32))
            left -= some
            yield
        return np.hstack(parts)

    def _in_order(self) -> Iterator[Position]:
        """The position in focus, whenever it changes; else the furthest from any done, to fill the chart evenly."""
        everywhere = {position.step: position for position in (self.deal, *self.positions)}
        gaps = dict.fromkeys(everywhere, inf)  # from each step that is left to the nearest one done
        while gaps:
            shown = max(step for step in everywhere if step <= self.focus)
            done = shown if shown in gaps else max(gaps, key=gaps.__getitem__)
            gaps = {step: min(gap, abs(step - done)) for step, gap in gaps.items() if step != done}
            yield everywhere[done]

    def steps(self) -> Iterator[None]:
        positions = {position.step: position for position in (self.deal, *self.positions)}
        rough: dict[int, Decision] = {}
        for stage, times, share in (("glance", GLANCE, 0.25), ("survey", SURVEY, 0.45)):
            for position in self._in_order():
                wins = yield from self._play_out(position, position.moves, times, stage)
                position.wins = np.hstack([position.wins, wins]) if position.wins.size else wins
                if len(position.moves) > 1:
                    rough[position.step] = _decision_at(position, position.moves, position.wins)
                    self.candidates = _weightiest(rough.values(), DECISIONS)
                self.progress += share / len(positions)
        found = list(rough.values())
        # The largest of many noisy gaps is too large, so each stage starts again with playouts of its own.
        for stage, keep, times in (("sifting", SHORTLIST, SIFTING), ("verdict", DECISIONS, VERDICT)):
            kept, found = _weightiest(found, keep), []
            self.candidates = kept[:DECISIONS]
            for decision in kept:
                pair = [decision.played, decision.other]
                wins = yield from self._play_out(positions[decision.step], pair, times, stage)
                found.append(_decision_at(positions[decision.step], pair, wins))
                self.progress += 0.15 / len(kept)
        self.decisions = _weightiest(found, DECISIONS)
        for decision in self.decisions:
            position = positions[decision.step]
            position.retested = dict(zip((decision.played, decision.other), decision.chances, strict=True))
        self.progress, self.done = 1.0, True

    def run(self) -> "Analysis":
        for _step in self.steps():
            pass
        return self

    def chances(self) -> dict[int, Estimate]:
        """The chance of winning at the deal and before each of the seat's moves, as far as it is known yet."""
        return {position.step: position.chance for position in (self.deal, *self.positions) if position.wins.size}

    def choices(self) -> Amount:
        """What the seat's moves added, each compared with what the yardstick would have done there.

        The playouts do not follow the expert's plan, so the moves that it would have made never add up to a loss.
        """
        experts, others, margins = 0.0, 0.0, []
        for position in self.positions:
            gain = _amount(position.wins[0] - position.usual)
            margins.append(gain.margin)
            if position.expert_agrees:
                experts += gain.value
            else:
                others += gain.value
        return Amount(max(experts, 0) + others, hypot(*margins))

    @property
    def played_as_the_expert(self) -> bool:
        """Whether the seat had choices to make, and made the expert's every time."""
        chosen = [position for position in self.positions if len(position.moves) > 1]
        return bool(chosen) and all(position.expert_agrees for position in chosen)

    def luck(self) -> Amount | None:
        """The rest of the way from the deal to the result: the cards that came, and what the others did."""
        if self.result is None:
            return None
        start, choices = self.deal.chance, self.choices()
        return Amount(self.result - start.value - choices.value, hypot(start.margin, choices.margin))
