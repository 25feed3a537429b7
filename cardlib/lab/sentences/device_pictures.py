"""A sentence's device, and its outcomes, as pictures."""

from typing import Any

from markupsafe import Markup

from cardlib.art import devices as art
from cardlib.exercises.writing import table
from cardlib.lab.sentences.device_words import quoted
from cardlib.lab.sentences.devices import Device, Label, Stage
from cardlib.locale import _

MOST_SECTORS = 16  # drawn one by one, where they are equal
MOST_FACES = 20


def sectors(stage: Stage) -> Any:
    few = stage.is_counted and stage.counts.total() <= MOST_SECTORS
    return list(stage.counts.elements()) if few else stage.weights


def _sort(device: Device, stage: Stage) -> str:
    """A second stage is drawn as whatever it looks like."""
    return device.sort if stage is device.first else stage.usual_sort(True)


def stage_pictures(device: Device, stage: Stage) -> list[Markup]:
    match _sort(device, stage):
        case "coin":
            return list(map(art.coin, stage.weights))
        case "dice":
            few = stage.is_counted and stage.counts.total() <= MOST_FACES
            return list(map(art.die, stage.counts.elements() if few else stage.weights))
        case "spinner":
            return [art.spinner(sectors(stage))]
        case "bag":
            return [art.bag(stage.counts)]
    rows = ([art.name(label), count] for label, count in stage.counts.items())
    return [table([_("outcome"), _("How many")], *rows, [_("Total"), stage.counts.total()])]


def pictures(device: Device) -> dict[str, list[Markup]]:
    """Each stage under its caption."""
    captions = [_("After {label}", label=quoted(label)) for label in device.after] if device.depends else [_("Then")]
    captions = [_("First"), *captions] if device.after else [""]
    return {caption: stage_pictures(device, stage) for caption, stage in zip(captions, device.stages, strict=True)}


def stages_of(device: Device, outcomes: list[Label]) -> list[Stage]:
    """From which each outcome of a go came."""
    return [device.first, device.after[outcomes[0]]] if device.after else [device.first] * len(outcomes)


def pieces(device: Device, outcomes: list[Label]) -> list[tuple[str, Markup]]:
    """Each outcome of a go as a coin, a die or a counter, with the sort of thing that it came from."""
    sorts = [_sort(device, stage) for stage in stages_of(device, outcomes)]
    drawn = {"coin": art.coin, "dice": art.die}
    return [(sort, drawn.get(sort, art.counter)(label)) for sort, label in zip(sorts, outcomes, strict=True)]


def spun(stage: Stage, label: Label, where: float) -> Markup:
    """The spinner, with its arrow so far through an outcome's sector."""
    labels = list(stage.weights)
    start = sum(map(stage.chance, labels[: labels.index(label)]))
    return art.spinner(sectors(stage), float(start + stage.chance(label) * where))
