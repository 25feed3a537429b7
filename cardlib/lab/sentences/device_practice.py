"""A question about a device with other numbers, small enough for a pencil.

Pupils' records hold only a seed, so what a seed gives here must never change.
"""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from random import Random

from cardlib.lab.sentences import device_edits
from cardlib.lab.sentences.devices import Device, Label, Stage
from cardlib.lab.sentences.features import SUMS
from cardlib.lab.sentences.model import CardKind, Condition, Sentence
from cardlib.lab.settings import LabSettings

SIDES = {1: (4, 5), 2: (6,), 3: (8, 10)}  # by level
MOST_WEIGHED = 6  # outcomes; more keep their weights
MOST_AWAITED = 2


def _stage(stage: Stage, sort: str, rng: Random, level: int) -> Stage:
    labels = list(stage.weights)
    if stage.is_plain_die:
        return Stage({Label(str(face)): 1 for face in range(1, rng.choice(SIDES[level]) + 1)})
    if not 1 < len(labels) <= MOST_WEIGHED or (sort == "coin" and stage.is_even and level < 3):
        return stage
    if stage.is_counted and sort != "coin":
        return Stage({label: rng.randint(level, 2 * level + 2) for label in labels})
    parts = 10 if level == 1 else 20
    cuts = [0, *sorted(rng.sample(range(1, parts), len(labels) - 1)), parts]
    chances = (Fraction(end - start, parts) for start, end in pairwise(cuts))
    return Stage(dict(zip(labels, chances, strict=True)), stage.missing)


def _size(sentence: Sentence, device: Device, rng: Random, level: int) -> int:
    if sentence.size <= 2:
        return sentence.size
    if sentence.is_binomial and sentence.size > 3:
        return rng.randint(level + 3, 2 * level + 4)
    needs_three = any(it.how == "three" for it in sentence.conditions)
    return 3 if needs_three or (len(device.labels) <= 2 and level > 1) else 2


def varied(sentence: Sentence, rng: Random, level: int) -> Sentence:
    """It may have no answer, or be refused."""
    old = sentence.device
    assert old
    first = _stage(old.first, old.sort, rng, level) if not (old.depends and old.first.is_plain_die) else old.first
    seconds = [_stage(stage, stage.usual_sort(True), rng, level) for stage in old.stages[1:]]
    after = dict(zip(first.weights, seconds * (1 if old.depends else len(first.weights)), strict=False))
    device, size = replace(old, first=first, after=after), _size(sentence, old, rng, level)
    other = replace(sentence, deck=device.settings, size=size, takes=(sentence.takes[0], rng.randint(2, level + 3)))
    if old.first.is_plain_die and not old.after:
        most = len(device.labels) - 1
        chosen = {kind: rng.sample(device.labels, min(len(kind.values), most)) for kind in sentence.kinds}
        other = other.with_kinds({kind: CardKind("cards", tuple(labels)) for kind, labels in chosen.items()})

    def condition(it: Condition) -> Condition:
        if it.bound:
            return replace(it, target=SUMS[it.how]([label.number for label in rng.choices(device.labels, k=size)]))
        if (it.how, it.k) == ("atleast", 1):
            return it
        return replace(it, k=rng.randint(1, MOST_AWAITED if sentence.until else min(size, 3)))

    other = device_edits.fitted(other.with_each(condition))
    return Sentence.read(LabSettings(other.settings, sentence.house_deck))
