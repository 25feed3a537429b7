"""Changing one part of a sentence. Each change gives a whole sentence again, or is refused."""

from collections import Counter
from dataclasses import replace
from typing import Any

from cardlib.errors import Refusal
from cardlib.games.cards import JOKER, Deck, one_of, whole
from cardlib.lab.cases import MOST_CONDITIONS, MOST_DEALT
from cardlib.lab.sentences import device_edits
from cardlib.lab.sentences.devices import SORTS
from cardlib.lab.sentences.examples import starting
from cardlib.lab.sentences.features import PLACES, SUMS
from cardlib.lab.sentences.model import (
    AMOUNTS,
    ASKS,
    BOOKS,
    DECK_NAMES,
    MOST_DRAWS,
    MOST_REPEATS,
    PATTERNS,
    CardKind,
    Condition,
    Sentence,
    read_card,
    written,
)
from cardlib.lab.settings import LabSettings, as_number
from cardlib.locale import _
from cardlib.odds.color_addict import read_top

OWN = {"colours": "red*3,blue*2", "addict": "red/red,red/blue,blue/red,green/blue", "pack": "AS,AH,KS,KH,QD"}


def _fresh_kind(sentence: Sentence, taken: list[CardKind] | None = None) -> CardKind:
    """A kind of card worth asking about, which the sentence does not have yet."""
    if sentence.device:
        kinds = [CardKind("cards", (label,)) for label in sentence.device.labels]
        return next((kind for kind in kinds if kind not in sentence.kinds), kinds[0])
    usual = {"addict": "word:red ink:red joker ink:blue", "pack": "rank:A suit:H rank:K colour:black"}
    colours = " ".join(f"colour:{colour}" for colour in [*sentence.cards, "red", "blue", "yellow", "green"])
    kinds = [CardKind.read(sentence.pile, text) for text in usual.get(sentence.pile, colours).split()]
    return next((kind for kind in kinds if kind not in (sentence.kinds if taken is None else taken)), kinds[0])


def _any_top(sentence: Sentence) -> tuple[str, ...]:
    return (LabSettings({}, Deck(sentence.cards) or sentence.house_deck).top,)


def _mended(sentence: Sentence) -> Sentence:
    """The sentence without the cards that its pile no longer has."""
    if sentence.device:
        return device_edits.fitted(sentence)
    kinds = {}
    for kind in () if "own" in sentence.deck else sentence.kinds:
        if kind.on_table - sentence.cards:
            kept = tuple(top for top in dict.fromkeys(kind.values) if sentence.cards[read_top(top)[0]])
            kinds[kind] = CardKind("fits", kept or _any_top(sentence))
    sentence = sentence.with_kinds(kinds)
    return replace(sentence, seen=tuple((Counter(sentence.seen) & (sentence.cards - sentence.on_table)).elements()))


def _pile(sentence: Sentence, name: str, own: bool) -> Sentence:
    """Another pile. Conditions keep their shape, and ask about cards that it has."""
    name = one_of(name, "pile", list(DECK_NAMES))
    if sentence.device:
        sentence = starting(name, sentence.house_deck)
    if (name, own) == (sentence.pile, "own" in sentence.deck):
        return sentence
    moved = replace(sentence, pile=name, deck={"own": OWN[name]} if own else {}, seen=())
    if name == sentence.pile:
        return _mended(moved)
    kinds: dict[CardKind, CardKind] = {}
    for kind in [*sentence.kinds, BOOKS]:
        kinds[kind] = _fresh_kind(moved, list(kinds.values()))

    def changed(it: Condition) -> Condition:
        how = it.how if it.kind or it.how in PATTERNS[name] else "pair"
        return it if it.kind else replace(it, how=how, by=PATTERNS[name][how][0])

    return moved.with_each(changed).with_kinds(kinds)


def _deck(sentence: Sentence, name: str, value: str) -> Sentence:
    """One of the pile's own settings, such as its jokers."""
    settings = {**sentence.deck, one_of(name, "setting", DECK_NAMES[sentence.pile]): value}
    if sentence.pile == "addict" and name != "level":
        box = LabSettings({**sentence.deck, "level": "initiate"}, sentence.house_deck).deck
        settings = {"colours": ",".join(box.colours), "jokers": str(min(box.count(JOKER), 100))} | settings
        if settings["colours"].count(",") == 9:
            settings["colours"] = "10"
    return _mended(replace(sentence, deck=settings))


def _own(sentence: Sentence, card: str | None, more: int) -> Sentence:
    """More or fewer copies of a card in a pile of one's own. With no card, an empty pile."""
    cards = Counter() if card is None else sentence.cards.copy()
    if card is not None:
        cards[read_card(sentence.pile, card)] += more
    return _mended(replace(sentence, deck={"own": written(cards)}))


