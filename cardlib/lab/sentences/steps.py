"""A sentence's working, by the simplest method that suits it."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, factorial, perm, prod
from typing import Any

from cardlib.art import chance
from cardlib.games.cards import PACK
from cardlib.lab.cases import MOST_DEALT, Alike, Count, Same, value_of
from cardlib.lab.sentences import path_steps, spaces, words
from cardlib.lab.sentences.counting import Counted
from cardlib.lab.sentences.heaps import Heap, heaps
from cardlib.lab.sentences.model import BOOKS, CardKind, Sentence
from cardlib.lab.sentences.phrases import apart, as_sentence
from cardlib.locale import _, listed, ngettext, number
from cardlib.odds import working
from cardlib.odds.books import inclusion_exclusion
from cardlib.odds.color_addict import count_fitting, read_top
from cardlib.odds.counting import number_of_counts
from cardlib.odds.results import Chance, Distribution, Endless
from cardlib.odds.spaces import hands
from cardlib.odds.working import Step, choose, ratio, result

MOST_LISTED = 6  # cases written out; the rest are added in one step
MOST_PATHS = 9  # of a tree that is easier than counting hands
MOST_HEAPS = 6  # where each value of a pattern is a heap
MOST_SPLITS = 600  # cases looked through
Test = Callable[[Any], bool]


def case_of(counted: Counted, drawn: Iterable[Heap]) -> Any:
    """How the features turn out for a hand with a card from each of these heaps."""
    return counted.measure([heap.card for heap in drawn])


def about_the_pile(sentence: Sentence) -> Iterator[Step]:
    if sentence.device:
        yield from path_steps.missing_chances(sentence.device)
        return
    left, whole = sentence.left, sentence.cards.total()
    if whole > left.total():
        yield Step(_("Take away the cards that are already out."), f"{whole} − {whole - left.total()} = {left.total()}")
    else:
        yield Step(ngettext("The pile has {n} card.", "The pile has {n} cards.", whole))
    for kind in sentence.kinds:
        if kind.what == "fits" and len(kind.values) == 1:
            yield from list(count_fitting(read_top(kind.values[0])[1], left))[1:]
    yield from map(Step, words.meanings(sentence))


def _all_hands(sentence: Sentence) -> Step:
    total, n = sentence.left.total(), sentence.size
    if not sentence.back:
        return working.all_hands(total, n)
    text = _("Each card goes back, so every draw has {total} choices. These hands are equally likely.", total=total)
    return Step(text, f"{total}^{n} = {number(total**n)}")


def sorted_into(parts: Sequence[Heap]) -> Step:
    each = apart(_("{name}: {items}", name=heap.name, items=heap.size) for heap in parts)
    return Step(_("Sort the pile into heaps.") + " " + as_sentence(each))


def _split(sentence: Sentence, parts: Sequence[Heap], taken: Sequence[int]) -> tuple[int, Step]:
    """The hands with so many cards from each heap."""
    used = [(heap.size, k) for heap, k in zip(parts, taken, strict=True) if k]
    if sentence.back:
        orders = factorial(sum(taken)) // prod(map(factorial, taken))
        ways = orders * prod(size**k for size, k in used)
        factors = [number(orders)] * (orders > 1) + [f"{size}^{k}" if k > 1 else str(size) for size, k in used]
    else:
        ways, factors = prod(comb(*each) for each in used), [choose(*each) for each in used]
    name = apart(_("{name}: {items}", name=heap.name, items=k) for heap, k in zip(parts, taken, strict=True) if k)
    return ways, Step(as_sentence(name), " × ".join(factors) + f" = {number(ways)}")


def _splits(sentence: Sentence, parts: Sequence[Heap]) -> list[tuple[int, ...]] | None:
    n = sentence.size
    room = {place: n if sentence.back else heap.size for place, heap in enumerate(parts)}
    if number_of_counts(room.values(), n) > MOST_SPLITS:
        return None
    return [tuple(map(hand.count, room)) for hand in hands(room, n, by=int)]


def _by_heaps(counted: Counted, kinds: list[CardKind], test: Test, wanted: int) -> Iterator[Step]:
    sentence = counted.sentence
    parts = heaps(sentence.left, kinds)
    yield sorted_into(parts)
    splits = _splits(sentence, parts)
    if splits is None:
        text = _(
            "A hand can be shared between these heaps in hundreds of ways. For each one that works, multiply the "
            "choices from every heap. The computer adds them all up."
        )
        yield Step(text, number(wanted))
        return

    def works(taken: Sequence[int]) -> bool:
        return test(case_of(counted, (heap for heap, k in zip(parts, taken, strict=True) for _card in range(k))))

    good = list(filter(works, splits))
    opposite = 0 < len(splits) - len(good) < len(good)
    listing = [_split(sentence, parts, taken) for taken in splits if (taken in good) != opposite]
    lead = _("It is quicker to count the hands that do not work.") + " " if opposite else ""
    if sentence.back:
        yield Step(lead + _("For each case, multiply the number of orders by the choices for each card."))
    else:
        yield Step(lead + _("For each case, choose the cards from each heap, and multiply."))
    found = yield from _added(listing)
    if opposite:
        yield _all_the_others(counted, found)


def _added(listing: list[tuple[int, Step]]) -> Generator[Step, None, int]:
    """Some cases, and their total."""
    if len(listing) > MOST_LISTED + 1:
        listing = sorted(listing, key=lambda each: -each[0])
        others = sum(ways for ways, _step in listing[MOST_LISTED:])
        text = _("The {n} rarer cases go the same way. Together:", n=len(listing) - MOST_LISTED)
        listing[MOST_LISTED:] = [(others, Step(text, number(others)))]
    yield from (step for _ways, step in listing)
    found = sum(ways for ways, _step in listing)
    if len(listing) > 1:
        yield Step(_("Add the cases."), " + ".join(number(ways) for ways, _step in listing) + f" = {number(found)}")
    return found


def _shapes(
    sentence: Sentence, groups: int, size: int, most: int, free: int, loose: CardKind
) -> list[tuple[int, Step]]:
    """The hands with at most so many cards from each of some equal groups, and any of the `free` ones of a kind."""
    n, listing = sentence.size, []
    for times in product(*(range(n // k + 1) for k in range(most, 0, -1))):  # how many groups give each number
        gives = [(k, count) for k, count in zip(range(most, 0, -1), times, strict=True) if count]
        spare, left, ways, factors = n - sum(k * count for k, count in gives), groups, 1, []
        if spare < 0 or sum(times) > groups or (spare and not free):
            continue
        for k, count in gives:
            each, written = (size**k, str(size**k)) if sentence.back or k == 1 else (comb(size, k), choose(size, k))
            ways *= comb(left, count) * each**count
            factors += [choose(left, count), written + f"^{count}" * (count > 1)]
            left -= count
        ways *= free**spare if sentence.back else comb(free, spare)
        factors += [f"{free}^{spare}" if sentence.back else choose(free, spare)] * bool(spare)
        if sentence.back:
            orders = factorial(n) // factorial(spare) // prod(factorial(k) ** count for k, count in gives)
            ways, factors = ways * orders, [number(orders), *factors]
        shape = ", ".join(str(k) for k, count in gives for _group in range(count))
        names = [_("cards in each group: {shape}", shape=shape)] * bool(gives)
        names += [_("{name}: {items}", name=words.noun(loose), items=spare)] * bool(spare)
        listing += [(ways, Step(as_sentence(apart(names)), " × ".join(factors) + f" = {number(ways)}"))] * bool(ways)
    return listing


def _all_the_others(counted: Counted, found: int) -> Step:
    total = counted.hands()
    return Step(_("You want all the other hands."), f"{number(total)} − {number(found)} = {number(total - found)}")


def _by_pattern(counted: Counted, place: int, wanted_true: bool) -> Iterator[Step]:
    sentence, feature, it = counted.sentence, counted.features[place], counted.sentence.conditions[place]
    assert not isinstance(feature, Count)
    n, back, groups = sentence.size, sentence.back, Counter[Any]()
    for card, copies in sentence.left.items():
        groups[feature.value(card) if isinstance(feature, Alike) else value_of(card, feature.by)] += copies
    free = groups.pop(None, 0)
    sizes, sought = Counter(groups.values()), isinstance(feature, Same)
    if it.how == "book" and not back and n >= 4 and sentence.left == Counter(PACK):
        sought = True
    found = counted.hands(lambda case: case[place] == sought)
    name = words.pattern(it.how, it.by, sought == (it.how == "different"))
    start = _("Count the hands with {what}.", what=name) + " "
    if isinstance(feature, Same):
        terms = [f"{times} × " + (f"{size}^{n}" if back else choose(size, n)) for size, times in sizes.items()]
        text = _("Choose which group they all come from, then choose the cards from it.")
        yield Step(start + text, (" + ".join(terms) or "0") + f" = {number(found)}")
    elif sought:
        yield from inclusion_exclusion(n, found)
    elif feature.size == 2 and len(sizes) == 1 and not free and n <= len(groups):
        ((size, count),) = sizes.items()
        text = _(
            "There are {count} groups of {size} cards. Choose a different group for each card, then the card in it.",
            count=count,
            size=size,
        )
        placings = " × ".join(map(str, range(count, count - n, -1))) if back else choose(count, n)
        yield Step(start + text, f"{placings} × {size}^{n} = {number((perm if back else comb)(count, n) * size**n)}")
    elif len(sizes) == 1:
        ((size, count),) = sizes.items()
        text = _(
            "There are {count} groups of {size} cards. For each case, choose which groups give cards, "
            "then choose the cards in them.",
            count=count,
            size=size,
        )
        yield Step(start + text + (" " + _("The first number counts the orders.")) * back)
        yield from _added(
            _shapes(
                sentence,
                count,
                size,
                feature.size - 1,
                free,
                CardKind("rank", ("A",)) if feature.but else CardKind("joker"),
            )
        )
    else:
        text = ngettext(
            "Each group may give {n} card at most. Multiply the choices from the groups, and add up every way to "
            "reach {size} cards. The computer does this one group at a time.",
            "Each group may give {n} cards at most. Multiply the choices from the groups, and add up every way to "
            "reach {size} cards. The computer does this one group at a time.",
            feature.size - 1,
            size=n,
        )
        yield Step(start + text, number(found))
    if sought != wanted_true:
        yield _all_the_others(counted, found)


def _bars_its_kind(counted: Counted, place: int, test: Test) -> bool:
    """Whether every hand that passes has no card of one condition's kind."""
    feature = counted.features[place]
    if not isinstance(feature, Count) or (feature.exactly != 0 and feature.at_least != 1):
        return False
    return all(case[place] == feature.judge(0) for case in counted.cases if test(case))


