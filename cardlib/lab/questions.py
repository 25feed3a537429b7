"""The named questions of `cardlib odds` and of short links: each has its words, its answer and a way to try it.

Those that need a game's own rules are worked out here. The others are sentences.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from cardlib import odds
from cardlib.art.cards import rank_name
from cardlib.errors import Refusal
from cardlib.games.books import HAND, reward_in_time, reward_round_table
from cardlib.games.cards import RANKS, SUITS, Deck, PlayingCard, one_of
from cardlib.lab.sentences.examples import from_short
from cardlib.lab.sentences.model import BOOKS
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import MOST_DEALT, LabSettings
from cardlib.lab.trials import Gauge
from cardlib.locale import _, ngettext
from cardlib.odds.books import needed_for_book, unseen_cards
from cardlib.odds.color_addict import read_top, way_names
from cardlib.odds.counting import pattern_steps
from cardlib.odds.results import Average, Chance, Distribution
from cardlib.odds.steals import REWARDS, reward_name
from cardlib.odds.working import Step, Working, result


@dataclass(frozen=True)
class Question:
    text: str
    answer: Chance
    pool: Sequence[Any]  # the cards to deal from
    size: int  # how many to deal
    measure: Callable[[list[Any]], Any]  # what came of the cards dealt, by the rules and not by any formula
    succeeds: Callable[[Any], object]  # whether that outcome answers "yes"
    lit: Sequence[str]
    why_lit: str
    distribution: Distribution | None = None  # of the outcomes
    ways: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the cards that fit, by each way's name
    stolen: Average | None = None
    spare_aces: int = 0  # those in the pool, where a drawn ace is replaced
    can_deal = True

    @property
    def summary(self) -> str:
        return repr(self.answer)

    def working(self) -> Working:
        return self.answer.working()

    @property
    def gauges(self) -> list[Gauge]:
        return [Gauge(_("your deals"), lambda outcome: bool(self.succeeds(outcome)), self.answer)]

    def deal(self, rng: Random) -> list[Any]:
        """The cards turned from the top of the freshly shuffled pool."""
        cards = rng.sample(self.pool, self.size + self.spare_aces)
        if not self.spare_aces:
            return cards
        kept = [place for place, card in enumerate(cards) if card.rank != "A"]
        return cards[: kept[self.size - 1] + 1]


Asked = Question | Solved  # both can be read out, answered and tried by dealing


def _sentence(kind: str, position: LabSettings) -> Question:
    """A question that is a sentence with one condition, with the distribution of what that condition counts."""
    sentence = from_short(kind, position)
    (condition,), solved = sentence.event, Solved(sentence)
    if not isinstance(solved.answer, Chance):
        raise Refusal(solved.problem)
    counting = Solved(replace(sentence, ask="many", event=(), count=condition.kind or BOOKS))
    (count,), fits = counting.features, kind in ("fits", "follow", "dealt")
    lit = [
        card for card in sentence.left if (condition.kind.holds(card) == fits if condition.kind else card.rank != "A")
    ]
    ways = {}
    if kind == "fits":
        found = odds.ways(position.top, unseen=solved.pool)
        ways = {name: found[way] for way, name in way_names(read_top(position.top)[1]).items() if found[way]}
    return Question(
        solved.text,
        solved.answer,
        solved.pool,
        sentence.size,
        count,
        lambda found: bool(found) == fits,
        lit,
        "",
        counting.distribution if sentence.size > 1 or kind == "dealt" else None,
        ways,
    )


def _pattern(_kind: str, position: LabSettings) -> Question:
    size, by, packs = position.number("size", HAND, 1, MOST_DEALT), position.text("by", "rank"), position.packs
    patterns = odds.hand_patterns(size, packs, by)
    wanted = position.pattern or patterns.likeliest()
    if sum(wanted) != size:
        raise Refusal(_("The numbers of a pattern must add up to the size of the hand, {n}.", n=size))
    pool, name = unseen_cards(packs), patterns.label(wanted)
    groups = [[card for card in pool if getattr(card, by) == group] for group in (RANKS if by == "rank" else SUITS)]
    example = [card for group, count in zip(groups, wanted, strict=False) for card in group[:count]]
    return Question(
        _("Sort a hand by rank. What is the chance that its groups have the sizes {pattern}?", pattern=name)
        if by == "rank"
        else _("Sort a hand by suit. What is the chance that its groups have the sizes {pattern}?", pattern=name),
        Chance(patterns[wanted]).because(lambda: pattern_steps(list(map(len, groups)), wanted, patterns)),
        pool,
        size,
        lambda cards: tuple(sorted(Counter([getattr(card, by) for card in cards]).values(), reverse=True)),
        lambda pattern: pattern == wanted,
        example if patterns[wanted] else [],
        _("The lit cards are those of one hand with this pattern."),
        patterns,
    )


def _drawing(kind: str, position: LabSettings) -> Question:
    hand, seen, packs = position.playing_hand("mine"), position.playing_hand("seen"), position.packs
    draws, pool = position.number("draws", 1, 1, MOST_DEALT), unseen_cards(packs, hand, seen)
    aces = [card for card in pool if card.rank == "A"]
    if kind == "ace":
        turns = odds.ace_turns(hand, draws, packs, seen)
        return Question(
            ngettext(
                "What is the chance of an ace turn in {n} draw from the pile?",
                "What is the chance of an ace turn in {n} draws from the pile?",
                draws,
            ),
            turns.at_least(1) if draws > 1 else odds.ace_turn(hand, packs, seen),
            pool,
            draws,
            lambda cards: sum(card.rank == "A" != after.rank for card, after in pairwise(cards)),
            bool,
            aces,
            _("A lit card gives an ace turn: you discard it and draw again."),
            turns if draws > 1 else None,
            spare_aces=len(aces),
        )
    rank = position.text("rank").upper() or None
    needed, left = needed_for_book(hand, rank), Counter(card.rank for card in pool)
    near = {rank: need for rank, need in needed.items() if need <= min(draws, left[rank])}
    text = ngettext(
        "What is the chance of completing a book in {n} draw from the pile?",
        "What is the chance of completing a book within {n} draws from the pile?",
        draws,
    )

    def completes(cards: list[PlayingCard]) -> bool:
        drawn = [card.rank for card in cards]
        return any(drawn.count(rank) >= needed[rank] for rank in set(drawn) & needed.keys())

    return Question(
        text + (" " + _("Only this rank counts: {rank}.", rank=rank_name(rank)) if rank else ""),
        odds.complete_book(hand, draws, packs, seen, rank=rank),
        pool,
        draws,
        completes,
        bool,
        [card for card in pool if card.rank in near and near[card.rank] == min(near.values())],
        _("The lit cards are your quickest way to a book. Aces are replaced, so they do not count."),
        spare_aces=len(aces),
    )


def _steal(_kind: str, position: LabSettings) -> Question:
    colours, showing = position.colour_cards, position.showing
    if round_table := position.sequence == "table":
        seat, covered = position.seat, position.colours("covered")
        rewards, gone = odds.steal(showing, seat, covered, colours=colours), [*filter(None, showing), *covered]
    else:
        gone = position.colours("turned")
        rewards = odds.steal_in_time(gone, colours=colours)
    pays = {c: reward_round_table(showing, seat, c) if round_table else reward_in_time(gone, c) for c in colours}
    choice = one_of(position.text("reward", "any"), "reward", ("any", *map(str, REWARDS)))
    wanted = [reward for reward in REWARDS if str(reward) == choice] or REWARDS[1:]
    answer = Chance(sum(rewards[reward] for reward in wanted))

    def explain() -> list[Step]:
        paying = [str(rewards[reward]) for reward in wanted if rewards[reward]]
        added = (" + ".join(paying) + " = ") * (len(paying) > 1) + result(answer)
        return [*rewards.working(), Step(_("So the chance is:"), added)]

    return Question(
        _("You turn your next colour card. What is the chance that it earns a steal?")
        if choice == "any"
        else _("You turn your next colour card. What is the chance of this reward: {it}?", it=reward_name(wanted[0])),
        answer.because(explain),
        list((Counter(colours) - Counter(gone)).elements()),
        1,
        lambda cards: pays[cards[0]],
        lambda reward: reward in wanted,
        [colour for colour in colours if pays[colour] in wanted],
        _("The lit cards would do it."),
        rewards,
        stolen=odds.expected_steal(rewards, position.opponents),
    )


class Kind(NamedTuple):
    family: str  # the kinds of a family share their settings
    names: tuple[str, ...]
    ask: Callable[[str, LabSettings], Question]


_DECK = ("mine", "seen", "level", "colours", "jokers")
_TABLE = ("showing", "seat", "covered", "turned", "sequence", "reward", "books", "colours", "copies")
KINDS = {
    "fits": Kind("deck", ("top", "size", *_DECK), _sentence),
    "blocked": Kind("deck", ("top", "size", *_DECK), _sentence),
    "joker": Kind("deck", ("top", "size", *_DECK), _sentence),
    "follow": Kind("deck", _DECK, _sentence),
    "dealt": Kind("deal", ("size", "packs"), _sentence),
    "pattern": Kind("deal", ("size", "packs", "by", "pattern"), _pattern),
    "book": Kind("draw", ("mine", "seen", "draws", "packs", "rank"), _drawing),
    "ace": Kind("draw", ("mine", "seen", "draws", "packs"), _drawing),
    "steal": Kind("steal", _TABLE, _steal),
}


def example(kind: str, deck: Deck) -> dict[str, str]:
    """Settings worth starting from."""
    if kind == "follow":
        plain = [card for card in deck if not card.is_joker]
        return {"mine": ",".join(plain[1::11][:3])}
    return {
        "deck": {"size": "1"} if kind == "fits" else {},
        "draw": {"mine": "3C,3H,5D,7C,7D,7H,9S,QD,QS,KH"},
        "steal": {"showing": "red,-,blue", "seat": "1"},
    }.get(KINDS[kind].family, {})


def ask(kind: str, position: LabSettings) -> Question:
    return KINDS[one_of(kind, "q", tuple(KINDS))].ask(kind, position)
