"""The questions that `cardlib odds` and short links such as `q=blocked` ask by name, and the reading of any link."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cardlib import odds
from cardlib.errors import Refusal
from cardlib.games.cards import Deck, one_of
from cardlib.lab.positions.solving import AceTurn, CompleteBook, HandPattern, Steal
from cardlib.lab.question import LabQuestion
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.examples import SHORT, examples, from_short
from cardlib.lab.sentences.model import BOOKS, Sentence
from cardlib.lab.sentences.solving import Solved
from cardlib.lab.settings import LabSettings
from cardlib.odds.color_addict import read_top, way_names
from cardlib.odds.results import Distribution


class ShortSentence(Solved):
    """A sentence with one condition, as `cardlib odds` asks it: with the distribution of what that condition counts.

    A case is whether the condition is met, and then that count.
    """

    def __init__(self, name: str, settings: LabSettings) -> None:
        super().__init__(from_short(name, settings))
        if self.answer is None:
            raise Refusal(self.problem)
        self._name, self._settings = name, settings
        (self._condition,) = self.sentence.event
        self._how_many = Counted(replace(self.sentence, ask="many", event=(), count=self._condition.kind or BOOKS))

    @property
    def distribution(self) -> Distribution | None:
        return self._how_many.distribution if self.size > 1 or self._name == "dealt" else None

    @property
    def ways(self) -> Mapping[str, Sequence[str]]:
        if self._name != "fits":
            return {}
        top = self._settings.top
        found = odds.ways(top, unseen=self.pool)
        return {name: found[way] for way, name in way_names(read_top(top)[1]).items() if found[way]}

    def measure(self, cards: Sequence[Any]) -> tuple[bool, int]:
        (count,) = self._how_many.measure(cards)
        met = count == 0 if self._condition.how == "none" else count > 0
        return met, count

    def outcome(self, case: Any) -> Any:
        return case[-1]


class NamedQuestion(NamedTuple):
    family: str  # the questions of a family share their settings
    setting_names: tuple[str, ...]
    ask: Callable[[LabSettings], LabQuestion]


_DECK = ("mine", "seen", "level", "colours", "jokers")
_TABLE = ("showing", "seat", "covered", "turned", "sequence", "reward", "books", "colours", "copies")
NAMED = {
    "fits": NamedQuestion("deck", ("top", "size", *_DECK), partial(ShortSentence, "fits")),
    "blocked": NamedQuestion("deck", ("top", "size", *_DECK), partial(ShortSentence, "blocked")),
    "joker": NamedQuestion("deck", ("top", "size", *_DECK), partial(ShortSentence, "joker")),
    "follow": NamedQuestion("deck", _DECK, partial(ShortSentence, "follow")),
    "dealt": NamedQuestion("deal", ("size", "packs"), partial(ShortSentence, "dealt")),
    "pattern": NamedQuestion("deal", ("size", "packs", "by", "pattern"), HandPattern),
    "book": NamedQuestion("draw", ("mine", "seen", "draws", "packs", "rank"), CompleteBook),
    "ace": NamedQuestion("draw", ("mine", "seen", "draws", "packs"), AceTurn),
    "steal": NamedQuestion("steal", _TABLE, Steal),
}


def example(name: str, deck: Deck) -> dict[str, str]:
    """Settings worth starting from."""
    match name:
        case "fits":
            return {"size": "1"}
        case "follow":
            plain = [card for card in deck if not card.is_joker]
            return {"mine": ",".join(plain[1::11][:3])}
        case "book" | "ace":
            return {"mine": "3C,3H,5D,7C,7D,7H,9S,QD,QS,KH"}
        case "steal":
            return {"showing": "red,-,blue", "seat": "1"}
    return {}


def ask(name: str, settings: LabSettings) -> LabQuestion:
    return NAMED[one_of(name, "q", tuple(NAMED))].ask(settings)


def from_link(link: Mapping[str, str], house_deck: Deck) -> LabQuestion:
    """A link holds a sentence's settings, or else in `q` the name of a question or of an example."""
    if "pile" in link:
        return Solved(Sentence.read(LabSettings(link, house_deck)))
    starts = examples(house_deck)
    name = one_of(link.get("q", "fits"), "q", list(dict.fromkeys([*NAMED, *starts])))
    known = NAMED[name].setting_names if name in NAMED else ()
    given = {setting: link[setting] for setting in known if setting in link}
    if name in starts and not given:
        _title, example_link = starts[name]
        return from_link(example_link, house_deck)
    settings = LabSettings(given or example(name, house_deck), house_deck)
    if name in SHORT:  # the Lab shows it like any other sentence, even if it has no answer
        return Solved(from_short(name, settings))
    return ask(name, settings)