def _count(counted: Counted, places: Sequence[int], test: Test) -> Iterator[Step]:
    """How many hands pass a test, which looks at the conditions in these places."""
    sentence, wanted = counted.sentence, counted.hands(test)
    conditions = [sentence.conditions[place] for place in places]
    kinds = list(dict.fromkeys(it.kind for it in conditions if it.kind))
    compared = {it.by: it.compares for it in conditions if it.by}
    each_value = (CardKind(by, (value_of(card, name),)) for by, name in compared.items() for card in sentence.left)
    values = [kind for kind in dict.fromkeys(each_value) if kind.values[0] and kind not in kinds]
    few = heaps(sentence.left, [*kinds, *values]) if compared and len(values) <= MOST_HEAPS else []
    few = few if len(few) <= MOST_HEAPS else []
    if not wanted or wanted == counted.hands():
        yield Step(_("Every deal does this.") if wanted else _("No deal can do this."), number(wanted))
    elif sentence.size == 1 and all(it.kind for it in conditions):
        parts = heaps(sentence.left, kinds)
        good = [heap for heap in parts if test(case_of(counted, [heap]))]
        text = _("Count the cards that work: {heaps}.", heaps=listed(f"{heap.name} ({heap.size})" for heap in good))
        yield Step(text, (" + ".join(str(heap.size) for heap in good) + " = ") * (len(good) > 1) + number(wanted))
    elif all(it.kind for it in conditions):
        yield from _by_heaps(counted, kinds, test, wanted)
    elif few and (len(places) > 1 or (len({heap.size for heap in few}) > 1 and conditions[0].how != "same")):
        yield from _by_heaps(counted, [*kinds, *values], test, wanted)
    elif len(places) == 1:
        yield from _by_pattern(counted, places[0], next(case[places[0]] for case in counted.cases if test(case)))
    elif barred := [place for place in places if _bars_its_kind(counted, place, test)]:
        kinds = [it.kind for place, it in enumerate(sentence.conditions) if place in barred and it.kind]
        out = [card for card in sentence.left.elements() if any(kind.holds(card) for kind in kinds)]
        smaller, total = Counted(replace(sentence, seen=(*sentence.seen, *out))), sentence.left.total()
        text = _("Put aside the cards that the hand may not hold: {cards}.", cards=listed(map(words.noun, kinds)))
        yield Step(text, f"{total} − {len(out)} = {total - len(out)}")
        yield _all_hands(smaller.sentence)
        yield from _count(smaller, [place for place in places if place not in barred], test)
    else:
        yield Step(_("These conditions affect each other, so the computer counts the hands for each mix of them."))
        mixes: Counter[tuple[bool, ...]] = Counter()
        for case, ways in counted.cases.items():
            if test(case):
                mixes[tuple(case[place] != sentence.conditions[place].flipped for place in places)] += ways
        for truths, ways in sorted(mixes.items(), reverse=True):
            each = zip(conditions, truths, strict=True)
            said = (words.condition(it if true else it.opposite(), sentence.size) for it, true in each)
            yield Step(as_sentence(apart(said)), number(ways))
        if len(mixes) > 1:
            added = " + ".join(number(ways) for _truths, ways in sorted(mixes.items(), reverse=True))
            yield Step(_("Add the cases."), f"{added} = {number(wanted)}")


