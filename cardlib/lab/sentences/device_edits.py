"""Changing a sentence's device. Its question follows, as far as it can."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from cardlib.art import devices as art
from cardlib.art.inks import INKS
from cardlib.errors import Refusal
from cardlib.games.cards import one_of, whole
from cardlib.lab.sentences.device_words import quoted
from cardlib.lab.sentences.devices import (
    MOST_BRANCHES,
    MOST_OUTCOMES,
    Device,
    Label,
    Stage,
    read_number,
)
from cardlib.lab.sentences.features import PARITIES, SUMS
from cardlib.lab.sentences.model import AMOUNTS, CardKind, Condition, Sentence
from cardlib.lab.settings import as_number
from cardlib.locale import _, writing

NOTCHES = 20  # round a spinner, at which a dragged edge stops
SPARE_ROWS = 2  # of a form, for new outcomes


def _device(sentence: Sentence) -> Device:
    if sentence.device is None:
        raise Refusal(_("That choice is not available."))
    return sentence.device


def fitted(sentence: Sentence, renamed: Mapping[Label, Label] | None = None) -> Sentence:
    """Without the outcomes that its device lacks, or the sums that it cannot have."""
    device = _device(sentence)
    labels, spare = device.labels, CardKind("cards", (device.labels[0],))

    def kind(it: CardKind) -> CardKind:
        if it.what in SUMS:
            return it if it.what in sentence.possible_sums else spare
        values = ((renamed or {}).get(Label(label), label) for label in it.values)
        kept = tuple(dict.fromkeys(label for label in values if label in labels))
        return CardKind("cards", kept) if kept else spare

    def condition(it: Condition) -> Condition:
        if it.bound and (it.how not in sentence.possible_sums or (it.bound in PARITIES and not device.is_whole)):
            return Condition("atleast", 1, spare, join=it.join)
        return replace(it, kind=it.kind and kind(it.kind))

    return replace(sentence.with_each(condition), count=sentence.count and kind(sentence.count))


def _with(sentence: Sentence, device: Device, renamed: Mapping[Label, Label] | None = None) -> Sentence:
    return fitted(replace(sentence, deck=Device.read(device.settings).settings), renamed)


def _with_first(sentence: Sentence, first: Stage, renamed: Mapping[Label, Label] | None = None) -> Sentence:
    """A new outcome is followed by what follows the others."""
    device = _device(sentence)
    kept = {(renamed or {}).get(label, label): stage for label, stage in device.after.items()}
    after = {label: kept.get(label, device.stages[-1]) for label in first.weights if kept}
    sort = "spinner" if kept and (not first.is_counted or len(first.weights) > 2) else device.sort
    return _with(sentence, replace(device, sort=sort, first=first, after=after), renamed)


def _with_stage(sentence: Sentence, place: int, stage: Stage, renamed: Mapping[Label, Label] | None = None) -> Sentence:
    """`place` is among the device's stages."""
    device = _device(sentence)
    if not place:
        return _with_first(sentence, stage, renamed)
    changed = list(device.after)[place - 1 : place] if device.depends else device.after
    new = replace(device, after={**device.after, **dict.fromkeys(changed, stage)})
    return _with(sentence, new, {old: name for old, name in (renamed or {}).items() if old not in new.labels})


def as_figures(typed: str) -> str:
    """A number as a setting has it. "1 000" is a thousand, and so is "1,000" in English. Other commas are points."""
    groups = r"\s" if writing().point == "," else r"[\s,]"
    if re.fullmatch(rf"[-+−]?[1-9]\d{{0,2}}({groups}\d{{3}})+(\.\d+)?", typed.strip()):
        return re.sub(groups, "", typed)
    return typed.strip().replace(",", ".")


def _typed_label(typed: str) -> str:
    """A colour or a side of a coin is known in the reader's language. A sum of money is its number."""
    known = {art.name(label): label for label in (*INKS, "heads", "tails")}
    pointed = as_figures(re.sub(r"\s*[£€$]\s*", "", typed))
    return pointed if read_number(pointed) is not None else known.get(typed.lower(), typed)


def branch_name(device: Device, place: int) -> str:
    """What tells one second stage from the others. Empty if there are no others."""
    if not (place and device.depends):
        return ""
    return _("After {label}", label=quoted(list(device.after)[place - 1]))


def from_form(sentence: Sentence, form: Mapping[str, Any]) -> Sentence:
    """One stage's outcomes, row by row. A row with no name goes. A renamed one keeps its part in the question."""
    device = _device(sentence)
    place = whole(as_number(str(form.get("stage"))), "stage", 0, len(device.stages) - 1)
    try:
        return _with_rows(sentence, place, form)
    except Refusal as refusal:
        if branch := branch_name(device, place):
            raise Refusal(_("{branch}: {why}", branch=branch, why=refusal)) from None
        raise