def _seen(sentence: Sentence, card: str | None, more: int) -> Sentence:
    """Take a card out, or put it back. One with no copy left in the pile goes back; with no card, they all do."""
    if card is None:
        return replace(sentence, seen=())
    cards, card = list(sentence.seen), read_card(sentence.pile, card)
    if card in cards and (more < 0 or not sentence.left[card]):
        cards.remove(card)
    elif more > 0:
        cards.append(card)
    return replace(sentence, seen=tuple(cards))


def _size(sentence: Sentence, n: Any) -> Sentence:
    n = whole(as_number(device_edits.as_figures(str(n))), _("The number of tries"), 1, MOST_REPEATS)
    if sentence.until:
        sentence = replace(sentence, until=None, ask="chance", event=(sentence.until,))

    def within(it: Condition) -> Condition:
        return replace(it, how="first" if it.how == "second" and n == 1 else it.how)

    sized = replace(sentence.with_each(within), size=n)
    return _mended(sized) if n <= MOST_DEALT else sized


def _until(sentence: Sentence) -> Sentence:
    if sentence.until:
        return sentence
    sets = [replace(it, negated=False) for it in sentence.event[:1] if it.how in ("pair", "three", "book")]
    awaited = sets[0] if sets else Condition("atleast", 1, (sentence.kinds or [_fresh_kind(sentence)])[0])
    return replace(sentence, until=awaited, size=1, ask="many", event=(), given=(), count=None)


def _ask(sentence: Sentence, what: Any) -> Sentence:
    what = one_of(what, "ask", ASKS[:2] if sentence.until else ASKS)
    if sentence.until or what == sentence.ask:
        return replace(sentence, ask=what)
    if what == "many":
        first = sentence.event[0]
        count = CardKind(first.how) if first.bound else first.kind
        count = count or (BOOKS if first.how == "book" else _fresh_kind(sentence))
        return replace(sentence, ask=what, event=(), count=count)
    event, given = sentence.event, sentence.given
    if sentence.count:
        event = (subject(sentence, "count"),)
    if what == "independent" and not given:
        other = (Condition("atleast", 1, _fresh_kind(sentence)),)
        event, given = (event[:-1], event[-1:]) if len(event) > 1 else (event, other)
    return replace(sentence, ask=what, event=event, given=given, count=None)


def _split(sentence: Sentence, conditions: list[Condition], at: int) -> Sentence:
    return replace(sentence, event=tuple(conditions[:at]), given=tuple(conditions[at:]))


def joins(sentence: Sentence) -> list[str]:
    """The words with which another condition can be added."""
    if sentence.until or len(sentence.conditions) + bool(sentence.count) == MOST_CONDITIONS:
        return []
    return ["and", "or"] * bool(sentence.conditions) + ["given"] * (not sentence.given)


def add(sentence: Sentence, join: Any, after: int | None) -> tuple[Sentence, int]:
    """Another condition, after one that is there or else at the end; and its place."""
    if join not in joins(sentence):
        raise Refusal(_("That choice is not available."))
    conditions, at = list(sentence.conditions), len(sentence.event)
    place = len(conditions) if after is None or join == "given" else after + 1
    conditions.insert(place, Condition("atleast", 1, _fresh_kind(sentence), join="or" if join == "or" else "and"))
    return _split(sentence, conditions, at + (place <= at and join != "given")), place


def _join(sentence: Sentence, place: int, word: Any) -> Sentence:
    conditions, at = list(sentence.conditions), len(sentence.event)
    if one_of(word, "join", ("and", "or", "given")) == "given":
        return _split(sentence, conditions, place)
    conditions[place] = replace(conditions[place], join=word)
    return _split(sentence, conditions, len(conditions) if place == at else at)


def can_drop(sentence: Sentence, place: int) -> bool:
    if place < len(sentence.event):
        return len(sentence.event) > 1
    return len(sentence.given) > 1 or sentence.ask != "independent"


def _drop(sentence: Sentence, place: int) -> Sentence:
    conditions, at = list(sentence.conditions), len(sentence.event)
    del conditions[place]
    return _split(sentence, conditions, at - (place < at))


def subject(sentence: Sentence, part: str) -> Condition:
    """What a part asks about. The thing that "how many?" counts is given as a condition too."""
    if part == "count" and sentence.count and sentence.count.what in SUMS:
        return device_edits.about(sentence, Condition("none"), sentence.count.what)
    if part == "count" and sentence.count:
        return Condition("book", by="rank") if sentence.count == BOOKS else Condition("atleast", 1, sentence.count)
    found = {"until": sentence.until, **{f"if{place}": it for place, it in enumerate(sentence.conditions)}}.get(part)
    if not found:
        raise Refusal(_("That choice is not available."))
    return found


def patterns(sentence: Sentence, part: str) -> list[tuple[str, str]]:
    """The patterns that a part may be, each with what it compares."""
    allowed = {"count": ["book"], "until": ["pair", "three", "book"]}.get(part, list(PATTERNS[sentence.pile]))
    return [(how, by) for how, each in PATTERNS[sentence.pile].items() if how in allowed for by in each]