def _card_by_card(counted: Counted) -> list[Step]:
    """For "none", "at least one" and "all", a product of fractions is plainer than counting hands."""
    sentence, n, total = counted.sentence, counted.sentence.size, counted.sentence.left.total()
    if sentence.given or len(sentence.kinds) != 1 or not all(it.kind for it in sentence.event) or not 1 < n <= 6:
        return []
    parts = heaps(sentence.left, sentence.kinds)
    if len(parts) != 2 or not isinstance(counted.answer, Chance):
        return []
    verdicts = [sentence.happens(case_of(counted, [parts[0]] * k + [parts[1]] * (n - k))) for k in range(n + 1)]
    for heap, k in ((parts[1], 0), (parts[0], n)):
        if verdicts.count(verdicts[k]) == 1:
            text = _("Find the chance that every card comes from one heap: {heap}.", heap=heap.name) + " "
            if sentence.back:
                p = Fraction(heap.size, total) ** n
                text += _("Each card goes back, so the chance stays the same.")
                every = Step(text, " × ".join([f"{heap.size}/{total}"] * n) + f" = {result(p)}")
            else:
                p = working.all_from(heap.size, total, n)
                text += _("Each card dealt leaves one fewer for the next.")
                every = Step(text, working.product(heap.size, total, n))
            rest = [] if verdicts[k] else [working.opposite(_("You want all the other hands."), p)]
            return [sorted_into(parts), every, *rest]
    return []