def _with_rows(sentence: Sentence, place: int, form: Mapping[str, Any]) -> Sentence:
    before, rows, renamed = list(_device(sentence).stages[place].weights), [], dict[Label, Label]()
    for row in range(MOST_OUTCOMES + SPARE_ROWS):
        name, weight = (str(form.get(f"{field}{row}", "")).strip() for field in ("name", "weight"))
        if name:
            rows.append((_typed_label(name), as_figures(weight)))
            renamed |= dict.fromkeys(before[row : row + 1], Label(rows[-1][0]))
        elif weight and row >= len(before):
            raise Refusal(_("Give each outcome a name."))
    stage = Stage.of(rows)
    moved = [label for label in stage.weights if label in before and renamed.get(label) != label]
    if moved and not place and _device(sentence).depends:  # the name and its new row each have a second stage
        message = _("{label} had another row, with its own second stage. Change one name at a time.")
        raise Refusal(message.format(label=quoted(moved[0])))
    only_renamed = len(renamed) == len(before) == len(rows) and set(before) != set(stage.weights)
    if not only_renamed:  # rows may have moved, so a name that is still there keeps its own part
        renamed = {old: new for old, new in renamed.items() if old not in stage.weights}
    return _with_stage(sentence, place, stage, renamed)


def edges(stage: Stage) -> list[Fraction]:
    """Where one sector of a spinner ends and the next starts, as shares of a turn."""
    return list(accumulate(map(stage.chance, stage.weights)))[:-1]


def dragged(sentence: Sentence, edge: Any, turn: Any) -> Sentence:
    """An edge stops at a notch, and short of its neighbours."""
    stage = _device(sentence).first
    marks = [Fraction(0), *edges(stage), Fraction(1)]
    edge = whole(edge, "edge", 0, len(marks) - 3) + 1
    if not isinstance(turn, int | float) or not 0 <= turn <= 1:
        raise Refusal(_("That choice is not available."))
    notches = [Fraction(n, NOTCHES) for n in range(NOTCHES) if marks[edge - 1] < Fraction(n, NOTCHES) < marks[edge + 1]]
    marks[edge] = min(notches or [marks[edge]], key=lambda notch: min(abs(notch - turn), 1 - abs(notch - turn)))
    chances = {label: marks[n + 1] - marks[n] for n, label in enumerate(stage.weights)}
    return _with_first(sentence, Stage(chances))


def with_sides(sentence: Sentence, sides: Any) -> Sentence:
    faces = range(1, whole(sides, "sides", 2, MOST_OUTCOMES) + 1)
    return _with_first(sentence, Stage({Label(str(face)): 1 for face in faces}))


def with_second_stage(sentence: Sentence, how: Any) -> Sentence:
    """`how` is "none", "same" after every outcome, or "depends"."""
    device, how = _device(sentence), one_of(how, "then", ("none", "same", "depends"))
    if how == "none":
        return _with(sentence, replace(device, after={}, depends=False))
    if how == "depends" and len(device.first.weights) > MOST_BRANCHES:
        raise Refusal(_("A second stage can depend on {n} outcomes at most.", n=MOST_BRANCHES))
    after = device.after or dict.fromkeys(device.first.weights, device.first)
    if how == "same":
        after = dict.fromkeys(after, next(iter(after.values())))
    if sentence.until:
        sentence = replace(sentence, until=None, ask="chance", event=(sentence.until,))
    return _with(replace(sentence, size=2, back=True), replace(device, after=after, depends=how == "depends"))


def about(sentence: Sentence, it: Condition, what: str) -> Condition:
    """A condition on one of `SUMS` in place of another."""
    labels = _device(sentence).labels
    if it.bound:
        return replace(it, how=one_of(what, "about", sentence.possible_sums))
    middling = [labels[(len(labels) - place % 2) // 2].number or 0 for place in range(sentence.size)]
    target = SUMS[one_of(what, "about", sentence.possible_sums)](middling)
    return Condition(
        what, bound="atleast", target=target if abs(target) < 10**7 else 0, negated=it.negated, join=it.join
    )


def bounded(it: Condition, change: str, value: str) -> Condition:
    if change == "bound":
        return replace(it, bound=one_of(value, "bound", (*AMOUNTS[:3], *PARITIES)))
    target = read_number(as_figures(value))
    if target is None:
        raise Refusal(_("Give a number, such as 10 or 2.5."))
    return replace(it, target=target)
