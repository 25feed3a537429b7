"""A sentence as a few lines of Python that give the same answer.

Only numbers and the names of cards, all checked when the sentence was read, go into the text.
"""

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cardlib.games.cards import COLOURS, JOKER, PACK, Deck
from cardlib.lab.cases import Alike, Count, Same, value_of
from cardlib.lab.sentences.model import BOOKS, CardKind, Clause, Sentence
from cardlib.odds.color_addict import read_top
from cardlib.odds.counting import number_of_counts

MOST_LISTED = 20_000  # outcomes; past this the lines use `odds.cases`, which lists none
_SIGNS = {"exactly": "==", "at_least": ">=", "at_most": "<="}


def _literal(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) < 60 else "\n    ".join([text[0], *textwrap.wrap(text[1:-1], 76)]) + "\n" + text[-1]


def test(sentence: Sentence, kind: CardKind) -> str:
    """An expression about `card`."""
    values = list(kind.values)
    match kind.what:
        case "fits":
            tops = list(dict.fromkeys(read_top(top)[1] for top in values))
            if len(tops) == 1:
                return f"card.fits({_literal(tops[0])})"
            return f"any(map(card.fits, {_literal(tops)}))"
        case "joker":
            return "card.is_joker"
        case "face":
            return 'card.rank in ("J", "Q", "K")'
        case "colour" if sentence.pile == "pack":
            return 'card.suit in ("D", "H")' if values == ["red"] else 'card.suit in ("C", "S")'
        case "colour":
            return f"card == {_literal(values[0])}"
        case "cards":
            return f"card in {_literal(values)}"
    return f"card.{kind.what} == {_literal(values[0])}"


