"""Python for a device, or for cards in order. A label goes into the text only as a literal."""

import json
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardlib.lab.cases import MOST_DEALT
from cardlib.lab.sentences import python, sequences
from cardlib.lab.sentences.devices import Label, Stage, as_setting
from cardlib.lab.sentences.features import PARITIES, PLACES
from cardlib.lab.sentences.model import SET_SIZES, CardKind, Condition, Sentence

MOST_LISTED = 100_000  # outcomes
_SIGNS = {"exactly": "==", "atleast": ">=", "atmost": "<="}
_SUMS = {"total": "sum(way)", "difference": "abs(way[0] - way[1])", "product": "prod(way)"}


def _number(value: int | Fraction) -> str:
    """Exact, since floats that are added may miss a bound."""
    return str(value) if value.denominator == 1 else f'Fraction("{as_setting(value)}")'


def _label(label: Any) -> str:
    is_number = isinstance(label, Label) and label.number is not None
    return _number(label.number) if is_number else json.dumps(label, ensure_ascii=False)


def _stage(stage: Stage) -> str:
    if stage.is_counted and set(stage.weights.values()) == {1}:
        return "[" + ", ".join(map(_label, stage.weights)) + "]"
    weight = as_setting if stage.in_decimals else _number
    return "{" + ", ".join(f"{_label(label)}: {weight(value)}" for label, value in stage.weights.items()) + "}"


def _test(sentence: Sentence, kind: CardKind) -> str:
    if not sentence.device:
        return python.test(sentence, kind)
    one, *more = map(_label, kind.values)
    return f"card in [{', '.join([one, *more])}]" if more else f"card == {one}"


def _bounded(value: str, it: Condition) -> str:
    if it.bound in PARITIES:
        return f"{value} % 2 == {PARITIES.index(it.bound)}"
    if it.bound:
        return f"{value} {_SIGNS[it.bound]} {_number(it.target)}"
    return f"{value} == 0" if it.how == "none" else f"{value} {_SIGNS[it.how]} {it.k}"


def _how_many(sentence: Sentence, kind: CardKind) -> str:
    if sentence.device and len(kind.values) == 1:
        return f"way.count({_label(kind.values[0])})"
    return f"sum({_test(sentence, kind)} for card in way)"


def _term(sentence: Sentence, it: Condition) -> str:
    """About `way`, the outcomes in order."""
    if it.bound:
        return _bounded(_SUMS[it.how], it)
    if it.kind and it.how in PLACES:
        return _test(sentence, it.kind).replace("card", f"way[{PLACES.index(it.how)}]", 1)
    if it.kind:
        return _bounded(_how_many(sentence, it.kind), it)
    if it.how == "same":
        return "len(set(way)) == 1"
    return f"any(way.count(x) >= {SET_SIZES[it.how]} for x in way)"


def _listing(sentence: Sentence, space: Sequence[str]) -> list[str]:
    terms = [_term(sentence, it) for it in sentence.conditions]
    if count := sentence.count:
        terms.append(_SUMS.get(count.what) or _how_many(sentence, count))
    return python.asking(sentence, list(space), terms, "way")


def _binomial(sentence: Sentence) -> list[str]:
    """Each kind holds the successes, the failures, both or neither."""
    kinds, pile, n = sentence.kinds, sequences.sorts(sentence), sentence.size
    hit, *miss = sorted(pile, key=lambda card: not kinds[0].holds(card))

    def how_many(kind: CardKind) -> str:
        held = kind.holds(hit), any(map(kind.holds, miss))
        return {(True, False): "k", (False, True): f"{n} - k", (True, True): str(n), (False, False): "0"}[held]

    terms = [_bounded(how_many(it.kind), it) for it in sentence.conditions if it.kind]
    terms += [how_many(sentence.count)] if sentence.count else []
    p = f"Fraction({pile[hit]}, {sum(pile.values())})"
    return python.asking(sentence, [f"space = odds.binomial({n}, {p})  # k is the number of successes"], terms, "k")


