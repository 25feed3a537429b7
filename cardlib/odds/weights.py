"""Reading cards and outcomes, which may come as a list, a dict of counts or a distribution."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.cards import MOST_CARDS
from cardlib.locale import _, ngettext, number
from cardlib.odds.results import Distribution, Endless, Observed, Simulated, check_total, exact_weights

Weight = int | Fraction  # an int is a count of things, and a fraction is a chance
MOST_PRINTED = 24


class Dealt(tuple[Any, ...]):
    """A hand that was dealt at random. Whatever is counted among such hands is an estimate."""

    __slots__ = ()


class Weighted(dict[Any, Weight]):
    """Outcomes that are not equally likely, each with its weight: usually the number of real hands it stands for."""

    def __repr__(self) -> str:
        start = ", ".join(f"{outcome!r}: {weight}" for outcome, weight in islice(self.items(), MOST_PRINTED))
        start += ", ..." * (len(self) > MOST_PRINTED)
        start = "{" + start + "}"
        return ngettext("{n} weighted outcome: {list}", "{n} weighted outcomes: {list}", len(self), list=start)


def weights(things: Mapping[Any, Any]) -> dict[Any, Weight]:
    """A mapping's weights, checked and exact, without those that are zero."""
    if isinstance(things, Endless):
        raise Refusal(_("This wait has no longest outcome to list. Ask it for .at_most(n), .at_least(n) or .mean()."))
    if all(type(count) is int and count > 0 for count in things.values()):
        return dict(things)
    found: dict[Any, Weight] = {}
    for thing, weight in exact_weights(things).items():
        if weight < 0:
            raise Refusal(_("An outcome cannot have a negative weight."))
        if weight:
            counted = weight.denominator == 1 and not isinstance(things, Distribution)
            found[thing] = int(weight) if counted and not isinstance(weight, Simulated) else weight
    if not isinstance(things, Weighted):  # which may be an event, and so hold only a part of the chance
        check_total(found.values())
    return found


def are_counts(found: Mapping[Any, Weight]) -> bool:
    return all(isinstance(weight, int) for weight in found.values())


def need_counts(found: Mapping[Any, Weight]) -> dict[Any, int]:
    if not are_counts(found):
        message = _(
            "Chances do not say how many cards there are, so none can be taken out. "
            'Give whole counts, such as {"red": 3, "blue": 2}, or draw with replace=True.'
        )
        raise Refusal(message)
    return {thing: int(count) for thing, count in found.items()}


def some(items: object, name: str, most: int = MOST_CARDS) -> list[Any]:
    """A list that a caller gave. Cards may also come as one text, such as "7H 7S", or as a dict of counts."""
    if isinstance(items, str):
        items = items.replace(",", " ").split()
    elif isinstance(items, Mapping):
        items = (thing for thing, count in need_counts(weights(items)).items() for _copy in range(count))
    listed = list(islice(items, most + 1)) if isinstance(items, Iterable) else None
    if listed is None or len(listed) > most:
        raise Refusal(_("{name} must be a list of at most {most} things.", name=name, most=number(most)))
    return listed


def numbers(items: object, name: str, most: int = MOST_CARDS) -> list[Any]:
    """A list of numbers, which a dict may name: {"red": 3, "blue": 2} is [3, 2]."""
    return some(items.values() if isinstance(items, Mapping) else items, name, most)


def pairs(outcomes: object, name: str, most: int = MOST_CARDS) -> list[tuple[Any, Weight]]:
    """Each thing with its weight. In a list, that is 1."""
    if isinstance(outcomes, Mapping):
        return list(weights(outcomes).items())
    return [(outcome, 1) for outcome in some(outcomes, name, most)]


def grouped(weighted: Iterable[tuple[Any, Weight]], by: Callable[[Any], Any]) -> dict[Any, Weight]:
    """The weight of each value of a function, in the values' order if they have one."""
    if not callable(by):
        raise Refusal(_("Give a function of a card, such as by=lambda card: card.suit."))
    found: dict[Any, Any] = Counter()
    for thing, weight in weighted:
        value = by(thing)
        try:
            found[value] += weight
        except TypeError:
            message = _("The function must give a number, a word or a tuple, not {value}.", value=repr(value)[:40])
            raise Refusal(message) from None
    try:
        return {value: found[value] for value in sorted(found)}
    except TypeError:
        return dict(found)


def trials(outcomes: object, most: int) -> tuple[list[tuple[Any, Weight]], bool]:
    """A space's weighted outcomes, and whether the weights are how often each came up in random deals."""
    if isinstance(outcomes, Observed):
        return list(outcomes.times.items()), True
    weighted = pairs(outcomes, "space", most)
    return weighted, any(type(outcome) is Dealt for outcome, _weight in weighted)
