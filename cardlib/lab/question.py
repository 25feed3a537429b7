"""What every question of the Lab offers to the screens, the trials and the command line."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from cardlib.art import chance
from cardlib.games.card_text import card_picture
from cardlib.locale import _
from cardlib.odds.results import Average, Chance, Distribution
from cardlib.odds.working import Working

if TYPE_CHECKING:
    from cardlib.exercises.trials import Bar


class Gauge(NamedTuple):
    """Something that the deals estimate: the mean of the number that each gives. Yes is 1 and no is 0."""

    name: str
    read: Callable[[Any], int | None]  # the number that a case gives, or None if it lacks what is given
    exact: Fraction | None
    is_share: bool = True  # so the mean is shown as a percentage


class SideAnswer(NamedTuple):
    """An average that comes with an answer, though the question does not ask for it."""

    key: str  # its name in JSON
    text: str  # a sentence that states it
    value: Average


class LabQuestion(ABC):
    """A question that can be read out, answered exactly and tried by dealing.

    `deal` gives cards, `measure` reduces them to a case, and each of the `gauges` reads a number from that case.
    """

    answer: Chance | Distribution | bool | None
    """A chance, a distribution, whether two events are independent, or None if there is no exact answer."""

    problem: str = ""
    """Why there is no exact answer."""

    can_deal: bool = True
    """Whether dealing can estimate the answer."""

    pool: Sequence[Any]
    """The cards to deal from."""

    # The question

    @property
    @abstractmethod
    def text(self) -> str:
        """The question in words."""

    @property
    @abstractmethod
    def link(self) -> dict[str, str]:
        """The settings of a link that asks it."""

    # The answer

    @property
    @abstractmethod
    def summary(self) -> str:
        """The answer in a line."""

    @abstractmethod
    def working(self) -> Working:
        """The steps to the answer."""

    @property
    def distribution(self) -> Distribution | None:
        """The exact chance of each outcome, where the outcomes are worth listing."""
        return None

    @property
    def comparison(self) -> str:
        """The chances that decide an answer of yes or no, in words."""
        return ""

    @property
    def side_answers(self) -> list[SideAnswer]:
        """Averages that are worth knowing beside the answer."""
        return []

    @property
    def ways(self) -> Mapping[str, Sequence[str]]:
        """The cards that work, under the name of each way in which a card can."""
        return {}

    @property
    def python(self) -> str:
        """Lines of Python that give the same answer, if it can be written so."""
        return ""

    # Trying it

    @property
    @abstractmethod
    def size(self) -> int:
        """The cards in a deal, on average."""

    @abstractmethod
    def deal(self, rng: Random) -> list[Any]:
        """Cards from the freshly shuffled pool."""

    @abstractmethod
    def measure(self, cards: Sequence[Any]) -> Any:
        """A deal's case: all that matters about it, found by looking at its cards and not by any formula."""

    @property
    @abstractmethod
    def gauges(self) -> list[Gauge]:
        """What the deals estimate, the main thing first."""

    def outcome(self, case: Any) -> Any:
        """The outcome of `distribution` that a case gives, or None if the deal does not count."""
        return case

    # Showing the deals

    @property
    @abstractmethod
    def order_matters(self) -> bool:
        """Whether a deal is shown in the order dealt, and not sorted."""

    @property
    def action(self) -> str:
        """The words of a button that tries it, with a place for the number of goes."""
        return _("Deal ×{n}")

    def pieces(self, cards: list[Any]) -> list[tuple[str, Any]]:
        """The picture of each card of a deal, after the sort of thing that it came from."""
        return [("card", card_picture(card)) for card in cards]

    def scene(self, cards: list[Any], goes: int) -> list[Markup]:
        """What is drawn above the last deal, such as the spinner that gave it."""
        return []

    def stands_out(self, card: Any) -> bool:
        """Whether a card is marked when a deal is shown."""
        return False

    def verdict(self, case: Any) -> str:
        """What came of the last deal, in words."""
        gauge = self.gauges[0]
        value = gauge.read(case)
        if value is None:
            return _("The last go lacks what is given, so it does not count.")
        if not gauge.is_share:
            return _("Last go: {n}", n=chance.decimal(value, 4))
        return _("Last go: yes ✓") if value else _("Last go: no ✗")

    def bars(self, outcomes: Counter[Any]) -> tuple[str, list["Bar"]]:
        """The heading and the bars of a chart that compares the outcomes dealt with `distribution`."""
        from cardlib.exercises.trials import Bar

        exact = self.distribution
        assert exact is not None
        return exact.chart_heading, [Bar(exact.label(k), outcomes[k], exact[k]) for k in exact.charted()]
