"""A sentence as a question of the Lab: its answer with the working, and how to try it with real cards."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from cardlib.art import chance
from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.question import Gauge, LabQuestion
from cardlib.lab.sentences import device_pictures, device_python, device_words, python, steps, waiting, words
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.model import Sentence
from cardlib.locale import _
from cardlib.odds.results import Chance, Distribution
from cardlib.odds.working import Working
from cardlib.simulation.tally import Tally

if TYPE_CHECKING:
    from cardlib.exercises.trials import Bar

MOST_BARS = 20


class Solved(Counted, LabQuestion):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        if isinstance(self.answer, Chance | Distribution):
            self.answer.because(self.working)

    @property
    def text(self) -> str:
        return words.text(self.sentence)

    @property
    def link(self) -> dict[str, str]:
        return self.sentence.settings

    @property
    def summary(self) -> str:
        if isinstance(self.answer, Distribution):
            spread = chance.decimal(float(self.answer.standard_deviation()), 2)
            return _("Mean: {mean}. Standard deviation: about {spread}.", mean=repr(self.answer.mean()), spread=spread)
        if isinstance(self.answer, bool):
            return _("Yes, they are independent.") if self.answer else _("No, they are not independent.")
        return self.problem or repr(self.answer)

    def working(self) -> Working:
        """The steps to the answer, with those to the spread where it is a distribution."""
        found = self.working_without_spread()
        if isinstance(self.answer, Distribution):
            found.extend(steps.spread(self.answer))
        return found

    def working_without_spread(self) -> Working:
        if self.answer is None:
            return Working()
        method = waiting.explain(self, self.waits) if self.waits else steps.counting(self)
        return Working([*steps.about_the_pile(self.sentence), *method])

    @property
    def comparison(self) -> str:
        if not isinstance(self.answer, bool):
            return ""
        usual = Fraction(self.hands(self.sentence.happens), self.hands())
        said = _("The chance of A is {chance}.", chance=_briefly(usual))
        if (knowing := self.gauges[0].exact) is not None:
            said += " " + _("If you know B, it is {chance}.", chance=_briefly(knowing))
        return said

    @property
    def python(self) -> str:
        sentence = self.sentence
        is_hand = not (sentence.device or sentence.places_asked or sentence.size > MOST_DEALT)
        return python.lines(sentence) if is_hand else device_python.lines(sentence)

    @property
    def action(self) -> str:
        return device_words.action(self.sentence.device) if self.sentence.device else super().action

    def pieces(self, cards: list[Any]) -> list[tuple[str, Any]]:
        return device_pictures.pieces(self.sentence.device, cards) if self.sentence.device else super().pieces(cards)

    def scene(self, cards: list[Any], goes: int) -> list[Markup]:
        device = self.sentence.device
        if not device or not cards:
            return device_pictures.stage_pictures(device, device.first)[:6] if device else []
        where = Random(goes).uniform(0.15, 0.85)
        last = list(zip(device_pictures.stages_of(device, cards), cards, self.pieces(cards), strict=True))
        last = last if device.after else last[-1:]
        spinners = [device_pictures.spun(stage, label, where) for stage, label, piece in last if piece[0] == "spinner"]
        return spinners or (device_pictures.stage_pictures(device, device.first) if device.sort == "bag" else [])

    def _one_by_one(self, rng: Random) -> Iterator[Any]:
        pile = list(self.pool)
        while pile:
            place = int(rng.random() * len(pile))
            yield pile[place] if self.sentence.back else pile.pop(place)

    def deal(self, rng: Random) -> list[Any]:
        sentence = self.sentence
        if sentence.device and sentence.device.after:
            first = rng.choice(self.pool)
            counts = sentence.device.after[first].counts
            return [first, *rng.choices(list(counts), list(counts.values()))]
        if not sentence.until:
            return rng.choices(self.pool, k=sentence.size) if sentence.back else rng.sample(self.pool, sentence.size)
        (useful, times, by), dealt = self._awaited, []
        held: dict[Any, int] = {}
        for card in self._one_by_one(rng):
            dealt.append(card)
            if card in useful:
                value = by and by(card)
                held[value] = held.get(value, 0) + 1
                if held[value] == times:
                    break
        return dealt

    @property
    def size(self) -> int:
        return round(self.waits.mean()) if self.waits else self.sentence.size

    @cached_property
    def gauges(self) -> list[Gauge]:
        if self.sentence.ask == "independent":
            return [self._a_when_b(_("A, when B happens"), True), self._a_when_b(_("A, when B does not"), False)]
        if isinstance(self.answer, Distribution):
            exact: Fraction | None = self.answer.mean()
        else:
            exact = self.answer if isinstance(self.answer, Chance) else None
        return [Gauge(_("your goes"), self._number, exact, is_share=self.sentence.ask == "chance")]

    def _a_when_b(self, name: str, b: bool) -> Gauge:
        """The share with event A, among the deals in which B does happen, or those in which it does not."""
        happens = self.sentence.happens

        def counts(case: Any) -> bool:
            return self.sentence.allows(case) == b

        exact = Fraction(self.hands(happens, counts), self.hands(counts)) if self.hands(counts) else None
        return Gauge(name, lambda case: happens(case) if counts(case) else None, exact)

    def _number(self, case: Any) -> Any:
        """How many, or whether it happened. None for a deal that lacks what is given."""
        sentence = self.sentence
        if sentence.until:
            return int(case) if sentence.ask == "many" else self.in_time(case)
        if not sentence.allows(case):
            return None
        return case[-1] if sentence.ask == "many" else sentence.happens(case)

    def in_time(self, draws: int) -> bool:
        how, k = self.sentence.takes
        return {"exactly": draws == k, "atleast": draws >= k, "atmost": draws <= k}[how]

    def outcome(self, case: Any) -> Any:
        return self._number(case)

    @property
    def order_matters(self) -> bool:
        return bool(self.sentence.until or self.sentence.device or self.sentence.places_asked)

    def stands_out(self, card: Any) -> bool:
        return any(kind.holds(card) for kind in replace(self.sentence, given=()).kinds)

    def verdict(self, case: Any) -> str:
        if self.sentence.ask != "independent":
            return super().verdict(case)
        said = {True: _("yes"), False: _("no")}
        return _("Last go. A: {a}. B: {b}.", a=said[self.sentence.happens(case)], b=said[self.sentence.allows(case)])

    def bars(self, outcomes: Counter[Any]) -> tuple[str, list["Bar"]]:
        from cardlib.exercises.measures import binned  # the Lab opens sooner without `exercises`

        assert self.distribution is not None
        if not is_binned(self.sentence, self.distribution):
            return super().bars(outcomes)
        return self.distribution.heading, binned(self.distribution, Tally(outcomes))


def is_binned(sentence: Sentence, found: Distribution) -> bool:
    """Whether its bars are ranges of whole numbers. A few sums, or any with decimals, get a bar each."""
    return not sentence.sums or (len(found) > MOST_BARS and all(isinstance(value, int) for value in found))


def _briefly(p: Fraction) -> str:
    """The fraction and the percentage, without "(about 1 in 7)"."""
    return repr(Chance(p)).partition(" (")[0]
