"""A small sample space laid out as a pupil would: a tree of paths, or a grid of equally likely cells."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from string import ascii_uppercase
from typing import Any, NamedTuple

from markupsafe import Markup

from cardlib.art import chance, diagrams
from cardlib.art import devices as art
from cardlib.art.cards import rank_index
from cardlib.art.diagrams import Branch
from cardlib.art.inks import colour_name
from cardlib.art.markup import tag
from cardlib.lab.cases import value_of
from cardlib.lab.sentences import words
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.devices import said
from cardlib.lab.sentences.features import Sum
from cardlib.lab.sentences.heaps import Heap, heaps
from cardlib.lab.sentences.model import BOOKS, CardKind, Sentence
from cardlib.locale import _

MOST_PATHS = 12
MOST_FORKS = 3  # along a path
MOST_FACES = 12  # along a side of the grid


class Twig(NamedTuple):
    heap: Heap
    left: int
    total: int


Path = tuple[Twig, ...]


def _fork(sentence: Sentence, path: Path) -> list[Heap]:
    """What the next draw can be, told apart as far as the question needs."""
    device, kinds = sentence.device, sentence.kinds
    if device:
        counts = device.after[path[0].heap.card].counts if path and device.after else sentence.left
        if len(counts) <= 3 or device.depends or sentence.sums or sentence.compared:
            each = {label: CardKind("cards", (label,)) for label in counts}
            return [Heap(words.noun(kind), frozenset([kind]), counts[label], label) for label, kind in each.items()]
        return heaps(counts, kinds)
    for it in sentence.conditions:
        values = (value_of(card, it.compares) for card in sentence.left) if it.by else ()
        kinds += [CardKind(it.by, (value,)) for value in dict.fromkeys(values) if value]
    return heaps(sentence.left, list(dict.fromkeys(kinds)))


def paths(sentence: Sentence) -> list[Path]:
    """Every path of the tree, from the top. There are none if it is too large to draw."""
    if sentence.until or not 1 < sentence.size <= MOST_FORKS or sentence.count == BOOKS:
        return []
    found: list[Path] = [()]
    for _draw in range(sentence.size):
        longer = []
        for path in found:
            gone = [] if sentence.back else [twig.heap for twig in path]
            fork = _fork(sentence, path)
            total = sum(heap.size for heap in fork) - len(gone)
            longer += [(*path, Twig(heap, left, total)) for heap in fork if (left := heap.size - gone.count(heap))]
        found = longer
        if len(found) > MOST_PATHS:
            return []
    return found


def chance_of(path: Path) -> Fraction:
    return Fraction(prod(twig.left for twig in path), prod(twig.total for twig in path))


def written(sentence: Sentence, path: Path) -> str:
    """A path's chance. A fraction is not cancelled, so that the paths are easy to add."""
    if sentence.device and sentence.device.in_decimals:
        return said(chance_of(path))
    return f"{prod(twig.left for twig in path)}/{prod(twig.total for twig in path)}"


def case_of(counted: Counted, path: Path) -> Any:
    return counted.measure([twig.heap.card for twig in path])


def _initial(heap: Heap) -> str:
    """A sign or two that bring a heap to mind."""
    if len(heap.kinds) != 1:
        return "+" if heap.kinds else "–"
    (kind,) = heap.kinds
    if kind.what in ("rank", "suit"):
        return words.SUIT_SIGNS[kind.values[0]] if kind.what == "suit" else rank_index(kind.values[0])
    if kind.is_labels and len(kind.values) == 1:
        name = art.name(kind.values[0])
        return name if len(name) <= 2 else name[0].upper()
    return colour_name(kind.values[0])[0].upper() if kind.what in ("word", "ink", "colour") else "★"


def letters(every: list[Path]) -> dict[str, str]:
    """The sign for each heap's name."""
    signs = {twig.heap.name: _initial(twig.heap) for path in every for twig in path}
    return signs if len(set(signs.values())) == len(signs) else dict(zip(signs, ascii_uppercase, strict=False))


def tree(counted: Counted, every: list[Path]) -> Markup:
    sentence, signs, told = counted.sentence, letters(every), []

    def branches(before: Path) -> Iterator[Branch]:
        for twig in dict.fromkeys(path[len(before)] for path in every if path[: len(before)] == before):
            path = (*before, twig)
            branch = Branch(signs[twig.heap.name], written(sentence, (twig,)))
            if len(path) < sentence.size:
                yield branch._replace(after=list(branches(path)))
                continue
            wanted = sentence.ask == "chance" and sentence.works(case_of(counted, path))
            result = written(sentence, path)
            result = result if len(result) <= 9 else chance.percent(chance_of(path))
            yield branch._replace(result=result, wanted=wanted)
            told.append(", ".join(each.heap.name for each in path) + f": {result}" + " ✓" * wanted)

    drawn = list(branches(()))
    return diagrams.tree(drawn, sentence.size, _("Tree of the draws.") + " " + "; ".join(told))


class Grid(NamedTuple):
    rows: list[Any]
    columns: list[Any]
    cells: dict[tuple[int, int], Any]  # the case of each that can happen


def grid(counted: Counted) -> Grid | None:
    """For two tries whose faces are few and equally likely. One counter cannot be taken twice."""
    sentence, device = counted.sentence, counted.sentence.device
    if not device or sentence.size != 2 or sentence.until or device.depends:
        return None
    if any(not stage.is_counted or stage.counts.total() > MOST_FACES for stage in device.stages):
        return None
    rows, columns = (list(device.stages[place].counts.elements()) for place in (0, -1))
    cells = {
        (y, x): counted.measure([first, second])
        for y, first in enumerate(rows)
        for x, second in enumerate(columns)
        if sentence.back or x != y
    }
    return Grid(rows, columns, cells)


def prefers_grid(sentence: Sentence) -> bool:
    """As for dice and numbers. A bag of colours is done with a tree."""
    device = sentence.device
    return bool(device and (sentence.sums or device.sort == "dice" or not paths(sentence)))


def table(counted: Counted, laid: Grid) -> Markup:
    """Each cell holds the sum that is asked about, and a tick if it works."""
    sentence = counted.sentence

    def cell(y: int, x: int) -> Markup:
        if (y, x) not in laid.cells:
            return tag("td", "–")
        case = laid.cells[y, x]
        wanted = sentence.ask == "chance" and sentence.works(case)
        values = [said(Sum(name)([laid.rows[y], laid.columns[x]])) for name in sentence.sums[:1]]
        style = "cl-lab-wanted" if wanted else None if sentence.allows(case) else "cl-lab-out"
        return tag("td", " ".join(values + ["✓"] * wanted) or "·", class_=style)

    head = tag("tr", tag("td"), (tag("th", art.name(label), scope="col") for label in laid.columns))
    rows = (
        tag("tr", tag("th", art.name(label), scope="row"), (cell(y, x) for x in range(len(laid.columns))))
        for y, label in enumerate(laid.rows)
    )
    return tag("table.cl-table.cl-lab-cases.cl-lab-space", head, rows)
