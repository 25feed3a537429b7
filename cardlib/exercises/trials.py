"""A lesson's experiment."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from math import lcm
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import chance, charts
from cardlib.art.axes import Picture
from cardlib.art.markup import join
from cardlib.errors import Refusal
from cardlib.exercises.questions import Pictures
from cardlib.exercises.writing import maths, text
from cardlib.floats import meant_chance
from cardlib.games.card_text import as_card, card_picture
from cardlib.games.cards import MOST_CARDS, whole
from cardlib.locale import _, ngettext, number
from cardlib.simulation.tally import Tally

MOST_IN_ORDER = 150_000  # different deals that are tested one by one, in every order
MOST_POINTS = 200  # on the chart

T = TypeVar("T")
Test = Callable[[tuple[Any, ...]], object]


@dataclass(frozen=True)
class Outcome:
    """One go of an experiment. `pictures` and `remark` are called only for a go that is shown."""

    success: bool
    pictures: Callable[[], Pictures] = dict
    remark: Callable[[], str] = str
    cards: tuple[Any, ...] = ()  # those dealt
    number: int | None = None  # what a `Measure` found


class Bar(NamedTuple):
    """Some of the numbers that a go can give."""

    label: str
    goes: int  # how many gave one of them
    chance: Fraction | None


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A lesson's experiment: something to repeat, and an event that happens or does not.

    Each go gives a number, here 1 or 0. The experiment says how those are worded and drawn, and `Measure` overrides it.
    """

    is_share: ClassVar[bool] = True  # so the mean of its goes is shown as a percentage

    prompt: str
    action: str  # on the button for one go, such as "Draw a card"
    event: str  # such as "Fits"
    otherwise: str  # such as "Does not fit"
    exact: Fraction | None  # the event's probability, if it can be counted
    run: Callable[[Random], Outcome] | None  # None if the lesson's own screen supplies the results
    pictures: Pictures = field(default_factory=dict)  # before the first go
    batches: tuple[int, ...] = (10, 100)

    @property
    def stamp(self) -> str:
        """What tells its goes from those of the same experiment after an edit."""
        return str(self.exact)

    @property
    def exact_chances(self) -> Mapping[int, Fraction] | None:
        """The exact chance of each number that a go can give, if it can be counted."""
        return None if self.exact is None else {0: 1 - meant_chance(self.exact), 1: meant_chance(self.exact)}

    @property
    def listed(self) -> list[int]:
        """Every number that a go can give, if there are few enough to be tallied one by one."""
        return [0, 1]

    def result(self, go: Outcome) -> int:
        return int(bool(go.success))

    def can_give(self, value: int) -> bool:
        return self.exact_chances is None or self.exact_chances[value] > 0

    def verdict(self, go: Outcome) -> str:
        return f"✓ {self.event}" if go.success else f"✗ {self.otherwise}"

    def series(self, goes: Sequence[Outcome]) -> str:
        return " ".join("✓" if go.success else "✗" for go in goes)

    def summary(self, tally: Tally) -> str:
        message = _("{event}: {hits} out of {goes}, or {share}.")
        hits, goes = number(tally.sum), number(tally.goes)
        return message.format(event=self.event, hits=hits, goes=goes, share=chance.percent(tally.mean))

    def by_counting(self) -> Markup:
        """The exact value in a sentence. There must be one."""
        p = cast(Fraction, self.exact)
        if p.denominator == 1:
            exactly = join(f"{p} ({chance.one_in(p)})")
        else:
            exactly = join(maths(f"{p} {chance.equals(p)}"), " ", chance.percent(p))
        return text(_("By counting. {event}: {exact}."), event=self.event, exact=exactly)

    def figures(self) -> dict[str, Any]:
        """For the teacher's plan."""
        return {"exact": self.exact}

    def bars(self, tally: Tally) -> list[Bar]:
        return [Bar(self.event, tally[1], self.exact)]

    def chart(self, results: Sequence[int], exact: bool) -> Picture:
        """The event's share after each go, with the exact value as a level if it may be seen."""
        shares = [(goes, hits / goes) for goes, hits in enumerate(accumulate(results), 1)]
        return charts.lines(
            charts.thinned(shares, MOST_POINTS),
            x_label=_("Goes"),
            y_label=_("Share so far: {event}", event=self.event),
            percent=True,
            limits=(0, 1) if self.exact is None or self.exact > Fraction(1, 10) else None,
            x_limits=(0, max(len(results), 10)),
            reference=self.exact if exact else None,
        )

    @classmethod
    def of(
        cls,
        pile: Iterable[Any] | Mapping[Any, int],
        size: int,
        test: Test,
        *,
        replace: bool = False,
        by: Callable[[Any], Hashable] | None = None,
        given: Test | None = None,
        showing: Pictures | None = None,
        caption: str | None = None,
        remark: Callable[[tuple[Any, ...]], str] | None = None,
        arranged: bool = False,
        **more: Any,
    ) -> "Trial":
        """Deal `size` cards from the shuffled pile, and see whether `test(hand)` holds. The exact value is counted.

        The hand is a tuple in the order dealt; with `by`, it holds `by(card)` for each card, which is quicker to
        count. A deal that fails `given` is dealt again. `showing` lies beside the hand, and `remark(hand)` under it.
        `arranged` shows playing cards by rank. `more` sets any field of the trial, such as `event="Two reds"`.
        """
        from cardlib.odds import probability

        cards = piled(pile, replace or size == 1)
        whole(size, "size", 1, MOST_CARDS if replace and cards else len(cards))
        label = caption or (_("Your card") if size == 1 else _("Your hand"))

        def run(rng: Random) -> Outcome:
            for deals in range(1, MOST_IN_ORDER):
                dealt = rng.choices(cards, k=size) if replace else rng.sample(cards, size)
                hand = tuple(map(by, dealt) if by else dealt)
                if given is None or given(hand):
                    return outcome(dealt, hand, deals)
            raise Refusal(_("What is given is too rare to be dealt."))

        def outcome(dealt: list[Any], hand: tuple[Any, ...], deals: int) -> Outcome:
            def pictures() -> Pictures:
                shown = sorted(dealt, key=lambda card: card.order) if arranged else dealt
                return {**(showing or {}), label: list(map(card_picture, shown))}

            def words() -> str:
                return remark(hand) if remark else ngettext("It took {n} deal.", "It took {n} deals.", deals)

            return Outcome(bool(test(hand)), pictures, words if remark or given else str, tuple(dealt))

        usual: dict[str, Any] = {
            "prompt": ngettext("Shuffle, and turn over {n} card.", "Shuffle, and turn over {n} cards.", size),
            "action": _("Turn over a card") if size == 1 else _("Deal a hand"),
            "event": _("It happens"),
            "otherwise": _("It does not"),
            "pictures": {**(showing or {}), label: [faces.back()] * size},
            "run": run,
        }
        if "exact" not in more:
            values = list(map(by, cards)) if by else cards

            def chance_of(asked: Test) -> Fraction:
                return counted(probability, values, size, lambda hand: bool(asked(hand)), replace, given)

            usual["exact"] = chance_of(test)
            if not usual["exact"]:
                _refuse_slips(chance_of, test)
        return cls(**usual | more)


