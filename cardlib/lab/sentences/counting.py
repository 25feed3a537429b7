"""A sentence's exact answer. The working is written from this, and `Solved` puts the two together."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from cardlib.errors import Refusal
from cardlib.lab.cases import Alike, Count, cases, value_of
from cardlib.lab.sentences import sequences, words
from cardlib.lab.sentences.devices import said
from cardlib.lab.sentences.model import Sentence
from cardlib.locale import _
from cardlib.odds.counting import TooLarge
from cardlib.odds.repeats import wait
from cardlib.odds.results import Chance, Distribution


class Counted:
    """`answer` is a chance, a distribution or whether two events are independent.

    Where there is none, `problem` says why, and `can_deal` says whether dealing can still estimate it.
    """

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.pool: Sequence[Any] = list(sentence.left.elements())
        self.answer: Chance | Distribution | bool | None = None
        self.cases: dict[Any, Any] = {}  # the hands for each way in which the features turn out
        self.waits: Distribution | None = None
        self.problem, self.can_deal = "", True
        self.features = sentence.features()
        try:
            self.answer = self._wait() if sentence.until else self._count()
        except Refusal as refusal:
            self.problem, self.can_deal = str(refusal), isinstance(refusal, TooLarge)

    def _count(self) -> Chance | Distribution | bool:
        sentence = self.sentence
        if not sentence.back and sentence.device and sentence.size > len(self.pool):
            raise Refusal(_("There are only {total}, so {n} cannot be taken.", total=len(self.pool), n=sentence.size))
        named = {f"feature{place}": feature for place, feature in enumerate(self.features)}
        found = sequences.count(sentence, self.features)
        self.cases = dict(found or cases(sentence.left, sentence.size, replace=sentence.back, **named))
        if sentence.ask == "independent":
            a, b = self.hands(sentence.happens), self.hands(sentence.allows)
            return self.hands(sentence.works) * self.hands() == a * b
        kept = {case: ways for case, ways in self.cases.items() if not sentence.given or sentence.allows(case)}
        if not kept:
            what = words.said(sentence, sentence.given)
            raise Refusal(_("“{given}” can never happen here, so it cannot be given.", given=what))
        if not sentence.count:
            return Chance(self.hands(sentence.works), sum(kept.values()))
        values: Counter[Any] = Counter()
        for case, ways in kept.items():
            values[case[-1]] += ways
        return Distribution.in_proportion(dict(sorted(values.items()))).named(lambda: words.counted(sentence), said)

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
        left, back = self.sentence.left, self.sentence.back
        if (
            self.sentence.device
            and not back
            and (max(left.values()) if by else sum(map(left.__getitem__, useful))) < times
        ):
            raise Refusal(_("That wait would never end, because there are too few of those."))
        self.waits = waits = wait(left, useful, times, back, by)
        if self.sentence.device:
            waits.named(lambda: _("tries"))
        if self.sentence.ask == "many":
            return waits
        how, k = self.sentence.takes
        return Chance({"exactly": waits.__getitem__, "atleast": waits.at_least, "atmost": waits.at_most}[how](k))

    def hands(self, *tests: Callable[[Any], bool]) -> int:
        """How many hands pass every one of some tests of a case."""
        return sum(ways for case, ways in self.cases.items() if all(test(case) for test in tests))

    @property
    def distribution(self) -> Distribution | None:
        return self.answer if isinstance(self.answer, Distribution) else None

    def measure(self, cards: Sequence[Any]) -> Any:
        """A deal's case: the length of a wait, or else how each feature turns out."""
        return len(cards) if self.sentence.until else tuple([feature(cards) for feature in self.features])