def _totals(sentence: Sentence) -> list[str]:
    space = ["space = [0]", f"for _try in range({sentence.size}):"]
    space.append("    space = odds.distribution(sum, odds.stages(space, pile))")
    terms = [_bounded("total", it) for it in sentence.conditions] + ["total"] * bool(sentence.count)
    return python.asking(sentence, space, terms, "total")


def _cases(sentence: Sentence) -> list[str]:
    """`odds.cases` takes only counts."""
    counts = _stage(Stage(sentence.left))
    lines = ["space = odds.cases(", f"    {counts},", f"    {sentence.size},", *["    replace=True,"] * sentence.back]
    asked: list[Condition | CardKind] = [*sentence.conditions, *filter(None, [sentence.count])]
    terms = []
    for name, it in zip("abcd", asked, strict=False):
        kind = it if isinstance(it, CardKind) else it.kind
        if kind is None:
            assert isinstance(it, Condition)
            made = "Same()" if it.how == "same" else f"Alike({SET_SIZES[it.how]})"
        else:
            names = {"exactly": "exactly", "atleast": "at_least", "atmost": "at_most", "none": "exactly"}
            bound = f", {names[it.how]}={it.k * (it.how != 'none')}" if isinstance(it, Condition) else ""
            made = f"Count(lambda card: {_test(sentence, kind)}{bound})"
        lines.append(f"    {name}=odds.{made},")
        terms.append(f"way.{name}")
    return python.asking(sentence, [*lines, ")"], terms, "way")


def _wait(sentence: Sentence, until: Condition) -> list[str]:
    given = [f"lambda card: {_test(sentence, until.kind)}"] if until.kind else ["by=lambda card: card"]
    times = until.k if until.kind else SET_SIZES[until.how]
    return python.waiting(sentence, given + [f"times={times}"] * (times > 1))


def _question(sentence: Sentence) -> list[str]:
    device, n = sentence.device, sentence.size
    if n > MOST_DEALT:
        return _binomial(sentence)
    draws = f"space = odds.draws(pile, {n}{', replace=True' * sentence.back})"
    if not device:
        imports, making = python.pile(sentence)
        fits = not sentence.compared and sentence.left.total() ** n <= 2 * MOST_LISTED and n <= 3
        return [*imports[1:], *making, *_listing(sentence, [draws])] if fits else []
    pile = f"pile = {_stage(device.first)}"
    if device.depends:
        each = [f"    {_label(label)}: {_stage(stage)}," for label, stage in device.after.items()]
        return _listing(
            sentence, [pile, "then = {", *each, "}", "space = odds.stages(pile, lambda first: then[first])"]
        )
    if device.after:
        return _listing(sentence, [pile, f"then = {_stage(device.stages[-1])}", "space = odds.stages(pile, then)"])
    if sentence.until:
        return [pile, *_wait(sentence, sentence.until)]
    if len(device.labels) ** n <= MOST_LISTED:
        few = not device.first.is_counted or sentence.left.total() ** n <= MOST_LISTED
        return _listing(sentence, [pile, draws if few else draws[:-1] + ", by=lambda card: card)"])
    if sentence.is_binomial:
        return _binomial(sentence)
    if sentence.back and sentence.sums == ["total"] and not (sentence.kinds or sentence.compared):
        return [pile, *_totals(sentence)]
    return [] if sentence.sums or sentence.places_asked else _cases(sentence)


def lines(sentence: Sentence) -> str:
    """Empty if the library has no short way to it."""
    body = "\n".join(_question(sentence))
    imports = ["from fractions import Fraction"] * ("Fraction(" in body) + ["from math import prod"] * ("prod(" in body)
    cardlib = (
        ["from cardlib import odds"] if sentence.device or sentence.size > MOST_DEALT else python.pile(sentence)[0][:1]
    )
    return body and "\n".join([*imports, *[""] * bool(imports), *cardlib, "", body])