def _keep_given(counted: Counted) -> Iterator[Step]:
    sentence = counted.sentence
    given = words.said(sentence, sentence.given)
    yield Step(_("First keep only the deals with what is given: {given}.", given=given))
    yield from _count(counted, range(len(sentence.event), len(sentence.conditions)), sentence.allows)


def _chance(counted: Counted) -> Iterator[Step]:
    sentence = counted.sentence
    test: Test = sentence.works
    places, event = range(len(sentence.conditions)), words.said(sentence, sentence.event)
    if sentence.given:
        yield from _keep_given(counted)
        if counted.hands(sentence.happens) == counted.hands(sentence.happens, sentence.allows) > 0:
            yield Step(_("Now count the deals with {event}. They are all among those kept.", event=event))
            places, test = places[: len(sentence.event)], sentence.happens
        else:
            yield Step(_("Now count those that also have {event}.", event=event))
    yield from _count(counted, places, test)
    text = (
        _("Divide by the number of deals that were kept.") if sentence.given else _("Divide by all that can be dealt.")
    )
    yield Step(text, ratio(counted.hands(sentence.happens, sentence.allows), counted.hands(sentence.allows)))


def _independence(counted: Counted) -> Iterator[Step]:
    sentence, total = counted.sentence, counted.hands()
    a, b = counted.hands(sentence.happens), counted.hands(sentence.allows)
    both = counted.hands(sentence.happens, sentence.allows)
    event, given = words.said(sentence, sentence.event), words.said(sentence, sentence.given)
    yield Step(_("The chance of A, {event}:", event=event), ratio(a, total))
    if not b:
        yield Step(_("B never happens, so it can tell you nothing about A. That counts as independent."))
        return
    text = _("Now suppose that you know B, {given}. Among those deals only, the chance of A:", given=given)
    yield Step(text, ratio(both, b))
    times = Fraction(a, total) * Fraction(b, total)
    check = f"{Fraction(a, total)} × {Fraction(b, total)} = {times} {'=' if counted.answer else '≠'} {both}/{total}"
    yield Step(_("As a check, multiply the chances of A and B, and compare with the chance of both."), check)
    if counted.answer:
        yield Step(_("The two chances are the same. Knowing B tells you nothing about A, so they are independent."))
    else:
        yield Step(_("The two chances differ. Knowing B changes the chance of A, so they are not independent."))


