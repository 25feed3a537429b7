"""Each position's words, its exact answer, and how to try it with real cards."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, ClassVar

from cardlib import odds
from cardlib.art.cards import rank_name
from cardlib.errors import Refusal
from cardlib.games.books import HAND, reward_in_time, reward_round_table
from cardlib.games.cards import RANKS, SUITS, PlayingCard, one_of
from cardlib.lab.question import Gauge, LabQuestion, SideAnswer
from cardlib.lab.settings import MOST_DEALT, LabSettings
from cardlib.locale import _, ngettext
from cardlib.odds.books import needed_for_book, unseen_cards
from cardlib.odds.counting import pattern_steps
from cardlib.odds.results import Chance, Distribution
from cardlib.odds.steals import REWARDS, reward_name
from cardlib.odds.working import Step, Working, result


class BooksPosition(LabQuestion):
    """A question about a position in Books. Its answer is always a chance."""

    name: ClassVar[str]  # the `q` of its link
    answer: Chance
    lit: Sequence[str]  # the cards that are lit in the picture of the deck
    why_lit: str

    def __init__(self, settings: LabSettings, pool: Sequence[Any], size: int) -> None:
        self.settings, self.pool, self._size = settings, pool, size

    @property
    def link(self) -> dict[str, str]:
        return {"q": self.name, **self.settings.texts}

    @property
    def summary(self) -> str:
        return repr(self.answer)

    def working(self) -> Working:
        return self.answer.working()

    @property
    def size(self) -> int:
        return self._size

    def deal(self, rng: Random) -> list[Any]:
        return rng.sample(self.pool, self.size)

    @abstractmethod
    def succeeds(self, case: Any) -> bool:
        """Whether a case answers the question with yes."""

    @property
    def gauges(self) -> list[Gauge]:
        return [Gauge(_("your deals"), self.succeeds, self.answer)]

    @property
    def order_matters(self) -> bool:
        return False

    @property
    def cards_that_count(self) -> int:
        """How many cards of the pool the lit ones are compared with."""
        return len(self.pool)


class HandPattern(BooksPosition):
    """A case is the sizes of a hand's groups, the largest first."""

    name = "pattern"

    def __init__(self, settings: LabSettings) -> None:
        size, by, packs = settings.number("size", HAND, 1, MOST_DEALT), settings.text("by", "rank"), settings.packs
        patterns = odds.hand_patterns(size, packs, by)
        wanted = settings.pattern or patterns.likeliest()
        if sum(wanted) != size:
            raise Refusal(_("The numbers of a pattern must add up to the size of the hand, {n}.", n=size))
        super().__init__(settings, unseen_cards(packs), size)
        self._by, self._patterns, self._wanted = by, patterns, wanted
        values = RANKS if by == "rank" else SUITS
        groups = [[card for card in self.pool if getattr(card, by) == value] for value in values]
        self.answer = Chance(patterns[wanted]).because(lambda: pattern_steps(list(map(len, groups)), wanted, patterns))
        example = [card for group, count in zip(groups, wanted, strict=False) for card in group[:count]]
        self.lit = example if self.answer else []
        self.why_lit = _("The lit cards are those of one hand with this pattern.")

    @property
    def text(self) -> str:
        name = self._patterns.label(self._wanted)
        if self._by == "rank":
            return _("Sort a hand by rank. What is the chance that its groups have the sizes {pattern}?", pattern=name)
        return _("Sort a hand by suit. What is the chance that its groups have the sizes {pattern}?", pattern=name)

    @property
    def distribution(self) -> Distribution:
        return self._patterns

    def measure(self, cards: Sequence[PlayingCard]) -> tuple[int, ...]:
        groups = Counter([getattr(card, self._by) for card in cards])
        return tuple(sorted(groups.values(), reverse=True))

    def succeeds(self, case: tuple[int, ...]) -> bool:
        return case == self._wanted


class _Drawing(BooksPosition):
    """Draws from the pile, in which an ace is discarded and replaced."""

    def __init__(self, settings: LabSettings) -> None:
        self._hand, self._seen = settings.playing_hand("mine"), settings.playing_hand("seen")
        packs, draws = settings.packs, settings.number("draws", 1, 1, MOST_DEALT)
        super().__init__(settings, unseen_cards(packs, self._hand, self._seen), draws)
        self._aces = [card for card in self.pool if card.rank == "A"]

    def deal(self, rng: Random) -> list[PlayingCard]:
        cards = rng.sample(self.pool, self.size + len(self._aces))
        kept = [place for place, card in enumerate(cards) if card.rank != "A"]
        return cards[: kept[self.size - 1] + 1]

    def succeeds(self, case: int) -> bool:
        return bool(case)

    @property
    def order_matters(self) -> bool:
        return bool(self._aces)