def pile(sentence: Sentence) -> tuple[list[str], list[str]]:
    """The imports, and the lines that make `pile`."""
    cards, imports = sentence.cards, ["from cardlib import odds"]
    if sentence.pile == "colours" and len(set(cards.values())) == 1 < len(cards):
        made = f"{_literal(list(cards))} * {max(cards.values())}"
    elif sentence.pile == "colours":
        made = " + ".join(f'["{colour}"] * {copies}' for colour, copies in cards.items()) or "[]"
    elif sentence.pile == "pack" and "own" in sentence.deck:
        imports = ["from cardlib import PlayingCard, odds"]
        made = f"[PlayingCard(card) for card in {_literal(list(cards.elements()))}]"
    elif sentence.pile == "pack":
        imports.append("from cardlib.games.cards import PACK")
        made = "list(PACK)" + (f" * {packs}" if (packs := cards.total() // len(PACK)) > 1 else "")
    else:
        imports, made = ["from cardlib import Deck, odds"], f"list({_deck(cards)})"
    out = [*sentence.on_table.elements(), *sentence.seen]
    if len(out) > 2:
        return imports, [f"pile = {made}", f"for card in {_literal(out)}:", "    pile.remove(card)"]
    return imports, [f"pile = {made}", *(f"pile.remove({_literal(card)})" for card in out)]


def _deck(cards: Counter[Any]) -> str:
    colours, jokers = Deck(cards).colours, cards[JOKER]
    for level in ("initiate", "beginner") if colours and jokers <= 100 else ():
        kept = jokers if level == "initiate" else 10
        if Deck.standard(colours, kept).at(level).counts() == cards:
            named = len(colours) if colours == COLOURS[: len(colours)] else list(colours)
            settings = [f"colours={_literal(named)}"] * (named != 10) + [f"jokers={kept}"] * (kept != 10)
            return f"Deck.standard({', '.join(settings)})" + '.at("beginner")' * (level == "beginner")
    return f"Deck({_literal(dict(cards))})"


def joined(sentence: Sentence, clause: Clause, terms: Sequence[str]) -> str:
    """A clause, from an expression for each condition's feature."""
    said = [_negated(term) if it.flipped else term for it, term in zip(clause, terms, strict=False)]
    groups = [[said[place] for place in group] for group in sentence.groups(clause)] if clause else []
    inner = [f" {sentence.first} ".join(group) for group in groups]
    inner = [f"({text})" if len(group) > 1 < len(groups) else text for text, group in zip(inner, groups, strict=True)]
    return (" or " if sentence.first == "and" else " and ").join(inner)


def _negated(term: str) -> str:
    return f"not ({term})" if " " in term else f"not {term}"


def _bound(feature: Count) -> tuple[str, int]:
    return next((name, getattr(feature, name)) for name in _SIGNS if getattr(feature, name) is not None)


def _names(things: Iterable[Any]) -> list[str]:
    """A name for each kind of card or pattern, which no other has."""
    found: list[str] = []
    for thing in things:
        name = thing.what if isinstance(thing, CardKind) else f"{thing.how}_{thing.by}".replace("different", "pair")
        if isinstance(thing, CardKind) and thing.what not in ("fits", "cards") and thing.values:
            name += "_" + thing.values[0]
        found.append(name if name not in found else f"{name}_{len(found) + 1}")
    return found


def _value(by: str) -> str:
    return "card" if by == "card" else f"card.{by}"


def _listing(sentence: Sentence, by: str, sizes: list[int]) -> list[str] | None:
    n = sentence.size
    if (len(sizes) ** n if sentence.back else number_of_counts(sizes, n)) > MOST_LISTED:
        return None
    function = f"draws(pile, {n}, replace=True" if sentence.back else f"hands(pile, {n}"
    return [f"space = odds.{function}, by={by})"]


def _by_kind(sentence: Sentence) -> tuple[list[str], list[str]] | None:
    """Where no card is of two kinds, a hand is its cards' kinds."""
    kinds, features = sentence.kinds, sentence.features()
    sizes: Counter[Any] = Counter()
    for card, copies in sentence.left.items():
        sizes[tuple(kind for kind in kinds if kind.holds(card))] += copies
    if not all(isinstance(feature, Count) for feature in features) or max(map(len, sizes), default=0) > 1:
        return None
    names = dict(zip(kinds, _names(kinds), strict=True))
    lines = ["", "", "def kind(card):"]
    for kind in kinds:
        lines += [f"    if {test(sentence, kind)}:", f'        return "{names[kind]}"']
    terms = []
    for feature, counted in zip(features, [*(it.kind for it in sentence.conditions), sentence.count], strict=False):
        assert isinstance(feature, Count) and counted
        bound = f" {_SIGNS[_bound(feature)[0]]} {_bound(feature)[1]}" if feature.bounds else ""
        terms.append(f'hand.count("{names[counted]}"){bound}')
    space = _listing(sentence, "kind", list(sizes.values()))
    return ([*lines, '    return "other"', "", "", *space], terms) if space else None


def _by_value(sentence: Sentence) -> tuple[list[str], list[str]] | None:
    """Where only patterns of one thing matter, a hand is its cards' values."""
    features = [feature for feature in sentence.features() if isinstance(feature, Alike | Same)]
    if sentence.kinds or sentence.count or len({feature.by for feature in features}) > 1 or sentence.left[JOKER]:
        return None
    terms = [
        "len(set(hand)) == 1"
        if isinstance(feature, Same)
        else f"any(hand.count(x) >= {feature.size} for x in hand" + ' if x != "A"' * bool(feature.but) + ")"
        for feature in features
    ]
    sizes = Counter(value_of(card, features[0].by) for card in sentence.left.elements())
    space = _listing(sentence, f"lambda card: {_value(features[0].by)}", list(sizes.values()))
    return (space, terms) if space else None


def _by_cases(sentence: Sentence) -> tuple[list[str], list[str]]:
    things = [*(it.kind or it for it in sentence.conditions), *filter(None, [sentence.count])]
    names = _names(things)
    lines = ["space = odds.cases(", "    pile,", f"    {sentence.size},", *["    replace=True,"] * sentence.back]
    for name, thing, feature in zip(names, things, sentence.features(), strict=True):
        if isinstance(feature, Count):
            assert isinstance(thing, CardKind)
            bound = ", {}={}".format(*_bound(feature)) if feature.bounds else ""
            made = f"Count(lambda card: {test(sentence, thing)}{bound})"
        elif isinstance(feature, Same):
            made = f'Same("{feature.by}")'
        else:
            made = f'{type(feature).__name__}({feature.size}, "{feature.by}"' + ', but=["A"]' * bool(feature.but) + ")"
        lines.append(f"    {name}=odds.{made},")
    return [*lines, ")"], [f"hand.{name}" for name in names]


def _one_card(sentence: Sentence) -> list[str] | None:
    """With one card, a condition is a test of that card."""
    terms = []
    for it, feature in zip(sentence.conditions, sentence.features(), strict=False):
        if not (it.kind and isinstance(feature, Count)) or not feature.judge(1) or feature.judge(0):
            return None
        terms.append(test(sentence, it.kind))
    return terms if sentence.size == 1 and not sentence.count else None


def _wait(sentence: Sentence) -> list[str]:
    until = sentence.until
    assert until
    feature = until.feature(frozenset())
    if until.kind:
        given = [f"lambda card: {test(sentence, until.kind)}"] + [f"times={until.k}"] * (until.k > 1)
    else:
        assert isinstance(feature, Alike)
        counts = 'card.rank != "A"' if feature.but else "not card.is_joker" if sentence.left[JOKER] else ""
        given = [f"lambda card: {counts}"] * bool(counts)
        given += [f"times={feature.size}", f"by=lambda card: {_value(feature.by)}"]
    return waiting(sentence, given)


def waiting(sentence: Sentence, given: Sequence[str]) -> list[str]:
    """The lines for a wait, from what `odds.wait` is given after the pile."""
    made = f"draws = odds.wait({', '.join(['pile', *given, *['replace=True'] * sentence.back])})"
    if sentence.ask == "many":
        return [made, "draws.mean(), draws.standard_deviation()"]
    how, k = sentence.takes
    return [made, {"exactly": f"draws[{k}]", "atleast": f"draws.at_least({k})", "atmost": f"draws.at_most({k})"}[how]]


def _question(sentence: Sentence) -> list[str]:
    one = _one_card(sentence)
    lines, terms = ([], one) if one else _by_kind(sentence) or _by_value(sentence) or _by_cases(sentence)
    return asking(sentence, lines, terms, "card" if one else "hand")


def asking(sentence: Sentence, lines: list[str], terms: Sequence[str], thing: str) -> list[str]:
    """After lines that make a space: the events, from a term about one `thing` for each feature, and the answer."""
    space = "pile" if thing == "card" else "space"
    event = terms[-1] if sentence.count else joined(sentence, sentence.event, terms)
    given = joined(sentence, sentence.given, terms[len(sentence.event) :])
    first, second = ("a", "b") if sentence.ask == "independent" else ("count" if sentence.count else "event", "known")
    for name, expression in ((first, event), (second, given)):
        lines += ["", "", f"def {name}({thing}):", f"    return {expression}"] * bool(expression)
    if sentence.ask == "independent":
        both = f"both = odds.probability(lambda {thing}: a({thing}) and b({thing}), {space})"
        return [*lines, "", "", both, f"both == odds.probability(a, {space}) * odds.probability(b, {space})"]
    arguments = f"{first}, {space}" + ", given=known" * bool(given)
    if sentence.count:
        name = "books" if sentence.count == BOOKS else "found"
        made = f"{name} = odds.distribution({arguments})"
        return [*lines, "", "", made, f"{name}.mean(), {name}.standard_deviation()"]
    return [*lines, "", "", f"odds.probability({arguments})"]


def lines(sentence: Sentence) -> str:
    """The last line's value is the answer: a chance, a mean and a standard deviation, or True or False."""
    imports, making = pile(sentence)
    return "\n".join([*imports, "", *making, *(_wait(sentence) if sentence.until else _question(sentence))])