def spread(found: Distribution) -> Iterator[Step]:
    """These follow the steps to the mean, and come back to it."""
    text = _(
        "For the spread, square each outcome's distance from the mean, and find the mean of those squares. "
        "That is the variance. Its square root is the standard deviation."
    )
    variance = found.variance()
    shown = str(variance) if variance.denominator < 10**6 else chance.decimal(variance, 4) + "…"
    yield Step(text, f"√({shown}) ≈ {chance.decimal(float(found.standard_deviation()), 2)}")
    yield Step(_("The outcomes are spread about the mean, which is:"), repr(found.mean()))


def weighed(found: Distribution) -> Step:
    text = _("For the mean, multiply each outcome by its chance, and add.")
    if len(found) <= 8 and not isinstance(found, Endless) and all(p.denominator < 10**6 for p in found.values()):
        return Step(text, " + ".join(f"{k} × {p}" for k, p in found.items()) + f" = {found.mean()!r}")
    terms = [f"{k} × {chance.decimal(p, 4)}" for k, p in found.items() if p > Fraction(1, 20_000)]
    terms = terms if len(terms) == len(found) <= 8 else [*terms[:8], "…"]
    return Step(text, " + ".join(terms) + f" → {found.mean()!r}")


def _many(counted: Counted, found: Distribution) -> Iterator[Step]:
    sentence, count = counted.sentence, counted.sentence.count
    assert count
    total, parts = counted.hands(sentence.allows), heaps(sentence.left, sentence.kinds[:1])
    if sentence.given:
        yield from _keep_given(counted)
    plain = not sentence.given and count != BOOKS and len(parts) == 2
    if plain:
        yield sorted_into(parts)
    yield Step(_("Count the deals for each outcome, and divide."))
    for k in list(found)[: MOST_LISTED + 2]:
        ways = int(found[k] * total)
        arithmetic = _split(sentence, parts, (k, sentence.size - k))[1].sum + " → " if plain else ""
        yield Step(as_sentence(words.so_many(count, k)), arithmetic + ratio(ways, total))
    if len(found) > MOST_LISTED + 2:
        yield Step(_("The other outcomes go the same way."))
    yield weighed(found)


def counting(counted: Counted) -> Iterator[Step]:
    """For a hand of a set size: the steps to its chance, its mean, or whether two events are independent."""
    sentence = counted.sentence
    is_no_hand = sentence.device or sentence.places_asked or sentence.size > MOST_DEALT
    if not is_no_hand and (short := _card_by_card(counted)):
        yield from short
        return
    if is_no_hand or (sentence.ask != "independent" and 0 < len(spaces.paths(sentence)) <= MOST_PATHS):
        yield from path_steps.explain(counted)
        return
    if counted.sentence.size > 1:
        yield _all_hands(counted.sentence)
    if isinstance(counted.answer, Distribution):
        yield from _many(counted, counted.answer)
    else:
        yield from _independence(counted) if isinstance(counted.answer, bool) else _chance(counted)