class AceTurn(_Drawing):
    """A case is the number of turns in which an ace was drawn."""

    name = "ace"

    def __init__(self, settings: LabSettings) -> None:
        super().__init__(settings)
        self._turns = odds.ace_turns(self._hand, self.size, settings.packs, self._seen)
        if self.size > 1:
            self.answer = self._turns.at_least(1)
        else:
            self.answer = odds.ace_turn(self._hand, settings.packs, self._seen)
        self.lit = self._aces
        self.why_lit = _("A lit card gives an ace turn: you discard it and draw again.")

    @property
    def text(self) -> str:
        return ngettext(
            "What is the chance of an ace turn in {n} draw from the pile?",
            "What is the chance of an ace turn in {n} draws from the pile?",
            self.size,
        )

    @property
    def distribution(self) -> Distribution | None:
        return self._turns if self.size > 1 else None

    def measure(self, cards: Sequence[PlayingCard]) -> int:
        return sum(1 for card, after in pairwise(cards) if card.rank == "A" and after.rank != "A")


class CompleteBook(_Drawing):
    """A case is whether the draws complete a book."""

    name = "book"

    def __init__(self, settings: LabSettings) -> None:
        super().__init__(settings)
        self._rank = settings.text("rank").upper() or None
        self._needed = needed_for_book(self._hand, self._rank)
        self.answer = odds.complete_book(self._hand, self.size, settings.packs, self._seen, rank=self._rank)
        left = Counter(card.rank for card in self.pool)
        near = {rank: need for rank, need in self._needed.items() if need <= min(self.size, left[rank])}
        self.lit = [card for card in self.pool if card.rank in near and near[card.rank] == min(near.values())]
        self.why_lit = _("The lit cards are your quickest way to a book. Aces are replaced, so they do not count.")

    @property
    def text(self) -> str:
        text = ngettext(
            "What is the chance of completing a book in {n} draw from the pile?",
            "What is the chance of completing a book within {n} draws from the pile?",
            self.size,
        )
        if self._rank:
            text += " " + _("Only this rank counts: {rank}.", rank=rank_name(self._rank))
        return text

    def measure(self, cards: Sequence[PlayingCard]) -> bool:
        drawn = [card.rank for card in cards]
        return any(drawn.count(rank) >= self._needed[rank] for rank in set(drawn) & self._needed.keys())

    @property
    def cards_that_count(self) -> int:
        return len(self.pool) - len(self._aces)


class Steal(BooksPosition):
    """A case is the reward that the next colour card earns."""

    name = "steal"

    def __init__(self, settings: LabSettings) -> None:
        colours, showing = settings.colour_cards, settings.showing
        if settings.sequence == "table":
            seat, covered = settings.seat, settings.colours("covered")
            gone = [*filter(None, showing), *covered]
            self._rewards = odds.steal(showing, seat, covered, colours=colours)
            self._pays = {colour: reward_round_table(showing, seat, colour) for colour in colours}
        else:
            gone = settings.colours("turned")
            self._rewards = odds.steal_in_time(gone, colours=colours)
            self._pays = {colour: reward_in_time(gone, colour) for colour in colours}
        super().__init__(settings, list((Counter(colours) - Counter(gone)).elements()), size=1)
        self._choice = one_of(settings.text("reward", "any"), "reward", ("any", *map(str, REWARDS)))
        self._wanted = [reward for reward in REWARDS if str(reward) == self._choice] or REWARDS[1:]
        self.answer = Chance(sum(self._rewards[reward] for reward in self._wanted)).because(self._explain)
        self._stolen = odds.expected_steal(self._rewards, settings.opponents)
        self.lit = [colour for colour in colours if self.succeeds(self._pays[colour])]
        self.why_lit = _("The lit cards would do it.")

    def _explain(self) -> list[Step]:
        paying = [str(self._rewards[reward]) for reward in self._wanted if self._rewards[reward]]
        added = result(self.answer)
        if len(paying) > 1:
            added = f"{' + '.join(paying)} = {added}"
        return [*self._rewards.working(), Step(_("So the chance is:"), added)]

    @property
    def text(self) -> str:
        if self._choice == "any":
            return _("You turn your next colour card. What is the chance that it earns a steal?")
        reward = reward_name(self._wanted[0])
        return _("You turn your next colour card. What is the chance of this reward: {it}?", it=reward)

    @property
    def distribution(self) -> Distribution:
        return self._rewards

    @property
    def side_answers(self) -> list[SideAnswer]:
        text = _("Books stolen on average: {mean}.", mean=repr(self._stolen))
        return [SideAnswer("expected_books", text, self._stolen)]

    def measure(self, cards: Sequence[str]) -> Any:
        return self._pays[cards[0]]

    def succeeds(self, case: Any) -> bool:
        return case in self._wanted
