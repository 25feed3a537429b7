"""The fraction that the writer of a float meant: 1/6 for `1 / 6`, and 3/10 for `0.1 + 0.2`."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from itertools import chain
from numbers import Rational, Real
from typing import Any, TypeVar

T = TypeVar("T")

_WRITTEN_DIGITS = 12  # a decimal of so few digits is what somebody typed
_DISTINCT_DIGITS = 14  # two decimals of so few are never taken for each other
_COINCIDENCE = 1e-3  # how often a float that stands for no simple fraction may lie close enough to one
_TINY = 1e-10
# These three are in units of a float's last place.
_ROUNDING = 64  # by which a few dozen operations may miss
_MOST_LOST = 2**16  # in a subtraction: 1000.01 - 1000 loses as much
_MOST_FROM_BINARY = 1024  # from a number that a float holds exactly


def meant(value: Any) -> Fraction:
    """Any number, or its text, as a fraction. Raises ValueError if it is no finite number.

    A float is read as the first of these that fits: a short decimal, a simple fraction, either of those with a
    rounding error, its own digits. Two floats that Python writes with 14 digits or fewer never give one fraction.
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real):
        return _of_float(float(str(value)))  # the text of NumPy's shorter floats has only their own digits
    return Fraction(str(value))


def meant_chance(value: Any) -> Fraction:
    """Like `meant`, but what is only nearly certain, such as `1 - 0.5**48`, stays so."""
    chance = meant(value)
    if chance == 1 and isinstance(value, float) and 1 - value > 2 * math.ulp(1):
        return 1 - meant(1 - value)
    return chance


@lru_cache(maxsize=4096)
def _of_float(value: float) -> Fraction:
    written, binary = Fraction(repr(value)), Fraction(value)
    if _digits(value) <= _WRITTEN_DIGITS:
        return written
    if _has_few_bits(value) or (binary.denominator <= 1024 and abs(value) < 2**63):  # 0.5**60, or 1e15 + 0.5
        return binary
    unit = Fraction(math.ulp(value))
    if simple := _simple_fraction(binary, unit / 2):
        return simple
    if _digits(value) <= _DISTINCT_DIGITS:  # the next such decimal is 45 units away, or more
        return _simple_fraction(binary, 4 * unit) or written
    return _missed_by_rounding(value) or written


def _missed_by_rounding(value: float) -> Fraction | None:
    """The simple number that a few operations have just missed, as `0.1 + 0.2` misses 3/10."""
    binary, slack = Fraction(value), _slack(value)
    simple = _simple_fraction(binary, slack) or _short_decimal(value, slack)
    if simple and simple == float(simple) and abs(simple - binary) > _MOST_FROM_BINARY * math.ulp(value):
        return binary  # 1 + 2**-40 involves no rounding at all, and is not 1
    return simple


def _digits(value: float) -> int:
    """The significant digits with which Python writes it."""
    return len("".join(map(str, Decimal(repr(value)).as_tuple().digits)).rstrip("0"))


def _slack(value: float) -> Fraction:
    """How far rounding may have moved it. `19.99 - 20` is as coarse as 20 is, which shows in its last bits being 0."""
    unit = Fraction(math.ulp(value))
    coarseness = math.gcd(int(Fraction(value) / unit), _MOST_LOST)
    return unit * max(_ROUNDING, 4 * coarseness)


def _simple_fraction(value: Fraction, slack: Fraction) -> Fraction | None:
    """A fraction within the slack, if its denominator is too small for that to be luck."""
    largest_denominator = math.isqrt(int(Fraction(_COINCIDENCE) / slack))
    if not largest_denominator:
        return None
    nearest = value.limit_denominator(largest_denominator)
    return nearest if abs(nearest - value) <= slack else None


def _short_decimal(value: float, slack: Fraction) -> Fraction | None:
    nearest = Fraction(f"{value:.{_WRITTEN_DIGITS}g}")
    return nearest if abs(nearest - Fraction(value)) <= slack else None


@cache
def _is_float_type(kind: type) -> bool:
    return issubclass(kind, Real) and not issubclass(kind, Rational)


def is_float(value: Any) -> bool:
    """Whether it is a finite float, Python's or NumPy's."""
    kind: type = type(value)
    return _is_float_type(kind) and math.isfinite(value)


def has_floats(outcomes: Iterable[Any]) -> bool:
    """Whether any outcome is a float, or a tuple with one somewhere inside."""
    level = list(outcomes)
    kinds = set(map(type, level))
    if any(map(_is_float_type, kinds)):
        return True
    if not any(issubclass(kind, tuple) for kind in kinds):
        return False
    return has_floats(chain.from_iterable(outcome for outcome in level if isinstance(outcome, tuple)))


def exactly(outcome: Any) -> Any:
    """An outcome for comparing with others: each float in it becomes the fraction that it means."""
    if isinstance(outcome, tuple):
        return tuple(map(exactly, outcome))
    return meant(outcome) if is_float(outcome) else outcome


def tidied(outcome: Any) -> Any:
    """An outcome for showing: floats stay floats, but 0.30000000000000004 becomes 0.3."""
    if type(outcome) is tuple:
        return tuple(map(tidied, outcome))
    return float(meant(outcome)) if is_float(outcome) else outcome


def could_be_zero(value: Any) -> bool:
    """Whether it looks like what rounding leaves of a 0: `0.1 + 0.2 - 0.3` is tiny, with few bits and many digits."""
    return is_float(value) and abs(value) < _TINY and _has_few_bits(value) and _digits(float(value)) > _WRITTEN_DIGITS


def false_zeros(values: Iterable[Any]) -> set[Any]:
    """Those that could be zero, if they stand far below all the others and some of those were rounded.

    So the last of a series of halves is kept, and so is `2**-60` among whole numbers.
    """
    numbers = {value for value in values if is_float(value) or isinstance(value, Rational)} - {0}
    suspects = set(filter(could_be_zero, numbers))
    others = numbers - suspects
    if not suspects or not any(is_float(value) and not _has_few_bits(value) for value in others):
        return set()
    return suspects if max(map(abs, suspects)) < min(map(abs, others)) * _TINY else set()


def _has_few_bits(value: float) -> bool:
    return abs(value.as_integer_ratio()[0]) < 2**20


def _is_unexplained(value: Any) -> bool:
    """Whether it is a float that stands for no simple number, as `math.sqrt(2)` does."""
    if not is_float(value) or _digits(float(value)) <= _DISTINCT_DIGITS:
        return False
    return meant(value) == Fraction(repr(float(value))) and meant(value) != float(value)


def twins(values: Iterable[Any]) -> dict[Any, Any]:
    """Floats such as `2**0.5 * 3` and `18**0.5`, which differ only by rounding: the least of them, for each."""
    found, least = {}, -math.inf
    for value in sorted(filter(_is_unexplained, values)):
        if value - least > _ROUNDING * math.ulp(value):
            least = value
        found[value] = least
    return found


def merged(weights: Mapping[Any, T]) -> dict[Any, T]:
    """The same weights, added together wherever two outcomes differ only by rounding errors."""
    if not has_floats(weights):
        return dict(weights)
    standing_for = twins(weights) | dict.fromkeys(false_zeros(weights), 0.0)
    shown: dict[Any, Any] = {}
    totals: dict[Any, Any] = {}
    for given, weight in weights.items():
        outcome = standing_for.get(given, given)
        name = shown.setdefault(exactly(outcome), tidied(outcome))
        totals[name] = totals.get(name, 0) + weight
    return totals
