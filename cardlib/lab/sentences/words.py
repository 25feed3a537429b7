"""A sentence in words. Those that are special to a device are in `device_words`."""

import re
from collections.abc import Iterable

from cardlib.art.cards import rank_index
from cardlib.art.inks import colour_name, ink_name
from cardlib.games.cards import JOKER, PACK, Deck, PlayingCard
from cardlib.lab.sentences import device_words
from cardlib.lab.sentences.features import PLACES
from cardlib.lab.sentences.model import BOOKS, SET_SIZES, CardKind, Clause, Condition, Sentence, card_name
from cardlib.lab.sentences.phrases import VOWEL, Phrase, either, filled
from cardlib.locale import _, listed, ngettext, number, pgettext
from cardlib.odds.color_addict import read_top

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def _rank(rank: str) -> str:
    return {
        "2": pgettext("one|many", "a two|twos"),
        "3": pgettext("one|many", "a three|threes"),
        "4": pgettext("one|many", "a four|fours"),
        "5": pgettext("one|many", "a five|fives"),
        "6": pgettext("one|many", "a six|sixes"),
        "7": pgettext("one|many", "a seven|sevens"),
        "8": pgettext("one|many", "an eight|eights"),
        "9": pgettext("one|many", "a nine|nines"),
        "10": pgettext("one|many", "a ten|tens"),
        "J": pgettext("one|many", "a jack|jacks"),
        "Q": pgettext("one|many", "a queen|queens"),
        "K": pgettext("one|many", "a king|kings"),
        "A": pgettext("one|many", "an ace|aces"),
    }[rank]


def _suit(suit: str) -> str:
    return {
        "C": pgettext("one|many", "a club|clubs"),
        "D": pgettext("one|many", "a diamond|diamonds"),
        "H": pgettext("one|many", "a heart|hearts"),
        "S": pgettext("one|many", "a spade|spades"),
    }[suit]


def _colour(colour: str) -> str:
    return {
        "red": pgettext("one|many", "a red card|red cards"),
        "blue": pgettext("one|many", "a blue card|blue cards"),
        "yellow": pgettext("one|many", "a yellow card|yellow cards"),
        "green": pgettext("one|many", "a green card|green cards"),
        "orange": pgettext("one|many", "an orange card|orange cards"),
        "purple": pgettext("one|many", "a purple card|purple cards"),
        "pink": pgettext("one|many", "a pink card|pink cards"),
        "brown": pgettext("one|many", "a brown card|brown cards"),
        "grey": pgettext("one|many", "a grey card|grey cards"),
        "black": pgettext("one|many", "a black card|black cards"),
    }[colour]


def top_name(top: str) -> str:
    lying, counts_as = read_top(top)
    if lying == counts_as:
        return _("a joker that was turned up") if lying.is_joker else lying.name
    return _("a joker played as {colour}", colour=colour_name(str(counts_as.word)))


def _short(card: str) -> str:
    return rank_index(card.rank) + SUIT_SIGNS[card.suit] if isinstance(card, PlayingCard) else card_name(card)


def noun(kind: CardKind, n: int = 2) -> str:
    """One such card, with its article, or several: "a seven", "sevens"."""
    values = kind.values
    if kind.is_labels:
        return device_words.noun(kind)
    match kind.what:
        case "rank" | "suit" | "colour":
            return {"rank": _rank, "suit": _suit, "colour": _colour}[kind.what](values[0]).split("|")[n > 1]
        case "word":
            word = colour_name(values[0]).upper()
            return ngettext("a card with the word {word}", "cards with the word {word}", n, word=word)
        case "ink":
            return ngettext("a card in {ink}", "cards in {ink}", n, ink=ink_name(values[0]))
        case "joker":
            return pgettext("one|many", "a joker|jokers").split("|")[n > 1]
        case "face":
            return pgettext("one|many", "a picture card|picture cards").split("|")[n > 1]
        case "books":
            return pgettext("one|many", "a book|books").split("|")[n > 1]
        case "fits":
            names = [top_name(top) for top in dict.fromkeys(values)] or [_("a card still to be chosen")]
            top = either(names) if len(values) <= 3 or kind.in_full else _("one of {n} cards", n=len(values))
            return ngettext("a card that fits {top}", "cards that fit {top}", n, top=top)
    most_named = 8 if isinstance(next(iter(values), ""), PlayingCard) else 4
    if not values or (len(values) > most_named and not kind.in_full):
        return ngettext("a card from the {k} chosen", "cards from the {k} chosen", n, k=len(values))
    return ngettext("a card from {cards}", "cards from {cards}", n, cards="{" + ", ".join(map(_short, values)) + "}")


