"""An experiment whose every go gives a whole number, so that a class pools a distribution."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, count, pairwise
from math import lcm, sqrt
from numbers import Rational
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, cast

from markupsafe import Markup

from cardlib.art import cards as faces
from cardlib.art import chance, charts
from cardlib.art.axes import Picture
from cardlib.errors import Refusal
from cardlib.exercises.questions import Pictures
from cardlib.exercises.trials import Bar, Outcome, Trial, counted, piled
from cardlib.exercises.writing import text
from cardlib.floats import could_be_zero, is_float, meant
from cardlib.games.card_text import card_picture
from cardlib.games.cards import whole
from cardlib.locale import _, ngettext, number
from cardlib.simulation.tally import Tally

if TYPE_CHECKING:
    from cardlib.odds.results import Distribution, Endless

MOST_BARS = 26
MOST_THIN_BARS = 100  # where fewer could not show which values are asked about
MOST_LISTED = 13  # values that each get a line on a tally sheet
MOST_SHOWN = 10  # cards of one go
MOST_ADDED = 200  # goes in a total
LARGEST = 10**6
TAIL = 0.002  # so much of the chance may be folded into the first bar, and into the last


def _whole(value: Any) -> int:
    if isinstance(value, Rational) or is_float(value):
        exact = Fraction(0) if could_be_zero(value) else meant(value)
        if exact.denominator == 1 and abs(exact) <= LARGEST:
            return int(exact)
    message = _("Each go must give a whole number of at most {n}, not {value}.")
    raise Refusal(message.format(n=number(LARGEST), value=repr(value)[:40]))


def added(chances: Mapping[int, Fraction], times: int) -> "Distribution":
    """The distribution of the total of so many independent goes."""
    from cardlib.odds import Distribution

    scale, totals = lcm(*(p.denominator for p in chances.values())), {0: 1}
    ways = {value: p.numerator * scale // p.denominator for value, p in chances.items() if p}
    for _go in range(times):
        before, totals = totals, Counter[int]()
        for total, so_far in before.items():
            for value, more in ways.items():
                totals[total + value] += so_far * more
    return Distribution.of(dict(sorted(totals.items())))


@dataclass(frozen=True, kw_only=True)
class Measure(Trial):
    """`event` names the number, such as "Red cards". `chances` is its distribution, and `exact` is then its mean."""

    is_share: ClassVar[bool] = False

    chances: "Distribution | None" = None
    otherwise: str = ""
    exact: Fraction | None = None

    def __post_init__(self) -> None:
        from cardlib.odds import Distribution

        if self.chances is not None:
            values = list(map(_whole, self.chances))
            if any(map(is_float, self.chances)):
                whole_chances = Distribution.of(dict(zip(values, self.chances.values(), strict=True)))
                object.__setattr__(self, "chances", whole_chances)
            object.__setattr__(self, "exact", Fraction(self.chances.mean()))

    @classmethod
    def of(  # type: ignore[override]
        cls, pile: Iterable[Any] | Mapping[Any, int], size: int, measure: Callable[[tuple[Any, ...]], Any], **more: Any
    ) -> "Measure":
        """Like `Trial.of`, but `measure(hand)` gives a whole number. `chances=None` leaves it uncounted."""
        from cardlib.odds import distribution

        cards, by = piled(pile, more.get("replace") or size == 1), more.get("by") or (lambda card: card)
        own: dict[str, Any] = {"chances": more.pop("chances")} if "chances" in more else {}
        dealing = Trial.of(cards, size, bool, **{"event": _("The number"), **more, "exact": None})

        def found(hand: tuple[Any, ...]) -> int:
            return _whole(measure(hand))

        def run(rng: Random) -> Outcome:
            assert dealing.run
            go = dealing.run(rng)
            return replace(go, number=found(tuple(map(by, go.cards))))

        if not own:
            how = more.get("replace", False), more.get("given")
            own["chances"] = counted(distribution, list(map(by, cards)), size, found, *how)
        return replace(cls(**vars(dealing) | own), run=run, otherwise="")

    @classmethod
    def total(
        cls, trial: Trial, times: int, *, shown: Callable[[Sequence[Outcome]], Pictures] | None = None, **more: Any
    ) -> "Measure":
        """Repeat a trial, and count how often its event happens. Of a `Measure`, add up the numbers.

        `shown(goes)` gives the pictures of one such series. `more` sets any field.
        """
        from cardlib.odds.results import Endless

        whole(times, "times", 1, MOST_ADDED)
        once = trial.run
        if once is None:
            raise Refusal(_("That experiment cannot be run by itself."))

        def cards(goes: Sequence[Outcome]) -> Pictures:
            dealt = [card for go in goes for card in go.cards]
            return {"": list(map(card_picture, dealt))} if 0 < len(dealt) <= MOST_SHOWN else goes[-1].pictures()

        def run(rng: Random) -> Outcome:
            goes = [once(rng) for _go in range(times)]
            total = sum(map(trial.result, goes))
            return Outcome(True, lambda: (shown or cards)(goes), lambda: trial.series(goes), number=total)

        usual: dict[str, Any] = {
            "prompt": f"{trial.prompt} " + _("One go is {n} of these.", n=times),
            "action": _("Have a go"),
            "event": trial.event,
            "pictures": trial.pictures,
            "run": run,
        }
        if "chances" not in more and trial.exact_chances is not None and not isinstance(trial.exact_chances, Endless):
            usual["chances"] = added(trial.exact_chances, times)
        return cls(**usual | more)

    @classmethod
    def until(
        cls, pile: Iterable[Any] | Mapping[Any, int], test: Callable[[Any], object], replace: bool = False, **more: Any
    ) -> "Measure":
        """Draw until `test(card)` holds, and count the draws. With `replace`, each card is shuffled back."""
        from cardlib.odds import wait

        cards = piled(pile, replace)

        def run(rng: Random) -> Outcome:
            drawn = []
            for card in (rng.choice(cards) for _draw in count()) if replace else rng.sample(cards, len(cards)):
                drawn.append(card)
                if test(card):
                    break
            caption = _("The last {n} cards", n=MOST_SHOWN) if len(drawn) > MOST_SHOWN else _("The cards drawn")
            return Outcome(
                True,
                lambda: {caption: list(map(card_picture, drawn[-MOST_SHOWN:]))},
                cards=tuple(drawn),
                number=len(drawn),
            )

        usual: dict[str, Any] = {
            "prompt": _("Shuffle, and draw until you get the card that you want."),
            "action": _("Have a go"),
            "event": _("Draws"),
            "pictures": {_("The cards drawn"): [faces.back()]},
            "chances": wait(cards, test, replace=replace),
            "run": run,
        }
        return cls(**usual | more)

    @property
    def stamp(self) -> str:
        """The mean and the variance."""
        return f"numbers {self.exact} {self.chances and Fraction(self.chances.variance())}"

    @property
    def exact_chances(self) -> Mapping[int, Fraction] | None:
        return self.chances

    @property
    def listed(self) -> list[int]:
        few = self.chances is not None and len(self.chances) <= MOST_LISTED and _ends(self.chances)
        return sorted(self.chances or ()) if few else []

    def result(self, go: Outcome) -> int:
        return super().result(go) if go.number is None else go.number

    def verdict(self, go: Outcome) -> str:
        return _("{label}: {working}", label=self.event, working=number(self.result(go)))

    def series(self, goes: Sequence[Outcome]) -> str:
        return " + ".join(str(self.result(go)) for go in goes)

    def summary(self, tally: Tally) -> str:
        return ngettext(
            "{event}: a mean of {mean} in {n} go.",
            "{event}: a mean of {mean} in {n} goes.",
            tally.goes,
            event=self.event,
            mean=chance.decimal(tally.mean),
        )

    def by_counting(self) -> Markup:
        return text(_("By counting, the mean is {mean}."), mean=float(cast(Fraction, self.exact)))

    def figures(self) -> dict[str, Any]:
        if self.chances is None:
            return {}
        deviation = float(self.chances.standard_deviation())
        return {"mean": self.exact, "deviation": deviation, "likeliest": self.chances.likeliest()}

    def bars(self, tally: Tally) -> list[Bar]:
        return binned(self.chances, tally)

    def chart(self, results: Sequence[int] | Tally, exact: bool, name: str = "") -> Picture:
        """The share of the goes that gave each number, under the exact chances if those may be seen."""
        labels, goes, chances = zip(*self.bars(Tally(results)), strict=True)
        shares = [Fraction(n, sum(goes) or 1) for n in goes]
        return charts.bars(
            labels,
            {name: shares},
            x_label=self.event,
            y_label=_("Share of the goes"),
            percent=True,
            exact=chances if exact else None,
        )


def _ends(chances: "Distribution | None") -> bool:
    """False for a wait that can go on for ever, of which only the first values are listed."""
    return chances is None or chances.at_most(max(chances)) == 1


def _likely_range(chances: "Distribution") -> tuple[int, int]:
    """The least and the greatest value, but for a tail at each end if there are too many for a bar each."""
    values = sorted(chances)
    if values[-1] - values[0] < MOST_BARS:
        return values[0], values[-1]
    so_far = dict(zip(values, accumulate(float(chances[value]) for value in values), strict=True))
    if so_far[values[-1]] > 1 - TAIL:
        low, high = (next(value for value in values if so_far[value] > share) for share in (TAIL, 1 - TAIL))
    else:  # a wait that outruns its list; by Chebyshev, both ends lie among these
        waits = range(round(chances.mean() + chances.standard_deviation() / sqrt(TAIL)))
        within = cast("Endless", chances).roughly_within
        low, high = (bisect_right(waits, share, key=within) for share in (TAIL, 1 - TAIL))
    return low, high


def _chance_between(chances: "Distribution", start: int, after: int) -> Fraction:
    if after - 1 <= max(chances):
        return sum((p for value, p in chances.items() if start <= value < after), Fraction(0))
    within = cast("Endless", chances).roughly_within
    before = chances.at_most(start - 1) if start - 1 <= max(chances) else within(start - 1)
    return Fraction(within(after - 1)) - Fraction(before)


def _bar_width(low: int, high: int, cuts: Sequence[int]) -> int:
    """The least round width that makes few enough bars; or else a near one at which each cut starts a bar."""
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    usual: int = next(width for width in round_widths if (high - low) // width < MOST_BARS)
    near: list[int] = [*range(usual, 0, -1), *range(usual + 1, 4 * usual)]
    for width in near:
        if all((cut - low) % width == 0 for cut in cuts) and (high - low) // width < MOST_THIN_BARS:
            return width
    return usual


def binned(chances: "Distribution | None", tally: Tally, cuts: Sequence[int] = ()) -> list[Bar]:
    """Bars of one width. The first and the last also take in the unlikely tails. `cuts` should each start a bar."""
    values = sorted(chances or tally or [0])
    low, high = _likely_range(chances) if chances else (values[0], values[-1])
    low, high = min([low, *(cut - 1 for cut in cuts)]), max([high, *cuts])
    width = _bar_width(low, high, cuts)
    starts = [values[0], *range(low + width, high + 1, width)]
    bars, left = [], Fraction(1)
    for start, after in pairwise(starts):
        goes = sum(n for value, n in tally.items() if start <= value < after)
        p = _chance_between(chances, start, after) if chances else None
        left -= p or 0
        bars.append(Bar(_span(start, after - 1), goes, p))
    last = starts[-1]
    label = f"{last}+" if values[-1] > high or not _ends(chances) else _span(last, values[-1])
    goes = sum(n for value, n in tally.items() if value >= last)
    return [*bars, Bar(label, goes, left if chances else None)]


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
