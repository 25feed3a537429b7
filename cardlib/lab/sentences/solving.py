"""A sentence's exact answer, and how to try it with real cards."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from cardlib.art import chance
from cardlib.errors import Refusal
from cardlib.lab.cases import Alike, Count, cases, value_of
from cardlib.lab.sentences import steps, waiting, words
from cardlib.lab.sentences.model import Sentence
from cardlib.lab.trials import Gauge
from cardlib.locale import _
from cardlib.odds.counting import TooLarge
from cardlib.odds.repeats import wait
from cardlib.odds.results import Chance, Distribution
from cardlib.odds.spaces import distribution
from cardlib.odds.working import Working


class Solved:
    """`answer` is a chance, a distribution or whether two events are independent.

    Where there is none, `problem` says why, and `can_deal` says whether dealing can still estimate it.
    """

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.pool = sentence, list(sentence.left.elements())
        self.answer: Chance | Distribution | bool | None = None
        self.cases: dict[Any, Any] = {}  # the hands for each way in which the features turn out
        self.waits: Distribution | None = None
        self.problem, self.can_deal = "", True
        self.features = sentence.features()
        try:
            self.answer = self._wait() if sentence.until else self._count()
        except Refusal as refusal:
            self.problem, self.can_deal = str(refusal), isinstance(refusal, TooLarge)
        if isinstance(self.answer, Chance | Distribution):
            self.answer.because(self.working)

    def _count(self) -> Chance | Distribution | bool:
        sentence = self.sentence
        features = {f"feature{place}": feature for place, feature in enumerate(self.features)}
        self.cases = cases(sentence.left, sentence.size, replace=sentence.back, **features)
        both, given = self.hands(sentence.happens, sentence.allows), self.hands(sentence.allows)
        if sentence.ask == "independent":
            return both * self.hands() == self.hands(sentence.happens) * given
        if not given:
            what = words.said(sentence, sentence.given)
            raise Refusal(_("“{given}” can never happen in this deal, so it cannot be given.", given=what))
        if count := sentence.count:
            return distribution(lambda case: case[-1], self.cases, sentence.allows).named(lambda: words.noun(count))
        return Chance(both, given)

    @cached_property
    def _awaited(self) -> tuple[frozenset[Any], int, Callable[[Any], Any] | None]:
        """The cards that count, how many are needed, and what those must share."""
        assert self.sentence.until
        feature = self.sentence.until.feature(frozenset(self.pool))
        if isinstance(feature, Alike):
            useful = frozenset(card for card in self.pool if feature.value(card) is not None)
            return useful, feature.size, lambda card: value_of(card, feature.by)
        assert isinstance(feature, Count)
        return frozenset(filter(feature.test, self.pool)), self.sentence.until.k, None

    def _wait(self) -> Chance | Distribution:
        useful, times, by = self._awaited
        self.waits = waits = wait(self.sentence.left, useful, times, self.sentence.back, by)
        if self.sentence.ask == "many":
            return waits
        how, k = self.sentence.takes
        return Chance({"exactly": waits.__getitem__, "atleast": waits.at_least, "atmost": waits.at_most}[how](k))

    def hands(self, *tests: Callable[[Any], bool]) -> int:
        """How many hands pass every one of some tests of a case."""
        return sum(ways for case, ways in self.cases.items() if all(test(case) for test in tests))

    @property
    def text(self) -> str:
        return words.text(self.sentence)

    @property
    def distribution(self) -> Distribution | None:
        return self.answer if isinstance(self.answer, Distribution) else None

    @property
    def summary(self) -> str:
        """The answer in a line."""
        if isinstance(self.answer, Distribution):
            spread = chance.decimal(float(self.answer.standard_deviation()), 2)
            return _("Mean: {mean}. Standard deviation: about {spread}.", mean=repr(self.answer.mean()), spread=spread)
        if isinstance(self.answer, bool):
            return _("Yes, they are independent.") if self.answer else _("No, they are not independent.")
        return self.problem or repr(self.answer)

    def working(self) -> Working:
        """The steps to the answer, with those to the spread where it is a distribution."""
        found = self.working_without_spread()
        if self.distribution:
            found.extend(steps.spread(self.distribution))
        return found

    def working_without_spread(self) -> Working:
        if self.answer is None:
            return Working()
        method = waiting.explain(self, self.waits) if self.waits else steps.counting(self)
        return Working([*steps.about_the_pile(self.sentence), *method])

    def _one_by_one(self, rng: Random) -> Iterator[Any]:
        pile = self.pool if self.sentence.back else self.pool.copy()
        while pile:
            place = int(rng.random() * len(pile))
            yield pile[place] if self.sentence.back else pile.pop(place)

    def deal(self, rng: Random) -> list[Any]:
        """Real cards from the freshly shuffled pile."""
        sentence = self.sentence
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
        """The cards in a deal, on average."""
        return round(self.waits.mean()) if self.waits else self.sentence.size

    def measure(self, cards: Sequence[Any]) -> Any:
        """What came of a deal, by looking at its cards and not by any formula."""
        return len(cards) if self.sentence.until else tuple([feature(cards) for feature in self.features])

    @cached_property
    def gauges(self) -> list[Gauge]:
        sentence, name = self.sentence, _("your deals")
        happens, allows = sentence.happens, sentence.allows
        if sentence.ask == "independent":

            def share(label: str, wanted: bool) -> Gauge:
                def among(case: Any) -> bool:
                    return allows(case) == wanted

                exact = Fraction(self.hands(happens, among), self.hands(among)) if self.hands(among) else None
                return Gauge(label, lambda case: happens(case) if among(case) else None, exact)

            return [share(_("A, when B happens"), True), share(_("A, when B does not"), False)]
        if sentence.ask == "many":
            mean = self.distribution.mean() if self.distribution else None
            read = int if sentence.until else lambda case: case[-1] if allows(case) else None
            return [Gauge(name, read, mean, is_share=False)]
        exact = self.answer if isinstance(self.answer, Chance) else None
        return [Gauge(name, self.in_time if sentence.until else lambda c: happens(c) if allows(c) else None, exact)]

    def in_time(self, draws: int) -> bool:
        how, k = self.sentence.takes
        return {"exactly": draws == k, "atleast": draws >= k, "atmost": draws <= k}[how]