def topic(it: Condition) -> str:
    """What a condition is about: a sort of kind, one of `SUMS`, or a "pattern"."""
    if it.bound:
        return it.how
    return it.kind.what if it.kind else "pattern"


def _about(sentence: Sentence, part: str, it: Condition, what: str) -> Condition:
    if what == topic(it):
        return it
    if what in SUMS:
        return device_edits.about(sentence, it, what)
    it = replace(it, bound="", target=0)
    if what == "pattern" and (offered := patterns(sentence, part)):
        return replace(it, how=offered[0][0], by=offered[0][1], kind=None, k=1)
    usual = {"rank": "A", "suit": "H", "word": "red", "ink": "red", "colour": "red"}
    kind = CardKind.read(sentence.pile, f"{what}:{usual.get(what, '')}")
    if sentence.device:
        kind = _fresh_kind(sentence)
    if what == "fits":
        kind = next((other for other in sentence.kinds if other.what == what), CardKind(what, _any_top(sentence)))
    return replace(it, kind=kind, by="", how=it.how if it.kind else "atleast")


def _condition(sentence: Sentence, part: str, change: str, value: str) -> Sentence:
    """Change what a part is "about", its "value", "pattern", "how", "k" or "not"; or "toggle" one of its cards."""
    it = subject(sentence, part)
    if change == "about":
        it = _about(sentence, part, it, value)
    elif change == "pattern":
        it = replace(Condition.read(sentence.pile, value), negated=it.negated, join=it.join)
    elif change == "not":
        it = replace(it, negated=value == "True")
    elif change == "how" and it.kind:
        it = replace(it, how=one_of(value, "how", (*AMOUNTS, *PLACES)), k=it.k if value in AMOUNTS[:3] else 1)
    elif change in ("bound", "target") and it.bound:
        it = device_edits.bounded(it, change, value)
    elif change == "k" and it.kind:
        k = whole(as_number(device_edits.as_figures(value)), _("Number"), 1, max(MOST_DEALT, sentence.size, it.k))
        it = replace(it, how=it.how if it.how in AMOUNTS[:3] else "exactly", k=k)
    elif change == "value" and it.kind:
        it = replace(it, kind=CardKind.read(sentence.pile, f"{it.kind.what}:{value}"))
    elif change == "toggle" and it.kind:
        card, cards = read_card(sentence.pile, value), it.kind.values
        cards = tuple(other for other in cards if other != card) if card in cards else (*cards, card)
        if sentence.device and not cards:
            raise Refusal(_("One outcome at least must count. Tap another first."))
        it = replace(it, kind=CardKind(it.kind.what, cards))
    else:
        raise Refusal(_("That choice is not available."))
    if part == "count":
        return _mended(replace(sentence, count=CardKind(it.how) if it.bound else it.kind or BOOKS))
    if part == "until":
        return _mended(replace(sentence, until=it))
    conditions = list(sentence.conditions)
    conditions[int(part.removeprefix("if"))] = it
    return _mended(_split(sentence, conditions, len(sentence.event)))


def edited(sentence: Sentence, part: str, change: Any, value: Any) -> Sentence:
    """The sentence after a change that was made while one of its parts was open."""
    text = str(value)
    card = None if value is None else text
    match change:
        case "pile":
            own = text == "own"
            if own and "own" in sentence.deck and not sentence.device:
                return sentence
            return _pile(sentence, "colours" if own else text, own)
        case "device":
            sort = one_of(value, "device", SORTS)
            return sentence if sentence.device and sentence.device.sort == sort else starting(sort, sentence.house_deck)
        case "sides":
            return device_edits.with_sides(sentence, value)
        case "then":
            return device_edits.with_second_stage(sentence, value)
        case "of":
            return _pile(sentence, text, own=True)
        case "usual" | "more" | "fewer" | "see" | "unsee" if sentence.device:
            pass
        case "usual":
            return _mended(replace(sentence, deck={}))
        case "more" | "fewer" if "own" in sentence.deck:
            return _own(sentence, card, 1 if change == "more" else -1)
        case "see" | "unsee":
            return _seen(sentence, card, 1 if change == "see" else -1)
        case "size":
            return _size(sentence, value)
        case "until":
            return _until(sentence)
        case "back":
            return replace(sentence, back=value is True)
        case "ask":
            return _ask(sentence, value)
        case "within":
            return replace(sentence, takes=(one_of(value, "takes", AMOUNTS[:3]), sentence.takes[1]))
        case "draws":
            return replace(sentence, takes=(sentence.takes[0], whole(as_number(text), "takes", 1, MOST_DRAWS)))
        case "first":
            return replace(sentence, first=one_of(value, "first", ("and", "or")))
        case "join" if part.startswith("join"):
            return _join(sentence, int(part[-1]), value)
        case "drop" if part.startswith("if"):
            return _drop(sentence, int(part[-1]))
        case str() if "own" not in sentence.deck and change in DECK_NAMES[sentence.pile]:
            return _deck(sentence, change, text)
        case str():
            return _condition(sentence, part, change, text)
    raise Refusal(_("That choice is not available."))
