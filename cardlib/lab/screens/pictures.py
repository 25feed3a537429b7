"""The pictures that suit a sentence, the best first."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from markupsafe import Markup

from cardlib.art import chance, charts, diagrams
from cardlib.art.diagrams import Region
from cardlib.art.markup import join, tag
from cardlib.lab.screens.editors import deck_picture
from cardlib.lab.sentences import device_pictures, spaces, words
from cardlib.lab.sentences.devices import Device
from cardlib.lab.sentences.model import MOST_DRAWS
from cardlib.lab.sentences.solving import Solved, is_binned
from cardlib.locale import _, listed, ngettext, number, pgettext
from cardlib.odds.results import Chance, Distribution, Endless
from cardlib.simulation.tally import Tally
from cardlib.widgets.controls import colour_help, fold

MOST_COUNTED = 100_000  # more hands than this are given as percentages
Test = Callable[[Any], bool]
Offered = dict[str, tuple[str, Callable[[], Markup]]]  # each picture's name, and how to draw it


def _key(entries: Mapping[str, str]) -> Markup:
    return tag("ul.cl-lab-key", (tag("li", tag("b", letter), " ", name) for letter, name in entries.items()))


def _lit_cards(solved: Solved) -> Markup:
    sentence = solved.sentence
    if sentence.size == 1 and sentence.ask == "chance" and not sentence.until:
        case = {card: solved.measure([card]) for card in sentence.left}
        lit = [card for card in case if sentence.happens(case[card]) and sentence.allows(case[card])]
        caption, total = _("The lit cards work."), solved.hands(sentence.allows)
    else:
        lit = [card for card in sentence.left if any(kind.holds(card) for kind in sentence.kinds)]
        caption, total = _("Lit: {cards}.", cards=listed(map(words.noun, sentence.kinds))), len(solved.pool)
    count = sum(sentence.left[card] for card in lit)
    caption += " " + ngettext("That is {n} card of {total}.", "That is {n} cards of {total}.", count, total=total)
    colours = {colour for card in sentence.cards for colour in getattr(card, "colours", ())}
    return join(
        deck_picture(sentence, lit if sentence.kinds else None),
        sentence.kinds and tag("p", caption),
        sorted(colours) and fold(_("Key to the colours"), colour_help(sorted(colours)), data_key="key"),
    )


def _condition(solved: Solved, place: int) -> tuple[str, Test]:
    it = solved.sentence.conditions[place]
    return words.condition(it, solved.sentence.size), lambda case: bool(case[place]) != it.flipped


def _two_events(solved: Solved) -> list[tuple[str, Test]]:
    sentence = solved.sentence
    if not (sentence.event and sentence.given):
        return [_condition(solved, 0), _condition(solved, 1)] if len(sentence.event) == 2 else []
    a, b = words.said(sentence, sentence.event), words.said(sentence, sentence.given)
    return [(a, sentence.happens), (b, sentence.allows)]


def _is_counted(solved: Solved) -> bool:
    """Chances that were scaled to whole numbers count nothing."""
    device = solved.sentence.device
    is_scaled = device is not None and (device.depends or not all(stage.is_counted for stage in device.stages))
    return solved.hands() < MOST_COUNTED and not is_scaled


def _amount(solved: Solved, hands: int) -> str:
    return number(hands) if _is_counted(solved) else chance.percent(Fraction(hands, solved.hands()))


def _unit(solved: Solved) -> Markup:
    """What the numbers are, and how a chance with something given comes from them."""
    sentence, counted = solved.sentence, _is_counted(solved)
    said = [_("The numbers count hands.") if counted else _("The numbers are shares of all the hands.")]
    if sentence.device or sentence.places_asked:
        said = [_("The numbers count equally likely results.") if counted else _("The numbers are chances.")]
    elif sentence.size == 1:
        said = [_("The numbers count cards.")]
    if sentence.given and sentence.ask == "chance":
        part, whole = solved.hands(sentence.happens, sentence.allows), solved.hands(sentence.allows)
        text = _("What is given rules out the grey. The answer is {part} out of the {whole} that is left.")
        said.append(text.format(part=_amount(solved, part), whole=_amount(solved, whole)))
    return tag("p.cl-soft", " ".join(said))


def _regions(solved: Solved) -> tuple[dict[Region, int], list[Region], list[Region]]:
    """The hands in each region of two events, the regions that are wanted, and those that what is given rules out."""
    sentence, ((_a, in_a), (_b, in_b)) = solved.sentence, _two_events(solved)
    hands: dict[Region, int] = {(a, b): 0 for a in (True, False) for b in (True, False)}
    for case, ways in solved.cases.items():
        hands[in_a(case), in_b(case)] += ways
    if sentence.ask == "independent":
        return hands, [], []
    if sentence.given:
        return hands, [(True, True)], [(True, False), (False, False)]
    return hands, [region for region in hands if (any if sentence.event[1].join == "or" else all)(region)], []


def _letters(solved: Solved) -> Markup:
    return _key({letter: name for letter, (name, _test) in zip("AB", _two_events(solved), strict=True)})


def _venn(solved: Solved) -> Markup:
    hands, wanted, out = _regions(solved)
    values = {region: _amount(solved, ways) for region, ways in hands.items()}
    both, a, b, neither = values.values()
    said = _("Venn diagram. Both: {both}. Only A: {a}. Only B: {b}. Neither: {neither}.")
    drawn = diagrams.venn(values, wanted, out, said.format(both=both, a=a, b=b, neither=neither))
    return join(_letters(solved), drawn, _unit(solved))


def _two_way_table(solved: Solved) -> Markup:
    hands, wanted, out = _regions(solved)

    def cell(a: bool | None, b: bool | None) -> Markup:
        ways = sum(n for (in_a, in_b), n in hands.items() if a in (None, in_a) and b in (None, in_b))
        style = "cl-lab-wanted" if (a, b) in wanted else "cl-lab-out" if (a, b) in out else None
        return tag("td", "✓ " * ((a, b) in wanted), _amount(solved, ways), class_=style)

    def names(letter: str) -> dict[bool | None, str]:
        return {True: letter, False: _("not {letter}", letter=letter), None: pgettext("table", "all")}

    head = tag("tr", tag("td"), (tag("th", name, scope="col") for name in names("B").values()))
    rows = (tag("tr", tag("th", name, scope="row"), (cell(a, b) for b in names("B"))) for a, name in names("A").items())
    return join(
        _letters(solved), tag("table.cl-table.cl-lab-cases", tag("thead", head), tag("tbody", rows)), _unit(solved)
    )


def _table_of_cases(solved: Solved) -> Markup:
    sentence = solved.sentence
    each = dict(zip("ABCD", (_condition(solved, place) for place in range(len(sentence.conditions))), strict=False))
    rows = []
    for truths in product((True, False), repeat=len(each)):
        for case, ways in solved.cases.items():
            if tuple(test(case) for _name, test in each.values()) == truths:
                wanted = sentence.happens(case) and sentence.allows(case)
                style = "cl-lab-wanted" if wanted else None if sentence.allows(case) else "cl-lab-out"
                cells = [*(_("yes") if true else _("no") for true in truths), "✓ " * wanted + _amount(solved, ways)]
                rows.append(tag("tr", (tag("td", cell, class_=style) for cell in cells)))
    head = tag("thead", tag("tr", (tag("th", name, scope="col") for name in [*each, _("how often")])))
    key = _key({letter: name for letter, (name, _test) in each.items()})
    return join(key, tag("table.cl-table.cl-lab-cases", head, tag("tbody", rows)), _unit(solved))


def _tree(solved: Solved, paths: list[spaces.Path]) -> Markup:
    note = _("Multiply along each path.")
    if solved.sentence.ask == "chance":
        note += " " + _("Add the paths with a tick.")
    if solved.sentence.given:
        note += " " + _("Then divide by the chance of what is given.")
    key = _key({letter: name for name, letter in spaces.letters(paths).items()})
    return join(key, spaces.tree(solved, paths), tag("p.cl-soft", note))


def _grid(solved: Solved, grid: spaces.Grid) -> Markup:
    note = _("The first result is down the side, and the second along the top. The cells are equally likely.")
    if solved.sentence.given:
        note += " " + _("What is given rules out the grey.")
    table = tag("div.cl-scroll", spaces.table(solved, grid), tabindex=0, role="group", aria_label=_("Grid"))
    return join(table, tag("p.cl-soft", note))


def _device(device: Device) -> Markup:
    return join(
        tag("figure.cl-lab-device", caption and tag("figcaption", caption), tag("div.cl-row.cl-centred", items))
        for caption, items in device_pictures.pictures(device).items()
    )


def _bars(solved: Solved, found: Distribution, wanted: Callable[[int], bool] | None = None) -> Markup:
    """The bars that hold any `wanted` number are solid."""
    from cardlib.exercises.measures import binned  # the Lab opens sooner without `exercises`

    if not is_binned(solved.sentence, found):
        return found.chart()
    changes = [after for before, after in pairwise(sorted(found)) if wanted and wanted(before) != wanted(after)]
    possible = range(min(found), max(min(found), MOST_DRAWS) + 2) if isinstance(found, Endless) else found
    bars = binned(found, Tally(filter(wanted, possible)) if wanted else Tally(), changes)
    labels, _goes, chances = zip(*bars, strict=True)
    solid, notes = None, []
    if wanted:
        solid = [place for place, bar in enumerate(bars) if bar.goes]
        if isinstance(found, Endless) and wanted(MOST_DRAWS + 1):  # then so is every longer wait
            solid = list(range(solid[0], len(bars)))
        adds_up = sum(chances[place] for place in solid) == solved.answer
        notes.append(
            _("The solid bars add up to the answer.") if adds_up else _("The answer is part of the solid bars.")
        )
    drawn = charts.bars(labels, chances, x_label=found.heading, y_label=_("chance"), percent=True, strong=solid)
    if isinstance(found, Endless):
        notes.append(_("The last bar holds all the longer waits."))
    return join(drawn, notes and tag("p.cl-soft", " ".join(notes)))


def _bars_of_one_kind(solved: Solved) -> Markup:
    sentence = solved.sentence
    (kind,), features = sentence.kinds, solved.features
    counts = Solved(replace(sentence, ask="many", event=(), count=kind)).distribution
    assert counts
    return _bars(solved, counts, lambda n: sentence.happens([getattr(f, "judge", bool)(n) for f in features]))


def _hundred(p: Chance, given: bool) -> Markup:
    said = _("Out of 100 goes, this happens in {n} on average.")
    if given:
        said = _("Out of 100 goes that have what is given, this happens in {n} on average.")
    said = said.format(n=chance.percent(p).rstrip("%\u00a0"))
    return join(diagrams.hundred(p, said), tag("p", said))


def offered(solved: Solved) -> Offered:
    sentence, answer, waits = solved.sentence, solved.answer, solved.waits
    cards = {"cards": (_("Cards"), lambda: _lit_cards(solved))} if sentence.cards else {}
    if device := sentence.device:
        cards = {"cards": (_("Outcomes"), lambda: _device(device))}
    if answer is None:
        return cards
    found: Offered = {}
    plain = all(it.kind for it in sentence.conditions) and not (waits or sentence.places_asked or sentence.sums)
    two = bool(_two_events(solved))
    if sentence.ask == "independent":
        found["table"] = _("Table"), lambda: _two_way_table(solved)
    if sentence.size == 1 and sentence.ask == "chance" and not (two or waits):
        found |= cards
    paths, grid = spaces.paths(sentence), spaces.grid(solved)
    if grid and spaces.prefers_grid(sentence):
        found["grid"] = _("Grid"), lambda: _grid(solved, grid)
    if waits:
        found["bars"] = _("Bars"), lambda: _bars(solved, waits, solved.in_time if sentence.ask == "chance" else None)
    elif isinstance(answer, Distribution):
        found["bars"] = _("Bars"), lambda: _bars(solved, answer)
    if paths and sentence.ask != "independent":
        found["tree"] = _("Tree"), lambda: _tree(solved, paths)
    if grid:
        found["grid"] = _("Grid"), lambda: _grid(solved, grid)
    if plain and sentence.size > 1 and len(sentence.kinds) == 1 and sentence.event and not sentence.given:
        found["bars"] = _("Bars"), lambda: _bars_of_one_kind(solved)
    if two:
        found["venn"] = _("Venn diagram"), lambda: _venn(solved)
        found["table"] = _("Table"), lambda: _two_way_table(solved)
    elif len(sentence.event) > 2:
        found["table"] = _("Table"), lambda: _table_of_cases(solved)
    if isinstance(answer, Chance):
        found["hundred"] = _("Out of 100"), lambda: _hundred(answer, bool(sentence.given))
    return found | cards