def counted(sentence: Sentence) -> str:
    """What "how many?" counts, to head a table."""
    assert sentence.count
    if sentence.count.what in sentence.sums:
        return device_words.sum_name(sentence.count.what, sentence.size)[1]
    return _("times you get {thing}", thing=noun(sentence.count)) if sentence.device else noun(sentence.count)


def _spelled(k: int) -> str:
    small = pgettext("numbers", "two|three|four|five|six|seven|eight|nine|ten").split("|")
    return small[k - 2] if 2 <= k <= 10 else number(k)


def so_many(kind: CardKind, k: int) -> str:
    """Such as "no ace", "one seven" or "two sevens". The noun's own article tells its gender."""
    if k > 1:
        return f"{_spelled(k)} {noun(kind)}"
    article, _space, thing = noun(kind, 1).partition(" ")
    if article == pgettext("feminine", "a"):
        return (pgettext("feminine", "one") if k else pgettext("feminine", "no")) + " " + thing
    return (pgettext("masculine", "one") if k else pgettext("masculine", "no")) + " " + thing


def _elided(text: str) -> str:
    return re.sub(rf"\bde (?={VOWEL})", "d’", text)


def _amount(how: str, things: str, negated: bool = False) -> str:
    if negated:
        opposites = {"atleast": _("fewer than {things}"), "atmost": _("more than {things}")}
        return _elided(opposites.get(how, _("more or fewer than {things}")).format(things=things))
    words = {"exactly": _("exactly {things}"), "atleast": _("at least {things}"), "atmost": _("at most {things}")}
    return words[how].format(things=things)


def pattern(how: str, by: str, negated: bool = False) -> str:
    if by == "label":
        return device_words.pattern(how, negated)
    one = {"rank": _("one rank"), "suit": _("one suit"), "word": _("one word"), "ink": _("one ink")}
    alike = one.get(by, _("one colour"))
    many = {"rank": _("different ranks"), "suit": _("different suits"), "word": _("different words")}
    unlike = (many | {"ink": _("different inks")}).get(by, _("different colours"))
    if how == "pair" and by == "rank":
        return _("no pair") if negated else _("a pair")
    if how == "pair":
        alike = {"word": _("the same word"), "ink": _("the same ink")}.get(by, _("the same colour"))
    forms = {
        "pair": (_("a pair of {alike}"), _("no pair of {alike}")),
        "three": (_("three cards of {alike}"), _("no three cards of {alike}")),
        "book": (noun(BOOKS, 1), so_many(BOOKS, 0)),
        "same": (_("cards all of {alike}"), _("cards not all of {alike}")),
        "different": (_("cards all of {unlike}"), _("cards not all of {unlike}")),
    }
    return _elided(forms[how][negated].format(alike=alike, unlike=unlike))


def condition(it: Condition, size: int) -> str:
    if it.kind and it.how in PLACES:
        thing = _("anything but {thing}", thing=noun(it.kind, 1)) if it.negated else noun(it.kind, 1)
        return _("{thing} first", thing=thing) if it.how == "first" else _("{thing} second", thing=thing)
    if it.bound or (it.kind and it.kind.is_labels):
        return device_words.condition(it, size)
    if it.kind is None:
        return pattern(it.how, it.by, it.negated)
    if it.how == "none" or (it.how, it.k) == ("atleast", 1):
        present = (it.how == "none") == it.negated
        if size == 1:
            return noun(it.kind, 1) if present else _("anything but {thing}", thing=noun(it.kind, 1))
        return _amount("atleast", so_many(it.kind, 1)) if present else so_many(it.kind, 0)
    return _amount(it.how, so_many(it.kind, it.k), it.negated)


def awaited(it: Condition) -> str:
    if it.kind is None:
        return pattern(it.how, it.by)
    return noun(it.kind, 1) if it.k == 1 else so_many(it.kind, it.k)


def draws(sentence: Sentence) -> str:
    how, n = sentence.takes
    return _amount(
        how, ngettext("{n} try", "{n} tries", n) if sentence.device else ngettext("{n} draw", "{n} draws", n)
    )


