"""The working that multiplies chances, where `steps` counts hands: a grid, a tree, or the binomial formula."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from cardlib.art import chance
from cardlib.art import devices as art
from cardlib.lab.sentences import device_words, spaces, words
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.devices import Device, said
from cardlib.lab.sentences.heaps import Heap, heaps
from cardlib.lab.sentences.phrases import apart, as_sentence, in_a_row
from cardlib.lab.sentences.spaces import Grid, Path
from cardlib.locale import _, listed, number
from cardlib.odds.results import Distribution
from cardlib.odds.working import Step, choose, ratio, result

MOST_NAMED = 12  # cells, or values of a count
MOST_TERMS = 5
Test = Callable[[Any], bool]


class Method(ABC):
    def __init__(self, counted: Counted) -> None:
        self.counted, self.sentence = counted, counted.sentence
        self.in_decimals = bool(self.sentence.device and self.sentence.device.in_decimals)

    @abstractmethod
    def opening(self) -> Iterator[Step]:
        """Laying out what can happen."""

    @abstractmethod
    def find(self, test: Test) -> Iterator[Step]:
        """The steps to the chance that a case passes a test."""

    def chance(self, test: Test) -> Fraction:
        return Fraction(self.counted.hands(test), self.counted.hands())

    def short(self, p: Fraction) -> str:
        """For use in a later sum."""
        return said(p, self.in_decimals) if p.denominator < 10**12 else chance.percent(p) + "…"

    def result(self, p: Fraction) -> str:
        return result(p) if self.short(p) == str(p) or "…" in self.short(p) else f"{self.short(p)} = {result(p)}"

    def added(self, terms: Sequence[str], total: Fraction) -> str:
        return (" + ".join(terms) + " = ") * (len(terms) > 1) + self.result(total)

    def opposite(self, p: Fraction) -> Step:
        return Step(_("You want everything else."), f"1 − {self.short(p)} = {self.result(1 - p)}")


class Once(Method):
    def opening(self) -> Iterator[Step]:
        if self.sentence.device and self.sentence.device.first.is_counted:
            yield Step(_("Count the equally likely results."), number(self.sentence.left.total()))

    def find(self, test: Test) -> Iterator[Step]:
        device, left = self.sentence.device, self.sentence.left
        good = {card: count for card, count in left.items() if test(self.counted.measure([card]))}
        named = listed(map(device_words.quoted, good)) if device else str(sum(good.values()))
        if device and not device.first.is_counted:
            terms = [self.short(Fraction(count, left.total())) for count in good.values()]
            yield Step(
                _("Add the chances of the results that work: {results}.", results=named),
                self.added(terms, self.chance(test)),
            )
        else:
            yield Step(
                _("Count the results that work, and divide: {results}.", results=named),
                ratio(sum(good.values()), left.total()),
            )


class OnAGrid(Method):
    def __init__(self, counted: Counted, grid: Grid) -> None:
        super().__init__(counted)
        self.grid = grid

    def opening(self) -> Iterator[Step]:
        rows, columns, cells = self.grid
        text = _("Draw a grid, with the first result down the side and the second along the top.") + " "
        if self.sentence.back:
            yield Step(text + _("Its cells are equally likely."), f"{len(rows)} × {len(columns)} = {len(cells)}")
        else:
            text += _("The same one cannot be taken twice, so cross out the diagonal. The rest are equally likely.")
            yield Step(text, f"{len(rows)} × {len(columns)} − {len(rows)} = {len(cells)}")

    def find(self, test: Test) -> Iterator[Step]:
        rows, columns, cells = self.grid
        good = [
            f"({in_a_row([art.name(rows[y]), art.name(columns[x])])})" for (y, x), case in cells.items() if test(case)
        ]
        text = _("Count the cells that work, and divide.")
        if len(good) <= MOST_NAMED:
            text += " " + _("They are {cells}.", cells=listed(good))
        yield Step(text, ratio(len(good), len(cells)))


def _one_of(heap: Heap) -> str:
    """ "a seven" for the heap of sevens."""
    return next((words.noun(kind, 1) for kind in heap.kinds if words.noun(kind) == heap.name), heap.name)


class OnATree(Method):
    def __init__(self, counted: Counted, paths: list[Path]) -> None:
        super().__init__(counted)
        self.paths = paths

    def opening(self) -> Iterator[Step]:
        text = _("Draw a tree, with its chance on each branch. Multiply along a path.")
        if not self.sentence.back:
            text += " " + _("Nothing is put back, so each draw leaves one fewer.")
        yield Step(text)

    def find(self, test: Test) -> Iterator[Step]:
        good = [path for path in self.paths if test(spaces.case_of(self.counted, path))]
        others = [path for path in self.paths if path not in good]
        by_opposite = len(good) > 2 * len(others)
        chosen = others if by_opposite else good
        if by_opposite:
            yield Step(_("It is quicker to take the paths that do not work."))
        for path in chosen:
            name = _(", then ").join(_one_of(twig.heap) for twig in path)
            factors = " × ".join(spaces.written(self.sentence, (twig,)) for twig in path)
            end = spaces.written(self.sentence, path) if len(chosen) > 1 else self.result(spaces.chance_of(path))
            yield Step(as_sentence(name), f"{factors} = {end}")
        total = sum(map(spaces.chance_of, chosen), Fraction(0))
        if len(chosen) > 1:
            yield Step(
                _("Add those paths."), self.added([spaces.written(self.sentence, path) for path in chosen], total)
            )
        if by_opposite:
            yield self.opposite(total)


class Binomial(Method):
    def __init__(self, counted: Counted) -> None:
        super().__init__(counted)
        self.hit, self.miss = heaps(self.sentence.left, self.sentence.kinds)
        self.p = Fraction(self.hit.size, self.sentence.left.total())

    def opening(self) -> Iterator[Step]:
        text = _(
            "The tries are independent, so the number of successes is binomial. The chance of a success, {thing}:",
            thing=self.hit.name,
        )
        yield Step(text, self.result(self.p))
        text = _("For k successes, choose which tries succeed, and multiply the chances of all the tries.")
        yield Step(text, self._term("k", f"({self.sentence.size} − k)"))

    def _term(self, k: Any, others: Any) -> str:
        return f"{choose(self.sentence.size, k)} × ({self.short(self.p)})^{k} × ({self.short(1 - self.p)})^{others}"

    def _case(self, k: int) -> Any:
        n, features = self.sentence.size, self.counted.features
        return tuple(f.judge(k * f.test(self.hit.card) + (n - k) * f.test(self.miss.card)) for f in features)

    def find(self, test: Test) -> Iterator[Step]:
        n, p = self.sentence.size, self.chance(test)
        good = [k for k in range(n + 1) if test(self._case(k))]
        by_opposite = 2 * len(good) > n + 1
        chosen = sorted(set(range(n + 1)) - set(good)) if by_opposite else good
        total = 1 - p if by_opposite else p
        text = _("It is quicker to take the values of k that do not work.") + " " if by_opposite else ""
        if len(chosen) <= MOST_TERMS:
            terms = " + ".join(self._term(k, n - k) for k in chosen)
            yield Step(
                text + _("Take k = {values}.", values=in_a_row(map(str, chosen))), f"{terms} = {self.result(total)}"
            )
        else:
            yield Step(
                text + _("The computer adds these up for k = {values}.", values=_runs(chosen)), self.result(total)
            )
        if by_opposite:
            yield self.opposite(total)


def _runs(values: Sequence[int]) -> str:
    """Such as "0–4; 9"."""
    known = set(values)
    starts, ends = ([k for k in values if k + step not in known] for step in (-1, 1))
    return apart(f"{start}–{end}" if start < end else str(start) for start, end in zip(starts, ends, strict=True))


class ByComputer(Method):
    def opening(self) -> Iterator[Step]:
        yield Step(_("This tree has too many paths to draw. The computer multiplies along each of them."))

    def find(self, test: Test) -> Iterator[Step]:
        yield Step(_("It adds the paths that work."), self.result(self.chance(test)))


def method_for(counted: Counted) -> Method:
    sentence = counted.sentence
    if sentence.size == 1:
        return Once(counted)
    if (grid := spaces.grid(counted)) and spaces.prefers_grid(sentence):
        return OnAGrid(counted, grid)
    if paths := spaces.paths(sentence):
        return OnATree(counted, paths)
    if sentence.is_binomial and len(heaps(sentence.left, sentence.kinds)) == 2:
        return Binomial(counted)
    return ByComputer(counted)


def missing_chances(device: Device) -> Iterator[Step]:
    for stage in device.stages:
        if stage.missing:
            known = [said(p, stage.in_decimals) for label, p in stage.weights.items() if label != stage.missing]
            text = _("The chances add up to 1. That leaves this for {label}:", label=device_words.quoted(stage.missing))
            yield Step(text, " − ".join(["1", *known]) + f" = {said(stage.weights[stage.missing], stage.in_decimals)}")


def _found(method: Method, test: Test) -> Iterator[Step]:
    if (p := method.chance(test)) in (0, 1):
        yield Step(_("That always happens.") if p else _("That cannot happen."), result(p))
    else:
        yield from method.find(test)


def _chance(method: Method) -> Iterator[Step]:
    sentence = method.sentence
    if not sentence.given:
        yield from _found(method, sentence.happens)
        return
    yield Step(_("First find the chance of what is given: {given}.", given=words.said(sentence, sentence.given)))
    yield from _found(method, sentence.allows)
    yield Step(_("Then the chance of that together with {event}.", event=words.said(sentence, sentence.event)))
    yield from _found(method, sentence.works)
    both, given = method.chance(sentence.works), method.chance(sentence.allows)
    division = f"{method.short(both)} ÷ {method.short(given)} = {result(both / given)}"
    yield Step(_("Divide by the chance of what is given."), division)


def _independence(method: Method) -> Iterator[Step]:
    sentence = method.sentence
    for letter, clause, test in (("A", sentence.event, sentence.happens), ("B", sentence.given, sentence.allows)):
        yield Step(_("Find the chance of {letter}: {event}.", letter=letter, event=words.said(sentence, clause)))
        yield from _found(method, test)
    yield Step(_("Find the chance of both."))
    yield from _found(method, sentence.works)
    a, b, both = map(method.chance, (sentence.happens, sentence.allows, sentence.works))
    check = f"{method.short(a)} × {method.short(b)} {'=' if a * b == both else '≠'} {method.short(both)}"
    yield Step(_("They are independent only if the first two chances multiply to give the third."), check)
    yield Step(_("Yes, they are independent.") if a * b == both else _("No, they are not independent."))


def _many(method: Method, found: Distribution) -> Iterator[Step]:
    sentence = method.sentence
    if isinstance(method, Binomial) and not sentence.given and sentence.count in method.hit.kinds:
        text = _("The mean of a binomial count is the number of tries times the chance of a success.")
        yield Step(text, f"{sentence.size} × {method.short(method.p)} = {found.mean()!r}")
        return
    if sentence.given:
        yield Step(_("First find the chance of what is given: {given}.", given=words.said(sentence, sentence.given)))
        yield from _found(method, sentence.allows)
        yield Step(_("For each value, add the chances of what gives it as well, and divide by that."))
    else:
        yield Step(_("For each value, add the chances of all that gives it."))
    named = list(found)[:MOST_NAMED]
    for value in named:
        yield Step(_("The chance of {value}:", value=said(value)), method.result(found[value]))
    terms = [f"{said(value)} × {method.short(found[value])}" for value in named]
    if len(found) > MOST_NAMED:
        yield Step(_("The other outcomes go the same way."))
        terms.append("…")
    weighed = " + ".join(f"({term})" if term.startswith("−") else term for term in terms)
    yield Step(_("For the mean, multiply each outcome by its chance, and add."), f"{weighed} = {found.mean()!r}")


def explain(counted: Counted) -> Iterator[Step]:
    """The steps to a chance, a mean, or whether two events are independent."""
    method = method_for(counted)
    yield from method.opening()
    if isinstance(counted.answer, Distribution):
        yield from _many(method, counted.answer)
    else:
        yield from _independence(method) if isinstance(counted.answer, bool) else _chance(method)