def piled(pile: Iterable[Any] | Mapping[Any, Any], replace: bool) -> list[Any]:
    """Each card of a pile. If none is kept out, chances will do for counts: 1/4 and 3/4 are one card and three."""
    from cardlib.odds.weights import some, weights

    if replace and isinstance(pile, Mapping):
        shares = weights(pile)
        scale = lcm(*(share.denominator for share in shares.values()))
        pile = {thing: int(share * scale) for thing, share in shares.items()}
    return list(map(as_card, some(pile, "pile")))


def _refuse_slips(chance_of: Callable[[Test], Fraction], test: Callable[[Any], object]) -> None:
    """When no hand passes a test, the cause may be its Python, and the event quite possible."""
    if not chance_of(lambda hand: test(hand) is not None):
        raise Refusal(_("The test gives neither True nor False. Is the word return missing?"))
    with suppress(TypeError):  # a list is no key
        if chance_of(lambda hand: test(list(hand))):
            raise Refusal(_("A hand is a tuple, and never equals a list. Write (…) in the test, not […]."))


def counted(count: Callable[..., T], values: list[Any], size: int, test: Test, replace: bool, given: Test | None) -> T:
    """`odds.probability` or `odds.distribution` of a deal.

    Over every order if there are few. Else over hands, each tried in several orders in case order matters.
    """
    from cardlib import odds

    counts = Counter(values)
    if replace or len(counts) ** size <= MOST_IN_ORDER:
        return count(test, odds.draws(counts, size, replace, by=lambda value: value), given)
    rng = Random(0)

    def in_any_order(asked: Test) -> Test:
        def holds(hand: tuple[Any, ...]) -> object:
            verdicts = {asked(order) for order in (hand, hand[::-1], tuple(rng.sample(hand, size)))}
            if len(verdicts) > 1:
                raise Refusal(_("The order matters, and there are too many orders to count. Give by=, or exact=None."))
            return verdicts.pop()

        return holds

    hands = odds.hands(counts, size, by=lambda value: value)
    return count(in_any_order(test), hands, given and in_any_order(lambda hand: bool(given(hand))))