def pile(sentence: Sentence) -> str:
    cards, n = sentence.cards, sentence.cards.total()
    if "own" in sentence.deck:
        if sentence.pile == "colours" and 0 < len(cards) <= 4:
            return _elided(
                _("a pile of {cards}", cards=listed(so_many(CardKind("colour", (c,)), cards[c]) for c in cards))
            )
        return ngettext("your own pile of {n} card", "your own pile of {n} cards", n)
    if sentence.pile == "pack":
        return ngettext("the playing cards", "{n} packs of playing cards", n // len(PACK))
    if sentence.pile == "colours":
        return ngettext("{n} colour card", "{n} colour cards", n) if sentence.deck else _("the colour cards")
    if cards == Deck.standard().counts():
        return _("the Color Addict deck")
    if cards == Deck.standard(jokers=0).counts():
        return _("the Color Addict deck with no jokers")
    jokers = so_many(CardKind("joker"), cards[JOKER]) if cards[JOKER] else ""
    if not jokers:
        return _("a Color Addict deck of {n} cards with no jokers", n=n)
    return _("a Color Addict deck of {n} cards with {jokers}", n=n, jokers=jokers)


def _less(sentence: Sentence) -> str:
    table, seen = sentence.on_table.total(), sentence.seen
    out = [ngettext("the top card", "the {n} cards on the table", table)] if table else []
    if seen and len(seen) <= 4 and sentence.pile == "pack":
        out += map(_short, seen)
    elif seen:
        out.append(ngettext("{n} card seen", "{n} cards seen", len(seen)))
    return _("less {cards}", cards=listed(out)) if out else ""


def _says_not(it: Condition) -> bool:
    """Whether its words hold a "no", a "not" or an "anything but"."""
    if it.kind is None or it.how == "exactly":
        return it.negated
    if it.how == "none":
        return not it.negated
    return it.negated and (it.how, it.k) == ("atleast", 1)


def _says_how_many(it: Condition, size: int) -> bool:
    """Whether its words start with an amount of their own, such as "at least", unlike "a king" or "a pair"."""
    return it.kind is not None and (size > 1 or condition(it, size) != noun(it.kind, 1))


def _needs_brackets(it: Condition, following: Condition | None, size: int) -> bool:
    """Whether a condition that is joined to others could be read as taking in a neighbour's words."""
    to_fit = len(set(it.kind.values)) if it.kind and it.kind.what == "fits" else 0
    if to_fit > 1 or (it.how == "exactly" and it.negated):  # these hold an "or" of their own
        return True
    if following is None:
        return False
    if to_fit:  # a card that fits RED in blue ink or a joker
        return True
    if _says_not(it):  # anything but a king or a heart
        no_such_card = it.kind is not None and size > 1
        return not (no_such_card and following.join == "and" and _says_how_many(following, size))
    return _says_how_many(it, size) and not _says_how_many(following, size)  # exactly two kings and a pair


def _stands_alone(it: Condition, size: int) -> bool:
    """Whether a condition beside one on a place, or on a device, can be read only one way without brackets."""
    if it.negated or it.kind is None or it.kind.what == "fits":
        return bool(it.bound) and not it.negated
    return it.how in PLACES or (it.kind.is_labels and (size > 1 or it.how != "none"))


def _bracketed(phrases: list[Phrase]) -> list[Phrase]:
    return [Phrase("("), *phrases, Phrase(")")]


def clause(sentence: Sentence, conditions: Clause, start: int = 0) -> list[Phrase]:
    """Brackets show what goes together where both "and" and "or" are used, and how far a "not" or an amount reaches."""
    groups = list(sentence.groups(conditions))

    def joining(place: int) -> list[Phrase]:
        word = pgettext("joining", "and") if conditions[place].join == "and" else pgettext("joining", "or")
        return [Phrase(" "), Phrase(word, f"join{start + place}"), Phrase(" ")]

    def one(place: int, last: bool) -> list[Phrase]:
        it, following = conditions[place], None if last else conditions[place + 1]
        words = [Phrase(condition(it, sentence.size), f"if{start + place}")]
        if sentence.device or sentence.places_asked:
            needed = not _stands_alone(it, sentence.size)
        else:
            needed = _needs_brackets(it, following, sentence.size)
        return _bracketed(words) if len(conditions) > 1 and needed else words

    phrases: list[Phrase] = []
    for group in groups if conditions else ():
        closed = len(groups) > 1 and len(group) > 1
        last = group[-1] if closed else len(conditions) - 1  # no joining word comes straight after it
        inside = one(group[0], group[0] == last)
        for place in group[1:]:
            inside += joining(place) + one(place, place == last)
        if phrases:
            phrases += joining(group[0])
        phrases += _bracketed(inside) if closed else inside
    return phrases


def dealing(sentence: Sentence) -> list[Phrase]:
    if sentence.device:
        return device_words.dealing(sentence, sentence.device)
    source = [Phrase(pile(sentence), "pile")]
    if less := _less(sentence):
        source += [Phrase(", "), Phrase(less, "seen")]
    if sentence.until or sentence.size > 1:
        back = _("putting each one back") if sentence.back else _("without putting any back")
        source += [Phrase(", "), Phrase(back, "back")]
    if sentence.until:
        cards, until = Phrase(_("one card at a time"), "deal"), Phrase(awaited(sentence.until), "until")
        return filled(_("Deal {cards} from {pile}, until you get {until}."), cards=cards, pile=source, until=until)
    size = _("one card") if sentence.size == 1 else _("{n} cards", n=_spelled(sentence.size))
    return filled(_("Deal {cards} from {pile}."), cards=Phrase(size, "deal"), pile=source)


def asking(sentence: Sentence) -> list[Phrase]:
    start, chance = len(sentence.event), Phrase(_("What is the chance"), "ask")
    event, given = clause(sentence, sentence.event), clause(sentence, sentence.given, start)
    if sentence.until and sentence.ask == "many":
        how_many = _("How many tries") if sentence.device else _("How many draws")
        return filled(_("{ask} does it take?"), ask=Phrase(how_many, "ask"))
    if sentence.until:
        return filled(_("{ask} that it takes {draws}?"), ask=chance, draws=Phrase(draws(sentence), "takes"))
    if sentence.ask == "independent" and sentence.device:  # its labels have the quotation marks
        template = _("Event A is getting {a}. Event B is getting {b}. Are they {ask}?")
        return filled(template, a=event, b=given, ask=Phrase(_("independent"), "ask"))
    if sentence.ask == "independent":
        return filled(_("Are “{a}” and “{b}” {ask}?"), a=event, b=given, ask=Phrase(_("independent"), "ask"))
    if given:
        given = filled(_(", {given} {it}"), given=Phrase(_("given"), f"join{start}"), it=given)
    if sentence.count and sentence.count.what in sentence.sums:
        ask, things = Phrase(_("What is"), "ask"), Phrase(counted(sentence), "count")
        return filled(_("{ask} {sum}{given}?"), ask=ask, sum=things, given=given)
    if sentence.count and sentence.device:
        ask, things = Phrase(_("How many times"), "ask"), Phrase(noun(sentence.count), "count")
        return filled(_("{ask} do you get {thing}{given}?"), ask=ask, thing=things, given=given)
    if sentence.count:
        ask, things = Phrase(_("How many"), "ask"), Phrase(noun(sentence.count), "count")
        return filled(_("{ask} {things} do you get{given}?"), ask=ask, things=things, given=given)
    return filled(_("{ask} of {event}{given}?"), ask=chance, event=event, given=given)


def plain(phrases: Iterable[Phrase]) -> str:
    return "".join(phrase.text for phrase in phrases)


def said(sentence: Sentence, conditions: Clause) -> str:
    return plain(clause(sentence, conditions))


def meaning(how: str) -> str:
    """What a pattern takes in or leaves out, where a reader could think otherwise."""
    return {
        "pair": _("Three or more alike hold a pair too."),
        "three": _("Four or more alike hold three alike too."),
        "book": _("A book is four of a rank. Aces make none."),
    }.get(how, "")


def meanings(sentence: Sentence) -> list[str]:
    """What a reader must be told about the patterns of a question, wherever it is asked."""
    if sentence.device:
        return [_("The difference is the larger number minus the smaller.")] * ("difference" in sentence.sums)
    found = []
    for it in filter(None, (*sentence.conditions, sentence.until)):
        if it.how == "book" or sentence.size > SET_SIZES.get(it.how, 0):
            found.append(meaning(it.how))
        if it.by and sentence.left[JOKER]:
            found.append(_("A joker has no word and no ink, so it matches no other card."))
    if sentence.count == BOOKS:
        found.append(meaning("book"))
    return [text for text in dict.fromkeys(found) if text]


def parts(sentence: Sentence) -> list[str]:
    """Those that can be opened. The cards seen can be, even while there are none."""
    said = [phrase.part for phrase in (*dealing(sentence), *asking(sentence)) if phrase.part]
    return said if sentence.device else ["seen", *said]


def briefly(sentence: Sentence) -> str:
    """What is dealt, for a title."""
    if sentence.device:
        return device_words.briefly(sentence, sentence.device)
    return _("Card after card") if sentence.until else ngettext("{n} card", "{n} cards", sentence.size)


def text(sentence: Sentence) -> str:
    return f"{plain(dealing(sentence))} {plain(asking(sentence))}"
